function varargout = load(varargin)
% Load variables as MATLAB does. An LVQ network that MATLAB or lvqnet saved becomes a network.

is_option = strncmp(varargin, '-', 1);
words = varargin(~is_option);
if isempty(words)
    words = {'matlab'};
end
reply = lvqnet_call('lvqnet.octave.files:file_to_load', 1, words(1));
file = reply{1};
if strcmp(file, 'iris_dataset.mat') && ~exist(file, 'file')  % the toolbox has it as a file too
    irises = lvqnet_call('iris_dataset', 2, {});
    loaded = struct('irisInputs', irises(1), 'irisTargets', irises(2));
elseif any(strcmp(varargin, '-regexp'))
    loaded = builtin('load', file);
    names = fieldnames(loaded);
    is_wanted = ~cellfun('isempty', regexp(names, strjoin(words(2:end), '|'), 'emptymatch'));
    loaded = rmfield(loaded, names(~is_wanted));
else
    loaded = {builtin('load', varargin{is_option}, file, words{2:end})};
    if isempty(loaded)  % Octave gives no value at all
        lvqnet_warn(sprintf('load found no variable %s in %s', strjoin(words(2:end)), words{1}));
        loaded = {struct()};
    end
    loaded = loaded{1};
end
if isstruct(loaded)
    % The file's own variables may be named IW, LW and layers, so only their values are searched.
    values = lvqnet_replace_networks(struct2cell(loaded), @(value) as_network(value, words{1}));
    loaded = cell2struct(values, fieldnames(loaded), 1);
end

if nargout > 0
    varargout = {loaded};
elseif isstruct(loaded)
    for name = fieldnames(loaded)'
        assignin('caller', name{1}, loaded.(name{1}));
    end
else  % a text file of numbers, which is named as the script spells the file
    [~, name] = fileparts(words{1});
    assignin('caller', regexprep(name, {'\W', '^([\d_])'}, {'_', 'X$1'}), loaded);
end
end

function value = as_network(value, file)
value = struct(value);
reply = lvqnet_call('lvqnet.octave.files:network_in', 1, {value, file});
if isobject(reply{1})
    value = reply{1};
end
end
