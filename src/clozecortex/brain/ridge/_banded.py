"""Banded ridge regression: a penalty for each band of features, chosen by inner folds."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import product

import numpy as np

from clozecortex._io.errors import InputError
from clozecortex._io.threads import n_threads, side_by_side
from clozecortex.brain._timing import add_delays, choose_delays
from clozecortex.brain.ridge._brain_scores import checked_bold, checked_features, checked_scans
from clozecortex.brain.ridge._nested import WEIGHTS, Fit, nested_fits
from clozecortex.brain.ridge._voxels import usable_voxels

# With fewer scans than this for each of its dimensions, a baseline is no quicker to add afterwards.
_SCANS_A_NARROW_COLUMN = 10
_BLOCK_VOXELS = 1024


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
    return unit @ unit.T * float(len(unit) / varying.sum())


def added_r(
    added: Sequence[Callable[[], np.ndarray]], base: np.ndarray, bold: np.ndarray, gap: int
) -> np.ndarray:
    """(n_grams, n_voxels): what each of several Gram matrices, made on call, adds to the base."""
    usable = usable_voxels(bold)
    values, vectors = np.linalg.eigh(base)
    columns = (vectors * np.sqrt(values.clip(0)))[:, values > 1e-9 * values[-1]]
    is_narrow = columns.shape[1] * _SCANS_A_NARROW_COLUMN <= len(base)

    def with_base(kernel: np.ndarray, signals: np.ndarray) -> list[Fit]:
        if is_narrow:
            return nested_fits(kernel, signals, gap, narrow=columns)
        return [nested_fits(kernel + weight * base, signals, gap)[0] for weight in WEIGHTS]

    # The cores share the Gram matrices or, where those are too few, the voxels.
    n_parts = min(math.ceil(n_threads() / len(added)), max(usable.sum(), 1))
    parts = np.array_split(standardised(bold, usable), n_parts)
    alone = list(side_by_side(lambda part: _best(with_base(0 * base, part)), parts))

    def gain(task: tuple[Callable[[], np.ndarray], int]) -> np.ndarray:
        make, number = task
        own = make()
        joint = [fit for weight in WEIGHTS for fit in with_base(weight * own, parts[number])]
        return (_best([alone[number], *joint]).r - alone[number].r).mean(axis=0)

    gains = side_by_side(gain, list(product(added, range(n_parts))))
    found = np.full((len(added), bold.shape[1]), np.nan)
    found[:, usable] = np.concatenate(list(gains)).reshape(len(added), -1)
    return found


def _best(fits: Sequence[Fit]) -> Fit:
    """For each outer fold and voxel, the first of the fits with the least inner loss."""
    losses, r = np.array([fit.loss for fit in fits]), np.array([fit.r for fit in fits])
    return Fit(losses.min(axis=0), np.take_along_axis(r, losses.argmin(axis=0)[None], axis=0)[0])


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
