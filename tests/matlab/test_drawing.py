"""The plots that only `lvqnet.matlab` has."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

from lvqnet.matlab import (
    confusionchart,
    ind2vec,
    iris_dataset,
    ploterrhist,
    plotpv,
    plottrainstate,
    plotvec,
)

X = np.array([[0.0, 1, 2], [5, 3, 4]])


def points(ax):
    return [dots.get_offsets().tolist() for dots in ax.collections]


def outline(dots):
    return dots.get_paths()[0].vertices.tobytes()


@pytest.mark.parametrize("C", [[2, 1, 2], [[2], [1], [2]], ind2vec([2, 1, 2]), [0.5, -1, 0.5]])
def test_plotvec_draws_over_the_current_axes(C):
    _, (left, right) = plt.subplots(1, 2)
    plt.sca(left)
    left.plot([0, 1])
    assert plotvec(X, C) is left
    assert points(left) == [[[1, 3]], [[0, 5], [2, 4]]]
    assert len(left.lines) == 1 and not right.has_data()


def test_an_overlay_keeps_each_classs_colour_and_takes_its_own_marker():
    plotvec(X, [1, 2, 2])
    plotvec(X[:, 0], 2, "+")
    _, samples, plus, ring = plotvec(X[:, :1], [2], "ro").collections
    assert plus.get_offsets().tolist() == [[0, 5]]
    assert outline(samples) == outline(plus) != outline(ring)
    assert np.array_equal(samples.get_edgecolor(), ring.get_edgecolor())


def test_more_than_two_rows_are_drawn_as_they_are():
    P, T = iris_dataset()
    plt.title("Iris")
    ax = plotvec(P, T)
    assert plotvec(P[:, :1], [1], "o") is ax
    assert (plt.gcf().axes, ax.name, ax.get_title()) == ([ax], "3d", "Iris")
    assert points(ax)[0][0] == points(ax)[3][0] == P[:2, 0].tolist()
    assert ax.zz_dataLim.intervalx.tolist() == pytest.approx([P[2].min(), P[2].max()], abs=0.5)
    plt.gcf().canvas.draw()


def test_class_names_go_in_a_legend_as_they_are():
    ax = plotvec(X, [1, 3, 3], classNames=["_a", "b", "$c^$"])
    plt.gcf().canvas.draw()
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["_a", "$c^$"]
    with pytest.raises(ValueError, match="classes 1 to 3"):
        plotvec(X, [1, 3, 3], classNames=["a", "b"])


def test_flat_axes_in_use_take_the_first_two_rows():
    flat = plotvec([7, 8])
    assert plotvec([[1], [2], [3]], marker="o") is flat
    assert points(flat) == [[[7, 0], [8, 0]], [[1, 2]]]


@pytest.mark.parametrize("T", [[[0, 1, 1], [0, 1, 0]], ind2vec([1, 3, 2])])
def test_plotpv_has_a_marker_for_each_target_column(T):
    ax = plotpv(X, T, [-1, 3, 0, 9])
    assert points(ax) == [[[0, 5]], [[2, 4]], [[1, 3]]]
    assert len(set(map(outline, ax.collections))) == 3
    assert ax.axis() == (-1, 3, 0, 9)


def test_ploterrhist_stacks_named_sets_and_leaves_out_nan():
    ax = ploterrhist([[-1, np.nan, 0]], "Train $x^$", [1, 1], "Test", "bins", 3)
    assert [bar.get_height() for bar in ax.patches] == [1, 1, 0, 0, 0, 2]
    assert len(ax.get_legend().get_texts()) == 2
    plt.gcf().canvas.draw()


@pytest.mark.parametrize(
    ("plot", "arguments", "words"),
    [
        (plotvec, [X.T, [1, 2, 2]], "Transposing X would fit"),
        (plotvec, [X, [1, 2, 2], "?"], "marker must be one of"),
        (plotpv, [X, [1, 2, 2]], "plotvec"),
        (plotpv, [X, [1, 0, 0], [0, 1]], "V must be"),
        (plottrainstate, [None], "tr must be.*train"),
        (ploterrhist, [X, X], "errors and names in turn"),
        (ploterrhist, [[np.inf]], "finite"),
    ],
)
def test_bad_arguments_open_no_figure(plot, arguments, words):
    with pytest.raises((ValueError, TypeError), match=words):
        plot(*arguments)
    assert plt.get_fignums() == []


@pytest.mark.parametrize(
    "arguments", [([0, 0, 0, 5], [0, 5, 5, 5]), ([*"bbba"], [*"baaa"]), ([[1, 2], [0, 1]],)]
)
def test_confusionchart_has_the_true_class_in_rows(arguments):
    ax = confusionchart(*arguments)
    expected = [[1, 0], [2, 1]] if arguments[0][0] == "b" else [[1, 2], [0, 1]]
    assert (ax.get_ylabel(), ax.images[0].get_array().tolist()) == ("true class", expected)
