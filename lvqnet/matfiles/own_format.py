"""lvqnet's own format: a network as one plain MAT struct. docs/file-format.md lists its fields."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from .. import checks
from ..checks import matrices
from ..checks.names import checked_names
from ..core.arrays import Floats
from ..core.distance import Metric
from ..core.layers import Layers
from ..tables.coding import CodedInput, Coding
from ..toolbox.mode import mode_for
from ..toolbox.network import (
    Network,
    blank,
    checked_layers,
    layers_of,
    mode_of,
    rule_of,
    with_layers,
    with_scaling,
    with_temperature,
)
from ..toolbox.own_rule import OwnRule, find_rule
from ..toolbox.record import STOP_REASONS, STORED, TrainingRecord
from ..toolbox.scaling import Scaling, as_scaling
from ..toolbox.settings import IGNORED

VERSION = 3
VERSION_FIELD = "lvqnet_format"

_EMPTY = np.empty((0, 0))  # MATLAB's [], which stands for None
_SETS = ("trainInd", "valInd", "testInd")
_POSITIONS = (*_SETS, "inputColumns", "labelColumns")  # counted from 1 in a file
_BY_EPOCH = ("perf", "vperf", "tperf", "val_fail", "time")
_FUNCTIONS = ("initFcn", "adaptFcn", "trainFcn", "performFcn", "divideFcn", "processFcn")
_METRICS = ("diagonal", "matrix", "local")  # by omega's number of dimensions
_DTYPES = [np.dtype(code).name for code in "?bhiqBHIQefd"]  # of an own rule's parameters


# Writing


def to_struct(net: Network) -> Any:
    """Return the struct that `scipy.io.savemat` is to write."""
    rule, tr = rule_of(net), net.tr
    if net.configured:
        checks.within_limit("W32", (layers_of(net).S2, net.hiddenSize), checks.MAX_WEIGHTS)
    inputNames, classNames = names_of(net)
    return _struct(
        {
            VERSION_FIELD: VERSION,
            "W21": net.W21 if net.configured else None,
            "W32": net.W32 if net.configured else None,
            "metric": net.metric and _metric_fields(net.metric),
            "temperature": None if net.metric else net.temperature,
            "inputNames": inputNames,
            "classNames": classNames,
            "coding": net.coding and _coding_fields(net.coding),
            "hiddenSize": net.hiddenSize,
            "inputRange": net.inputRange,
            "as_matlab": net.as_matlab,
            "sharesFromData": net.sharesFromData,
            "waiting": net.waiting,
            "learnFcn": rule.name.encode("ascii", "replace").decode(),
            "learnParam": None if isinstance(rule, OwnRule) else net.learnParam,
            "ownRule": _rule_to_json(rule) if isinstance(rule, OwnRule) else None,
            "learnState": net.learnState,
            **{name: getattr(net, name) for name in _FUNCTIONS},
            "processSettings": net.processSettings and _scaling_fields(net.processSettings),
            "trainParam": net.trainParam,
            "divideParam": net.divideParam,
            "tr": tr and {name: getattr(tr, name) for name in ("epoch", "num_epochs", *STORED)},
        }
    )


def names_of(net: Network) -> tuple[list[str] | None, list[str] | None]:
    """Return the input and class names. They are checked again, as lists can be edited in place."""
    R, S2 = (net.W21.shape[1], layers_of(net).S2) if net.configured else (None, None)
    inputNames = checked_names("inputNames", net.inputNames, R)
    return inputNames, checked_names("classNames", net.classNames, S2)


def is_plain(text: str) -> bool:
    """Whether SciPy, Octave and MATLAB all read this text alike. Other text is stored as UTF-8."""
    return text.isascii() and text.isprintable()


def _struct(values: Mapping[str, Any]) -> Any:
    """Write numbers as doubles, which is what MATLAB code expects, and a list as a cell of text."""

    def field(name: str, value: Any) -> Any:
        if value is None or isinstance(value, Mapping):
            return _struct(value or {})
        if isinstance(value, str | bool):
            return value
        if isinstance(value, list):
            return np.fromiter(map(_stored_text, value), object)
        return np.asarray(value + 1 if name in _POSITIONS else value, np.float64)

    return {name: field(name, value) for name, value in values.items()} or _EMPTY


def _stored_text(text: str) -> Any:
    return text if is_plain(text) else np.frombuffer(text.encode(errors="surrogatepass"), np.uint8)


def _metric_fields(metric: Metric) -> dict[str, Any]:
    omega = metric.omega
    return {
        "kind": _METRICS[omega.ndim - 1],
        "omega": np.moveaxis(omega, 0, 2) if omega.ndim == 3 else omega,  # MATLAB's pages
        "scale": metric.scale,
        "temperature": metric.temperature,
    }


def _scaling_fields(scaling: Scaling) -> dict[str, Any]:
    """Lay the settings out as MATLAB does, with a row for each input."""
    return {
        name: value[:, None] if isinstance(value, np.ndarray) else value
        for name, value in vars(scaling).items()
    }


def _coding_fields(coding: Coding) -> dict[str, Any]:
    return {
        "columnNames": list(coding.columns),
        "inputColumns": np.array([coded.column for coded in coding.inputs]),
        "categories": [coded.category or "" for coded in coding.inputs],
        "fills": np.array([coded.fill for coded in coding.inputs]),
        "labelColumns": np.array(coding.labels),
    }


# Reading


def from_struct(struct: dict[str, Any]) -> Network:
    """Build the network that a file's struct describes, checking every field."""
    version = checks.whole(VERSION_FIELD, struct[VERSION_FIELD], 1)
    if version > VERSION:
        raise ValueError(
            f"it is in format version {version}, and this lvqnet reads up to version {VERSION}: "
            "upgrade to a newer lvqnet"
        )
    fields = {name: _or_none(stored) for name, stored in struct.items()}
    if version < 2:
        fields = _from_1_to_2(fields)
    if version < 3:
        fields |= dict.fromkeys(["temperature", "processFcn", "processSettings", "coding"])

    if fields["W21"] is None and fields["W32"] is None:
        net = _without_weights(fields, fields["hiddenSize"])
    else:
        net = _with_weights(fields)
    net.learnState = fields["learnState"]
    net.inputNames, net.classNames = _texts(fields["inputNames"]), _texts(fields["classNames"])
    net.coding = None if fields["coding"] is None else _coding(fields["coding"])
    return net


