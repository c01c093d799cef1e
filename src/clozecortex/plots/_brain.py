"""Brain scores by layer and by region, and a study's design."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from clozecortex.plots._theme import COLOURS, GREY, Colours, new_figure, palette

_SCORE = "Brain score (r)"
_N_NAMED = 10


def plot_layers(
    summary: pd.DataFrame, *, chance: Sequence[float] = (), color: Colours = None
) -> Figure:
    """Plot the brain score by layer, beside the baselines and over the range of the time shifts.

    Parameters
    ----------
    summary : DataFrame
        The columns features, mean and se. Rows named "layer N" form the curve, those named "shift
        N" the grey band, and all others are baselines.
    chance : sequence of float, optional
        The scores under time shifts, whose range is drawn as a band.
    color : colour or list of colours, optional
        The colour of the curve, and then that of the baselines.

    Returns
    -------
    Figure
        It shows itself in Jupyter, and can be changed before it is saved.
    """
    number = pd.to_numeric(summary["features"].str.extract(r"^layer (\d+)$")[0])
    shifted = summary["features"].str.fullmatch(r"shift \d+")
    layers = summary.assign(layer=number).dropna(subset="layer").sort_values("layer")
    others, null = (
        summary[number.isna() & ~shifted],
        pd.Series([*summary.loc[shifted, "mean"], *chance], dtype=float),
    )
    curve, points, *_ = palette(color)
    with new_figure(7.2, 4.2) as figure:
        left, right = figure.subplots(1, 2, sharey=True, width_ratios=[1, 3])
        at = np.arange(len(others))
        left.errorbar(at, others["mean"], others["se"], fmt="s", color=points, capsize=2)
        left.set_xticks(at, others["features"], rotation=40, ha="right", rotation_mode="anchor")
        left.set(ylabel=_SCORE, xlim=(-0.6, len(others) - 0.4))
        at, mean, se = layers[["layer", "mean", "se"]].to_numpy(float).T
        right.errorbar(at, mean, se, color=curve, marker="o", capsize=2)
        right.xaxis.set_major_locator(MaxNLocator(13, integer=True))
        right.set_xlabel("Layer (0 is the word embedding)")
        for axes in left, right:
            axes.axhline(0, color=GREY, linewidth=0.6)
            axes.axhspan(null.min(), null.max(), color=GREY, alpha=0.18, linewidth=0)
    return figure


def plot_named_regions(
    table: pd.DataFrame, x: str, y: str, xlabel: str, ylabel: str, *, color: Colours = None
) -> Figure:
    """Plot a point for each region, and name the ten that rank highest on both axes.

    Parameters
    ----------
    table : DataFrame
        Indexed by region.
    x, y : str
        The columns for the two axes.
    xlabel, ylabel : str
        The axes' labels, with their units.
    color : colour or list of colours, optional
        Matplotlib colours, which take the place of the theme's first ones.

    Returns
    -------
    Figure
        It shows itself in Jupyter, and can be changed before it is saved.
    """
    best = table[[x, y]].rank().sum(axis=1).nlargest(_N_NAMED).index
    with new_figure(7.2, 4.0) as figure:
        axes, key = figure.subplots(1, 2, width_ratios=[3, 2])
        axes.scatter(table[x], table[y], s=22, color=palette(color or COLOURS[5])[0], linewidth=0)
        axes.scatter(table.loc[best, x], table.loc[best, y], s=22, color="black", linewidth=0)
        for number, name in enumerate(best, 1):
            place = table.loc[name, x], table.loc[name, y]
            side = 1 if number % 2 else -1  # neighbours in rank are neighbours in the plot
            centred = {"textcoords": "offset points", "ha": "center", "va": "center"}
            axes.annotate(str(number), place, (7 * side, 0), **centred)
            key.text(0, 1 - number / (_N_NAMED + 1), f"{number}  {name}", fontsize="small")
        axes.margins(0.08)
        axes.set(xlabel=xlabel, ylabel=ylabel)
        key.axis("off")
    return figure


def plot_design(pairs: pd.DataFrame, *, color: Colours = None) -> Figure:
    """Plot each story's number of listeners, their comprehension scores, and its length.

    Parameters
    ----------
    pairs : DataFrame
        A row for each listener and story, with the columns story, comprehension and minutes.
    color : colour or list of colours, optional
        Matplotlib colours, which take the place of the theme's first ones.

    Returns
    -------
    Figure
        It shows itself in Jupyter, and can be changed before it is saved.
    """
    stories = pairs.groupby("story", sort=False)["minutes"].agg(["count", "median"])
    rows, colour = np.arange(len(stories)), palette(color)[0]
    with new_figure(7.2, 1.3 + 0.38 * len(stories)) as figure:
        counts, scores, lengths = figure.subplots(1, 3, sharey=True, width_ratios=[1, 2, 1])
        # Spread evenly rather than at random, so that the figure is the same every time.
        spread = (pairs.groupby("story").cumcount() * 0.618 % 1 - 0.5) * 0.55
        at = stories.index.get_indexer(pairs["story"]) + spread
        sns.scatterplot(x=pairs["comprehension"], y=at, ax=scores, color=colour, s=14, alpha=0.7)
        scores.set_xlabel("Comprehension")
        for axes, column, label in (counts, "count", "Listeners"), (lengths, "median", "Minutes"):
            axes.bar_label(axes.barh(rows, stories[column], 0.6, color=(colour, 0.5)), fmt=" %.0f")
            axes.set(xlabel=label, xmargin=0.25)
        counts.set_yticks(rows, stories.index)
        counts.set_ylim(len(rows) - 0.4, -0.6)
    return figure
