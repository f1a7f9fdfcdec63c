"""`load`: open a network that MATLAB or `save` wrote."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .. import checks
from ..safe_writing import FilePath
from ..text.dialect import worded
from ..toolbox.network import Network
from . import matlab_objects, own_format
from .reading import Contents, read
from .variables import root_of


def load(path: FilePath, name: str | None = None) -> Network:
    """Open an LVQ network in a MAT file. Nothing in the file is run as code.

    Parameters
    ----------
    path : str or path
        A file from `save`, or one in which MATLAB saved a `network` object.
    name : str, optional
        Which network to open, if the file holds several. Write it as in MATLAB: ``"net"``,
        ``"s.net"`` or ``"nets{2}"``.

    Returns
    -------
    Network

    Examples
    --------
    >>> from lvqnet import save
    >>> save(Network([[0], [4]], [[1, 0], [0, 1]]), "two.mat")
    >>> load("two.mat").W21
    array([[0.],
           [4.]])
    """
    if name is not None and not isinstance(name, str):
        raise TypeError(f"name must be a variable's name, got {checks.brief(name)}")
    return network_in(read(path, only=name), path, name)


@contextmanager
def _errors_naming(source: str) -> Iterator[None]:
    """Turn any error that a file's contents cause into a ValueError that names the file."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"cannot load {source}: {error}") from None
    except (LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        detail = f"{error} is missing" if isinstance(error, KeyError) else error
        raise ValueError(f"cannot load {source}: it is damaged ({detail})") from None


def network_in(contents: Contents, path: FilePath, name: str | None) -> Network:
    """Build one of the networks that `read` found."""
    faults = checks.listed(contents.faults.values(), "; ", 3)
    with _errors_naming(str(path)):
        chosen = _only_network(contents, faults) if name is None else _named_network(contents, name)
    if name is None and faults:
        checks.warn(f"took {chosen} from {path}, which may hide other networks: {faults}")
    fields, source = contents.networks[chosen], f"{chosen} in {path}"
    with _errors_naming(source):
        if own_format.VERSION_FIELD in fields:
            return own_format.from_struct(fields)
        return matlab_objects.network_from(fields, source)


def _named_network(contents: Contents, name: str) -> str:
    if root_of(name) in contents.faults:
        raise ValueError(contents.faults[root_of(name)])
    if name not in contents.networks:
        others = checks.listed(contents.networks)
        found = f"only: {others}" if others else f"nor any other: found {contents.summary()}"
        raise ValueError(f"it has no network named {name!r}, {found}")
    return name


def _only_network(contents: Contents, faults: str) -> str:
    reasons = {name: _why_not_lvq(fields) for name, fields in contents.networks.items()}
    lvq = [name for name, reason in reasons.items() if reason is None]
    if len(lvq) > 1:
        how = worded("by name", shell="with --name")
        raise ValueError(f"it holds several networks; pick one {how}: {checks.listed(lvq)}")
    if not lvq and faults:
        raise ValueError(faults)
    if not reasons:
        advice = " lvqnet's load opens networks only. To read arrays, use scipy.io.loadmat."
        advice = worded(advice, shell="", octave="")
        raise ValueError(f"it holds no LVQ network: found {contents.summary()}.{advice}")
    if not lvq and len(reasons) > 1:
        found = checks.listed((f"{name} has {reason}" for name, reason in reasons.items()), "; ", 5)
        raise ValueError(f"none of its {len(reasons)} networks is an LVQ network: {found}")
    return (lvq or list(reasons))[0]  # if it is not LVQ, building it gives the reason


def _why_not_lvq(fields: dict[str, Any]) -> str | None:
    try:
        return None if own_format.VERSION_FIELD in fields else matlab_objects.why_not_lvq(fields)
    except (LookupError, TypeError, ValueError):
        return "no layers that lvqnet can read"