def _from_1_to_2(fields: dict[str, Any]) -> dict[str, Any]:
    """Return the fields that say in format 2 what `fields` say in format 1."""
    tr, is_trained = fields["tr"], False
    if tr is not None:
        # The number of samples was not stored, so take the last one that any set holds.
        sets = (matrices.vector(name, tr[name]) for name in _SETS)
        Q = max(positions.max(initial=1) for positions in sets)
        tr = {**tr, "target_shape": np.array([len(fields["W32"]), Q])}
        is_trained = checks.whole("tr.num_epochs", tr["num_epochs"]) > 0
    # startPending alone does not tell. It was false at a midpoint start, and true once initFcn had
    # been assigned, even over good weights. `Network.waiting` also looks at the weights.
    pending = checks.switch("startPending", fields["startPending"])
    waiting = (pending or fields["initFcn"] == "midpoint") and not is_trained
    added = dict.fromkeys(["metric", "inputNames", "classNames"])
    return {**fields, **added, "tr": tr, "waiting": waiting, "adaptFcn": "adaptwb"}


def with_stored_layers(
    net: Network, layers: Layers, ranges: Any, waiting: bool, tr: TrainingRecord | None = None
) -> Network:
    """Give a network a file's layers, and its input ranges unless they were never set."""
    scaling, R = net.processSettings, layers.W21.shape[1]
    if scaling and scaling.xrows != R:
        raise ValueError(f"processSettings must describe {R} inputs, got {scaling.xrows}")
    ranges = matrices.numeric("the input range", ranges) if np.shape(ranges) == (R, 2) else None
    are_set = ranges is not None and np.isfinite(ranges).all()
    return with_layers(net, layers, ranges=ranges if are_set else None, tr=tr, waiting=waiting)


