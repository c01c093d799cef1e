"""A user's own features, by word or by scan."""

from pathlib import Path

import numpy as np

from clozecortex.brain._features import word_rate
from clozecortex.brain._pooling import Pool
from clozecortex.brain._recordings import Story
from clozecortex.readers import read_feature_table


def read_features(path: str | Path, story: Story, *, pool: Pool = "sum") -> np.ndarray:
    """Read features of your own, such as loudness or another model's activations.

    Parameters
    ----------
    path : str or Path
        A .npy file or a table of numbers, with a row for each of the story's words or for each of
        its scans. A column ``word`` is checked against the story, and the word table's other
        columns are not features. ``{story}`` in the path stands for the story's name.
    story : Story
        A story, from `datasets.load_stories`.
    pool : str or callable, default "sum"
        As for `scan_features`.

    Returns
    -------
    ndarray of shape (n_scans, n_features)
        Words' features are pooled within each scan.
    """
    path = Path(str(path).replace("{story}", story.name)).expanduser()
    values, by_word = read_feature_table(path, story.words["word"], story.n_scans, story.name)
    return word_rate(story, values, pool=pool) if by_word else values
