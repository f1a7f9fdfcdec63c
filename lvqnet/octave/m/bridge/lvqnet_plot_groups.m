function lvqnet_plot_groups(name, X, classes, markers)
% Draw each class's points over what the current axes hold. The classes take MARKERS in turn.

groups = lvqnet_call('lvqnet.octave.figures:groups', 1, {name, X, classes});
was_held = ishold();
if isempty(get(gca(), 'children')) || ~isempty(getappdata(gcf(), 'lvqnet_picture'))
    newplot();
    box('on');
    if size(X, 1) > 2
        view(3);
    end
end
hold('on');
for group = [groups{1}{:}]
    coordinates = num2cell(group.points, 2);
    marker = markers{mod(group.number - 1, numel(markers)) + 1};
    line(coordinates{:}, 'linestyle', 'none', 'marker', marker, 'color', group.colour);
end
if ~was_held
    hold('off');
end
end
