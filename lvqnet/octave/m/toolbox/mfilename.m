function name = mfilename(option)
% Return the name of the running file: the user's own, and not the copy that Octave runs.

stack = dbstack(1, '-completenames');
stack = stack(~strcmp({stack.name}, 'print_usage'));  % it asks on its caller's behalf
name = '';
if ~isempty(stack)
    [folder, name, extension] = fileparts(lvqnet_origin(stack(1).file));
    if nargin > 0 && strcmpi(option, 'fullpath')
        name = fullfile(folder, name);
    elseif nargin > 0 && strcmpi(option, 'fullpathext')
        name = fullfile(folder, [name extension]);
    end
end
end
