"""The playground's main uses, in Chromium and in Firefox: its numbers, editing and keeping work."""

import json
import math
import platform
from pathlib import Path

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
    firefox,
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
    type_in,
    updates,
    wait_until,
    weights,
)

from lvqnet import Network, ind2vec, train
from lvqnet.core.rules import RULES
from lvqnet.teaching.interactive import has_javascript, script

HAS_THE_PAGES_EXP = platform.libc_ver()[0] == "glibc"


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def tab(request, tmp_path_factory):
    """One tab for all the tests, since a new one takes longer than a test."""
    if request.param == "firefox":
        with firefox(tmp_path_factory.mktemp("firefox")) as page:
            yield page, []
    else:
        with chromium() as (new_tab, problems):
            yield new_tab(has_touch=True), problems


@pytest.fixture
def page(tab):
    page, problems = tab
    problems.clear()
    yield page
    assert problems == []


def picture(page):
    """Return all that shows of the scene and its run."""
    page.mouse.move(0, 0)
    drawn = each(page, "#plane .trail, #plane .body, #curve .error", "getAttribute('d')")
    return copied(page).code, text(page, "#working"), text(page, ".counter"), drawn


def do_some_work(page):
    """Edit, train, and edit again in mid-run. Return the neurons after each update."""
    at, shown = pixels(page), []
    drag(page, at(2, 2), at(3, 1))
    for spot in [at(8, 1), None, None, at(5, 0.5), None, None]:  # pick a sample, and add one
        if spot is not None:
            click_at(page, spot)
        page.click("#step")
        shown.append(neurons_shown(page))
    return shown


def neurons_shown(page):
    return each(page, "#plane .body", "getAttribute('d')")


@pytest.mark.filterwarnings("ignore:.*never outputs")
@pytest.mark.parametrize(
    ("rule", "changed"),
    # At their defaults, OLVQ1 has no state yet and GLVQ no persistence.
    [(name, True) for name in RULES if has_javascript(name)]
    + [("learnolv1", False), ("learnglvq", False)],
)
def test_every_rule_gives_the_cores_bits(page, rule, changed):
    random = np.random.default_rng(list(RULES).index(rule))
    unusual = {"lr": 0.07, "window": 0.4, "epsilon": 0.3, "steepness": 5.5, "persistence": 0.2}
    classes = random.integers(1, 4, 150)
    # Whole numbers and a repeated neuron make ties; the last neuron has no class.
    samples = (3 * random.normal(size=(2, 150)) + 2 * classes).round()
    start = np.vstack([samples.T[[0, 0, 1, 2, 3]], 4 + random.normal(size=(2, 2))])
    net = Network(start, np.eye(4)[1:, [1, 2, 3, 3, 2, 1, 0]])
    net.learnFcn, net.trainFcn = rule, "trainc" if changed else "trainr"
    net.trainParam = {"epochs": 4, "goal": None, "keep": "last"}
    if changed:
        net.learnParam = {name: unusual[name] for name in net.learnParam}
        net.trainParam.decay, net.learnState = 0.9, random.uniform(0, 0.1, 7)
    open_lesson(page, net, samples, ind2vec(classes))
    press(page, "s s e e e e")
    theirs, ours = copied(page).net, train(net, samples, ind2vec(classes), rng=0)
    assert not np.array_equal(ours.W21, start)
    if rule == "learnglvq" and not HAS_THE_PAGES_EXP:
        np.testing.assert_allclose(theirs.W21, ours.W21, rtol=1e-9)
    else:
        assert theirs.W21.tobytes() == ours.W21.tobytes()
    assert theirs.learnState.tobytes() == ours.learnState.tobytes()
    assert f"{(ours.classify(samples) != classes).sum()} of 150 wrong" in text(page, "#error")


