"""Scatter plots, histograms and estimates."""

import textwrap
from collections.abc import Sequence
from itertools import cycle

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from statsmodels.regression.linear_model import OLS

from clozecortex.plots._labels import axis_label
from clozecortex.plots._theme import COLOURS, GREY, Colours, palette, panels_on


def plot_agreement(
    table: pd.DataFrame,
    x: str,
    y: str,
    xlabel: str | None = None,
    ylabel: str | None = None,
    log: bool = False,
    *,
    color: Colours = None,
    ax: Axes | None = None,
) -> Figure | Axes:
    """Plot two measures against each other, with the line on which they would be equal.

    Parameters
    ----------
    table : DataFrame
        A row for each point.
    x, y : str
        The columns for the two axes.
    xlabel, ylabel : str, optional
        The axes' labels, with their units.
        By default, as `label` names the column.
    log : bool, default False
        Plot the logarithms to base 10. A point with a value of 0 is left out.
    color : colour or list of colours, optional
        Matplotlib colours, which take the place of the theme's first ones.
    ax : matplotlib.axes.Axes, optional
        Draw on these axes, and not on a new figure.

    Returns
    -------
    Figure or Axes
        The new figure, or `ax` if that was given.
    """
    scale = " (log₁₀)" if log and xlabel is None else ""
    xlabel, ylabel = axis_label(xlabel, x) + scale, axis_label(ylabel, y) + scale
    points = table[[x, y]].dropna().to_numpy(float)
    a, b = np.log10(points[(points > 0).all(axis=1)]).T if log else points.T
    dots = {"s": 9, "alpha": 0.3} if len(a) > 500 else {"s": 24, "alpha": 0.7}
    with panels_on(ax, (5.2, 4.4)) as (drawn, [axes]):
        sns.scatterplot(x=a, y=b, ax=axes, color=palette(color)[0], linewidth=0, **dots)
        axes.axline((0, 0), slope=1, color=GREY, linestyle="--", linewidth=1)
        axes.set(xlabel=xlabel, ylabel=ylabel)
    return drawn


