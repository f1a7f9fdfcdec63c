from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import (
    TEN_P,
    TEN_T,
    blobs,
    drawn,
    from_midpoint,
    may_train_badly,
    ten_point_net,
    with_settings,
)

from lvqnet import Network, animate, ind2vec, iris_dataset, lvqnet, steps, train
from lvqnet.random.stream import stream_for
from lvqnet.teaching.animation import moments_of
from lvqnet.toolbox.data import labelled
from lvqnet.toolbox.training import Trainer

pytestmark = may_train_badly
P, T = blobs(30)


def test_a_short_run_is_animated_update_by_update():
    net = from_midpoint(ten_point_net())
    net.learnParam.lr = 0.5
    with_settings(net, epochs=2, goal=None, keep="last")
    animation, made = animate(net, TEN_P, TEN_T, rng=1), list(steps(net, TEN_P, TEN_T, rng=1))
    assert [moment.step.sample for moment in animation.moments[:-1]] == [s.sample for s in made]
    animation.draw_frame(0)
    (diagram, plane), step = animation.figure.axes, made[0]
    assert drawn(plane, "sample").get_offsets().tolist() == [TEN_P[:, step.sample].tolist()]
    assert (
        drawn(diagram, "winner").get_offsets() == drawn(diagram, "neuron 0").get_offsets()
    ).all()
    assert np.allclose(drawn(plane, "move 0")._posA_posB, [net.W21[0], step.W21[0]])


@pytest.mark.parametrize("frames", [2, 10, 50])
def test_a_long_run_is_shown_mostly_in_its_first_epoch(frames, both_paths):
    P, T = blobs(90)
    net = with_settings(lvqnet(6, 0.1), epochs=40, goal=None, keep="last")
    *moments, ending = moments_of(Trainer(net, labelled(P, T, net), stream_for(1)), frames)
    made = {step.W21.tobytes(): n for n, step in enumerate(steps(net, P, T, rng=1))}
    shown = [made[moment.step.W21.tobytes()] for moment in moments]
    assert len(shown) == frames - 1
    assert shown == sorted(set(shown))
    assert shown[0] == 0
    assert sum(n < 90 for n in shown) >= 2 / 3 * len(shown)
    assert frames < 10 or (shown[1] == 1 and shown[-1] > 25 * 90)
    assert np.array_equal(ending.W21, train(net, P, T, rng=1).W21)
    assert "epoch 40" in ending.caption


def test_one_epoch_gets_every_frame():
    moments = animate(with_settings(lvqnet(3), epochs=1, keep="last"), P, T, frames=20).moments
    assert [moment.step.epoch for moment in moments[:-1]] == [1] * 19


def test_it_ends_on_what_train_returns_and_says_why():
    net = with_settings(lvqnet(6, 0.3), epochs=20, goal=None)
    animation, best = animate(net, P, T, rng=1, frames=5), train(net, P, T, rng=1)
    last = train(with_settings(net, keep="last"), P, T, rng=1)
    assert best.tr.best_epoch < 20
    assert len(animation.moments) == 5
    assert np.array_equal(animation.moments[-2].W21, last.W21)
    assert np.array_equal(animation.moments[-1].W21, best.W21)
    animation.draw_frame(4)
    caption = animation.figure.get_suptitle()
    assert f"train returns the best weights, those of epoch {best.tr.best_epoch} " in caption
    assert "keep = 'last', it would return those of epoch 20" in caption


@pytest.mark.parametrize("as_matlab", [False, True])
def test_a_run_that_diverges_can_be_drawn(as_matlab):
    net, noise = lvqnet(5, 1, as_matlab=as_matlab), blobs(100, S2=5, spread=100)
    animation = animate(net, *noise, rng=0, frames=5)
    assert np.array_equal(animation.moments[-1].W21, train(net, *noise, rng=0).W21)
    assert any("diverged" in moment.caption for moment in animation.moments)
    animation.draw_frame(len(animation.moments) - 3)
    animation.figure.draw_without_rendering()


@pytest.mark.parametrize("lr", [0.001, 0.05, 0.6, 1])
def test_an_arrow_is_lengthened_but_stops_short_of_its_sample(lr):
    net = Network([[0, 0], [9, 9]], np.eye(2))
    net.learnParam.lr, net.trainFcn = lr, "trainc"
    animation = animate(net, [[0.3, 10], [0.4, 10]], np.eye(2))
    animation.draw_frame(0)
    tail, head = drawn(animation.figure.axes[1], "move 0")._posA_posB
    share = np.hypot(*np.subtract(head, tail)) / 0.5
    assert 0.5 < share <= max(lr, 0.8) + 1e-9
    assert (f"{share / lr:.0f} times" in animation.figure.get_suptitle()) == (lr < 0.5)


