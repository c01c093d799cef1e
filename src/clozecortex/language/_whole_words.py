"""The likeliest whole words after a context, found by following the likeliest tokens to their end.

A word's probability is the product over its tokens, times the probability that the next token ends
it. Spellings that differ only in case are one word, as people's answers are.
"""

from collections import Counter

import numpy as np

from clozecortex.language._distributions import summaries, word_beginnings
from clozecortex.language._model import LanguageModel
from clozecortex.language._next_token import boundary_tokens
from clozecortex.language._probes import Probes
from clozecortex.text import bare, core_span

_N_BEGINNINGS, _N_CONTINUATIONS, _MOST_ROUNDS = 60, 8, 10
# A beginning is followed while it has this share of the last guess's probability, since it may add
# to another spelling.
_WORTH_FOLLOWING = 0.5

Beginning = tuple[float, tuple[int, ...]]


def likeliest_words(
    lm: LanguageModel, probes: Probes, n: int, bos: bool
) -> list[list[tuple[str, float]]]:
    """For each probe, `n` words in their likeliest spelling, with their probabilities."""
    ends = boundary_tokens(lm).max(axis=1)
    begins, goes_on = word_beginnings(lm)[0], np.flatnonzero(ends == 0)

    def first_tokens(_: int, probabilities: np.ndarray) -> np.ndarray:
        return _best(probabilities, begins, max(_N_BEGINNINGS, 4 * n))

    def next_tokens(_: int, probabilities: np.ndarray) -> np.ndarray:
        ending = [0, probabilities[: len(ends)] @ ends[: len(probabilities)]]
        return np.vstack([ending, _best(probabilities, goes_on, _N_CONTINUATIONS)])

    contexts = [
        probes.windows[w][: c + 1] for w, c in zip(probes.window, probes.column, strict=True)
    ]
    waiting: list[list[Beginning]] = [
        [(p, (int(token),)) for token, p in row]
        for row in summaries(lm, probes, first_tokens, (begins, n))
    ]
    found = [Counter[str]() for _ in contexts]
    for _ in range(_MOST_ROUNDS):
        asked = [
            (probe, beginning)
            for probe, own in enumerate(waiting)
            for beginning in _take(own, _merged(found[probe]), n)
        ]
        if not asked:
            break
        windows = [_fitted(np.r_[contexts[probe], ids], lm, bos) for probe, (_, ids) in asked]
        after = Probes(windows, np.arange(len(windows)), np.array([len(w) - 1 for w in windows]))
        rows = summaries(lm, after, next_tokens, (ends,))
        for (probe, (p, ids)), ((_, ending), *further) in zip(asked, rows, strict=True):
            text = lm.tokenizer.decode(ids).strip()
            if "\N{REPLACEMENT CHARACTER}" not in text:  # which is half of a letter
                found[probe][text[slice(*core_span(text))]] += p * ending
            waiting[probe] += [(p * q, (*ids, int(token))) for token, q in further]
    return [_merged(spellings)[:n] for spellings in found]


def n_likelier(
    lm: LanguageModel, probes: Probes, tokens: np.ndarray, probability: np.ndarray
) -> np.ndarray:
    """How many beginnings of words are likelier than each whole target, whose own are `tokens`."""
    begins = word_beginnings(lm)[0]

    def count(probe: int, probabilities: np.ndarray) -> np.ndarray:
        return np.array((probabilities[begins[begins != tokens[probe]]] > probability[probe]).sum())

    return summaries(lm, probes, count, (begins, tokens, probability))


def _best(probabilities: np.ndarray, among: np.ndarray, n: int) -> np.ndarray:
    among = among[among < len(probabilities)]
    chosen = among[np.argpartition(-probabilities[among], min(n, len(among) - 1))[:n]]
    return np.c_[chosen, probabilities[chosen]]


def _take(waiting: list[Beginning], words: list[tuple[str, float]], n: int) -> list[Beginning]:
    """Remove and return the beginnings that could still change the first `n` words."""
    waiting.sort(reverse=True)
    least = _WORTH_FOLLOWING * words[n - 1][1] if len(words) >= n else 0
    taken = [each for each in waiting[: 3 * n + 5 if words else n + 2] if each[0] > least]
    del waiting[: len(taken)]
    return taken


def _merged(spellings: Counter[str]) -> list[tuple[str, float]]:
    words, shown = Counter[str](), dict[str, str]()
    for spelling, p in spellings.most_common():
        words[shown.setdefault(bare(spelling), spelling)] += p
    return list(words.most_common())


def _fitted(window: np.ndarray, lm: LanguageModel, bos: bool) -> np.ndarray:
    """Without its oldest tokens, if it has outgrown the model's window."""
    return np.delete(window, slice(bos, bos + max(len(window) - lm.window, 0)))
