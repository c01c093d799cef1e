"""People's slopes against their ratings, such as of symptoms or of working memory."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import linalg
from statsmodels.stats.multitest import multipletests

from clozecortex.stats._estimate import Estimate, t_estimate
from clozecortex.stats._regression import jackknife_df, jackknifed
from clozecortex.stats._resampling import FEWEST_UNITS


def relate_ratings(
    slopes: pd.Series, ratings: pd.DataFrame, covariates: pd.DataFrame, groups: pd.Series
) -> dict[str, Estimate]:
    """Correlate slopes with each of some ratings, within groups and given covariates.

    Patients have both more symptoms and, perhaps, other slopes. Taking the groups' means out keeps
    that from passing for a link with the symptom.

    Parameters
    ----------
    slopes : Series
        Indexed by person, or by person and occasion, such as a column of `measure_slopes`.
    ratings, covariates : DataFrame
        Numbers, with the same kind of index. A row with a blank is left out.
    groups : Series
        Each person's group, indexed by person.

    Returns
    -------
    dict of Estimate
        Each rating's partial r. Its p has Holm's correction for the number of ratings, and its
        interval has none. Where people have several occasions, each person counts once.
    """
    people = slopes.index.get_level_values("person")
    in_group = pd.get_dummies(groups[people], prefix="in group").set_axis(slopes.index)
    controls = covariates.reindex(slopes.index).join(in_group).astype(float)
    found = {}
    for name, rating in ratings.items():
        rows = pd.DataFrame({"slope": slopes, "rating": rating.reindex(slopes.index)}).dropna()
        rows = rows[controls.loc[rows.index].notna().all(axis=1)]
        estimate = _partial_r(rows, controls.loc[rows.index])
        found[str(name)] = replace(estimate, over="person", is_correlation=True)
    tested = [name for name, estimate in found.items() if not math.isnan(estimate.p)]
    if len(tested) > 1:
        corrected = multipletests([found[name].p for name in tested], method="holm")[1]
        for name, p in zip(tested, corrected, strict=True):
            found[name] = replace(found[name], p=float(p), n_tests=len(tested))
    return found


def _partial_r(rows: pd.DataFrame, controls: pd.DataFrame) -> Estimate:
    """By a regression of slope on rating, in which the noise may change with the rating."""
    if len(rows) < 3:
        return Estimate(math.nan, len(rows))
    people = pd.factorize(rows.index.get_level_values("person"))[0]
    n, roots = int(people.max()) + 1, np.bincount(people)[people, None] ** -0.5
    basis = linalg.orth(roots * np.c_[np.ones(len(rows)), controls - controls.mean()], 1e-9)
    both = roots * rows.to_numpy(float)
    rest = both - basis @ (basis.T @ both)
    norms = np.linalg.norm(rest, axis=0)
    if (norms <= 1e-10 * np.linalg.norm(both, axis=0)).any():
        return Estimate(math.nan, n)
    slope, rating = (rest / norms).T
    design = np.c_[rating, basis]
    (r, *_), shares = jackknifed(design, slope, people)
    if n < FEWEST_UNITS or n <= design.shape[1] or abs(r) > 1 - 1e-9:
        return Estimate(float(r), n)
    found = t_estimate(r, math.sqrt(shares[:, 0].sum()), jackknife_df(design, people), n)
    # The r that each bound of the regression's slope would give, with the same noise.
    low, high = (bound / math.sqrt(bound**2 + 1 - r**2) for bound in (found.low, found.high))
    method = (
        "a partial r, tested by a jackknife over people with Bell and McCaffrey's degrees of "
        "freedom"
    )
    return replace(found, low=low, high=high, df=math.nan, method=method)
