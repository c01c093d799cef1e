"""Do groups differ in what context gives them? The unit is always the person.

`curves` has a row for each person and length; `groups` gives each person's group.
"""

import math
import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import linalg, stats

from clozecortex._io.errors import InputError, suggest
from clozecortex.stats import _resampling as resampling
from clozecortex.stats._estimate import Estimate, t_estimate
from clozecortex.stats._mixed import fit_mixed

_CONTROL = re.compile(
    r"(?:healthy[ _-]?)?controls?|healthy|comparison|ctrl|ctl|con|hc|hv|nc|td|intact"
)
_FEWEST_CONTROLS = 3
# Stands for an empty cell in the participants table.
NO_GROUP = "no group"


@dataclass(frozen=True)
class GroupTest:
    interaction: Estimate  # the group's slope less the reference's, for each doubling of context
    p_permutation: float
    method: str

    @property
    def conclusion(self) -> Estimate:
        """The interaction with the p that decides: the permutation's, where there is one."""
        if math.isnan(self.p_permutation) or math.isnan(self.interaction.value):
            return self.interaction
        return replace(self.interaction, p=self.p_permutation)


def adjust_for_frequency(scores: pd.DataFrame) -> pd.Series:
    """surprisal_bits as if every word had the mean `frequency`.

    Each length has its own slope on frequency, since rare words gain most from context. It is
    estimated within people, so that a difference between groups cannot leak into it.
    """
    both = scores[["frequency", "surprisal_bits"]]
    centred = both - both.groupby([scores["person"], scores["length"]]).transform("mean")
    sums = centred.mul(centred["frequency"], axis=0).groupby(scores["length"]).transform("sum")
    slope = (sums["surprisal_bits"] / sums["frequency"]).fillna(0)
    return scores["surprisal_bits"] - slope * (scores["frequency"] - scores["frequency"].mean())


def person_slopes(curves: pd.DataFrame, y: str) -> pd.Series:
    """Each person's change in `y` for a doubling of the context."""
    wide = curves.pivot(index="person", columns="length", values=y).dropna()
    if wide.shape[1] < 2 or wide.empty:
        return pd.Series(np.nan, wide.index, name="slope")
    return pd.Series(np.polyfit(np.log2(wide.columns), wide.T, 1)[0], wide.index, name="slope")


def other_groups(groups: pd.Series, reference: str) -> list[str]:
    """The groups to compare with the reference. People who were given no group are none."""
    return [name for name in groups.unique() if name not in (reference, NO_GROUP)]


def reference_group(groups: pd.Series, named: str = "") -> str:
    """The named group; else the only one; else the one called control or the like."""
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
) -> GroupTest:
    """The group × log-context interaction, with the covariates' own interactions held constant.

    A group of one gets Crawford and Howell's single-case test, without covariates.
    """
    slopes = person_slopes(curves, y).dropna()
    slopes = slopes[groups.reindex(slopes.index).isin([group, reference])]
    member = groups[slopes.index] == group
    if member.sum() == 1 and (~member).sum() >= _FEWEST_CONTROLS:
        controls = slopes[~member]
        se = controls.std() * math.sqrt(1 + 1 / len(controls))
        estimate = t_estimate(
            slopes[member].item() - controls.mean(), se, len(controls) - 1, len(slopes)
        )
        return GroupTest(estimate, math.nan, "Crawford-Howell single-case test, without covariates")
    held = (
        pd.DataFrame(index=slopes.index) if covariates is None else covariates.loc[slopes.index]
    ).dropna()
    slopes, member = slopes[held.index], member[held.index].to_numpy(float)
    varying = [stats.zscore(cells) for cells in held.to_numpy(float).T if len(set(cells)) > 1]
    if min(member.sum(), (1 - member).sum()) < 2 or len(slopes) - len(varying) < 4:
        return GroupTest(Estimate(math.nan, len(slopes)), math.nan, "too few people for a test")
    basis = linalg.orth(np.column_stack([np.ones(len(held)), *varying]))
    df = len(slopes) - basis.shape[1] - 1
    if np.linalg.norm(member - basis @ (basis.T @ member)) < 1e-8:
        raise InputError("The covariates tell the groups apart exactly. Remove the one that does.")
    enough = math.comb(len(member), int(member.sum())) > resampling.FEWEST_ORDERS
    p = permuted_p(slopes.to_numpy(), member, basis, seed) if enough else math.nan
    rows = curves[curves["person"].isin(slopes.index)]
    estimate = mixed_interaction(rows, y, pd.DataFrame(np.c_[member, basis], slopes.index), df)
    converged = not math.isnan(estimate.value)
    return GroupTest(
        estimate, p, "mixed model" if converged else "the mixed model did not converge"
    )


def mixed_interaction(
    curves: pd.DataFrame, y: str, between: pd.DataFrame, df: int, random_slopes: bool = True
) -> Estimate:
    """The first column of `between` (by person; its columns span a constant) × log context."""
    wide = curves.pivot(index="person", columns="length", values=y).loc[between.index]
    x = np.log2(wide.columns.to_numpy(float))
    x, scale = x - x.mean(), wide.to_numpy().std()
    within = np.c_[x, np.ones(len(x))]
    # Everyone shares the curve's bend, which would otherwise count as error.
    bend = linalg.null_space(within.T)
    fixed = np.c_[
        np.kron(between.to_numpy(), within[:, :1]),
        np.kron(between.to_numpy(), within[:, 1:]),
        np.tile(bend, (len(wide), 1)),
    ]
    random = np.tile(within if random_slopes else within[:, 1:], (len(wide), 1))
    people = np.arange(len(wide)).repeat(len(x))
    fit = fit_mixed(wide.to_numpy().ravel() / scale, fixed, random, people, first=True)
    if fit is None:
        return Estimate(math.nan, len(wide))
    return t_estimate(fit.fe_params[0] * scale, fit.bse_fe[0] * scale, df, len(wide))


def permuted_p(slopes: np.ndarray, member: np.ndarray, basis: np.ndarray, seed: int) -> float:
    """Permute people's residual slopes. The statistic has a robust (HC2) standard error, which
    for two plain groups is Welch's, so that unequal spreads do not pass for a difference."""
    contrast = member - basis @ (basis.T @ member)
    whole = np.c_[basis, contrast / np.linalg.norm(contrast)]
    rest = slopes - basis @ (basis.T @ slopes)
    everyone = np.arange(len(slopes))
    moved = rest[np.vstack([everyone, resampling.unit_permutations(everyone, everyone * 0, seed)])]
    errors = moved - moved @ whole @ whole.T
    weights = contrast**2 / np.maximum(1 - (whole**2).sum(axis=1), 1e-9)
    t = moved @ contrast / np.sqrt(errors**2 @ weights)
    return float(resampling.permutation_p(t[1:, None], t[:1])[0])
