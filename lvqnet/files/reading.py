"""Find out what a MAT file holds, through a child process with limits on time and memory."""

import io
import json
import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ..toolbox import checks

FilePath: TypeAlias = str | os.PathLike[str]

MAX_FILE_BYTES = 2 << 30
MAX_DEPTH = 32
MAX_VALUES = 1_000_000
BASE_SECONDS, BYTES_PER_SECOND = 20, 5 << 20
BASE_MEMORY, MEMORY_PER_BYTE = 512 << 20, 20


class Contents(NamedTuple):
    """What a file holds. A struct is a dict, a cell is a flat list, and text is a str."""

    variables: dict[str, tuple[str, list[int]]]  # each one's kind and shape
    networks: dict[str, dict[str, Any]]  # by MATLAB's path to them, such as "s.nets{2}"
    data: dict[str, Any]  # the arrays that were asked for

    def summary(self) -> str:
        """List the variables in one line."""
        listed = [f"{name} ({kind})" for name, (kind, _) in self.variables.items()]
        return ", ".join(listed[:20] + ["..."] * (len(listed) > 20)) or "no variables"


def as_path(path: object) -> Path:
    """Check a `path` argument."""
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"path must be a file name, got {checks.brief(path)}")
    return Path(path).expanduser()


def read(path: FilePath, wanted: Iterable[str] = ()) -> Contents:
    """Read a file's networks, and the arrays named in `wanted`. The ".mat" is optional."""
    path = as_path(path)
    if not path.exists() and Path(f"{path}.mat").exists():
        path = Path(f"{path}.mat")
    try:
        return _ask_child(path, _checked_size(path), list(wanted))
    except ValueError as error:
        raise ValueError(f"cannot read {path}: {error}") from None


def _checked_size(path: Path) -> int:
    size = path.stat().st_size
    if not path.is_file():
        raise ValueError("it is not a regular file")
    with path.open("rb") as file:
        version = file.read(128)[124:]
    if version in (b"\0\2IM", b"\2\0MI"):
        old, new = (name.replace("'", "''") for name in (path.name, f"{path.stem}_v7.mat"))
        raise ValueError(
            "it was saved with -v7.3, which is HDF5. Save it again in MATLAB: "
            f"S = load('{old}'); save('{new}', '-struct', 'S', '-v7')"
        )
    if version not in (b"\0\1IM", b"\1\0MI"):
        raise ValueError("it is damaged, or is not a MAT file saved with -v6 or -v7")
    if size > MAX_FILE_BYTES:
        raise ValueError(f"its {size:,} bytes are past the limit of {MAX_FILE_BYTES >> 30} GiB")
    return size


def _ask_child(path: Path, size: int, wanted: list[str]) -> Contents:
    seconds = BASE_SECONDS + size / BYTES_PER_SECOND
    request = {
        "path": str(path),
        "wanted": wanted,
        "max_bytes": BASE_MEMORY + MEMORY_PER_BYTE * size,
        "max_depth": MAX_DEPTH,
        "max_values": MAX_VALUES,
    }
    environment = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),  # the same SciPy as ours
        "OPENBLAS_NUM_THREADS": "1",  # each thread's buffers would count against the limit
    }
    try:
        child = subprocess.run(
            [sys.executable, Path(__file__).with_name("child.py")],
            input=json.dumps(request).encode(),
            capture_output=True,
            timeout=seconds,
            env=environment,
        )
    except subprocess.TimeoutExpired:
        raise ValueError(f"it is damaged, or takes over the limit of {seconds:.0f} s") from None
    if child.returncode != 0:
        last_words = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        cause = last_words[:200] or f"exit status {child.returncode}"
        raise ValueError(f"SciPy's reader crashed, so it is probably damaged ({cause})")

    output = io.BytesIO(child.stdout)
    reply = json.loads(output.readline())
    if "error" in reply:
        raise ValueError(reply["error"])
    arrays = [np.lib.format.read_array(output, allow_pickle=False) for _ in range(reply["arrays"])]

    def restore(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: restore(part) for name, part in value.items()}
        if isinstance(value, list):
            return [restore(part) for part in value]
        return arrays[value] if isinstance(value, int) else value

    return Contents(reply["variables"], restore(reply["networks"]), restore(reply["data"]))
