function result = lvqnet_session()
% Return the run's settings. They are fetched once, and outlive "clear all".

persistent session
if isempty(session)
    mlock();
    settings = lvqnet_call('lvqnet_settings', 1, {});
    session = settings{1};
    session.saves_figures = session.saves_figures || ~have_window_system();
    session.warnings = warning();
    session.home = fileparts(fileparts(mfilename('fullpath')));
    session.folders = {fullfile(session.home, 'toolbox'), fullfile(session.scratch, 'stubs')};
    % Octave's own functions, taken before ours of the same names hide them.
    session.delete = @delete;
end
result = session;
end
