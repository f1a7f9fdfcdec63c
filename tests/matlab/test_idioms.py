"""Lines that MATLAB scripts have, written as a port would write them."""

# ruff: noqa: F403, F405

import json

import matplotlib.pyplot as plt
import numpy as np
import pytest
from support import ROOT, TEN_P, TEN_T

import lvqnet as top_level
from lvqnet.matlab import *

FIGURES = json.loads((ROOT / "matlab_reference" / "figures.json").read_text(encoding="utf-8"))
TEN_C = [1, 1, 1, 2, 2, 2, 2, 1, 1, 1]
MATLABS_WEIGHTS = FIGURES["ten_points"]["expect"]["W21_exact"]


def ten_point_net():
    return newlvq(minmax(TEN_P), 4, [0.6, 0.4])


def divided_iris_run(divideFcn="dividerand", **divideParam):
    x, t = iris_dataset()
    net = lvqnet(6, 0.1)
    net.divideFcn, net.divideParam, net.trainParam.epochs = divideFcn, divideParam, 4
    return *train(net, x, t), x, t


def test_the_steps_of_mathworks_example():
    plotvec(TEN_P, TEN_C)
    net = configure(lvqnet(4, 0.1), TEN_P, ind2vec(TEN_C))
    start = net.IW[1]
    plt.plot(start[0, 0], start[0, 1], "ow")
    net.trainParam.epochs = 150
    net = train(net, TEN_P, ind2vec(TEN_C))
    plt.cla()
    plotvec(TEN_P, TEN_C)
    ax = plotvec(net.IW[1].T, vec2ind(net.LW[2]), "o")
    assert vec2ind(net([[0.2], [1]])) == [FIGURES["lvq_example_page"]["expect"]["query_class"]]
    assert plt.gcf().axes == [ax]
    assert np.array_equal(np.vstack([dots.get_offsets() for dots in ax.collections[2:]]), net.W21)


def test_two_outputs_and_any_letter_case():
    net, tr = train(ten_point_net(), TEN_P, full(ind2vec(TEN_C)))
    assert net.iw[1, 1].tolist() == net.Iw[1].tolist() == MATLABS_WEIGHTS
    assert net.lw[2, 1].tolist() == FIGURES["ten_points"]["expect"]["W32"]
    assert tr.num_epochs == 2
    net.trainparam.epochs = 7
    assert net.trainParam.epochs == 7
    with pytest.raises(AttributeError, match="'epochs'"):
        net.trainParam.Epochs = 7


def test_lines_that_have_no_effect():
    nntwarn("off")
    net = ten_point_net()
    net.divideMode = "sample"
    net.adaptFcn = "trains"
    net.adaptFcn = "adaptwb"
    net.layerWeights[1, 1].learnFcn = "learnlv2"
    with pytest.warns(UserWarning, match="trainParam.lr") as caught:
        net.trainParam.lr = 0.5
        net = train(net, TEN_P, TEN_T)
    assert [warning.filename for warning in caught] == [__file__]
    assert (net.trainParam.lr, net.IW[1, 1].tolist()) == (0.5, MATLABS_WEIGHTS)


def test_weights_are_read_as_copies_and_assigned_back():
    net = train(ten_point_net(), TEN_P, TEN_T)
    for weights in net.IW[1, 1], net.LW[2, 1]:
        with pytest.raises(ValueError, match="read-only"):
            weights /= 2
    w = net.IW[1, 1].copy()
    w /= 2
    assert net.W21.tolist() == MATLABS_WEIGHTS
    net.IW[1, 1] = w
    assert np.array_equal(net.W21, w)


def test_masks_give_each_sets_error():
    net, tr, x, t = divided_iris_run()
    masks = tr.trainMask[1], tr.valMask[1], tr.testMask[1]
    errors = [perform(net, t * mask, net(x)) for mask in masks]
    assert errors == pytest.approx([tr.perf[-1], tr.vperf[-1], tr.tperf[-1]])


def test_divideblock_floors():
    _, tr, *_ = divided_iris_run("divideblock")
    assert [len(tr.trainInd), len(tr.valInd), len(tr.testInd)] == [106, 22, 22]


def test_divideind_sorts_and_keeps_a_sample_in_its_first_set():
    net, tr, *_ = divided_iris_run("divideind", trainInd=np.arange(148, -1, -2), valInd=[3, 0, 3])
    assert (tr.trainInd.tolist(), tr.valInd.tolist()) == (list(range(0, 150, 2)), [3])
    rng(0)
    in_order, *_ = divided_iris_run("divideind", trainInd=range(0, 150, 2), valInd=[3])
    assert np.array_equal(net.W21, in_order.W21)


def test_mapminmax_has_version_8s_settings():
    x, _ = iris_dataset()
    y, ps = mapminmax(x)
    gain, xoffset = np.reshape(ps.gain, (4, 1)), np.reshape(ps.xoffset, (4, 1))
    assert np.array_equal(y, (x - xoffset) * gain + ps.ymin)
    assert np.array_equal(mapminmax("reverse", y, ps), (y - ps.ymin) / gain + xoffset)


def test_the_toolboxs_iris():
    (x, t), (fishers, _) = iris_dataset(), top_level.iris_dataset()
    assert np.argwhere(x != fishers).tolist() == [[1, 37], [2, 37], [3, 34]]
    net = lvqnet(10)
    net.trainParam.epochs = 50
    net = train(net, x, t)
    expected = FIGURES["lvqnet_reference_page"]["expect"]["perf_to_4_decimals"]
    assert round(perform(net, t, net(x)), 4) == expected


def test_a_report_on_three_sets():
    net, tr, x, t = divided_iris_run()
    y = net(x)
    e = gsubtract(t, y)
    assert mse(e) == perform(net, t, y)
    assert np.array_equal(confusionmat(vec2ind(t), vec2ind(y)), confusion(t, y).cm)
    assert plottrainstate(tr).lines[0].get_ydata().tolist() == tr.val_fail.tolist()
    assert sum(bar.get_height() for bar in ploterrhist(e).patches) == e.size
    learnt, tested = tr.trainInd, tr.testInd
    plotconfusion(t[:, learnt], y[:, learnt], "Train", t[:, tested], y[:, tested], "Test")
    titles = " ".join(ax.get_title() for ax in plt.gcf().axes)
    assert "Train" in titles and "Test" in titles


def test_plotconfusion_has_outputs_as_rows_and_takes_labels_and_masks():
    net, tr, x, t = divided_iris_run()
    y, tested = net(x), tr.testInd
    ax = plotconfusion(vec2ind(t[:, tested]), vec2ind(y[:, tested]))
    assert "output" in ax.get_ylabel().lower() and "target" in ax.get_xlabel().lower()
    assert plotconfusion(t * tr.testMask[1], y).get_title() == ax.get_title()


def test_cross_validation():
    x, t = iris_dataset()
    folds, right = crossvalind("Kfold", vec2ind(t), 3), 0
    for k in 1, 2, 3:
        test = folds == k
        net = lvqnet(6, 0.1)
        net.trainParam.epochs = 3
        net = train(net, x[:, ~test], t[:, ~test])
        right += np.trace(confusionmat(vec2ind(t[:, test]), vec2ind(net(x[:, test]))))
    assert right > 120
