import numpy as np
import pytest
from sklearn.metrics import roc_curve
from support import blobs

from lvqnet import (
    compet,
    confusion,
    dist,
    ind2vec,
    iris_dataset,
    lvqnet,
    mapminmax,
    mse,
    rand,
    randperm,
    rng,
    roc,
    vec2ind,
)  # fmt: skip


@pytest.mark.parametrize("labels", [[2.0, 1.0], [[2, 1]], [[2], [1]], np.array([2, 1], np.uint8)])
def test_labels_in_any_form(labels):
    assert ind2vec(labels).tolist() == [[0, 1], [1, 0]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([0, 1],), "add 1"),
        (([-1, 1],), "position 0 has -1"),
        (([1.5],), "whole class numbers"),
        (([np.nan],), "whole class numbers"),
        (([1, 10**9],), "limit of 100,000"),
        ((np.full(10**4, 10**5),), "past the limit"),
        (([1, 3], 2), "n must be from 3"),
        ((np.ones((2, 2)),), "must be a vector"),
    ],
)
def test_bad_labels(arguments, message):
    with pytest.raises(ValueError, match=message):
        ind2vec(*arguments)


def test_the_first_maximum_wins():
    assert vec2ind([[0, 1, 0], [0, 1, 2]]).tolist() == [1, 1, 2]
    assert compet([3, 3, -np.inf])[:, 0].tolist() == [1, 0, 0]
    with pytest.raises(ValueError, match=r"sample 1 .* NaN"):
        vec2ind([[0, np.nan], [1, 0]])


def test_dist_between_columns():
    assert dist([[0, 3], [0, 4]]).tolist() == [[0, 5], [5, 0]]


def test_the_stream_is_matlabs_and_leaves_numpy_alone():
    before = np.random.get_state()[1].copy()
    rng("default")
    assert rand(1, 3).round(4).tolist() == [[0.8147, 0.9058, 0.127]]
    rng(1)
    assert rand(1, 2).round(15).tolist() == [[0.417022004702574, 0.720324493442158]]
    rng(1)
    assert randperm(2).tolist() == [0, 1]
    assert np.array_equal(np.random.get_state()[1], before)


@pytest.mark.parametrize("seed", [-1, 1.5, 2**32, "fresh", None])
def test_bad_seeds(seed):
    with pytest.raises((TypeError, ValueError), match="seed must be"):
        rng(seed)


def test_mapminmax_keeps_constant_rows_and_reverses():
    x = [[1, 2, 5], [7, 7, 7]]
    y, settings = mapminmax(x, 0, 1)
    assert y.tolist() == [[0, 0.25, 1], [7, 7, 7]]
    assert mapminmax("reverse", y, settings).tolist() == x
    assert settings.apply([3, 9]).tolist() == [[0.5], [9]]


def test_mse_takes_matlabs_three_forms():
    T, Y = ind2vec([1, 2, 2]), ind2vec([1, 1, 2])
    assert mse(T - Y) == mse(T, Y) == mse(lvqnet(), T, Y) == 1 / 3
    with pytest.raises(ValueError, match="2 x 3 and 3 x 2"):
        mse(T, Y.T)


def test_confusion():
    c, cm, ind, per = confusion(ind2vec([1, 1, 1, 2, 3]), ind2vec([1, 2, 1, 2, 1], 3))
    assert (c, cm.tolist()) == (0.4, [[2, 1, 0], [0, 1, 0], [1, 0, 0]])
    assert [cell.tolist() for cell in ind[0]] == [[0, 2], [1], []]
    assert per.tolist() == [
        [1 / 2, 1 / 3, 2 / 3, 1 / 2],
        [0, 1 / 2, 1 / 2, 1],
        [1 / 5, 0, 0, 4 / 5],
    ]
    assert confusion([0, 1, 1], [0.2, 0.5, 0.1]).cm.tolist() == [[1, 0], [1, 1]]
    with pytest.raises(ValueError, match="ind2vec"):
        confusion([1, 2], [1, 2])


def test_roc_equals_scikit_learns():
    Y, T = blobs(R=3)
    for k, curve in enumerate(zip(*roc(T, Y.round(1)), strict=True)):
        fpr, tpr, thresholds = roc_curve(T[k], Y.round(1)[k], drop_intermediate=False)
        assert np.array_equal(curve, [tpr, fpr, thresholds])


def test_iris_is_fishers_table():
    P, T = iris_dataset()
    assert (P.shape, T.sum(axis=1).tolist()) == ((4, 150), [50, 50, 50])
    # Rows 35 and 38, which some copies of the table have wrong.
    assert P[:, [34, 37]].T.tolist() == [[4.9, 3.1, 1.5, 0.2], [4.9, 3.6, 1.4, 0.1]]


def test_class_numbers_are_not_outputs():
    with pytest.raises(ValueError, match=r"Y must hold outputs.*it has 2.*ind2vec"):
        confusion([0, 0, 1, 1], [1, 1, 2, 2])


def test_an_all_zero_output_is_a_mistake():
    c, cm, ind, per = confusion([[1, 1], [0, 0]], [[1, 0], [0, 0]])
    assert (c, cm.tolist(), ind[0][0].tolist(), per[0, 0]) == (0.5, [[1, 0], [0, 0]], [0], 1)
