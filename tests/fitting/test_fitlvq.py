import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from support import blobs, counts, output_of
from threadpoolctl import threadpool_info, threadpool_limits

from lvqnet import (
    Network,
    fitlvq,
    ind2vec,
    iris_dataset,
    probabilities,
    read_table,
    relevances,
    vec2ind,
)
from lvqnet.core.distance import Metric
from lvqnet.core.layers import Layers
from lvqnet.fitting import selection, tuning
from lvqnet.fitting.outliers import standardising
from lvqnet.fitting.recipes import candidates
from lvqnet.fitting.relevance import relevance_matrix
from lvqnet.toolbox.data import labelled
from lvqnet.toolbox.network import blank, with_layers

P, T = iris_dataset()
CLASSES = vec2ind(T)
SHAPES = {"euclidean": (4,), "diagonal": (4,), "matrix": (4, 4), "local": (3, 4, 4)}


@cache
def iris_net(metric="auto"):
    return fitlvq(P, T, metric=metric, rng=0)


def accuracy(net, P=P, classes=CLASSES):
    return (net.classify(P) == classes).mean()


def xor(Q, seed, noise_inputs=4):
    P = np.random.default_rng(seed).uniform(-1, 1, (2 + noise_inputs, Q))
    return P, 1 + (P[0] * P[1] > 0)


@pytest.mark.parametrize("metric", SHAPES)
def test_each_metric(metric):
    net = iris_net(metric)
    assert net.metric.omega.shape == SHAPES[metric]
    assert accuracy(net) > 0.95
    assert np.array_equal(net.inputRange, np.column_stack([P.min(axis=1), P.max(axis=1)]))
    assert np.allclose(net.metric.scale, P.std(axis=1))
    assert np.allclose(relevances(net), 0.25) == (metric == "euclidean")
    mean = relevance_matrix(net)
    assert np.allclose(relevances(net), mean.diagonal() / mean.trace())
    assert np.allclose(probabilities(net, P).sum(axis=0), 1)
    assert np.array_equal(probabilities(net, P).argmax(axis=0) + 1, vec2ind(net(P)))


def test_relevances_are_on_standardised_inputs_and_averaged_over_classes():
    omega = iris_net("local").metric.omega * P.std(axis=1)
    expected = sum(matrix.T @ matrix for matrix in omega) / 3
    assert np.allclose(relevance_matrix(iris_net("local")), expected)


@pytest.mark.parametrize("metric", ["auto", "diagonal"])
def test_it_finds_a_curved_border_and_the_inputs_that_make_it(metric):
    samples, classes = xor(400, seed=0)
    net = fitlvq(samples, ind2vec(classes), metric=metric)
    assert accuracy(net, *xor(1000, seed=1)) > 0.93
    assert relevances(net)[:2].sum() > 0.9


@pytest.mark.parametrize(("seed", "gap"), [(0, 1), (7, 1), (4, 1.5), (6, 1.5)])
def test_noise_gets_little_relevance_where_classes_overlap(seed, gap):
    classes, samples = np.arange(600) % 2 + 1, np.random.default_rng(seed).normal(size=(8, 600))
    samples[:2] += np.outer([1, 0.6], gap * classes)
    shares = relevances(fitlvq(samples, ind2vec(classes), rng=0))
    assert shares[0] > shares[1] > shares[2:].max()
    assert shares[2:].sum() < 0.15


def test_probabilities_are_calibrated_on_samples_that_were_not_learned():
    samples, targets = blobs(Q=3120, R=25, S2=2, spread=4)
    net = fitlvq(samples[:, :120], targets[:, :120])
    assert accuracy(net, samples[:, :120], vec2ind(targets[:, :120])) > 0.8
    confidence = probabilities(net, samples[:, 120:]).max(axis=0).mean()
    assert abs(confidence - accuracy(net, samples[:, 120:], vec2ind(targets[:, 120:]))) < 0.08


def test_the_likeliest_class_is_sims_even_in_a_tie():
    metric = Metric(np.ones(1), np.ones(1), temperature=1e-3)
    layers = Layers(np.array([[1.0], [-1.0]]), np.array([2, 1]), 3, np.zeros(2), metric)
    net, points = with_layers(blank(2), layers), [0, 1e-16, 2e-15, -2e-15, 1, 1e140]
    assert np.array_equal(probabilities(net, points).argmax(axis=0) + 1, net.classify(points))
    assert not probabilities(net, points)[2].any()


