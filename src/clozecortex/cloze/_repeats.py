"""One person's answers that stand in a file more than once, as when rows are pasted twice."""

import pandas as pd

_QUESTION = ["item", "text_id", "position", "word", "text"]


def repeated_rows(table: pd.DataFrame) -> tuple[pd.Series, str]:
    """Which rows are copies of an earlier one, and a note on what was found, if anything was.

    `table` is a long table or an export, as text. Without participants, copies cannot be told from
    people who agree.
    """
    if "participant" not in table:
        return pd.Series(False, table.index), ""
    # An export's participants are named by their row, which a copy does not share.
    named = table.assign(participant=table.get("submission", table["participant"]))
    named = named[named["participant"] != ""]
    person = [name for name in ("participant", "list") if name in named]
    question = person + [name for name in _QUESTION if name in named]
    trial = question + [name for name in ("response", "trial", "rt") if name in named]
    # A column of row numbers makes copies differ. They show by never differing in anything else.
    differs = named.duplicated(question) & ~named.duplicated(trial)
    steady = ~differs.groupby([named[name] for name in person]).transform("any")
    copies = named.duplicated() | (named.duplicated(trial) & steady)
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
            f"more than once, and those {again.sum():,} further answers are all counted. If they "
            "took the task twice, remove one attempt."
        )
    return copies.reindex(table.index, fill_value=False), note
