"""The playground's pictures and controls in detail, in Chromium, on screens of every size."""

import re

import numpy as np
import pytest
from playground_browsers import (
    W21,
    P,
    T,
    box,
    centre,
    chromium,
    click_at,
    copied,
    drag,
    each,
    is_in_view,
    lit,
    network,
    open_lesson,
    pixels,
    press,
    saved,
    stored,
    swipe,
    text,
    updates,
    wait_until,
    weights,
)

from lvqnet import adapt, ind2vec, lvqnet, playground, train
from lvqnet.core.rules import RULES

FINGER = {"has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def browser():
    """One tab serves most tests, since a new one takes longer than a test."""
    with chromium() as (new_tab, problems):
        yield new_tab(), new_tab, problems


@pytest.fixture
def visit(browser):
    """Open a lesson. Afterwards, no script may have failed or asked for another file."""
    desktop, new_tab, problems = browser
    problems.clear()
    tabs = []

    def visit(net=None, P=P, T=T, **device):
        if device:
            tabs.append(new_tab(**device))
        return open_lesson(tabs[-1] if device else desktop, net, P, T)

    yield visit
    for tab in tabs:
        tab.close()
    assert problems == []


def play_on(page):
    """Wait until the playing page has learned some more."""
    before = updates(page)
    wait_until(lambda: updates(page) > before + 1)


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
    assert re.search("outside the window.*Nothing moves", text(page, "#working"))
    assert "needs" not in text(page, "#working")  # a wider window would do


def test_both_reasons_are_given_when_a_wider_window_would_not_help(visit):
    working = text(visit(network("learnlv20")), "#working")
    assert "outside the window" in working
    assert RULES["learnlv20"].needs in working


@pytest.mark.parametrize("scaling", ["mapstd", "mapminmax"])
def test_a_network_that_scales_takes_raw_data_and_the_page_says_so(visit, scaling):
    raw, net = P * [[1], [500]] + 70, lvqnet(3, 0.3)
    net.processFcn, net.inputNames = scaling, ["age", "income"]
    net.trainParam = {"epochs": 2, "goal": None, "keep": "last"}
    net = train(net, raw, T, rng=1)
    page = visit(net, raw + 1, T)  # other data, but the scaling that it has
    press(page, "e e")
    scene, ours = copied(page), train(net, raw + 1, T, rng=0)
    assert scene.net.W21.tobytes() == ours.W21.tobytes()
    assert ours.processSettings.apply(raw + 1).tolist() == scene.P
    assert f"already scaled by {scaling}" in scene.code
    assert "income, scaled" in text(page, "#plane")
    formula = {"mapstd": "(age − 73.25) × 0.2782 and", "mapminmax": "(age − 70) × 0.25 − 1 and"}  # noqa: RUF001
    assert f"scaled by {scaling}, as {formula[scaling]}" in text(page, "#note")


def test_a_stroke_of_samples_is_one_edit(visit):
    page = visit()
    at = pixels(page)
    drag(page, *[at(x, 0) for x in range(2, 7)])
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


def test_the_python_can_be_copied_and_says_what_it_lacks(visit):
    page = visit()
    assert "does not hold the run" not in copied(page).code
    page.select_option("#order", "wrong")
    press(page, "e")
    scene = copied(page)
    assert scene.start == W21 != weights(page)
    assert "at update 4. This code does not hold the run" in scene.code
    assert "drew among the misclassified samples" in scene.code
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.click("#python")
    page.click("#copy")
    page.wait_for_selector("#copy:text('Copied')")
    assert page.evaluate("navigator.clipboard.readText()").replace("\r\n", "\n") == scene.code


@pytest.mark.parametrize(
    "spoil",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } })",
        "Storage.prototype.setItem = () => { throw new Error('full'); }",
    ],
)
def test_blocked_storage_loses_only_the_restoring(visit, spoil, tmp_path):
    page = visit(width=1280)
    page.add_init_script(spoil)
    page.reload()
    press(page, "e")
    wait_until(lambda: "Press Save before you leave" in text(page, "#note"))
    for lesson in ["XOR", "Lesson"]:
        page.select_option("#scene", lesson)
    file = saved(page, tmp_path / "saved.html")
    page.reload()
    assert updates(page) == 0
    page.goto(file.as_uri())
    assert updates(page) == 4


