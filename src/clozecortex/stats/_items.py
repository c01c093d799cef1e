"""A stimulus list: whether its conditions differ, and which items are unlike the rest."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import stats

from clozecortex.stats._estimate import Estimate, t_estimate
from clozecortex.stats._means import group_difference, paired_difference
from clozecortex.stats._regression import jackknife_df, jackknifed, regress

_FEWEST_ITEMS = 8
# With fewer, the words themselves are the conditions, and no sample of words.
_FEWEST_TARGETS = 4


def compare_conditions(
    items: pd.DataFrame, value: str, first: str, second: str, controls: Sequence[str] = ()
) -> Estimate:
    """Estimate a difference between two conditions of a list, over its items and its targets.

    Where most items have a version in both conditions the test is paired, and otherwise it is
    Welch's. A target that serves in several items brings its own quirk to all of them, so the
    error also takes in what leaving out one target at a time shows beyond that.

    Parameters
    ----------
    items : DataFrame
        One model's rows from `score_items`, with the columns item and condition.
    value : str
        The column to compare.
    first, second : str
        The two conditions.
    controls : sequence of str, optional
        Columns to hold equal, by least squares with a jackknife over items. Each enters as a cubic,
        since a straight line is fooled where one condition has the wider spread. A list of under 40
        rows gets squares, and one of under 20 gets lines.

    Returns
    -------
    Estimate
        First minus second.
    """
    rows = items[items["condition"].isin([first, second])].dropna(subset=[value, *controls])
    rows = rows.astype(dict.fromkeys([value, *controls], float))
    paired = paired_difference(rows, value, "condition", first, second, over="item")
    found = group_difference(rows, value, "condition", first, second, over="item")
    if not controls and paired.n > found.n / 4:
        found, rows = paired, rows[rows.groupby("item")["condition"].transform("nunique") == 2]
    design = pd.DataFrame({"is_first": rows["condition"] == first}, dtype=float)
    for name in controls:
        centred = rows[name] - rows[name].mean()
        for power in range(1, min(len(rows) // 20 + 1, 3, centred.nunique() - 1) + 1):
            design[f"{name} to the {power}"] = centred**power
    if controls:
        table = design.assign(value=rows[value], item=rows["item"])
        fit = regress(table, "value", ["is_first"], list(design)[1:], over="item").iloc[0]
        n, method = rows["item"].nunique(), "least squares, with a jackknife over items"
        found = t_estimate(fit["slope"], fit["se"], n - 1, n, "item", method)
    return _allowing_for_targets(found, np.c_[design, np.ones(len(rows))], rows, value)


def _allowing_for_targets(
    found: Estimate, design: np.ndarray, rows: pd.DataFrame, value: str
) -> Estimate:
    """Clustering in two ways: the variance over items, plus over targets, minus over both."""
    targets = pd.factorize(rows["scored_word"].str.casefold())[0]
    both = rows.groupby([rows["item"].to_numpy(), targets]).ngroup().to_numpy()
    if math.isnan(found.low) or not _FEWEST_TARGETS <= len(set(targets)) < len(set(both)):
        return found
    of_targets, of_both = (
        jackknifed(design, rows[value].to_numpy(), units)[1][:, 0].sum()
        for units in (targets, both)
    )
    if of_targets <= of_both:
        return found
    of_items = ((found.high - found.value) / stats.t.ppf(0.975, found.df)) ** 2
    total, rest = of_items + of_targets - of_both, max(of_items - of_both, 0)
    df = total**2 / (of_targets**2 / jackknife_df(design, targets) + rest**2 / found.df)
    method = f"{found.method}, and a jackknife over the targets that recur"
    return t_estimate(found.value, math.sqrt(total), min(df, found.df), found.n, "item", method)


def flag_items(items: pd.DataFrame, conditions: Sequence[str], max_sd: float = 3) -> pd.Series:
    """Say what is odd about each item.

    Parameters
    ----------
    items : DataFrame
        One model's rows from `score_items`, with the columns of `datasets.load_items`'s design.
    conditions : sequence of str
        The conditions. The first is the reference.
    max_sd : float, default 3
        Flag a surprisal that lies further than this from its condition's median, in SDs that are
        estimated from the median absolute deviation. It takes 8 items in the condition.

    Returns
    -------
    Series of str
        The reasons, or an empty text. An item is also flagged if it could not be scored, repeats
        another, has a target that is not in the frequency list, or differs from its own reference
        version in the direction opposite to that of three quarters of its condition.
    """
    bits, condition = items["surprisal_bits"], items["condition"]
    off = bits - bits.groupby(condition).transform("median")
    spread = off.abs().groupby(condition).transform("median") / stats.norm.ppf(0.75)
    far = (off.abs() > max_sd * spread) & (
        bits.groupby(condition).transform("count") >= _FEWEST_ITEMS
    )
    reference = bits[condition == conditions[0]].groupby(items["item"]).mean()
    change = (bits - items["item"].map(reference)).where(condition != conditions[0])
    rises = (change > 0).astype(float).where(change.notna()).groupby(condition).transform("mean")
    reasons = {
        "unusually hard for its condition": far & (off > 0),
        "unusually easy for its condition": far & (off < 0),
        f"easier than its version '{conditions[0]}'": (rises >= 0.75) & (change < 0),
        f"harder than its version '{conditions[0]}'": (rises <= 0.25) & (change > 0),
        "a very rare or misspelt target": items["frequency_zipf"] <= 1.5,
        "the same as an earlier row": items["repeated"],
    }
    marks = pd.DataFrame(reasons)
    found = ["; ".join(marks.columns[row]) for row in marks.to_numpy(bool)]
    return items["problem"].where(items["problem"] != "", found)
