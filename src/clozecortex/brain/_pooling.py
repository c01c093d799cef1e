"""From a row a word to a row a scan."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from clozecortex._io.errors import InputError, suggest

Pool = str | Callable[[pd.DataFrame], pd.DataFrame]
_PHRASES = {
    "sum": "summed within each scan",
    "mean": "averaged within each scan",
    "last": "taken from the last word of each scan",
}


def pooled(vectors: np.ndarray, scans: np.ndarray, n_scans: int, pool: Pool = "sum") -> np.ndarray:
    """(n_words, n_features) to (n_scans, n_features)."""
    by_word = pd.DataFrame(vectors.astype(float), pd.Index(scans, name="scan"))
    if isinstance(pool, str) and pool not in _PHRASES:
        raise InputError(f"There is no pooling '{pool}'. {suggest(pool, _PHRASES)}")
    by_scan = by_word.groupby("scan").agg(pool) if isinstance(pool, str) else pool(by_word)
    return by_scan.reindex(range(n_scans), fill_value=0).to_numpy(float, copy=True)


def describe_pooling(pool: Pool) -> str:
    """Say how a function pools the words of a scan, by trying it on made-up numbers.

    Parameters
    ----------
    pool : str or callable
        As for `scan_features`.

    Returns
    -------
    str
        A phrase for the methods.

    Examples
    --------
    >>> brain.describe_pooling(lambda words: words.groupby("scan").mean())
    'averaged within each scan'
    """
    vectors, scans = np.array([[1], [9], [4], [2], [7]]), np.array([0, 0, 0, 1, 1])
    found = pooled(vectors, scans, 2, pool)
    for name, phrase in _PHRASES.items():
        if np.array_equal(found, pooled(vectors, scans, 2, name)):
            return phrase
    return "pooled within each scan by a function of our own"