def test_saved_work_is_never_replaced_unasked(visit, tmp_path):
    file = saved(visit(), tmp_path / "saved.html")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        playground(network(), P, T, path=file)


def test_a_stale_tab_stores_only_edits(visit):
    page = visit()
    press(page, "s")
    stored(page)
    with page.expect_popup() as popup:
        page.evaluate("void open(location.href)")
    stale = popup.value
    stale.wait_for_selector("#plane .body")
    press(page, "e")
    newer = stored(page)
    wait_until(lambda: stored(stale) == newer)
    for button in ["#fit", "#replay", "#step", "#from-here"]:
        stale.click(button)
        assert stored(stale) == newer
    assert updates(stale) == 1
    stale.close()


def test_a_notebook_keeps_work_and_saves_it_too(visit, tmp_path):
    page, notebook = visit(), tmp_path / "notebook.html"
    notebook.write_text(playground(network(), P, T, path="inline.html")._repr_html_(), "utf-8")
    page.goto(notebook.as_uri())
    page.frames[1].click("#epoch")
    page.reload()
    assert updates(page.frames[1]) == 4
    with page.expect_download() as download:
        page.frames[1].click("#save")
    assert download.value.suggested_filename == "Lesson (saved).html"


def test_a_long_run_is_replayed_at_once_or_epoch_by_epoch(visit):
    page = visit(P=np.tile(P, 25), T=np.tile(T, 25))
    press(page, "e e e")
    page.focus("#curve")
    press(page, "ArrowLeft")
    assert text(page, "#updates") == "298 of 300 updates"  # every other moment is kept
    page.select_option("#speed", "1 a second")
    page.click("#replay")
    assert page.get_attribute("#play", "aria-label") == "Pause"
    press(page, "e e")
    assert text(page, "#updates") == "200 of 300 updates"
    press(page, "Escape")
    assert text(page, "#updates") == "300 updates"


def test_a_double_click_does_not_press_the_button_that_it_uncovers(visit):
    page = visit()
    press(page, "e")
    spot = centre(page, "#add-class")
    page.click("#replay")
    page.mouse.dblclick(*spot)
    assert (text(page, "#updates"), len(copied(page).T)) == ("0 updates", 2)


def test_a_picked_sample_is_presented_again_after_a_change_or_undo(visit):
    page = visit(network("learnlv21", window=0.01))
    click_at(page, pixels(page)(8, 1))
    press(page, "s")
    assert weights(page) == W21
    page.fill("#window", "0.9")
    page.click("#step")
    moved = weights(page)
    assert moved == [[-1, 2.5], [7, 2.5]]
    press(page, "Control+z s")
    assert weights(page) == moved
    press(page, "s")
    assert text(page, "#working").startswith("Sample 1,")


def test_the_eraser_takes_one_thing_from_a_pile_but_all_along_a_stroke(visit):
    page = visit(P=[[0, 0, 0, 3, 4, 8], [0, 0, 0, 0, 0, 6]], T=ind2vec([1, 1, 1, 2, 2, 2]))
    at = pixels(page)
    page.click("#tool-erase")
    drag(page, at(0, 0), at(0, 0) + 1, at(0, 0) + 2)
    assert copied(page).P[0] == [0, 0, 3, 4, 8]
    drag(page, at(3, 0), at(4, 0))
    assert copied(page).P[0] == [0, 0, 8]


def test_parameters_outlast_a_rule_that_does_not_use_them(visit):
    page = visit(net := network("learnlv3", window=0.72, epsilon=0.4))
    page.select_option("#rule", "learnlv1")
    assert copied(page).net.learnParam == {"lr": 0.5}
    assert not page.is_visible("#window") and not page.get_attribute("#plane .window", "d")
    page.reload()
    page.select_option("#rule", "learnlv3")
    assert copied(page).net.learnParam == net.learnParam


