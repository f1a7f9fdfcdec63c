import pickle
import tracemalloc

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.datasets import load_digits, load_iris, load_wine, make_classification
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.preprocessing import scale

from lvqnet import adapt, ind2vec, mapstd, probabilities
from lvqnet.core.rules import RULES
from lvqnet.estimator import LVQClassifier

X, y = load_iris(return_X_y=True)


def model(**parameters):
    return LVQClassifier(random_state=0, **parameters)


def overlapping(count):
    samples, labels = make_classification(
        count, 20, n_informative=6, n_classes=10, n_clusters_per_class=1, class_sep=0.5,
        random_state=0,
    )  # fmt: skip
    return scale(samples), labels


def spying_rule(rates):
    def rule(W21, W32, p, t, lr=0.3):
        rates.append(lr)
        return np.zeros_like(W21)

    return rule


def test_the_defaults_are_accurate_on_raw_data():
    assert cross_val_score(model(), *load_wine(return_X_y=True), cv=10).mean() > 0.95


def test_the_scaling_is_mapstds_and_belongs_to_the_network():
    wine, labels = load_wine(return_X_y=True)
    standard, settings = mapstd(wine.T)
    fitted, by_hand = model().fit(wine, labels), model(scale=False).fit(standard.T, labels)
    assert (fitted.network_.processFcn, by_hand.network_.processFcn) == ("mapstd", None)
    assert np.allclose(fitted.prototypes_, settings.reverse(by_hand.prototypes_.T).T)
    assert np.allclose(fitted.transform(wine), by_hand.transform(standard.T))
    assert np.array_equal(fitted.network_.classify(wine.T) - 1, fitted.predict(wine))
    assert fitted.partial_fit(wine, labels).network_.processFcn == "mapstd"
    assert fitted.score(wine, labels) > 0.95
    assert model().partial_fit(wine, labels).network_.processFcn is None


def test_a_wild_value_does_not_crush_its_input():
    samples = X.copy()
    samples[60, 2] = 1e6
    deviations = model().fit(samples, y).network_.processSettings.xstd
    assert np.allclose(deviations, X.std(axis=0), rtol=0.02)


def test_the_network_still_trains_and_then_has_no_temperature():
    net = adapt(model().fit(X, y).network_, X.T, ind2vec(y + 1))
    with pytest.raises(ValueError, match="weights have changed"):
        probabilities(net, X.T)


@pytest.mark.parametrize("rule", RULES)
def test_every_rule_learns(rule):
    assert model(rule=rule).fit(X, y).partial_fit(X, y).score(X, y) > 0.9


def test_the_datas_units_do_not_matter():
    small, large = (model().fit(X * unit, y).prototypes_ / unit for unit in (2.0**-60, 2.0**60))
    assert np.array_equal(small, large)


def test_probabilities_are_a_softmax_of_the_negative_distances():
    fitted = model().fit(X, y)
    distances = fitted.transform(X).reshape(150, 3, 3).min(axis=2)
    expected = softmax(-fitted.temperature_ * distances, axis=1)
    assert np.allclose(fitted.predict_proba(X), expected)


def test_persistence_is_used_where_it_helps():
    wine = load_wine(return_X_y=True)
    fitted, without = (
        model(scale=False, rule_params=x).fit(*wine) for x in ({}, {"persistence": 0})
    )
    assert fitted.score(*wine) > without.score(*wine) + 0.03
    assert fitted.partial_fit(*wine).network_.learnParam.persistence == 0.5


def test_persistence_is_dropped_where_classes_overlap():
    samples, labels = overlapping(20_000)
    fitted = model().fit(samples[:15_000], labels[:15_000])
    assert fitted.score(samples[15_000:], labels[15_000:]) >= 0.47


@pytest.mark.parametrize(("learning_rate", "first"), [("auto", 0.3 / 2**0.5), (0.4, 0.4)])
def test_the_automatic_rate_is_lowered_for_a_long_run(learning_rate, first):
    rates = []
    distinct = X + np.arange(150)[:, None] * 1e-6
    model(rule=spying_rule(rates), learning_rate=learning_rate, epochs=200).fit(distinct, y)
    assert np.allclose(rates, first * (1 - np.arange(30_000) / 30_000))


@pytest.mark.parametrize(("decay", "expected"), [("linear", [0.3, 0.15, 0.1]), ("none", [0.3] * 3)])
def test_partial_fits_rate_falls(decay, expected):
    rates = []
    fitted = model(prototypes_per_class=1, rule=spying_rule(rates), decay=decay)
    for _ in range(3):
        fitted.partial_fit(np.tile(X, (6, 1)), np.tile(y, 6))
    assert np.allclose(rates, np.repeat(expected, 900))


