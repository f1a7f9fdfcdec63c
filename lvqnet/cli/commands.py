"""The short commands: export, example, demo and compile."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..engine.loading import compile_all
from ..export import genFunction, neuron_labels
from ..matfiles.loading import load
from ..safe_writing import as_path, write_file
from ..tablefiles.writing import encoded
from ..toolbox.datasets import IRIS_TABLE
from ..toolbox.network import Network
from .console import say
from .inputs import add_network_arguments
from .outputs import add_overwrite, refuse_same_file

_EXPORTS = ".py for a Python module, .m for a MATLAB function, or .csv or .xlsx for the prototypes"


def declare_export(parser: ArgumentParser) -> None:
    add_network_arguments(parser)
    parser.add_argument("output", metavar="OUTPUT", help=f"its name ends in {_EXPORTS}")
    add_overwrite(parser)


def run_export(arguments: Namespace) -> None:
    path = as_path(arguments.output)
    is_table = path.suffix.lower() in (".csv", ".tsv", ".xlsx")
    if not is_table and path.suffix not in (".py", ".m", ""):
        raise ValueError(f"OUTPUT must end in {_EXPORTS}; got {path}")
    refuse_same_file(path, arguments.file)
    net = load(arguments.file, arguments.name)
    if is_table:
        write_file(path, _table_of_prototypes(net, path), arguments.overwrite)
    else:
        genFunction(net, path, overwrite=arguments.overwrite)


def _table_of_prototypes(net: Network, path: Path) -> bytes:
    names = net.inputNames or [f"input {r + 1}" for r in range(net.prototypes.shape[1])]
    rows = zip(neuron_labels(net), *net.prototypes.T.tolist(), strict=True)
    return encoded(path, ["class", *names], rows)


def declare_example(parser: ArgumentParser) -> None:
    parser.add_argument(
        "output", nargs="?", default="iris.csv", metavar="TABLE.csv", help="default: iris.csv"
    )
    add_overwrite(parser)


def run_example(arguments: Namespace) -> None:
    write_file(Path(arguments.output), IRIS_TABLE.read_bytes(), arguments.overwrite)
    say(f"Wrote 150 irises to {arguments.output}.")


def declare_demo(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", metavar="PAGE.html", help="write the page there and open nothing"
    )
    add_overwrite(parser)


def run_demo(arguments: Namespace) -> None:
    from ..teaching.interactive import playground

    playground(path=arguments.output, overwrite=arguments.overwrite)


def run_compile(arguments: Namespace) -> None:
    say(f"The engine is compiled, in {compile_all()}.")
