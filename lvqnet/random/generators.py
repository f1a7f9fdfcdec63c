"""MATLAB's four generators, and how a seed starts each.

Two of them make normal numbers with a ziggurat, which covers the density with a stack of layers of
equal area. Most numbers fall in the inner part of a layer, and are taken at once. The rest need the
density, or a draw from its tail.
"""

import math
import os
from collections.abc import Callable
from functools import cache
from typing import TypeAlias

import numpy as np

from .. import checks
from ..core.arrays import Floats

_BASE = 255  # the widest layer of the twister's ziggurat, which holds the tail
_BATCH = 1 << 13  # small enough for the processor's cache
_MULTIPLIER, _MODULUS = 16807, 2**31 - 1
_WORD = 2**32 - 1


def exact_log(x: Floats) -> Floats:
    """Return the doubles nearest to ln x, so that the last bit is the same on every platform.

    Extended precision, where the platform has it, settles most. The rest are computed in decimal.
    """
    wide, error = np.log(x.astype(np.longdouble)), 4 * np.finfo(np.longdouble).eps
    result = (wide * (1 - error)).astype(np.float64)
    for at in np.flatnonzero(result != (wide * (1 + error)).astype(np.float64)):
        from decimal import Context, Decimal  # slow to import, and seldom needed

        result[at] = float(Decimal.from_float(x[at]).ln(Context(prec=34)))
    return result


def _density(x: float) -> float:
    """Return the normal density, scaled to 1 at its peak."""
    return math.exp(-0.5 * x * x)


def _tail_step(uniform: Callable[[], float], scale: Callable[[float], float]) -> float:
    """Draw from the tail by Marsaglia's method. The number is the edge minus this negative step."""
    while True:
        t, u = scale(exact_log(np.array([uniform()])).item()), uniform()
        if u == 0 or -2 * math.log(u) > t * t:
            return t


@cache
def twister_ziggurat() -> tuple[Floats, list[float]]:
    """Return the widths of the twister's layers, narrowest first, and the density at each."""
    area, widths = 0.004928673233974658, [3.6541528853610088]
    height = 0.001260285930498598  # the density there; exp could round otherwise on some platform
    widths.append(area / height)
    while len(widths) <= _BASE:
        height += area / widths[0]
        widths.insert(0, math.sqrt(-2 * exact_log(np.array([height])).item()))
    # Only with 15 digits, and the last of them 1 lower in eight layers, are the numbers MATLAB's.
    widths = [0.0, *(float(f"{width:.15g}") for width in widths)]
    for layer in (55, 140, 147, 150, 168, 171, 181, 223):
        widths[layer] = round(widths[layer] - 1e-14, 14)
    return np.array(widths), [_density(width) for width in widths]


def version5_widths() -> list[float]:
    """Return the widths of the layers in MATLAB 5's ziggurat, which have 7 decimals."""
    area, widths = math.sqrt(math.pi / 2) / 64, [2.7769942696628753]
    while len(widths) < 62:
        widths.insert(0, math.sqrt(-2 * math.log(_density(widths[0]) + area / widths[0])))
    return [round(width, 7) for width in widths[:-1]] + [2.7769942] * 4


class Twister:
    """Today's mt19937ar: the Mersenne Twister, with Marsaglia and Tsang's ziggurat.

    Each uniform number takes one pair of 32-bit words.
    """

    def __init__(self, seed: int | list[int]) -> None:
        self._words = np.random.RandomState(seed)

    def random(self, size: int, /) -> Floats:
        """Return uniform numbers."""
        return self._words.random_sample(size)

    def normal(self, size: int, /) -> Floats:
        """Return normal numbers."""
        result, filled = np.empty(size), 0
        while filled < size:
            # A pair gives one number at most, so this never takes a pair too many.
            values = self._normals_from(min(size - filled, _BATCH))
            result[filled : filled + len(values)] = values
            filled += len(values)
        return result

    def _normals_from(self, count: int) -> Floats:
        widths, heights = twister_ziggurat()
        pairs = self._words.randint(2**64, size=count, dtype=np.uint64)
        layers = (pairs >> 24 & 0xFF).view(np.int64)
        fractions = (pairs >> 35 << 24 | pairs & 0xFFFFFF).view(np.int64) / 2**52 - 1
        values = fractions * widths[1:][layers]
        kept = np.abs(values) <= widths[layers]
        last_used = -1

        def uniform() -> float:
            """Use up the next pair as a uniform number, instead of as a candidate."""
            nonlocal last_used
            last_used += 1
            if last_used >= count:
                return self._words.random()
            kept[last_used] = False
            pair: int = pairs.item(last_used)
            return (pair >> 37 << 26 | (pair & 0xFFFFFFFF) >> 6) / 2**53

        for at in np.flatnonzero(~kept).tolist():  # about 1 in 70
            if at <= last_used:
                continue
            last_used, layer, z = at, layers.item(at), values.item(at)
            if layer < _BASE:
                top, bottom = heights[layer], heights[layer + 1]
                kept[at] = bottom + uniform() * (top - bottom) < _density(z)
            else:
                t = _tail_step(uniform, lambda logarithm: logarithm * 0.273661237329758)
                kept[at], values[at] = True, math.copysign(widths[_BASE] - t, z)
        return np.asarray(values[kept])


