"""lvqnet's own format, a plain MAT struct, in both directions. docs/file-format.md describes it."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from .. import checks, matrices
from ..network import Network, checked_weights
from ..record import STOP_REASONS, TrainingRecord
from ..rules import Rule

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
    rule, tr = net._rule, net.tr
    record = None
    if tr is not None:
        record = {"epoch": tr.epoch, "num_epochs": tr.num_epochs, **vars(tr)}
    return _struct(
        {
            MARK: VERSION,
            "W21": checked_weights(net) if net.configured else None,
            "W32": net.W32 if net.configured else None,
            "hiddenSize": len(net._owners),
            "inputRange": net.inputRange,
            "as_matlab": net.as_matlab,
            "sharesFromData": net._shares_from_data,
            "initFcn": net.initFcn,
            "startPending": net._start_pending,
            "learnFcn": rule.name.encode("ascii", "replace").decode(),
            "learnParam": net.learnParam if rule.decide else None,
            "ownRule": None if rule.decide else _own_rule_text(rule.name, net.learnParam),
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


def _own_rule(text: str) -> Rule:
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
    return Rule(str(stored["name"]), None, parameters)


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
    net_is_sized = fields["W21"] is not None or fields["W32"] is not None
    if net_is_sized:
        net = Network._restored(fields["W21"], fields["W32"], fields["inputRange"], as_matlab)
    else:
        S1 = checks.whole("hiddenSize", fields["hiddenSize"], 1, checks.MAX_NEURONS)
        net = Network._unconfigured(S1, as_matlab)
    net._shares_from_data = checks.switch("sharesFromData", fields["sharesFromData"])

    net.learnFcn = _own_rule(fields["ownRule"]) if fields["ownRule"] else fields["learnFcn"]
    for name in ("initFcn", "trainFcn", "performFcn", "divideFcn"):
        setattr(net, name, fields[name])
    for group in ("learnParam", "trainParam", "divideParam"):
        settings = getattr(net, group)
        if group != "learnParam" or not fields["ownRule"]:
            settings.update({name: _value(name, fields[group][name]) for name in settings})
    net._start_pending = checks.switch("startPending", fields["startPending"])
    net.learnState = fields["learnState"]
    net._tr = None if fields["tr"] is None else _record(fields["tr"], len(net._owners))
    return net


def _record(stored: dict[str, Any], S1: int) -> TrainingRecord:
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
        **series,
    )
