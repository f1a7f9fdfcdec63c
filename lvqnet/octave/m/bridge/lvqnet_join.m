function result = lvqnet_join(varargin)
% Stands for + between strings, and for one entry of an array of them. See strings.py.

result = single_value(varargin{1});
for term = varargin(2:end)
    term = single_value(term{1});
    if ischar(result) || ischar(term)
        result = [as_text(result), as_text(term)];
    else
        result = result + term;
    end
end
end

function value = single_value(value)
if ~isscalar(value) && ~(ischar(value) && rows(value) < 2)
    error('lvqnet:error', ['Octave has no "strings", so it cannot make an array of them here. ' ...
                           'Use sprintf or strcat, with text in single quotes.']);
elseif iscell(value)
    value = single_value(value{1});
end
end

function value = as_text(value)
if islogical(value)
    value = mat2str(value);
elseif ~ischar(value)
    value = num2str(value);
end
end
