import functools
import itertools

import numpy as np
import pytest
from sample_networks import with_metric
from support import (
    MATLAB_NETS,
    blobs,
    from_midpoint,
    may_train_badly,
    needs_matlab_nets,
    with_settings,
)
from test_matlab_nets import data_of, recipe_of

from lvqnet import Network, compare, init, learnlv1, load, lvqnet, rand, rng, train, vec2ind
from lvqnet.random.generators import seeded
from lvqnet.replay.replayer import Replayer
from lvqnet.tables.coding import Table
from lvqnet.toolbox.data import labelled

pytestmark = may_train_badly
P, T = blobs(30)


def trained(skip_draws=0, learnFcn="learnlv1", epochs=4, goal=0, **functions):
    net = lvqnet(6, 0.1, learnFcn, as_matlab=True)
    for name, value in functions.items():
        setattr(net, name, value)
    rand(1, skip_draws)
    return train(with_settings(net, epochs=epochs, goal=goal), P, T)


@pytest.mark.parametrize(
    "how",
    [
        {},
        {"learnFcn": "learnlv2"},
        {"divideFcn": "dividerand"},
        {"divideFcn": "divideblock"},
        {"divideFcn": "dividerand", "trainFcn": "trainc"},
        {"learnFcn": functools.partial(learnlv1), "epochs": 1},
        {"epochs": 1000, "goal": 0.3},
    ],
)
def test_search_finds_the_position(how, both_paths):
    net = trained(17, **how)
    assert not compare(net, P, T, search=17).reproduced
    report = compare(net, P, T, search=18)
    assert (bool(report), report.skip_draws, report.max_abs_diff) == (True, 17, 0)


def test_search_goes_past_one_batch_of_draws():
    assert compare(trained(70_000, epochs=1), P, T, search=80_000).skip_draws == 70_000


def test_the_compiled_search_equals_the_ordinary_loop(force):
    force("engine")
    net = trained(5, epochs=1, divideFcn="dividerand")
    replayer = Replayer(net, labelled(P, T), init(net).W21, seeded(0))
    gaps = list(itertools.islice(replayer.gaps(20), 20))
    assert gaps == [replayer.replay(position).max_abs_diff for position in range(20)]


def test_a_changed_weight_is_not_reproduced():
    net = trained(3)
    net.W21[2, 1] += 1e-6
    report = compare(net, P, T, search=50)
    assert (report.reproduced, report.skip_draws) == (False, None)
    assert report.max_abs_diff == pytest.approx(1e-6)
    assert all(words in str(report) for words in ("NOT reproduced", "Likely causes", "tiny"))


def test_seed_initial_weights_and_the_shared_stream():
    first = trained()
    rng(9)
    second = train(first, P, T)
    rng(0)
    assert not compare(second, P, T, seed=9)
    assert compare(second, P, T, seed=9, initial=first.W21)
    assert round(rand(), 4) == 0.8147


def test_a_run_that_was_stopped_early_is_explained():
    report = compare(with_settings(trained(2), epochs=50), P, T, search=9)
    assert not report.reproduced
    assert "set trainParam.epochs = 4" in str(report)


def test_outputs():
    net = trained()
    assert compare(net, P, T).outputs_equal is None
    assert compare(net, P, T, net(P)).outputs_equal is True
    assert compare(net, P, T, vec2ind(net(P))).outputs_equal is True
    wrong = net(P)
    wrong[:, 0] = np.roll(wrong[:, 0], 1)
    report = compare(net, P, T, wrong)
    assert (report.reproduced, report.outputs_equal, bool(report)) == (True, False, False)
    assert "1 of 30 samples DIFFER" in str(report)
    with pytest.raises(ValueError, match="Y must be 3 x 30"):
        compare(net, P, T, wrong.T)


