from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_hex
from picture_support import assert_legible, case, legend_of, scaling_case, texts
from support import TEN_P, TEN_T, drawn

import lvqnet
from lvqnet import Network, ind2vec, plotregions, plotvec, vec2ind
from lvqnet.core.rules import RULES
from lvqnet.plots import style


@pytest.fixture(autouse=True)
def on_the_core(force):
    force("core")


def pixel_centres(image):
    left, right, bottom, top = image.get_extent()
    steps = (np.arange(len(image.get_array())) + 0.5) / len(image.get_array())
    x, y = np.meshgrid(left + (right - left) * steps, bottom + (top - bottom) * steps)
    return np.stack([x.ravel(), y.ravel()])


def places_of(ax, classes, kind="samples", plot=0):
    """Return where the points of the first, or a later, plot were drawn: 2 x Q."""
    places = np.empty((2, len(classes)))
    for k in set(classes):
        dots = [dots for dots in ax.collections if dots.get_gid() == f"{kind} {k}"][plot]
        places[:, classes == k] = dots.get_offsets().T
    return places


def directions_of(ax, standardised, T):
    """Recover the projection from the picture alone: 2 x R."""
    return np.linalg.lstsq(standardised.T, places_of(ax, vec2ind(T)).T)[0].T


@pytest.mark.parametrize("metric", [None, "diagonal", "matrix", "local"])
@pytest.mark.parametrize("R", [1, 2, 7])
def test_regions_agree_with_sim_within_the_plane(R, metric):
    net, P, T = case(R, 6, 3, metric)
    ax = plotregions(net, P, T)
    image = drawn(ax, "regions")
    points = pixel_centres(image)[:R, ::7]
    if R > 2:
        mean, scale = P.mean(axis=1)[:, None], net.metric.scale[:, None] if metric else 1
        points = mean + scale * (directions_of(ax, (P - mean) / scale, T).T @ points)
    assert np.array_equal(image.get_array().ravel()[::7], net.classify(points))
    assert len(np.unique(image.get_array())) > 1
    assert ("projected" in ax.get_title()) == (R > 2)


@pytest.mark.parametrize("metric", ["diagonal", "matrix", "local"])
def test_the_plane_follows_the_mean_matrixs_two_strongest_directions(metric):
    net, P, T = case(5, 3, 3, metric)
    omega, scale, _ = net.metric
    omegas = (np.diag(omega) if metric == "diagonal" else omega).reshape(-1, 5, 5) * scale
    strongest = np.linalg.eigh((omegas.mT @ omegas).mean(axis=0))[1][:, [-1, -2]]
    standardised = (P - P.mean(axis=1)[:, None]) / scale[:, None]
    found = directions_of(plotregions(net, P, T), standardised, T)
    assert np.abs(found @ strongest) == pytest.approx(np.eye(2), abs=1e-9)


def test_a_metric_with_no_strongest_direction_shows_the_standardised_principal_axes():
    _, P, T = case(5, 3, 3, "diagonal")
    ax = plotregions(lvqnet.fitlvq(P, T, metric="euclidean", rng=0), P, T)
    standardised = (P - P.mean(axis=1)[:, None]) / P.std(axis=1)[:, None]
    principal = np.linalg.svd(standardised, full_matrices=False)[0][:, :2]
    assert np.abs(directions_of(ax, standardised, T) @ principal) == pytest.approx(np.eye(2))
    assert ax.get_xlabel() == "first principal component"


def test_a_diagonal_metric_on_very_wide_data_names_its_two_strongest_inputs():
    net, P, T = case(20_000, 2, 2, "diagonal")
    ax = plotregions(net, P[:, :4], T[:, :4])
    second, top = lvqnet.relevances(net).argsort()[-2:]
    assert ax.get_xlabel().endswith(f"p[{top}], standardised")
    assert ax.get_ylabel().endswith(f"p[{second}], standardised")


