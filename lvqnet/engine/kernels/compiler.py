"""How to declare a kernel, and the functions that it calls.

A kernel's machine code must run in a process that has never imported numba. So it cannot raise an
exception or allocate memory. It takes its scratch arrays from memory that the caller gives.
`build` refuses code that could raise; indexing a tuple with a variable is the usual cause.
"""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, TypeVar, cast

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, register_jitable

from ...core.arrays import Floats, Ints
from ..linking import Argument

Function = TypeVar("Function", bound=Callable[..., Any])

# A kernel's annotations say what it takes. It may write only to an array whose type ends in Out.
FloatsOut = Annotated[Floats, Argument("float64", 1, is_written=True)]
IntsOut = Annotated[Ints, Argument("int64", 1, is_written=True)]
Matrix = Annotated[Floats, Argument("float64", 2)]
MatrixOut = Annotated[Floats, Argument("float64", 2, is_written=True)]
Stack = Annotated[Floats, Argument("float64", 3)]
Strided = Annotated[Floats, Argument("float64", 2, is_contiguous=False)]  # all others: C order
_NUMBERS = {int: Argument("int64"), bool: Argument("int64"), float: Argument("float64")}
_VECTORS = {Floats: Argument("float64", 1), Ints: Argument("int64", 1)}

# Never fastmath: it would reorder sums and fuse products, and the bits would no longer be MATLAB's.
OPTIONS = {"error_model": "numpy", "_nrt": False}  # no exceptions, and no reference counts
_HELPER_OPTIONS = {"no_cfunc_wrapper": True, **OPTIONS}  # which compiles a sixth sooner
_CACHE_LINE = 64  # bytes; a vector that lies across two lines is slow to load

int64 = ir.IntType(64)


class Export(NamedTuple):
    """A function to make machine code for, with a C signature in numba's types."""

    function: Callable[..., Any]
    signature: Any
    arguments: tuple[Argument, ...] = ()  # what Python passes, if it is Python that calls it


EXPORTS: dict[Callable[..., Any], Export] = {}  # of each kernel


def inline(function: Function) -> Function:
    """Declare a function that kernels call. It is inlined."""
    return cast(Function, register_jitable(forceinline=True, **_HELPER_OPTIONS)(function))


def out_of_line(function: Function) -> Function:
    """Declare one that is not, since a rare branch would take the registers of a hot loop."""
    return cast(Function, register_jitable(**_HELPER_OPTIONS)(function))


def kernel(function: Function) -> Function:
    """Declare a function that Python calls. It returns an integer, a truth value or nothing."""
    *kinds, returned = function.__annotations__.values()
    arguments = tuple((_NUMBERS | _VECTORS).get(kind) or kind.__metadata__[0] for kind in kinds)
    compiled = numba.njit(inline="always", **OPTIONS)(function)
    # The entry point needs a parameter for each argument, so its source is put together here.
    names = [f"x{i}" for i in range(len(arguments))]
    readers = {f"read_x{i}": _reader(argument) for i, argument in enumerate(arguments)}
    call = f"function({', '.join(f'read_{name}({name})' for name in names)})"
    result = f"({call}, 0)[1]" if returned is None else call
    entry = eval(f"lambda {', '.join(names)}: {result}", {"function": compiled, **readers})
    c_types = [types.voidptr if each.ndim else getattr(types, each.dtype) for each in arguments]
    EXPORTS[compiled] = Export(entry, types.int64(*c_types), arguments)
    return cast(Function, compiled)


def _reader(argument: Argument) -> Any:
    """Return a compiled function that turns what Python passed into a number or an array.

    An array arrives as NumPy's own object. After Python's header, NumPy's C API puts these fields
    there: the data's address, the number of axes, the address of the shape, that of the strides.
    """
    kind = getattr(types, argument.dtype)
    if argument.ndim:
        kind = types.Array(kind, argument.ndim, "C" if argument.is_contiguous else "A")

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def word(address: Any, position: int) -> Any:
            words = builder.inttoptr(address, int64.as_pointer())
            return builder.load(builder.gep(words, [int64(position)]))

        if not argument.ndim:
            return values[0]
        fields = builder.add(builder.ptrtoint(values[0], int64), int64(object.__basicsize__))
        shape = [word(word(fields, 2), axis) for axis in range(argument.ndim)]
        strides = [word(word(fields, 3), axis) for axis in range(argument.ndim)]
        if argument.is_contiguous:  # NumPy may note any stride for an axis of length 1
            strides = _packed_strides(builder, kind, shape)[1:]
        return _array(context, builder, kind, word(fields, 0), shape, strides)

    return intrinsic(lambda typing_context, passed: (kind(passed), generate))


def _packed_strides(builder: Any, kind: Any, shape: list[Any]) -> list[Any]:
    """Emit the bytes that a C-ordered array takes, followed by its strides."""
    strides = [int64(kind.dtype.bitwidth // 8)]
    for length in reversed(shape):
        strides.insert(0, builder.mul(strides[0], length))
    return strides


def _array(
    context: Any, builder: Any, kind: Any, address: Any, shape: list[Any], strides: list[Any]
) -> Any:
    """Emit an array of numba's over the memory at an address."""
    place = cgutils.alloca_once(builder, context.get_value_type(kind))
    array = context.make_array(kind)(context, builder, ref=place)
    data, itemsize = builder.inttoptr(address, array.data.type), kind.dtype.bitwidth // 8
    context.populate_array(
        array, data=data, shape=shape, strides=strides, itemsize=itemsize, meminfo=None
    )
    return builder.load(place)


@intrinsic  # type: ignore[untyped-decorator]
def empty(typing_context: Any, scratch: Any, shape: Any, dtype: Any) -> Any:
    """`np.empty(shape, dtype)`, cut from `scratch`, whose first number counts the bytes taken."""
    kind = types.Array(dtype.instance_type, len(shape), "C")

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        scratch = context.make_array(signature.args[0])(context, builder, values[0])
        shape = [builder.extract_value(values[1], axis) for axis in range(kind.ndim)]
        size, *strides = _packed_strides(builder, kind, shape)
        first = builder.ptrtoint(scratch.data, int64)
        free = builder.add(first, builder.load(scratch.data))
        start = builder.and_(builder.add(free, int64(_CACHE_LINE + 7)), int64(-_CACHE_LINE))
        taken = builder.sub(builder.add(start, size), first)
        builder.store(taken, scratch.data)
        is_too_small = builder.icmp_signed(">", taken, builder.mul(scratch.nitems, int64(8)))
        with builder.if_then(is_too_small, likely=False):  # our fault: see `calls._scratch`
            trap = ir.FunctionType(ir.VoidType(), [])
            builder.call(builder.module.declare_intrinsic("llvm.trap", fnty=trap), [])
        return _array(context, builder, kind, start, shape, strides)

    return kind(scratch, types.UniTuple(types.int64, kind.ndim), dtype), generate
