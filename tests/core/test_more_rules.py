"""LVQ2.1, LVQ3, OLVQ1, GLVQ and decay. test_exactness.py compares them with the naive reference."""

import json
from pathlib import Path

import numpy as np
import pytest
from support import blobs, with_settings

from lvqnet import (
    Network,
    adapt,
    ind2vec,
    iris_dataset,
    learnglvq,
    learnlv3,
    learnlv20,
    learnlv21,
    learnolv1,
    load,
    lvqnet,
    save,
    train,
)  # fmt: skip

R_CLASS = json.loads((Path(__file__).parents[1] / "data" / "r_class.json").read_text())


@pytest.mark.parametrize(
    ("classes", "p", "lv21", "lv3"),
    [
        ([1, 2], 4, [2, 2.5], [2, 2.5]),
        ([2, 1], 4, [-2, -2.5], [-2, -2.5]),
        ([2, 1], 1, [0, 0], [0, 0]),  # outside the window
        ([1, 1], 1, [0, 0], [0.125, -1]),
        ([2, 2], 4, [0, 0], [0, 0]),
    ],
)
def test_lvq21_and_lvq3_by_hand(classes, p, lv21, lv3):
    sample = [[0], [9]], ind2vec(classes, 2), [p], [1, 0]
    assert learnlv21(*sample, lr=0.5)[:, 0].tolist() == lv21
    assert learnlv3(*sample, lr=0.5, epsilon=0.25)[:, 0].tolist() == lv3


@pytest.mark.parametrize(
    ("t", "rate", "move", "next_rate"),
    [
        ([1, 0], 0.25, 1, 0.2),
        ([0, 1], 0.2, -0.8, 0.25),
        ([0, 1], 0.25, -1, 0.3),
        ([1, 0], 0, 1.2, 0.3 / 1.3),
    ],
)
def test_olvq1_by_hand(t, rate, move, next_rate):
    rates = np.array([rate, 0.1])
    dW21, new_rates = learnolv1([[0], [9]], np.eye(2), [4], t, state=rates)
    assert (dW21[:, 0].tolist(), new_rates.tolist()) == ([move, 0], [next_rate, 0.1])
    assert rates[0] == rate


def test_olvq1_rates_travel_with_the_network():
    (P, T), snapshots = blobs(), []
    net = with_settings(lvqnet(6, 0.3, "learnolv1"), epochs=20)
    net = train(net, P, T, callback=snapshots.append)
    assert np.array_equal(net.learnState, snapshots[net.tr.best_epoch - 1].learnState)
    assert not np.array_equal(net.learnState, snapshots[-1].learnState)
    save(net, "net.mat")
    in_two_goes = adapt(adapt(load("net.mat"), P[:, :40], T[:, :40]), P[:, 40:], T[:, 40:])
    assert np.array_equal(in_two_goes.W21, adapt(net, P, T).W21)


def test_glvq_by_hand():
    # a = 9 and b = 1, so mu = 0.8; this steepness makes the sigmoid 0.75 and its slope 0.75.
    dW21 = learnglvq([[0], [4], [-9]], ind2vec([1, 2, 1]), [3], [1, 0], 1, np.log(3) / 0.8)
    assert dW21[:, 0] == pytest.approx([0.75 * 0.1 * 3, -0.75 * 0.9 * -1, 0])


@pytest.mark.parametrize(("steepness", "persistence"), [(2, 0), (16, 0), (16, 0.5), (5, 1)])
def test_glvq_follows_the_numerical_gradient(steepness, persistence):
    random, classes = np.random.default_rng(1), np.array([1, 2, 3, 1, 2, 3])
    W21, p = random.normal(size=(6, 9)), random.normal(size=9)

    def cost(W):
        squares = ((W - p) ** 2).sum(axis=1)
        a, b = squares[classes == 2].min(), squares[classes != 2].min()
        z = steepness * (a - b) / (a + b)
        f = (1 - persistence) * 4 / (1 + np.exp(-z)) + persistence * np.log1p(np.exp(z))
        return f / steepness, a + b

    nudges = 1e-6 * np.eye(W21.size).reshape(-1, *W21.shape)
    gradient = np.array([(cost(W21 + h)[0] - cost(W21 - h)[0]) / 2e-6 for h in nudges])
    dW21 = learnglvq(W21, ind2vec(classes), p, [0, 1, 0], 0.1, steepness, persistence)
    assert np.abs(dW21).max() > 1e-4
    assert dW21.ravel() == pytest.approx(-0.1 * cost(W21)[1] / 4 * gradient, abs=1e-8)


@pytest.mark.parametrize(
    ("theirs", "ours"), [("olvq1", "learnolv1"), ("lvq2", "learnlv21"), ("lvq3", "learnlv3")]
)
def test_equal_to_rs_class_package(theirs, ours, both_paths):
    net = Network(R_CLASS["start"], ind2vec(R_CLASS["classes"]))
    net.learnFcn, net.trainFcn = ours, "trainc"
    if ours != "learnolv1":
        bound = (0.7 / 1.3) ** 0.5  # R applies its window of 0.3 to squared distances
        net.learnParam = {"lr": 0.03, "window": (1 - bound) / (1 + bound)}
        net.trainParam.decay = "linear"
    P, T = (array[:, np.array(R_CLASS["order_from_1"]) - 1] for array in iris_dataset())
    assert train(with_settings(net, epochs=1, goal=-1), P, T).W21.tolist() == R_CLASS[theirs]


@pytest.mark.parametrize(
    ("classes", "p", "moves"),
    [([2, 1], 4, [-2, -2.5]), ([2, 1], 1, [0, 0]), ([1, 2], 4, [0, 0]), ([2, 2], 4, [0, 0])],
)
def test_kohonens_first_lvq2_by_hand(classes, p, moves):
    assert learnlv20([[0], [9]], ind2vec(classes, 2), [p], [1, 0], 0.5)[:, 0].tolist() == moves


def test_a_decay_factor_by_hand(both_paths):
    net = with_settings(Network([[0]], [[1]]), epochs=3, goal=None, keep="last", decay=0.5)
    net.learnParam.lr = 0.5
    net = train(net, [64], [1])
    assert (net.W21.item(), net.learnParam.lr) == (32 + 8 + 3, 0.5)


def test_decay_needs_an_end():
    with pytest.raises(ValueError, match=r"finite trainParam\.epochs"):
        train(with_settings(lvqnet(6), epochs=np.inf, decay="linear"), *blobs())
