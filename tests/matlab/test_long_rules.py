"""`learnlv1` and `learnlv2` with the toolbox's twelve arguments."""

from types import SimpleNamespace

import numpy as np
import pytest
from support import TEN_P, TEN_T, blobs

import lvqnet
from lvqnet import matlab
from lvqnet.matlab import compet, ind2vec, learnlv1, learnlv2, negdist


def long_form(rule, W, P, *, N=(), A=(), gA=(), LP=()):
    return rule(W, P, [], N, A, [], [], [], gA, [], LP, [])


@pytest.mark.parametrize(
    ("name", "LP"), [("learnlv1", {"lr": 0.3}), ("learnlv2", {"lr": 0.3, "window": 0.4})]
)
def test_it_adds_up_the_short_forms_changes(name, LP):
    (P, T), W = blobs(200, 3), blobs(7, 3, seed=1)[0].T
    W32 = ind2vec([1, 1, 2, 2, 3, 3, 4])[:3]  # the last neuron has no class
    N = negdist(W, P)
    gA = W32.T @ (T - W32 @ compet(N))
    rule = getattr(matlab, name)
    changes = [getattr(lvqnet, name)(W, W32, p, t, **LP) for p, t in zip(P.T, T.T, strict=True)]
    assert np.count_nonzero(sum(changes)) == W.size
    assert np.array_equal(long_form(rule, W, P, N=N, A=compet(N), gA=gA, LP=LP), sum(changes))
    assert np.array_equal(rule(W, W32, P[:, 0], T[:, 0], *LP.values()), changes[0])


def test_any_entry_of_gA_pushes_the_winner():
    change = long_form(learnlv1, [[0], [5]], [2], A=[1, 0], gA=[0, 0.1], LP={"lr": 0.5})
    assert change.tolist() == [[-1], [0]]


def test_LP_in_each_form():
    net = matlab.lvqnet(2, 0.5)
    forms = [{"lr": 0.5}, SimpleNamespace(lr=0.5), net.learnParam, {}, [], None]
    changes = [long_form(learnlv2, [[0], [9]], [4], N=[-4, -5], gA=[0, 0], LP=LP) for LP in forms]
    assert [change[0, 0] for change in changes] == [2, 2, 2, 0.04, 0.04, 0.04]


@pytest.mark.parametrize("N", [[0, 0], [-3, -5]])
def test_nothing_moves_at_0_over_0_or_on_the_windows_edge(N):
    assert not long_form(learnlv2, [[0], [8]], [3], N=N, gA=[0, 0]).any()


@pytest.mark.parametrize("name", ["learnlv1", "learnlv2", "learnlv3"])
def test_as_a_learnFcn_it_is_the_built_in_rule(name):
    net = matlab.lvqnet(4, 0.1, getattr(matlab, name))
    assert net.learnFcn == name
    assert net.learnParam == matlab.lvqnet(4, 0.1, name).learnParam


def test_a_hand_written_loop_equals_adapt():
    net = matlab.newlvq(TEN_P, 4, [0.6, 0.4], 0.1)
    w, w2 = net.IW[1, 1], net.LW[2, 1]
    for q in range(10):
        a = compet(negdist(w, TEN_P[:, [q]]))
        gA = w2.T @ (TEN_T[:, [q]] - w2 @ a)
        w = w + learnlv1(w, TEN_P[:, [q]], [], [], a, [], [], [], gA, [], net.learnParam, [])
    assert np.array_equal(w, matlab.adapt(net, TEN_P, TEN_T).W21)


@pytest.mark.parametrize(
    ("rule", "given", "words"),
    [
        (learnlv1, {"gA": [0, 0]}, "A must be a non-empty"),
        (learnlv1, {"A": [1, 1], "gA": [0, 0]}, "A must have a single 1"),
        (learnlv1, {"A": [1, 0], "gA": [0, 0, 0]}, "gA must be 2 x 1"),
        (learnlv1, {"A": [1, 0], "gA": [0, 0], "LP": {"LR": 1}}, "each name in LP"),
        (learnlv1, {"A": [1, 0], "gA": [0, 0], "LP": 0.5}, "LP must be a dict"),
        (learnlv2, {"N": [4, 5], "gA": [0, 0]}, "negative distances"),
    ],
)
def test_bad_arguments(rule, given, words):
    with pytest.raises((ValueError, TypeError), match=words):
        long_form(rule, [[0], [9]], [4], **given)