def test_exp_rounds_as_pythons_does(page):
    x = np.random.default_rng(0).uniform(-1, 1, 4000) * np.resize([1e-18, 0.01, 1, 12, 500], 4000)
    theirs = page.evaluate(
        f"(() => {{ {script('exp.js')} return {x.tolist()}.map(modules['exp.js'].exp).join(); }})()"
    )
    theirs, ours = np.array(theirs.split(","), float), [math.exp(value) for value in x]
    np.testing.assert_array_max_ulp(theirs, ours, 0 if HAS_THE_PAGES_EXP else 1)


def test_users_text_stays_text_in_the_page_in_python_and_in_a_saved_file(page, tmp_path):
    net = network("learnlv3", [[1e20, 1 / 3], [-2.5e-7, 4]], window=0.3)
    net.classNames = ["</script><b id=bold>&amp;", "\"'\\n\n{x} é😀\u2028"]
    net.inputNames = ["<!--<script>", 'src="main.js">']
    net.trainParam.decay = 0.8
    title, note = "</title><b id=bold> a/b", "</script><i id=bold>$& \\1\n&lt; नमस्ते"
    open_lesson(page, net, title=title, note=note)
    for _ in ["as given", "as saved"]:
        scene = copied(page)
        assert (scene.P, scene.T.tolist()) == (P.tolist(), T.tolist())
        for name in ["W21", "W32", "classNames", "inputNames", "learnFcn", "trainFcn"]:
            assert np.array_equal(getattr(scene.net, name), getattr(net, name))
        assert (scene.net.learnParam, scene.net.trainParam) == (net.learnParam, net.trainParam)
        assert net.classNames[0] in text(page, "#working")
        assert net.inputNames[0] in text(page, "#plane")
        assert text(page, "#scene :checked").startswith(title)
        assert page.evaluate("document.title").startswith(title)
        assert each(page, "#note, #bold", "textContent") == [note]
        page.goto(saved(page, tmp_path / "saved.html").as_uri())


def test_the_mouse_adds_drags_deletes_and_undoes(page):
    at = pixels(open_lesson(page))
    page.click("#classes [data-class='2']")
    click_at(page, at(5, 0.5))
    drag(page, at(0, 0), at(2, 0), at(1, 1))
    drag(page, at(6, 4), at(7, 5))
    page.click("#tool-neurons")
    click_at(page, at(4, 6))  # on top of a sample
    page.click("#tool-erase")
    click_at(page, at(1, 4))
    click_at(page, at(2, 2))
    scene = copied(page)
    np.testing.assert_allclose(scene.P, [[1, 4, 8, 5], [1, 6, 1, 0.5]], atol=0.05)
    np.testing.assert_allclose(scene.net.W21, [[7, 5], [4, 6]], atol=0.05)
    assert (scene.classes, scene.net.neuronClasses.tolist()) == ([1, 2, 2, 2], [2, 2])
    press(page, "Control+z " * 6)
    assert (copied(page).P, weights(page)) == (P.tolist(), W21)
    assert each(page, "#undo", "disabled") == [True]
    press(page, "Control+y " * 6)
    assert copied(page).P == scene.P


def test_the_keyboard_alone_will_do(page):
    open_lesson(page).evaluate("document.getElementById('add-class').focus()")
    press(page, "Enter Tab ArrowDown Enter")  # a third class, and a sample of it
    press(page, "n Shift+ArrowRight m Delete Shift+N")
    assert lit(page) == [["2"], ["2"]]
    scene = copied(page)
    assert scene.classes == [1, 2, 2, 3]
    assert (scene.P[0][-1], scene.net.W21[0, 1]) == (4, 2)
    assert scene.P[1][-1] < 3
    assert scene.net.W21[0, 0] > 2.5
    press(page, "Tab - 1 . 2 5 Enter")
    assert weights(page)[1] == [-1.25, 4]


