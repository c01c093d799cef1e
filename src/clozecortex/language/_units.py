"""Cutting the model's work into units, each of which is cached as it finishes."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from clozecortex.language._probes import Probes

# About a minute's work for GPT-2 on two cores: what an interrupted run may lose.
UNIT_TOKENS = 50_000

Work = tuple[Probes, np.ndarray]  # with the token that follows each probe


def split_probes(probes: Probes) -> Iterator[tuple[Probes, np.ndarray]]:
    """Pieces of about UNIT_TOKENS, each with the numbers of its probes."""
    sizes = np.array([len(window) for window in probes.windows], int)
    firsts = np.unique((np.cumsum(sizes) - sizes) // UNIT_TOKENS, return_index=True)[1]
    for first, stop in pairwise([*firsts, len(sizes)]):
        rows = np.flatnonzero((probes.window >= first) & (probes.window < stop))
        piece = probes.windows[first:stop], probes.window[rows] - first, probes.column[rows]
        yield Probes(*piece), rows


def join_probes(parts: Sequence[Probes]) -> Probes:
    firsts = np.cumsum([0, *(len(part.windows) for part in parts[:-1])])
    return Probes(
        [window for part in parts for window in part.windows],
        np.concatenate([part.window + first for part, first in zip(parts, firsts, strict=True)]),
        np.concatenate([part.column for part in parts]),
    )


def pool_pieces(pieces: Iterable[tuple[str, Work]]) -> Iterator[dict[str, Work]]:
    pool: dict[str, Work] = {}
    size = 0
    for key, work in pieces:
        if pool and size + work[0].n_tokens > UNIT_TOKENS:
            yield pool
            pool, size = {}, 0
        pool[key] = work
        size += work[0].n_tokens
    if pool:
        yield pool
