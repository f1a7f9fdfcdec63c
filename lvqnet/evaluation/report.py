"""`Report`: the figures that say how well some samples were classified."""

from __future__ import annotations

import html
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .. import checks
from ..core.arrays import Floats, Ints
from ..core.layers import NO_CLASS
from ..text.escaping import for_latex, for_markdown, pdflatex_characters
from ..text.layout import aligned, as_html, one_line

_MOST_CLASSES = 30  # in a confusion matrix that is shown; past that, the main mistakes are listed
_MOST_MISTAKES = 10
_LINE = 100  # characters
_ROWS_A_PAGE = 35
_NOTABLE = 0.03  # a difference in accuracy between grouped and ordinary folds


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """How well some samples were classified. `evaluate` and `crossvalidate` return one.

    A report prints as text, shows as tables in a notebook, and has `to_markdown` and
    `to_latex`. Its shares run from 0 to 1, and a share of no samples is 0. Where an array has an
    entry for each class, entry k - 1 belongs to class k. The macro average is the plain mean over
    the classes, and the weighted average weighs each by its support. The spread over the folds is
    a standard deviation, with n - 1 in the divisor. Past 30 classes, the most frequent mistakes
    are shown in place of the confusion matrix.

    Attributes
    ----------
    targets, outputs : ndarray of int, shape (Q,)
        Each sample's true class, and the class that it was given (0 for none).
    classNames : list of str
        The names of the classes, or else their numbers as text.
    method : str
        How the samples were held out, such as "5-fold cross-validation"; empty if unknown.
    folds : ndarray of int, shape (Q,), or None
        The fold in which each sample was held out, counted from 0.
    copies : int
        How many samples of a cross-validation have the same inputs as an earlier one.
    unimproved, diverged : int
        In how many folds training did not improve on its start, and in how many it diverged.
    grouped : bool
        Whether equal samples shared a fold. They do unless there are more folds than distinct ones.
    ungrouped_accuracy : float or None
        The accuracy when equal samples may lie in different folds; None unless over 5% repeat.

    Examples
    --------
    >>> report = Report(np.array([1, 1, 1, 2]), np.array([1, 1, 2, 2]), ["cat", "dog"])
    >>> report.accuracy, report.precision
    (0.75, array([1. , 0.5]))
    >>> report.confusion
    array([[2, 1],
           [0, 1]])
    """

    targets: Ints
    outputs: Ints
    classNames: list[str]
    method: str = ""
    folds: Ints | None = None
    copies: int = 0
    unimproved: int = 0
    diverged: int = 0
    grouped: bool = True
    ungrouped_accuracy: float | None = None

    # The figures

    @property
    def accuracy(self) -> float:
        """The share of all samples that were given their true class."""
        return float(np.mean(self.targets == self.outputs))

    @property
    def balanced_accuracy(self) -> float:
        """The mean recall of the classes that have samples, so that each class counts equally."""
        return float(self.recall[self.support > 0].mean())

    @property
    def support(self) -> Ints:
        """The number of samples that truly belong to each class."""
        return self._by_class(self.targets)

    @property
    def precision(self) -> Floats:
        """For each class, the share of the samples given that class which belong to it."""
        return _share(self._hits(), self._by_class(self.outputs))

    @property
    def recall(self) -> Floats:
        """For each class, the share of its samples which were given that class."""
        return _share(self._hits(), self.support)

    @property
    def f1(self) -> Floats:
        """For each class, the harmonic mean of its precision and its recall."""
        return _share(2 * self._hits(), self.support + self._by_class(self.outputs))

    @property
    def confusion(self) -> Ints:
        """The S2 x S2 counts, with a row for each true class and a column for each output.

        That is how scikit-learn and `confusion` lay them out. The printed report, like
        `plotconfusion`, shows the transpose. A sample that was given no class is in no cell.
        """
        S2 = len(self.classNames)
        checks.within_limit("the confusion matrix", (S2, S2))
        counts = np.zeros((S2, 1 + S2), np.int64)
        np.add.at(counts, (self.targets - 1, self.outputs), 1)
        return counts[:, 1:]

    @property
    def fold_accuracies(self) -> Floats | None:
        """The accuracy in each fold of a cross-validation; None in a report from `evaluate`."""
        return None if self.folds is None else by_fold(self, lambda fold: fold.accuracy)

    def _by_class(self, classes: Ints) -> Ints:
        return np.bincount(classes, minlength=1 + len(self.classNames))[1:]

    def _hits(self) -> Ints:
        return self._by_class(self.targets[self.targets == self.outputs])

    # Showing them

    def __repr__(self) -> str:
        tables = _scores(self), _confusion(self, _LINE)
        return "\n\n".join(["\n".join(summary(self)), *(table.as_text() for table in tables)])

    def _repr_html_(self) -> str:
        lines = "<br>".join(map(html.escape, summary(self)))
        paragraph = f'<p class="tex2jax_ignore mathjax_ignore">{lines}</p>'
        return paragraph + _scores(self).as_html() + _confusion(self).as_html()

    def to_markdown(self) -> str:
        """Return the report as Markdown: a list of the main figures, and two tables.

        Examples
        --------
        >>> report = Report(np.array([1, 2]), np.array([1, 2]), ["cat", "dog"])
        >>> print(report.to_markdown())
        - Accuracy: 100.0% (2 of 2)
        ...
        | cat | 1.000 | 1.000 | 1.000 | 1 |
        ...
        """
        lines = "\n".join(f"- {for_markdown(line)}" for line in summary(self))
        return "\n\n".join([lines, _scores(self).as_markdown(), _confusion(self).as_markdown()])

    def to_latex(self) -> str:
        r"""Return the report as a LaTeX document, from which each table can be copied.

        Examples
        --------
        >>> report = Report(np.array([1, 2]), np.array([1, 2]), ["cat", "dog"])
        >>> print(report.to_latex())
        \documentclass{article}
        ...
        {cat} & {1.000} & {1.000} & {1.000} & {1} \\
        ...
        """
        items = (rf"\item {for_latex(line)}" for line in summary(self))
        tables = _scores(self).as_latex(), _confusion(self).as_latex()
        body = "\n".join([r"\begin{itemize}", *items, r"\end{itemize}", *tables])
        preamble = [r"\documentclass{article}", r"\usepackage{graphicx,longtable}"]
        preamble += pdflatex_characters(body)
        return "\n".join([*preamble, r"\begin{document}", body, r"\end{document}", ""])


