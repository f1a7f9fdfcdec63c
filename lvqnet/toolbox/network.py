"""`Network`: the one owner of a network's weights, names and settings.

Other modules read it through its properties, and make new networks with the functions below it.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from .. import checks, engine
from ..checks import matrices
from ..checks.matrices import read_only
from ..checks.names import checked_names, class_label
from ..core.arrays import Floats, Ints
from ..core.distance import Metric
from ..core.layers import NO_CLASS, Layers
from ..core.rules import Rule
from ..tables.coding import Coding
from ..tables.matching import Expected, inputs_of
from ..text.dialect import worded
from ..text.layout import as_html, as_text
from .mode import MATLAB, SAFE, Mode
from .own_rule import OwnRule
from .paths import MatlabPaths
from .ranges import are_apart, at_middle, require_measurable
from .record import TrainingRecord
from .scaling import PROCESS_FCNS, Scaling
from .settings import TrainingSettings

Result = TypeVar("Result")

_METRICS = {1: "a weight for each input", 2: "one matrix", 3: "a matrix for each class"}


class Network(TrainingSettings, MatlabPaths):
    """An LVQ network with given weights. `newlvq` and `lvqnet` build one from sizes.

    Parameters
    ----------
    W21 : array_like, shape (S1, R)
        One prototype a row.
    W32 : array_like, shape (S2, S1)
        Each prototype's class, as ``ind2vec(classes)``. The classes may come in any order.

    Examples
    --------
    >>> net = Network([[2, 2], [1, 5], [6, 4]], [[1, 1, 0], [0, 0, 1]])
    >>> net([2, 3])
    array([[1.],
           [0.]])
    """

    _layers: Layers  # W21 has no columns until an `lvqnet` is configured
    _ranges: Floats | None = None
    _waiting = False
    _processFcn: str | None = None
    _scaling: Scaling | None = None
    _calibration: tuple[float, Floats] | None = None  # a temperature, and the W21 that it suits
    _coding: Coding | None = None
    _tr: TrainingRecord | None = None
    _inputNames: list[str] | None = None
    _classNames: list[str] | None = None

    def __init__(self, W21: ArrayLike, W32: ArrayLike) -> None:
        layers = checked_layers(W21, W32)
        if not layers.classes.any():
            raise ValueError("W32 must give at least one neuron a class, got only zeros")
        self._begin(layers, SAFE, shares_from_data=False)

    def _begin(self, layers: Layers, mode: Mode, shares_from_data: bool) -> None:
        self._layers, self._mode, self._shares_from_data = layers, mode, shares_from_data
        self.learnFcn, self.trainFcn, self.divideFcn = "learnlv1", "trainr", None
        self.initFcn = mode.initFcn

    # The weights

    def _sized(self) -> Layers:
        if not self.configured:
            raise ValueError(
                worded(
                    "net has no weights yet: train it with net = train(net, P, T), "
                    "or size it with net = configure(net, P, T)",
                    shell="the network was saved before it was trained, and has no weights",
                )
            )
        return self._layers

    @property
    def configured(self) -> bool:
        """Whether the network has weights. An `lvqnet` gets them from `train` or `configure`."""
        return self._layers.W21.size > 0

    @property
    def waiting(self) -> bool:
        """Whether it is still at the midpoint, for its first data to place it as `initFcn` says."""
        if not self._waiting or self._ranges is None:
            return not self.configured
        middle = midpoint_of(self, 1, self._ranges)
        return bool((middle == self._layers.W21).all())  # an edit in place also ends the wait

    @property
    def hiddenSize(self) -> int:
        """The number of hidden neurons, S1."""
        return len(self._layers.classes)

    @property
    def W21(self) -> Floats:
        """The trainable weights, S1 x R: one prototype a row."""
        return self._sized().W21

    @W21.setter
    def W21(self, value: ArrayLike) -> None:
        self._layers.W21 = matrices.weights_like("W21", value, self.W21.shape).copy()
        self._waiting = False

    @property
    def prototypes(self) -> Floats:
        """W21 in the data's units, S1 x R, whatever the scaling or the metric. Read-only."""
        prototypes: Floats = read_only(unscaled(self, layers_of(self).W21.T).T)
        return prototypes

    @property
    def W32(self) -> Floats:
        """The fixed 0/1 weights, S2 x S1. For other classes, build Network(W21, W32)."""
        W32: Floats = read_only(self._sized().W32)
        return W32

    @property
    def neuronClasses(self) -> Ints:
        """Each neuron's class, from 1; 0 if it has none."""
        classes: Ints = read_only(self._sized().classes)
        return classes

    @property
    def metric(self) -> Metric | None:
        """The distance that `fitlvq` learned; None for the Euclidean one."""
        if (metric := self._layers.metric) is None:
            return None
        return Metric(read_only(metric.omega), read_only(metric.scale), metric.temperature)

    @property
    def temperature(self) -> float | None:
        """What turns distances into probabilities; None unless these weights were calibrated."""
        if self._layers.metric is not None:
            return self._layers.metric.temperature
        if self._calibration and np.array_equal(self._calibration[1], self._layers.W21):
            return self._calibration[0]
        return None

    @property
    def inputRange(self) -> Floats | None:
        """The R x 2 ranges that the network was sized with; None if it was given its weights."""
        return None if self._ranges is None else self._ranges.copy()

    @property
    def tr(self) -> TrainingRecord | None:
        """The record of the `train` call that made this network."""
        return self._tr

    @property
    def as_matlab(self) -> bool:
        """Whether the network follows MATLAB where lvqnet's defaults differ."""
        return self._mode == MATLAB

    @property
    def sharesFromData(self) -> bool:
        """Whether `configure` deals the neurons out to the classes, as it does for an `lvqnet`."""
        return self._shares_from_data

    # Scaling

    @property
    def processFcn(self) -> str | None:
        """How samples are scaled on their way in: "mapminmax", "mapstd", or None for not at all."""
        return self._processFcn

    @processFcn.setter
    def processFcn(self, name: str | None) -> None:
        if name is not None:
            name = checks.choice(f"processFcn (if not {checks.brief(None)})", name, PROCESS_FCNS)
        if name == self._processFcn:
            return
        if not self.waiting:
            raise ValueError(
                f"processFcn cannot become {name!r}, because the network's weights are already "
                "placed and would no longer fit the samples. Set it before training, or start "
                "afresh with net = init(net)."
            )
        self._processFcn, self._scaling = name, None
        if self._ranges is not None:
            self._layers.W21 = midpoint_of(self, self.hiddenSize, self._ranges)

    @property
    def processSettings(self) -> Scaling | None:
        """What `processFcn` learned from the training samples; None until it has."""
        return copy.deepcopy(self._scaling)

    # Names

    @property
    def inputNames(self) -> list[str] | None:
        """A name for each input, or None."""
        return self._inputNames

    @inputNames.setter
    def inputNames(self, names: Any) -> None:
        self._inputNames = checked_names("inputNames", names, self._layers.W21.shape[1] or None)

    @property
    def classNames(self) -> list[str] | None:
        """A name for each class, or None. Class k is classNames[k - 1]."""
        return self._classNames

    @classNames.setter
    def classNames(self, names: Any) -> None:
        self._classNames = checked_names("classNames", names, self._layers.S2 or None)

    @property
    def coding(self) -> Coding | None:
        """How a table's columns become the inputs, if the network was trained on a table."""
        return self._coding

    @coding.setter
    def coding(self, coding: Coding | None) -> None:
        if coding is not None and not isinstance(coding, Coding):
            raise TypeError(
                f"coding must be a table's coding, or {checks.brief(None)}, got "
                f"{checks.brief(coding)}"
            )
        if coding and self.configured and len(coding.inputs) != (R := self.W21.shape[1]):
            raise ValueError(f"coding must describe {R} inputs, got {len(coding.inputs)}")
        self._coding = coding

    # Using it

    def classify(self, P: Any, *, names: bool = False) -> Any:
        """Return each sample's class as a number, without building `sim`'s S2 x Q matrix.

        Parameters
        ----------
        P : array_like, shape (R, Q), or a table from `read_table`, a DataFrame or a dict
            A DataFrame whose columns have the network's names has one sample a row, and a dict
            is one sample. Both are coded as the training table was. None is a gap.
        names : bool
            Give the network's `classNames` in place of the numbers.

        Returns
        -------
        ndarray of int or of str, shape (Q,)
            Counted from 1; 0, or "no class", where the nearest neuron has no class.

        Examples
        --------
        >>> Network([[0], [4]], [[1, 0], [0, 1]]).classify([1, 3, 5])
        array([1, 2, 2])
        """
        if not checks.switch("names", names):
            return self._classes_of(samples_for(self, P))
        if not self._classNames:
            raise ValueError(f"there are no names to give: net.classNames is {checks.brief(None)}")
        return np.array([class_label(None, NO_CLASS), *self._classNames], object)[self.classify(P)]

    def _classes_of(self, P: Floats) -> Ints:
        return self._layers.outputs(measured(self, P, engine.winners))

    def __call__(self, P: Any, *delays: Any) -> Floats:
        """Return ``sim(self, P)``. MATLAB's further arguments may be there, empty."""
        if any(delay is not None and np.size(delay) for delay in delays):
            raise ValueError("an LVQ network has no delays or options: call net(P)")
        P = samples_for(self, P)
        require_room_for_outputs(self, P)
        return engine.output_matrix(self._classes_of(P), self._layers.S2)

    def copy(self) -> Network:
        """Return an independent network: what ``net2 = net`` does in MATLAB."""
        tr = copy.deepcopy(self._tr)
        return with_layers(self, self._layers, tr=tr, waiting=self._waiting)

    __copy__ = copy

    def __iter__(self) -> Iterator[Any]:
        """Allow ``net, tr = train(net, P, T)``."""
        if self._tr is None:
            raise TypeError("only a network from train unpacks as (net, tr): write net = ...")
        return iter((self, self._tr))

    def __repr__(self) -> str:
        return as_text(*_summary(self))

    def _repr_html_(self) -> str:
        return as_html(*_summary(self))


