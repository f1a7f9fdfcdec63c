"""An answer key against our own reference in `fractions.Fraction`, which has no rounding."""

import math
import random
import re
from fractions import Fraction

import numpy as np
import pytest
from support import may_train_badly, with_settings

from lvqnet import Network, explain, ind2vec, init, lvqnet, steps, worked
from lvqnet.core.rules import RULES

pytestmark = may_train_badly
DUST = re.compile(r"e-1[4-9]|e-[2-9]\d|\d\.\d{11}")


def own_lvq1(W21, W32, p, t, lr=0.1):
    k = np.linalg.norm(W21 - p, axis=1).argmin()
    dW21 = np.zeros_like(W21)
    dW21[k] = (lr if t @ W32[:, k] else -lr) * (p - W21[k])
    return dW21


def squared_distances(W, p):
    return [sum((x - y) ** 2 for x, y in zip(w, p, strict=True)) for w in W]


def exact_rates(rule, squares, classes, target, lr, window, own):
    """Return {neuron: rate}, as the question states the rule."""
    ranking = sorted(range(len(squares)), key=squares.__getitem__)
    i, j = ranking[:2]
    right_i, right_j = classes[i] == target, classes[j] == target
    sign = 1 if right_i else -1
    if rule in ("learnlv1", own_lvq1):
        return {i: sign * lr}
    if rule == "learnolv1":
        rate = min(own.get(i, lr), lr)
        own[i] = min(rate / (1 + sign * rate), lr)
        return {i: sign * rate}
    if rule == "learnglvq":
        i = next(k for k in ranking if classes[k] == target)
        j = next(k for k in ranking if classes[k] != target)
        a, b = squares[i], squares[j]
        if a + b == 0:
            return {}
        s = 1 / (1 + Fraction(math.exp(-2 * (a - b) / (a + b))))  # exact where a == b
        rate = lr * 4 * s * (1 - s) / (a + b)
        return {i: (rate * b).limit_denominator(10**30), j: (-rate * a).limit_denominator(10**30)}
    if rule == "learnlv3" and right_i and right_j:
        return {i: lr / 10, j: lr / 10}
    acts = {
        "learnlv2": right_i or right_j or classes[i] == classes[j],
        "learnlv20": right_j and not right_i,
    }.get(rule, right_i != right_j)
    inside = squares[i] > ((1 - window) / (1 + window)) ** 2 * squares[j]
    return {i: sign * lr, j: -sign * lr} if acts and inside else {}


