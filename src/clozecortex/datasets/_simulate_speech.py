"""Planted disorders of speech, to test the test for a group's use of distant context."""

import re

import numpy as np
import pandas as pd

from clozecortex._io.errors import InputError
from clozecortex._io.progress import progress_bar
from clozecortex.language import LanguageModel, token_texts
from clozecortex.text import run_starts

_STRETCH_WORDS = (4, 12)
_SWAPPED_PAIRS = 0.3
_OPENING_TOKENS = 6
# A forgetful speaker holds this many tokens, and loses each older one with this chance at a step.
_HELD_TOKENS, _FORGETTING = 5, 0.25
_TOKENS_A_WORD = 1.6
_SPOKEN_TOKEN = re.compile(r" ?[A-Za-z]+|'[a-z]+|[,.?]")


def splice(words: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Derail every participant's speech, as a planted effect.

    Every second stretch of 4 to 12 words gives way to as many consecutive words of another
    participant. Nobody's number of words or turns changes.

    Parameters
    ----------
    words : DataFrame
        Such as `Interviews.words`.
    seed : int
        Seeds the random numbers, so that a run can be repeated.

    Returns
    -------
    DataFrame
        The same table, with other words.
    """
    spoken, places = words["own"].to_numpy(), words.groupby("text_id").indices
    rows = {name: places[name][spoken[places[name]]] for name in words["text_id"].unique()}
    rows = {text_id: own for text_id, own in rows.items() if len(own) > _STRETCH_WORDS[1]}
    if len(rows) < 2:
        raise InputError("Splicing needs at least two participants who say more than a few words.")
    random, source = np.random.default_rng([seed, 2]), np.arange(len(words))
    for text_id, own in rows.items():
        cuts = np.cumsum(random.integers(_STRETCH_WORDS[0], _STRETCH_WORDS[1] + 1, len(own)))
        donors = [other for name, other in rows.items() if name != text_id]
        for stretch in np.split(own, cuts[cuts < len(own)])[1::2]:
            donor = donors[random.integers(len(donors))]
            source[stretch] = donor[random.integers(len(donor) - len(stretch)) :][: len(stretch)]
    return words.assign(word=words["word"].to_numpy()[source])


def swap_neighbours(words: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Disorder every participant's speech locally, and leave its thread whole.

    Their words are taken in pairs, and three pairs in ten change places within the turn.

    Parameters
    ----------
    words : DataFrame
        Such as `Interviews.words`.
    seed : int
        Seeds the random numbers, so that a run can be repeated.

    Returns
    -------
    DataFrame
        The same table, with its words in another order.
    """
    source, second = np.arange(len(words)), np.arange(1, len(words), 2)
    movable = (words["own"].to_numpy() & ~run_starts(words, "utterance"))[second]
    chosen = np.random.default_rng([seed, 5]).random(len(second)) < _SWAPPED_PAIRS
    moved = second[movable & chosen]
    source[moved], source[moved - 1] = moved - 1, moved
    return words.assign(word=words["word"].to_numpy()[source])


def simulate_speakers(
    words: pd.DataFrame, lm: LanguageModel, forgetful: pd.Series, n_words: int, seed: int
) -> pd.DataFrame:
    """Let a language model speak for each person, with a whole memory or a fading one.

    It goes on from the first words of their longest turn. A forgetful speaker keeps the last five
    tokens in view, and loses sight of each older one with a chance of a quarter at every step.
    Nothing is cut or replaced afterwards, so any derailment is the speaker's own.

    Parameters
    ----------
    words : DataFrame
        Such as `Interviews.words`.
    lm : LanguageModel
        The speaker, which is best not the model that will score the speech.
    forgetful : Series of bool
        Indexed by the people to speak for.
    n_words : int
        The most words that each says.
    seed : int
        Seeds the random numbers, so that a run can be repeated.

    Returns
    -------
    DataFrame
        A word table like `Interviews.words`, with one turn for each person.
    """
    own = words[words["own"]]
    turns = own.groupby(["person", "text_id", "utterance"])["word"].agg(" ".join)
    openings = [max(turns[person], key=len) for person in forgetful.index]
    tokens = lm.tokenizer(openings, add_special_tokens=False)["input_ids"]
    size = min(_OPENING_TOKENS, *map(len, tokens))
    start = [lm.tokenizer.bos_token_id or lm.tokenizer.eos_token_id or 0]
    opened = np.array([start + row[:size] for row in tokens])
    n_tokens = min(int(n_words * _TOKENS_A_WORD), lm.window - opened.shape[1])
    spoken = _speak(lm, opened, forgetful.to_numpy(bool), n_tokens, seed)
    said = [text.split()[:-1][:n_words] for text in lm.tokenizer.batch_decode(spoken[:, 1:])]
    table = pd.DataFrame({"person": forgetful.index, "word": said}).explode("word").dropna()
    table = table.assign(text_id=table["person"], position=table.groupby("person").cumcount())
    return table.reset_index(drop=True).assign(speaker="", utterance=0, after_gap=False, own=True)


def _speak(
    lm: LanguageModel, tokens: np.ndarray, forgetful: np.ndarray, n_tokens: int, seed: int
) -> np.ndarray:
    import torch

    random, device = np.random.default_rng([seed, 6]), lm.model.device
    allowed = np.flatnonzero([bool(_SPOKEN_TOKEN.fullmatch(text)) for text in token_texts(lm)])
    in_view, memory, new = np.ones(tokens.shape, bool), dict[str, object](), tokens
    with torch.inference_mode(), progress_bar("Speaking", n_tokens, "token") as bar:
        for _ in range(n_tokens):
            output = lm.model(
                input_ids=torch.as_tensor(new, device=device),
                attention_mask=torch.as_tensor(in_view, device=device).long(),
                use_cache=True,
                **memory,
            )
            odds = (
                output.logits[:, -1, allowed].softmax(1).cpu().numpy().cumsum(axis=1, dtype=float)
            )
            new = allowed[(odds < random.random((len(odds), 1)) * odds[:, -1:]).sum(axis=1), None]
            # The versions of transformers differ in their name for it.
            name = "cache" if "cache" in output else "past_key_values"
            memory = {name: output[name]}
            tokens, in_view = np.c_[tokens, new], np.c_[in_view, np.ones(len(new), bool)]
            lost = (random.random(in_view.shape) < _FORGETTING) & forgetful[:, None]
            # The first token stays, since a model rests its attention there.
            in_view[:, 1:-_HELD_TOKENS] &= ~lost[:, 1:-_HELD_TOKENS]
            bar.update()
    return tokens
