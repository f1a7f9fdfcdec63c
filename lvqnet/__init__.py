"""MATLAB's learning vector quantization network, in Python.

Samples are columns. Classes count from 1; positions count from 0.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .building import configure, init, lvqnet, newlvq
from .datasets import iris_dataset
from .division import dividerand
from .encoding import ind2vec, vec2ind
from .network import Network, perform, scores, sim
from .performance import confusion, mse, roc
from .ranges import mapminmax, midpoint, minmax
from .rules.generalised import learnglvq
from .rules.kohonen import learnlv3, learnlv21, learnolv1
from .rules.matlab import learnlv1, learnlv2
from .stream import rand, randperm, rng
from .training import adapt, train
from .transfer import compet, dist, negdist, purelin

__version__ = "0.1.0"

# The edges load on first use, which keeps `import lvqnet` quick.
_EDGES = {
    "compare": "comparison",
    "genFunction": "matfiles.generating",
    "load": "matfiles.loading",
    "save": "matfiles.saving",
    "explain": "explanation",
    "steps": "teaching.stepping",
    "animate": "teaching.animation",
    "playground": "teaching.interactive",
    "view": "plots.diagram",
    "plotvec": "plots.regions",
    "plotregions": "plots.regions",
    "plotperform": "plots.results",
    "plotconfusion": "plots.results",
    "plotroc": "plots.results",
}

if TYPE_CHECKING:
    from .comparison import compare
    from .explanation import explain
    from .matfiles.generating import genFunction
    from .matfiles.loading import load
    from .matfiles.saving import save
    from .plots.diagram import view
    from .plots.regions import plotregions, plotvec
    from .plots.results import plotconfusion, plotperform, plotroc
    from .teaching.animation import animate
    from .teaching.interactive import playground
    from .teaching.stepping import steps
else:

    def __getattr__(name: str) -> object:
        if name not in _EDGES:
            raise AttributeError(f"module 'lvqnet' has no attribute {name!r}")
        return getattr(import_module(f".{_EDGES[name]}", __name__), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


__all__ = [
    "Network",
    "adapt",
    "animate",
    "compare",
    "compet",
    "configure",
    "confusion",
    "dist",
    "dividerand",
    "explain",
    "genFunction",
    "ind2vec",
    "init",
    "iris_dataset",
    "learnglvq",
    "learnlv1",
    "learnlv2",
    "learnlv3",
    "learnlv21",
    "learnolv1",
    "load",
    "lvqnet",
    "mapminmax",
    "midpoint",
    "minmax",
    "mse",
    "negdist",
    "newlvq",
    "perform",
    "playground",
    "plotconfusion",
    "plotperform",
    "plotregions",
    "plotroc",
    "plotvec",
    "purelin",
    "rand",
    "randperm",
    "rng",
    "roc",
    "save",
    "scores",
    "sim",
    "steps",
    "train",
    "vec2ind",
    "view",
]