def exercise(rule, seed):
    """Return a network, P and T with one decimal place, and an exact account of two epochs."""
    draw = random.Random(seed)
    R, S1, Q = draw.randint(1, 3), draw.randint(2, 5), draw.randint(2, 4)
    offset = draw.choice([0, 0, -3, 1000])
    W, P = (
        [[Fraction(offset + draw.randint(0, 7), 10) for _ in range(R)] for _ in range(count)]
        for count in (S1, Q)
    )
    classes, targets = [2, 1, 1, 3, 2][:S1], [draw.randint(1, 2) for _ in P]
    lr, window = (Fraction(draw.choice(x), 10) for x in ([1, 2, 5, 5, 9], [0, 2, 5, 6, 10]))
    decay = draw.choice(["none", "none", 0.5, "linear"])

    net = Network(np.array(W, float), ind2vec(classes, 3))
    net.learnFcn, net.trainFcn = rule, "trainc"
    given = {"lr": float(lr), "window": float(window), "steepness": 2}
    net.learnParam = {name: x for name, x in given.items() if name in net.learnParam}
    with_settings(net, epochs=2, goal=None, decay=decay)

    made, mistakes, own = [], [], {}
    for count in range(2 * Q):
        p, target = P[count % Q], targets[count % Q]
        share = {"linear": 1 - Fraction(count, 2 * Q), 0.5: Fraction(1, 1 + count // Q)}
        squares = squared_distances(W, p)
        rates = exact_rates(rule, squares, classes, target, lr * share.get(decay, 1), window, own)
        for k, rate in rates.items():
            W[k] = [w + rate * (x - w) for w, x in zip(W[k], p, strict=True)]
        made.append((sorted(range(S1), key=squares.__getitem__)[:2], np.array(W, float)))
        if count % Q == Q - 1:
            outputs = [classes[np.argmin(squared_distances(W, p))] for p in P]
            mistakes.append([q + 1 for q in range(Q) if outputs[q] != targets[q]])
    return net, np.array(P, float).T, ind2vec(targets, 3), made, mistakes


def check(rule, seed):
    """Compare a key with exact arithmetic. Return whether a computer's training departs from it."""
    net, P, T, made, mistakes = exercise(rule, seed)
    solution = worked(net, P, T, epochs=2)
    text = str(solution)
    for step, (nearest, W21) in zip(solution.steps, made, strict=True):
        assert [step.winner, step.runner_up] == nearest, seed
        assert np.abs(step.W21 - W21).max() < 1e-9, seed
    assert re.findall(r"Neuron (\d) wins", text) == [str(k + 1) for (k, _), _ in made]
    told = re.findall(r"These weights (?:misclassify .*:)?(.*)", text)
    assert [[*map(int, re.findall(r"\d", line))] for line in told] == mistakes, seed
    assert not DUST.search(text), seed

    for ours, computers, lines in zip(
        solution.steps, steps(net, P, T), text.split("\nStep")[1:], strict=True
    ):
        if not np.array_equal(ours.W21, computers.W21):
            assert "A computer can differ" in lines, seed
            return True
    return False


@pytest.mark.parametrize("rule", [*RULES, own_lvq1])
def test_a_key_follows_exact_arithmetic_and_else_keeps_trains_bits(rule):
    seeds = [*range(80), 1140, 1215, 1903]  # the last three move a weight that has reached 0
    assert sum(check(rule, seed) for seed in seeds) >= 1


def test_a_tie_that_rounding_breaks_goes_to_the_first_neuron():
    net = Network([[0.5, 0.2], [0.1, 0.2]], np.eye(2))
    solution, computers = worked(net, [0.3, 0.2], [1, 0]), next(steps(net, [0.3, 0.2], [1, 0]))
    [step], text = solution.steps, str(solution)
    assert (step.winner, step.pulled, computers.winner) == (0, [0], 1)
    assert step.distances.argmin() == 0
    assert text.count("= sqrt(0.04) = 0.2\n") == 2
    assert "Neuron 1 wins, as the first of those that tie" in text
    assert "rounding picks neuron 2" in text
    in_layers = str(worked(net, [0.3, 0.2], [1, 0], layers=True))
    assert "Ha = compet(Hv) = [1; 0]" in in_layers
    assert "y equals the target" in in_layers


@pytest.mark.parametrize("unit", [1e-30, 1, 1e30])
def test_a_narrow_lead_is_no_tie(unit):
    net = Network(np.array([[0.5], [0.1]]) * unit, np.eye(2))
    solution = worked(net, [(0.3 - 1e-14) * unit], [1, 0])
    assert solution.steps[0].winner == 1
    assert "tie" not in str(solution)


def test_a_vast_sample_blurs_neither_the_others_nor_the_weights():
    net = Network([[0.5], [0.1]], np.eye(2))
    solution = worked(net, [[0.29, 1e20]], np.eye(2))
    assert solution.steps[0].winner == 1
    assert "w2 = [0.1], class 2" in str(solution)
    assert r"0.5 \\ 0.1" in explain(net, [1e20]).to_markdown()


def test_the_windows_edge_is_outside():
    net = Network([[0.1], [0.5]], np.eye(2))
    net.learnFcn, net.learnParam.window = "learnlv21", 0.5
    solution = worked(net, [0.2], [0, 1])
    assert next(steps(net, [0.2], [0, 1])).dW21.any()
    assert not solution.steps[0].dW21.any()
    assert "0.33333 <= 0.33333: the sample is outside" in str(solution)
    assert "rounding puts this sample inside" in str(solution)


@pytest.mark.parametrize("processFcn", [None, "mapminmax", "mapstd"])
def test_a_midpoint_and_a_mean_leave_no_dust(processFcn):
    net, P, T = lvqnet(2, 0.5), [[-0.3, 0.1, 0.2, 0], [0.1, 0.7, 0.4, 0.4]], ind2vec([1, 2, 2, 1])
    net.processFcn = processFcn
    assert not DUST.search(str(worked(net, P, T, epochs=2)))
    assert not DUST.search(str(explain(init(net, P, T), [0, 0.4])))


def test_explain_names_a_tie_and_what_decided_it():
    exact = str(explain(Network([[5], [9], [1]], np.eye(3)), [3], first=1))
    assert "ties with neuron 3, and wins because it comes first" in exact

    forward = explain(Network([[0.5, 0.2], [0.1, 0.2]], np.eye(2)), [0.3, 0.2], first=1)
    assert forward.winner == 1  # as in sim
    assert "ties with neuron 1, and a computer's rounding decided" in str(forward)
    assert "ties with neuron 1" in forward._repr_latex_()
    for key in (forward.to_markdown(), forward.to_latex()):
        assert "Neuron 1 wins" in key
        assert "gives the sample class 1" in key
        assert "rounding picks neuron 2" in key
