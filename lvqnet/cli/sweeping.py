"""`lvqnet sweep`: cross-validate every combination of some settings, with a process a core."""

import math
import multiprocessing
import os
import signal
import sys
import threading
from argparse import ArgumentParser, Namespace
from concurrent.futures import Future, ProcessPoolExecutor, as_completed
from contextlib import closing, suppress
from itertools import product
from typing import Any

from ..engine.threads import thread_limit
from ..evaluation.crossvalidation import CrossValidation, Trial
from ..evaluation.report import Report
from ..text.layout import counted
from ..text.progress import ProgressBar
from ..toolbox.data import Labelled
from . import models, ranking
from .console import INTERRUPTED, say, tell
from .models import FITLVQ, SETTINGS, Classic, Model
from .outputs import Destinations
from .training import Check, add_shared_options, say_report

_MOST_COMBINATIONS = 1000
_MOST_WORK = 1e14  # weights that training reads, which takes a core about a day
_LEAST_WORK = 100  # what one update costs, in the same units, however few weights there are
_ADVICE = "For a larger search, use scikit-learn and Dask, as examples/how_many_neurons.py does."


def declare_sweep(parser: ArgumentParser) -> None:
    add_shared_options(parser)
    add = parser.add_argument
    add(
        "-o", "--output", metavar="NET.mat", help="save the best, trained on all but a --test share"
    )
    add("--results", metavar="CSV", help="write a row for each combination")
    models.add_model_options(parser, nargs="+", action="extend")


def run_sweep(arguments: Namespace) -> int:
    # Whatever can be refused is refused before the first fit.
    destinations, check = Destinations(arguments), Check(arguments)
    folds, grid = check.folds(), _grid(arguments, check.data)
    _refuse_days_of_work(grid, check.data, folds.count)

    reports = cross_validate_all(grid, folds)
    rows = ranking.ranked(reports, arguments.balanced)
    if rows:
        title = f"{counted(len(rows), 'combination')}, by {folds.count}-fold cross-validation"
        say(f"\n{title}, the best first:\n{ranking.as_text(rows, arguments.balanced)}\n")
        if destinations.results:
            destinations.write_results(ranking.as_csv(rows))
        if destinations.plot:
            from .figures import of_sweep  # Matplotlib takes a while to import

            destinations.write_plot(of_sweep(rows, arguments.balanced))
    if len(rows) < len(grid):
        tell("note", f"interrupted, with {len(rows)} of {len(grid)} combinations done")
        return INTERRUPTED

    best = rows[0]
    say(f"The best is {best.model}.")
    if len(rows) > 1:
        say(
            f"The best of {len(rows)} scores is optimistic, because some of its lead is luck. "
            + ("The test set gives" if check.test else "A --test table or share would give")
            + " an honest figure."
        )
    if check.test or destinations.network:
        net, _ = best.model.fit(check.data, check.seed)
        if destinations.network:
            destinations.write_network(net, check.trained_on, bool(check.test))
    if check.test:
        report = check.report_on_test(net)
    else:
        report = folds.with_ungrouped(best.report, best.model.fit)
    say_report(report, arguments.balanced)
    return 0


def _grid(arguments: Namespace, data: Labelled) -> list[Model]:
    """Return a model for each combination. fitlvq has none of the settings, so it comes once."""
    rules, *settings = (
        list(dict.fromkeys(getattr(arguments, name) or [None])) for name in ("rule", *SETTINGS)
    )
    models.refuse_idle_options(arguments, rules)

    def values_for(rule: str | None) -> list[list[Any]]:
        """A rule that lacks a setting meets only one of its values, and ignores it."""
        named = zip(SETTINGS, settings, strict=True)
        return [values if models.takes(rule, name) else values[:1] for name, values in named]

    choices = {rule: values_for(rule) for rule in rules if rule != FITLVQ}
    count = (FITLVQ in rules) + sum(math.prod(map(len, each)) for each in choices.values())
    if count > _MOST_COMBINATIONS:
        raise ValueError(
            f"these values make {count:,} combinations, past the limit of "
            f"{_MOST_COMBINATIONS:,}. Give fewer. {_ADVICE}"
        )
    grid: list[Model] = [models.LearnedMetric(arguments.balanced)] if FITLVQ in rules else []
    for rule, each in choices.items():
        grid += [models.classic(arguments, data, rule, *values) for values in product(*each)]
    return grid


def _refuse_days_of_work(grid: list[Model], data: Labelled, folds: int) -> None:
    (R, Q), work = data.P.shape, 0
    for model in grid:
        if isinstance(model, Classic):
            updates = (folds - 1) * Q * model.epochs * len(model.rule.split("+"))
            work += updates * max(model.neurons * R, _LEAST_WORK)
    if work > _MOST_WORK:
        raise ValueError(
            "this sweep could take days. Give fewer values, or lower --epochs, --neurons or "
            f"--folds. {_ADVICE}"
        )


# A forked worker need not import everything again, but forking is only safe on Linux.
_START = "fork" if sys.platform == "linux" else "spawn"
_MOST_WORKERS = 61  # Windows allows no more

_folds: CrossValidation  # a worker gets the samples once, and not with each trial


def cross_validate_all(grid: list[Model], folds: CrossValidation) -> dict[Model, Report]:
    """Return each model's report. After Ctrl-C, return those of the models that are done.

    Every trial starts from the same seed, so the results do not depend on who does which.
    """
    count = min(thread_limit(), len(grid) * folds.count, _MOST_WORKERS)
    context = multiprocessing.get_context(_START)
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(count, context, _start_worker, (folds,))
    trials: dict[Model, list[Future[Trial]]] = {}
    try:
        with suppress(KeyboardInterrupt):
            for model in grid:
                trials[model] = [pool.submit(_trial, model, fold) for fold in range(folds.count)]
            _wait_for([trial for each in trials.values() for trial in each])
        return {
            model: folds.report([trial.result() for trial in each])
            for model, each in trials.items()
            if all(trial.done() and not trial.exception() for trial in each)
        }
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()  # the pool itself would wait for the trials under way
        pool.shutdown()


def _wait_for(trials: list[Future[Trial]]) -> None:
    with closing(ProgressBar("sweep", len(trials), "fit")) as bar:
        for done, trial in enumerate(as_completed(trials), 1):
            trial.result()  # raises a worker's error at once
            bar.show(done)


def _start_worker(folds: CrossValidation) -> None:
    global _folds
    _folds = folds
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent deals with Ctrl-C
    os.environ["OMP_NUM_THREADS"] = "1"  # the other cores have workers of their own
    sys.stderr = open(os.devnull, "w")  # noqa: SIM115  (so that only the parent shows a bar)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A worker whose parent was killed would otherwise wait for work for ever."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _trial(model: Model, fold: int) -> Trial:
    return _folds.trial(model.fit, fold)
