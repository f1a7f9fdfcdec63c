"""Share a job among threads. They are kept for the next job, and ended before a fork."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import tee
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Work is counted in multiply-adds. Short calls let Python notice Ctrl-C, and even out the threads.
_WORK_PER_CALL = 300_000_000
WORK_PER_THREAD = 25_000_000  # less work than this is done before another thread would wake
_ITEMS_PER_CALL = 512  # at least, since each call first copies the weights
_BLOCK = 32  # samples: a whole number of the blocks that the kernels take, on any CPU
_THREAD_SETTINGS = "NUMBA_NUM_THREADS", "OMP_NUM_THREADS"

_pools: dict[int, ThreadPoolExecutor] = {}  # by size; a thread wakes sooner than it starts


def _end_threads() -> None:
    for pool in list(_pools.values()):
        pool.shutdown(cancel_futures=True)
    _pools.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_end_threads, after_in_child=_pools.clear)


def thread_limit() -> int:
    """Return the usable cores, capped by NUMBA_NUM_THREADS and OMP_NUM_THREADS."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    caps = [os.environ.get(name, "").split(",")[0] for name in _THREAD_SETTINGS]
    return max(1, min([cores or 1, *(int(cap) for cap in caps if cap.isdecimal())]))


def slices(count: int, work_each: int, parts: int = 1) -> list[slice]:
    """Cut `count` items into short runs of whole blocks; into a multiple of `parts` runs."""
    longest = max(_WORK_PER_CALL // work_each, _ITEMS_PER_CALL)
    if parts == 1 and 0 < count <= longest:
        return [slice(0, count)]
    runs = parts * max(1, -(-count // (parts * longest)))
    length = _BLOCK * max(1, -(-count // (_BLOCK * runs)))
    return [slice(start, start + length) for start in range(0, count, length)]


def share_out(job: Callable[[slice], Result], count: int, work_each: int) -> list[Result]:
    """Call `job` on slices that cover `count` items, on as many threads as pay.

    Return what the calls gave. It must do no harm to call `job` twice on a slice.
    """
    threads = count * work_each // WORK_PER_THREAD
    if threads < 2:
        return [job(slice(0, count))] if count else []
    # This thread takes more, since the others must wake first, and so it rarely has to wait.
    lead = WORK_PER_THREAD // 2 // work_each // _BLOCK * _BLOCK
    first, *others = slices(count - lead, work_each, min(threads, thread_limit()))
    parts = [slice(0, first.stop + lead), *(slice(x.start + lead, x.stop + lead) for x in others)]
    return parallel_map(job, parts)


def parallel_map(job: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Return `job(item)` for each item, using every core. A job may be called twice on an item."""
    if helpers := thread_limit() - 1:
        offered, items = tee(items)
        with suppress(RuntimeError):  # no thread would start, or the pool has been ended
            return _with_helpers(job, offered, helpers)
    return [job(item) for item in items]


def _with_helpers(job: Callable[[Item], Result], items: Iterator[Item], size: int) -> list[Result]:
    """Offer all but the first item to a pool. From the other end, take back each not yet begun."""
    pool = _pools.get(size) or _pools.setdefault(size, ThreadPoolExecutor(size, "lvqnet"))
    try:
        own = next(items)
        offers = [(item, pool.submit(job, item)) for item in items]
        first = job(own)
        others = [job(item) if offer.cancel() else offer.result() for item, offer in offers[::-1]]
        return [first, *reversed(others)]
    except BaseException:  # Ctrl-C too: nothing may go on writing once the call has ended
        _pools.pop(size, None)
        pool.shutdown(cancel_futures=True)
        raise
