"""Check that a first run picks a good path: python benchmarks/first_run.py [RULE ...]

Each job is trained in a fresh process with an empty cache, so it chooses its own path and compiles
what that needs. Its time is divided by that of the best of the three paths, compile included.
A rule takes about a minute. With none named, all are timed.
"""

import sys
import warnings
from unittest.mock import patch

from workloads import MANY, MEDIUM, TINY, USUAL, WIDE, print_table, timed, with_empty_cache

from lvqnet import ind2vec, train
from lvqnet.core.rules import RULES
from lvqnet.engine import dispatch, loading

# The choice is hardest where two paths take about as long, so the jobs gather there.
JOBS = [
    *(TINY._replace(epochs=epochs) for epochs in (50, 300, 1000)),
    USUAL,
    MEDIUM._replace(epochs=1),
    MEDIUM._replace(epochs=100),
    WIDE,
    *(MANY._replace(epochs=epochs) for epochs in (5, 20, 40)),
]


def seconds_to_train(job, rule):
    warnings.simplefilter("ignore")  # some rules do badly here, which is beside the point
    P, classes = job.data()
    net = job.network(P, classes)
    net.learnFcn, net.learnParam.lr = rule, 0.001  # so that no run diverges and ends early
    return timed(train, net, P, ind2vec(classes))()


def seconds_to_compile(parts):
    return timed(loading.load, *parts)()


def seconds_on_path(number, job, rule):
    """Time a shorter job on one path, already loaded, and scale that up to the whole."""
    is_core = number == 0
    samples = min(job.samples, max(job.neurons, 200)) if is_core else job.samples
    more = max(1, (2000 if is_core else 100_000) // samples)
    with patch.object(dispatch, "choose", lambda paths, is_forecast=False: paths[number].name):
        one, several = (
            seconds_to_train(job._replace(samples=samples, epochs=n), rule) for n in (1, 1 + more)
        )
    each_further_epoch = (several - one) / more
    return (one + each_further_epoch * (job.epochs - 1)) * job.samples / samples


def column(rule):
    paths = dispatch.training(dispatch.Size(1, 1, 1, 0, 0), rule, 1, 1)
    compiles = [with_empty_cache(seconds_to_compile, path.parts) for path in paths]
    loading.load(*paths[1].parts, *paths[2].parts)
    for job in JOBS:
        best, name = min(
            (compiles[number] + seconds_on_path(number, job, rule), path.name)
            for number, path in enumerate(paths)
        )
        yield f"{with_empty_cache(seconds_to_train, job, rule) / best:.1f} ({name})"


if __name__ == "__main__":
    rules = sys.argv[1:] or list(RULES)
    names = [f"{job.name} x {job.epochs}" for job in JOBS]
    print_table(
        "A first run's time over that of the best path (which is in brackets)",
        ["Workload x epochs", *rules],
        zip(names, *(list(column(rule)) for rule in rules), strict=True),
    )
