import io
import sys

import numpy as np
import pytest
from support import (
    TEN_P,
    TEN_T,
    blobs,
    from_midpoint,
    may_train_badly,
    ten_point_net,
    with_settings,
)

from lvqnet import (
    Network,
    adapt,
    configure,
    dividerand,
    ind2vec,
    init,
    learnlv1,
    lvqnet,
    mse,
    rand,
    rng,
    train,
)  # fmt: skip
from lvqnet.text import progress

pytestmark = may_train_badly
P, T = blobs()


def noisy_net(**settings):
    return from_midpoint(with_settings(lvqnet(6, 0.1), **settings))


@pytest.mark.parametrize(
    ("settings", "stop", "epochs"),
    [
        ({"goal": 1, "epochs": 0, "time": 0}, "goal", 0),
        ({"epochs": 0, "time": 0}, "epochs", 0),
        ({"epochs": 2}, "epochs", 2),
        ({"goal": 1}, "goal", 1),
        ({"goal": None, "epochs": 3}, "epochs", 3),
        ({"time": 0, "epochs": np.inf}, "time", 1),
        ({"min_change": 1000}, "min_change", 1),
    ],
)
def test_stop_reasons(settings, stop, epochs):
    tr = train(noisy_net(**settings), P, T).tr
    assert (tr.stop, tr.num_epochs, tr.epoch.tolist()) == (stop, epochs, list(range(epochs + 1)))
    assert {len(tr.perf), len(tr.vperf), len(tr.tperf), len(tr.val_fail), len(tr.time)} == {
        epochs + 1
    }


@pytest.mark.parametrize(("min_change", "epochs"), [(5, 1), (4.9, 2), (1.3, 3)])
def test_min_change_is_the_longest_euclidean_move(min_change, epochs):
    net = Network([[6, 8], [99, 99]], np.eye(2))
    net.learnParam.lr = 0.5
    with_settings(net, goal=-1, min_change=min_change)
    assert train(net, [0, 0], [1, 0]).tr.num_epochs == epochs


def test_validation_counts_failures_and_picks_the_best_epoch():
    net = noisy_net(max_fail=4)
    net.divideFcn = "dividerand"
    net = train(net, P, T, rng=2)
    tr, failures = net.tr, [0]
    for epoch in tr.epoch[1:]:
        best, now = tr.vperf[:epoch].min(), tr.vperf[epoch]
        failures.append(0 if now < best else failures[-1] + (now > best))
    assert (tr.stop, tr.val_fail.tolist(), failures[-1]) == ("validation", failures, 4)
    assert tr.best_epoch == 1 + tr.vperf[1:].argmin()
    for errors, part in [(tr.perf, tr.trainInd), (tr.vperf, tr.valInd), (tr.tperf, tr.testInd)]:
        assert errors[tr.best_epoch] == mse(T[:, part], net(P[:, part]))
    assert tr.hits.sum() == len(tr.trainInd)


def test_best_and_last_are_the_callbacks_snapshots():
    snapshots = []
    best = train(noisy_net(epochs=30), P, T, rng=1, callback=snapshots.append)
    last = train(noisy_net(epochs=30, keep="last"), P, T, rng=1)
    assert [snapshot.tr.num_epochs for snapshot in snapshots] == list(range(1, 31))
    assert best.tr.best_epoch == 1 + best.tr.perf[1:].argmin() < 30
    for net, snapshot in [(best, snapshots[best.tr.best_epoch - 1]), (last, snapshots[-1])]:
        assert np.array_equal(net.W21, snapshot.W21)
        assert np.array_equal(net.tr.hits, snapshot.tr.hits)


def test_a_callback_can_stop_the_run_but_not_disturb_it():
    def meddle(net):
        net.W21[:] = 0
        net.tr.trainInd[:] = 0
        return net.tr.num_epochs == 3

    stopped = train(noisy_net(keep="last"), P, T, rng=1, callback=meddle)
    assert stopped.tr.stop == "callback"
    assert np.array_equal(stopped.W21, train(noisy_net(keep="last", epochs=3), P, T, rng=1).W21)


def test_imbalanced_data_never_return_the_untrained_start():
    classes = np.repeat([1, 2], [90, 10])
    data = np.random.default_rng(0).normal(size=(2, 100)) + 0.3 * classes
    net = train(from_midpoint(lvqnet()), data, ind2vec(classes))
    assert net.tr.best_epoch > 0
    assert not np.array_equal(net.W21, init(net).W21)


def test_every_one_epoch_call_moves_the_weights():
    net = configure(noisy_net(epochs=1), P, T)
    for _ in range(50):
        before, net = net, train(net, P, T)
        assert not np.array_equal(before.W21, net.W21)


def test_hits():
    net = Network([[0], [10], [100]], np.eye(3))
    assert train(net, [0, 1, 9, 10], ind2vec([1, 1, 2, 2], 3)).tr.hits.tolist() == [2, 2, 0]


def test_trainc_and_adapt_go_in_order_and_draw_nothing():
    net = from_midpoint(ten_point_net())
    net.trainFcn = "trainc"
    W21 = net.W21.copy()
    for p, t in zip(TEN_P.T, TEN_T.T, strict=True):
        W21 += learnlv1(W21, net.W32, p, t)
    assert np.array_equal(train(with_settings(net, epochs=1), TEN_P, TEN_T).W21, W21)
    assert np.array_equal(adapt(net, TEN_P, TEN_T).W21, W21)
    assert round(rand(), 4) == 0.8147


def test_a_seed_equals_the_shared_stream_and_leaves_it_alone():
    seeded = [train(noisy_net(epochs=3), P, T, rng=5).W21 for _ in range(2)]
    assert round(rand(), 4) == 0.8147
    rng(5)
    assert np.array_equal(seeded, [train(noisy_net(epochs=3), P, T).W21] * 2)


