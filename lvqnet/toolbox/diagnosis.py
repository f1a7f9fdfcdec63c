"""The one verdict on a run: did it improve, diverge or lose a class, and what can be done?

`train`, `crossvalidate`, the command, `fitlvq` and the estimators all read it here.
"""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from .. import checks
from ..core.arrays import Ints
from ..core.rules import Rule
from ..text.dialect import worded
from .network import Network, rule_of
from .ranges import REACH
from .record import TrainingRecord


class Verdict(NamedTuple):
    """How a run went, by the error that picks its best epoch."""

    unimproved: bool = False  # the start made mistakes, and no epoch beat it
    worsened: bool = False  # every epoch was worse than the start
    diverged: bool = False


def verdict_on(tr: TrainingRecord | None) -> Verdict:
    """Read a training record. A network without one, such as `fitlvq`'s, had no run to fail."""
    if tr is None:
        return Verdict()
    errors, diverged = tr.deciding_errors(), tr.stop == "diverged" or tr.ran_away
    worsened = errors[1:].min() > errors[0] if tr.num_epochs else diverged
    return Verdict(bool(errors[0] > 0) and not tr.improved, bool(worsened), diverged)


def lost_classes(targets: Ints, outputs: Ints) -> Ints:
    """Return the classes that win none of their own samples."""
    wins = np.bincount(targets, targets == outputs)
    return np.flatnonzero((np.bincount(targets) > 0) & (wins == 0))


class Fault(NamedTuple):
    """What went wrong, in a sentence, and the key of its remedy."""

    text: str
    cause: str


def _remedy(cause: str) -> str:
    python, shell = {
        "overlap": (
            "Pushes can outweigh pulls where classes overlap: use a lower learnParam.lr, the rule "
            "learnglvq, or fitlvq.",
            "Pushes can outweigh pulls where classes overlap: try a lower --lr, --rule learnglvq "
            "or --rule fitlvq.",
        ),
        "own rule": (
            "Does the rule return the change dW21, and not the new weights? If so, lower its rate.",
            None,
        ),
        "no gain": (
            "A lower learning rate, scaled inputs or another rule may do better.",
            "Try another --lr or --rule.",
        ),
        "no neuron": (
            "A class needs a neuron: use more neurons, or other shares.",
            "Each class needs a neuron: raise --neurons, or leave out --as-matlab.",
        ),
        "midpoint": (
            "The midpoint start often does this: set net.initFcn = 'kmeans', which is the default "
            "outside MATLAB's mode.",
            "MATLAB's start at the midpoint often does this: leave out --as-matlab.",
        ),
        "lost class": (
            "Use fitlvq; or scale the inputs, add neurons, or start afresh with init(net, P, T).",
            "If a label is misspelt, correct it. Otherwise try --balanced or more --neurons.",
        ),
        "rare class": (
            "If a label is misspelt, correct it. If the class matters, give its samples more "
            "weight, or add inputs that tell it apart.",
            "If a label is misspelt, correct it. Otherwise try --balanced.",
        ),
    }[cause]
    return worded(python, shell=shell)


def run_faults(net: Network, failed: bool) -> list[Fault]:
    """Describe a trained network's run if it diverged, or else if the caller finds it `failed`."""
    assert net.tr is not None
    epoch = net.tr.num_epochs if net.trainParam["keep"] == "last" else net.tr.best_epoch
    if verdict_on(net.tr).diverged:
        text, cause = divergence(net)
    elif failed:
        text, cause = f"Training did not improve on the start, with {rule_of(net).name}.", "no gain"
    else:
        return []
    kept = f"epoch {epoch}" if epoch else "the start"
    return [Fault(f"{text} The weights kept are those of {kept}.", cause)]


def divergence(net: Network) -> Fault:
    """Describe a run whose weights ran away."""
    rule = rule_of(net)
    text = (
        f"Training diverged: with {rule.name}, a weight ran away to over {REACH:,} times the "
        "data's extent."
    )
    return Fault(text, "overlap" if isinstance(rule, Rule) else "own rule")


def class_faults(net: Network, targets: Ints, outputs: Ints, cause: str) -> list[Fault]:
    """Name any lost classes. Unless one has no neuron, the caller knows the likely `cause`."""
    if not len(lost := lost_classes(targets, outputs)):
        return []
    labels = (net.classNames[k - 1] if net.classNames else str(k) for k in lost.tolist())
    names = checks.listed(f"class {x}" if x.isdigit() else f"the class {x!r}" for x in labels)
    whose = "that class's" if len(lost) == 1 else "their own"
    text = f"The trained network never outputs {names}, on {whose} training samples."
    return [Fault(text, cause if np.isin(lost, net.neuronClasses).all() else "no neuron")]


class TrainingWarning(UserWarning):
    """Something is wrong with a network that was built or trained."""


def described(faults: Sequence[Fault], remedies: Mapping[str, str] | None = None) -> str:
    """Follow each fault with its remedy: the caller's own for that cause, or the usual one."""
    return " ".join(
        f"{text} {(remedies or {}).get(cause) or _remedy(cause)}" for text, cause in faults
    )


def warn_of(faults: Sequence[Fault], remedies: Mapping[str, str] | None = None) -> None:
    """Give one warning for all the faults, if there are any."""
    if faults:
        checks.warn(TrainingWarning(described(faults, remedies)))


@contextmanager
def without_warnings() -> Iterator[None]:
    """For a caller that trains several networks, and then speaks of the one that it keeps."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", TrainingWarning)
        yield