def keep_ignored_settings(net: Network, trainParam: Mapping[str, Any]) -> None:
    """Copy settings such as trainParam.lr, without the warning that is for whoever assigns them."""
    for name in IGNORED:
        if name in trainParam and mode_of(net).stores_ignored_settings:
            value = checks.number(f"trainParam.{name}", trainParam[name])
            dict.update(net.trainParam, {name: value})


def _or_none(stored: Any) -> Any:
    return None if isinstance(stored, np.ndarray) and stored.size == 0 else stored


def _value(name: str, stored: Any) -> Any:
    """Undo `_struct` for one field."""
    return matrices.vector(name, stored) - 1 if name in _POSITIONS else _or_none(stored)


def _without_weights(fields: dict[str, Any], S1: Any) -> Network:
    net = blank(
        checks.whole("hiddenSize", S1, 1, checks.MAX_NEURONS),
        mode_for(fields["as_matlab"]),
        checks.switch("sharesFromData", fields["sharesFromData"]),
    )
    is_own = fields["ownRule"] is not None
    net.learnFcn = _rule_from_json(fields["ownRule"]) if is_own else fields["learnFcn"]
    for name in _FUNCTIONS:
        setattr(net, name, fields[name])
    for group in ["trainParam", "divideParam"] + ([] if is_own else ["learnParam"]):
        settings = getattr(net, group)
        settings.update({name: _value(name, fields[group][name]) for name in settings})
    keep_ignored_settings(net, fields["trainParam"])
    return net


def _with_weights(fields: dict[str, Any]) -> Network:
    layers = checked_layers(fields["W21"], fields["W32"])
    layers.metric = None if fields["metric"] is None else _metric(fields["metric"], layers)
    net = _without_weights(fields, len(layers.W21))
    if fields["processSettings"] is not None:
        net = with_scaling(net, as_scaling(fields["processFcn"], fields["processSettings"]))
    tr = None if fields["tr"] is None else _record(fields["tr"], layers)
    waiting = checks.switch("waiting", fields["waiting"])
    net = with_stored_layers(net, layers, fields["inputRange"], waiting, tr)
    if fields["temperature"] is not None:
        net = with_temperature(net, checks.finite("temperature", fields["temperature"], 0))
    return net


def _texts(cell: Any) -> Any:
    def text(stored: Any) -> Any:
        if isinstance(stored, np.ndarray) and stored.dtype == np.uint8:
            return stored.tobytes().decode(errors="surrogatepass")
        return stored

    return [text(stored) for stored in cell] if isinstance(cell, list) else cell


def _coding(stored: dict[str, Any]) -> Coding:
    names = checked_names("coding.columnNames", _texts(stored["columnNames"])) or []
    categories = checked_names("coding.categories", _texts(stored["categories"])) or []
    fills = matrices.vector("coding.fills", stored["fills"]).tolist()
    columns, labels = (
        matrices.counts(f"coding.{name}", _value(name, stored[name])).tolist()
        for name in ("inputColumns", "labelColumns")
    )
    if (
        not len(columns) == len(categories) == len(fills)
        or any(position >= len(names) for position in columns + labels)
        or not np.isfinite(fills).all()
    ):
        raise ValueError("it is damaged: the arrays in coding do not fit together")
    inputs = map(CodedInput, columns, [category or None for category in categories], fills)
    return Coding(tuple(names), tuple(inputs), tuple(labels))


