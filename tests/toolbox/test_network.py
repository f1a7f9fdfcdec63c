import copy
import pickle

import numpy as np
import pytest
from support import TEN_P, TEN_T, blobs, ten_point_net

from lvqnet import (
    Network,
    adapt,
    compet,
    fitlvq,
    init,
    iris_dataset,
    lvqnet,
    negdist,
    scores,
    sim,
    train,
)
from lvqnet.toolbox.network import with_temperature


def test_worked_example():
    W21, W32, p = [[2, 2], [1, 5], [6, 4]], [[1, 1, 0], [0, 0, 1]], [2, 3]
    assert negdist(W21, p)[:, 0].tolist() == [-1, -np.sqrt(5), -np.sqrt(17)]
    assert compet(negdist(W21, p))[:, 0].tolist() == [1, 0, 0]
    assert sim(Network(W21, W32), p).tolist() == [[1], [0]]


def test_the_layers_by_hand_equal_sim():
    P, T = blobs(R=20)
    net = train(lvqnet(9), P, T)
    assert np.array_equal(net.W32 @ compet(negdist(net.W21, P)), sim(net, P))


def test_scores_are_soft_and_sim_stays_hard():
    net = Network([[0], [4]], np.eye(2))
    assert (scores(net, 1).tolist(), net(1).tolist()) == ([[2], [-2]], [[1], [0]])


def test_a_neuron_with_no_class_gives_zeros():
    assert Network([[0], [4]], [[1, 0], [0, 0]])([1, 3]).tolist() == [[1, 0], [0, 0]]


def test_no_samples_give_no_outputs():
    assert ten_point_net()(np.empty((2, 0))).shape == (2, 0)


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda n: pickle.loads(pickle.dumps(n))]
)
def test_copies_are_whole_and_independent(clone):
    net = train(ten_point_net(epochs=7), TEN_P, TEN_T)
    twin, before = clone(net), net.W21.copy()
    assert repr(twin) == repr(net)
    twin.W21[0] = 5
    twin.trainParam.epochs = 1
    assert np.array_equal(net.W21, before)
    assert net.trainParam.epochs == 7
    with pytest.raises(ValueError, match="read-only"):
        twin.W32[0, 0] = 0


def test_matlab_paths_are_views():
    net = ten_point_net()
    net.IW[1, 1] = np.ones((4, 2))
    net.W21[0, 0] = 3
    net.inputWeights[1, 1].learnParam.lr = 0.5
    assert (net.W21.sum(), net.learnParam.lr) == (10, 0.5)
    assert np.array_equal(net.LW[2, 1], net.W32)
    assert np.array_equal(net.LW[2], net.W32)


def test_choosing_a_function_resets_its_parameters():
    net = lvqnet(4, as_matlab=True)
    net.trainParam.epochs = 5
    net.trainFcn = "trainc"
    assert (net.trainParam.epochs, net.trainParam.keep) == (1000, "last")


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("net.trainparam", "Did you mean 'trainParam'"),
        ("net.iw", "Did you mean 'IW'"),
        ("net.learnfcn = 'learnlv2'", "Did you mean 'learnFcn'"),
        ("net.trainParam.Epochs = 5", "Did you mean 'epochs'"),
        ("net.trainParam = {'epochs': 5, 'gaol': 1}", "Did you mean 'goal'"),
        ("net.inputWeights[1].learnfcn = 'learnlv2'", "Did you mean 'learnFcn'"),
        ("net.trainParam.lr = 0.1", r"learnParam\.lr.*deleting the line gives MATLAB's result"),
        ("net.trainParam.epochs = -1", "trainParam.epochs must be at least 0"),
        ("net.trainParam.goal = float('nan')", "trainParam.goal must be"),
        ("net.trainParam.keep = 'first'", "one of 'best', 'last'"),
        ("net.learnParam.lr = 1.5", "learnParam.lr must be from 0 to 1, got 1.5"),
        ("net.learnParam.window = 0.3", "learnParam has no property 'window'"),
        ("net.trainFcn = 'trainlm'", "one of 'trainr', 'trainc', got 'trainlm'"),
        ("net.performFcn = 'sse'", "one of 'mse'"),
        ("net.divideParam.trainRatio = 0.8", "first set net.divideFcn = 'dividerand'"),
        ("net.W32 = net.W32", "W32 is read-only"),
        ("net.LW[2, 1] = net.W32", "W32 is read-only"),
        ("net.IW[0, 0]", r"only IW\[1, 1\]"),
        ("net.W21 = net.W21.T", "must be 4 x 2.*got 2 x 4.*transpose"),
        ("net.W21 = net.W21 + float('inf')", "W21 must be finite"),
        ("net, tr = net", "only a network from train"),
        ("net.IW[1, 1][0, 0] = 3", "read-only"),
        ("net.b", "no biases"),
        ("net.layers[1].size", "net.hiddenSize"),
        ("net.trainParam.mc = 0.9", "backpropagation"),
        ("net.trainParam.decay = 1.5", "decay must be from 0 to 1"),
        ("net.trainParam.pop('goal')", "fixed set of names"),
        ("net.classNames = ['one']", "classNames must hold 2 names, got 1"),
        ("net.inputNames = 'xy'", "inputNames must be a list of text"),
        ("train(net, P, T).tr.best_epochs", "Did you mean 'best_epoch'"),
        ("sim(lvqnet(), P)", "train it.*configure"),
        ("sim(P, net)", "net must be a network"),
        ("Network([[0], [1]], [[1, 1], [0, 1]])", "at most one 1 in each column"),
        ("Network([[0], [1]], [1, 2])", "ind2vec"),
    ],
)
def test_mistakes_get_a_clear_error_and_change_nothing(statement, message):
    net = ten_point_net()
    with pytest.raises((AttributeError, IndexError, TypeError, ValueError), match=message):
        exec(statement, {**globals(), "net": net, "P": TEN_P, "T": TEN_T})
    assert repr(net) == repr(ten_point_net())
    assert not net.W21.any()


def test_weights_spoilt_in_place_are_noticed():
    net = ten_point_net()
    net.W21[1, 1] = np.nan
    for call in (lambda: net(TEN_P), lambda: train(net, TEN_P, TEN_T)):
        with pytest.raises(ValueError, match=r"W21\[1, 1\] is nan"):
            call()


def test_classify_gives_names():
    net = Network([[0], [4], [8]], [[1, 0, 0], [0, 1, 0]])
    with pytest.raises(ValueError, match=r"classNames is None"):
        net.classify([1], names=True)
    net.classNames = ["low", "high"]
    assert net.classify([5, 1, 9], names=True).tolist() == ["high", "low", "no class"]


def test_a_temperature_lasts_until_the_weights_change():
    net = with_temperature(Network([[0], [4]], np.eye(2)), 3.0)
    assert net.copy().temperature == 3
    assert adapt(net, [1, 3], np.eye(2)).temperature is None
    assert init(net, [1, 3], np.eye(2)).temperature is None
    edited, assigned = net.copy(), net.copy()
    edited.W21[0] += 1
    assigned.IW[1, 1] = [[1], [4]]
    assert edited.temperature is None and assigned.temperature is None and net.temperature == 3


def test_a_network_with_a_metric_shows_its_own_formula():
    assert "compet(-|omega (p - w)|)" in repr(fitlvq(*iris_dataset(), rng=0))
