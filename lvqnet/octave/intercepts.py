"""Octave's own functions that would not do what MATLAB's do on Windows.

Each call comes here first, with its text arguments alone: any other is []. Python then answers it,
or hands it on to Octave's function, perhaps with other text.
"""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ..tablefiles.workbooks import is_workbook
from . import files, paths, workbooks
from .paths import located


class HandOn(dict[int, str]):
    """Octave's own function is to be called. These texts replace the arguments at their places."""


def intercept(name: str, nargout: Any, *arguments: Any) -> tuple[bool, list[Any]]:
    """Return True and the call's outputs; or False, and each argument's replacement or None."""
    result = INTERCEPTS[name](*arguments)
    if isinstance(result, HandOn):
        return False, [result.get(at) for at in range(len(arguments))]
    if name in ("dir", "ls") and not nargout:
        print(*paths.listing(*arguments)["name"], sep="\n")
        return True, []
    return True, list(result)


def _spelling(name: str, search: bool = False) -> str:
    """Return a path for Octave: the script's own text, unless that would mean another file."""
    path = located(name, search=search)
    return name if path == Path(name) else str(path)


def _first_path(*arguments: Any, search: bool = False) -> HandOn:
    """The path is the first text that is no option."""
    places = [at for at, x in enumerate(arguments) if isinstance(x, str) and x[:1] not in "-"]
    return HandOn({at: _spelling(arguments[at], search) for at in places[:1]})


def _all_paths(*arguments: Any) -> HandOn:
    return HandOn({at: _spelling(x) for at, x in enumerate(arguments) if isinstance(x, str) and x})


_read = partial(_first_path, search=True)


def _fopen(name: Any = None, mode: Any = "r", *_: Any) -> HandOn:
    if not (isinstance(name, str) and isinstance(mode, str) and name):
        return HandOn()
    spelling = _spelling(name, search=mode.startswith("r"))
    if set(mode) & set("wW+"):
        files.protect(Path(spelling))
    return HandOn({0: spelling})


def _exist(name: str, kind: str = "") -> HandOn:
    return HandOn({0: _spelling(name, search=kind != "dir")})


def _delete(*arguments: Any) -> Any:
    if not all(isinstance(argument, str) for argument in arguments):
        return HandOn()  # graphics
    files.delete(*arguments)
    return ()


def _rmdir(name: Any, *options: Any) -> HandOn:
    if options and (folder := located(name)).is_dir():
        for path in list(folder.rglob("*")):
            files.protect(path, folder.parent)
    return _first_path(name)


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
            texts[at] = os.pathsep.join(map(str, folders))
    return texts


def _ls(*arguments: Any) -> tuple[Any]:
    """Return the names as the rows of a character matrix."""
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
    from PIL import Image, UnidentifiedImageError

    formats = [f".{option}" for option in options if isinstance(option, str)]
    path = located(name, "", *formats[:1], search=True)
    if len(options) > len(formats) or len(options) > 1 or not path.is_file():
        return HandOn({0: _spelling(name, search=True)})
    try:
        image = Image.open(path)
    except (UnidentifiedImageError, Image.DecompressionBombError):
        return HandOn({0: str(path)})
    with image:
        layout = str(image.tile[:1] and image.tile[0][3])
        is_deep = ";16" in layout or "65535" in layout  # Pillow would keep only 8 of the 16 bits
        if is_deep or image.mode not in ("1", "L", "LA", "P", "RGB", "RGBA"):
            return HandOn({0: str(path)})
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


def _pause(*arguments: Any) -> Any:
    """Without a terminal, no key could ever end a bare `pause`."""
    return HandOn() if arguments or os.environ["LVQNET_HAS_TERMINAL"] == "True" else ()


def _ask(remedy: str, *_: Any) -> HandOn:
    """Octave would hang, or end without a word, if it had nobody to ask."""
    if os.environ["LVQNET_HAS_DISPLAY"] != "True":
        raise ValueError(f"there is no display to ask on. {remedy}")
    return HandOn()


INTERCEPTS: dict[str, Callable[..., Any]] = {
    # Octave's other readers and writers, such as csvread, csvwrite and saveas, call one of these.
    **dict.fromkeys(["audioinfo", "audioread", "cd", "dlmread", "genpath", "imfinfo"], _read),
    **dict.fromkeys(["audiowrite", "diary", "imwrite", "isfile", "isfolder", "print"], _first_path),
    **dict.fromkeys(["mkdir", "unzip"], _all_paths),
    "addpath": partial(_change_search_path, True),
    "rmpath": partial(_change_search_path, False),
    "delete": _delete,
    "dir": lambda *arguments: (paths.listing(*arguments),),
    "exist": _exist,
    "fopen": _fopen,
    "importdata": _importdata,
    "imread": _imread,
    "ls": _ls,
    "rmdir": _rmdir,
    "pause": _pause,
    **dict.fromkeys(
        ["uigetdir", "uigetfile", "uiputfile"], partial(_ask, "Write the name into the script")
    ),
    **dict.fromkeys(["ginput", "waitforbuttonpress"], partial(_ask, "Delete the line")),
}
