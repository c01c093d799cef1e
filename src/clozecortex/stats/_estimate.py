"""A number with its uncertainty."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from scipy import stats

from clozecortex.stats._resampling import chance_band


@dataclass(frozen=True)
class Estimate:
    """A value with its uncertainty. ``f"{estimate:.2f}"`` prints it with its interval.

    Attributes
    ----------
    value : float
        The estimate.
    n : int
        The number of independent units.
    low, high : float
        The bounds of its 95% interval; NaN where there were too few units.
    p : float
        The two-sided p against zero, or NaN.
    over : str
        The column that named the units.
    is_correlation : bool
        Whether the value is an r.
    null : ndarray or None
        The value in each permutation, where the test is by permutation.
    n_tests : int
        The number of tests for which p has been corrected.
    method : str
        How the interval and the test were made, in words for a paper.
    df : float
        The degrees of freedom, where the interval is Student's t around the value; else NaN.
    is_gain : bool
        Whether the value is what some predictors add to others, which only counts above zero.
    null_name : str, default "permutations"
        What the draws of the null are.
    """

    value: float
    n: int
    low: float = math.nan
    high: float = math.nan
    p: float = math.nan
    over: str = field(default="", compare=False)
    is_correlation: bool = field(default=False, compare=False, repr=False)
    null: np.ndarray | None = field(default=None, compare=False, repr=False)
    n_tests: int = field(default=1, compare=False, repr=False)
    method: str = field(default="", compare=False, repr=False)
    df: float = field(default=math.nan, compare=False, repr=False)
    is_gain: bool = field(default=False, compare=False, repr=False)
    null_name: str = field(default="permutations", compare=False, repr=False)

    def __format__(self, spec: str) -> str:
        if math.isnan(self.value):
            return "undefined"
        spec = f"z{spec}"  # no minus sign before a zero
        if math.isnan(self.low):
            return f"{self.value:{spec}} (no interval, with n = {self.n})".replace("-", "−")
        interval = f"95% CI {self.low:{spec}} to {self.high:{spec}}"
        return f"{self.value:{spec}} ({interval})".replace("-", "−")

    @property
    def p_text(self) -> str:
        """The p-value as it is printed, such as "p = 0.03"."""
        if math.isnan(self.p):
            return "no test"
        return "p < 0.001" if self.p < 0.001 else f"p = {self.p:.2g}"


def t_estimate(
    value: float, se: float, df: float, n: int, over: str = "", method: str = ""
) -> Estimate:
    if not se > 0 or df < 1:
        return Estimate(float(value), n, over=over)
    low, high = stats.t.interval(0.95, df, value, se)
    p = 2 * stats.t.sf(abs(value / se), df)
    return Estimate(float(value), n, low, high, p, over, method=method, df=float(df))


def estimate_table(
    estimates: Mapping[str, Estimate], label: str, value: str, chance: bool = False
) -> pd.DataFrame:
    """Put several estimates in a table.

    Parameters
    ----------
    estimates : dict of Estimate
        Each under its name.
    label, value : str
        The headers for the names and for the values.
    chance : bool, default False
        Add chance_low and chance_high, between which lie 95% of each one's null distribution.

    Returns
    -------
    DataFrame
        Those two columns, low, high, p (if any has one) and n.
    """
    rows = [(name, e.value, e.low, e.high, e.p, e.n) for name, e in estimates.items()]
    table = pd.DataFrame(rows, columns=[label, value, "low", "high", "p", "n"])
    if chance:
        bands = [chance_band(e.null) for e in estimates.values()]
        table[["chance_low", "chance_high"]] = np.reshape(bands, (-1, 2))
    return table if table["p"].notna().any() else table.drop(columns="p")
