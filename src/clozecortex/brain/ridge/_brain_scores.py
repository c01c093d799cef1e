"""Brain scores of arrays: cross-validated ridge regression from features to voxels."""

from collections.abc import Iterable, Sequence

import numpy as np

from clozecortex._io.cache import content_key, load_cached, store_cached
from clozecortex._io.code import arithmetic, code_key
from clozecortex._io.errors import InputError
from clozecortex._io.progress import progress_bar
from clozecortex.brain._timing import add_delays, choose_delays
from clozecortex.brain.ridge._folds import N_FOLDS, Fold, decompose
from clozecortex.brain.ridge._voxels import fit_voxels

FEWEST_SCANS = 3 * N_FOLDS


def brain_scores(
    features: np.ndarray,
    bold: np.ndarray | Iterable[np.ndarray],
    tr: float = 1.5,
    *,
    delays: Iterable[int] | None = None,
    gap: int = 0,
    scans: Sequence[int] | np.ndarray | None = None,
    run_starts: Sequence[int] = (),
    device: str = "auto",
    cache: bool = True,
) -> np.ndarray:
    """Measure how well features predict each voxel: Pearson's r over five held-out folds.

    The result is that of ``StandardScaler`` and ``RidgeCV(np.logspace(-1, 8, 10),
    alpha_per_target=True)`` on contiguous folds, with r averaged over the folds.

    Parameters
    ----------
    features : ndarray of shape (n_scans, n_features)
        The features, not yet delayed.
    bold : ndarray of shape (n_scans, n_voxels), or an iterable of them
        One listener's signal, or several listeners', which are read one at a time.
    tr : float, default 1.5
        The time between scans, in seconds.
    delays : iterable of int, optional
        How many scans earlier the features are taken. The default is 1 to max(5, ceil(7.5 / tr)).
    gap : int, default 0
        The number of scans on either side of each held-out fold that are left out of training.
    scans : sequence of int, optional
        The scans that `bold` has a row for, if some were dropped. The features keep all theirs.
    run_starts : sequence of int, optional
        The first scan of each run but the first, so that no delay reaches into another run.
    device : str, default "auto"
        As in `load_model`.
    cache : bool, default True
        Reuse and store results in the cache.

    Returns
    -------
    ndarray of shape (n_voxels,) or (n_listeners, n_voxels)
        Each voxel's r. One that is constant or missing in any fold is NaN.

    Examples
    --------
    >>> features, noise = np.random.default_rng(0).normal(size=(2, 300, 1))
    >>> bold = np.c_[np.roll(features, 3) + noise, noise]  # only the first voxel responds
    >>> cc.brain_scores(features, bold, tr=1.5) > 0.5
    array([ True, False])
    """
    features, lags = checked_features(features), choose_delays(tr, delays)
    single = getattr(bold, "ndim", 3) < 3
    rows = checked_scans(scans, len(features))
    design = features, lags, gap, rows, tuple(run_starts)
    shared = content_key(code_key(__name__), arithmetic(), design)
    folds: list[Fold] = []
    scores: list[np.ndarray] = []
    for listener in [bold] if single else bold:
        recording = checked_bold(listener, len(rows))
        if scores and recording.shape[1] != len(scores[0]):
            raise InputError(
                f"Listener {len(scores) + 1} has {recording.shape[1]} voxels and the first has "
                f"{len(scores[0])}. Bring them into one space, or score them one at a time."
            )
        key = content_key(shared, recording) if cache else ""
        result = load_cached("ridge", key) if cache else None
        if result is None:
            folds = folds or decompose(add_delays(features, lags, run_starts)[rows], gap)
            with progress_bar("Fitting", recording.shape[1], "voxel") as bar:
                result = fit_voxels(folds, recording, device, bar.update)[0]
            if cache:
                store_cached("ridge", key, result)
        scores.append(result)
    if not scores:
        raise InputError("bold holds no listener. Give at least one (n_scans, n_voxels) array.")
    return scores[0] if single else np.stack(scores)


def checked_features(features: np.ndarray) -> np.ndarray:
    if isinstance(features, dict):
        raise InputError("features is a dict of layers. Score one at a time: features[8].")
    features = np.asarray(features, dtype=float)
    features = features[:, None] if features.ndim == 1 else features
    if features.ndim != 2 or len(features) < FEWEST_SCANS or not features.size:
        raise InputError(
            f"features has the shape {features.shape}. Give (n_scans, n_features), with at least "
            f"{FEWEST_SCANS} scans."
        )
    if not np.isfinite(features).all():
        raise InputError("features has missing or infinite values. Use 0 for a scan with no words.")
    return features


def checked_scans(scans: Sequence[int] | np.ndarray | None, n_scans: int) -> np.ndarray:
    rows = np.arange(n_scans) if scans is None else np.asarray(scans)
    inside = np.intersect1d(rows, np.arange(n_scans))
    if not np.array_equal(rows, inside) or rows.dtype.kind not in "iu":
        raise InputError(f"Give scans as rising whole numbers, from 0 to {n_scans - 1}.")
    return rows


def checked_bold(bold: object, n_scans: int) -> np.ndarray:
    recording = np.asarray(bold)
    if recording.dtype.kind not in "iuf":
        raise InputError(f"bold holds {recording.dtype} values. Give an array of numbers.")
    if recording.ndim != 2 or len(recording) != n_scans or not recording.size:
        transposed = recording.ndim == 2 and recording.shape[1] == n_scans
        raise InputError(
            f"bold has the shape {recording.shape}, but the features have {n_scans} scans. "
            + ("It looks transposed: pass bold.T." if transposed else "Give (n_scans, n_voxels).")
        )
    return recording