def _metric(stored: dict[str, Any], layers: Layers) -> Metric:
    def array(name: str, *shape: int) -> Floats:
        values = matrices.numeric(f"metric.{name}", stored[name])
        # MATLAB adds and drops dimensions of length 1.
        if values.squeeze().shape != tuple(n for n in shape if n != 1):
            raise ValueError(
                f"metric.{name} must be {checks.size(shape)}, got {checks.size(values.shape)}"
            )
        matrices.require_finite(f"metric.{name}", values.reshape(1, -1), "entry")
        return values.reshape(shape)

    R, temperature = layers.W21.shape[1], _or_none(stored["temperature"])
    ndim = 1 + _METRICS.index(checks.choice("metric.kind", stored["kind"], _METRICS))
    omega = array("omega", *(R, R, layers.S2)[:ndim])
    return Metric(
        np.ascontiguousarray(np.moveaxis(omega, 2, 0) if ndim == 3 else omega),
        array("scale", R),
        None if temperature is None else checks.finite("metric.temperature", temperature, 0),
    )


def _record(stored: dict[str, Any], layers: Layers) -> TrainingRecord:
    series: dict[str, Any] = {name: matrices.vector(name, stored[name]) for name in _BY_EPOCH}
    for name in ("val_fail", "hits", *_SETS):
        series[name] = matrices.counts(f"tr.{name}", _value(name, stored[name]))
    epochs = checks.whole("tr.num_epochs", stored["num_epochs"])
    shape = matrices.counts("tr.target_shape", stored["target_shape"]).tolist()
    if (
        {len(series[name]) for name in _BY_EPOCH} != {epochs + 1}
        or len(series["hits"]) != len(layers.W21)
        or shape[:-1] != [layers.S2]
        or any((series[name] >= shape[1]).any() for name in _SETS)
    ):
        raise ValueError("it is damaged: the arrays in tr do not fit together")
    stop = _or_none(stored["stop"])
    return TrainingRecord(
        best_epoch=checks.whole("tr.best_epoch", stored["best_epoch"], 0, epochs),
        stop=None if stop is None else checks.choice("tr.stop", stop, STOP_REASONS),
        target_shape=tuple(shape),
        **series,
    )


# A user's learning rule as JSON: its name and its parameters, and never its code


def _rule_to_json(rule: OwnRule) -> str:
    """Describe a rule. A default that JSON cannot hold is left out, as the function has it."""
    defaults = find_rule(rule.function).parameters if rule.function else {}
    encoded = {}
    for name, value in rule.parameters.items():
        try:
            encoded[name] = _encoded(value)
        except TypeError:
            if value is not defaults.get(name):
                raise TypeError(
                    f"to be saved, learnParam.{name} must be None, text, numbers, or a list, "
                    f"tuple, dict or array of them, got {checks.brief(value)}. A file holds no "
                    "code: set it to None, and set it again after loading."
                ) from None
    return json.dumps({"name": rule.name, "parameters": encoded})


def _rule_from_json(text: str) -> OwnRule:
    """Return the rule, without its function."""
    stored = json.loads(text)
    parameters = {name: _decoded(value) for name, value in stored["parameters"].items()}
    return OwnRule(str(stored["name"]), None, parameters)


def _encoded(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic) and value.dtype.name in _DTYPES:
        return {"array": value.tolist(), "dtype": value.dtype.name}
    if isinstance(value, dict):
        return {"dict": [_encoded(list(pair)) for pair in value.items()]}
    if isinstance(value, tuple):
        return {"tuple": _encoded(list(value))}
    if isinstance(value, list):
        return [_encoded(item) for item in value]
    if value is None or isinstance(value, bool | int | float | str):
        return value
    raise TypeError


def _decoded(value: Any) -> Any:
    if isinstance(value, list):
        return [_decoded(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "tuple" in value:
        return tuple(_decoded(value["tuple"]))
    if "dict" in value:
        return dict(_decoded(value["dict"]))
    return np.array(value["array"], checks.choice("dtype", value["dtype"], _DTYPES))[()]
