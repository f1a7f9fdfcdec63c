"""Time `read_table` on a million rows of 20 columns, beside `numpy.loadtxt` on the same numbers.

Usage: python benchmarks/tables.py [ROWS]
"""

import sys
import tempfile
import time
import tracemalloc
import warnings
from functools import partial
from pathlib import Path

import numpy as np

from lvqnet import read_table

COLUMNS, BLOCK = 20, 10_000


def block(form: str, delimiter: str) -> str:
    random = np.random.default_rng(0)
    table = random.normal(0, 30, (BLOCK, COLUMNS))
    table[:, -1] = random.integers(1, 4, BLOCK)
    return "".join(delimiter.join(form % value for value in row) + "\n" for row in table)


def with_gaps(text: str) -> str:
    """Put a gap in one row of 20, in each column in turn."""
    rows = [line.split(",") for line in text.splitlines()]
    for q, row in enumerate(rows[::20]):
        row[q % COLUMNS] = "?"
    return "".join(",".join(row) + "\n" for row in rows)


# The numbers' format, the delimiter, and a change that only read_table's copy gets.
FORMS = {
    "CSV, 6 decimals": ("%.6f", ",", None),
    "CSV, 1 decimal": ("%.1f", ",", None),
    "CSV, whole numbers": ("%d", ",", None),
    "CSV, 19 digits": ("%.18e", ",", None),
    "save -ascii": ("%16.7e", "", None),
    "semicolons, decimal commas": ("%.6f", ";", lambda text: text.replace(".", ",")),
    "CSV with gaps, dropped": ("%.6f", ",", with_gaps),
}


def seconds(job) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def main(rows: int) -> None:
    warnings.simplefilter("ignore")
    print(f"{'':28}{'MB':>6}{'loadtxt':>9}{'read_table':>12}{'ratio':>7}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.txt")
        for name, (form, delimiter, change) in FORMS.items():
            text = block(form, delimiter)
            path.write_text(text * (rows // BLOCK), encoding="utf-8")
            plain = seconds(partial(np.loadtxt, path, delimiter=delimiter or None))
            if change:
                path.write_text(change(text) * (rows // BLOCK), encoding="utf-8")
            ours = seconds(partial(read_table, path, missing="drop"))
            size = path.stat().st_size / 1e6
            print(f"{name:28}{size:6.0f}{plain:8.2f}s{ours:11.2f}s{ours / plain:7.1f}")
        tracemalloc.start()
        P = read_table(path, missing="drop").P
        print(f"peak memory on the last: {tracemalloc.get_traced_memory()[1] / P.nbytes:.1f} x P")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000)
