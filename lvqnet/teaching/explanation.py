"""`explain`: the forward pass for one sample, with the numbers filled in."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from textwrap import dedent

import numpy as np
from numpy.typing import ArrayLike

from ..checks import listed, matrices
from ..core.arrays import Floats, Ints
from ..core.distance import Metric, project
from ..core.layers import NO_CLASS, Layers
from ..plots.numbering import checked_first, numbered_input
from ..text.escaping import for_math
from ..text.layout import aligned, one_line
from ..text.truncation import ends, shown
from ..toolbox.magnitudes import require_measurable
from ..toolbox.network import Network, inputs_for, layers_of, mode_of, scaled
from .rounding import Distances, Rounding, zeroed
from .typesetting import (
    PLAIN,
    TEX,
    Formula,
    Notation,
    Positions,
    Section,
    Sheet,
    with_formulas,
    wrapped,
)
from .writer import Writer, class_name, scaling_formula

_MOST_CONTRIBUTIONS = 10
_CONTRIBUTION_HEADINGS = ["input", "p", "winner", "rival", "contribution"]


@dataclass(frozen=True, eq=False, repr=False)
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
    rival : int or None
        With a learned metric, the position of the nearest neuron of another class.
    contributions : ndarray, shape (R,), or None
        Each input's part in the rival's squared distance less the winner's, to which they add up.
        A positive one speaks for the winner.
    """

    x: Floats
    p: Floats
    Hv: Floats
    Ha: Floats
    y: Floats
    rival: int | None
    contributions: Floats | None
    _net: Network
    _first: int
    _distances: Distances
    _shown_p: Floats  # these two have 0 for a number that is only rounding error
    _shown_W21: Floats
    _title = "A forward pass"

    @property
    def winner(self) -> int:
        """The position of the neuron that fires."""
        return int(self.Ha.argmax())

    @property
    def W21(self) -> Floats:
        """The neurons' positions, S1 x R."""
        return self._net.W21

    @property
    def W32(self) -> Floats:
        """The neurons' classes, S2 x S1."""
        return self._net.W32

    @property
    def classes(self) -> Ints:
        """Each neuron's class."""
        return self._net.neuronClasses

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
                f"{self._class_of(self.rival)}, at {PLAIN.number(far)} "
                f"against {PLAIN.number(near)}.",
                f"The squared distances differ by {PLAIN.number(far * far - near * near)}. "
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

    def _sections(self, n: Notation, question: bool) -> list[Section]:
        writer, d = Writer(self._net, n, True, self._first), self._distances
        x, p, W21 = self.x[:, 0], self._shown_p[:, 0], self._shown_W21
        given, lines = writer.given(W21, question), [writer.sample(x)]
        if question:
            lines.append(
                with_formulas("Work out $H_v$, $H_a$ and $y$ for this sample. Name its class.")
            )
        else:
            output = writer.class_label(self.classes.item(int(d.exact.argmin())))
            lines += [*writer.scaled(x, p), *writer.distances(W21, p, d), *writer.signals(d)]
            lines += [[f"The network gives the sample {output}."], *writer.rounded_ties(d)]
        return [*given, Section("The task" if question else "The answer", lines)]

    def _contribution_rows(self, n: Notation) -> list[list[str]]:
        """Return a row for each of the inputs that count most."""
        if self.rival is None or self.contributions is None:
            return []
        columns = np.stack([self.p[:, 0], *self.W21[[self.winner, self.rival]], self.contributions])
        order = np.argsort(-np.abs(self.contributions), kind="stable").tolist()
        # A row for "1 others" would save no room.
        most = len(order) if len(order) == _MOST_CONTRIBUTIONS + 1 else _MOST_CONTRIBUTIONS
        rows = [[self._input(r), *map(n.number, columns[:, r])] for r in order[:most]]
        if rest := order[most:]:
            rows += [[f"{len(rest)} others", "", "", "", n.number(self.contributions[rest].sum())]]
        return rows

    def _positions(self) -> tuple[Positions, Positions, Positions]:
        """Return the inputs, neurons and outputs to show."""
        contenders = [k for k in (self.winner, self.rival) if k is not None]
        return (
            ends(len(self.p), 6),
            shown(len(self.Hv), 10, contenders),
            shown(len(self.y), 10, self.y.nonzero()[0].tolist()),
        )

    def _sample(self, n: Notation, inputs: Positions, names: str) -> list[Formula]:
        """Return the sample, with the column of the inputs' names, and then any scaling."""
        column = partial(n.column, positions=inputs)
        given = [names, column(self.x)] if self._net.inputNames else [column(self.x)]
        if (scaling := self._net.processSettings) is None:
            return [Formula("p", *given)]
        return [Formula("x", *given), scaling_formula(n, column, scaling, self.x, self._shown_p)]

    def __repr__(self) -> str:
        inputs, neurons, outputs = self._positions()
        distance = "negdist(W21, p)" if self._net.metric is None else "-|omega (p - w)|"
        table = [["neuron", "class", "row of W21", f"Hv = {distance}", "Ha = compet(Hv)"]]
        rows_of_W21 = [PLAIN.entries(self._shown_W21[k], inputs) for k in neurons if k is not None]
        weights = iter(_flush_right(rows_of_W21).splitlines())
        for k in neurons:
            if k is None:
                table.append(["...", "", "", "", ""])
            else:
                Hv, Ha = PLAIN.number(-self._distances.exact[k]), PLAIN.number(self.Ha.item(k))
                table.append([str(k + self._first), self._class_of(k), next(weights), Hv, Ha])
        names = f"[{'; '.join(map(self._input, inputs))}]"
        lines = [
            *(wrapped([formula]) for formula in self._sample(PLAIN, inputs, names)),
            _flush_right(table),
            wrapped([Formula("y", "W32 Ha", PLAIN.column(self.y, outputs))]),
            *self._verdict(),
        ]
        if rows := self._contribution_rows(PLAIN):
            lines.append(_flush_right([_CONTRIBUTION_HEADINGS, *rows]))
        return "\n".join(lines)

    def _repr_latex_(self) -> str:
        inputs, neurons, outputs = self._positions()
        p, y = TEX.column(self._shown_p, inputs), TEX.column(self.y, outputs)
        Hv, Ha = TEX.column(-self._distances.exact, neurons), TEX.column(self.Ha, neurons)
        W21 = TEX.matrix(self._shown_W21, neurons, inputs)
        W32 = TEX.matrix(self.W32, outputs, neurons)
        names = TEX.table([[for_math(self._input(r))] for r in inputs])
        negdist = TEX.word("negdist") + ("" if self._net.metric is None else r"_\Omega")
        formulas = [
            *self._sample(TEX, inputs, rf"\left[{names}\right]"),
            Formula("H_v", f"{negdist}(W_{{21}}, p)", rf"{negdist}\left({W21}, {p}\right)", Hv),
            Formula("H_a", f"{TEX.word('compet')}(H_v)", Ha),
            Formula("y", "W_{32} H_a", f"{W32} {Ha}", y),
        ]
        lines = [str(formula).replace("=", "&=", 1) for formula in formulas]
        lines += [f"&{for_math(sentence)}" for sentence in self._verdict()]
        if rows := self._contribution_rows(TEX):
            rows = [[for_math(name), *numbers] for name, *numbers in rows]
            lines.append(f"&{TEX.table([[*map(for_math, _CONTRIBUTION_HEADINGS)], *rows])}")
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
    layers, first = layers_of(net), checked_first(first)
    x = matrices.one_sample(inputs_for(net, p, "p")).copy()
    p = scaled(net, x, "p")
    require_measurable(p, layers.W21, mode_of(net))
    with np.errstate(over="ignore", invalid="ignore"):
        Hv, Ha, y = layers.forward(p)
        rounding = Rounding(net)
        distances = rounding.distances(layers, p[:, 0])
    tidy = zeroed(p, rounding.error_in(p.T).T), zeroed(net.W21.copy(), rounding.in_weights)
    winner = Ha.argmax(axis=0)

    rival = contributions = None
    others = np.flatnonzero(layers.classes != layers.outputs(winner))
    if layers.metric is not None and len(others):
        rival = others.item(int(Hv[others].argmax()))
        lost, won = (_terms_by_input(layers.metric, layers, k, p) for k in (rival, winner.item()))
        contributions = lost - won
    return Explanation(x, p, Hv, Ha, y, rival, contributions, net.copy(), first, distances, *tidy)


def _terms_by_input(metric: Metric, layers: Layers, neuron: int, p: Floats) -> Floats:
    """Split a neuron's squared distance, v' omega' omega v with v = p - w, into a term an input."""
    [(omega, _)] = metric.groups(layers.classes[[neuron]])
    v = p - layers.W21[neuron, :, None]
    return (v * project(omega.T, project(omega, v)))[:, 0]
