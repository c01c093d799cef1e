"""BOLD files of any known format, read as a matrix whose columns belong to regions."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from clozecortex._io.cache import content_key
from clozecortex._io.doubts import doubt
from clozecortex._io.errors import InputError
from clozecortex.readers._numbers import numbers
from clozecortex.readers._tables import read_table
from clozecortex.readers.imaging import _regions as atlases
from clozecortex.readers.imaging._bids_names import entities
from clozecortex.readers.imaging._matrices import MATRIX_SUFFIXES, read_matrix
from clozecortex.readers.imaging._regions import Layout, Regions, layout_of

# More columns than this, with no atlas, are voxels: too many to test and plot one by one.
_MOST_REGIONS = 2000
_VOLUME_ATLASES = {"shen268": "MNI"}
_LEFT = re.compile(r"(?<=hemi-)L|(?<=[._])L(?=\.)|(?<![a-zA-Z])l(?=h[._])")
_RIGHT = re.compile(r"(?<=hemi-)R|(?<=[._])R(?=\.)|(?<![a-zA-Z])r(?=h[._])")


@dataclass(frozen=True)
class Bold:
    values: np.ndarray  # (n_scans, n_columns)
    columns: np.ndarray  # each column's place in `regions`
    regions: Regions
    layout: Layout | None = None  # of the columns, if they are not the regions themselves
    voxels_key: str = ""  # tells apart two sets of voxels that are equally large


Atlas = Path | str | None  # a file, or the name of one of ours
Atlases = Callable[[str], Regions]


def bold_format(path: Path) -> str:
    name = path.name.lower()
    formats = {
        (".dtseries.nii", ".ptseries.nii"): "CIFTI",
        (".nii", ".nii.gz"): "NIfTI",
        (".gii",): "GIFTI",
        MATRIX_SUFFIXES: "matrix",
    }
    for endings, kind in formats.items():
        if name.endswith(endings):
            return kind
    raise InputError(f"Cannot read {path}. Give BOLD as GIFTI, CIFTI, NIfTI, .npy or .tsv.")


def both_hemispheres(path: Path) -> list[Path]:
    """The left and the right file, if this is one of such a pair; else the file alone."""
    if not (_LEFT.search(path.name) or _RIGHT.search(path.name)) or not path.name.endswith(
        (".gii", ".annot")
    ):
        return [path]
    left = _RIGHT.sub(lambda side: "L" if side[0] == "R" else "l", path.name)
    right = _LEFT.sub(lambda side: "R" if side[0] == "L" else "r", left)
    return [path.with_name(left), path.with_name(right)]


def count_scans(path: Path) -> int:
    import nibabel

    kind = bold_format(path)
    if kind in ("matrix", "GIFTI"):
        return len(read_matrix(path)[0] if kind == "matrix" else read_gifti(path))
    with _reading(path):
        shape = nibabel.load(path).shape
    if kind == "NIfTI" and len(shape) != 4:
        raise InputError(f"{path} has the shape {shape}. Give a 4D image, with a volume a scan.")
    return int(shape[0] if kind == "CIFTI" else shape[3])


def read_bold(path: Path, mask: Path | None, atlas: Atlas, named: Atlases) -> Bold:
    """GIFTI on an fsaverage mesh that comes with no atlas gets that of Destrieux."""
    kind = bold_format(path)
    if (mask and kind != "NIfTI") or (atlas and kind == "matrix"):
        raise InputError(f"A mask is for NIfTI, and an atlas for images. Remove it for {path}.")
    if kind == "matrix":
        values, names = read_matrix(path)
        return _by_column(values, names)
    known = named(atlas) if isinstance(atlas, str) else atlas
    if isinstance(known, Regions):
        on_fsaverage = kind == "GIFTI" and "fsaverage" in path.name
        if not (kind == "NIfTI" if known.volume else on_fsaverage):
            space = "NIfTI in MNI space" if known.volume else "GIFTI with fsaverage in its name"
            raise InputError(
                f"The atlas {atlas} is for {space}, and {path} is not. Choose another."
            )
    if kind == "GIFTI":
        return _surface(path, known, named)
    with _reading(path):
        if kind == "CIFTI":
            return _cifti(path, known if isinstance(known, Path) else None)
        return _volume(path, mask, known)


def check_space(path: Path, mask: Path | None, atlas: Atlas) -> None:
    """Refuse a mask or an atlas of another space, since nilearn lays any volume over any other."""
    if bold_format(path) != "NIfTI":
        return
    own = space_of(path)
    for other in mask, atlas:
        space = space_of(other) if isinstance(other, Path) else _VOLUME_ATLASES.get(other or "")
        if own and space and own != space:
            raise InputError(
                f"{path.name} is in the space {own}, and {other} in {space}. Give BOLD, mask and "
                "atlas in one space, such as fMRIPrep's space-MNI152NLin2009cAsym."
            )
    if atlas in _VOLUME_ATLASES and not own:
        doubt(
            "The atlas is in MNI space, and the name of a BOLD file does not say that it is too. "
            "If it is not, the regions are wrong. If it is, put space-MNI in the file's name."
        )


def space_of(path: Path) -> str:
    """As the file's name says; empty if it does not. The adult MNI templates count as one."""
    if named := entities(f"{path.name.partition('.')[0]}_").get("space"):
        return "MNI" if re.match(r"MNI(?!Infant|Pediatric)", named) else named
    # BIDS gives no space to a scan that is still in the scanner's.
    return "native" if re.fullmatch(r"sub-.+_bold\.nii(\.gz)?", path.name) else ""


