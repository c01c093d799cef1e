"""Banded ridge regression: a penalty for each band of features, chosen by inner folds.

With each band's Gram matrix K_b scaled to a mean diagonal of 1, and a weight s_b for each, which is
its number of columns over its penalty, let A = I + Σ s_b K_b, and let G be the inverse of A without
the constant direction (which is how the intercept escapes the penalty). If scans H are held out,

    their residuals  =  (G_HH)⁻¹ (G y)_H

So one inverse serves the five outer folds, and the four inner folds of each, which are the others.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import Any

import numpy as np

from clozecortex._io.errors import InputError
from clozecortex._io.products import matmul
from clozecortex._io.threads import side_by_side
from clozecortex.brain._timing import add_delays, choose_delays
from clozecortex.brain.ridge._brain_scores import checked_bold, checked_features, checked_scans
from clozecortex.brain.ridge._folds import N_FOLDS
from clozecortex.brain.ridge._voxels import usable_voxels

# The variance that a band is expected to explain, over that of the noise.
WEIGHTS = (0.02, 0.2, 2.0)
_BLOCK_VOXELS = 1024

Fit = tuple[np.ndarray, np.ndarray]  # (N_FOLDS, n_voxels) each: the inner error, and held-out r
Map = Callable[[Callable[[Any], Any], Sequence[Any]], Iterator[Any]]


def added_scores(
    features: np.ndarray,
    baseline: np.ndarray,
    bold: np.ndarray,
    tr: float = 1.5,
    *,
    delays: Iterable[int] | None = None,
    gap: int = 0,
    scans: Sequence[int] | np.ndarray | None = None,
    run_starts: Sequence[int] = (),
) -> np.ndarray:
    """Measure what features add to a baseline: r of the two together, minus r of the baseline.

    Subtracting two `brain_scores` does not tell that, because thousands of features pay a price in
    noise that a few do not. Here each band has its own penalty for each voxel, which may also leave
    the features out. Penalties are chosen among the training folds, and r is averaged over five
    held-out folds. Chance is a little below zero: test with `Scores.shifted`.

    Parameters
    ----------
    features : ndarray of shape (n_scans, n_features)
        The band under test, not yet delayed.
    baseline : ndarray of shape (n_scans, n_baseline_features)
        What it must add to, such as `word_rate`.
    bold : ndarray of shape (n_scans, n_voxels)
        One listener's signal.
    tr : float, default 1.5
        The time between scans, in seconds.
    delays : iterable of int, optional
        How many scans earlier both bands are taken. The default is 1 to max(5, ceil(7.5 / tr)).
    gap : int, default 0
        The number of scans on either side of each held-out fold that are left out of training.
    scans : sequence of int, optional
        The scans that `bold` has a row for, if some were dropped. The bands keep all theirs.
    run_starts : sequence of int, optional
        The first scan of each run but the first, so that no delay reaches into another run.

    Returns
    -------
    ndarray of shape (n_voxels,)
        The gain in each voxel's r. One that is constant or missing in any fold is NaN.

    Examples
    --------
    >>> rate, meaning, noise = np.random.default_rng(0).normal(size=(3, 300, 1))
    >>> bold = np.roll(np.c_[rate + meaning, rate], 3, axis=0) + noise
    >>> brain.added_scores(meaning, rate, bold) > 0.1
    array([ True, False])
    """
    bands = [checked_features(band) for band in (features, baseline)]
    if len(bands[0]) != len(bands[1]):
        raise InputError(
            f"features has {len(bands[0])} scans and baseline {len(bands[1])}. Give both a row for "
            "each scan."
        )
    rows, lags = checked_scans(scans, len(bands[0])), choose_delays(tr, delays)
    added, base = (gram(add_delays(band, lags, run_starts)[rows]) for band in bands)
    return added_r([lambda: added], base, checked_bold(bold, len(rows)), gap)[0]


def gram(design: np.ndarray) -> np.ndarray:
    """Of the standardised columns, with a mean diagonal of 1."""
    varying = np.ptp(design, axis=0) > 0
    if not varying.any():
        raise InputError("A band of features does not vary, so it can predict nothing. Remove it.")
    unit = design - design.mean(axis=0)
    unit *= varying / np.where(varying, np.sqrt(np.einsum("ij,ij->j", unit, unit)), 1)
    return unit @ unit.T * (len(unit) / varying.sum())


def added_r(
    added: Sequence[Callable[[], np.ndarray]], base: np.ndarray, bold: np.ndarray, gap: int
) -> np.ndarray:
    """(n_grams, n_voxels): what each of several Gram matrices, made on call, adds to the base."""
    usable = usable_voxels(bold)
    signals = standardised(bold, usable)

    def best(grams: Sequence[tuple[float, np.ndarray, float]], run: Map, *start: Fit) -> Fit:
        fits = run(lambda g: nested_fit(g[0] * g[1] + g[2] * base, signals, gap), grams)
        error, r = start[0] if start else next(fits)
        for other_error, other_r in fits:
            error, r = np.minimum(error, other_error), np.where(other_error < error, other_r, r)
        return error, r

    alone = best([(0, base, weight) for weight in WEIGHTS], side_by_side)
    # The cores share either the Gram matrices or the weights.
    outer, inner = (side_by_side, map) if len(added) > 1 else (map, side_by_side)

    def gain(make: Callable[[], np.ndarray]) -> np.ndarray:
        own = make()
        joint = best([(a, own, b) for a, b in product(WEIGHTS, WEIGHTS)], inner, alone)
        return (joint[1] - alone[1]).mean(axis=0)

    found = np.full((len(added), bold.shape[1]), np.nan)
    found[:, usable] = list(outer(gain, added))
    return found


def standardised(bold: np.ndarray, usable: np.ndarray) -> np.ndarray:
    """(n_usable, n_scans) in float32, which could not bear raw BOLD's distance from zero."""
    kept = np.flatnonzero(usable)
    signals = np.empty((len(kept), len(bold)), np.float32)
    for start in range(0, len(kept), _BLOCK_VOXELS):
        block = np.take(bold, kept[start : start + _BLOCK_VOXELS], axis=1).astype(float)
        signals[start : start + _BLOCK_VOXELS] = (
            (block - block.mean(axis=0)) / block.std(axis=0)
        ).T
    return signals


