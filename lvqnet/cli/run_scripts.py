"""`lvqnet run`: run MATLAB scripts in GNU Octave."""

import argparse
import codecs
import os
import re
from pathlib import Path

from ..octave.launch import run_octave
from .console import tell

_EXAMPLE = Path(__file__).parent.parent / "data" / "iris_example.m"


def declare_run(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    add = parser.add_argument
    add(
        "scripts",
        nargs="*",
        metavar="SCRIPT.m",
        help="run in order, in one workspace; without any, Octave's prompt opens",
    )
    add(
        "--example", action="store_true", help="run the bundled example script, and say where it is"
    )
    add(
        "--figures", type=Path, metavar="DIR", help="save the figures there instead of showing them"
    )
    add("--encoding", metavar="E", help="of the scripts, such as gbk or cp1252 (default: detected)")
    add(
        "--map",
        action="append",
        default=[],
        metavar="THEIRS=OURS",
        help=r"read a folder that the scripts name as one of this computer, as in 'C:\thesis=.'; "
        "may repeat",
    )


def run_run(arguments: argparse.Namespace) -> int:
    """Check the arguments before any script runs, and then start Octave."""
    scripts = [_script(name) for name in arguments.scripts]
    maps = [_map(text) for text in arguments.map]
    if arguments.encoding is not None:
        try:
            codecs.lookup(arguments.encoding)
        except LookupError:
            raise ValueError(
                f"--encoding must be a name such as gbk or cp1252, got {arguments.encoding!r}"
            ) from None
    if arguments.example:
        tell("note", f"running {_EXAMPLE}")
        scripts.insert(0, _EXAMPLE)
    if arguments.figures is not None:
        os.makedirs(arguments.figures, exist_ok=True)
    return run_octave(scripts, arguments.figures, encoding=arguments.encoding, maps=maps)


def _map(text: str) -> tuple[str, str]:
    theirs, _, ours = text.partition("=")
    # A shell takes the backslashes out of a path that is not in quotes, which leaves C:thesis.
    if not theirs or not ours or re.match(r"[A-Za-z]:[^\\/]", theirs):
        raise ValueError(rf"--map must be such as 'C:\thesis=.', in quotes, got {text}")
    if not os.path.isdir(folder := os.path.abspath(os.path.expanduser(ours))):
        raise FileNotFoundError(f"--map {text}: there is no folder {ours}")
    return theirs + "\\" * theirs.endswith(":"), folder


def _script(name: str) -> Path:
    path = Path(name if Path(name).suffix else f"{name}.m")
    if path.suffix.lower() in (".fig", ".mlapp"):
        raise ValueError(
            f"{path} is a program with a window, which Octave cannot run. Copy its training and "
            "testing lines into a script, and run that."
        )
    if path.suffix.lower() == ".mlx":
        raise ValueError(f"{path} is a live script. In MATLAB, save it as a plain .m file first.")
    if path.suffix.lower() != ".m":
        raise ValueError(f"a script must be an .m file, got {path}")
    if not path.is_file():
        raise FileNotFoundError(f"there is no script {path}")
    return path
