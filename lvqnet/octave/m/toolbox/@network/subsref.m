function varargout = subsref(net, index)
% net(P) simulates the network, and a path such as net.IW{1, 1} reads a property.

if index(1).type(1) == '('
    varargout = lvqnet_call('sim', nargout, [{net}, index(1).subs]);
    rest = index(2:end);
else
    [steps, rest] = lvqnet_split_path(index);
    varargout = lvqnet_call('lvqnet.octave.properties:get_property', 1, {net, steps});
end
if ~isempty(rest)
    varargout = {subsref(varargout{1}, rest)};
end
end
