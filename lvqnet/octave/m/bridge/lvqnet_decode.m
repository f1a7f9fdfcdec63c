function [values, next] = lvqnet_decode(numbers, next, count)
% Return a cell of the COUNT values from position NEXT on, and where they end. See wire.py.

values = cell(1, count);
for k = 1:count
    at = next;
    kind = numbers(at);
    next = at + 2 + numbers(at + 1);
    shape = numbers(at + 2:next - 1);
    switch kind
        case 4  % bytes, eight to a double
            bytes = typecast(numbers(next:next + ceil(prod(shape) / 8) - 1), 'uint8');
            values{k} = reshape(bytes(1:prod(shape)), shape);
            next = next + numel(bytes) / 8;
        case 5  % a cell array
            [entries, next] = lvqnet_decode(numbers, next, prod(shape));
            values{k} = reshape(entries, shape);
        case 6  % a struct, or a column of them
            [fields, next] = lvqnet_decode(numbers, next, 1);
            [names, entries] = fields{1}{:};
            values{k} = cell2struct(reshape(entries, numel(names), shape(1)), names(:), 1);
        case 7  % a sparse matrix
            [entries, next] = lvqnet_decode(numbers, next, 1);
            columns = num2cell(entries{1}, 1);
            values{k} = sparse(columns{:}, shape(1), shape(2));
        otherwise
            start = next;
            next = start + prod(shape);
            values{k} = reshape(numbers(start:next - 1), shape);
            if kind == 8
                values{k} = network(numbers(at:next - 1), 'packed');
            elseif kind > 1
                values{k} = feval({'logical', 'char'}{kind - 1}, values{k});
            end
    end
end
end
