"""Reading and setting a network's properties, such as ``net.trainParam.epochs``.

A path is a list of steps. A step is a field's name, or the list of numbers between braces.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from .. import checks
from ..checks import matrices
from ..toolbox.network import Network, checked_layers, sizes_of, with_layers
from ..toolbox.paths import Cell
from .values import POSITIONS, from_one, plain

# Scripts set these for MATLAB's windows. They change no result, so they are accepted and dropped.
_FOR_SHOW = ("name", "plotfcns", "plotparams")
_WEIGHTS = {"IW": 1, "LW": 2}  # the row of each cell that holds the matrix


def get_property(net: Network, path: list[Any]) -> tuple[Any]:
    """Return what a path leads to."""
    value: Any = net
    for step in path:
        value = _follow(value, step)
    if isinstance(path[-1], str) and path[-1] in POSITIONS:
        return (value + 1,)
    return (_shown(value),)


def set_property(net: Network, path: list[Any], value: Any) -> Network:
    """Return a copy of the network, with the value at the end of the path."""
    net = net.copy()
    if path[0].lower() in _FOR_SHOW:
        return net
    if len(path) == 1 and path[0].upper() in _WEIGHTS and isinstance(value, list):
        row = _WEIGHTS[path[0].upper()]
        if len(value) >= row:  # a whole cell, as in net2.LW = net.LW
            path, value = [*path, [row, 1]], value[row - 1]
    owner: Any = net
    for step in path[:-1]:
        owner = _follow(owner, step)
    last, value = path[-1], _from_zero(path[-1], value)
    if type(owner) in (dict, list) or isinstance(owner, np.ndarray):
        raise AttributeError(f"net.{path[0]} is read-only: newlvq, lvqnet and train decide it")
    if path[0].upper() == "LW" and len(path) == 2:
        return _with_classes(net, matrices.weights_like("LW{2,1}", value, owner[_key(last)].shape))
    if not isinstance(last, str):
        owner[_key(last)] = value
    else:
        setattr(owner, last, value)
    return net


def _with_classes(net: Network, W32: Any) -> Network:
    """In Python this takes a new network. In a script, every assignment makes one anyway."""
    return with_layers(net, checked_layers(net.W21, W32), waiting=net.waiting)


def _follow(owner: Any, step: Any) -> Any:
    if not isinstance(step, str):
        key = _key(step)
        if isinstance(owner, list):
            first = key[0] if isinstance(key, tuple) else key
            return owner[checks.whole("the index", first, 1, len(owner)) - 1]
        return owner[key]
    if isinstance(owner, Network):
        with suppress(KeyError):
            return _structure(owner)[step.lower()]
    if type(owner) is dict:
        if step not in owner:
            raise checks.no_such_name("this part of the network", step, list(owner))
        return owner[step]
    if callable(value := getattr(owner, step)):
        raise AttributeError(f"net.{step} exists only in Python")
    return plain(value) if isinstance(value, list) else value


def _key(step: list[Any]) -> Any:
    numbers = tuple(checks.whole("each index in braces", number, 1) for number in step)
    return numbers[0] if len(numbers) == 1 else numbers


def _structure(net: Network) -> dict[str, Any]:
    """Return the properties that are the same for every LVQ network, or follow from its sizes."""
    (R, S2), S1 = sizes_of(net), net.hiddenSize
    return {
        "name": "LVQ network",
        "numinputs": 1,
        "numlayers": 2,
        "numoutputs": 1,
        "numweightelements": S1 * (R + S2),
        "b": [None, None],
        "layers": [{"size": S1, "transferFcn": "compet"}, {"size": S2, "transferFcn": "purelin"}],
        "outputs": [None, {"size": S2}],
    }


def _shown(value: Any) -> Any:
    """Fill a whole cell such as ``net.IW`` out to MATLAB's shape, with [] where nothing is."""
    if isinstance(value, Mapping):
        return from_one(value)
    if not isinstance(value, Cell):
        return plain(value)
    cells = np.full({"inputs": (1, 1), "LW": (2, 2)}.get(value.title, (2, 1)), None)
    row = _WEIGHTS.get(value.title, 1)
    cells[row - 1, 0] = plain(value[row])
    return cells


def _from_zero(name: Any, value: Any) -> Any:
    if isinstance(value, dict):
        return {field: _from_zero(field, entry) for field, entry in value.items()}
    if not isinstance(value, np.ndarray):
        return value
    if isinstance(name, str) and name in POSITIONS:
        if value.dtype == bool or (value < 1).any():
            raise ValueError(f"{name} must hold positions from 1. For a mask, write find(mask)")
        return value - 1.0
    return None if value.size == 0 else value
