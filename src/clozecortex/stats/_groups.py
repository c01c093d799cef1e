"""Do groups differ in what context gives them? The unit is always the person.

`curves` has a row for each person and length; `groups` gives each person's group.
"""

import math
import re
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import pandas as pd
from scipy import linalg, stats
from statsmodels.regression.linear_model import OLS

from clozecortex._io.errors import InputError, listed, suggest
from clozecortex.stats import _resampling as resampling
from clozecortex.stats._estimate import Estimate, t_estimate
from clozecortex.stats._regression import jackknifed
from clozecortex.stats._slopes import person_slopes

_CONTROL = re.compile(
    r"(?:healthy[ _-]?)?controls?|healthy|comparison|ctrl|ctl|con|hc|hv|nc|td|intact"
)
_FEWEST_CONTROLS = 3
# Past this ratio of sizes, a small group that varies more fools the model and the permutations.
_UNEQUAL = 1.3
# Stands for an empty cell in the participants table.
NO_GROUP = "no group"


@dataclass(frozen=True)
class GroupTest:
    """A comparison of two groups' benefit from context, as `compare_groups` returns it.

    Attributes
    ----------
    interaction : Estimate
        The group's slope minus the reference's, for each doubling of the context. Its interval and
        p are those of the method. Its null holds the permutations, where those decide a claim.
    p_permutation : float
        The permutation test's p, or NaN if the groups are too small for one.
    method : str
        Which test was made.
    """

    interaction: Estimate
    p_permutation: float
    method: str

    @property
    def conclusion(self) -> Estimate:
        """The interaction with the p that decides: the permutation's, where it has a null."""
        if self.interaction.null is None or math.isnan(self.interaction.value):
            return self.interaction
        return replace(self.interaction, p=self.p_permutation)

    def summary(self) -> dict[str, object]:
        """A table's row: interaction, low, high, p, p_permutation, n and method."""
        found = self.interaction
        interval = {"interaction": found.value, "low": found.low, "high": found.high, "p": found.p}
        return interval | {"p_permutation": self.p_permutation, "n": found.n, "method": self.method}


def other_groups(groups: pd.Series, reference: str) -> list[str]:
    """List the groups to compare with the reference. People with no group are not one.

    Parameters
    ----------
    groups : Series
        Each person's group, indexed by person.
    reference : str
        The group of controls.

    Returns
    -------
    list of str
        The groups' names.
    """
    return [name for name in groups.unique() if name not in (reference, NO_GROUP)]


def reference_group(groups: pd.Series, named: str = "") -> str:
    """Find the group of controls.

    Parameters
    ----------
    groups : Series
        Each person's group, indexed by person.
    named : str, optional
        Its name. Without one, it is the only group, or the one called control or the like.

    Returns
    -------
    str
        Its name, as `groups` spells it.
    """
    names = [name for name in groups.unique() if name != NO_GROUP] or [NO_GROUP]
    if named:
        found = [name for name in names if name.casefold() == named.casefold()]
    else:
        found = [name for name in names if len(names) == 1 or _CONTROL.fullmatch(name.casefold())]
    if len(found) != 1:
        raise InputError(
            f"Set the parameter reference to the group of controls. {suggest(named, names)}"
        )
    return str(found[0])


