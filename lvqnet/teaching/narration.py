"""One step of training in words and formulas. The core's rules made each decision told here."""

from collections.abc import Iterator

import numpy as np

from ..core.arrays import Floats
from ..core.rules import TWO_NEAREST, Contest, Rule, in_window
from ..toolbox.network import rule_of
from .rounding import Decision
from .rule_texts import derivation
from .stepping import Step, takes_window_test, why_nothing_moves
from .typesetting import Formula, Line, Notation, digits_to_tell_apart
from .writer import Writer

_MOST_MOVES = 12


class Narrator:
    """Tells a run's steps."""

    def __init__(self, writer: Writer) -> None:
        self._writer, self._rule = writer, rule_of(writer.net)

    def tell(self, step: Step, decision: Decision, x: Floats) -> Iterator[Line]:
        """Give the sample (x, before any scaling), the distances, the winner and the moves."""
        writer, rule, (d, c, *_) = self._writer, self._rule, decision
        given = writer.sample(x, step.target)
        if "lr" in rule.parameters:
            n = writer.notation
            given += ["; the rate is ", Formula(n.symbol("lr"), n.number(step.lr))]
        yield given
        yield from writer.scaled(x, step.p)
        contenders = [k for k in (c.k1, c.k2) if k >= 0] if c else []
        yield from writer.distances(step.W21_before, step.p, d, contenders)

        verdict = self._verdict(step.winner, step.target)
        if writer.as_layers:
            yield from writer.signals(d, step.target)
            is_right = writer.net.neuronClasses[step.winner] == step.target
            comparison = f" {'equals' if is_right else 'differs from'} the target "
            reason = f": neuron {step.winner + 1} {verdict}."
            yield ["The output ", Formula("y"), comparison, Formula("t"), reason]
        else:
            yield [f"{writer.who_wins(d)}. It {verdict}."]
        if c and isinstance(rule, Rule) and rule.contenders == TWO_NEAREST:
            is_tie = c.k2 < d.ties(c.k2)[-1]
            place = "is next, as the first of those that tie" if is_tie else "is next"
            yield [f"Neuron {c.k2 + 1} {place}. It {self._verdict(c.k2, step.target)}."]
        yield from writer.rounded_ties(d, contenders)

        if c and isinstance(rule, Rule):
            yield from self._moves(step, rule, c, decision)
        elif step.dW21.any():
            yield from self._moves_of_own_rule(step)
        else:
            yield self._nothing_moves(c, step.lr)
        if writer.as_layers and step.dW21.any():
            yield from writer.weights(step.W21)

    def _verdict(self, neuron: int, target: int) -> str:
        k = self._writer.net.neuronClasses.item(neuron)
        return f"has {self._writer.class_label(k)}, which is {'right' if k == target else 'wrong'}"

    def _moves(self, step: Step, rule: Rule, c: Contest, decision: Decision) -> Iterator[Line]:
        n, rates = self._writer.notation, decision.rates
        if takes_window_test(rule, c):
            window = rule.parameters["window"]
            yield from _window_test(n, c, decision, window)
            if decision.on_edge or not in_window(c.d1, c.d2, window):
                return
            if any(rates) and c.class1 == c.class2:
                yield [f"{rule.title} moves the two even though they share a class."]

        told = derivation(n, rule.name, c, rule.parameters | {"lr": step.lr}, rates)
        yield from told.before_moves
        if not any(rates):
            yield self._nothing_moves(c, step.lr)
            return
        for k, rate, symbol in zip((c.k1, c.k2), rates, told.symbols, strict=True):
            if rate != 0:
                yield self._move(step, k, rate, symbol)
        yield from told.after_moves

    def _move(self, step: Step, k: int, rate: float, symbol: str) -> Line:
        n, (verb, sign) = self._writer.notation, ("Pull", "+") if rate > 0 else ("Push", "-")
        w = n.symbol("w", k + 1)
        old, p, new = map(self._writer.vector, (step.W21_before[k], step.p, step.W21[k]))
        general = f"{w} {n.becomes} {w} {sign} {symbol} {n.times} (p - {w})"
        filled_in = f"{old} {sign} {n.number(abs(rate))} {n.times} {n.difference(p, old)}"
        return [f"{verb}: ", Formula(general, filled_in, new)]

    def _moves_of_own_rule(self, step: Step) -> Iterator[Line]:
        n, moved = self._writer.notation, np.flatnonzero(step.dW21.any(axis=1)).tolist()
        for k in moved[:_MOST_MOVES]:
            verb = "Pull" if k in step.pulled else "Push" if k in step.pushed else "Move"
            w, dw = n.symbol("w", k + 1), n.symbol("dw", k + 1)
            old, change, new = (
                self._writer.vector(W[k]) for W in (step.W21_before, step.dW21, step.W21)
            )
            yield [f"{verb}: ", Formula(f"{w} {n.becomes} {w} + {dw}", f"{old} + {change}", new)]
        if len(moved) > _MOST_MOVES:
            yield [f"In all, {len(moved)} neurons move."]

    def _nothing_moves(self, c: Contest | None, lr: float) -> Line:
        reason = why_nothing_moves(self._rule, c, lr)
        return [f"{reason[0].upper()}{reason[1:]}, so nothing moves."]


def _window_test(n: Notation, c: Contest, decision: Decision, window: float) -> Iterator[Line]:
    edge = (1 - window) / (1 + window)
    ratio = edge if decision.on_edge else c.d1 / c.d2
    left, right = (n.number(x, digits_to_tell_apart(ratio, edge)) for x in (ratio, edge))
    d1, d2, width = n.symbol("d", c.k1 + 1), n.symbol("d", c.k2 + 1), n.number(window)
    yield [
        "Window test: ",
        Formula(f"{d1} / {d2}", f"{n.number(c.d1)} / {n.number(c.d2)}", left),
        ", against ",
        Formula(f"(1 - {width}) / (1 + {width})", right),
    ]
    if ratio > edge:
        yield [Formula(f"{left} > {right}"), ": the sample is inside the window."]
    else:
        outside = ": the sample is outside the window, so nothing moves."
        yield [Formula(f"{left} {n.at_most} {right}"), outside]
    nearest, second = np.sort(decision.distances.computed)[:2]
    if decision.on_edge and nearest / second != edge:
        side = "inside" if in_window(nearest, second, window) else "outside"
        yield [f"A computer can differ on the window's edge: its rounding puts this sample {side}."]
