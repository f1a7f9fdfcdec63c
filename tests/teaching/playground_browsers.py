"""Opening the playground in a real browser, and what its tests do there.

Playwright drives Chromium. It cannot drive an ordinary Firefox, so Mozilla's Marionette does that,
behind the few methods of Playwright's `Page` that the shared tests use.
"""

import shutil
import time
from contextlib import contextmanager
from types import SimpleNamespace

import numpy as np
import pytest

from lvqnet import Network, ind2vec, playground

P = np.array([[0.0, 1, 4, 8], [0, 4, 6, 1]])
T = ind2vec([1, 1, 2, 2])
W21 = [[2, 2], [6, 4]]


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(
        f"no {names[0]} on PATH"
    )


@contextmanager
def chromium():
    """Give a function that opens a tab with its own storage, and the list of the tabs' problems."""
    sync_api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    path, problems = program("chromium", "chromium-browser", "chrome"), []
    quiet = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]

    def on_request(request):
        if not request.url.startswith("blob:") and not request.is_navigation_request():
            problems.append(f"the page asked for {request.url}")

    def new_tab(width=1280, height=720, **device):
        viewport = {"width": width, "height": height}
        page = browser.new_page(viewport=viewport, reduced_motion="reduce", **device)
        page.on("request", on_request)
        page.on("pageerror", lambda error: problems.append(error))
        return page

    with sync_api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=quiet)
        yield new_tab, problems


@contextmanager
def firefox(folder):
    """Give a tab in a Firefox that keeps its profile and its downloads in `folder`."""
    marionette = pytest.importorskip("marionette_driver.marionette", reason="no marionette_driver")
    preferences = {
        "browser.download.dir": str(folder),
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": False,
        "dom.w3c_touch_events.enabled": 1,
        "ui.prefersReducedMotion": 1,
    }
    driver = marionette.Marionette(
        bin=program("firefox-esr", "firefox"),
        port=0,  # any free one
        headless=True,
        prefs=preferences,
        workspace=str(folder),
        gecko_log=str(folder),
    )
    try:
        driver.start_session()
        yield FirefoxTab(driver, folder)
    finally:
        driver.cleanup()


class FirefoxTab:
    """It is its own mouse and keyboard."""

    def __init__(self, driver, downloads):
        self.driver, self.downloads = driver, downloads
        self.goto, self.reload, self.go_back = driver.navigate, driver.refresh, driver.go_back
        self.mouse = self.keyboard = self

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}", sandbox=None)

    def set_viewport_size(self, size):
        frame = self.evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_rect(
            width=size["width"] + frame[0], height=size["height"] + frame[1]
        )

    def click(self, selector):
        self.driver.find_element("css selector", selector).click()

    def select_option(self, selector, label):
        menu = self.driver.find_element("css selector", selector)
        menu.find_element("xpath", f"option[. = '{label}']").click()
        self.evaluate("document.activeElement.blur()")  # Playwright leaves a menu unfocused too

    def press(self, chord):
        from marionette_driver.keys import Keys

        names = [name.removeprefix("Arrow") for name in chord.split("+")]
        keys = [getattr(Keys, name.upper()) if name[1:] else name for name in names]
        actions = self.driver.actions.sequence("key", "keyboard")
        for key in keys:
            actions.key_down(key)
        for key in reversed(keys):
            actions.key_up(key)
        actions.perform()

    def _pointer(self):
        return self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})

    def move(self, x, y):
        self._pointer().pointer_move(round(x), round(y)).perform()

    def swipe(self, path):
        """WebDriver's touches never scroll, so send them as a touch screen does."""
        left, top = self.evaluate("[mozInnerScreenX, mozInnerScreenY]")
        touch = """const [phase, x, y] = arguments, utils = window.windowUtils;
            utils.sendNativeTouchPoint(0, utils[phase], x, y, 1, 90, null);"""
        phases = ["TOUCH_CONTACT"] * len(path) + ["TOUCH_REMOVE"]
        with self.driver.using_context("chrome"):
            for phase, (x, y) in zip(phases, [*path, path[-1]], strict=True):
                self.driver.execute_script(touch, [phase, left + x, top + y])

    def down(self):
        self._pointer().pointer_down().perform()

    def up(self):
        self._pointer().pointer_up().perform()


