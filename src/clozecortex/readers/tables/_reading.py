"""A table of what readers did at each word, by trial or averaged."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from clozecortex._io.doubts import Shareable, at_lines, doubt
from clozecortex._io.errors import InputError, suggest
from clozecortex.readers._account import Account, accounted
from clozecortex.readers._checks import check_unused
from clozecortex.readers._columns import (
    CLOZE,
    CONDITION,
    FRAME,
    ITEM,
    PARTICIPANT,
    POSITION,
    SENTENCE,
    TARGET,
    find_column,
    fitting,
)
from clozecortex.readers._numbers import numbers, shares
from clozecortex.readers._source import Source
from clozecortex.readers._tables import (
    account_for_columns,
    one_spelling,
    read_table,
    require_filled,
)
from clozecortex.readers.tables._sentences_read import locate_words
from clozecortex.text import KEY

_COLUMNS = {
    "item": (*ITEM, "passage"),
    "sentence": (*SENTENCE, "sentence or sentence md 5"),
    "context": (*FRAME, "preamble"),
    "condition": CONDITION,
    "position": (*POSITION, "ia id", "zone"),
    "word": (*TARGET, "ia label"),
    "participant": PARTICIPANT,
    "cloze": CLOZE,
    "n_responses": ("cloze n",),
    "frequency": ("log frequency", "zipf"),
}
# Where PCIbex logs a sentence that is read word by word.
_PCIBEX = {"word": "Value", "position": "Parameter"}
# Names that the analysis gives to its own columns.
_TAKEN = {*_COLUMNS, *KEY, "length", "place", "model", "trigram", "punctuated"}
# No logarithm of a word's frequency is as large, so larger numbers are counts.
_MOST_LOG_FREQUENCY = 30
# In milliseconds. No word is read as fast as this.
_SHORTEST_TIME = 50
# For these measures, a zero is the usual way to say that the eyes did not come back.
_REREADING = re.compile(r"re.?read|second|regress|\brrt\b", re.IGNORECASE)


def read_measures(
    path: Path,
    measures: Sequence[str],
    columns: Mapping[str, str] | None = None,
    keep_zeros: bool = False,
    drop_faulty: bool = False,
) -> pd.DataFrame:
    """A word table of the whole sentences, with item and the measures' means. A gap is NaN."""
    source = Source(path)
    with accounted(source.account) as account:
        table, headers = _table(source, measures, columns)
        places, words = locate_words(table, account, drop_faulty)
        table = table.loc[places.index]
        # Eye trackers write a full stop where there was no fixation.
        values = pd.DataFrame(
            {name: numbers(table[headers[name]].replace(".", ""), path) for name in measures}
        )
        _check_once(table, places, path)
        if not keep_zeros:
            values = values.apply(_without_skipped, account=account)
        if "participant" in table:
            # Or a word would seem slow because the fast readers happened to miss it.
            alike = values.groupby(_lists(table["participant"], places, path)).transform("mean")
            values += alike - values.groupby(table["participant"]).transform("mean")
        values = values.join(_norms(table, path))
    return words.join(values.groupby([places[key] for key in KEY]).mean(), on=KEY)


def _table(
    source: Source, measures: Sequence[str], columns: Mapping[str, str] | None
) -> tuple[pd.DataFrame, dict[str, str]]:
    """The table as text, and the header of each measure."""
    is_pcibex = source.is_ibex and "PennElementType" in source.text
    table = read_table(
        source, _COLUMNS, ["word"], {**_PCIBEX, **(columns or {})} if is_pcibex else columns
    )
    if source.is_ibex and "reading_time" in table:
        table = table[table["reading_time"] != ""]
    others = [name for name in table if name not in _TAKEN]
    headers = {}
    for name in measures:
        if not (header := find_column(others, named=name)):
            raise InputError(
                f"Set measures to the columns of {source.path} that hold what readers did. "
                + suggest(name, others)
            )
        headers[name] = header
    account_for_columns(source, [*_COLUMNS, *headers.values()])
    if "item" not in table:
        check_unused(fitting(others, (".*item.*", "sets?")), "item", source.account)
    for name in table.columns.intersection(["item", "participant", "condition"]):
        table[name] = one_spelling(table[name], source.path.name)
    require_filled(table, table.columns.intersection(["item", "participant"]), source.path)
    return table, headers


def _check_once(table: pd.DataFrame, places: pd.DataFrame, path: Path) -> None:
    again = places.join(table.filter(["participant", "condition"])).duplicated()
    if "participant" not in table and (again := places.duplicated()).any():
        raise InputError(
            f"{path}, line {again.idxmax()}: this word has a row already. If the rows are trials, "
            "say whose they are with the parameter columns, as in participant=YOUR_HEADER."
        )
    if again.any():
        raise InputError(
            f"{path}{at_lines(again.index[again])}: this reader has a row for this word already. "
            "Keep one, or add a column condition that tells the two readings apart. If the rows "
            "are fixations, first sum them into a time for each word."
        )


def _without_skipped(values: pd.Series, account: Account) -> pd.Series:
    """Among reading times, a zero is a word that was skipped, and no time."""
    are_times = values.min() == 0 and values[values > 0].median() > _SHORTEST_TIME
    if not are_times or _REREADING.search(str(values.name).replace("_", " ")):
        return values
    account.doubt(
        "{n} of the {n_all} values of {name} are 0, and are left out as words that were skipped. "
        "To count them, set keep_zeros.",
        n=(values == 0).sum(),
        n_all=values.count(),
        name=Shareable(values.name),
    )
    return values.mask(values == 0)


def _lists(readers: pd.Series, places: pd.DataFrame, path: Path) -> np.ndarray:
    """For each row, a number for the set of readers who are linked by words that they share."""
    reader, word = pd.factorize(readers)[0], places.groupby(KEY).ngroup().to_numpy()
    read = sparse.csr_array((np.ones(len(reader)), (reader, word)))
    n_lists, lists = sparse.csgraph.connected_components(read @ read.T)
    if n_lists > 1:
        doubt(
            "{n} sets of readers have no word in common. That is fine for balanced lists. If the "
            "sets had different conditions, the tests over items would take any difference between "
            "those readers for an effect.",
            file=path.name,
            n=n_lists,
        )
    return lists[reader]


def _norms(table: pd.DataFrame, path: Path) -> pd.DataFrame:
    readers = {"cloze": shares, "n_responses": numbers, "frequency": numbers}
    found = {name: read(table[name], path) for name, read in readers.items() if name in table}
    if "frequency" in found and found["frequency"].max() > _MOST_LOG_FREQUENCY:
        raise InputError(f"In {path}, frequency holds counts. Give their logarithms, or remove it.")
    return pd.DataFrame(found, table.index).dropna(axis=1, how="all")
