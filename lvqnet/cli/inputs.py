"""What a command reads: the arguments that name tables, arrays and a saved network."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path
from typing import Any

import numpy as np

from .. import checks
from ..matfiles.loading import network_in
from ..matfiles.reading import read
from ..matfiles.variables import is_mat_file
from ..tablefiles.file_table import FileTable
from ..tablefiles.formats import from_array, is_unicode, split_name
from ..tablefiles.reading import open_table
from ..tablefiles.text import encoding_of
from ..tablefiles.workbooks import is_workbook
from ..tables.learning import input_name, read_training
from ..tables.matching import Expected, read_like
from ..tables.raw import MISSING, Options, RawTable, quoted
from ..text.layout import aligned, counted, one_line
from ..toolbox.data import Labelled, labelled
from ..toolbox.mode import mode_for
from ..toolbox.network import Network
from .console import say, tell

DATA = "a table, a variable of FILE, or OTHER.mat:VARIABLE"
_ENOUGH = 10_000  # test samples, to tell whether they are in the training table too


def add_table_options(parser: ArgumentParser) -> None:
    """Add the options that say how to read a table. They are those of `read_table`."""
    group = parser.add_argument_group("reading a table (a COLUMN is a name, or a position from 0)")
    add = group.add_argument
    for flag, meaning in {
        "--label": "the column of classes (default: the last); repeat it for one-hot columns",
        "--ignore": "a column to leave out; repeat it for more",
        "--keep": "a column to keep though it looks like an identifier; repeat it for more",
        "--categories": "a column whose numbers are codes for categories; repeat it for more",
    }.items():
        add(flag, action="append", default=[], metavar="COLUMN", help=meaning)
    add("--missing", choices=MISSING, default="fill", help="what to do about gaps (default: fill)")
    add("--sheet", help="a workbook's sheet (default: the first that is visible)")
    add("--transpose", action="store_true", help="the table has one sample a column")
    add("--header", action=BooleanOptionalAction, help="whether the first row names the columns")
    add("--decimal", choices=[".", ","], metavar="MARK", help='"." or ",", where no cell tells')
    add("--encoding", help="of text that is not Unicode, such as cp1252 or gbk")


def add_training_arguments(parser: ArgumentParser) -> None:
    """Add the arguments that `training_set` reads: the table, and how to read it."""
    add = parser.add_argument
    add(
        "file",
        nargs="?",
        metavar="TABLE",
        help="a table with one sample a row, BOOK.xlsx:SHEET or FILE.mat:ARRAY",
    )
    add_array_arguments(parser)
    add_table_options(parser)


def add_array_arguments(parser: ArgumentParser) -> None:
    """Add the arguments for samples and labels that are kept apart."""
    add = parser.add_argument
    add("-P", "--inputs", metavar="ARRAY", help="an array of the .mat file, one sample a column")
    add(
        "-T",
        "--targets",
        "--labels",
        metavar="DATA",
        help="the labels: an array, a sheet or a second file",
    )


def add_test_arguments(parser: ArgumentParser) -> None:
    """Add the arguments that `held_out_set` reads."""
    add = parser.add_argument
    add(
        "--test",
        metavar="DATA",
        help="check on this table or array, or on a share of TABLE such as 30%%, not by "
        "cross-validation",
    )
    add("--test-labels", metavar="DATA", help="its labels, if they are kept apart as for -T")
    add("--test-sheet", metavar="SHEET", help="the sheet to check on, of --test or of TABLE")


def add_network_arguments(parser: ArgumentParser) -> None:
    """Add the arguments that pick a saved network."""
    parser.add_argument("file", metavar="FILE", help="a .mat file with a network")
    parser.add_argument("--name", help="which network, if FILE holds several")


def files_read(arguments: Namespace) -> list[str]:
    """Return the files that the arguments name as data, which no output may replace."""
    options = ("file", "inputs", "targets", "test", "test_labels")
    return [split_name(name)[0] for option in options if (name := vars(arguments).get(option))]


def table_options(arguments: Namespace) -> Options:
    return Options(**{name: x for name, x in vars(arguments).items() if name in Options._fields})


def opened(name: str, options: Options, expected: Expected | None = None) -> RawTable:
    """Open a table, and say if it has other sheets that the user may have meant."""
    table = open_table(name, options, expected)
    if table.other_sheets and options.sheet is None and split_name(name)[1] is None:
        tell("note", f"reading {table.title}; --sheet can also pick {quoted(table.other_sheets)}")
    return table


# The tables to train and to test on


def training_table(arguments: Namespace) -> RawTable:
    """Open the table that TABLE, -P and -T name between them."""
    if not (arguments.inputs or arguments.file):
        raise ValueError("give the table to train on, as in: lvqnet train iris.csv -o net.mat")
    if arguments.inputs and arguments.file and not is_mat_file(Path(arguments.file)):
        raise ValueError(f"-P names an array of a MAT-file, but {arguments.file} is not one")
    return opened(*_place(arguments, arguments.inputs or arguments.file, arguments.targets))


def training_set(arguments: Namespace, table: RawTable | None = None) -> Labelled:
    """Read the table to train on, unless it is given, and say what was read."""
    table, as_matlab = table or training_table(arguments), bool(vars(arguments).get("as_matlab"))
    data = labelled(read_training(table, keeps_identifiers=as_matlab), mode=mode_for(as_matlab))
    say(_described(table, data))
    if data.S2 < 2:
        raise ValueError("the samples all have one class. Pick another label column with --label.")
    return data


def _described(table: RawTable, data: Labelled) -> str:
    """Say what was read, coded and filled."""
    assert data.coding and data.classNames
    (R, Q), counts = data.P.shape, np.bincount(data.targets, minlength=data.S2 + 1)[1:]
    classes = [f"{name} ({n:,})" for name, n in zip(data.classNames, counts, strict=True)]
    rows = [
        [counted(R, "input"), checks.listed(input_names(data))],
        ["label", table.options.labels or checks.listed(map(table.column, data.coding.labels))],
        [counted(data.S2, "class"), checks.listed(classes, most=100)],
    ]
    if table.ignored:
        rows.append(["ignored", checks.listed(map(table.column, sorted(table.ignored)))])
    where = table.title
    if isinstance(table, FileTable):
        header = f"header on line {table.header_line}" if table.header_line else "no header"
        where += f" ({header}, samples from line {table.first_line})"
    notes = [one_line(f"{note[0].upper()}{note[1:]}.") for note in table.notes]
    return "\n".join([f"Read {counted(Q, 'sample')} from {where}.", aligned(rows, 2), *notes])


def input_names(data: Labelled) -> list[str]:
    """Return a name for each input, even if the table had no header."""
    assert data.coding
    return data.inputNames or [input_name(f"column {k}", c) for k, c, _ in data.coding.inputs]


def held_out_set(arguments: Namespace, training: Labelled) -> tuple[str, Labelled] | None:
    """Return the title and the samples of the table to test on, if the arguments name one.

    It has the inputs and the class numbers of `training`. Any new classes come after those.
    """
    if not (arguments.test or arguments.test_sheet):
        return None
    expected = Expected(
        len(training.P), training.S2, training.inputNames, training.classNames, training.coding
    )
    table = _test_table(arguments, expected)
    test = read_like(table, expected)
    if test.T is None:
        raise ValueError(
            f"{table.title} has no labels to check against. Give it the label column of the "
            "training table, or name a file of labels with --test-labels."
        )
    for note in table.notes:
        tell("note", f"{table.title}: {note}")
    some = {sample.tobytes() for sample in test.P.T[:_ENOUGH]}
    if 2 * len(some.intersection(sample.tobytes() for sample in training.P.T)) > len(some):
        table.warn("most of its samples are in the training table too, so they are not held out")
    return table.title, labelled(test, mode=mode_for(bool(arguments.as_matlab)))


def _test_table(arguments: Namespace, expected: Expected) -> RawTable:
    """Open the test table with those of the training table's options that apply to it too."""
    given = arguments.test or split_name(arguments.file or arguments.inputs)[0]
    name, options = _place(arguments, given, arguments.test_labels)
    if options.encoding and Path(name).is_file():
        guess = encoding_of(Path(name).read_bytes())
        options = options._replace(encoding=guess) if is_unicode(guess) else options
    label = options.label if options.labels else ()
    return opened(
        name, options._replace(sheet=arguments.test_sheet, label=label, ignore=()), expected
    )