def compare_groups(
    curves: pd.DataFrame,
    y: str,
    groups: pd.Series,
    group: str,
    reference: str,
    covariates: pd.DataFrame | None = None,
    seed: int = 0,
    *,
    errors: pd.Series | None = None,
) -> GroupTest:
    """Test whether a group gains less from context than the reference does.

    The estimate is the interaction of group and log context in a mixed model, and it is tested
    again by permuting people. If one group is over 1.3 times the size of the other, Welch's
    interval decides in their place. A group of one gets Crawford and Howell's single-case test,
    without covariates. If some people have several occasions, each occasion's slope is fitted on
    group and its own covariates, and the error comes from leaving out one person at a time.

    Parameters
    ----------
    curves : DataFrame
        A row for each person and length of context, as `person_curves` returns; or for each
        occasion too, if that is a column.
    y : str
        The column of `curves` to analyse, such as "adjusted".
    groups : Series
        Each person's group, indexed by person.
    group, reference : str
        The two groups.
    covariates : DataFrame, optional
        Numbers, indexed by person, whose own interactions with context are controlled for. A person
        with a blank one is left out. They may be indexed by person and occasion.
    seed : int, default 0
        Seeds the random numbers, so that a run can be repeated.
    errors : Series, optional
        The standard error of each person's or occasion's slope, from `measure_slopes`. Without it,
        the single-case test is too often positive for someone who says less than the controls.

    Returns
    -------
    GroupTest
        The interaction and its tests.
    """
    curves = curves[curves["person"].map(groups).isin([group, reference])]
    slopes = person_slopes(curves, y).dropna()
    alone = groups[slopes.index] == group
    if alone.sum() == 1 and (~alone).sum() >= _FEWEST_CONTROLS:
        if errors is not None:  # a person's slope is the mean of their occasions'
            squares = (errors**2).groupby("person")
            errors = np.sqrt(squares.mean() / squares.size())
        estimate = single_case(slopes, alone.idxmax(), errors)
        return GroupTest(estimate, math.nan, "Crawford-Howell single-case test, without covariates")
    if "occasion" in curves and len(slopes):
        parts = {key: person_slopes(part, y).dropna() for key, part in curves.groupby("occasion")}
        slopes = pd.concat(parts, names=["occasion"]).swaplevel().sort_index()
    known = slopes.to_frame()[[]]
    known = known if covariates is None else _for_each(known, covariates)
    if len(known) and (blank := known.isna().all()).any():
        raise InputError(
            f"The covariate {listed(known.columns[blank])} is blank for everyone in this "
            "comparison. Fill it in, or remove it from covariates."
        )
    n_blank, known = known.isna().any(axis=1).sum(), known.dropna()
    without = f"; {n_blank} left out for a blank covariate" if n_blank else ""
    slopes, people = slopes[known.index], known.index.get_level_values("person")
    member = (groups[people] == group).to_numpy(float)
    varying = [stats.zscore(cells) for cells in known.to_numpy(float).T if len(set(cells)) > 1]
    n, n_members = people.nunique(), people[member == 1].nunique()
    if min(n_members, n - n_members) < 2 or n - len(varying) < 4:
        too_few = f"too few people for a test{without}"
        return GroupTest(Estimate(math.nan, n, over="person"), math.nan, too_few)
    basis = linalg.orth(np.column_stack([np.ones(len(known)), *varying]))
    df = n - basis.shape[1] - 1
    if np.linalg.norm(member - basis @ (basis.T @ member)) < 1e-8:
        raise InputError("The covariates tell the groups apart exactly. Remove the one that does.")
    if n < len(slopes):
        estimate = _over_occasions(slopes.to_numpy(), member, basis, pd.factorize(people)[0], df)
        return GroupTest(estimate, math.nan, f"regression over {len(slopes)} occasions{without}")
    enough = math.comb(n, n_members) > resampling.FEWEST_ORDERS
    p, null = permuted(slopes.to_numpy(), member, basis, seed) if enough else (math.nan, None)
    if max(n_members, n - n_members) > _UNEQUAL * min(n_members, n - n_members):
        estimate = welch(slopes.to_numpy(), member, basis)
        return GroupTest(estimate, p, f"Welch's test, for groups of unequal size{without}")
    estimate = least_squares(slopes.to_numpy(), member, basis)
    return GroupTest(replace(estimate, null=null), p, f"mixed model{without}")


def _for_each(rows: pd.DataFrame, covariates: pd.DataFrame) -> pd.DataFrame:
    """The covariates of each row, which is a person or one of their occasions."""
    if covariates.index.nlevels > rows.index.nlevels:
        covariates = covariates.groupby("person").mean()
    keys = rows.index if covariates.index.nlevels > 1 else rows.index.get_level_values("person")
    return covariates.loc[keys].set_axis(rows.index)


