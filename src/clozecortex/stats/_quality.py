"""What the quality of the recordings can and cannot explain of a link with comprehension."""

import math

import numpy as np
import pandas as pd
from scipy import stats

from clozecortex._io.errors import InputError
from clozecortex.stats._estimate import Estimate, t_estimate
from clozecortex.stats._regression import partial_out
from clozecortex.stats._resampling import FEWEST_UNITS


def corrected_for_reliability(
    pairs: pd.DataFrame,
    x: str,
    controls: pd.DataFrame,
    reliability: float,
    covariates: pd.DataFrame | None = None,
) -> Estimate:
    """Estimate a partial R with comprehension, as if an imperfect control were perfect.

    A control that measures only part of a confound removes only part of its effect. Here the
    controls become one measure, their first principal component within stories, and the share of
    its variance that is not reliable is taken out before it is controlled for.

    Parameters
    ----------
    pairs : DataFrame
        A row for each pair of a listener and a story, such as `Scores.pairs`.
    x : str
        The measure's column, such as "layer 8".
    controls : DataFrame
        Measures of one confound, with the index of `pairs`.
    reliability : float
        The share of that measure's variance that is the confound itself: above 0, and at most 1.
    covariates : DataFrame, optional
        More measures to control for, which are taken as exact.

    Returns
    -------
    Estimate
        The partial R, with a jackknife interval over people. It is NaN where the data rule that
        reliability out, since the controls predict more than so poor a measure could.
    """
    sums, n = _products(pairs, x, controls, reliability, covariates)
    if sums is None:
        return Estimate(math.nan, n, over="subject")
    rest = _without_quality(sums, reliability)
    with np.errstate(invalid="ignore", divide="ignore"):
        r = rest[:, 0, 1] / np.sqrt(rest[:, 0, 0]) / np.sqrt(rest[:, 1, 1])
        z = np.arctanh(r)
    found = t_estimate(z[0], math.sqrt(n - 1) * z[1:].std(), n - 3, n)
    value, low, high = np.tanh([found.value, found.low, found.high])
    return Estimate(value, n, low, high, found.p, "subject", True)


def relate_despite_quality(
    pairs: pd.DataFrame,
    x: str,
    controls: pd.DataFrame,
    least_reliability: float = 0.5,
    covariates: pd.DataFrame | None = None,
) -> Estimate:
    """Estimate a partial R with comprehension, for controls whose reliability is not known.

    Assuming too high a reliability leaves a part of a confound in, and too low a one makes a link
    in the other direction. So the interval takes in the partial covariance at every reliability
    from 1 down, as in `corrected_for_reliability`, and is clear of zero only if all of those are.

    Parameters
    ----------
    pairs : DataFrame
        A row for each pair of a listener and a story, such as `Scores.pairs`.
    x : str
        The measure's column, such as "layer 8".
    controls : DataFrame
        Measures of the recordings' quality, with the index of `pairs`.
    least_reliability : float, default 0.5
        How poor the controls may be, unless they predict more than so poor a measure could.
    covariates : DataFrame, optional
        More measures to control for, which are taken as exact.

    Returns
    -------
    Estimate
        The partial R with the controls as measured, and that wide interval on its scale.
    """
    sums, n = _products(pairs, x, controls, least_reliability, covariates)
    if sums is None:
        return Estimate(math.nan, n, over="subject")
    as_measured = _without_quality(sums, 1)[0]
    scale = math.sqrt(as_measured[0, 0] * as_measured[1, 1])
    explained = sums[0, :2, 2] ** 2 / (sums[0].diagonal()[:2] * sums[0, 2, 2])
    bounds = []
    # The covariance changes in one direction as the reliability falls, so the two ends suffice.
    for reliability in 1, max(least_reliability, *explained):
        covariance = _without_quality(sums, reliability)[:, 0, 1] / scale
        found = t_estimate(covariance[0], math.sqrt(n - 1) * covariance[1:].std(), n - 3, n)
        bounds += [found.low, found.high]
    low, high = np.clip([min(bounds), max(bounds)], -1, 1)
    method = (
        "a partial r within stories, with a jackknife interval that is widened to hold at every "
        f"reliability of the controls from 1 down to {least_reliability:g}"
    )
    value = float(as_measured[0, 1] / scale)
    return Estimate(value, n, low, high, over="subject", is_correlation=True, method=method)


def _products(
    pairs: pd.DataFrame,
    x: str,
    controls: pd.DataFrame,
    reliability: float,
    covariates: pd.DataFrame | None,
) -> tuple[np.ndarray | None, int]:
    """The sums of products of x, comprehension and quality, and the number of people.

    The sums are (1 + n_people, 3, 3): those of everyone, and then those without each person.
    """
    if not 0 < reliability <= 1:
        raise InputError(f"reliability is {reliability}. Give a share above 0, and at most 1.")
    exact = pd.get_dummies(pairs["story"]).astype(float)
    exact = exact if covariates is None else pd.concat([exact, covariates.loc[pairs.index]], axis=1)
    values = pd.concat([pairs[[x, "comprehension"]], controls.loc[pairs.index]], axis=1)
    known = np.isfinite(np.c_[values, exact].astype(float)).all(axis=1)
    centred = partial_out(values[known], exact[known]).to_numpy()
    people, names = pd.factorize(pairs["subject"][known])
    varying = centred[:, 2:][:, centred[:, 2:].any(axis=0)]
    if len(names) < FEWEST_UNITS or not varying.size:
        return None, len(names)
    three = np.c_[
        centred[:, :2], np.linalg.svd(stats.zscore(varying), full_matrices=False)[0][:, 0]
    ]
    own = np.zeros((len(names), 3, 3))
    np.add.at(own, people, three[:, :, None] * three[:, None, :])
    return own.sum(axis=0) - np.r_[np.zeros((1, 3, 3)), own], len(names)


def _without_quality(sums: np.ndarray, reliability: float) -> np.ndarray:
    return sums[:, :2, :2] - sums[:, :2, 2:] * sums[:, 2:, :2] / (reliability * sums[:, 2:, 2:])


def room_for_confound(r: float, with_outcome: float) -> dict[str, float]:
    """Work out how much of a correlation a third measure could explain, at the very most.

    Parameters
    ----------
    r : float
        The correlation of a predictor with an outcome.
    with_outcome : float
        The third measure's correlation with the outcome. That with the predictor is unknown.

    Returns
    -------
    dict of float
        The "largest share" of `r` that the third measure could produce, the "least partial R" that
        controlling for it could leave, and the "reliability to explain all": how poor a measure of
        some confound it would have to be, for that confound to explain the whole of `r`.
    """
    share = min(abs(with_outcome / r), 1)
    left = math.sqrt((r**2 - (share * r) ** 2) / (1 - (share * r) ** 2))
    return {"largest share": share, "least partial R": left, "reliability to explain all": share**2}
