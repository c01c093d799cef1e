"""Cloze probabilities that stand in a column of a list."""

import math
from statistics import fmean

import pandas as pd

from clozecortex.readers._columns import CLOZE, FRAME, SENTENCE, find_column
from clozecortex.readers._numbers import looks_numeric, shares
from clozecortex.readers.tables._targets import Target, find_targets


def cloze_column(table: pd.DataFrame, source: str) -> list[float]:
    """Empty, if there is no such column or it only names conditions, such as high and low."""
    name = find_column(table, CLOZE)
    cells = table[name].astype(str).fillna("") if name else pd.Series([""])
    return shares(cells, source).tolist() if looks_numeric(cells.str.rstrip("% ")).any() else []


def norms_of_targets(
    targets: list[Target], norms: pd.DataFrame, values: list[float]
) -> list[float]:
    """Norms that list every response give 0 to any other."""
    response = find_column(norms, named="response")
    frames = (
        norms.rename(columns={find_column(norms, SENTENCE + FRAME): "frame"}) if response else norms
    )
    known: dict[tuple[tuple[str, ...], str], list[float]] = {}
    for each in (each for each in find_targets(frames, None, response) if not each.problem):
        known.setdefault(each.key, []).append(values[each.row])
    asked = {before for before, _ in known if response}
    found = (known.get(each.key, [0 if each.key[0] in asked else math.nan]) for each in targets)
    return [
        math.nan if each.problem else fmean(own) for each, own in zip(targets, found, strict=True)
    ]
