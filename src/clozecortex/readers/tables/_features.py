"""A user's own features of a story, by word or by scan."""

from pathlib import Path

import numpy as np
import pandas as pd

from clozecortex._io.errors import InputError
from clozecortex.readers._columns import fitting
from clozecortex.readers._numbers import numbers
from clozecortex.readers._source import Source
from clozecortex.readers._tables import read_table
from clozecortex.readers.imaging._matrices import read_matrix
from clozecortex.text import COLUMNS, OPTIONAL, bare


def read_feature_table(
    path: Path, words: pd.Series, n_scans: int, story: str
) -> tuple[np.ndarray, bool]:
    """The numbers, and whether they have a row for each word."""
    source, n_words = Source(path), len(words)
    tops = [] if path.suffix == ".npy" else [rows[0][1] for rows in source.readings() if rows]
    if by_word := any(fitting(top, named="word") for top in tops):
        values = _by_word(source, words, story)
    else:
        values = np.asarray(read_matrix(path)[0], float)
    if not np.isfinite(values).all():
        row = np.flatnonzero(~np.isfinite(values).all(axis=1))[0] + 1
        raise InputError(f"Row {row} of {path} has a missing value. Fill it in, as with the mean.")
    if not by_word and (len(values) == n_words) == (len(values) == n_scans):
        raise InputError(
            f"{path} has {len(values)} rows, and '{story}' has {n_words} words and "
            f"{n_scans} scans. Give a row for each scan, or a row for each word under a "
            "column named word."
        )
    return values, by_word or len(values) == n_words


def _by_word(source: Source, words: pd.Series, story: str) -> np.ndarray:
    table = read_table(source, {}, ["word"])
    heard = [*words.map(bare), "the story's end"]
    for line, word, expected in zip(table.index, table["word"], heard, strict=False):
        if bare(word) != expected:
            raise InputError(
                f"{source.path}, line {line}: '{word}' stands where the transcript has "
                f"'{expected}'. Give a row for each word, as `clozecortex score` lists them."
            )
    features = [name for name in table if name not in (*COLUMNS, *OPTIONAL)]
    if len(table) < len(words) or not features:
        raise InputError(
            f"{source.path} has {len(table)} words and {len(features)} columns of features. Give "
            f"numbers for each of the {len(words)} words of '{story}'."
        )
    return np.column_stack([numbers(table[name], source.path) for name in features])
