"""The playground in Chromium, under a real mouse, finger and keyboard.

What the page holds is read as a user would get it: by running the Python that it copies out.
"""

import math
import platform
import re
import shutil
from types import SimpleNamespace

import numpy as np
import pytest

from lvqnet import Network, adapt, ind2vec, playground, train
from lvqnet.core.rules import RULES
from lvqnet.teaching.bundling import script

sync_api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="there is no Chromium on PATH")
HAS_THE_PAGES_EXP = platform.libc_ver()[0] == "glibc"

P = np.array([[0.0, 1, 4, 8], [0, 4, 6, 1]])
T = ind2vec([1, 1, 2, 2])
W21 = [[2, 2], [6, 4]]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def browser():
    quiet = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)


@pytest.fixture(scope="module")
def desktop(browser):
    """One tab for most tests, since a new one takes longer than a test."""
    return browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")


@pytest.fixture
def visit(desktop, browser, tmp_path):
    """Open a lesson. Afterwards, no script may have failed or asked for another file."""
    path, problems, pages = tmp_path / "lesson.html", [], set()

    def on_request(request):
        if request.url != path.as_uri():
            problems.append(request.url)

    def on_error(error):
        problems.append(error)

    def visit(net=None, P=P, T=T, **device):
        playground(net or network(), P, T, path=path)
        page = browser.new_page(reduced_motion="reduce", **device) if device else desktop
        if page not in pages:
            page.on("request", on_request)
            page.on("pageerror", on_error)
            pages.add(page)
        page.mouse.move(0, 0)
        page.goto(path.as_uri())
        return page

    yield visit
    for page in pages:
        page.remove_listener("request", on_request)
        page.remove_listener("pageerror", on_error)
        if page is not desktop:
            page.close()
    assert problems == []


def network(rule="learnlv1", W21=W21, classes=(1, 2), **parameters):
    net = Network(W21, ind2vec(classes))
    net.learnFcn, net.trainFcn = rule, "trainc"
    net.learnParam = {"lr": 0.5} | parameters
    return net


def copied(page):
    code = page.evaluate("""() => {
        document.getElementById("python").click();
        document.getElementById("python-dialog").close();
        return document.getElementById("code").textContent;
    }""")
    exec(code, names := {})
    return SimpleNamespace(**names)


def weights(page):
    return copied(page).net.W21.tolist()


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def pixels(page):
    """Return a function from a point to its place on the screen, while the neurons are at W21."""
    a, b = (centre(page, f"#plane [data-neuron='{k}'] .body") for k in (0, 1))
    return lambda *point: a + (b - a) * np.subtract(point, W21[0]) / np.subtract(W21[1], W21[0])


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def text(page, selector):
    return " ".join(page.text_content(selector).split())


def lit(page):
    return [
        page.locator(f"{part} .neuron.lit").all_text_contents() for part in ("#plane", "#diagram")
    ]


@pytest.mark.filterwarnings("ignore:.*never outputs")
@pytest.mark.parametrize("rule", RULES)
def test_every_rule_gives_the_cores_bits(visit, rule):
    random = np.random.default_rng(list(RULES).index(rule))
    unusual = {"lr": 0.07, "window": 0.4, "epsilon": 0.3, "steepness": 5.5, "persistence": 0.2}
    classes = random.integers(1, 4, 150)
    # Whole numbers and a repeated neuron make ties; the last neuron has no class.
    samples = (3 * random.normal(size=(2, 150)) + 2 * classes).round()
    start = np.vstack([samples.T[[0, 0, 1, 2, 3]], 4 + random.normal(size=(2, 2))])
    for changed in (False, True):
        net = Network(start, np.eye(4)[1:, [1, 2, 3, 3, 2, 1, 0]])
        net.learnFcn, net.trainFcn = rule, "trainc" if changed else "trainr"
        net.trainParam = {"epochs": 4, "goal": None, "keep": "last"}
        if changed:
            net.learnParam = {name: unusual[name] for name in net.learnParam}
            net.trainParam.decay, net.learnState = 0.9, random.uniform(0, 0.1, 7)
        page = visit(net, samples, ind2vec(classes))
        press(page, "s s e e e e")
        theirs, ours = copied(page).net, train(net, samples, ind2vec(classes), rng=0)
        assert not np.array_equal(ours.W21, start)
        if rule == "learnglvq" and not HAS_THE_PAGES_EXP:
            np.testing.assert_allclose(theirs.W21, ours.W21, rtol=1e-9)
        else:
            assert theirs.W21.tobytes() == ours.W21.tobytes()
        assert theirs.learnState.tobytes() == ours.learnState.tobytes()
        assert f"{(ours.classify(samples) != classes).sum()} of 150 wrong" in text(page, "#error")


