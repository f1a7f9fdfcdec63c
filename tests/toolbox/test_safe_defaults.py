"""Default settings give a sound network, or say what went wrong; and weights are never lost."""

import pickle

import numpy as np
import pytest
from sklearn.datasets import load_digits, make_classification
from sklearn.preprocessing import scale
from support import TEN_P, TEN_T, blobs, from_midpoint, may_train_badly, with_settings

from lvqnet import (
    Network,
    adapt,
    configure,
    dist,
    ind2vec,
    init,
    iris_dataset,
    learnlv1,
    lvqnet,
    newlvq,
    scores,
    train,
    vec2ind,
)

IRIS_P, IRIS_T = iris_dataset()
mended_counts = pytest.mark.filterwarnings("ignore:MATLAB's rounding")


def iris_with(value):
    P = IRIS_P.copy()
    P[0, 0] = value
    return P, IRIS_T


def digits():
    X, y = load_digits(return_X_y=True)
    return scale(X).T, ind2vec(y + 1)


def overlapping(Q):
    how = {"n_informative": 6, "n_classes": 10, "n_clusters_per_class": 1, "class_sep": 0.5}
    X, y = make_classification(Q, 20, random_state=0, **how)
    return X.T, ind2vec(y + 1)


def accuracy(net, P, T):
    return np.mean(net.classify(P) == vec2ind(T))


STAIRS = np.repeat(np.arange(1, 9), 2)
CASES = {
    "an outlier": (4, lambda: ([[1, 2, 3, 7, 8, 1000]], ind2vec([1, 1, 1, 2, 2, 2])), 1),
    "stairs": (8, lambda: ([STAIRS], ind2vec(STAIRS)), 1),
    "a typo": (20, lambda: iris_with(51), 0.951),
    "a fill value": (20, lambda: iris_with(1e20), 0.951),
    "digits": (20, digits, 0.901),
}


@mended_counts
@pytest.mark.parametrize("case", CASES)
def test_data_on_which_the_midpoint_fails(case):
    S1, data, least = CASES[case]
    assert accuracy(train(with_settings(lvqnet(S1), epochs=100), *data()), *data()) >= least


@pytest.mark.parametrize("case", ["stairs", "a typo"])
def test_matlabs_mode_names_the_lost_classes_and_the_remedy(case):
    S1, data, _ = CASES[case]
    with pytest.warns(UserWarning, match="never outputs.*initFcn = 'kmeans'") as caught:
        net = train(with_settings(lvqnet(S1, as_matlab=True), epochs=50), *data())
    lost = set(vec2ind(data()[1])) - set(net.classify(data()[0]))
    assert ", ".join(f"class {k}" for k in sorted(lost)) + ", on" in str(caught[0].message)
    assert [warning.filename for warning in caught] == [__file__]


def test_a_class_without_a_neuron_is_named():
    net = newlvq([0, 9], 2, [0.5, 0.5, 0])
    net.classNames = ["low", "high", "rare"]
    with pytest.warns(UserWarning, match="never outputs the class 'rare'.*needs a neuron"):
        train(with_settings(net, epochs=1), [0, 9, 5], np.eye(3))


@mended_counts
def test_a_run_that_runs_away_gives_back_its_start():
    P, T = overlapping(100_000)
    with pytest.warns(UserWarning, match="diverged: with learnlv1.*of the start"):
        net = train(lvqnet(), P, T, rng=0)
    assert (net.tr.stop, net.tr.best_epoch) == ("diverged", 0)
    assert np.array_equal(net.W21, train(with_settings(lvqnet(), epochs=0), P, T, rng=0).W21)
    assert accuracy(net, P, T) > 0.33


def pushed_for_ever(as_matlab, rule="learnlv1", **settings):
    """Each update doubles the weight, and an epoch has four."""
    net = newlvq([0, 2], 1, [1, 0], 1, rule, as_matlab=as_matlab)
    net.W21 = [[1]]
    with pytest.warns(UserWarning, match="Training diverged"):
        return train(with_settings(net, **settings), np.zeros(4), ind2vec([2] * 4))


@pytest.mark.parametrize("rule", ["learnlv1", lambda *sample, lr=1: learnlv1(*sample, lr)])
def test_where_a_run_counts_as_diverged(rule, both_paths):
    net = pushed_for_ever(False, rule, keep="last")
    assert (net.tr.stop, net.tr.num_epochs, net.W21.item()) == ("diverged", 2, 2**8)
    net = pushed_for_ever(True, rule, epochs=5)  # MATLAB carries on
    assert (net.tr.stop, net.W21.item()) == ("epochs", 2**20)
    net = pushed_for_ever(True, rule)
    assert (net.tr.stop, net.W21.item()) == ("diverged", 2.0**1020)


