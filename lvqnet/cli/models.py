"""The models that `train` and `sweep` can fit, and the options that describe them."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from .. import checks
from ..core.rules import RULES
from ..random.stream import stream_for
from ..toolbox.building import lvqnet
from ..toolbox.data import Labelled
from ..toolbox.diagnosis import (
    Fault,
    Verdict,
    class_faults,
    run_faults,
    verdict_on,
    warn_of,
    without_warnings,
)
from ..toolbox.network import Network, mode_of
from ..toolbox.settings import RULE_CHECKS
from ..toolbox.training import train

FITLVQ = "fitlvq"
RULE, NEURONS, EPOCHS = "learnlv1", 20, 1000  # the defaults, which are those of `lvqnet()`
_SAMPLES_A_NEURON = 20  # of the smallest class, by default with --balanced
_PROCESS_FCNS = {"std": "mapstd", "minmax": "mapminmax", "none": None}
SETTINGS = ("neurons", "lr", "epochs", "window", "epsilon")  # which a sweep can vary
_OF_SOME_RULES = ("window", "epsilon")
_CLASSIC_OPTIONS = (*SETTINGS, "scale", "as_matlab")


@dataclass(frozen=True)
class LearnedMetric:
    """`fitlvq`, with the command's settings."""

    balanced: bool
    metric: str = "auto"
    prototypes: int | str = "auto"
    rule: ClassVar[str] = FITLVQ

    def __str__(self) -> str:
        return f"--rule {self.rule}"

    def fit(self, data: Labelled, seed: int) -> tuple[Network, Verdict]:
        from ..fitting.selection import fitlvq  # a classic rule need not wait for this import

        data = _with_equal_classes(data) if self.balanced else data
        net = fitlvq(data, metric=self.metric, prototypes_per_class=self.prototypes, rng=seed)
        return net, Verdict()


@dataclass(frozen=True)
class Classic:
    """A classic rule, or several that train one after the other, with the command's settings."""

    rule: str  # such as "learnlv1+learnlv2"
    neurons: int
    lr: float | None  # None leaves each rule its own
    epochs: int  # for each rule
    window: float | None  # None also if no rule has one
    epsilon: float | None
    scale: str
    as_matlab: bool
    balanced: bool

    def __str__(self) -> str:
        values = {name: getattr(self, name) for name in ("rule", *SETTINGS)}
        return " ".join(f"--{name} {value}" for name, value in values.items() if value is not None)

    def fit(self, data: Labelled, seed: int) -> tuple[Network, Verdict]:
        """Return the network, and the verdict on the last rule's run."""
        data = _with_equal_classes(data) if self.balanced else data
        stream, net = stream_for(seed), lvqnet(self.neurons, as_matlab=self.as_matlab)
        net.processFcn = _PROCESS_FCNS[self.scale]
        net.trainParam.epochs = self.epochs
        lr = mode_of(net).lr if self.lr is None else self.lr
        given = {"lr": lr, "window": self.window, "epsilon": self.epsilon}
        faults = []
        for rule in self.rule.split("+"):
            start = net.copy()
            start.learnFcn = rule
            start.learnParam = {k: given[k] for k in start.learnParam if given.get(k) is not None}
            with without_warnings():
                trained = train(start, data, rng=stream)
            verdict = verdict_on(trained.tr)
            if verdict.worsened and net.tr and not self.as_matlab:
                text = f"{rule} only made the network worse, so it keeps {net.learnFcn}'s weights."
                faults.append(Fault(text, "no gain"))
            else:
                net, faults = trained, faults + run_faults(trained, verdict.unimproved)
        cause = "midpoint" if self.as_matlab else "lost class"
        warn_of(faults + class_faults(net, data.targets, net.classify(data.P), cause))
        return net, verdict


Model = LearnedMetric | Classic


def _with_equal_classes(data: Labelled) -> Labelled:
    """Weigh the samples so that every class has the same total weight."""
    return data._replace(weights=1 / np.bincount(data.targets)[data.targets])


