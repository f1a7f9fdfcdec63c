"""Small data sets and shortcuts that several test files use."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from lvqnet import ind2vec, newlvq

ROOT = Path(__file__).parent.parent
MATLAB_NETS = Path(os.environ.get("LVQNET_MATLAB_NETS", ROOT.parent / "shared" / "matlab_nets"))
needs_matlab_nets = pytest.mark.skipif(
    not MATLAB_NETS.is_dir(), reason="no networks saved by MATLAB: see matlab_reference/README.md"
)

TEN_P = np.array([[-3.0, -2, -2, 0, 0, 0, 0, 2, 2, 3], [0, 1, -1, 2, 1, -1, -2, 1, -1, 0]])
TEN_T = ind2vec([1, 1, 1, 2, 2, 2, 2, 1, 1, 1])


# For tests about something else, whose rough networks rightly get `train`'s warning.
may_train_badly = pytest.mark.filterwarnings(
    "ignore:(The trained network never outputs|Training diverged)"
)


def ten_point_net(**settings):
    return with_settings(newlvq(TEN_P, 4, [0.6, 0.4]), **settings)


def from_midpoint(net):
    net.initFcn = "midpoint"
    return net


def with_settings(net, **settings):
    net.trainParam.update(settings)
    return net


def blobs(Q=90, R=2, S2=3, spread=1.0, seed=0):
    random = np.random.default_rng(seed)
    classes = np.arange(Q) % S2
    P = random.normal(size=(R, S2))[:, classes] + spread * random.normal(size=(R, Q))
    return P, ind2vec(classes + 1)


def counts(net):
    return net.W32.sum(axis=1).tolist()


def run_python(*arguments, timeout=240, **environment):
    """Run a fresh interpreter. An environment variable given as None is removed."""
    merged = {**os.environ, "PYTHONPATH": str(ROOT), **environment}
    env = {name: value for name, value in merged.items() if value is not None}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=timeout)


def output_of(*arguments, **options):
    result = run_python(*arguments, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def drawn(ax, gid):
    [artist] = ax.findobj(lambda artist: artist.get_gid() == gid)
    return artist
