"""LVQ as a scikit-learn classifier. Here, and only here, samples are rows."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

try:
    from sklearn.base import (
        BaseEstimator,
        ClassifierMixin,
        ClassNamePrefixFeaturesOutMixin,
        TransformerMixin,
    )  # fmt: skip
    from sklearn.utils import check_random_state
    from sklearn.utils.multiclass import check_classification_targets, unique_labels
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError(
        "lvqnet.estimator needs scikit-learn 1.6 or newer: install lvqnet's sklearn extra"
    ) from error

from .core.arrays import Floats, Ints
from .core.layers import Layers
from .toolbox import checks
from .toolbox.encoding import ind2vec
from .toolbox.network import Network
from .toolbox.ranges import midpoint
from .toolbox.settings import FRACTION
from .toolbox.simulation import scores
from .toolbox.starts import STARTS, place_neurons
from .toolbox.training import adapt, train
from .toolbox.transfer import dist

_UPDATES = 200_000
_MOST_EPOCHS = 100
_UPDATES_AT_FULL_RATE = 15_000  # on noisy data, many more let the prototypes drift away
_SETTLING_UPDATES = 300  # a prototype; after these, partial_fit's rate has halved


class LVQClassifier(
    ClassNamePrefixFeaturesOutMixin,
    ClassifierMixin,
    TransformerMixin,
    BaseEstimator,
):
    """A nearest-prototype classifier. It does not scale the data: put a scaler before it.

    Parameters
    ----------
    prototypes_per_class : int
    rule : str or function
        As a network's `learnFcn`.
    init : "kmeans", "sample" or "midpoint"
        As a network's `initFcn`.
    learning_rate : float or "auto"
        "auto" is the rule's own default, divided by sqrt(updates / 15,000) in a longer run.
    epochs : int or "auto"
        "auto" makes about 200,000 updates, in 1 to 100 epochs.
    decay : "linear" or "none"
        Whether the rate falls as training goes on.
    rule_params : dict, optional
        The rule's other parameters. GLVQ's `persistence` is 0.5 unless it is given here.
    random_state : int or RandomState, optional

    Attributes
    ----------
    classes_ : ndarray, shape (n_classes,)
    prototypes_ : ndarray, shape (n_prototypes, n_features)
    prototype_labels_ : ndarray, shape (n_prototypes,)
    network_ : Network
        It takes ``X.T``, and its class k is ``classes_[k - 1]``.
    n_features_in_, feature_names_in_

    Examples
    --------
    >>> model = LVQClassifier(random_state=0).fit([[0], [1], [9]], ["low", "low", "high"])
    >>> model.predict([[2], [7]]).tolist()
    ['low', 'high']
    """

    def __init__(
        self,
        prototypes_per_class: int = 3,
        *,
        rule: str | Callable[..., Any] = "learnglvq",
        init: str = "kmeans",
        learning_rate: float | str = "auto",
        epochs: int | str = "auto",
        decay: str = "linear",
        rule_params: Mapping[str, Any] | None = None,
        random_state: Any = None,
    ) -> None:
        self.prototypes_per_class = prototypes_per_class
        self.rule = rule
        self.init = init
        self.learning_rate = learning_rate
        self.epochs = epochs
        self.decay = decay
        self.rule_params = rule_params
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> "LVQClassifier":
        """Learn from X, shape (n_samples, n_features), and its labels y, shape (n_samples,)."""
        samples, labels = self._training_set(X, y, afresh=True)
        classes = unique_labels(labels)
        net, targets = self._network_for(samples, labels, classes, afresh=True)
        epochs = min(_MOST_EPOCHS, -(-_UPDATES // len(samples)))
        if self.epochs != "auto":
            epochs = checks.whole("epochs (if not 'auto')", self.epochs)
        if self.learning_rate == "auto" and "lr" in net.learnParam:
            net.learnParam.lr /= max(1, epochs * len(samples) / _UPDATES_AT_FULL_RATE) ** 0.5
        # No goal: the margins go on improving after the last mistake is gone.
        net.trainParam = {"epochs": epochs, "goal": -1, "keep": "last", "showWindow": False}
        net = train(net, samples.T, ind2vec(targets), rng=self._random)
        self._updates = epochs * len(samples)
        return self._adopt(net, classes, samples, labels)

    def partial_fit(
        self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None
    ) -> "LVQClassifier":
        """Learn from each sample once. A class gets prototypes when it first appears in y.

        `classes` is optional. It reserves a column of `decision_function` for classes yet to come.
        """
        afresh = not hasattr(self, "network_")
        samples, labels = self._training_set(X, y, afresh)
        declared = labels if classes is None else np.asarray(classes)
        known = unique_labels(labels, declared, labels if afresh else self.classes_)
        net, targets = self._network_for(samples, labels, known, afresh)
        if net.trainParam.decay != "none" and "lr" in net.learnParam:
            net.learnParam.lr /= 1 + self._updates / (_SETTLING_UPDATES * len(net.W21))
        order = self._random.permutation(len(samples))
        net = adapt(net, samples[order].T, ind2vec(targets[order], len(known)))
        self._updates += len(samples)
        if not afresh:  # earlier batches' classes must survive too
            samples, labels = (
                np.vstack([samples, self._anchors[0]]),
                np.append(labels, self._anchors[1]),
            )
        return self._adopt(net, known, samples, labels)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Return the label of each sample's nearest prototype, shape (n_samples,)."""
        P = self._columns(X)
        return np.asarray(self.classes_[self.network_.classify(P) - 1])

    def decision_function(self, X: ArrayLike) -> Floats:
        """Return the negative distance to each class, shape (n_samples, n_classes).

        With two classes, return how much nearer the second is, shape (n_samples,).
        """
        P = self._columns(X)
        score = scores(self.network_, P)
        unseen = ~self.network_.W32.any(axis=1)
        score[unseen] = 2 * score[~unseen].min(axis=0) - 1  # last, but finite, as metrics require
        return np.asarray(score[1] - score[0] if len(score) == 2 else score.T)

    def transform(self, X: ArrayLike) -> Floats:
        """Return the distance to each prototype, shape (n_samples, n_prototypes)."""
        P = self._columns(X)
        return dist(self.network_.W21, P).T

    @property
    def prototypes_(self) -> Floats:
        return self.network_.W21

    @property
    def prototype_labels_(self) -> NDArray[Any]:
        return np.asarray(self.classes_[self.network_.neuronClasses - 1])

    @property
    def _n_features_out(self) -> int:
        return len(self.prototypes_)

    def _columns(self, X: ArrayLike) -> Floats:
        check_is_fitted(self, "network_")
        return np.asarray(validate_data(self, X, dtype=np.float64, reset=False)).T

    def _training_set(
        self, X: ArrayLike, y: ArrayLike, afresh: bool
    ) -> tuple[Floats, NDArray[Any]]:
        samples, labels = validate_data(self, X, y, dtype=np.float64, reset=afresh)
        check_classification_targets(labels)
        if afresh:
            self._random, self._updates = check_random_state(self.random_state), 0
        return samples, labels

    def _network_for(
        self, samples: Floats, labels: NDArray[Any], classes: NDArray[Any], afresh: bool
    ) -> tuple[Network, Ints]:
        """Return the network so far, with prototypes for new classes, and the samples' classes."""
        targets = np.searchsorted(classes, labels) + 1
        W21, owners, state = samples[:0], targets[:0], np.empty(0)
        if not afresh:
            W21, state = self.prototypes_, self.network_.learnState
            owners = np.searchsorted(classes, self.prototype_labels_) + 1
        each = checks.whole(
            "prototypes_per_class", self.prototypes_per_class, 1, checks.MAX_NEURONS
        )
        start, new_classes = checks.choice("init", self.init, STARTS), np.setdiff1d(targets, owners)
        if len(new_classes):
            added = midpoint(len(new_classes) * each, samples.T)
            layers = Layers(added, np.repeat(new_classes, each), len(classes), state)
            place_neurons(start, layers, samples.T, targets, np.arange(len(targets)), self._random)
            W21, owners = np.vstack([W21, added]), np.append(owners, np.repeat(new_classes, each))
            state = np.append(state, np.zeros(len(added)))

        by_class = np.argsort(owners, kind="stable")  # so ties fall as in decision_function
        net = Network(W21[by_class], ind2vec(owners[by_class], len(classes)))
        net.learnFcn, net.trainParam.decay = self.rule, self.decay
        net.learnState = state[by_class]
        if net.learnFcn == "learnglvq":
            net.learnParam.persistence = 0.5
        try:
            net.learnParam = self.rule_params or {}
            if self.learning_rate != "auto":
                net.learnParam.lr = FRACTION("learning_rate (if not 'auto')", self.learning_rate)
        except AttributeError as error:
            raise ValueError(f"rule_params and learning_rate must suit the rule: {error}") from None
        return net, targets

    def _adopt(
        self, net: Network, classes: NDArray[Any], samples: Floats, labels: NDArray[Any]
    ) -> "LVQClassifier":
        surest = keep_every_class(net, samples.T, np.searchsorted(classes, labels) + 1)
        self.network_, self.classes_ = net, classes
        self._anchors: tuple[Floats, NDArray[Any]] = samples[surest], labels[surest]
        return self


