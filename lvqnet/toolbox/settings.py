"""Groups of named settings, such as `trainParam`, that check every assignment."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import partial
from typing import Any, ClassVar, TypeAlias

import numpy as np

from .. import checks
from ..checks import matrices
from ..core.arrays import Ints
from ..core.rules import RULES
from .mode import Mode

Check: TypeAlias = Callable[[str, Any], Any]

STARTS = ("midpoint", "sample", "kmeans")

FRACTION: Check = partial(checks.number, low=0, high=1)


class Settings(dict[str, Any]):
    """A fixed set of names, read and set as attributes, like the fields of a MATLAB struct."""

    _title: ClassVar[str]
    _checks: ClassVar[dict[str, Check]]

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise self._unknown(name)
        return self[name]

    def __setitem__(self, name: str, value: Any) -> None:
        super().__setitem__(name, self._checked(name, value))

    __setattr__ = __setitem__

    def _fixed(self, *_: Any) -> Any:
        raise TypeError(f"{self._title} has a fixed set of names: assign to them one by one")

    __delitem__ = __ior__ = clear = pop = popitem = setdefault = _fixed

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mapping) or set(self) != set(other):
            return False
        return all(np.array_equal(self[name], other[name]) for name in self)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Settings":
        return type(self)({name: deepcopy(self[name], memo) for name in self})

    def __repr__(self) -> str:
        return f"{self._title}({', '.join(f'{name}={self[name]!r}' for name in self)})"

    def update(self, values: Mapping[str, Any]) -> None:  # type: ignore[override]
        """Set several values; if one is refused, none is set."""
        if not isinstance(values, Mapping):
            raise TypeError(f"{self._title} must be a mapping, got {checks.brief(values)}")
        super().update(self._completed({k: self._checked(k, values[k]) for k in values}))

    def _completed(self, values: dict[str, Any]) -> dict[str, Any]:
        return values

    def _checked(self, name: str, value: Any) -> Any:
        if name not in self:
            raise self._unknown(name)
        check = self._checks.get(name)
        return check(f"{self._title}.{name}", value) if check else value

    def _unknown(self, name: str) -> AttributeError:
        return checks.no_such_name(self._title, name, list(self))


def _or_none(check: Check) -> Check:
    return lambda name, value: None if value is None else check(name, value)


def _count_or_inf(name: str, value: Any, low: int = 0) -> float:
    return np.inf if checks.number(name, value, low) == np.inf else checks.whole(name, value, low)


def _show(name: str, value: Any) -> float:
    # MATLAB scripts write NaN to turn the lines off.
    is_nan = isinstance(value, float | np.ndarray) and np.isnan(value).all()
    return np.inf if is_nan else _count_or_inf(name, value, 1)


def _decay(name: str, value: Any) -> str | float:
    if isinstance(value, str):
        return checks.choice(f"{name} (if not a factor from 0 to 1)", value, ["none", "linear"])
    return checks.number(name, value, 0, 1)


# Scripts set these in trainParam, where an LVQ network never reads them.
IGNORED = (
    "lr",
    "lr_inc",
    "lr_dec",
    "mc",
    "mu",
    "mu_dec",
    "mu_inc",
    "mu_max",
    "max_perf_inc",
    "mem_reduc",
)


class TrainParam(Settings):
    """When training stops, what it shows, and which epoch's weights it returns."""

    _title = "trainParam"
    _checks: ClassVar[dict[str, Check]] = {
        "epochs": _count_or_inf,
        "goal": _or_none(checks.number),
        "time": partial(checks.number, low=0),
        "max_fail": _count_or_inf,
        "min_grad": partial(checks.number, low=0),
        "show": _show,
        "showWindow": checks.switch,
        "showCommandLine": checks.switch,
        "keep": partial(checks.choice, choices=["best", "last"]),
        "min_change": _or_none(partial(checks.number, low=0)),
        "decay": _decay,
    }

    def _unknown(self, name: str) -> AttributeError:
        if name == "lr":
            return AttributeError(
                "trainParam has no 'lr': the rate is net.learnParam.lr. MATLAB stores "
                "trainParam.lr and ignores it, so deleting the line gives MATLAB's result."
            )
        if name in IGNORED:
            return AttributeError(
                f"trainParam has no {name!r}, which belongs to backpropagation and has no effect "
                "on an LVQ network: delete the line."
            )
        return super()._unknown(name)


