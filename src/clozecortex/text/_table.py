"""The word table: a row a word, keyed by (text_id, position)."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from clozecortex._io.errors import InputError
from clozecortex.text._segment import GAP, Segment
from clozecortex.text._sentences import sentence_starts
from clozecortex.text._spelling import is_word, split_words, word_groups

KEY = ["text_id", "position"]
COLUMNS = [*KEY, "speaker", "utterance", "sentence", "word", "onset", "offset", "after_gap"]
# A table has these only where its file gives them.
OPTIONAL = ["phones", "source_sentence", "conversation"]
MOST_WORD_CHARACTERS = 1_000


class _Token(NamedTuple):
    text: str
    segment: Segment
    opens: bool  # its segment
    closes: bool
    after_gap: bool


def word_table(text_id: str, segments: Iterable[Segment]) -> pd.DataFrame:
    """Number the words, utterances and sentences of one text."""
    turns: list[list[_Token]] = []
    after_gap = opens_turn = False
    for segment in segments:
        _check_lengths(segment.text.split(), text_id)
        pieces: list[tuple[str, bool]] = []
        for index, stretch in enumerate(segment.text.split(GAP)):
            after_gap |= index > 0
            for piece in split_words(stretch) or stretch.split():
                pieces.append((piece, after_gap and is_word(piece)))
                after_gap &= not is_word(piece)
        tokens = [
            _Token(piece, segment, index == 0, index == len(pieces) - 1, gap)
            for index, (piece, gap) in enumerate(pieces)
        ]
        opens_turn |= segment.opens_turn
        last = turns[-1][0].segment if turns and not opens_turn else None
        if last and (last.speaker, last.conversation) == (segment.speaker, segment.conversation):
            turns[-1] += tokens
        elif any(is_word(token.text) for token in tokens):  # bare punctuation takes no turn
            turns.append(tokens)
            opens_turn = False
    rows = [
        (turn[0].segment.speaker, utterance, *word, turn[0].segment.conversation)
        for utterance, turn in enumerate(turns)
        for word in _turn_words(turn)
    ]
    table = pd.DataFrame(rows, columns=[*COLUMNS[2:], *OPTIONAL])
    table["sentence"] = table["sentence"].astype(int).cumsum() - 1
    columns = [*COLUMNS, *(name for name in OPTIONAL if any(table[name]))]
    return table.assign(text_id=text_id, position=np.arange(len(table)))[columns]


def stacked(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Several texts' tables as one. A text with no column of conversations is one conversation."""
    table = pd.concat(tables, ignore_index=True)
    if "conversation" in table:
        table["conversation"] = table["conversation"].fillna(0).astype(int)
    return table


def _check_lengths(words: Iterable[str], text_id: str) -> None:
    if len(longest := max(words, key=len, default="")) > MOST_WORD_CHARACTERS:
        raise InputError(
            f"'{text_id}' has a word of {len(longest):,} characters, which begins "
            f"'{longest[:20]}'. The limit is {MOST_WORD_CHARACTERS:,}. Remove it, or check that "
            "the file is text."
        )


def _turn_words(tokens: Sequence[_Token]) -> Iterator[tuple[object, ...]]:
    """For each word: opens a sentence, word, onset, offset, after a gap, phones, source sentence.

    A segment's times are those of its first and last word. The words between get NaN.
    """
    groups = word_groups(token.text for token in tokens)
    by_rule = sentence_starts([word for word, _ in groups])
    for number, (word, indices) in enumerate(groups):
        parts = [tokens[index] for index in indices]
        first, last = parts[0], parts[-1]
        yield (
            (first.opens or number == 0) if first.segment.is_sentence else by_rule[number],
            word,
            first.segment.onset if first.opens else math.nan,
            last.segment.offset if last.closes else math.nan,
            any(part.after_gap for part in parts),
            " ".join(part.segment.phones for part in parts if part.opens).strip(),
            first.segment.source_sentence,
        )


def as_word_table(words: pd.DataFrame | str) -> pd.DataFrame:
    """A checked copy of a word table, with whatever columns it lacks filled in."""
    if isinstance(words, str):
        words = word_table("text", [Segment(words)])
    if not isinstance(words, pd.DataFrame) or "word" not in words.columns:
        raise InputError(
            "Give a string, or a table with a 'word' column such as read_transcript returns."
        )
    if words.empty:
        raise InputError("There are no words to read. Give a text with at least one word.")
    table = words.reset_index(drop=True)
    blank = [not isinstance(word, str) or not word.strip() for word in table["word"]]
    if any(blank):
        raise InputError(
            f"Row {blank.index(True)} of the word table has no word. If pandas took a word such as "
            "'null' for a missing value, read the file with dtype=str and keep_default_na=False."
        )
    _check_lengths(table["word"], "the word table")
    for name, default in ("text_id", "text"), ("speaker", ""):
        table[name] = table[name].fillna(default).astype(str) if name in table else default
    if "position" not in table:
        table["position"] = table.groupby("text_id").cumcount()
    if table.duplicated(KEY).any():
        text_id, position = table.loc[table.duplicated(KEY), KEY].iloc[0]
        raise InputError(
            f"Text '{text_id}' has two words at position {position}. "
            "Give each text its own text_id, and each word one row."
        )
    order = np.lexsort((table["position"], pd.factorize(table["text_id"])[0]))
    table = table.iloc[order].reset_index(drop=True)
    if "utterance" not in table:
        table["utterance"] = _number_runs(table, run_starts(table, "speaker"))
    if "sentence" not in table:
        starts = run_starts(table, "utterance") | sentence_starts(table["word"].tolist())
        table["sentence"] = _number_runs(table, starts)
    return table


def run_starts(table: pd.DataFrame, column: str) -> np.ndarray:
    """Whether each row opens a text or a conversation, or has a new value in `column`."""
    names = ["text_id", column, *table.columns.intersection(["conversation"])]
    codes = np.column_stack([pd.factorize(table[name])[0] for name in names])
    return np.r_[True, (codes[1:] != codes[:-1]).any(axis=1)]


def run_firsts(table: pd.DataFrame, column: str) -> np.ndarray:
    """For each row, the number of the row that opens its text, utterance or sentence."""
    return np.maximum.accumulate(np.where(run_starts(table, column), np.arange(len(table)), 0))


def _number_runs(table: pd.DataFrame, starts: np.ndarray) -> pd.Series:
    return pd.Series(starts).groupby(table["text_id"]).cumsum() - 1


def set_aside(table: pd.DataFrame, names: Iterable[str]) -> pd.DataFrame:
    """Rename these columns, to make room for new scores. No name that is taken is used again."""
    # Once norms have been scored, the plain names are a model's.
    norms = "n_responses" in table and "cloze_probability" not in table
    for name in table.columns.intersection(list(names)):
        free = ("cloze_" if norms else "input_") + name
        while free in table:
            free = f"input_{free}"
        table = table.rename(columns={name: free})
    return table
