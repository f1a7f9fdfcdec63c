"""`explain`: the forward pass for one sample, with the numbers filled in."""

from __future__ import annotations

from textwrap import dedent

import numpy as np
from numpy.typing import ArrayLike

from ..checks import listed, matrices
from ..core.arrays import Floats
from ..core.distance import project
from ..core.layers import NO_CLASS
from ..plots.numbering import checked_first, numbered_input
from ..text.escaping import for_math
from ..text.layout import aligned, one_line, shown
from ..toolbox.network import Network, as_network, inputs_for, layers_of, mode_of, scaled
from ..toolbox.ranges import require_measurable
from . import typesetting
from .rounding import Rounding, zeroed
from .typesetting import Section, Sheet, column, entries, matrix, number, tex, tex_table, wrapped
from .writer import Writer, class_name

_MOST_CONTRIBUTIONS = 10


class Explanation(Sheet):
    """One forward pass. It prints as aligned text, and a notebook typesets it.

    Its numbers and its winner are those of `sim`. As an answer key, from `to_markdown` or
    `to_latex`, it decides a tie as exact arithmetic does.

    Attributes
    ----------
    x, p : ndarray, shape (R, 1)
        The sample in the data's units, and after the network's scaling, if it has any.
    Hv, Ha : ndarray, shape (S1, 1)
        The competitive layer's net input and output.
    y : ndarray, shape (S2, 1)
    winner : int
        The position of the neuron that fires.
    W21, W32, classes : ndarray, shapes (S1, R), (S2, S1) and (S1,)
        The neurons' positions, and their classes as columns and as numbers.
    rival : int or None
        With a learned metric, the position of the nearest neuron of another class.
    contributions : ndarray, shape (R,), or None
        Each input's part in the rival's squared distance less the winner's, to which they add up.
        A positive one speaks for the winner.
    """

    _title = "A forward pass"

    def __init__(self, net: Network, x: Floats, first: int) -> None:
        layers, p = layers_of(net), scaled(net, x, "p")
        require_measurable(p, layers.W21, mode_of(net))
        with np.errstate(over="ignore", invalid="ignore"):
            self.Hv, self.Ha, self.y = layers.forward(p)
            rounding = Rounding(net)
            self._distances = rounding.distances(layers, p[:, 0])
        self.x, self.p, self.winner = x, p, int(self.Ha.argmax())
        self.W21, self.W32, self.classes = net.W21, net.W32, net.neuronClasses

        self.rival: int | None = None
        self.contributions: Floats | None = None
        others = np.flatnonzero(self.classes != self.classes[self.winner])
        if net.metric is not None and len(others):
            self.rival = others.item(int(self.Hv[others].argmax()))
            self.contributions = _terms(net, self.rival, p) - _terms(net, self.winner, p)

        # What a display shows. These two arrays have 0 for a number that is only rounding error.
        self._shown_p = zeroed(p[:, 0], rounding.error_in(p[:, 0]))
        self._shown_W21 = zeroed(net.W21, rounding.in_weights)
        self._net, self._first, self._brief = net, first, Writer(net, True, first, most=6)
        contenders = [k for k in (self.winner, self.rival) if k is not None]
        self._neurons = shown(len(self.Hv), 10, contenders)
        self._outputs = shown(len(self.y), 10, self.y.nonzero()[0].tolist())

    def _class_of(self, neuron: int) -> str:
        k = self.classes.item(neuron)
        return "none" if k == NO_CLASS else class_name(self._net.classNames, k)

    def _input(self, r: int | None) -> str:
        if r is None:
            return "..."
        names = self._net.inputNames
        return one_line(names[r]) if names else numbered_input(r, self._first)

    def _verdict(self) -> list[str]:
        nearest = f"Neuron {self.winner + self._first} is nearest"
        if self.classes[self.winner] == NO_CLASS:
            return [f"{nearest}. It has no class, so no output fires.", *self._tie()]
        sentences = [f"{nearest}, so p is in class {self._class_of(self.winner)}.", *self._tie()]
        if self.rival is not None:
            near, far = -self.Hv[[self.winner, self.rival], 0]
            sentences += [
                f"Its nearest rival is neuron {self.rival + self._first}, of class "
                f"{self._class_of(self.rival)}, at {number(far)} against {number(near)}.",
                f"The squared distances differ by {number(far * far - near * near)}. "
                "A positive contribution speaks for the winner.",
            ]
        return sentences

    def _tie(self) -> list[str]:
        """Name the neurons that tie with the winner, and say what decided."""
        tied = self._distances.ties(self.winner)
        if not len(others := tied[tied != self.winner] + self._first):
            return []
        tie = f"It ties with neuron{'s' * (len(others) > 1)} {listed(others, most=6)}"
        if np.ptp(self.Hv[tied]) == 0:
            return [f"{tie}, and wins because it comes first."]
        by_hand = f"By hand, a tie goes to the first: neuron {tied[0] + self._first}."
        return [f"{tie}, and a computer's rounding decided.", by_hand]

    def _sections(self, question: bool) -> list[Section]:
        writer, d = Writer(self._net, True, self._first), self._distances
        x, p, W21 = self.x, self._shown_p, self._shown_W21
        given, lines = writer.given(W21, question), [writer.sample(x)]
        if question:
            lines.append("Work out $Hv$, $Ha$ and $y$ for this sample. Name its class.")
        else:
            output = writer.class_label(self.classes.item(d.winner))
            lines += [*writer.scaled(x, p), *writer.distances(W21, p, d), *writer.signals(d)]
            lines += [f"The network gives the sample {output}.", *writer.rounded_ties(d)]
        return [*given, ("The task" if question else "The answer", lines)]

    def _contribution_table(self) -> list[list[str]]:
        """Return headings, and a row for each of the inputs that count most."""
        if self.rival is None or self.contributions is None:
            return []
        columns = np.stack([self.p[:, 0], *self.W21[[self.winner, self.rival]], self.contributions])
        order = np.argsort(-np.abs(self.contributions), kind="stable").tolist()
        # A row for "1 others" would save no room.
        most = len(order) if len(order) == _MOST_CONTRIBUTIONS + 1 else _MOST_CONTRIBUTIONS
        rows = [[self._input(r), *map(number, columns[:, r])] for r in order[:most]]
        if rest := order[most:]:
            rows += [[f"{len(rest)} others", "", "", "", number(self.contributions[rest].sum())]]
        return [["input", "p", "winner", "rival", "contribution"], *rows]

    def __repr__(self) -> str:
        brief, neurons = self._brief, self._neurons
        distance = "negdist(W21, p)" if self._net.metric is None else "-|omega (p - w)|"
        table = [["neuron", "class", "row of W21", f"Hv = {distance}", "Ha = compet(Hv)"]]
        rows = [entries(self._shown_W21[k], brief.inputs) for k in neurons if k is not None]
        weights = iter(_flush_right(rows).splitlines())
        for k in neurons:
            if k is None:
                table.append(["...", "", "", "", ""])
            else:
                Hv, Ha = number(-self._distances.exact[k]), number(self.Ha.item(k))
                table.append([str(k + self._first), self._class_of(k), next(weights), Hv, Ha])
        sample = brief.sample(self.x)
        if self._net.inputNames:
            names = typesetting.verbatim("; ".join(map(self._input, brief.inputs)))
            sample = sample.replace("=", f"= [{names}] =")
        lines = [*map(wrapped, [sample, *brief.scaled(self.x, self._shown_p)]), _flush_right(table)]
        lines += [wrapped(f"$y = W32 Ha = {column(self.y, self._outputs)}$"), *self._verdict()]
        if table := self._contribution_table():
            lines.append(_flush_right(table))
        return "\n".join(lines)

    def _repr_latex_(self) -> str:
        brief, neurons, outputs = self._brief, self._neurons, self._outputs
        W21, p = matrix(self._shown_W21, neurons, brief.inputs), brief.vector(self._shown_p)
        Hv, Ha = column(-self._distances.exact, neurons), column(self.Ha, neurons)
        negdist = "negdist" if self._net.metric is None else r"negdist_\Omega"
        formulas = [
            brief.sample(self.x),
            *brief.scaled(self.x, self._shown_p),
            f"Hv = {negdist}(W21, p) = {negdist}({W21}, {p}) = {Hv}",
            f"Ha = compet(Hv) = {Ha}",
            f"y = W32 Ha = {matrix(self.W32, outputs, neurons)} {Ha} = {column(self.y, outputs)}",
        ]
        lines = [tex(formula.strip("$")).replace("=", "&=", 1) for formula in formulas]
        if self._net.inputNames:
            names = tex_table([[for_math(self._input(r))] for r in brief.inputs])
            lines[0] = lines[0].replace("=", rf"= \left[{names}\right] =")
        lines += [f"&{for_math(sentence)}" for sentence in self._verdict()]
        if table := self._contribution_table():
            rows = [[for_math(name), *map(tex, numbers)] for name, *numbers in table[1:]]
            lines.append(f"&{tex_table([[*map(for_math, table[0])], *rows])}")
        return r"$$\begin{aligned}" + r" \\ ".join(lines) + r"\end{aligned}$$"