def test_adapt_refuses_to_diverge():
    P, T = np.zeros(20), ind2vec([2] * 20)
    net = newlvq([0, 2], 1, [1, 0], 1)
    with pytest.raises(OverflowError, match="diverged"):
        adapt(from_midpoint(net), P, T)
    with pytest.warns(UserWarning, match="diverged"):
        assert adapt(newlvq([0, 2], 1, [1, 0], 1, as_matlab=True), P, T).W21 == 2**20


@may_train_badly
@pytest.mark.parametrize(
    ("start", "epochs", "stop", "best_epoch"),
    [
        ("kmeans", 2, "epochs", 0),
        ("given", 2, "epochs", 1),  # or a loop of one-epoch calls would never move
        ("given", 1000, "diverged", 0),
        ("midpoint", 2, "epochs", 1),
        ("midpoint", 1000, "diverged", 1),
    ],
)
def test_when_a_start_that_training_only_spoils_is_returned(start, epochs, stop, best_epoch):
    def drive_off_the_first_neuron(W21, W32, p, t):
        return np.array([[-100.0], [0]])

    net = with_settings(
        newlvq([0, 9], 2, [0.5, 0.5], None, drive_off_the_first_neuron), epochs=epochs
    )
    if start == "given":
        net.W21 = [[1], [9]]
    else:
        net.initFcn = start
    tr = train(net, [0, 1, 2, 9], ind2vec([1, 1, 1, 2])).tr
    assert tr.perf[0] < tr.perf[1:].min()
    assert (tr.stop, tr.best_epoch) == (stop, best_epoch)


def test_the_first_epoch_runs_and_wins_a_tie():
    tr = train(newlvq(TEN_P, 4, [0.6, 0.4]), TEN_P, TEN_T).tr
    assert (tr.perf.tolist(), tr.best_epoch, tr.stop) == ([0, 0], 1, "goal")
    matlab = newlvq([0, 9], 2, [0.5, 0.5], as_matlab=True)
    matlab.W21 = [[0], [9]]
    assert train(matlab, [1, 8], np.eye(2)).tr.num_epochs == 0
    assert train(with_settings(matlab, goal=None, epochs=3), [1, 8], np.eye(2)).tr.best_epoch == 0


def assigned(net):
    net.W21 = net.W21


def edited(net):
    net.W21[1, 0] += 0.5


def given(net):
    return Network(net.W21, net.W32)


def trained(net):
    return train(net, TEN_P, TEN_T)


def adapted(net):
    return adapt(net, TEN_P, TEN_T)


@may_train_badly
@pytest.mark.parametrize("change", [assigned, edited, given, trained, adapted])
def test_weights_are_kept_until_init_or_configure(change):
    net = newlvq(TEN_P, 4, [0.6, 0.4])
    assert net.waiting
    net = with_settings(change(net) or net, epochs=0)
    net.initFcn = "sample"
    for same in (net, net.copy(), pickle.loads(pickle.dumps(net))):
        assert np.array_equal(train(same, TEN_P, TEN_T).W21, net.W21)
    assert configure(net, TEN_P, TEN_T).waiting
    assert not np.array_equal(init(net, TEN_P, TEN_T).W21, net.W21)


def test_adapt_places_a_waiting_network():
    assert accuracy(adapt(lvqnet(6), IRIS_P, IRIS_T), IRIS_P, IRIS_T) > 0.9


def test_a_rule_keeps_its_own_rate_unless_given_one():
    def own(W21, W32, p, t, lr=0.3): ...

    for rule in (own, "learnolv1"):
        assert lvqnet(6, learnFcn=rule).learnParam.lr == 0.3
        assert newlvq([0, 1], 2, [1], learnFcn=rule).learnParam.lr == 0.3
        assert lvqnet(6, 0.01, rule).learnParam.lr == 0.01
        assert lvqnet(6, learnFcn=rule, as_matlab=True).learnParam.lr == 0.01


