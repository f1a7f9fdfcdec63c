"""Finding out what a MAT file holds, without letting a damaged file crash the program.

One changed byte can crash SciPy's reader, so it runs in a child process with limits on time and
memory.
"""

import io
import json
import math
import os
import sys
import threading
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from .. import checks
from ..engine.loading import can_start_python
from ..safe_writing import FilePath, as_path
from .variables import Variable, is_mat_file, printable, root_of, variables_in

# The limits grow with the decompressed size of the variables read, so a sound file has room.
BASE_SECONDS, BYTES_PER_SECOND = 20, 5 << 20
BASE_MEMORY, MEMORY_PER_BYTE = 512 << 20, 10

_READY = "\0lvqnet's reader is ready\0"  # a site's start-up code may print before the child does
_ONE_READER_AT_A_TIME = threading.Lock()


class Contents(NamedTuple):
    """What a file holds. A struct is a dict, a cell is a flat list, and text is a str."""

    variables: dict[str, tuple[str, list[int]]]  # each one's kind and shape
    networks: dict[str, dict[str, Any]]  # by MATLAB's path to them, such as "s.nets{2}"
    data: dict[str, Any]  # the arrays, and the lists of text such as labels, that were asked for
    faults: dict[str, str]  # a sentence for each unreadable variable that may hide a network

    def summary(self) -> str:
        """List the variables in one line."""
        listed = (f"{name} ({kind})" for name, (kind, _) in self.variables.items())
        return checks.listed(listed) or "no variables"


def read(path: FilePath, wanted: Iterable[str] = (), only: str | None = None) -> Contents:
    """Read a file's networks, and the arrays named in `wanted`. The ".mat" is optional.

    If `only` names a network, other variables are not searched for more.
    """
    path = as_path(path)
    if Path(f"{path}.mat").is_file() and not is_mat_file(path):
        path = Path(f"{path}.mat")
    try:
        return _contents(path, list(wanted), only)
    except ValueError as error:
        raise ValueError(f"cannot read {path}: {error}") from None


def _contents(path: Path, wanted: list[str], only: str | None) -> Contents:
    variables = variables_in(path, wanted)
    needed = [variable for variable in variables if variable.is_needed]
    needed = [variable for variable in needed if only and variable.name == root_of(only)] or needed
    networks, data, unreadable = _parsed(path, needed, wanted) if needed else ({}, {}, {})
    causes = {variable.name: variable.fault for variable in variables if variable.fault}
    faults = {
        name: printable(f"{name} is {cause}")
        for name, cause in (causes | unreadable).items()
        if name not in map(root_of, networks)
    }
    for name in wanted:
        if name not in data and root_of(name) in faults:
            raise ValueError(faults[root_of(name)])
    if faults and all(variable.name in faults for variable in variables):
        raise ValueError(checks.listed(faults.values(), "; ", 3))
    listed = {variable.name: (variable.kind, variable.shape) for variable in variables}
    return Contents(listed, networks, data, faults)


def _parsed(path: Path, variables: list[Variable], wanted: list[str]) -> list[dict[str, Any]]:
    """Have SciPy read some variables, and return the networks, arrays and faults in them."""
    size = sum(variable.size for variable in variables)
    for variable in variables:
        if variable.kind == "sparse array":  # it is returned full
            checks.within_limit(variable.name, variable.shape)
            size += 8 * math.prod(variable.shape)
    request = {
        "path": str(path.absolute()),
        "variables": [(variable.name, variable.start, variable.length) for variable in variables],
        "wanted": wanted,
        "max_bytes": BASE_MEMORY + MEMORY_PER_BYTE * size,
    }
    if can_start_python():
        return _answer_from_child(request, BASE_SECONDS + size / BYTES_PER_SECOND)
    from .reader_process import answer  # it imports SciPy, which is slow

    with _ONE_READER_AT_A_TIME:
        return answer(request)


def _answer_from_child(request: dict[str, Any], seconds: float) -> list[dict[str, Any]]:
    import subprocess

    folders = (entry for entry in sys.path if entry and isinstance(entry, str))  # as import does
    environment = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(folders),  # the same SciPy as ours
        "OPENBLAS_NUM_THREADS": "1",  # each thread's buffers would count against the limit
    }
    try:
        process = subprocess.run(
            [sys.executable, Path(__file__).with_name("reader_process.py")],
            input=json.dumps(request | {"ready": _READY}).encode(),
            capture_output=True,
            timeout=seconds,
            env=environment,
        )
    except subprocess.TimeoutExpired:
        raise ValueError(f"it is damaged, or takes over the limit of {seconds:.0f} s") from None
    _, was_ready, written = process.stdout.partition(_READY.encode())
    last_error_line = process.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    cause = last_error_line[:200] or f"exit status {process.returncode}"
    if not was_ready:
        raise RuntimeError(
            f"lvqnet reads MAT files in a second Python, but {sys.executable} did not start with "
            f"SciPy ({cause}). The file is not at fault."
        )
    if process.returncode != 0:
        raise ValueError(f"SciPy's reader crashed, so it is probably damaged ({cause})")
    output = io.BytesIO(written)
    next_array = partial(np.lib.format.read_array, output, allow_pickle=False)
    return list(json.loads(output.readline(), parse_int=lambda _: next_array()))
