"""Feature spaces with a row a scan."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from clozecortex._io.errors import InputError, suggest
from clozecortex.brain._phonology import phonological_features
from clozecortex.brain._recordings import Story
from clozecortex.brain._time_shifts import shares_of
from clozecortex.brain._timing import sum_by_scan, word_onsets, word_scans
from clozecortex.language import Contexts, LanguageModel, parse_contexts, word_vectors
from clozecortex.text import as_word_table

_STRETCH_WORDS = 15


def scan_features(
    words: pd.DataFrame,
    lm: LanguageModel,
    layer: int | Iterable[int] = 8,
    tr: float = 1.5,
    *,
    n_scans: int,
    context: int | str = "full",
    stride: int | None = None,
    cache: bool = True,
    bos: bool = True,
) -> np.ndarray | dict[int, np.ndarray]:
    """Sum the model's activations over the tokens that begin in each scan.

    A word belongs to scan floor(onset / tr).

    Parameters
    ----------
    words : DataFrame
        One story's word table, with onsets in seconds from the first scan.
    lm : LanguageModel
        The model, from `load_model`.
    layer : int or iterable of int, default 8
        0 is the token embedding without position, and l is ``hidden_states[l]``. Several layers
        take only one pass through the model.
    tr : float, default 1.5
        The time between scans, in seconds.
    n_scans : int
        The length of the recording, in scans.
    context : int or str, default "full"
        A number of words, "sentence", "utterance" or "full".
    stride : int, optional
        The number of tokens by which a full window moves on. The default is 128, and 1 gives every
        token the longest context that fits.
    cache : bool, default True
        Reuse and store results in the cache.
    bos : bool, default True
        Put the beginning-of-text token before the story. Without it, the first token's state is
        many times larger than any other, and swamps its scan.

    Returns
    -------
    ndarray of shape (n_scans, n_features), or dict of them
        The features; by layer, if several were asked for.

    Examples
    --------
    >>> words = pd.DataFrame({"word": ["Once", "upon", "a"], "onset": [0.2, 0.6, 1.7]})
    >>> cc.scan_features(words, lm, layer=8, tr=1.5, n_scans=2).shape
    (2, 768)
    """
    table = _one_story(words)
    scans = word_scans(table, tr, n_scans)
    several = isinstance(layer, Iterable)
    layers = list(layer) if isinstance(layer, Iterable) else [layer]
    if len(contexts := parse_contexts(context)) > 1:
        raise InputError(f"Features have one context at a time, not {context!r}. Choose one.")
    vectors = word_vectors(table, lm, layers, contexts, stride, cache, bos)
    features = {number: sum_by_scan(array[0], scans, n_scans) for number, array in vectors.items()}
    return features if several else features[layers[0]]


def layer_spaces(
    story: Story,
    lm: LanguageModel,
    layers: Iterable[int],
    stride: int | None = None,
    bos: bool = True,
) -> dict[str, np.ndarray]:
    """Make a feature space of each layer, with `scan_features`.

    Parameters
    ----------
    story : Story
        A story, from `datasets.load_stories`.
    lm : LanguageModel
        The model, from `load_model`.
    layers : iterable of int
        The layers, counted from the token embedding, which is 0.
    stride : int, optional
        The number of tokens by which a full window moves on. The default is 128, and 1 gives every
        token the longest context that fits.
    bos : bool, default True
        Put the beginning-of-text token before the story. Without it, the first token's state is
        many times larger than any other, and swamps its scan.

    Returns
    -------
    dict of ndarray of shape (n_scans, n_features)
        Under the names "layer 0", "layer 1" and so on.
    """
    by_layer = scan_features(
        story.words, lm, list(layers), story.tr, n_scans=story.n_scans, stride=stride, bos=bos
    )
    return {f"layer {number}": array for number, array in dict(by_layer).items()}


def context_spaces(
    story: Story,
    lm: LanguageModel,
    layer: int,
    context: Contexts,
    stride: int | None = None,
    bos: bool = True,
) -> dict[str, np.ndarray]:
    """Make a feature space of one layer at each of several contexts.

    Parameters
    ----------
    story : Story
        A story, from `datasets.load_stories`.
    lm : LanguageModel
        The model, from `load_model`.
    layer : int
        The layer, counted from the token embedding, which is 0.
    context : int, str or list
        How much the model reads before each word: a number of words, "sentence", "utterance" or
        "full". Give several as a list, or as in "2,sentence,1-15".
    stride : int, optional
        The number of tokens by which a full window moves on. The default is 128, and 1 gives every
        token the longest context that fits.
    bos : bool, default True
        Put the beginning-of-text token before the story. Without it, the first token's state is
        many times larger than any other, and swamps its scan.

    Returns
    -------
    dict of ndarray of shape (n_scans, n_features)
        Under the contexts' names, such as "2" and "full".
    """
    table, names = _one_story(story.words), parse_contexts(context)
    scans = word_scans(table, story.tr, story.n_scans)
    vectors = word_vectors(table, lm, [layer], names, stride, True, bos)[layer]
    return {
        name: sum_by_scan(array, scans, story.n_scans)
        for name, array in zip(names, vectors, strict=True)
    }


def baseline_spaces(
    story: Story, untrained: LanguageModel, layer: int, stride: int | None = None, bos: bool = True
) -> dict[str, np.ndarray]:
    """Make the feature spaces that need no knowledge of a language.

    Parameters
    ----------
    story : Story
        A story, from `datasets.load_stories`.
    untrained : LanguageModel
        From `language.untrained`.
    layer : int
        Which of its layers to use.
    stride : int, optional
        The number of tokens by which a full window moves on. The default is 128, and 1 gives every
        token the longest context that fits.
    bos : bool, default True
        Put the beginning-of-text token before the story. Without it, the first token's state is
        many times larger than any other, and swamps its scan.

    Returns
    -------
    dict of ndarray of shape (n_scans, n_features)
        Under the names "word rate", "rate and position", "phonological" and "untrained".
    """
    rate = word_rate(story)
    place = np.linspace(0, 1, story.n_scans)[:, None]
    return {
        "word rate": rate,
        "rate and position": np.c_[rate, place, rate * place],
        "phonological": phonological_features(story),
        "untrained": layer_spaces(story, untrained, [layer], stride, bos)[f"layer {layer}"],
    }


def shifted_spaces(features: np.ndarray, n_shifts: int) -> dict[str, np.ndarray]:
    """Roll features in time, which keeps their structure and loses their timing.

    Parameters
    ----------
    features : ndarray of shape (n_scans, n_features)
        The features at their true times.
    n_shifts : int
        The number of copies. The shifts are evenly spaced, and a tenth of the story at least.

    Returns
    -------
    dict of ndarray of shape (n_scans, n_features)
        Under the names "shift 1", "shift 2" and so on.
    """
    shares = shares_of(n_shifts)[1:]
    return {
        f"shift {number}": np.roll(features, round(share * len(features)), axis=0)
        for number, share in enumerate(shares, 1)
    }


def scrambled_spaces(
    story: Story,
    lm: LanguageModel,
    layer: int,
    units: Iterable[str] = ("sentences", "words"),
    seed: int = 0,
    stride: int | None = None,
    bos: bool = True,
) -> dict[str, np.ndarray]:
    """Make controls that have the story's own words at their own times, in a wrong context.

    The model reads the sentences or the words in a random order, and each word's activations then
    go back to the scan in which it was heard. Where a story has no punctuation, stretches of 15
    words stand in for its sentences.

    Parameters
    ----------
    story : Story
        A story, from `datasets.load_stories`.
    lm : LanguageModel
        The model, from `load_model`.
    layer : int
        The layer, counted from the token embedding, which is 0.
    units : iterable of {"sentences", "words"}, optional
        What to put out of order. By default, there is a space for each.
    seed : int, default 0
        Seeds the random numbers, so that a run can be repeated.
    stride, bos : optional
        As in `scan_features`.

    Returns
    -------
    dict of ndarray of shape (n_scans, n_features)
        Under the names "scrambled sentences" and "scrambled words".
    """
    words = _one_story(story.words).assign(onset=word_onsets(story.words))
    marked = words["sentence"].value_counts().median() <= 4 * _STRETCH_WORDS
    sentences = pd.factorize(words["sentence"])[0] if marked else words.index // _STRETCH_WORDS
    spaces, pieces = {}, {"sentences": np.asarray(sentences), "words": np.arange(len(words))}
    for unit in units:
        if unit not in pieces:
            raise InputError(f"Cannot scramble '{unit}'. {suggest(unit, pieces)}")
        places = np.random.default_rng(seed).permutation(pieces[unit].max() + 1)[pieces[unit]]
        mixed = words.iloc[np.argsort(places, kind="stable")][["word", "onset"]]
        spaces[f"scrambled {unit}"] = np.asarray(
            scan_features(mixed, lm, layer, story.tr, n_scans=story.n_scans, stride=stride, bos=bos)
        )
    return spaces


def word_rate(story: Story, values: np.ndarray | pd.Series | None = None) -> np.ndarray:
    """Count the words that begin in each scan, or sum a measure of them.

    Parameters
    ----------
    story : Story
        A story, from `datasets.load_stories`.
    values : array of shape (n_words,) or (n_words, n_features), optional
        What to sum, such as each word's surprisal. A missing value counts as its column's mean.

    Returns
    -------
    ndarray of shape (n_scans, 1) or (n_scans, n_features)
        The counts or the sums.
    """
    scans = word_scans(story.words, story.tr, story.n_scans)
    summed = pd.DataFrame(np.ones(len(scans)) if values is None else np.asarray(values, float))
    if len(summed) != len(scans):
        raise InputError(
            f"There are {len(summed)} values. Give one for each of {len(scans)} words."
        )
    return sum_by_scan(summed.fillna(summed.mean()).to_numpy(), scans, story.n_scans)


def _one_story(words: pd.DataFrame) -> pd.DataFrame:
    table = as_word_table(words)
    if (n_texts := table["text_id"].nunique()) > 1:
        raise InputError(f"The table holds {n_texts} texts. Give one story's words at a time.")
    return table
