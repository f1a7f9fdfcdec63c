"""The part of a network that says how it trains: its rule, its order of samples and its start."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import matrices
from ..core.arrays import Floats
from ..core.layers import Layers
from ..core.rules import Rule
from .mode import Mode
from .own_rule import find_rule, is_saved_as
from .settings import (
    DIVIDE_DEFAULTS,
    STARTS,
    CompletedDivideParam,
    DivideParam,
    LearnParam,
    MatlabLearnParam,
    OwnLearnParam,
    Settings,
    default_train_param,
)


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