def test_play_is_training_and_the_curve_leads_back(page):
    open_lesson(page, net := network(lr=0.1))
    page.select_option("#speed", "200 a second")
    page.click("#play")
    wait_until(lambda: int(text(page, "#epochs")) > 2)
    press(page, "Space e")
    net.trainParam = {"epochs": int(text(page, "#epochs")), "goal": None, "keep": "last"}
    assert weights(page) == train(net, P, T).W21.tolist()
    click_at(page, [box(page, "#curve").x + 5, centre(page, "#curve")[1]])
    page.click("#from-here")
    assert (text(page, "#updates"), weights(page)) == ("0 updates", W21)
    press(page, "Control+z Control+z Control+z")  # going back, the epoch, and all of the playing
    assert each(page, "#undo", "disabled") == [True]
    press(page, "e r")
    assert weights(page) == W21


def test_work_survives_a_reload_and_back_and_the_run_goes_on(page):
    open_lesson(page, network("learnolv1"))
    do_some_work(page)
    press(page, "e")
    later = picture(page)
    press(page, "Control+z")
    left = picture(page)
    page.reload()
    assert picture(page) == left
    assert "as you left it" in text(page, "#message")
    press(page, "e")
    page.goto("about:blank")
    page.go_back()
    assert picture(page) == later


def test_each_lesson_keeps_its_own_work_and_can_be_reset(page):
    def open_and_step(steps, **lesson):
        press(open_lesson(page, **lesson), "s " * steps)
        return text(page, "#updates")

    lessons = [{}, {"path": "copy.html"}, {"T": T[::-1]}]  # the last has the first's file name
    assert (
        [open_and_step(i + 2, **lesson) for i, lesson in enumerate(lessons)]
        == [open_and_step(0, **lesson) for lesson in lessons]
        == ["2 updates", "3 updates", "4 updates"]
    )
    page.select_option("#scene", "XOR")
    press(page, "e")
    page.reload()
    assert (text(page, "#scene :checked"), text(page, "#updates")) == ("XOR", "40 updates")
    page.select_option("#scene", "Lesson")
    page.click("#reset")
    assert (text(page, "#updates"), weights(page)) == ("0 updates", W21)
    page.click("#undo")
    assert text(page, "#updates") == "4 updates"
    page.click("#reset")
    page.reload()
    assert (weights(page), each(page, "#reset", "disabled")) == (W21, [True])


def test_a_saved_file_holds_the_scene_its_start_and_its_run(page, tmp_path):
    shown = do_some_work(open_lesson(page, title="Homework", note=""))
    left, file = picture(page), saved(page, tmp_path / "handed in.html")
    page.evaluate("localStorage.clear()")
    page.goto(file.as_uri())
    assert (picture(page), text(page, "#scene :checked")) == (left, "Homework (saved)")

    page.click("#replay")
    assert text(page, "#working").startswith("Sample 4,")  # the one that was picked
    for neurons in shown:
        page.click("#step")
        assert neurons_shown(page) == neurons
    page.click("#to-present")
    assert (picture(page), each(page, "#undo", "disabled")) == (left, [True])

    page.click("#restart")
    np.testing.assert_allclose(weights(page), [[3, 1], [6, 4]], atol=0.05)
    page.click("#reset")
    assert picture(page) == left
    assert "as it was saved" in text(page, "#message")
    page.click("#as-given")
    assert (copied(page).P, weights(page)) == (P.tolist(), W21)
    assert "as it was given" in text(page, "#message")


def test_a_saved_file_holds_each_lessons_latest_work_once(page, tmp_path):
    def save_and_open(name):
        page.goto(saved(page, tmp_path / name).as_uri())
        menu = each(page, "#scene option", "text")
        assert [title.removesuffix(" (saved)") for title in menu] == titles
        return [title for title in menu if title not in titles]

    titles = each(open_lesson(page, title="Homework"), "#scene option", "text")
    press(page, "e")
    save_and_open("a.html")
    press(page, "e e")
    page.select_option("#scene", "XOR")
    assert (save_and_open("b.html"), updates(page)) == (["Homework (saved)"], 12)
    page.click("#as-given")
    press(page, "s")
    page.select_option("#scene", "XOR")
    press(page, "s s")
    page.click("#replay")  # what is saved is the work, not the moment that is shown
    assert (save_and_open("c.html"), updates(page)) == (["Homework (saved)", "XOR (saved)"], 2)
    page.select_option("#scene", "Homework (saved)")
    assert text(page, "#updates") == "1 update"


