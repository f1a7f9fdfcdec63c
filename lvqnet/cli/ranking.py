"""The results of a sweep: ranked, and laid out for the screen or as CSV."""

import csv
import io
from operator import attrgetter
from typing import Any, NamedTuple

from ..evaluation.report import Report, by_fold
from ..text.layout import aligned
from .models import SETTINGS, Classic, Model


class Row(NamedTuple):
    """One combination of settings, and how it did."""

    model: Model
    report: Report
    score: float  # the accuracy; with --balanced, the balanced accuracy
    spread: float  # the standard deviation of that score over the folds

    def setting(self, name: str) -> Any:
        """Return one of `SETTINGS`; None for fitlvq, or where the rule has its own or none."""
        return getattr(self.model, name) if isinstance(self.model, Classic) else None

    def note(self) -> str:
        """Say if training diverged in any fold, or achieved nothing in most."""
        report = self.report
        folds = len(by_fold(report, attrgetter("accuracy")))
        if report.diverged:
            return f"diverged in {report.diverged} of {folds} folds"
        if report.unimproved > folds / 2:
            return f"did not improve on the start in {report.unimproved} of {folds} folds"
        return ""


def ranked(reports: dict[Model, Report], is_balanced: bool) -> list[Row]:
    """Return the rows, the best first. Of equal scores, a row without a note comes first."""
    score = attrgetter("balanced_accuracy" if is_balanced else "accuracy")
    rows = [
        Row(model, report, score(report), float(by_fold(report, score).std(ddof=1)))
        for model, report in reports.items()
    ]
    return sorted(rows, key=lambda row: (-row.score, bool(row.note())))


def score_name(is_balanced: bool) -> str:
    return "balanced accuracy" if is_balanced else "accuracy"


def _columns(rows: list[Row]) -> list[str]:
    """Return the settings to list: the three of every classic rule, and any others in use."""
    return [
        *SETTINGS[:3],
        *(x for x in SETTINGS[3:] if any(r.setting(x) is not None for r in rows)),
    ]


def as_text(rows: list[Row], is_balanced: bool) -> str:
    names = _columns(rows)

    def cells(rank: int, row: Row) -> list[object]:
        settings = ("-" if (value := row.setting(name)) is None else value for name in names)
        return [rank, row.model.rule, *settings, f"{row.score:.1%}", f"±{row.spread:.1%}"]

    header = ["rank", "rule", *names, score_name(is_balanced), "spread"]
    top, *lines = aligned([header, *(cells(*item) for item in enumerate(rows, 1))], 2).splitlines()
    noted = (f"{line}  {row.note()}".rstrip() for line, row in zip(lines, rows, strict=True))
    return "\n".join([top, *noted])


def as_csv(rows: list[Row]) -> str:
    """Give each row's settings, its scores and its accuracy in each fold, as shares of 1."""
    records, names = [], _columns(rows)
    for rank, row in enumerate(rows, 1):
        report = row.report
        accuracies = by_fold(report, attrgetter("accuracy"))
        shares = {
            "accuracy": report.accuracy,
            "accuracy_std": accuracies.std(ddof=1),
            "balanced_accuracy": report.balanced_accuracy,
            "balanced_accuracy_std": by_fold(report, attrgetter("balanced_accuracy")).std(ddof=1),
            **{f"fold_{k}": accuracy for k, accuracy in enumerate(accuracies, 1)},
        }
        records.append(
            {"rank": rank, "rule": row.model.rule}
            | {name: row.setting(name) for name in names}
            | {name: f"{share:.6f}" for name, share in shares.items()}
            | {"note": row.note()}
        )
    text = io.StringIO()
    writer = csv.DictWriter(text, list(records[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(records)
    return text.getvalue()
