"""The lessons that the playground opens with: the user's own, and the ready ones."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..core.arrays import Floats, Ints
from ..random.stream import stream_for
from ..tables.coding import Table
from ..toolbox.building import lvqnet, placed, ready_for, scaled_for
from ..toolbox.data import labelled
from ..toolbox.datasets import iris_dataset
from ..toolbox.encoding import ind2vec
from ..toolbox.network import Network, layers_of, scaled
from ..toolbox.ranges import at_middle, minmax

Lesson: TypeAlias = dict[str, Any]  # page/types.d.ts gives its fields

LIMITS = {"samples": 2000, "neurons": 50, "classes": 10}
_HINT = "Press Step to follow one update, or Play to go on. You can drag anything."
_NO_SAMPLES = np.empty((2, 0)), np.empty(0, np.int64)
_SMALLEST_SPAN = 1e-12  # of the largest value: below that, pixels are finer than float64


def own_lesson(
    net: Network | None,
    P: ArrayLike | Table | None,
    T: ArrayLike | None,
    title: str | None,
    note: str | None,
) -> Lesson:
    """Check the arguments of `playground`, and make a lesson of them."""
    for name, text in [("title", title), ("note", note)]:
        if not isinstance(text, str | None):
            raise TypeError(f"{name} must be text, got {checks.brief(text)}")
    if (P is None) != (T is None) and not isinstance(P, Table):
        only = "P" if T is None else "T"
        raise ValueError(f"playground needs both P and T or neither, got only {only}")
    if P is not None:
        data = labelled(P, T, net)
        net = lvqnet(2 * data.S2, 0.1) if net is None else net
        _require_within_limits(len(data.P), len(data.targets), net.hiddenSize, data.S2)
        net = scaled_for(ready_for(net, data), data)
        net = placed(net, data, stream_for(0)) if net.waiting else net
        lesson = _lesson("", _HINT, net, scaled(net, data.P), data.targets)
    elif net is None:
        lesson = _blank_lesson()
    elif not net.configured or (net.processFcn and not net.processSettings):
        lacking = "scaling" if net.configured else "weights"
        raise ValueError(f"net has no {lacking} yet, so it needs data: call playground(net, P, T)")
    else:
        _require_within_limits(net.W21.shape[1], 0, net.hiddenSize, layers_of(net).S2)
        lesson = _lesson("", _HINT, net, *_NO_SAMPLES)
    return lesson | {"title": title or "Lesson", "note": lesson["note"] if note is None else note}


def _require_within_limits(inputs: int, samples: int, neurons: int, classes: int) -> None:
    if inputs != 2:
        raise ValueError(
            f"the playground is a plane, so net and P must have 2 inputs, got {inputs}. "
            "Choose two rows of P, or use animate(net, P, T), which takes any number."
        )
    for what, count in [("samples", samples), ("classes", classes), ("neurons", neurons)]:
        if count > LIMITS[what]:
            raise ValueError(f"the playground shows at most {LIMITS[what]} {what}, got {count}")


def _lesson(title: str, note: str, net: Network, P: Floats, classes: Ints) -> Lesson:
    """Return a lesson as the page reads it. P lies in the space of W21, so it is scaled already."""
    layers, scaling, decay = layers_of(net), net.processSettings, net.trainParam.decay
    points = np.column_stack([P, layers.W21.T])
    span, largest = np.ptp(points / 2, axis=1).max() * 2, np.abs(points).max()
    if largest > 1e100 or 0 < span < max(1e-100, _SMALLEST_SPAN * largest):
        raise ValueError(
            f"the playground cannot draw P and W21, which reach {largest:g} and span {span:g}: "
            "centre and rescale them"
        )
    neurons = zip(layers.W21.tolist(), layers.classes.tolist(), layers.state.tolist(), strict=True)
    samples = zip(P.T.tolist(), classes.tolist(), strict=True)
    return {
        "title": title,
        "note": note,
        "classNames": net.classNames,
        "inputNames": net.inputNames,
        "scaling": scaling and {"name": scaling.name, "terms": np.hstack(scaling.terms()).tolist()},
        "classCount": layers.S2,
        "samples": [{"at": at, "label": label} for at, label in samples],
        "neurons": [{"at": at, "label": label, "state": state} for at, label, state in neurons],
        "rule": net.learnFcn,
        "parameters": dict(net.learnParam),
        "decay": 1 if decay == "none" else decay,
        "order": "turn" if net.trainFcn == "trainc" else "random",
    }


def _network(W21: ArrayLike, classes: list[int], lr: float, rule: str = "learnlv1") -> Network:
    net = Network(W21, ind2vec(classes))
    net.learnFcn = rule
    net.learnParam.lr = lr
    return net


def _blank_lesson() -> Lesson:
    note = "Draw samples of each class, then choose Prototype and place the neurons."
    two_classes = _network([[0, 0]], [2], 0.1)  # a Network needs a neuron, but the page does not
    return _lesson("Blank", note, two_classes, *_NO_SAMPLES) | {"neurons": []}


def _clusters(
    centres: list[list[float]] | Floats, classes: list[int], size: int, spread: float
) -> tuple[Floats, Ints]:
    """Return P and its classes: `size` samples around each centre, the same ones every time."""
    P = np.repeat(centres, size, axis=0).T
    P = P + spread * np.random.RandomState(1).standard_normal(P.shape)
    return P.round(2), np.repeat(classes, size)


def ready_lessons() -> list[Lesson]:
    """Return the lessons that every page has in its menu."""
    iris = _network([[3, 1.2], [4, 0.4], [4.5, 2.2]], [1, 2, 3], 0.3, "learnolv1")
    iris.classNames, iris.inputNames = ["setosa", "versicolor", "virginica"], ["length", "width"]
    flowers, species = iris_dataset()
    ten = np.array([[-3, -2, -2, 0, 0, 0, 0, 2, 2, 3], [0, 1, -1, 2, 1, -1, -2, 1, -1, 0]], float)
    P, close = _clusters([[1, 3], [2.4, 2.4], [3, 1], [0.6, 0.6]], [1, 1, 1, 2], 10, 0.35)
    strayed = np.column_stack([P, [9, 9]])
    circle = np.array([[np.cos(t), np.sin(t)] for t in np.arange(24) * np.pi / 12])
    ring_start = np.vstack([[1, 1], 1.5 * circle[6:21:3]]).round(2)
    return [
        _lesson(
            "Three clusters",
            _HINT,
            _network([[4.5, 5], [4, 1.5], [7.5, 6.5]], [1, 2, 3], 0.2),
            *_clusters([[2.2, 3], [7.8, 3], [4.6, 8]], [1, 2, 3], 12, 0.9),
        ),
        _lesson(
            "The ten points",
            "MATLAB's example. All four neurons start at the midpoint, where the first wins a tie.",
            _network(np.zeros((4, 2)), [1, 1, 2, 2], 0.1),
            ten,
            np.array([1, 1, 1, 2, 2, 2, 2, 1, 1, 1]),
        ),
        _lesson(
            "XOR",
            "No line separates these classes, but two neurons each do. Then try it with one fewer.",
            _network([[0.3, 0.1], [-0.1, -0.4], [-0.4, 0.2], [0.1, 0.5]], [1, 1, 2, 2], 0.1),
            *_clusters([[1, 1], [-1, -1], [-1, 1], [1, -1]], [1, 1, 2, 2], 10, 0.28),
        ),
        _lesson(
            "Midpoint start: idle neurons",
            "A stray sample shifts the midpoint. Class 2 ends up idle: try a start from samples.",
            _network(at_middle(4, minmax(strayed)), [1, 1, 2, 2], 0.05),
            strayed,
            np.append(close, 1),
        ),
        _lesson(
            "Overlap and the window",
            "LVQ2 learns only from close calls, in the hatched window. Try each kind.",
            _network([[3, 6.5], [5.5, 3]], [1, 2], 0.05, "learnlv20"),
            *_clusters([[3.4, 5], [6.6, 5]], [1, 2], 40, 1.25),
        ),
        _lesson(
            "A ring",
            "Straight borders can bend around anything, given neurons enough. How few will do?",
            _network(ring_start, [1] + [2] * 5, 0.2, "learnglvq"),
            *_clusters(np.vstack([0.8 * circle[::2], 3 * circle]), [1] * 12 + [2] * 24, 3, 0.3),
        ),
        _lesson(
            "Iris petals",
            "Anderson's 150 irises, in cm. With OLVQ1, each neuron slows down as it settles.",
            iris,
            flowers[2:],
            species.argmax(axis=0) + 1,
        ),
        _blank_lesson(),
    ]