def nested_fit(kernel: np.ndarray, signals: np.ndarray, gap: int, by_r: bool = False) -> Fit:
    """For each outer fold: the loss over its inner folds, and its own held-out r.

    The loss is the squared error or, with `by_r`, the negative of r.
    """
    import torch

    n_scans = len(kernel)
    if not isinstance(gap, int | np.integer) or not 0 <= gap <= n_scans // (2 * N_FOLDS):
        raise InputError(f"gap is {gap}. Give 0 to {n_scans // (2 * N_FOLDS)} scans, half a fold.")
    whole = _inverse(torch.as_tensor(kernel + np.eye(n_scans)).float())
    sums = whole.sum(dim=0)
    whole -= torch.outer(sums, sums) / sums.sum()
    folds = np.array_split(np.arange(n_scans), N_FOLDS)
    # For each set of folds that is held out: its scans with their gaps, and the map to residuals.
    held = []
    for names in [*combinations(range(N_FOLDS), 2), *combinations(range(N_FOLDS), 1)]:
        out = np.zeros(n_scans, bool)
        for name in names:
            out[max(folds[name][0] - gap, 0) : folds[name][-1] + gap + 1] = True
        rows = torch.as_tensor(np.flatnonzero(out))
        wanted = np.searchsorted(np.flatnonzero(out), np.concatenate([folds[n] for n in names]))
        inverse = _inverse(whole.index_select(0, rows).index_select(1, rows))
        held.append((names, rows, inverse[:, wanted].contiguous() if gap else inverse))
    error, r = torch.zeros((2, N_FOLDS, len(signals)))
    for start in range(0, len(signals), _BLOCK_VOXELS):
        voxels = slice(start, start + _BLOCK_VOXELS)
        own = torch.as_tensor(signals[voxels])
        solved = matmul(own, whole)
        for names, rows, to_residuals in held:
            residuals = matmul(solved.index_select(1, rows), to_residuals)
            parts = residuals.split([len(folds[name]) for name in names], dim=1)
            true = [own[:, folds[name][0] : folds[name][-1] + 1] for name in names]
            if len(names) == 1:
                r[names[0], voxels] = _held_out_r(true[0], parts[0])
                continue
            # Each of the two folds is an inner one for the other.
            for outer, signal, part in zip(names[::-1], true, parts, strict=True):
                loss = -_held_out_r(signal, part) if by_r else part.square().mean(dim=1)
                error[outer, voxels] += loss
    return error.numpy(), r.numpy()


def _held_out_r(true: Any, residuals: Any) -> Any:
    a, b = (x - x.mean(dim=1, keepdim=True) for x in (true, true - residuals))
    return (a * b).sum(dim=1) / (a.norm(dim=1) * b.norm(dim=1))


def _inverse(matrix: Any) -> Any:
    import torch

    # It is symmetric, and its transpose lies by rows, which are the quicker to pick.
    return torch.cholesky_inverse(torch.linalg.cholesky(matrix)).mT
