"""What the two estimators share: scikit-learn's conventions, translated to a network's."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import (
    BaseEstimator,
    ClassifierMixin,
    ClassNamePrefixFeaturesOutMixin,
    TransformerMixin,
)
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from .. import checks, engine
from ..core.arrays import Floats, Ints
from ..fitting.arguments import sample_weights
from ..fitting.outliers import refuse_beyond
from ..fitting.probability import probabilities
from ..toolbox.data import Labelled
from ..toolbox.network import Network, layers_of, scaled
from ..toolbox.ranges import require_measurable

Labels = NDArray[Any]


class PrototypeClassifier(
    ClassNamePrefixFeaturesOutMixin, ClassifierMixin, TransformerMixin, BaseEstimator
):
    """A classifier around a fitted `network_`, whose class k is ``classes_[k - 1]``."""

    network_: Network
    classes_: Labels

    def predict(self, X: ArrayLike) -> Labels:
        """Return the label of each sample's nearest prototype, shape (n_samples,)."""
        P = self._columns(X)
        return np.asarray(self.classes_[self.network_.classify(P) - 1])

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return each class's probability, shape (n_samples, n_classes)."""
        P = self._columns(X)
        return probabilities(self.network_, P).T

    def transform(self, X: ArrayLike) -> Floats:
        """Return the distance to each prototype, shape (n_samples, n_prototypes)."""
        P, layers = self._columns(X), layers_of(self.network_)
        checks.within_limit("the result", (P.shape[1], len(layers.W21)))
        return engine.distances(layers, scaled(self.network_, P)).T

    @property
    def prototypes_(self) -> Floats:
        return self.network_.prototypes.copy()

    @property
    def prototype_labels_(self) -> Labels:
        return self.classes_[self.network_.neuronClasses - 1]

    @property
    def _n_features_out(self) -> int:
        return self.network_.hiddenSize

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "network_")

    def _magnitudes(self) -> Floats | float:
        """Return how large the training data were: in all, or input by input."""
        raise NotImplementedError

    def _columns(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        P: Floats = self._validated(X, reset=False).T
        refuse_beyond(P, self._magnitudes())
        return P

    def _training_set(self, X: Any, y: Any, reset: bool) -> tuple[Floats, Labels]:
        if reset:  # if the fit now fails, the old network must not stay beside the new sizes
            self.__dict__.pop("network_", None)
            self.__dict__.pop("classes_", None)
        samples, labels = self._validated(X, y, reset=reset)
        check_classification_targets(labels)
        return samples, labels

    def _validated(self, *arrays: Any, reset: bool) -> Any:
        for name, array in zip("Xy", arrays, strict=False):
            if isinstance(array, np.ma.MaskedArray) and np.ma.is_masked(array):
                place = checks.entry(name, *np.argwhere(array.mask)[0])
                raise ValueError(
                    f"{name} must have no gaps, but {place} is masked. Fill it in, or drop the "
                    "sample."
                )
        try:
            return validate_data(self, *arrays, dtype=np.float64, reset=reset)
        except ValueError as error:
            if "could not convert" in str(error):
                _blame_a_cell(arrays[0], error)
            raise

    def _weights(self, sample_weight: Any, classes: Labels, targets: Ints) -> Floats:
        """Return `sample_weight` times `class_weight`."""
        weights, chosen = sample_weights("sample_weight", sample_weight, len(targets)), None
        if isinstance(self.class_weight, Mapping):
            given = _by_class("class_weight", self.class_weight, classes, default=1)
            chosen = sample_weights("class_weight", given, len(classes))
        elif self.class_weight is not None:
            checks.choice("class_weight (if not a dict or None)", self.class_weight, ["balanced"])
            totals = np.bincount(targets - 1, weights, len(classes))
            chosen = np.divide(totals.max(), totals, out=np.zeros(len(classes)), where=totals > 0)
        return weights if chosen is None else weights * chosen[targets - 1]

    def _counts(self, classes: Labels) -> Any:
        """Return `prototypes_per_class`, with a dict made a list."""
        counts = self.prototypes_per_class
        if isinstance(counts, Mapping):
            return _by_class("prototypes_per_class", counts, classes)
        return counts

    def _labelled(
        self, samples: Floats, labels: Labels, classes: Labels, sample_weight: Any
    ) -> Labelled:
        """Return the samples as a network takes them, with their names and their weights."""
        P, targets = samples.T, classes.searchsorted(labels) + 1
        weights = self._weights(sample_weight, classes, targets)
        try:
            require_measurable(P)
        except ValueError as error:
            raise ValueError(f"X is out of range. With P = X.T: {error}") from None
        inputs = getattr(self, "feature_names_in_", None)
        inputNames, classNames = (
            None if inputs is None else list(inputs),
            list(map(str, classes.tolist())),
        )
        return Labelled(P, targets, len(classes), inputNames, classNames, weights=weights)


def finite_by_sample(values: Floats) -> Floats:
    """Transpose S2 x Q scores, and bound those of a class without neurons or without a rival."""
    if (is_infinite := np.isinf(values)).any():  # which scikit-learn's metrics refuse
        bound = 2 * np.abs(np.where(is_infinite, 0, values)).max(axis=0) + 1
        values = values.clip(-bound, bound)
    return values.T


def _by_class(name: str, given: Mapping[Any, Any], classes: Labels, default: Any = None) -> Any:
    """List a dict's values in class order. It may name more classes, which a fold can lack."""
    labels = classes.tolist()
    lacking = [label for label in labels if label not in given]
    if lacking and (default is None or set(given) - set(labels)):
        raise ValueError(
            f"{name} must have y's labels as its keys, but it lacks "
            f"{checks.listed(map(repr, lacking))}, and has {checks.listed(map(repr, given))}"
        )
    return [given.get(label, default) for label in labels]


def _blame_a_cell(X: Any, error: ValueError) -> None:
    for place, cell in np.ndenumerate(np.asarray(X, dtype=object)):
        try:
            float(cell)
        except (TypeError, ValueError):
            column = f" (input {X.columns[place[-1]]!r})" if hasattr(X, "columns") else ""
            where = checks.entry("X", *place) + column
            raise ValueError(f"X must hold numbers, but {where} is not one: {error}") from None
