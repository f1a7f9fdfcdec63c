"""`animate`: the network diagram beside the prototype plane, as training goes on."""

from __future__ import annotations

import base64
import io
import math
import uuid
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.animation import FuncAnimation
from matplotlib.artist import Artist
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.patches import FancyArrowPatch
from numpy.typing import ArrayLike
from PIL import Image

from .. import checks, engine
from ..core import loop
from ..core.arrays import Floats, Ints
from ..core.layers import Layers
from ..core.rules import Rule, contest
from ..plots import style
from ..plots.diagram import view
from ..plots.lettering import key, plain, shortened
from ..plots.numbering import checked_first
from ..plots.plane import Plane
from ..plots.regions import Overlay
from ..plots.shading import shade
from ..random.stream import Seed, stream_for
from ..tables.coding import Table
from ..toolbox.data import Labelled, labelled
from ..toolbox.network import Network, layers_of, refuse_metric, rule_of, unscaled, with_layers
from ..toolbox.training import Trainer
from .stepping import Step, describe, why_nothing_moves
from .writer import class_name

_FIRST_EPOCHS_SHARE = 2 / 3  # of the frames: that is when the neurons travel
_MOST_SKIPPED = 100  # updates that move nothing, in search of one that does
_SHORTEST_ARROW = 0.1  # of the plane's size
_LONGEST_ARROW = 0.8  # of the way to the sample, for one that is lengthened
_FARTHEST = 100  # times the plane's size

# Matplotlib's own player fetches its icons from the web.
_PLAYER = Template("""<div id="$name">
<img alt="LVQ training" style="max-width: 100%" src="data:image/png;base64,$first"><br>
<button>Pause</button> <input type="range" min="0" value="0" aria-label="Frame" style="width: 60%">
</div>
<script>{
  const frames = $frames;
  const [picture, , button, slider] = document.getElementById("$name").children;
  let playing = true;
  const show = () => { picture.src = "data:image/png;base64," + frames[slider.value]; };
  const play = on => { playing = on; button.textContent = on ? "Pause" : "Play"; };
  slider.max = frames.length - 1;
  slider.oninput = () => { play(false); show(); };
  button.onclick = () => play(!playing);
  setInterval(() => {
    if (playing) { slider.value = (+slider.value + 1) % frames.length; show(); }
  }, $ms);
}</script>""")


class Moment(NamedTuple):
    """Weights to draw, with the update that is about to change them, or else a caption."""

    W21: Floats
    step: Step | None
    caption: str = ""


