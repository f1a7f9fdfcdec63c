"""The training record, `net.tr`."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from . import checks
from .arrays import Floats, Ints

STOP_REASONS = ("goal", "epochs", "time", "validation", "min_change", "callback", "diverged")


@dataclass(frozen=True, eq=False, repr=False)
class TrainingRecord:
    """What happened in a call of `train`.

    Attributes
    ----------
    epoch, perf, vperf, tperf, val_fail, time : ndarray, shape (num_epochs + 1,)
        Entry 0 is before training. `perf`, `vperf` and `tperf` are the mean squared errors of the
        training, validation and test sets (NaN for an empty set). `time` is in seconds.
    best_epoch, num_epochs : int
    stop : str
        Why training ended; None in a callback's snapshot.
    trainInd, valInd, testInd : ndarray of int
        The positions of each set's samples.
    hits : ndarray of int, shape (S1,)
        How many training samples each neuron of the returned network wins.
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

    @property
    def epoch(self) -> Ints:
        return np.arange(len(self.perf))

    @property
    def num_epochs(self) -> int:
        return len(self.perf) - 1

    def __getattr__(self, name: str) -> Any:
        if name in ("best_perf", "best_vperf", "best_tperf"):
            return float(getattr(self, name.removeprefix("best_"))[self.best_epoch])
        raise checks.no_such_name("tr", name, ["epoch", "num_epochs", *FIELDS])

    def __repr__(self) -> str:
        return (
            f"TrainingRecord(num_epochs={self.num_epochs}, stop={self.stop!r}, "
            f"best_epoch={self.best_epoch}, best_perf={self.best_perf:.4g})"
        )


FIELDS = [field.name for field in fields(TrainingRecord)]
