"""A network's settings, under MATLAB's names: how it starts, learns, divides and stops."""

from collections.abc import Callable, Mapping
from typing import Any

from . import checks
from .rules import find_rule
from .settings import DIVIDE_DEFAULTS, DivideParam, Settings, default_train_param
from .starts import STARTS


class Options:
    """The settings half of `Network`. As in MATLAB, choosing a function resets its parameters."""

    def __init__(self, as_matlab: bool = False) -> None:
        self._as_matlab = as_matlab
        self.learnFcn = "learnlv1"
        self.trainFcn = "trainr"
        self.divideFcn = None
        self.initFcn = "midpoint"
        self._start_pending = False

    @classmethod
    def _names(cls) -> list[str]:
        return [name for name in dir(cls) if isinstance(getattr(cls, name), property)]

    def __getattr__(self, name: str) -> Any:
        raise checks.no_such_name("the network", name, self._names())

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_"):
            known = getattr(type(self), name, None)
            if not isinstance(known, property):
                raise checks.no_such_name("the network", name, self._names())
            if known.fset is None:
                raise AttributeError(f"{name} is read-only. {known.__doc__}")
        super().__setattr__(name, value)

    @property
    def as_matlab(self) -> bool:
        """Whether the network was built with as_matlab=True, or came from MATLAB."""
        return self._as_matlab

    @property
    def learnFcn(self) -> str | Callable[..., Any]:
        """The learning rule: a built-in rule's name, or a function shaped like `learnlv1`."""
        rule = self._rule
        return rule.name if rule.decide or rule.function is None else rule.function

    @learnFcn.setter
    def learnFcn(self, learnFcn: Any) -> None:
        self._rule = find_rule(learnFcn)
        self._learn_param = self._rule.new_parameters()
        self._state: Any = None

    @property
    def learnParam(self) -> Settings:
        """The rule's parameters, such as the rate `lr`."""
        return self._learn_param

    @learnParam.setter
    def learnParam(self, values: Mapping[str, Any]) -> None:
        self._learn_param.update(values)

    @property
    def initFcn(self) -> str:
        """Where neurons start. A new choice takes effect at the next `init` or `train`."""
        return self._init_fcn

    @initFcn.setter
    def initFcn(self, name: str) -> None:
        self._init_fcn = checks.choice("initFcn", name, STARTS)
        self._start_pending = True

    @property
    def trainFcn(self) -> str:
        """The order of samples: "trainr" draws them at random, "trainc" takes them in turn."""
        return self._train_fcn

    @trainFcn.setter
    def trainFcn(self, name: str) -> None:
        self._train_fcn = checks.choice("trainFcn", name, ["trainr", "trainc"])
        self._train_param = default_train_param(self._as_matlab)

    @property
    def trainParam(self) -> Settings:
        """When training stops, and which epoch's weights it returns."""
        return self._train_param

    @trainParam.setter
    def trainParam(self, values: Mapping[str, Any]) -> None:
        self._train_param.update(values)

    @property
    def divideFcn(self) -> str | None:
        """How samples are divided into training, validation and test sets; None for not at all."""
        return self._divide_fcn

    @divideFcn.setter
    def divideFcn(self, name: str | None) -> None:
        none = name is None or name == ""
        self._divide_fcn = None if none else checks.choice("divideFcn", name, DIVIDE_DEFAULTS)
        self._divide_param = DivideParam(DIVIDE_DEFAULTS.get(self._divide_fcn or "", {}))

    @property
    def divideParam(self) -> Settings:
        """The ratios or positions of the three sets."""
        return self._divide_param

    @divideParam.setter
    def divideParam(self, values: Mapping[str, Any]) -> None:
        self._divide_param.update(values)

    @property
    def performFcn(self) -> str:
        """The error measure: always "mse"."""
        return "mse"

    @performFcn.setter
    def performFcn(self, name: str) -> None:
        checks.choice("performFcn", name, ["mse"])
