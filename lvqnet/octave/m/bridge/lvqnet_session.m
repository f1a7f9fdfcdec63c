function result = lvqnet_session()
% Return the run's settings. They are fetched once, and outlive "clear all".

persistent session
if isempty(session)
    mlock();
    settings = lvqnet_call('lvqnet.octave.stubs:set_up', 1, {});
    session = settings{1};
    session.saves_figures = ~isempty(session.figures) || ~have_window_system();
    session.warnings = warning();
    session.home = fileparts(fileparts(mfilename('fullpath')));
    % Octave's own functions, taken before ours of the same names hide them.
    for name = [session.intercepted, {'fileparts', 'pkg', 'scatter'}]
        session.originals.(name{1}) = str2func(name{1});
        if exist(name{1}, 'builtin')  % a handle holds on only to a file
            session.originals.(name{1}) = @(varargin) builtin(name{1}, varargin{:});
        end
    end
end
result = session;
end
