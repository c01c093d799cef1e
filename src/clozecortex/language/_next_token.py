"""What the model's next-token distribution says at each probe."""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from clozecortex.language._forward import Advance, logits, read_probes
from clozecortex.language._model import LanguageModel
from clozecortex.language._probes import Probes
from clozecortex.text import is_word

# Columns of the result. The last three need `boundaries`.
LOG_PROBABILITY, ENTROPY, CONSTRAINT, SPACE_MASS, END_MASS, PUNCTUATION_MASS = range(6)

# The vocabulary is taken a tile at a time, so that the logits stay in the processor's caches.
_TILE_TOKENS = 512
# Some models forbid tokens with a logit of minus infinity, which could fill a whole tile.
_LEAST_LOGIT = -1e30


def token_texts(lm: LanguageModel) -> tuple[str, ...]:
    """What each token adds to a text. Some tokenizers hide the space of a token on its own."""
    return _token_texts(lm.tokenizer, len(lm.tokenizer))


@lru_cache(maxsize=4)
def _token_texts(tokenizer: Any, n_tokens: int) -> tuple[str, ...]:
    anchor = tokenizer("a", add_special_tokens=False)["input_ids"]
    pairs = [[*anchor, token] for token in range(n_tokens)]
    # In one call to the tokenizer's own code, which is several times as fast as batch_decode.
    spelt = tokenizer.backend_tokenizer.decode_batch(pairs, skip_special_tokens=False)
    return tuple(text[1:] for text in spelt)


def boundary_tokens(lm: LanguageModel) -> np.ndarray:
    """(n_tokens, 3): which tokens begin with a space, end the text, or are punctuation."""
    pieces = token_texts(lm)
    end = np.arange(len(pieces)) == lm.tokenizer.eos_token_id
    space = np.array([piece.startswith(" ") for piece in pieces]) & ~end
    # A lone hyphen or apostrophe more often joins two halves of a word than ends it.
    closing = np.array([piece not in ("", "-", "'") and not is_word(piece) for piece in pieces])
    return np.c_[space, end, closing & ~space & ~end].astype(np.float32)


def measure_next_tokens(
    lm: LanguageModel,
    probes: Probes,
    next_tokens: np.ndarray,
    boundaries: np.ndarray | None,
    batch_size: int | None,
    advance: Advance | None = None,
) -> np.ndarray:
    """(n_probes, 6) measures."""
    measures = np.full((len(next_tokens), 6), np.nan, np.float32)

    def visit(states: dict[int, Any], chosen: np.ndarray, places: np.ndarray) -> None:
        distinct, row = np.unique(places, return_inverse=True)
        found = _summarise(lm, states[lm.n_layers][distinct], row, next_tokens[chosen], boundaries)
        measures[chosen, : found.shape[1]] = found

    read_probes(lm, probes, None, visit, advance, batch_size)
    return measures


def _summarise(
    lm: LanguageModel,
    states: Any,
    rows: np.ndarray,
    tokens: np.ndarray,
    boundaries: np.ndarray | None,
) -> np.ndarray:
    import torch

    size = len(lm.model.get_output_embeddings().weight) if lm.plain_head else states.shape[1]
    if boundaries is not None:  # output layers are often padded past the tokenizer's last token
        padded = np.pad(boundaries[:size], ((0, max(0, size - len(boundaries))), (0, 0)))
        masks = torch.as_tensor(padded, device=states.device)
    wanted, tiles = states.new_empty(len(rows)), []
    for start in range(0, size, _TILE_TOKENS):
        tile = slice(start, start + _TILE_TOKENS)
        scores = logits(lm, states, tile)
        inside = np.flatnonzero((tokens >= tile.start) & (tokens < tile.stop))
        wanted[inside] = scores[rows[inside], tokens[inside] - start]
        top = scores.amax(dim=1, keepdim=True).clamp_(min=_LEAST_LOGIT)
        # From here in bits, since torch's exp takes three times as long as exp2 on some processors.
        weights = scores.sub_(top).mul_(1 / math.log(2)).exp2()
        sums = [top, weights.sum(1, keepdim=True), scores.mul_(weights).nansum(1, keepdim=True)]
        tiles.append(torch.hstack(sums if boundaries is None else [*sums, weights @ masks[tile]]))

    # Each tile's sums are relative to its own largest logit; bring them to the largest of all.
    tops, totals, weighted, *masses = torch.stack(tiles).cpu().double().numpy().T
    largest, weighted = tops.max(axis=1), weighted * math.log(2)
    drops = tops - largest[:, None]
    scales = np.exp(drops)
    total = (scales * totals).sum(axis=1)
    entropy = np.log(total) - (scales * (weighted + drops * totals)).sum(axis=1) / total
    by_state = [entropy / math.log(2), 1 / total, *((scales * m).sum(1) / total for m in masses)]
    log_probability = wanted.cpu().numpy() - (largest + np.log(total))[rows]
    return np.c_[log_probability, np.transpose(by_state)[rows]]
