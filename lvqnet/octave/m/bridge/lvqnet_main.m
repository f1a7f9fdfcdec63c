function lvqnet_main()
% Set Octave up, and run the scripts. Without any, Octave's prompt follows.

behave_like_matlab();
session = lvqnet_session();
addpath(fullfile(session.home, 'toolbox'), fullfile(session.scratch, 'stubs'));
builtin('cd', session.folder);
addpath(session.folder, '-end');
missing_function_hook('lvqnet_missing');
atexit('lvqnet_finish');
if session.saves_figures
    hide_figures();
end

status = 0;
for script = session.scripts
    set(0, 'defaultfigurefilename', script{1});  % a saved figure is named after its script
    try
        evalin('base', sprintf('lvqnet_run(''%s'');', strrep(script{1}, '''', '''''')));
    catch problem
        report(problem, script{1});
        status = 2;
        break
    end
end
if ~isempty(session.scripts)
    wait_for_windows();
    arrayfun(@close, sort(get(0, 'children')));  % in order, because closing may save them
    exit(status);
end
end

function behave_like_matlab()
crash_dumps_octave_core(false);
confirm_recursive_rmdir(false);
page_screen_output(false);
page_output_immediately(true);
print_empty_dimensions(false);
PS1('>> ');
feval('__mfile_encoding__', 'utf-8');
warning('off', 'backtrace');
for id = {'abbreviated-property-match', 'colon-nonscalar-argument', 'data-file-in-path', ...
          'function-name-clash', 'get_input:invalid_utf8', 'gnuplot-graphics', ...
          'GraphicsMagick-Quantum-Depth', 'legacy-function', 'missing-glyph', ...
          'num-to-str', 'possible-matlab-short-circuit', 'possible-matlab-short-circuit-operator'}
    warning('off', ['Octave:' id{1}]);
end
end

function hide_figures()
% figure(n) makes a figure visible, so a listener hides it again.
hide = @(h, ~) set(h, 'visible', 'off');
set(0, 'defaultfigurevisible', 'off', ...
    'defaultfigurecreatefcn', @(h, ~) addlistener(h, 'visible', hide), ...
    'defaultfigurecloserequestfcn', @(h, ~) lvqnet_close_figure(h));
end

function report(problem, script)
fflush(stdout);
try
    places = lvqnet_places(problem.stack);
    facts = {problem.message, places, script};
    text = lvqnet_call('lvqnet.octave.scripts:failure_report', 1, facts);
catch
    text = {['lvqnet: error: ' problem.message]};
end
fprintf(stderr, '%s\n', text{1});
end

function wait_for_windows()
windows = @() findall(0, 'type', 'figure', 'visible', 'on', '-not', 'tag', 'waitbar');
if ~isempty(windows())
    fprintf(stderr, 'lvqnet: note: close the figures, or press Ctrl-C, to finish\n');
end
while ~isempty(windows())
    builtin('pause', 0.2);
end
end
