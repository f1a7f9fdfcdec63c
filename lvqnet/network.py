"""The LVQ network and its forward pass.

input layer           p                       R numbers
competitive layer     Hv = negdist(W21, p)    row k of W21 is neuron k's position
                      Ha = compet(Hv)         1 for the nearest neuron, 0 for the others
output layer          y  = W32 @ Ha           column k of W32 is neuron k's class
"""

import copy
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import checks, engine, matrices
from .arrays import Floats, Ints
from .encoding import one_hot
from .engine.contest import NO_CLASS
from .options import Options
from .paths import Cell, InputWeights
from .performance import mse
from .record import TrainingRecord


class Network(Options):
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

    _W21: Floats | None = None  # None until an `lvqnet` is configured
    _owners: Ints  # W32 in short: each neuron's class
    _S2 = 0
    _ranges: Floats | None = None
    _shares_from_data = False  # whether `configure` deals the neurons out to the classes
    _tr: TrainingRecord | None = None

    def __init__(self, W21: ArrayLike, W32: ArrayLike) -> None:
        super().__init__()
        self._W21 = matrices.weights("W21", W21).copy()
        self._owners, self._S2 = matrices.neuron_classes(W32, len(self._W21))
        if not self._owners.any():
            raise ValueError("W32 must give at least one neuron a class, got only zeros")

    @classmethod
    def _unconfigured(cls, S1: int, as_matlab: bool) -> "Network":
        net = cls.__new__(cls)
        Options.__init__(net, as_matlab)
        net._owners = np.full(S1, NO_CLASS)
        return net

    @classmethod
    def _restored(cls, W21: Any, W32: Any, ranges: Any, as_matlab: bool) -> "Network":
        """Rebuild a network from a file. Ranges that were never set are dropped."""
        W21 = matrices.weights("W21", W21)
        net = cls._unconfigured(len(W21), as_matlab)
        net._W21 = W21.copy()
        net._owners, net._S2 = matrices.neuron_classes(W32, len(W21))
        if np.shape(ranges) == (W21.shape[1], 2):
            ranges = matrices.numeric("the input range", ranges)
            net._ranges = ranges.copy() if np.isfinite(ranges).all() else None
        return net

    def _configured_weights(self) -> Floats:
        if self._W21 is None:
            raise ValueError(
                "net has no weights yet: train it with net = train(net, P, T), "
                "or size it with net = configure(net, P, T)"
            )
        return self._W21

    @property
    def configured(self) -> bool:
        """Whether the network has weights. An `lvqnet` gets them from `train` or `configure`."""
        return self._W21 is not None

    @property
    def W21(self) -> Floats:
        """The trainable weights, S1 x R: one prototype a row."""
        return self._configured_weights()

    @W21.setter
    def W21(self, value: ArrayLike) -> None:
        self._W21 = matrices.weights_like("W21", value, self._configured_weights().shape).copy()
        self._start_pending = False

    @property
    def W32(self) -> Floats:
        """The fixed 0/1 weights, S2 x S1. For other classes, build Network(W21, W32)."""
        self._configured_weights()
        W32 = one_hot(self._owners, self._S2)
        W32.flags.writeable = False
        return W32

    @property
    def neuronClasses(self) -> Ints:
        """Each neuron's class, from 1; 0 if it has none."""
        self._configured_weights()
        classes = self._owners.copy()
        classes.flags.writeable = False
        return classes

    @property
    def inputRange(self) -> Floats | None:
        """The R x 2 ranges that the network was sized with; None if it was given its weights."""
        return None if self._ranges is None else self._ranges.copy()

    @property
    def learnState(self) -> Floats:
        """One number a neuron, which a rule such as OLVQ1 keeps between updates; 0 at first."""
        return np.zeros(len(self._owners)) if self._state is None else np.array(self._state)

    @learnState.setter
    def learnState(self, value: ArrayLike) -> None:
        self._state = matrices.rule_state("learnState", value, len(self._owners))

    @property
    def tr(self) -> TrainingRecord | None:
        """The record of the `train` call that made this network."""
        return self._tr

    @property
    def IW(self) -> Cell:
        """IW[1, 1] is W21."""
        return Cell("IW", 1, self, "W21")

    @property
    def LW(self) -> Cell:
        """LW[2, 1] is W32."""
        return Cell("LW", 2, self, "W32")

    @property
    def inputWeights(self) -> Cell:
        """inputWeights[1, 1] leads to learnFcn, learnParam and initFcn."""
        return Cell("inputWeights", 1, SimpleNamespace(view=InputWeights(self)), "view")

    def copy(self) -> "Network":
        """Return an independent network: what ``net2 = net`` does in MATLAB."""
        # The rule is shared, not copied: a user's function may be a method of anything.
        return copy.deepcopy(self, {id(self._rule): self._rule})

    __copy__ = copy

    def __call__(self, P: ArrayLike) -> Floats:
        """Return ``sim(self, P)``."""
        return sim(self, P)

    def __iter__(self) -> Iterator[Any]:
        raise TypeError(
            "a network cannot be unpacked: write net = train(net, P, T); the record is net.tr"
        )

    def __repr__(self) -> str:
        S1 = len(self._owners)
        if self._W21 is None:
            lines = [f"LVQ network with {S1} neurons, not yet sized by train or configure"]
        else:
            R, S2 = self._W21.shape[1], self._S2
            classless, *counts = np.bincount(self._owners, minlength=S2 + 1).tolist()
            shares = ", ".join(map(str, counts[:20])) + (", ..." if S2 > 20 else "")
            shares += f"; {classless} with no class" if classless else ""
            lines = [
                f"LVQ network {R}-{S1}-{S2}",
                f"  input        {R} x 1",
                f"  competitive  compet(negdist(W21, p)); W21 is {S1} x {R}",
                f"  output       W32 is {S2} x {S1}; neurons a class: {shares}",
            ]
        parameters = ", ".join(f"{name}={value!r}" for name, value in self.learnParam.items())
        training = [self.trainFcn, f"epochs={self.trainParam.epochs}"]
        training += [
            f"keep={self.trainParam.keep!r}",
            f"{self.initFcn} start",
            self.divideFcn or "",
        ]
        lines.append(f"  learning     {self._rule.name}({parameters})")
        lines.append(f"  training     {', '.join(filter(None, training))}")
        if self._tr is not None:
            tr = self._tr
            lines.append(
                f"  record       {tr.num_epochs} epochs, stop={tr.stop!r}; "
                f"best epoch {tr.best_epoch}, perf {tr.best_perf:.4g}"
            )
        return "\n".join(lines)


