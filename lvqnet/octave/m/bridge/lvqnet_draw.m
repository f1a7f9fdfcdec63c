function outputs = lvqnet_draw(name, count, inputs)
% Show a plot that Python draws, in the current figure if that is empty, and else in a new one.

reply = lvqnet_call('lvqnet.octave.figures:draw', 1, [{name}, inputs]);
file = reply{1};
h = [];
if isempty(available_graphics_toolkits())
    lvqnet_save_figure(get(0, 'defaultfigurefilename'), 1, @(target) copyfile(file, target));
else
    h = show(file, strcmp(name, 'view'));
end
if strcmp(name, 'confusionchart')
    h = struct();  % scripts go on to set its fields
end
outputs = repmat({h}, 1, count);
end

function h = show(file, has_own_window)
current = get(0, 'currentfigure');
h = current;
if isempty(h) || has_own_window || ~isempty(findall(h, 'type', 'axes'))
    h = figure();
end
pixels = imread(file);
[height, width, ~] = size(pixels);
place = get(h, 'position');
set(h, 'position', [place(1:2), width, height + 40]);
ax = axes('parent', h, 'position', [0, 0, 1, height / (height + 40)]);  % with room for a title
shown = image(ax, pixels);
axis(ax, 'image', 'off');
setappdata(h, 'lvqnet_picture', struct('file', file, 'image', shown));
set(h, 'nextplot', 'new');  % a later plot opens another figure
if has_own_window
    set(0, 'currentfigure', current);
end
end
