"""A rule in words and formulas: stated in full for a sheet, and told step by step.

The core's rules made each decision that is told here. A rule needs no entry in this file. Without
one, a sheet quotes its docstring, and a step states its rates.
"""

import inspect
import math
from collections.abc import Iterator

import numpy as np

from ..core.arrays import Floats, Ints
from ..core.layers import NO_CLASS
from ..core.rules import TWO_NEAREST, Contest, Rates, Rule, glvq_terms, in_window
from ..toolbox.network import rule_of
from ..toolbox.own_rule import OwnRule
from .rounding import Decision
from .stepping import Step, takes_window_test, why_nothing_moves
from .typesetting import digits_to_tell_apart, number, verbatim
from .writer import Writer

_MOST_MOVES = 12

_WINDOW = (
    "Let neuron $i$ be the winner, and neuron $j$ the runner-up, which is the next nearest. The "
    "sample is inside the window if $d_i / d_j > (1 - window) / (1 + window)$. On the window's "
    "edge, or if both distances are 0, it is outside."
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
        "If both are right, whether or not the sample is inside the window, pull both at the rate "
        "$epsilon * lr$ in place of $lr$.",
    ],
    "learnolv1": [
        _LVQ1,
        "Neuron $k$ moves at its own rate $lr_k$, which starts at $lr$, and is lowered to $lr$ "
        "whenever it is higher. After a pull, it becomes $lr_k / (1 + lr_k)$. After a push, it "
        "becomes $min(lr_k / (1 - lr_k), lr)$.",
    ],
    "learnglvq": [
        "Let neuron $i$ be the nearest right one, with $a = d_i^2$, and neuron $j$ the nearest "
        "wrong one, with $b = d_j^2$. Work out $mu = (a - b) / (a + b)$, then "
        "$s = 1 / (1 + exp(-steepness * mu))$, and then "
        "$slope = (1 - persistence) * 4 * s * (1 - s) + persistence * s$.",
        "Pull neuron $i$ at the rate $lr_i = lr * slope * b / (a + b)$, and push neuron $j$ at "
        "$lr_j = lr * slope * a / (a + b)$.",
        "If $a + b = 0$, or if either neuron does not exist, skip the step.",
    ],
}


def docstring(rule: Rule | OwnRule, opening: str = "") -> list[str]:
    """Return the paragraphs in which a rule describes itself, after any opening words."""
    function = rule.decide if isinstance(rule, Rule) else rule.function
    text = inspect.getdoc(function) if inspect.isroutine(function) else None
    paragraphs = (opening + (text or "")).split("\n\n")
    return [verbatim(" ".join(paragraph.split())) for paragraph in paragraphs if paragraph]


def statement(rule: Rule | OwnRule, classes: Ints) -> Iterator[str]:
    """State a rule for a student who knows nothing of this package."""
    if not isinstance(rule, Rule):
        yield from [*docstring(rule), "The rule gives neuron $k$ a change: $w_k <- w_k + dw_k$."]
        return
    yield "A neuron is right if it has the sample's class, and wrong otherwise."
    rate = "lr_k" if rule.name in ("learnolv1", "learnglvq") else "lr"
    for verb, sign in [("pull neuron $k$ toward", "+"), ("push it away from", "-")]:
        update = f"w_k <- w_k {sign} {rate} * (p - w_k)"
        yield f"To {verb} the sample at the rate ${rate}$, set ${update}$."
    if rule.has_window:
        yield _WINDOW
    if rule.name == "learnlv2" and NO_CLASS in classes:
        yield "Count a winner with no class as right, but move nothing if the runner-up is right."
    if rule.name in _STATEMENTS:
        yield from [*_STATEMENTS[rule.name], "Nothing else moves."]
    else:
        yield from docstring(rule)
        yield from (f"{name}: {it.meaning}" for name, it in rule.about.items() if name != "lr")


def tell(writer: Writer, step: Step, decision: Decision, x: Floats) -> Iterator[str]:
    """Give a step's sample (x, before any scaling), its distances, its winner and its moves."""
    (d, c, *_), rule, classes = decision, rule_of(writer.net), writer.net.neuronClasses.tolist()

    def verdict(k: int) -> str:
        judged = "right" if classes[k] == step.target else "wrong"
        return f"has {writer.class_label(classes[k])}, which is {judged}"

    rate = f"; the rate is $lr = {number(step.lr)}$" if "lr" in rule.parameters else ""
    yield writer.sample(x, step.target) + rate
    yield from writer.scaled(x, step.p)
    contenders = [k for k in (c.k1, c.k2) if k >= 0] if c else []
    yield from writer.distances(step.W21_before, step.p, d, contenders)
    if writer.as_layers:
        yield from writer.signals(d, step.target)
        compared = "equals" if classes[step.winner] == step.target else "differs from"
        reason = f"neuron {step.winner + 1} {verdict(step.winner)}"
        yield f"The output $y$ {compared} the target $t$: {reason}."
    else:
        yield f"{writer.who_wins(d)}. It {verdict(step.winner)}."
    if c and isinstance(rule, Rule) and rule.contenders == TWO_NEAREST:
        tie = ", as the first of those that tie" if c.k2 < d.ties(c.k2)[-1] else ""
        yield f"Neuron {c.k2 + 1} is next{tie}. It {verdict(c.k2)}."
    yield from writer.rounded_ties(d, contenders)

    if c and isinstance(rule, Rule):
        if takes_window_test(rule, c):
            yield from _window_test(rule, c, decision)
            if decision.on_edge or not in_window(c.d1, c.d2, rule.parameters["window"]):
                return
        yield from _moves(writer, step, rule, c, decision.rates)
    else:
        yield from _moves_of_own_rule(writer, step)
    if not (any(decision.rates) or step.dW21.any()):
        reason = why_nothing_moves(rule, c, step.lr)
        yield f"{reason[0].upper()}{verbatim(reason[1:])}, so nothing moves."
    elif writer.as_layers and step.dW21.any():
        yield from writer.weights(step.W21)


