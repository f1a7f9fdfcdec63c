"""Learning prototypes and a metric together, by widening the samples' relative margins.

This is generalised matrix LVQ (Schneider, Biehl and Hammer, 2009). For each sample, a and b are
the squared distances |omega (p - w)|² to the nearest prototype of its class and of any other:

    mu = (a - b) / (a + b)
    cost = sum of weight * log(1 + exp(steepness * mu))  +  penalty * |omega - identity|²

The first term is a sum, not a mean, so the penalty fades as the data grow.
The samples are standardised here, and are usually in single precision.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ..core.arrays import Flags, Floats, Ints
from ..toolbox.data import Labelled
from .recipes import Recipe

Mapper: TypeAlias = Callable[..., Iterable[Any]]  # `map`, or a version of it that uses threads

TINY = 1e-6  # added to a squared distance, so that a sample may lie on a prototype
_BLOCK_ENTRIES = 2**19  # of the largest temporary array; with fewer, threads wait for the GIL


class Model(NamedTuple):
    """What is being learned. Each class has room for k prototypes, and may leave some empty."""

    W: Floats  # S2 x k x R
    is_empty: Flags  # S2 x k
    omega: Floats  # R, R x R, or S2 x R x R


class Block(NamedTuple):
    """Some samples, with what every step of a fit needs of them."""

    P: Floats  # R x Q
    squares: Floats  # P², for a diagonal omega; else P again
    own: Ints  # where each sample's own class lies in a flattened S2 x Q matrix
    weights: Floats


class Quadratic:
    """A model's squared distances, expanded as p'Lp - 2 w'Lp + w'Lw, where L = omega' omega.

    Matrix products make this far faster than the core's distance. It rounds differently, so it
    serves only while fitting.
    """

    def __init__(self, model: Model) -> None:
        self.W, omega, R = model.W, model.omega, model.W.shape[-1]
        self.is_diagonal = model.omega.ndim == 1
        self.L = omega**2 if self.is_diagonal else omega.mT @ omega
        Lw = self.times_L(self.W)
        self.minus_2Lw = -2 * Lw.reshape(-1, R)
        self.wLw = np.where(model.is_empty, np.inf, np.vecdot(Lw, self.W))[..., None]

    def times_L(self, vectors: Floats) -> Floats:
        """Multiply a vector for each prototype by its class's L."""
        return vectors * self.L if self.is_diagonal else vectors @ self.L

    def cross_terms(self, P: Floats) -> Floats:
        """Return w'Lw - 2 w'Lp, which ranks the prototypes within a class: S2 x k x Q."""
        terms = (self.minus_2Lw @ P).reshape(*self.W.shape[:2], -1)
        terms += self.wLw
        return terms

    def to_classes(self, block: Block, least_cross_terms: Floats) -> Floats:
        """Return the squared distance to each class: S2 x Q, and Inf where it has no prototype."""
        P = block.P
        if self.is_diagonal:
            pLp = self.L @ block.squares
        else:
            Lp = (self.L.reshape(-1, len(P)) @ P).reshape(-1, *P.shape)
            pLp = np.einsum("crq,rq->cq", Lp, P)
        squared = least_cross_terms + (pLp + TINY)
        return np.maximum(squared, TINY, out=squared)

    def scatter(self, block: Block, by_squared: Floats) -> Floats:
        """Return the sum of s p p' for each L, given the slopes s: S2 x Q."""
        P = block.P
        if self.L.ndim < 3:
            slopes = by_squared.sum(axis=0)
            return np.asarray(block.squares @ slopes if self.is_diagonal else (P * slopes) @ P.T)
        (S2, Q), total = by_squared.shape, np.empty_like(self.L)
        used = np.flatnonzero(by_squared != 0)  # a sample counts for only two classes
        some, ends = P.take(used % Q, axis=1), used.searchsorted(np.arange(S2 + 1) * Q).tolist()
        weighted = some * by_squared.take(used)
        for of_class, part in zip(total, map(slice, ends, ends[1:]), strict=True):
            np.matmul(weighted[:, part], some[:, part].T, out=of_class)
        return total