def network(rule="learnlv1", W21=W21, classes=(1, 2), **parameters):
    net = Network(W21, ind2vec(classes))
    net.learnFcn, net.trainFcn = rule, "trainc"
    net.learnParam = {"lr": 0.5} | parameters
    return net


def open_lesson(page, net=None, P=P, T=T, path="lesson.html", **texts):
    page.mouse.move(0, 0)
    page.goto(playground(net or network(), P, T, path=path, **texts).path.resolve().as_uri())
    return page


def wait_until(is_done):
    deadline = time.monotonic() + 30
    while not (result := is_done()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def saved(page, path):
    """Press Save, and put the download at `path`."""
    if isinstance(page, FirefoxTab):
        page.click("#save")
        files = page.downloads.glob
        [download] = wait_until(lambda: [f for f in files("*.html") if f.stat().st_size])
        shutil.move(download, path)
    else:
        with page.expect_download() as download:
            page.click("#save")
        download.value.save_as(path)
    return path


def copied(page):
    """Read the scene as a user would get it: by running the Python that the page copies out."""
    code = page.evaluate("""(
        document.getElementById("python").click(),
        document.getElementById("python-dialog").close(),
        document.getElementById("code").textContent
    )""")
    exec(code, names := {"code": code})
    return SimpleNamespace(**names)


def weights(page):
    return copied(page).net.W21.tolist()


def each(page, selector, expression):
    """Return a property, such as "textContent", of each element that a selector finds."""
    return page.evaluate(f"[...document.querySelectorAll({selector!r})].map((e) => e.{expression})")


def text(page, selector):
    [content] = each(page, selector, "textContent")
    return " ".join(content.split())


def box(page, selector):
    [edges] = each(page, selector, "getBoundingClientRect().toJSON()")
    return SimpleNamespace(**edges)


def centre(page, selector):
    edges = box(page, selector)
    return np.array([edges.x + edges.width / 2, edges.y + edges.height / 2])


def pixels(page):
    """Return a function from a point to its place on the screen, while the neurons are at W21."""
    a, b = (centre(page, f"#plane [data-neuron='{k}'] .body") for k in (0, 1))
    return lambda *point: a + (b - a) * np.subtract(point, W21[0]) / np.subtract(W21[1], W21[0])


def drag(page, start, *spots):
    """Press the mouse at one spot, move it through the others, and let go."""
    page.mouse.move(*start)
    page.mouse.down()
    for spot in spots:
        page.mouse.move(*spot)
    page.mouse.up()


click_at = drag


def swipe(page, start, end):
    """Move a finger over the screen."""
    path = np.linspace(start, end, 6).round().astype(int).tolist()
    if isinstance(page, FirefoxTab):
        page.swipe(path)
    else:
        device = page.context.new_cdp_session(page)
        kinds = ["touchStart", *["touchMove"] * 5, "touchEnd"]
        for kind, points in zip(kinds, [*([{"x": x, "y": y}] for x, y in path), []], strict=True):
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def is_in_view(page, selector):
    """Whether an element is on the screen, and neither covered nor cut off at its top or bottom."""
    edges = box(page, selector)
    spots = [[edges.x + edges.width / 2, y] for y in (edges.top + 2, edges.bottom - 2)]
    is_hit = "contains(document.elementFromPoint(%s, %s))"
    is_within_width = edges.left >= 0 and edges.right <= page.evaluate("innerWidth")
    return is_within_width and all(each(page, selector, is_hit % (x, y))[0] for x, y in spots)


def updates(page):
    return int(text(page, "#updates").split()[0])


def stored(page):
    """Return what the browser keeps for this page, once the page has stored what it wants to."""
    items = page.evaluate("(dispatchEvent(new Event('pagehide')), Object.entries(localStorage))")
    path = page.evaluate("location.pathname")
    return {key: value for key, value in items if path in key}


def type_in(page, selector, keys):
    each(page, selector, "focus()")
    each(page, selector, "select()")
    press(page, keys)


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def lit(page):
    return [each(page, f"{part} .neuron.lit", "textContent") for part in ("#plane", "#diagram")]
