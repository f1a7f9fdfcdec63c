"""Choosing among `fitlvq`'s recipes by cross-validation, on standardised samples."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

from ..core.arrays import Flags, Floats, Ints
from ..core.layers import Layers
from ..random.stream import Stream
from ..toolbox.data import Labelled
from ..toolbox.ranges import box_of
from ..toolbox.starts import label_noise, place_despite_outliers
from .calibration import MOST_COSTS, calibrate, evenly_spaced
from .folds import stratified_folds
from .gmlvq import Mapper, Model, optimise, squared_distances
from .outliers import outliers
from .recipes import Recipe, omega_shape

FOLDS = 3
_STEPS = 20  # stopping early is part of what keeps the metric from fitting noise
_ENOUGH_TO_CHOOSE = 1000  # held-out samples; the remaining folds are then left out
_ENOUGH_TO_CALIBRATE = 250  # held-out samples, once only one recipe is left
_WIDE = 50  # inputs; with more, a matrix is costly to try, so only the best few recipes go on
_VERY_WIDE = 4  # inputs for each training sample


@dataclass
class Fitter:
    """Fits recipes. Only the calling thread makes random draws, so the others change nothing."""

    counts: Ints | None  # of each class's prototypes, if the user gave them
    stream: Stream
    mapper: Mapper
    _learned: dict[Recipe, Floats] = field(default_factory=dict)  # omega, by each recipe's trial

    def fit(self, recipe: Recipe, data: Labelled) -> Model:
        """Fit a recipe to all the samples, starting from the metric of its last trial."""
        [start] = self._starts([recipe], data)
        start = start._replace(omega=self._learned.get(recipe, start.omega))
        return optimise(start, data, recipe, _STEPS, self.mapper)

    def choose(
        self, recipes: list[Recipe], data: Labelled, groups: Ints, show: Callable[[int], None]
    ) -> tuple[Recipe, float]:
        """Return the recipe with the least log loss out of fold, and its temperature.

        Samples of one group share a fold. `show` is told how many folds are done.
        """
        if (parts := len(groups) // _trial_size(data.S2)) > 1:
            is_used = stratified_folds(data.targets, parts, self.stream, groups) == 0
            data, groups = data.subset(is_used), groups[is_used]
        folds = stratified_folds(data.targets, FOLDS, self.stream, groups)
        if folds.max() < FOLDS - 1:
            return recipes[0], 1.0

        is_costly = len(data.P) > _WIDE and any(x.metric in ("matrix", "local") for x in recipes)
        held, costs = folds[:0], {recipe: np.empty((data.S2, 0)) for recipe in recipes}
        for fold in range(FOLDS):
            new = np.flatnonzero(folds == fold)
            new = new[evenly_spaced(len(new), MOST_COSTS // data.S2)]
            held = np.append(held, new)
            tried = self._held_out_costs(list(costs), data.subset(folds != fold), data.subset(new))
            costs = {x: np.hstack([costs[x], tried[x]]) for x in costs if x in tried}
            leaders = _leaders(costs, data.targets[held], data.counts[held])
            going_on = list(leaders)[: FOLDS - fold if is_costly else None]
            costs = {recipe: costs[recipe] for recipe in costs if recipe in going_on}
            show(fold + 1)
            if len(held) >= (_ENOUGH_TO_CHOOSE if len(costs) > 1 else _ENOUGH_TO_CALIBRATE):
                break
        return next(iter(leaders.items()))

    def _held_out_costs(
        self, recipes: list[Recipe], training: Labelled, held: Labelled
    ) -> dict[Recipe, Floats]:
        """Fit each recipe, and return the log of each held-out sample's squared distances."""
        recipes = sorted(recipes, key=lambda recipe: recipe.metric != "local")  # the slowest first
        trials = zip(recipes, self._starts(recipes, training), strict=True)

        def tried(trial: tuple[Recipe, Model]) -> tuple[Recipe, Floats]:
            recipe, start = trial
            model = optimise(start, training, recipe, _STEPS)
            self._learned[recipe] = model.omega
            return recipe, np.log(squared_distances(model, held))

        is_first_fold = not self._learned
        is_pruned = is_first_fold and len(training.P) > _VERY_WIDE * len(training.targets)
        return dict(self.mapper(tried, _promising(dict(trials), held) if is_pruned else trials))

    def _starts(self, recipes: list[Recipe], data: Labelled) -> Iterator[Model]:
        """Yield a start for each recipe. Those with as many prototypes start alike."""
        R, sizes = len(data.P), np.bincount(data.targets, minlength=data.S2 + 1)[1:]
        in_double = data._replace(P=np.asfortranarray(data.P, float))
        is_outlier, is_noise = outliers(data.P, data.targets), label_noise(in_double)
        # Exactly on a point that classes share, a prototype would feel no slope, and stay certain.
        shrink, placed = 1 - min(0.1, is_noise.mean()), {}
        for recipe in recipes:
            if (k := recipe.prototypes) not in placed:
                counts = np.minimum(sizes, k) if self.counts is None else self.counts * (sizes > 0)
                placed[k] = self._prototypes(counts, in_double, is_outlier, is_noise)
            (W, is_empty), shape = placed[k], omega_shape(recipe.metric, R, data.S2)
            omega = np.ones(R) if len(shape) == 1 else np.broadcast_to(np.eye(R), shape)
            W, omega = (x.astype(data.P.dtype) for x in (W * shrink, omega))
            yield Model(W, is_empty, omega)

    def _prototypes(
        self, counts: Ints, data: Labelled, is_outlier: Flags, is_noise: Flags
    ) -> tuple[Floats, Flags]:
        """Place each class's prototypes by k-means, and return a model's W and `is_empty`."""
        classes, R = np.arange(1, data.S2 + 1).repeat(counts), len(data.P)
        layers = Layers(np.zeros((len(classes), R)), classes, data.S2, np.empty(0))
        place_despite_outliers("kmeans", layers, data, is_outlier, is_noise, self.stream)

        # A class with no ground of its own was put beyond the range, where no prototype may lie.
        # The range's corners and centre could be crowded points, so it starts between them.
        low, high = box_of(data.P).T
        layers.W21[(layers.W21 - high).max(axis=1) > 1e-3] = low + 0.382 * (high - low)
        is_empty = np.arange(counts.max()) >= counts[:, None]
        W = np.zeros((*is_empty.shape, R))
        W[~is_empty] = layers.W21
        return W, is_empty


