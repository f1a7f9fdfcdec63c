function outputs = lvqnet_intercept(name, count, inputs)
% Let Python answer a call of one of Octave's own functions, or else respell its paths.

texts = inputs;
texts(~cellfun('isclass', inputs, 'char') | cellfun('size', inputs, 1) > 1) = {[]};
reply = lvqnet_call(name, 2, [{count}, texts]);
[is_answered, outputs] = reply{:};
if ~is_answered
    is_changed = ~cellfun('isempty', outputs);
    inputs(is_changed) = outputs(is_changed);
    outputs = {};
    [outputs{1:count}] = feval(lvqnet_session().originals.(name), inputs{:});
end
end
