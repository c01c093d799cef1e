"""Context levels: their names, and the word that each one starts from."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from clozecortex._io.errors import InputError
from clozecortex.text import run_firsts

Contexts = int | str | Iterable[int | str]

_UNITS = {"sentence": "sentence", "utterance": "utterance", "full": "text_id"}
_MOST_IN_A_RANGE = 10_000


def parse_contexts(context: Contexts) -> list[str]:
    """Turn any way of writing contexts into a list of their names.

    Parameters
    ----------
    context : int, str or list
        How much the model reads before each word: a number of words, "sentence", "utterance" or
        "full". Give several as a list, or as in "2,sentence,1-15".

    Returns
    -------
    list of str
        The distinct names, in the order given.

    Examples
    --------
    >>> language.parse_contexts("full,1-3")
    ['full', '1', '2', '3']
    """
    items = [context] if isinstance(context, str) or not isinstance(context, Iterable) else context
    names: list[str] = []
    for piece in ",".join(map(str, items)).lower().split(","):
        piece = piece.strip(" []()'\"")
        lengths = re.fullmatch(r"(\d+)(?: *- *(\d+))?", piece)
        low, high = (int(lengths[1]), int(lengths[2] or lengths[1])) if lengths else (0, -1)
        if piece in _UNITS:
            names.append(piece)
        elif 0 <= high - low < _MOST_IN_A_RANGE:
            names.extend(map(str, range(low, high + 1)))
        else:
            raise InputError(
                f"'{piece}' is not a context. Give a number of words, a rising range, sentence, "
                "utterance or full, as in 2,sentence,1-15."
            )
    return list(dict.fromkeys(names))


def rising_contexts(context: Contexts) -> list[str]:
    """List at least two contexts in order, from the least to the most.

    Parameters
    ----------
    context : int, str or list
        How much the model reads before each word: a number of words, "sentence", "utterance" or
        "full". Give several as a list, or as in "2,sentence,1-15".

    Returns
    -------
    list of str
        Numbers of words first, and then sentence, utterance and full.
    """
    names = parse_contexts(context)
    if len(names) < 2:
        raise InputError("Give context two levels or more to compare, such as 2,full.")
    return [
        *sorted(filter(str.isdigit, names), key=int),
        *(unit for unit in _UNITS if unit in names),
    ]


def context_starts(
    words: pd.DataFrame, context: str, within: str = "text"
) -> tuple[np.ndarray, np.ndarray]:
    """For each word, the row where its context starts, and whether that row opens its unit.

    A word that opens its unit is read with no leading space.
    """
    if within not in ("text", "utterance", "sentence"):
        raise InputError(f"within is '{within}'. Give 'text', 'utterance' or 'sentence'.")
    if context in _UNITS:
        return run_firsts(words, _UNITS[context]), np.ones(len(words), bool)
    firsts = run_firsts(words, "text_id" if within == "text" else within)
    starts = np.maximum(firsts, np.arange(len(words)) - int(context))
    return starts, starts == firsts
