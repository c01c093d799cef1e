"""A user's own features, by word or by scan."""

from pathlib import Path

import numpy as np

from clozecortex._io.errors import InputError
from clozecortex._io.headers import column_name
from clozecortex._io.source import Source
from clozecortex._io.tables import numbers, read_table
from clozecortex.brain._features import word_rate
from clozecortex.brain._matrices import read_matrix
from clozecortex.brain._recordings import Story
from clozecortex.text._spelling import bare
from clozecortex.text._table import COLUMNS, OPTIONAL


def read_features(path: str | Path, story: Story) -> np.ndarray:
    """Read features of your own, such as loudness or another model's activations.

    Parameters
    ----------
    path : str or Path
        A .npy file or a table of numbers, with a row for each of the story's words or for each of
        its scans. A column ``word`` is checked against the story, and the word table's other
        columns are not features. ``{story}`` in the path stands for the story's name.
    story : Story
        A story, from `datasets.load_stories`.

    Returns
    -------
    ndarray of shape (n_scans, n_features)
        Words' features are summed within each scan.
    """
    path = Path(str(path).replace("{story}", story.name)).expanduser()
    source, n_words = Source(path), len(story.words)
    tops = [] if path.suffix == ".npy" else [rows[0][1] for rows in source.readings() if rows]
    if by_word := any("word" in map(column_name, top) for top in tops):
        values = _by_word(source, story)
    else:
        values = np.asarray(read_matrix(path)[0], float)
    if not np.isfinite(values).all():
        row = np.flatnonzero(~np.isfinite(values).all(axis=1))[0] + 1
        raise InputError(f"Row {row} of {path} has a missing value. Fill it in, as with the mean.")
    if not by_word and (len(values) == n_words) == (len(values) == story.n_scans):
        raise InputError(
            f"{path} has {len(values)} rows, and '{story.name}' has {n_words} words and "
            f"{story.n_scans} scans. Give a row for each scan, or a row for each word under a "
            "column named word."
        )
    return word_rate(story, values) if by_word or len(values) == n_words else values


def _by_word(source: Source, story: Story) -> np.ndarray:
    table = read_table(source, {}, ["word"])
    heard = [*story.words["word"].map(bare), "the story's end"]
    for line, word, expected in zip(table.index, table["word"], heard, strict=False):
        if bare(word) != expected:
            raise InputError(
                f"{source.path}, line {line}: '{word}' stands where the transcript has "
                f"'{expected}'. Give a row for each word, as `clozecortex score` lists them."
            )
    features = [name for name in table if name not in (*COLUMNS, *OPTIONAL)]
    if len(table) < len(story.words) or not features:
        raise InputError(
            f"{source.path} has {len(table)} words and {len(features)} columns of features. Give "
            f"numbers for each of the {len(story.words)} words of '{story.name}'."
        )
    return np.column_stack([numbers(table[name], source.path) for name in features])
