"""The engine, the core, a user's rule and the naive reference agree bit for bit."""

import functools
from collections import deque

import naive
import numpy as np
import pytest
from awkward import each_kind, float32_apart, grid_ties, plain, shuffled_features
from support import may_train_badly, with_settings

import lvqnet
from lvqnet import compet, dist, engine, ind2vec, negdist, sim, train
from lvqnet.core.distance import Metric
from lvqnet.core.layers import Layers
from lvqnet.core.loop import Samples
from lvqnet.core.rules import RULES
from lvqnet.toolbox.mode import MATLAB
from lvqnet.toolbox.network import blank, checked_layers, layers_of, with_layers

pytestmark = [may_train_badly, pytest.mark.filterwarnings("ignore:P must span")]
UNUSUAL = {"window": 0.6, "epsilon": 0.35, "steepness": 3.0, "persistence": 0.7}


@pytest.fixture(params=["core", "plain", "engine"])
def every_path(request, force):
    force(request.param)


def Network(W21, W32):
    """In MATLAB's mode, which follows the formulas wherever they lead."""
    return with_layers(blank(len(W21), MATLAB), checked_layers(W21, W32))


def random_case(kind, seed, Q):
    random = np.random.default_rng(seed)
    S1, R = random.choice([1, 2, 5, 16, 17, 35]), random.choice([1, 3, 9, 16, 33])
    W, X = kind(random, S1, R, Q)
    owners = random.integers(0 if seed % 3 == 0 else 1, 4, S1)
    owners[0] = 1
    W32 = np.arange(1, 4)[:, None] == (np.sort(owners) if seed % 2 else owners)
    return Network(W, W32), X, random.integers(1, 4, Q)


