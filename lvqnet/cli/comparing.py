"""`lvqnet compare`: check a network's weights and outputs against MATLAB's."""

from argparse import ArgumentParser, Namespace

import numpy as np

from ..core.arrays import Floats, Ints
from ..replay import comparison
from ..tablefiles.reading import read_labels
from ..tables.coding import targets_of
from ..tables.labels import Classes
from ..tables.matching import Expected, read_like, renumbered
from ..tables.raw import Options, TextColumn, quoted
from ..toolbox.encoding import class_numbers
from ..toolbox.network import expected_by
from .console import MISMATCH, say, tell
from .inputs import (
    DATA,
    add_network_arguments,
    add_table_options,
    network_and_data,
    opened,
    table_of_samples,
)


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
    expected = expected_by(net)._replace(sorts_labels=True)
    if table := table_of_samples(arguments, P, expected):
        wants_labels = T is None or arguments.targets == arguments.inputs
        samples = read_like(table, expected, wants_labels)
        for note in table.notes:
            tell("note", note)
        P = samples.P
        if samples.labels:
            T = _numbered(table.title, samples.labels, expected)
    if T is None and Y is None:
        raise ValueError(
            "the samples have no label column. Give the targets with -T to check the weights, or "
            "MATLAB's outputs with -Y to check only those."
        )

    Q = np.shape(P)[1]
    T, Y = (_classes_in(x, Q, expected) if isinstance(x, str) else x for x in (T, Y))
    if T is not None and (np.ndim(T) == 1 or (1 in T.shape and Q > 1)):
        classes = class_numbers("-T", T)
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
    return _numbered(name, read_labels(name, Options(), Q, expected.class_names).classes, expected)


def _numbered(title: str, classes: Classes, expected: Expected) -> Ints:
    numbers, names, _ = renumbered(title, classes, expected)
    if new := names[expected.S2 :]:
        raise ValueError(
            f"{title} has the class {quoted(new)}, but the network's classes are "
            f"{quoted(expected.class_names)}"
        )
    return numbers


def _matrix_in(name: str) -> Floats:
    """Read a table that holds nothing but numbers."""
    table = opened(name, Options())
    columns = table.read(table.kept, ())
    for k, column in columns.items():
        if isinstance(column, TextColumn):
            raise ValueError(table.not_a_number(k, column))
    return np.array([*columns.values()]).T
