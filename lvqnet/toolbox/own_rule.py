"""A learning rule that a user wrote: any function shaped like `learnlv1`."""

import inspect
import math
from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numpy as np

from .. import checks
from ..checks import matrices
from ..core.arrays import Floats
from ..core.layers import Layers
from ..core.loop import Learn
from ..core.rules import RULES, Rule
from ..engine import LARGEST


class OwnRule(NamedTuple):
    """A user's function, with values for its keyword parameters."""

    name: str
    function: Callable[..., Any] | None  # None: known only by its name in a file
    parameters: dict[str, Any]
    has_state: bool = False

    @property
    def title(self) -> str:
        return self.name

    @property
    def has_window(self) -> bool:
        return False


def find_rule(learnFcn: Any) -> Rule | OwnRule:
    """Return the rule that a value of `learnFcn` stands for."""
    if isinstance(learnFcn, Rule | OwnRule):
        return learnFcn
    if not callable(learnFcn):
        return RULES[checks.choice("learnFcn (if not a function)", learnFcn, RULES)]
    name = getattr(learnFcn, "__name__", type(learnFcn).__name__)
    # A user's decorator can copy a function's name, but not the module that defined it.
    home = getattr(learnFcn, "__globals__", {}).get("__name__", "")
    if name in RULES and home.startswith("lvqnet."):
        return RULES[name]

    signature = inspect.signature(learnFcn)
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
    return OwnRule(name, learnFcn, defaults, has_state)


def is_saved_as(rule: Rule | OwnRule, known: object) -> bool:
    """Whether `rule` is the user's function that a file knew only by name."""
    is_a_name = isinstance(known, OwnRule) and known.function is None and known.name == rule.name
    return is_a_name and isinstance(rule, OwnRule)


def for_the_loop(rule: Rule | OwnRule, layers: Layers) -> Learn:
    """Return a rule as the loop calls it. A user's gets copies, and its result is checked."""
    if isinstance(rule, Rule):
        return cast(Learn, rule)
    name, function, parameters = rule.name, rule.function, dict(rule.parameters)
    if function is None:
        raise ValueError(
            f"net was saved with the rule {name!r}, which is not built in, and code is never run "
            "from a file. To train, set net.learnFcn to that function."
        )
    W32, shape = layers.W32, layers.W21.shape
    W32.flags.writeable = False

    def learn(layers: Layers, p: Floats, target: int, lr: float) -> Floats:
        if not math.isfinite(layers.W21.item(0)):
            return np.zeros(shape)  # the weights overflowed, and this epoch will be dropped
        t = np.zeros(layers.S2)
        t[target - 1] = 1
        if "lr" in parameters:
            parameters["lr"] = lr
        if rule.has_state:
            parameters["state"] = layers.state.copy()
        dW21 = function(layers.W21.copy(), W32, p.copy(), t, **parameters)
        if rule.has_state:
            dW21, layers.state = _change_and_state(name, dW21, shape[0])
        if type(dW21) is not np.ndarray or dW21.shape != shape or dW21.dtype.kind != "f":
            dW21 = _as_change(name, dW21, shape)
        return dW21 if math.isfinite(np.vdot(dW21, dW21)) else _vast_change(name, dW21, layers, p)

    return learn


def _change_and_state(name: str, result: Any, S1: int) -> tuple[Any, Floats]:
    if not isinstance(result, tuple) or len(result) != 2:
        raise TypeError(
            f"learnFcn {name} takes `state`, so it must return (dW21, state), "
            f"got {checks.brief(result)}"
        )
    return result[0], matrices.rule_state("the rule's state", result[1], S1)


def _as_change(name: str, result: Any, shape: tuple[int, ...]) -> Floats:
    dW21 = matrices.numeric(f"the dW21 that learnFcn {name} returns", result)
    if dW21.shape != shape:
        raise ValueError(
            f"learnFcn {name} must return dW21 with W21's shape, {checks.size(shape)}, "
            f"got {checks.size(dW21.shape)}"
        )
    return dW21


def _vast_change(name: str, dW21: Floats, layers: Layers, p: Floats) -> Floats:
    if np.isnan(dW21).any() and np.abs(layers.W21).max() <= LARGEST:
        k, r = np.argwhere(np.isnan(dW21))[0]
        raise ValueError(
            f"learnFcn {name} must return numbers, but {checks.entry('dW21', k, r)} is NaN for "
            f"the sample {checks.brief(p.tolist())}"
        )
    return dW21 if np.isfinite(layers.W21 + dW21).all() else np.full(dW21.shape, np.inf)
