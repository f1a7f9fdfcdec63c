"""Time large jobs: python benchmarks/speed.py [TABLE ...]

Each table takes a minute or two at most. With none named, all are printed.
Needs R with its class package, and `pip install -r benchmarks/requirements.txt`.
"""

import os
import subprocess
import sys
import tempfile
import tracemalloc
import warnings
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE

import ceiling
import faiss
import numpy as np
from scipy.spatial.distance import cdist
from workloads import LARGE, TINY, Workload, medians, print_table, timed, with_empty_cache

from lvqnet import Network, dist, ind2vec, init, iris_dataset, sim, train
from lvqnet.core.distance import Metric
from lvqnet.engine import cpu, loading
from lvqnet.engine.loading import COMPILE_SECONDS
from lvqnet.estimator import LVQClassifier
from lvqnet.toolbox.network import layers_of, with_layers

HERE = Path(__file__).resolve().parent
THREADS = 2
warnings.simplefilter("ignore", UserWarning)  # a few epochs may not improve on the start


@contextmanager
def r_session(workload, P, classes):
    """Yield a function that has R run some epochs and returns the seconds that they took."""
    with tempfile.TemporaryDirectory() as folder:
        np.vstack([P, classes]).tofile(f"{folder}/data")
        command = ["Rscript", HERE / "peer.R", f"{folder}/data", *map(str, workload[1:4])]
        with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, text=True) as R:

            def run(epochs):
                print(epochs, file=R.stdin, flush=True)
                return float(R.stdout.readline())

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
        seconds = medians({"R": lambda: run_r(r_epochs) / r_epochs, **contestants}, rounds=5)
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


def before_tuning(workload, call):
    """Return the seconds of a first call, with any compile, and those of a call on plain code."""
    P, classes = workload.data()
    net = workload.network(P, classes)
    job = (
        timed(train, net, P, ind2vec(classes)) if call == "train" else timed(sim, net, P.T.copy().T)
    )
    first = job()
    loading.load("plain_epoch", "plain_search")
    loading.unusable.update(["tuned_epoch", "tuned_search"])
    return first, medians({"plain": job}, rounds=5)["plain"]


def fresh_row(workload):
    P, classes = workload.data()
    with r_session(workload, P, classes) as run_r:
        peers = {"train": medians({"R": lambda: run_r(1)}, rounds=3)["R"] * workload.epochs}
    search = timed(faiss_search, workload.network(P, classes).W21, P.T.copy())
    peers["sim"] = medians({"faiss": search}, rounds=25, pause=0.03)["faiss"]
    cells = []
    for call, peer in peers.items():
        runs = [with_empty_cache(before_tuning, workload, call) for _ in range(3)]
        first, plain = np.median(runs, axis=0)
        cells += [f"{first:.2f} s, **{peer / first:.2g}**", f"**{peer / plain:.2g}**"]
    return [workload.name, *cells]


def awkward_row(workload):
    P, classes = workload.data()
    outlier, raw = P.copy(), P.copy()
    outlier[0, 0] = 1e7
    raw[0] = np.random.default_rng(1).integers(0, 2, workload.samples) * 1e4
    net, R = workload.network(P, classes), workload.features
    cases = {
        "clean": timed(sim, net, P),
        "outlier": timed(sim, net, outlier),
        "raw": timed(sim, workload.network(raw, classes), raw),
    }
    shapes = [R, (R, R), (workload.classes, R, R)]
    for shape in shapes if R < 100 else shapes[:2]:
        layers = layers_of(net).copy()
        omega = np.random.default_rng(2).normal(size=shape)
        layers.metric = Metric(
            np.triu(omega) if omega.ndim > 1 else omega, np.ones(R)
        )  # as fitlvq's
        cases[shape] = timed(sim, with_layers(net, layers), P)
    seconds = medians(cases, rounds=9)
    ratios = [f"{seconds[case] / seconds['clean']:.1f}" for case in cases if case != "clean"]
    return [workload.name, *ratios, *["not timed"] * (5 - len(ratios))]