class V4:
    """MATLAB 4's mcg16807: Park and Miller's generator, with the polar method for `randn`."""

    def __init__(self, seed: int) -> None:
        halves_swapped = (seed % 2**15 << 16) + (seed & 2**15) + (seed >> 16)
        self._state = min(halves_swapped or 1144108930, _MODULUS - 1)

    def random(self, size: int, /) -> Floats:
        """Return uniform numbers."""
        states = np.array([self._state], np.int64)
        while len(states) <= size:  # advancing n known states by n steps gives the next n
            leap = pow(_MULTIPLIER, len(states), _MODULUS)
            states = np.append(states, states[: size + 1 - len(states)] * leap % _MODULUS)
        self._state = int(states[-1])
        return states[1:].astype(np.float64) * (1 / _MODULUS)  # a division would round differently

    def normal(self, size: int, /) -> Floats:
        """Return normal numbers."""
        result = np.empty(0)
        while len(result) < size:
            a, b = (2 * self.random(2 * (size - len(result))) - 1).reshape(-1, 2).T
            t = a * a + b * b
            a, t = a[t <= 1], t[t <= 1]
            result = np.append(result, a * np.sqrt(-2 * exact_log(t) / t))
        return result


def _xorshift(word: int) -> int:
    word ^= word << 13 & _WORD
    word ^= word >> 17
    return word ^ word << 5 & _WORD


class V5Uniform:
    """MATLAB 5's swb2712: Marsaglia's subtract with borrow, with the fraction's bits scrambled."""

    def __init__(self, seed: int) -> None:
        self._word = word = seed or 2**31
        self._ring, self._at, self._borrow = [0] * 32, 0, 0
        for bit in range(32 * 53):
            word = _xorshift(word)
            self._ring[bit // 53] = self._ring[bit // 53] << 1 | word >> 19 & 1

    def random(self, size: int, /) -> Floats:
        """Return uniform numbers."""
        differences, masks = np.empty(size, np.int64), np.empty(size, np.int64)
        ring, at, borrow, word = self._ring.copy(), self._at, self._borrow, self._word
        for draw in range(size):
            difference = ring[(at + 20) % 32] - ring[(at + 5) % 32] - borrow
            differences[draw] = ring[at] = difference % 2**53
            following = _xorshift(word)
            masks[draw] = following % 2**20 << 32 | word
            at, borrow, word = (at + 1) % 32, difference < 0, following
        self._ring, self._at, self._borrow, self._word = ring, at, borrow, word
        return ((differences / 2**53).view(np.int64) ^ masks).view(np.float64)

    def normal(self, size: int, /) -> Floats:
        """Raise an error, because MATLAB's normal numbers from this generator are not known."""
        raise ValueError(
            "what MATLAB's randn gives after rng(seed, 'v5uniform') is unknown. For MATLAB 5's "
            "numbers, call rand('state', seed) and randn('state', seed) instead"
        )


class V5Normal:
    """MATLAB 5's shr3cong: Marsaglia's congruential and shift pair, under a 64-layer ziggurat."""

    def __init__(self, seed: int) -> None:
        self._congruential, self._word = 362436069, seed or 521288629
        self._widths = version5_widths()

    def random(self, size: int, /) -> Floats:
        """Return uniform numbers."""
        return np.fromiter((self._step() % 2**32 / 2**32 for _ in range(size)), np.float64, size)

    def normal(self, size: int, /) -> Floats:
        """Return normal numbers."""
        return np.fromiter((self._one_normal() for _ in range(size)), np.float64, size)

    def _step(self) -> int:
        """Return a signed 32-bit integer."""
        self._congruential = (69069 * self._congruential + 1234567) & _WORD
        self._word = _xorshift(self._word)
        return (self._congruential + self._word + 2**31) % 2**32 - 2**31

    def _uniform(self) -> float:
        return 0.5 + self._step() / 2**32

    def _one_normal(self) -> float:
        k = self._step()
        inner, outer = self._widths[k % 64], self._widths[k % 64 + 1]
        z = k / 2**31 * outer
        if abs(z) <= inner:
            return z
        return math.copysign(self._from_outer_part(abs(z), inner, outer), z)

    def _from_outer_part(self, z: float, inner: float, outer: float) -> float:
        """Return the size of a number whose candidate z fell outside its layer's inner part."""
        x, y = (z - inner) / (outer - inner), self._uniform()
        cap = 0.4878992 - 0.4878992 * x
        if x + y > 1.301198:
            return cap
        if x + y <= 0.9689279:
            return z
        if y > 12.67706 - 12.37586 * _density(cap):
            return cap
        if _density(outer) + y * 0.01958303 / outer <= _density(z):
            return z
        return 2.776994 - _tail_step(self._uniform, lambda logarithm: logarithm / 2.776994)


Generator: TypeAlias = Twister | V4 | V5Uniform | V5Normal

GENERATORS: dict[str, type[Generator]] = {
    "twister": Twister,
    "v4": V4,
    "v5uniform": V5Uniform,
    "v5normal": V5Normal,
}
LEGACY_TWISTER = "twister_legacy"  # rand('twister', n), for which 0 means 0
# The generator that a call such as rand('state', 0) starts.
KEYWORDS = {
    "rand": {"seed": "v4", "state": "v5uniform", "twister": LEGACY_TWISTER},
    "randn": {"seed": "v4", "state": "v5normal"},
}
_DEFAULT_SEED = 5489  # what the twister's seed 0 stands for


def seeded(seed: object, generator: str = "twister", name: str = "seed") -> Generator:
    """Return a generator of its own, in the state that ``rng(seed, generator)`` gives."""
    if isinstance(seed, str):
        if checks.choice(name, seed, ["default", "shuffle"]) == "default":
            return seeded(0, generator)
        entropy = np.frombuffer(os.urandom(16), np.uint32).tolist()
        return Twister(entropy) if generator == "twister" else seeded(entropy[0], generator)
    number = checks.whole(name, seed, 0, 2**32 - 1)
    if generator == LEGACY_TWISTER:
        return Twister(number)
    return GENERATORS[generator](number or (_DEFAULT_SEED if generator == "twister" else 0))
