"""Next-token measures for many texts: from the cache, or else in units that are then cached."""

from collections.abc import Iterable, Sequence

import numpy as np

from clozecortex._io.cache import content_key, load_cached, store_cached
from clozecortex._io.code import code_key
from clozecortex.language import _next_token as next_token
from clozecortex.language._model import LanguageModel
from clozecortex.language._units import Work, join_probes, pool_pieces, split_probes
from clozecortex.language._workers import run_model


def measure_texts(
    groups: Sequence[Sequence[Work]],
    lm: LanguageModel,
    boundaries: np.ndarray | None,
    batch_size: int | None,
    model: str | None,
) -> list[np.ndarray]:
    """(n_probes, 6) for each text of each group.

    A long text is cut into pieces, and a group's short texts are pooled. Groups never mix, so how
    many come at once has no effect on the batches, and none on rounding.

    model: its key for the cache; None if the cache is not to be used.
    """
    cache, setting = model is not None, content_key(code_key(__name__), model, boundaries)
    results: list[np.ndarray] = []
    places: dict[str, list[tuple[np.ndarray, np.ndarray]]] = {}
    pools: list[dict[str, Work]] = []
    for group in groups:
        pending: dict[str, Work] = {}
        for probes, next_tokens in group:
            results.append(np.empty((len(next_tokens), 6), np.float32))
            for piece, rows in split_probes(probes):
                key = content_key(setting, *piece.content(), next_tokens[rows])
                if cache and (found := load_cached("scores", key)) is not None:
                    results[-1][rows] = found
                    continue
                if key not in places:
                    pending[key] = piece, next_tokens[rows]
                places.setdefault(key, []).append((results[-1], rows))
        pools += pool_pieces(pending.items())

    units = ((pool, (*_joined(pool.values()), boundaries, batch_size)) for pool in pools)
    n_tokens = sum(probes.n_tokens for pool in pools for probes, _ in pool.values())
    measure = next_token.measure_next_tokens
    for pool, measures in run_model(lm, measure, units, "Scoring words", n_tokens):
        ends = np.cumsum([len(tokens) for _, tokens in pool.values()])
        for key, part in zip(pool, np.split(measures, ends[:-1]), strict=True):
            for result, rows in places[key]:
                result[rows] = part
            if cache:
                store_cached("scores", key, part)
    return results


def _joined(pieces: Iterable[Work]) -> Work:
    probes, tokens = zip(*pieces, strict=True)
    return join_probes(probes), np.concatenate(tokens)
