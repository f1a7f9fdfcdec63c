"""The functions that Python answers for a script, above all those of `lvqnet.matlab`.

Most need no code here. An adapter restores what Python changed for the others. One that yields
its outputs computes only as many as the script asks for.
"""

import copy
import inspect
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import pairwise
from typing import Any

import numpy as np

from .. import checks, matlab
from ..matlab.not_offered import is_placeholder
from ..matlab.results import counts_and_order
from ..random.stream import stream_for
from . import workbooks
from .intercepts import INTERCEPTS, intercept
from .paths import located
from .values import as_column, record_from
from .wire import CellArray, Sparse

Function = Callable[..., Any]

_NOT_FORWARDED = ("full", "animate")  # Octave has the first, and the second needs Python's display
_EXCEL = ("readmatrix", "xlsread", "xlswrite")
_BY_NUMBER = ("categories", "ignore", "keep", "label", "sheet")  # options of `read_table`
_BATCH = 2048  # random numbers
# Options that tell MATLAB how to do the work, and leave the result as it is.
_IDLE_OPTIONS = ["useParallel", "useGPU", "showResources", "MatrixOnly", "ShowLinks"]


def names() -> list[str]:
    """Return the one list of functions for which Octave needs a stub."""
    return [name for name in (*dir(matlab), *_EXCEL, *INTERCEPTS) if name not in _NOT_FORWARDED]


def help_for(name: str) -> str | None:
    """Return the text for `lvqnet_help`."""
    if name not in (*dir(matlab), *_EXCEL):
        return f"{name} takes the arguments that it takes in MATLAB."
    return inspect.getdoc(getattr(workbooks if name in _EXCEL else matlab, name))


@cache
def for_scripts(name: str) -> Any:
    """Return the function of this name, taking and giving values as MATLAB does."""
    if name in INTERCEPTS:
        return partial(intercept, name)
    if name in _EXCEL:
        return getattr(workbooks, name)
    function = _with_matlab_arguments(getattr(matlab, name))
    return partial(_ADAPTERS[name], function) if name in _ADAPTERS else function


def _with_matlab_arguments(function: Function) -> Function:
    """Let ``[]`` stand for a default, and a last ``'name', value`` for a keyword argument."""
    parameters = inspect.signature(function).parameters
    keywords = [name for name, each in parameters.items() if each.kind == each.KEYWORD_ONLY]
    positional = [each for each in parameters.values() if each.name not in keywords]
    known = keywords + _IDLE_OPTIONS

    def call(*given: Any) -> Any:
        arguments: list[Any] = [record_from(argument) for argument in given]
        options: dict[str, Any] = {"first": 1}  # for those that show positions
        while len(arguments) > 1 and isinstance(arguments[-2], str) and arguments[-2] in known:
            value, keyword = arguments.pop(), arguments.pop()
            is_number = isinstance(value, np.ndarray) and value.size == 1
            value = value.item() if is_number else value
            options[keyword] = located(value) if keyword == "path" else value
        for at, (each, value) in enumerate(zip(positional, arguments, strict=False)):
            if each.default is not each.empty and is_placeholder(value):
                arguments[at] = each.default
            elif each.name == "path":
                arguments[at] = located(value, search=function.__name__ == "read_table")
        return function(*arguments, **{key: options[key] for key in options if key in keywords})

    return call


# Networks


def _train(train: Function, net: Any, P: Any = None, T: Any = None, *more: Any) -> Iterator[Any]:
    net = train(net, P, T, *more)
    yield from (net, net.tr)
    yield (Y := net(P))
    yield matlab.gsubtract(T, Y)
    yield from (None, None)  # Pf and Af, the delays that an LVQ network does not have


def _sim(sim: Function, net: Any, P: Any = None, *more: Any) -> Any:
    if isinstance(P, CellArray) and P.shape[0] == 1:  # a sequence, whose steps are independent
        return [sim(net, step, *more) for step in P]
    return _sim_with_targets(sim, net, P, *more) if more else sim(net, P)


def _sim_with_targets(sim: Function, net: Any, P: Any, *more: Any) -> Iterator[Any]:
    """``[Y, Pf, Af, E, perf] = sim(net, P, [], [], T)``."""
    Y = sim(net, P, *more[:2], *more[3:])
    yield from (Y, None, None)
    for T in more[2:3]:
        yield from (matlab.gsubtract(T, Y), matlab.perform(net, T, Y))


def _adapt(adapt: Function, net: Any, P: Any = None, *more: Any) -> Any:
    """MATLAB takes a cell array's samples in turn, as lvqnet takes a matrix's."""
    if isinstance(P, list):
        return adapt(net, *(np.hstack(cells) for cells in (P, *more) if len(cells)))
    if np.ndim(P) == 2 and P.shape[1] > 1:
        checks.warn(
            "adapt takes the columns in turn, where MATLAB makes one update for a whole matrix. "
            "For samples in turn, both take num2cell(P, 1) and num2cell(full(T), 1)."
        )
    return adapt(net, P, *more)


