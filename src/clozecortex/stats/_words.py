"""From scored words to one row for each transcript."""

import numpy as np
import pandas as pd

from clozecortex.text import KEY


def summarise_words(scores: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """Summarise scored words within each level of some columns.

    Parameters
    ----------
    scores : DataFrame
        From `score_words`.
    by : list of str
        The columns, such as text_id and context.

    Returns
    -------
    DataFrame
        Those columns, n_words, mean_probability, sd_probability, mean_surprisal_bits and perplexity
        (per word).
    """
    table = scores.groupby(by, sort=False, as_index=False).agg(
        n_words=("probability", "count"),
        mean_probability=("probability", "mean"),
        sd_probability=("probability", "std"),
        mean_surprisal_bits=("surprisal_bits", "mean"),
    )
    return table.assign(perplexity=np.exp2(table["mean_surprisal_bits"]))


def equal_sets(scores: pd.DataFrame, column: str, over: str, seed: int = 0) -> pd.DataFrame:
    """Keep equally many words from each of a unit's sets, chosen at random.

    The SD of a few skewed values is too low on average, so SDs can be compared only between sets of
    one size. A unit that has under two words in any set is left out.

    Parameters
    ----------
    scores : DataFrame
        From `score_words`. A word keeps or loses all of its contexts together.
    column : str
        The column that names each word's set. A word with a blank there is left out.
    over : str
        The column that names the units, such as people.
    seed : int, default 0
        Seeds the random numbers, so that a run can be repeated.

    Returns
    -------
    DataFrame
        The rows that are kept.
    """
    words = scores.dropna(subset=column).drop_duplicates(KEY).sample(frac=1, random_state=seed)
    counts = pd.crosstab(words[over], words[column])
    fewest = counts.min(axis=1) if counts.shape[1] > 1 else pd.Series(0, counts.index)
    n_kept = words[over].map(fewest.where(fewest >= 2, 0))
    return scores.merge(words.loc[words.groupby([over, column]).cumcount() < n_kept, KEY])
