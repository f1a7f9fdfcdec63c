import itertools

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_hex
from support import TEN_P, TEN_T, blobs, drawn, from_midpoint, ten_point_net, with_settings

from lvqnet import (
    Network,
    confusion,
    ind2vec,
    learnlv2,
    lvqnet,
    negdist,
    plotconfusion,
    plotperform,
    plotregions,
    plotroc,
    plotvec,
    roc,
    scores,
    train,
    vec2ind,
    view,
)  # fmt: skip
from lvqnet.plots import style
from lvqnet.plots.plane import Plane


def case(R, S1, S2):
    P, T = blobs(300, R, S2)
    return Network(P.T[:S1] + 0.1, ind2vec(np.arange(S1) % S2 + 1)), P, T


def pixel_centres(image):
    left, right, bottom, top = image.get_extent()
    steps = (np.arange(len(image.get_array())) + 0.5) / len(image.get_array())
    x, y = np.meshgrid(left + (right - left) * steps, bottom + (top - bottom) * steps)
    return np.stack([x.ravel(), y.ravel()])


@pytest.mark.parametrize("sizes", [(1, 2, 2), (4, 12, 3), (121, 243, 10), (5, 200, 40)])
def test_view_rings_the_winner_and_its_output_and_stays_legible(sizes):
    net, P, _ = case(*sizes)
    for p in P.T[[0, 101, 299]]:
        ax, distances = view(net, p), -negdist(net.W21, p)[:, 0]
        winner, [k] = distances.argmin(), vec2ind(net(p))
        neuron, output = drawn(ax, f"neuron {winner}"), drawn(ax, f"output {k}")
        assert (drawn(ax, "winner").get_offsets() == neuron.get_offsets()).all()
        assert (drawn(ax, "firing").get_offsets() == output.get_offsets()).all()
        assert (drawn(ax, f"W32 {winner}").get_xydata()[-1] == output.get_offsets()).all()
        assert to_hex(neuron.get_facecolor()) == to_hex(output.get_facecolor()) == style.colour(k)
        assert f"{distances[winner]:.3g}" in drawn(ax, f"label {winner}").get_text()
    ax.figure.canvas.draw()
    boxes = [text.get_window_extent() for text in ax.texts]
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))
    assert all(ax.figure.bbox.count_contains(box.corners()) == 4 for box in boxes)


def test_view_connects_w21_fully_and_w32_by_its_ones():
    ax = view(Network(np.zeros((3, 4)), [[1, 0, 0], [0, 0, 1]]))
    assert [len(drawn(ax, f"W21 {k}").get_segments()) for k in range(3)] == [4, 4, 4]
    assert [line.get_gid() for line in ax.lines] == ["W32 0", "W32 2"]


def test_view_before_configuration():
    assert "Competitive: compet\nS1 = 20" in [text.get_text() for text in view(lvqnet()).texts]


@pytest.mark.parametrize("R", [1, 2])
def test_regions_agree_with_sim(R):
    net, P, T = case(R, 9, 3)
    image = drawn(plotregions(net, P, T), "regions")
    assert np.array_equal(image.get_array().ravel(), vec2ind(net(pixel_centres(image)[:R])))


def test_projected_regions_agree_with_sim_in_the_plane():
    net, P, T = case(7, 9, 3)
    ax, plane = plotregions(net, P, T), Plane(P, 3)
    image = drawn(ax, "regions")
    lifted = plane._centre + plane._axes.T @ pixel_centres(image)
    assert np.array_equal(image.get_array().ravel(), vec2ind(net(lifted)))
    assert "projected" in ax.get_title()


def test_the_window_is_where_learnlv2_acts():
    net, P, T = case(2, 2, 2)
    net.learnFcn, net.learnParam = "learnlv2", {"window": 0.1}
    image = drawn(plotregions(net, P, T, window=True), "window")
    points, shaded = pixel_centres(image).T[::397], image.get_array().ravel()[::397]
    assert [learnlv2(net.W21, net.W32, p, [1, 0], window=0.1).any() for p in points] == list(shaded)
    assert 0 < shaded.mean() < 1


def test_prototypes_with_room_carry_their_neurons_number():
    net = Network([[0, 0], [0, 0.01], [2, 1], [1e10, 0], [-2, 1]], ind2vec([1, 2, 2, 1, 1]))
    numbers = {text.get_text(): text.xy for text in plotregions(net, TEN_P, TEN_T).texts}
    assert numbers == {"2": (2, 1), "4": (-2, 1)}


def test_idle_and_runaway_neurons_are_marked():
    ax = plotregions(
        Network([[-1, 0], [1, 0], [0, 9], [1e10, 0]], ind2vec([1, 2, 2, 1])), TEN_P, TEN_T
    )
    assert drawn(ax, "idle").get_offsets().tolist() == [[0, 9], [1e10, 0]]
    assert ax.get_xlim()[1] < 10
    assert "1 out of view" in [text.get_text() for text in ax.get_legend().texts]


@pytest.mark.parametrize("P", [[[1], [1]], [[5, 5], [0, 1]], np.ones((4, 2)), np.ones((4, 1))])
def test_degenerate_data_are_drawn(P):
    R, Q = np.shape(P)
    ax = plotregions(Network(np.ones((1, R)), [[1]]), P, np.ones((1, Q)), window=True)
    assert (drawn(ax, "regions").get_array() == 1).all()


def test_plotvec_takes_classes_or_targets():
    for classes in (TEN_T, vec2ind(TEN_T)):
        samples = drawn(plotvec(TEN_P, classes), "samples 2")
        assert np.array_equal(samples.get_offsets().T, TEN_P[:, 3:7])
        assert to_hex(samples.get_facecolor()) == style.colour(2)
    with pytest.raises(ValueError, match="Transposing P"):
        plotvec(TEN_P.T, vec2ind(TEN_T))


def test_plotperform_shows_a_best_error_of_zero():
    tr = train(from_midpoint(ten_point_net()), TEN_P, TEN_T).tr
    ax = plotperform(tr)
    assert ax.lines[0].get_ydata().tolist() == tr.perf.tolist()
    assert drawn(ax, "best").get_offsets().tolist() == [[2, 0]]
    assert ax.get_ylim()[0] < 0


def test_confusion_and_roc_show_their_numbers():
    net, P, T = case(2, 6, 3)
    texts = plotconfusion(T, net(P)).texts
    cells = {text.xy: int(text.get_text()) for text in texts if text.get_gid() == "count"}
    assert cells == {(i + 1, j + 1): n for (i, j), n in np.ndenumerate(confusion(T, net(P)).cm)}
    line, curves = plotroc(T, scores(net, P)).lines[3], roc(T, scores(net, P))
    assert np.array_equal(line.get_data(), [curves.fpr[2], curves.tpr[2]])
    assert (line.get_color(), line.get_marker()) == (style.colour(3), style.marker(3))


def test_every_plot_uses_the_given_axes_and_never_shows(monkeypatch):
    monkeypatch.setattr(plt, "show", pytest.fail)
    net, P, T = case(2, 6, 3)
    tr = train(with_settings(net, epochs=2), P, T).tr
    calls = [(view, net), (plotvec, P, T), (plotregions, net, P, T), (plotperform, tr)]
    calls += [(plotconfusion, T, T), (plotroc, T, T)]
    for (plot, *arguments), ax in zip(calls, plt.subplots(6)[1], strict=True):
        assert plot(*arguments, ax=ax) is ax
    assert len(plt.get_fignums()) == 1
