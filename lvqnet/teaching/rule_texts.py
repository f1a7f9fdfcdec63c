"""What a sheet says of each rule: the rule in full, and how a step arrives at its rates.

A rule needs no entry here. Without one, a sheet quotes its docstring and states its rates.
"""

import inspect
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..core.arrays import Ints
from ..core.layers import NO_CLASS
from ..core.rules import Contest, Rates, Rule, glvq_terms
from ..toolbox.own_rule import OwnRule
from .typesetting import Formula, Line, Notation, with_formulas

_WINDOW = (
    "Let neuron $i$ be the winner, and neuron $j$ the runner-up, which is the next nearest. The "
    r"sample is inside the window if $d_i / d_j > (1 - \mathrm{window}) / (1 + \mathrm{window})$. "
    "On the window's edge, or if both distances are 0, it is outside."
)
_LVQ1 = "If the winner is right, pull it. If it is wrong, push it."
_LVQ21 = "Inside the window, if just one of the two is right, pull that one and push the other."
_STATEMENTS = {
    "learnlv1": [_LVQ1],
    "learnlv2": [
        "This is not Kohonen's LVQ2, which acts only on a wrong winner and a right runner-up.",
        "Inside the window, if the winner is right, pull it and push the runner-up, whatever the "
        "runner-up's class. If the winner is wrong, push it and pull the runner-up, provided that "
        "the runner-up is right or has the winner's class.",
    ],
    "learnlv20": [
        "Inside the window, if the winner is wrong and the runner-up is right, push the winner and "
        "pull the runner-up."
    ],
    "learnlv21": [_LVQ21],
    "learnlv3": [
        _LVQ21,
        r"If both are right, whether or not the sample is inside the window, pull both at the rate "
        r"$\epsilon \times \alpha$ in place of $\alpha$.",
    ],
    "learnolv1": [
        _LVQ1,
        r"Neuron $k$ moves at its own rate $\alpha_k$, which starts at $\alpha$, and is lowered to "
        r"$\alpha$ whenever it is higher. After a pull, it becomes $\alpha_k / (1 + \alpha_k)$. "
        r"After a push, it becomes $\mathrm{min}(\alpha_k / (1 - \alpha_k), \alpha)$.",
    ],
    "learnglvq": [
        "Let neuron $i$ be the nearest right one, with $a = d_i^2$, and neuron $j$ the nearest "
        r"wrong one, with $b = d_j^2$. Work out $\mu = (a - b) / (a + b)$, then "
        r"$s = 1 / (1 + \mathrm{exp}(-\mathrm{steepness} \times \mu))$, and then "
        r"$\mathrm{slope} = (1 - \mathrm{persistence}) \times 4 \times s \times (1 - s)"
        r" + \mathrm{persistence} \times s$.",
        r"Pull neuron $i$ at the rate $\alpha_i = \alpha \times \mathrm{slope} \times b / (a + b)$"
        r", and push neuron $j$ at $\alpha_j = \alpha \times \mathrm{slope} \times a / (a + b)$.",
        "If $a + b = 0$, or if either neuron does not exist, skip the step.",
    ],
}


def docstring(rule: Rule | OwnRule, opening: str = "") -> list[Line]:
    """Return the paragraphs in which a rule describes itself, after any opening words."""
    function = rule.decide if isinstance(rule, Rule) else rule.function
    text = inspect.getdoc(function) if inspect.isroutine(function) else None
    paragraphs = (opening + (text or "")).split("\n\n")
    return [[" ".join(paragraph.split())] for paragraph in paragraphs if paragraph]


def statement(rule: Rule | OwnRule, classes: Ints) -> Iterator[Line]:
    """State a rule in TeX, for a student who knows nothing of this package."""
    if not isinstance(rule, Rule):
        yield from docstring(rule)
        yield with_formulas(
            r"The rule gives neuron $k$ a change: $w_k \leftarrow w_k + \Delta w_k$."
        )
        return
    yield with_formulas("A neuron is right if it has the sample's class, and wrong otherwise.")
    rate = r"\alpha_k" if rule.name in ("learnolv1", "learnglvq") else r"\alpha"
    for verb, sign in [("pull neuron $k$ toward", "+"), ("push it away from", "-")]:
        update = rf"w_k \leftarrow w_k {sign} {rate} \times (p - w_k)"
        yield with_formulas(f"To {verb} the sample at the rate ${rate}$, set ${update}$.")
    if rule.has_window:
        yield with_formulas(_WINDOW)
    if rule.name == "learnlv2" and NO_CLASS in classes:
        yield ["Count a winner with no class as right, but move nothing if the runner-up is right."]
    if rule.name in _STATEMENTS:
        yield from map(with_formulas, [*_STATEMENTS[rule.name], "Nothing else moves."])
    else:
        yield from docstring(rule)
        for name, parameter in rule.about.items():
            if name != "lr":
                yield [f"{name}: {parameter.meaning}"]


