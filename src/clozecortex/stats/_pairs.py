"""Correlations with comprehension, over pairs of a listener and a story.

`pairs` has the columns subject, story and comprehension. The pooled R is the paper's. The R within
stories is that of the residuals, once each story's mean and any controls are regressed out.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import linalg, stats

from clozecortex.stats import _resampling as resampling
from clozecortex.stats._estimate import Estimate

_FEWEST_COPIES = 5


@dataclass(frozen=True)
class _Residuals:
    x: np.ndarray  # (n_pairs, n_columns), each of length 1
    y: np.ndarray
    basis: np.ndarray  # of what was regressed out
    subjects: np.ndarray
    stories: np.ndarray


def residuals(
    columns: pd.DataFrame, pairs: pd.DataFrame, y: str, pooled: bool, controls: pd.DataFrame | None
) -> Iterator[tuple[np.ndarray, _Residuals]]:
    """For each set of columns that lack the same pairs: their places, and what remains of them."""
    values = columns.loc[pairs.index].to_numpy(float)
    covariates = (pairs[[]] if controls is None else controls.loc[pairs.index]).to_numpy(float)
    complete = np.isfinite(np.c_[pairs[y].to_numpy(float), covariates]).all(axis=1)
    patterns, kinds = np.unique(np.isfinite(values.T) & complete, axis=0, return_inverse=True)
    for kind, rows in enumerate(patterns):
        if rows.sum() < 3:
            continue
        places = np.flatnonzero(kinds.reshape(-1) == kind)
        subjects, stories = (pd.factorize(pairs[name][rows])[0] for name in ("subject", "story"))
        means = np.ones((rows.sum(), 1)) if pooled else np.eye(stories.max() + 1)[stories]
        varying = covariates[rows][:, np.ptp(covariates[rows], axis=0) > 0]
        basis = linalg.orth(np.c_[means, stats.zscore(varying) if varying.size else varying])
        both = np.c_[pairs[y].to_numpy(float)[rows], values[rows][:, places]]
        rest = both - basis @ (basis.T @ both)
        norms = np.linalg.norm(rest, axis=0)
        # What is left of a constant is rounding error, which must not pass for variance.
        real = norms > 1e-10 * np.linalg.norm(both, axis=0)
        if real[0] and real[1:].any() and rows.sum() - basis.shape[1] >= 2:
            rest = rest[:, real] / norms[real]
            yield places[real[1:]], _Residuals(rest[:, 1:], rest[:, 0], basis, subjects, stories)


def relate_columns(
    columns: pd.DataFrame,
    pairs: pd.DataFrame,
    *,
    pooled: bool = False,
    controls: pd.DataFrame | None = None,
    y: str = "comprehension",
    intervals: bool = True,
    seed: int = 0,
) -> pd.DataFrame:
    """A row for each of `columns`, whose index is that of `pairs`: r, low, high, p, n_pairs and n.

    The interval resamples whole people, or is Fisher's if each has one row. Within several
    stories, p comes from swapping whole people among those who heard the same stories, and is
    NaN if too few did. In one story it is Pearson's. So is the pooled p, which takes all pairs as
    independent.
    """
    found = np.full((columns.shape[1], 6), np.nan)
    for places, rest in residuals(columns, pairs, y, pooled, controls):
        r, n_people = np.clip(rest.y @ rest.x, -1, 1), rest.subjects.max() + 1
        df = len(rest.y) - rest.basis.shape[1] - 1
        with np.errstate(divide="ignore", invalid="ignore"):
            if pooled or not rest.stories.any():
                p = 2 * stats.t.sf(np.abs(r) * np.sqrt(df / (1 - r**2)), df)
            elif resampling.can_permute(rest.subjects, rest.stories):
                p = resampling.permutation_p(_null(rest, seed), r)
            else:
                p = np.full(len(r), np.nan)
            if not intervals:
                ends = np.full((2, len(r)), np.nan)
            elif n_people == len(rest.y):
                ends = np.tanh(np.arctanh(r) + stats.norm.ppf([[0.025], [0.975]]) / np.sqrt(df - 1))
            else:
                draws = resampling.resampled_r(rest.x, rest.y, rest.subjects, seed)
                ends = resampling.interval(draws, n_people)
        found[places] = np.c_[r, ends.T, p, np.tile([len(rest.y), n_people], (len(r), 1))]
    table = pd.DataFrame(found, columns.columns, ["r", "low", "high", "p", "n_pairs", "n"])
    return table.fillna({"n_pairs": 0, "n": 0}).astype({"n_pairs": int, "n": int})


def _null(rest: _Residuals, seed: int) -> np.ndarray:
    # Freedman and Lane's way: permute the residuals, then regress the controls out again.
    moved = rest.y[resampling.unit_permutations(rest.subjects, rest.stories, seed)]
    return moved @ rest.x / np.sqrt(1 - ((moved @ rest.basis) ** 2).sum(axis=1, keepdims=True))


def relate(
    pairs: pd.DataFrame,
    x: str,
    *,
    pooled: bool = False,
    controls: pd.DataFrame | None = None,
    seed: int = 0,
) -> Estimate:
    """Estimate the correlation of a measure with comprehension, within stories.

    Each story's mean and any controls are regressed out of both. The interval resamples whole
    people, or is Fisher's if each has one row. With several stories, p comes from swapping whole
    people among those who heard the same stories, and is NaN if too few did. In one story it is
    Pearson's, as is the pooled p, which takes all pairs as independent.

    Parameters
    ----------
    pairs : DataFrame
        A row for each pair of a listener and a story, with the columns subject, story and
        comprehension, such as `Scores.pairs`.
    x : str
        The measure's column, such as "layer 8".
    pooled : bool, default False
        Correlate over all pairs at once, as the brain paper does, and not within stories.
    controls : DataFrame, optional
        Covariates, as numbers, with the index of `pairs`.
    seed : int, default 0
        Seeds the random numbers, so that a run can be repeated.

    Returns
    -------
    Estimate
        The correlation, over listeners.
    """
    row = relate_columns(pairs[[x]], pairs, pooled=pooled, controls=controls, seed=seed).iloc[0]
    null, method = None, ""
    for _, rest in residuals(pairs[[x]], pairs, "comprehension", pooled, controls):
        method = "a partial r" if controls is not None and controls.size else "Pearson's r"
        method += " within stories" if not pooled and rest.stories.any() else ""
        method += ", with " + (
            "Fisher's interval" if row["n"] == len(rest.y) else resampling.BOOTSTRAP
        )
        if not pooled and rest.stories.any() and np.isfinite(row["p"]):
            null = _null(rest, seed)[:, 0]
    return Estimate(
        row["r"],
        n=int(row["n"]),
        low=row["low"],
        high=row["high"],
        p=row["p"],
        over="subject",
        is_correlation=True,
        null=null,
        method=method,
    )


def difference_in_r(
    pairs: pd.DataFrame, first: str, second: str, *, pooled: bool = False, seed: int = 0
) -> Estimate:
    """Estimate how much more one measure correlates with comprehension than another does.

    Parameters
    ----------
    pairs : DataFrame
        A row for each pair of a listener and a story, with the columns subject, story and
        comprehension, such as `Scores.pairs`.
    first, second : str
        The two measures' columns.
    pooled : bool, default False
        Correlate over all pairs at once, as the brain paper does, and not within stories.
    seed : int, default 0
        Seeds the random numbers, so that a run can be repeated.

    Returns
    -------
    Estimate
        The first correlation minus the second. Each resample of people serves both.
    """
    both = pairs[[first, second]].dropna()
    for places, rest in residuals(both, pairs.loc[both.index], "comprehension", pooled, None):
        if len(places) == 2:
            n_people = int(rest.subjects.max()) + 1
            draws = resampling.resampled_r(rest.x, rest.y, rest.subjects, seed) @ [1, -1]
            low, high = resampling.interval(draws, n_people)
            return Estimate(
                float(rest.y @ rest.x @ [1, -1]),
                n_people,
                low,
                high,
                over="subject",
                method=f"a difference in r, with {resampling.BOOTSTRAP}",
            )
    return Estimate(math.nan, 0, over="subject")


def smallest_detectable_r(n: int) -> float:
    """Find the correlation that a two-sided test at 5% detects four times in five.

    Parameters
    ----------
    n : int
        The number of independent people.

    Returns
    -------
    float
        The correlation, or NaN for three people or fewer.
    """
    return math.tanh(stats.norm.ppf([0.975, 0.8]).sum() / math.sqrt(n - 3)) if n > 3 else math.nan


def copied_scores(pairs: pd.DataFrame) -> list[tuple[str, str, int]]:
    """Find two stories for which everyone who heard both has exactly the same score.

    Parameters
    ----------
    pairs : DataFrame
        A row for each pair of a listener and a story, with the columns subject, story and
        comprehension, such as `Scores.pairs`.

    Returns
    -------
    list of (str, str, int)
        The two stories and the number of such people, which is five at least.
    """
    wide = pairs.pivot(index="subject", columns="story", values="comprehension")
    shared = {(a, b): wide[[a, b]].dropna() for a, b in combinations(wide.columns, 2)}
    return [
        (a, b, len(both))
        for (a, b), both in shared.items()
        if len(both) >= _FEWEST_COPIES and both[a].nunique() > 2 and (both[a] == both[b]).all()
    ]


def relate_table(pairs: pd.DataFrame, names: Sequence[str], seed: int = 0) -> pd.DataFrame:
    """Correlate several measures with comprehension, as `relate` does.

    Parameters
    ----------
    pairs : DataFrame
        A row for each pair of a listener and a story, with the columns subject, story and
        comprehension, such as `Scores.pairs`.
    names : sequence of str
        The measures' columns.
    seed : int, default 0
        Seeds the random numbers, so that a run can be repeated.

    Returns
    -------
    DataFrame
        A row for each: features, r, low, high, p, n_pairs and n within stories, and r_pooled with
        its own bounds and p.
    """
    return beside_pooled(pairs[list(names)], pairs, seed).rename_axis("features").reset_index()


def beside_pooled(columns: pd.DataFrame, pairs: pd.DataFrame, seed: int) -> pd.DataFrame:
    pooled = relate_columns(columns, pairs, pooled=True, seed=seed)[["r", "low", "high", "p"]]
    return relate_columns(columns, pairs, seed=seed).join(pooled.add_suffix("_pooled"))
