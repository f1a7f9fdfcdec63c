"""`load`: open a network that MATLAB or `save` wrote."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..toolbox import checks
from ..toolbox.network import Network
from . import layout, matlab_objects
from .reading import Contents, FilePath, read


def load(path: FilePath, name: str | None = None) -> Network:
    """Open an LVQ network in a MAT file. Nothing in the file is run as code.

    Parameters
    ----------
    path : str or path
        A file from `save`, or one in which MATLAB saved a `network` object.
    name : str, optional
        Which network, if there are several. As in MATLAB: ``"net"``, ``"s.net"``, ``"nets{2}"``.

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
    return network_in(read(path), path, name)


@contextmanager
def _blame(source: str) -> Iterator[None]:
    """Name the file in any fault that its contents cause."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"cannot load {source}: {error}") from None
    except (LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        detail = f"{error} is missing" if isinstance(error, KeyError) else error
        raise ValueError(f"cannot load {source}: it is damaged ({detail})") from None


def network_in(contents: Contents, path: FilePath, name: str | None) -> Network:
    """Build one of the networks that `read` found."""
    with _blame(str(path)):
        name = _choose(contents, name)
    fields, source = contents.networks[name], f"{name} in {path}"
    with _blame(source):
        if layout.MARK in fields:
            return layout.from_struct(fields)
        return matlab_objects.network_from(fields, source)


def _choose(contents: Contents, name: str | None) -> str:
    networks = contents.networks
    if not networks:
        raise ValueError(f"it holds no LVQ network: found {contents.summary()}")
    if name is not None:
        if name not in networks:
            raise ValueError(f"it has no network named {name!r}, only: {', '.join(networks)}")
        return name
    lvq = [n for n, f in networks.items() if layout.MARK in f or not matlab_objects.why_not_lvq(f)]
    choices = lvq or list(networks)
    if len(choices) > 1:
        kind = "networks" if lvq else "networks that are not LVQ"
        raise ValueError(f"it holds several {kind}; pick one by name: {', '.join(networks)}")
    return choices[0]
