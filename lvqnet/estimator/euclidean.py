"""The classic rules for scikit-learn."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import unique_labels

from .. import checks, engine
from ..core.arrays import Floats, Ints
from ..core.layers import Layers
from ..fitting.arguments import prototype_counts, relative, without_copies
from ..fitting.calibration import MOST_COSTS, calibrate, evenly_spaced
from ..fitting.outliers import IN_ROWS, outliers, refuse_beyond, refuse_fill_values
from ..fitting.probability import scores
from ..toolbox.data import Labelled
from ..toolbox.network import (
    Network,
    blank,
    layers_of,
    scaled,
    with_layers,
    with_scaling,
    with_temperature,
)
from ..toolbox.ranges import box_of
from ..toolbox.scaling import Scaling
from ..toolbox.settings import FRACTION
from ..toolbox.starts import label_noise
from .base import Labels, PrototypeClassifier, finite_by_sample
from .training import after_one_pass, best_trained, range_of, standard_scaling, with_new_classes

_UPDATES, _MOST_EPOCHS = 200_000, 100  # for epochs="auto"
_UPDATES_AT_FULL_RATE = 15_000  # on noisy data, many more let the prototypes drift away
_PERSISTENCES = (0.5, 0.0)  # GLVQ's. The first helps on badly scaled inputs, and harms on overlap
_SETTLING_UPDATES = 300  # a prototype; after these, partial_fit's rate has halved
# Where classes overlap, OLVQ1's own rates stay at their cap, which must soon fall to LVQ1's rate.
_OLVQ1_SETTLING = 5
_RECENT = 500  # samples, on which partial_fit keeps the temperature right


class LVQClassifier(PrototypeClassifier):
    """Prototypes under the Euclidean distance, trained by any of the classic rules.

    It passes scikit-learn's `check_estimator`, except that a weight of 2 does not give exactly the
    result of a repeated sample. A pickle holds no training samples, though a prototype can lie
    on one.

    Parameters
    ----------
    prototypes_per_class : int, list or dict
        A list has a count for each of `classes_`; a dict, for each label.
    rule : str or function
        As a network's `learnFcn`.
    init : "kmeans", "sample", "midpoint" or array_like of shape (n_prototypes, n_features)
        As a network's `initFcn`; or the starting prototypes, class by class, in the units of X.
    learning_rate : float or "auto"
        "auto" is the rule's own default, divided by sqrt(updates / 15,000) in a longer run,
        because prototypes would otherwise drift on noisy data.
    epochs : int or "auto"
        "auto" makes about 200,000 updates, in 1 to 100 epochs. 0 shows the start.
    decay : "linear", "none" or float
        How the rate falls, as a network's `trainParam.decay`.
    rule_params : dict, optional
        The rule's other parameters. Unless GLVQ's `persistence` is given here, `fit` tries 0.5
        and 0, and keeps the one that makes fewer mistakes.
    scale : bool
        Whether `fit` standardises each input. The network keeps that scaling as its `processFcn`,
        so it takes raw data. A `partial_fit` that does not follow `fit` never scales.
    class_weight : dict or "balanced", optional
        It multiplies `sample_weight`. "balanced" gives each class the same total.
    random_state : int or RandomState, optional
        The shared MATLAB stream is never used.

    Attributes
    ----------
    classes_ : ndarray, shape (n_classes,)
    prototypes_ : ndarray, shape (n_prototypes, n_features)
        In the units of X.
    prototype_labels_ : ndarray, shape (n_prototypes,)
    temperature_ : float
        `predict_proba` is the softmax of this times the negative distance to each class. It is
        fitted on training samples, so on small sets it can be overconfident. Any change of
        `network_`'s weights clears it.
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
        prototypes_per_class: Any = 3,
        *,
        rule: str | Callable[..., Any] = "learnglvq",
        init: str | ArrayLike = "kmeans",
        learning_rate: float | str = "auto",
        epochs: int | str = "auto",
        decay: str | float = "linear",
        rule_params: Mapping[str, Any] | None = None,
        scale: bool = True,
        class_weight: Any = None,
        random_state: Any = None,
    ) -> None:
        self.prototypes_per_class = prototypes_per_class
        self.rule = rule
        self.init = init
        self.learning_rate = learning_rate
        self.epochs = epochs
        self.decay = decay
        self.rule_params = rule_params
        self.scale = scale
        self.class_weight = class_weight
        self.random_state = random_state

    def fit(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> LVQClassifier:
        """Learn from X, shape (n_samples, n_features), and its labels y, shape (n_samples,).

        It calls `train`, which keeps the best epoch, and draws samples in proportion to their
        weights. Only the ratios of `sample_weight` matter, and 0 drops a sample. If training only
        made the start worse, it keeps the start and warns.
        """
        samples, labels = self._training_set(X, y, reset=True)
        classes = np.unique(labels)
        data, scaling = self._begin(samples, labels, classes, sample_weight, self.scale)
        data, _ = without_copies(data)
        if np.ptp(data.counts) == 0:
            data = data._replace(weights=None)

        Q = len(data.targets)
        epochs = min(_MOST_EPOCHS, -(-_UPDATES // Q))
        if not _is_auto(self.epochs):
            epochs = checks.whole("epochs (if not 'auto')", self.epochs)
        counts = prototype_counts(self._counts(classes), data)
        layers = with_new_classes(_no_neurons(data), data, counts, self.init, scaling, self._stream)
        nets = [self._network(layers, data, box_of(data.P), scaling, x) for x in _PERSISTENCES]
        for net in nets:
            # No goal: the margins go on improving after the last mistake is gone.
            net.trainParam = {"epochs": epochs, "goal": None, "showWindow": False}
            if _is_auto(self.learning_rate) and "lr" in net.learnParam:
                net.learnParam.lr /= max(1, epochs * Q / _UPDATES_AT_FULL_RATE) ** 0.5
        if nets[0].learnParam == nets[1].learnParam:
            del nets[1]
        self._adopt(best_trained(nets, data, self._stream), data, classes)
        self._updates = epochs * Q
        return self

    def partial_fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        classes: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
    ) -> LVQClassifier:
        """Learn from each sample once, at a rate that falls from batch to batch.

        A class gets its prototypes from the first batch that shows where it lies.
        `classes` is optional. It reserves a column for each class, and shuts out other labels.
        It goes on with the scaling and the `persistence` of an earlier `fit`, or else uses none.

        Raises OverflowError, and keeps the earlier prototypes, if the batch pushes one out of the
        data's range by more than that range's longest side.
        """
        if isinstance(self.class_weight, str):
            raise ValueError(
                "partial_fit cannot see how large each class will be, so class_weight must be a "
                f"dict or None, got {self.class_weight!r}"
            )
        before: Network | None = getattr(self, "network_", None)
        samples, labels = self._training_set(X, y, reset=before is None)
        known = self._known_classes(labels, classes)
        if before is None:
            batch, _ = self._begin(samples, labels, known, sample_weight, scale=False)
        else:
            batch = self._labelled(samples, labels, known, sample_weight)
            weights = batch.counts
            refuse_beyond(batch.P * (weights > 0), self._magnitudes())
            if not weights.any():
                return self
            self._samples_seen += int(np.count_nonzero(weights))
            self._weight_seen += weights.sum()
            weights = weights * self._samples_seen / self._weight_seen
            batch = batch._replace(weights=weights).subset(weights > 0)

        net = self._ready_for(batch, known, before)
        if self.decay != "none" and "lr" in net.learnParam:
            settling = _OLVQ1_SETTLING if net.learnFcn == "learnolv1" else _SETTLING_UPDATES
            net.learnParam.lr /= 1 + self._updates / (settling * net.hiddenSize)
        self._adopt(after_one_pass(net, batch, self._stream), batch, known)
        self._updates += len(batch.targets)
        self._is_closed |= classes is not None
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """Return how much nearer each class is than any other: (n_samples, n_classes).

        With two classes, return only the second, shape (n_samples,).
        """
        P = self._columns(X)
        margins = finite_by_sample(scores(self.network_, P))
        return margins[:, 1] if len(self.classes_) == 2 else margins

    @property
    def temperature_(self) -> float | None:
        return self.network_.temperature

    def _magnitudes(self) -> float:
        return float(np.abs(range_of(self.network_)).max()) or np.inf

    def _begin(
        self, samples: Floats, labels: Labels, classes: Labels, sample_weight: Any, scale: Any
    ) -> tuple[Labelled, Scaling | None]:
        """Start to count afresh. Return the samples that have any weight, and their scaling."""
        given = self._labelled(samples, labels, classes, sample_weight)
        weights = relative("sample_weight", given.counts)
        kept = np.flatnonzero(weights)
        data = given._replace(weights=weights).subset(kept)
        scaling = standard_scaling(data.P) if checks.switch("scale", scale) else None
        units = np.ones(len(data.P)) if scaling is None else 1 / scaling.gain
        refuse_fill_values(data.P, units, kept, IN_ROWS)

        self._stream, self._is_closed = check_random_state(self.random_state), False
        self._updates, self._samples_seen, self._weight_seen = 0, len(kept), given.counts.sum()
        self._recent: tuple[Floats, Ints, Floats] | None = None
        return data, scaling

    def _ready_for(self, batch: Labelled, classes: Labels, before: Network | None) -> Network:
        """Return a network with the weights so far, and neurons for the batch's new classes."""
        layers, box, scaling, persistence = _no_neurons(batch), batch.P[:, :0], None, 0.0
        if before is not None:
            numbers = classes.searchsorted(self.prototype_labels_) + 1
            layers = Layers(before.W21, numbers, len(classes), before.learnState)
            box, scaling = range_of(before), before.processSettings
            persistence = dict(before.learnParam).get("persistence", 0.0)
        if not np.isin(batch.targets, layers.classes).all():
            batch = batch.subset(~label_noise(batch))  # a class waits for a better sample
            is_new = ~np.isin(batch.targets, layers.classes)
            box = box_of(np.hstack([box, batch.P[:, is_new & ~outliers(batch.P, batch.targets)]]))
            counts = prototype_counts(self._counts(classes), batch)
            layers = with_new_classes(layers, batch, counts, self.init, scaling, self._stream)
        return self._network(layers, batch, box, scaling, persistence)

    def _network(
        self,
        layers: Layers,
        data: Labelled,
        box: Floats,
        scaling: Scaling | None,
        persistence: float,
    ) -> Network:
        """Return a network with this estimator's rule. `rule_params` overrides `persistence`."""
        net = with_layers(blank(len(layers.W21)), layers, ranges=box)
        net.inputNames, net.classNames = data.inputNames, data.classNames
        net.learnFcn, net.trainParam.decay = self.rule, self.decay
        if net.learnFcn == "learnglvq":
            net.learnParam.persistence = persistence
        try:
            net.learnParam = self.rule_params or {}
            if not _is_auto(self.learning_rate):
                net.learnParam.lr = FRACTION("learning_rate (if not 'auto')", self.learning_rate)
        except AttributeError as error:
            raise ValueError(f"rule_params and learning_rate must suit the rule: {error}") from None
        return net if scaling is None else with_scaling(net, scaling)

    def _adopt(self, net: Network, data: Labelled, classes: Labels) -> None:
        """Keep a trained network, with a temperature that suits these samples and the last ones."""
        some = data.subset(evenly_spaced(len(data.targets), MOST_COSTS // data.S2))
        distances = engine.class_distances(layers_of(net), scaled(net, some.P))
        evidence: Any = distances, some.targets, some.counts
        if self._recent is not None and len(self._recent[0]) == data.S2:
            evidence = tuple(map(np.hstack, zip(self._recent, evidence, strict=True)))
        self.network_, self.classes_ = with_temperature(net, calibrate(*evidence)[0]), classes
        self._recent = tuple(part[..., -_RECENT:] for part in evidence)

    def _known_classes(self, labels: Labels, classes: ArrayLike | None) -> Labels:
        groups = [self.classes_] if hasattr(self, "network_") else []
        groups += [] if classes is None else [np.asarray(classes)]
        known: Labels = unique_labels(labels, *groups)
        if classes is not None or (groups and self._is_closed):
            allowed = unique_labels(*groups)
            if len(others := np.setdiff1d(known, allowed)):
                raise ValueError(
                    f"y must hold only the labels given as classes, "
                    f"{checks.brief(allowed.tolist())}, got {checks.brief(others.tolist())}"
                )
        return known


def _is_auto(value: Any) -> bool:
    """Whether an argument is "auto". It may be an array, which == would compare cell by cell."""
    return isinstance(value, str) and value == "auto"


def _no_neurons(data: Labelled) -> Layers:
    return Layers(np.empty((0, len(data.P))), np.empty(0, np.int64), data.S2, np.empty(0))