def test_thick_borders_lie_between_classes_alone():
    ax = plotregions(Network([[-1, -0.3], [1, 0.3], [3, 0]], ind2vec([1, 2, 2])), TEN_P, TEN_T)
    for k in 1, 2:
        [border] = drawn(ax, f"border {k}").get_paths()
        x, y = border.vertices.T
        assert np.abs(x + 0.3 * y).max() < 1e-4  # a pixel is 0.017 wide
        assert np.ptp(y) > 4


@pytest.mark.parametrize("rule", ["learnlv2", "learnlv20", "learnlv21", "learnlv3"])
def test_the_window_is_where_it_lets_the_rule_move_neurons(rule):
    net, P, T = case(2, 6, 3)
    net.learnFcn, net.learnParam = rule, {"window": 0.2}
    ax = plotregions(net, P, T, window=True)
    image = drawn(ax, "window")

    def changes(p, window):
        return [getattr(lvqnet, rule)(net.W21, net.W32, p, t, window=window) for t in np.eye(3)]

    points, shaded = pixel_centres(image).T[::797], image.get_array().ravel()[::797]
    assert [not np.array_equal(changes(p, 0.2), changes(p, 0)) for p in points] == list(shaded)
    assert 0 < shaded.mean() < 1
    assert legend_of(ax)[-1] == f"{RULES[rule].title}\nwindow, 0.2"


def test_a_rule_without_a_window_says_whose_is_shown():
    ax = plotregions(*case(2, 2, 2), window=True)
    assert legend_of(ax)[-1] == "MATLAB's LVQ2\nwindow, 0.25"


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


def test_weights_that_have_diverged_are_drawn_without_a_warning():
    net, P, T = case(4, 3, 3)
    net.W21[2] = 1e200
    assert "1 out of view" in legend_of(plotregions(net, P, T, window=True))


def test_numbering_from_one():
    ax = plotregions(Network([[-2, 0], [2, 0]], np.eye(2)), TEN_P, TEN_T, first=1)
    assert (texts(ax), ax.get_xlabel()) == (["1", "2"], "p(1)")


@pytest.mark.parametrize("layout", ["ours", "constrained", None])
def test_the_legend_lists_26_classes_beside_the_plot(layout):
    net, P, T = case(2, 26, 26)
    given = None if layout == "ours" else plt.subplots(layout=layout)[1]
    ax = plotregions(net, P, T, ax=given)
    assert legend_of(ax)[:27] == [*(f"class {k}" for k in range(1, 27)), "prototype"]
    assert_legible(ax.figure, [ax, ax.yaxis.label, *ax.get_legend().texts])


@pytest.mark.parametrize("metric", [None, "matrix"])
@pytest.mark.parametrize("regions_first", [True, False])
def test_plots_on_one_axes_share_a_projection(regions_first, metric):
    net, P, T = case(5, 6, 3, metric)
    classes, ax = vec2ind(T), plt.subplots()[1]
    plots = [lambda: plotregions(net, P, T, ax=ax), lambda: plotvec(P[:, :9], classes[:9], ax=ax)]
    for plot in plots if regions_first else plots[::-1]:
        plot()
    plotvec(net.W21.T, net.neuronClasses, "o", ax=ax)
    whole = places_of(ax, classes, plot=1 - regions_first)
    assert places_of(ax, classes[:9], plot=regions_first) == pytest.approx(whole[:, :9])
    prototypes = places_of(ax, net.neuronClasses, "prototypes")
    assert places_of(ax, net.neuronClasses, plot=2) == pytest.approx(prototypes)
    assert legend_of(ax)[:4] == ["class 1", "class 2", "class 3", "prototype"]
    assert "regions" in ax.get_title()


def test_an_overlay_matches_inputs_by_name_and_refuses_others_until_the_axes_is_cleared():
    _, P, _ = case(3, 2, 2)
    ones = np.ones(300, int)
    ax = plotvec(P, inputNames=["a", "b", "c"])
    plotvec(P[::-1], inputNames=["c", "b", "a"], ax=ax)
    assert places_of(ax, ones, plot=1) == pytest.approx(places_of(ax, ones))
    with pytest.raises(ValueError, match="the same inputs"):
        plotvec(P, inputNames=["a", "b", "d"], ax=ax)
    with pytest.raises(ValueError, match="P must have 3 rows"):
        plotvec(P[:2], ax=ax)
    ax.clear()
    assert np.array_equal(places_of(plotvec(P[:2], ax=ax), ones), P[:2])


