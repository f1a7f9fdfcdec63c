"""MATLAB's paths into a network, such as net.IW{1,1}, as thin views."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from types import SimpleNamespace
from typing import Any, ClassVar

from .. import checks
from ..checks.matrices import read_only
from ..text.dialect import worded
from .mode import Mode

_FIXED = "an LVQ network's layers and connections are fixed"
_INSTEAD = {
    **dict.fromkeys(["b", "biases", "biasconnect"], "an LVQ network has no biases"),
    "outputs": "net.W32 has a row for each class",
    "layers": "the size is net.hiddenSize, which newlvq or lvqnet sets",
    **dict.fromkeys(["numinputs", "numlayers", "numoutputs"], _FIXED),
    **dict.fromkeys(["inputconnect", "layerconnect", "outputconnect"], _FIXED),
    "numweightelements": "count the entries of net.W21 and net.W32",
    "plotfcns": "call the plots yourself, as in plotperform(tr)",
    **dict.fromkeys(
        ["adaptparam", "derivfcn", "efficiency", "initparam", "performparam", "name", "userdata"],
        "delete the line",
    ),
}


def _property_named(owner: str, name: str, known: Sequence[str], any_case: bool) -> str:
    """Return the property that `name` means, or raise the error that says what to use."""
    by_lower_case = {right.lower(): right for right in known}
    if name in known or (any_case and name.lower() in by_lower_case):
        return by_lower_case[name.lower()]
    if owner == "the network" and name.lower() in _INSTEAD:
        raise AttributeError(f"lvqnet does not offer net.{name}: {_INSTEAD[name.lower()]}")
    raise checks.no_such_name(owner, name, known)


def _entry(title: str, *place: object) -> str:
    """Write a cell's entry: IW[1, 1] in Python, and IW{1,1} in a script."""
    return worded(
        f"{title}[{checks.listed(place)}]", octave=f"{title}{{{checks.listed(place, ',')}}}"
    )


class Cell:
    """A MATLAB cell array of which only entry {row, 1} is of use."""

    def __init__(
        self,
        title: str,
        row: int,
        read: Callable[[], Any],
        write: Callable[[Any], None] | None = None,
    ) -> None:
        self.title, self._row, self._read, self._write = title, row, read, write

    def _check(self, key: object) -> None:
        if key not in (self._row, (self._row, 1)):
            given = _entry(self.title, *(key if isinstance(key, tuple) else [key]))
            numbering = worded(" (MATLAB's numbering)", octave="")
            raise IndexError(f"there is only {self!r}{numbering}, got {given}")

    def __getitem__(self, key: object) -> Any:
        self._check(key)
        return self._read()

    def __setitem__(self, key: object, value: Any) -> None:
        self._check(key)
        if self._write is None:
            raise AttributeError(f"{self!r} cannot be replaced")
        self._write(value)

    def __iter__(self) -> Iterator[Any]:
        # Without this, Python would try index 0 and find the cell empty.
        raise TypeError(f"{self.title} is a cell array: use {self!r}")

    def __repr__(self) -> str:
        return _entry(self.title, self._row, 1)


class _View:
    """A MATLAB subobject, whose fields stand for some attributes of another object."""

    _NAMES: tuple[str, ...]

    def __init__(self, title: str, holder: object, any_case: bool, **fixed: object) -> None:
        vars(self).update(_title=title, _holder=holder, _any_case=any_case, _fixed=fixed)

    def __dir__(self) -> list[str]:
        return list(self._NAMES)

    def _read(self, name: str) -> Any:
        return getattr(self._holder, name)

    def _write(self, name: str, value: Any) -> None:
        setattr(self._holder, name, value)

    def __getattr__(self, name: str) -> Any:
        name = self._named(name)
        return self._fixed[name] if name in self._fixed else self._read(name)

    def __setattr__(self, name: str, value: Any) -> None:
        if (name := self._named(name)) in self._fixed:
            raise AttributeError(f"{self._title}.{name} is always {self._fixed[name]!r}")
        self._write(name, value)

    def _named(self, name: str) -> str:
        if name.startswith("_"):  # copy and pickle probe a half-made object
            raise AttributeError(name)
        return _property_named(self._title, name, self._NAMES, self._any_case)

    def __repr__(self) -> str:
        shown = (f"{name}={getattr(self, name)!r}" for name in self._NAMES)
        return f"{self._title}({', '.join(shown)})"