class MatlabTrainParam(TrainParam):
    """It also stores the rate and the other settings that many scripts set here in vain."""

    def _checked(self, name: str, value: Any) -> Any:
        if name not in IGNORED:
            return super()._checked(name, value)
        number = checks.number(f"trainParam.{name}", value)
        if name not in self:
            why = "The rate is net.learnParam.lr" if name == "lr" else "It is for backpropagation"
            checks.warn(f"trainParam.{name} is stored and ignored, as in MATLAB. {why}.")
        return number


def default_train_param(mode: Mode) -> TrainParam:
    """Return the settings of a new network."""
    defaults = {
        "epochs": 1000,
        "goal": 0.0,
        "time": np.inf,
        "max_fail": 6,
        "min_grad": 1e-6,
        "show": 25,
        "showWindow": True,
        "showCommandLine": False,
        "keep": mode.keep,
        "min_change": None,
        "decay": "none",
    }
    return (MatlabTrainParam if mode.stores_ignored_settings else TrainParam)(defaults)


def _positions(name: str, value: Any) -> Ints:
    if np.asarray(value).dtype == bool:
        raise TypeError(f"{name} must hold positions, got a mask: pass np.flatnonzero(mask)")
    return matrices.counts(name, value)


_RATIOS = {"trainRatio": 0.7, "valRatio": 0.15, "testRatio": 0.15}
_INDICES = dict.fromkeys(["trainInd", "valInd", "testInd"], np.empty(0, np.int64))
DIVIDE_DEFAULTS: dict[str, Mapping[str, Any]] = {
    "dividerand": _RATIOS,
    "divideblock": _RATIOS,
    "divideind": _INDICES,
    "dividetrain": {},
}


class DivideParam(Settings):
    """The ratios or positions that the network's `divideFcn` uses."""

    _title = "divideParam"
    _checks: ClassVar[dict[str, Check]] = {
        **dict.fromkeys(_RATIOS, partial(checks.finite, low=0)),
        **dict.fromkeys(_INDICES, _positions),
    }

    def _unknown(self, name: str) -> AttributeError:
        users = [repr(fcn) for fcn, defaults in DIVIDE_DEFAULTS.items() if name in defaults]
        if users or not self:
            return AttributeError(
                f"divideParam has no {name!r} with this divideFcn: first set net.divideFcn = "
                f"{' or '.join(users or map(repr, DIVIDE_DEFAULTS))}"
            )
        return super()._unknown(name)


class CompletedDivideParam(DivideParam):
    """Ratios that are set together and sum to 1 leave nothing for the others."""

    def _completed(self, values: dict[str, Any]) -> dict[str, Any]:
        is_whole = abs(sum(values.get(name, 0) for name in _RATIOS) - 1) < 1e-9
        return dict.fromkeys(_RATIOS, 0.0) | values if is_whole else values


class OwnLearnParam(Settings):
    """The parameters of a user's rule. Only the rate has a meaning that we know.

    A parameter hides a method of the same name, such as `items`; ``dict(settings)`` always works.
    """

    _title = "learnParam"
    _checks: ClassVar[dict[str, Check]] = {"lr": FRACTION}

    def __getattribute__(self, name: str) -> Any:
        return self[name] if name in self else object.__getattribute__(self, name)


RULE_CHECKS: dict[str, Check] = {
    name: partial(checks.number, low=0, high=about.most)
    for rule in RULES.values()
    for name, about in rule.about.items()
}


class LearnParam(Settings):
    """The parameters of a built-in rule."""

    _title = "learnParam"
    _checks = RULE_CHECKS


class MatlabLearnParam(LearnParam):
    """In MATLAB, only `newlvq` limits the rate."""

    _checks = RULE_CHECKS | {"lr": partial(checks.finite, low=0)}
