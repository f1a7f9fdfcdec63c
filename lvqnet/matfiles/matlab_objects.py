"""Turning the `network` object that MATLAB's toolbox saves into one of lvqnet's."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import zip_longest
from typing import Any

import numpy as np

from .. import checks
from ..checks import matrices
from ..text.layout import counted
from ..toolbox.mode import MATLAB
from ..toolbox.network import Network, blank, checked_layers, with_scaling
from ..toolbox.own_rule import OwnRule
from ..toolbox.scaling import PROCESS_FCNS, Scaling, as_scaling
from ..toolbox.settings import Settings
from .own_format import keep_ignored_settings, with_stored_layers
from .variables import printable

_WIRING = {"inputConnect": [1, 0], "layerConnect": [0, 0, 1, 0], "outputConnect": [0, 1]}
_NOT_MATLABS = ("keep", "min_change", "decay")  # settings that only lvqnet has


def why_not_lvq(fields: dict[str, Any]) -> str | None:
    """Describe a network that lacks LVQ's structure, or return None. Its `name` does not tell."""
    transfers = [_text(layer["transferFcn"]) for layer in fields["layers"]]
    weightings = [
        _text(weights["weightFcn"])
        for weights in fields["inputWeights"] + fields["layerWeights"]
        if isinstance(weights, dict)
    ]
    has_biases = bool(np.any(fields["biasConnect"]))
    has_lvq_layers = transfers == ["compet", "purelin"] and weightings == ["negdist", "dotprod"]
    if has_biases or not has_lvq_layers:
        return (
            f"{counted(len(transfers), 'layer')} ({', '.join(transfers[:9])}), "
            f"weight functions {', '.join(weightings[:9]) or 'none'}"
            f"{', and biases' if has_biases else ''}"
        )
    # A script may also have changed how the two layers are connected.
    for name, expected in _WIRING.items():
        if np.ravel(fields[name]).tolist() != expected:
            return f"another {name}"
    for weights in (fields["inputWeights"][0], fields["layerWeights"][1]):
        if matrices.vector("delays", weights.get("delays", 0)).tolist() != [0]:
            return "delays"
    for layer in fields["layers"]:
        if (function := layer.get("netInputFcn", "netsum")) != "netsum":
            return f"netInputFcn {checks.brief(function)}"
    return None


def network_from(fields: dict[str, Any], source: str) -> Network:
    """Build the network. `source` names it in warnings."""
    if found := why_not_lvq(fields):
        raise ValueError(f"it is not an LVQ network: found {found}")
    processFcn, processSettings = _scaling_step(fields)
    W21, W32 = fields["IW"][0], fields["LW"][1]
    if np.size(W21) == 0:
        S1 = checks.whole("layers{1}.size", fields["layers"][0]["size"], 1, checks.MAX_NEURONS)
        net = blank(S1, MATLAB, shares_from_data=True)
        net.processFcn = processFcn
    else:
        layers = checked_layers(W21, W32)
        shares_from_data = _text(fields["layerWeights"][1].get("initFcn")) == "initlvq"
        net = blank(len(layers.W21), MATLAB, shares_from_data)
        if processFcn:
            net = with_scaling(net, _scaling(processFcn, processSettings))
        # It waits only if its weights are still at the midpoint.
        net = with_stored_layers(net, layers, fields["inputs"][0].get("range"), waiting=True)
    _copy_settings(net, fields, source)
    return net


def _text(value: object) -> str:
    return printable(value) if isinstance(value, str) else ""  # MATLAB also writes [] for no text


# Processing functions


def _scaling_step(fields: dict[str, Any]) -> tuple[str | None, Any]:
    """Return the input's mapminmax or mapstd and its settings. Refuse any other change of value."""
    steps = list(_steps_that_change_values(fields["inputs"]))
    scaling = steps.pop(0) if steps and steps[0][0] in PROCESS_FCNS else (None, None)
    if others := steps or list(_steps_that_change_values(fields["outputs"])):
        raise ValueError(
            f"its {'inputs' if steps else 'outputs'} go through the processing function "
            f"{checks.brief(others[0][0])}. lvqnet applies only one mapminmax or mapstd, on the "
            "inputs, so its classes would differ."
        )
    return scaling


def _steps_that_change_values(entries: list[Any]) -> Iterator[tuple[str, Any]]:
    def as_list(cell: Any) -> list[Any]:
        return cell if isinstance(cell, list) else [cell] if isinstance(cell, str | dict) else []

    for entry in (entry for entry in entries if isinstance(entry, dict)):
        functions, settings = map(as_list, (entry.get("processFcns"), entry.get("processSettings")))
        for function, stored in zip_longest(functions, settings[: len(functions)]):
            # MATLAB notes a step that its data did not need. With no rows, it has seen no data.
            has_seen_data = isinstance(stored, dict) and np.any(stored.get("xrows"))
            if function != "lvqoutputs" and not (has_seen_data and np.any(stored.get("no_change"))):
                yield _text(function), stored


def _scaling(processFcn: str, stored: Any) -> Scaling:
    if not isinstance(stored, dict):
        raise ValueError(f"its processing function {processFcn!r} has no settings")
    scaling = as_scaling(processFcn, stored)
    for name in {"gain", "xoffset"} & set(stored):  # MATLAB applies these, and lvqnet derives them
        if not np.allclose(matrices.vector(name, stored[name]), getattr(scaling, name), 1e-12, 0):
            raise ValueError(f"the {name} of its {processFcn} does not follow from its settings")
    return scaling


# Settings for further training


@contextmanager
def _warn_if_lacking(source: str) -> Iterator[None]:
    """Turn an error about a setting into a warning: the weights still classify as in MATLAB."""
    try:
        yield
    except (TypeError, ValueError) as error:
        checks.warn(
            f"{source} has a setting that lvqnet lacks, so further training uses the default "
            f"instead: {error}"
        )


def _copy_settings(net: Network, fields: dict[str, Any], source: str) -> None:
    def copy(stored: Any, settings: Settings) -> None:
        for name in settings:
            if isinstance(stored, Mapping) and name in stored and name not in _NOT_MATLABS:
                with _warn_if_lacking(source):
                    value = stored[name]
                    settings[name] = matrices.vector(name, value) - 1 if "Ind" in name else value

    learning = fields["inputWeights"][0]
    rule = _text(learning["learnFcn"])
    net.learnFcn = rule if rule in ("learnlv1", "learnlv2") else OwnRule(rule, None, {"lr": 0.01})
    copy(learning["learnParam"], net.learnParam)

    for name in ("trainFcn", "divideFcn", "performFcn"):
        with _warn_if_lacking(source):
            setattr(net, name, _text(fields.get(name)) or getattr(net, name))
    with _warn_if_lacking(source):
        checks.choice("initFcn", _text(learning.get("initFcn")) or "midpoint", ["midpoint"])
    with _warn_if_lacking(source):
        if isinstance(fields.get("performParam"), dict):
            checks.number("regularization", fields["performParam"].get("regularization", 0), 0, 0)
    if _text(fields.get("divideMode")) == "none":
        net.divideFcn = None
    if _text(fields.get("version")) == "6":
        net.trainParam.epochs = 100
    net.trainParam.max_fail = np.inf  # a release that stores none never stops on validation
    copy(fields.get("trainParam"), net.trainParam)
    with suppress(TypeError, ValueError):  # it has no effect, whatever it holds
        keep_ignored_settings(net, fields.get("trainParam", {}))
    copy(fields.get("divideParam"), net.divideParam)
