"""Resampling and permuting whole units, such as people who were measured several times."""

import math

import numpy as np
import pandas as pd
from scipy import stats

N_RESAMPLES = 4999
BOOTSTRAP = (
    f"a percentile bootstrap of whole units ({N_RESAMPLES:,} resamples, widened for small samples)"
)
# With fewer units, a bootstrap interval is far too narrow.
FEWEST_UNITS = 8
# With no more ways to permute, a two-sided p cannot fall below 0.05.
FEWEST_ORDERS = 40


def unit_counts(n_units: int, seed: int) -> np.ndarray:
    """(N_RESAMPLES, n_units): how often each unit is drawn in each resample."""
    random = np.random.default_rng(seed)
    return random.multinomial(n_units, np.full(n_units, 1 / n_units), N_RESAMPLES).astype(float)


def resampled_r(x: np.ndarray, y: np.ndarray, units: np.ndarray, seed: int) -> np.ndarray:
    """(N_RESAMPLES, n_columns): r of each column of `x` with `y`, in resamples of the units."""
    # r needs only six sums, so a resample is a weighted sum of each unit's.
    x, y = x - x.mean(axis=0), (y - y.mean())[:, None]
    counts = unit_counts(len(set(units)), seed)
    n, sx, sy, sxx, syy, sxy = (
        counts @ pd.DataFrame(term).groupby(units).sum().to_numpy()
        for term in (np.ones_like(y), x, y, x * x, y * y, x * y)
    )
    with np.errstate(invalid="ignore", divide="ignore"):
        r = (n * sxy - sx * sy) / np.sqrt((n * sxx - sx**2) * (n * syy - sy**2))
    return np.where(np.isfinite(r), r, np.nan)


def interval(draws: np.ndarray, n_units: int) -> np.ndarray:
    """The low and high ends of a 95% interval for each column of resampled values."""
    if n_units < FEWEST_UNITS:
        return np.full((2, *draws.shape[1:]), np.nan)
    # Percentile intervals are too narrow in small samples, so the tails follow Student's t.
    tail = stats.norm.cdf(math.sqrt(n_units / (n_units - 1)) * stats.t.ppf(0.025, n_units - 1))
    return np.nanquantile(draws, [tail, 1 - tail], axis=0)


def can_permute(units: np.ndarray, levels: np.ndarray) -> bool:
    """Whether enough units have the same levels as another for a permutation test to reject."""
    sizes = pd.Series(levels).groupby(units).agg(frozenset).value_counts().to_numpy()
    n_orders = math.prod(math.factorial(min(size, 10)) for size in sizes)
    return n_orders > FEWEST_ORDERS and sizes[sizes > 1].sum() > sizes.sum() / 2


def unit_permutations(units: np.ndarray, levels: np.ndarray, seed: int) -> np.ndarray:
    """(N_RESAMPLES, n_rows) row orders that swap whole units among those with the same levels."""
    places = pd.Series(np.arange(len(units)), index=[units, levels]).unstack(fill_value=-1)
    rows, random = places.to_numpy(), np.random.default_rng(seed)
    patterns, kinds = np.unique(rows >= 0, axis=0, return_inverse=True)
    orders = np.empty((N_RESAMPLES, len(units)), int)
    for kind, pattern in enumerate(patterns):
        alike = rows[kinds.reshape(-1) == kind][:, pattern]
        shuffles = random.permuted(np.tile(np.arange(len(alike)), (N_RESAMPLES, 1)), axis=1)
        orders[:, alike.ravel()] = alike[shuffles].reshape(N_RESAMPLES, -1)
    return orders


def permutation_p(null: np.ndarray, observed: np.ndarray) -> np.ndarray:
    """Two-sided, for each column. A null need not centre on 0, so the smaller tail is doubled."""
    slack = 1e-9 * np.abs(null).max(axis=0)
    rarer = np.minimum(
        (null >= observed - slack).sum(axis=0), (null <= observed + slack).sum(axis=0)
    )
    return np.minimum(1, 2 * (rarer + 1) / (len(null) + 1))


def chance_band(null: np.ndarray | None) -> tuple[float, float]:
    """The two values that an estimate lies outside exactly when its two-sided p is under 0.05."""
    if null is None:
        return math.nan, math.nan
    draws = np.sort(null)
    rank, slack = max(len(draws) // FEWEST_ORDERS - 1, 0), 1e-9 * np.abs(draws).max()
    return float(draws[rank] - slack), float(draws[-1 - rank] + slack)
