"""The training record, `net.tr`."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from .. import checks
from ..core.arrays import Floats, Ints
from ..text.layout import as_html, shown
from .paths import Cell

STOP_REASONS = ("goal", "epochs", "time", "validation", "min_change", "callback", "diverged")
_MASKS = ("trainMask", "valMask", "testMask")


@dataclass(frozen=True, eq=False, repr=False)
class TrainingRecord:
    """What happened in a call of `train`.

    Attributes
    ----------
    epoch, perf, vperf, tperf, val_fail, time : ndarray, shape (num_epochs + 1,)
        Entry 0 is before training. `perf`, `vperf` and `tperf` are the mean squared errors of the
        training, validation and test sets (NaN for an empty set). `time` is in seconds.
    best_epoch, num_epochs : int
    improved : bool
        Whether some epoch beat the start, by the error that picks the best epoch.
    stop : str
        Why training ended; None in a callback's snapshot.
    trainInd, valInd, testInd : ndarray of int
        The positions of each set's samples.
    hits : ndarray of int, shape (S1,)
        How many training samples each neuron of the returned network wins.
    trainMask, valMask, testMask
        ``trainMask[1]`` is shaped like T, with 1 in that set's columns and NaN elsewhere.
    target_shape : tuple of int
        (S2, Q).
    """

    perf: Floats
    vperf: Floats
    tperf: Floats
    val_fail: Ints
    time: Floats
    best_epoch: int
    stop: str | None
    trainInd: Ints
    valInd: Ints
    testInd: Ints
    hits: Ints
    target_shape: tuple[int, int]
    ran_away: bool = False  # in MATLAB's mode, weights can diverge without stopping the run

    @property
    def epoch(self) -> Ints:
        return np.arange(len(self.perf))

    @property
    def num_epochs(self) -> int:
        return len(self.perf) - 1

    @property
    def improved(self) -> bool:
        errors = self.deciding_errors()
        return bool(errors.min() < errors[0])

    def deciding_errors(self) -> Floats:
        """Return the errors that pick the best epoch: `vperf` or, without such a set, `perf`."""
        return self.vperf if len(self.valInd) else self.perf

    def __getattr__(self, name: str) -> Any:
        if name in ("best_perf", "best_vperf", "best_tperf"):
            return float(getattr(self, name.removeprefix("best_"))[self.best_epoch])
        if name in _MASKS:
            return Cell(name, 1, lambda: self._mask(getattr(self, name.replace("Mask", "Ind"))))
        known = [
            "epoch",
            "num_epochs",
            "improved",
            *_MASKS,
            *(field.name for field in fields(self)),
        ]
        raise checks.no_such_name("tr", name, known)

    def _mask(self, positions: Ints) -> Floats:
        checks.within_limit("the mask", self.target_shape)
        mask = np.full(self.target_shape, np.nan)
        mask[:, positions] = 1
        return mask

    def _repr_html_(self) -> str:
        columns = {"perf": self.perf, "vperf": self.vperf, "tperf": self.tperf}
        columns = {name: errors for name, errors in columns.items() if not np.isnan(errors[0])}
        rows = [
            ["..."] * (1 + len(columns))
            if epoch is None
            else [
                f"{epoch} (best)" if epoch == self.best_epoch else epoch,
                *(f"{errors[epoch]:.4g}" for errors in columns.values()),
            ]
            for epoch in shown(len(self.perf), 6, [0, self.best_epoch, self.num_epochs])
        ]
        title = f"{self.num_epochs} epochs; stop: {self.stop}"
        return as_html(title, rows, ["epoch", *columns])

    def __repr__(self) -> str:
        return (
            f"TrainingRecord(num_epochs={self.num_epochs}, stop={self.stop!r}, "
            f"best_epoch={self.best_epoch}, best_perf={self.best_perf:.4g})"
        )


# What a saved file and a script's struct hold
STORED = tuple(field.name for field in fields(TrainingRecord) if field.name != "ran_away")
