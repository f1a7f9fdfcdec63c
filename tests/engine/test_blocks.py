"""The engine equals the core on jobs of many blocks and tiles, where the naive loops are too slow.

test_tiles.py runs this file again with each other CPU's tile.
"""

from collections import deque
from itertools import product

import numpy as np
import pytest
from awkward import each_kind, heavy_tails, near_borders, plain, vast_constant

from lvqnet import engine
from lvqnet.core.distance import Metric
from lvqnet.core.layers import Layers, one_hot
from lvqnet.core.loop import Samples
from lvqnet.core.rules import RULES
from lvqnet.engine import loading, threads

SIZES = [(45, 19), (131, 8), (7, 2)]  # neurons and inputs: most leave a tile or a square part-full


@pytest.fixture
def agree(force):
    def check(job):
        results = []
        for path in ("core", "plain", "engine"):
            force(path)
            with np.errstate(all="ignore"):
                results.append(job())
        for result in results[1:]:
            np.testing.assert_array_equal(result, results[0])

    return check


def case(kind, S1, R, Q, S2=3):
    random = np.random.default_rng(S1)
    W, X = kind(random, S1, R, Q)
    classes = np.sort(random.integers(0, S2 + 1, S1))
    return Layers(W, classes, S2, np.zeros(S1)), X, random


def layouts(X):
    yield X.T
    yield X.T.copy()
    yield np.repeat(X, 2, axis=1).T[::2]
    yield X[::-1].copy()[::-1].T


@each_kind
@pytest.mark.parametrize("rule", ["learnlv1", "learnlv3", "learnglvq"])  # each kind of contest
def test_updates(kind, rule, agree):
    for (S1, R), lr in zip(SIZES, (0.5, 0.01, 0.2), strict=True):
        layers, X, random = case(kind, S1, R, Q=60)
        samples = Samples(np.asfortranarray(X.T), random.integers(1, 4, 60), None)
        order = random.integers(0, 60, 109)

        def job(layers=layers, samples=samples, order=order, lr=lr):
            moved = layers.copy()
            deque(engine.present(moved, RULES[rule], samples, order, np.full(len(order), lr)), 0)
            return moved.W21

        agree(job)


@each_kind
def test_winners(kind, force):
    # 601 are enough to be sifted, and for the screen to rest and come back.
    for (S1, R), Q in product(SIZES, (45, 601)):
        layers, X, _ = case(kind, S1, R, Q)
        force("core")
        expected = engine.winners(layers, X.T)
        for path, P in product(("plain", "engine"), layouts(X)):
            force(path)
            np.testing.assert_array_equal(engine.winners(layers, P), expected)


@pytest.mark.parametrize("kind", [near_borders, heavy_tails])
@pytest.mark.parametrize(("S1", "R"), [(2, 1), (40, 1), (9, 2), (40, 3)])
def test_the_sieves_worst_roundings(kind, S1, R, agree):
    """They need few inputs and many tries. Easy samples keep the sieve from giving up."""
    layers, X, random = case(kind, S1, R, Q=6000)
    is_easy = random.random(len(X)) < 0.6
    X[is_easy] = random.normal(size=(is_easy.sum(), R))
    agree(lambda: engine.winners(layers, X.T))


def test_a_centre_that_overflows_when_scaled(agree):
    layers, X, _ = case(vast_constant, 45, 19, Q=301)
    agree(lambda: engine.winners(layers, X.T))


@pytest.mark.parametrize(("S2", "Q"), [(1, 1), (3, 0), (3, 70), (70, 3)])
def test_the_output_matrix(S2, Q, agree):
    classes = np.random.default_rng(S2).integers(0, S2 + 1, Q)
    agree(lambda: engine.output_matrix(classes, S2))


@each_kind
def test_distances(kind, agree):
    for (S1, R), P in zip(SIZES, range(3), strict=True):
        layers, X, _ = case(kind, S1, R, Q=70)
        P = list(layouts(X))[P]
        agree(lambda layers=layers, P=P: engine.distances(layers, P))
        agree(lambda layers=layers, P=P: engine.class_distances(layers, P))


def test_each_class_distance_is_converted_once_on_any_thread(agree, monkeypatch):
    monkeypatch.setattr(threads, "WORK_PER_THREAD", 1)
    layers, X, _ = case(plain, 45, 3, Q=1300)
    unconverted = engine.class_distances(layers, X.T)

    def convert(distances, samples):
        distances += X[samples, 0]

    def job():
        converted = engine.class_distances(layers, X.T, convert=convert)
        np.testing.assert_array_equal(converted, unconverted + X[:, 0])
        return converted

    agree(job)