def _summary(net: Network) -> tuple[str, list[tuple[str, str]]]:
    """Return a title, and rows of a label and a text."""
    (S1, R), S2 = net._layers.W21.shape, net._layers.S2
    title, rows = f"LVQ network with {S1} neurons, not yet sized by train or configure", []
    if net.configured:
        title = f"LVQ network {R}-{S1}-{S2}"
        rows = _rows_of_layers(net._layers, net.inputNames, net.classNames)
    if net.processFcn:
        rows.insert(1, ("scaling", net.processFcn + ", not yet learned" * (net._scaling is None)))
    if net.metric is None:  # else the network does not train, so its settings mean nothing
        rows += net._training_summary()
    if tr := net.tr:
        best = f"best epoch {tr.best_epoch}, perf {tr.best_perf:.4g}"
        rows.append(("record", f"{tr.num_epochs} epochs, stop={tr.stop!r}; {best}"))
    return title, rows


def _rows_of_layers(
    layers: Layers, inputNames: list[str] | None, classNames: list[str] | None
) -> list[tuple[str, str]]:
    """Return a label and a text for each layer, and for a learned distance."""
    (S1, R), S2, metric = layers.W21.shape, layers.S2, layers.metric
    classless, *counts = np.bincount(layers.classes, minlength=S2 + 1).tolist()
    if classNames:
        counts = [f"{n} for {name!r}" for name, n in zip(classNames, counts, strict=False)]
    shares = checks.listed(counts) + (f"; {classless} with no class" if classless else "")
    Hv = "negdist(W21, p)" if metric is None else "-|omega (p - w)|"
    rows = [
        ("input", f"{R} x 1" + (f": {checks.listed(inputNames)}" if inputNames else "")),
        ("competitive", f"compet({Hv}); W21 is {S1} x {R}"),
        ("output", f"W32 is {S2} x {S1}; neurons a class: {shares}"),
    ]
    if metric:
        calibrated = "" if metric.temperature is None else "; calibrated"
        rows.append(("distance", f"learned: {_METRICS[metric.omega.ndim]}{calibrated}"))
    return rows


