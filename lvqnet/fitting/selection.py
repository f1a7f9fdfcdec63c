"""`fitlvq`: choose a recipe by cross-validation, and fit it to all the samples."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..core.arrays import Flags, Floats
from ..core.distance import Metric
from ..core.layers import Layers
from ..engine.threads import parallel_map
from ..random.stream import Seed, Stream, stream_for
from ..tables.coding import Table
from ..text.progress import ProgressBar
from ..toolbox.data import Labelled, labelled
from ..toolbox.diagnosis import class_faults, warn_of
from ..toolbox.network import Network, blank, with_layers
from ..toolbox.ranges import box_of, sample_entry
from .arguments import prototype_counts, relative, sample_weights, without_copies
from .gmlvq import nearest_classes
from .outliers import Place, refuse_fill_values, standardising
from .rare_classes import rescue_lost_classes
from .recipes import candidates
from .tuning import FOLDS, Fitter

_GRID = 2.0**-20  # standardised values are rounded to it, so that their units leave no trace
_WORTH_THREADS = 50_000  # entries of P; on fewer, threads mostly wait for the interpreter's lock

_one_fit_at_a_time = threading.Lock()  # or one would restore the limit on BLAS that another needs


def fitlvq(
    P: ArrayLike | Table | Labelled,
    T: ArrayLike | None = None,
    *,
    metric: str = "auto",
    prototypes_per_class: int | str | ArrayLike = "auto",
    weights: ArrayLike | None = None,
    rng: Seed = None,
) -> Network:
    """Learn prototypes and a distance from raw data, with no scaling and no tuning.

    The distance from a sample p to a prototype w is |omega (p - w)|, and omega is learned. A few
    recipes are compared by cross-validation within the data, and the best is fitted to all.

    Parameters
    ----------
    P : array_like, shape (R, Q)
        One sample a column, in any units. A table from `read_table` stands for both P and T, and
        gives the network its names and its coding.
    T : array_like, shape (S2, Q)
        The targets, as ``ind2vec(classes)``; dense or sparse.
    metric : "auto", "euclidean", "diagonal", "matrix" or "local"
        The form of omega. "euclidean" only standardises, as a baseline. "diagonal" weights each
        input: it suits many inputs or much noise, and gives the clearest relevances. "matrix" suits
        correlated inputs. "local" has a matrix for each class, and suits classes of different
        shapes. Omega may hold 1,000,000 numbers. "auto" chooses among the last three, but tries
        none of over 65,536 numbers, so past 256 inputs it keeps to the diagonal.
    prototypes_per_class : "auto", int, or array_like of shape (S2,)
        Up to 1,000 or the number of samples, whichever is more. A class without samples gets none.
    weights : array_like, shape (Q,), optional
        How much each sample counts beside the others. Under a millionth of the mean drops it.
    rng : int or numpy.random.Generator, optional
        A MATLAB seed or a generator, for this call alone. By default, the shared stream.
        A seed gives the same fit on any number of threads.

    Returns
    -------
    Network
        Its W21 is in the units of P and within its range. `net.metric` holds the distance, and
        `probabilities` and `relevances` work on it. The prototypes are placed to separate the
        classes, so where those overlap, they exaggerate the differences.

    Warns
    -----
    UserWarning
        If none of a class's samples is classified correctly.

    Notes
    -----
    The method is generalised matrix LVQ (Schneider, Biehl and Hammer, 2009).

    1. The inputs are standardised. The prototypes start by k-means within each class, and omega as
       the identity.
    2. Let a and b be a sample's squared distances to the nearest prototype of its own class and of
       any other. Twenty steps of SciPy's L-BFGS lower the sum of log(1 + exp(β (a - b) / (a + b))),
       plus λ times omega's squared distance from the identity.
    3. A recipe chooses omega's form, β, λ and 1 to 8 prototypes a class. In 3-fold
       cross-validation, recipes that make clearly more mistakes drop out. The one with the least
       log loss is fitted to all the data, from the omega of its last fold. Large data are compared
       on a part of the samples and one fold. Wide data get fewer trials.
    4. The probabilities are softmax(-t log d²), where d is the distance to each class. The
       temperature t is fitted on held-out samples, or it would be overconfident.

    A large fit uses all cores, or as many as OMP_NUM_THREADS allows. Fits that you start from
    several threads take turns, so use processes to run many at once.

    Examples
    --------
    >>> from lvqnet import iris_dataset
    >>> net = fitlvq(*iris_dataset(), rng=0)
    >>> net.classify([[5.0, 6.9], [3.4, 3.1], [1.5, 5.8], [0.2, 2.2]])
    array([1, 3])
    """
    data = labelled(P, T)
    weights = data.weights if weights is None else weights
    weights = relative("weights", sample_weights("weights", weights, len(data.targets)))
    return fit_metric(data._replace(weights=weights), metric, prototypes_per_class, stream_for(rng))


def fit_metric(
    given: Labelled,
    metric: str,
    prototypes_per_class: Any,
    stream: Stream,
    place: Place = sample_entry,
) -> Network:
    """Do `fitlvq`'s work on checked data, whose weights may be 0."""
    counts = None
    if isinstance(prototypes_per_class, str):
        checks.choice("prototypes_per_class (if not a count)", prototypes_per_class, ["auto"])
    else:
        counts = prototype_counts(prototypes_per_class, given)
    recipes = candidates(metric, len(given.P), given.S2, counts is not None)

    positions = np.flatnonzero(given.counts)
    data = given.subset(positions)
    centre, scale = standardising(data.P)
    varies = scale > 0 if scale.any() else np.ones(len(scale), bool)
    scale[scale == 0] = 1
    refuse_fill_values(data.P, scale, positions, place)
    data, groups = without_copies(data)
    standard = _rounded(data, (data.P[varies] - centre[varies, None]) / scale[varies, None])

    bar = ProgressBar("fitlvq", FOLDS + 1, "round")
    fitter = Fitter(counts, stream, _on_all_cores if standard.P.size >= _WORTH_THREADS else map)
    with _one_fit_at_a_time, _blas().limit(limits=1), closing(bar):
        recipe, temperature = fitter.choose(recipes, standard, groups, bar.show)
        model = fitter.fit(recipe, standard)
        outputs = nearest_classes(model, standard)
        bar.show(FOLDS + 1)

    box, classes = box_of(data.P), np.nonzero(~model.is_empty)[0] + 1
    W21 = np.tile(centre, (len(classes), 1))
    W21[:, varies] += model.W[~model.is_empty] * scale[varies]
    W21.clip(*box.T, out=W21)  # undoing the standardising rounds
    learned = Metric(_widened(_triangular(model.omega), varies) / scale, scale, temperature)
    layers = Layers(W21, classes, data.S2, np.zeros(len(W21)), learned)
    outputs = rescue_lost_classes(layers, data, outputs)

    net = with_layers(blank(len(W21)), layers, ranges=box)
    net.inputNames, net.classNames, net.coding = data.inputNames, data.classNames, data.coding
    warn_of(class_faults(net, data.targets, outputs, "rare class"))
    return net


