"""Our own slow reference for LVQ, in plain Python floats. It imports nothing from the package.

Weights and samples are lists of rows. Classes count from 1, and 0 is a neuron with no class.
"""

import math


def distance(w, p):
    total = 0.0
    for a, b in zip(w, p, strict=True):
        total += (a - b) * (a - b)
    return math.sqrt(total)


def project(omega, p):
    """omega is a matrix, or a list of numbers for a diagonal."""
    if not isinstance(omega[0], list):
        return [a * x for a, x in zip(omega, p, strict=True)]
    totals = [0.0] * len(omega)
    for i, row in enumerate(omega):
        for a, x in zip(row, p, strict=True):
            totals[i] += a * x
    return totals


def nearest(W, p, among=None):
    return min(range(len(W)) if among is None else among, key=lambda k: distance(W[k], p))


def two_nearest(W, p):
    k1 = nearest(W, p)
    return k1, nearest(W, p, [k for k in range(len(W)) if k != k1])


def pull(W, k, p, lr):
    W[k] = [w + lr * (x - w) for w, x in zip(W[k], p, strict=True)]


def push(W, k, p, lr):
    W[k] = [w - lr * (x - w) for w, x in zip(W[k], p, strict=True)]


def in_window(W, k1, k2, p, window):
    d1, d2 = distance(W[k1], p), distance(W[k2], p)
    return d2 != 0 and d1 / d2 > (1 - window) / (1 + window)


def learnlv1(W, owners, p, target, lr, memory):
    k = nearest(W, p)
    (pull if owners[k] == target else push)(W, k, p, lr)


def learnlv2(W, owners, p, target, lr, memory, window=0.25):
    if len(W) < 2:
        return
    k1, k2 = two_nearest(W, p)
    error = {c: (c == target) - (c == owners[k1]) for c in owners if c != 0}
    g1, g2 = error.get(owners[k1], 0), error.get(owners[k2], 0)
    if abs(g1) == abs(g2) and in_window(W, k1, k2, p, window):
        pulled, pushed = (k1, k2) if g1 == 0 else (k2, k1)
        pull(W, pulled, p, lr)
        push(W, pushed, p, lr)


def learnlv20(W, owners, p, target, lr, memory, window=0.25):
    if len(W) < 2:
        return
    k1, k2 = two_nearest(W, p)
    if owners[k1] != target and owners[k2] == target and in_window(W, k1, k2, p, window):
        push(W, k1, p, lr)
        pull(W, k2, p, lr)


def learnlv21(W, owners, p, target, lr, memory, window=0.25):
    learnlv3(W, owners, p, target, lr, memory, window, epsilon=0)


def learnlv3(W, owners, p, target, lr, memory, window=0.25, epsilon=0.1):
    if len(W) < 2:
        return
    pair = two_nearest(W, p)
    right = [k for k in pair if owners[k] == target]
    if len(right) == 2:
        for k in pair:
            pull(W, k, p, epsilon * lr)
    elif right and in_window(W, *pair, p, window):
        for k in pair:
            (pull if k in right else push)(W, k, p, lr)


def learnolv1(W, owners, p, target, lr, memory):
    k = nearest(W, p)
    rate = min(memory.get(k, lr), lr)
    if owners[k] == target:
        pull(W, k, p, rate)
        memory[k] = rate / (1 + rate)
    else:
        push(W, k, p, rate)
        memory[k] = min(rate / (1 - rate), lr)


def learnglvq(W, owners, p, target, lr, memory, steepness=12.0, persistence=0.0):
    right = [k for k in range(len(W)) if owners[k] == target]
    wrong = [k for k in range(len(W)) if owners[k] != target]
    if not right or not wrong:
        return
    j, k = nearest(W, p, right), nearest(W, p, wrong)
    a, b = (d * d for d in (distance(W[j], p), distance(W[k], p)))
    if a + b > 0:
        f = 1 / (1 + math.exp(-steepness * ((a - b) / (a + b))))
        rate = lr * ((1 - persistence) * 4 * f * (1 - f) + persistence * f)
        pull(W, j, p, rate * (b / (a + b)))
        push(W, k, p, rate * (a / (a + b)))


def error(W, owners, samples, targets, S2):
    total = 0
    for p, target in zip(samples, targets, strict=True):
        output = owners[nearest(W, p)]
        total += sum(((c == target) - (c == output)) ** 2 for c in range(1, S2 + 1))
    return total / (S2 * len(samples))


def train(rule, W, owners, samples, targets, S2, lr, epochs, draw, decay="none", **parameters):
    """Return the last weights and each epoch's error. `draw()` gives one uniform number."""
    W, memory, n = [list(w) for w in W], {}, len(samples)
    perf = [error(W, owners, samples, targets, S2)]
    for step in range(epochs * n):
        q = math.floor(draw() * n)
        rate = lr * (epochs * n - step) / (epochs * n) if decay == "linear" else lr
        rule(W, owners, samples[q], targets[q], rate, memory, **parameters)
        if (step + 1) % n == 0:
            perf.append(error(W, owners, samples, targets, S2))
            lr *= 1 if isinstance(decay, str) else decay
    return W, perf
