"""`lvqnet sim`: classify samples, with one answer for each row."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from .. import checks
from ..core.arrays import Floats
from ..fitting.probability import probabilities
from ..safe_writing import write_file
from ..tablefiles import writing
from ..tablefiles.file_table import FileTable
from ..tables.cells import as_cell
from ..tables.coding import Table
from ..tables.matching import Expected, read_like
from ..tables.raw import RawTable, TextColumn
from ..text.layout import counted, one_line
from ..toolbox.network import Network, expected_by, inputs_for
from ..toolbox.simulation import warn_if_out_of_range
from .console import say, tell
from .inputs import (
    DATA,
    add_network_arguments,
    add_table_options,
    files_read,
    network_and_data,
    table_of_samples,
)
from .outputs import add_overwrite, refuse_same_file


def declare_sim(parser: ArgumentParser) -> None:
    add_network_arguments(parser)
    add = parser.add_argument
    add("-P", "--inputs", required=True, metavar="DATA", help=f"the samples: {DATA}")
    add("-o", "--output", metavar="TABLE", help="write a .csv, .tsv or .xlsx with the class added")
    add_overwrite(parser)
    add_table_options(parser)


def run_sim(arguments: Namespace) -> None:
    output = arguments.output and Path(arguments.output)
    if output:
        refuse_same_file(output, *files_read(arguments))
        writing.check_suffix(output)
    net, [data] = network_and_data(arguments, "inputs")
    expected = expected_by(net)

    if table := table_of_samples(arguments, data, expected):
        samples = read_like(table, expected, with_labels=False)
        _tell_of_table(table, expected, samples)
    else:
        P = inputs_for(net, data)
        table = RawTable(arguments.inputs, net.inputNames or [""] * len(P), [*P])
        samples = Table(P, None, None, [])
    answers = _answers(net, expected, samples.P, with_probability=bool(output))
    warn_if_out_of_range(net, samples.P)
    # A row that was dropped, or that is no sample, keeps its place with empty cells.
    lines = table.counted_lines() if isinstance(table, FileTable) else range(table.Q)
    places = np.searchsorted(lines, table.lines if isinstance(table, FileTable) else lines)
    added = np.full((len(lines), len(answers)), "", object)
    added[places[samples.kept]] = np.array([*answers.values()], object).T
    if not output:
        say("\n".join(added[:, 0]))
        return

    cells = _cells(table, lines, samples, typed=output.suffix.lower() == ".xlsx")
    rows = (row + ending for row, ending in zip(cells, added.tolist(), strict=True))
    header = [*table.names, *answers] if table.has_header else []
    delimiter = ";" if table.delimiter == ";" else ","
    content = writing.encoded(output, header, rows, delimiter, table.notation.mark or ".")
    write_file(output, content, arguments.overwrite)
    say(f"Wrote {counted(len(added), 'row')} to {output}, with {' and '.join(answers)} added.")


def _tell_of_table(table: RawTable, expected: Expected, samples: Table) -> None:
    spare = [k for k in table.kept if k not in samples.columns]
    if isinstance(table, FileTable) and table.header_line and not expected.inputNames:
        tell(
            "note",
            f"took line {table.header_line} as the header. The network has no inputNames, so the "
            "columns were matched by position.",
        )
    elif table.has_header and len(spare) > 1:
        tell("note", f"the network does not use {checks.listed(map(table.column, spare))}")
    for note in table.notes:
        tell("note", note)


def _answers(
    net: Network, expected: Expected, P: Floats, with_probability: bool
) -> dict[str, list[Any]]:
    """Return the cells of the new columns, by their titles."""
    chances = probabilities(net, P) if with_probability and net.temperature is not None else None
    classes = net.classify(P) if chances is None else chances.argmax(axis=0) + 1
    names = ["no class" if net.classNames else "0", *map(one_line, expected.class_names)]
    answers = {"predicted class": [names[k] for k in classes.tolist()]}
    if chances is not None:
        answers["probability"] = chances.max(axis=0).round(4).tolist()
    return answers


def _cells(
    table: RawTable, lines: Sequence[int], samples: Table, typed: bool
) -> Iterator[list[Any]]:
    """Yield the table's rows again. If `typed`, the inputs' numbers are no longer text."""
    if not isinstance(table, FileTable):
        yield from np.transpose(table.cells).tolist()
        return
    numeric = [k for k, column in samples.columns.items() if not isinstance(column, TextColumn)]
    for cells in table.cells_on({*lines}):
        for k in numeric if typed else ():
            if np.isfinite(number := table.notation.number(as_cell(cells[k]))):
                cells[k] = number  # a gap stays as it was written
        yield cells
