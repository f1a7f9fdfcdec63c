"""Read a MAT file with SciPy. This runs as a script, because damaged files can crash that reader.

Standard input holds a JSON request. Standard output gets one line of JSON, then the arrays that it
refers to, in NumPy's format. Nothing is imported from the package.
"""

import json
import sys
import warnings
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

import numpy as np
import scipy.io
import scipy.sparse

# Parts of a network object that we have no use for, some of them large.
_UNUSED = {"hint", "revert", "userdata", "exampleInput", "exampleOutput", "processSettings"}


class PastLimit(Exception):
    """The file is sound as far as we know, but exceeds a limit."""


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def _fields(value: Any) -> tuple[str, ...]:
    is_struct = type(value) in (np.ndarray, scipy.io.matlab.MatlabObject)
    return (value.dtype.names or ()) if is_struct else ()


def _kind(value: Any) -> str:
    if scipy.sparse.issparse(value):
        return "sparse array"
    if isinstance(value, scipy.io.matlab.MatlabObject):
        return _printable(f"{value.classname} object")
    if type(value) is not np.ndarray:
        return "object"
    return {"V": "struct", "O": "cell", "U": "text"}.get(value.dtype.kind, "array")


def _is_network(value: Any) -> bool:
    fields = set(_fields(value))
    return ("lvqnet_format" in fields or {"IW", "LW", "layers"} <= fields) and value.size == 1


class Survey:
    """One walk through a file's variables."""

    def __init__(self, request: dict[str, Any]) -> None:
        self.request, self.visits = request, 0
        self.arrays: list[Any] = []
        self.reply: dict[str, Any] = {"variables": {}, "networks": {}, "data": {}}

    def _count(self, depth: int) -> None:
        self.visits += 1
        if depth > self.request["max_depth"]:
            raise PastLimit(f"structs and cells nest more than {self.request['max_depth']} deep")
        if self.visits > self.request["max_values"]:
            raise PastLimit(f"it holds more than {self.request['max_values']:,} values")

    def visit(self, name: str, value: Any, depth: int = 0) -> None:
        """Look for networks and wanted arrays, naming each as MATLAB would."""
        self._count(depth)
        if depth == 0:
            self.reply["variables"][name] = [_kind(value), list(getattr(value, "shape", []))]
        if _is_network(value):
            self.reply["networks"][name] = self.plain(value, depth)
        elif name in self.request["wanted"] and _kind(value).endswith("array"):
            self.reply["data"][name] = self.plain(value, depth)
        else:
            for suffix, part in self._parts(value):
                self.visit(name + suffix, part, depth + 1)

    @staticmethod
    def _parts(value: Any) -> Iterator[tuple[str, Any]]:
        if _fields(value) or _kind(value) == "cell":
            for number, item in enumerate(np.asarray(value).ravel(order="F"), 1):
                if not _fields(value):
                    yield f"{{{number}}}", item
                for field in _fields(value):
                    index = f"({number})" if value.size > 1 else ""
                    yield f"{index}.{_printable(field)}", item[field]

    def plain(self, value: Any, depth: int) -> Any:
        """Return JSON: a dict for a struct, a list for a cell, a number for an array's position."""
        self._count(depth)
        kind = _kind(value)
        if _fields(value) and value.size == 1:
            used = [field for field in _fields(value) if field not in _UNUSED]
            return {field: self.plain(value.flat[0][field], depth + 1) for field in used}
        if kind == "cell":
            return [self.plain(item, depth + 1) for item in value.ravel(order="F")]
        if kind == "text":
            return _printable("".join(value.flat))
        if kind == "sparse array":
            value.check_format()
            value = value.toarray()
        if not kind.endswith("array"):
            return None
        self.arrays.append(value)
        return len(self.arrays) - 1


def main() -> None:
    request = json.load(sys.stdin)
    if sys.platform == "linux":
        import resource

        for limit, wanted in (
            (resource.RLIMIT_DATA, request["max_bytes"]),
            (resource.RLIMIT_CORE, 0),
        ):
            hard = resource.getrlimit(limit)[1]
            resource.setrlimit(limit, (wanted if hard < 0 else min(wanted, hard), hard))
    warnings.simplefilter("ignore")
    warnings.filterwarnings("error", "Unreadable variable")
    survey = Survey(request)
    try:
        for name, value in scipy.io.loadmat(request["path"], appendmat=False).items():
            if not name.startswith("__"):
                survey.visit(_printable(name), value)
        reply = {**survey.reply, "arrays": len(survey.arrays)}
    except PastLimit as error:
        reply = {"error": f"it is past a limit: {error}"}
    except MemoryError:
        limit_text = f"{request['max_bytes'] >> 20:,} MiB of memory"
        reply = {"error": f"it is damaged, or needs more than the limit of {limit_text}"}
    except Exception as error:
        reply = {"error": f"it is damaged ({_printable(str(error))[:200]})"}
    sys.stdout.buffer.write(json.dumps(reply).encode() + b"\n")
    for array in survey.arrays[: reply.get("arrays", 0)]:
        # Given only `write`, NumPy does not try to seek in the pipe.
        np.lib.format.write_array(SimpleNamespace(write=sys.stdout.buffer.write), array)


if __name__ == "__main__":
    main()