def checked_layers(W21: Any, W32: Any) -> Layers:
    """Check a user's two weight matrices."""
    W21 = matrices.weights("W21", W21).copy()
    return Layers(W21, *matrices.neuron_classes(W32, len(W21)), np.zeros(len(W21)))


def blank(S1: int, mode: Mode = SAFE, shares_from_data: bool = False) -> Network:
    """Return a network with default settings and no weights."""
    net = Network.__new__(Network)
    layers = Layers(np.empty((S1, 0)), np.full(S1, NO_CLASS), 0, np.zeros(S1))
    net._begin(layers, mode, shares_from_data)
    return net


def with_layers(
    net: Network,
    layers: Layers,
    *,
    ranges: Floats | None = None,
    tr: TrainingRecord | None = None,
    waiting: bool = False,
) -> Network:
    """Return a new network with a copy of these layers, and `net`'s settings, names and ranges."""
    twin = Network.__new__(type(net))
    vars(twin).update(
        vars(net),
        _layers=layers.copy(),
        _ranges=net._ranges if ranges is None else ranges.copy(),
        _tr=tr,
        _waiting=waiting,
        _inputNames=net._inputNames and list(net._inputNames),
        _classNames=net._classNames and list(net._classNames),
        _learnParam=copy.deepcopy(net._learnParam),
        _trainParam=copy.copy(net._trainParam),
        _divideParam=copy.deepcopy(net._divideParam),
    )
    return twin


def without_record(net: Network) -> Network:
    """Return an independent network that has no record."""
    return with_layers(net, net._layers, waiting=net._waiting)


