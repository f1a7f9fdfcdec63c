"""What all the plots promise: names as text, the user's style, and the user's Axes."""

import io
import pickle

import matplotlib.pyplot as plt
import pytest
from matplotlib.colors import to_rgb
from matplotlib.text import Text
from picture_support import assert_legible, case, legend_of, texts
from support import TEN_P, TEN_T, ten_point_net

import lvqnet
from lvqnet.plots.lettering import shortened

CLASSES = ["_hidden", r"$5 or \nosuch{$", "Ирис の 100%"]  # of Matplotlib's fonts, only STIX has の
INPUTS = [r"$\bad$ cost", "_größe"]


def plotperform(net, P, T, **options):
    record = lvqnet.train(ten_point_net(epochs=2), TEN_P, TEN_T).tr
    return lvqnet.plotperform(record, **options)


# Each plot, and the names that it must show.
PLOTS = {
    "view": (lambda net, P, T, **k: lvqnet.view(net, P[:, 0], **k), CLASSES + INPUTS),
    "plotvec": (
        lambda net, P, T, **k: lvqnet.plotvec(P, T, classNames=CLASSES, inputNames=INPUTS, **k),
        CLASSES + INPUTS,
    ),
    "plotregions": (lvqnet.plotregions, CLASSES + INPUTS),
    "profiles": (lambda net, P, T, **k: lvqnet.plotprototypes(net, **k), CLASSES + INPUTS),
    "images": (lambda net, P, T, **k: lvqnet.plotprototypes(net, (1, 2), **k), CLASSES),
    "plotrelevances": (lambda net, P, T, **k: lvqnet.plotrelevances(net, **k), INPUTS),
    "plotconfusion": (
        lambda net, P, T, **k: lvqnet.plotconfusion(T, net(P), INPUTS[0], classNames=CLASSES, **k),
        CLASSES + INPUTS[:1],
    ),
    "plotroc": (lambda net, P, T, **k: lvqnet.plotroc(T, T, classNames=CLASSES, **k), CLASSES),
    "plotperform": (plotperform, []),
}


def draw(name, **options):
    net, P, T = case(2, 3, 3, "matrix")
    net.classNames, net.inputNames = CLASSES, INPUTS
    return PLOTS[name][0](net, P, T, **options)


@pytest.mark.parametrize("name", PLOTS)
def test_names_stay_text_on_the_given_axes(name, monkeypatch):
    monkeypatch.setattr(plt, "show", pytest.fail)
    figure, ax = plt.subplots()
    assert draw(name, ax=ax) is ax
    assert len(plt.get_fignums()) == 1
    svg = io.StringIO()
    with plt.rc_context({"svg.fonttype": "none"}):
        pickle.loads(pickle.dumps(figure)).savefig(svg, format="svg")
    for wanted in PLOTS[name][1]:
        assert wanted in svg.getvalue()


@pytest.mark.parametrize("name", PLOTS)
def test_text_follows_a_dark_style_and_a_large_font(name):
    with plt.style.context("dark_background"), plt.rc_context({"font.size": 20}):
        ax = draw(name)
        beside = [ax.get_legend()] if ax.get_legend() else []
        assert_legible(ax.figure, [*beside, ax.title, ax.yaxis.label] if ax.axison else ax.texts)
    for text in ax.findobj(lambda artist: isinstance(artist, Text) and artist.get_text()):
        assert text.get_fontsize() >= 15
        assert text.get_bbox_patch() is None
        assert min(to_rgb(text.get_color())) > 0.4 or text.get_gid() in ("count", "share")


def test_names_come_from_a_dataframes_index():
    pd = pytest.importorskip("pandas")
    net, P, T = case(2, 3, 3)
    P, T = pd.DataFrame(P, ["length", "width"]), pd.DataFrame(T, list("abc"))
    for ax in lvqnet.plotvec(P, T), lvqnet.plotregions(net, P, T):
        assert (ax.get_xlabel(), legend_of(ax)[:3]) == ("length", list("abc"))
    assert net.classNames is None
    assert lvqnet.plotconfusion(T, net(P)).get_yticklabels()[2].get_text() == "c"
    assert legend_of(lvqnet.plotroc(T, T))[0] == "a: area 1.000"


def test_long_names_are_cut_but_stay_apart_and_in_the_figure():
    names = [f"{'W' * 40}{middle}{'M' * 40}" for middle in "ab"]
    assert shortened(["two\nlines", *names], 0) == [
        "two lines",
        *(f"{n}: {'W' * 15}…{'M' * 14}" for n in (1, 2)),
    ]
    net, P, T = case(2, 2, 2)
    net.classNames = net.inputNames = names
    diagram, curves = lvqnet.view(net, P[:, 0]), lvqnet.plotroc(T, T, classNames=names)
    assert sum("W…M" in text for text in texts(diagram)) == 4
    assert_legible(diagram.figure, diagram.texts)
    assert_legible(curves.figure, [curves.get_legend(), curves.yaxis.label])
