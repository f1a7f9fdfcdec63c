"""What numba keeps on disk for us, seen without importing numba."""

import hashlib
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

_ENGINE = Path(__file__).parent


@cache
def _edition() -> str:
    sources = sorted([*_ENGINE.glob("*.py"), *_ENGINE.with_name("core").glob("*.py")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:8]


def entry(kernel: str) -> str:
    """Name a kernel after all the code that it can use: numba watches only its own file."""
    return f"{kernel}_{_edition()}"


def _files(kernel: str) -> list[Path]:
    name = f"*.{entry(kernel)}-*.nb[ic]"
    if folder := os.environ.get("NUMBA_CACHE_DIR"):
        return list(Path(folder).glob(f"*/{name}"))
    return list(_ENGINE.glob(f"__pycache__/{name}"))


@cache
def likely_holds(kernel: str) -> bool:
    """Whether a kernel needs no compiling. A read-only install has its cache out of our sight."""
    in_sight = os.environ.get("NUMBA_CACHE_DIR") or os.access(_ENGINE, os.W_OK)
    return bool(_files(kernel)) or not in_sight


def forget(kernel: str) -> bool:
    """Remove a kernel's files, so that numba writes them again. Return whether any went."""
    files = _files(kernel)
    for path in files:
        with suppress(OSError):
            path.unlink()
    return len(_files(kernel)) < len(files)
