"""Octave's own functions that would not do what MATLAB's do on Windows.

Each call comes here first, with its text arguments alone: any other is []. Python then answers it,
or hands it on to Octave's function, perhaps with other text.
"""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from ..tablefiles.workbooks import is_workbook
from . import files, paths, scripts, settings, workbooks
from .paths import located


class HandOn(dict[int, str]):
    """Octave's own function is to be called. These texts replace the arguments at their places."""


def intercept(name: str, nargout: Any, *arguments: Any) -> tuple[bool, list[Any]]:
    """Return True and the call's outputs; or False, and each argument's replacement or None."""
    function = INTERCEPTS[name]
    result = function(nargout, *arguments) if name in _BY_NARGOUT else function(*arguments)
    if isinstance(result, HandOn):
        return False, [result.get(at) for at in range(len(arguments))]
    return True, list(result)


def _spelling(name: str, search: bool = False) -> str:
    """Return a path for Octave: the script's own text, unless that would mean another file."""
    path = located(name, search=search)
    return name if path == Path(name) else str(path)


def _paths(*arguments: Any, search: bool = False, most: int | None = 1) -> HandOn:
    """The paths are the first texts that are no options."""
    places = [at for at, x in enumerate(arguments) if isinstance(x, str) and x[:1] not in "-"]
    return HandOn({at: _spelling(arguments[at], search) for at in places[:most]})


_read = partial(_paths, search=True)


def _cd(*arguments: Any) -> HandOn:
    for folder in (texts := _read(*arguments)).values():
        scripts.refuse_strings_in(Path(folder))
    return texts


def _write(*arguments: Any) -> HandOn:
    for path in (texts := _paths(*arguments)).values():
        files.protect(Path(path))
    return texts


def _fopen(name: Any = None, mode: Any = "r", *_: Any) -> HandOn:
    return _read(name) if str(mode).rstrip("btz") == "r" else _write(name)


def _delete(*arguments: Any) -> Any:
    if not all(isinstance(argument, str) for argument in arguments):
        return HandOn()  # graphics
    files.delete(*arguments)
    return ()


def _transfer(moves: bool, nargout: Any, source: Any, *arguments: Any) -> Any:
    """A script that asks for the status of `copyfile` or `movefile` gets its failure there."""
    if not isinstance(source, str):
        return HandOn()  # Octave's `pkg` passes a cell
    try:
        files.transfer(moves, source, *arguments)
    except OSError as error:
        if not nargout:
            raise
        return False, str(error), "lvqnet:error"
    return (True, "", "") if nargout else ()


def _rmdir(name: Any, *options: Any) -> HandOn:
    if options and (folder := located(name)).is_dir():
        for path in list(folder.rglob("*")):
            files.protect(path, folder.parent)
    return _paths(name)


def _change_search_path(adds: bool, *arguments: Any) -> HandOn:
    """Folders get their full paths, so that they stay on the path after a `cd`, as in MATLAB."""
    texts = HandOn()
    for at, text in enumerate(arguments):
        if isinstance(text, str) and text[:1] not in "-":
            # Windows parts folders with ";", and other systems with ":", which also ends a drive.
            names = re.findall(rf"(?:[A-Za-z]:(?=[\\/]))?[^;{os.pathsep}]+", text)
            folders = [Path(os.path.abspath(located(name, search=True))) for name in names]
            *added, start = paths.search_path
            others = [folder for folder in added if folder not in folders]
            paths.search_path[:] = [*folders * adds, *others, start]
            both = [each for folder in folders for each in (*scripts.copies_of(folder), folder)]
            texts[at] = os.pathsep.join(map(str, both))
    return texts


def _dir(nargout: Any, *arguments: Any) -> tuple[Any, ...]:
    listing = paths.listing(*arguments)
    if nargout:
        return (listing,)
    print(*listing["name"], sep="\n")
    return ()