class ResultTable(NamedTuple):
    """Its first `left` columns hold names and are flush left. The others hold figures."""

    title: str
    header: list[str]
    rows: list[list[str]]
    left: int = 1

    def as_text(self) -> str:
        return f"{self.title}:\n{aligned([self.header, *self.rows], self.left)}"

    def as_html(self) -> str:
        return as_html(self.title, self.rows, self.header)

    def as_markdown(self) -> str:
        header, *rows = (
            [for_markdown(one_line(cell)) for cell in row] for row in [self.header, *self.rows]
        )
        alignment = [":--"] * self.left + ["--:"] * (len(header) - self.left)
        lines = [f"| {' | '.join(cells)} |" for cells in [header, alignment, *rows]]
        return "\n".join([f"{self.title}:", "", *lines])

    def as_latex(self) -> str:
        # The braces keep a name that starts with [ or * from joining the line break before it.
        header, *rows = (
            " & ".join(f"{{{for_latex(one_line(cell))}}}" for cell in row) + r" \\"
            for row in [self.header, *self.rows]
        )
        columns = "l" * self.left + "r" * (len(self.header) - self.left)
        kind = "tabular" if len(rows) <= _ROWS_A_PAGE else "longtable"
        lines = [rf"\begin{{{kind}}}{{{columns}}}", header, r"\hline", *rows, rf"\end{{{kind}}}"]
        if kind == "tabular":  # a wide one shrinks to fit the page
            lines = [
                r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
                *lines,
                "}",
            ]
        return "\n".join([rf"\subsection*{{{for_latex(self.title)}}}", *lines])


def _share(part: Ints, whole: Ints) -> Floats:
    """Divide, taking a share of no samples to be 0."""
    return part / np.maximum(whole, 1.0)


def by_fold(report: Report, figure: Callable[[Report], float]) -> Floats:
    """Work out a figure for each fold of a cross-validation."""
    assert report.folds is not None
    masks = (report.folds == fold for fold in np.unique(report.folds))
    folds = (Report(report.targets[m], report.outputs[m], report.classNames) for m in masks)
    return np.array([figure(fold) for fold in folds])


def headline(report: Report) -> str:
    """Give the accuracy in one line."""
    right = np.count_nonzero(report.targets == report.outputs)
    counts = f"{right:,} of {len(report.targets):,}"
    if report.method:
        return f"Held-out accuracy: {report.accuracy:.1%} ({counts}; {one_line(report.method)})"
    return f"Accuracy: {report.accuracy:.1%} ({counts})"


