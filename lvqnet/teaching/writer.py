"""Writing a network, and a sample's way through it, for `worked` and for `explain`."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from ..checks import listed
from ..core.arrays import Floats
from ..core.distance import project
from ..core.layers import NO_CLASS, one_hot
from ..text.layout import ends, one_line, shown
from ..toolbox.network import Network, layers_of
from ..toolbox.scaling import MinMaxSettings, StdSettings
from . import typesetting
from .rounding import Distances, zeroed
from .typesetting import Positions, Section, column, matrix, number, row, unbroken, verbatim

_MOST_INPUTS = 16  # entries of a vector
_MOST_LISTED = 24  # neurons, or classes
_MOST_DISTANCES = 12  # that are all written out
_WIDEST = 80  # characters of a matrix, which cannot break over two lines
_LONGEST_ROOT = 85  # characters; nor can a root sign
_MEANS_ERROR = 1e-14  # in standard deviations: a mean that is nearer to 0 is 0

_EUCLIDEAN = (
    r"The distance from $p$ to neuron $k$ is Euclidean: $d_k = sqrt(\sum_r (p_r - w_{k,r})^2)$, "
    "where $r$ runs over the inputs."
)
_LAYERS = [
    "Column $k$ of $W32$ has a 1 in the row of neuron $k$'s class, counting classes from 1.",
    "The competitive layer's net input $Hv = negdist(W21, p)$ is the column of the negative "
    "distances $-d_k$. Its output $Ha = compet(Hv)$ has a 1 for the winner, and 0 for each other "
    "neuron.",
    "The network's output $y = W32 Ha$ has a 1 in the row of the winner's class.",
]


def class_name(classNames: list[str] | None, k: int) -> str:
    """Return what follows the word "class": its name or its number."""
    return one_line(classNames[k - 1]) if classNames else str(k)


class Writer:
    """Writes for one of the two views, and numbers the neurons from `first`.

    The prototype view has a row vector for each neuron. The network view (`as_layers`) has the
    matrices W21 and W32, and column vectors. `vector` writes an entry for each of `inputs`.
    """

    def __init__(self, net: Network, as_layers: bool, first: int = 1, most: int = _MOST_INPUTS):
        self.net, self.as_layers, self._first = net, as_layers, first
        self._layers, self._scaling = layers_of(net), net.processSettings
        S1, R = net.W21.shape
        self.inputs, self._neurons = ends(R, most), ends(S1, _MOST_LISTED)
        self._outputs = ends(self._layers.S2, _MOST_LISTED)
        self.vector = partial(column if as_layers else row, positions=self.inputs)

    def class_label(self, k: int) -> str:
        name = verbatim(class_name(self.net.classNames, k))
        return "no class" if k == NO_CLASS else f"class {name}"

    # The network

    def given(self, W21: Floats, question: bool) -> list[Section]:
        """Open a sheet: give the network, and say what each of its symbols means."""
        (S1, R), S2 = W21.shape, self._layers.S2
        if question and (R > _MOST_INPUTS or max(S1, S2) > _MOST_LISTED):
            raise ValueError(
                f"a question must show every number, so it can have {_MOST_INPUTS} inputs, "
                f"{_MOST_LISTED} neurons and {_MOST_LISTED} classes, but net has {R}, {S1} and {S2}"
            )
        sample = "scaled sample" if self._scaling else "sample"
        lines = [f"Neuron $k$ has the weights $w_k$ and a class. A {sample} is called $p$."]
        lines += [*self.about_inputs(), *self.start(W21)]
        if self._first == 0:
            lines.append("Neurons are numbered from 0.")
        if self.as_layers and (names := self.net.classNames):
            lines.append(f"In order, the classes are {verbatim(listed(names, most=S2))}.")
        lines += self._distance()
        lines.append(
            "The nearest neuron is the winner. In any ranking, a tie goes to the first neuron."
        )
        return [("The network", lines + _LAYERS if self.as_layers else lines), *self.scaling()]

    def about_inputs(self) -> Iterator[str]:
        names, R, most = self.net.inputNames, self.net.W21.shape[1], _MOST_INPUTS
        if names:
            yield f"The inputs are {verbatim(listed(names, most=most))}."
        if most < R:
            yield f"All {R} inputs count, but only the first {most - 2} and the last show."

    def start(self, W21: Floats) -> Iterator[str]:
        """Write both layers' weights."""
        yield from self.weights(W21)
        if self.as_layers:
            yield f"$W32 = {matrix(self._layers.W32, self._outputs, self._neurons)}$"
            yield "The weights $wk$ of neuron $k$ are row $k$ of $W21$, written as a column."

    def weights(self, W21: Floats) -> Iterator[str]:
        """Write W21 as a matrix in the network view, if it fits a page; else neuron by neuron."""
        if self.as_layers and self._fits(W21, self._neurons):
            yield f"$W21 = {matrix(W21, self._neurons, self.inputs)}$"
            return
        for k in self._neurons:
            if k is None:
                yield "$...$"
            else:
                owner = self.class_label(self._layers.classes.item(k))
                yield f"$w{k + self._first} = {row(W21[k], self.inputs)}$, {owner}"

    def _fits(self, values: Floats, rows: Positions) -> bool:
        cells = [typesetting.entries(values[k], self.inputs) for k in rows if k is not None]
        return sum(2 + max(map(len, each)) for each in zip(*cells, strict=True)) <= _WIDEST

    def _distance(self) -> Iterator[str]:
        if self.net.metric is None:
            yield _EUCLIDEAN
            return
        classes, inputs = self._layers.classes, self.inputs
        yield r"Neuron $k$ is at the distance $d_k = \Vert \Omega (p - w_k) \Vert$."
        for omega, neurons in self.net.metric.groups(classes):
            whose = "" if neurons.all() else f"For {self.class_label(classes[neurons].item(0))}, "
            if omega.ndim == 1:
                yield rf"$\Omega$ is diagonal, with ${self.vector(omega)}$"
            elif self._fits(omega, inputs):
                yield rf"{whose}$\Omega = {matrix(omega, inputs, inputs)}$"
            else:
                yield rf"{whose}$\Omega$ has these rows:"
                yield from ("$...$" if r is None else f"${row(omega[r], inputs)}$" for r in inputs)

    def scaling(self) -> list[Section]:
        """Return a section on how any scaling works, and where its numbers come from."""
        s, vector = self._scaling, self.vector
        if isinstance(s, MinMaxSettings):
            measured, xoffset, yoffset = "least and greatest value", "xmin", s.ymin
            learned = [f"$xmin = {vector(s.xmin)}$", f"$xmax = {vector(s.xmax)}$"]
            gain, spread = f"{number(s.yrange)} / (xmax - xmin)", s.xrange
        elif isinstance(s, StdSettings):
            measured, xoffset, yoffset = "mean and standard deviation", "xmean", s.ymean
            mean = zeroed(s.xmean, _MEANS_ERROR / s.gain)
            learned = [f"$xmean = {vector(mean)}$", f"$xstd = {vector(s.xstd)}$"]
            gain, spread = f"{number(s.ystd)} / xstd", s.xstd
        else:
            return []
        shift = f" {'+' if yoffset > 0 else '-'} {number(abs(yoffset))}" if yoffset else ""
        lines = [
            "The weights and the distances are calculated on scaled values.",
            f"Entry by entry, {s.name} scales a sample x to $p = (x - {xoffset}) .* gain{shift}$",
            f"It has learned each input's {measured}:",
            *learned,
            f"$gain = {gain} = {vector(s.gain)}$",
        ]
        if not spread.all():
            lines.append("An input that was constant is left as it is.")
        return [("Scaling", lines)]

    # A sample's way through it

    def sample(self, x: Floats, target: int | None = None) -> str:
        """Write a sample in the data's units, and its class."""
        given = f"${'x' if self._scaling else 'p'} = {self.vector(x)}$"
        if target is None:
            return given
        if not self.as_layers:
            return f"{given}, {self.class_label(target)}"
        t = column(one_hot(np.array([target]), self._layers.S2), self._outputs)
        return f"{given}, $t = {t}$ ({self.class_label(target)})"

    def scaled(self, x: Floats, p: Floats) -> Iterator[str]:
        """Work out p from x, if the network scales."""
        if self._scaling:
            vector, (xoffset, gain, yoffset) = self.vector, self._scaling.terms()
            centred = f"({vector(x)} - {vector(zeroed(xoffset, _MEANS_ERROR / gain))})"
            shift = f" + {vector(yoffset)}" if yoffset.any() else ""
            filled_in = f"{centred} .* {vector(gain)}{shift}"
            yield f"$p = {self._scaling.name}(x) = {filled_in} = {vector(p)}$"

    def distances(
        self, W21: Floats, p: Floats, distances: Distances, contenders: Sequence[int] = ()
    ) -> Iterator[str]:
        """Work out each distance. Of many, only the nearest and the contenders' are shown."""
        d = distances.exact
        nearest = d.argsort(kind="stable")[: len(d) if len(d) <= _MOST_DISTANCES else 3]
        neurons = sorted({*nearest.tolist(), *contenders})
        digits = typesetting.digits_to_tell_apart(*d[nearest[[0, min(1, len(d) - 1)]]])
        for k in neurons:
            n, total, result = k + self._first, number(d[k] * d[k], digits), number(d[k], digits)
            squares = " + ".join(_square(p, W21[k], r) for r in self.inputs)
            if self.net.metric:
                [(omega, _)] = self.net.metric.groups(self._layers.classes[[k]])
                v = self.vector(project(omega, (p - W21[k])[:, None]))
                general = rf"\Vert \Omega (p - w{n}) \Vert"
                yield rf"$d{n} = {general} = \left\Vert {v} \right\Vert = {result}$"
            elif len(squares) <= _LONGEST_ROOT:
                yield f"$d{n} = sqrt({squares}) = sqrt({total}) = {result}$"
            else:
                yield f"$d{n}^2 = {squares} = {total}$, so $d{n} = {result}$"
        if len(neurons) < len(d):
            yield f"The other {len(d) - len(neurons)} neurons do not contend, and are left out."

    def signals(self, d: Distances, target: int = NO_CLASS) -> Iterator[str]:
        """Write Hv, Ha and y."""
        layers, p = d.on_a_line(self._layers)
        (Hv, Ha, y), neurons = layers.forward(p[:, None]), shown(len(d.exact), 10, [d.winner])
        outputs = shown(len(y), 10, [k - 1 for k in (target, layers.classes.item(d.winner)) if k])
        W32, firing = matrix(layers.W32, outputs, neurons), column(Ha, neurons)
        yield f"$Hv = negdist(W21, p) = {column(Hv, neurons)}$"
        yield f"$Ha = compet(Hv) = {firing}$. {self.who_wins(d)}."
        yield f"$y = W32 Ha = {W32} {firing} = {column(y, outputs)}$"

    def who_wins(self, d: Distances) -> str:
        reason = ", as the first of those that tie" if len(d.ties(d.winner)) > 1 else ""
        return f"Neuron {d.winner + self._first} wins{reason}"

    def rounded_ties(self, d: Distances, contenders: Sequence[int] = ()) -> Iterator[str]:
        """Note each tie of the winner or a contender that only rounding breaks."""
        for tie in dict.fromkeys(tuple(d.ties(k)) for k in [d.winner, *contenders]):
            if np.ptp(computed := d.computed[list(tie)]) > 0:
                places = max(1, min(len(tie) - 1, len({*tie} & {*contenders})))
                picks = np.take(tie, computed.argsort(kind="stable")[:places]) + self._first
                which = listed(picks, ", then neuron ")
                yield f"A computer can differ at this tie: its rounding picks neuron {which}."


def _square(p: Floats, w: Floats, r: int | None) -> str:
    if r is None:
        return "..."
    return unbroken(f"({number(p[r])} {'+' if w[r] < 0 else '-'} {number(abs(w[r]))})^2")
