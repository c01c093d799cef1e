"""Tests against time shifts, of the tables that `brain.Scores.shifted` returns."""

from dataclasses import replace

import numpy as np
import pandas as pd

from clozecortex.stats._estimate import Estimate
from clozecortex.stats._means import mean_over
from clozecortex.stats._regions import false_discovery_rates
from clozecortex.stats._resampling import FEWEST_ORDERS, permutation_p


def against_shifts(shifted: pd.DataFrame, among: pd.DataFrame | None = None) -> Estimate:
    """Estimate a mean score, with the same mean under each time shift as its null.

    Parameters
    ----------
    shifted : DataFrame
        From `Scores.shifted`.
    among : DataFrame, optional
        The pairs to keep, in the columns story and subject. By default, all are kept.

    Returns
    -------
    Estimate
        The mean over regions, then over a person's stories, and then over people. The interval is
        over people and says nothing of chance, which p and the null do.
    """
    scores = shifted.mean(axis=1).astype(float).rename("score").reset_index()
    if among is not None:
        scores = scores.merge(among[["story", "subject"]].drop_duplicates())
    found = mean_over(scores[scores["shift"] == 0], "score", "subject")
    people = scores[scores["shift"] > 0].groupby(["shift", "subject"])["score"].mean()
    null = people.groupby("shift").mean().to_numpy()
    if not len(null):
        return replace(found, p=np.nan)
    p = permutation_p(null[:, None], np.array([found.value]))[0]
    return replace(found, p=p, null=null, null_name="time shifts")


def regions_against_shifts(shifted: pd.DataFrame) -> pd.DataFrame:
    """Test each region's mean over people against the time shifts.

    One region has too few shifts to show how far its tails reach, and those of an added score reach
    far. So each region's chance is subtracted, and the shifted values of all regions together are
    the null. They are not divided by their SD: neighbouring shifts are alike, so that SD would be
    too small for the true timing, and regions would be found in noise.

    Parameters
    ----------
    shifted : DataFrame
        From `Scores.shifted`.

    Returns
    -------
    DataFrame
        Indexed by region: the score, chance (the shifts' mean), a two-sided p from the rank in that
        null, and q (the false discovery rate). Under 40 shifts, p and q are NaN.
    """
    means = shifted.astype(float).groupby(["shift", "subject"]).mean().groupby("shift").mean()
    centred = (means - means.iloc[1:].mean()).dropna(axis=1)
    p = pd.Series(np.nan, means.columns)
    if len(means) > FEWEST_ORDERS:
        null, true = np.sort(centred.iloc[1:], axis=None), centred.iloc[0]
        n_below = np.searchsorted(null, true, "right")
        n_above = len(null) - np.searchsorted(null, true, "left")
        p[centred.columns] = np.minimum(1, 2 * (np.minimum(n_below, n_above) + 1) / (len(null) + 1))
    table = {"score": means.iloc[0], "chance": means.iloc[1:].mean(), "p": p}
    return pd.DataFrame(table).assign(q=false_discovery_rates(p)).rename_axis("region")
