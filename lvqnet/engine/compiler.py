"""How the kernels are compiled: their argument types and numba's options."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, register_jitable

from .contest import Contest, Decide, in_window

Function = TypeVar("Function", bound=Callable[..., Any])

FLOATS_IN = types.Array(types.float64, 1, "C", readonly=True)
INTS_IN = types.Array(types.int64, 1, "C", readonly=True)
MATRIX_IN = types.Array(types.float64, 2, "C", readonly=True)
FLOATS_OUT = types.float64[::1]
INTS_OUT = types.int64[::1]
MATRIX_OUT = types.float64[:, ::1]

# Pointers index like arrays and cost nothing to pass, once for every update.
_POINTER = types.CPointer(types.float64)
_CONTEST = types.NamedTuple([types.int64] * 5 + [types.float64] * 2, Contest)
_RATES = types.UniTuple(types.float64, 2)
_DECIDE = _RATES(_CONTEST, types.float64, _POINTER, _POINTER)

# Never fastmath: it would reorder sums and fuse products, and the bits would no longer be MATLAB's.
_OPTIONS = {"error_model": "numpy", "nogil": True}
_NOT_CALLED_FROM_PYTHON = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, **_OPTIONS}

# numba notices a change in a kernel's own file only, so the cached name covers the others.
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_EDITION = hashlib.sha256(_SOURCES).hexdigest()[:8]


def _cached(compile_with: Callable[..., Any], signature: Any, function: Any) -> Any:
    edition = FunctionType(function.__code__, function.__globals__)
    edition.__qualname__ = f"{function.__qualname__}_{_EDITION}"
    try:
        return compile_with(signature, cache=True, **_OPTIONS)(edition)
    except (RuntimeError, OSError):  # neither the install folder nor the user's cache is writable
        return compile_with(signature, **_OPTIONS)(edition)


def kernel(*argument_types: Any) -> Callable[[Function], Function]:
    """Compile a function that Python calls, and keep the result on disk."""

    def compile_kernel(function: Function) -> Function:
        return cast(Function, _cached(numba.njit, argument_types, function))

    return compile_kernel


def allocating(function: Function) -> Function:
    """Compile a part of a kernel that makes arrays."""
    return cast(Function, numba.njit(**_NOT_CALLED_FROM_PYTHON)(function))


def inner(function: Function) -> Function:
    """Compile a part of a hot loop: inlined, without reference counts, so unable to allocate."""
    options = {"_nrt": False, "forceinline": True, **_NOT_CALLED_FROM_PYTHON}
    return cast(Function, numba.njit(**options)(function))


register_jitable(forceinline=True, **_OPTIONS)(in_window)  # so that compiled rules can call it
_compiled_rules: dict[Decide, Any] = {}


def rule_address(decide: Decide) -> int:
    """Compile a rule's decision and return its address.

    A plain integer reaches the kernel far sooner than numba's own function objects do.
    """
    if decide not in _compiled_rules:
        # If two threads race here, both use the first copy, which then lives for good.
        _compiled_rules.setdefault(decide, _cached(numba.cfunc, _DECIDE, decide))
    return int(_compiled_rules[decide].address)


@intrinsic  # type: ignore[untyped-decorator]
def call_rule(
    typing_context: Any, address: Any, contest: Any, lr: Any, options: Any, state: Any
) -> Any:
    """Call the decision at `address`, from compiled code."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address, *arguments = values
        kind = ir.FunctionType(context.get_value_type(_RATES), [value.type for value in arguments])
        return builder.call(builder.inttoptr(address, kind.as_pointer()), arguments)

    return _RATES(types.int64, *_DECIDE.args), generate