def plot_scatter(
    table: pd.DataFrame,
    x: str,
    y: str,
    xlabel: str | None = None,
    ylabel: str | None = None,
    over: str | None = None,
    panels: str | None = None,
    *,
    color: Colours = None,
    ax: Axes | None = None,
) -> Figure | Axes:
    """Plot a point for each row, and the least-squares line with its 95% band.

    Parameters
    ----------
    table : DataFrame
        A row for each point.
    x, y : str
        The columns for the two axes.
    xlabel, ylabel : str, optional
        The axes' labels, with their units.
        By default, as `label` names the column.
    over : str, optional
        The column of the independent units, if they have several rows. The band allows for that.
    panels : str, optional
        Draw each level of this column in a panel of its own.
    color : colour or list of colours, optional
        The colour of the points, and then that of the line.
    ax : matplotlib.axes.Axes, optional
        Draw on these axes, and not on a new figure.

    Returns
    -------
    Figure or Axes
        The new figure, or `ax` if that was given.
    """
    xlabel, ylabel = axis_label(xlabel, x), axis_label(ylabel, y)
    table, (dots, line, *_) = table.dropna(subset=[x, y]), palette(color)
    groups = list(table.groupby(panels, sort=False)) if panels else [("", table)]
    n = len(groups)
    size = (max(5.6, 1.9 * min(n, 4)), 0.9 + 1.9 * -(-n // 4)) if n > 1 else (5.6, 4.1)
    with panels_on(ax, size, n) as (drawn, grid):
        for axes, (title, part) in zip(grid, groups, strict=True):
            a, b = part[[x, y]].to_numpy(float).T
            sns.scatterplot(x=a, y=b, ax=axes, color=dots, s=16 if n > 1 else 30, alpha=0.8)
            if len(a) > 2 and np.ptp(a):
                draw_line(
                    axes, a, b, pd.factorize(part[over] if over else np.arange(len(a)))[0], line
                )
            axes.set_title(title)
        if n == 1:
            grid[0].set(xlabel=xlabel, ylabel=ylabel)
        else:
            drawn.supxlabel(xlabel, fontsize="medium")
            drawn.supylabel(ylabel, fontsize="medium")
    return drawn


def draw_line(
    axes: Axes, a: np.ndarray, b: np.ndarray, units: np.ndarray, colour: str = COLOURS[1]
) -> None:
    clustered = {"cov_type": "cluster", "cov_kwds": {"groups": units}, "use_t": True}
    repeated = 2 < units.max() + 1 < len(units)
    at = np.linspace(a.min(), a.max())
    line = OLS(b, np.vander(a, 2)).fit(**clustered if repeated else {})
    line = line.get_prediction(np.vander(at, 2))
    axes.plot(at, line.predicted_mean, color=colour)
    if units.max() > 1:
        axes.fill_between(at, *line.conf_int().T, color=colour, alpha=0.15, linewidth=0)


def plot_estimates(
    table: pd.DataFrame,
    label: str,
    value: str,
    xlabel: str | None = None,
    reference: float = 0,
    *,
    color: Colours = None,
    ax: Axes | None = None,
) -> Figure | Axes:
    """Plot estimates with their intervals, one under another.

    A table that has chance_low and chance_high gets that band in the place of the intervals, since
    it is then the band that decides a claim.

    Parameters
    ----------
    table : DataFrame
        A row for each estimate, with the columns low and high.
    label : str
        The column, or the index, that names the estimates.
    value : str
        The column of their values.
    xlabel : str, optional
        The axis's label.
        By default, as `label` names the column.
    reference : float, default 0
        Where to draw a dashed line.
    color : colour or list of colours, optional
        Matplotlib colours, which take the place of the theme's first ones.
    ax : matplotlib.axes.Axes, optional
        Draw on these axes, and not on a new figure.

    Returns
    -------
    Figure or Axes
        The new figure, or `ax` if that was given.
    """
    rows, colour = np.arange(len(table)), palette(color)[0]
    names = table[label] if label in table else table.index.get_level_values(label)

    def fitted(text: str, width: int) -> str:
        """Wrapped, so that the estimates have room on a phone; unless the user has laid it out."""
        return textwrap.fill(text, width) if text and ax is None and "\n" not in text else text

    wrapped = [fitted(str(name), 32) for name in names]
    row_height = 0.27 + 0.15 * max((name.count("\n") for name in wrapped), default=0)
    with panels_on(ax, (5.6, 1.2 + row_height * len(table))) as (drawn, [axes]):
        if "chance_low" in table:
            axes.hlines(
                rows,
                table["chance_low"],
                table["chance_high"],
                color=GREY,
                alpha=0.4,
                linewidth=9,
                capstyle="butt",
            )
        else:
            axes.hlines(rows, table["low"], table["high"], color=colour)
        axes.plot(table[value], rows, "o", color=colour)
        axes.axvline(reference, color=GREY, linewidth=0.8, linestyle="--")
        axes.set_yticks(rows, wrapped)
        axes.set(xlabel=fitted(axis_label(xlabel, value), 40), ylim=(len(table) - 0.4, -0.6))
    return drawn


def plot_histogram(
    table: pd.DataFrame,
    x: str,
    by: str,
    xlabel: str | None = None,
    ylabel: str | None = None,
    lines: Sequence[float] = (),
    *,
    color: Colours = None,
    ax: Axes | None = None,
) -> Figure | Axes:
    """Plot a histogram for each group, all on the same bins, so that any overlap shows.

    Parameters
    ----------
    table : DataFrame
        The observations.
    x, by : str
        The columns of the values, and of the groups.
    xlabel, ylabel : str, optional
        The axes' labels, with their units.
        By default, as `label` names the column.
    lines : sequence of float, optional
        Where to draw dashed lines.
    color : colour or list of colours, optional
        Matplotlib colours, which take the place of the theme's first ones.
    ax : matplotlib.axes.Axes, optional
        Draw on these axes, and not on a new figure.

    Returns
    -------
    Figure or Axes
        The new figure, or `ax` if that was given.
    """
    groups = dict(list(table.dropna(subset=x).groupby(by, sort=False)[x]))
    bins = np.histogram_bin_edges(table[x].dropna(), 25)
    with panels_on(ax, (5.6, 3.4)) as (drawn, [axes]):
        for (name, values), colour in zip(groups.items(), cycle(palette(color))):
            counts = np.histogram(values, bins)[0]
            axes.stairs(counts, bins, fill=True, color=colour, alpha=0.25)
            axes.stairs(counts, bins, color=colour, linewidth=1.5, label=str(name))
        for line in lines:
            axes.axvline(line, color=GREY, linestyle="--", linewidth=1)
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))
        axes.set(xlabel=axis_label(xlabel, x), ylabel=axis_label(ylabel, "count"))
        if len(groups) > 1:
            axes.margins(y=0.25)  # room for the legend
            axes.legend()
    return drawn
