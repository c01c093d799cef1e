"""BOLD as a scans × regions matrix: a .npy file, or text with an optional row of names."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from clozecortex._io.errors import InputError
from clozecortex.readers._files import read_text
from clozecortex.readers._numbers import is_missing, numbers

MATRIX_SUFFIXES = (".npy", ".tsv", ".csv", ".txt", ".1d")


def read_matrix(path: Path) -> tuple[np.ndarray, list[str]]:
    """The (n_scans, n_regions) numbers, and the columns' names if the file has them."""
    try:
        if path.suffix.lower() == ".npy":
            bold, names = np.load(path, mmap_mode="r", allow_pickle=False), list[str]()
        else:
            bold, names = _parse(path)
    except InputError:
        raise
    except (OSError, ValueError, EOFError) as error:
        raise InputError(
            f"Cannot read {path} ({error}). Save the BOLD as a scans × regions array of numbers."
        ) from error
    bold = bold[:, None] if bold.ndim == 1 else bold
    if bold.ndim != 2 or bold.dtype.kind not in "iuf":
        raise InputError(f"{path} holds {bold.dtype} {bold.shape}. Save scans × regions numbers.")
    if names and len(set(names)) != bold.shape[1]:
        raise InputError(f"{path} has {bold.shape[1]} columns. Give each a name of its own.")
    return bold, names


def _parse(path: Path) -> tuple[np.ndarray, list[str]]:
    text, afni = read_text(path), path.suffix.lower() == ".1d"
    # A row of empty cells is a censored scan, and keeps its place.
    lines = [line for line in text.split("\n") if line.strip(" ")]
    # AFNI writes comments, and may name each column with a "#" of its own.
    lines = [
        x for x in lines if x.lstrip()[:1] != "#" or re.fullmatch(r"(?:\s*#\w[^\s#]*){2,}\s*", x)
    ] or [""]
    if len(lines) == 1:  # one region's time course, in a row
        lines = lines[0].replace(",", " ").split() or lines
    separator = next((mark for mark in "\t;," if mark in lines[-1]), None)
    cells = np.char.strip(np.loadtxt(lines, str, None, separator, ndmin=2, quotechar='"'))
    top = pd.Series(cells[0])[~is_missing(pd.Series(cells[0]))]
    first = pd.to_numeric(top.str.replace(",", "."), errors="coerce").to_numpy(float)
    # pandas and nilearn name columns by rising whole numbers, which would pass for a first scan.
    whole, steps = np.char.isdigit(cells), np.diff(first)
    numbered = whole[0][top.index].all() and (steps > 0).all() and (len(steps) or 0 in first)
    counting = len(steps) and first[0] <= 1 and (steps == 1).all()
    named = np.isnan(first).any() or (numbered and not afni and (counting or not whole[1:].all()))
    # An empty first name marks a column of row numbers.
    skip = int(named and not cells[0, 0])
    body = cells[int(named) :, skip:]
    rows = np.repeat(np.arange(len(body)) + 1 + named, body.shape[1])
    values = numbers(pd.Series(body.ravel(), rows, name="a cell"), path).to_numpy(copy=True)
    return values.reshape(body.shape), cells[0, skip:].tolist() if named else []


def check_orientation(path: Path, needed: int) -> None:
    """Refuse a matrix that has a column for each of the `needed` scans."""
    if path.suffix.lower() not in MATRIX_SUFFIXES:
        return
    bold, names = read_matrix(path)
    rows_fit, columns_fit = (0.95 * needed <= n <= 2 * needed for n in bold.shape)
    if columns_fit and not names and (not rows_fit or _smoother_along_rows(bold)):
        raise InputError(
            f"{path.name} has the shape {bold.shape} and the story lasts {needed} scans, so it "
            "looks transposed. Save it with a row a scan. If it has that, check the TR, or save it "
            "as .tsv under a row of region names."
        )


def _smoother_along_rows(bold: np.ndarray) -> bool:
    """Whether a row looks much more like a time course than a column does."""
    values = np.nan_to_num(bold - np.nanmean(bold, axis=0))
    values -= values.mean(axis=1, keepdims=True)
    down, across = ((x[1:] * x[:-1]).sum() for x in (values, values.T))
    return bool(across - down > 0.2 * (values**2).sum())