@pytest.mark.parametrize(
    ("factor", "message"), [(1e155, r"P\[0, 131\] is 7\.9e\+155"), (1e-163, r"spans 5\.9e-163")]
)
def test_magnitudes_that_would_tie_every_neuron_are_refused(factor, message, both_paths):
    net, P = Network(IRIS_P.T[[0, 50, 100]] * factor, np.eye(3)), IRIS_P * factor
    calls = [lambda: train(lvqnet(), P, IRIS_T), lambda: net(P), lambda: scores(net, P)]
    for call in [*calls, lambda: dist(net.W21, P), lambda: adapt(net, P, IRIS_T)]:
        with pytest.raises(ValueError, match=message):
            call()


@pytest.mark.parametrize("factor", [2.0**490, 2.0**-490])
def test_magnitudes_within_the_limits_change_nothing(factor, both_paths):
    plain, scaled = (
        train(with_settings(lvqnet(6), epochs=3), IRIS_P * f, IRIS_T, rng=1) for f in (1, factor)
    )
    assert np.array_equal(scaled.classify(IRIS_P * factor), plain.classify(IRIS_P))


@may_train_badly
@mended_counts
@pytest.mark.parametrize("seed", range(30))
def test_default_training_is_never_worse_than_its_start(seed):
    random = np.random.default_rng(seed)
    S2, R = random.choice([2, 3, 8, 19]), random.choice([1, 2, 7, 30])
    P, T = blobs(200, R, S2, spread=random.choice([0.1, 1, 5]), seed=seed)
    P *= 10.0 ** random.integers(-3, 6, (R, 1)) if seed % 2 else 1
    P[random.integers(R), random.integers(200)] *= 1e4 if seed % 3 == 0 else 1
    kept = (random.random(200) < vec2ind(T) ** -1.5) | (np.arange(200) < (S2 if seed % 5 else 200))
    P, T = P[:, kept], T[:, kept]
    start, net = (train(with_settings(lvqnet(), epochs=n), P, T, rng=seed) for n in (0, 1000))
    assert accuracy(net, P, T) >= accuracy(start, P, T)
    assert np.isfinite(net.W21).all()


def test_adapt_keeps_a_class_that_its_first_batch_shows_only_among_others():
    P, classes = [[*range(10), *range(20, 30), 4.5]], [1] * 10 + [2] * 10 + [3]
    net = adapt(newlvq(P, 4, [0.25, 0.5, 0.25]), P, ind2vec(classes))
    assert abs(net.W21[3, 0] - 4.5) < 1


def test_a_loop_of_adapt_cannot_creep_away():
    net = from_midpoint(newlvq([0, 2], 1, [1, 0], 1))
    with pytest.raises(OverflowError, match="diverged"):
        for _ in range(20):
            net = adapt(net, [0], [0, 1])  # which doubles the weight
    assert net.W21 == 2**10


def spoiled(step, as_matlab=False, **settings):
    """Each update moves the first of two well placed neurons by `step`."""
    rule = lambda W21, W32, p, t: np.array([[step], [0]])  # noqa: E731
    net = newlvq([0, 9], 2, [0.5, 0.5], None, rule, as_matlab=as_matlab)
    net.W21 = [[1], [9]]
    return train(with_settings(net, goal=None, **settings), [0, 1, 4, 9], ind2vec([1, 1, 1, 2]))


def test_train_warns_once_if_every_epoch_is_worse_than_the_start():
    with pytest.warns(UserWarning, match="did not improve on the start.*epoch 1") as caught:
        net = spoiled(-1, epochs=2)
    assert len(caught) == 1 and net.W21[0, 0] == -3 and not net.tr.improved


@pytest.mark.parametrize(
    ("step", "as_matlab", "epochs"), [(0, False, 2), (-1, False, 1), (-1, True, 2)]
)
def test_but_not_for_a_tie_a_single_epoch_or_matlabs_mode(step, as_matlab, epochs, recwarn):
    assert not spoiled(step, as_matlab, epochs=epochs).tr.improved
    assert not recwarn


def test_improved_follows_the_error_that_picks_the_best_epoch():
    net = Network([[0], [2]], np.eye(2))
    net.learnParam.lr, net.trainParam.epochs, net.divideFcn = 0.3, 5, "divideind"
    P, T = [0, 1.5, 9, 9, -1], ind2vec([1, 1, 2, 2, 1])
    net.divideParam = {"trainInd": [0, 1, 2]}
    assert train(net, P, T).tr.improved
    net.divideParam.valInd = [3, 4]  # which the start already gets right
    assert not train(net, P, T).tr.improved
