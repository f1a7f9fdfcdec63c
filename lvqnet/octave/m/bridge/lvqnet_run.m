function lvqnet_run(name)
% Run a script in the caller's workspace, from its own folder. scripts.py explains the copy.

prepared = lvqnet_call('lvqnet.octave.scripts:copy_for_octave', 3, {name});
[script, copy, called] = prepared{:};
[copy_folder, command] = fileparts(copy);
builtin('addpath', copy_folder);
before = pwd();
builtin('cd', fileparts(script));
inside = pwd();
load_packages_for(setdiff(called, evalin('caller', 'who()')));
evalin('caller', command);  % with no semicolon, so that a function file shows its result
if strcmp(pwd(), inside)
    builtin('cd', before);
end
end

function load_packages_for(called)
% nan comes last: it has many of the statistics toolbox's names, but treats NaN in its own way.
packages = pkg('list');
[~, order] = sort(cellfun(@(package) strcmp(package.name, 'nan'), packages));
for k = order
    package = packages{k};
    called = called(~cellfun(@(word) any(builtin('exist', word) == [2 3 5 103]), called));
    if isempty(called)
        break
    end
    description = pkg('describe', package.name);
    listed = cellfun(@(part) part.functions, description{1}.provides, 'UniformOutput', false);
    if any(ismember(called, [listed{:}, strtok(readdir(package.dir), '.')']))
        pkg('load', package.name);
    end
end
end
