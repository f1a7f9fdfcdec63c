"""`worked`: a few epochs of training, written out as a student would by hand."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..core.arrays import Ints
from ..core.rules import Rule
from ..random.stream import stream_for
from ..tables.coding import Table
from ..text.layout import counted
from ..toolbox.building import ready_for, scaled_for
from ..toolbox.data import Labelled, labelled
from ..toolbox.network import Network, layers_of, refuse_metric, rule_of, with_layers
from ..toolbox.training import Trainer
from .narration import docstring, statement, tell
from .rounding import ByHand
from .typesetting import Section, Sheet, as_markdown, as_text, number, row, verbatim
from .writer import Writer

_MOST_STEPS = 10_000
_MOST_WEIGHTS = 30_000_000  # over all steps, each of which holds W21 three times
_MOST_DISPLAYED = 60  # sections; a notebook takes long to typeset more


class Solution(Sheet):
    """A hand calculation. It prints as text, and a notebook typesets it.

    Attributes
    ----------
    steps : list of Step
        As `steps` yields them, so their samples and neurons are positions, from 0.
    """

    def __init__(self, net: Network, data: Labelled, as_layers: bool) -> None:
        self._data = data._replace(P=data.P.copy())
        trainer = Trainer(net, self._data, stream_for(None))
        self._net, self._rule, self._writer = net, rule_of(net), Writer(net, as_layers)
        with np.errstate(all="ignore"):
            by_hand = ByHand(trainer)
            self._start, self._workings = by_hand.start, list(by_hand)
        self.steps = [working.step for working in self._workings]
        self._diverged = trainer.diverged or trainer.run.record.stop != "epochs"
        has_rate, decay = "lr" in self._rule.parameters, net.trainParam.decay
        self._decays_by_epoch = has_rate and not isinstance(decay, str)
        self._title = f"Training with {self._rule.title}"

    def __str__(self) -> str:
        return as_text(self._title, self._printed())

    def __repr__(self) -> str:
        return as_text(self._title, self._shortened(self._printed()))

    def _repr_markdown_(self) -> str:
        return as_markdown(self._title, self._shortened(self._sections(False)))

    def _shortened(self, sections: Iterable[Section]) -> list[Section]:
        first = list(islice(sections, _MOST_DISPLAYED + 1))
        rest = f"For all {len(self.steps):,} steps, print the solution or export it."
        return [*first[:-1], ("And so on", [rest])] if len(first) > _MOST_DISPLAYED else first

    def _printed(self) -> Iterator[Section]:
        """The plain text names the rule and its settings as code does."""
        writer, rule, lines = self._writer, self._rule, [*self._writer.about_inputs()]
        if rule.has_window:  # textbooks and MATLAB mean different things by "LVQ2"
            lines += docstring(rule, f"The rule is {rule.name}. ")
        if values := [f"{name} = {checks.brief(x)}" for name, x in rule.parameters.items()]:
            lines.append(f"The rule has {verbatim(', '.join(values))}.")
        yield from writer.scaling()
        yield "Start", [*lines, *self._decay(), *writer.start(self._start)]
        yield from self._answers()

    def _sections(self, question: bool) -> Iterator[Section]:
        yield from self._writer.given(self._start, question)
        yield "The rule", [*statement(self._rule, self._net.neuronClasses), *self._settings()]
        yield from self._question() if question else self._answers()

    def _settings(self) -> Iterator[str]:
        for name, x in self._rule.parameters.items():
            if name == "lr":
                yield f"The learning rate is $lr = {number(x, 12)}$."
            elif name == "epsilon" and isinstance(self._rule, Rule):
                yield f"Take $epsilon = {number(x, 12)}$."
            else:
                yield verbatim(f"Take {name} = {checks.brief(x)}.")
        yield from self._decay()
        if (state := self._net.learnState).any():
            what = "The rule's state, a number for each neuron, is"
            if self._rule.name == "learnolv1":
                what = "From earlier training, the neurons' own rates start instead at"
                state = np.where(state > 0, state, self._rule.parameters["lr"])
            yield f"{what} ${row(state, range(len(state)))}$"

    def _decay(self) -> Iterator[str]:
        decay, epochs = self._net.trainParam.decay, self._net.trainParam.epochs
        if decay == "linear":
            yield "The rate falls by the same amount after each step, to 0 after the last."
        elif self._decays_by_epoch and epochs > 1:
            yield f"After each epoch, the rate is multiplied by {decay:g}."

    def _question(self) -> list[Section]:
        samples = map(self._writer.sample, self._data.P.T, self._data.targets.tolist())
        tasks = [
            f"Train the network for {counted(self._net.trainParam.epochs, 'epoch')}. An epoch "
            "presents each sample once, in order. Each is a step, which may change the weights.",
            "For each step, give $Hv$, $Ha$ and $y$. Compare $y$ with the target $t$, which "
            "has a 1 in the row of the sample's class."
            if self._writer.as_layers
            else "For each step, give the distances, and name the winner.",
            "Work out each weight that changes, or say why none does.",
            "After each epoch, give the weights, and the samples that they misclassify: those "
            "whose winner is of another class.",
        ]
        numbered = [f"Sample {q}: {sample}" for q, sample in enumerate(samples, 1)]
        return [("The samples", numbered), ("The task", tasks)]

    def _answers(self) -> Iterator[Section]:
        writer, decay = self._writer, self._net.trainParam.decay
        for count, (_, step, decision, winners) in enumerate(self._workings, 1):
            with np.errstate(all="ignore"):
                lines = list(tell(writer, step, decision, self._data.P[:, step.sample]))
            yield f"Step {count}: epoch {step.epoch}, sample {step.sample + 1}", lines
            if len(winners):
                lines = [*writer.weights(step.W21), *self._mistakes(winners)]
                if count < len(self.steps) and self._decays_by_epoch:
                    factor, old, new = map(number, (decay, step.lr, decay * step.lr))
                    lines.append(f"The rate becomes $lr = {factor} * {old} = {new}$")
                yield f"After epoch {step.epoch}", lines
        if self._diverged:
            yield "Diverged", ["The weights have run away, far from the samples."]

    def _mistakes(self, winners: Ints) -> Iterator[str]:
        by_hand, computed = self._net.neuronClasses[winners.T]
        if len(wrong := np.flatnonzero(by_hand != self._data.targets) + 1):
            yield f"These weights misclassify {len(wrong)} of {len(by_hand)}: {_samples(wrong)}."
        else:
            yield "These weights classify every sample correctly."
        if len(tied := np.flatnonzero(by_hand != computed) + 1):
            yield f"At a tie, a computer's rounding gives another class to {_samples(tied)}."


def _samples(numbers: Ints) -> str:
    return f"sample{'s' * (len(numbers) > 1)} {checks.listed(numbers)}"


def worked(
    net: Network,
    P: ArrayLike | Table,
    T: ArrayLike | None = None,
    *,
    epochs: int = 1,
    layers: bool = False,
) -> Solution:
    """Write training out as a hand calculation, numbered from 1.

    The samples come in order, and the network starts from its present weights. Of `trainParam`,
    only `decay` plays a part.

    Ties and the window's edge are decided as in exact arithmetic, with a note where a computer's
    rounding can differ. In all other cases, the steps have the bits of `train` with
    ``trainFcn = "trainc"``, no `divideFcn`, ``goal = None`` and ``keep = "last"``.

    A vector shows up to 16 entries, and up to 24 neurons' weights are listed. With more than 12
    neurons, a step shows the distances of the nearest 3, and of any other that the rule considers.
    A notebook or a prompt displays about 60 steps; `print` and the exports give them all.

    Parameters
    ----------
    net : Network
        It is left unchanged. One that waits for its data starts at the midpoint.
    P : array_like, shape (R, Q)
        In the data's units. A table from `read_table` stands for both P and T.
    T : array_like, shape (S2, Q)
    epochs : int
        Together, the epochs may have 10,000 steps, and fewer if W21 has over 3,000 entries.
    layers : bool
        Write it as a course on neural networks does: W21 and W32 as matrices, and for each step
        Hv, Ha, the output y and its comparison with the target t.

    Returns
    -------
    Solution
        It prints as text, and a notebook typesets it. It has `steps`, `to_markdown()` and
        `to_latex()`. Those two take ``question=True``, for the task without its answers.

    Examples
    --------
    >>> net = Network([[0], [4]], [[1, 0], [0, 1]])
    >>> print(worked(net, [1], [0, 1]))
    Training with LVQ1
    ...
    Step 1: epoch 1, sample 1
      p = [1], class 2; the rate is lr = 0.01
      d1 = sqrt((1 - 0)^2) = sqrt(1) = 1
      d2 = sqrt((1 - 4)^2) = sqrt(9) = 3
      Neuron 1 wins. It has class 1, which is wrong.
      Push: w1 <- w1 - lr * (p - w1) = [0] - 0.01 * ([1] - [0]) = [-0.01]
    ...
    """
    refuse_metric(net, "worked")
    epochs, data = checks.whole("epochs", epochs, 1), labelled(P, T, net)
    sized, Q = scaled_for(ready_for(net, data), data), len(data.targets)
    most = min(_MOST_STEPS, max(1, _MOST_WEIGHTS // sized.W21.size))
    if epochs * Q > most:
        raise ValueError(
            f"worked can write out {most:,} steps of this network, but epochs={epochs} on {Q:,} "
            f"samples makes {epochs * Q:,}. Pass fewer, or use steps(net, P, T)."
        )
    by_hand = with_layers(sized, layers_of(sized), waiting=False)
    by_hand.trainFcn, by_hand.divideFcn = "trainc", None
    by_hand.trainParam = {"epochs": epochs, "goal": None, "decay": net.trainParam.decay}
    return Solution(by_hand, data, checks.switch("layers", layers))
