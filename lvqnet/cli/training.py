"""`lvqnet train`: fit one model to a table, save it, and check it on held-out samples.

`lvqnet sweep` shares its options, its `Check` and its report.
"""

import math
from argparse import ArgumentParser, Namespace
from dataclasses import replace

import numpy as np

from .. import checks
from ..evaluation.crossvalidation import FOLDS, CrossValidation
from ..evaluation.report import Report, weaknesses
from ..evaluation.scoring import evaluate
from ..fitting.folds import equal_groups, stratified_share
from ..fitting.relevance import relevances
from ..random.stream import stream_for
from ..text.layout import aligned
from ..toolbox.data import Labelled
from ..toolbox.network import Network
from . import inputs, models
from .console import say
from .outputs import Destinations, add_overwrite

_DOMINANT = 2 / 3  # a class with this share can crowd the others out of training


def add_shared_options(parser: ArgumentParser) -> None:
    """Add the options that `train` and `sweep` take alike."""
    inputs.add_training_arguments(parser)
    inputs.add_test_arguments(parser)
    add_overwrite(parser)
    add = parser.add_argument
    add("--plot", metavar="PNG", help="draw the results on one page: .png, .pdf or .svg")
    add("--folds", type=int, metavar="K", help=f"of the cross-validation (default: {FOLDS})")
    add("--seed", type=int, default=0, help="the same seed gives the same results (default: 0)")


class Check:
    """The samples to train on, and the test set or the folds on which a model is judged."""

    def __init__(self, arguments: Namespace) -> None:
        self.seed = checks.whole("--seed", arguments.seed, 0, 2**32 - 1)
        self._count = (
            None if arguments.folds is None else checks.whole("--folds", arguments.folds, 2)
        )
        self.data, self.trained_on = inputs.training_set(arguments), "all the samples"
        self.test: tuple[str, Labelled] | None
        if (arguments.test or "").endswith("%"):
            self._split(arguments)
        else:
            self.test = inputs.held_out_set(arguments, self.data)

    def _split(self, arguments: Namespace) -> None:
        data, given = self.data, arguments.test
        if arguments.test_labels or arguments.test_sheet:
            raise ValueError(f"--test {given} needs neither --test-labels nor --test-sheet")
        try:
            share = float(given[:-1].replace(",", ".")) / 100
        except ValueError:
            share = math.nan
        if not 0 < share < 1:
            raise ValueError(f"--test must be a table, or above 0% and below 100%, got {given}")
        held = stratified_share(data.targets, share, stream_for(self.seed), equal_groups(data.P))
        if not held.any():
            raise ValueError(
                f"--test {given} holds out none of the {len(held):,} samples, as equal rows stay "
                "together and each class must be trained on. Raise it, or leave it out."
            )
        self.test = f"{held.mean():.1%} of the table, set aside", data.subset(held)
        self.data = data.subset(~held)
        self.trained_on = f"the {len(self.data.targets):,} samples that were not set aside"

    def folds(self) -> CrossValidation:
        """Divide the training samples into the folds that the options ask for."""
        return CrossValidation(self.data, self._count, self.seed)

    def report_on_test(self, net: Network) -> Report:
        assert self.test
        return replace(evaluate(net, self.test[1]), method=self.test[0])


def say_report(report: Report, is_balanced: bool) -> None:
    """Print a report, and point out what its accuracy may hide."""
    say(f"\n{report}")
    sentences = weaknesses(report)
    if is_balanced:
        sentences.append(
            "With --balanced, the figure to judge by is the balanced accuracy, or mean recall: "
            f"{report.balanced_accuracy:.1%}."
        )
    elif report.accuracy <= report.support.max() / report.support.sum() < _DOMINANT:
        sentences.append(
            "The inputs may not tell these classes apart, or the last column may not be the "
            "label: see --label."
        )
    elif sentences:
        sentences.append("To make all classes count equally in training, try --balanced.")
    if sentences:
        say("\n" + "\n".join(sentences))


_ENOUGH = 10_000  # held-out samples give the accuracy to within a point
_MOST_INPUTS = 10  # in the list of those that matter most


def declare_train(parser: ArgumentParser) -> None:
    add_shared_options(parser)
    add = parser.add_argument
    add("-o", "--output", required=True, metavar="NET.mat", help="where to save the network")
    models.add_model_options(parser)

    add = parser.add_argument_group("fitlvq, which learns a distance (the default)").add_argument
    metrics = ["auto", "euclidean", "diagonal", "matrix", "local"]
    add("--metric", choices=metrics, help="the kind of distance (default: auto)")
    add("--prototypes", type=int, metavar="N", help="for each class (default: chosen by fitlvq)")


def run_train(arguments: Namespace) -> None:
    # Whatever can be refused is refused before the fit.
    destinations, check = Destinations(arguments), Check(arguments)
    data = check.data
    model = _model(arguments, data)
    if check.test and arguments.folds is not None:
        raise ValueError("--folds has no effect with --test, which replaces the folds")
    folds = None if check.test else check.folds()

    net, _ = model.fit(data, check.seed)
    destinations.write_network(net, check.trained_on, bool(check.test))

    if folds:
        report = folds.run(model.fit, _ENOUGH if arguments.folds is None else math.inf)
    else:
        report = check.report_on_test(net)
    say_report(report, arguments.balanced)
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
