import numpy as np
from picture_support import case, legend_of
from support import TEN_P, TEN_T, drawn, from_midpoint, ten_point_net

from lvqnet import plotperform, plotroc, roc, scores, train
from lvqnet.plots import style


def test_plotperform_shows_a_best_error_of_zero():
    tr = train(from_midpoint(ten_point_net()), TEN_P, TEN_T).tr
    ax = plotperform(tr)
    assert ax.lines[0].get_ydata().tolist() == tr.perf.tolist()
    assert drawn(ax, "best").get_offsets().tolist() == [[2, 0]]
    assert ax.get_ylim()[0] < 0


def test_plotroc_draws_each_classs_curve():
    net, P, T = case(2, 6, 3)
    line, curves = plotroc(T, scores(net, P)).lines[3], roc(T, scores(net, P))
    assert np.array_equal(line.get_data(), [curves.fpr[2], curves.tpr[2]])
    assert (line.get_color(), line.get_marker()) == (style.colour(3), style.marker(3))


def test_a_single_row_of_targets_marks_the_second_class():
    ax = plotroc([0, 1, 1], [0.1, 0.8, 0.9], classNames=["well", "ill"])
    assert legend_of(ax) == ["ill: area 1.000"]