def add_model_options(parser: ArgumentParser, **several: Any) -> None:
    """Add the options of a model. `several` goes to those that a sweep takes lists for."""
    add = parser.add_argument_group("the model").add_argument
    rules = (
        f"{', '.join(f'{name} ({rule.title})' for name, rule in RULES.items())}, several joined as "
        f"in learnlv1+learnlv21, or {FITLVQ}. learnlv2 is not the textbook's LVQ2; learnlv20 is"
    )
    add("--rule", type=_rule, help=rules, **several)
    add("--balanced", action="store_true", help="make all classes count equally, however small")

    add = parser.add_argument_group(f"a classic rule (any of these picks {RULE})").add_argument
    neurons = f"default: {NEURONS}, or with --balanced as many as the smallest class can support"
    add("--neurons", type=int, metavar="N", help=neurons, **several)
    add("--lr", type=float, help="the learning rate (default: the rule's own)", **several)
    add("--epochs", type=int, metavar="N", help=f"at most (default: {EPOCHS})", **several)
    for name in _OF_SOME_RULES:
        users = _takers(name)
        default = RULES[users[0]].parameters[name]
        add(f"--{name}", type=float, help=f"of {', '.join(users)} (default: {default})", **several)
    scalings = "how each input is scaled (default: std, but none with --as-matlab)"
    add("--scale", choices=list(_PROCESS_FCNS), help=scalings)
    add("--as-matlab", action="store_true", default=None, help="give MATLAB's exact weights")


def _rule(text: str) -> str:
    if text != FITLVQ and not set(text.split("+")) <= set(RULES):
        raise ArgumentTypeError(
            f"expected {', '.join(RULES)}, several of those joined by +, or {FITLVQ}; got {text!r}"
        )
    return text


def classic_option(arguments: Namespace) -> str | None:
    """Return the first option that was given and that only a classic rule has."""
    given = (name for name in _CLASSIC_OPTIONS if getattr(arguments, name) is not None)
    return next((f"--{name.replace('_', '-')}" for name in given), None)


def takes(rule: str | None, setting: str) -> bool:
    """Whether a classic rule, or any of several joined ones, has one of the `SETTINGS`."""
    names = (rule or RULE).split("+")
    return setting not in _OF_SOME_RULES or any(setting in RULES[k].parameters for k in names)


def _takers(setting: str) -> list[str]:
    return [rule for rule in RULES if takes(rule, setting)]


def refuse_idle_options(arguments: Namespace, rules: list[str | None]) -> None:
    """Refuse an option that none of the chosen rules would use."""
    if set(rules) == {FITLVQ} and (option := classic_option(arguments)):
        raise ValueError(f"--rule fitlvq does not take {option}")
    chosen = [rule or RULE for rule in rules if rule != FITLVQ]
    for name in _OF_SOME_RULES:
        if getattr(arguments, name) is not None and not any(takes(x, name) for x in chosen):
            raise ValueError(
                f"--{name} needs a --rule that takes it ({', '.join(_takers(name))}), "
                f"got {', '.join(chosen)}"
            )


def classic(
    arguments: Namespace,
    data: Labelled,
    rule: str | None,
    neurons: int | None,
    lr: float | None,
    epochs: int | None,
    window: float | None,
    epsilon: float | None,
) -> Classic:
    """Check the values for a classic rule. None stands for the default."""
    as_matlab = bool(arguments.as_matlab)
    if neurons is None:
        neurons = NEURONS if as_matlab else _default_neurons(data, arguments.balanced)
    elif neurons < data.S2 and not as_matlab:
        raise ValueError(
            f"--neurons must be at least {data.S2}, so that each class has one, got {neurons}"
        )

    def if_taken(name: str, value: float | None) -> float | None:
        value = None if value is None else RULE_CHECKS[name](f"--{name}", value)
        return value if takes(rule, name) else None

    return Classic(
        rule or RULE,
        checks.whole("--neurons", neurons, 1, checks.MAX_NEURONS),
        None if lr is None else checks.finite("--lr", lr, 0, np.inf if as_matlab else 1),
        EPOCHS if epochs is None else checks.whole("--epochs", epochs),
        if_taken("window", window),
        if_taken("epsilon", epsilon),
        arguments.scale or ("none" if as_matlab else "std"),
        as_matlab,
        arguments.balanced,
    )


def _default_neurons(data: Labelled, is_balanced: bool) -> int:
    if not is_balanced:
        return max(NEURONS, data.S2)
    # Every class gets as many neurons. With too many, the smallest would be learned by heart.
    smallest = int(np.bincount(data.targets)[1:].min())
    return data.S2 * max(1, min(smallest // _SAMPLES_A_NEURON, NEURONS // data.S2))
