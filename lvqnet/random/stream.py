"""The random stream that the whole package shares, and MATLAB's functions on it."""

from __future__ import annotations

import inspect
import math
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Protocol, TypeAlias

import numpy as np

from .. import checks
from ..core.arrays import Floats, Ints
from .generators import GENERATORS, KEYWORDS, Generator, seeded


class Stream(Protocol):
    """A source of uniform numbers, such as a NumPy generator."""

    def random(self, size: int, /) -> Floats: ...


Seed: TypeAlias = int | str | Stream | None

_MOST_PICKED = 50_000_000  # by randperm(n, k), which works on Python lists


class Session:
    """Which generators `rand` and `randn` draw from. Each worker process has its own."""

    def __init__(self) -> None:
        self._was_forked = self._is_worker = False
        self._generator: str | None = "twister"  # None in legacy mode, as after rand('state', 0)
        self._sources: dict[str, Generator] = {}
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=lambda: setattr(self, "_was_forked", True))

    def random(self, size: int, /) -> Floats:
        """Return uniform numbers."""
        return self.source("rand").random(size)

    def source(self, function: str) -> Generator:
        """Return the generator of "rand" or "randn"."""
        self._reseed_new_worker()
        if function not in self._sources:
            if self._generator is None:
                raise ValueError(
                    f"after a call such as rand('state', 0), {function} has a state of its own, "
                    "and how MATLAB starts it is unconfirmed. Seed it too, as in "
                    f"{function}('state', 0), or call rng('default'). Training, randi and randperm "
                    "draw from rand."
                )
            self._start(0, "twister")
        return self._sources[function]

    def restart(self, seed: object, generator: str | None) -> None:
        """Seed one generator for both functions, as `rng` does."""
        self._reseed_new_worker()
        generator = generator or self._generator
        if generator is None:
            raise ValueError(
                "rng needs a generator after a call such as rand('state', 0), as in MATLAB: "
                "call rng(seed, 'twister') or rng('default')"
            )
        self._start(seed, generator)

    def restart_one(self, function: str, generator: Generator) -> None:
        """Give one function a generator of its own, which starts legacy mode."""
        self._reseed_new_worker()
        if self._generator is not None:
            self._generator, self._sources = None, {}
        self._sources[function] = generator

    @contextmanager
    def temporarily_seeded(self, seed: int) -> Iterator[None]:
        """Draw as after ``rng(seed, "twister")`` within a block, and then go on as before it."""
        self._reseed_new_worker()
        before = self._generator, self._sources
        self._start(seed, "twister")
        try:
            yield
        finally:
            self._generator, self._sources = before

    def _start(self, seed: object, generator: str) -> None:
        self._sources = dict.fromkeys(KEYWORDS, seeded(seed, generator))
        self._generator = generator

    def _reseed_new_worker(self) -> None:
        """Give a worker process its own stream, so that it does not repeat its parent's numbers."""
        if self._was_forked or (not self._is_worker and _is_running_as_worker()):
            self._was_forked, self._is_worker = False, _is_running_as_worker()
            self._start("shuffle", "twister")


def _is_running_as_worker() -> bool:
    """Whether this is a worker process of multiprocessing that has finished its imports.

    A worker that is not forked imports the user's modules again. Their top-level lines, such as
    ``rng(0)`` and the draws that make the data, should do what they did in the parent.
    """
    processes: Any = sys.modules.get("multiprocessing.process")  # every worker has it loaded
    if not hasattr(processes, "parent_process") or processes.parent_process() is None:
        return False
    frame = inspect.currentframe()
    while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
        frame = frame.f_back
    return frame is None


_session = Session()
temporarily_seeded = _session.temporarily_seeded


def stream_for(seed: Seed, name: str = "rng") -> Stream:
    """Return the stream that an `rng` argument stands for."""
    if seed is None:
        return _session
    if isinstance(seed, np.random.Generator | np.random.RandomState | Session | Generator):
        return seed
    return seeded(seed, name=name)


def permutation(stream: Stream, n: int) -> Ints:
    """Shuffle 0 to n - 1 as MATLAB does, with n draws."""
    return np.argsort(stream.random(n), kind="stable")


def rng(seed: int | str, generator: str | None = None) -> None:
    """Restart the shared random stream. NumPy's global state is left alone.

    Parameters
    ----------
    seed : int, "default" or "shuffle"
        0 to 2**32 - 1. "default" gives a fresh MATLAB's stream, as does 0 with the twister.
    generator : "twister", "v4", "v5uniform" or "v5normal", optional
        By default, the one in use, which at first is the twister.

    Examples
    --------
    >>> rng(1)
    >>> rand()
    0.417022004702574
    """
    if generator is not None:
        generator = checks.choice("generator", generator, GENERATORS)
    elif isinstance(seed, str) and seed == "default":
        generator = "twister"
    _session.restart(seed, generator)