def _promising(starts: dict[Recipe, Model], held: Labelled) -> list[tuple[Recipe, Model]]:
    """Drop the recipes with several prototypes a class, unless k-means has found real clusters.

    Real ones bring the held-out samples nearer to their class than its mean is. Those recipes cost
    the most, and with so few samples they will not find clusters that k-means missed.
    """
    own, misfit = (held.targets - 1, np.arange(len(held.targets))), {}
    for recipe, start in starts.items():
        squared = squared_distances(start, held)[own]
        misfit[recipe.prototypes] = np.log(squared[np.isfinite(squared)]).sum()
    return [(x, start) for x, start in starts.items() if misfit[x.prototypes] <= misfit[1]]


def _leaders(costs: dict[Recipe, Floats], targets: Ints, weights: Floats) -> dict[Recipe, float]:
    """Return the recipes that may still be the best, and their temperatures; the best first.

    Log loss ranks them, being less noisy than a count of mistakes. But it hardly sees on which
    side of a near tie the samples fall, so a recipe with clearly more mistakes is out.
    """

    def within_reach(losses: dict[Recipe, float]) -> list[Recipe]:
        least = min(losses.values())
        reach = least + 2 * ((least + 1 / len(targets)) / len(targets)) ** 0.5  # 2 standard errors
        return sorted((x for x in losses if losses[x] <= reach), key=losses.__getitem__)

    errors = {
        recipe: float(np.average(each.argmin(axis=0) + 1 != targets, weights=weights))
        for recipe, each in costs.items()
    }
    accurate = within_reach(errors)
    found = {x: calibrate(costs[x], targets, weights) for x in costs if x in accurate}
    ranking = within_reach({recipe: loss * recipe.handicap for recipe, (_, loss) in found.items()})
    return {recipe: found[recipe][0] for recipe in ranking}


def _trial_size(S2: int) -> int:
    """Return how many samples are enough for the recipes to show their worth."""
    return max(5000, min(300 * S2, 10_000), 30 * S2)