def test_typing_in_a_menu_chooses_and_shortcuts_work_in_any_alphabet(visit):
    page = visit()
    page.select_option("#order", "random")
    press(page, "e")
    page.focus("#order")
    page.keyboard.type("in turn")
    assert (page.input_value("#order"), updates(page)) == ("turn", 4)
    page.focus("#plane")
    send, control = page.context.new_cdp_session(page).send, 2
    for key, code, modifiers, expected in [("ы", "KeyS", 0, 5), ("я", "KeyZ", control, 4)]:
        event = {"type": "rawKeyDown", "key": key, "code": code, "modifiers": modifiers}
        send("Input.dispatchKeyEvent", event)
        assert updates(page) == expected


def test_edits_during_play_are_undone_one_at_a_time(visit):
    page = visit(network(lr=0.001))
    at = pixels(page)
    page.click("#play")
    for x in (4, 5):
        play_on(page)
        click_at(page, at(x, 0.5))
    play_on(page)
    page.click("#play")
    for samples, has_learned in [(5, True), (4, True), (4, False)]:
        page.click("#undo")
        assert (len(copied(page).classes), updates(page) > 0) == (samples, has_learned)


def test_the_curve_goes_on_when_samples_are_added_in_mid_epoch(visit):
    page = visit()
    at = pixels(page)
    press(page, "s s s")
    drag(page, *[at(x, 0) for x in range(2, 7)])
    press(page, "s s e")
    xs = [float(x) for x in re.findall(r"[ML]([\d.]+)", page.get_attribute("#curve .error", "d"))]
    assert (len(xs), text(page, "#epochs")) == (10, "1")
    assert (np.diff(xs) > 0).all()


def test_both_places_of_a_moved_prototype_are_labelled(visit):
    page = visit()
    at = pixels(page)
    press(page, "s")
    page.mouse.move(*at(1, 1))
    assert text(page, "#diagram-caption").startswith("now (1, 1)")
    assert each(page, "#diagram .row .tick", "textContent") == ["w was (2, 2)", "w = (6, 4)"]
    assert "before" in each(page, "#plane .tag", "textContent")


def test_a_prototype_stays_held_during_play(visit):
    page = visit(network(lr=0.001))
    at = pixels(page)
    page.click("#play")
    page.mouse.move(*at(2, 2))
    page.mouse.down()
    page.mouse.move(*at(4, 0))
    held = page.get_attribute("#plane [data-neuron='0'] .body", "d"), updates(page)
    page.wait_for_timeout(300)
    assert (page.get_attribute("#plane [data-neuron='0'] .body", "d"), updates(page)) == held
    page.mouse.up()
    play_on(page)
    page.click("#play")


def test_a_prototype_can_be_reached_in_every_corner(visit):
    page = visit()
    plane, neuron = box(page, "#plane"), "#plane [data-neuron='0'] .body"
    for x in (plane.left + 20, plane.right - 20):
        for y in (plane.top + 20, plane.bottom - 20):
            drag(page, centre(page, neuron), (x, y))
            np.testing.assert_allclose(centre(page, neuron), (x, y), atol=2)
    drag(page, centre(page, neuron), centre(page, "#plane"))
    np.testing.assert_allclose(centre(page, neuron), centre(page, "#plane"), atol=2)


def test_blank_can_be_cleared_the_ring_starts_at_0_and_the_hint_is_true(visit):
    page = visit()
    page.select_option("#scene", "Blank")
    click_at(page, centre(page, "#plane"))
    assert copied(page).classes == [1]
    page.click("#reset")
    assert not hasattr(copied(page), "classes")
    page.select_option("#scene", "A ring")
    assert weights(page)[1] == [0, 1.5]
    assert text(page, "#hint") == "Pick a sample to present it next."
    page.click("#tool-neurons")
    assert text(page, "#hint") == "Pick a spot for a new prototype."


