"""The learning rules, and what a network needs to know about the one it uses."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from .. import checks, matrices
from ..arrays import Floats
from ..engine.contest import RIGHT_AND_WRONG, TWO_NEAREST, WINNER, Decide
from ..settings import LearnParam, OwnLearnParam, Settings
from . import generalised, kohonen, matlab


class Rule(NamedTuple):
    """A learning rule. Built-in ones have a `decide`, which the engine compiles."""

    name: str
    function: Callable[..., Any] | None  # None: a user's rule, known only by its name in a file
    defaults: Mapping[str, Any]
    has_state: bool = False
    decide: Decide | None = None
    contenders: int = WINNER

    def new_parameters(self) -> Settings:
        """Return a `learnParam` with the rule's defaults."""
        return (LearnParam if self.decide else OwnLearnParam)(self.defaults)

    def step(
        self, W21: Floats, W32: Floats, p: Floats, t: Floats, state: Floats, **parameters: Any
    ) -> tuple[Floats, Floats]:
        """Call the rule's function, and return dW21 and the new state, checked."""
        assert self.function is not None  # `train` refuses such a rule before it starts
        if self.has_state:
            result = self.function(W21, W32, p, t, state=state.copy(), **parameters)
            if not isinstance(result, tuple) or len(result) != 2:
                raise TypeError(
                    f"learnFcn {self.name} takes `state`, so it must return (dW21, state), "
                    f"got {checks.brief(result)}"
                )
            change, state = result[0], matrices.rule_state("the rule's state", result[1], len(W21))
        else:
            change = self.function(W21, W32, p, t, **parameters)
        dW21 = matrices.numeric(f"the dW21 that learnFcn {self.name} returns", change)
        if dW21.shape != W21.shape:
            raise ValueError(
                f"learnFcn {self.name} must return dW21 with W21's shape, "
                f"{checks.size(W21.shape)}, got {checks.size(np.shape(dW21))}"
            )
        return dW21, state


def _describe(function: Callable[..., Any]) -> Rule:
    name = getattr(function, "__name__", type(function).__name__)
    signature = inspect.signature(function)
    try:
        fixed = signature.bind("W21", "W32", "p", "t").arguments
    except TypeError:
        raise TypeError(
            "learnFcn must take (W21, W32, p, t) and have a default for every other parameter, "
            f"got {name}{signature}"
        ) from None
    defaults = {
        parameter.name: parameter.default
        for parameter in signature.parameters.values()
        if parameter.name not in fixed and parameter.default is not parameter.empty
    }
    has_state = "state" in defaults
    defaults.pop("state", None)
    return Rule(name, function, defaults, has_state)


BUILT_IN = {
    function.__name__: _describe(function)._replace(decide=decide, contenders=contenders)
    for function, decide, contenders in [
        (matlab.learnlv1, matlab.decide_lv1, WINNER),
        (matlab.learnlv2, matlab.decide_lv2, TWO_NEAREST),
        (kohonen.learnlv21, kohonen.decide_lv21, TWO_NEAREST),
        (kohonen.learnlv3, kohonen.decide_lv3, TWO_NEAREST),
        (kohonen.learnolv1, kohonen.decide_olv1, WINNER),
        (generalised.learnglvq, generalised.decide_glvq, RIGHT_AND_WRONG),
    ]
}


def find_rule(learnFcn: Any) -> Rule:
    """Return the rule that a value of `learnFcn` stands for."""
    if isinstance(learnFcn, Rule):
        return learnFcn
    if not callable(learnFcn):
        return BUILT_IN[checks.choice("learnFcn (if not a function)", learnFcn, BUILT_IN)]
    built_in = [rule for rule in BUILT_IN.values() if rule.function is learnFcn]
    return built_in[0] if built_in else _describe(learnFcn)
