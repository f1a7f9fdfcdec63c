"""Replays of runs whose networks real MATLAB saved. The files are not in the repository."""

import json

import numpy as np
import pytest
import scipy.io
from support import MATLAB_NETS, may_train_badly, needs_matlab_nets, with_settings

from lvqnet import ind2vec, iris_dataset, lvqnet, minmax, newlvq, rand, train

pytestmark = [needs_matlab_nets, may_train_badly, pytest.mark.usefixtures("both_paths")]

BUILD = {
    "coffee_sparse_targets.mat": lambda P: newlvq(minmax(P), 2, [0.5, 0.5], as_matlab=True),
    "coffee_12.mat": lambda P: newlvq(minmax(P), 2, [0.5, 0.5], as_matlab=True),
    "coffee_10.mat": lambda P: newlvq(minmax(P), 2, [0.5, 0.5], as_matlab=True),
    "ten_points_v6.mat": lambda P: newlvq(P, 4, [0.6, 0.4], as_matlab=True),
    "circuit_boards_v6.mat": lambda P: newlvq(P, 40, [1 / 3] * 3, as_matlab=True),
    "iris_30.mat": lambda P: lvqnet(50, as_matlab=True),
    "control_charts.mat": lambda P: lvqnet(72, as_matlab=True),
}


def recipe_of(file):
    return json.loads((MATLAB_NETS / "manifest.json").read_text())[file]["replay"]


def stored(file):
    """Return the file's variables and its network's fields, as SciPy reads them."""
    variables = scipy.io.loadmat(MATLAB_NETS / file)
    [network] = [v for v in variables.values() if isinstance(v, scipy.io.matlab.MatlabObject)]
    return variables, network[0, 0]


def data_of(file):
    recipe, (variables, network) = recipe_of(file), stored(file)
    if file == "iris_30.mat":
        return [array[:, np.r_[0:10, 50:60, 100:110]] for array in iris_dataset()]
    if "classes" in recipe:
        return network["inputs"][0, 0]["exampleInput"][0, 0], ind2vec(recipe["classes"])
    return variables[recipe["P"]], variables[recipe["T"]]


def replay_and_check(file):
    recipe, (P, T) = recipe_of(file), data_of(file)
    net = with_settings(BUILD[file](P), epochs=recipe["epochs"], goal=recipe["goal"])
    if "initial_W21" in recipe:
        net.IW[1, 1] = recipe["initial_W21"]
    if "divideFcn" in recipe:
        net.divideFcn = recipe["divideFcn"]
        net.divideParam = dict(zip(net.divideParam, recipe["ratios"], strict=True))
    net = train(net, P, T)
    assert np.array_equal(net.W21, stored(file)[1]["IW"][0, 0])
    assert np.array_equal(net.W32, stored(file)[1]["LW"][1, 0])
    assert net.tr.num_epochs == recipe["epochs_run"]
    if "best_validation_epoch" in recipe:  # only one file has MATLAB's record
        assert net.tr.best_epoch == recipe["best_validation_epoch"]


@pytest.mark.parametrize("file", BUILD)
def test_replay(file):
    rand(1, recipe_of(file)["skip_draws"])
    replay_and_check(file)


def test_two_runs_chained_on_one_stream():
    rand(1, recipe_of("coffee_12.mat")["skip_draws"])
    replay_and_check("coffee_12.mat")
    replay_and_check("coffee_10.mat")