class _WeightSettings(_View):
    """net.inputWeights{1,1} or net.layerWeights{1,1}."""

    _NAMES = ("learnFcn", "learnParam", "initFcn", "weightFcn")


class _InputSettings(_View):
    """net.inputs{1}. MATLAB lists any number of processing functions here, and lvqnet has one."""

    _NAMES = ("processFcns", "processSettings", "range", "size")

    def _read(self, name: str) -> Any:
        net = self._holder
        if name == "size":
            return net.W21.shape[1] if net.configured else 0
        if name == "range":
            return net.inputRange
        value = net.processFcn if name == "processFcns" else net.processSettings
        return [] if value is None else [value]

    def _write(self, name: str, value: Any) -> None:
        if name != "processFcns":
            raise AttributeError(f"{self._title}.{name} is read-only: it comes from the samples")
        functions = [value] if isinstance(value, str) else value
        if isinstance(functions, list | tuple) and "removeconstantrows" in functions:
            if (ranges := self._holder.inputRange) is None or (ranges[:, 0] == ranges[:, 1]).any():
                raise ValueError(
                    f"{self._title}.processFcns can list 'removeconstantrows' only for a network "
                    "that is sized, and has no constant input. Leave it out: such an input adds "
                    "the same to every distance, so it decides no class"
                )
            functions = [name for name in functions if name != "removeconstantrows"]
        if not isinstance(functions, list | tuple) or len(functions) > 1:
            raise ValueError(
                f"{self._title}.processFcns must list 'mapminmax' or 'mapstd' alone, or be empty, "
                f"got {checks.brief(value)}"
            )
        self._holder.processFcn = functions[0] if functions else None


class MatlabPaths:
    """A base of `Network` that adds MATLAB's paths, and refuses a misspelt property."""

    _mode: Mode
    _properties: ClassVar[list[str]]

    def __init_subclass__(cls) -> None:
        cls._properties = [name for name in dir(cls) if isinstance(getattr(cls, name), property)]

    @property
    def IW(self) -> Cell:
        """IW[1, 1] reads a copy of W21, and assigns to W21."""
        return Cell("IW", 1, lambda: read_only(self.W21), partial(setattr, self, "W21"))

    @property
    def LW(self) -> Cell:
        """LW[2, 1] is W32."""
        return Cell("LW", 2, lambda: self.W32, partial(setattr, self, "W32"))

    @property
    def inputs(self) -> Cell:
        """inputs[1] leads to processFcns, processSettings, range and size."""
        view = _InputSettings(_entry("inputs", 1), self, self._mode.ignores_case)
        return Cell("inputs", 1, lambda: view)

    @property
    def inputWeights(self) -> Cell:
        """inputWeights[1, 1] leads to learnFcn, learnParam and initFcn."""
        view = _WeightSettings(
            _entry("inputWeights", 1, 1), self, self._mode.ignores_case, weightFcn="negdist"
        )
        return Cell("inputWeights", 1, lambda: view)

    @property
    def layerWeights(self) -> Cell:
        """layerWeights[1, 1] belongs to no connection, so what a script sets there is dropped."""
        nothing = SimpleNamespace(learnFcn="", learnParam=SimpleNamespace(), initFcn="")
        view = _WeightSettings(
            _entry("layerWeights", 1, 1), nothing, self._mode.ignores_case, weightFcn="dotprod"
        )
        return Cell("layerWeights", 1, lambda: view)

    def _property(self, name: str) -> str:
        if name.startswith("_"):  # copy, pickle and NumPy probe for special methods
            raise AttributeError(name)
        return _property_named("the network", name, self._properties, self._mode.ignores_case)

    def __getattr__(self, name: str) -> Any:
        return object.__getattribute__(self, self._property(name))

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_"):
            name = name if name in self._properties else self._property(name)
            if (known := getattr(type(self), name)).fset is None:
                raise AttributeError(f"{name} is read-only. {known.__doc__}")
        super().__setattr__(name, value)
