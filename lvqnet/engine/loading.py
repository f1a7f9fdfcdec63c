"""Load parts of the engine: from the disk if they are kept there, or else by compiling them.

The engine only saves time. So a part that fails to load costs one warning, and the job goes on
without it. llvmlite may not be installed, so the modules that need it are imported late.
"""

import functools
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from .. import checks
from ..text.progress import ProgressBar, someone_watches
from .threads import thread_limit

if TYPE_CHECKING:
    from .linking import Kernel, MachineCode

COMPILE_SECONDS = {  # of each part; `kernels.build` lists their kernels
    "plain_epoch": 0.7,
    "plain_search": 0.7,
    "plain_replay": 1.3,  # whole runs, for `compare`
    "tuned_epoch": 4.5,
    "tuned_search": 3.8,
    "tuned_replay": 8.0,
    "rules": 0.6,  # every learning rule but LVQ1
    "distances": 1.4,  # all the distances, and a learned metric
    "arrays": 0.7,  # counts and copies, for the jobs that the tuned kernels serve
}

loaded: dict[str, dict[str, "Kernel"]] = {}  # each part's kernels, by name
not_on_disk: set[str] = set()  # the parts that were looked for there in vain
unusable: set[str] = set()  # the parts that have failed to load
lost_by_earlier_runs: dict[str, float] = {}  # seconds for each path, since the last compile
seconds_waited = 0.0

_has_warned = False

# A child that was forked in the middle of an import would wait for it for ever. `threads` is
# imported first, above, so that a fork takes its pool's locks after this one, and never before.
_lock = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


def load(*parts: str, may_compile: bool = True) -> bool:
    """Load these parts, and return whether they are all there now."""
    global seconds_waited
    if all(part in loaded for part in parts):
        return True
    started = time.perf_counter()
    with _lock:
        missing = [part for part in parts if part not in loaded and part not in unusable]
        with _doing_without(missing):
            if not _has_numba():
                unusable.update(COMPILE_SECONDS)
            elif (to_compile := _read(missing)) and may_compile:
                _compile(to_compile)
        seconds_waited += time.perf_counter() - started
    return all(part in loaded for part in parts)


def compile_all() -> Path:
    """Compile every part that is not on disk yet, and return the folder that holds them.

    Any other code there is removed: that of other versions, and of other CPUs. This raises OSError
    if the folder cannot be written to, and RuntimeError if the compiler is missing or fails.
    """
    if not _has_numba():
        raise RuntimeError("compiling needs numba, which is missing or off (NUMBA_DISABLE_JIT)")
    from . import cache, compiling

    missing = [part for part in COMPILE_SECONDS if not cache.read(part)]
    missing.sort(key=COMPILE_SECONDS.__getitem__)  # so that parts side by side end together
    with closing(ProgressBar("compile", len(missing), "part")) as bar:
        for first in range(0, len(missing), thread_limit()):
            cache.writable_folder()  # to fail before the wait
            parts = missing[first : first + thread_limit()]
            with compiling.compilers(parts, here=not can_start_python()) as results:
                for part, wait_for_code in zip(parts, results, strict=True):
                    cache.write(part, wait_for_code())
                    bar.show(missing.index(part) + 1)
    cache.publish(COMPILE_SECONDS)
    cache.forget_losses()
    not_on_disk.clear()
    return cache.folder()


def can_start_python() -> bool:
    """In a frozen program, or one that embeds Python, `sys.executable` is that program."""
    python = Path(sys.executable or "")
    return not getattr(sys, "frozen", False) and "python" in python.name.lower() and python.exists()


def note_losses(seconds: dict[str, float]) -> None:
    """Tell later runs how long this one lost for want of each path, if a compile could help."""
    if seconds and not_on_disk and not unusable:
        from . import cache

        cache.add_losses(seconds)


@contextmanager
def _doing_without(parts: list[str]) -> Iterator[None]:
    """If anything goes wrong within, give up on those of these parts that are not loaded."""
    try:
        yield
    except Exception as error:  # a broken installation can raise anything
        unusable.update(part for part in parts if part not in loaded)
        _warn_once(
            f"lvqnet could not start its compiled engine ({error}). The results are the same "
            "without it, but large jobs take longer."
        )


def _has_numba() -> bool:
    """Whether numba is installed and switched on. It has no release for some computers."""
    if os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0"):
        return False
    try:
        return find_spec("numba") is not None
    except ImportError:
        return False


def _read(parts: list[str]) -> list[str]:
    """Load the parts that are on the disk, and return the others."""
    from llvmlite.binding import check_jit_execution

    from . import cache, linking

    check_jit_execution()  # where the system forbids new code, linking succeeds and a call crashes
    for part in parts:
        if code := cache.read(part):
            loaded[part] = linking.link(code)
        else:
            not_on_disk.add(part)
            lost_by_earlier_runs.update(cache.losses())
    return [part for part in parts if part not in loaded]


def _compile(parts: list[str]) -> None:
    from . import cache, compiling, linking

    _announce()
    cache.forget_losses()
    lost_by_earlier_runs.clear()
    with compiling.compilers(parts, here=not can_start_python()) as results:
        for part, wait_for_code in zip(parts, results, strict=True):
            with _doing_without([part]):
                code = wait_for_code()
                loaded[part] = linking.link(code)
                _keep(part, code)


def _keep(part: str, code: "MachineCode") -> None:
    from . import cache

    try:
        cache.write(part, code)
    except OSError as error:
        _warn_once(
            f"lvqnet could not keep its compiled engine on disk ({error}), so the next run will "
            "compile it again. To use another folder, set LVQNET_CACHE_DIR."
        )


@functools.cache
def _announce() -> None:
    if someone_watches():
        print("lvqnet: compiling the fast engine, which is kept for later runs.", file=sys.stderr)


def _warn_once(message: str) -> None:
    global _has_warned
    if not _has_warned:
        _has_warned = True
        checks.warn(message)
