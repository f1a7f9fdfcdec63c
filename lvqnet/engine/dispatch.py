"""Choose the path that will finish a job soonest, counting the time to load or compile it."""

import atexit
import math
from collections import defaultdict
from operator import attrgetter

from . import loading
from .estimates import CORES, Path
from .parts import COMPILE_SECONDS

_IMPORT_LLVM, _READ_PART = 0.025, 0.002  # seconds
_NOTICEABLE = 0.2  # seconds; a run that loses less will never be made to wait for the compiler

_lost: defaultdict[str, float] = defaultdict(float)  # seconds that each path would have saved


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


def has_tallies() -> bool:
    """Whether that part is loaded. It is worth using, but never worth compiling for itself."""
    return "tallies" in loading.loaded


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