def _flush_right(rows: list[list[str]]) -> str:
    return dedent(aligned(rows, left=0))


def explain(net: Network, p: ArrayLike, *, first: int = 0) -> Explanation:
    """Follow one sample through the three layers.

    For a network from `fitlvq`, it also names the nearest neuron of another class, and says how
    much each input spoke for the winner and against that rival. With v = p - w, a neuron's squared
    distance is the sum over the inputs of v[i] (omega' omega v)[i]. An input's contribution is its
    term for the rival less its term for the winner, so it does not depend on the inputs' units.
    Where a full matrix couples two inputs, each gets half of their joint term.

    Parameters
    ----------
    net : Network
    p : array_like, shape (R,) or (R, 1)
        In the data's units. If the network has a `processFcn`, its scaling is the first step.
    first : {0, 1}
        The number by which the text calls the first neuron and the first input.

    Returns
    -------
    Explanation
        With the columns `Hv`, `Ha` and `y`, the `winner`, and with a learned metric the `rival`
        and the `contributions`. `to_markdown()` and `to_latex()` give it as an answer key, and with
        ``question=True`` as the question.

    Examples
    --------
    >>> explain(Network([[2, 2], [1, 5], [6, 4]], [[1, 1, 0], [0, 0, 1]]), [2, 3])
    p = [2; 3]
    neuron  class  row of W21  Hv = negdist(W21, p)  Ha = compet(Hv)
         0      1        2  2                    -1                1
         1      1        1  5               -2.2361                0
         2      2        6  4               -4.1231                0
    y = W32 Ha = [1; 0]
    Neuron 0 is nearest, so p is in class 1.
    """
    x = matrices.one_sample(inputs_for(as_network(net), p, "p"))
    return Explanation(net.copy(), x.copy(), checked_first(first))


def _terms(net: Network, neuron: int, p: Floats) -> Floats:
    """Split a neuron's squared distance, v' omega' omega v with v = p - w, into a term an input."""
    assert net.metric is not None
    [(omega, _)] = net.metric.groups(net.neuronClasses[[neuron]])
    v = p - net.W21[neuron, :, None]
    return (v * project(omega.T, project(omega, v)))[:, 0]