def test_work_that_0_3_0_stored_is_left_alone(page):
    """The fixture is what 0.3.0's page stored in Chromium for this lesson, after four steps."""
    path = open_lesson(page).evaluate("location.pathname")
    fixture = Path(__file__).with_name("playground_storage_0_3_0.json").read_text("utf-8")
    old = {key.replace("PATH", path): value for key, value in json.loads(fixture).items()}
    page.evaluate(f"Object.entries({json.dumps(old)}).forEach(([k, v]) => (localStorage[k] = v))")
    page.reload()
    press(page, "s")
    assert stored(page).items() > old.items()
    page.click("#reset")
    page.select_option("#scene", "XOR")
    assert stored(page).items() > old.items()


def test_old_work_is_not_called_current_after_the_storage_filled_up(page):
    press(open_lesson(page), "s")
    stored(page)
    page.evaluate("""(() => {
        for (let size = 2 ** 22; size >= 1; size /= 2) {
            try { localStorage.setItem(`filler ${size}`, "x".repeat(size)); } catch {}
        }
    })()""")
    press(page, "e")
    wait_until(lambda: "Press Save" in text(page, "#note"))
    page.reload()
    page.evaluate("[...Array(23).keys()].forEach((n) => delete localStorage[`filler ${2 ** n}`])")
    page.reload()  # with room again
    assert updates(page) == 1
    assert "older work" in text(page, "#message")
    assert "Press Save" in text(page, "#note")
    press(page, "s")
    wait_until(lambda: "Press Save" not in text(page, "#note"))


def test_the_theme_and_the_size_of_the_text_are_kept(page):
    open_lesson(page).click("#theme")
    page.click("#large")
    page.reload()
    assert sorted(each(page, "html", "className")[0].split()) == ["dark", "large"]


def test_a_replay_starts_paused_says_when_it_ends_and_never_trains(page):
    press(open_lesson(page), "s s s s")
    work, left = stored(page), picture(page)
    page.click("#replay")
    assert each(page, "#play", "ariaLabel") == ["Play"]
    press(page, "s")
    curve = box(page, "#curve")
    for x in (curve.right - 20, curve.right + 30):
        page.mouse.move(x, curve.y + 20)
    click_at(page, centre(page, "#plane"))
    assert text(page, "#looking") == "Looking back: 1 of 4 updates"
    page.click("#play")
    wait_until(lambda: "End of the run" in text(page, "#looking"))
    press(page, "Space s e")
    assert (text(page, "#updates"), stored(page)) == ("4 of 4 updates", work)
    page.click("#to-present")
    assert (picture(page), each(page, "#past", "offsetHeight")) == (left, [0])


def test_all_parts_show_one_moment_which_cannot_be_edited(page):
    at = pixels(open_lesson(page))
    press(page, "s s n Delete")
    type_in(page, "#lr", ". 2 Enter")
    page.click("#step")
    work = stored(page)
    page.click("#replay")
    press(page, "s n")
    for _ in ["before the attempts", "after them"]:
        assert each(page, "#lr, #at-0, #at-1", "value") == ["0.5", "1", "1"]
        assert (weights(page), copied(page).P) == ([[1, 1], [6, 4]], P.tolist())
        press(page, "Delete ArrowUp r Control+z")
        drag(page, at(6, 4), at(7, 5))
    assert "looking back" in text(page, "#message")
    assert all(each(page, "#delete, #at-0, #lr, #rule, #reset, #from-samples", "disabled"))
    assert (text(page, "#updates"), stored(page)) == ("1 of 3 updates", work)


