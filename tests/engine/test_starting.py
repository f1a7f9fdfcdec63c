"""When the engine starts, and everything that can go wrong as it does."""

import errno
import os
import shutil
import subprocess
import sys
import warnings
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest
from support import ROOT, blobs, output_of, run_python

from lvqnet import engine, lvqnet, train
from lvqnet.core.layers import Layers
from lvqnet.engine import cache, compiling, cpu, dispatch, loading
from lvqnet.engine.dispatch import Size
from lvqnet.engine.loading import COMPILE_SECONDS

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX's signals or permissions")

PRELUDE = """
import sys, numpy as np
from lvqnet import Network, iris_dataset, lvqnet, train
from lvqnet.engine import loading
def iris(epochs=50):
    net = lvqnet(10, as_matlab=True)
    net.trainParam.epochs = epochs
    return train(net, *iris_dataset(), rng=0)
def large_sim(Q=3_000_000):
    return Network(np.arange(400)[:, None], np.eye(400)).classify(np.arange(Q) % 400)[-1]
"""


@pytest.fixture(scope="module")
def plain_code():
    assert loading.load("plain_search")
    return cache.read("plain_search")


@pytest.fixture
def new_process(monkeypatch, tmp_path, plain_code):
    """Make this process look as if it had just started, with an empty cache."""
    monkeypatch.setenv("LVQNET_CACHE_DIR", str(tmp_path))
    for name in ("loaded", "not_on_disk", "unusable", "lost_by_earlier_runs"):
        monkeypatch.setattr(loading, name, type(getattr(loading, name))())
    monkeypatch.setattr(engine.calls, "loaded", loading.loaded)
    monkeypatch.setattr(loading, "_has_warned", False)
    monkeypatch.setattr(dispatch, "_lost", defaultdict(float))


def large_job():
    """Return whether a search that is worth a compile came out right."""
    layers = Layers(np.arange(400.0)[:, None], np.ones(400, int), 1, np.zeros(400))
    engine.expect(layers, len, 0, searches=10**7)
    return engine.winners(layers, np.arange(400.0)[None]).tolist() == list(range(400))


def compiler_prints(monkeypatch, text, status):
    Path("printed").write_text(text)
    program = f"print(open('printed').read()); raise SystemExit({status})"
    monkeypatch.setattr(compiling, "_PROGRAM", program)


def test_import_loads_nothing_heavy():
    code = "import sys; from lvqnet import lvqnet, sim, train; print(*sys.modules)"
    heavy = {"numba", "llvmlite", "scipy", "matplotlib", "tqdm", "sklearn"}
    assert not heavy & set(output_of("-c", code).split())


def test_a_small_job_compiles_nothing(tmp_path):
    code = PRELUDE + "print(iris().tr.perf[-1].round(4), loading.loaded)"
    assert output_of("-c", code, LVQNET_CACHE_DIR=str(tmp_path)) == "0.0489 {}\n"


def test_the_usual_job_compiles_the_plain_parts_once_and_never_imports_numba(tmp_path):
    code = "import sys; sys.stderr.isatty = lambda: True" + PRELUDE
    code += "print(iris(2000).W21.tobytes().hex(), *sorted(loading.loaded), 'numba' in sys.modules)"
    first, second = (run_python("-c", code, LVQNET_CACHE_DIR=str(tmp_path)) for _ in range(2))
    assert first.stdout == second.stdout
    assert first.stdout.split()[1:] == ["plain_epoch", "plain_search", "False"]
    assert (first.stderr.count("compiling"), second.stderr.count("compiling")) == (1, 0)
    assert len(list((tmp_path / "lvqnet").iterdir())) == 2


@pytest.fixture
def pretend(monkeypatch, new_process):
    """Give the set of parts that are on the disk, in a process that only pretends to load them."""
    on_disk = set()

    def load(*parts, may_compile):
        loading.not_on_disk.update(set(parts) - on_disk)
        loading.loaded.update({part: {} for part in parts if may_compile or part in on_disk})
        return set(parts) <= set(loading.loaded)

    monkeypatch.setattr(loading, "load", load)
    return on_disk


