"""Choose the path that will finish a job soonest, counting the time to load or compile it.

A *path* is the NumPy core, the plain kernels or the tuned ones. Their times were fitted on one
machine. That is enough to choose, since only the ratios matter.
"""

import atexit
import math
from collections import defaultdict
from functools import lru_cache
from operator import add, attrgetter
from typing import NamedTuple

from ..core.layers import Layers
from . import loading
from .loading import COMPILE_SECONDS
from .threads import thread_limit

CORE, PLAIN, TUNED = "core", "plain", "tuned"
CORES = thread_limit()
_NANOSECOND = 1e-9
_IMPORT_LLVM, _READ_PART = 0.025, 0.002  # seconds
_NOTICEABLE = 0.2  # seconds; a run that loses less will never be made to wait for the compiler

_lost: defaultdict[str, float] = defaultdict(float)  # seconds that each path would have saved


class Path(NamedTuple):
    """A way to do a job."""

    name: str
    parts: tuple[str, ...]  # of the engine, which it needs
    seconds: float  # once they are loaded


def choose(paths: list[Path], is_forecast: bool = False) -> str:
    """Return the name of the soonest path, whose parts are then loaded. One must need no parts.

    The time that earlier jobs lost for want of a path counts toward its start. So a program that
    makes many small calls, or is run many times, moves to a faster path once that would have paid.
    """
    if not _missing(best := min(paths, key=attrgetter("seconds"))):
        return best.name
    while True:
        best = min(paths, key=_seconds_from_now)
        missing = _missing(best)
        # A part is taken to be on the disk until it has been looked for. Then we choose again.
        if not missing or loading.load(*missing, may_compile=loading.not_on_disk >= set(missing)):
            break
    if missing:
        _lost.clear()
    elif not is_forecast:
        for path in paths:
            if path.seconds < best.seconds:
                _lost[path.name] += best.seconds - path.seconds
    return best.name


def has_array_kernels() -> bool:
    """Whether that part is loaded. It is worth using, but never worth compiling for itself."""
    return "arrays" in loading.loaded


@atexit.register
def _tell_later_runs() -> None:
    loading.note_losses({name: seconds for name, seconds in _lost.items() if seconds > _NOTICEABLE})


def _missing(path: Path) -> list[str]:
    return [part for part in path.parts if part not in loading.loaded]


def _seconds_from_now(path: Path) -> float:
    if not (missing := _missing(path)):
        return path.seconds
    if not loading.unusable.isdisjoint(missing):
        return math.inf
    start = _READ_PART * len(missing) + (0 if loading.loaded else _IMPORT_LLVM)
    if compiles := [COMPILE_SECONDS[part] for part in missing if part in loading.not_on_disk]:
        start += max(*compiles, sum(compiles) / CORES)  # they run side by side
        start -= loading.lost_by_earlier_runs.get(path.name, 0)
    return path.seconds + max(0.0, start - _lost[path.name])


# The paths for each kind of job, and roughly how long each would take


class Size(NamedTuple):
    """All that the time depends on, in a network."""

    S1: int
    R: int
    S2: int
    matrices: int  # of a learned metric; 0 for the Euclidean distance
    projection: int  # the numbers in those matrices

    @classmethod
    def of(cls, layers: Layers) -> "Size":
        S1, R = layers.W21.shape
        if layers.metric is None:
            return cls(S1, R, layers.S2, 0, 0)
        omega = layers.metric.omega
        return cls(S1, R, layers.S2, len(omega) if omega.ndim == 3 else 1, omega.size)

    @property
    def core_terms(self) -> int:
        """The numbers that the core works through for one sample's distances."""
        return self.S1 * (self.R + 4) + self.projection


def _searching(size: Size, samples: float) -> tuple[float, float, float]:
    """Return the seconds that each of the three paths takes to find some samples' winners."""
    S1, R, _, _, projection = size
    core = 3.5 * size.core_terms
    plain = (2 + 0.7 * R + 0.035 * S1 * (R + 3) + 0.03 * projection) / CORES
    tuned = (7 + 0.3 * R + 0.006 * S1 * R + 0.03 * projection) / CORES
    scale = samples * _NANOSECOND
    return core * scale, plain * scale, tuned * scale


def _updating(size: Size, updates: float) -> tuple[float, float, float]:
    """Return the seconds that each of the three paths takes to make some updates."""
    S1, R = size.S1, size.R
    core = 7000 + 3.5 * size.core_terms
    plain = 28 + 1.5 * R + 0.033 * S1 * (R + 35)
    tuned = 22 + 1.3 * R + 0.008 * S1 * (R + 2)
    scale = updates * _NANOSECOND
    return core * scale, plain * scale, tuned * scale


def _parts_of(rule: str) -> tuple[str, ...]:
    return () if rule == "learnlv1" else ("rules",)


@lru_cache  # every epoch of a run asks the same
def training(size: Size, rule: str, updates: float, searches: float = 0) -> list[Path]:
    """Return the paths for some updates, and for the searches that measure their error."""
    core, plain, tuned = map(add, _updating(size, updates), _searching(size, searches))
    plain_parts = ("plain_epoch", "plain_search") if searches else ("plain_epoch",)
    tuned_parts = ("tuned_epoch", "tuned_search", "arrays") if searches else ("tuned_epoch",)
    return [
        Path(CORE, (), core),
        Path(PLAIN, (*plain_parts, *_parts_of(rule)), plain),
        Path(TUNED, (*tuned_parts, *_parts_of(rule)), tuned),
    ]


@lru_cache
def search(size: Size, samples: float) -> list[Path]:
    """Return the paths that find the winners of some samples."""
    core, plain, tuned = _searching(size, samples)
    plain_part = "distances" if size.matrices else "plain_search"
    paths = [Path(CORE, (), core), Path(PLAIN, (plain_part,), plain)]
    if size.matrices == 0:
        paths.append(Path(TUNED, ("tuned_search", "arrays"), tuned))
    elif size.matrices == 1:  # one matrix for all the neurons gives a space to search in
        copying = samples * 2 * size.R * _NANOSECOND / CORES
        paths.append(Path(TUNED, ("distances", "tuned_search"), tuned + copying))
    return paths


def distances(size: Size, samples: int, by_class: bool = False) -> list[Path]:
    """Return the paths that measure every distance, or each class's least."""
    core, plain, tuned = _searching(size, samples)
    paths = [Path(CORE, (), core), Path(PLAIN, ("distances",), plain)]
    if by_class and size.matrices == 0:  # a search within each class reads every sample again
        rereading = samples * size.S2 * (10 + 1.5 * size.R) * _NANOSECOND / CORES
        paths.append(Path(TUNED, ("tuned_search",), tuned + rereading))
    return paths


def replay(size: Size, rule: str, updates: float) -> list[Path]:
    """Return the paths for this many updates, made in many short runs."""
    core, plain, tuned = _updating(size, updates)
    return [
        Path(CORE, (), core),
        Path(PLAIN, ("plain_replay", *_parts_of(rule)), plain),
        Path(TUNED, ("tuned_replay", *_parts_of(rule)), tuned),
    ]
