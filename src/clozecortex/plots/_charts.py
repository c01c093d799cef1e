"""Scatter plots, histograms and estimates."""

from collections.abc import Sequence
from itertools import cycle, islice

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from statsmodels.regression.linear_model import OLS

from clozecortex.plots._theme import COLOURS, GREY, new_figure


def plot_agreement(
    table: pd.DataFrame, x: str, y: str, xlabel: str, ylabel: str, log: bool = False
) -> Figure:
    """Two measures of many words or regions, with the line on which they would be equal."""
    a, b = table[[x, y]].dropna().to_numpy(float).T
    if log:
        a, b = np.log10(a), np.log10(b)
    dots = {"s": 9, "alpha": 0.3} if len(a) > 500 else {"s": 24, "alpha": 0.7}
    with new_figure(5.2, 4.4) as figure:
        axes = figure.subplots()
        sns.scatterplot(x=a, y=b, ax=axes, color=COLOURS[0], linewidth=0, **dots)
        axes.axline((0, 0), slope=1, color=GREY, linestyle="--", linewidth=1)
        axes.set(xlabel=xlabel, ylabel=ylabel)
    return figure


def plot_scatter(
    table: pd.DataFrame,
    x: str,
    y: str,
    xlabel: str,
    ylabel: str,
    over: str | None = None,
    panels: str | None = None,
) -> Figure:
    """A point a row, and the least-squares line with its 95% band.

    over: the independent units, if they can have several rows; the band is clustered by them.
    panels: draw each level of this column on its own.
    """
    table = table.dropna(subset=[x, y])
    groups = list(table.groupby(panels, sort=False)) if panels else [("", table)]
    columns = min(len(groups), 4)
    rows = -(-len(groups) // columns)
    size = (max(5.6, 1.9 * columns), 0.9 + 1.9 * rows) if panels else (5.6, 4.1)
    with new_figure(*size) as figure:
        grid = figure.subplots(rows, columns, sharey=True, squeeze=False).ravel()
        for axes, (title, part) in zip(grid, groups, strict=False):
            a, b = part[[x, y]].to_numpy(float).T
            sns.scatterplot(x=a, y=b, ax=axes, color=COLOURS[0], s=16 if panels else 30, alpha=0.8)
            if len(a) > 2 and np.ptp(a):
                draw_line(axes, a, b, pd.factorize(part[over])[0] if over else np.arange(len(a)))
            axes.set_title(title)
        for axes in grid[len(groups) :]:
            axes.remove()
        figure.supxlabel(xlabel, fontsize="medium")
        figure.supylabel(ylabel, fontsize="medium")
    return figure


def draw_line(axes: Axes, a: np.ndarray, b: np.ndarray, units: np.ndarray) -> None:
    clustered = {"cov_type": "cluster", "cov_kwds": {"groups": units}, "use_t": True}
    repeated = 2 < units.max() + 1 < len(units)
    at = np.linspace(a.min(), a.max())
    line = OLS(b, np.vander(a, 2)).fit(**clustered if repeated else {})
    line = line.get_prediction(np.vander(at, 2))
    axes.plot(at, line.predicted_mean, color=COLOURS[1])
    if units.max() > 1:
        axes.fill_between(at, *line.conf_int().T, color=COLOURS[1], alpha=0.15, linewidth=0)


def plot_estimates(
    table: pd.DataFrame, label: str, value: str, xlabel: str, reference: float = 0
) -> Figure:
    """A row a line, from the top: `value`, with its interval from `low` to `high`."""
    with new_figure(6.6, 1.2 + 0.27 * len(table)) as figure:
        axes, rows = figure.subplots(), np.arange(len(table))
        axes.hlines(rows, table["low"], table["high"], color=COLOURS[0])
        axes.plot(table[value], rows, "o", color=COLOURS[0])
        axes.axvline(reference, color=GREY, linewidth=0.8, linestyle="--")
        axes.set_yticks(rows, table[label])
        axes.set(xlabel=xlabel, ylim=(len(table) - 0.4, -0.6))
    return figure


def plot_histogram(
    table: pd.DataFrame, x: str, by: str, xlabel: str, ylabel: str, lines: Sequence[float] = ()
) -> Figure:
    """The values of `x`, stacked by the levels of `by`, with a dashed mark at each of `lines`."""
    groups = dict(list(table.dropna(subset=x).groupby(by, sort=False)[x]))
    with new_figure(6.2, 3.4) as figure:
        axes = figure.subplots()
        colours = list(islice(cycle(COLOURS), len(groups)))
        axes.hist(
            list(groups.values()),
            25,
            stacked=True,
            color=colours,
            edgecolor="white",
            label=list(groups),
        )
        for line in lines:
            axes.axvline(line, color=GREY, linestyle="--", linewidth=1)
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))
        axes.set(xlabel=xlabel, ylabel=ylabel)
        if len(groups) > 1:
            axes.legend()
    return figure
