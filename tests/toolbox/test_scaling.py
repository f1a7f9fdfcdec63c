import pickle

import numpy as np
import pytest
import scipy.io
from support import blobs, may_train_badly, with_settings

from lvqnet import (
    Network,
    adapt,
    configure,
    init,
    iris_dataset,
    lvqnet,
    mapminmax,
    mapstd,
    minmax,
    newlvq,
    rng,
    scores,
    train,
)

pytestmark = may_train_badly
BY_HAND = {"mapminmax": mapminmax, "mapstd": mapstd}
each_function = pytest.mark.parametrize("processFcn", BY_HAND)

P, T = blobs(Q=60, R=4, spread=0.7)
P = P * [[1], [1e3], [1e-3], [0]] + [[0], [5e4], [1], [0.1]]  # the last input is constant


def scaling(net, processFcn):
    net.processFcn = processFcn
    return net


def test_mapstd_divides_by_one_less_than_the_count():
    y, settings = mapstd(P, 2, 3)
    assert np.allclose(y[:3].mean(axis=1), 2) and np.allclose(y[:3].std(axis=1, ddof=1), 3)
    assert np.array_equal(y[3], P[3])
    assert np.array_equal(mapstd("apply", P, settings), y)
    assert np.allclose(mapstd("reverse", y, settings), P)


def test_mapstd_gives_the_same_bits_for_any_layout_in_memory():
    x = np.random.default_rng(0).normal(size=(3, 500))
    assert np.array_equal(mapstd(x).y, mapstd(np.asfortranarray(x)).y)


def test_one_sample_stays_as_it_is():
    assert mapstd([[3], [4]]).y.tolist() == [[3], [4]]


@each_function
@pytest.mark.parametrize(
    "options", [{}, {"squeeze_me": True}, {"struct_as_record": False}, {"simplify_cells": True}]
)
def test_settings_from_a_mat_file(processFcn, options):
    y, settings = BY_HAND[processFcn](P)
    scipy.io.savemat("ps.mat", {"ps": vars(settings)})
    ps = scipy.io.loadmat("ps.mat", **options)["ps"]
    assert np.array_equal(BY_HAND[processFcn]("apply", P, ps), y)


def test_the_other_functions_settings_are_refused():
    with pytest.raises(TypeError, match=r"second output of mapstd.*xmean"):
        mapstd("apply", P, mapminmax(P).settings)


@each_function
@pytest.mark.parametrize("as_matlab", [False, True])
@pytest.mark.parametrize("divideFcn", [None, "dividerand"])
@pytest.mark.parametrize("from_ranges", [False, True])
def test_weights_equal_those_from_scaling_by_hand(processFcn, as_matlab, divideFcn, from_ranges):
    def built(P):
        if from_ranges:
            net = newlvq(minmax(P), 6, [0.5, 0.25, 0.25], 0.05, as_matlab=as_matlab)
        else:
            net = lvqnet(6, 0.05, as_matlab=as_matlab)
        net.divideFcn = divideFcn
        return with_settings(net, epochs=3, goal=None)

    net = train(scaling(built(P), processFcn), P, T, rng=4)
    _, settings = BY_HAND[processFcn](P if as_matlab else P[:, net.tr.trainInd])
    by_hand = train(built(settings.apply(P)), settings.apply(P), T, rng=4)
    assert np.array_equal(net.W21, by_hand.W21)
    assert np.array_equal(net.tr.perf, by_hand.tr.perf)
    assert np.array_equal(net(P), by_hand(settings.apply(P)))
    assert np.array_equal(scores(net, P), scores(by_hand, settings.apply(P)))
    assert np.array_equal(net.prototypes, settings.reverse(by_hand.W21.T).T)
    assert np.array_equal(net.inputRange, minmax(P))


@each_function
def test_later_training_keeps_the_settings(processFcn):
    net = train(with_settings(scaling(lvqnet(6), processFcn), epochs=1), P, T)
    settings, plain = net.processSettings, with_settings(Network(net.W21, net.W32), epochs=1)
    more, scaled = P[:, :21], settings.apply(P[:, :21])
    assert np.array_equal(adapt(net, more, T[:, :21]).W21, adapt(plain, scaled, T[:, :21]).W21)
    again = train(net, more, T[:, :21], rng=1)
    assert np.array_equal(again.W21, train(plain, scaled, T[:, :21], rng=1).W21)
    assert np.array_equal(pickle.loads(pickle.dumps(again))(P), again(P))


