from pathlib import Path

import numpy as np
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

from lvqnet import animate, lvqnet, steps, train

pytestmark = may_train_badly
P, T = blobs(30)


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
