"""A table of what readers did at each word, by trial or averaged, and the sentences read."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from clozecortex._io.account import accounted
from clozecortex._io.doubts import doubt
from clozecortex._io.errors import InputError, listed, suggest
from clozecortex._io.headers import header_among
from clozecortex._io.source import Source
from clozecortex._io.tables import (
    account_for_columns,
    numbers,
    one_spelling,
    read_table,
    require_filled,
)
from clozecortex.text._spelling import bare
from clozecortex.text._table import KEY

_COLUMNS = {
    "item": ("item_id", "sentence_id", "sent_id", "sent_nr", "text_id", "passage"),
    "sentence": ("text", "stimulus", "sentence_text"),
    "context": ("frame", "preamble"),
    "condition": ("cond",),
    "position": ("word_number", "word_pos", "word_position", "word_index", "ia_id"),
    "word": ("target", "critical_word", "target_word", "ia_label"),
    "participant": ("subject", "participant_id", "subject_id", "subj", "subj_nr", "reader"),
    "cloze": ("cloze_probability", "cloze_p"),
    "n_responses": ("cloze_n",),
    "frequency": ("log_frequency", "zipf"),
}
# Names that the analysis gives to its own columns.
_TAKEN = {*_COLUMNS, *KEY, "length", "place", "model", "trigram", "punctuated"}
# No logarithm of a word's frequency is as large, so larger numbers are counts.
_MOST_LOG_FREQUENCY = 30


def read_measures(
    path: Path, measures: Sequence[str], columns: Mapping[str, str] | None = None
) -> pd.DataFrame:
    """A word table of the whole sentences, with item and the measures' means. A gap is NaN."""
    source = Source(path)
    with accounted(source.account):
        table = read_table(source, _COLUMNS, ["word"], columns)
        others = [name for name in table if name not in _TAKEN]
        headers = {name: header_among(others, [name]) for name in measures or [""]}
        account_for_columns(source, [*_COLUMNS, *filter(None, headers.values())])
        for name in table.columns.intersection(["item", "participant", "condition"]):
            table[name] = one_spelling(table[name], path.name)
    require_filled(table, table.columns.intersection(["word", "item", "participant"]), path)
    for name, header in headers.items():
        if not header:
            raise InputError(
                f"Set measures to the columns of {path} that hold what readers did. "
                + suggest(name, others)
            )
    # Eye trackers write a full stop where there was no fixation.
    values = pd.DataFrame(
        {name: numbers(table[headers[name]].replace(".", ""), path) for name in measures}
    )
    places, words = _locate(table, path)
    if "participant" in table:
        # Or a word would seem slow because the fast readers happened to miss it.
        alike = values.groupby(_lists(table["participant"], places, path)).transform("mean")
        values += alike - values.groupby(table["participant"]).transform("mean")
    values = values.join(_norms(table, path))
    if "participant" not in table and (again := places.duplicated()).any():
        raise InputError(
            f"{path}, line {again.idxmax()}: this word has a row already. If the rows are trials, "
            "say whose they are with the parameter columns, as in participant=YOUR_HEADER."
        )
    return words.join(values.groupby([places[key] for key in KEY]).mean(), on=KEY)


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
    names = table.columns.intersection(["cloze", "n_responses", "frequency"])
    cells = {name: table[name].str.removesuffix("%") for name in names}
    found = pd.DataFrame({name: numbers(cells[name], path) for name in names}, table.index)
    found = found.dropna(axis=1, how="all")
    if "cloze" in found:
        if (bad := (found["cloze"] < 0) | (found["cloze"] > 100)).any():
            raise InputError(f"{path}, line {bad.idxmax()}: give cloze as a share or a percentage.")
        percent = found["cloze"].max() > 1 or table["cloze"].str.endswith("%").any()
        found["cloze"] /= 100 if percent else 1
    if "frequency" in found and found["frequency"].max() > _MOST_LOG_FREQUENCY:
        raise InputError(f"In {path}, frequency holds counts. Give their logarithms, or remove it.")
    return found