@pytest.mark.parametrize(
    ("S1", "R", "updates", "first_run", "later_run"),
    [
        (10, 4, 150, "core", "core"),
        (10, 4, 15_000, "core", "plain"),
        (20, 8, 700_000, "plain", "plain"),
        (1000, 32, 10**7, "tuned", "tuned"),
    ],
)
def test_the_path_follows_the_size_of_the_job(S1, R, updates, first_run, later_run, pretend):
    job = dispatch.training(Size(S1, R, 2, 0, 0), "learnlv1", updates, updates)
    assert dispatch.choose(job) == first_run
    loading.loaded.clear()
    loading.not_on_disk.clear()
    pretend.update(COMPILE_SECONDS if later_run == "tuned" else ["plain_epoch", "plain_search"])
    assert dispatch.choose(job) == later_run


def test_many_small_calls_move_to_each_faster_path_once_that_pays(pretend):
    job = dispatch.training(Size(300, 32, 2, 0, 0), "learnlv1", 2000)
    paths = [dispatch.choose(job) for _ in range(5000)]
    assert paths == sorted(paths)  # core, plain, tuned
    assert 2 < paths.index("plain") < 20 < 200 < paths.index("tuned")


def test_a_program_that_is_run_again_and_again_compiles_once_that_pays(tmp_path):
    code = PRELUDE + "print(iris(400).W21.tobytes().hex(), 'plain_epoch' in loading.loaded)"
    settings = {"LVQNET_CACHE_DIR": str(tmp_path), "OMP_NUM_THREADS": "1"}
    runs = [output_of("-c", code, **settings).split() for _ in range(3)]
    weights, compiled = zip(*runs, strict=True)
    assert len(set(weights)) == 1
    assert compiled == ("False", "True", "True")
    assert not list(tmp_path.glob("*/*.lost"))


def test_a_short_run_records_no_loss(tmp_path):
    output_of("-c", PRELUDE + "iris()", LVQNET_CACHE_DIR=str(tmp_path))
    assert not list(tmp_path.iterdir())


@posix_only
def test_losses_add_up_but_only_in_a_private_folder(new_process):
    assert cache.losses() == {}
    for _ in range(2):
        cache.add_losses({"tuned": 1.5})
    cache.folder().chmod(0o777)
    cache.add_losses({"tuned": 1.5})
    assert cache.losses() == {}
    cache.folder().chmod(0o700)
    assert cache.losses() == {"tuned": pytest.approx(3)}


@pytest.mark.parametrize("how", ["missing", "disabled"])
def test_everything_works_in_silence_without_numba(how):
    code = "import sys; sys.modules.update(numba=None, llvmlite=None)" if how == "missing" else ""
    code += (
        PRELUDE
        + "print(loading.load('plain_search'), iris().tr.perf[-1].round(4), large_sim(40_000))"
    )
    disabled = {"NUMBA_DISABLE_JIT": "1"} if how == "disabled" else {}
    assert output_of("-W", "error", "-c", code, **disabled) == "False 0.0489 400\n"


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's prctl")
def test_the_core_finishes_where_new_executable_memory_is_forbidden(plain_code):
    code = """
import ctypes
PR_SET_MDWE, PR_MDWE_REFUSE_EXEC_GAIN = 65, 1
if ctypes.CDLL(None).prctl(PR_SET_MDWE, *map(ctypes.c_ulong, (PR_MDWE_REFUSE_EXEC_GAIN, 0, 0, 0))):
    sys.exit("no MDWE")
print(large_sim(40_000), large_sim(40_000), loading.loaded)
"""
    done = run_python("-c", PRELUDE + code)
    if "no MDWE" in done.stderr:
        pytest.skip("needs Linux 6.3")
    assert (done.returncode, done.stdout) == (0, "400 400 {}\n")
    assert done.stderr.count("executable memory") == 1