def test_partial_fit_follows_a_change_of_parameters():
    fitted = model(rule_params={"steepness": 2}).partial_fit(X, y)
    fitted.rule_params["steepness"] = 3
    assert fitted.partial_fit(X, y).network_.learnParam.steepness == 3
    before = fitted.prototypes_.copy()
    assert np.array_equal(fitted.set_params(learning_rate=0).partial_fit(X, y).prototypes_, before)


@pytest.mark.parametrize("rule", [*RULES, lambda W21, W32, p, t: 0.001 * (W21 - p)])
def test_no_rule_ends_worse_than_its_start(rule):
    data = overlapping(1000)
    start, fitted = model(epochs=0).fit(*data).score(*data), model(rule=rule, epochs=10).fit(*data)
    assert fitted.score(*data) >= start
    assert np.abs(fitted.prototypes_).max() < 1e3


@pytest.mark.parametrize("rate", [0.3, 0.5, 0.9])
def test_it_says_when_the_start_is_returned(rate):
    data = overlapping(300)
    with pytest.warns(UserWarning, match="did not improve on the start"):
        fitted = model(rule="learnlv2", learning_rate=rate, decay="none", epochs=5).fit(*data)
    assert np.array_equal(fitted.prototypes_, model(epochs=0).fit(*data).prototypes_)


def test_a_run_that_drifts_returns_its_best_epoch():
    calls = []

    def good_then_bad(W21, W32, p, t):
        calls.append(None)
        return toward_the_sample(W21, W32, p, t) if len(calls) <= 300 else 0.01 * (W21[::-1] - W21)

    def toward_the_sample(W21, W32, p, t):
        return 0.05 * (W32.T @ t).reshape(-1, 1) * (np.ravel(p) - W21)

    start = X[[50, 100, 0]]
    fitted = model(prototypes_per_class=1, rule=good_then_bad, init=start, epochs=6).fit(X, y)
    assert fitted.score(X, y) > 0.8
    assert fitted.network_.tr.perf[-1] > 0.2  # over 30% wrong


def test_a_stream_of_batches_keeps_learning_where_classes_overlap():
    (samples, labels), fitted = overlapping(15_000), model()
    for batch in np.array_split(np.tile(np.arange(15_000), 4), 120):
        fitted.partial_fit(samples[batch], labels[batch])
    assert fitted.score(samples, labels) > 0.45
    assert fitted.predict_proba(samples).max(axis=1).mean() == pytest.approx(0.47, abs=0.12)


def test_starting_prototypes():
    start = X[[0, 50, 51, 100]]
    given = {"init": start, "prototypes_per_class": [1, 2, 1]}
    assert np.allclose(model(epochs=0, **given).fit(X, y).prototypes_, start)
    assert model(**given).fit(X, y).score(X, y) > 0.95
    assert np.array_equal(start, X[[0, 50, 51, 100]])
    fitted = model(learning_rate=0, **given).partial_fit(X[:1], y[:1], classes=[0, 1, 2])
    assert np.array_equal(fitted.prototypes_, start)


def test_a_new_class_waits_for_a_sample_outside_the_others():
    fitted = model().partial_fit(X[:100], np.append(2, y[1:100]))
    assert fitted.prototype_labels_.tolist() == [0] * 3 + [1] * 3
    assert fitted.partial_fit(X[100:], y[100:]).score(X, y) > 0.85


@pytest.mark.parametrize("classes", [None, [0, 1, 2]])
def test_classes_that_appear_later(classes):
    fitted = model().partial_fit(X[100:], y[100:], classes)
    assert set(fitted.predict(X)) == {2}
    assert np.isfinite(fitted.decision_function(X)).all()
    assert np.allclose(fitted.predict_proba(X)[:, -1], 1)
    fitted.partial_fit(X[:50], y[:50]).partial_fit(X[50:100], y[50:100])
    assert fitted.prototype_labels_.tolist() == [0] * 3 + [1] * 3 + [2] * 3
    assert fitted.network_.classNames == ["0", "1", "2"]
    assert fitted.score(X, y) > 0.85


@pytest.mark.parametrize(
    ("batch", "message"),
    [
        ((X[100:], y[100:]), r"only the labels given as classes, \[0, 1\], got \[2\]"),
        ((X[:1] * np.nan, y[:1]), "NaN"),
        ((X[:1, :3], y[:1]), "3 features"),
        ((X[:1] * [1, 1e20, 1, 1], y[:1]), r"X\[0, 1\] is 3.5e\+20"),
        ((np.ma.masked_less(X[:1], 1), y[:1]), "masked"),
    ],
)
def test_a_refused_batch_changes_nothing(batch, message):
    fitted = model().partial_fit(X[:100], y[:100], classes=[0, 1])
    before = pickle.dumps(fitted)
    with pytest.raises(ValueError, match=message):
        fitted.partial_fit(*batch)
    assert pickle.dumps(fitted) == before


