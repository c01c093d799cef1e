"""From the prompts that people saw ("The boy ___") to texts, positions and target words."""

import re
from collections import Counter
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from clozecortex._io.errors import InputError, listed
from clozecortex.readers._account import Account, accounted
from clozecortex.readers._columns import FRAME, SENTENCE, TARGET
from clozecortex.readers._source import Source
from clozecortex.readers._tables import account_for_columns, read_table, require_filled
from clozecortex.readers.surveys._wording import (
    BLANK,
    ENDING,
    Key,
    after_blank,
    bare_prompts,
    item_key,
    key_after,
    key_of,
    with_blanks,
)
from clozecortex.text import split_words

_ITEM_COLUMNS = {"prompt": (*SENTENCE, *FRAME, "question"), "word": TARGET, "list": ()}


class Answers(NamedTuple):
    """What `cloze.Responses` is made of, and describes."""

    words: pd.DataFrame
    rows: pd.DataFrame
    sentence_final: bool
    note: str = ""


def read_items(path: Path) -> pd.DataFrame:
    """A table of prompts and the word that truly followed each."""
    source = Source(path)
    with accounted(source.account) as account:
        items = read_table(source, _ITEM_COLUMNS, ["prompt", "word"])
        account_for_columns(source, _ITEM_COLUMNS)
        require_filled(items, ["prompt", "word"], path)
        prompts = with_blanks(items["prompt"], items["word"], account)
    # A list of whole sentences has each prompt without its last word.
    last = prompts.map(lambda prompt: key_of(prompt)[-1:]) == items["word"].map(key_of)
    if (last & prompts.map(BLANK.search).isna()).mean() > 0.5:
        cut = prompts.str.replace(r"[^\s]+?(\W*)$", r"___\1", regex=True)
        prompts = prompts.mask(last & prompts.map(BLANK.search).isna(), cut)
    return items.assign(prompt=prompts, key=prompts.map(key_of))


def responses_to_prompts(
    rows: pd.DataFrame, items: pd.DataFrame | None, account: Account
) -> Answers:
    """`rows` has item, prompt and response, and `word` if the file names the targets."""
    asked = rows.drop_duplicates("item").set_index("item").reindex(columns=["prompt", "word"])
    asked["word"] = asked["word"].astype(object).fillna("")
    prompts = bare_prompts(asked["prompt"], () if items is None else set(items["key"]), account)
    prompts = with_blanks(prompts, asked["word"], account)
    asked = asked.assign(prompt=prompts, key=prompts.map(key_of))
    if items is not None:
        asked = _from_items(asked, items, account)
        rows = rows[rows["item"].isin(asked.index)]
    elif not asked["word"].any():
        asked["word"] = _from_longer_prompts(asked)
    endings = asked["prompt"].map(after_blank)
    if n_more := asked["prompt"].map(key_after).astype(bool).sum():
        account.doubt(
            "{n} prompt(s) go on after the blank. People could read those words, but the model "
            "reads only the words before it.",
            n=n_more,
        )
    modal = asked["word"] == ""
    closes = (
        endings.str.fullmatch(r"[.?!]\W*") | asked["word"].str.contains(ENDING.pattern)
    ).mean()
    repeats = asked["key"].str[-1:] == asked["word"].map(key_of)
    whole_sentences = repeats[~modal].mean() > 0.5
    texts: dict[Key, tuple[str, list[str], bool]] = {}
    places, begun = {}, dict[Key, Key]()
    # The longest first, so that a shorter prompt finds the text that it begins.
    for item in asked["key"].map(len).sort_values(ascending=False, kind="stable").index:
        prompt, word, key = asked.loc[item, ["prompt", "word", "key"]]
        before = split_words(BLANK.split(prompt)[0])
        if (
            not BLANK.search(prompt)
            and repeats[item]
            and (whole_sentences or ENDING.search(prompt))
        ):
            before, word, key = before[:-1], before[-1], key[:-1]  # given as a whole sentence
        ending = "" if ENDING.search(word) else re.match(r"[^\w\s]*", endings[item])[0]  # type: ignore[index]
        whole = (*key, *key_of(word)) if word else (*key, f"\0{item}")
        whole += ("\0", *after) if (after := key_after(prompt)) else ()
        if whole not in begun:
            for length in range(len(whole) + 1):
                begun.setdefault(whole[:length], whole)
        text = begun[whole]
        number = str(asked.index.get_loc(item) + 1)
        texts.setdefault(text, (number, [*before, (word or "blank") + ending], not word))
        places[item] = texts[text][0], len(before)
    words = pd.DataFrame(
        [
            (text_id, position, word, is_modal and position == len(text) - 1)
            for text_id, text, is_modal in sorted(texts.values(), key=lambda text: int(text[0]))
            for position, word in enumerate(text)
        ],
        columns=["text_id", "position", "word", "modal"],
    )
    located = pd.DataFrame(places, index=["text_id", "position"]).T.astype(
        {"text_id": str, "position": int}
    )
    rows = rows.join(located, on="item").drop(columns=["item", "prompt", "word"], errors="ignore")
    words = words if modal.any() else words.drop(columns="modal")
    # Lists of sentences often leave out their full stops.
    unmarked = closes == 0 and not modal.any() and len(texts) >= 0.9 * len(asked)
    return Answers(words, rows, bool(closes >= 0.9 or unmarked))


