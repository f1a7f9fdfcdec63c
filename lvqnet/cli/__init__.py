"""The command line: `lvqnet` or `python -m lvqnet`.

This module lists the commands, runs one, and turns whatever happens into an exit status.
"""

import argparse
import sys
import traceback
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple, NoReturn

from .. import __version__
from ..text.dialect import speaking
from .console import ERROR, INTERRUPTED, allow_any_text, tell


class Command(NamedTuple):
    """A command NAME. Its module has `run_NAME(arguments)` and any `declare_NAME(parser)`."""

    module: str
    summary: str
    example: str


COMMANDS = {
    "train": Command(
        "training",
        "fit a network to a table, check it on held-out samples, and save it",
        "iris.csv -o net.mat",
    ),
    "sweep": Command(
        "sweeping",
        "cross-validate every combination of some settings, and rank them",
        "iris.csv --rule learnlv1 learnglvq --neurons 6 12 --lr 0.01 0.1 --epochs 50",
    ),
    "sim": Command(
        "simulating", "classify samples, and print one class a line", "net.mat -P new.csv"
    ),
    "show": Command(
        "showing", "describe a table, or the networks and arrays in a .mat file", "net.mat"
    ),
    "run": Command(
        "run_scripts", "run MATLAB scripts in GNU Octave, with lvqnet as their toolbox", "script.m"
    ),
    "compare": Command(
        "comparing",
        "train again as MATLAB would, and check that the weights are identical",
        "net.mat -P P -T T",
    ),
    "export": Command(
        "commands",
        "write a classifier for Python or MATLAB, or a table of the prototypes",
        "net.mat model.py",
    ),
    "example": Command("commands", "write the bundled table of irises", "iris.csv"),
    "demo": Command("commands", "open the playground in a browser", "-o page.html"),
    "compile": Command("commands", "compile the whole engine now, as for a server or an image", ""),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(ERROR, f"{self.prog}: error: {message} (see {self.prog} --help)\n")


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """Return the arguments, with the command's function as `run`.

    Only the chosen command's module is imported, which keeps the start quick.
    """
    parser = _Parser(
        prog="lvqnet",
        description="Train LVQ networks on tables, and work with them in MATLAB's .mat files.",
        epilog="Exit status: 0 for success, 1 when compare finds a mismatch, 2 for an error.",
    )
    parser.add_argument("--version", action="version", version=f"lvqnet {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, command in COMMANDS.items():
        subparser = subparsers.add_parser(
            name,
            help=command.summary,
            description=command.summary,
            epilog=f"example: lvqnet {name} {command.example}",
        )
        if name in argv[:1]:
            module = import_module(f".{command.module}", __package__)
            getattr(module, f"declare_{name}", lambda _: None)(subparser)
            subparser.set_defaults(run=getattr(module, f"run_{name}"))
    return parser.parse_args(argv)


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status."""
    allow_any_text()
    try:
        return _run(parse(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt:
        return INTERRUPTED


def _run(arguments: argparse.Namespace) -> int:
    try:
        with warnings.catch_warnings(), speaking("shell"):
            warnings.simplefilter("default", UserWarning)
            warnings.simplefilter("ignore", DeprecationWarning)  # some libraries' are both
            warnings.showwarning = lambda message, *_: tell("warning", message)
            return arguments.run(arguments) or 0
    except (OSError, RuntimeError, TypeError, ValueError) as error:
        tell("error", error)
    except (Exception, SystemExit) as error:  # Python's own status, 1, would pass for a mismatch
        place = traceback.extract_tb(error.__traceback__)[-1]
        tell("error", f"unexpected {error!r} at {place.filename}:{place.lineno}")
    return ERROR