@pytest.mark.parametrize("first", [0, 1])
def test_names_stay_text_and_numbers_start_at_first(first):
    net = Network([[0, 0], [9, 9], [20, 0]], ind2vec([1, 2, 2]))
    net.classNames, net.inputNames, net.trainFcn = ["$x^$", "7"], ["$a_$", "<b>"], "trainc"
    animation = animate(net, [[1, 10], [1, 10]], np.eye(2), first=first)
    animation.draw_frame(0)
    animation.figure.draw_without_rendering()  # as mathematics, these names would raise
    diagram, plane = animation.figure.axes
    caption = f"Epoch 1: sample {first} (class $x^$) pulls neuron {first}"
    assert animation.figure.get_suptitle().startswith(caption)
    assert (plane.get_xlabel(), drawn(plane, "number 0").get_text()) == ("$a_$", str(first))
    assert [text.get_text() for text in plane.get_legend().texts][:3] == ["$x^$", "7", "prototype"]
    assert any(text.get_text().startswith(f"{2 + first}: d") for text in diagram.texts)


def test_an_animation_saves_as_a_gif_and_as_a_page():
    animation = animate(lvqnet(3, 0.3), P, T, frames=3)
    animation.save("run.gif")
    animation.save("run.html")
    with Image.open("run.gif") as gif:
        assert gif.n_frames == 3
    page = Path("run.html").read_text(encoding="utf-8")
    assert page.count("iVBORw0KGgo") == 1 + 3  # how a PNG starts: the cover, and each frame
    assert "://" not in page


def test_an_lvq2_animation_shows_the_window_and_why_nothing_moves():
    net = Network([[0, 0], [10, 0]], np.eye(2))
    net.learnFcn, net.trainFcn, net.trainParam.epochs = "learnlv20", "trainc", 1
    animation = animate(net, [[1, 4.5, 4.5], [0, 1, -1]], ind2vec([2, 1, 2]))
    endings = ["outside the window.", "a wrong winner and a right runner-up.", "their length."]
    for frame, ending in enumerate(endings):
        animation.draw_frame(frame)
        assert animation.figure.get_suptitle().endswith(ending)
    plane = animation.figure.axes[1]
    assert 0 < drawn(plane, "window").get_array().mean() < 1
    legend = plane.get_legend()
    keys = dict(zip([text.get_text() for text in legend.texts], legend.legend_handles, strict=True))
    assert keys["this step's\nsample"].get_markerfacecolor() == "none"
    assert keys["prototype"].get_markerfacecolor() not in ("none", "#ffffff")


@pytest.mark.parametrize("rule", ["learnlv20", "learnlv21"])
def test_a_long_lvq2_animation_mostly_shows_moves(rule):
    P, T = iris_dataset()
    net = with_settings(lvqnet(6, 0.01, rule), epochs=20, goal=None, keep="last")
    made = [(s.epoch, s.sample, s.W21.tobytes(), s.dW21.any()) for s in steps(net, P, T, rng=1)]
    *moments, _ = moments_of(Trainer(net, labelled(P, T, net), stream_for(1)), 30)
    shown = [(s.epoch, s.sample, s.W21.tobytes(), s.dW21.any()) for _, s, _ in moments]
    assert len(shown) == 29
    assert set(shown) <= set(made)
    moving, usual = (np.mean([moves for *_, moves in run]) for run in (shown, made))
    assert usual < 0.3 < 0.5 < moving < 1


def test_a_network_that_scales_is_animated_in_the_datas_units():
    raw, net = np.array([[0.0, 2, 10], [1000, 3000, 9000]]), lvqnet(2, 0.5)
    net.processFcn, net.initFcn, net.trainFcn = "mapminmax", "midpoint", "trainc"
    animation = animate(with_settings(net, epochs=1), raw, ind2vec([1, 1, 2]))
    animation.draw_frame(0)
    diagram, plane = animation.figure.axes
    assert drawn(plane, "sample").get_offsets().tolist() == [[0, 1000]]
    assert np.allclose(drawn(plane, "move 0")._posA_posB, [[5, 5000], [2.5, 3000]])
    assert drawn(diagram, "scaled 1").get_text() == "-1"