@contextmanager
def _reading(path: Path, shown: str = "") -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:  # nibabel fails on a damaged file with whatever it hits first
        cause = type(error).__name__ if shown else error
        raise InputError(
            f"{shown or path} is cut short, damaged or of another kind ({cause}). Get it again."
        ) from error


def read_gifti(path: Path, shown: str = "") -> np.ndarray:
    """(n_scans, n_vertices). `shown` stands for the path in an error."""
    import nibabel

    with _reading(path, shown):
        arrays = [array.data for array in nibabel.GiftiImage.from_filename(path).darrays]
        values = arrays[0].T if len(arrays) == 1 else np.stack(arrays)
        return values.reshape(len(values), -1) if values.ndim > 1 else values[None]


def on_surface(hemispheres: list[np.ndarray], regions: Regions, shown: object) -> Bold:
    """Both hemispheres' vertices that lie in a region. A coarser mesh takes the first labels."""
    assert regions.vertices is not None
    shapes = {values.shape for values in hemispheres}
    n_vertices = hemispheres[0].shape[1]
    nested = [10 * 4**order + 2 for order in range(8)]
    fits = n_vertices == regions.vertices.shape[1] or {n_vertices, regions.vertices.shape[1]} <= {
        *nested
    }
    if len(hemispheres) != 2 or len(shapes) > 1 or not fits:
        raise InputError(
            f"{shown} has hemispheres of {[values.shape for values in hemispheres]} scans and "
            f"vertices, and its atlas two of {regions.vertices.shape[1]}. Give matching files."
        )
    labels = regions.vertices[:, :n_vertices]
    inside = [np.flatnonzero(side >= 0) for side in labels]
    values = np.hstack([values[:, kept] for values, kept in zip(hemispheres, inside, strict=True)])
    return Bold(values, labels[labels >= 0], regions, layout_of(labels >= 0))


def _as_one(values: np.ndarray) -> Bold:
    return Bold(values, np.zeros(values.shape[1], int), Regions(("all voxels",)))


def _by_column(values: np.ndarray, names: list[str]) -> Bold:
    if values.shape[1] > _MOST_REGIONS:
        return _as_one(values)
    names = names or [f"column {number}" for number in range(values.shape[1])]
    return Bold(values, np.arange(len(names)), Regions(tuple(names)))


def _surface(path: Path, atlas: Path | Regions | None, named: Atlases) -> Bold:
    hemispheres = [read_gifti(side) for side in both_hemispheres(path)]
    if len({len(values) for values in hemispheres}) > 1:
        raise InputError(f"The hemispheres of {path} differ in their scans. Export them again.")
    on_fsaverage = "fsaverage" in path.name and len(hemispheres) == 2
    if not atlas and not on_fsaverage:
        shape = len(hemispheres), hemispheres[0].shape[1]
        alike = len(hemispheres) == 2 and hemispheres[1].shape[1] == shape[1]
        layout = layout_of(np.ones(shape, bool)) if alike else None
        return replace(_by_column(np.hstack(hemispheres), []), layout=layout)
    if isinstance(atlas, Path):
        if len(sides := both_hemispheres(atlas)) != 2:
            raise InputError(
                f"{atlas} needs a twin. Name the two lh.* and rh.*, or hemi-L and hemi-R."
            )
        atlas = atlases.surface_regions([atlases.read_labels(side) for side in sides])
    bold = on_surface(hemispheres, atlas or named("destrieux"), path)
    # Maps are drawn on fsaverage, so regions on any other mesh get none.
    return bold if on_fsaverage else replace(bold, regions=Regions(bold.regions.names))


