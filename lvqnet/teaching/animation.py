"""`animate`: the network diagram beside the prototype plane, as training goes on."""

from __future__ import annotations

import base64
import io
import json
import math
import uuid
from collections.abc import Iterator
from pathlib import Path
from string import Template
from typing import Any

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.animation import FuncAnimation
from matplotlib.artist import Artist
from numpy.typing import ArrayLike
from PIL import Image

from .. import checks, engine
from ..core import loop
from ..core.arrays import Floats, Ints
from ..core.layers import Layers
from ..plots.numbering import checked_first
from ..random.stream import Seed, stream_for
from ..toolbox.data import Labelled, labelled
from ..toolbox.network import Network, refuse_metric
from ..toolbox.table import Table
from ..toolbox.trainer import Trainer
from .scene import Moment, Scene
from .stepping import Step, describe

_FIRST_EPOCHS_SHARE = 2 / 3  # of the frames: that is when the neurons travel
_MOST_SKIPPED = 100  # updates that move nothing, in search of one that does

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
  }, $interval);
}</script>""")


class TrainingAnimation(FuncAnimation):
    """A Matplotlib animation that a notebook plays, and that saves as a GIF or an HTML page."""

    def __init__(
        self, trainer: Trainer, data: Labelled, frames: int, interval: int, first: int
    ) -> None:
        self.moments, self._milliseconds = moments_of(trainer, frames), interval
        self._scene = Scene(trainer.net, data, self.moments, first)
        self.figure = self._scene.figure
        if "inline" in matplotlib.get_backend():
            plt.close(self.figure)  # or the notebook shows a still picture as well
        super().__init__(self.figure, self.draw_frame, len(self.moments), interval=interval)

    def __del__(self) -> None:
        """Matplotlib warns of an animation that never played; ours may have played as HTML."""

    def __repr__(self) -> str:
        return f"TrainingAnimation({len(self.moments)} frames)"

    def draw_frame(self, frame: int) -> list[Artist]:
        """Show `self.moments[frame]` in `self.figure`."""
        return [self._scene.draw(self.moments[frame])]

    def _picture(self, frame: int, dpi: float | None) -> str:
        self.draw_frame(frame)
        self.figure.savefig(full := io.BytesIO(), format="png", dpi=dpi or "figure")
        # A palette makes a frame far smaller, and a notebook stores every frame.
        Image.open(full).convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(
            small := io.BytesIO(), "png"
        )
        return base64.b64encode(small.getvalue()).decode()

    def _player(self, interval: float, dpi: float | None = None) -> str:
        pictures = [self._picture(frame, dpi) for frame in range(len(self.moments))]
        return _PLAYER.substitute(
            name=f"lvqnet-{uuid.uuid4().hex}",
            first=pictures[0],
            frames=json.dumps(pictures),
            interval=round(interval),
        )

    def _repr_html_(self) -> str:
        return self._player(self._milliseconds)

    def save(
        self,
        filename: str | Path,
        writer: Any = None,
        fps: Any = None,
        dpi: Any = None,
        *others: Any,
        **more: Any,
    ) -> None:
        """Write a ".gif", a self-contained ".html" page, or a format that Matplotlib can write."""
        suffix = Path(filename).suffix.lower()
        if suffix in (".html", ".htm"):
            player = self._player(1000 / fps if fps else self._milliseconds, dpi)
            head = '<!DOCTYPE html>\n<meta charset="utf-8">\n<title>LVQ training</title>\n'
            Path(filename).write_text(f"{head}{player}\n", encoding="utf-8")
        else:
            writer = writer or ("pillow" if suffix == ".gif" else None)
            super().save(filename, writer, fps, dpi, *others, **more)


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
            return wanted[len(early)]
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


def _widening(length: int, count: int) -> list[int]:
    """Return up to `count` positions from 0: neighbours at first, then ever farther apart."""
    ticks = np.arange(min(count, length))
    extra = (length - len(ticks)) * (ticks / max(1, len(ticks) - 1)) ** 4
    positions: list[int] = (ticks + extra.astype(int)).tolist()
    return positions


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