@cache
def _blas() -> Any:
    """BLAS's threads would fight ours for the cores, and the rounding would follow their number."""
    import scipy.optimize  # noqa: F401  (its BLAS must be loaded to be found)
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


def _on_all_cores(job: Callable[[Any], Any], items: Iterable[Any]) -> list[Any]:
    def limited(item: Any) -> Any:
        with _blas().limit(limits=1):  # MKL has a limit for each thread
            return job(item)

    return parallel_map(limited, items)


def _rounded(data: Labelled, P: Floats) -> Labelled:
    """Put P into a set in float32, which is twice as fast, unless a far value needs the digits."""
    precision = np.float32 if np.abs(P).max() < 100 else np.float64
    P = np.ascontiguousarray(np.round(P / _GRID) * _GRID, precision)
    return data._replace(P=P, weights=data.counts.astype(precision))


def _triangular(omega: Floats) -> Floats:
    """Return an omega with the same distances, whose zeros the engine can skip."""
    return omega if omega.ndim == 1 else np.asarray(np.linalg.qr(omega.astype(float), mode="r"))


def _widened(omega: Floats, varies: Flags) -> Floats:
    """Put the constant inputs back into omega, with no say in the distance."""
    R, inputs = len(varies), np.flatnonzero(varies)
    if omega.ndim == 1:
        return np.bincount(inputs, omega, R).astype(float)
    wide = np.zeros((*omega.shape[:-2], R, R))
    wide[..., inputs[:, None], inputs] = omega
    return wide
