"""MATLAB's learning vector quantization network, in Python.

Samples are columns. Classes count from 1; positions count from 0.
"""

from .building import configure, init, lvqnet, newlvq
from .datasets import iris_dataset
from .division import dividerand
from .encoding import ind2vec, vec2ind
from .network import Network, perform, scores, sim
from .performance import confusion, mse, roc
from .ranges import mapminmax, midpoint, minmax
from .rules.matlab import learnlv1, learnlv2
from .stream import rand, randperm, rng
from .training import adapt, train
from .transfer import compet, dist, negdist, purelin

__version__ = "0.1.0"

__all__ = [
    "Network",
    "adapt",
    "compet",
    "configure",
    "confusion",
    "dist",
    "dividerand",
    "ind2vec",
    "init",
    "iris_dataset",
    "learnlv1",
    "learnlv2",
    "lvqnet",
    "mapminmax",
    "midpoint",
    "minmax",
    "mse",
    "negdist",
    "newlvq",
    "perform",
    "purelin",
    "rand",
    "randperm",
    "rng",
    "roc",
    "scores",
    "sim",
    "train",
    "vec2ind",
]
