"""Values as they cross the pipe: a row of doubles, and nothing that could run as code.

A value is its kind, its number of dimensions, the dimensions, and then its contents in MATLAB's
column order. m/bridge/lvqnet_encode.m and lvqnet_decode.m are the other side of this module.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from ..core.arrays import Floats
from ..matfiles import own_format
from ..toolbox.network import Network, without_record

DOUBLE, LOGICAL, CHAR, BYTES, CELL, STRUCT, SPARSE, NETWORK = range(1, 9)
_AS_BYTES = "surrogateescape"  # so that a file's name crosses unchanged, even if it is not UTF-8
_MOST_MADE_DENSE = 10_000_000  # entries; a smaller sparse matrix is not worth importing SciPy for


class CellArray(list[Any]):
    """A cell array's entries in column order, with its shape."""

    shape: tuple[int, ...]


@dataclass
class Sparse:
    """A matrix that Octave is to store as a sparse one."""

    matrix: Any  # dense, or one of SciPy's


def encode(value: Any) -> Floats:
    """Return a value as a row of doubles. A list becomes a cell, and a 1-D array a row."""
    return np.concatenate(list(_pieces(value)), dtype=np.float64)


def _head(kind: int, shape: tuple[int, ...]) -> list[int]:
    return [kind, len(shape), *shape]


def _pieces(value: Any) -> Iterator[Any]:
    if value is None:
        yield _head(DOUBLE, (0, 0))
    elif isinstance(value, str):
        text = np.frombuffer(value.encode(errors=_AS_BYTES), np.uint8)
        yield from (_head(CHAR, (min(len(text), 1), len(text))), text)
    elif isinstance(value, Sparse):
        rows, columns = value.matrix.nonzero()
        yield _head(SPARSE, value.matrix.shape)
        yield from _pieces(np.c_[rows + 1, columns + 1, np.ravel(value.matrix[rows, columns])])
    elif isinstance(value, list | tuple):
        yield _head(CELL, (1, len(value)))
        for entry in value:
            yield from _pieces(entry)
    elif isinstance(value, Network):
        packed = encode(own_format.to_struct(without_record(value)))
        yield from (_head(NETWORK, (len(packed), 1)), packed)
    elif isinstance(value, np.ndarray | np.generic | int | float):
        yield from _array_pieces(np.atleast_2d(value))
    elif isinstance(value, Mapping):
        yield _head(STRUCT, (1, 1))
        yield from _pieces([list(value), [value[name] for name in value]])
    else:
        raise TypeError(f"its result, a {type(value).__name__}, exists only in Python")


def _array_pieces(array: Any) -> Iterator[Any]:
    entries = array.ravel(order="F")
    if names := array.dtype.names:
        yield _head(STRUCT, (len(entries), 1))
        yield from _pieces([list(names), [value for row in entries.tolist() for value in row]])
    elif array.dtype == "S1":
        yield from (_head(CHAR, array.shape), entries.view(np.uint8))
    elif array.dtype.kind in "OU":
        yield _head(CELL, array.shape)
        for entry in entries:
            yield from _pieces(entry)
    elif array.dtype == np.uint8:  # eight to a double, since a photograph has millions
        padded = np.append(entries, np.zeros(-len(entries) % 8, np.uint8))
        yield from (_head(BYTES, array.shape), padded.view(np.float64))
    else:
        yield from (_head(LOGICAL if array.dtype == bool else DOUBLE, array.shape), entries)


def decode(message: Floats, at: int = 0) -> tuple[Any, int]:
    """Return the value that starts at position `at`, and where the next one starts.

    As in the reader of MAT files, a struct is a dict, a cell is a flat list, and text is a str.
    """
    kind, start = message.item(at), at + 2 + int(message.item(at + 1))
    shape = tuple(map(int, message[at + 2 : start].tolist()))
    if kind == CELL:
        cell = CellArray()
        cell.shape = shape
        for _ in range(math.prod(shape)):
            entry, start = decode(message, start)
            cell.append(entry)
        return cell, start
    if kind == STRUCT:
        (names, values), end = decode(message, start)
        rest = iter(values)
        structs = [{name: next(rest) for name in names} for _ in range(math.prod(shape))]
        return structs[0] if len(structs) == 1 else structs, end
    if kind == SPARSE:
        entries, end = decode(message, start)
        return _matrix_of(entries, shape), end
    if kind == BYTES:
        end = start + math.ceil(math.prod(shape) / 8)
        return message[start:end].view(np.uint8)[: math.prod(shape)].reshape(shape, order="F"), end
    end = start + math.prod(shape)
    if kind == NETWORK:
        return _network_in(message[start:end].tobytes()), end
    array = message[start:end].reshape(shape, order="F")
    if kind == CHAR:
        lines = [line.tobytes().decode(errors=_AS_BYTES) for line in array.astype(np.uint8)]
        return [line.rstrip() for line in lines] if len(lines) > 1 else "".join(lines), end
    return array if kind == DOUBLE else array.astype(bool), end


def _matrix_of(entries: Floats, shape: tuple[int, ...]) -> Any:
    rows, columns = entries[:, :2].T.astype(np.int64) - 1
    if math.prod(shape) > _MOST_MADE_DENSE:
        from scipy.sparse import csc_array

        return csc_array((entries[:, 2], (rows, columns)), (shape[0], shape[1]))
    dense = np.zeros(shape)
    dense[rows, columns] = entries[:, 2]
    return dense


@lru_cache(maxsize=16)
def _network_in(packed: bytes) -> Network:
    """Build a network only once for a loop that calls it. So it must be copied before a change."""
    return own_format.from_struct(decode(np.frombuffer(packed).copy())[0])
