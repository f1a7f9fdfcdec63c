"""A process's random state, as a MATLAB session keeps it. Each worker process has its own."""

import inspect
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..core.arrays import Floats
from .seeding import KEYWORDS, Generator, seeded


class Session:
    """Which generators `rand` and `randn` draw from in this process."""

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