def test_a_network_without_a_metric_is_refused():
    net = Network([[0], [1]], np.eye(2))
    with pytest.raises(ValueError, match=r"calibrated.*fitlvq"):
        probabilities(net, [0])
    with pytest.raises(ValueError, match=r"learned metric.*fitlvq"):
        relevances(net)


def test_prototypes_stay_within_the_data():
    random = np.random.default_rng(0)
    samples = random.exponential(size=(3, 200)) ** 2
    classes = 1 + (samples[0] + random.normal(size=200) > 1)
    W21 = fitlvq(samples, ind2vec(classes), metric="euclidean", prototypes_per_class=3).W21
    assert ((samples.min(axis=1) <= W21) & (samples.max(axis=1) >= W21)).all()
    assert np.isclose(W21, samples.min(axis=1), atol=1e-4).any()  # the limit was needed


@pytest.mark.parametrize("scales", [[1e-3, 1e9, 7, -0.1], [1e-200, 1e100, 1, 1]])
def test_units_change_nothing(scales):
    scales = np.array(scales)[:, None]
    net, elsewhere = fitlvq((P + 100) * scales, T, rng=0), P + np.sin(np.arange(150))
    assert np.array_equal(net((elsewhere + 100) * scales), iris_net()(elsewhere))
    assert np.allclose(relevances(net), relevances(iris_net()), atol=0.02)


def test_a_constant_input_has_no_say_and_a_duplicate_shares_one():
    net = fitlvq(np.vstack([P, P[3], np.resize([0.3, 0.1 + 0.2], 150)]), T)
    assert accuracy(net, np.vstack([P, P[3], np.full(150, 1e6)])) > 0.95
    assert relevances(net)[5] == 0
    assert relevances(net)[3] == pytest.approx(relevances(net)[4], rel=0.01)


def test_more_inputs_than_samples():
    samples, targets = blobs(Q=120, R=300, spread=2)
    net = fitlvq(samples[:, :30], targets[:, :30])
    assert accuracy(net, samples, vec2ind(targets)) > 0.95


def test_a_few_useful_inputs_among_hundreds():
    classes, samples = np.arange(560) % 2 + 1, np.random.default_rng(0).normal(size=(500, 560))
    samples[:5] += 2 * classes
    net = fitlvq(samples[:, :60], ind2vec(classes[:60]))
    assert accuracy(net, samples[:, 60:], classes[60:]) > 0.93


def test_classes_with_one_sample_or_none():
    samples, classes = np.column_stack([P, [5, 2, 6, 0.2]]), np.append(CLASSES, 5)
    net = fitlvq(samples, sparse.csc_array(ind2vec(classes)))
    assert counts(net)[3:] == [0, 1]
    assert accuracy(net, samples, classes) > 0.95
    assert probabilities(net, samples[:, -1]).argmax() == 4
    assert not probabilities(net, samples)[3].any()


@pytest.mark.parametrize("classes", [[1], [1, 1, 1, 1], [1, 2], [1, 2, 3], [1, 1, 2]])
def test_tiny_sets(classes):
    samples = np.arange(len(classes))[None] ** 2
    net = fitlvq(samples, ind2vec(classes))
    assert (probabilities(net, samples).argmax(axis=0) + 1).tolist() == classes


def test_a_class_that_cannot_be_kept_is_named():
    with pytest.warns(UserWarning, match="never outputs class 2"):
        net = fitlvq(np.ones((2, 6)), ind2vec([1, 1, 1, 2, 2, 2]))
    assert relevances(net).tolist() == [0.5, 0.5]


@pytest.mark.parametrize("value", [51, -999, 1e9])
def test_a_stray_value_costs_neither_its_input_nor_its_class(value):
    samples = P.copy()
    samples[2, 60] = value
    net = fitlvq(samples, T, prototypes_per_class=1)
    assert accuracy(net) > 0.95
    assert relevances(net)[2] > 0.2


def test_a_fill_value_is_named():
    samples = P.copy()
    samples[2, 60] = 1e20
    with pytest.raises(ValueError, match=r"P\[2, 60\] is 1e\+20"):
        fitlvq(samples, T)


def test_the_levels_of_a_flag_are_not_strays():
    flag = np.repeat([0, 0.02, 1], [145, 2, 3])  # 0.02 is the mean, which filled two gaps
    assert fitlvq(np.vstack([P, flag]), T).metric.scale[4] == pytest.approx(flag.std())


def test_a_weight_of_zero_drops_a_sample_and_only_ratios_matter():
    samples, classes = np.column_stack([np.full(4, 1e20), P]), np.append(1, CLASSES)
    net = fitlvq(samples, ind2vec(classes), weights=[0] + [0.25] * 150, rng=0)
    assert np.array_equal(net.W21, iris_net().W21)
    assert net.metric.temperature == iris_net().metric.temperature


