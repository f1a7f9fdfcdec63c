"""Compile parts of the engine, each in a Python process of its own.

The user's process then never imports numba. The parts compile side by side, Ctrl-C ends them
cleanly, and a compiler that crashes does not take the job with it.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from . import cache
from .linking import MachineCode

_PROGRAM = """
import gc, os, sys
gc.disable()
part, *sys.path = sys.argv[1:]
sys.modules["scipy"] = None  # numba would import its linear algebra, which no kernel uses
from lvqnet.engine.kernels.build import machine_code
print("\\n" + machine_code(part).to_json(), flush=True)
os._exit(0)
"""
_PATIENCE = 600  # seconds


@contextmanager
def compilers(parts: list[str], here: bool) -> Iterator[list[Callable[[], MachineCode]]]:
    """Start to compile. Yield a function for each part, which waits for its machine code.

    `here` is for a program that cannot start a second Python, and must compile in its own process.
    """
    if here:
        from .kernels.build import machine_code

        yield [partial(machine_code, part) for part in parts]
        return
    with ExitStack() as stack:
        processes = []
        for part in parts:
            processes.append(stack.enter_context(_start(part)))
            stack.callback(processes[-1].kill)
        yield [partial(_result, process) for process in processes]


def _start(part: str) -> "subprocess.Popen[bytes]":
    path = [folder for folder in sys.path if folder and isinstance(folder, str)]
    if (ours := str(Path(__file__).parents[2])) not in path:  # as when it is the working folder
        path.insert(0, ours)
    environment = {name: os.environ[name] for name in os.environ if not name.startswith("NUMBA_")}
    environment["NUMBA_OPT"] = "0"  # `build` optimises once, where numba would at every function
    environment["OPENBLAS_NUM_THREADS"] = "1"
    return subprocess.Popen(
        [sys.executable, "-W", "ignore", "-c", _PROGRAM, part, *path],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=environment,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _result(process: "subprocess.Popen[bytes]") -> MachineCode:
    output = process.communicate(timeout=_PATIENCE)[0].decode(errors="replace")
    last_line = output.strip().rpartition("\n")[2]
    if process.returncode != 0:
        raise RuntimeError(last_line or f"the compiler ended with status {process.returncode}")
    code = MachineCode.from_json(last_line)
    if code.key != cache.key():
        raise RuntimeError("lvqnet or numba has been replaced since this program started")
    return code