def _ls(nargout: Any, *arguments: Any) -> tuple[Any, ...]:
    """Return the names as the rows of a character matrix."""
    if not nargout:
        return _dir(nargout, *arguments)
    names = [os.fsencode(name) for name in paths.listing(*arguments)["name"]]
    width = max(map(len, names), default=0)
    letters = np.frombuffer(b"".join(name.ljust(width) for name in names), "S1")
    return (letters.reshape(len(names), width),)


def _importdata(name: Any, *_: Any) -> Any:
    path = located(name, search=True)
    return (workbooks.importdata(path),) if is_workbook(path) else HandOn({0: str(path)})


def _imread(name: Any, *options: Any) -> Any:
    """Return the pixels, the colour map and the opacity, as the file holds them.

    Octave goes by the values instead: it makes black and white logical, and drops grey's channels.
    """
    from PIL import Image

    formats = [f".{option}" for option in options if isinstance(option, str)]
    path = located(name, "", *formats[:1], search=True)
    by_octave = HandOn({0: str(path) if path.is_file() else name})
    if len(options) > len(formats[:1]):
        return by_octave
    try:
        image = Image.open(path)
    except (OSError, Image.DecompressionBombError):
        return by_octave
    with image:
        layout = str(image.tile[:1] and image.tile[0][3])
        is_deep = ";16" in layout or "65535" in layout  # Pillow would keep only 8 of the 16 bits
        if is_deep or image.mode not in ("1", "L", "LA", "P", "RGB", "RGBA"):
            return by_octave
        pixels, colours, opacity = np.array(image), None, None
        if image.mode == "1" or "P;1" in layout:
            pixels = pixels != 0
        if image.mode == "P":
            colours = np.reshape(image.getpalette() or [], (-1, 3)) / 255
        elif image.format in ("BMP", "GIF") and pixels.ndim == 2:  # their palette is all greys
            colours = np.linspace([0, 0, 0], [1, 1, 1], 2 if pixels.dtype == bool else 256)
        elif image.mode.endswith("A") and image.format != "TIFF":
            pixels, opacity = pixels[..., :-1], pixels[..., -1]
        return pixels, colours, opacity


def _refuse(lacking: str, remedy: str, *_: Any) -> NoReturn:
    raise ValueError(f"there is no {lacking} to ask on. {remedy}")


_BY_NARGOUT = ("copyfile", "dir", "ls", "movefile")
INTERCEPTS: dict[str, Callable[..., Any]] = {
    # Octave's other readers and writers, such as csvread, csvwrite and saveas, call one of these.
    **dict.fromkeys(["audioinfo", "audioread", "dlmread", "genpath", "imfinfo", "which"], _read),
    **dict.fromkeys(["audiowrite", "diary", "imwrite", "print"], _write),
    **dict.fromkeys(["fileattrib", "isfile", "isfolder", "what"], _paths),
    **dict.fromkeys(["mkdir", "unzip", "zip"], partial(_paths, most=None)),
    **dict.fromkeys(["cd", "chdir"], _cd),
    "addpath": partial(_change_search_path, True),
    "rmpath": partial(_change_search_path, False),
    "copyfile": partial(_transfer, False),
    "movefile": partial(_transfer, True),
    "delete": _delete,
    "dir": _dir,
    "exist": lambda name, kind="": _paths(name, search=kind != "dir"),
    "fopen": _fopen,
    "importdata": _importdata,
    "imread": _imread,
    "ls": _ls,
    "rmdir": _rmdir,
}
# Octave would hang, or end without a word, if it had nobody to ask.
if not settings.get("display"):
    _by_name = partial(_refuse, "display", "Write the name into the script")
    INTERCEPTS |= dict.fromkeys(["uigetdir", "uigetfile", "uiputfile"], _by_name)
    _by_click = partial(_refuse, "display", "Delete the line")
    INTERCEPTS |= dict.fromkeys(["ginput", "waitforbuttonpress"], _by_click)
if not settings.get("terminal"):
    INTERCEPTS["keyboard"] = partial(_refuse, "terminal", "Delete the line")
    INTERCEPTS["pause"] = lambda *seconds: HandOn() if seconds else ()