def test_counts_and_names():
    frame = pd.DataFrame(P, index=list("abcd"))
    net = fitlvq(frame, pd.DataFrame(T, index=list("xyz")), prototypes_per_class=[1, 4, 2])
    assert (counts(net), net.inputNames, net.classNames) == ([1, 4, 2], list("abcd"), list("xyz"))
    assert np.array_equal(probabilities(net, frame[::-1]), probabilities(net, P))


def test_a_table_gives_its_names_and_its_coding():
    rows = (f"{q % 7},{'red' if q % 2 else 'blue'},{'odd' if q % 2 else 'even'}" for q in range(40))
    Path("table.csv").write_text("\n".join(["size,colour,kind", *rows]), encoding="utf-8")
    with pytest.warns(UserWarning, match="colour"):
        table = read_table("table.csv")
    net = fitlvq(table)
    assert (net.coding, net.inputNames) == (table.coding, table.inputNames)
    assert net.classify(table, names=True).tolist() == ["even", "odd"] * 20


def mislabelled_twins():
    """Curved classes, and as many samples again with straight ones."""
    samples, curved = xor(800, seed=0, noise_inputs=1)
    return samples, np.where(np.arange(800) < 400, curved, 1 + (samples[2] > 0))


@pytest.mark.parametrize("as_set", [False, True])
def test_weights_count_in_the_choice_and_the_calibration(as_set):
    (samples, classes), weights = mislabelled_twins(), np.repeat([1, 1e-3], 400)
    if as_set:
        net = fitlvq(labelled(samples, ind2vec(classes))._replace(weights=weights))
    else:
        net = fitlvq(samples, ind2vec(classes), weights=weights)
    new, wanted = xor(1000, seed=1, noise_inputs=1)
    assert accuracy(net, new, wanted) > 0.93
    assert probabilities(net, new).max(axis=0).mean() > 0.9


def test_copies_give_the_fit_of_each_sample_once():
    samples, targets = blobs(Q=100, R=5, S2=2, spread=2)
    once, often = (fitlvq(samples.repeat(n, 1), targets.repeat(n, 1), rng=0) for n in (1, 5))
    assert np.allclose(once.W21, often.W21, atol=1e-3)
    assert once.temperature == pytest.approx(often.temperature, rel=0.02)


def test_copies_with_different_labels_share_a_fold(monkeypatch):
    seen, costs = [], tuning.Fitter._held_out_costs

    def spy(fitter, recipes, training, held):
        seen.append(set(training.P[0].tolist()) & set(held.P[0].tolist()))
        return costs(fitter, recipes, training, held)

    monkeypatch.setattr(tuning.Fitter, "_held_out_costs", spy)
    samples, targets = blobs(Q=60, R=5, S2=2, spread=0.5)
    fitlvq(np.tile(samples, 3), np.hstack([targets, targets, targets[::-1]]))
    assert seen
    assert not any(seen)


def test_natural_repeats_are_no_copies():
    random = np.random.default_rng(0)
    samples = random.integers(0, 2, (3, 1000))
    truth = samples[0] ^ samples[1]
    net = fitlvq(samples, ind2vec(1 + (truth ^ (random.random(1000) < 0.1))))
    assert accuracy(net, samples, 1 + truth) == 1
    assert probabilities(net, samples).max(axis=0).mean() == pytest.approx(0.9, abs=0.03)


def test_large_data_are_judged_on_a_part_and_learned_whole(monkeypatch, fits):
    monkeypatch.setattr(tuning, "_trial_size", lambda _: 150)
    fitlvq(*blobs(Q=600))
    sizes = [size for _, size in fits]
    assert (set(sizes[:-1]), sizes[-1]) == ({100}, 600)


@pytest.fixture
def fits(monkeypatch):
    """Give a list of the recipe and the number of samples of each fit that is made."""
    made, optimise = [], tuning.optimise

    def spy(start, data, recipe, steps, *mapper):
        made.append((recipe, len(data.targets)))
        return optimise(start, data, recipe, steps, *mapper)

    monkeypatch.setattr(tuning, "optimise", spy)
    return made


@pytest.mark.parametrize(("R", "is_wide"), [(50, False), (51, True)])
def test_on_wide_data_only_the_best_few_recipes_go_on(R, is_wide, fits):
    fitlvq(*blobs(Q=60, R=R, spread=0.1), rng=0)  # noise, on which no recipe is clearly worse
    assert (len(fits) <= 7 + 3 + 2 + 1) == is_wide