def distance_row(workload):
    P, classes = workload.data()
    W21, X = P[:, : workload.neurons].T.copy(), P.T.copy()
    model = LVQClassifier(prototypes_per_class=workload.neurons // workload.classes, epochs=1)
    model.fit(X[: 2 * workload.neurons], classes[: 2 * workload.neurons])
    assert model.transform(X[:1]).shape == (1, workload.neurons)
    contestants = {
        "cdist": timed(cdist, W21, X),
        "dist": timed(dist, W21, P),
        "transform": timed(model.transform, X),
    }
    seconds = medians(contestants, rounds=5)
    ratios = [f"**{seconds['cdist'] / seconds[name]:.1f}**" for name in ("dist", "transform")]
    return [workload.name, f"{seconds['cdist'] * 1e3:.3g}", *ratios]


def plain_lvq1(W21, W32, p, t, lr=0.01):
    k = ((W21 - p) ** 2).sum(axis=1).argmin()
    dW21 = np.zeros_like(W21)
    dW21[k] = (lr if W32[:, k] @ t else -lr) * (p - W21[k])
    return dW21


def own_rule_ratio(epochs=20):
    P, T = iris_dataset()
    net = Network(P.T[::15], T[:, ::15])
    net.learnFcn, net.trainParam = plain_lvq1, {"epochs": epochs, "goal": -1, "showWindow": False}

    def bare_loop():
        W21, W32 = net.W21.copy(), net.W32
        for q in np.random.default_rng(0).integers(0, 150, 150 * epochs):
            W21 += plain_lvq1(W21, W32, P[:, q], T[:, q])

    seconds = medians({"train": timed(train, net, P, T), "bare": timed(bare_loop)}, rounds=21)
    return seconds["train"] / seconds["bare"]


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


def training():
    limit = ceiling.multiply_adds_per_second()
    print_table(
        f"One epoch with its evaluation. The limit is {limit / 1e9:.0f} billion a second a core",
        ["Workload", "R, ms", "lvqnet, ms", "Times as fast", "... in a one-epoch call",
         "... from the midpoint", "learnlv2 / learnlv1 time", "Share of the limit"],
        [training_row(workload, limit) for workload in (TINY, *LARGE)],
    )  # fmt: skip
    print(f"\nA rule of your own: {own_rule_ratio():.1f} times a bare loop")


def classifying():
    limit = ceiling.multiply_adds_per_second()
    print_table(
        "Classifying",
        ["Workload", "faiss, ms", "`sim`, ms", "Times as fast", "... on a C-ordered P",
         "Share of the limit"],
        [search_row(workload, limit) for workload in LARGE],
    )  # fmt: skip


def fresh():
    print_table(
        "On a fresh install: times as fast as R for `train`, and as faiss for `sim`",
        ["Workload", "First `train`", "`train`, plain", "First `sim`", "`sim`, plain"],
        [fresh_row(workload) for workload in LARGE],
    )


def awkward():
    print_table(
        "The time of `sim`, where clean data and the Euclidean distance take 1",
        ["Workload", "One value of 1e7", "One input 0 or 10,000", "Diagonal metric", "One matrix",
         "A matrix a class"],
        [awkward_row(workload) for workload in LARGE],
    )  # fmt: skip


def distances():
    print_table(
        "Every distance",
        ["Workload", "`cdist`, ms", "`dist`, times as fast", "`transform`, times as fast"],
        [distance_row(workload) for workload in LARGE],
    )


def growth():
    print_table(
        "From 100,000 to 1,000,000 samples (32 features, 1,000 neurons)",
        ["Call", "Time grows", "Peak memory grows", "Peak / size of P"],
        growth_rows(),
    )


def main():
    tables = {
        table.__name__: table
        for table in (training, classifying, fresh, awkward, distances, growth)
    }
    if not set(sys.argv[1:]) <= set(tables):
        sys.exit(f"The tables are: {', '.join(tables)}")
    loading.load(*COMPILE_SECONDS)
    os.environ["OMP_NUM_THREADS"] = str(THREADS)
    faiss.omp_set_num_threads(THREADS)
    print(f"Tile: {cpu.WIDTH} samples x {cpu.HEIGHT} neurons")
    for name in sys.argv[1:] or tables:
        tables[name]()


if __name__ == "__main__":
    main()
