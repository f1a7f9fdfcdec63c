function varargout = pkg(varargin)
% Octave's pkg. A package goes to the end of the path, so it replaces no function that was there.

before = ostrsplit(path(), pathsep());
[varargout{1:nargout}] = feval(lvqnet_session().originals.pkg, varargin{:});
folders = setdiff(ostrsplit(path(), pathsep()), before, 'stable');
if ~isempty(folders)
    names = cellfun(@__list_functions__, folders, 'UniformOutput', false);
    names = vertcat(names{:});
    is_builtin = cellfun(@(name) builtin('exist', name, 'builtin'), names) > 0;
    stubs = lvqnet_call('lvqnet.octave.stubs:write_builtins', 1, names(is_builtin));
    builtin('addpath', stubs{1}, folders{:}, '-end');
end
end
