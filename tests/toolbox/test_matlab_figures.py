"""Figures that real MATLAB produced; matlab_reference/figures.json names each source."""

import hashlib
import json

import numpy as np
import pytest
from support import ROOT, counts, from_midpoint, with_settings

from lvqnet import (
    configure,
    ind2vec,
    iris_dataset,
    lvqnet,
    mapminmax,
    minmax,
    newlvq,
    perform,
    rand,
    train,
    vec2ind,
)  # fmt: skip

pytestmark = pytest.mark.usefixtures("both_paths")
FIGURES = json.loads((ROOT / "matlab_reference" / "figures.json").read_text())


def replay(case, net, P, T):
    rand(1, case["skip_draws"])
    return train(with_settings(net, epochs=case.get("epochs", 1000)), P, T)


def test_ten_points():
    case = FIGURES["ten_points"]
    net = newlvq(case["P"], 4, [0.6, 0.4], as_matlab=True)
    net = replay(case, net, case["P"], ind2vec(case["classes"]))
    assert net.W21.tolist() == case["expect"]["W21_exact"]
    assert net.W32.tolist() == case["expect"]["W32"]
    assert net.tr.num_epochs == case["expect"]["epochs_run"]


def test_iris_30():
    case, (P, T) = FIGURES["iris_30"], iris_dataset()
    chosen, expect = np.r_[0:10, 50:60, 100:110], case["expect"]
    net = replay(case, lvqnet(50, as_matlab=True), P[:, chosen], T[:, chosen])
    assert (net.tr.num_epochs, counts(net)) == (expect["epochs_run"], expect["neurons_per_class"])
    assert net.W21[0].tolist() == expect["W21_first_row_exact"]
    digest = hashlib.sha256(net.W21.astype("<f8").tobytes()).hexdigest()
    assert digest == expect["W21_sha256_of_row_major_little_endian_float64"]


def test_nine_points():
    case = FIGURES["nine_points"]
    net = newlvq(minmax(case["P"]), 3, [0.67, 0.33], as_matlab=True)
    net = replay(case, net, case["P"], ind2vec(case["classes"]))
    assert net.W21.round(4).tolist() == case["expect"]["W21_to_4_decimals"]
    assert net.W32.tolist() == case["expect"]["W32"]


def test_lvqnet_reference_page():
    case, (P, T) = FIGURES["lvqnet_reference_page"], iris_dataset()
    net = replay(case, lvqnet(10, as_matlab=True), P, T)
    assert round(perform(net, T, net(P)), 4) == case["expect"]["perf_to_4_decimals"]


def test_outside_matlabs_mode_the_same_run_returns_its_best_epoch():
    P, T = iris_dataset()
    net = replay(FIGURES["lvqnet_reference_page"], from_midpoint(lvqnet(10)), P, T)
    assert (net.tr.best_epoch, round(perform(net, T, net(P)), 4)) == (6, 0.0356)  # ours


def test_lvq_example_page():
    case = FIGURES["lvq_example_page"]
    net = replay(case, lvqnet(4, 0.1, as_matlab=True), case["P"], ind2vec(case["classes"]))
    assert vec2ind(net(case["query"])) == [case["expect"]["query_class"]]


@pytest.mark.parametrize("case", FIGURES["neurons_per_class"]["cases"])
def test_neurons_per_class(case):
    T = ind2vec(np.repeat([1, 2, 3], case["counts"]))
    assert counts(configure(lvqnet(case["S1"], as_matlab=True), T, T)) == case["expect"]


def test_mapminmax():
    case = FIGURES["mapminmax"]
    y, settings = mapminmax(case["x"])
    applied = mapminmax("apply", case["apply_to"], settings)
    assert y.round(4).tolist() == case["expect"]["y_to_4_decimals"]
    assert applied.round(4).tolist() == case["expect"]["applied_to_4_decimals"]