def divided(divideFcn, **divideParam):
    net = ten_point_net(epochs=1)
    net.divideFcn, net.divideParam = divideFcn, divideParam
    tr = train(net, TEN_P, TEN_T, rng=0).tr
    return [tr.trainInd.tolist(), tr.valInd.tolist(), tr.testInd.tolist()]


def test_divisions():
    assert divided("divideblock") == [list(range(8)), [8], [9]]
    assert divided("dividetrain") == divided("") == [list(range(10)), [], []]
    assert divided("divideind", trainInd=[2, 0, 1, 0], testInd=[9]) == [[0, 1, 2], [], [9]]
    assert divided("dividerand") == [part.tolist() for part in dividerand(10, 70, 15, 15)]


@pytest.mark.parametrize(
    ("divideFcn", "divideParam", "message"),
    [
        ("divideind", {"trainInd": [1, 10]}, "from 0 to 9, got 10.*subtract 1"),
        ("divideind", {"trainInd": [-1]}, "whole numbers from 0"),
        ("divideind", {"trainInd": [True, False]}, "got a mask"),
        ("divideind", {"trainInd": [0, 1], "valInd": [1]}, "not overlap.*valInd.*samples 1 "),
        ("divideind", {}, "leave samples to train on"),
        ("dividerand", {"trainRatio": 0}, "leave samples to train on"),
    ],
)
def test_bad_divisions(divideFcn, divideParam, message):
    with pytest.raises((TypeError, ValueError), match=message):
        divided(divideFcn, **divideParam)


def test_show_command_line(capsys):
    train(noisy_net(epochs=25, show=10, showCommandLine=1), P, T)
    lines = capsys.readouterr().out.splitlines()
    assert [line.split(",")[0] for line in lines] == [f"Epoch {n}/25" for n in (0, 10, 20, 25)]
    assert lines[-1].endswith("stop: epochs")


@pytest.mark.parametrize(
    ("terminal", "showWindow", "wait", "shown"),
    [
        (True, True, 0, True),
        (True, False, 0, False),
        (False, True, 0, False),
        (True, True, 999, False),
    ],
)
def test_progress_bar(terminal, showWindow, wait, shown, monkeypatch):
    screen = io.StringIO()
    screen.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(progress, "_QUIET_SECONDS", wait)
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    train(noisy_net(epochs=5, showWindow=showWindow), P, T)
    assert ("5/5" in screen.getvalue()) if shown else screen.getvalue() == ""


@pytest.mark.parametrize("where", ["snapshot", "original"])
def test_a_rate_changed_in_a_callback_takes_effect(where, both_paths):
    net = with_settings(Network([[0]], [[1]]), epochs=3, goal=None, keep="last")
    net.learnParam.lr = 0.5

    def halve(snapshot):
        (snapshot if where == "snapshot" else net).learnParam.lr /= 2

    assert train(net, [64], [1], callback=halve).W21 == 32 + 8 + 3


def test_changing_another_parameter_leaves_the_decay_alone():
    rates = []

    def rule(W21, W32, p, t, lr=0.5, note=None):
        rates.append(lr)
        return np.zeros_like(W21)

    net = with_settings(lvqnet(1, learnFcn=rule), epochs=3, goal=None, decay=0.5)
    trained = train(net, [[1]], [[1]], callback=lambda _: net.learnParam.update({"note": object()}))
    assert (rates, trained.learnParam.lr) == ([0.5, 0.25, 0.125], 0.5)


def test_a_rule_changed_in_a_callback_takes_effect():
    def switch(snapshot):
        snapshot.learnFcn = "learnlv2"

    first = train(noisy_net(epochs=1, keep="last"), P, T, rng=(stream := np.random.default_rng(1)))
    first.learnFcn = "learnlv2"
    net = train(
        noisy_net(epochs=2, keep="last"), P, T, rng=np.random.default_rng(1), callback=switch
    )
    assert np.array_equal(net.W21, train(first, P, T, rng=stream).W21)


def test_a_change_of_rule_in_a_callback_clears_the_old_rules_state():
    net = with_settings(Network([[0]], [[1]]), epochs=2, goal=None, keep="last")
    net.learnFcn, states = "learnolv1", []

    def change(snapshot):
        states.append(snapshot.learnState.item())
        snapshot.learnFcn = "learnlv1"

    trained = train(net, [[1]], [[1]], callback=change)
    assert states[0] > 0 and trained.learnState.item() == 0


def test_train_has_no_third_result():
    trained = train(ten_point_net(epochs=1), TEN_P, TEN_T)
    with pytest.raises(ValueError, match="got 2"):
        _net, _tr, _Y = trained
    assert len(list(trained)) == 2


def test_targets_cannot_be_left_out():
    with pytest.raises(TypeError, match="T is missing"):
        train(lvqnet(), TEN_P)


@pytest.mark.parametrize(
    ("ratios", "as_matlab", "expected"),
    [
        ({"trainRatio": 0.7, "testRatio": 0.3}, False, [0.7, 0, 0.3]),
        ({"trainRatio": 1}, False, [1, 0, 0]),
        ({"trainRatio": 0.6, "testRatio": 0.25}, False, [0.6, 0.15, 0.25]),
        ({"trainRatio": 0.7, "testRatio": 0.3}, True, [0.7, 0.15, 0.3]),
    ],
)
def test_ratios_that_sum_to_one_leave_nothing_for_the_third(ratios, as_matlab, expected):
    net = lvqnet(3, as_matlab=as_matlab)
    net.divideFcn = "dividerand"
    net.divideParam = ratios
    assert [net.divideParam[f"{name}Ratio"] for name in ("train", "val", "test")] == expected