def warnings_of_two_large_jobs():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert large_job() and large_job()
    return [str(warning.message) for warning in caught]


def test_a_numba_that_has_moved_a_name_costs_one_warning(new_process, monkeypatch):
    moved = "import numba.extending; del numba.extending.register_jitable\nfrom lvqnet"
    monkeypatch.setattr(compiling, "_PROGRAM", compiling._PROGRAM.replace("from lvqnet", moved))
    [message] = warnings_of_two_large_jobs()
    assert "cannot import name 'register_jitable'" in message
    assert not loading.loaded


@pytest.mark.parametrize(("text", "status"), [("", 139), ("no code", 0), ('["other", "", {}]', 0)])
def test_so_does_a_compiler_that_crashes_or_is_not_ours(text, status, new_process, monkeypatch):
    compiler_prints(monkeypatch, text, status)
    [message] = warnings_of_two_large_jobs()
    assert "could not start its compiled engine" in message
    P, T = blobs()
    net = lvqnet(6)
    net.trainParam.epochs = 3
    assert train(net, P, T).tr.perf.size == 4


def test_a_part_that_fails_leaves_the_others_usable(new_process, plain_code, monkeypatch):
    compiler_prints(monkeypatch, plain_code.to_json(), "int('tuned' in __import__('sys').argv[1])")
    with pytest.warns(UserWarning, match="could not start"):
        assert not loading.load("tuned_search", "plain_search")
    assert (list(loading.loaded), loading.unusable) == (["plain_search"], {"tuned_search"})