def test_exp_rounds_as_pythons_does(desktop):
    x = np.random.default_rng(0).uniform(-1, 1, 4000) * np.resize([1e-18, 0.01, 1, 12, 500], 4000)
    theirs = desktop.evaluate(
        f"() => {{ {script('exp.js')} return {x.tolist()}.map(modules['exp.js'].exp).join(); }}"
    )
    theirs, ours = np.array(theirs.split(","), float), [math.exp(value) for value in x]
    np.testing.assert_array_max_ulp(theirs, ours, 0 if HAS_THE_PAGES_EXP else 1)


def test_the_copied_python_is_the_scene_and_names_stay_text(visit):
    net = network("learnlv3", [[1e20, 1 / 3], [-2.5e-7, 4]], window=0.3)
    net.classNames = ["</script><b id=bold>&amp;", "\"'\\n\n{x} é😀\u2028"]
    net.inputNames = ["<!--<script>", 'src="main.js">']
    net.trainParam.decay = 0.8
    page = visit(net)
    scene = copied(page)
    assert (scene.P, scene.T.tolist()) == (P.tolist(), T.tolist())
    for name in ["W21", "W32", "classNames", "inputNames", "learnFcn", "trainFcn"]:
        assert np.array_equal(getattr(scene.net, name), getattr(net, name))
    assert (scene.net.learnParam, scene.net.trainParam) == (net.learnParam, net.trainParam)
    assert net.classNames[0] in text(page, "#working")
    assert net.inputNames[0] in text(page, "#plane")
    assert page.locator("#bold").count() == 0

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.click("#python")
    page.click("#copy")
    page.wait_for_selector("#copy:text('Copied')")
    clipboard = page.evaluate("navigator.clipboard.readText()")
    assert clipboard.replace("\r\n", "\n") == page.text_content("#code")


def test_every_ready_scene_learns_and_copies_out(visit):
    page = visit()
    *titles, blank = page.locator("#scene option").all_text_contents()
    for title in titles:
        page.select_option("#scene", title)
        page.select_option("#order", "turn")
        scene = copied(page)
        press(page, "e")
        np.testing.assert_allclose(weights(page), adapt(scene.net, scene.P, scene.T).W21, 1e-9)
    page.select_option("#scene", blank)
    press(page, "s e Space n m Delete")
    assert page.is_disabled("#play")
    assert not hasattr(copied(page), "net")


def test_the_update_is_written_out(visit):
    page = visit(network("learnlv21", window=0.3), [[4, 0], [2, 0]], ind2vec([2, 1]))
    preview = text(page, "#working")
    assert "d1 = √2² + 0² = 2" in preview
    assert "d1 / d2 = 0.7071 > 0.5385" in preview
    assert "push w1 ← w1 − 0.5 (p − w1) = 2 2 − 0.5 (4 2 − 2 2 ) = 1 2" in preview  # noqa: RUF001
    page.click("#step")
    assert (text(page, "#working"), weights(page)) == (preview, [[1, 2], [5, 3]])
    press(page, "s")
    assert "outside the window.Nothing moves." in text(page, "#working")