def _cifti(path: Path, atlas: Path | None) -> Bold:
    import nibabel

    image = nibabel.load(path)
    values, axis = image.get_fdata(dtype=np.float32), image.header.get_axis(1)
    if isinstance(axis, nibabel.cifti2.ParcelsAxis):
        return _by_column(values, list(map(str, axis.name)))
    if atlas:
        labelled = nibabel.load(atlas)
        table = labelled.header.get_axis(0).label[0]
        names = [table[key][0] if key in table else "???" for key in range(max(table) + 1)]
        labels, _ = atlases.without_wall(labelled.get_fdata()[0].astype(int), names)
        # An atlas often has vertices that the data lacks, so columns are matched by place.
        at = dict(zip(_places(labelled.header.get_axis(1)), labels, strict=True))
        labels = np.array([at.get(place, -1) for place in _places(axis)])
    else:
        structures, labels = np.unique(axis.name, return_inverse=True)
        names = [name.removeprefix("CIFTI_STRUCTURE_").replace("_", " ") for name in structures]
    found, columns = np.unique(labels[labels >= 0], return_inverse=True)
    regions, inside = Regions(tuple(names[key] for key in found)), labels >= 0
    voxels_key = content_key(axis.vertex[inside], axis.voxel[inside])
    return Bold(values[:, inside], columns, regions, voxels_key=voxels_key)


def _places(axis: Any) -> list[tuple[Any, ...]]:
    return list(zip(axis.name, axis.vertex, map(tuple, axis.voxel), strict=True))


def _volume(path: Path, mask: Path | None, atlas: Path | Regions | None) -> Bold:
    from nibabel import Nifti1Image
    from nilearn.image import get_data
    from nilearn.maskers import NiftiLabelsMasker, NiftiMasker

    if not atlas and not mask:
        raise InputError(f"{path} needs a mask or an atlas. Add that column to the study table.")
    if not atlas:
        masker = NiftiMasker(mask, standardize=None, reports=False)
        bold = _as_one(masker.fit_transform(path))
        inside, affine = get_data(masker.mask_img_) > 0, masker.mask_img_.affine
        key = content_key(inside, affine.round(3) + 0)  # adding 0 makes -0 and 0 alike
        return replace(bold, layout=layout_of(inside, affine), voxels_key=key)
    regions = atlas if isinstance(atlas, Regions) else _volume_regions(atlas)
    assert regions.volume
    labels = Nifti1Image(regions.volume.places + 1, regions.volume.affine, dtype=np.int32)
    masker = NiftiLabelsMasker(labels, mask_img=mask, standardize=None, reports=False)
    signals = masker.fit_transform(path)
    # A label that resampling or the mask removes must not shift the others.
    kept = [int(label) - 1 for key, label in masker.region_ids_.items() if key != "background"]
    values = np.full((len(signals), len(regions.names)), np.nan, np.float32)
    values[:, kept] = signals
    return (
        Bold(values, np.arange(len(regions.names)), regions)
        if len(kept) <= _MOST_REGIONS
        else _as_one(values)
    )


def _volume_regions(atlas: Path) -> Regions:
    """As BIDS has it, a table of the same name may describe each index."""
    from nilearn.image import get_data, load_img

    image = load_img(atlas)
    data = get_data(image).reshape(image.shape[:3])
    labels = np.unique(data[data != 0])
    places = np.where(data != 0, np.searchsorted(labels, data), -1).astype(np.int32)
    names, described = tuple(f"label {label:g}" for label in labels), tuple[str, ...]()
    if (
        sidecar := atlas.with_name(re.sub(r"\.nii(\.gz)?$", ".tsv", atlas.name))
    ).suffix == ".tsv" and sidecar.is_file():
        table = read_table(sidecar, {"index": ("id",), "name": ("label",)}, ["index", "name"])
        known = dict(zip(numbers(table["index"], sidecar), table["name"], strict=True))
        described = tuple(known.get(label, name) for label, name in zip(labels, names, strict=True))
    return Regions(names, descriptions=described, volume=Layout(places, image.affine))
