"""The toolbox's functions, for a MATLAB script that you are porting to Python.

``from lvqnet.matlab import *`` brings every name that `lvqnet` has, and some more that scripts
call. Its networks are built in MATLAB's mode. The script's syntax and indexing must still be
rewritten, as docs/porting.md explains. To run a script unchanged, use ``lvqnet run script.m``.
"""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from .not_offered import NOT_IN_PYTHON as _NOT_OFFERED
from .not_offered import NotOffered as _NotOffered
from .not_offered import with_advice as _with_advice

# The names that this package adds to the top level's or replaces, by the module that has them.
_OWN = {
    "..random.stream": ["randn"],
    ".building": ["lvqnet", "newlvq", "nntwarn"],
    ".data": ["full", "gsubtract", "iris_dataset"],
    ".drawing": ["confusionchart", "ploterrhist", "plotpv", "plottrainstate", "plotvec"],
    ".results": ["confusionmat", "roc"],
    ".rules": ["learnlv1", "learnlv2"],
    ".sampling": ["crossvalind", "nngenc", "randi", "rands", "setdemorandstream"],
}
_HOMES = dict.fromkeys(import_module("..", __name__).__all__, "..")
_HOMES |= {name: module for module, names in _OWN.items() for name in names}

if TYPE_CHECKING:
    from ..random.stream import randn as randn
    from .building import *  # noqa: F403
    from .data import *  # noqa: F403
    from .drawing import *  # noqa: F403
    from .results import *  # noqa: F403
    from .rules import *  # noqa: F403
    from .sampling import *  # noqa: F403

    # isort: split
    from .. import *  # type: ignore[assignment]  # noqa: F403
else:
    __all__ = sorted([*_HOMES, *_NOT_OFFERED])

    @cache
    def __getattr__(name: str) -> object:
        """Import a name when it is first used, so that Matplotlib loads only for a plot."""
        if name in _HOMES:
            return _with_advice(getattr(import_module(_HOMES[name], __name__), name))
        if name in _NOT_OFFERED:
            return _NotOffered(name)
        raise AttributeError(f"module 'lvqnet.matlab' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted(_HOMES)