def shape_of(function: str, sizes: tuple[Any, ...]) -> list[int]:
    """Read the sizes in a call such as ``rand(2, 3)``, ``rand([2, 3])`` or ``rand(3)``."""
    lengths = list(np.ravel(np.array(sizes[0], object)) if len(sizes) == 1 else sizes)
    shape = [checks.whole(f"each size given to {function}", length) for length in lengths]
    name = f"{function}'s result"
    if len(shape) == 1 and not isinstance(sizes[0], tuple):  # a tuple is an array's .shape
        shape, name = shape * 2, f"{name} (one size n means n x n; for a row, give 1, n)"
    checks.within_limit(name, shape)
    return shape


def _draw_or_seed(function: str, arguments: tuple[Any, ...]) -> Any:
    if arguments and isinstance(arguments[0], str):
        keyword = checks.choice(f"{function}'s keyword", arguments[0].lower(), KEYWORDS[function])
        if len(arguments) != 2:
            raise ValueError(f"{function}({keyword!r}, seed) takes one seed, and reads no state")
        try:
            seed = checks.whole("seed", arguments[1], 0, 2**32 - 1)
        except ValueError as error:  # scripts often seed from the clock
            raise ValueError(f"{error}. For new numbers in each run, use rng('shuffle')") from None
        return _session.restart_one(function, seeded(seed, KEYWORDS[function][keyword]))
    shape, source = shape_of(function, arguments), _session.source(function)
    values = (source.random if function == "rand" else source.normal)(math.prod(shape))
    return values.reshape(shape, order="F") if shape else float(values[0])


def rand(*sizes: Any) -> Any:
    """Draw uniform numbers from the shared stream, filling column by column.

    ``rand("seed", n)``, ``rand("state", n)`` and ``rand("twister", n)`` seed it as old scripts do.

    Parameters
    ----------
    *sizes : int, or one sequence of int
        The result's shape. One size n means n x n; a row is ``rand(1, n)``.

    Returns
    -------
    ndarray of that shape, or a float if no size is given

    Examples
    --------
    >>> rng(0)
    >>> rand(2).round(4)
    array([[0.8147, 0.127 ],
           [0.9058, 0.9134]])
    """
    return _draw_or_seed("rand", sizes)


def randn(*sizes: Any) -> Any:
    """Draw MATLAB's normal numbers from the shared stream, filling column by column.

    ``randn("seed", n)`` and ``randn("state", n)`` seed it as old scripts do.

    Parameters
    ----------
    *sizes : int, or one sequence of int
        As in `rand`.

    Returns
    -------
    ndarray of that shape, or a float if no size is given

    Examples
    --------
    >>> randn(1, 3).round(4)
    array([[ 0.5377,  1.8339, -2.2588]])
    """
    return _draw_or_seed("randn", sizes)


def randperm(n: int, k: int | None = None) -> Ints:
    """Shuffle the positions 0 to n - 1, or pick k of them: MATLAB's result minus 1.

    Parameters
    ----------
    n : int
    k : int, optional
        0 to n. As in MATLAB, the result is not the start of ``randperm(n)``.

    Returns
    -------
    ndarray of int, shape (n,) or (k,)

    Examples
    --------
    >>> rng(0)
    >>> randperm(6)
    array([5, 2, 4, 0, 1, 3])
    >>> randperm(10, 3)
    array([0, 7, 8])
    """
    if k is None:
        return permutation(_session, checks.whole("n", n, 0, checks.MAX_ENTRIES))
    n = checks.whole("n", n)
    k = checks.whole("k", k, 0, min(n, _MOST_PICKED))
    # MATLAB has a method for each size of k.
    if k == n > 0:
        picked = _shuffled(list(range(n)), [0.0, *_session.random(n - 1).tolist()])
    elif 4 * k >= n:
        skips, places = _session.random(2 * k).reshape(k, 2).T.tolist()
        picked = _shuffled(_in_rising_order(n, skips), places)
    else:
        picked = _from_pool(n, _session.random(k).tolist())
    return np.array(picked, np.int64)


def _shuffled(positions: list[int], draws: list[float]) -> list[int]:
    """Swap each entry in turn with itself or an earlier one."""
    for last, u in enumerate(draws):
        other = int(u * (last + 1))
        positions[last], positions[other] = positions[other], positions[last]
    return positions


def _in_rising_order(n: int, draws: list[float]) -> list[int]:
    """Pick positions from the lowest up. Each draw says how many to skip before the next pick."""
    taken, position = [], 0
    for needed, u in zip(range(len(draws), 0, -1), draws, strict=True):
        chance = needed / (n - position)
        while u > chance:
            position += 1
            chance += (1 - chance) * (needed / (n - position))
        taken.append(position)
        position += 1
    return taken


def _from_pool(n: int, draws: list[float]) -> list[int]:
    """Take entries from a pool, whose last entry fills each gap. Only the moves are stored."""
    taken, moved = [], dict[int, int]()
    for left, u in zip(range(n, 0, -1), draws, strict=False):
        slot = int(u * left)
        taken.append(moved.get(slot, slot))
        moved[slot] = moved.get(left - 1, left - 1)
    return taken
