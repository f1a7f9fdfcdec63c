function net = subsasgn(net, index, value)
% Set a property. For a part of one, as in net.IW{1}(2, :) = w, read it, change it and set it.

[steps, rest] = lvqnet_split_path(index);
if isempty(steps) || ~ischar(steps{1})
    error('lvqnet:error', 'networks do not form arrays. Keep them in a cell: nets{k} = net');
end
if ~isempty(rest)
    whole = lvqnet_call('lvqnet.octave.properties:get_property', 1, {net, steps});
    value = subsasgn(whole{1}, rest, value);
end
reply = lvqnet_call('lvqnet.octave.properties:set_property', 1, {net, steps, value});
net = reply{1};
end
