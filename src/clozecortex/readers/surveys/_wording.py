"""The parts of a prompt: a number, an instruction, and the words before and after the blank."""

import html
import re
from collections import Counter
from collections.abc import Collection
from unicodedata import normalize

import pandas as pd

from clozecortex._io.errors import InputError
from clozecortex.readers._account import Account
from clozecortex.text import split_words

BLANK = re.compile(r"_{2,}(?: _{2,})*|(?<!\S)_(?: _)*(?!\w)|(?i:\[blank\])|%%|(?:\.{3,}|…+)\s*$")
ENDING = re.compile(r"[.?!]\W*$")
_NUMBER = re.compile(
    r"(?:(?i:q|question|item|sentence|trial|no\.?) ?#?\d{1,4}[a-z]?(?: of \d+)?\s*[.:)–-]?|"
    r"[(\[#]?\d{1,4}[a-z]?(?:[.:)\]]+| [-–]))\s+(?=\S)"
)
_TASK = re.compile(
    r"(?:^|\b(?:please|and|then|to|you|would|could|might)\s+)(?:type|write|enter|complete|finish|"
    r"fill|continue|guess|predict|provide|give|read|think|answer|respond|use|supply)\b|"
    r"^(?:what|which)\b.*\b(?:next|best|complet\w+|missing|fits?)\b|^(?:one|a single|next) word\b",
    re.IGNORECASE,
)
_OBJECT = re.compile(
    r"\b(?:words?|sentences?|blanks?|gap|box|passage|mind|answers?|following|below|next)\b",
    re.IGNORECASE,
)
_LABEL = re.compile(r"(?i:sentence|item|instructions?|prompt|question|context):")
# Where an instruction may end: at a line's end, a colon or a dash, or with a sentence.
_BREAK = re.compile(r"(\s*\n\s*|(?<=:)\s+| [-–] |(?<=[.?!)])\s+)")
# The crosses that opened the screen, which some programs log with the prompt.
_FIXATION = r"^(?:[+*#]+\s+)+"
_LAST_ASIDE = re.compile(r" ?\(([^()]{1,200})\)$")

Key = tuple[str, ...]


def _key(text: str) -> Key:
    return tuple(
        re.sub(r"\W", "", word.casefold()) for word in split_words(normalize("NFKC", text))
    )


def key_of(prompt: str) -> Key:
    """The words before the blank, without the case and punctuation that exports often lose."""
    return _key(BLANK.split(prompt)[0])


def item_key(key: Key, known: Collection[Key]) -> Key:
    """The known item with which a prompt ends. Whatever stands before that is an instruction."""
    ends = (key[start:] for start in range(max(len(key) - 2, 1)))
    return next((end for end in ends if end in known), key)


def after_blank(prompt: str) -> str:
    return "".join(BLANK.split(prompt, 1)[1:]).strip()


def key_after(prompt: str) -> Key:
    return _key(after_blank(prompt))


def without_tags(prompt: str) -> str:
    """Survey platforms keep a question as HTML."""
    lines = re.sub(r"(?i)<br\s*/?>|</(?:p|div|h\d|li)>", "\n", prompt)
    tags = r"(?i)</?(?:p|div|span|b|i|u|em|strong|font|center|h\d|li|ul)\b[^<>]*>"
    return html.unescape(re.sub(tags, "", lines)).replace("\xa0", " ").strip()


def _is_instruction(piece: str) -> bool:
    piece = piece.strip(" ()[]*")
    return bool(_LABEL.fullmatch(piece) or (_TASK.search(piece) and _OBJECT.search(piece)))


def _without_numbers(prompts: pd.Series) -> pd.Series:
    numbered = prompts.map(_NUMBER.match).notna()
    # "1984. It was cold" may open one item, but not most of them.
    if numbered.mean() <= 0.5:
        return prompts
    return prompts.str.replace(f"^{_NUMBER.pattern}", "", regex=True)


def bare_prompts(prompts: pd.Series, known: Collection[Key], account: Account) -> pd.Series:
    """The prompts as context. `known` are the keys of the items, which settle any doubt."""
    prompts = _without_numbers(prompts.map(without_tags).str.replace(_FIXATION, "", regex=True))
    pieces = prompts.map(_BREAK.split)
    counts = Counter(piece for own in pieces for piece in set(own[:-1:2]))
    shared = {piece for piece, n in counts.items() if n >= 0.8 * len(prompts)}
    # A passage that is asked word by word repeats its own first sentence too.
    keys = set(prompts.map(key_of))
    passages = {piece for piece in counts if _key(piece)[:-1] in keys}
    found, removed = [], set()
    for prompt, own in zip(prompts, pieces, strict=True):
        blank = next((n for n, piece in enumerate(own) if BLANK.search(piece)), len(own) - 1)
        before = [n for n in range(0, blank, 2) if own[n] not in passages]
        set_off = [n for n in before if re.search(r"[\n–-]", own[n + 1]) or own[n].endswith(":")]
        plain = [
            n for n in before if _is_instruction(own[n]) and (n in set_off or own[n] in shared)
        ]
        start = max(plain, default=-2) + 2
        doubtful = [n for n in set_off if n >= start and own[n] in shared and len(prompts) > 2]
        if doubtful and plain and all(own[n] in shared for n in range(start, doubtful[0], 2)):
            start = doubtful[0] + 2  # the instruction goes on
        elif doubtful and not known:
            raise InputError(
                f"{account.name}: every prompt has '{own[doubtful[0]][:60]}', which may be an "
                "instruction or context. List the prompts, as the model should read them, in "
                "`items`."
            )
        stop = next((n for n in range(blank + 1, len(own)) if _is_instruction(own[n])), len(own))
        start = 0 if key_of(prompt) in known else start
        kept = "".join(own[start:stop]).strip()
        found.append(_LAST_ASIDE.sub(lambda m: "" if _is_instruction(m[1]) else m[0], kept))
        removed |= set(own[:start:2])
    account.removed += len(removed)
    account.parts |= dict.fromkeys(sorted(removed), "instruction")
    return _without_numbers(pd.Series(found, prompts.index, dtype=str))


def with_blanks(prompts: pd.Series, words: pd.Series, account: Account) -> pd.Series:
    """Where whole sentences are given with a target inside, each is cut at its target."""
    places = {
        item: [n for n, own in enumerate(_key(prompt)) if (own,) == _key(word)]
        for item, prompt, word in zip(prompts.index, prompts, words, strict=True)
        if word and not BLANK.search(prompt)
    }
    whole = sum(map(bool, places.values())) >= 0.8 * len(places) > 0
    ended = prompts[list(places)].map(ENDING.search).notna().mean() > 0.5
    if not whole or not (ended or len(places) > 2):
        return prompts
    prompts = prompts.copy()
    for item, own in places.items():
        said = split_words(prompts[item])
        if (len(own) > 1 and own[-1] < len(said) - 1) or (not own and ENDING.search(prompts[item])):
            raise InputError(
                f"{account.name}: '{prompts[item][:60]}' has its target '{words[item]}' {len(own)} "
                "times. Write ___ in the target's place."
            )
        if own and own[-1] < len(said) - 1:
            # People saw the sentence only up to the target.
            prompts[item] = " ".join([*said[: own[0]], "___"])
    return prompts
