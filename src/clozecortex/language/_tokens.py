"""Words as tokens, laid out in runs that each start from one word."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from clozecortex._io.errors import InputError
from clozecortex.text import core_span, straighten

# Tokenizers differ over a string's first space, so a word is tokenized behind another.
_ANCHOR = "a"


class _Encoded(NamedTuple):
    ids: list[int]
    core: tuple[int, int]  # which of the tokens spell the word without its punctuation


@dataclass(frozen=True)
class Layout:
    """Where the requested words lie. All but `runs` have a row a request."""

    runs: list[np.ndarray]  # token ids from one start word to the last word wanted from it
    run: np.ndarray
    span: np.ndarray  # (first, stop) of the word's tokens in its run
    core: np.ndarray  # the same without punctuation
    word_offsets: np.ndarray  # a row a word: its first token's place in the running text


def lay_out(
    tokenizer: Any, words: Sequence[str], starts: np.ndarray, opens: np.ndarray, targets: np.ndarray
) -> Layout:
    """Request i is for the word `targets[i]`, read from `starts[i]` on.

    All requests with one start share a run: in a causal model, one pass over it gives each of them
    exactly the context that it asked for.
    """
    spaced = _encode(tokenizer, words, spaced=True)
    openers = np.unique(starts[opens]).tolist()
    unspaced = dict(
        zip(openers, _encode(tokenizer, [words[i] for i in openers], spaced=False), strict=True)
    )
    running = np.array([token for word in spaced for token in word.ids], dtype=np.int64)
    offsets = np.r_[0, np.cumsum([len(word.ids) for word in spaced])]

    kinds, run = np.unique(starts * 2 + opens, return_inverse=True)
    lasts = np.zeros(len(kinds), int)
    np.maximum.at(lasts, run, targets)
    heads = [(unspaced if kind % 2 else spaced)[kind // 2] for kind in kinds.tolist()]
    runs = [
        np.r_[head.ids, running[offsets[kind // 2 + 1] : offsets[last + 1]]]
        for head, kind, last in zip(heads, kinds, lasts, strict=True)
    ]

    is_head = targets == starts
    head_size = np.array([len(head.ids) for head in heads])[run]
    first = np.where(is_head, 0, head_size + offsets[targets] - offsets[starts + 1])
    size = np.where(is_head, head_size, np.diff(offsets)[targets])
    core = np.where(
        is_head[:, None],
        np.array([head.core for head in heads])[run],
        np.array([word.core for word in spaced])[targets],
    )
    return Layout(runs, run, np.c_[first, first + size], first[:, None] + core, offsets)


def _encode(tokenizer: Any, words: Sequence[str], spaced: bool) -> list[_Encoded]:
    forms = {word: straighten(word).strip() for word in words}
    if not forms:
        return []
    prefix = f"{_ANCHOR} " if spaced else ""
    batch = tokenizer(
        [prefix + form for form in forms.values()],
        add_special_tokens=False,
        split_special_tokens=True,  # "<|endoftext|>" in a transcript is just text
        return_offsets_mapping=True,
        verbose=False,
    )
    skip = len(tokenizer(_ANCHOR, add_special_tokens=False)["input_ids"]) if spaced else 0
    encoded = {}
    for (word, form), ids, spans in zip(
        forms.items(), batch["input_ids"], batch["offset_mapping"], strict=True
    ):
        start, stop = (len(prefix) + edge for edge in core_span(form))
        inside = [i for i, (a, b) in enumerate(spans[skip:]) if a < stop and b > start]
        if not inside:
            raise InputError(f"The model's tokenizer cannot spell {word!r}. Remove or respell it.")
        # A space that is a token of its own belongs to the word, unless punctuation follows it.
        encoded[word] = _Encoded(
            ids[skip:], (inside[0] if start > len(prefix) else 0, inside[-1] + 1)
        )
    return [encoded[word] for word in words]
