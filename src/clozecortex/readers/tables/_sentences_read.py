"""From the rows of a reading table to the sentences that were read, and each row's word in them.

Each of the three layouts gives every row its text, its place among the pieces that spaces part in
that text, and its fault, if it has one.
"""

import pandas as pd

from clozecortex._io.errors import InputError, listed
from clozecortex.readers._account import Account
from clozecortex.readers._checks import check_words
from clozecortex.readers._numbers import numbers
from clozecortex.readers._tables import require_filled
from clozecortex.text import KEY, bare, split_words, straighten, word_groups


def locate_words(
    table: pd.DataFrame, account: Account, drop_faulty: bool
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The text_id and position of each row that is one word; and the word table of the texts."""
    table = table.assign(word=table["word"].map(lambda word: " ".join(split_words(word)) or word))
    if "sentence" in table and not table["sentence"].str.contains(" ").any():
        table = table.drop(columns="sentence").assign(item=table.get("item", table["sentence"]))
    if "position" in table:
        require_filled(table, ["position"], account.name)
        table = table.assign(position=numbers(table["position"], account.name).astype(int))
    if "sentence" in table:
        rows = _in_sentences(table)
    elif "context" in table and _is_text(table):
        rows = _after_contexts(table)
    else:
        rows = _from_rows(table, account.name)
    rows.loc[table["word"].str.contains(" "), "fault"] = "give one word a row, not a region"
    rows.loc[table["word"] == "", "fault"] = "word is empty. Fill it in"
    rows["item"] = table.get("item", rows["text"])
    rows["text_id"] = rows.groupby(["item", "text"], sort=False).ngroup().astype(str)
    rows = _without_faulty(rows, account, drop_faulty)
    texts = rows.drop_duplicates("text_id")
    check_words(zip(texts["text"], texts.index, strict=True), account)
    return _as_words(rows, texts, account)


def _without_faulty(rows: pd.DataFrame, account: Account, drop_faulty: bool) -> pd.DataFrame:
    faults = rows[rows["fault"] != ""].drop_duplicates("text_id")
    if faults.empty:
        return rows
    sound = rows[~rows["text_id"].isin(faults["text_id"])]
    items = listed((f"'{item[:60]}'" for item in faults["item"].unique()), 5)
    if not drop_faulty or sound.empty:
        raise InputError(
            f"{account.name}, line {faults.index[0]}: {faults['fault'].iloc[0]}. "
            f"{len(faults)} of the {rows['text_id'].nunique()} sentences have a fault, in the "
            f"items {items}. Correct them, or set drop_faulty to go on without them."
        )
    account.doubt(
        "{n} sentence(s) have a fault, and are left out with their {n_rows} rows: {items}.",
        faults.index,
        n=len(faults),
        n_rows=len(rows) - len(sound),
        items=items,
    )
    return sound


def _as_words(
    rows: pd.DataFrame, texts: pd.DataFrame, account: Account
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Loose punctuation and clitics are closed up, as in any other file."""
    words, pieces = [], []
    for text_id, item, text in texts[["text_id", "item", "text"]].to_numpy():
        for position, (word, own) in enumerate(word_groups(text.split())):
            words.append((text_id, item, word, position))
            pieces += [(text_id, piece, position, len(own)) for piece in own]
    known = pd.DataFrame(pieces, columns=["text_id", "piece", "position", "n_pieces"])
    rows = rows.join(known.set_index(["text_id", "piece"]), on=["text_id", "piece"])
    if (split := rows["n_pieces"] > 1).any():
        account.doubt(
            "{n} row(s) have only a part of a word, as with does and n't. The model scores the "
            "whole word, so their measures are left out.",
            rows.index[split],
            n=split.sum(),
        )
    places = rows.loc[rows["n_pieces"] == 1, KEY].astype({"position": int})
    return places, pd.DataFrame(words, columns=["text_id", "item", "word", "position"])


def _in_sentences(table: pd.DataFrame) -> pd.DataFrame:
    keys = list(table.columns.intersection(["sentence", "word", "position"]))
    asked = table[keys].drop_duplicates()
    places: dict[tuple[str, str], list[int]] = {}
    for text in asked["sentence"].unique():
        for place, piece in enumerate(text.split()):
            places.setdefault((text, bare(piece)), []).append(place)
    found = [
        places.get((text, bare(word)), []) for text, word in asked[["sentence", "word"]].values
    ]
    where = "exactly once in its sentence. Give each word's place in a column position"
    if "position" in table:
        # Counted from 0 or from 1: the words themselves say which.
        readings = [
            [
                [at] if at in own else []
                for at, own in zip(asked["position"] - first, found, strict=True)
            ]
            for first in (0, 1)
        ]
        found = max(readings, key=lambda reading: sum(map(len, reading)))
        where = "at that position of its sentence"
    asked["piece"] = [own[0] if len(own) == 1 else -1 for own in found]
    asked["fault"] = ("'" + asked["word"] + f"' is not {where}").where(asked["piece"] < 0, "")
    rows = table[keys].merge(asked, how="left").set_axis(table.index)
    return rows[["piece", "fault"]].assign(text=table["sentence"])


def _is_text(table: pd.DataFrame) -> bool:
    """Whether context holds the words before, and not a condition such as "high constraint"."""
    n_before = table["context"].str.count(r"\S+")
    if "position" in table:
        return any((table["position"] - first == n_before).all() for first in (0, 1))
    n_items = table["item"].nunique() if "item" in table else 1
    return n_before.max() > 1 and table["context"].nunique() > n_items / 2


def _after_contexts(table: pd.DataFrame) -> pd.DataFrame:
    """Rows with ever longer contexts are words of one sentence."""
    pieces = (table["context"] + " " + table["word"]).str.split().map(tuple)
    keys = list(zip(table.get("item", [""] * len(table)), pieces, strict=True))
    whole, longest = {}, ("", tuple[str, ...]())
    # In reverse alphabetical order, a text comes straight after those that it begins.
    for item, own in sorted(set(keys), reverse=True):
        if (longest[0], longest[1][: len(own)]) != (item, own):
            longest = item, own
        whole[item, own] = " ".join(longest[1])
    rows = {"text": [whole[key] for key in keys], "piece": pieces.map(len) - 1, "fault": ""}
    return pd.DataFrame(rows, table.index)


def _from_rows(table: pd.DataFrame, file: str) -> pd.DataFrame:
    if missing := [name for name in ("item", "position") if name not in table]:
        raise InputError(
            f"{file} has no text in a column sentence or context, and no {listed(missing)} to put "
            "its words together by. Add one, or map it with the parameter columns, as in "
            "item=YOUR_HEADER."
        )
    versions = table.groupby([name for name in ("item", "condition", "context") if name in table])
    rows = pd.DataFrame({"version": versions.ngroup(), "word": table["word"]})
    rows["piece"] = table["position"] - min(table["position"].min(), 1)
    # A word may have been typed in another case for some readers. Its commonest spelling is read.
    words = rows.value_counts().reset_index().drop_duplicates(["version", "piece"])
    words = words.set_index(["version", "piece"])["word"].sort_index()
    usual = rows.join(words.rename("usual"), on=["version", "piece"])["usual"]
    rows["text"] = rows["version"].map(words.groupby("version").agg(" ".join))
    by_version = rows.groupby("version")["piece"]
    has_gap = by_version.transform("max") >= by_version.transform("nunique")
    rows["fault"] = ""
    rows.loc[has_gap, "fault"] = (
        "this item has no row for some position before its last. Add one, or give the whole text "
        "in a column sentence"
    )
    rows.loc[
        rows["word"].map(straighten).str.lower() != usual.map(straighten).str.lower(), "fault"
    ] = (
        "another row of this item has a different word at this position. If the item has several "
        "versions, name the column that tells them apart, as in condition=YOUR_HEADER"
    )
    return rows
