function lvqnet_save_figure(script, number, write)
% Save a figure as a new PNG file, by calling WRITE with a name. A failure stops no script.

try
    draft = [tempname(lvqnet_session().scratch) '.png'];  % print cannot take every name
    write(draft);
    names = lvqnet_call('lvqnet.octave.figures:reserve_file', 2, {script, number});
    lvqnet_call('lvqnet.octave.files:finish_save', 0, {draft, names{1}, {}});
    fprintf('Saved %s\n', names{2});
catch problem
    fprintf(stderr, 'lvqnet: warning: a figure could not be saved: %s\n', problem.message);
end
end
