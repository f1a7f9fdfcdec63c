"""`evaluate`: score a network on given samples."""

from __future__ import annotations

from numpy.typing import ArrayLike

from ..tables.coding import Table
from ..tables.matching import named_samples, read_like
from ..toolbox.data import Labelled, classes_of, labelled
from ..toolbox.network import Network, as_network, expected_by, inputs_for
from ..toolbox.simulation import warn_if_out_of_range
from .report import Report


def evaluate(net: Network, P: ArrayLike | Table | Labelled, T: ArrayLike | None = None) -> Report:
    """Classify samples whose classes are known, and report how well the network did.

    For an honest score, use samples that the network did not train on. A warning says if most
    lie beyond an input's training range by over a quarter of its width, as other units would.

    Parameters
    ----------
    net : Network
    P : array_like, shape (R, Q)
        One sample a column. A table from `read_table` stands for both P and T, and is matched to
        the network by its names. So does a DataFrame with one sample a row and a label column. A
        class that the network does not know counts as a mistake.
    T : array_like, shape (S2, Q)
        The targets, as ``ind2vec(classes)``; dense or sparse.

    Returns
    -------
    Report

    Examples
    --------
    >>> from lvqnet import Network
    >>> net = Network([[0], [4]], [[1, 0], [0, 1]])
    >>> evaluate(net, [[0, 1, 3, 4]], [[1, 1, 1, 0], [0, 0, 0, 1]]).recall
    array([0.66666667, 1.        ])
    """
    expected = expected_by(as_network(net))
    if T is None and (raw := named_samples(P, expected)):
        P = read_like(raw, expected)
        raw.warn_of_notes()
    if isinstance(P, Table) and T is None and (classes := classes_of(P, expected)):
        data = Labelled(
            inputs_for(net, P), classes.numbers, len(classes.names), None, classes.names
        )
    else:
        data = labelled(P, T, net)
    report = Report(data.targets, net.classify(data.P), names_of_classes(data, net))
    warn_if_out_of_range(net, data.P)
    return report


def names_of_classes(data: Labelled, net: Network | None = None) -> list[str]:
    """Return the network's names or the data's, and failing both the class numbers."""
    known = net.classNames if net is not None and net.classNames else []
    given = data.classNames or [str(k) for k in range(1, data.S2 + 1)]
    return [*known, *given[len(known) :]]
