"""Pearson's r, for rows that are independent and for rows that come in clusters."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import stats

from clozecortex.stats._estimate import Estimate, t_estimate
from clozecortex.stats._pairs import relate, residuals
from clozecortex.stats._resampling import (
    BOOTSTRAP,
    FEWEST_UNITS,
    interval,
    resampled_r,
    unit_counts,
)


def correlate(table: pd.DataFrame, x: str, y: str, over: str, seed: int = 0) -> Estimate:
    """Estimate Pearson's r between two columns, over the rows that have both.

    With one row for each unit, p is Pearson's, and the interval is the jackknife's on Fisher's
    scale (Fisher's own under 8 units). Otherwise the interval comes from resampling whole units,
    and there is no p.

    Parameters
    ----------
    table : DataFrame
        The observations.
    x, y : str
        The two columns.
    over : str
        The column that names the independent units, such as people or passages.
    seed : int, default 0
        Seeds the random numbers, so that a run can be repeated.

    Returns
    -------
    Estimate
        The correlation.

    Examples
    --------
    >>> table = pd.DataFrame({"person": range(5), "x": [1, 2, 3, 4, 5], "y": [2, 1, 4, 3, 5]})
    >>> print(f"{stats.correlate(table, 'x', 'y', over='person'):.2f}")
    0.80 (95% CI −0.28 to 0.99)
    """
    rows = table.dropna(subset=[x, y])
    a, b, n = rows[x].to_numpy(float), rows[y].to_numpy(float), rows[over].nunique()
    found = partial(Estimate, over=over, is_correlation=True)
    if len(rows) < 3 or not (np.ptp(a) and np.ptp(b)):
        return found(math.nan, n)
    test = stats.pearsonr(a, b)
    if n == len(rows):
        low, high = test.confidence_interval()
        fisher = found(
            float(test.statistic), n, low, high, method="Pearson's r, with Fisher's interval"
        )
        return replace(_by_jackknife(fisher, a, b), p=test.pvalue)
    draws = resampled_r(a[:, None], b, pd.factorize(rows[over])[0], seed)
    low, high = interval(draws[:, 0], n)
    return found(float(test.statistic), n, low, high, method=f"Pearson's r, with {BOOTSTRAP}")


def _by_jackknife(fisher: Estimate, x: np.ndarray, y: np.ndarray) -> Estimate:
    """Fisher's interval rests on normal data, and covers only 80% for two probabilities."""
    n, x, y = len(x), x - x.mean(), y - y.mean()
    sx, sy, sxx, syy, sxy = (term.sum() - term for term in (x, y, x * x, y * y, x * y))
    with np.errstate(divide="ignore", invalid="ignore"):
        spreads = (sxx - sx**2 / (n - 1)) * (syy - sy**2 / (n - 1))
        without_each = np.arctanh((sxy - sx * sy / (n - 1)) / np.sqrt(spreads))
    if n < FEWEST_UNITS or not np.isfinite(without_each).all() or abs(fisher.value) == 1:
        return fisher
    found = t_estimate(math.atanh(fisher.value), math.sqrt((n - 1) * without_each.var()), n - 1, n)
    low, high = math.tanh(found.low), math.tanh(found.high)
    method = f"{fisher.method.partition(', with')[0]}, with a jackknife interval on Fisher's scale"
    return replace(fisher, low=low, high=high, p=found.p, method=method)


def correlate_means(
    table: pd.DataFrame, x: str, y: str, by: str, over: str, seed: int = 0
) -> Estimate:
    """Estimate r between the means of two columns at each level of a third.

    Parameters
    ----------
    table : DataFrame
        The observations.
    x, y : str
        The two columns.
    by : str
        The column whose levels are the points of the correlation.
    over : str
        The column that names the independent units, such as people or passages.
    seed : int, default 0
        Seeds the random numbers, so that a run can be repeated.

    Returns
    -------
    Estimate
        The correlation, with an interval from resampling whole units.
    """
    units = table.pivot_table([x, y], over, by)
    if not {x, y} <= set(units.columns.get_level_values(0)):
        return Estimate(math.nan, len(units), over=over)
    a, b = units[x].align(units[y], "inner", axis=1)
    if a.shape[1] < 3:
        return Estimate(math.nan, len(a), over=over)
    weights = np.vstack([np.ones(len(a)), unit_counts(len(a), seed)])
    with np.errstate(invalid="ignore"):
        first, second = (
            pd.DataFrame(weights @ each.fillna(0).to_numpy() / (weights @ each.notna().to_numpy()))
            for each in (a, b)
        )
    first, second = first.where(second.notna()), second.where(first.notna())
    first, second = (means.sub(means.mean(axis=1), axis=0) for means in (first, second))
    r = (first * second).sum(axis=1) / np.sqrt((first**2).sum(axis=1) * (second**2).sum(axis=1))
    low, high = interval(r[1:].to_numpy(), len(a))
    method = f"Pearson's r between means, with {BOOTSTRAP}"
    return Estimate(r[0], len(a), low, high, over=over, is_correlation=True, method=method)


def compare_correlations(
    table: pd.DataFrame, y: str, first: str, second: str, over: str, seed: int = 0
) -> Estimate:
    """Estimate how much better one column correlates with a target than another does.

    Parameters
    ----------
    table : DataFrame
        The observations.
    y : str
        The target's column.
    first, second : str
        The two rival columns.
    over : str
        The column that names the independent units, such as people or passages.
    seed : int, default 0
        Seeds the random numbers, so that a run can be repeated.

    Returns
    -------
    Estimate
        The first r minus the second. Each resample of whole units serves both.
    """
    rows = table.dropna(subset=[y, first, second])
    n, both = rows[over].nunique(), rows[[first, second]]
    if len(rows) < 3 or rows[[y, first, second]].nunique().min() < 2:
        return Estimate(math.nan, n, over=over)
    value = float(both.corrwith(rows[y]) @ [1, -1])
    if np.allclose(rows[first], rows[second], atol=1e-5):
        return Estimate(0.0, n, over=over)
    draws = resampled_r(
        both.to_numpy(float), rows[y].to_numpy(float), pd.factorize(rows[over])[0], seed
    )
    low, high = interval(draws @ [1, -1], n)
    return Estimate(value, n, low, high, over=over, method=f"a difference in r, with {BOOTSTRAP}")


def partial_correlation(table: pd.DataFrame, x: str, y: str, controls: pd.DataFrame) -> Estimate:
    """Estimate r between two columns once covariates are regressed out of both.

    Parameters
    ----------
    table : DataFrame
        A row for each unit. The name of its index says what the units are.
    x, y : str
        The two columns.
    controls : DataFrame
        The covariates, as numbers, with the index of `table`.

    Returns
    -------
    Estimate
        The partial correlation, with the jackknife's interval and p.
    """
    units = pd.DataFrame(
        {"subject": np.arange(len(table)), "story": 0, "x": table[x], "comprehension": table[y]}
    )
    found = replace(relate(units, "x", controls=controls), over=str(table.index.name or ""))
    for _, rest in residuals(units[["x"]], units, "comprehension", False, controls):
        found = _by_jackknife(found, rest.x[:, 0], rest.y)
    return found


def correlation_table(
    table: pd.DataFrame, columns: Sequence[str], over: str, seed: int = 0
) -> pd.DataFrame:
    """Correlate every pair of some columns, as `correlate` does.

    Parameters
    ----------
    table : DataFrame
        The observations.
    columns : sequence of str
        The columns.
    over : str
        The column that names the independent units, such as people or passages.
    seed : int, default 0
        Seeds the random numbers, so that a run can be repeated.

    Returns
    -------
    DataFrame
        A row for each pair: first, second, r, low and high.
    """
    found = {(x, y): correlate(table, x, y, over, seed) for x, y in combinations(columns, 2)}
    return pd.DataFrame(
        [(*pair, r.value, r.low, r.high) for pair, r in found.items()],
        columns=["first", "second", "r", "low", "high"],
    )