@each_kind
@pytest.mark.parametrize("rule", RULES)
def test_every_loop_equals_the_reference(rule, kind, force):
    for seed in range(6):
        net, X, classes = random_case(kind, seed, Q=25)
        decay = ["none", 0.6, "linear"][seed // 2]
        parameters = {name: UNUSUAL[name] for name in UNUSUAL.keys() & RULES[rule].parameters}
        parameters = parameters if seed % 3 else {}
        W21, perf = naive.train(
            getattr(naive, rule), net.W21.tolist(), net.neuronClasses.tolist(), X.tolist(),
            classes.tolist(), 3, 0.1, 2, np.random.default_rng(seed).random, decay, **parameters,
        )  # fmt: skip
        with_settings(net, epochs=2, goal=None, decay=decay)
        ways = [("core", rule), ("plain", rule), ("engine", rule)]
        if seed == 1 and kind.__name__ != "squares_underflow":
            ways.append(("core", functools.partial(getattr(lvqnet, rule))))  # now a user's own
        for path, learnFcn in ways:
            force(path)
            net.learnFcn, net.learnParam = learnFcn, {"lr": 0.1, **parameters}
            trained = train(net, X.T, ind2vec(classes, 3), rng=np.random.default_rng(seed))
            assert trained.W21.tolist() == W21, (seed, path, learnFcn)
            assert trained.tr.perf.tolist() == perf


@each_kind
def test_sim_finds_the_reference_winner(kind, every_path):
    for seed in range(12):
        net, X, _ = random_case(kind, seed, Q=103)
        net = Network(net.W21, np.eye(len(net.W21)))
        expected = [naive.nearest(net.W21.tolist(), x) for x in X.tolist()]
        for P in (X.T, X.T.copy(), np.repeat(X.T, 2, axis=1)[:, ::2]):
            assert sim(net, P).argmax(axis=0).tolist() == expected, seed


@each_kind
def test_dist_and_class_distances_equal_the_reference(kind, every_path):
    for seed in range(4):
        net, X, _ = random_case(kind, seed, Q=9)
        D = np.array([[naive.distance(w, x) for x in X.tolist()] for w in net.W21.tolist()])
        if kind.__name__ != "squares_underflow":  # which `dist` refuses
            assert np.array_equal(dist(net.W21, X.T), D)
            assert np.array_equal(dist(net.W21, X[0][:, None]), D[:, :1])
        nearest_of_class = [D[row == 1].min(axis=0, initial=np.inf) for row in net.W32]
        assert np.array_equal(engine.class_distances(layers_of(net), X.T), nearest_of_class)


@pytest.mark.parametrize("kind", [float32_apart, shuffled_features, grid_ties])
def test_wide_data(kind, every_path):
    W, X = kind(np.random.default_rng(0), 40, 2352, 30)
    assert np.array_equal(sim(Network(W, np.eye(40)), X.T), compet(negdist(W, X.T)))


@each_kind
@pytest.mark.parametrize("shape", ["diagonal", "matrix", "local", "triangular"])
def test_a_metric_gives_the_reference_distances(kind, shape, every_path):
    for seed in range(3):
        net, X, _ = random_case(kind, seed, Q=37)
        layers, R = layers_of(net).copy(), X.shape[1]
        sizes = {"diagonal": R, "matrix": (R, R), "local": (3, R, R), "triangular": (3, R, R)}
        omega = np.random.default_rng(seed).normal(size=sizes[shape])
        omega = np.triu(omega) if shape == "triangular" else omega
        layers.metric = Metric(omega, np.ones(R))
        omegas = omega[layers.classes - 1] if omega.ndim == 3 else [omega] * len(net.W21)
        seen = {m.tobytes(): [naive.project(m.tolist(), x) for x in X.tolist()] for m in omegas}
        D = np.array([
            [naive.distance(w, x) for x in seen[m.tobytes()]]
            for m, row in zip(omegas, net.W21.tolist(), strict=True)
            for w in [naive.project(m.tolist(), row)]
        ])  # fmt: skip
        P = X.T.copy() if seed % 2 else X.T
        assert np.array_equal(engine.distances(layers, P), D)
        assert np.array_equal(engine.winners(layers, P), D.argmin(axis=0))
        nearest_of_class = [D[row == 1].min(axis=0, initial=np.inf) for row in net.W32]
        assert np.array_equal(engine.class_distances(layers, P), nearest_of_class)


def test_two_sums_that_share_a_root_are_a_tie(every_path):
    W = np.array([[1.0, 1.5e-8], [1.0, 0.0]])
    assert (W[0] ** 2).sum() > (W[1] ** 2).sum()
    assert sim(Network(W, np.eye(2)), [0, 0]).tolist() == [[1], [0]]


def test_in_matlabs_mode_distances_that_overflow_tie_as_in_the_formula(every_path):
    W, X = [[-1e200], [1e200], [0]], [[1e200], [9e199], [1]]
    with pytest.warns(UserWarning, match=r"P\[0, 0\] is 1e\+200"):
        classes = Network(W, np.eye(3)).classify(np.transpose(X))
    assert classes.tolist() == [1 + naive.nearest(W, x) for x in X] == [2, 1, 3]


@pytest.mark.parametrize("path", ["plain", "engine"])
@pytest.mark.parametrize("mistakes_allowed", [-1, 60])
def test_a_replay_finds_the_cores_weights_unless_it_stops_first(path, mistakes_allowed, force):
    random = np.random.default_rng(0)
    W, X = plain(random, 45, 3, 60)
    layers = Layers(W, random.integers(1, 4, 45), 3, np.zeros(45))
    targets, draws, rule = random.integers(1, 4, 60), random.random(3 * 60), RULES["learnolv1"]
    moved, weights = layers.copy(), []
    force("core")
    for order in np.split((draws * 60).astype(int), 3):
        deque(engine.present(moved, rule, Samples(X.T, targets, None), order, np.full(60, 0.3)), 0)
        weights.append(moved.W21.copy())
    force(path)
    gap = engine.replayer(layers, rule, 180, weights[1], mistakes_allowed)(X, targets, draws)
    assert gap == (0 if mistakes_allowed < 0 else np.abs(weights[0] - weights[1]).max())
