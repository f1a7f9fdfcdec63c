import pickle

import numpy as np
import pytest
from sklearn.datasets import load_digits, load_iris, load_wine
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from lvqnet import genFunction, load, rand, save, vec2ind, view
from lvqnet.core.rules import RULES
from lvqnet.estimator import LVQClassifier

X, y = load_iris(return_X_y=True)


def model(**parameters):
    return LVQClassifier(random_state=0, **parameters)


@parametrize_with_checks([LVQClassifier()])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_the_defaults_are_accurate():
    pipeline = make_pipeline(StandardScaler(), model())
    assert cross_val_score(pipeline, *load_wine(return_X_y=True), cv=10).mean() > 0.95


@pytest.mark.parametrize("rule", RULES)
def test_every_rule_learns_and_leaves_the_shared_stream_alone(rule):
    assert model(rule=rule).fit(X, y).partial_fit(X, y).score(X, y) > 0.9
    assert round(rand(), 4) == 0.8147


def test_the_datas_units_do_not_matter():
    small, large = (model().fit(X * scale, y).prototypes_ / scale for scale in (2.0**-60, 2.0**60))
    assert np.array_equal(small, large)


def test_data_frames_labels_and_the_network():
    iris = load_iris(as_frame=True)
    labels = iris.target_names[iris.target]
    fitted = pickle.loads(pickle.dumps(model().fit(iris.data, labels)))
    assert fitted.feature_names_in_.tolist() == iris.feature_names
    assert fitted.prototype_labels_.tolist() == np.repeat(iris.target_names, 3).tolist()
    predicted = fitted.predict(iris.data)
    assert (fitted.prototype_labels_[fitted.transform(iris.data).argmin(axis=1)] == predicted).all()
    assert fitted.set_output(transform="pandas").transform(iris.data).shape == (150, 9)
    save(fitted.network_, "net.mat")
    assert (fitted.classes_[vec2ind(load("net.mat")(X.T)) - 1] == predicted).all()
    genFunction(fitted.network_, "classify_iris.m")
    view(fitted.network_)


def test_two_classes_give_one_column():
    fitted = model().fit(X[50:], y[50:])
    assert np.array_equal(fitted.decision_function(X) > 0, fitted.predict(X) == 2)


@pytest.mark.parametrize("rare", [1, 2, 5])
@pytest.mark.parametrize("rule", ["learnglvq", "learnlv1"])
def test_a_rare_class_inside_a_common_one_is_never_lost(rule, rare):
    samples = np.random.default_rng(rare).normal(size=(600, 2))
    labels = np.where(np.arange(600) < rare, "rare", "common")
    fitted = model(rule=rule).fit(samples, labels)
    assert "rare" in fitted.predict(samples[:rare])
    for _ in range(5):
        fitted.partial_fit(samples[rare:], labels[rare:])
    assert "rare" in fitted.predict(samples[:rare])
    assert fitted.score(samples, labels) > 0.6


@pytest.mark.parametrize("classes", [None, [0, 1, 2]])
def test_classes_that_appear_later(classes):
    fitted = model().partial_fit(X[100:], y[100:], classes)
    assert set(fitted.predict(X)) == {2}
    assert np.isfinite(fitted.decision_function(X)).all()
    fitted.partial_fit(X[:50], y[:50]).partial_fit(X[50:100], y[50:100])
    assert fitted.prototype_labels_.tolist() == [0] * 3 + [1] * 3 + [2] * 3
    assert fitted.score(X, y) > 0.85


def test_small_batches_learn_nearly_as_well():
    digits, labels = load_digits(return_X_y=True)
    fitted = model()
    for batch in np.array_split(np.tile(np.arange(1200), 5), 300):
        fitted.partial_fit(digits[batch], labels[batch])
    assert fitted.score(digits[1200:], labels[1200:]) > 0.9


def test_a_parallel_search_equals_a_serial_one():
    grid = {"prototypes_per_class": [1, 4], "rule": ["learnglvq", "learnolv1"]}
    serial, parallel = (GridSearchCV(model(), grid, n_jobs=n).fit(X, y) for n in (1, 2))
    assert (serial.cv_results_["mean_test_score"] == parallel.cv_results_["mean_test_score"]).all()


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"prototypes_per_class": 0}, "prototypes_per_class must be"),
        ({"learning_rate": 2}, "learning_rate"),
        ({"epochs": 1.5}, "epochs"),
        ({"init": "random"}, "init must be one of"),
        ({"rule": "glvq"}, "'learnglvq'"),
        ({"rule_params": {"steepnes": 1}}, "rule_params.*Did you mean 'steepness'"),
    ],
)
def test_bad_parameters(parameters, message):
    with pytest.raises(ValueError, match=message):
        model(**parameters).fit(X, y)
