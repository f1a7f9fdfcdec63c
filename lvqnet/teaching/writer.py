"""Writing a network, and a sample's way through it, for `worked` and for `explain`."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from ..checks import listed
from ..core.arrays import Floats
from ..core.distance import project
from ..core.layers import NO_CLASS, one_hot
from ..text.layout import one_line
from ..text.truncation import ends, shown
from ..toolbox.network import Network, layers_of
from ..toolbox.scaling import MinMaxSettings, Scaling, StdSettings
from .rounding import Distances, zeroed
from .typesetting import (
    PLAIN,
    Formula,
    Line,
    Notation,
    Section,
    digits_to_tell_apart,
    with_formulas,
)

_MOST_INPUTS = 16  # entries of a vector
_MOST_LISTED = 24  # neurons, or classes
_MOST_DISTANCES = 12  # that are all written out
_WIDEST = 80  # characters of a matrix, which cannot break over two lines
_LONGEST_ROOT = 85  # characters; nor can a root sign
_MEANS_ERROR = 1e-14  # in standard deviations: a mean that is nearer to 0 is 0

_EUCLIDEAN = (
    r"The distance from $p$ to neuron $k$ is Euclidean: $d_k = \sqrt{\sum_r (p_r - w_{k,r})^2}$, "
    "where $r$ runs over the inputs."
)
_WINNER = "The nearest neuron is the winner. In any ranking, a tie goes to the first neuron."
_LAYERS = [
    "Column $k$ of $W_{32}$ has a 1 in the row of neuron $k$'s class, counting classes from 1.",
    r"The competitive layer's net input $H_v = \mathrm{negdist}(W_{21}, p)$ is the column of the "
    r"negative distances $-d_k$. Its output $H_a = \mathrm{compet}(H_v)$ has a 1 for the winner, "
    "and 0 for each other neuron.",
    "The network's output $y = W_{32} H_a$ has a 1 in the row of the winner's class.",
]


def class_name(classNames: list[str] | None, k: int) -> str:
    """Return what follows the word "class": its name or its number."""
    return one_line(classNames[k - 1]) if classNames else str(k)


class Writer:
    """Writes for one of the two views, and numbers the neurons from `first`.

    The prototype view has a row vector for each neuron. The network view (`as_layers`) has the
    matrices W21 and W32, and column vectors.
    """

    def __init__(self, net: Network, notation: Notation, as_layers: bool, first: int = 1) -> None:
        self.net, self.notation, self.as_layers, self._first = net, notation, as_layers, first
        self._layers, self._scaling = layers_of(net), net.processSettings
        S1, R = net.W21.shape
        self._inputs, self._neurons = ends(R, _MOST_INPUTS), ends(S1, _MOST_LISTED)
        self._outputs = ends(self._layers.S2, _MOST_LISTED)

    def vector(self, values: Floats) -> str:
        """Write a sample, or anything else that has an entry for each input."""
        write = self.notation.column if self.as_layers else self.notation.row
        return write(values, self._inputs)

    def class_label(self, k: int) -> str:
        return "no class" if k == NO_CLASS else f"class {class_name(self.net.classNames, k)}"

    # The network

    def given(self, W21: Floats, question: bool) -> list[Section]:
        """Open a sheet, in TeX: give the network, and say what each of its symbols means."""
        (S1, R), S2 = W21.shape, self._layers.S2
        if question and (R > _MOST_INPUTS or max(S1, S2) > _MOST_LISTED):
            raise ValueError(
                f"a question must show every number, so it can have {_MOST_INPUTS} inputs, "
                f"{_MOST_LISTED} neurons and {_MOST_LISTED} classes, but net has {R}, {S1} and {S2}"
            )
        sample = "scaled sample" if self._scaling else "sample"
        names = with_formulas(
            f"Neuron $k$ has the weights $w_k$ and a class. A {sample} is called $p$."
        )
        lines = [names, *self.inputs(), *self.start(W21)]
        if self._first == 0:
            lines.append(["Neurons are numbered from 0."])
        if self.as_layers and self.net.classNames:
            lines.append([f"In order, the classes are {listed(self.net.classNames, most=S2)}."])
        lines += self._metric() if self.net.metric else [with_formulas(_EUCLIDEAN)]
        lines += map(with_formulas, [_WINNER, *_LAYERS] if self.as_layers else [_WINNER])
        return [Section("The network", lines), *self.scaling()]

    def inputs(self) -> Iterator[Line]:
        names, R, most = self.net.inputNames, self.net.W21.shape[1], _MOST_INPUTS
        if names:
            yield [f"The inputs are {listed(names, most=most)}."]
        if most < R:
            yield [f"All {R} inputs count, but only the first {most - 2} and the last show."]

    def start(self, W21: Floats) -> Iterator[Line]:
        """Write both layers' weights."""
        yield from self.weights(W21)
        if self.as_layers:
            n = self.notation
            W32 = n.matrix(self._layers.W32, self._outputs, self._neurons)
            yield [Formula(n.symbol("W", 32), W32)]
            w, whole = n.symbol("w", "k"), n.symbol("W", 21)
            yield with_formulas(
                f"The weights ${w}$ of neuron $k$ are row $k$ of ${whole}$, written as a column."
            )

    def weights(self, W21: Floats) -> Iterator[Line]:
        """Write W21 as a matrix in the network view, if it fits a page; else neuron by neuron."""
        n = self.notation
        if self.as_layers and self._fits(W21, self._neurons):
            yield [Formula(n.symbol("W", 21), n.matrix(W21, self._neurons, self._inputs))]
            return
        for k in self._neurons:
            if k is None:
                yield [Formula(n.dots)]
            else:
                w = Formula(n.symbol("w", k + self._first), n.row(W21[k], self._inputs))
                yield [w, f", {self.class_label(self._layers.classes.item(k))}"]

    def _fits(self, matrix: Floats, rows: Sequence[int | None]) -> bool:
        cells = [PLAIN.entries(matrix[k], self._inputs) for k in rows if k is not None]
        return sum(2 + max(map(len, column)) for column in zip(*cells, strict=True)) <= _WIDEST

    def _metric(self) -> Iterator[Line]:
        assert self.net.metric is not None
        n, classes = self.notation, self._layers.classes
        yield with_formulas(r"Neuron $k$ is at the distance $d_k = \Vert \Omega (p - w_k) \Vert$.")
        for omega, neurons in self.net.metric.groups(classes):
            whose = "" if neurons.all() else f"For {self.class_label(classes[neurons].item(0))}, "
            if omega.ndim == 1:
                yield [Formula(r"\Omega"), " is diagonal, with ", Formula(self.vector(omega))]
            elif self._fits(omega, self._inputs):
                yield [whose, Formula(r"\Omega", n.matrix(omega, self._inputs, self._inputs))]
            else:
                yield [whose, Formula(r"\Omega"), " has these rows:"]
                for r in self._inputs:
                    yield [Formula(n.dots if r is None else n.row(omega[r], self._inputs))]

    def scaling(self) -> list[Section]:
        """Return a section on the network's scaling, if it has any."""
        if self._scaling is None:
            return []
        return [Section("Scaling", [*_scaling_settings(self.notation, self.vector, self._scaling)])]

    # A sample's way through it

    def sample(self, x: Floats, target: int | None = None) -> Line:
        """Write a sample in the data's units, and its class."""
        line: Line = [Formula("x" if self._scaling else "p", self.vector(x))]
        if target is None:
            return line
        if not self.as_layers:
            return [*line, f", {self.class_label(target)}"]
        t = self.notation.column(one_hot(np.array([target]), self._layers.S2), self._outputs)
        return [*line, ", ", Formula("t", t), f" ({self.class_label(target)})"]

    def scaled(self, x: Floats, p: Floats) -> Iterator[Line]:
        if self._scaling:
            yield [scaling_formula(self.notation, self.vector, self._scaling, x, p)]

    def distances(
        self, W21: Floats, p: Floats, distances: Distances, contenders: Sequence[int] = ()
    ) -> Iterator[Line]:
        """Work out each distance. Of many, only the nearest and the contenders' are shown."""
        n, d = self.notation, distances.exact
        nearest = d.argsort(kind="stable")[: len(d) if len(d) <= _MOST_DISTANCES else 3]
        neurons = sorted({*nearest.tolist(), *contenders})
        digits = digits_to_tell_apart(*d[nearest[[0, min(1, len(d) - 1)]]])
        for k in neurons:
            symbol, squares = n.symbol("d", k + self._first), self._squares(n, W21, p, k)
            total, result = n.number(d[k] * d[k], digits), n.number(d[k], digits)
            if self.net.metric:
                [(omega, _)] = self.net.metric.groups(self._layers.classes[[k]])
                projected = self.vector(project(omega, (p - W21[k])[:, None]))
                general = rf"\Vert \Omega (p - {n.symbol('w', k + self._first)}) \Vert"
                yield [Formula(symbol, general, rf"\left\Vert {projected} \right\Vert", result)]
            elif len(self._squares(PLAIN, W21, p, k)) <= _LONGEST_ROOT:
                yield [Formula(symbol, n.sqrt(squares), n.sqrt(total), result)]
            else:
                yield [Formula(f"{symbol}^2", squares, total), ", so ", Formula(symbol, result)]
        if len(neurons) < len(d):
            yield [f"The other {len(d) - len(neurons)} neurons do not contend, and are left out."]

    def _squares(self, n: Notation, W21: Floats, p: Floats, k: int) -> str:
        def square(r: int) -> str:
            sign = "+" if W21[k, r] < 0 else "-"
            return n.unbroken(f"({n.number(p[r])} {sign} {n.number(abs(W21[k, r]))})^2")

        return " + ".join(n.dots if r is None else square(r) for r in self._inputs)

    def signals(self, d: Distances, target: int = NO_CLASS) -> Iterator[Line]:
        """Write Hv, Ha and y."""
        n, (layers, p), winner = self.notation, d.on_a_line(self._layers), int(d.exact.argmin())
        signals, neurons = layers.forward(p[:, None]), shown(len(d.exact), 10, [winner])
        outputs = shown(layers.S2, 10, [k - 1 for k in (target, layers.classes.item(winner)) if k])
        W21, W32 = n.symbol("W", 21), n.symbol("W", 32)
        Hv, Ha = n.symbol("H", "v"), n.symbol("H", "a")
        firing = n.column(signals.Ha, neurons)
        product = f"{n.matrix(layers.W32, outputs, neurons)} {firing}"

        yield [Formula(Hv, f"{n.word('negdist')}({W21}, p)", n.column(signals.Hv, neurons))]
        yield [Formula(Ha, f"{n.word('compet')}({Hv})", firing), f". {self.who_wins(d)}."]
        yield [Formula("y", f"{W32} {Ha}", product, n.column(signals.Y, outputs))]

    def who_wins(self, d: Distances) -> str:
        winner, *tied = d.ties(int(d.exact.argmin()))
        reason = ", as the first of those that tie" if tied else ""
        return f"Neuron {winner + self._first} wins{reason}"

    def rounded_ties(self, d: Distances, contenders: Sequence[int] = ()) -> Iterator[Line]:
        """Note each tie of the winner or a contender that only rounding breaks."""
        for tie in dict.fromkeys(tuple(d.ties(k)) for k in [int(d.exact.argmin()), *contenders]):
            if np.ptp(computed := d.computed[list(tie)]) > 0:
                places = max(1, min(len(tie) - 1, len({*tie} & {*contenders})))
                picks = np.take(tie, computed.argsort(kind="stable")[:places]) + self._first
                which = listed(picks, ", then neuron ")
                yield [f"A computer can differ at this tie: its rounding picks neuron {which}."]


