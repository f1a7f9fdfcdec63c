"""The two views of one moment of training: the network diagram and the prototype plane."""

from dataclasses import replace
from typing import NamedTuple

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.patches import FancyArrowPatch
from matplotlib.patheffects import withStroke
from matplotlib.text import Text

from ..core.arrays import Floats
from ..core.rules import Rule, contest
from ..plots import style
from ..plots.diagram import view
from ..plots.legends import key
from ..plots.lettering import plain, shortened
from ..plots.plane import Plane
from ..plots.regions import draw_network
from ..toolbox.data import Labelled
from ..toolbox.network import Network, layers_of, rule_of, unscaled, with_layers
from .stepping import Step, why_nothing_moves
from .writer import class_name

_SHORTEST_ARROW = 0.1  # of the plane's size
_LONGEST_ARROW = 0.8  # of the way to the sample, for one that is lengthened
_FARTHEST = 100  # times the plane's size


class Moment(NamedTuple):
    """Weights to draw, with the update that is about to change them, or else a caption."""

    W21: Floats
    step: Step | None
    caption: str = ""


class Scene:
    """A figure that shows any of a run's moments, always on the same plane."""

    def __init__(self, net: Network, data: Labelled, moments: list[Moment], first: int) -> None:
        self._net, self._P, self._classes, self._first = net, data.P.copy(), data.targets, first
        self._rule = rule_of(net)
        prototypes = (unscaled(net, moment.W21.T).T for moment in moments)
        self._plane = Plane(data.P, data.S2, *prototypes, net=net)
        size = 11.5 * style.zoom(), 5.2 * style.zoom()
        layout = ConstrainedLayoutEngine(rect=(0, 0.02, 1, 0.98))  # a square plane needs the slack
        self.figure = plt.figure(figsize=size, dpi=80, layout=layout)
        self._diagram, self._ax = self.figure.subplots(1, 2, width_ratios=[5, 4])

        # Lay the figure out once, for the fullest legend, or the axes would jump between frames.
        self.draw(moments[-1])
        self.figure.draw_without_rendering()
        self.figure.set_layout_engine("none")

    def draw(self, moment: Moment) -> Text:
        """Redraw both views, and return the caption."""
        net = with_layers(self._net, replace(layers_of(self._net), W21=moment.W21))
        step = moment.step
        self._diagram.clear()
        self._ax.clear()
        sample = None if step is None else self._P[:, step.sample]
        view(net, sample, first=self._first, ax=self._diagram)
        ring = key("this step's\nsample", marker="o", ms=13, mew=1.8, mfc="none", mec=style.ink())
        draw_network(
            self._ax, self._plane, net, self._P, self._classes,
            resolution=200, window=self._rule.has_window, first=self._first,
            mark_idle=step is None,  # whether a neuron stays idle is known only at the end
            more_keys=[ring],
        )  # fmt: skip
        caption = moment.caption
        if step is not None:
            caption = self._caption(step, self._draw_step(step))
        return self.figure.suptitle(caption, **plain(caption))

    def _draw_step(self, step: Step) -> int:
        """Ring the sample and draw an arrow for each move. Return how much they are lengthened."""
        ax, plane, moved = self._ax, self._plane, np.flatnonzero(step.dW21.any(axis=1))
        [sample] = plane.points(self._P[:, [step.sample]], np.array([step.target])).T
        ax.scatter(*sample, gid="sample", **style.ring())
        owners = self._net.neuronClasses
        tails, heads = (
            plane.points(unscaled(self._net, W21.T), owners).T[moved]
            for W21 in (step.W21_before, step.W21)
        )
        with np.errstate(all="ignore"):
            corner, sides = plane.limits[:, 0], np.ptp(plane.limits, axis=1)
            # Matplotlib would work out every dot of a line to a neuron that has run away.
            near = (np.abs(np.stack([tails, heads]) - corner) < _FARTHEST * sides).all(axis=(0, 2))
            moved, tails, heads = moved[near], tails[near], heads[near]
            lengths = np.hypot(*((heads - tails) / sides).T)
            rates = np.linalg.norm(step.dW21[moved], axis=1) / step.distances[moved]
        longest, stretch = lengths.max(initial=0), 1
        if longest > 1e-9:
            stretch = max(1, int(min(_SHORTEST_ARROW / longest, _LONGEST_ARROW / rates.max())))

        for k, tail, head in zip(moved, tails, heads, strict=True):
            ax.plot(*np.transpose([tail, sample]), ":", color=style.ink(), linewidth=1)
            arrow = FancyArrowPatch(
                tuple(tail), tuple(tail + stretch * (head - tail)), arrowstyle="-|>",
                mutation_scale=15, shrinkA=0, shrinkB=0, color=style.ink(), linewidth=1.8,
                zorder=8, gid=f"move {k}",
            )  # fmt: skip
            arrow.set_path_effects([withStroke(linewidth=4, foreground=style.paper())])
            ax.add_artist(arrow)
        return stretch

    def _caption(self, step: Step, stretch: int) -> str:
        def neurons(moved: list[int]) -> str:
            return f"{len(moved)} neurons" if moved[1:] else f"neuron {moved[0] + self._first}"

        moves = [("pulls", step.pulled), ("pushes", step.pushed)]
        action = " and ".join(f"{verb} {neurons(moved)}" for verb, moved in moves if moved)
        note = f"Arrows are {stretch:,} times their length." if stretch > 1 else " "
        if not step.dW21.any():
            rule, layers = self._rule, replace(layers_of(self._net), W21=step.W21_before)
            with np.errstate(all="ignore"):
                c = None
                if isinstance(rule, Rule):
                    c = contest(rule.contenders, layers, step.p, step.target)
                note = f"Nothing moves, because {why_nothing_moves(rule, c, step.lr)}."
            if self._rule.has_window and step.runner_up is not None:
                action = f"is nearest to {neurons([step.winner])}, then {neurons([step.runner_up])}"
        [name] = shortened([class_name(self._net.classNames, step.target)], 1)
        sample = f"sample {step.sample + self._first} (class {name})"
        return f"Epoch {step.epoch}: {sample} {action or 'pulls and pushes nothing'}\n{note}"