def summary(report: Report) -> list[str]:
    """Give the accuracy and what a reader needs to judge it, a line each."""
    lines, Q, support = [headline(report)], len(report.targets), report.support
    accuracies = report.fold_accuracies
    if accuracies is not None and len(accuracies) > 1:
        lines.append(
            f"Spread over the folds: ±{accuracies.std(ddof=1):.1%} (standard deviation), "
            f"from {accuracies.min():.1%} to {accuracies.max():.1%}"
        )
    largest = _labels(report)[1 + support.argmax()]
    lines.append(f"Share of the largest class: {support.max() / Q:.1%} ({largest})")
    if report.copies:
        lines += _of_repeats(report)
    if accuracies is not None:
        of_folds = f"of {len(accuracies)} folds."
        if report.unimproved:
            lines.append(f"Training did not improve on the start in {report.unimproved} {of_folds}")
        if report.diverged:
            lines.append(f"Training diverged in {report.diverged} {of_folds}")
    return lines


def _of_repeats(report: Report) -> list[str]:
    repeats = f"Rows that are copies or repeats of another: {report.copies:,}."
    if not report.grouped:
        return [
            f"{repeats} There are fewer distinct rows than folds, so the folds are ordinary ones, "
            "and equal rows are both trained on and held out."
        ]
    lines, ordinary = [f"{repeats} Equal rows share a fold."], report.ungrouped_accuracy
    if ordinary is not None and round(abs(ordinary - report.accuracy), 12) >= _NOTABLE:
        lines.append(
            f"With equal rows in different folds: {ordinary:.1%}, which holds if they are separate "
            "cases that will keep recurring; the first figure holds if they are copies, or for "
            "cases unlike any in the table."
        )
    return lines


def weaknesses(report: Report) -> list[str]:
    """Say, in sentences, what a high accuracy can hide where one class is much the largest."""
    sentences, support, recall, labels = [], report.support, report.recall, _labels(report)
    missed = [
        f"{labels[1 + k]} ({round(recall[k] * support[k]):,} of {support[k]:,} found)"
        for k in np.flatnonzero((support > 0) & (recall < 0.5))
    ]
    if missed:
        sentences.append(f"Mostly missed: {checks.listed(missed, most=10)}.")
    if np.count_nonzero(support) > 1 and report.accuracy <= support.max() / support.sum():
        sentences.append("The accuracy is no better than always giving the largest class.")
    return sentences


def _labels(report: Report) -> list[str]:
    """Return what to call classes 0 to S2. Among counts, a bare number would not read as a name."""
    names = map(one_line, report.classNames)
    return ["no class", *(f"class {n}" if re.fullmatch(r"[-+.,\d]+", n) else n for n in names)]


def _scores(report: Report) -> ResultTable:
    scores = np.column_stack([report.precision, report.recall, report.f1])
    support, labels = report.support, _labels(report)

    def row(name: str, figures: Floats, samples: int) -> list[str]:
        return [name, *(f"{figure:.3f}" for figure in figures), str(samples)]

    # A class that is neither a target nor an output has no scores, and no part in the average.
    seen = np.setdiff1d(np.union1d(report.targets, report.outputs), NO_CLASS).tolist()
    rows = [row(labels[k], scores[k - 1], support[k - 1]) for k in seen]
    rows.append(row("macro average", scores.sum(axis=0) / len(seen), support.sum()))
    rows.append(row("weighted average", np.average(scores, 0, support), support.sum()))
    return ResultTable("Scores by class", ["class", "precision", "recall", "F1", "support"], rows)


def _confusion(report: Report, width: float = np.inf) -> ResultTable:
    """Lay out the confusion matrix as `plotconfusion` draws it: outputs down, targets across."""
    labels = _labels(report)
    count = Counter(zip(report.outputs.tolist(), report.targets.tolist(), strict=True))
    if len(report.classNames) > _MOST_CLASSES:
        mistakes = [[labels[i], labels[j], str(n)] for (i, j), n in count.most_common() if i != j]
        header = ["output class", "target class", "samples"]
        return ResultTable("The most frequent mistakes", header, mistakes[:_MOST_MISTAKES], left=2)

    classes, titles = range(1, len(labels)), labels[1:]
    if sum(len(title) + 2 for title in titles) + max(map(len, labels)) > width:
        titles = [f"[{j}]" for j in classes]
        labels = [labels[NO_CLASS], *(f"[{i}] {labels[i]}" for i in classes)]
    outputs = [*classes, NO_CLASS] if NO_CLASS in report.outputs else classes
    rows = [[labels[i], *(str(count[i, j]) for j in classes)] for i in outputs]
    title = "Confusion matrix (rows: output class; columns: target class)"
    return ResultTable(title, ["output / target", *titles], rows)
