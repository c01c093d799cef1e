"""Removing drift and confounds from one run, and measuring its quality."""

import math
from functools import partial

import numpy as np

from clozecortex._io.errors import InputError
from clozecortex.brain.ridge._voxels import usable_voxels
from clozecortex.readers import Confounds

HIGH_PASS_SECONDS = 128

# Below this ratio of mean to deviation, the data has had its mean removed.
_LOWEST_TSNR = 5
_HEAD_RADIUS_MM = 50
_BLOCK_VOXELS = 8192


def clean_run(
    bold: np.ndarray, tr: float, confounds: Confounds | None = None
) -> tuple[np.ndarray, float]:
    """The kept scans, without the confounds and the cosines slower than 128 s; and their tSNR.

    Drift and confounds go in one projection, so that neither brings the other back. Temporal SNR
    is the median over voxels of mean / SD, with only the drift removed.
    """
    from nilearn.signal import clean, create_cosine_drift

    confounds = confounds or Confounds(np.empty((len(bold), 0)), np.ones(len(bold), bool))
    drift = create_cosine_drift(1 / HIGH_PASS_SECONDS, np.arange(len(bold)) * tr)[confounds.kept]
    nuisance = np.c_[drift, confounds.regressors[confounds.kept]]
    if (rank := np.linalg.matrix_rank(nuisance)) > len(nuisance) / 2:
        raise InputError(
            f"A run keeps {len(nuisance)} scans, too few to remove {rank} regressors "
            "from. Choose lighter confounds, or leave the run out."
        )
    # The cosines go in as confounds: nilearn's own filter is dropped if a confound resembles one.
    remove = partial(clean, detrend=False, standardize=None, filter=False)
    cleaned, ratios = np.empty((len(drift), bold.shape[1]), np.float32), []
    for start in range(0, bold.shape[1], _BLOCK_VOXELS):
        block = bold[:, start : start + _BLOCK_VOXELS][confounds.kept].astype(float)
        # Filtering would turn a stretch with no signal into a plausible one.
        block[:, ~usable_voxels(block)] = np.nan
        mean = block.mean(axis=0)
        ratios.append(mean / remove(block, confounds=drift).std(axis=0))
        cleaned[:, start : start + _BLOCK_VOXELS] = remove(block - mean, confounds=nuisance)
    finite = np.concatenate([ratio[np.isfinite(ratio)] for ratio in ratios])
    tsnr = float(np.median(finite)) if len(finite) else math.nan
    return cleaned, tsnr if tsnr >= _LOWEST_TSNR else math.nan


def framewise_displacement(motion: np.ndarray) -> float:
    """The mean over scans, in mm, from three translations (mm) and three rotations (radians)."""
    steps = np.abs(np.diff(motion, axis=0)) * np.repeat([1, _HEAD_RADIUS_MM], 3)
    return float(steps.sum(axis=1).mean())
