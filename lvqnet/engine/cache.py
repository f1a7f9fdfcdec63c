"""The machine code that is kept on disk, so that only the first run has to compile it.

That code is run without question. So it is read only from a folder that no other user but root
can write to, and only if its checksum shows that it is whole and was made for this CPU and source.

The folder also records the time that runs have lost for want of code that is not there.
"""

import hashlib
import os
import stat
import sys
from collections.abc import Iterable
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
    """Whether only this user or root can write to it. On Windows, a user's folders see to that."""
    if sys.platform == "win32":
        return True
    is_shared = status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    return status.st_uid in (os.geteuid(), 0) and not is_shared


def writable_folder() -> Path:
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
    return MachineCode.from_json(content.decode()) if is_whole else None


def write(part: str, code: MachineCode) -> None:
    """Keep a part's machine code, whole or not at all. Raise OSError if that is not possible."""
    import tempfile

    path, content = _path(part), code.to_json().encode()
    handle, partial = tempfile.mkstemp(".part", dir=writable_folder())
    try:
        with open(handle, "wb") as file:
            file.write(_digest(path.name.encode() + content).encode() + b"\n" + content)
        os.replace(partial, path)
    finally:
        Path(partial).unlink(missing_ok=True)


def publish(parts: Iterable[str]) -> None:
    """Let every user read these parts, and remove all other code. A read-only folder stays so."""
    current = {*map(_path, parts)}
    with suppress(OSError):
        for path in (folder(), *current):
            path.chmod(path.stat().st_mode | (0o055 if path.is_dir() else 0o044))
        for path in {*folder().glob("*.code")} - current:
            path.unlink()


def add_losses(seconds: dict[str, float]) -> None:
    """Add to each path's file. It has a byte for each tick, so runs can add to it side by side."""
    with suppress(OSError):
        for name in seconds:
            with (writable_folder() / f"{name}.lost").open("ab") as file:
                file.write(b"." * round(seconds[name] / _TICK))


def losses() -> dict[str, float]:
    """Return the seconds that runs have lost for want of each path."""
    with suppress(OSError):
        if _is_private(folder().stat()):
            return {path.stem: path.stat().st_size * _TICK for path in folder().glob("*.lost")}
    return {}


def forget_losses() -> None:
    """Start to count afresh."""
    with suppress(OSError):
        for name in losses():
            (folder() / f"{name}.lost").unlink()
