"""The steps that `train` and `sweep` share: the samples to hold out, and the printed report."""

import math
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from .. import checks
from ..evaluation.crossvalidation import FOLDS, CrossValidation
from ..evaluation.report import Report, weaknesses
from ..evaluation.scoring import evaluate
from ..fitting.folds import equal_groups, stratified_share
from ..random.stream import stream_for
from ..toolbox.data import Labelled
from ..toolbox.network import Network
from . import inputs
from .console import say

_DOMINANT = 2 / 3  # a class with this share can crowd the others out of training


def add_check_options(parser: ArgumentParser) -> None:
    """Add the options of a cross-validation."""
    add = parser.add_argument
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
