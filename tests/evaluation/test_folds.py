import numpy as np
import pytest

from lvqnet.fitting.folds import copy_groups, stratified_folds, stratified_share


@pytest.mark.parametrize(("R", "times"), [(2, 2), (2, 20), (5, 3), (400, 2)])
def test_copies_share_a_number(R, times):
    P = np.random.default_rng(R).normal(size=(R, 100))
    assert copy_groups(P).tolist() == [*range(100)]
    assert copy_groups(np.tile(P, times)).tolist() == [*range(100)] * times


def test_a_single_copy_is_found():
    P = np.random.default_rng(0).normal(size=(4, 100))
    assert copy_groups(P[:, [*range(100), 7]]).tolist() == [*range(100), 7]


def test_copies_of_many_yes_or_no_inputs_are_found():
    P = np.random.default_rng(0).integers(2, size=(30, 100)).astype(float)
    assert copy_groups(np.hstack([P, np.where(P, P, -0.0)])).tolist() == [*range(100)] * 2


COARSE = {
    "three yes/no inputs": lambda rng: rng.integers(2, size=(3, 1000)),
    "ten rare ones": lambda rng: rng.random((10, 1000)) < 0.05,
    "coded categories": lambda rng: np.vstack(
        [np.eye(3)[:, rng.integers(3, size=1000)] for _ in range(5)]
    ),
    "one input many times": lambda rng: np.tile(rng.integers(2, size=1000), (20, 1)),
    "rounded measurements": lambda rng: rng.normal(0, 40, (2, 1000)).round(),
    "constant": lambda rng: np.zeros((2, 1000)),
}


@pytest.mark.parametrize("kind", COARSE)
def test_natural_repeats_are_not_copies(kind):
    draws = (COARSE[kind](np.random.default_rng(seed)).astype(float) for seed in range(10))
    copies = sum(1000 - len(set(copy_groups(P))) for P in draws)
    assert copies <= 1  # in 10,000 samples, since a rare coincidence looks like a copy


def test_a_group_stays_in_one_fold_and_the_folds_stay_even():
    classes = np.repeat([1, 2, 3], [30, 20, 10])
    once = stratified_folds(classes, 5, np.random.default_rng(1))
    groups = np.tile(7 * np.arange(60), 3)
    thrice = stratified_folds(np.tile(classes, 3), 5, np.random.default_rng(1), groups)
    assert thrice.tolist() == once.tolist() * 3
    assert np.bincount(thrice).tolist() == [36] * 5


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("share", [0.1, 0.3, 0.99])
def test_a_share_is_stratified_and_keeps_groups_whole(share, seed):
    random = np.random.default_rng(seed)
    groups = np.r_[np.arange(200), random.integers(20, size=100)]
    classes = 1 + np.minimum(groups % 10, 2)
    held = stratified_share(classes, share, random, groups)
    assert not set(groups[held]) & set(groups[~held])
    assert set(classes[~held]) == {1, 2, 3}
    if share < 0.5:
        assert held.sum() == round(300 * share)
        assert np.bincount(classes, held) == pytest.approx(share * np.bincount(classes), abs=1)
