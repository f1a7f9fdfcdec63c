function advice = lvqnet_missing(name)
% Octave adds this text to the error for an undefined name.

reply = lvqnet_call('lvqnet.matlab.not_offered:advice_for', 1, {name});
advice = reply{1};
if isempty(advice)
    advice = feval('__unimplemented__', name);  % names the package that has it
end
end
