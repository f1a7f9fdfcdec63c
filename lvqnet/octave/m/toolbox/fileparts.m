function [folder, name, extension] = fileparts(file)
% Octave's fileparts, except that a backslash separates folders on every system.

[folder, name, extension] = feval(lvqnet_session().originals.fileparts, strrep(file, '\', '/'));
if ischar(file)
    folder = file(1:numel(folder));
end
end
