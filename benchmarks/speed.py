"""Print the speed tables of docs/performance.md: python benchmarks/speed.py

Needs R with its class package, and `pip install -r benchmarks/requirements.txt`.
"""

import os
import subprocess
import sys
import tempfile
import tracemalloc
from contextlib import contextmanager
from pathlib import Path

import ceiling
import faiss
import numpy as np
from workloads import WORKLOADS, Workload, medians, print_table, timed

from lvqnet import ind2vec, init, sim, train

THREADS = 2


@contextmanager
def r_session(workload, P, classes):
    """Yield a function that has R run some epochs and returns the seconds that they took."""
    with tempfile.TemporaryDirectory() as folder:
        np.vstack([P, classes]).tofile(f"{folder}/data")
        script = Path(__file__).with_name("peer.R")
        command = ["Rscript", script, f"{folder}/data", *map(str, workload[1:4])]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(command, text=True, **pipes) as process:

            def run(epochs):
                print(epochs, file=process.stdin, flush=True)
                return float(process.stdout.readline())

            yield run


def training_row(workload, limit):
    P, classes = workload.data()
    T, epochs = ind2vec(classes), workload.epochs
    net = workload.network(P, classes)
    once, lv2, midpoint = net.copy(), net.copy(), init(net, P, T)
    once.trainParam.epochs = 1
    lv2.learnFcn = "learnlv2"
    nets = {"lv1": net, "once": once, "lv2": lv2, "midpoint": midpoint}
    r_epochs = epochs if workload.name == "tiny" else 1  # R does the same work in every epoch
    with r_session(workload, P, classes) as run_r:
        contestants = {name: timed(train, net, P, T) for name, net in nets.items()}
        seconds = medians({"R": lambda: run_r(r_epochs) / r_epochs, **contestants}, rounds=7)
    epoch = seconds["lv1"] / epochs
    # An update pass can use one core and an evaluation pass all of them.
    least = P.size * workload.neurons * (1 + (1 + 1 / epochs) / THREADS) / limit
    return [
        workload.name,
        f"{seconds['R'] * 1e3:.4g}",
        f"{epoch * 1e3:.3g}",
        f"**{seconds['R'] / epoch:.1f}**",
        f"{seconds['R'] / seconds['once']:.1f}",
        f"{seconds['R'] / seconds['midpoint'] * epochs:.1f}",
        f"{seconds['lv2'] / seconds['lv1']:.2f}",
        f"{least / epoch:.0%}",
    ]


def faiss_search(W21, X):
    index = faiss.IndexFlatL2(X.shape[1])
    index.add(W21.astype(np.float32))
    return index.search(np.ascontiguousarray(X, np.float32), 1)[1]


def search_row(workload, limit):
    P, classes = workload.data()
    net, X = workload.network(P, classes), P.T.copy()
    contestants = {
        "faiss": timed(faiss_search, net.W21, X),  # in the layout that it likes best
        "rows": timed(sim, net, X.T),
        "columns": timed(sim, net, P),
    }
    # The pause lets faiss's threads, which spin after a search, go to sleep.
    seconds = medians(contestants, rounds=25, pause=0.03)
    return [
        workload.name,
        f"{seconds['faiss'] * 1e3:.3g}",
        f"{seconds['rows'] * 1e3:.3g}",
        f"**{seconds['faiss'] / seconds['rows']:.2f}**",
        f"{seconds['faiss'] / seconds['columns']:.2f}",
        f"{P.size * workload.neurons / seconds['rows'] / THREADS / limit:.0%}",
    ]


def python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, env=os.environ | environment, text=True)


def start_up_rows():
    imports = {name: timed(python, f"import {name}") for name in ("numpy", "lvqnet")}
    seconds = medians(imports, rounds=21)
    iris = "from lvqnet import iris_dataset, lvqnet, train; train(lvqnet(10), *iris_dataset())"
    with tempfile.TemporaryDirectory() as cache:
        first, second = (timed(lambda: python(iris, NUMBA_CACHE_DIR=cache))() for _ in range(2))
    return [
        ["`import lvqnet` / `import numpy`", f"{seconds['lvqnet'] / seconds['numpy']:.2f}"],
        ["first run on iris, which compiles", f"{first:.1f} s"],
        ["later runs", f"{second:.1f} s"],
    ]


def peak_bytes(function, *arguments):
    tracemalloc.start()
    function(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth_rows():
    calls = {}
    for samples in (100_000, 1_000_000):
        workload = Workload("growth", samples, 32, 1000, 10, epochs=1)
        P, classes = workload.data()
        net = workload.network(P, classes)
        calls["train", samples] = train, net, P, ind2vec(classes)
        calls["sim", samples] = sim, net, P
    seconds = medians({name: timed(*call) for name, call in calls.items()}, rounds=5)
    peaks = {name: peak_bytes(*call) for name, call in calls.items()}
    return [
        [
            f"`{name}`",
            f"{seconds[name, 1_000_000] / seconds[name, 100_000]:.1f}",
            f"{peaks[name, 1_000_000] / peaks[name, 100_000]:.1f}",
            f"{peaks[name, 1_000_000] / P.nbytes:.2f}",
        ]
        for name in ("train", "sim")
    ]


def main():
    os.environ["OMP_NUM_THREADS"] = str(THREADS)
    faiss.omp_set_num_threads(THREADS)
    limit = ceiling.multiply_adds_per_second()
    print(f"Arithmetic limit: {limit / 1e9:.1f} billion float32 multiply-adds a second a core")
    print_table(
        "One epoch with its evaluation",
        ["Workload", "R, ms", "lvqnet, ms", "Times as fast", "... in a one-epoch call",
         "... from the midpoint", "learnlv2 / learnlv1 time", "Share of the limit"],
        [training_row(workload, limit) for workload in WORKLOADS],
    )  # fmt: skip
    print_table(
        "Classifying",
        ["Workload", "faiss, ms", "`sim`, ms", "Times as fast", "... on a C-ordered P",
         "Share of the limit"],
        [search_row(workload, limit) for workload in WORKLOADS[1:]],
    )  # fmt: skip
    print_table("Start-up", ["Whole process", "Time"], start_up_rows())
    print_table(
        "From 100,000 to 1,000,000 samples (32 features, 1,000 neurons)",
        ["Call", "Time grows", "Peak memory grows", "Peak / size of P"],
        growth_rows(),
    )


if __name__ == "__main__":
    main()
