"""Checking users' samples and targets, once, against the network that is to take them."""

from typing import Any, NamedTuple

import numpy as np

from .. import checks
from ..checks import matrices, size
from ..checks.names import class_order, row_names
from ..core.arrays import Flags, Floats, Ints
from ..tables.coding import Coding, Table, targets_of
from ..tables.labels import Classes
from ..tables.matching import Expected, inputs_of, renumbered
from ..tables.raw import is_pandas
from .encoding import target_classes, target_matrix
from .mode import SAFE, Mode
from .network import Network, expected_by, mode_of, sizes_of
from .ranges import require_measurable


class Labelled(NamedTuple):
    """A checked training set, in the data's units."""

    P: Floats  # R x Q
    targets: Ints  # Q classes, from 1
    S2: int
    inputNames: list[str] | None = None
    classNames: list[str] | None = None
    coding: Coding | None = None
    weights: Floats | None = None  # Q, above 0: how much each sample counts; None if all alike

    @property
    def counts(self) -> Floats:
        """How much each sample counts: its weight, or 1."""
        return np.ones(len(self.targets)) if self.weights is None else self.weights

    def subset(self, chosen: Ints | Flags) -> "Labelled":
        """Return the samples that a mask, or rising positions, pick."""
        if len(targets := self.targets[chosen]) == len(self.targets):
            return self
        weights = None if self.weights is None else self.weights[chosen]
        return self._replace(P=self.P[:, chosen], targets=targets, weights=weights)


def labelled(P: Any, T: Any = None, net: Network | None = None, mode: Mode = SAFE) -> Labelled:
    """Check a training set, and that it fits `net` if that has weights.

    In place of P and T, it takes a table from `read_table`, or a set that it has already checked.
    """
    if isinstance(P, Labelled):
        return P
    if isinstance(P, Table):
        if T is not None:
            raise TypeError("a table holds its own targets: pass it alone, or pass table.P and T")
        return _from_table(P, net, mode)
    if T is None:
        hint = ". For a DataFrame with a label column, pass read_table(frame)" * is_pandas(P)
        raise TypeError(f"T is missing: give the targets, or a table from read_table as P{hint}")
    if type(P) is not np.ndarray and net is not None and net.configured:
        P = inputs_of(P, expected_by(net))
    elif type(P) is not np.ndarray and net is not None and (names := net.inputNames):
        P = inputs_of(P, Expected(len(names), 0, names))
    return _from_arrays(P, T, net, mode)


def _from_table(table: Table, net: Network | None, mode: Mode) -> Labelled:
    expected = expected_by(net) if net is not None and net.configured else None
    if (classes := classes_of(table, expected)) is None:
        raise ValueError("the table has no label column, so it has no targets")
    if expected and (new := classes.names[expected.S2 :]):
        raise ValueError(
            f"the table has the class {checks.listed(map(repr, new))}, but the network's "
            f"classes are {checks.listed(map(repr, expected.class_names))}"
        )
    P = inputs_of(table, expected) if expected else table.P
    if table.unfit and P is table.P and (net is None or net.waiting):
        raise ValueError(table.unfit)
    data = _from_arrays(P, targets_of(classes.numbers, len(classes.names)), net, mode)
    if P is table.P:
        data = data._replace(inputNames=table.inputNames, coding=table.coding)
    elif expected:
        data = data._replace(
            inputNames=expected.inputNames or table.inputNames, coding=expected.coding
        )
    return data._replace(classNames=classes.names)


def classes_of(table: Table, expected: Expected | None = None) -> Classes | None:
    """Return a table's classes, numbered as a network's if given; None if it has no labels."""
    classes = table.labels
    if table.T is not None:  # which the user may have edited
        is_one_hot = bool(classes and classes.is_one_hot and classes.names == table.classNames)
        classes = Classes(target_classes(table.T), table.classNames, is_one_hot)
    return renumbered("the table", classes, expected) if classes and expected else classes


def in_terms_of(table: Table, inputNames: list[str] | None, classNames: list[str] | None) -> Table:
    """Return a table with these inputs, and with these classes first."""
    expected = Expected(len(inputNames or table.P), len(classNames or ()), inputNames, classNames)
    classes = classes_of(table, expected if classNames else None)
    T = classes and targets_of(classes.numbers, len(classes.names))
    names = classes.names if classes else table.classNames
    return Table(inputs_of(table, expected), T, inputNames or table.inputNames, names)


def _from_arrays(P: Any, T: Any, net: Network | None, mode: Mode) -> Labelled:
    R, known_S2 = (0, 0) if net is None else sizes_of(net)
    samples = matrices.numeric("P", P)
    given_shape, is_one_sample = samples.shape, samples.ndim < 2 or samples.shape[1:] == (1,)
    targets = target_matrix("T", T, vector="row")
    if samples.ndim < 2:  # one sample, or one input
        is_row = R == 1 or (not R and np.ndim(T) == 2 and targets.shape[1] == samples.size)
        is_one_sample = not is_row or samples.size == 1
    samples = matrices.matrix("P", samples, vector="column" if is_one_sample else "row")
    if is_one_sample and np.ndim(T) < 2:
        targets = targets.T
    if samples.shape[1] != targets.shape[1]:
        raise ValueError(
            f"P and T must have one column a sample, but P is {size(given_shape)} and T is "
            f"{size(np.shape(T))}.{_pairing_hint(samples, targets)}"
        )

    inputNames, classNames = _names(P, len(samples)), _names(T, targets.shape[0])
    if net is not None and R:
        matrices.inputs(samples, R)
    classes, S2 = target_classes(targets), targets.shape[0]
    if R and known_S2 != S2:
        hint = f" ind2vec(classes, {known_S2}) keeps a row for each." if known_S2 > S2 else ""
        raise ValueError(
            f"T must have {known_S2} rows (one a class), got shape {size(targets.shape)}.{hint}"
        )
    if net is not None and classNames and net.classNames:
        classes, classNames = class_order("T", classNames, net.classNames)[classes - 1] + 1, None
    require_measurable(samples, None, mode if net is None else mode_of(net))
    return Labelled(samples, classes, S2, inputNames, classNames)


def _names(table: Any, rows: int) -> list[str] | None:
    names = None if type(table) is np.ndarray else row_names(table)
    return names if names and len(names) == rows else None


def _pairing_hint(P: Floats, T: Any) -> str:
    hint, turned_P, turned_T = "", checks.transposed("P"), checks.transposed("T")
    T_is_in_rows = T.shape[0] == P.shape[1] and (T.sum(axis=1) == 1).all()
    if len(P) == T.shape[1] and not T_is_in_rows:
        hint = f" Transposing P would fit: pass {turned_P}."
    elif T.shape[0] == P.shape[1]:
        hint = f" Transposing T would fit: pass {turned_T}."
    elif len(P) == T.shape[0]:
        hint = f" Transposing both would fit: pass {turned_P} and {turned_T}."
    return hint + (" If T holds class labels, pass ind2vec(T)." if 1 in T.shape else "")