def test_a_stray_sample_in_a_stream_does_little_harm():
    fitted = model(prototypes_per_class=1, rule="learnlv1").partial_fit(X, y)
    for label in range(3):
        fitted.partial_fit([[5, 3, 1e6, 1]], [label])
    assert fitted.score(X, y) > 0.85


def test_weights_in_a_stream():
    fitted = model(prototypes_per_class=1).partial_fit(X, y)
    before = fitted.prototypes_.copy()
    assert np.array_equal(fitted.partial_fit(X[:1], [2], sample_weight=[0]).prototypes_, before)
    seen = []
    fitted.set_params(rule=lambda W21, W32, p, t: seen.append(t.argmax()) or 0 * W21)
    fitted.set_params(class_weight={1: 0.1, 2: 3}).partial_fit(X, y)
    assert np.allclose(np.bincount(seen), np.array([50, 5, 150]) * 300 / 355, atol=6)
    with pytest.raises(ValueError, match="class_weight must be a dict or None"):
        model(class_weight="balanced").partial_fit(X, y)


def test_small_batches_learn_nearly_as_well_across_a_pickle():
    digits, labels = load_digits(return_X_y=True)
    fitted = model()
    for number, batch in enumerate(np.array_split(np.tile(np.arange(1200), 5), 300)):
        fitted.partial_fit(digits[batch], labels[batch])
        fitted = pickle.loads(pickle.dumps(fitted)) if number == 150 else fitted
    assert fitted.score(digits[1200:], labels[1200:]) > 0.9
    assert fitted.predict_proba(digits[1200:]).max(axis=1).mean() > 0.85


def test_memory_follows_the_data_not_the_classes(force):
    force("engine")
    random, labels = np.random.default_rng(0), np.arange(60_000) % 500
    samples = random.normal(size=(60_000, 16)) + 3 * random.normal(size=(500, 16))[labels]
    fitted = model(prototypes_per_class=1, init="sample", epochs=1).fit(X, y)  # loads the engine
    tracemalloc.start()
    try:
        fitted.fit(samples, labels).partial_fit(samples, labels)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 8 * samples.nbytes
    assert fitted.score(samples, labels) > 0.95


def test_a_parallel_search_equals_a_serial_one():
    grid = {"prototypes_per_class": [1, 4], "rule": ["learnglvq", "learnolv1"]}
    searches = (GridSearchCV(model(epochs=3), grid, cv=2, n_jobs=n).fit(X, y) for n in (1, 2))
    serial, parallel = (search.cv_results_["mean_test_score"] for search in searches)
    assert (serial == parallel).all()


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"learning_rate": 2}, "learning_rate"),
        ({"epochs": 1.5}, "epochs"),
        ({"init": "random"}, "init must be one of"),
        ({"init": X[:3]}, r"init must have shape 9 x 4.*\(3, 3, 3\).*has shape 3 x 4"),
        ({"rule": "glvq"}, "'learnglvq'"),
        ({"rule_params": {"steepnes": 1}}, "rule_params.*Did you mean 'steepness'"),
    ],
)
def test_bad_parameters(parameters, message):
    with pytest.raises(ValueError, match=message):
        model(**parameters).fit(X, y)


def five_overlapping_classes():
    random = np.random.default_rng(0)
    labels = random.integers(5, size=65_000)
    samples = 0.5 * random.normal(size=(5, 4))[labels] + random.normal(size=(65_000, 4))
    batches = [(samples[part], labels[part]) for part in np.split(np.arange(60_000), 150)]
    return batches, (samples[60_000:], labels[60_000:])


def test_olvq1_holds_on_a_long_stream_of_overlapping_classes():
    (first, *others), test = five_overlapping_classes()
    fitted = model(rule="learnolv1").partial_fit(*first)
    at_first = fitted.score(*test)
    for batch in others:
        fitted.partial_fit(*batch)
    assert fitted.score(*test) > at_first - 0.02 and np.abs(fitted.prototypes_).max() < 20


def test_a_stream_that_leaves_the_data_is_stopped_with_its_last_good_weights():
    batches, test = five_overlapping_classes()
    fitted = model(rule="learnolv1", decay="none")
    with pytest.raises(OverflowError, match="learning_rate"):
        for batch in batches:
            before = fitted.partial_fit(*batch).prototypes_
    assert np.array_equal(fitted.prototypes_, before)
    assert fitted.score(*test) > fitted.score(*batches[0]) - 0.1 > 0.2
