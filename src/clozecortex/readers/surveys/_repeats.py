"""One person's answers that stand in a file more than once, as when rows are pasted twice."""

import numpy as np
import pandas as pd

from clozecortex.readers._numbers import is_missing

_QUESTION = ["item", "text_id", "position", "word", "text"]
_ANSWER = ["response", "trial", "rt"]


def repeated_rows(table: pd.DataFrame) -> tuple[pd.Series, str]:
    """Which rows are copies of an earlier one, and a note on what was found, if anything was.

    `table` is a long table or an export, as text. Without participants, copies cannot be told from
    people who agree.
    """
    if "participant" not in table:
        return pd.Series(False, table.index), ""
    # An export's participants are named by their row, which a copy does not share.
    named = table.assign(participant=table.get("submission", table["participant"]))
    named = named[~is_missing(named["participant"].astype(str))]
    person = [name for name in ("participant", "list") if name in named]
    question = person + [name for name in _QUESTION if name in named]
    # A column that never repeats, such as one of row numbers, would hide every copy.
    answer = [name for name in named if name in (*question, *_ANSWER) or not named[name].is_unique]
    alike = named.groupby(answer)["response"]
    n_alike, who = alike.transform("size"), [named[name] for name in person]
    # Whoever gives one prompt two answers may be several people under one label, who will often
    # agree. Their rows are copies only if every one of them stands there equally many times over.
    differs = (named.duplicated(question) & ~named.duplicated(answer)).groupby(who).transform("any")
    n_pasted = n_alike.groupby(who).transform(np.gcd.reduce).where(differs, n_alike)
    copies = alike.cumcount() >= n_alike // n_pasted
    again = named[~copies].duplicated(question)
    note = ""
    if copies.any():
        note += (
            f" {copies.sum():,} answers of {named['participant'][copies].nunique()} participant(s) "
            "are copies of earlier rows, and are counted once."
        )
    if again.any():
        note += (
            f" {named['participant'][~copies][again].nunique()} participant(s) answered a prompt "
            f"more than once, and those {again.sum():,} further answers are all counted. Remove "
            "a second attempt at the task, or give different people different ids."
        )
    return copies.reindex(table.index, fill_value=False), note
