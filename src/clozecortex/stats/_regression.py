"""Least squares for rows that come in clusters: a person's visits, or the words of a sentence."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import linalg, stats

from clozecortex.stats._resampling import FEWEST_UNITS


def jackknifed(
    design: np.ndarray, y: np.ndarray, units: np.ndarray, weights: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """The coefficients, and (n_units, n_columns): each unit's share of their variance.

    A share is the squared change when that unit is left out, so the sum is the CR3 variance.
    """
    scale = np.linalg.norm(design, axis=0).clip(1e-12)
    both = np.c_[design / scale, y] * (1 if weights is None else np.sqrt(weights)[:, None])
    grams = grams_by_unit(both, units)
    whole = grams.sum(axis=0)
    fits = solve(np.concatenate([whole[None], whole - grams])) / scale
    return fits[0], (fits[1:] - fits[0]) ** 2 * (len(grams) - 1) / len(grams)


def jackknife_df(design: np.ndarray, units: np.ndarray) -> float:
    """Bell and McCaffrey's degrees of freedom for the first coefficient's jackknifed error.

    They are few where a few units, such as those with extreme values, decide the coefficient.
    """
    inverse = np.linalg.pinv(design)
    to_residuals = np.eye(len(design)) - design @ inverse
    # Row u turns the outcome into the change in the coefficient when unit u is left out.
    changes = np.array(
        [
            inverse[0, own] @ np.linalg.pinv(to_residuals[np.ix_(own, own)]) @ to_residuals[own]
            for own in units == np.unique(units)[:, None]
        ]
    )
    products = changes @ changes.T
    return float(np.trace(products) ** 2 / (products**2).sum())


def grams_by_unit(columns: np.ndarray, units: np.ndarray) -> np.ndarray:
    """(n_units, n_columns, n_columns) cross-products. Units are numbered from 0."""
    parts = np.split(columns[np.argsort(units, kind="stable")], np.cumsum(np.bincount(units))[:-1])
    return np.array([part.T @ part for part in parts])


def solve(grams: np.ndarray) -> np.ndarray:
    """From cross-products of scaled predictors and then the outcome, the coefficients."""
    # The trace of a ridge gives nothing to a column that is empty or repeats others.
    left = grams[..., :-1, :-1]
    steadied = left + 1e-11 * left.max() * np.eye(left.shape[-1])
    return np.linalg.solve(steadied, grams[..., :-1, -1:])[..., 0]


def partial_out(table: pd.DataFrame, controls: pd.DataFrame) -> pd.DataFrame:
    """Remove from each column its mean, and all that some controls explain of it.

    The correlation between two such columns is their partial correlation, so plot these beside one.

    Parameters
    ----------
    table : DataFrame
        The measures.
    controls : DataFrame
        Numbers, with the same index. A column of words, such as a group, becomes indicators.

    Returns
    -------
    DataFrame
        The residuals, for the rows that have no blank.
    """
    controls = controls.reindex(table.index)
    rows = table[table.notna().all(axis=1) & controls.notna().all(axis=1)].astype(float)
    if rows.empty:
        return rows
    design = pd.get_dummies(controls.loc[rows.index].assign(_mean=1)).to_numpy(float)
    basis = linalg.orth(design / np.linalg.norm(design, axis=0).clip(1e-12), 1e-9)
    rest = rows - basis @ (basis.T @ rows.to_numpy())
    # What is left of a constant is rounding error, which must not pass for variance.
    return rest * (np.linalg.norm(rest, axis=0) > 1e-10 * np.linalg.norm(rows, axis=0))


def regress(
    table: pd.DataFrame, y: str, predictors: Sequence[str], covariates: Sequence[str], over: str
) -> pd.DataFrame:
    """Fit a measure on predictors and covariates together, by least squares.

    Parameters
    ----------
    table : DataFrame
        The observations. A row with a blank in any of the columns is left out.
    y : str
        The measure's column.
    predictors, covariates : sequence of str
        The columns whose slopes are wanted, and those that are only controlled for.
    over : str
        The column that names the independent units, such as sentences.

    Returns
    -------
    DataFrame
        Indexed by predictor: slope; its se, low and high, from leaving out one unit at a time; t,
        the usual statistic, which takes the rows as independent; and the number of rows, n_rows.
    """
    rows = table.dropna(subset=[y, *predictors, *covariates])
    found = pd.DataFrame(
        math.nan, pd.Index(predictors, name="predictor"), ["slope", "se", "low", "high", "t"]
    )
    design, units = rows[[*predictors, *covariates]].astype(float), pd.factorize(rows[over])[0]
    x, values = np.c_[design - design.mean(), np.ones(len(rows))], rows[y].to_numpy(float)
    if len(rows) > x.shape[1] + 1 and rows[over].nunique() >= FEWEST_UNITS:
        slopes, shares = jackknifed(x, values, units)
        se, inverse = np.sqrt(shares.sum(axis=0)), np.linalg.pinv(x)
        margin = se * stats.t.ppf(0.975, len(shares) - 1)
        error = ((values - x @ slopes) ** 2).sum() / (len(x) - np.linalg.matrix_rank(x))
        # A slope that the other columns can stand in for has no value of its own.
        alone = np.isclose(np.einsum("ij,ji->i", inverse, x), 1)
        t = slopes / np.sqrt(error * np.where(alone, (inverse**2).sum(axis=1), np.nan))
        numbers = np.c_[slopes, se, slopes - margin, slopes + margin, t]
        found[:] = np.where(alone[:, None], numbers, np.nan)[: len(found)]
    return found.assign(n_rows=len(rows))
