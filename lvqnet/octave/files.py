"""Saving, loading, moving and deleting a script's files. No network that MATLAB saved is lost."""

import os
import re
import shutil
import struct
import zlib
from itertools import count
from pathlib import Path
from typing import Any

from .. import checks
from ..matfiles import matlab_objects, own_format
from ..matfiles.variables import HEADER_BYTES, is_mat_file, variables_in
from ..safe_writing import write_file
from . import settings
from .paths import located, matches

# How a nameless 1 x 1 array starts in a MAT file: its flags with its class, its size and its name.
_HANDLE, _CELL_OF_ONE = (struct.pack("<10I", 6, 8, kind, 0, 5, 8, 1, 1, 1, 0) for kind in (16, 1))
_COMPRESSED = 15
_VERSION = slice(124, HEADER_BYTES)  # where the header has the version and the byte order


class Note(UserWarning):
    """What the user must see even if the script has switched warnings off, as many do."""


def new_file(folder: Path, stem: str, suffix: str, first: int = 1) -> Path:
    """Create the first of STEM_1, STEM_2, ..., from `first` on, that does not exist yet."""
    paths = (folder / f"{stem}_{number}{suffix}" for number in count(first))
    path = next(path for path in paths if not os.path.lexists(path))
    path.touch(exist_ok=False)
    return path


def keep_copy(path: Path, reason: str, folder: Path | None = None) -> None:
    """Copy a file that is about to change, never over an earlier copy, and say so."""
    copy = new_file(folder or path.parent, f"{path.stem}_original", path.suffix)
    shutil.copy2(path, copy)
    checks.warn(Note(f"{path} {reason}, so it is kept as {copy}"))


# MAT files


def _may_hold_matlab_network(path: Path) -> bool:
    if not is_mat_file(path):
        return False
    with path.open("rb") as file:
        if re.search(rb"written by (Octave|lvqnet)", file.read(HEADER_BYTES)):
            return False
    try:
        return any(each.is_needed or each.fault for each in variables_in(path, ()))
    except ValueError:  # saved with -v7.3, which we cannot look into
        return True


def protect(path: Path, folder: Path | None = None) -> None:
    """Keep a copy of a file that is about to be lost, if it may hold one of MATLAB's networks."""
    if _may_hold_matlab_network(path):
        keep_copy(path, "may hold a network that MATLAB saved", folder)


def _stays(path: Path) -> bool:
    """Whether this is a copy that `protect` made. No script deletes or moves one."""
    if stays := bool(re.search(r"_original_\d+$", path.stem)) and _may_hold_matlab_network(path):
        checks.warn(Note(f"{path} is the copy of a network that MATLAB saved, so it stays"))
    return stays


def delete(*names: Any) -> None:
    """Delete the files that these names or patterns mean."""
    for name in names:
        if not (paths := [path for path in matches(located(name)) if not path.is_dir()]):
            checks.warn(f"delete: there is no file {name}")
        for path in paths:
            if not _stays(path):
                protect(path)
                path.unlink()


def transfer(moves: bool, source: Any, target: Any = ".", *_: Any) -> None:
    """Do `movefile` or `copyfile`. Of a folder, the second copies the contents."""
    if not (paths := matches(located(source))):
        raise FileNotFoundError(f"there is no file {source}")
    goal = located(target)
    if "*" in source or target.endswith(("/", "\\")):
        goal.mkdir(parents=True, exist_ok=True)
    for path in paths:
        is_merged = path.is_dir() and not moves and "*" not in source  # only its contents go
        _transfer_one(moves, path, goal / path.name if goal.is_dir() and not is_merged else goal)


def _transfer_one(moves: bool, path: Path, goal: Path) -> None:
    if goal.resolve().is_relative_to(path.resolve()):
        raise ValueError(f"{path} cannot go to {goal}, which is itself or lies within it")
    if path.is_dir():
        entries = list(path.iterdir())
        goal.mkdir(parents=True, exist_ok=True)
        for entry in entries:
            _transfer_one(moves, entry, goal / entry.name)
        if moves and not any(path.iterdir()):
            path.rmdir()
        return
    protect(goal)
    (shutil.move if moves and not _stays(path) else shutil.copy2)(path, goal)


def finish_save(written: str, name: Any, options: list[str]) -> None:
    """Move what Octave's `save` has written into place, so that a failed save loses nothing."""
    content, is_text = Path(written).read_bytes(), "-ascii" in options
    path = located(name) if is_text else located(name, ".mat")
    if "-append" in options and path.exists():
        before = path.read_bytes()
        is_alike = is_mat_file(path) and before[_VERSION] == content[_VERSION]
        if is_mat_file(path) if is_text else not is_alike:
            raise ValueError(
                f"save: cannot append to {path}, which has another format, such as -v7.3 or "
                "text. Save to a new file."
            )
        content = before + (content if is_text else content[HEADER_BYTES:])
    protect(path)
    write_file(path, content, overwrite=True)


def file_to_load(name: Any) -> str:
    """Return the file that Octave's `load` is to read: the script's, or a copy that Octave can.

    The networks of older MATLAB releases hold function handles, at which Octave gives up. A handle
    is stored just like a cell with one entry, so the copy calls it that.
    """
    path = located(name, ".mat", "", search=True)
    if not _may_hold_matlab_network(path):
        return str(path)
    try:
        variables = variables_in(path, ())
    except ValueError as error:
        checks.warn(f"Octave reads only the plain arrays of {path}, because {error}")
        return str(path)
    content = path.read_bytes()
    parts = [content[:116], bytes(8), content[_VERSION]]  # no place for MATLAB's own data
    for variable in variables:
        part = content[variable.start : variable.start + variable.length]
        if variable.is_needed:
            part = zlib.decompress(part[8:]) if part[0] == _COMPRESSED else part
            part = part.replace(_HANDLE, _CELL_OF_ONE)
        parts.append(part)
    (copy := Path(settings["scratch"], "loaded.mat")).write_bytes(b"".join(parts))
    return str(copy)


def network_in(fields: dict[str, Any], file: str) -> tuple[Any]:
    """Build the network that Octave's `load` has found. Another kind of network stays a struct."""
    try:
        if own_format.VERSION_FIELD in fields:
            return (own_format.from_struct(fields),)
        return (matlab_objects.network_from(fields, file),)
    except (ValueError, LookupError, TypeError) as error:
        checks.warn(f"a network in {file} is loaded as a struct, and cannot be used: {error}")
        return (None,)
