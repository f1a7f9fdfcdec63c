import matplotlib.pyplot as plt
import numpy as np
import pytest
from picture_support import assert_legible, case, legend_of
from support import TEN_P, TEN_T, drawn, from_midpoint, ten_point_net, with_settings

from lvqnet import lvqnet, plotperform, plotroc, roc, scores, train
from lvqnet.plots import style


def test_plotperform_shows_a_best_error_of_zero():
    tr = train(from_midpoint(ten_point_net()), TEN_P, TEN_T).tr
    ax = plotperform(tr)
    assert ax.lines[0].get_ydata().tolist() == tr.perf.tolist()
    assert drawn(ax, "best").get_offsets().tolist() == [[2, 0]]
    assert ax.get_ylim()[0] < 0


@pytest.mark.parametrize("settings", [{"xscale": "symlog"}, {"xticks": [0, 0.5]}])
def test_plotperform_ticks_whole_epochs_whatever_the_axes_had(settings):
    tr = train(from_midpoint(ten_point_net()), TEN_P, TEN_T).tr
    ax = plotperform(tr, ax=plt.subplots(subplot_kw=settings)[1])
    assert {0, 1, 2} <= {*ax.get_xticks()}
    assert not (ax.get_xticks() % 1).any()


def test_plotroc_draws_each_classs_curve():
    net, P, T = case(2, 6, 3)
    line, curves = plotroc(T, scores(net, P)).lines[3], roc(T, scores(net, P))
    assert np.array_equal(line.get_data(), [curves.fpr[2], curves.tpr[2]])
    assert (line.get_color(), line.get_marker()) == (style.colour(3), style.marker(3))


def test_a_single_row_of_targets_marks_the_second_class():
    ax = plotroc([0, 1, 1], [0.1, 0.8, 0.9], classNames=["well", "ill"])
    assert legend_of(ax) == ["ill: area 1.000"]


def test_plotroc_gives_each_titled_set_a_panel():
    net, P, T = case(2, 6, 3)
    Y, mask = scores(net, P), np.where(np.arange(300) < 40, 1, np.nan)
    panels = plotroc(T, Y, "All", T * mask, Y, "$ome$")
    assert [ax.get_title() for ax in panels] == ["All", "$ome$"]
    assert np.array_equal(panels[1].lines[1].get_ydata(), roc(T[:, :40], Y[:, :40]).tpr[0])
    labels = [part for ax in panels for part in (ax, ax.get_legend(), ax.title, ax.xaxis.label)]
    assert_legible(panels[0].figure, labels)
    with pytest.raises(ValueError, match="one row a class"):
        plotroc(T, Y, "Three", np.eye(2), np.eye(2), "Two")
    with pytest.raises(TypeError, match="plotroc takes"):
        plotroc(T, Y, "All", T)


@pytest.mark.parametrize(
    ("labels", "names"), [(["_slow", 0.1], ["_slow", "0.1"]), ([None, None], ["run 1", "run 2"])]
)
def test_runs_on_one_axes_are_whole_and_told_apart(labels, names):
    _, P, T = case(2, 3, 3)
    long = train(with_settings(from_midpoint(lvqnet(3, 0.001)), epochs=9, goal=None), P, T).tr
    short = lvqnet(3)
    short.divideFcn = "dividerand"
    short = train(with_settings(short, epochs=2), P, T).tr
    ax = plotperform(short, label=labels[1], ax=plotperform(long, label=labels[0]))
    assert ax.get_ylim()[1] > long.perf.max() > 1.08 * short.perf.max()
    assert ax.get_xlim()[1] > 9
    assert ax.lines[0].get_color() != ax.lines[1].get_color()
    assert legend_of(ax) == [*names, f"{names[1]}, validation", f"{names[1]}, test", "best epoch"]
