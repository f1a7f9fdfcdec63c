"""lvqnet's own format, a plain MAT struct, in both directions. docs/file-format.md describes it."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..core.arrays import Floats
from ..core.layers import Layers
from ..toolbox import checks, matrices
from ..toolbox.network import (
    Network,
    blank,
    checked_layers,
    layers_of,
    refuse_metric,
    rule_of,
    with_layers,
)
from ..toolbox.own_rule import OwnRule
from ..toolbox.record import STOP_REASONS, TrainingRecord

VERSION = 1
MARK = "lvqnet_format"

_EMPTY = np.empty((0, 0))
_POSITIONS = ("trainInd", "valInd", "testInd")  # counted from 1 in a file
_BY_EPOCH = ("perf", "vperf", "tperf", "val_fail", "time")


def _struct(values: Mapping[str, Any]) -> Any:
    """Write numbers as doubles, which is what MATLAB code expects, and None as []."""

    def field(name: str, value: Any) -> Any:
        if value is None or isinstance(value, Mapping):
            return _struct(value or {})
        if isinstance(value, str | bool):
            return value
        return np.asarray(value + 1 if name in _POSITIONS else value, np.float64)

    return {name: field(name, value) for name, value in values.items()} or _EMPTY


def to_struct(net: Network) -> Any:
    """Return what `scipy.io.savemat` is to write."""
    refuse_metric(net, "save")
    rule, tr = rule_of(net), net.tr
    is_own = isinstance(rule, OwnRule)
    record = None
    if tr is not None:
        record = {"epoch": tr.epoch, "num_epochs": tr.num_epochs, **vars(tr)}
        del record["target_shape"]
    return _struct(
        {
            MARK: VERSION,
            "W21": layers_of(net).W21 if net.configured else None,
            "W32": net.W32 if net.configured else None,
            "hiddenSize": net.hiddenSize,
            "inputRange": net.inputRange,
            "as_matlab": net.as_matlab,
            "sharesFromData": net.sharesFromData,
            "initFcn": net.initFcn,
            "startPending": net.waiting,
            "learnFcn": rule.name.encode("ascii", "replace").decode(),
            "learnParam": None if is_own else net.learnParam,
            "ownRule": _own_rule_text(rule.name, rule.parameters) if is_own else None,
            "learnState": net.learnState,
            "trainFcn": net.trainFcn,
            "trainParam": net.trainParam,
            "performFcn": net.performFcn,
            "divideFcn": net.divideFcn,
            "divideParam": net.divideParam,
            "tr": record,
        }
    )


def _own_rule_text(name: str, parameters: Mapping[str, Any]) -> str:
    def encode(label: str, value: Any) -> Any:
        if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biuf":
            return {"array": value.tolist(), "dtype": value.dtype.name}
        if isinstance(value, tuple | list):
            items = [encode(label, item) for item in value]
            return {"tuple": items} if isinstance(value, tuple) else items
        if value is None or isinstance(value, bool | int | float | str):
            return value
        raise TypeError(
            f"to be saved, learnParam.{label} must be None, text, numbers, or a list, tuple or "
            f"array of them, got {checks.brief(value)}"
        )

    encoded = {label: encode(label, value) for label, value in parameters.items()}
    return json.dumps({"name": name, "parameters": encoded})


def _own_rule(text: str) -> OwnRule:
    def decode(value: Any) -> Any:
        if isinstance(value, list):
            return [decode(item) for item in value]
        if not isinstance(value, dict):
            return value
        if "tuple" in value:
            return tuple(decode(value["tuple"]))
        numeric = [np.dtype(code).name for code in "?bhiqBHIQefd"]
        return np.array(value["array"], checks.choice("dtype", value["dtype"], numeric))[()]

    stored = json.loads(text)
    parameters = {label: decode(value) for label, value in stored["parameters"].items()}
    return OwnRule(str(stored["name"]), None, parameters)


def _value(name: str, stored: Any) -> Any:
    """Undo `_struct` for one field."""
    if name in _POSITIONS:
        return matrices.vector(name, stored) - 1
    return None if isinstance(stored, np.ndarray) and stored.size == 0 else stored


def from_struct(struct: dict[str, Any]) -> Network:
    """Build the network that a file's struct describes, checking every field."""
    version = checks.whole(MARK, struct[MARK], 1)
    if version > VERSION:
        raise ValueError(
            f"it is in format version {version}, and this lvqnet reads up to version {VERSION}: "
            "upgrade to a newer lvqnet"
        )
    fields = {name: _value(name, stored) for name, stored in struct.items()}
    as_matlab = checks.switch("as_matlab", fields["as_matlab"])
    is_sized = fields["W21"] is not None or fields["W32"] is not None
    layers = checked_layers(fields["W21"], fields["W32"]) if is_sized else None
    S1 = (
        len(layers.W21)
        if layers
        else checks.whole("hiddenSize", fields["hiddenSize"], 1, checks.MAX_NEURONS)
    )
    net = blank(S1, as_matlab, checks.switch("sharesFromData", fields["sharesFromData"]))

    net.learnFcn = _own_rule(fields["ownRule"]) if fields["ownRule"] else fields["learnFcn"]
    for name in ("initFcn", "trainFcn", "performFcn", "divideFcn"):
        setattr(net, name, fields[name])
    for group in ("learnParam", "trainParam", "divideParam"):
        settings = getattr(net, group)
        if group != "learnParam" or not fields["ownRule"]:
            settings.update({name: _value(name, fields[group][name]) for name in settings})
    if layers:
        tr = None if fields["tr"] is None else _record(fields["tr"], S1, layers.S2)
        waiting = checks.switch("startPending", fields["startPending"])
        ranges = stored_ranges(fields["inputRange"], layers)
        net = with_layers(net, layers, ranges=ranges, tr=tr, waiting=waiting)
    net.learnState = fields["learnState"]
    return net


def stored_ranges(stored: Any, layers: Layers) -> Floats | None:
    """Return a file's input ranges; None if they were never set."""
    if np.shape(stored) != (layers.W21.shape[1], 2):
        return None
    ranges = matrices.numeric("the input range", stored)
    return ranges if np.isfinite(ranges).all() else None


def _record(stored: dict[str, Any], S1: int, S2: int) -> TrainingRecord:
    series: dict[str, Any] = {name: matrices.vector(name, stored[name]) for name in _BY_EPOCH}
    for name in ("val_fail", "hits", *_POSITIONS):
        series[name] = matrices.counts(f"tr.{name}", _value(name, stored[name]))
    epochs = checks.whole("tr.num_epochs", stored["num_epochs"])
    if {len(series[name]) for name in _BY_EPOCH} != {epochs + 1} or len(series["hits"]) != S1:
        raise ValueError("it is damaged: the arrays in tr do not fit together")
    stop = _value("stop", stored["stop"])
    return TrainingRecord(
        best_epoch=checks.whole("tr.best_epoch", stored["best_epoch"], 0, epochs),
        stop=None if stop is None else checks.choice("tr.stop", stop, STOP_REASONS),
        target_shape=(S2, 1 + max(int(series[name].max(initial=0)) for name in _POSITIONS)),
        **series,
    )
