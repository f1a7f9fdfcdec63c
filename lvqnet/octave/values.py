"""Python's results as a script expects them: structs, MATLAB's shapes, and positions from 1."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..checks import matrices
from ..toolbox.network import Network
from ..toolbox.record import STORED, TrainingRecord
from ..toolbox.scaling import Scaling
from .wire import Sparse

_SETS = ("trainInd", "valInd", "testInd")
POSITIONS = (*_SETS, "sample", "winner", "runner_up", "rival", "pulled", "pushed")
_AS_THEY_ARE = (np.ndarray, str, int, float, np.generic, type(None), Network, Sparse, Mapping)


def is_report(value: object) -> bool:
    """Whether this is an object that prints itself, such as the result of `explain`."""
    return not isinstance(value, _AS_THEY_ARE) and not hasattr(value, "__iter__")


def plain(value: Any) -> Any:
    """Return a value that can cross the pipe. An object becomes a struct of its attributes."""
    if isinstance(value, _AS_THEY_ARE):
        return value
    if isinstance(value, list | tuple) and not hasattr(value, "_fields"):
        return [plain(entry) for entry in value]
    if matrices.is_sparse(value):
        return Sparse(value)
    if isinstance(value, Scaling):
        return {name: as_column(entry) for name, entry in vars(value).items()}
    if isinstance(value, TrainingRecord):
        return _record_fields(value)
    names = [name for name in dir(value) if not name.startswith("_")]
    return from_one({name: x for name in names if not callable(x := getattr(value, name))})


def as_column(value: Any) -> Any:
    """Stand a 1-D array up. Without this, it reaches the script as a row."""
    return value[:, None] if isinstance(value, np.ndarray) and value.ndim == 1 else value


def from_one(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Return a struct in which the fields that hold positions count from 1."""
    return {
        name: np.add(value, 1) if name in POSITIONS and value is not None else plain(value)
        for name, value in fields.items()
    }


def _record_fields(tr: TrainingRecord) -> dict[str, Any]:
    names = ["epoch", "num_epochs", "best_perf", "best_vperf", "best_tperf", "improved", *STORED]
    fields = from_one({name: getattr(tr, name) for name in names})
    masks = {name: [getattr(tr, name)[1]] for name in ("trainMask", "valMask", "testMask")}
    return fields | masks | {"target_shape": np.array(tr.target_shape)}


def record_from(struct: Any) -> Any:
    """Turn a script's `tr` back into a training record. Any other value is left as it is."""
    if not isinstance(struct, dict) or not {"perf", "best_epoch", *_SETS} <= set(struct):
        return struct
    fields: dict[str, Any] = {name: np.ravel(struct.get(name, [])) for name in STORED}
    for name in ("val_fail", "hits", "target_shape", *_SETS):
        fields[name] = fields[name].astype(np.int64) - (name in _SETS)
    fields["best_epoch"], fields["stop"] = int(fields["best_epoch"].item()), struct.get("stop")
    return TrainingRecord(**fields)
