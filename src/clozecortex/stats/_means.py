"""Means and their differences, with t intervals over independent units."""

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.regression.linear_model import OLS

from clozecortex.stats._estimate import Estimate, t_estimate


def summarise(table: pd.DataFrame, value: str, by: str | list[str], over: str) -> pd.DataFrame:
    """Average a measure over units, at each level of some columns.

    A unit with several rows is averaged first, so that it counts once.

    Parameters
    ----------
    table : DataFrame
        The observations.
    value : str
        The column to average.
    by : str or list of str
        The columns whose levels are kept apart.
    over : str
        The column that names the independent units, such as people or passages.

    Returns
    -------
    DataFrame
        The columns of `by`, with mean, se (its standard error) and n.
    """
    levels = [by] if isinstance(by, str) else by
    units = table.groupby([*levels, over], sort=False, observed=True)[value].mean()
    groups = units.groupby(levels, sort=False, observed=True)
    summary = groups.agg(mean="mean", se="sem", n="count").reset_index()
    summary.attrs["value"] = value  # from which a plot takes its label
    return summary


def mean_over(table: pd.DataFrame, value: str, over: str) -> Estimate:
    """Estimate a mean over units, with Student's t test against zero.

    Parameters
    ----------
    table : DataFrame
        The observations.
    value : str
        The column to average.
    over : str
        The column that names the independent units, such as people or passages.

    Returns
    -------
    Estimate
        The mean of the units' means.

    Examples
    --------
    >>> table = pd.DataFrame({"person": list("aabc"), "gain": [1, 3, 3, 4]})
    >>> print(f"{stats.mean_over(table, 'gain', over='person'):.1f}")
    3.0 (95% CI 0.5 to 5.5)
    """
    return _mean(table.groupby(over)[value].mean(), "a mean, with Student's t")


def paired_difference(
    table: pd.DataFrame, value: str, column: str, first: object, second: object, over: str
) -> Estimate:
    """Estimate a difference between two conditions that every unit was measured in.

    Parameters
    ----------
    table : DataFrame
        The observations.
    value : str
        The column to average.
    column : str
        The column that names the condition.
    first, second : object
        The two conditions.
    over : str
        The column that names the independent units, such as people or passages.

    Returns
    -------
    Estimate
        The mean of first minus second, with a paired t test.
    """
    return _mean(
        _units(table, value, column, first, over) - _units(table, value, column, second, over),
        "a paired difference, with Student's t",
    )


def group_difference(
    table: pd.DataFrame, value: str, column: str, first: object, second: object, over: str
) -> Estimate:
    """Estimate a difference between two separate groups of units.

    Parameters
    ----------
    table : DataFrame
        The observations.
    value : str
        The column to average.
    column : str
        The column that names the group.
    first, second : object
        The two groups.
    over : str
        The column that names the independent units, such as people or passages.

    Returns
    -------
    Estimate
        The first mean minus the second, with Welch's test.
    """
    a, b = (_units(table, value, column, level, over).dropna() for level in (first, second))
    if min(len(a), len(b)) < 2 or not (a.var() or b.var()):
        return Estimate(float(a.mean() - b.mean()), len(a) + len(b), over=over)
    test = stats.ttest_ind(a.to_numpy(), b.to_numpy(), equal_var=False)
    low, high = test.confidence_interval()
    return Estimate(
        float(a.mean() - b.mean()),
        n=len(a) + len(b),
        low=low,
        high=high,
        p=test.pvalue,
        over=over,
        method="Welch's t test",
        df=float(test.df),
    )


def adjusted_difference(
    table: pd.DataFrame, value: str, column: str, first: object, second: object, control: str
) -> Estimate:
    """Estimate a difference between two groups at an equal value of a covariate.

    Parameters
    ----------
    table : DataFrame
        A row for each unit.
    value : str
        The column to compare.
    column : str
        The column that names the group.
    first, second : object
        The two groups.
    control : str
        The covariate's column.

    Returns
    -------
    Estimate
        First minus second, by least squares with robust (HC3) errors.
    """
    rows = table[table[column].isin([first, second])].dropna(subset=[value, control])
    design = np.c_[rows[column] == first, rows[control], np.ones(len(rows))].astype(float)
    if len(rows) < 6 or np.linalg.matrix_rank(design) < 3:
        return Estimate(np.nan, len(rows))
    fit = OLS(rows[value].to_numpy(), design).fit(cov_type="HC3")
    method = "least squares with a covariate and robust (HC3) errors"
    return t_estimate(fit.params[0], fit.bse[0], fit.df_resid, len(rows), method=method)


def _units(table: pd.DataFrame, value: str, column: str, level: object, over: str) -> pd.Series:
    return table[table[column] == level].groupby(over)[value].mean()


def _mean(values: pd.Series, method: str) -> Estimate:
    values, n = values.dropna(), values.count()
    se = values.sem() if values.nunique() > 1 else 0
    return t_estimate(values.mean(), se, n - 1, int(n), str(values.index.name), method)
