import pickle
import tracemalloc

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.datasets import load_digits, load_iris, load_wine, make_classification
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale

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


def test_the_defaults_are_accurate():
    pipeline = make_pipeline(StandardScaler(), model())
    assert cross_val_score(pipeline, *load_wine(return_X_y=True), cv=10).mean() > 0.95


@pytest.mark.parametrize("rule", RULES)
def test_every_rule_learns(rule):
    assert model(rule=rule).fit(X, y).partial_fit(X, y).score(X, y) > 0.9


def test_the_datas_units_do_not_matter():
    small, large = (model().fit(X * unit, y).prototypes_ / unit for unit in (2.0**-60, 2.0**60))
    assert np.array_equal(small, large)


def test_probabilities_are_a_softmax_of_the_negative_distances():
    fitted = model().fit(X, y)
    expected = softmax(fitted.temperature_ * fitted.decision_function(X), axis=1)
    assert np.allclose(fitted.predict_proba(X), expected)


def test_persistence_is_used_where_it_helps():
    wine = load_wine(return_X_y=True)  # unscaled
    fitted, without = model().fit(*wine), model(rule_params={"persistence": 0}).fit(*wine)
    assert fitted.score(*wine) > without.score(*wine) + 0.03
    assert fitted.partial_fit(*wine).network_.learnParam.persistence == 0.5


def test_persistence_is_dropped_where_classes_overlap():
    samples, labels = overlapping(20_000)
    fitted = model().fit(samples[:15_000], labels[:15_000])
    assert fitted.score(samples[15_000:], labels[15_000:]) >= 0.47


@pytest.mark.parametrize(("learning_rate", "first"), [("auto", 0.3 / 2**0.5), (0.4, 0.4)])
def test_the_automatic_rate_is_lowered_for_a_long_run(learning_rate, first):
    rates = []
    model(rule=spying_rule(rates), learning_rate=learning_rate, epochs=200).fit(X, y)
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
    fitted = model(rule=rule)
    assert min(fitted.partial_fit(*data).score(*data) for _ in range(6)) >= start


def test_a_stream_of_batches_does_not_drift_away():
    samples, labels = overlapping(15_000)
    fitted = model(rule="learnolv1")
    for batch in np.array_split(np.tile(np.arange(15_000), 10), 300):
        fitted.partial_fit(samples[batch], labels[batch])
    assert fitted.score(samples, labels) > 0.33  # left to itself, it falls below 0.2


def test_starting_prototypes():
    start = X[[0, 50, 51, 100]]
    given = {"init": start, "prototypes_per_class": [1, 2, 1]}
    assert np.array_equal(model(epochs=0, **given).fit(X, y).prototypes_, start)
    assert model(**given).fit(X, y).score(X, y) > 0.95
    assert np.array_equal(start, X[[0, 50, 51, 100]])
    fitted = model(learning_rate=0, **given).partial_fit(X[:1], y[:1], classes=[0, 1, 2])
    assert np.array_equal(fitted.prototypes_, start)


@pytest.mark.parametrize("rare", [1, 2, 5])
@pytest.mark.parametrize("rule", ["learnglvq", "learnlv1"])
def test_a_rare_class_inside_a_common_one_is_kept(rule, rare):
    samples = np.random.default_rng(rare).normal(size=(600, 2))
    labels = np.where(np.arange(600) < rare, "rare", "common")
    fitted = model(rule=rule).fit(samples, labels)
    assert "rare" in fitted.predict(samples[:rare])
    for _ in range(5):
        fitted.partial_fit(samples[rare:], labels[rare:])
    assert "rare" in fitted.predict(samples[:rare])
    assert fitted.score(samples, labels) > 0.6


@pytest.mark.parametrize("seed", range(12))
def test_many_overlapping_rare_classes_are_all_kept(seed):
    random, shares = np.random.default_rng(seed), 1 / np.arange(1, 11) ** 1.5
    labels = random.choice(10, 500, p=shares / shares.sum())
    samples = random.normal(size=(500, 2)) + 0.5 * random.normal(size=(10, 2))[labels]
    predicted = model(prototypes_per_class=1 + seed % 3).fit(samples, labels).predict(samples)
    assert set(labels[predicted == labels]) == set(labels)


def test_a_class_that_cannot_be_kept_is_named():
    with pytest.warns(UserWarning, match="No training sample of twin"):
        model().fit([[0], [0], [5]], ["one", "twin", "other"])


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
