function numbers = lvqnet_encode(cells)
% Turn a cell array into a column of doubles. wire.py describes the layout and the kinds.

parts = cells(:);
for k = 1:numel(parts)
    value = parts{k};
    switch class(value)
        case 'network'
            parts{k} = packed(value);
        case 'cell'
            parts{k} = lvqnet_encode(value);
        case 'struct'
            contents = lvqnet_encode({fieldnames(value), struct2cell(value)});
            parts{k} = [6; ndims(value); size(value)'; contents];
        case 'function_handle'
            parts{k} = array(3, func2str(value));
        case 'char'
            parts{k} = array(3, value);
        case 'logical'
            parts{k} = array(2, value);
        case 'uint8'
            bytes = [value(:); zeros(mod(-numel(value), 8), 1, 'uint8')];
            parts{k} = [4; ndims(value); size(value)'; typecast(bytes, 'double')(:)];
        otherwise
            parts{k} = array(1, value);
    end
end
numbers = vertcat([5; ndims(cells); size(cells)'], parts{:});
end

function numbers = array(kind, value)
if ~isreal(value)
    error('lvqnet:error', 'lvqnet takes real numbers, got %s', typeinfo(value));
elseif issparse(value)
    [rows, columns, entries] = find(value);
    numbers = [7; 2; size(value)'; array(1, [rows(:), columns(:), double(entries(:))])];
else
    numbers = [kind; ndims(value); size(value)'; double(value(:))];
end
end
