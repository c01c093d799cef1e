"""An interpolated Kneser-Ney trigram, on sorted arrays of counts.

    p3(w | u v) = (max(c(u v w) - D, 0) + D · N(u v ·) · p2(w | v)) / c(u v ·)
    p2(w | v)   = (max(N(· v w) - D, 0) + D · N(v ·) · p1(w)) / N(· v ·)
    p1(w)       = N(· w) / (N(· ·) + U), and U / (N(· ·) + U) for an unseen word

c counts occurrences, and N the distinct words at a dot. An unseen context defers one level down.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np
import pandas as pd

from clozecortex._io.errors import InputError
from clozecortex.text import as_word_table, bare, run_starts, set_aside

_START, _END, _UNSEEN = range(3)


@dataclass(frozen=True)
class _Level:
    """The codes of the distinct n-grams, in order, and the counts of all before each."""

    codes: np.ndarray
    cumulative: np.ndarray

    def between(self, low: np.ndarray, high: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The total count of the codes from `low` to before `high`, and how many there are."""
        first, stop = np.searchsorted(self.codes, low), np.searchsorted(self.codes, high)
        return self.cumulative[stop] - self.cumulative[first], stop - first


@dataclass(frozen=True)
class Trigram:
    """A trained trigram, as `train_trigram` returns it.

    Attributes
    ----------
    n_words : int
        The number of words that it was trained on.
    discount : float
        Kneser and Ney's discount.
    vocabulary : dict
        The id of each word that it has seen.
    unigram, bigram, trigram : object
        The counts at each level, for `score_trigram`.
    """

    n_words: int
    discount: float
    vocabulary: dict[str, int] = field(repr=False)
    unigram: np.ndarray = field(repr=False)
    bigram: _Level = field(repr=False)
    trigram: _Level = field(repr=False)


def train_trigram(
    sentences: Iterable[Sequence[str]], discount: float = 0.75, unseen_count: float = 0.75
) -> Trigram:
    """Train an interpolated Kneser-Ney trigram. Case and surrounding punctuation are ignored.

    Parameters
    ----------
    sentences : iterable of list of str
        The words of each training sentence.
    discount : float, default 0.75
        What is taken from every count, above 0 and up to 1.
    unseen_count : float, default 0.75
        A word that was never seen counts as seen in this many contexts. With 0 it has no
        probability, as in NLTK's KneserNeyInterpolated.

    Returns
    -------
    Trigram
        The model, for `score_trigram`.
    """
    if not 0 < discount <= 1 or unseen_count < 0:
        raise InputError("Give a discount above 0 and up to 1, and an unseen_count of 0 or more.")
    spoken = list(filter(len, sentences))
    if not spoken:
        raise InputError("The trigram has no text to train on. Give at least one sentence.")
    lengths = np.array(list(map(len, spoken)))
    written, forms = pd.factorize(np.fromiter(chain.from_iterable(spoken), object, lengths.sum()))
    vocabulary: dict[str, int] = {}
    codes = np.array([vocabulary.setdefault(bare(form), len(vocabulary) + 3) for form in forms])
    # Each sentence lies between two starts and an end.
    size, ids = len(vocabulary) + 3, np.full(len(written) + 3 * len(spoken), _START, np.int64)
    ids[np.arange(len(written)) + (3 * np.arange(len(spoken)) + 2).repeat(lengths)] = codes[written]
    ids[np.cumsum(lengths + 3) - 1] = _END
    trigram = _count(((ids[:-2] * size + ids[1:-1]) * size + ids[2:])[ids[2:] != _START])
    bigram = _count(trigram.codes % size**2)
    unigram = np.bincount(bigram.codes % size, minlength=size).astype(float)
    unigram[_UNSEEN] = unseen_count
    return Trigram(len(written), discount, vocabulary, unigram / unigram.sum(), bigram, trigram)


def _count(codes: np.ndarray) -> _Level:
    codes.sort()
    firsts = np.flatnonzero(np.r_[True, codes[1:] != codes[:-1]])
    return _Level(codes[firsts], np.r_[firsts, len(codes)])


def score_trigram(words: pd.DataFrame | str, model: Trigram) -> pd.DataFrame:
    """Score each word given the two before it in its sentence.

    Parameters
    ----------
    words : DataFrame or str
        A word table, as `read_transcript` returns it, or a text.
    model : Trigram
        From `train_trigram`.

    Returns
    -------
    DataFrame
        The word table with probability, surprisal_bits and in_vocabulary (whether the word occurred
        in training). Earlier columns of those names are kept, as in `score_words`.

    Examples
    --------
    >>> trigram = language.train_trigram([["the", "cat", "sat"], ["the", "dog", "sat"]])
    >>> language.score_trigram("The fox sat.", trigram)["in_vocabulary"].tolist()
    [True, False, True]
    """
    table = set_aside(as_word_table(words), ["probability", "surprisal_bits", "in_vocabulary"])
    word = np.array([model.vocabulary.get(bare(item), _UNSEEN) for item in table["word"]])
    opens = run_starts(table, "sentence")
    previous = np.where(opens, _START, np.roll(word, 1))
    earlier = np.where(opens, _START, np.roll(previous, 1))
    probability = _probability(model, earlier, previous, word)
    with np.errstate(divide="ignore"):
        surprisal = -np.log2(probability)
    return table.assign(
        probability=probability, surprisal_bits=surprisal, in_vocabulary=word != _UNSEEN
    )


def _probability(model: Trigram, u: np.ndarray, v: np.ndarray, w: np.ndarray) -> np.ndarray:
    size, probability = len(model.unigram), model.unigram[w]
    for level, context in (model.bigram, v), (model.trigram, u * size + v):
        count = level.between(context * size + w, context * size + w + 1)[0]
        total, types = level.between(context * size, (context + 1) * size)
        mixed = np.maximum(count - model.discount, 0) + model.discount * types * probability
        probability = np.where(total > 0, mixed / np.maximum(total, 1), probability)
    return probability
