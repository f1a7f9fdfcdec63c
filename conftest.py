"""Shared by the tests and by the examples in the docstrings and docs."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

import lvqnet
from lvqnet.engine import dispatch, loading

os.environ["MPLBACKEND"] = "Agg"
# The engine's machine code is kept from one run of the tests to the next, but not among the user's.
os.environ["LVQNET_CACHE_DIR"] = str(Path(__file__).with_name(".pytest_cache"))

collect_ignore = ["lvqnet/engine/kernels"]  # no examples there, and importing it needs numba
if find_spec("numba") is None:
    collect_ignore += [
        f"lvqnet/engine/{name}.py" for name in ("cache", "compiling", "cpu", "linking")
    ]
    collect_ignore += ["tests/engine/test_starting.py", "tests/engine/test_tiles.py"]


@pytest.fixture(autouse=True)
def fresh_start(tmp_path, monkeypatch):
    lvqnet.rng("default")
    monkeypatch.chdir(tmp_path)
    yield
    if "matplotlib.pyplot" in sys.modules:
        sys.modules["matplotlib.pyplot"].close("all")


@pytest.fixture
def force(monkeypatch):
    """Give a function that sends every job to one path, whatever its size.

    The paths are the "core", the "plain" kernels, and the whole "engine" with its tuned kernels.
    """

    def send_to(name):
        def choose(paths, is_forecast=False):
            path = paths[{"core": 0, "plain": 1, "engine": -1}[name]]
            if not loading.load(*path.parts):
                pytest.skip("no numba")
            return path.name

        monkeypatch.setattr(dispatch, "choose", choose)
        monkeypatch.setattr(
            dispatch, "has_array_kernels", lambda: name == "engine" and loading.load("arrays")
        )

    return send_to


@pytest.fixture(params=["core", "engine"])
def both_paths(request, force):
    force(request.param)
