"""Time jobs for speed.py, with whichever lvqnet is on the path. Each line of input names one."""

import sys
import warnings
from functools import cache

import numpy as np
from workloads import WORKLOADS, timed

from lvqnet import Network, ind2vec, iris_dataset, scores, sim, train
from lvqnet.estimator import LVQClassifier

CALLS = 100  # a small job is repeated, so that the clock can see it


def repeated(function, *arguments):
    calls = timed(lambda: [function(*arguments) for _ in range(CALLS)])
    return lambda: calls() / CALLS


@cache
def large_jobs(workload):
    P, classes = workload.data()
    net = workload.network(P, classes)
    return {
        "train": timed(train, net, P, ind2vec(classes)),
        "sim": timed(sim, net, P),
        "scores": timed(scores, net, P),
    }


@cache
def small_jobs():
    P, T = iris_dataset()
    net = Network(P.T[::15], T[:, ::15])
    net.trainParam = {"epochs": 1, "goal": -1, "showWindow": False}
    X, y = P.T, T.argmax(axis=0)
    model = LVQClassifier(random_state=0).partial_fit(X, y, classes=np.unique(y))
    return {
        "train": repeated(train, net, P, T),
        "partial_fit": repeated(model.partial_fit, X[:1], y[:1]),
    }


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    workloads = {workload.name: workload for workload in WORKLOADS}
    for line in sys.stdin:
        call, data = line.split()
        jobs = small_jobs() if data == "iris" else large_jobs(workloads[data])
        print(jobs[call](), flush=True)
