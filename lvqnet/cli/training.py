"""`lvqnet train`: fit one model to a table, save it, and check it on held-out samples."""

import math
from argparse import ArgumentParser, Namespace

import numpy as np

from .. import checks
from ..fitting.relevance import relevances
from ..text.layout import aligned
from ..toolbox.data import Labelled
from ..toolbox.network import Network
from . import checking, inputs, models
from .console import say
from .destinations import Destinations
from .outputs import add_overwrite

_ENOUGH = 10_000  # held-out samples give the accuracy to within a point
_MOST_INPUTS = 10  # in the list of those that matter most


def declare_train(parser: ArgumentParser) -> None:
    inputs.add_training_arguments(parser)
    add = parser.add_argument
    add("-o", "--output", required=True, metavar="NET.mat", help="where to save the network")
    add("--plot", metavar="PNG", help="draw the results on one page: .png, .pdf or .svg")
    inputs.add_test_arguments(parser)
    checking.add_check_options(parser)
    add_overwrite(parser)
    models.add_model_options(parser)

    add = parser.add_argument_group("fitlvq, which learns a distance (the default)").add_argument
    metrics = ["auto", "euclidean", "diagonal", "matrix", "local"]
    add("--metric", choices=metrics, help="the kind of distance (default: auto)")
    add("--prototypes", type=int, metavar="N", help="for each class (default: chosen by fitlvq)")


def run_train(arguments: Namespace) -> None:
    # Whatever can be refused is refused before the fit.
    destinations, check = Destinations(arguments), checking.Check(arguments)
    data = check.data
    model = _model(arguments, data)
    if check.test and arguments.folds is not None:
        raise ValueError("--folds has no effect with --test, which replaces the folds")
    folds = None if check.test else check.folds()

    net, _ = model.fit(data, check.seed)
    destinations.write_network(net, check)

    if folds:
        report = folds.run(model.fit, _ENOUGH if arguments.folds is None else math.inf)
    else:
        report = check.report_on_test(net)
    checking.say_report(report, arguments.balanced)
    if net.metric is not None:
        say(f"\n{_of_relevances(net, inputs.input_names(data))}")
    if destinations.plot:
        from .figures import of_training  # Matplotlib takes a while to import

        destinations.write_plot(of_training(net, report, inputs.input_names(data)))


def _model(arguments: Namespace, data: Labelled) -> models.Model:
    """Return fitlvq, unless an option asks for a classic rule."""
    rule, classic_option = arguments.rule, models.classic_option(arguments)
    models.refuse_idle_options(arguments, [rule])
    if rule in (None, models.FITLVQ) and not classic_option:
        count = arguments.prototypes
        count = "auto" if count is None else checks.whole("--prototypes", count, 1)
        return models.LearnedMetric(arguments.balanced, arguments.metric or "auto", count)
    if arguments.metric or arguments.prototypes is not None:
        raise ValueError(
            f"{classic_option or '--rule'} asks for a classic rule, which takes neither --metric "
            "nor --prototypes"
        )
    return models.classic(arguments, data, rule, *(getattr(arguments, k) for k in models.SETTINGS))


def _of_relevances(net: Network, names: list[str]) -> str:
    shares = relevances(net)
    order = np.argsort(-shares, kind="stable")[:_MOST_INPUTS]
    rows = [[names[r], f"{shares[r]:.1%}"] for r in order]
    return f"The inputs that matter most:\n{aligned(rows)}"
