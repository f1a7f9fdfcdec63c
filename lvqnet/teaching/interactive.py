"""`playground`: a window in which to place samples and prototypes, and watch them learn."""

from typing import Any

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.backend_bases import MouseButton
from matplotlib.backends.registry import BackendFilter, backend_registry
from matplotlib.widgets import Button, RadioButtons, Slider

from ..core import loop
from ..core.rules import RULES
from ..plots import style
from ..plots.plane import Plane
from ..toolbox.data import labelled
from ..toolbox.encoding import ind2vec
from ..toolbox.job import Job
from ..toolbox.network import Network, with_layers
from .scene import Moment, draw_moment
from .stepping import describe

_CLASSES = 3
_GRAB_PIXELS = 14
_HELP = "Click to add a sample, right-click to add a prototype, and drag a prototype to move it."


class Playground:
    """The window. `net`, `P` and `classes` hold what is in it."""

    def __init__(self) -> None:
        self.figure = figure = plt.figure("lvqnet playground", figsize=(11.5, 6.6), clear=True)
        self.diagram = figure.add_axes((0.01, 0.25, 0.45, 0.68))
        self.ax = figure.add_axes((0.505, 0.3, 0.35, 0.61))
        self._plane = Plane(np.array([[0.5, 9.5], [0.5, 9.5]]), _CLASSES)
        self._dragged: int | None = None

        labels = [f"class {k}" for k in range(1, _CLASSES + 1)]
        self.class_choice = RadioButtons(self._panel("Add to", 0.03, 0.11), labels)
        for k, label in enumerate(self.class_choice.labels, 1):
            label.set_bbox({"facecolor": style.tint(k), "edgecolor": "none", "pad": 2})
        self.rule_choice = RadioButtons(self._panel("Rule", 0.16, 0.13), list(RULES))
        self.rate = Slider(
            figure.add_axes((0.38, 0.15, 0.5, 0.04)), "Rate", 0, 1, valinit=0.2, valstep=0.01
        )
        self.buttons = {}
        actions = {"Step": self.step, "Epoch": self.epoch, "Clear": self.clear, "Reset": self.reset}
        for place, (name, action) in enumerate(actions.items()):
            self.buttons[name] = Button(
                figure.add_axes((0.38 + 0.13 * place, 0.04, 0.11, 0.07)), name
            )
            self.buttons[name].on_clicked(action)
        figure.canvas.mpl_connect("button_press_event", self._press)
        figure.canvas.mpl_connect("motion_notify_event", self._drag)
        # The canvas holds methods weakly; this lambda keeps the playground alive with its window.
        figure.canvas.mpl_connect("button_release_event", lambda _: self._release())
        self.reset()

    def _panel(self, title: str, left: float, width: float) -> Any:
        ax = self.figure.add_axes((left, 0.02, width, 0.19))
        ax.set_title(title, fontsize=10)
        return ax

    def reset(self, _: object = None) -> None:
        """Go back to the opening samples and prototypes."""
        self._random = np.random.default_rng(0)
        self.classes = np.repeat([1, 2, 3], 8)
        centres = np.array([[2.5, 7.5, 5], [3, 3, 7.5]])
        self.P = centres[:, self.classes - 1] + 0.9 * self._random.normal(size=(2, 24))
        self.net = Network([[5, 4], [3, 7], [8, 7]], ind2vec([1, 2, 3]))
        self._updates = 0
        self._draw()

    def clear(self, _: object = None) -> None:
        """Remove the samples."""
        self.P, self.classes, self._updates = self.P[:, :0], self.classes[:0], 0
        self._draw()

    def step(self, _: object = None) -> None:
        """Learn from one random sample."""
        self._learn(1)

    def epoch(self, _: object = None) -> None:
        """Learn from as many random samples as there are."""
        self._learn(len(self.classes))

    def _learn(self, count: int) -> None:
        if not len(self.classes):
            return self._draw(caption="There are no samples: click in the plane to add some.")
        if self.net.learnFcn != self.rule_choice.value_selected:
            self.net.learnFcn = self.rule_choice.value_selected
        data = labelled(self.P, ind2vec(self.classes, _CLASSES))
        run = Job(self.net, data, self._random).run
        run.record.add(run.layers, run.layers.winners(self.P), run.samples, 0)
        order, before = self._random.integers(len(self.classes), size=count), self.net.W21
        rates = np.full(count, self.rate.val)
        made = [
            describe(run, before, update)
            for update in loop.present(run.layers, run.rule, run.samples, order, rates)
        ]
        if run.plan.diverged(run.layers.W21):
            return self._draw(caption="The weights diverged: press Reset.")
        self.net, self._updates = with_layers(self.net, run.layers), self._updates + count
        if count == 1:
            return self._draw(Moment(before, made[0]))
        wrong = (self.net.classify(self.P) != self.classes).sum()
        self._draw(caption=f"After {self._updates} updates, {wrong} of {count} samples are wrong.")

    def _press(self, event: Any) -> None:
        if event.inaxes is not self.ax or self.figure.canvas.widgetlock.locked():
            return
        point, k = [event.xdata, event.ydata], self.class_choice.index_selected + 1
        pixels = np.hypot(*(self.ax.transData.transform(self._drawn) - [event.x, event.y]).T)
        if event.button == MouseButton.RIGHT:
            classes = ind2vec([*self.net.neuronClasses, k], _CLASSES)
            self.net = Network(np.vstack([self.net.W21, point]), classes)
        elif pixels.min() <= _GRAB_PIXELS:
            self._dragged = int(pixels.argmin())
        else:
            self.P, self.classes = np.column_stack([self.P, point]), np.append(self.classes, k)
        self._draw()

    def _drag(self, event: Any) -> None:
        if self._dragged is not None and event.inaxes is self.ax:
            self.net.W21[self._dragged] = event.xdata, event.ydata
            self._draw()

    def _release(self) -> None:
        self._dragged = None

    def _draw(self, moment: Moment | None = None, caption: str = _HELP) -> None:
        moment = moment or Moment(self.net.W21, None)
        self._drawn = moment.W21
        scene = self._plane, self.net.W32, self.P, self.classes, moment
        self.figure.suptitle(draw_moment(self.diagram, self.ax, *scene) or caption)
        self.figure.canvas.draw_idle()


def playground() -> Playground:
    """Open a window in which to add samples, drag prototypes, and train step by step.

    Returns
    -------
    Playground
        Once the window is closed. Its `net`, `P` and `classes` hold what was in it.

    Raises
    ------
    RuntimeError
        If there is no display.

    Examples
    --------
    >>> try:
    ...     playground()
    ... except RuntimeError as error:
    ...     print(error)
    the playground needs a display, ...
    """
    backend = matplotlib.get_backend().lower()
    without_window = backend_registry.list_builtin(BackendFilter.NON_INTERACTIVE)  # type: ignore[no-untyped-call]
    if backend in without_window or "inline" in backend:
        raise RuntimeError(
            f"the playground needs a display, and Matplotlib's {backend!r} backend has no window. "
            'Instead, animate(net, P, T) plays in a notebook, and can save("run.html").'
        )
    window = Playground()
    plt.show()
    return window
