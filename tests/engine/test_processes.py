"""The engine in company: threads, workers, and Ctrl-C."""

import os
import signal
import subprocess
import sys
import threading
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import ROOT, blobs, from_midpoint, may_train_badly, output_of, with_settings

from lvqnet import lvqnet, train
from lvqnet.engine import threads

P, T = blobs(6000, 40, spread=4)  # enough to be shared among threads
pytestmark = may_train_badly


@pytest.fixture(autouse=True)
def on_the_engine(force):
    force("engine")


@pytest.fixture
def four_cores(monkeypatch):
    monkeypatch.setattr(threads, "thread_limit", lambda: 4)
    monkeypatch.setattr(threads, "_pools", {})


def weights(seed, P=P):
    net = with_settings(lvqnet(150), epochs=2, keep="last")
    net.initFcn = "sample"
    net = train(net, P, T, rng=seed)
    return net.W21.tobytes() + net(P).tobytes()


def test_threads_slices_and_memory_order_change_nothing(monkeypatch):
    expected = weights(1)
    monkeypatch.setattr(threads, "WORK_PER_THREAD", 1000)
    for count, work in [(1, 10**9), (3, 10**6), (7, 10**5)]:
        monkeypatch.setattr(threads, "thread_limit", lambda count=count: count)
        monkeypatch.setattr(threads, "_WORK_PER_CALL", work)
        assert weights(1) == weights(1, np.asfortranarray(P)) == expected


def test_training_from_several_threads():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(weights, range(4))) == list(map(weights, range(4)))


def test_thread_limits(monkeypatch):
    expected = weights(1)

    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threads, "_pools", {})
    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert weights(1) == expected
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    assert threads.thread_limit() == 1


@pytest.mark.parametrize("failing", [0, 512])
@pytest.mark.parametrize("failure", [KeyboardInterrupt, MemoryError, RuntimeError])
def test_a_failure_on_any_thread_is_raised_and_leaves_nothing_running(failure, failing, four_cores):
    running = set()

    def job(part):
        if part.start == failing:
            time.sleep(0.01)
            raise failure
        running.add(part.start)
        time.sleep(0.03)
        running.remove(part.start)

    with pytest.raises(failure):
        threads.share_out(job, 4096, 10**9)
    assert not running
    assert sorted(threads.share_out(lambda part: part.start, 1024, 10**9)) == [0, 256, 512, 768]


def test_a_job_does_not_wait_for_helpers_that_another_job_holds(four_cores):
    all_are_held, release = threading.Barrier(5, timeout=30), threading.Event()

    def hold(part):
        all_are_held.wait()
        return release.wait(30)

    with ThreadPoolExecutor(1) as other:
        held = other.submit(threads.share_out, hold, 2048, 10**9)
        all_are_held.wait()
        workers = threads.share_out(lambda part: threading.current_thread(), 2048, 10**9)
        release.set()
    assert workers == [threading.current_thread()] * 4
    assert held.result() == [True] * 4


@pytest.mark.skipif(sys.platform != "linux", reason="fork is safe on Linux only")
def test_the_helpers_end_before_a_fork_and_both_sides_get_new_ones():
    code = """
import os, threading
from lvqnet.engine import threads
threads.thread_limit, both = lambda: 2, threading.Barrier(2, timeout=30)
def share():
    return sorted(threads.share_out(lambda part: both.wait(), 1024, 10**9))
share()
before, child = threading.active_count(), os.fork()
if child:
    os.wait()
print(before, threading.active_count(), share())
"""
    assert output_of("-c", code) == "2 1 [0, 1]\n" * 2


@pytest.mark.skipif(sys.platform != "linux", reason="fork is safe on Linux only")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers(method):
    code = f"""
import multiprocessing, sys
sys.path.insert(0, {str(ROOT / "tests")!r})
sys.path.insert(0, {str(ROOT / "tests" / "engine")!r})
from test_processes import weights
expected = [weights(1), weights(2)]
with multiprocessing.get_context({method!r}).Pool(2) as pool:
    print(pool.map(weights, [1, 2]) == expected)
"""
    assert output_of("-c", code) == "True\n"


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
@pytest.mark.parametrize("call", ["adapt(net, P, T)", "train(net, P, T)"])
def test_ctrl_c_interrupts_a_pass_that_would_take_minutes(call):
    code = f"""
import signal
import numpy as np
from lvqnet import Network, adapt, ind2vec, rand, train
signal.signal(signal.SIGINT, signal.default_int_handler)
from lvqnet.engine import loading
loading.load("tuned_search", "tuned_epoch", "arrays")
net, P = Network(rand(200_000, 16), ind2vec([1, 2] * 100_000)), rand(16, 2_000_000)
T, before = ind2vec([1, 2] * 1_000_000), net.W21.copy()
try:
    print("started", flush=True)
    {call}
except KeyboardInterrupt:
    print("unchanged:", np.array_equal(net.W21, before))
"""
    command = [sys.executable, "-c", code]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "started\n"
            time.sleep(1.5)
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=30)[0] == "unchanged: True\n"
        finally:
            child.kill()


def test_no_matrix_of_neurons_by_samples_is_built():
    weights(0)
    tracemalloc.start()
    train(with_settings(from_midpoint(lvqnet(3000)), epochs=1), P, T)(P)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3000 * P.shape[1]  # less than one byte an entry