def test_the_mouse_adds_drags_deletes_and_undoes(visit):
    page = visit()
    at = pixels(page)
    page.click("#classes [data-class='2']")
    page.mouse.click(*at(5, 0.5))
    drag(page, at(0, 0), at(1, 1))
    drag(page, at(6, 4), at(7, 5))
    page.click("#tool-neurons")
    page.mouse.click(*at(4, 6))  # on top of a sample
    page.click("#tool-erase")
    page.mouse.click(*at(1, 4))
    page.mouse.click(*at(2, 2))
    scene = copied(page)
    np.testing.assert_allclose(scene.P, [[1, 4, 8, 5], [1, 6, 1, 0.5]], atol=0.05)
    np.testing.assert_allclose(scene.net.W21, [[7, 5], [4, 6]], atol=0.05)
    assert (scene.classes, scene.net.neuronClasses.tolist()) == ([1, 2, 2, 2], [2, 2])
    page.click("#undo", click_count=6)
    assert (copied(page).P, weights(page)) == (P.tolist(), W21)
    assert page.is_disabled("#undo")
    page.click("#redo", click_count=6)
    assert copied(page).P == scene.P


def test_a_stroke_of_samples_is_one_edit(visit):
    page = visit()
    at = pixels(page)
    drag(page, at(2, 0), at(6, 0))
    assert len(copied(page).classes) == 4 + 5
    press(page, "Control+z")
    assert P.tolist() == copied(page).P


def test_pointing_shows_in_both_pictures(visit):
    page = visit()
    at = pixels(page)
    page.mouse.move(*at(6, 4))
    assert lit(page) == [["2"], ["2"]]
    page.hover("#diagram .row[data-neuron='0']")
    assert lit(page) == [["1"], ["1"]]
    page.mouse.move(*at(4, 6))
    assert lit(page) == [[], []]
    assert page.locator("#diagram .row .value").all_text_contents() == ["d = 4.47", "d = 2.83"]
    assert page.get_attribute("#diagram .fired", "data-class") == "2"


def test_the_next_sample_can_be_chosen(visit):
    page = visit(T=ind2vec([1, 2, 2, 2]))
    page.mouse.click(*pixels(page)(8, 1))
    press(page, "s")
    assert weights(page) == [[2, 2], [7, 2.5]]
    page.select_option("#order", "wrong")
    press(page, "s")
    assert re.match("Sample [23],", text(page, "#working"))


@pytest.mark.parametrize("rule", ["learnlv2", "learnlv21"])
def test_the_plane_shows_what_the_core_computes(visit, rule):
    random = np.random.default_rng(0)
    net = network(rule, [*W21, [1, 5], [7, 1], [7, 1]], [1, 2, 1, 3, 2], window=0.2)
    page, points = visit(net, P, ind2vec([1, 3, 2, 2])), random.uniform(0, [8, 6], (60, 2))
    at, box = pixels(page), page.locator("#plane").bounding_box()
    spots = [(at(*point) - [box["x"], box["y"]]).tolist() for point in points]
    *cells, window = page.locator("#plane .cell, #plane .window").evaluate_all(
        "(paths, spots) => paths.map((p) => spots.map(([x, y]) => p.isPointInFill({ x, y })))",
        spots,
    )
    assert (net.W32 @ np.array(cells) == net(points.T)).all()
    moves = [
        any((adapt(net, point, t).W21 != net.W21).any() for t in np.eye(3)) for point in points
    ]
    assert window == moves
    assert 5 < sum(moves) < 55
    assert page.get_attribute("#plane .wrong", "d").count("M") == 2
    assert page.locator("#plane .idle").all_text_contents() == ["5"]