class TrainingAnimation(FuncAnimation):
    """A Matplotlib animation that a notebook plays, and that saves as a GIF or an HTML page."""

    def __init__(
        self, trainer: Trainer, data: Labelled, frames: int, interval: int, first: int
    ) -> None:
        net, self.moments = trainer.net, moments_of(trainer, frames)
        self._net, self._data, self._first = net, data._replace(P=data.P.copy()), first
        self._rule, self._milliseconds = rule_of(net), interval
        prototypes = (unscaled(net, moment.W21.T).T for moment in self.moments)
        self._plane = Plane(data.P, data.S2, *prototypes, net=net)  # the same for every frame
        size = 11.5 * style.zoom(), 5.2 * style.zoom()
        layout = ConstrainedLayoutEngine(rect=(0, 0.02, 1, 0.98))  # a square plane needs the slack
        self.figure = plt.figure(figsize=size, dpi=80, layout=layout)
        self._diagram, self._ax = self.figure.subplots(1, 2, width_ratios=[5, 4])

        # Lay the figure out once, for the fullest legend, or the axes would jump between frames.
        self.draw_frame(-1)
        self.figure.draw_without_rendering()
        self.figure.set_layout_engine("none")
        if "inline" in matplotlib.get_backend():
            plt.close(self.figure)  # or the notebook shows a still picture as well
        super().__init__(self.figure, self.draw_frame, len(self.moments), interval=interval)

    def __del__(self) -> None:
        """Matplotlib warns of an animation that never played; ours may have played as HTML."""

    def __repr__(self) -> str:
        return f"TrainingAnimation({len(self.moments)} frames)"

    def draw_frame(self, frame: int) -> list[Artist]:
        """Show `self.moments[frame]` in `self.figure`."""
        W21, step, caption = self.moments[frame]
        net = with_layers(self._net, replace(layers_of(self._net), W21=W21))
        self._diagram.clear()
        self._ax.clear()
        sample = None if step is None else self._data.P[:, step.sample]
        view(net, sample, first=self._first, ax=self._diagram)
        overlay = Overlay(self._ax, self._plane)
        ring = key("this step's\nsample", marker="o", ms=13, mew=1.8, mfc="none", mec=style.ink())
        overlay.keys = [*shade(self._ax, self._plane, net, 200, self._rule.has_window), ring]
        # Whether a neuron stays idle is known only at the end.
        overlay.draw_network(net, self._data, self._first, idle=step is None)
        if step is not None:
            caption = self._caption(net, step, self._draw_step(step))
        return [self.figure.suptitle(caption, **plain(caption))]

    @np.errstate(all="ignore")
    def _draw_step(self, step: Step) -> int:
        """Ring the sample and draw an arrow for each move. Return how much they are lengthened."""
        ax, plane, owners = self._ax, self._plane, self._net.neuronClasses
        [sample] = plane.points(self._data.P[:, [step.sample]], np.array([step.target])).T
        ax.scatter(*sample, gid="sample", **style.ring())
        before, after = (unscaled(self._net, W21.T) for W21 in (step.W21_before, step.W21))
        tails, heads = plane.points(before, owners).T, plane.points(after, owners).T
        places = plane.places(np.stack([tails, heads]))
        # Matplotlib would work out every dot of a line to a neuron that has run away.
        moved = step.dW21.any(axis=1) & (np.abs(places) < _FARTHEST).all(axis=(0, 2))
        longest, stretch = np.hypot(*(places[1] - places[0])[moved].T).max(initial=0), 1
        if longest > 1e-9:
            rate = (np.linalg.norm(step.dW21, axis=1) / step.distances)[moved].max()
            stretch = max(1, int(min(_SHORTEST_ARROW / longest, _LONGEST_ARROW / rate)))

        for k in np.flatnonzero(moved):
            ax.plot(*np.transpose([tails[k], sample]), ":", color=style.ink(), linewidth=1)
            arrow = FancyArrowPatch(
                tuple(tails[k]), tuple(tails[k] + stretch * (heads[k] - tails[k])),
                arrowstyle="-|>", mutation_scale=15, shrinkA=0, shrinkB=0, color=style.ink(),
                linewidth=1.8, path_effects=style.halo(4), zorder=8, gid=f"move {k}",
            )  # fmt: skip
            ax.add_artist(arrow)
        return stretch

    @np.errstate(all="ignore")
    def _caption(self, net: Network, step: Step, stretch: int) -> str:
        def neurons(moved: list[int]) -> str:
            return f"{len(moved)} neurons" if moved[1:] else f"neuron {moved[0] + self._first}"

        rule, moves = self._rule, [("pulls", step.pulled), ("pushes", step.pushed)]
        action = " and ".join(f"{verb} {neurons(moved)}" for verb, moved in moves if moved)
        note = f"Arrows are {stretch:,} times their length." if stretch > 1 else " "
        if not step.dW21.any():
            given = layers_of(net), step.p, step.target
            c = contest(rule.contenders, *given) if isinstance(rule, Rule) else None
            note = f"Nothing moves, because {why_nothing_moves(rule, c, step.lr)}."
            if rule.has_window and step.runner_up is not None:
                action = f"is nearest to {neurons([step.winner])}, then {neurons([step.runner_up])}"
        [name] = shortened([class_name(net.classNames, step.target)], 1)
        sample = f"sample {step.sample + self._first} (class {name})"
        return f"Epoch {step.epoch}: {sample} {action or 'pulls and pushes nothing'}\n{note}"

    def _player(self, fps: float | None = None, dpi: float | None = None, **_: Any) -> str:
        pictures = []
        for frame in range(len(self.moments)):
            self.draw_frame(frame)
            self.figure.savefig(full := io.BytesIO(), format="png", dpi=dpi or "figure")
            # A palette makes a frame far smaller, and a notebook stores every frame.
            picture = Image.open(full).convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
            picture.save(small := io.BytesIO(), "png")
            pictures.append(base64.b64encode(small.getvalue()).decode())
        name, ms = f"lvqnet-{uuid.uuid4().hex}", round(1000 / fps) if fps else self._milliseconds
        return _PLAYER.substitute(name=name, first=pictures[0], frames=pictures, ms=ms)

    def _repr_html_(self) -> str:
        return self._player()

    def save(self, filename: str | Path, writer: Any = None, *others: Any, **options: Any) -> None:
        """Write a ".gif", a self-contained ".html" page, or a format that Matplotlib can write."""
        suffix = Path(filename).suffix.lower()
        if suffix in (".html", ".htm"):
            player = self._player(*others[:2], **options)
            head = '<!DOCTYPE html>\n<meta charset="utf-8">\n<title>LVQ training</title>\n'
            Path(filename).write_text(f"{head}{player}\n", encoding="utf-8")
        else:
            writer = writer or ("pillow" if suffix == ".gif" else None)
            super().save(filename, writer, *others, **options)


