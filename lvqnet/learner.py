"""The inside of an epoch: presenting samples to a network, one update each."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from . import engine
from .arrays import Floats, Ints
from .building import restart, sized_copy
from .division import Division, divide
from .encoding import one_hot
from .network import Network
from .stream import Stream


class Learner:
    """A private copy of a network, sized and started, with the samples that it learns from."""

    def __init__(
        self, net: Network, P: ArrayLike, T: ArrayLike, stream: Stream, *, divided: bool = True
    ) -> None:
        self.net, P, self.targets = sized_copy(net, P, T)
        net, self.rule, self.stream = self.net, self.net._rule, stream
        net._tr = None  # or every snapshot would copy an earlier run's record
        if self.rule.function is None:
            raise ValueError(
                f"net was saved with the rule {self.rule.name!r}, which is not built in, and code "
                f"is never run from a file. To train, set net.learnFcn to that function, then "
                f"net.learnParam = {dict(net.learnParam)}"
            )
        self.samples = engine.as_rows(P)
        how = (net.divideFcn, net.divideParam) if divided else (None, {})
        self.division: Division = divide(*how, len(self.samples), stream)
        if net._start_pending:
            training = self.division.trainInd
            restart(net, self.samples[training], self.targets[training], stream)
        self.W21, self.state = net.W21, net.learnState
        self.lr: float = net.learnParam.get("lr", 0.0)
        self.options = np.array(list(net.learnParam.values())[1:] if self.rule.decide else [])

    def present(self, order: Ints, rates: Floats, tick: Callable[[], None] = lambda: None) -> None:
        """Update the weights once for each sample in `order`: compiled, if the rule is built in."""
        if self.rule.decide is None:
            for _ in self.updates(order, rates):
                tick()
        else:
            rule = self.rule.decide, self.rule.contenders, self.options
            neurons = self.W21, self.net._owners, self.state
            engine.present(*rule, *neurons, self.samples, self.targets, order, rates, tick)

    def updates(self, order: Ints, rates: Floats) -> Iterator[tuple[int, Floats]]:
        """Do what `present` does in plain NumPy, yielding each sample's position and dW21."""
        W32, parameters = self.net.W32, dict(self.net.learnParam)
        for q, lr in zip(order.tolist(), rates.tolist(), strict=True):
            p, t = self.samples[q].copy(), one_hot(self.targets[q], len(W32))[:, 0]
            if "lr" in parameters:
                parameters["lr"] = lr
            dW21, self.state = self.rule.step(self.W21.copy(), W32, p, t, self.state, **parameters)
            with np.errstate(over="ignore"):
                self.W21 += dW21
            if self.diverged():
                return
            yield q, dW21

    def diverged(self) -> bool:
        """Whether a weight has become NaN or Inf."""
        return not np.isfinite(self.W21).all()

    def winners(self) -> Ints:
        """Return the neuron that wins each sample."""
        return engine.nearest(self.W21, self.samples.T)

    def network(self, W21: Floats, state: Floats) -> Network:
        """Return a new network with these weights and no record."""
        net = self.net.copy()
        net._W21, net._state = W21.copy(), state.copy()
        return net
