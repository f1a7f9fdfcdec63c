"""Time each job through each way in, as a whole process that starts from a CSV file.

Each cell gives the seconds, and for the other ways their multiple of plain Python's. Every job runs
once beforehand, so the engine is already compiled. `lvqnet run` needs GNU Octave.

Usage: python benchmarks/interfaces.py [small | large]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from sklearn.datasets import make_classification

# Samples, inputs, classes and epochs.
SIZES = {"small": (500, 8, 3, 200), "large": (100_000, 24, 6, 5)}
REPEATS = 3
WAYS = ["Python", "Estimator", "Command", "`lvqnet run`"]

TABLE = "import lvqnet as L; table = L.read_table('data.csv'); "
ROWS = (
    "import pickle, numpy as np; from lvqnet.estimator import *; "
    "M = np.loadtxt('data.csv', delimiter=','); X, y = M[:, :-1], M[:, -1].astype(int); "
)
MATRIX = "M = readmatrix('data.csv'); P = M(:, 1:end-1)'; T = ind2vec(M(:, end)'); "


def jobs(classes, epochs):
    """Return each job's code for the four ways. None means that a way does not offer it."""
    neurons = 4 * classes
    net = (
        f"net = L.lvqnet({neurons}); net.processFcn = 'mapstd'; net.trainParam.epochs = {epochs}; "
    )
    model = f"model = LVQClassifier(4, rule='learnlv1', epochs={epochs}, random_state=0); "
    flags = f"--neurons {neurons} --epochs {epochs}"
    m_net = (
        f"net = lvqnet({neurons}); net.inputs{{1}}.processFcns = {{'mapstd'}}; "
        f"net.trainParam.epochs = {epochs}; "
    )
    return {
        "train LVQ1 and save": [
            TABLE + net + "L.save(L.train(net, table), 'a.mat')",
            ROWS + model + "pickle.dump(model.fit(X, y), open('a.pickle', 'wb'))",
            f"train data.csv -o a.mat --test few.csv {flags}",
            MATRIX + m_net + "net = train(net, P, T); save b net",
        ],
        "`fitlvq` and save": [
            TABLE + "L.save(L.fitlvq(table), 'fit.mat')",
            ROWS + "pickle.dump(MatrixLVQClassifier().fit(X, y), open('fit.pickle', 'wb'))",
            "train data.csv -o fit.mat --test few.csv",
            MATRIX + "net = fitlvq(P, T); save c net",
        ],
        "load and classify": [
            TABLE + "L.load('fit.mat').classify(table)",
            ROWS + "pickle.load(open('fit.pickle', 'rb')).predict(X)",
            "sim fit.mat -P data.csv",
            MATRIX + "load fit.mat; classes = vec2ind(net(P));",
        ],
        "cross-validate LVQ1": [
            TABLE + net + "print(L.crossvalidate(net, table))",
            ROWS + model + "import sklearn.model_selection as s; s.cross_val_score(model, X, y)",
            f"train data.csv -o a.mat --folds 5 {flags}",
            MATRIX + m_net + "crossvalidate(net, P, T)",
        ],
        "cross-validate, with repeated rows": [
            TABLE.replace("data.csv", "twice.csv") + net + "print(L.crossvalidate(net, table))",
            None,
            f"train twice.csv -o a.mat --folds 5 {flags}",
            MATRIX.replace("data.csv", "twice.csv") + m_net + "crossvalidate(net, P, T)",
        ],
        "train, and test on 30%": [
            TABLE + net + "net.divideFcn = 'dividerand'; "
            "net.divideParam = {'trainRatio': 0.7, 'testRatio': 0.3}; "
            "L.save(L.train(net, table), 'a.mat')",
            None,
            f"train data.csv -o a.mat --test 30% {flags}",
            None,
        ],
        "`scores`": [
            TABLE + "L.scores(L.load('fit.mat'), table)",
            ROWS + "pickle.load(open('fit.pickle', 'rb')).decision_function(X)",
            None,
            MATRIX + "load fit.mat; S = scores(net, P);",
        ],
        "export as a module": [
            "import lvqnet as L; L.genFunction(L.load('fit.mat'), 'model.py')",
            None,
            "export fit.mat model.py",
            None,
        ],
        "draw a confusion matrix": [
            TABLE + "L.plotconfusion(table.T, L.load('fit.mat')(table)).figure.savefig('a.png')",
            None,
            None,
            MATRIX + "load fit.mat; plotconfusion(T, net(P))",
        ],
        "`explain` a sample": [
            TABLE + "print(L.explain(L.load('fit.mat'), table.P[:, 0]))",
            None,
            None,
            MATRIX + "load fit.mat; explain(net, P(:, 1))",
        ],
    }


def seconds(way, code, folder):
    if way == "Command":
        arguments = ["-m", "lvqnet", *code.split()]
    elif way == "`lvqnet run`":
        Path(folder, "job.m").write_text(code + "\n")
        arguments = ["-m", "lvqnet", "run", "job.m", "--figures", "figures"]
    else:
        arguments = ["-c", code]
    times, environment = [], os.environ | {"MPLBACKEND": "Agg"}
    for _ in range(1 + REPEATS):
        start = time.perf_counter()
        command = [sys.executable, *arguments]
        subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return np.median(times[1:])


def report(samples, inputs, classes, epochs):
    X, y = make_classification(
        samples, inputs, n_informative=inputs // 2, n_classes=classes, random_state=samples
    )
    rows, form = np.column_stack([X, y + 1]), ["%.5f"] * inputs + ["%d"]
    print(f"\n| {samples:,} x {inputs}, {epochs} epochs | {' | '.join(WAYS)} |\n{'|---' * 5}|")
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(Path(folder, "data.csv"), rows[:-100], form, ",")
        np.savetxt(Path(folder, "twice.csv"), rows[: samples // 2].repeat(2, axis=0), form, ",")
        np.savetxt(Path(folder, "few.csv"), rows[-100:], form, ",")
        for job, codes in jobs(classes, epochs).items():
            plain, *others = (
                c and seconds(way, c, folder) for way, c in zip(WAYS, codes, strict=True)
            )
            cells = [f"{t:.2f} s ({t / plain:.1f})" if t else "" for t in others]
            print(f"| {job} | {plain:.2f} s | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    for size in sys.argv[1:] or SIZES:
        report(*SIZES[size])