@pytest.mark.parametrize("has_clusters", [False, True])
def test_very_wide_data_get_several_prototypes_only_if_they_have_clusters(has_clusters, fits):
    random, classes = np.random.default_rng(0), np.arange(240) % 2 + 1
    sides = random.choice([-1, 1], 240) if has_clusters else 1  # opposite clusters share a mean
    samples = random.normal(size=(400, 2))[:, classes - 1] * sides + random.normal(size=(400, 240))
    net = fitlvq(samples[:, :90], ind2vec(classes[:90]), rng=0)
    assert any(recipe.prototypes > 1 for recipe, _ in fits) == has_clusters
    assert accuracy(net, samples[:, 90:], classes[90:]) == 1


def test_each_input_is_standardised_alone_and_without_its_wild_values():
    samples = np.random.default_rng(0).normal(size=(700, 101))  # more than one batch of inputs
    samples[1], samples[2], samples[-1, 0] = 7, samples[2] > 1, 1e6
    centre, scale = standardising(samples)
    usual = [*samples[:-1], samples[-1, 1:]]
    assert np.allclose(centre, [x.mean() for x in usual])
    assert np.allclose(scale, [x.std() for x in usual])


def test_a_seed_gives_the_same_fit_on_any_number_of_threads(monkeypatch):
    monkeypatch.setattr(selection, "_WORTH_THREADS", 0)
    monkeypatch.setattr("lvqnet.fitting.gmlvq._BLOCK_ENTRIES", 1)
    fits = []
    for count in (1, 3):
        monkeypatch.setattr("lvqnet.engine.threads.thread_limit", lambda count=count: count)
        with threadpool_limits(count):
            net = fitlvq(*blobs(Q=1200, R=6, spread=2), rng=0)
        fits.append((net.W21.tolist(), net.metric.omega.tolist(), net.temperature))
    assert fits[0] == fits[1]


def test_a_fit_that_starts_during_another_leaves_blas_as_it_was(monkeypatch):
    def blas_threads():
        return [each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"]

    if set(before := blas_threads()) <= {1}:
        pytest.skip("BLAS has only one thread here")
    fit, first_is_in, second_is_in = tuning.Fitter.fit, threading.Event(), threading.Event()

    def in_step(self, recipe, data):
        if recipe.metric == "diagonal":
            first_is_in.set()
            second_is_in.wait(0.5)
        else:
            second_is_in.set()
            first.result()
        assert 1 in blas_threads()
        return fit(self, recipe, data)

    monkeypatch.setattr(tuning.Fitter, "fit", in_step)
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(fitlvq, P, T, metric="diagonal", rng=0)
        first_is_in.wait(60)
        fitlvq(P, T, metric="matrix", rng=0)
    assert blas_threads() == before


def test_auto_keeps_to_what_is_affordable():
    assert {recipe.metric for recipe in candidates("auto", 2000, 2, False)} == {"diagonal"}
    many = candidates("auto", 50, 200, False)
    assert {recipe.metric for recipe in many} == {"diagonal", "matrix"}
    assert max(recipe.prototypes for recipe in many) == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"metric": "local"}, "2 x 2000 x 2000 numbers, past the limit"),
        ({"metric": "matrix"}, "'diagonal'"),
        ({"metric": "cosine"}, "metric must be one of"),
        ({"prototypes_per_class": 0}, "prototypes_per_class must be at least 1"),
        ({"prototypes_per_class": "many"}, "'auto'"),
        ({"prototypes_per_class": [1, 2, 3]}, "each of 2 classes"),
        ({"prototypes_per_class": 10**6}, "past the limit"),
        ({"weights": [1, 1]}, "each of 4 samples, got 2"),
        ({"weights": [1, -1, 1, 1]}, r"weights\[1\] is -1"),
        ({"weights": [1, 1, np.nan, 1]}, r"weights\[2\] is nan"),
        ({"weights": [0] * 4}, "only zeros"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(ValueError, match=message):
        fitlvq(*blobs(Q=4, R=2000, S2=2), **arguments)


def test_it_needs_neither_scikit_learn_nor_the_compiler():
    script = (
        "import sys, lvqnet; P, T = lvqnet.iris_dataset();"
        "lvqnet.probabilities(lvqnet.fitlvq(P, T), P);"
        "print({'sklearn', 'numba'} & set(sys.modules))"
    )
    assert output_of("-c", script).strip() == "set()"
