"""How a network trains: its rule, its order of samples, and settings such as `trainParam`.

Every assignment is checked.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import partial
from operator import attrgetter
from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import matrices
from ..core.arrays import Floats, Ints
from ..core.layers import Layers
from ..core.rules import RULES, Rule
from .mode import Mode
from .own_rule import find_rule, is_saved_as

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

    def __deepcopy__(self, memo: dict[int, Any]) -> Settings:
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


def _one_of(name: str, choices: tuple[str, ...], doc: str) -> Any:
    """Make a property that holds one of some words; the first, until it is set."""

    def choose(net: TrainingSettings, word: str) -> None:
        vars(net)[f"_{name}"] = checks.choice(name, word, choices)

    return property(lambda net: vars(net).get(f"_{name}", choices[0]), choose, doc=doc)


def _group(name: str, doc: str) -> Any:
    """Make a property for a group of settings. Assigning a dict to it sets several."""

    def update(net: TrainingSettings, values: Mapping[str, Any]) -> None:
        Settings.update(vars(net)[f"_{name}"], values)

    return property(attrgetter(f"_{name}"), update, doc=doc)


class TrainingSettings:
    """A base of `Network`. As in MATLAB, choosing a function resets its parameters."""

    _layers: Layers
    _mode: Mode

    @property
    def learnFcn(self) -> str | Callable[..., Any]:
        """The learning rule: a built-in rule's name, or a function shaped like `learnlv1`."""
        return getattr(self._rule, "function", None) or self._rule.name

    @learnFcn.setter
    def learnFcn(self, learnFcn: Any) -> None:
        known, self._rule = vars(self).get("_rule"), find_rule(learnFcn)
        if is_saved_as(self._rule, known):  # its parameters and state were waiting for it
            saved = {k: self._learnParam[k] for k in self._rule.parameters if k in self._learnParam}
            self._learnParam: Settings = OwnLearnParam(self._rule.parameters | saved)
            return
        built_in = LearnParam if self._mode.limits_rate else MatlabLearnParam
        kind = built_in if isinstance(self._rule, Rule) else OwnLearnParam
        self._learnParam = kind(self._rule.parameters)
        self._layers.state = np.zeros(len(self._layers.classes))

    @property
    def learnState(self) -> Floats:
        """One number a neuron, which a rule such as OLVQ1 keeps between updates; 0 at first."""
        return self._layers.state.copy()

    @learnState.setter
    def learnState(self, value: ArrayLike) -> None:
        self._layers.state = matrices.rule_state("learnState", value, len(self._layers.classes))

    @property
    def trainFcn(self) -> str:
        """The order of samples: "trainr" draws them at random, "trainc" takes them in turn."""
        return self._trainFcn

    @trainFcn.setter
    def trainFcn(self, name: str) -> None:
        self._trainFcn = checks.choice("trainFcn", name, ["trainr", "trainc"])
        self._trainParam = default_train_param(self._mode)

    @property
    def divideFcn(self) -> str | None:
        """How samples are divided into training, validation and test sets; None for not at all."""
        return self._divideFcn

    @divideFcn.setter
    def divideFcn(self, name: str | None) -> None:
        none = name is None or name == ""
        self._divideFcn = None if none else checks.choice("divideFcn", name, DIVIDE_DEFAULTS)
        kind = CompletedDivideParam if self._mode.completes_ratios else DivideParam
        self._divideParam = kind(DIVIDE_DEFAULTS.get(self._divideFcn or "", {}))

    learnParam = _group("learnParam", "The rule's parameters, such as the rate `lr`.")
    trainParam = _group("trainParam", "When training stops, and which weights it returns.")
    divideParam = _group("divideParam", "The ratios or positions of the three sets.")
    initFcn = _one_of("initFcn", STARTS, "Where `init`, or a waiting network's data, put neurons.")
    performFcn = _one_of(
        "performFcn", ("mse", "mae"), "What `perform` measures. Training uses mse."
    )

    divideMode = _one_of("divideMode", ("sample",), "It has no effect.")
    adaptFcn = _one_of("adaptFcn", ("adaptwb", "trains"), "It has no effect.")

    def _training_summary(self) -> list[tuple[str, str]]:
        parameters = ", ".join(f"{name}={value!r}" for name, value in dict(self.learnParam).items())
        training = [
            self.trainFcn,
            f"epochs={self.trainParam.epochs}",
            f"keep={self.trainParam.keep!r}",
            f"{self.initFcn} start",
            *filter(None, [self.divideFcn]),
        ]
        return [("learning", f"{self._rule.name}({parameters})"), ("training", ", ".join(training))]
