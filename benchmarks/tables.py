"""Time the ways in for data beside their yardsticks: python benchmarks/tables.py [PART ...]

The parts are long, workbook, wide and sample. Each ratio is of the least processor time in a few
turns, which alternate between the two. Peak memory is what tracemalloc sees, as a multiple of P.
"""

import sys
import tempfile
import time
import tracemalloc
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from lvqnet import fitlvq, read_table

ROWS = 100_000


def mixed(rows: int) -> pd.DataFrame:
    """Return 8 columns of numbers, 2 of text that needs quotes, and a label. 2% are gaps."""
    random = np.random.default_rng(0)
    frame = pd.DataFrame({f"x{k}": random.normal(0, 30, rows).round(4) for k in range(8)})
    frame["colour"] = random.choice(["red, dark", "green", "blue"], rows)
    frame["part"] = random.choice(['5" pipe', "bolt"], rows)
    frame = frame.mask(random.random(frame.shape) < 0.02)
    return frame.assign(kind=random.choice(["oak", "ash", "elm"], rows))


def report(name: str, ours, yardstick, turns: int = 3, calls: int = 1) -> None:
    best = {ours: np.inf, yardstick: np.inf}
    for job in [ours, yardstick] * turns:
        start = time.process_time()
        for _ in range(calls):
            job()
        best[job] = min(best[job], (time.process_time() - start) / calls * 1000)
    print(f"{name:52}{best[ours]:9.2f}{best[yardstick]:11.2f}{best[ours] / best[yardstick]:7.2f}")


def beside(name: str, path: Path, yardstick, turns: int = 3) -> None:
    report(name, partial(read_table, path), partial(yardstick, path), turns)


def peak_memory(path: Path) -> None:
    tracemalloc.start()
    P = read_table(path).P
    print(f"  peak memory: {tracemalloc.get_traced_memory()[1] / P.nbytes:.1f} x P")
    tracemalloc.stop()


def long(folder: Path) -> None:
    frame, path = mixed(ROWS), folder / "table.csv"
    frame.to_csv(path, index=False)
    beside("text, quotes and gaps / read_csv", path, pd.read_csv)
    peak_memory(path)
    with path.open("a") as file:
        file.write("Source: made up\n")
    beside("the same with a note under it / read_csv", path, pd.read_csv)
    frame.to_csv(path, index=False, sep=";", decimal=",")
    beside("semicolons and commas / read_csv", path, partial(pd.read_csv, sep=";", decimal=","))


def workbook(folder: Path) -> None:
    mixed(ROWS).to_excel(path := folder / "table.xlsx", index=False)
    beside(
        "workbook / read_excel with calamine", path, partial(pd.read_excel, engine="calamine"), 2
    )


def wide(folder: Path) -> None:
    numbers, path = np.random.default_rng(0).normal(0, 30, (100, 10_000)), folder / "table.csv"
    numbers[:, -1] = np.arange(100) % 3
    for name, form in {"6 decimals": "%.6f", "whole numbers": "%d"}.items():
        np.savetxt(path, numbers, form, ",")
        beside(f"100 x 10,000, {name} / loadtxt", path, partial(np.loadtxt, delimiter=","))


def sample(folder: Path) -> None:
    from sklearn.neighbors import KNeighborsClassifier

    table = read_table(frame := mixed(300))
    net = fitlvq(table, metric="diagonal", prototypes_per_class=2, rng=0)
    knn = KNeighborsClassifier().fit(table.P.T, table.T.argmax(axis=0))
    one, row = frame.drop(columns="kind").iloc[0].to_dict(), table.P.T[:1]
    report(
        "one dict / k-NN on one coded row",
        lambda: net.classify(one),
        lambda: knn.predict(row),
        5,
        100,
    )


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    parts = {part.__name__: part for part in (long, workbook, wide, sample)}
    print(f"pandas {pd.__version__:45}lvqnet ms  yardstick  ratio")
    with tempfile.TemporaryDirectory() as name:
        for part in sys.argv[1:] or parts:
            parts[part](Path(name))
