function varargout = scatter(varargin)
% Octave's scatter, which needs the colour and the marker of a text such as 'r*' apart.

inputs = {};
for input = varargin
    if ischar(input{1}) && numel(input{1}) == 2 && any(input{1}(1) == 'rgbcmykw')
        input = num2cell(input{1});
    end
    inputs = [inputs, input];
end
[varargout{1:nargout}] = feval(lvqnet_session().originals.scatter, inputs{:});
end
