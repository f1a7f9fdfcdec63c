"""The two modes of a network: lvqnet's safe defaults, and MATLAB's behaviour.

Every difference between them is a field of `Mode`. docs/porting.md lists them for users.
"""

from dataclasses import dataclass

from .. import checks


@dataclass(frozen=True)
class Mode:
    """What a network does where lvqnet's defaults and MATLAB differ."""

    initFcn: str  # where a new network's neurons start
    keep: str  # which epoch's weights `train` returns
    lr: float | None  # the default rate; None leaves each rule its own
    limits_rate: bool  # to 1
    mends_shares: bool  # so that every neuron has a class, and every class a neuron
    refuses_overlap: bool  # of the sets that `divideind` lists
    refuses_extremes: bool  # values too large or too close together for a distance; else it warns
    stops_divergence: bool  # else only an overflow stops a run whose weights run away
    min_epochs: int  # that run even if the start meets the goal
    start_competes: bool  # for the best epoch, unless it is the midpoint
    scales_by_all_samples: bool  # else `processFcn` learns from the training set alone
    scales_rounding: bool  # else an input that varies only in its last bits counts as constant
    completes_ratios: bool  # those of one dict that sum to 1 leave nothing for the others
    stores_ignored_settings: bool  # such as trainParam.lr; else setting one is an error
    ignores_case: bool  # in the names of a network's properties


SAFE = Mode(
    initFcn="kmeans",
    keep="best",
    lr=None,
    limits_rate=True,
    mends_shares=True,
    refuses_overlap=True,
    refuses_extremes=True,
    stops_divergence=True,
    min_epochs=1,
    start_competes=True,
    scales_by_all_samples=False,
    scales_rounding=False,
    completes_ratios=True,
    stores_ignored_settings=False,
    ignores_case=False,
)

MATLAB = Mode(
    initFcn="midpoint",
    keep="last",
    lr=0.01,
    limits_rate=False,
    mends_shares=False,
    refuses_overlap=False,
    refuses_extremes=False,
    stops_divergence=False,
    min_epochs=0,
    start_competes=False,
    scales_by_all_samples=True,
    scales_rounding=True,
    completes_ratios=False,
    stores_ignored_settings=True,
    ignores_case=True,
)


def mode_for(as_matlab: object) -> Mode:
    """Return the mode that an `as_matlab` argument asks for."""
    return MATLAB if checks.switch("as_matlab", as_matlab) else SAFE