def single_case(slopes: pd.Series, case: object, errors: pd.Series | None) -> Estimate:
    """One person's slope minus the mean of the others'.

    The controls' spread holds their own error of measurement. The case's is put in its place.
    """
    controls = slopes.drop(case)
    n, spread = len(controls), controls.var()
    theirs, own = (0, 0) if errors is None else ((errors[controls.index] ** 2).mean(), errors[case])
    between = max(spread, theirs) * (1 + 1 / n)
    variance = between - theirs + own**2
    # Satterthwaite's: a variance that is mostly the case's own error is well known.
    df = max((n - 1) * (variance / between) ** 2, 1) if between else 0
    method = "the single-case t test of Crawford and Howell (1998)"
    method += ", allowing for each slope's error" * (errors is not None)
    return t_estimate(
        slopes[case] - controls.mean(), math.sqrt(variance), df, n + 1, "person", method
    )


def _over_occasions(
    slopes: np.ndarray, member: np.ndarray, basis: np.ndarray, people: np.ndarray, df: int
) -> Estimate:
    """Each person weighs the same, however many occasions they have."""
    n_occasions = np.bincount(people)
    (value, *_), shares = jackknifed(np.c_[member, basis], slopes, people, 1 / n_occasions[people])
    method = "a regression of each occasion's slope on group, with a jackknife over people"
    return _by_group(value, shares[:, 0], np.bincount(people, member) > 0, df, method)


def welch(slopes: np.ndarray, member: np.ndarray, basis: np.ndarray) -> Estimate:
    """With a robust (HC2) error. For two groups and no covariate, this is exactly Welch's test."""
    with np.errstate(divide="ignore", invalid="ignore"):
        fit = OLS(slopes, np.c_[member, basis]).fit(cov_type="HC2")
        shares = fit.model.pinv_wexog[0] ** 2 * fit.het_scale
    # Someone who alone has some value of a covariate is fitted exactly, and has no share.
    shares = np.where(np.isfinite(shares), shares, 0)
    method = "Welch's t test of people's slopes"
    if basis.shape[1] > 1:
        method += ", with covariates and a robust (HC2) error"
    return _by_group(fit.params[0], shares, member, fit.df_resid, method)


def _by_group(
    value: float, shares: np.ndarray, member: np.ndarray, most_df: int, method: str
) -> Estimate:
    """From each person's share of the variance, most of which a small group may give."""
    parts = pd.Series(shares).groupby(member).agg(["sum", "size"])
    variance = parts["sum"].sum()
    df = variance**2 / (parts["sum"] ** 2 / (parts["size"] - 1)).sum() if variance else 0
    return t_estimate(value, math.sqrt(variance), min(df, most_df), len(shares), "person", method)


def least_squares(slopes: np.ndarray, member: np.ndarray, basis: np.ndarray) -> Estimate:
    """Everyone has the same lengths of context, so this is the mixed model's interaction."""
    fit = OLS(slopes, np.c_[member, basis]).fit()
    method = "a least-squares regression of people's slopes on group"
    if basis.shape[1] > 1:
        method += " and the covariates"
    return t_estimate(fit.params[0], fit.bse[0], fit.df_resid, len(slopes), "person", method)


def permuted(
    slopes: np.ndarray, member: np.ndarray, basis: np.ndarray, seed: int
) -> tuple[float, np.ndarray]:
    """Permute people's residual slopes. The statistic has a robust (HC2) standard error, which
    for two plain groups is Welch's, so that unequal spreads do not pass for a difference.

    Returns p, and the permuted statistics times the real standard error: the estimate's own null.
    """
    contrast = member - basis @ (basis.T @ member)  # what group has beyond the covariates
    whole = np.c_[basis, contrast / np.linalg.norm(contrast)]
    weights = contrast**2 / np.maximum(1 - (whole**2).sum(axis=1), 1e-9)
    rest = slopes - basis @ (basis.T @ slopes)
    moved = rest[_orders(len(slopes), seed)]
    errors = moved - moved @ whole @ whole.T
    se = np.sqrt(errors**2 @ weights) / (contrast @ contrast)
    t = moved @ contrast / (contrast @ contrast) / se
    return float(resampling.permutation_p(t[1:, None], t[:1])[0]), t[1:] * se[0]


@lru_cache(1)
def _orders(n: int, seed: int) -> np.ndarray:
    """The real order, and then the permutations. Random splits ask for the same ones many times."""
    everyone = np.arange(n)
    return np.vstack([everyone, resampling.unit_permutations(everyone, everyone * 0, seed)])
