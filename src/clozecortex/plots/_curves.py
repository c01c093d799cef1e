"""Means, with their uncertainty, against a length or a level."""

from collections.abc import Collection
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.container import Container
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter, StrMethodFormatter
from scipy import stats

from clozecortex.plots._theme import COLOURS, MARKERS, new_figure

_FITS: dict[str, tuple[Any, str]] = {"linear": (np.asarray, "--"), "logarithmic": (np.log, ":")}


def plot_curves(
    summary: pd.DataFrame,
    x: str,
    by: str,
    xlabel: str,
    ylabel: str,
    *,
    scale: str = "from zero",
    panels: str | None = None,
    fits: Collection[str] = (),
    interval: bool = False,
) -> Figure:
    """A line of `mean` ± `se` against `x` for each level of `by`, as `stats.summarise` gives.

    scale: "from zero", "tight" or "log".
    panels: draw each level of this column on its own, side by side.
    fits: in place of the line, "linear" (dashed) and "logarithmic" (dotted) least squares.
    interval: draw 95% intervals and not standard errors.
    """
    if interval:
        summary = summary.assign(se=summary["se"] * stats.t.ppf(0.975, summary["n"] - 1))
    numeric, levels = pd.api.types.is_numeric_dtype(summary[x]), list(summary[x].unique())
    summary = summary.assign(at=summary[x] if numeric else summary[x].map(levels.index))
    looks = dict(zip(summary[by].unique(), zip(cycle(COLOURS), cycle(MARKERS)), strict=False))
    groups = list(summary.groupby(panels, sort=False)) if panels else [("", summary)]
    with new_figure(7.6 if panels else 6.6) as figure:
        grid, legend = figure.subplots(1, len(groups), sharey=True, squeeze=False)[0], {}
        for axes, (title, part) in zip(grid, groups, strict=True):
            for name, curve in part.groupby(by, sort=False):
                legend[str(name)] = _draw(axes, curve.dropna(subset="mean"), *looks[name], fits)
            if numeric:
                axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
            else:
                axes.set_xticks(range(len(levels)), [level_name(level) for level in levels])
            axes.set(xlabel=xlabel, title=title)
        _set_scale(grid[0], scale)
        grid[0].set_ylabel(ylabel)
        if len(legend) > 1:
            columns = 2 if max(map(len, legend)) > 22 else 4
            figure.legend(
                list[Any](legend.values()), list(legend), loc="outside lower center", ncols=columns
            )
    return figure


def _draw(
    axes: Axes, curve: pd.DataFrame, colour: str, marker: str, fits: Collection[str]
) -> Container:
    at, mean, se = curve.sort_values("at")[["at", "mean", "se"]].to_numpy(float).T
    fitted = fits if len(at) > 2 else ()
    for transform, dashes in map(_FITS.__getitem__, fitted):
        grid = np.linspace(at.min(), at.max())
        line = np.polyval(np.polyfit(transform(at), mean, 1), transform(grid))
        axes.plot(grid, line, dashes, color=colour, linewidth=1)
    return axes.errorbar(at, mean, se, fmt=marker + "-" * (not fitted), color=colour, capsize=2)


def _set_scale(axes: Axes, scale: str) -> None:
    if scale == "log":
        axes.set_yscale("log")
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
        axes.yaxis.set_minor_formatter(NullFormatter())
    elif scale == "from zero":
        axes.update_datalim([(0, 0)], updatex=False)
        axes.autoscale_view()


def level_name(level: object) -> str:
    # Among named contexts, a bare number is a count of words.
    return f"{level} word{'s' * (level != '1')}" if str(level).isdigit() else str(level)