def test_the_keyboard_alone_will_do(visit):
    page = visit()
    page.focus("#add-class")
    press(page, "Enter Tab ArrowDown Enter")  # a third class, and a sample of it
    press(page, "n Shift+ArrowRight m Delete Shift+N")
    assert lit(page) == [["2"], ["2"]]
    scene = copied(page)
    assert scene.classes == [1, 2, 2, 3]
    assert (scene.P[0][-1], scene.net.W21[0, 1]) == (4, 2)
    assert scene.P[1][-1] < 3
    assert scene.net.W21[0, 0] > 2.5
    page.fill("#at-0", "-1.25")
    press(page, "Enter")
    assert weights(page)[1] == [-1.25, 4]


def test_a_finger_adds_drags_and_scrolls(visit):
    page = visit(**PHONE)
    at, device = pixels(page), page.context.new_cdp_session(page)

    def swipe(start, end):
        path = [[{"x": x, "y": y}] for x, y in np.linspace(start, end, 5).tolist()]
        kinds = ["touchStart", *["touchMove"] * 4, "touchEnd"]
        for kind, points in zip(kinds, [*path, []], strict=True):
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    page.touchscreen.tap(*at(5, 0.5))
    swipe(at(2, 2), at(3, 5))
    assert page.evaluate("scrollY") == 0
    swipe(at(4, 1.8), at(4, 6))
    page.wait_for_function("scrollY > 0")
    scene = copied(page)
    np.testing.assert_allclose(scene.P, np.column_stack([P, [5, 0.5]]), atol=0.1)
    np.testing.assert_allclose(scene.net.W21, [[3, 5], [6, 4]], atol=0.1)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_play_is_training_and_the_curve_leads_back(visit):
    net = network(lr=0.1)
    page = visit(net)
    page.select_option("#speed", "200")
    page.click("#play")
    page.wait_for_function("document.getElementById('epochs').textContent > 2")
    press(page, "Space e")
    net.trainParam = {"epochs": int(text(page, "#epochs")), "goal": None, "keep": "last"}
    assert weights(page) == train(net, P, T).W21.tolist()
    page.click("#curve", position={"x": 5, "y": 20})
    assert (text(page, "#updates"), weights(page)) == ("0 updates", W21)
    press(page, "Control+z Control+z Control+z")  # the click, the epoch, and all of the playing
    assert page.is_disabled("#undo")
    press(page, "e r")
    assert weights(page) == W21


def test_the_controls_set_the_rule_and_refuse_bad_numbers(visit):
    page = visit()
    page.select_option("#rule", "learnlv3")
    page.fill("#lr", "0.125")
    page.focus("#window-slider")
    press(page, "ArrowRight ArrowRight")
    page.fill("#epsilon", "7")
    press(page, "Enter")
    assert text(page, "#message") == "Epsilon must be a number from 0 to 1, got 7."
    assert copied(page).net.learnParam == RULES["learnlv3"].parameters | {
        "lr": 0.125,
        "window": 0.27,
    }


def test_a_diverging_run_stops_and_says_so(visit):
    page = visit(network(W21=[[2, 2]], classes=[2], lr=1), P, ind2vec([1] * 4, 2))
    press(page, "e e e e e")
    assert "pushed away" in text(page, "#message")
    assert 1000 < np.abs(weights(page)).max() < 10000


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_a_projector_shows_everything_at_once_in_light_and_dark(visit, size):
    viewport = {"width": size[0], "height": size[1]}
    page = visit(network("learnlv21", window=0.9), viewport=viewport, color_scheme="dark")
    page.click("#large")
    root = "document.documentElement"
    assert page.evaluate(f"[{root}.scrollWidth, {root}.scrollHeight]") == list(size)
    assert centre(page, "#diagram")[0] < page.locator("#plane").bounding_box()["x"]
    red = "parseInt(getComputedStyle(document.body).backgroundColor.slice(4))"
    assert page.evaluate(red) < 50
    page.click("#theme")
    assert page.evaluate(red) > 200