def as_network(net: object) -> Network:
    """Check the `net` argument of a public function."""
    if not isinstance(net, Network):
        raise TypeError(
            f"net must be a network from newlvq, lvqnet, Network or load, got {checks.brief(net)}"
        )
    return net


def checked_weights(net: object) -> Floats:
    """Return a network's W21, checked again because it can be edited in place."""
    return matrices.weights("W21", as_network(net).W21)


def sim(net: Network, P: ArrayLike) -> Floats:
    """Classify samples: ``W32 @ compet(negdist(W21, P))``, without the S1 x Q matrices.

    Parameters
    ----------
    net : Network
    P : array_like, shape (R, Q)
        One sample a column. A 1-D array is one sample, or Q samples when R = 1.

    Returns
    -------
    Y : ndarray, shape (S2, Q)
        A 1 in the row of each sample's class.

    Examples
    --------
    >>> sim(Network([[0], [4]], [[1, 0], [0, 1]]), [1, 3, 5])
    array([[1., 0., 0.],
           [0., 1., 1.]])
    """
    return one_hot(classify(net, P), net._S2)


def classify(net: Network, P: ArrayLike) -> Ints:
    """Return the class of each sample's nearest neuron, from 1; 0 if that neuron has none."""
    W21 = checked_weights(net)
    return net._owners[engine.nearest(W21, matrices.inputs(P, W21.shape[1]))]


def scores(net: Network, P: ArrayLike) -> Floats:
    """Score each class by the negative distance to its nearest neuron.

    Parameters
    ----------
    net : Network
    P : array_like, shape (R, Q)

    Returns
    -------
    ndarray, shape (S2, Q)
        -Inf for a class that has no neuron.

    Examples
    --------
    >>> scores(Network([[0], [4]], [[1, 0], [0, 1]]), [1])
    array([[-1.],
           [-3.]])
    """
    W21 = checked_weights(net)
    P = matrices.require_finite("P", matrices.inputs(P, W21.shape[1]))
    distances = np.full((net._S2, P.shape[1]), np.inf)
    for k in np.setdiff1d(net._owners, NO_CLASS):
        engine.nearest(W21[net._owners == k], P, distances[k - 1])
    return -distances


def perform(net: Network, T: ArrayLike, Y: ArrayLike) -> float:
    """Return the network's error measure, the mean squared error.

    Parameters
    ----------
    net : Network
    T, Y : array_like, shape (S2, Q)
        Targets and outputs.

    Returns
    -------
    float

    Examples
    --------
    >>> net = Network([[0], [4]], [[1, 0], [0, 1]])
    >>> perform(net, [[1, 1], [0, 0]], net([1, 3]))
    0.5
    """
    return mse(as_network(net), T, Y)
