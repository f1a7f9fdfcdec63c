"""The machine code that is kept on disk, so that only the first run has to compile it.

That code is run without question. So it is read only from a folder that nobody else can write to,
and only if its checksum shows that it is whole and was made for this very CPU and source.

The folder also has a tally of the time that runs have lost for want of code that is not there.
"""

import hashlib
import os
import stat
import sys
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import llvmlite
import numpy as np
import platformdirs

from . import cpu
from .linking import MachineCode

_ENGINE = Path(__file__).parent
_TICK = 0.1  # seconds


def folder() -> Path:
    """Return where the machine code is kept."""
    chosen = os.environ.get("LVQNET_CACHE_DIR") or os.environ.get("NUMBA_CACHE_DIR")
    return Path(chosen, "lvqnet") if chosen else platformdirs.user_cache_path("lvqnet", False)


@cache
def key() -> str:
    """Return a digest of all that machine code depends on: the CPU, the versions, the source."""
    versions = sys.version, np.__version__, llvmlite.__version__, _numba_version()
    target = cpu.TRIPLE, cpu.NAME, cpu.FEATURES, cpu.WIDTH, cpu.HEIGHT
    sources = [*_ENGINE.glob("*.py"), *_ENGINE.glob("kernels/*.py")]
    sources += _ENGINE.with_name("core").glob("*.py")
    source = b"".join(path.read_bytes() for path in sorted(sources))
    return _digest(repr((versions, target)).encode() + source)[:20]


def _numba_version() -> list[str]:
    """Read it from the installer's folder name: any other way takes as long as a small job."""
    spec = find_spec("numba")
    packages = Path(spec.origin).parents[1] if spec and spec.origin else _ENGINE
    return sorted(path.name for path in packages.glob("numba-*"))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _path(part: str) -> Path:
    return folder() / f"{part}-{key()}.code"


def _is_private(status: os.stat_result) -> bool:
    """Whether only this user can write to it. On Windows, a user's own folders see to that."""
    if sys.platform == "win32":
        return True
    return status.st_uid == os.geteuid() and not status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)


def _private_folder() -> Path:
    """Return the folder, ready to be written to, or raise OSError."""
    folder().mkdir(0o700, parents=True, exist_ok=True)
    if not _is_private(folder().stat()):
        raise PermissionError(f"other users can write to {folder()}")
    return folder()


def read(part: str) -> MachineCode | None:
    """Return a part's machine code; None if it is missing, damaged, or not safe to run."""
    path = _path(part)
    try:
        with path.open("rb") as file:
            if not (_is_private(path.parent.stat()) and _is_private(os.fstat(file.fileno()))):
                return None
            checksum, _, content = file.read().partition(b"\n")
    except OSError:
        return None
    is_whole = checksum == _digest(path.name.encode() + content).encode()
    return MachineCode.from_text(content.decode()) if is_whole else None


def write(part: str, code: MachineCode) -> None:
    """Keep a part's machine code, whole or not at all. Raise OSError if that is not possible."""
    import tempfile

    path, content = _path(part), code.as_text().encode()
    handle, partial = tempfile.mkstemp(".part", dir=_private_folder())
    try:
        with open(handle, "wb") as file:
            file.write(_digest(path.name.encode() + content).encode() + b"\n" + content)
        os.replace(partial, path)
    finally:
        Path(partial).unlink(missing_ok=True)


def add_losses(seconds: dict[str, float]) -> None:
    """Add to each path's tally. It has a byte for each tick, so runs can add to it side by side."""
    with suppress(OSError):
        for name in seconds:
            with (_private_folder() / f"{name}.lost").open("ab") as tally:
                tally.write(b"." * round(seconds[name] / _TICK))


def losses() -> dict[str, float]:
    """Return the seconds in each path's tally."""
    try:
        return {tally.stem: tally.stat().st_size * _TICK for tally in _tallies()}
    except OSError:
        return {}


def forget_losses() -> None:
    """Start the tallies afresh."""
    with suppress(OSError):
        for tally in _tallies():
            tally.unlink()


def _tallies() -> list[Path]:
    return list(folder().glob("*.lost")) if _is_private(folder().stat()) else []