def scaling_formula(
    n: Notation, vector: Callable[[Floats], str], scaling: Scaling, x: Floats, p: Floats
) -> Formula:
    """Work out p from x. `vector` writes an array that has an entry for each input."""
    xoffset, gain, yoffset = scaling.terms()
    xoffset = zeroed(xoffset, _MEANS_ERROR / gain)
    filled_in = f"{n.difference(vector(x), vector(xoffset))} {n.times_each} {vector(gain)}"
    if yoffset.any():
        filled_in += f" + {vector(yoffset)}"
    return Formula("p", f"{n.word(scaling.name)}(x)", filled_in, vector(p))


def _scaling_settings(
    n: Notation, vector: Callable[[Floats], str], scaling: Scaling
) -> Iterator[Line]:
    """Say how a sample is scaled, and where the numbers come from."""
    if isinstance(scaling, MinMaxSettings):
        measured = "least and greatest value"
        fields = {"xmin": scaling.xmin, "xmax": scaling.xmax}
        gain = f"{n.number(scaling.yrange)} / ({n.word('xmax')} - {n.word('xmin')})"
        yoffset, is_constant = scaling.ymin, scaling.xrange == 0
    else:
        assert isinstance(scaling, StdSettings)
        measured = "mean and standard deviation"
        fields = {"xmean": zeroed(scaling.xmean, _MEANS_ERROR / scaling.gain), "xstd": scaling.xstd}
        gain = f"{n.number(scaling.ystd)} / {n.word('xstd')}"
        yoffset, is_constant = scaling.ymean, scaling.xstd == 0

    xoffset, _ = fields
    rule = f"(x - {n.word(xoffset)}) {n.times_each} {n.word('gain')}"
    if yoffset:
        rule += f" {'+' if yoffset > 0 else '-'} {n.number(abs(yoffset))}"
    yield ["The weights and the distances are calculated on scaled values."]
    yield [f"Entry by entry, {scaling.name} scales a sample x to ", Formula("p", rule)]
    yield [f"It has learned each input's {measured}:"]
    for name, values in fields.items():
        yield [Formula(n.word(name), vector(values))]
    yield [Formula(n.word("gain"), gain, vector(scaling.gain))]
    if is_constant.any():
        yield ["An input that was constant is left as it is."]
