"""Machine code, and how it becomes functions that Python can call. This needs no numba."""

import ctypes
import json
import math
import sys
from typing import Any, NamedTuple

import numpy as np
from llvmlite import binding

from . import cpu


class Argument(NamedTuple):
    """What a kernel takes: a number, or an array with `ndim` axes."""

    dtype: str
    ndim: int = 0
    is_written: bool = False
    is_contiguous: bool = True


class MachineCode(NamedTuple):
    """A compiled part of the engine."""

    key: str  # the `cache.key` of the process that compiled it
    object_file: bytes
    arguments: dict[str, tuple[Argument, ...]]  # of each kernel

    def to_json(self) -> str:
        """Return one line, which `from_json` reads."""
        return json.dumps([self.key, self.object_file.hex(), self.arguments])

    @classmethod
    def from_json(cls, text: str) -> "MachineCode":
        key, digits, kernels = json.loads(text)
        arguments = {name: tuple(Argument(*each) for each in kernels[name]) for name in kernels}
        return cls(key, bytes.fromhex(digits), arguments)


class Kernel:
    """A compiled function. It releases the GIL while it runs."""

    def __init__(self, linker: Any, name: str, arguments: tuple[Argument, ...]) -> None:
        self._linker, self.name = linker, name  # the linker owns the code's memory
        self.address: int = linker.get_function_address(name)
        numbers: dict[str, Any] = {"int64": ctypes.c_int64, "float64": ctypes.c_double}
        c_types = [ctypes.py_object if each.ndim else numbers[each.dtype] for each in arguments]
        self._function = ctypes.CFUNCTYPE(ctypes.c_int64, *c_types)(self.address)
        self._arrays = [
            (position, np.dtype(each.dtype), *each[1:])
            for position, each in enumerate(arguments)
            if each.ndim
        ]

    def __call__(self, *values: Any) -> int:
        # The machine code trusts its arguments, so an array of the wrong kind must stop here.
        for position, dtype, ndim, is_written, is_contiguous in self._arrays:
            array = values[position]
            if (
                array.dtype != dtype
                or array.ndim != ndim
                or (is_written and not array.flags.writeable)
                or (is_contiguous and not array.flags.c_contiguous)
                or not isinstance(array, np.ndarray)
            ):
                raise TypeError(f"the kernel {self.name} cannot take argument {position} as it is")
        result: int = self._function(*values)
        return result


def target_machine() -> binding.TargetMachine:
    """Return LLVM's description of this computer, for code that is linked in memory."""
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    target = binding.Target.from_triple(cpu.TRIPLE)
    # LLVM's linker needs these kinds of address on these CPUs.
    addresses = {"x86": "static", "ppc": "pic"}.get(target.name[:3], "default")
    # x86 can load a vector's lanes from scattered places, but separate loads are faster.
    tuning = ",+prefer-no-gather,+prefer-no-scatter" * (
        addresses == "static" and cpu.FEATURES != ""
    )
    return target.create_target_machine(cpu.NAME, cpu.FEATURES + tuning, 3, addresses, jit=True)


def _use_pythons_math() -> None:
    """Windows has several C libraries, and their `exp` can differ in the last bit."""
    library = ctypes.CDLL("ucrtbase")
    for name in dir(math):
        if not name.startswith("_") and hasattr(library, name):
            binding.add_symbol(name, ctypes.cast(library[name], ctypes.c_void_p).value)


def link(code: MachineCode) -> dict[str, Kernel]:
    """Put machine code into this process's memory, and return its kernels by name."""
    if sys.platform == "win32":
        _use_pythons_math()
    linker = binding.create_mcjit_compiler(binding.parse_assembly(""), target_machine())
    linker.add_object_file(binding.ObjectFileRef.from_data(code.object_file))
    linker.finalize_object()
    return {name: Kernel(linker, name, arguments) for name, arguments in code.arguments.items()}