def with_scaling(net: Network, scaling: Scaling) -> Network:
    """Return a new network that scales so. Its W21 is the same, or the midpoint if it waits."""
    twin = net.copy()
    twin._processFcn, twin._scaling = scaling.name, scaling
    if net.waiting and net._ranges is not None:
        twin._layers.W21 = midpoint_of(twin, net.hiddenSize, net._ranges)
    return twin


def without_scaling(net: Network) -> Network:
    """Return a new network whose `processFcn`, if it has one, is still to learn its settings."""
    twin = net.copy()
    twin._scaling = None
    return twin


def with_temperature(net: Network, temperature: float) -> Network:
    """Return a new Euclidean network that gives probabilities, until its weights change."""
    twin = net.copy()
    twin._calibration = temperature, net.W21.copy()
    return twin


def sizes_of(net: Network) -> tuple[int, int]:
    """Return the numbers of inputs and classes; 0 and 0 before the network is configured."""
    return net._layers.W21.shape[1], net._layers.S2


def as_network(net: object) -> Network:
    """Check the `net` argument of a public function."""
    if not isinstance(net, Network):
        raise TypeError(
            f"net must be a network from newlvq, lvqnet, Network or load, got {checks.brief(net)}"
        )
    return net


def layers_of(net: object) -> Layers:
    """Return a network's own layers, to read. W21 is checked again: it can be edited in place."""
    layers = as_network(net)._sized()
    matrices.require_finite("W21", layers.W21, "column")
    return layers


def mode_of(net: Network) -> Mode:
    """Return what the network does where lvqnet's defaults and MATLAB differ."""
    return net._mode


def rule_of(net: Network) -> Rule | OwnRule:
    """Return the network's rule, with the values of its `learnParam`."""
    return net._rule._replace(parameters=dict(net._learnParam))


def refuse_metric(net: Network, what: str) -> None:
    """Stop a function that knows only the Euclidean distance."""
    if as_network(net)._layers.metric is not None:
        raise ValueError(
            f"{what} needs a network with the Euclidean distance, but net has a learned metric. "
            "To learn from other data, call fitlvq again."
        )


def expected_by(net: Network) -> Expected:
    """Return what a network expects of a table. One that still waits takes any names of classes."""
    R, S2 = net.W21.shape[1], net._layers.S2
    return Expected(R, S2, net._inputNames, net._classNames, net._coding, net.waiting)


def inputs_for(net: Network, P: Any, name: str = "P") -> Floats:
    """Return samples as R x Q, in the data's units and the order of the network's inputs.

    They may still hold NaN.
    """
    R = as_network(net).W21.shape[1]
    return matrices.inputs(P if type(P) is np.ndarray else inputs_of(P, expected_by(net)), R, name)


def samples_for(net: Network, P: Any, name: str = "P") -> Floats:
    """Return samples as the competitive layer takes them: in order, and scaled."""
    return scaled(net, inputs_for(net, P, name), name)


def scaled(net: Network, P: Floats, name: str = "P") -> Floats:
    """Take R x Q samples from the data's units into the space of W21."""
    if net._scaling is not None:
        with np.errstate(over="ignore"):  # refused later, as too large
            return net._scaling.mapped(matrices.require_finite(name, P))
    if net._processFcn and not net.waiting:
        raise ValueError(
            f"net has weights, but its processFcn {net._processFcn!r} has not yet learned its "
            "settings: call net = train(net, P, T) first"
        )
    return P


def unscaled(net: Network, P: Floats) -> Floats:
    """Take R x Q points from the space of W21 back into the data's units."""
    with np.errstate(over="ignore"):  # as a diverged weight may
        return P if net._scaling is None else net._scaling.reverse(P)


def midpoint_of(net: Network, S1: int, ranges: Floats) -> Floats:
    """Return S1 rows of W21 at the middle of ranges that are in the data's units."""
    return at_middle(S1, ranges if net._scaling is None else net._scaling.mapped(ranges))


def measured(net: Network, P: Floats, measure: Callable[..., Result]) -> Result:
    """Apply one of the engine's functions to scaled samples, if they have usable distances."""
    layers = layers_of(net)
    check = partial(require_measurable, W21=layers.W21, mode=net._mode)
    if are_apart(layers.W21.T):
        return measure(layers, P, check)
    check(P)  # the engine looks out only for values that are too large
    return measure(layers, P)


def require_room_for_outputs(net: Network, P: Floats) -> None:
    """Refuse a result with a row for each class that would be too large."""
    hint = ". net.classify(P) gives the class numbers alone."
    checks.within_limit("the result", (net._layers.S2, P.shape[1]), hint=hint)
