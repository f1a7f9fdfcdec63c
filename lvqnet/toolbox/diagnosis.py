"""Telling the user that a run went wrong, and what to do about it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .. import checks
from ..checks.names import class_label
from ..core.arrays import Ints
from ..core.rules import Rule
from .magnitudes import REACH
from .network import rule_of
from .trainer import Trainer


class Fault(NamedTuple):
    """What went wrong, in a sentence, and the key of its remedy."""

    text: str
    cause: str


REMEDIES = {
    "overlap": "Pushes can outweigh pulls where classes overlap: use learnFcn='learnglvq' or "
    "fitlvq, or a lower learnParam.lr.",
    "own rule": "Does the rule return the change dW21, and not the new weights? If so, lower "
    "its rate.",
    "no neuron": "A class needs a neuron: use more neurons, or other shares.",
    "midpoint": "The midpoint start often does this: set net.initFcn = 'kmeans', which is the "
    "default outside MATLAB's mode.",
    "lost class": "Use fitlvq; or scale the inputs, add neurons, or start afresh with "
    "init(net, P, T).",
}


class TrainingWarning(UserWarning):
    """It keeps its faults, so that the command line can word the remedies with its own flags."""

    faults: Sequence[Fault] = ()


def described(faults: Sequence[Fault], remedies: Mapping[str, str] = REMEDIES) -> str:
    """Follow each fault with its remedy."""
    return " ".join(f"{fault.text} {remedies[fault.cause]}" for fault in faults)


def warn_of(faults: Sequence[Fault], remedies: Mapping[str, str] = REMEDIES) -> None:
    """Give one warning for all the faults, if there are any."""
    if faults:
        warning = TrainingWarning(described(faults, remedies))
        warning.faults = faults
        checks.warn(warning)


def faults_of(trainer: Trainer, hits: Ints) -> list[Fault]:
    """Find out if a finished run diverged, or never outputs a class that it trained on.

    `hits` counts the training samples that each neuron of the kept epoch wins.
    """
    kept, samples, faults = trainer.kept(), trainer.run.samples, []
    if trainer.diverged:
        text, cause = divergence(trainer)
        returned = f"epoch {kept.number}" if kept.number else "the start"
        faults.append(Fault(f"{text} The weights returned are those of {returned}.", cause))
    silent = np.flatnonzero(np.bincount(kept.layers.classes, hits, kept.layers.S2 + 1)[1:] == 0) + 1
    if len(silent) and len(lost := silent[np.isin(silent, samples.targets[samples.sets[0]])]):
        faults.append(_lost_classes(trainer, lost))
    return faults


def divergence(trainer: Trainer) -> Fault:
    """Describe a run whose weights ran away."""
    rule = rule_of(trainer.net)
    text = (
        f"Training diverged: with {rule.name}, a weight ran away to over {REACH:,} times the "
        "data's extent."
    )
    return Fault(text, "overlap" if isinstance(rule, Rule) else "own rule")


def _lost_classes(trainer: Trainer, lost: Ints) -> Fault:
    classNames = trainer.net.classNames
    names = checks.listed(
        f"the class {classNames[k - 1]!r}" if classNames else class_label(None, k)
        for k in lost.tolist()
    )
    text = f"The trained network never outputs {names}, on its training samples."
    if not np.isin(lost, trainer.run.layers.classes).all():
        return Fault(text, "no neuron")
    return Fault(text, "midpoint" if trainer.start == "midpoint" else "lost class")
