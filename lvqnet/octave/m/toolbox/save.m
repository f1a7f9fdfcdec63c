function save(varargin)
% Save variables as MATLAB does: in a MAT file, and with ".mat" added to a bare name.

is_option = strncmp(varargin, '-', 1);
options = lower(varargin(is_option));
words = varargin(~is_option);
if isempty(words)
    words = {'matlab'};
end
patterns = words(2:end);

if ismember('-struct', options)
    source = evalin('caller', patterns{1});
    names = chosen(fieldnames(source), patterns(2:end), options);
    values = cellfun(@(name) source.(name), names, 'UniformOutput', false);
else
    names = chosen(evalin('caller', 'who()'), patterns, options);
    values = evalin('caller', ['{' strjoin(names, ', ') '}']);
end
is_handle = cellfun('isclass', values, 'function_handle');
if any(is_handle)
    lvqnet_warn(['save leaves out function handles: ' strjoin(names(is_handle), ', ')]);
end
names = names(~is_handle);
variables = cell2struct(lvqnet_replace_networks(values(~is_handle), @as_struct)(:), names(:), 1);

known = {'-ascii', '-double', '-tabs', '-v4', '-v6', '-binary', '-text'};
formats = options(ismember(options, known));
if isempty(formats)
    formats = {'-v7'};
end
draft = fullfile(lvqnet_session().scratch, 'draft');
builtin('save', formats{:}, draft, '-struct', 'variables', names{:});
lvqnet_call('lvqnet.octave.files:finish_save', 0, {draft, words{1}, options});
end

function names = chosen(available, patterns, options)
names = available(:)';
if isempty(patterns)
    return
end
names = {};
for pattern = patterns
    expression = pattern{1};
    if ~ismember('-regexp', options)
        expression = ['^' regexptranslate('wildcard', expression) '$'];
    end
    found = available(~cellfun('isempty', regexp(available, expression, 'once')));
    if isempty(found)
        error('lvqnet:error', 'save: there is no variable ''%s''', pattern{1});
    end
    names = [names, found(~ismember(found, names))(:)'];
end
end

function value = as_struct(value)
if isobject(value)
    reply = lvqnet_call('lvqnet.matfiles.own_format:to_struct', 1, {value});
    value = reply{1};
end
end