def _locate(table: pd.DataFrame, path: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each row's text_id and position, and the word table that these lead into."""
    if "sentence" in table and not table["sentence"].str.contains(" ").any():
        table = table.drop(columns="sentence").assign(item=table.get("item", table["sentence"]))
    if "sentence" in table:
        texts, position = table["sentence"], _in_sentences(table, path)
    elif "context" in table and _is_text(table, path):
        texts = table["context"] + " " + table["word"]
        position = table["context"].str.split().map(len)
        texts = _longest_that_begins_so(texts, table.get("item", texts.str[:0]))
    else:
        texts, position = _from_rows(table, path)
    if (phrase := table["word"].str.contains(" ")).any():
        raise InputError(f"{path}, line {phrase.idxmax()}: give one word a row, not a region.")
    item = table.get("item", texts)
    text_id = texts.groupby([item, texts], sort=False).ngroup().astype(str)
    words = pd.DataFrame({"text_id": text_id, "item": item, "word": texts.str.split()})
    words = words.drop_duplicates("text_id").explode("word", ignore_index=True)
    words["position"] = words.groupby("text_id").cumcount()
    return pd.DataFrame({"text_id": text_id, "position": position}), words


def _is_text(table: pd.DataFrame, path: Path) -> bool:
    """Whether context holds the words before, and not a condition such as "high constraint"."""
    n_before = table["context"].str.split().map(len)
    if "position" in table:
        return any((_positions(table, path) - first == n_before).all() for first in (0, 1))
    n_items = table["item"].nunique() if "item" in table else 1
    return n_before.max() > 1 and table["context"].nunique() > n_items / 2


def _longest_that_begins_so(texts: pd.Series, items: pd.Series) -> pd.Series:
    """Rows with ever longer contexts are words of one sentence."""
    whole = {}
    for item, group in texts.groupby(items):
        ordered = sorted(set(group), key=len, reverse=True)
        for text in ordered:
            whole[item, text] = next(
                other for other in ordered if f"{other} ".startswith(f"{text} ")
            )
    return pd.Series([whole[pair] for pair in zip(items, texts, strict=True)], texts.index)


def _positions(table: pd.DataFrame, path: Path) -> pd.Series:
    require_filled(table, ["position"], path)
    return numbers(table["position"], path).astype(int)


def _in_sentences(table: pd.DataFrame, path: Path) -> pd.Series:
    pairs = zip(table["sentence"], table["word"], strict=True)
    found = [
        [n for n, w in enumerate(text.split()) if bare(w) == bare(word)] for text, word in pairs
    ]
    if "position" in table:
        given = _positions(table, path)
        # Counted from 0 or from 1: the words themselves say which.
        readings = [
            [[at] * (at in places) for at, places in zip(given - first, found, strict=True)]
            for first in (0, 1)
        ]
        found = max(readings, key=lambda reading: sum(map(len, reading)))
    for line, word, places in zip(table.index, table["word"], found, strict=True):
        if len(places) != 1:
            where = "at that position of" if "position" in table else "exactly once in"
            raise InputError(
                f"{path}, line {line}: '{word}' is not {where} its sentence. Correct the row, or "
                "give each word's place in a column position."
            )
    return pd.Series([at for (at,) in found], table.index)


def _from_rows(table: pd.DataFrame, path: Path) -> tuple[pd.Series, pd.Series]:
    if missing := [name for name in ("item", "position") if name not in table]:
        raise InputError(
            f"{path} has no text in a column sentence or context, and no {listed(missing)} to put "
            "its words together by. Add one, or map it with the parameter columns, as in "
            "item=YOUR_HEADER."
        )
    position = _positions(table, path)
    position -= min(position.min(), 1)
    texts = pd.Series("", table.index)
    for _, rows in table.groupby(
        [name for name in ("item", "condition", "context") if name in table]
    ):
        words = rows["word"].groupby(position).unique()
        if list(words.index) != list(range(len(words))) or words.map(len).max() > 1:
            raise InputError(
                f"{path}: item {rows['item'].iloc[0]} does not have one word at each position from "
                "its first. Add the missing rows, or a column condition, or the whole text in a "
                "column sentence."
            )
        texts[rows.index] = " ".join(words.str[0])
    return texts, position
