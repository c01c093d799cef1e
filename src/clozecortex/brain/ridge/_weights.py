"""The fitted model itself, which a brain score does not keep: its weights and its predictions."""

from collections.abc import Iterable, Sequence

import numpy as np

from clozecortex.brain._timing import add_delays, choose_delays
from clozecortex.brain.ridge._brain_scores import checked_bold, checked_features, checked_scans
from clozecortex.brain.ridge._folds import N_FOLDS, decompose
from clozecortex.brain.ridge._voxels import usable_voxels

_BLOCK_VOXELS = 4096


def fit_weights(
    features: np.ndarray,
    bold: np.ndarray,
    tr: float = 1.5,
    *,
    delays: Iterable[int] | None = None,
    gap: int = 0,
    scans: Sequence[int] | np.ndarray | None = None,
    run_starts: Sequence[int] = (),
) -> tuple[np.ndarray, np.ndarray]:
    """Fit the model of `brain_scores`, and return its weights and its held-out predictions.

    Parameters
    ----------
    features : ndarray of shape (n_scans, n_features)
        The features, not yet delayed.
    bold : ndarray of shape (n_scans, n_voxels)
        One listener's signal.
    tr : float, default 1.5
        The time between scans, in seconds.
    delays, gap, scans, run_starts : optional
        As in `brain_scores`.

    Returns
    -------
    weights : ndarray of shape (n_delays, n_features, n_voxels)
        The change in BOLD for one standard deviation of each feature, averaged over the five folds.
        For GPT-2 that takes 15 kB a voxel.
    predictions : ndarray of the shape of `bold`
        Each scan as predicted by the fold that held it out. A voxel with no score has NaN in both.
    """
    features, lags = checked_features(features), choose_delays(tr, delays)
    rows = checked_scans(scans, len(features))
    design, bold = add_delays(features, lags, run_starts)[rows], checked_bold(bold, len(rows))
    usable = usable_voxels(bold)
    weights = np.zeros((design.shape[1], bold.shape[1]), np.float32)
    predictions = np.full(bold.shape, np.nan, np.float32)
    for fold in decompose(design, gap, may_narrow=False):
        seen = design[fold.train]
        scaled = (design - seen.mean(axis=0)) / np.where(
            np.ptp(seen, axis=0) > 0, seen.std(axis=0), 1
        )
        to_weights = scaled[fold.train].T @ fold.basis
        for voxels in np.array_split(np.flatnonzero(usable), bold.shape[1] // _BLOCK_VOXELS + 1):
            train = bold[np.ix_(fold.train, voxels)].astype(float)
            rotated = fold.basis.T @ (train - train.mean(axis=0))
            errors = [
                ((fold.basis * shrinkage / diagonal[:, None] @ rotated) ** 2).sum(axis=0)
                for shrinkage, diagonal in zip(fold.shrinkage.T, fold.diagonal.T, strict=True)
            ]
            own = to_weights @ (rotated * fold.shrinkage[:, np.argmin(errors, axis=0)])
            weights[:, voxels] += own / N_FOLDS
            predictions[np.ix_(fold.test, voxels)] = scaled[fold.test] @ own + train.mean(axis=0)
    weights[:, ~usable] = np.nan
    return weights.reshape(len(lags), features.shape[1], -1), predictions
