"""`save`: write a network as a plain MAT struct."""

from pathlib import Path

import scipy.io

from ..toolbox.network import Network, as_network
from . import layout
from .reading import MAX_FILE_BYTES, FilePath, as_path, read
from .writing import check_replaceable, replacing


def save(net: Network, path: FilePath, *, overwrite: bool = False) -> None:
    """Save a network, with its settings and record, as the struct `net` in a MAT file.

    MATLAB and Octave open it with no toolbox. A failed save leaves the old file whole.

    Parameters
    ----------
    net : Network
    path : str or path
        A new name without an extension gets ".mat".
    overwrite : bool
        Replace the file even if it holds anything but a network from `save`.

    Examples
    --------
    >>> from lvqnet import load, lvqnet
    >>> save(lvqnet(5, 0.1), "net.mat")
    >>> load("net.mat").learnParam
    learnParam(lr=0.1)
    """
    struct, path = layout.to_struct(as_network(net)), _with_extension(path)
    with replacing(path, _holds_only_our_network, overwrite) as file:
        # Uncompressed: the reader's memory limit grows with the size of the file.
        scipy.io.savemat(file, {"net": struct})  # type: ignore[arg-type]
        if file.tell() > MAX_FILE_BYTES:
            raise ValueError(f"net takes {file.tell():,} bytes, past the limit that `load` reads")


def save_target(path: FilePath, overwrite: bool) -> Path:
    """Return the file that `save` would write, or raise what it would."""
    path = _with_extension(path)
    check_replaceable(path, _holds_only_our_network, overwrite)
    return path


def _with_extension(path: FilePath) -> Path:
    path = as_path(path)
    return path if path.suffix or path.exists() else path.with_suffix(".mat")


def _holds_only_our_network(path: Path) -> bool:
    try:
        variables, networks, _ = read(path)
    except ValueError:
        return False
    return len(variables) == 1 and all(layout.MARK in networks.get(name, {}) for name in variables)