def _from_items(asked: pd.DataFrame, items: pd.DataFrame, account: Account) -> pd.DataFrame:
    """Each prompt's row of the items. A prompt such as "He" may be in several lists."""
    if "list" in items:
        fit = items["key"].isin(set(asked["key"])).groupby(items["list"]).transform("mean")
        items = items.loc[fit.sort_values(ascending=False, kind="stable").index]
    by_key = dict(list(items.groupby("key", sort=False)))
    keys = asked["key"].map(lambda key: item_key(key, by_key))
    absent = ~keys.isin(set(by_key))
    unasked = [" ".join(key) for key in by_key.keys() - set(keys)]
    for prompt, key in zip(asked["prompt"][absent], keys[absent], strict=True):
        if absent.mean() > 0.5 or get_close_matches(" ".join(key), unasked, 1, 0.75):
            raise InputError(
                f"{account.name}: the prompt '{prompt[:60]}' is not among the items. Add it, or "
                "correct its spelling there."
            )
    if absent.any():
        shown = listed((f"'{prompt[:40]}'" for prompt in asked["prompt"][absent]), 3)
        account.doubt(
            "{n} prompt(s) are not among the items, and left out: {shown}",
            n=absent.sum(),
            shown=shown,
        )
    asked = asked.assign(key=keys)[~absent]
    seen: Counter[tuple[Key, Key]] = Counter()
    found = []
    for prompt, key in zip(asked["prompt"], asked["key"], strict=True):
        after, rows = key_after(prompt), by_key[key]
        same = rows[[key_after(own) == after for own in rows["prompt"]]]
        rows, place = (same, (key, after)) if len(same) else (rows, (key, ()))
        found.append(rows.iloc[seen[place] % len(rows)])
        seen[place] += 1
    # The export's own blank and what follows it are kept, behind the items' better spelling.
    blanks = asked["prompt"].map(lambda p: p[m.start() :] if (m := BLANK.search(p)) else "")
    prompts = [f"{BLANK.split(row['prompt'])[0]} {b}" for row, b in zip(found, blanks, strict=True)]
    return asked.assign(prompt=prompts, word=[row["word"] for row in found])


def _from_longer_prompts(asked: pd.DataFrame) -> list[str]:
    """In a word-by-word design, the next prompt gives the word away, if only one continues it."""
    following: dict[Key, dict[str, str]] = {}
    for prompt, key in zip(asked["prompt"], asked["key"], strict=True):
        if key:
            following.setdefault(key[:-1], {})[key[-1]] = split_words(BLANK.split(prompt)[0])[-1]
    options = [list(following.get(key, {}).values()) for key in asked["key"]]
    return [words[0] if len(words) == 1 else "" for words in options]
