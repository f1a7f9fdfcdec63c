"""`crossvalidate`: score a way of training, on samples that were held out of that training."""

from __future__ import annotations

import math
import numbers
import warnings
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..core.arrays import Ints
from ..fitting.folds import equal_groups, stratified_folds
from ..random.stream import Seed, stream_for, temporarily_seeded
from ..tables.coding import Table, targets_of
from ..text.progress import ProgressBar
from ..toolbox.building import configure
from ..toolbox.data import Labelled, labelled
from ..toolbox.diagnosis import Verdict, verdict_on
from ..toolbox.network import Network, mode_of
from ..toolbox.training import train
from .report import Report
from .scoring import names_of_classes

Fit: TypeAlias = Callable[[Labelled, int], tuple[Network, Verdict]]  # of samples and a seed

FOLDS = 5
_MANY_REPEATS = 0.05  # of the rows; with more, ordinary folds are measured too


def crossvalidate(
    model: Network | Callable[..., Network],
    P: ArrayLike | Table,
    T: ArrayLike | None = None,
    *,
    folds: int = FOLDS,
    rng: Seed = None,
) -> Report:
    """Estimate how well a model will classify new samples, by cross-validation.

    The samples are divided into folds, each with the same mix of classes. Each fold is then
    classified by a network that was trained on the other folds. Equal samples share a fold, so that
    a copy is never scored by a network that trained on its original. If there are fewer distinct
    samples than folds, that is impossible, and the report says so.

    Parameters
    ----------
    model : Network, or a function of (P, T) that returns a trained network
        A network gives only its settings, and is left unchanged: each fold learns its own start
        and scaling, whatever weights the network has, and a table keeps its own coding. A function
        can be `fitlvq`, or one of yours that trains in several stages, of which the report judges
        the last. Its T is sparse if it has over 10 million entries.
    P : array_like, shape (R, Q)
        One sample a column. A table from `read_table` stands for both P and T.
    T : array_like, shape (S2, Q)
        The targets, as ``ind2vec(classes)``; dense or sparse.
    folds : int
        The number of folds: at least 2.
    rng : int or numpy.random.Generator, optional
        It seeds the folds and the training, including what a function draws from the shared
        stream. By default, the seed is drawn from the shared stream.

    Returns
    -------
    Report
        It covers every sample once, and has `fold_accuracies`. If over 5% of the samples repeat
        another, the work is done again with ordinary folds, for `ungrouped_accuracy`.

    Examples
    --------
    >>> from lvqnet import iris_dataset, lvqnet
    >>> net = lvqnet(6)
    >>> net.trainParam.epochs = 10
    >>> report = crossvalidate(net, *iris_dataset(), rng=0)
    >>> report.accuracy > 0.9, len(report.fold_accuracies)
    (True, 5)
    """
    if isinstance(model, Network):
        _refuse_unsuitable(model)
        data = labelled(P, T, mode=mode_of(model))
        if not data.classNames and len(model.classNames or ()) == data.S2:
            data = data._replace(classNames=model.classNames)
        fit = partial(_train_afresh, model)
    elif callable(model):
        data, fit = labelled(P, T), partial(_call, model)
    else:
        raise TypeError(
            "model must be a network, or a function of (P, T) that returns one, such as fitlvq; "
            f"got {checks.brief(model)}"
        )
    stream = stream_for(rng)
    seed = int(rng if isinstance(rng, numbers.Real) else stream.random(1)[0] * 2**32)
    return CrossValidation(data, checks.whole("folds", folds, 2), seed).run(fit)


def _refuse_unsuitable(net: Network) -> None:
    if net.metric is not None:
        raise ValueError(
            "model has a learned metric, so it cannot be trained again. Pass the function that "
            "made it: crossvalidate(fitlvq, P, T)."
        )
    if net.divideFcn == "divideind":
        raise ValueError(
            "model has divideFcn = 'divideind', whose positions would not fit a fold's samples. "
            f"Set it to {checks.brief(None)} or 'dividerand'."
        )