class Derivation(NamedTuple):
    """What a solution says of the rates."""

    symbols: Sequence[str]  # for the rates of the contest's two neurons
    before_moves: Sequence[Line] = ()
    after_moves: Sequence[Line] = ()


def derivation(
    n: Notation, name: str, c: Contest, parameters: dict[str, float], rates: Rates
) -> Derivation:
    """Explain the rates of one step. The contest's state is the one that the rule left."""
    own = {"learnlv3": _lvq3, "learnolv1": _olvq1, "learnglvq": _glvq}
    return own.get(name, _stated)(n, c, parameters, rates)


def _stated(n: Notation, c: Contest, parameters: dict[str, float], rates: Rates) -> Derivation:
    symbols, lines = [], list[Line]()
    for k, rate in zip((c.k1 + 1, c.k2 + 1), map(abs, rates), strict=True):
        if rate in (0, parameters["lr"]):
            symbols.append(n.symbol("lr"))
        else:
            symbols.append(n.symbol("lr", k))
            own_rate = Formula(symbols[-1], n.number(rate))
            lines.append([f"The rule gives neuron {k} the rate ", own_rate])
    return Derivation(symbols, lines)


def _lvq3(n: Notation, c: Contest, parameters: dict[str, float], rates: Rates) -> Derivation:
    if not c.class1 == c.class2 == c.target:
        return _stated(n, c, parameters, rates)
    symbol = f"{n.symbol('epsilon')} {n.times} {n.symbol('lr')}"
    factors = f"{n.number(parameters['epsilon'])} {n.times} {n.number(parameters['lr'])}"
    rate = Formula(symbol, factors, n.number(rates[0]))
    line: Line = ["Both are right, so the window plays no part, and the rate is ", rate]
    return Derivation([symbol, symbol], [line])


def _olvq1(n: Notation, c: Contest, parameters: dict[str, float], rates: Rates) -> Derivation:
    rate = rates[0]
    symbol, a = n.symbol("lr", c.k1 + 1), n.number(abs(rate))
    if rate > 0:
        update = [f"{a} / (1 + {a})"]
    elif rate > -1:
        update = [f"{n.word('min')}({a} / (1 - {a}), {n.number(parameters['lr'])})"]
    else:  # the formula would divide by 0
        update = []
    before: Line = ["Its own rate is ", Formula(symbol, a)]
    after: Line = ["Its own rate becomes ", Formula(symbol, *update, n.number(c.state[c.k1]))]
    return Derivation([symbol, symbol], [before], [after])


def _glvq(n: Notation, c: Contest, parameters: dict[str, float], rates: Rates) -> Derivation:
    k1, k2, a, b = c.k1 + 1, c.k2 + 1, c.d1 * c.d1, c.d2 * c.d2
    symbols = [n.symbol("lr", k1), n.symbol("lr", k2)]
    lines: list[Line] = [
        [
            f"The nearest right neuron is {k1}, with ",
            Formula("a", f"{n.symbol('d', k1)}^2", n.number(a)),
            f", and the nearest wrong one is {k2}, with ",
            Formula("b", f"{n.symbol('d', k2)}^2", n.number(b)),
        ]
    ]
    if not 0 < a + b < math.inf:
        return Derivation(symbols, lines)

    steepness, persistence = parameters["steepness"], parameters["persistence"]
    mu, *terms = glvq_terms(a, b, steepness, persistence)
    total, s, slope = map(n.number, [a + b, *terms])
    x, exp = n.times, n.word("exp")
    sigmoid = f"1 / (1 + {exp}(-{n.number(steepness)} {x} {n.symbol('mu')}))"
    of_s = f"4 {x} s {x} (1 - s)"
    if persistence:
        of_s = f"{n.number(1 - persistence)} {x} {of_s} + {n.number(persistence)} {x} s"
    formulas = [
        Formula(n.symbol("mu"), "(a - b) / (a + b)", f"{n.number(a - b)} / {total}", n.number(mu)),
        Formula("s", sigmoid, f"1 / (1 + {exp}({n.number(-steepness * mu)}))", s),
        Formula(n.word("slope"), of_s, slope),
    ]
    for symbol, letter, share, rate in zip(symbols, "ba", (b, a), rates, strict=True):
        general = f"{n.symbol('lr')} {x} {n.word('slope')} {x} {letter} / (a + b)"
        filled_in = f"{n.number(parameters['lr'])} {x} {slope} {x} {n.number(share)} / {total}"
        formulas.append(Formula(symbol, general, filled_in, n.number(abs(rate))))
    return Derivation(symbols, lines + [[formula] for formula in formulas])
