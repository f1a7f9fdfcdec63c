"""The learning rules, and how an epoch gets its two rates from one.

The rules are the core's own functions, compiled as they stand. An epoch gets its rule as an
address, so that it need not be compiled again for each rule.
"""

from types import FunctionType
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from ...core import rules
from ...core.arrays import Floats
from ...core.rules import Contest, Rates, Rule, learnlv1
from ..calls import LVQ1_ADDRESS
from .compiler import Export, inline

# A pointer is indexed as an array is, and costs nothing to pass.
_POINTER = types.CPointer(types.float64)
_CONTEST = types.NamedTuple(
    [types.int64, _POINTER, *[types.int64] * 4, *[types.float64] * 2], Contest
)
_SIGNATURE = types.UniTuple(types.float64, 2)(_CONTEST, _POINTER)

for _function in vars(rules).values():  # a rule may call any function of its module
    if isinstance(_function, FunctionType) and _function.__module__ == rules.__name__:
        inline(_function)


def export(rule: Rule) -> Export:
    """Wrap a rule so that it takes its parameters as an array."""
    values = ", ".join(f"parameters[{i}]" for i in range(len(rule.parameters)))
    entry = eval(f"lambda contest, parameters: decide(contest, {values})", {"decide": rule.decide})
    return Export(entry, _SIGNATURE)


@intrinsic  # type: ignore[untyped-decorator]
def pointer_to(typing_context: Any, array: Any) -> Any:
    """Return the address of a float64 array's first number."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return context.make_array(array)(context, builder, values[0]).data

    return _POINTER(array), generate


@intrinsic  # type: ignore[untyped-decorator]
def _call(typing_context: Any, address: Any, contest: Any, parameters: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address, *arguments = values
        rates = context.get_value_type(signature.return_type)
        kind = ir.FunctionType(rates, [value.type for value in arguments])
        return builder.call(builder.inttoptr(address, kind.as_pointer()), arguments)

    return _SIGNATURE.return_type(types.int64, *_SIGNATURE.args), generate


@inline
def apply_rule(rule: int, contest: Contest, parameters: Floats, lr: float) -> Rates:
    """Return the rates that the rule at this address gives the two contenders."""
    if rule == LVQ1_ADDRESS:
        return learnlv1(contest, lr)
    parameters[0] = lr
    rates: Rates = _call(rule, contest, pointer_to(parameters))
    return rates
