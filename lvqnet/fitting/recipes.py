"""The settings that `fitlvq` chooses among, and the sizes at which each is affordable."""

import math
from typing import NamedTuple

from .. import checks
from ..text.dialect import worded

METRICS = ("auto", "euclidean", "diagonal", "matrix", "local")

MOST_ENTRIES = 1_000_000  # of a full omega. L-BFGS holds some 15 copies of it
_QUICK_ENTRIES = 65_536  # "auto" tries no larger one: each entry is multiplied by each sample
_QUICK_NEURONS = 600  # with many classes, "auto" gives each fewer prototypes


class Recipe(NamedTuple):
    """The settings of one fit."""

    metric: str
    prototypes: int  # a class
    steepness: float
    penalty: float

    @property
    def handicap(self) -> float:
        """What its log loss is multiplied by when recipes are compared.

        On noisy data, a steep cost gains from giving useless inputs weight, because they shrink
        every margin. That spoils the relevances, so a steep recipe has to be clearly better.
        """
        return 1 + 0.03 * math.log(self.steepness)


# One prototype a class suits few or noisy samples; several suit curved borders.
_USUAL = [
    Recipe("diagonal", 1, 0.6, 0.03),
    Recipe("diagonal", 1, 1.5, 0.03),  # free enough to find a few useful inputs among thousands
    Recipe("diagonal", 1, 6, 1),
    Recipe("matrix", 1, 3, 1),
    Recipe("local", 1, 6, 3),
    Recipe("diagonal", 3, 5, 1),
    Recipe("local", 8, 8, 3),
]
_OTHERS = [
    *(Recipe("euclidean", prototypes, 8, 0) for prototypes in (1, 3, 8)),
    Recipe("diagonal", 8, 8, 1),
    Recipe("matrix", 1, 1, 1),
    Recipe("matrix", 3, 5, 3),
    Recipe("matrix", 8, 8, 3),
    Recipe("local", 1, 2, 10),
    Recipe("local", 3, 5, 3),
]


def omega_shape(metric: str, R: int, S2: int) -> tuple[int, ...]:
    """Return the shape of a metric's omega."""
    return {"matrix": (R, R), "local": (S2, R, R)}.get(metric, (R,))


def candidates(metric: str, R: int, S2: int, counts_are_given: bool) -> list[Recipe]:
    """Return the recipes to compare. The first wins a tie."""

    def fits(name: str, limit: int) -> bool:
        shape = omega_shape(name, R, S2)
        return len(shape) == 1 or math.prod(shape) <= limit

    def all_with(name: str) -> list[Recipe]:
        return sorted(recipe for recipe in _USUAL + _OTHERS if recipe.metric == name)

    if not fits(checks.choice("metric", metric, METRICS), MOST_ENTRIES):
        named = worded("metric='{}'", shell="--metric {}").format
        raise ValueError(
            f"{named(metric)} would learn {checks.size(omega_shape(metric, R, S2))} numbers, past "
            f"the limit of {MOST_ENTRIES:,}. Use {named('auto')} or 'diagonal', or fewer inputs."
        )
    if metric != "auto":
        recipes = all_with(metric)
    elif fits("local", _QUICK_ENTRIES):
        recipes = _USUAL
    elif fits("matrix", _QUICK_ENTRIES):
        recipes = [recipe for recipe in _USUAL if recipe.metric != "local"]
        recipes.append(all_with("matrix")[-1])  # the one with the most prototypes
    else:
        recipes = all_with("diagonal")
    most = 1 if counts_are_given else max(1, _QUICK_NEURONS // S2)
    capped = (recipe._replace(prototypes=min(recipe.prototypes, most)) for recipe in recipes)
    return list(dict.fromkeys(capped))
