"""`lvqnet sweep`: cross-validate every combination of some settings, and rank them."""

import math
from argparse import ArgumentParser, Namespace
from itertools import product
from typing import Any

from ..text.layout import counted
from ..toolbox.data import Labelled
from . import checking, inputs, models, ranking
from .console import INTERRUPTED, say, tell
from .destinations import Destinations
from .models import FITLVQ, SETTINGS, Classic, Model
from .outputs import add_overwrite
from .workers import cross_validate_all

_MOST_COMBINATIONS = 1000
_MOST_WORK = 1e14  # weights that training reads, which takes a core about a day
_LEAST_WORK = 100  # what one update costs, in the same units, however few weights there are
_ADVICE = "For a larger search, use scikit-learn and Dask, as examples/how_many_neurons.py does."


def declare_sweep(parser: ArgumentParser) -> None:
    inputs.add_training_arguments(parser)
    add = parser.add_argument
    add(
        "-o", "--output", metavar="NET.mat", help="save the best, trained on all but a --test share"
    )
    add("--results", metavar="CSV", help="write a row for each combination")
    add("--plot", metavar="PNG", help="draw the accuracies: .png, .pdf or .svg")
    inputs.add_test_arguments(parser)
    checking.add_check_options(parser)
    add_overwrite(parser)
    models.add_model_options(parser, nargs="+", action="extend")


def run_sweep(arguments: Namespace) -> int:
    # Whatever can be refused is refused before the first fit.
    destinations, check = Destinations(arguments), checking.Check(arguments)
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
            destinations.write_network(net, check)
    if check.test:
        report = check.report_on_test(net)
    else:
        report = folds.with_ungrouped(best.report, best.model.fit)
    checking.say_report(report, arguments.balanced)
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
