"""Cells as numbers, shares, or yes and no."""

from pathlib import Path

import numpy as np
import pandas as pd

from clozecortex._io.doubts import doubt
from clozecortex._io.errors import InputError

_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none"}


def is_missing(cells: pd.Series) -> pd.Series:
    return cells.str.lower().isin(_MISSING)


def looks_numeric(cells: pd.Series) -> pd.Series:
    return cells.str.fullmatch(r"[-+−]?[.,]?\d[\d., ]*(?:[eE][-+−]?\d+)?")


def numbers(cells: pd.Series, path: Path | str) -> pd.Series:
    """A column as floats. Decimal commas are read, and the usual marks for "missing" are NaN."""
    present = ~is_missing(cells)
    plain = cells.where(present, "").str.normalize("NFKC").str.replace("−", "-")
    # "1,200" is a decimal only if the column's other cells show that it has decimal commas.
    grouped = {mark: plain.str.fullmatch(rf"-?[1-9]\d{{0,2}}\{mark}\d{{3}}") for mark in ",."}
    commas = (plain.str.fullmatch(r"-?[\d. ]*,\d+") & ~grouped[","]).any()
    unclear = grouped["." if commas else ","] | _thousands_among_whole(plain, grouped["."])
    if unclear.any():
        raise InputError(
            f"{path}, line {unclear.idxmax()}: {cells.name} is '{cells[unclear].iloc[0]}', which "
            "may be thousands or a decimal. Write numbers with a decimal point and no thousands "
            "mark."
        )
    plain = plain.mask(plain.str.fullmatch(r"-?\d{1,3}(,\d{3})+\.\d+"), plain.str.replace(",", ""))
    plain = plain.mask(plain.str.fullmatch(r"-?\d{1,3}(\.\d{3})+,\d+"), plain.str.replace(".", ""))
    plain = plain.mask(
        plain.str.fullmatch(r"-?\d{1,3}( \d{3})+([.,]\d+)?"), plain.str.replace(" ", "")
    )
    values = pd.to_numeric(plain.str.replace(",", "."), errors="coerce")
    if (bad := present & ~np.isfinite(values.astype(float))).any():
        raise InputError(
            f"{path}, line {bad.idxmax()}: {cells.name} is '{cells[bad].iloc[0]}', which is not a "
            "number. Correct it, or leave the cell empty."
        )
    return values.astype(float)


def _thousands_among_whole(plain: pd.Series, grouped: pd.Series) -> pd.Series:
    """Marks 1.250 where the other cells are whole numbers, and nearer to 1250 than to 1.25."""
    whole = plain.str.fullmatch(r"-?\d+")
    if not whole.any() or not grouped.any() or not (whole | grouped | (plain == "")).all():
        return pd.Series(False, plain.index)
    sizes = pd.to_numeric(plain.where(plain != "")).abs()
    return grouped & (sizes[whole & (sizes > 0)].median() > sizes[grouped].min() * 1000**0.5)


def yes_or_no(cells: pd.Series, path: Path) -> pd.Series:
    """A column as booleans. An empty cell is no."""
    yes = cells.str.lower().isin(["yes", "y", "true", "1", "x"])
    if (bad := ~yes & ~cells.str.lower().isin(["no", "n", "false", "0", ""])).any():
        raise InputError(f"{path}, line {bad.idxmax()}: {cells.name} must be yes or no.")
    return yes


def shares(cells: pd.Series, path: Path | str) -> pd.Series:
    """A column of shares from 0 to 1, which may all be written as percentages."""
    values, signed = numbers(cells.str.rstrip("% "), path), cells.str.endswith("%")
    if signed.any() or values.max() > 1:
        small = ~signed & values.between(0, 1, "neither")
        if small.sum() >= max((values >= 1).sum(), 1):
            raise InputError(
                f"In {path}, {cells.name} has both shares (row {small.idxmax()}) and percentages "
                f"(row {values.idxmax()}). Write them all in one way."
            )
        if not signed.any():
            doubt("The column {name} was read as percentages.", name=cells.name)
        values /= 100
    if (bad := (values < 0) | (values > 1)).any():
        raise InputError(f"{path}, row {bad.idxmax()}: give {cells.name} as a share or percentage.")
    return values
