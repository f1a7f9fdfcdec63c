"""The pictures that --plot draws, for `lvqnet train` and `lvqnet sweep`."""

import math
import textwrap
from itertools import product
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ..core.rules import RULES
from ..evaluation.report import Report, summary
from ..plots import style
from ..plots.confusion_matrix import plotconfusion
from ..plots.lettering import plain
from ..plots.profiles import plotrelevances
from ..text.layout import counted
from ..toolbox.network import Network
from .models import SETTINGS, Classic
from .ranking import Row, score_name

_LETTERS_AN_INCH = 9.5  # in a title
_MOST_PANELS = 12


def of_training(net: Network, report: Report, inputNames: list[str]) -> Figure:
    """Draw the confusion matrix, and any relevances."""
    side = min(5.5 + 0.3 * len(report.classNames), 12)
    figure = Figure((side if net.metric is None else side + 5, side), layout="constrained")
    width = int(_LETTERS_AN_INCH * figure.get_figwidth())
    title = "\n".join(textwrap.fill(line, width) for line in summary(report))
    figure.suptitle(title, fontsize="medium", **plain(title))
    if net.metric is None:
        ax = figure.subplots()
    else:
        ax, right = figure.subplots(1, 2, width_ratios=[side, 4])
        named = net.copy()
        named.inputNames = inputNames
        plotrelevances(named, ax=right)
    plotconfusion(report.targets, report.outputs, classNames=report.classNames, ax=ax)
    ax.set_title("")
    return figure


def of_sweep(rows: list[Row], is_balanced: bool) -> Figure:
    """Draw ranked rows.

    The setting with the most values runs along the x axis, and each combination of the other
    settings gets a panel. A rule that lacks a setting is shown at each of its values, and fitlvq,
    which has none, is a level line in every panel.
    """
    classic = [row for row in rows if isinstance(row.model, Classic)]
    values = {name: {row.setting(name) for row in classic} - {None} for name in SETTINGS}
    along = max(["lr", *SETTINGS], key=lambda name: len(values[name]))
    others = [name for name in SETTINGS if name != along and values[name]]
    panels: dict[tuple[float, ...], list[Row]] = {}  # those with the best rows come first
    for row in classic:
        for key in product(*(_values_of(row, name, sorted(values[name])) for name in others)):
            panels.setdefault(key, []).append(row)
    shown = sorted(list(panels)[:_MOST_PANELS]) or [()]

    figure, axes = _new_figure(len(shown), across=len(values[others[-1]]) if others else 1)
    rules, ticks = sorted({row.model.rule for row in classic}), sorted(values[along])
    for ax, key in zip(axes, shown, strict=True):
        _draw_lines(ax, panels.get(key, []), rules, along, ticks, best=rows[0])
        for row in rows:
            if not isinstance(row.model, Classic):
                _draw_level(ax, row)
        phrases = list(map(_phrase, others, key))
        lines = filter(None, [", ".join(phrases[:2]), ", ".join(phrases[2:])])
        ax.set_title("\n".join(lines), fontsize="medium")
        _label_axes(ax, along, ticks, score_name(is_balanced))

    caption = f"{rows[0].report.method}; bars show the standard deviation over the folds"
    if len(panels) > len(shown):
        caption += f"\n(the best {len(shown)} of {len(panels)} panels)"
    figure.suptitle(caption, fontsize="medium")
    _add_legend(figure, rows, rules)
    return figure


def _values_of(row: Row, setting: str, every: list[float]) -> list[float]:
    return every if row.setting(setting) is None else [row.setting(setting)]


def _in_words(setting: str) -> str:
    return "learning rate" if setting == "lr" else setting


def _phrase(setting: str, value: Any) -> str:
    is_count = setting in ("neurons", "epochs")
    return counted(value, setting[:-1]) if is_count else f"{_in_words(setting)} {value}"


def _new_figure(count: int, across: int) -> tuple[Figure, list[Axes]]:
    """Lay out panels. Where it fits, a row of them has the `across` values of one setting."""
    columns = across if 1 < across <= 4 else math.ceil(count / math.ceil(count / 3))
    rows = math.ceil(count / columns)
    figure = Figure((max(6, 1 + 2.9 * columns), 1.5 + 2.6 * rows), layout="constrained")
    axes = list(figure.subplots(rows, columns, sharey=True, squeeze=False).flat)
    for spare in axes[count:]:
        spare.remove()
    return figure, axes[:count]


def _label_axes(ax: Axes, along: str, ticks: list[float], score: str) -> None:
    ax.set_xticks(range(len(ticks)), map(str, ticks), rotation=90 if len(ticks) > 6 else 0)
    ax.set(xlim=(-0.5, max(len(ticks), 1) - 0.5), xlabel=_in_words(along) if ticks else "")
    if (place := ax.get_subplotspec()) and place.is_first_col():
        ax.set_ylabel(score)
    ax.yaxis.set_major_formatter(lambda share, _: f"{100 * share:.4g}%")
    ax.locator_params("y", steps=[1, 2, 5, 10])
    ax.grid(axis="y", color=style.ink(0.12))
    ax.spines[["top", "right"]].set_visible(False)


def _draw_lines(
    ax: Axes, rows: list[Row], rules: list[str], along: str, ticks: list[float], best: Row
) -> None:
    for k, rule in enumerate(rules, 1):
        shift = min(0.12, 0.6 / len(rules)) * (k - (1 + len(rules)) / 2)  # keeps the bars apart
        mine = (row for row in rows if row.model.rule == rule)
        points = {ticks.index(x) + shift: r for r in mine for x in _values_of(r, along, ticks)}
        xs, colour = sorted(points), style.colour(k)
        scores, spreads = [points[x].score for x in xs], [points[x].spread for x in xs]
        ax.errorbar(xs, scores, spreads, color=colour, elinewidth=0.8, capsize=2)
        for x, row in points.items():
            face = style.paper() if row.note() else colour
            ax.plot(x, row.score, marker=style.marker(k), color=colour, mfc=face, zorder=3)
            if row is best:
                ax.scatter(x, row.score, **style.ring(200))


def _draw_level(ax: Axes, row: Row) -> None:
    ax.axhline(row.score, color=style.ink(0.7), linestyle="--", linewidth=1)
    ax.axhspan(row.score - row.spread, row.score + row.spread, color=style.ink(0.07), zorder=0)


def _add_legend(figure: Figure, rows: list[Row], rules: list[str]) -> None:
    titles = (", then ".join(RULES[name].title for name in rule.split("+")) for rule in rules)
    keys = [
        Line2D([], [], color=style.colour(k), marker=style.marker(k), label=title)
        for k, title in enumerate(titles, 1)
    ]
    if any(not isinstance(row.model, Classic) for row in rows):
        keys.append(Line2D([], [], color=style.ink(0.7), linestyle="--", label="fitlvq"))
    hollow: dict[str, Any] = {"linestyle": "", "marker": "o", "color": style.ink(), "mfc": "none"}
    if isinstance(rows[0].model, Classic):
        keys.append(Line2D([], [], markersize=12, mew=1.8, label="best", **hollow))
    if any(row.note() for row in rows):
        keys.append(Line2D([], [], label="did not improve, or diverged", **hollow))
    inches_each = 0.6 + 0.07 * max(len(str(key.get_label())) for key in keys)
    columns = max(1, int(figure.get_figwidth() / inches_each))
    figure.legend(handles=keys, loc="outside lower center", ncols=columns, frameon=False)
