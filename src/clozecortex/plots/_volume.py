"""Maps in a volume."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.cm import ScalarMappable
from matplotlib.figure import Figure

from clozecortex.plots._theme import new_figure
from clozecortex.readers import Regions

_HEIGHTS = np.linspace(0.28, 0.84, 6)  # as shares of the brain's height


def plot_slices(
    maps: Mapping[str, pd.Series], regions: Regions, label: str, scale: ScalarMappable
) -> Figure:
    """A row of axial slices for each map, seen from above."""
    import nibabel

    assert regions.volume
    atlas = nibabel.Nifti1Image(regions.volume.places, regions.volume.affine, dtype=np.int32)
    atlas = nibabel.as_closest_canonical(atlas)
    places = np.asarray(atlas.dataobj)
    x, y, z = (np.unique(along) for along in np.nonzero(places >= 0))
    places, sizes = places[x[0] : x[-1] + 1, y[0] : y[-1] + 1], atlas.header.get_zooms()
    with new_figure(7.6, 0.9 + 1.85 * len(maps)) as figure:
        grid = figure.subplots(len(maps), len(_HEIGHTS), squeeze=False)
        for row, (title, values) in zip(grid, maps.items(), strict=True):
            colours = scale.to_rgba(values.reindex(regions.names).to_numpy(float))
            # Place -1, outside the brain, picks the transparent colour at the end.
            colours = np.vstack([colours, np.zeros(4)])
            for axes, level in zip(row, z[(_HEIGHTS * len(z)).astype(int)], strict=True):
                image = colours[places[:, :, level].T]
                axes.imshow(image, origin="lower", aspect=sizes[1] / sizes[0], interpolation="none")
                height = f"{atlas.affine[2, 2] * level + atlas.affine[2, 3]:z.0f}".replace("-", "−")
                axes.text(
                    0.5,
                    -0.02,
                    f"z = {height}",
                    ha="center",
                    va="top",
                    size="small",
                    transform=axes.transAxes,
                )
                axes.axis("off")
            row[0].text(0, 1, "L", va="top", size="small", transform=row[0].transAxes)
            row[0].text(0, 1.05, title, transform=row[0].transAxes, in_layout=False)
        figure.get_layout_engine().set(hspace=0.12, wspace=0, rect=(0, 0, 1, 0.94))  # type: ignore
        figure.colorbar(scale, ax=grid, location="bottom", shrink=0.4, aspect=25, label=label)
    return figure