def _window_test(rule: Rule, c: Contest, decision: Decision) -> Iterator[str]:
    window = rule.parameters["window"]
    edge = (1 - window) / (1 + window)
    ratio = edge if decision.on_edge else c.d1 / c.d2
    left, right = (number(x, digits_to_tell_apart(ratio, edge)) for x in (ratio, edge))
    yield (
        f"Window test: $d{c.k1 + 1} / d{c.k2 + 1} = {number(c.d1)} / {number(c.d2)} = {left}$, "
        f"against $(1 - {number(window)}) / (1 + {number(window)}) = {right}$"
    )
    if ratio > edge:
        yield f"${left} > {right}$: the sample is inside the window."
    else:
        yield f"${left} <= {right}$: the sample is outside the window, so nothing moves."
    nearest, second = np.sort(decision.distances.computed)[:2]
    if decision.on_edge and nearest / second != edge:
        side = "inside" if in_window(nearest, second, window) else "outside"
        yield f"A computer can differ on the window's edge: its rounding puts this sample {side}."
    if any(decision.rates) and c.class1 == c.class2:
        yield f"{rule.title} moves the two even though they share a class."


def _moves(writer: Writer, step: Step, rule: Rule, c: Contest, rates: Rates) -> Iterator[str]:
    """Say how the rule arrives at its rates, and move each neuron that has one."""
    symbols, lr, a = [f"lr{c.k1 + 1}", f"lr{c.k2 + 1}"], number(step.lr), number(abs(rates[0]))
    if rule.name == "learnglvq":
        yield from _glvq_rates(c, step.lr, rule.parameters, rates)
    elif rule.name == "learnolv1":
        yield f"Its own rate is ${symbols[0]} = {a}$"
    elif rule.name == "learnlv3" and c.class1 == c.class2 == c.target:
        symbols = ["epsilon * lr"] * 2
        product = f"epsilon * lr = {number(rule.parameters['epsilon'])} * {lr} = {a}"
        yield f"Both are right, so the window plays no part, and the rate is ${product}$"
    else:
        for i, k in enumerate((c.k1 + 1, c.k2 + 1)):
            if abs(rates[i]) in (0, step.lr):
                symbols[i] = "lr"
            else:
                yield f"The rule gives neuron {k} the rate $lr{k} = {number(abs(rates[i]))}$"

    for k, rate, symbol in zip((c.k1, c.k2), rates, symbols, strict=True):
        if rate != 0:
            w, (verb, sign) = f"w{k + 1}", ("Pull", "+") if rate > 0 else ("Push", "-")
            old, p, new = map(writer.vector, (step.W21_before[k], step.p, step.W21[k]))
            filled_in = f"{old} {sign} {number(abs(rate))} * ({p} - {old})"
            yield f"{verb}: ${w} <- {w} {sign} {symbol} * (p - {w}) = {filled_in} = {new}$"

    if rule.name == "learnolv1" and rates[0]:
        update = f" = {a} / (1 + {a})" if rates[0] > 0 else f" = min({a} / (1 - {a}), {lr})"
        update = update if rates[0] > -1 else ""  # that formula would divide by 0
        yield f"Its own rate becomes ${symbols[0]}{update} = {number(c.state[c.k1])}$"


def _glvq_rates(c: Contest, lr: float, parameters: dict[str, float], rates: Rates) -> Iterator[str]:
    k1, k2, a, b = c.k1 + 1, c.k2 + 1, c.d1 * c.d1, c.d2 * c.d2
    yield (
        f"The nearest right neuron is {k1}, with $a = d{k1}^2 = {number(a)}$, "
        f"and the nearest wrong one is {k2}, with $b = d{k2}^2 = {number(b)}$"
    )
    if not 0 < a + b < math.inf:
        return
    steepness, persistence = parameters["steepness"], parameters["persistence"]
    mu, *terms = glvq_terms(a, b, steepness, persistence)
    total, s, slope, power = map(number, [a + b, *terms, -steepness * mu])
    of_s = "4 * s * (1 - s)"
    if persistence:
        of_s = f"{number(1 - persistence)} * {of_s} + {number(persistence)} * s"
    yield f"$mu = (a - b) / (a + b) = {number(a - b)} / {total} = {number(mu)}$"
    yield f"$s = 1 / (1 + exp(-{number(steepness)} * mu)) = 1 / (1 + exp({power})) = {s}$"
    yield f"$slope = {of_s} = {slope}$"
    for k, letter, share, rate in [(k1, "b", b, rates[0]), (k2, "a", a, rates[1])]:
        filled_in = f"{number(lr)} * {slope} * {number(share)} / {total}"
        yield f"$lr{k} = lr * slope * {letter} / (a + b) = {filled_in} = {number(abs(rate))}$"


def _moves_of_own_rule(writer: Writer, step: Step) -> Iterator[str]:
    moved = np.flatnonzero(step.dW21.any(axis=1)).tolist()
    for k in moved[:_MOST_MOVES]:
        verb = "Pull" if k in step.pulled else "Push" if k in step.pushed else "Move"
        old, change, new = (writer.vector(W[k]) for W in (step.W21_before, step.dW21, step.W21))
        yield f"{verb}: $w{k + 1} <- w{k + 1} + dw{k + 1} = {old} + {change} = {new}$"
    if len(moved) > _MOST_MOVES:
        yield f"In all, {len(moved)} neurons move."
