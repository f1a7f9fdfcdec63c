"""`scores` measures a class against its nearest rival, and so ranks samples."""

import numpy as np
import pytest
from sklearn import datasets
from sklearn.metrics import roc_auc_score

from lvqnet import Network, dist, fitlvq, ind2vec, probabilities, scores
from lvqnet.estimator import LVQClassifier

each_table = pytest.mark.parametrize("name", ["iris", "wine", "digits", "breast_cancer"])


def areas(y, values):
    return np.array([roc_auc_score(y == k, row) for k, row in enumerate(values)])


@each_table
def test_fitlvqs_scores_rank_as_its_probabilities_do(name):
    X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    net, P = fitlvq(X[::2].T, ind2vec(y[::2] + 1), rng=0), X[1::2].T
    wanted = areas(y[1::2], probabilities(net, P))
    assert areas(y[1::2], scores(net, P)) == pytest.approx(wanted, abs=0.01)
    assert np.array_equal(scores(net, P).argmax(axis=0) + 1, net.classify(P))


@each_table
def test_the_estimators_decisions_rank_as_its_probabilities_do(name):
    X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    model = LVQClassifier(random_state=0, epochs=10).fit(X[::2], y[::2])
    decisions = model.decision_function(X[1::2]).T
    decisions = np.array([-decisions, decisions]) if decisions.ndim == 1 else decisions
    wanted = areas(y[1::2], model.predict_proba(X[1::2]).T)
    assert areas(y[1::2], decisions) == pytest.approx(wanted, abs=0.01)


@pytest.mark.parametrize("seed", range(4))
def test_a_score_is_the_rivals_distance_less_its_own_and_ties_follow_sim(seed, both_paths):
    random = np.random.default_rng(seed)
    classes = random.permutation(np.arange(9) % 4) + 1
    net = Network(random.integers(4, size=(9, 2)), ind2vec(classes))
    P = random.integers(4, size=(2, 200))
    own = np.array([dist(net.W21, P)[classes == k].min(axis=0) for k in range(1, 5)])
    rival = np.array([np.delete(own, k, axis=0).min(axis=0) for k in range(4)])
    assert (own == rival).any()
    assert np.allclose(scores(net, P), rival - own, rtol=0, atol=1e-300)
    assert np.array_equal(scores(net, P).argmax(axis=0) + 1, net.classify(P))


def test_a_class_without_a_neuron_or_a_rival_gives_no_nan():
    assert scores(Network([[0]], [[1], [0]]), [3]).tolist() == [[np.inf], [-np.inf]]
