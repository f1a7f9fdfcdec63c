"""MATLAB's paths to a network's state, such as net.IW{1,1}, as thin views."""

from collections.abc import Iterator
from typing import Any

from . import checks


class Cell:
    """A MATLAB cell array in which only entry {row, 1} is filled."""

    def __init__(self, title: str, row: int, holder: object, attribute: str) -> None:
        self._title, self._row, self._holder, self._attribute = title, row, holder, attribute

    def _check(self, key: object) -> None:
        if key not in (self._row, (self._row, 1)):
            raise IndexError(
                f"an LVQ network has only {self._title}[{self._row}, 1] (MATLAB's numbering), "
                f"got {self._title}[{str(key).strip('()')}]"
            )

    def __getitem__(self, key: object) -> Any:
        self._check(key)
        return getattr(self._holder, self._attribute)

    def __setitem__(self, key: object, value: Any) -> None:
        self._check(key)
        setattr(self._holder, self._attribute, value)

    def __iter__(self) -> Iterator[Any]:
        # Without this, Python would try index 0 and find the cell empty.
        raise TypeError(f"{self._title} is a cell array: use {self!r}")

    def __repr__(self) -> str:
        return f"net.{self._title}[{self._row}, 1]"


class InputWeights:
    """net.inputWeights{1,1}: the network's own learning and start settings."""

    _SHARED = ("learnFcn", "learnParam", "initFcn")
    weightFcn = "negdist"

    def __init__(self, net: object) -> None:
        self.__dict__["_net"] = net

    def _check(self, name: str) -> None:
        if name == "weightFcn":
            raise AttributeError("inputWeights[1, 1].weightFcn is always 'negdist'")
        if name not in self._SHARED:
            raise checks.no_such_name("inputWeights[1, 1]", name, [*self._SHARED, "weightFcn"])

    def __getattr__(self, name: str) -> Any:
        self._check(name)
        return getattr(self._net, name)

    def __setattr__(self, name: str, value: Any) -> None:
        self._check(name)
        setattr(self._net, name, value)

    def __repr__(self) -> str:
        shown = (f"{name}={getattr(self, name)!r}" for name in ("weightFcn", *self._SHARED))
        return f"inputWeights({', '.join(shown)})"
