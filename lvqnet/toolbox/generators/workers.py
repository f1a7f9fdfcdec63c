"""Telling when a process has begun to work for another, and so needs its own random stream."""

import inspect
import sys
from typing import Any


def is_at_work_for_a_parent() -> bool:
    """Say whether this is a worker of multiprocessing, or of a pool built on it, past its imports.

    A worker that is not forked imports the user's modules again. Their top-level lines, such as
    ``rng(0)`` and the draws that make the data, should do what they did in the parent.
    """
    processes: Any = sys.modules.get("multiprocessing.process")  # every worker has it loaded
    if not hasattr(processes, "parent_process") or processes.parent_process() is None:
        return False
    frame = inspect.currentframe()
    while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
        frame = frame.f_back
    return frame is None