def _train_afresh(net: Network, data: Labelled, seed: int) -> tuple[Network, Verdict]:
    """Weights, ranges or scaling that the network already has may come from held-out samples."""
    net = net.copy()
    net.inputNames = net.classNames = net.coding = None
    trained = train(configure(net, data), data, rng=seed)
    return trained, verdict_on(trained.tr)


def _call(function: Callable[..., Any], data: Labelled, seed: int) -> tuple[Network, Verdict]:
    with temporarily_seeded(seed):
        net = function(data.P, targets_of(data.targets, data.S2))
    if not isinstance(net, Network):
        raise TypeError(f"model must return a trained network, got {checks.brief(net)}")
    return net, verdict_on(net.tr)


class Trial(NamedTuple):
    """What came of holding out one fold."""

    outputs: Ints  # the classes that its samples were given
    verdict: Verdict


class CrossValidation:
    """One division of samples into folds, on which any number of models can be tried.

    Without a `count`, there are five folds, or as many as there are samples. With `grouped`, equal
    samples share a fold if there are enough distinct ones.
    """

    def __init__(self, data: Labelled, count: int | None, seed: int, grouped: bool = True) -> None:
        groups, Q = equal_groups(data.P), len(data.targets)
        distinct = int(groups.max()) + 1
        self.data, self.seed, self.copies = data, seed, Q - distinct
        self.count = count or min(FOLDS, Q)
        if self.count > Q:
            raise ValueError(f"{self.count:,} folds need at least as many samples, got {Q:,}")
        self.grouped = grouped and distinct >= self.count
        self.folds = stratified_folds(
            data.targets, self.count, stream_for(seed), groups if self.grouped else None
        )

    def trial(self, fit: Fit, fold: int) -> Trial:
        """Train without one fold, and classify it."""
        held = self.folds == fold
        training = self.data.subset(~held)
        if np.ptp(training.targets) == 0:  # with one class, there is nothing to learn
            return Trial(np.full(held.sum(), training.targets[0]), Verdict())
        # Warnings would be about a network that nobody gets. The report sums up the verdicts.
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            net, verdict = fit(training, self.seed)
        return Trial(net.classify(self.data.P[:, held]), verdict)

    def report(self, trials: Sequence[Trial]) -> Report:
        """Put together the trials of all the folds, or of the first few."""
        outputs = np.zeros_like(self.data.targets)
        for fold, trial in enumerate(trials):
            outputs[self.folds == fold] = trial.outputs
        tried, method = self.folds < len(trials), f"{self.count}-fold cross-validation"
        return Report(
            self.data.targets[tried],
            outputs[tried],
            names_of_classes(self.data),
            method if tried.all() else f"{method}, stopped after {len(trials)}",
            self.folds[tried],
            self.copies,
            unimproved=sum(trial.verdict.unimproved for trial in trials),
            diverged=sum(trial.verdict.diverged for trial in trials),
            grouped=self.grouped,
        )

    def run(self, fit: Fit, enough: float = math.inf) -> Report:
        """Hold out each fold in turn, until all are done or `enough` samples were held out."""
        held_so_far = np.bincount(self.folds).cumsum()
        needed = min(self.count, int(held_so_far.searchsorted(enough)) + 1)
        trials = []
        with closing(ProgressBar("cross-validation", needed, "fold")) as bar:
            for fold in range(needed):
                trials.append(self.trial(fit, fold))
                bar.show(len(trials))
        return self.with_ungrouped(self.report(trials), fit, enough)

    def with_ungrouped(self, report: Report, fit: Fit, enough: float = math.inf) -> Report:
        """Add the accuracy on ordinary folds to a model's report, if many samples repeat."""
        if self.copies <= _MANY_REPEATS * len(self.folds):
            return report
        ordinary = report
        if self.grouped:
            ordinary = CrossValidation(self.data, self.count, self.seed, False).run(fit, enough)
        return replace(report, ungrouped_accuracy=ordinary.accuracy)
