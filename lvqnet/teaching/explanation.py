"""`explain`: the forward pass for one sample, with the numbers filled in."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from ..core.arrays import Floats, Ints
from ..core.layers import compet, one_hot
from ..toolbox import matrices
from ..toolbox.elision import ends, shown
from ..toolbox.network import Network, layers_of, samples_for


@dataclass(frozen=True, eq=False, repr=False)
class Explanation:
    """One forward pass. It prints as aligned text, and a notebook typesets it.

    Attributes
    ----------
    p : ndarray, shape (R, 1)
    Hv, Ha : ndarray, shape (S1, 1)
        The competitive layer's net input and output.
    y : ndarray, shape (S2, 1)
    W21, W32, classes : ndarray
        The weights, and each neuron's class.
    """

    p: Floats
    Hv: Floats
    Ha: Floats
    y: Floats
    W21: Floats
    W32: Floats
    classes: Ints

    @property
    def winner(self) -> int:
        """The position of the neuron that fires."""
        return int(self.Ha.argmax())

    def _verdict(self) -> str:
        k = self.classes[self.winner]
        return f"Neuron {self.winner} is nearest" + (
            f", so p is in class {k}." if k else ". It has no class, so no output fires."
        )

    def _rows(self) -> tuple[list[int | None], list[int | None], list[int | None]]:
        """Return the inputs, neurons and outputs to show."""
        firing = self.y.nonzero()[0].tolist()
        return (
            ends(len(self.p), 6),
            shown(len(self.Hv), 10, [self.winner]),
            shown(len(self.y), 10, firing),
        )

    def __repr__(self) -> str:
        inputs, neurons, outputs = self._rows()

        def cells(values: Floats, positions: list[int | None]) -> list[str]:
            return ["..." if i is None else f"{values.flat[i] + 0:.5g}" for i in positions]

        table = [["neuron", "class", "row of W21", "Hv = negdist(W21, p)", "Ha = compet(Hv)"]]
        weights = iter(_aligned([cells(self.W21[k], inputs) for k in neurons if k is not None]))
        for k in neurons:
            if k is None:
                table.append(["...", "", "", "", ""])
            else:
                Hv, Ha = cells(self.Hv, [k]), cells(self.Ha, [k])
                table.append([str(k), str(self.classes[k] or "none"), next(weights), *Hv, *Ha])
        return "\n".join(
            [
                f"p = [{'; '.join(cells(self.p, inputs))}]",
                *map(str.rstrip, _aligned(table)),
                f"y = W32 Ha = [{'; '.join(cells(self.y, outputs))}]",
                self._verdict(),
            ]
        )

    def _repr_latex_(self) -> str:
        inputs, neurons, outputs = self._rows()
        p, Hv, Ha, y = (
            _typeset(column, rows, [0])
            for column, rows in [
                (self.p, inputs),
                (self.Hv, neurons),
                (self.Ha, neurons),
                (self.y, outputs),
            ]
        )
        W21, W32 = _typeset(self.W21, neurons, inputs), _typeset(self.W32, outputs, neurons)
        lines = [
            rf"H_v &= \mathrm{{negdist}}(W_{{21}}, p)"
            rf" = \mathrm{{negdist}}\left({W21}, {p}\right) = {Hv}",
            rf"H_a &= \mathrm{{compet}}(H_v) = {Ha}",
            rf"y &= W_{{32}} H_a = {W32} {Ha} = {y}",
            rf"&\text{{{self._verdict()}}}",
        ]
        return r"$$\begin{aligned}" + r" \\ ".join(lines) + r"\end{aligned}$$"


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.rjust, row, widths)) for row in rows]


def _typeset(matrix: Floats, rows: list[int | None], columns: list[int | None]) -> str:
    def entry(i: int | None, j: int | None) -> str:
        if i is None or j is None:
            return r"\vdots" if i is None else r"\cdots"
        digits, _, exponent = f"{matrix[i, j] + 0:.5g}".replace("inf", r"\infty").partition("e")
        return rf"{digits} \cdot 10^{{{int(exponent)}}}" if exponent else digits

    body = r" \\ ".join(" & ".join(entry(i, j) for j in columns) for i in rows)
    return rf"\left[\begin{{array}}{{{'r' * len(columns)}}} {body} \end{{array}}\right]"


def explain(net: Network, p: ArrayLike) -> Explanation:
    """Follow one sample through the three layers.

    Parameters
    ----------
    net : Network
    p : array_like, shape (R,) or (R, 1)

    Returns
    -------
    Explanation
        With the columns `Hv`, `Ha` and `y`.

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
    layers = layers_of(net).copy()
    p = matrices.one_sample(samples_for(net, p, "p")).copy()
    Hv = -layers.distances(p)
    Ha = one_hot(compet(Hv) + 1, len(Hv))
    return Explanation(p, Hv, Ha, layers.W32 @ Ha, layers.W21, layers.W32, net.neuronClasses)
