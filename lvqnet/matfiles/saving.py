"""`save`: write a network as a plain MAT struct."""

from __future__ import annotations

import io
from pathlib import Path

from ..safe_writing import MAT_FILE, FilePath, as_path, write_file
from ..toolbox.network import Network, as_network
from . import own_format
from .variables import is_mat_file

MAX_BYTES = 2 << 30  # MATLAB's limit for one variable


def save(net: Network, path: FilePath, *, overwrite: bool = False) -> None:
    """Save a network in a MAT file, with its settings, scaling, names and training record.

    The file holds one plain struct, `net`, so MATLAB and Octave open it with no toolbox. If saving
    fails, an old file of the same name is left as it was.

    Parameters
    ----------
    net : Network
    path : str or path
        A new name without an extension gets ".mat".
    overwrite : bool
        Replace the file even if `save` did not write it, or it was edited since.

    Examples
    --------
    >>> from lvqnet import load, lvqnet
    >>> save(lvqnet(5, 0.1), "net.mat")
    >>> load("net.mat").learnParam
    learnParam(lr=0.1)
    """
    import scipy.io  # it is slow to import, and a command may stop before it saves

    struct, path = own_format.to_struct(as_network(net)), with_extension(path)
    file = io.BytesIO()
    scipy.io.savemat(file, {"net": struct})  # type: ignore[arg-type]
    content = file.getvalue()
    if len(content) > MAX_BYTES:
        raise ValueError(f"net takes {len(content):,} bytes, past MATLAB's limit of 2 GiB")
    write_file(path, MAT_FILE.added_to(content), overwrite, MAT_FILE)


def with_extension(given: FilePath) -> Path:
    """Add ".mat" to a bare name, unless it names a folder, a MAT file or an empty file."""
    path = as_path(given)
    names_a_folder = path.name in ("", "..") or str(given).endswith(("/", "\\"))
    is_for_a_network = path.is_file() and (path.stat().st_size == 0 or is_mat_file(path))
    return path if path.suffix or names_a_folder or is_for_a_network else path.with_suffix(".mat")