def _long_form(rule: Function, *arguments: Any) -> tuple[Any, Any]:
    """The second output is the learning state LS, which these rules leave as it is."""
    return rule(*arguments), arguments[11] if len(arguments) == 12 else None


def _scaling(targets: tuple[str, str], mapping: Function, *arguments: Any) -> Any:
    """``mapminmax(X, ps)`` measures X afresh, and takes only ymin and ymax from the struct."""
    if len(arguments) != 2 or not isinstance(arguments[1], dict):
        return mapping(*arguments)
    X, settings = arguments
    if not set(targets) <= set(settings):
        raise ValueError(f"the struct must have the fields {' and '.join(targets)}")
    return mapping(X, *(settings[name] for name in targets))


# Classes and results


def _confusion(confusion: Function, *arguments: Any) -> Iterator[Any]:
    c, cm, ind, per = confusion(*arguments)
    yield from (c, cm)
    cells = np.empty(cm.shape, object)
    for i, j in np.ndindex(cm.shape):
        cells[i, j] = ind[i][j] + 1
    yield from (cells, per)


def _confusionmat(_: Function, *arguments: Any) -> tuple[Any, Any]:
    counts, order = counts_and_order(*arguments)
    return counts, as_column(order)


# Random numbers


def lend(function: str) -> Any:
    """Return the next numbers of "rand" or "randn", and leave the stream as it is.

    Every request first reports how many of them Octave has used, and the server draws as many. So
    the stream is always where it would be if each number had been drawn by itself.
    """
    shared: Any = stream_for(None)
    source = copy.deepcopy(shared.source(function))
    return (source.random if function == "rand" else source.normal)(_BATCH)


def _draw(draw: Function, *arguments: Any) -> Any:
    """Drop a last 'double', and round a seed that a script has taken from the clock."""
    texts = [argument if isinstance(argument, str) else None for argument in arguments]
    if texts[-1:] == ["double"]:
        return draw(*arguments[:-1])
    return _seed(draw, *arguments) if texts and texts[0] else draw(*arguments)


def _seed(seed_stream: Function, *arguments: Any) -> None:
    seed_stream(*map(_whole_seed, arguments))


def _whole_seed(seed: Any) -> Any:
    if not isinstance(seed, np.ndarray) or seed.size != 1 or not seed.item() % 1 > 0:
        return seed
    checks.warn(
        f"the seed {seed.item():g} is rounded down. What MATLAB does with a fraction is "
        "unconfirmed, so its random numbers may differ."
    )
    return np.floor(seed)


def _dividerand(dividerand: Function, Q: Any, *ratios: Any) -> tuple[Any, ...]:
    """Older scripts pass the samples themselves, and get the three sets before their positions."""
    if np.size(Q) == 1:
        return tuple(positions + 1 for positions in dividerand(Q, *ratios))
    sets = dividerand(np.shape(Q)[1], *ratios)
    return *(Q[:, positions] for positions in sets), *(positions + 1 for positions in sets)


def _crossvalind(crossvalind: Function, *arguments: Any) -> Any:
    result = crossvalind(*arguments)
    return tuple(map(as_column, result)) if isinstance(result, tuple) else as_column(result)


# Tables


def _read_table(read_table: Function, *arguments: Any) -> tuple[Any, ...]:
    """Count a column or a sheet that is given by its number from 1."""
    given = list(arguments)
    for at, (name, value) in enumerate(pairwise(arguments), 1):
        if isinstance(value, np.ndarray) and str(name) in _BY_NUMBER:
            positions = [checks.whole("a column or sheet", x, 1) - 1 for x in value.flat]
            given[at] = positions[0] if len(positions) == 1 else positions
    return tuple(read_table(*given))


_ADAPTERS: dict[str, Function] = {
    "train": _train,
    "sim": _sim,
    "adapt": _adapt,
    "steps": lambda steps, *arguments: list(steps(*arguments)),
    **dict.fromkeys(["learnlv1", "learnlv2"], _long_form),
    "mapminmax": partial(_scaling, ("ymin", "ymax")),
    "mapstd": partial(_scaling, ("ymean", "ystd")),
    "ind2vec": lambda ind2vec, *arguments: Sparse(ind2vec(*arguments)),
    "vec2ind": lambda vec2ind, vec: (vec2ind(vec), np.shape(vec)[0]),
    "confusion": _confusion,
    "confusionmat": _confusionmat,
    **dict.fromkeys(["rand", "randi", "randn"], _draw),
    **dict.fromkeys(["rng", "setdemorandstream"], _seed),
    "randperm": lambda randperm, *arguments: randperm(*arguments) + 1,
    "dividerand": _dividerand,
    "crossvalind": _crossvalind,
    "read_table": _read_table,
}