@each_function
def test_init_and_configure_learn_the_settings(processFcn):
    y, _ = BY_HAND[processFcn](P)
    configured = configure(scaling(lvqnet(6), processFcn), P, T)
    assert configured.waiting and np.array_equal(configured.W21, configure(lvqnet(6), y, T).W21)
    placed = init(configured, P, T)
    rng("default")
    assert np.array_equal(placed.W21, init(lvqnet(6), y, T).W21)
    assert np.array_equal(
        configure(placed, 2 * P, T).processSettings.xoffset[:3],
        2 * placed.processSettings.xoffset[:3],
    )


@pytest.mark.parametrize("as_matlab", [False, True])
def test_only_matlabs_mode_keeps_what_configure_learned(as_matlab):
    net = configure(scaling(lvqnet(6, as_matlab=as_matlab), "mapminmax"), P, T)
    trained = train(with_settings(net, epochs=1), P[:, :9], T[:, :9])
    assert np.array_equal(trained.processSettings.xmax, (P if as_matlab else P[:, :9]).max(axis=1))


def test_placed_weights_refuse_another_scaling_until_init():
    net = train(with_settings(scaling(lvqnet(6), "mapstd"), epochs=1), P, T)
    net.processFcn = "mapstd"
    for other in (None, "mapminmax"):
        with pytest.raises(ValueError, match=r"already placed.*init\(net\)"):
            net.processFcn = other
    with pytest.raises(ValueError, match="already placed"):
        Network([[0]], [[1]]).processFcn = "mapstd"
    afresh = scaling(init(net), None)
    assert afresh.waiting and afresh.processSettings is None
    assert np.array_equal(afresh.W21, configure(lvqnet(6), P, T).W21)


def test_weights_set_before_the_settings_are_learned_lie_in_the_scaled_space():
    net = scaling(newlvq([[0, 100]], 2), "mapminmax")
    net.IW[1, 1] = [[-1], [1]]
    with pytest.raises(ValueError, match="has not yet learned"):
        net([10])
    trained = train(with_settings(net, epochs=0), [[0, 100]], np.eye(2))
    assert trained.classify([49, 51]).tolist() == [1, 2]


def test_matlabs_path():
    net = lvqnet(6, as_matlab=True)
    assert net.inputs[1].processFcns == [] and net.inputs[1].size == 0
    net.inputs[1].processFcns = ["mapminmax"]
    net = train(with_settings(net, epochs=1), P, T)
    assert net.processFcn == "mapminmax" and net.inputs[1].processFcns == ["mapminmax"]
    assert np.array_equal(net.inputs[1].processSettings[0].xmin, net.inputs[1].range[:, 0])
    assert "scaling      mapminmax" in repr(net)


@pytest.mark.parametrize("value", [["mapminmax", "mapstd"], ["processpca"], 3])
def test_other_processing_is_refused(value):
    with pytest.raises(ValueError, match=r"'mapminmax'.*'mapstd'.*got"):
        lvqnet().inputs[1].processFcns = value


def test_the_settings_are_read_only():
    net = configure(scaling(lvqnet(6), "mapstd"), P, T)
    with pytest.raises(AttributeError, match="read-only"):
        net.processSettings = None
    net.processSettings.gain[:] = 0
    assert net.processSettings.gain.all()


def test_a_gap_is_named_in_the_users_own_samples():
    net = configure(scaling(lvqnet(6), "mapstd"), P, T)
    with pytest.raises(ValueError, match=r"P\[1, 0\] is nan"):
        net([0, np.nan, 0, 0])


@pytest.mark.parametrize(
    "call",
    [
        lambda: mapminmax([[0, 1e-320]]),
        lambda: mapminmax([[-1e308, 1e308]]),
        lambda: mapstd([[-1e200, 1e200]]),
        lambda: mapstd("apply", [1], {"xmean": 0, "xstd": -1, "ymean": 0, "ystd": 1}),
    ],
)
def test_a_spread_that_gives_no_usable_gain_is_refused(call):
    with pytest.raises(ValueError, match="input 0"):
        call()


@pytest.mark.parametrize("processFcn", ["mapstd", "mapminmax"])
def test_an_input_that_varies_only_in_its_last_bit_counts_as_constant(processFcn):
    P, T = iris_dataset()
    P = np.vstack([P, np.where(np.random.default_rng(0).random(150) < 0.5, 0.3, 0.1 + 0.2)])

    def gain(as_matlab):
        net = lvqnet(6, as_matlab=as_matlab)
        net.processFcn = processFcn
        return configure(net, P, T).processSettings.gain[-1]

    assert gain(False) == 1 and gain(True) > 1e16
