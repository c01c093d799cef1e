"""Scores as images that any viewer opens."""

from typing import Any

import numpy as np
import pandas as pd

from clozecortex._io.errors import InputError
from clozecortex.brain._recordings import Recording
from clozecortex.readers import Layout, Regions


def map_images(
    values: pd.Series | np.ndarray, regions: Regions, recording: Recording | None = None
) -> dict[str, Any]:
    """Paint scores onto the volume or the surface that they came from.

    Parameters
    ----------
    values : Series or ndarray
        A value for each region's name, or for each voxel of `recording`.
    regions : Regions
        Such as `Scores.regions`.
    recording : Recording, optional
        The recording whose voxels were scored.

    Returns
    -------
    dict of nibabel images
        Under the endings of their files: ".nii.gz", or "_hemi-L.func.gii" and "_hemi-R.func.gii".
        Whatever has no score is NaN. It is empty for data with no known place, such as a matrix.

    Examples
    --------
    >>> (story, _), _ = datasets.load_stories("sample", lm, subjects=["simulated 1"])
    >>> scores = pd.Series(0.1, index=story.regions.names)
    >>> list(brain.map_images(scores, story.regions))
    ['_hemi-L.func.gii', '_hemi-R.func.gii']
    """
    from nibabel import Nifti1Image, gifti

    layout = regions.volume if regions.vertices is None else Layout(regions.vertices)
    if recording is None:
        flat = pd.Series(values).reindex(regions.names).to_numpy(float)
        if np.isnan(flat).all() and np.isfinite(values).any():
            raise InputError("Index the values by the regions' names, or give their recording.")
    elif len(flat := np.asarray(values, float)) != recording.bold.shape[1]:
        raise InputError(f"There are {len(flat)} values. Give one for each voxel of the recording.")
    elif recording.layout:
        layout = recording.layout
    else:
        flat = pd.Series(flat).groupby(recording.regions).mean().reindex(range(len(regions.names)))
    if layout is None:
        return {}
    painted = layout.painted(flat)
    if layout.affine is not None:
        return {".nii.gz": Nifti1Image(painted, layout.affine)}
    return {
        f"_hemi-{side[0]}.func.gii": gifti.GiftiImage(
            meta=gifti.GiftiMetaData(AnatomicalStructurePrimary=f"Cortex{side}"),
            darrays=[gifti.GiftiDataArray(half)],
        )
        for side, half in zip(("Left", "Right"), painted, strict=True)
    }