def _in_blocks(data: Labelled, model: Model) -> Iterator[Block]:
    """Cut samples into equal blocks, so that memory does not grow with samples times neurons."""
    (S2, k, R), Q = model.W.shape, len(data.targets)
    width = max(S2 * k, R * (S2 if model.omega.ndim == 3 else 1))
    count = -(-Q // max(256, _BLOCK_ENTRIES // width))
    count += count % 2 * (count > 1)  # so that no thread of a pair is left idle
    parts = (np.array_split(x, count, axis=-1) for x in (data.P, data.targets, data.counts))
    for part, targets, weights in zip(*parts, strict=True):
        P, own = np.ascontiguousarray(part), (targets - 1) * len(targets) + np.arange(len(targets))
        yield Block(P, P * P if model.omega.ndim == 1 else P, own, weights)


def squared_distances(model: Model, data: Labelled) -> Floats:
    """Return each sample's squared distance to each class: S2 x Q."""
    return np.hstack(list(_by_block(model, data)))


def nearest_classes(model: Model, data: Labelled) -> Ints:
    """Return each sample's nearest class, without an S2 x Q matrix."""
    return np.concatenate([squared.argmin(axis=0) + 1 for squared in _by_block(model, data)])


def _by_block(model: Model, data: Labelled) -> Iterator[Floats]:
    form = Quadratic(model)
    for block in _in_blocks(data, model):
        yield form.to_classes(block, form.cross_terms(block.P).min(axis=1))


def _sums_over(block: Block, form: Quadratic, steepness: float) -> tuple[Any, ...]:
    """Return a block's cost, and three sums over its samples from which the gradients follow.

    With s the cost's slope by a squared distance, they are the sums of s p and of s for each
    prototype, and of s p p' for each L.
    """
    (P, _, own, weights), Q = block, len(block.own)
    cross = form.cross_terms(P)
    least = cross[:, 0] if cross.shape[1] == 1 else cross.min(axis=1)
    squared = form.to_classes(block, least)
    a = squared.take(own)
    squared.ravel()[own] = np.inf
    b = squared.min(axis=0)
    total = a + b
    growth = np.exp(steepness * (a - b) / total)
    cost = (weights * np.log1p(growth)).sum(dtype=float)

    # The chain rule, from the cost to a and b, and on to the two prototypes that they belong to.
    slope = 2 * steepness * weights * growth / ((1 + growth) * total * total)
    by_squared = _shared(-slope * a, squared == b)
    by_squared.ravel()[own] = slope * b
    by_cross = by_squared
    if cross.shape[1] > 1:
        by_cross = _shared(by_squared[:, None], cross == least[:, None]).reshape(-1, Q)
    return cost, by_cross @ P.T, by_cross @ np.ones(Q, P.dtype), form.scatter(block, by_squared)


def _shared(amounts: Floats, is_nearest: Flags) -> Floats:
    """Give each sample's amount to its nearest, along the last axis but one. A tie splits it."""
    shares = is_nearest.astype(amounts.dtype)
    is_tied = np.count_nonzero(is_nearest) > amounts.size
    shares *= amounts / shares.sum(axis=-2, keepdims=True) if is_tied else amounts
    return shares


def cost_and_gradients(
    model: Model, blocks: list[Block], recipe: Recipe, mapper: Mapper = map
) -> tuple[float, Floats, Floats]:
    """Return the cost, and its gradients by W and by omega. `mapper` may use threads."""
    form, (W, _, omega) = Quadratic(model), model
    parts = iter(mapper(lambda block: _sums_over(block, form, recipe.steepness), blocks))
    sums = next(parts)
    for part in parts:
        sums = [total + term for total, term in zip(sums, part, strict=True)]
    cost, sum_sp, sum_s, sum_spp = sums

    # The slope by w is 2 L (sum of s (w - p)), and by L it is the sum of s (p - w)(p - w)'.
    sum_sp, sum_sw = sum_sp.reshape(W.shape), sum_s.reshape(*W.shape[:2], 1) * W
    by_W = 2 * form.times_L(sum_sw - sum_sp)
    if form.is_diagonal:
        by_L = sum_spp + (W * (sum_sw - 2 * sum_sp)).sum(axis=(0, 1))
        by_omega, excess = 2 * omega * by_L, omega - 1
    else:
        for_each_L = (*omega.shape[:-2], -1, W.shape[-1])
        half = W.reshape(for_each_L).mT @ (sum_sw / 2 - sum_sp).reshape(for_each_L)
        by_L = sum_spp + half + half.mT
        by_omega, excess = 2 * omega @ by_L, omega - np.eye(W.shape[-1], dtype=W.dtype)
    cost += recipe.penalty * float(np.vdot(excess, excess))
    return cost, by_W, by_omega + 2 * recipe.penalty * excess


def optimise(
    start: Model, data: Labelled, recipe: Recipe, steps: int, mapper: Mapper = map
) -> Model:
    """Lower the cost by L-BFGS, with the prototypes kept within the samples' range."""
    from scipy.optimize import minimize

    if np.count_nonzero(~start.is_empty.all(axis=1)) < 2:  # with one class there is no margin
        return start
    blocks, split = list(_in_blocks(data, start)), start.W.size
    low, high = data.P.min(axis=1), data.P.max(axis=1)

    # Clipping is as accurate as SciPy's own bounds, which double the time.
    def model_at(point: Floats) -> Model:
        W = np.minimum(np.maximum(point[:split].reshape(start.W.shape), low), high)
        return Model(W, start.is_empty, point[split:].reshape(start.omega.shape))

    def objective(point: Floats) -> tuple[float, Floats]:
        model = model_at(point := point.astype(data.P.dtype))
        cost, by_W, by_omega = cost_and_gradients(model, blocks, recipe, mapper)
        is_free = point[:split] == model.W.ravel()
        if recipe.metric == "euclidean":
            by_omega[:] = 0
        return cost, np.concatenate([by_W.ravel() * is_free, by_omega.ravel()], dtype=float)

    found = minimize(
        objective,
        np.append(start.W.clip(low, high), start.omega).astype(float),
        jac=True,
        method="L-BFGS-B",
        options={"maxiter": steps, "maxfun": 2 * steps, "maxcor": 4},
    )
    return model_at(found.x.astype(data.P.dtype))
