"""Groups of named settings, such as `trainParam`, that check every assignment."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, ClassVar, TypeAlias

import numpy as np

from . import checks, matrices
from .arrays import Ints

Check: TypeAlias = Callable[[str, Any], Any]


class Settings(Mapping[str, Any]):
    """A fixed set of names, read and set as attributes, like the fields of a MATLAB struct."""

    title: ClassVar[str]
    rules: ClassVar[dict[str, Check]]

    def __init__(self, values: Mapping[str, Any]) -> None:
        self.__dict__.update(values)

    def __getitem__(self, name: str) -> Any:
        return self.__dict__[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.__dict__)

    def __len__(self) -> int:
        return len(self.__dict__)

    def __getattr__(self, name: str) -> Any:
        raise self._unknown(name)

    def __setattr__(self, name: str, value: Any) -> None:
        self.__dict__[name] = self._checked(name, value)

    __setitem__ = __setattr__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mapping) or set(self) != set(other):
            return False
        return all(np.array_equal(self[name], other[name]) for name in self)

    def __repr__(self) -> str:
        return f"{self.title}({', '.join(f'{name}={self[name]!r}' for name in self)})"

    def update(self, values: Mapping[str, Any]) -> None:
        """Set several values; if one is refused, none is set."""
        if not isinstance(values, Mapping):
            raise TypeError(f"{self.title} must be a mapping, got {checks.brief(values)}")
        self.__dict__.update({name: self._checked(name, values[name]) for name in values})

    def _checked(self, name: str, value: Any) -> Any:
        if name not in self:
            raise self._unknown(name)
        return self.rules[name](f"{self.title}.{name}", value) if name in self.rules else value

    def _unknown(self, name: str) -> AttributeError:
        return checks.no_such_name(self.title, name, list(self))


def _none_or_distance(name: str, value: Any) -> float | None:
    return None if value is None else checks.number(name, value, 0)


def _count_or_inf(name: str, value: Any, low: int = 0) -> float:
    return np.inf if checks.number(name, value, low) == np.inf else checks.whole(name, value, low)


def _show(name: str, value: Any) -> float:
    # MATLAB scripts write NaN to turn the lines off.
    is_nan = isinstance(value, float | np.ndarray) and np.isnan(value).all()
    return np.inf if is_nan else _count_or_inf(name, value, 1)


class TrainParam(Settings):
    """When training stops, what it shows, and which epoch's weights it returns."""

    title = "trainParam"
    rules: ClassVar[dict[str, Check]] = {
        "epochs": _count_or_inf,
        "goal": checks.number,
        "time": partial(checks.number, low=0),
        "max_fail": _count_or_inf,
        "min_grad": partial(checks.number, low=0),
        "show": _show,
        "showWindow": checks.switch,
        "showCommandLine": checks.switch,
        "keep": partial(checks.choice, choices=["best", "last"]),
        "min_change": _none_or_distance,
        "decay": partial(checks.choice, choices=["none", "linear"]),
    }

    def _unknown(self, name: str) -> AttributeError:
        if name == "lr":
            return AttributeError(
                "trainParam has no 'lr': the rate is net.learnParam.lr. MATLAB stores "
                "trainParam.lr and ignores it, so deleting the line gives MATLAB's result."
            )
        return super()._unknown(name)


def default_train_param(as_matlab: bool) -> TrainParam:
    """Return the settings of a new network."""
    return TrainParam(
        {
            "epochs": 1000,
            "goal": 0.0,
            "time": np.inf,
            "max_fail": 6,
            "min_grad": 1e-6,
            "show": 25,
            "showWindow": True,
            "showCommandLine": False,
            "keep": "last" if as_matlab else "best",
            "min_change": None,
            "decay": "none",
        }
    )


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

    title = "divideParam"
    rules: ClassVar[dict[str, Check]] = {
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


FRACTION: Check = partial(checks.number, low=0, high=1)


class LearnParam(Settings):
    """The parameters of a built-in learning rule."""

    title = "learnParam"
    rules: ClassVar[dict[str, Check]] = {
        "lr": FRACTION,
        "window": FRACTION,
        "epsilon": FRACTION,
        "steepness": partial(checks.number, low=0, high=500),  # exp overflows at 710
        "persistence": FRACTION,
    }


class OwnLearnParam(Settings):
    """The parameters of a user's rule. Only the rate has a meaning that we know."""

    title = "learnParam"
    rules: ClassVar[dict[str, Check]] = {"lr": FRACTION}
