import matplotlib.pyplot as plt
import numpy as np
import pytest
from picture_support import assert_legible, case, texts

from lvqnet import confusion, ind2vec, plotconfusion

TARGETS, OUTPUTS = np.array([1, 1, 1, 1, 2, 2, 2, 3]), np.array([1, 2, 2, 1, 2, 2, 2, 1])
COUNTS = [[2, 0, 1], [2, 3, 0], [0, 0, 0]]
WORDS = np.array(["", "ant", "bee", "cow"])


def counts(ax):
    return ax.images[0].get_array().tolist()


def rows(ax):
    return [label.get_text() for label in ax.get_yticklabels()]


def test_rows_are_outputs_and_columns_targets_with_shares_and_margins():
    T, Y = ind2vec(TARGETS), ind2vec(OUTPUTS, 3)
    ax = plotconfusion(T, Y)
    assert counts(ax) == COUNTS == confusion(T, Y).cm.T.tolist()
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("target class", "output class")
    assert ax.yaxis_inverted()
    cells = {text.xy: int(text.get_text()) for text in ax.texts if text.get_gid() == "count"}
    assert cells == {(j + 1, i + 1): n for (i, j), n in np.ndenumerate(COUNTS)}
    assert texts(ax, "share")[:5] == ["25.0%", "0.0%", "12.5%", "25.0%", "37.5%"]
    assert texts(ax, "right") == ["66.7%", "60.0%", "-", "50.0%", "100.0%", "0.0%", "62.5%"]
    assert texts(ax, "wrong") == ["33.3%", "40.0%", "-", "50.0%", "0.0%", "100.0%", "37.5%"]


@pytest.mark.parametrize(
    ("T", "Y", "names"),
    [
        (TARGETS, OUTPUTS, "1 2 3"),
        (TARGETS[:, None], OUTPUTS[None] * 1.0, "1 2 3"),
        (ind2vec(TARGETS), OUTPUTS, "1 2 3"),
        (TARGETS - 1, OUTPUTS - 1, "0 1 2"),
        (TARGETS - 2, OUTPUTS - 2, "-1 0 1"),
        (TARGETS * 10, OUTPUTS * 10, "10 20 30"),
        (WORDS[TARGETS], WORDS[OUTPUTS].tolist(), "ant bee cow"),
    ],
)
def test_labels_of_any_kind_give_the_same_matrix(T, Y, names):
    ax = plotconfusion(T, Y)
    assert (counts(ax), rows(ax)) == (COUNTS, names.split())


@pytest.mark.parametrize(
    ("T", "Y", "expected"),
    [
        ([1, 1], [1, 1], [[2, 0], [0, 0]]),
        ([0, 1, 1], [0.2, 0.5, 0.4], [[1, 1], [0, 1]]),
        ([False, True], [True, True], [[0, 0], [1, 1]]),
        (["yes", "no"], ind2vec([2, 2]), [[0, 0], [1, 1]]),
        ([[0], [1]], [[0.8], [0.2]], [[0, 1], [0, 0]]),
        ([[0], [1], [1]], [[0], [1], [0]], [[1, 1], [0, 1]]),
    ],
)
def test_class_names_fix_the_classes_and_their_order(T, Y, expected):
    ax = plotconfusion(T, Y, classNames=["no", "yes"])
    assert (counts(ax), rows(ax)) == (expected, ["no", "yes"])


@pytest.mark.parametrize("Y", [[[1, 0, 0, 0], [0, 0, 1, 0]], [1, 0, 2, 0]])
def test_outputs_of_no_class_are_mistakes(Y):
    ax = plotconfusion(ind2vec([1, 1, 2, 2]), Y)
    assert (counts(ax), rows(ax)) == ([[1, 0], [0, 1], [1, 1]], ["1", "2", "no class"])
    assert ax.get_title() == "2 of 4 right (50.0%)"
    assert texts(ax, "right")[3:] == ["50.0%"] * 3


def test_titled_sets_share_their_classes():
    train, test = plotconfusion(TARGETS, OUTPUTS, "Train", [2, 2], [2, 3], "Test")
    assert train.figure is test.figure
    assert (counts(train), counts(test)) == (COUNTS, [[0, 0, 0], [0, 1, 0], [0, 1, 0]])
    assert test.get_title() == "Test: 1 of 2 right (50.0%)"
    given = plt.subplots(1, 2)[1]
    assert list(plotconfusion([1], [1], [1], [2], ax=given)) == list(given)


def test_a_mask_of_nan_leaves_samples_out():
    mask = np.where(np.arange(8) < 3, 1, np.nan)
    ax = plotconfusion(ind2vec(TARGETS) * mask, ind2vec(OUTPUTS, 3), "Train")
    assert ax.get_title() == "Train: 1 of 3 right (33.3%)"


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (([1, 2], [1]), {}, "one column or label for each sample"),
        ((np.eye(2), np.eye(3, 2)), {}, "T has 2, Y has 3"),
        ((np.eye(2), [1, 3]), {}, "from 1 to 2.*position 1.*has 3"),
        (([1, 2], [1, np.nan]), {}, "Y must be finite"),
        (([0, 2], [0, 1.5]), {}, "whole numbers or text, got 1.5"),
        ((["a", "b"], [1, 2]), {}, "classNames must be given"),
        ((["a", "b"], ["a", "c"]), {"classNames": ["a", "b"]}, "got 'c'"),
        ((["a", None], ["a", "a"]), {}, "all numbers or all text"),
        ((np.eye(2), np.eye(2)), {"classNames": ["a"]}, "must hold 2 names"),
        (([1], [1], "Train", [1], "Test"), {}, "set 2 is"),
        (([1], [1], [1], [1]), {"ax": []}, "ax must hold 2 Axes"),
        ((range(6000), range(6000)), {}, "past the limit"),
    ],
)
def test_bad_input_is_refused_before_a_figure_is_made(arguments, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        plotconfusion(*arguments, **options)
    assert not plt.get_fignums()


@pytest.mark.parametrize(("S2", "font_size"), [(2, 10), (10, 18), (26, 10)])
def test_it_stays_legible(S2, font_size):
    net, P, T = case(4, S2, S2)
    with plt.rc_context({"font.size": font_size}):
        ax = plotconfusion(T, net(P))
    around = [ax.title, ax.xaxis.label, ax.yaxis.label, *ax.get_xticklabels()]
    assert_legible(ax.figure, [*ax.texts, *around])