def animate(
    net: Network,
    P: ArrayLike | Table,
    T: ArrayLike | None = None,
    *,
    rng: Seed = None,
    frames: int = 50,
    interval: int = 500,
    first: int = 0,
) -> TrainingAnimation:
    """Show training in motion: the network diagram beside the prototypes, each move an arrow.

    The last frame shows the weights that `train` returns, and says which epoch they are from. A
    rule that has a window shows it, and a frame in which nothing moves says why. An arrow that is
    too short to see is lengthened, and the caption says by how much.

    Parameters
    ----------
    net, P, T, rng
        As in `train`.
    frames : int
        The most frames, 2 to 1,000. A longer run is sampled, with two thirds of them in epoch 1.
    interval : int
        Milliseconds a frame.
    first : {0, 1}
        The number of the first neuron, sample and input.

    Returns
    -------
    TrainingAnimation
        A notebook plays it, and so does ``plt.show()`` while you hold it in a variable.
        ``save("run.gif")`` and ``save("run.html")`` write it.

    Examples
    --------
    >>> from lvqnet import iris_dataset, lvqnet
    >>> net = lvqnet(6, 0.1)
    >>> net.trainParam.epochs = 5
    >>> animate(net, *iris_dataset(), frames=3).save("iris.gif")
    """
    refuse_metric(net, "animate")
    frames = checks.whole("frames", frames, 2, 1000)
    interval, first = checks.whole("interval", interval, 1), checked_first(first)
    data = labelled(P, T, net)
    return TrainingAnimation(Trainer(net, data, stream_for(rng)), data, frames, interval, first)


# Which moments of a run are shown


def moments_of(trainer: Trainer, most: int) -> list[Moment]:
    """Train, and return at most `most` moments. The last has the weights that `train` returns.

    A short run shows every update. In a long one, the gaps widen.
    """
    early, late = _record(trainer, most)
    closing = _closing(trainer)[-(most - 1) :]
    room = most - len(closing)
    count = min(len(early), max(math.ceil(_FIRST_EPOCHS_SHARE * room), room - len(late)))
    spread = np.linspace(0, len(late) - 1, min(room - count, len(late))).round().astype(int)
    chosen = [early[i] for i in _widening(len(early), count)] + [late[i] for i in spread]
    return [Moment(step.W21_before, step) for step in chosen] + closing


def _record(trainer: Trainer, most: int) -> tuple[list[Step], list[Step]]:
    """Return some updates of epoch 1, and some later ones. The others run at full speed.

    Most samples move nothing under an LVQ2 rule. So if the run is too long to show whole, a
    frame skips ahead to an update that moves a neuron. Every third frame of epoch 1 does not, so
    that the viewer also sees why a sample may move nothing.
    """
    run, Q = trainer.run, len(trainer.run.samples.sets[0])
    wanted = _widening(Q, most)  # the run may end with its first epoch
    updates_a_frame = (Q * trainer.net.trainParam.epochs - 1) // most
    early, late, stride, skips_left = list[Step](), list[Step](), 1, 0

    def next_wanted(done: int) -> int:
        if done == 0 and len(early) < len(wanted):
            return int(wanted[len(early)])
        tick = len(late) * stride
        return Q + tick + max(0, tick - most) ** 2

    def present(
        layers: Layers, rule: loop.Learn, samples: loop.Samples, order: Ints, rates: Floats
    ) -> Iterator[loop.Update | None]:
        nonlocal late, stride, skips_left
        at, done = 0, run.record.last.number * Q
        while (shown := max(at, next_wanted(done) - done)) < Q:
            yield from engine.present(layers, rule, samples, order[at:shown], rates[at:shown])
            at, before = shown + 1, layers.W21.copy()
            [update] = loop.present(layers, rule, samples, order[shown:at], rates[shown:at])
            if run.plan.diverged(layers.W21):
                break
            if skips_left and not update.dW21.any():
                skips_left -= 1
                continue
            (late if done else early).append(describe(run, before, update))
            skips_left = min(updates_a_frame, _MOST_SKIPPED) if done or len(early) % 3 else 0
            if len(late) > 2 * most:
                late, stride = late[::2], 2 * stride
        yield from engine.present(layers, rule, samples, order[at:], rates[at:])

    for _ in trainer.events(present):
        pass
    return early, late


def _widening(length: int, count: int) -> Ints:
    """Return up to `count` positions from 0: neighbours at first, then ever farther apart."""
    ticks = np.arange(min(count, length))
    extra = (length - len(ticks)) * (ticks / max(1, len(ticks) - 1)) ** 4
    return np.asarray(ticks + extra.astype(int))


def _closing(trainer: Trainer) -> list[Moment]:
    """Show where the run ended, and then what `train` returns if that differs."""
    record, last, kept = trainer.run.record, trainer.run.record.last, trainer.kept()
    measure = "vperf" if len(trainer.run.samples.sets[1]) else "perf"

    def named(epoch: loop.Epoch) -> str:
        name = f"epoch {epoch.number}" if epoch.number else "the start"
        return f"{name} ({measure} {epoch.error:.3g})"

    stop = f"Training stops, with tr.stop = {record.stop!r}"
    if trainer.diverged and record.stop != "diverged":  # MATLAB's mode trains on
        stop += ", though it has diverged"
    ending = Moment(last.layers.W21, None, f"{stop}\nThese are the weights of {named(last)}")
    if kept is last:
        return [ending._replace(caption=f"{ending.caption}, and train returns them")]
    returned = f"train returns the best weights, those of {named(kept)}"
    other = f"With trainParam.keep = 'last', it would return those of {named(last)}"
    return [ending, Moment(kept.layers.W21, None, f"{returned}\n{other}")]
