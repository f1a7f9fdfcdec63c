"""The core's rules as public functions of users' arrays: `learnlv1` and its siblings."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import matrices
from ..core.layers import Layers
from ..core.rules import RULES, Rule
from .encoding import target_classes
from .ranges import require_measurable
from .settings import RULE_CHECKS

_DOCSTRING = """{summary}

Parameters
----------
W21 : array_like, shape (S1, R)
W32 : array_like, shape (S2, S1)
p : array_like, shape (R,) or (R, 1)
    One sample.
t : array_like, shape (S2,) or (S2, 1)
    Its target column.
{parameters}

Returns
-------
dW21 : ndarray, shape (S1, R)
    The change to add to W21.

Examples
--------
Neurons of classes 1 and 2 lie at 0 and 9, and a sample of class 2 at 4.

>>> {name}([[0], [9]], [[1, 0], [0, 1]], [4], [0, 1], lr=0.5).round(2).tolist()
{example}
"""

_STATE = "state : array_like, shape (S1,), optional\n    If given, the result is (dW21, new state)."


def _one_update(
    rule: Rule, W21: Any, W32: Any, p: Any, t: Any, state: ArrayLike | None = None, **given: Any
) -> Any:
    W21 = matrices.weights("W21", W21)
    S1, R = W21.shape
    classes, S2 = matrices.neuron_classes(W32, S1)
    p, t = matrices.one_sample(matrices.inputs(p, R, "p")), matrices.matrix("t", t)
    require_measurable(p, W21)
    if t.shape != (S2, 1):
        raise ValueError(
            f"t must be one target column ({S2} x 1), got shape {checks.size(t.shape)}. "
            f"From a class number, use ind2vec([k], {S2})."
        )
    parameters = rule.parameters | {name: RULE_CHECKS[name](name, given[name]) for name in given}
    kept = np.zeros(S1) if state is None else matrices.rule_state("state", state, S1)
    layers, target = Layers(W21, classes, S2, kept), target_classes(t, "t").item()
    with np.errstate(all="ignore"):  # `train` reports weights that overflow
        dW21 = rule._replace(parameters=parameters)(layers, p[:, 0], target, parameters["lr"])
    return dW21 if state is None else (dW21, layers.state)


def _public(name: str, example: list[list[float]]) -> Callable[..., Any]:
    """Take a function's parameters, their defaults and its summary from the rule's declaration."""
    rule = RULES[name]
    defaults = rule.parameters | ({"state": None} if rule.has_state else {})
    kind, required = inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.empty
    labels = dict.fromkeys(["W21", "W32", "p", "t"], required) | defaults
    signature = inspect.Signature([inspect.Parameter(x, kind, default=labels[x]) for x in labels])

    def learn(*arguments: Any, **keywords: Any) -> Any:
        try:
            given = signature.bind(*arguments, **keywords).arguments
        except TypeError as error:
            raise TypeError(
                f"{name} takes {signature}: {error}. MATLAB's long form is in lvqnet.matlab."
            ) from None
        return _one_update(rule, **given)

    learn.__name__ = learn.__qualname__ = name
    # `inspect.getsource` follows __wrapped__, and so shows the rule itself.
    vars(learn).update(__signature__=signature, __wrapped__=rule.decide)
    described = (
        f"{x} : float, 0 to {most:g}\n    {text}" for x, (text, most) in rule.about.items()
    )
    learn.__doc__ = _DOCSTRING.format(
        name=name,
        summary=inspect.getdoc(rule.decide),
        parameters="\n".join([*described, *[_STATE] * rule.has_state]),
        example=example,
    )
    return learn


learnlv1 = _public("learnlv1", [[-2.0], [0.0]])
learnlv2 = _public("learnlv2", [[-2.0], [-2.5]])
learnlv20 = _public("learnlv20", [[-2.0], [-2.5]])
learnlv21 = _public("learnlv21", [[-2.0], [-2.5]])
learnlv3 = _public("learnlv3", [[-2.0], [-2.5]])
learnolv1 = _public("learnolv1", [[-2.0], [0.0]])
learnglvq = _public("learnglvq", [[-0.3], [-0.24]])