@pytest.mark.parametrize(
    "names",
    [["स्वस्थ रोगी वर्ग क", "स्वस्थ रोगी वर्ग ख"], ["مَرِيضٌ مِنَ النَّوْعِ أ", "مَرِيضٌ مِنَ النَّوْعِ ب"]],
)
def test_long_names_are_whole_or_cut_between_letters_and_distinct(visit, names):
    net = network()
    net.classNames = names
    assert each(visit(net), "#classes bdi", "textContent") == names
    net.classNames = [names[0] * 5 + name + names[0] * 5 for name in names]
    page = visit(net)
    letters = "(text) => Array.from(new Intl.Segmenter().segment(text), (s) => s.segment)"
    whole = set(page.evaluate(letters, "".join(net.classNames)))
    for selector in ["#classes bdi", "#diagram .output .tag"]:
        first, second = each(page, selector, "textContent")
        assert first != second
        assert set(page.evaluate(letters, first)) - whole == {"1", ":", "…"}


def test_class_names_that_are_numbers_are_called_classes(visit):
    net = network()
    net.classNames = ["3", "-1"]
    page = visit(net)
    page.click("#add-class")
    assert each(page, "#classes button", "title") == ["class 3", "class -1", "class 3′"]  # noqa: RUF001
    assert copied(page).net.classNames[:2] == ["3", "-1"]


def test_a_finger_adds_and_drags_and_a_swipe_from_a_sample_scrolls(visit):
    page = visit(width=360, height=740, **FINGER)
    at = pixels(page)
    page.touchscreen.tap(*at(5, 0.5))
    swipe(page, at(2, 2), at(3, 5))
    assert "Undo puts it back" in text(page, "#message")
    swipe(page, at(0, 0), at(2, 0))  # sideways
    page.touchscreen.tap(*at(8, 1))
    swipe(page, at(8, 1), at(8, 3))  # upward, once it is selected
    assert page.evaluate("scrollY") == 0
    swipe(page, at(5, 0.5), at(5, 6))
    page.wait_for_function("scrollY > 0")
    scene = copied(page)
    np.testing.assert_allclose(scene.P, [[2, 1, 4, 8, 5], [0, 4, 6, 3, 0.5]], atol=0.1)
    np.testing.assert_allclose(scene.net.W21, [[3, 5], [6, 4]], atol=0.1)


@pytest.mark.parametrize(("width", "height"), [(320, 568), (640, 340)])
def test_a_phone_shows_the_mistakes_and_the_controls_with_the_plane(visit, width, height):
    page = visit(P=np.tile(P, 250), T=np.tile(T, 250), width=width, height=height, **FINGER)
    page.tap("#epoch")
    for part in ["#plane", "#error", "#restart", "#play", "#step", "#save"]:
        assert is_in_view(page, part), part
    assert each(page, "html", "scrollWidth") == [width]
    page.tap("#large")
    assert each(page, "html", "scrollWidth") == [width]
    page.tap("#replay")
    page.tap("#epoch")
    for part in ["#plane", "#error", "#step", "#help", "#to-present", "#from-here"]:
        assert is_in_view(page, part), part
    assert each(page, "html", "scrollWidth") == [width]


@pytest.mark.parametrize(("width", "height"), [(800, 600), (1024, 768)])
def test_a_projector_shows_the_whole_update_in_large_text(visit, width, height):
    net = network("learnglvq", [[2.125, 212.5], [6.375, 437.5]])
    page = visit(net, P * [[1.001], [100.1]], width=width, height=height, color_scheme="dark")
    page.click("#large")
    press(page, "e s")
    for part in ["#large", "#plane", "#stretched", "#error", "#working li:last-child"]:
        assert is_in_view(page, part), part
    assert each(page, "html", "scrollWidth") == [width]
    if width > 800:  # then everything fits at once
        assert each(page, "html", "scrollHeight") == [height]
    red = "parseInt(getComputedStyle(document.body).backgroundColor.slice(4))"
    assert page.evaluate(red) < 50
    page.click("#theme")
    assert page.evaluate(red) > 200