@pytest.mark.parametrize("function", [engine.winners, engine.distances, engine.class_distances])
@pytest.mark.parametrize("shape", [(11,), (11, 11), (3, 11, 11)])
@pytest.mark.parametrize("vast", ["nothing", "a sample", "a neuron"])
def test_a_metric_even_if_its_projection_overflows(function, shape, vast, agree):
    layers, X, random = case(plain, 21, 11, Q=70)
    layers.metric = Metric(random.normal(size=shape), np.ones(11))
    if vast != "nothing":
        layers.metric.omega[..., :2] *= 1e200
        X[:, :2] = layers.W21[:, :2] = 0
        X[40, :2] = 1e140
        layers.W21[5, :2] = 1e140 if vast == "a neuron" else 0
    agree(lambda: function(layers, X.T))


@pytest.mark.parametrize("value", [np.nan, np.inf, -2 * engine.LARGEST])
@pytest.mark.parametrize("shape", [None, (11,), (11, 11), (3, 11, 11)])
@pytest.mark.parametrize(("path", "Q"), [("plain", 70), ("engine", 70), ("engine", 301)])  # sifted
def test_a_bad_value_anywhere_reaches_the_check(value, shape, path, Q, force):
    def check(P):
        raise ValueError

    force(path)
    for raw in (0, 1e4):  # the screen is at work, or at rest
        layers, X, random = case(plain, 45, 11, Q)
        layers.metric = shape and Metric(random.normal(size=shape), np.ones(11))
        for points in (X, layers.W21):
            points[:, 0] += raw * random.integers(0, 2, len(points))
        engine.winners(layers, X.T, check)
        for place in [(0, 0), (37, 4), (-1, 10), (slice(None), 3)]:
            spoilt = X.copy()
            spoilt[place] = value
            for P in layouts(spoilt):
                for function in (engine.winners, engine.class_distances):
                    with pytest.raises(ValueError):
                        function(layers, P, check)


@pytest.mark.parametrize("cuts", [(90, 90), (50, 90), (50, 71), (1, 1)])
def test_errors(cuts, agree):
    layers, X, random = case(plain, 21, 2, Q=90)  # some neurons have no class
    samples = Samples(X.T, random.integers(1, 4, 90), np.split(random.permutation(90), cuts))
    winners = random.integers(0, 21, 90)
    agree(lambda: engine.errors(layers, winners, samples))


def test_rows_of_ones(both_paths):
    classes = np.random.default_rng(0).integers(1, 4, 37)
    T = one_hot(classes, 3)
    np.testing.assert_array_equal(engine.rows_of_ones(T), classes)
    for column in ([0, 0, 0], [1, 1, 0], [0.5, 0.5, 0], [1, np.nan, 0], [2, 0, 0], [1, 1, -1]):
        for q in (0, 20, 36):
            spoilt = T.copy()
            spoilt[:, q] = column
            assert engine.rows_of_ones(spoilt) is None
            spoilt[:, q - 1] = 0  # the count of ones may then be right again
            assert engine.rows_of_ones(spoilt) is None


@pytest.mark.parametrize(("S1", "R"), [(1, 1), (1, 3001), (3001, 1), (301, 299)])
def test_the_scratch_memory_is_enough_for_any_shape(S1, R, agree):
    """A kernel that runs out of it ends the process."""
    layers, X, random = case(plain, S1, R, Q=256)
    samples = Samples(np.asfortranarray(X.T), random.integers(1, 4, 256), None)

    def train():
        moved = layers.copy()
        deque(engine.present(moved, RULES["learnglvq"], samples, np.arange(9), np.full(9, 0.1)), 0)
        return moved.W21

    agree(train)
    agree(lambda: engine.winners(layers, X.T))
    layers.metric = Metric(random.normal(size=R), np.ones(R))
    agree(lambda: engine.distances(layers, X[:9].T))


@pytest.mark.parametrize("W21", [np.zeros((2, 3), np.float32), np.zeros((3, 2)).T, np.zeros(6)])
def test_a_kernel_refuses_an_array_that_it_would_misread(W21, force):
    force("plain")
    engine.winners(Layers(np.zeros((2, 3)), np.ones(2, int), 1, np.zeros(2)), np.zeros((3, 1)))
    search = loading.loaded["plain_search"]["search"]
    with pytest.raises(TypeError, match="argument 0"):
        search(W21, np.zeros((1, 3)), 1.0, np.zeros(1, int), np.zeros(10_000, int))


def test_no_samples(agree):
    layers, X, _ = case(plain, 131, 3, Q=0)
    for function in (engine.winners, engine.distances, engine.class_distances):
        agree(lambda function=function: function(layers, X.T))