def test_an_overlay_stays_in_view_and_keeps_the_users_labels():
    ax = plotregions(Network([[-2, 0], [2, 0]], np.eye(2)), TEN_P, TEN_T)
    ax.set_xlabel("mine")
    plotvec([30, 0], 2, "*", ax=ax)
    assert (ax.get_xlim()[1] > 30, ax.get_xlabel()) == (True, "mine")


@pytest.mark.parametrize("marker", ["+", "o", "x", "."])
def test_plotvec_takes_a_marker(marker):
    ax = plotvec(TEN_P, TEN_T, marker)
    ours, theirs = drawn(ax, "samples 2"), ax.scatter(0, 0, marker=marker)
    assert np.array_equal(ours.get_paths()[0].vertices, theirs.get_paths()[0].vertices)
    assert marker in "o." or ours.get_linewidth()[0] > 0
    with pytest.raises(ValueError, match="marker must be one of"):
        plotvec(TEN_P, TEN_T, "circle")


def test_a_thin_border_parts_only_neurons_of_one_class():
    W21 = [[-2, 0], [1, 0.3], [3, -0.3], [1, 0.3]]  # the last lies hidden under the second
    ax = plotregions(Network(W21, ind2vec([1, 2, 2, 2])), TEN_P, TEN_T)
    thin = drawn(ax, "thin borders")
    [(x, y)] = (line.T for line in thin.get_segments())
    assert np.abs(x - 2 - 0.3 * y).max() < 1e-4
    assert np.ptp(y) > 4
    assert thin.get_linewidth()[0] < drawn(ax, "border 1").get_linewidth()[0] / 2
    one_each = plotregions(Network(W21[:2], np.eye(2)), TEN_P, TEN_T)
    assert "thin borders" not in [artist.get_gid() for artist in one_each.collections]


@pytest.mark.parametrize("processFcn", ["mapminmax", "mapstd"])
@pytest.mark.parametrize("R", [1, 2, 5])
def test_a_network_that_scales_is_drawn_where_sim_puts_it(R, processFcn):
    net, P, T = scaling_case(R, processFcn)
    ax, scaling = plotregions(net, P, T, window=True), net.processSettings
    points = pixel_centres(drawn(ax, "regions"))[:R, ::7]
    prototypes = scaling.reverse(net.W21.T)
    if R > 2:
        mean, gain = P.mean(axis=1)[:, None], scaling.gain[:, None]
        directions = directions_of(ax, (P - mean) * gain, T)
        points = mean + directions.T @ points / gain
        prototypes = directions @ ((prototypes - mean) * gain)
    else:
        assert np.array_equal(places_of(ax, vec2ind(T))[:R], P)
    assert places_of(ax, net.neuronClasses, "prototypes")[:R] == pytest.approx(prototypes)
    assert np.array_equal(drawn(ax, "regions").get_array().ravel()[::7], net.classify(points))
    d1, d2 = np.sort(lvqnet.dist(net.W21, scaling.apply(points)), axis=0)[:2]
    assert np.array_equal(drawn(ax, "window").get_array().ravel()[::7], d1 / d2 > 0.6)
    assert not any(label.startswith("idle") for label in legend_of(ax))


def test_a_table_gives_the_samples_and_the_names():
    Path("all.csv").write_text("length,width,grade\n0,0,10\n1,0,10\n5,4,20\n6,5,20\n")
    Path("new.csv").write_text("width,length,grade\n3,7,20\n4,8,20\n")
    table = lvqnet.read_table("all.csv")
    net = lvqnet.init(lvqnet.lvqnet(2), table)
    for ax in plotvec(table), plotregions(net, table):
        assert (ax.get_xlabel(), legend_of(ax)[:2]) == ("length", ["class 10", "class 20"])
        plotvec(lvqnet.read_table("new.csv"), ax=ax)
        assert ax.collections[-1].get_gid() == "samples 2"
        assert ax.collections[-1].get_offsets().tolist() == [[7, 3], [8, 4]]
