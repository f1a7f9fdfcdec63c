import itertools
from pathlib import Path

import numpy as np
import pytest
from matplotlib.backend_bases import MouseButton, MouseEvent
from PIL import Image
from support import (
    TEN_P,
    TEN_T,
    blobs,
    drawn,
    from_midpoint,
    may_train_badly,
    run_python,
    ten_point_net,
    with_settings,
)

from lvqnet import Network, animate, dist, explain, ind2vec, lvqnet, steps, train
from lvqnet.core.rules import RULES
from lvqnet.teaching.interactive import Playground

pytestmark = may_train_badly
P, T = blobs(30)


def test_explain_the_worked_example():
    forward = explain(Network([[2, 2], [1, 5], [6, 4]], [[1, 1, 0], [0, 0, 1]]), [2, 3])
    assert forward.Hv.tolist() == [[-1], [-np.sqrt(5)], [-np.sqrt(17)]]
    assert (forward.Ha.tolist(), forward.y.tolist()) == ([[1], [0], [0]], [[1], [0]])
    assert r"-1 \\ -2.2361 \\ -4.1231" in forward._repr_latex_()


def test_explain_a_large_network_briefly():
    W21 = np.random.default_rng(0).normal(size=(243, 121))
    text = str(explain(Network(W21, ind2vec(np.arange(243) % 30 + 1)), W21[100]))
    assert "Neuron 100 is nearest, so p is in class 11." in text
    assert any(line.split()[:2] == ["100", "11"] for line in text.splitlines())
    assert len(text.splitlines()) < 30


@pytest.mark.parametrize("rule", RULES)
def test_steps_end_where_train_does(rule):
    net = with_settings(lvqnet(6, 0.2, rule), epochs=30, max_fail=2, keep="last", decay="linear")
    net.initFcn, net.divideFcn = "sample", "dividerand"
    trained, made = train(net, P, T, rng=4), list(steps(net, P, T, rng=4))
    assert np.array_equal(made[-1].W21, trained.W21)
    assert (made[-1].epoch, len(made)) == (trained.tr.num_epochs, 20 * trained.tr.num_epochs)
    for before, step in itertools.pairwise(made):
        assert np.array_equal(before.W21 + step.dW21, step.W21)
        assert np.array_equal(step.distances, dist(before.W21, P[:, step.sample])[:, 0])
        assert [step.winner, step.runner_up] == step.distances.argsort()[:2].tolist()
        change = dist(step.W21, P[:, step.sample])[:, 0] - step.distances
        assert set(np.flatnonzero(change < -1e-12)) <= set(step.pulled)
        assert set(np.flatnonzero(change > 1e-12)) <= set(step.pushed)
        assert sorted(step.pulled + step.pushed) == np.flatnonzero(step.dW21.any(axis=1)).tolist()


def test_steps_with_one_neuron_and_with_bad_input():
    assert next(steps(Network([[0]], [[1], [0]]), [1], [0, 1])).runner_up is None
    with pytest.raises(ValueError, match="ind2vec"):
        steps(lvqnet(), P, [1, 2] * 15)


def test_a_short_run_is_animated_update_by_update():
    net = from_midpoint(ten_point_net())
    net.learnParam.lr = 0.5
    with_settings(net, epochs=2, goal=-1)
    animation, made = animate(net, TEN_P, TEN_T, rng=1), list(steps(net, TEN_P, TEN_T, rng=1))
    assert [moment.step.sample for moment in animation.moments[:-1]] == [s.sample for s in made]
    animation.draw_frame(0)
    (diagram, plane), step = animation.figure.axes, made[0]
    assert drawn(plane, "sample").get_offsets().tolist() == [TEN_P[:, step.sample].tolist()]
    assert (
        drawn(diagram, "winner").get_offsets() == drawn(diagram, "neuron 0").get_offsets()
    ).all()
    assert np.allclose(drawn(plane, "move 0")._posA_posB, [net.W21[0], step.W21[0]])


def test_a_long_run_is_sampled_and_ends_where_train_does():
    net = with_settings(lvqnet(6, 0.1), epochs=400, goal=-1, keep="last")
    moments = animate(net, P, T, rng=1, frames=10).moments
    assert len(moments) == 10
    assert moments[0].step.epoch == 1
    assert moments[-2].step.epoch > 250
    assert np.array_equal(moments[-1].W21, train(net, P, T, rng=1).W21)


def test_an_animation_saves_as_a_gif_and_as_a_page():
    animation = animate(lvqnet(3, 0.3), P, T, frames=3)
    animation.save("run.gif")
    animation.save("run.html")
    with Image.open("run.gif") as gif:
        assert gif.n_frames == 3
    page = Path("run.html").read_text()
    assert page.count("iVBORw0KGgo") == 1 + 3  # how a PNG starts: the cover, and each frame
    assert "://" not in page


def mouse(window, kind, ax, point, button=MouseButton.LEFT, transform="transData"):
    canvas = window.figure.canvas
    x, y = getattr(ax, transform).transform(point)
    canvas.callbacks.process(kind, MouseEvent(kind, canvas, x, y, button))


def click(window, ax, point=(0.5, 0.5), **how):
    for kind in ("button_press_event", "button_release_event"):
        mouse(window, kind, ax, point, **how)


def press(window, name):
    click(window, window.buttons[name].ax, transform="transAxes")


def choose(window, radio, index):
    window.figure.canvas.draw()
    x, y = radio.ax.collections[0].get_offsets()[index]
    click(window, radio.ax, (x, y), transform="transAxes")


def test_playground_adds_and_drags():
    window = Playground()
    choose(window, window.class_choice, 1)
    click(window, window.ax, (1, 9))
    click(window, window.ax, (9, 1), button=MouseButton.RIGHT)
    assert (window.P[:, -1], window.classes[-1]) == (pytest.approx([1, 9], abs=0.05), 2)
    assert window.net.neuronClasses.tolist() == [1, 2, 3, 2]

    mouse(window, "button_press_event", window.ax, window.net.W21[0])
    mouse(window, "motion_notify_event", window.ax, (2, 2))
    mouse(window, "button_release_event", window.ax, (2, 2))
    mouse(window, "motion_notify_event", window.ax, (8, 8))
    assert window.net.W21[0] == pytest.approx([2, 2], abs=0.05)
    assert window.P.shape == (2, 25)


def test_playground_learns_with_the_chosen_rule_and_rate():
    window = Playground()
    press(window, "Clear")
    press(window, "Step")
    assert "no samples" in window.figure.get_suptitle()
    click(window, window.ax, (5, 2))
    click(window, window.rate.ax, transform="transAxes")
    press(window, "Step")
    assert window.net.W21[0] == pytest.approx([5, 3], abs=0.05)
    assert "pulls neuron 0" in window.figure.get_suptitle()
    press(window, "Reset")
    choose(window, window.rule_choice, 1)
    press(window, "Epoch")
    assert window.net.learnFcn == "learnlv2"
    assert "After 24 updates" in window.figure.get_suptitle()


def test_the_demo_without_a_display_names_the_alternative():
    result = run_python("-m", "lvqnet", "demo")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "needs a display" in result.stderr
    assert "animate" in result.stderr