def test_the_curve_shows_a_moment_and_the_run_goes_on_from_it_with_its_sample(page):
    at = pixels(open_lesson(page, P=np.tile(P, 24), T=np.tile(T, 24)))
    press(page, "e")  # so many updates that 6 pixels are more than one
    click_at(page, at(8, 1))
    press(page, "s")
    picked = weights(page)
    click_at(page, at(5, 0.5))
    press(page, "e")
    curve = box(page, "#curve .error")
    x, y = curve.x + curve.width / 2, centre(page, "#curve")[1]
    for _ in range(2):
        drag(page, (x, y), (x + 6, y))
        page.mouse.move(x - 6, y)
        assert updates(page) == 96
    drag(page, (x - 50, y), (curve.left - 9, y))
    assert updates(page) == 0
    drag(page, (x - 50, y), (x, y))
    page.click("#from-here")
    assert "and your later edits" in text(page, "#message")
    press(page, "s")
    assert (text(page, "#updates"), weights(page)) == ("97 updates", picked)
    press(page, "Control+z Control+z")
    assert text(page, "#epochs") == "2"


def test_a_phone_keeps_the_plane_and_the_replay_while_a_finger_scrolls(page, request):
    size = page.evaluate("({ width: innerWidth, height: innerHeight })")
    request.addfinalizer(lambda: page.set_viewport_size(size))
    page.set_viewport_size({"width": 500, "height": 600})
    press(open_lesson(page), "e")
    page.evaluate("scrollTo(0, 500)")
    each(page, "#replay", "click()")
    assert is_in_view(page, "#plane")
    start = centre(page, "#plane [data-neuron='0'] .body")
    swipe(page, start, start - [0, 200])
    wait_until(lambda: page.evaluate("scrollY") > 0)
    page.evaluate("scrollTo(0, 500)")
    assert is_in_view(page, "#plane")
    press(page, "s")
    assert (text(page, "#updates"), weights(page)) == ("1 of 4 updates", [[1, 1], [6, 4]])


def test_a_step_is_shown_though_a_pointer_rests_in_the_plane(page):
    def winner():
        return text(page, "#diagram .neuron.winner")

    page.mouse.move(*pixels(open_lesson(page))(7, 5))
    assert winner() == "2"
    press(page, "s")
    assert (winner(), text(page, "#working .rival b")) == ("1", "neuron 1")
    each(page, "#plane", "focus()")
    press(page, "ArrowRight")
    assert winner() == "2"
    press(page, "s")
    assert (winner(), text(page, "#working .rival b")) == ("1", "neuron 1")


def test_the_python_gives_the_true_start_of_an_edited_run(page):
    at = pixels(open_lesson(page))
    press(page, "s")
    assert "edited" not in copied(page).code
    drag(page, at(6, 4), at(7, 5))
    type_in(page, "#lr", ". 2 Enter")
    scene = copied(page)
    assert scene.start == W21
    assert "at the rate 0.5" in scene.code
    assert "edited" in scene.code


def test_a_click_that_slips_selects(page):
    spot = pixels(open_lesson(page))(2, 2)
    drag(page, spot, spot + 3)
    assert (text(page, "#selected"), weights(page)) == ("Neuron 1", W21)


def test_nothing_is_learned_until_a_refused_number_is_mended(page):
    type_in(open_lesson(page), "#lr", "1 . 5")
    page.click("#step")
    press(page, "e")
    assert (updates(page), each(page, "#lr", "value")) == (0, ["1.5"])
    assert "Rate must be a number from 0 to 1, got 1.5" in text(page, "#message")
    type_in(page, "#lr", "1")
    page.click("#step")
    assert weights(page) == [[0, 0], [6, 4]]


def test_space_plays_after_a_button_was_clicked(page):
    press(open_lesson(page), "s s")
    page.click("#undo")
    press(page, "Space")
    wait_until(lambda: updates(page) > 2)
