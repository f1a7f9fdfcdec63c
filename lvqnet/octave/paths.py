"""The file that a script's path means. Most scripts were written on Windows.

So a backslash separates folders, letter case does not count, and `--map` says where the author's
folders are now. A path that exists as it is written is never changed.
"""

import os
import re
from datetime import datetime
from itertools import islice
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np

from .. import checks
from . import settings

# The folders from `addpath`, and last the one where the command was started.
search_path = [Path(settings["folder"])]

_DRIVE = re.compile(r"[A-Za-z]:(?=[\\/]|$)|\\\\\w[^\\]*\\[^\\]+")
_MOST_SEARCHED = 2000  # folders, when we look for a file to suggest a map
_DIR_FIELDS = ("name", "folder", "date", "bytes", "isdir", "datenum")


def located(name: Any, *extensions: str, search: bool = False) -> Path:
    """Return the file that a script means, whether or not it exists.

    A name without an extension gets the first with which the file exists, or else the first.
    With `search`, what is not in the current folder is also looked for on the search path.
    """
    if not isinstance(name, str) or not name:
        raise TypeError(f"the file's name must be text, got {checks.brief(name)}")
    if PureWindowsPath(name).suffix or not extensions:
        extensions = ("",)
    choices = [_translated(name, extension) for extension in extensions]
    for folder in [Path(), *(search_path if search else [])]:
        for choice in choices:
            if os.path.exists(path := _in_any_case(folder / choice)):
                return path
    return _in_any_case(choices[0])


def _translated(name: str, extension: str) -> Path:
    if os.path.exists(name + extension):
        return Path(name + extension)
    text = os.path.expanduser(name.replace("\\", "/").rstrip(" ")) + extension
    theirs = PureWindowsPath(text)  # which ignores letter case
    for old, new in sorted(settings["maps"], key=lambda pair: -len(PureWindowsPath(pair[0]).parts)):
        if theirs.is_relative_to(old):
            return Path(new, *theirs.relative_to(old).parts)
    if (drive := _DRIVE.match(name)) and not os.path.exists(drive[0]):
        raise ValueError(f"{name} is on another computer. {_map_advice(PureWindowsPath(name))}")
    return Path(text)


def _in_any_case(path: Path) -> Path:
    if os.path.exists(path) or path.parent == path:
        return path
    folder = _in_any_case(path.parent)
    alike = [name for name in _names_in(folder) if name.upper() == path.name.upper()]
    if len(alike) > 1 and path.name not in alike:
        raise ValueError(f"{path} could be any of {checks.listed(alike)}. Give its exact spelling")
    return folder / (alike[0] if len(alike) == 1 else path.name)


def _names_in(folder: Path) -> list[str]:
    """List a folder in the order of Windows' file system, which compares names in upper case."""
    try:
        return sorted(os.listdir(folder), key=lambda name: (name.upper(), name))
    except OSError:
        return []


def _map_advice(theirs: PureWindowsPath) -> str:
    """Work out the flag from the nearby path that ends most like this one, or like its folder."""
    start = search_path[-1]
    nearby = [
        (top, Path(folder, name).relative_to(top).parts)
        for top in (Path(), start)
        for folder, folders, files in islice(os.walk(top), _MOST_SEARCHED)
        for name in folders + files
    ]
    quote = '"' if os.name == "nt" else "'"
    for path in theirs, *theirs.parents:
        for shared in range(len(path.parts) - 1, 0, -1):
            # A script may leave a file's extension out.
            ending = _pattern("/".join(path.parts[-shared:]), r"(\.\w+)?")
            for top, parts in nearby:
                if ending.fullmatch("/".join(parts[-shared:])):
                    ours = os.path.relpath(top.joinpath(*parts[:-shared]), start)
                    return f"Run again with --map {quote}{path.parents[shared - 1]}={ours}{quote}"
    folder = theirs.parent if theirs.suffix else theirs
    return f"Run again with --map {quote}{folder}=FOLDER{quote}, naming the folder with its files"


def _pattern(wildcards: str, ending: str = "") -> re.Pattern[str]:
    """As on Windows, only * and ? are special, and *.* also matches a name without a point."""
    text = re.escape(re.sub(r"\*\.\*$", "*", wildcards))
    return re.compile(text.replace(r"\*", "[^/]*").replace(r"\?", "[^/]") + ending, re.IGNORECASE)


def matches(path: Path) -> list[Path]:
    """Return what a located path with wildcards stands for, in Windows' order."""
    if os.path.lexists(path):
        return [path]
    if path.parent == path:
        return []
    found = []
    for folder in matches(path.parent):
        if path.name == "**":
            found += sorted(folder.glob("**/"), key=lambda deep: Path(str(deep).upper()).parts)
        else:
            found += [folder / x for x in filter(_pattern(path.name).fullmatch, _names_in(folder))]
    return found


def listing(name: Any = ".") -> Any:
    """Return the struct array of MATLAB's `dir` on Windows."""
    path = located(name := name or ".")
    if not re.search(r"[*?]", path.name):
        if os.path.isdir(folder := located(name, search=True)):
            path = folder / "*"
    elif path.name == "**":
        path /= "*"
    elif not matches(path.parent):
        path = located(str(path.parent), search=True) / path.name
    is_wanted = _pattern(path.name).fullmatch
    rows = [
        _dir_entry(folder, entry)
        for folder in filter(os.path.isdir, matches(path.parent))
        for entry in [".", "..", *_names_in(folder)]
        if is_wanted(entry) and os.path.exists(folder / entry)
    ]
    return np.array(rows, [(field, object) for field in _DIR_FIELDS])


def _dir_entry(folder: Path, name: str) -> tuple[Any, ...]:
    status, is_folder = (folder / name).stat(), (folder / name).is_dir()
    time = datetime.fromtimestamp(int(status.st_mtime))
    datenum = (time - datetime.min).total_seconds() / 86400 + 367  # MATLAB counts from the year 0
    size = 0 if is_folder else status.st_size
    return name, os.path.abspath(folder), f"{time:%d-%b-%Y %H:%M:%S}", size, is_folder, datenum