def test_without_targets_only_the_outputs_are_checked():
    net, fresh = with_metric(trained(), np.array([1.0, 3])), blobs(12, seed=1)[0]
    report = compare(net, fresh, Y=net(fresh))
    assert (bool(report), report.reproduced, report.max_abs_diff) == (True, None, None)
    assert str(report) == "Weights: not checked (no T given).\nOutputs: all 12 samples equal Y."
    assert not compare(net, fresh, Y=net.classify(fresh) % 3 + 1)
    with pytest.raises(TypeError, match="nothing to check"):
        compare(net, fresh)
    with pytest.raises(ValueError, match=r"given targets, needs .* Euclidean"):
        compare(net, P, T)


@pytest.mark.parametrize("processFcn", ["mapminmax", "mapstd"])
def test_a_network_that_scales_is_reproduced_from_raw_samples(processFcn, both_paths):
    net = trained(6, processFcn=processFcn, divideFcn="dividerand")
    report = compare(net, P, T, net(P), search=9)
    assert (bool(report), report.skip_draws) == (True, 6)


def test_a_table_is_matched_by_its_names():
    net = trained()
    net.inputNames, net.classNames = ["a", "b"], ["x", "y", "z"]
    report = compare(net, Table(P[::-1], T[::-1], ["b", "a"], ["z", "y", "x"]), Y=net(P))
    assert (report.reproduced, report.outputs_equal) == (True, True)
    report = compare(net, Table(P[::-1], None, ["b", "a"], []), Y=net(P))
    assert (report.reproduced, report.outputs_equal) == (None, True)


@needs_matlab_nets
@pytest.mark.parametrize("file", ["control_charts.mat", "ten_points_v6.mat", "coffee_10.mat"])
def test_runs_of_real_matlab(file):
    net, recipe = load(MATLAB_NETS / file), recipe_of(file)
    how = {"initial": recipe.get("initial_W21"), "search": 10_000 if recipe["skip_draws"] else 0}
    assert compare(net, *data_of(file), **how).skip_draws == recipe["skip_draws"]
    net.W21[0, 0] += 1e-6
    assert not compare(net, *data_of(file), **how).reproduced


def test_a_network_that_kept_its_best_epoch_is_told_so():
    net = train(with_settings(from_midpoint(lvqnet(6, 0.3)), epochs=20, goal=-1), P, T)
    assert net.tr.best_epoch < 20
    assert f"epoch {net.tr.best_epoch}, so the network kept its best" in str(compare(net, P, T))


@pytest.mark.parametrize(
    ("seeding", "generator", "words"),
    [
        (lambda: rng(0, "v4"), "v4", "rng(0, 'v4')"),
        (lambda: rand("state", 0), "v5uniform", "rng(0, 'v5uniform')"),
        (lambda: rng(0, "v5normal"), "v5normal", "rng(0, 'v5normal')"),
        (lambda: rand("twister", 0), "twister_legacy", "rand('twister', 0)"),
    ],
)
def test_other_generators(seeding, generator, words, both_paths):
    seeding()
    net = trained(7, divideFcn="dividerand")
    assert not compare(net, P, T, search=9)
    report = compare(net, P, T, generator=generator, search=9)
    assert f"bit for bit, after {words} and 7 earlier draws" in str(report)


def test_an_unknown_generator():
    with pytest.raises(ValueError, match="generator must be one of 'twister', 'v4'"):
        compare(trained(), P, T, generator="mrg32k3a")


def test_a_network_from_the_default_start_is_told_why_it_differs():
    report = compare(train(with_settings(lvqnet(6), epochs=3), P, T), P, T)
    assert not report
    assert "'kmeans' start" in str(report) and "lvqnet.matlab" in str(report)


def test_weights_pasted_into_a_network_are_replayed_from_the_midpoint():
    matlabs = trained(3)
    pasted = with_settings(Network(matlabs.W21, matlabs.W32), epochs=4)
    pasted.learnParam.lr = 0.1
    assert compare(pasted, P, T, search=9).skip_draws == 3
