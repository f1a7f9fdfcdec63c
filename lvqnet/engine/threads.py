"""Share a job among threads that live only as long as it does, so that forking stays safe."""

import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

import numba

from .cpu import WIDTH

Result = TypeVar("Result")

_WORK_PER_CALL = 150_000_000  # multiply-adds: few, to notice Ctrl-C and to even out the threads
WORK_PER_THREAD = 50_000_000  # less is done sooner than a thread starts
_ITEMS_PER_CALL = 512  # at least, since each call first copies the weights


def thread_limit() -> int:
    """Return the usable cores, capped by NUMBA_NUM_THREADS and OMP_NUM_THREADS."""
    limit = int(numba.config.NUMBA_NUM_THREADS)
    cap = os.environ.get("OMP_NUM_THREADS", "").split(",")[0]
    return max(1, min(limit, int(cap))) if cap.isdecimal() else limit


def slices(count: int, work_each: int, parts: int = 1) -> list[slice]:
    """Cut `count` items into short runs of whole blocks; into a multiple of `parts` runs."""
    longest = max(_WORK_PER_CALL // work_each, _ITEMS_PER_CALL)
    if parts == 1 and 0 < count <= longest:
        return [slice(0, count)]
    runs = parts * max(1, -(-count // (parts * longest)))
    length = WIDTH * max(1, -(-count // (WIDTH * runs)))
    return [slice(start, start + length) for start in range(0, count, length)]


def share_out(job: Callable[[slice], Result], count: int, work_each: int) -> list[Result]:
    """Call `job` on slices that cover `count` items, on as many threads as pay.

    Return what the calls gave, in any order.
    """
    threads = count * work_each // WORK_PER_THREAD
    if threads < 2:
        return [job(slice(0, count))] if count else []
    threads = min(threads, thread_limit())
    waiting = iter(slices(count, work_each, threads))

    def work() -> list[Result]:
        try:
            return [job(part) for part in waiting]
        finally:
            deque(waiting, maxlen=0)  # after Ctrl-C or an error, the others find nothing left

    if threads == 1:
        return work()
    with ThreadPoolExecutor(threads - 1) as pool:
        helpers = []
        with suppress(RuntimeError):  # a pool takes no work once the main thread has ended
            helpers = [pool.submit(work) for _ in range(threads - 1)]
        results = work()
    return results + [result for helper in helpers for result in helper.result()]