@pytest.mark.parametrize("fault", ["full disk", "no folder"])
def test_so_does_a_cache_that_cannot_be_written(fault, new_process, plain_code, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    if fault == "full disk":
        monkeypatch.setattr(os, "replace", full)
    else:
        cache.folder().touch()
    compiler_prints(monkeypatch, plain_code.to_json(), 0)
    [message] = warnings_of_two_large_jobs()
    assert "LVQNET_CACHE_DIR" in message
    assert "plain_search" in loading.loaded
    assert fault == "no folder" or not list(cache.folder().iterdir())


def test_a_damaged_file_counts_as_missing_and_is_replaced(new_process, plain_code, monkeypatch):
    cache.write("plain_search", plain_code)
    [path] = cache.folder().iterdir()
    whole = path.read_bytes()
    shutil.copy(path, str(path).replace("plain_search", "distances"))
    assert (cache.read("plain_search"), cache.read("distances")) == (plain_code, None)
    for damaged in (b"", whole[:-1], whole[:500] + b"\xff" + whole[501:], whole[64:]):
        path.write_bytes(damaged)
        assert cache.read("plain_search") is None
    compiler_prints(monkeypatch, plain_code.to_json(), 0)
    assert loading.load("plain_search") and path.read_bytes() == whole


@posix_only
def test_code_that_others_could_have_written_is_not_read(new_process, plain_code, monkeypatch):
    cache.write("plain_search", plain_code)
    [path] = cache.folder().iterdir()
    assert (cache.folder().stat().st_mode & 0o777, path.stat().st_mode & 0o777) == (0o700, 0o600)
    path.chmod(0o606)
    assert cache.read("plain_search") is None
    path.chmod(0o600)
    cache.folder().chmod(0o770)
    assert cache.read("plain_search") is None
    with pytest.raises(PermissionError):
        cache.write("plain_search", plain_code)
    cache.folder().chmod(0o755)
    assert cache.read("plain_search") == plain_code
    monkeypatch.setattr(os, "geteuid", lambda: 1001)
    owned_by = {
        uid: os.stat_result((0o644, 0, 0, 0, uid, 0, 0, 0, 0, 0)) for uid in (0, 1001, 1002)
    }
    assert [uid for uid in owned_by if cache._is_private(owned_by[uid])] == [0, 1001]


@posix_only
def test_compile_all_fills_the_cache_for_everyone_and_clears_the_rest(
    new_process, plain_code, monkeypatch
):
    compiler_prints(monkeypatch, plain_code.to_json(), 0)
    cache.add_losses({"tuned": 1.5})
    for name in ("pairs-0123456789abcdef0123.code", "notes.txt"):
        (cache.folder() / name).touch()
    folder = loading.compile_all()
    assert {path.name.split("-")[0] for path in folder.iterdir()} == {*COMPILE_SECONDS, "notes.txt"}
    assert {path.stat().st_mode & 0o777 for path in folder.glob("*.code")} == {0o644}
    assert folder.stat().st_mode & 0o777 == 0o755

    def read_only(*_, **__):  # root may write whatever the mode says
        raise OSError(errno.EROFS, "Read-only file system")

    compiler_prints(monkeypatch, "no compiler is needed now", 1)
    for owner, name in [(Path, "chmod"), (Path, "mkdir"), (Path, "unlink"), (os, "replace")]:
        monkeypatch.setattr(owner, name, read_only)
    assert loading.compile_all() == folder
    assert loading.load("plain_search", may_compile=False)


def test_compile_all_raises_what_a_job_would_only_warn_of(new_process, monkeypatch):
    compiler_prints(monkeypatch, "out of memory", 1)
    with pytest.raises(RuntimeError, match="out of memory"):
        loading.compile_all()
    cache.folder().rmdir()
    cache.folder().touch()
    with pytest.raises(FileExistsError):
        loading.compile_all()
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    with pytest.raises(RuntimeError, match="needs numba"):
        loading.compile_all()


def test_the_key_follows_the_cpu_the_versions_and_the_source(monkeypatch):
    def key():
        return cache.key.__wrapped__()

    shutil.copytree(ROOT / "lvqnet" / "engine", "engine")
    shutil.copytree(ROOT / "lvqnet" / "core", "core")
    monkeypatch.setattr(cache, "_ENGINE", Path("engine"))
    keys = [key()]
    assert keys == [cache.key()]
    for source in ("core/rules.py", "engine/kernels/plain.py", "engine/linking.py"):
        Path(source).write_text("")
        keys.append(key())
    for owner, name in [(cpu, "FEATURES"), (cpu, "NAME"), (cache.llvmlite, "__version__")]:
        monkeypatch.setattr(owner, name, "other")
        keys.append(key())
    assert len(set(keys)) == len(keys)
    assert any(name.startswith("numba-0.") for name in cache._numba_version())


def test_a_frozen_program_compiles_in_its_own_process(tmp_path):
    code = "import sys; sys.frozen = True" + PRELUDE
    code += (
        "print(loading.load('plain_search'), iris().tr.perf[-1].round(4), 'numba' in sys.modules)"
    )
    assert output_of("-c", code, LVQNET_CACHE_DIR=str(tmp_path)) == "True 0.0489 True\n"


def test_ctrl_c_ends_the_compilers_and_the_next_job_can_start_them(new_process, monkeypatch):
    started = []

    def interrupt(process, timeout):
        started.append(process)
        raise KeyboardInterrupt

    monkeypatch.setattr(subprocess.Popen, "communicate", interrupt)
    with pytest.raises(KeyboardInterrupt):
        loading.load("tuned_search")
    assert started[0].poll() not in (None, 0)
    assert not loading.unusable


@pytest.mark.skipif(sys.platform != "linux", reason="fork is safe on Linux only")
def test_a_fork_during_another_threads_first_sim(plain_code):
    code = """
import os, signal, threading, time
threading.Thread(target=large_sim).start()
while "llvmlite" not in sys.modules:
    time.sleep(0.0001)
if os.fork() == 0:
    signal.alarm(60)
    print(large_sim(), flush=True)
    os._exit(0)
os.wait()
"""
    assert output_of("-c", PRELUDE + code) == "400\n"
