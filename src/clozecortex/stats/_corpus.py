"""From a word library, a transcript at a time, to the small tables that are tested."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
import pandas as pd
from statsmodels.stats.multitest import multipletests

from clozecortex.stats._estimate import estimate_table
from clozecortex.stats._means import paired_difference
from clozecortex.stats._words import summarise_words

_ABOUT = ["register", "genre", "text_id", "context"]
# At the sentence level, these have less context than at the two-word level.
_OPENING_WORDS = 2
_BEFORE, _AFTER = 3, 6


def summarise_library(library: Iterable[pd.DataFrame]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Reduce a word library to two small tables, by transcript and context.

    Parameters
    ----------
    library : iterable of DataFrame
        From `language.read_library`.

    Returns
    -------
    transcripts : DataFrame
        As from `summarise_words`. Its column words is "all words" or "without sentence openings".
    boundaries : DataFrame
        Mean surprisal_bits at each offset from a sentence's first word. Its column boundary is "new
        speaker" or "same speaker".
    """
    summaries, boundaries = [], []
    for rows in library:
        # A text of several conversations has the mean number of speakers at its scored words.
        about = {
            "n_speakers": rows["n_speakers"].mean(),
            "transcript_words": rows["n_words"].iloc[0],
        }
        later = rows[rows["place_in_sentence"] >= _OPENING_WORDS]
        for name, part in ("all words", rows), ("without sentence openings", later):
            summary = summarise_words(part, _ABOUT)
            summaries.append(summary.assign(words=name, **about))
        boundaries.append(_around_boundaries(rows).assign(n_speakers=about["n_speakers"]))
    return pd.concat(summaries, ignore_index=True), pd.concat(boundaries, ignore_index=True)


def _around_boundaries(rows: pd.DataFrame) -> pd.DataFrame:
    place, to_end = rows["place_in_sentence"], rows["place_in_sentence"] - rows["sentence_words"]
    after = rows.assign(offset=place, changes=rows["place_in_utterance"] == place)
    before = rows.assign(
        offset=to_end, changes=rows["place_in_utterance"] - rows["utterance_words"] == to_end
    )
    # A conversation's first sentence follows nothing, and its last leads nowhere.
    near = pd.concat(
        [
            after[(place < _AFTER) & (rows["sentences_before"] > 0)],
            before[
                (to_end >= -_BEFORE)
                & (rows["place_in_conversation"] - to_end < rows["conversation_words"])
            ],
        ]
    )
    near["boundary"] = np.where(near["changes"], "new speaker", "same speaker")
    return near.groupby([*_ABOUT, "boundary", "offset"], as_index=False)["surprisal_bits"].mean()


def steps_between_levels(
    transcripts: pd.DataFrame, contexts: list[str], by: list[str]
) -> pd.DataFrame:
    """Test what each step from one level of context to the next saves.

    Parameters
    ----------
    transcripts : DataFrame
        From `summarise_library`.
    contexts : list of str
        The levels, from the least to the most.
    by : list of str
        The columns within whose levels the tests are made.

    Returns
    -------
    DataFrame
        Those columns, step, bits_saved (for each word), low, high, n, and p_holm: the p of a paired
        t test over transcripts, with Holm's correction for the number of steps.
    """
    tables = []
    for names, rows in transcripts.groupby(by, sort=False):
        steps = {
            f"{a} to {b}": paired_difference(
                rows, "mean_surprisal_bits", "context", a, b, "text_id"
            )
            for a, b in pairwise(contexts)
        }
        table = estimate_table(steps, "step", "bits_saved").reindex(
            columns=["step", "bits_saved", "low", "high", "p", "n"]
        )
        if (tested := table["p"].notna()).any():
            table.loc[tested, "p"] = multipletests(table["p"][tested], method="holm")[1]
        labels = pd.DataFrame(dict(zip(by, names, strict=True)), table.index)
        tables.append(labels.join(table.rename(columns={"p": "p_holm"})))
    return pd.concat(tables, ignore_index=True)
