"""`lvqnet compare`: check a network's weights and outputs against MATLAB's."""

from argparse import ArgumentParser, Namespace

import numpy as np

from ..core.arrays import Floats, Ints
from ..replay import comparison
from ..tables.columns import not_a_number, read_columns
from ..tables.labels import read_labels
from ..tables.matching import Expected, class_numbers, expected_by
from ..tables.options import Options, listed
from ..tables.reading import open_labels, read_like
from ..toolbox.encoding import class_numbers as checked_classes
from ..toolbox.table import TextColumn, targets_of
from .console import MISMATCH, say, tell
from .inputs import add_table_options, open_table
from .saved_network import DATA, add_network_arguments, network_and_data, table_of_samples


def declare_compare(parser: ArgumentParser) -> None:
    add_network_arguments(parser)
    add = parser.add_argument
    add("-P", "--inputs", required=True, metavar="DATA", help=f"the samples: {DATA}")
    add("-T", "--targets", metavar="DATA", help="targets or classes (default: the table's label)")
    add(
        "-Y",
        "--outputs",
        metavar="DATA",
        help="MATLAB's outputs; without targets, check only these",
    )
    add("--initial", metavar="DATA", help="the starting weights (default: the midpoint)")
    add("--seed", type=int, default=0, help="the script's rng(SEED) (default: 0, a fresh MATLAB)")
    add("--generator", default="twister", help="the script's generator (default: twister)")
    add("--search", type=int, default=0, metavar="N", help="try the stream's first N positions")
    add_table_options(parser)


def run_compare(arguments: Namespace) -> int:
    net, [P, T, Y, initial] = network_and_data(arguments, "inputs", "targets", "outputs", "initial")
    expected = expected_by(net)
    if table := table_of_samples(arguments, P, expected):
        wants_labels = T is None or arguments.targets == arguments.inputs
        data = read_like(table, expected, wants_labels).data
        for note in table.notes:
            tell("note", note)
        P = data.P
        if wants_labels and len(data.targets):
            T = _known_classes(table.source.title, data.targets, data.classNames or [], expected)
    if T is None and Y is None:
        raise ValueError(
            "the samples have no label column. Give the targets with -T to check the weights, or "
            "MATLAB's outputs with -Y to check only those."
        )

    Q = np.shape(P)[1]
    T, Y = (_classes_in(x, Q, expected) if isinstance(x, str) else x for x in (T, Y))
    if T is not None and (np.ndim(T) == 1 or (1 in T.shape and Q > 1)):
        classes = checked_classes("-T", T)
        T = targets_of(classes, max(expected.S2, classes.max()))
    result = comparison.compare(
        net,
        P,
        T,
        Y,
        seed=arguments.seed,
        generator=arguments.generator,
        search=arguments.search,
        initial=_matrix_in(initial) if isinstance(initial, str) else initial,
    )
    say(str(result))
    return 0 if result else MISMATCH


def _classes_in(name: str, Q: int, expected: Expected) -> Ints:
    """Read a table that has a 0/1 column for each class, or else a last column of labels."""
    options = Options(shell=True)
    labels = read_labels(open_labels(name, options), options, Q, expected.class_names)
    return _known_classes(name, *class_numbers(labels, expected), expected)


def _known_classes(title: str, classes: Ints, names: list[str], expected: Expected) -> Ints:
    if new := names[expected.S2 :]:
        raise ValueError(
            f"{title} has the class {listed(new)}, but the network's classes are "
            f"{listed(expected.class_names)}"
        )
    return classes


def _matrix_in(name: str) -> Floats:
    """Read a table that holds nothing but numbers."""
    table = open_table(name, Options(shell=True))
    lines, columns = read_columns(table, table.kept, ())
    for k, column in columns.items():
        if isinstance(column, TextColumn):
            raise ValueError(not_a_number(table, k, column, lines))
    return np.array([*columns.values()]).T
