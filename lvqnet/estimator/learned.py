"""`fitlvq` for scikit-learn."""

from __future__ import annotations

from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import log_softmax
from sklearn.utils import check_random_state

from ..core.arrays import Floats
from ..fitting.arguments import relative
from ..fitting.outliers import IN_ROWS
from ..fitting.probability import scores
from ..fitting.relevance import relevances
from ..fitting.selection import fit_metric
from ..random.stream import stream_for
from .base import PrototypeClassifier, finite_by_sample


class MatrixLVQClassifier(PrototypeClassifier):
    """Prototypes and a learned distance, from raw data: it needs no scaler and no tuning.

    It passes scikit-learn's `check_estimator`, except that a weight of 2 does not give exactly the
    result of a repeated sample.

    Parameters
    ----------
    prototypes_per_class : "auto", int, list or dict
        A list has a count for each of `classes_`; a dict, for each label.
    metric : "auto", "euclidean", "diagonal", "matrix" or "local"
        As in `fitlvq`.
    class_weight : dict or "balanced", optional
        It multiplies `sample_weight`. "balanced" gives each class the same total.
    random_state : int or RandomState, optional
        An int gives the same network as `fitlvq`'s `rng`.

    Attributes
    ----------
    classes_ : ndarray, shape (n_classes,)
    prototypes_ : ndarray, shape (n_prototypes, n_features)
        In the units of X.
    prototype_labels_ : ndarray, shape (n_prototypes,)
    feature_importances_ : ndarray, shape (n_features,)
        The network's `relevances`, so `RFE` and `SelectFromModel` work.
    network_ : Network
        It takes ``X.T``, and its class k is ``classes_[k - 1]``.
    n_features_in_, feature_names_in_

    Examples
    --------
    >>> from sklearn.datasets import load_wine
    >>> X, y = load_wine(return_X_y=True)
    >>> model = MatrixLVQClassifier(random_state=0).fit(X, y)
    >>> model.predict(X[[0, 100]]), model.predict_proba(X).shape
    (array([0, 1]), (178, 3))
    """

    def __init__(
        self,
        prototypes_per_class: Any = "auto",
        *,
        metric: str = "auto",
        class_weight: Any = None,
        random_state: Any = None,
    ) -> None:
        self.prototypes_per_class = prototypes_per_class
        self.metric = metric
        self.class_weight = class_weight
        self.random_state = random_state

    def fit(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> MatrixLVQClassifier:
        """Learn from X, shape (n_samples, n_features), and its labels y, shape (n_samples,).

        Only the ratios of `sample_weight` matter, and 0 drops a sample.
        """
        samples, labels = self._training_set(X, y, reset=True)
        classes = np.unique(labels)
        data = self._labelled(samples, labels, classes, sample_weight)
        data = data._replace(weights=relative("sample_weight", data.counts))
        seed = self.random_state
        stream = stream_for(
            int(seed) if isinstance(seed, Integral) else check_random_state(seed), "random_state"
        )
        net = fit_metric(data, self.metric, self._counts(classes), stream, IN_ROWS)
        self.network_, self.classes_ = net, classes
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """Return the logarithm of `predict_proba`; with two classes, the second's log odds."""
        P, net = self._columns(X), self.network_
        log_odds = np.minimum(scores(net, P), 0) * (net.temperature or 1)  # against the winner
        logs = finite_by_sample(log_softmax(log_odds, axis=0))
        return logs[:, 1] - logs[:, 0] if len(self.classes_) == 2 else logs

    @property
    def feature_importances_(self) -> Floats:
        return relevances(self.network_)

    def _magnitudes(self) -> Floats:
        assert self.network_.metric is not None
        return np.asarray(np.abs(self.prototypes_).max(axis=0) + self.network_.metric.scale)
