"""Word probabilities at any mix of contexts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass
from itertools import chain

import numpy as np
import pandas as pd

from clozecortex._io.cache import content_key, load_cached, store_cached
from clozecortex._io.code import code_key
from clozecortex._io.errors import InputError
from clozecortex.language import _next_token as next_token
from clozecortex.language._contexts import Contexts, context_starts, parse_contexts
from clozecortex.language._measuring import measure_texts
from clozecortex.language._model import LanguageModel, as_it_stands, conventions_of, model_key
from clozecortex.language._probes import Probes, Sliding, place_probes, sliding_for
from clozecortex.language._tokens import lay_out
from clozecortex.text import as_word_table, set_aside, spoken_by

DEFAULT_STRIDE = 512
_MEASURES = ["n_context", "probability", "surprisal_bits", "entropy_bits", "constraint"]


@dataclass(frozen=True)
class _Text:
    words: list[str]
    rows: np.ndarray  # the words to score
    asked: list[np.ndarray]  # for each context: where it starts, and whether that opens a unit
    scores: np.ndarray  # (n_rows, n_contexts, n_measures)
    keys: dict[int, str | None]  # the contexts that are still to be scored, with their cache keys


@dataclass(frozen=True)
class _Plan:
    """The work for one text. A request is a distinct (word, start of context)."""

    probes: Probes
    next_tokens: np.ndarray  # a row a probe
    n_probes: np.ndarray  # a row a request; 0 for a word that cannot be scored
    n_context: np.ndarray  # a row a request
    request: np.ndarray  # a row a word and context


def score_words(
    words: pd.DataFrame | str,
    lm: LanguageModel,
    context: Contexts = "full",
    *,
    speaker: str | None = None,
    targets: Sequence[bool] | np.ndarray | pd.Series | None = None,
    within: str = "text",
    punctuation: bool | None = None,
    bos: bool | None = None,
    boundary_correction: bool | None = None,
    stride: int | None = None,
    batch_size: int | None = None,
    cache: bool = True,
) -> pd.DataFrame:
    """Score each word by its probability given its context: the product over its tokens.

    Parameters
    ----------
    words : DataFrame or str
        A word table, as `read_transcript` returns it, or a text.
    lm : LanguageModel
        The model, from `load_model`.
    context : int, str or list, default "full"
        How much the model reads before each word: a number of words, "sentence", "utterance" or
        "full". Give several as a list, or as in "2,sentence,1-15".
    speaker : str, optional
        Score only this speaker's words. All words remain context.
    targets : sequence of bool, of shape (n_words,), optional
        Score only the rows marked True. All words remain context.
    within : {"text", "utterance", "sentence"}, default "text"
        A window of a number of words stops at the start of this unit.
    punctuation : bool, optional
        Count the punctuation attached to a word in its probability.
        By default, as in `load_model`.
    bos : bool, optional
        Start each context with the beginning-of-text token. Without it, a word that has no context
        is NaN.
        By default, as in `load_model`.
    boundary_correction : bool, optional
        Also require that the word ends there (Pimentel & Meister 2024).
        By default, as in `load_model`.
    stride : int, optional
        The number of tokens by which a full window moves on. The default is 512, and 1 gives every
        token the longest context that fits.
    batch_size : int, optional
        The most windows in one batch. It changes speed and memory only.
    cache : bool, default True
        Reuse and store results in the cache.

    Returns
    -------
    DataFrame
        The word table with a row for each word and context. It adds context, n_context (in words),
        probability and surprisal_bits; and entropy_bits and constraint, which describe the
        distribution that predicts the word's first scored token. Columns of those names that were
        there already are kept with the prefix ``cloze_`` (for cloze norms) or ``input_``.

    Examples
    --------
    >>> scores = cc.score_words("John mowed the lawn.", lm, context=[1, "full"])
    >>> scores[["word", "context", "n_context"]].tail(2)
        word context  n_context
    6  lawn.       1          1
    7  lawn.    full          3
    >>> print(scores["surprisal_bits"].iloc[-1].round(1))
    0.8
    """
    if batch_size is not None and batch_size < 1:
        raise InputError(f"batch_size is {batch_size}. Give 1 or more, or leave it out.")
    scores = score_tables(
        [table_and_targets(words, speaker, targets)],
        lm,
        context,
        within=within,
        punctuation=punctuation,
        bos=bos,
        boundary_correction=boundary_correction,
        stride=stride,
        batch_size=batch_size,
        cache=cache,
    )
    return next(scores)


def score_tables(
    tables: Sequence[tuple[pd.DataFrame, np.ndarray]],
    lm: LanguageModel,
    context: Contexts,
    within: str = "text",
    punctuation: bool | None = None,
    bos: bool | None = None,
    boundary_correction: bool | None = None,
    stride: int | None = None,
    batch_size: int | None = None,
    cache: bool = True,
) -> Iterator[pd.DataFrame]:
    """`score_words` for several results of `table_and_targets`, which keeps a cluster busy."""
    contexts, sliding = parse_contexts(context), sliding_for(lm, bos, stride, DEFAULT_STRIDE)
    _, punctuation, boundary_correction, _ = conventions_of(
        lm, punctuation=punctuation, boundary_correction=boundary_correction
    )
    boundaries = next_token.boundary_tokens(lm) if boundary_correction else None
    model, tokenizer = model_key(lm) if cache else None, lm.tokenizer.backend_tokenizer.to_str()
    conventions = astuple(sliding), punctuation, boundary_correction
    setting = model and content_key(code_key(__name__), model, tokenizer, conventions)
    groups = [
        [
            _recalled(text, wanted[text.index], contexts, within, setting)
            for _, text in table.groupby("text_id", sort=False)
            if wanted[text.index].any()
        ]
        for table, wanted in tables
    ]
    plans = [
        [_plan(text, lm, sliding, punctuation, boundary_correction) for text in group if text.keys]
        for group in groups
    ]
    work = [[(plan.probes, plan.next_tokens) for plan in group] for group in plans]
    measured = measure_texts(work, as_it_stands(lm), boundaries, batch_size, model)
    unfinished = (text for group in groups for text in group if text.keys)
    for text, plan, measures in zip(unfinished, chain(*plans), measured, strict=True):
        found = _word_measures(plan, measures, punctuation, boundaries)
        for place, (number, key) in enumerate(text.keys.items()):
            text.scores[:, number] = found[place :: len(text.keys)]
            if key:
                store_cached("contexts", key, text.scores[:, number])
    for (table, wanted), group in zip(tables, groups, strict=True):
        yield _with_scores(table, wanted, contexts, np.vstack([text.scores for text in group]))


def _recalled(
    table: pd.DataFrame, wanted: np.ndarray, contexts: list[str], within: str, setting: str | None
) -> _Text:
    """Each context is cached apart, so that adding one to a sweep does not score the rest again."""
    words, rows = table["word"].tolist(), np.flatnonzero(wanted)
    asked = [np.c_[*context_starts(table, name, within)][rows] for name in contexts]
    text = _Text(words, rows, asked, np.empty((len(rows), len(contexts), len(_MEASURES))), {})
    of_text = setting and content_key(setting, words, rows)
    for number, starts in enumerate(asked):
        key = of_text and content_key(of_text, starts)
        if key and (found := load_cached("contexts", key)) is not None:
            text.scores[:, number] = found
        else:
            text.keys[number] = key
    return text


def _with_scores(
    table: pd.DataFrame, wanted: np.ndarray, contexts: list[str], scores: np.ndarray
) -> pd.DataFrame:
    table = set_aside(table, ["context", *_MEASURES])
    rows = table.iloc[np.flatnonzero(wanted).repeat(len(contexts))].reset_index(drop=True)
    rows["context"] = contexts * int(wanted.sum())
    measures = pd.DataFrame(scores.reshape(len(rows), -1), columns=_MEASURES)
    return pd.concat([rows, measures.astype({"n_context": int})], axis=1)


def table_and_targets(
    words: pd.DataFrame | str, speaker: str | None, targets: Iterable[bool] | None
) -> tuple[pd.DataFrame, np.ndarray]:
    if targets is None:
        table = as_word_table(words)
        wanted = np.ones(len(table), bool)
    else:
        words = as_word_table(words) if isinstance(words, str) else words
        marks = np.asarray(
            targets.reindex(words.index) if isinstance(targets, pd.Series) else targets
        )
        if marks.dtype != bool or marks.shape != (len(words),):
            raise InputError(f"targets must be True or False for each of the {len(words)} words.")
        table = as_word_table(words.assign(_target=marks))
        wanted = table.pop("_target").to_numpy()
    if speaker is not None:
        wanted = wanted & spoken_by(table, speaker).to_numpy()
    if not wanted.any():
        raise InputError("No word is left to score. Check speaker and targets.")
    return table, wanted


def _plan(
    text: _Text,
    lm: LanguageModel,
    sliding: Sliding,
    punctuation: bool,
    boundary_correction: bool,
) -> _Plan:
    asked = np.stack([np.c_[text.asked[number], text.rows] for number in text.keys], axis=1)
    distinct, request = np.unique(asked.reshape(-1, 3), axis=0, return_inverse=True)
    starts, opens, targets = distinct[:, 0], distinct[:, 1].astype(bool), distinct[:, 2]
    layout = lay_out(lm.tokenizer, text.words, starts, opens, targets)
    first, stop = (layout.span if punctuation else layout.core).T

    # Token t is predicted by the state at t - 1. The correction needs the state after the word.
    scorable = (targets > starts) | bool(sliding.prefix)
    n_probes = np.where(scorable, stop - first + boundary_correction, 0)
    run = layout.run.repeat(n_probes)
    token = np.arange(n_probes.sum()) + (first - np.cumsum(n_probes) + n_probes).repeat(n_probes)
    padded = [np.r_[tokens, 0] for tokens in layout.runs]
    run_offsets = np.r_[0, np.cumsum([len(tokens) for tokens in padded])]

    # Whole words still in the window when the word's first scored token is predicted.
    dropped = sliding.dropped(first - 1)
    edge = layout.word_offsets[targets] - layout.span[:, 0] + dropped
    oldest = np.clip(np.searchsorted(layout.word_offsets, edge), starts + 1, None)
    return _Plan(
        probes=place_probes(layout.runs, run, token - 1, sliding),
        next_tokens=np.concatenate(padded)[run_offsets[run] + token],
        n_probes=n_probes,
        n_context=np.maximum(targets - np.where(dropped > 0, oldest, starts), 0),
        request=request.reshape(-1),
    )


def _word_measures(
    plan: _Plan, measures: np.ndarray, punctuation: bool, boundaries: np.ndarray | None
) -> np.ndarray:
    """A row for each word and context, and a column for each of `_MEASURES`."""
    # A last row of NaN stands for the words that cannot be scored.
    measures = np.vstack([measures.astype(float), np.full(measures.shape[1], np.nan)])
    ends, scorable = np.cumsum(plan.n_probes), plan.n_probes > 0
    before = measures[np.where(scorable, ends - plan.n_probes, -1)]
    by_token = measures[:-1, next_token.LOG_PROBABILITY].copy()
    if boundaries is not None:
        # SentencePiece puts a space before a text's first word too, so the token itself is asked.
        spaced = np.zeros(len(ends), bool)
        spaced[scorable] = boundaries[plan.next_tokens[(ends - plan.n_probes)[scorable]], 0]
        # The probe after the word contributes B(c, w) / B(c) in the place of a token.
        enders = [next_token.SPACE_MASS, next_token.END_MASS]
        opening = np.where(
            spaced, before[:, enders].sum(axis=1), 1 - before[:, next_token.SPACE_MASS]
        )
        if not punctuation:
            enders.append(next_token.PUNCTUATION_MASS)
        last = ends[scorable] - 1
        by_token[last] = np.log(measures[last][:, enders].sum(axis=1) / opening[scorable])
    owner = np.arange(len(ends)).repeat(plan.n_probes)
    log_probability = np.where(scorable, np.bincount(owner, by_token, len(ends)), np.nan)
    surprisal_bits = -log_probability / np.log(2)
    entropy_bits, constraint = before[:, [next_token.ENTROPY, next_token.CONSTRAINT]].T
    found = np.c_[plan.n_context, np.exp(log_probability), surprisal_bits, entropy_bits, constraint]
    return found[plan.request]