_LEAD = 0.95  # a rescued prototype ends at this share of its rival's distance
_ROUNDS = 5  # one rescue can undo another


def keep_every_class(net: Network, P: Floats, classes: Ints) -> Ints:
    """Make each class win one of its own samples, in place; return each class's surest sample.

    A class that wins none moves one prototype, just far enough, toward the sample that it most
    nearly wins.
    """
    for _ in range(_ROUNDS):
        distances, samples = -scores(net, P), np.arange(len(classes))
        own = distances[classes - 1, samples]
        distances[classes - 1, samples] = np.inf
        rival = distances.min(axis=0)
        ratio = np.divide(
            own, rival, out=np.full(len(own), np.inf), where=(rival > 0) & (own < np.inf)
        )
        members = (np.flatnonzero(classes == k) for k in np.unique(classes))
        surest = np.array([group[ratio[group].argmin()] for group in members])
        lost = [q for q in surest if 1 <= ratio[q] < np.inf]
        if not lost:
            break
        for q in lost:
            mine = np.flatnonzero(net.neuronClasses == classes[q])
            k = mine[dist(net.W21[mine], P[:, [q]]).argmin()]
            net.W21[k] = P[:, q] + (net.W21[k] - P[:, q]) * (_LEAD / ratio[q])
    return surest
