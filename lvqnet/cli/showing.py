"""`lvqnet show`: describe a table, or the networks and arrays in a MAT-file."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import numpy as np

from .. import checks
from ..checks.names import class_label
from ..matfiles.loading import network_in
from ..matfiles.reading import read
from ..matfiles.variables import is_mat_file
from ..tablefiles.formats import split_name
from ..tables.cells import mostly_numbers
from ..tables.raw import RawTable
from ..text.layout import aligned, ends
from ..toolbox.network import Network
from . import inputs
from .console import say

_MOST_NEURONS, _MOST_INPUTS = 30, 12  # of a network whose prototypes are printed


def declare_show(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a table, a .mat file, or FILE.mat:ARRAY")
    inputs.add_array_arguments(parser)
    inputs.add_table_options(parser)


def run_show(arguments: Namespace) -> None:
    path = Path(arguments.file)
    is_table = path.exists() and path.suffix.lower() != ".mat" and not is_mat_file(path)
    if is_table or arguments.inputs or split_name(arguments.file)[1]:
        _show_table(arguments)
    else:
        _show_mat_file(arguments.file)


def _show_table(arguments: Namespace) -> None:
    table = inputs.training_table(arguments)
    say(_columns(table))
    try:
        inputs.training_set(arguments, table)
    except ValueError as error:
        say(f"Not ready to train on: {error}")


def _columns(table: RawTable) -> str:
    """List the columns with their first values, for choosing --label and --ignore."""

    def row(k: int) -> list[object]:
        kind = "numbers" if mostly_numbers(table.head(k)) else "text"
        values = [*dict.fromkeys(cell.strip()[:24] or "(empty)" for cell in table.head(k))]
        shown = "  ".join(values[:3]) + "  ..." * (len(values) > 3)
        return [k, table.names[k], "ignored" if k in table.ignored else kind, shown]

    rows = [["...", "", "", ""] if k is None else row(k) for k in ends(len(table.names), 60)]
    return aligned([["column", "name", "holds", "values"], *rows], left=4)


def _show_mat_file(file: str) -> None:
    contents = read(file)
    for name in contents.networks:
        try:
            net = network_in(contents, file, name)
            say(f"{name}: {net}" + (f"\n{_prototypes(net)}" if net.configured else ""))
        except ValueError as error:
            say(f"{name}: {error}")
    for name, (kind, shape) in contents.variables.items():
        if name not in contents.networks:
            say(f"{name}: {kind}" if kind == "text" else f"{name}: {checks.size(shape)} {kind}")
    if not contents.variables:
        say("no variables")


def _prototypes(net: Network) -> str:
    S1, R = net.W21.shape
    if S1 > _MOST_NEURONS or R > _MOST_INPUTS:
        return f"Its {S1:,} x {R:,} prototypes are too many to print. `lvqnet export` writes them."
    header = ["neuron", "class", *(net.inputNames or (f"input {r + 1}" for r in range(R)))]
    # Undoing a scaling leaves such crumbs as 1e-16 where 0 is meant.
    W = net.prototypes
    W = np.where(np.abs(W) < 1e-12 * np.abs(W).max(axis=0), 0, W)
    rows = [
        [i, class_label(net.classNames, k), *(f"{value:.5g}" for value in prototype)]
        for i, (k, prototype) in enumerate(zip(net.neuronClasses, W, strict=True), 1)
    ]
    return f"Its prototypes, in the data's units:\n{aligned([header, *rows], left=2)}"
