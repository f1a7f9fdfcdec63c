"""The small functions that only `lvqnet.matlab` has."""

import math

import numpy as np
import pytest
import scipy.sparse

from lvqnet import matlab as m


def from_the_start(draw, *arguments):
    m.rng(0, "twister")
    return draw(*arguments)


def test_randi():
    u = from_the_start(m.rand, 4)
    assert np.array_equal(from_the_start(m.randi, [-3, 3], 4), -3 + np.floor(7 * u))
    assert from_the_start(m.randi, 10) == 9
    assert type(m.randi(10)) is int
    assert m.randi(5, [2, 3]).shape == (2, 3)


def test_rands():
    assert np.array_equal(from_the_start(m.rands, 2, 3), 2 * from_the_start(m.rand, 2, 3) - 1)
    assert m.rands(3).shape == (3, 1)


def test_nngenc():
    x, y = from_the_start(m.rand, 2, 3)
    centres, noise = np.array([x * 4 + 1, y * 2 - 1]), m.randn(2, 6)
    expected = np.hstack([centres, centres]) + noise * 0.05
    assert np.array_equal(from_the_start(m.nngenc, [[1, 5], [-1, 1]], 3, 2, 0.05), expected)


def test_setdemorandstream_is_one_version_4_stream():
    m.setdemorandstream(491218382)
    drawn = m.rand(), m.randn(), m.rand()
    m.rng(491218382, "v4")
    assert drawn == (m.rand(), m.randn(), m.rand())


@pytest.mark.parametrize(("labels", "first"), [([7, 0, 7, 0, 7, 7, 0], 0), (list("bababba"), "b")])
def test_folds_class_by_class(labels, first):
    folds = from_the_start(m.crossvalind, "kfold", np.array(labels)[:, None], 2)
    m.rng(0)
    for members in np.array(labels) == first, np.array(labels) != first:
        assert np.array_equal(folds[members], m.crossvalind("Kfold", members.sum(), 2))


def test_hold_out():
    train, test = m.crossvalind("HoldOut", 10, 0.39)
    assert np.flatnonzero(test).tolist() == sorted(from_the_start(m.randperm, 10)[-3:])
    assert np.array_equal(train, ~test)
    _, test = m.crossvalind("HoldOut", [1, 1, 1, 1, 2, 2, 2, 3])
    assert [test[:4].sum(), test[4:7].sum(), test[7]] == [2, 1, 0]


def test_roc_counts_outputs_strictly_above_each_threshold():
    random = np.random.default_rng(0)
    T, Y = m.ind2vec(random.integers(1, 4, 40)), random.integers(-2, 8, (3, 40)) / 5
    for t, y, tpr, fpr, thresholds in zip(T, Y, *m.roc(T, Y), strict=True):
        assert thresholds.tolist() == sorted({0, 1, *y}, reverse=True)
        assert tpr.tolist() == [(y[t == 1] > level).mean() for level in thresholds]
        assert fpr.tolist() == [(y[t == 0] > level).mean() for level in thresholds]


def test_roc_of_one_row_is_plain_vectors():
    assert np.array(m.roc([1, 1, 0], [1, 0, 0])).tolist() == [[0, 0.5], [0, 0], [1, 0]]


def test_confusionmat():
    assert m.confusionmat([[5], [0], [5]], [[5, -1, 0]]).tolist() == [
        [0, 0, 0],
        [1, 0, 0],
        [0, 1, 1],
    ]
    assert m.confusionmat(["b", "b", "a"], ["b", "a", "a"]).tolist() == [[1, 1], [0, 1]]
    ordered = m.confusionmat([1, 1, 2], [1, 2, 2], "Order", [2, 9, 1])
    assert ordered.tolist() == [[1, 0, 0], [0, 0, 0], [1, 0, 1]]


def test_confusionmat_leaves_out_samples_without_a_label():
    assert m.confusionmat([1, np.nan, 2, 2], [1, 1, np.nan, 1]).tolist() == [[1, 0], [1, 0]]
    assert m.confusionmat(["a", "", "b"], ["b", "b", "b"]).tolist() == [[0, 1], [0, 1]]


def test_removeconstantrows_is_accepted_only_where_it_removes_nothing():
    both = ["removeconstantrows", "mapminmax"]
    (net := m.newlvq([[0, 1], [2, 5]], 2)).inputs[1].processFcns = both
    assert net.processFcn == "mapminmax"
    for net in m.lvqnet(), m.newlvq([[0, 1], [2, 2]], 2):
        with pytest.raises(ValueError, match=r"removeconstantrows.*Leave it out"):
            net.inputs[1].processFcns = both


def test_sparse_targets():
    T = scipy.sparse.csc_matrix([[1, 0], [0, 1]])
    assert m.full(T).tolist() == [[1, 0], [0, 1]]
    assert m.gsubtract(T, [[1], [0]]).tolist() == [[0, -1], [0, 1]]


@pytest.mark.parametrize(
    ("name", "arguments", "words"),
    [
        ("randi", [0], "imax must be from 1"),
        ("randi", [[1, 2, 3]], r"\[lowest, highest\]"),
        ("randi", [5, 1.5], "each size given to randi"),
        ("nngenc", [[0, 1, 2], 2, 2, 0.1], "bounds must have"),
        ("setdemorandstream", [math.pi], r"unconfirmed.*setdemorandstream\(3\)"),
        ("crossvalind", ["LeaveMOut", 9], "randperm"),
        ("crossvalind", ["Kfold", np.eye(3)], "vec2ind"),
        ("crossvalind", ["Kfold", [1, np.nan]], "NaN"),
        ("crossvalind", ["Kfold", 9, 0], "number of folds"),
        ("crossvalind", ["HoldOut", 9, 30], "share held out"),
        ("confusionmat", [[1, 2], [1]], "one label for each sample"),
        ("confusionmat", [[1], ["1"]], "all numbers or all text"),
        ("confusionmat", [[1, 2], [1, 2], "Order", [1]], "each label once"),
        ("gsubtract", [np.ones((2, 3)), np.ones((3, 2))], "2 x 3 and 3 x 2"),
    ],
)
def test_bad_arguments(name, arguments, words):
    with pytest.raises(ValueError, match=words):
        getattr(m, name)(*arguments)
    assert round(m.rand(), 4) == 0.8147
