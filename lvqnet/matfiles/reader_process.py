"""Reading variables of a MAT file with SciPy, and finding the networks in them.

A damaged file can crash SciPy's reader, so this module also runs as a script in a child process,
and imports nothing from the package. Standard input then holds the request as JSON. Standard output
gets the request's "ready" text, a line of JSON with a 0 in place of each array, and then those
arrays in NumPy's format.
"""

import codecs
import io
import json
import sys
import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

import numpy as np
import scipy.io
import scipy.sparse

_MAX_DEPTH = 32
_PADDED = "lvqnet_padded_"  # before the name of an encoding; see `_short_text_padded`

# Parts of the toolbox's network object that we have no use for, some of them large.
_UNUSED = {"hint", "revert", "userdata", "exampleInput", "exampleOutput"}


def _fields(value: Any) -> tuple[str, ...]:
    is_struct = type(value) in (np.ndarray, scipy.io.matlab.MatlabObject)
    return (value.dtype.names or ()) if is_struct else ()


def _holds(value: Any, kinds: str) -> bool:
    return type(value) is np.ndarray and value.dtype.kind in kinds


def _is_array(value: Any) -> bool:
    return _holds(value, "biufc") or scipy.sparse.issparse(value)


def _is_list_of_text(value: Any) -> bool:
    is_cell_vector = _holds(value, "O") and value.size == max(value.shape)
    return is_cell_vector and all(_holds(item, "U") for item in value.flat)


def _parts(value: Any) -> Iterator[tuple[str, Any]]:
    """Yield what a struct or a cell holds, each with MATLAB's index or field name for it."""
    if _holds(value, "O"):
        yield from ((f"{{{n}}}", item) for n, item in enumerate(value.ravel(order="F"), 1))
    elif fields := _fields(value):
        for n, item in enumerate(np.asarray(value).ravel(order="F"), 1):
            index = f"({n})" if value.size > 1 else ""
            yield from ((f"{index}.{ascii(field)[1:-1]}", item[field]) for field in fields)


def _plain(value: Any, unused: Collection[str] = (), depth: int = 0) -> Any:
    """Turn a struct into a dict, a cell into a list, text into a str, a sparse array into full."""
    if depth > _MAX_DEPTH:
        return None
    if _fields(value) and value.size == 1:
        used = [field for field in _fields(value) if field not in unused]
        return {field: _plain(value.flat[0][field], unused, depth + 1) for field in used}
    if _holds(value, "O"):
        return [_plain(item, unused, depth + 1) for item in value.ravel(order="F")]
    if _holds(value, "U"):
        return "".join(value.flat)
    if _is_array(value) and not isinstance(value, np.ndarray):
        value.check_format()
        return value.toarray()
    return value if _is_array(value) else None


def _padded_codec(name: str) -> codecs.CodecInfo | None:
    if not name.startswith(_PADDED):
        return None
    codec = codecs.lookup(name.removeprefix(_PADDED))

    def decode(data: Any, errors: str = "strict") -> tuple[str, int]:
        return codec.decode(data, errors)[0].ljust(len(data), "\0"), len(data)

    return codecs.CodecInfo(codec.encode, decode)


@contextmanager
def _short_text_padded() -> Iterator[None]:
    """Let SciPy read text that has fewer characters than the file states.

    MATLAB counts an emoji as two, and Octave counts bytes. SciPy then gives up on the whole
    variable, with any network in it, and has no option for this. NumPy drops the padding again.
    """
    by_byte_order = getattr(sys.modules.get("scipy.io.matlab._mio5_params"), "MDTYPES", {})
    tables = [(types["codecs"], dict(types["codecs"])) for types in by_byte_order.values()]
    codecs.register(_padded_codec)
    try:
        for table, before in tables:
            table.update({code: _PADDED + name for code, name in before.items()})
        yield
    finally:
        for table, before in tables:
            table.update(before)
        codecs.unregister(_padded_codec)


def _variable(path: str, start: int, length: int) -> Any:
    with open(path, "rb") as file:
        header = file.read(128)
        file.seek(start)
        alone = io.BytesIO(header + file.read(length))
    with _short_text_padded(), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        warnings.filterwarnings("error", "Unreadable variable")
        # Left to itself, SciPy would drop the upper byte of each 16-bit character.
        utf16 = _PADDED + ("utf_16_le" if header.endswith(b"IM") else "utf_16_be")
        variables = scipy.io.loadmat(alone, uint16_codec=utf16)  # type: ignore[arg-type, call-arg]
        return list(variables.values())[-1]


def answer(request: dict[str, Any]) -> list[dict[str, Any]]:
    """Return the networks, the wanted arrays and the faults in the requested variables.

    Each variable is read on its own, so that a damaged one does not hide the others.
    """
    networks, data, faults = {}, {}, {}

    def visit(root: str, name: str, value: Any, depth: int = 0) -> None:
        fields = set(_fields(value))
        if depth > _MAX_DEPTH:
            faults[root] = f"past a limit: it nests more than {_MAX_DEPTH} deep"
        elif ("lvqnet_format" in fields or {"IW", "LW", "layers"} <= fields) and value.size == 1:
            networks[name] = _plain(value, _UNUSED)
        elif name in request["wanted"] and (_is_array(value) or _is_list_of_text(value)):
            data[name] = _plain(value)
        else:
            for suffix, part in _parts(value):
                visit(root, name + suffix, part, depth + 1)

    for name, start, length in request["variables"]:
        try:
            visit(name, name, _variable(request["path"], start, length))
        except MemoryError:
            limit = f"{request['max_bytes'] >> 20:,} MiB"
            faults[name] = f"damaged, or needs more than the limit of {limit}"
        except Exception as error:
            faults[name] = f"damaged ({str(error)[:200]})"
    return [networks, data, faults]


def main() -> None:
    """Answer one request as a child process, within its limit on memory."""
    request = json.loads(sys.stdin.buffer.read())
    if sys.platform == "linux":
        import resource

        limits = {resource.RLIMIT_DATA: request["max_bytes"], resource.RLIMIT_CORE: 0}
        for limit, wanted in limits.items():
            hard = resource.getrlimit(limit)[1]
            resource.setrlimit(limit, (wanted if hard < 0 else min(wanted, hard), hard))
    with open(1, "wb", closefd=False) as output:
        output.write(request["ready"].encode())
        output.flush()
        arrays: list[Any] = []

        def set_aside(array: Any) -> int:
            arrays.append(array)
            return 0

        output.write(json.dumps(answer(request), default=set_aside).encode() + b"\n")
        for array in arrays:
            # Given only `write`, NumPy does not try to seek in the pipe.
            np.lib.format.write_array(SimpleNamespace(write=output.write), array)


if __name__ == "__main__":
    main()
