"""The command line: `lvqnet` or `python -m lvqnet`."""

import argparse
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from .. import __version__
from ..files.generating import genFunction
from ..files.loading import load, network_in
from ..files.reading import read
from ..replay.comparison import compare
from ..toolbox import checks
from ..toolbox.encoding import ind2vec
from ..toolbox.network import Network

MISMATCH, ERROR = 1, 2


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(ERROR, f"{self.prog}: error: {message} (see {self.prog} --help)\n")


def _show(arguments: argparse.Namespace) -> int:
    contents = read(arguments.file)
    for name in contents.networks:
        try:
            print(f"{name}: {network_in(contents, arguments.file, name)}")
        except ValueError as error:
            print(f"{name}: {error}")
    for name, (kind, shape) in contents.variables.items():
        if name not in contents.networks:
            print(f"{name}: {kind}" if kind == "text" else f"{name}: {checks.size(shape)} {kind}")
    if not contents.variables:
        print("no variables")
    return 0


def _network_and_data(arguments: argparse.Namespace, *options: str) -> tuple[Network, list[Any]]:
    """Load the network, and the array that each option names as VARIABLE or FILE:VARIABLE."""
    places = {}
    for option in options:
        if (place := getattr(arguments, option)) is not None:
            file, _, variable = place.rpartition(":")
            places[option] = file or arguments.file, variable
    files = {
        file: read(file, [variable for where, variable in places.values() if where == file])
        for file in dict.fromkeys([arguments.file, *(file for file, _ in places.values())])
    }
    net = network_in(files[arguments.file], arguments.file, arguments.name)
    arrays = {}
    for option, (file, variable) in places.items():
        if variable not in files[file].data:
            raise ValueError(
                f"--{option}: {file} has no array {variable!r}; found {files[file].summary()}"
            )
        arrays[option] = files[file].data[variable]
    return net, [arrays.get(option) for option in options]


def _sim(arguments: argparse.Namespace) -> int:
    net, [P] = _network_and_data(arguments, "inputs")
    for k in net.classify(P):
        print(k)
    return 0


def _compare(arguments: argparse.Namespace) -> int:
    net, [P, T, Y, initial] = _network_and_data(
        arguments, "inputs", "targets", "outputs", "initial"
    )
    if 1 in T.shape and P.shape[1] > 1:
        T = ind2vec(T, len(net.W32))
    report = compare(net, P, T, Y, seed=arguments.seed, search=arguments.search, initial=initial)
    print(report)
    return 0 if report else MISMATCH


def _export(arguments: argparse.Namespace) -> int:
    genFunction(
        load(arguments.file, arguments.name), arguments.output, overwrite=arguments.overwrite
    )
    return 0


def _demo(arguments: argparse.Namespace) -> int:
    from ..teaching.interactive import playground  # Matplotlib is slow to load

    playground()
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="lvqnet",
        description="Work with LVQ networks in MATLAB's .mat files.",
        epilog="Exit status: 0 for success, 1 when compare finds a mismatch, 2 for an error.",
    )
    parser.add_argument("--version", action="version", version=f"lvqnet {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    file, network, data = (argparse.ArgumentParser(add_help=False) for _ in range(3))
    file.add_argument("file", metavar="FILE", help="a .mat file")
    network.add_argument("--name", help="which network, if FILE holds several")
    data.add_argument(
        "-P",
        "--inputs",
        required=True,
        metavar="VAR",
        help="the samples, one a column; VAR is a variable of FILE, or OTHER.mat:VARIABLE",
    )

    def command(
        name: str, run: Callable[..., int], summary: str, example: str, *parents: Any
    ) -> Callable[..., object]:
        epilog = f"example: lvqnet {name} {example}"
        subparser = commands.add_parser(
            name, help=summary, description=summary, epilog=epilog, parents=parents
        )
        subparser.set_defaults(run=run)
        return subparser.add_argument

    command("show", _show, "list the networks and arrays in a file", "net.mat", file)
    summary = "classify samples, and print one class a line (0 for none)"
    command("sim", _sim, summary, "net.mat -P data.mat:P", file, network, data)

    summary = "train again as MATLAB would, and check that the weights are identical"
    add = command("compare", _compare, summary, "net.mat -P P -T T", file, network, data)
    add("-T", "--targets", required=True, metavar="VAR", help="target columns or class numbers")
    add("-Y", "--outputs", metavar="VAR", help="MATLAB's outputs, to check as well")
    add("--initial", metavar="VAR", help="the starting weights (default: the midpoint)")
    add("--seed", type=int, default=0, help="the script's rng(SEED) (default: 0, a fresh MATLAB)")
    add("--search", type=int, default=0, metavar="N", help="try the stream's first N positions")

    summary = "write a MATLAB function that classifies without the toolbox"
    add = command("export", _export, summary, "net.mat classify_iris.m", file, network)
    add("output", metavar="OUTPUT.m", help="the file to write; its name is the function's")
    add("--overwrite", action="store_true", help="replace a file that lvqnet did not write")

    command("demo", _demo, "open a window in which to watch a network learn", "")
    return parser


def _tell(kind: str, message: object) -> None:
    print(f"lvqnet: {kind}: {' '.join(str(message).splitlines())}", file=sys.stderr)


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status."""
    arguments = _parser().parse_args(argv)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: _tell("warning", message)
            status: int = arguments.run(arguments)
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # as in `lvqnet sim ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (OSError, RuntimeError, TypeError, ValueError) as error:
        _tell("error", error)
        return ERROR
    except KeyboardInterrupt:
        return 130
