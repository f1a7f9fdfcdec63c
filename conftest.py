"""Shared by the tests and by the examples in the docstrings and docs."""

import os
import sys

import pytest

import lvqnet

os.environ["MPLBACKEND"] = "Agg"


@pytest.fixture(autouse=True)
def fresh_start(tmp_path, monkeypatch):
    lvqnet.rng(0)
    monkeypatch.chdir(tmp_path)
    yield
    if "matplotlib.pyplot" in sys.modules:
        sys.modules["matplotlib.pyplot"].close("all")
