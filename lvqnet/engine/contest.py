"""What the engine tells a learning rule about one sample, and what it expects back."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from ..arrays import Floats

# Which neurons a rule wants to hear about.
WINNER = 0  # k1 is the nearest neuron; k2, class2 and the distances are not filled in
TWO_NEAREST = 1  # k1 is the nearest neuron and k2 the next
RIGHT_AND_WRONG = 2  # k1 is the nearest of the sample's class and k2 the nearest of any other

NO_NEURON = -1
NO_CLASS = 0


class Contest(NamedTuple):
    """The sample's class, and the position, class and distance of two neurons."""

    target: int
    k1: int
    k2: int
    class1: int
    class2: int
    d1: float
    d2: float


def in_window(d1: Any, d2: Any, window: float) -> Any:
    """Whether distances d1 <= d2, NumPy numbers or arrays, make a close call. 0 / 0 does not."""
    return (d2 > 0) & (d1 / d2 > (1 - window) / (1 + window))


# decide(contest, lr, options, state) returns the signed rates of k1 and k2: a positive rate pulls
# the neuron toward the sample, a negative one pushes it away. `options` holds the rule's other
# parameters in order. `state` holds one number a neuron, which the rule may rewrite.
Decide: TypeAlias = Callable[[Contest, float, Floats, Floats], tuple[float, float]]