def _place(arguments: Namespace, samples: str, labels: str | None) -> tuple[str, Options]:
    """Return a table's full name and its options. A bare name may be a part of TABLE's file."""
    own = split_name(arguments.file or arguments.inputs)[0]
    is_mat = is_mat_file(Path(own))

    def in_full(name: str) -> str:
        is_bare = not Path(split_name(name)[0]).exists()
        is_part = is_bare and (is_mat or (is_workbook(Path(own)) and not Path(name).suffix))
        return f"{own}:{name}" if is_part else name

    name, options = in_full(samples), table_options(arguments)
    # An array that is given with -P has one sample a column, as in MATLAB.
    in_columns = bool(arguments.inputs) and is_mat_file(Path(split_name(name)[0]))
    transpose = options.transpose != in_columns
    return name, options._replace(labels=labels and in_full(labels), transpose=transpose)


# A saved network, and the data that goes with it


def network_and_data(arguments: Namespace, *options: str) -> tuple[Network, list[Any]]:
    """Load the network, and for each option an array, the name of a table, or None.

    Each MAT-file is read only once, for all the variables that are wanted from it.
    """
    names = [getattr(arguments, option) for option in options]
    places = {name: _variable(arguments.file, name) for name in names if name}
    files = {
        file: read(file, [variable for where, variable in places.values() if where == file])
        for file in dict.fromkeys([arguments.file, *(file for file, _ in places.values())])
    }
    net = network_in(files[arguments.file], arguments.file, arguments.name)

    def find(name: str) -> Any:
        file, variable = places[name]
        if variable in files[file].data:
            return files[file].data[variable]
        if Path(split_name(name)[0]).exists() and variable == name:
            return name
        raise ValueError(
            f"there is no file {name}, and " * (variable == name)
            + f"{file} has no array {variable!r}; found {files[file].summary()}"
        )

    return net, [find(name) if name else None for name in names]


def _variable(own_file: str, name: str) -> tuple[str, str]:
    """Return the MAT-file and the variable that a name would be, unless it is a table."""
    file, _, variable = name.rpartition(":")
    is_mat = any(is_mat_file(Path(file + suffix).expanduser()) for suffix in ("", ".mat"))
    return (file, variable) if file and is_mat and not Path(name).is_file() else (own_file, name)


def table_of_samples(arguments: Namespace, data: Any, expected: Expected) -> RawTable | None:
    """Open what -P names as a table. Return None for an array to pass to the network as it is.

    An array has one sample a column, as in MATLAB, unless only its rows fit the network.
    """
    options = table_options(arguments)
    if isinstance(data, str):
        return opened(data, options, expected)
    source, coding = from_array(arguments.inputs, data), expected.coding
    height, width = (len(data), 1) if source.array is None else source.array.shape
    widths = {expected.R, expected.R + 1}
    if coding:
        widths |= {len(coding.columns), len(coding.columns) - len(coding.labels)}
    in_rows = width in widths and (height != expected.R or options.transpose)
    is_own_P = height == expected.R and not (coding and np.isnan(data).any())
    if not in_rows and (is_own_P or height not in widths):
        return None
    return open_table(source, options._replace(transpose=not in_rows))
