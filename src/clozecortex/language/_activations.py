"""The model's hidden states, summed over each word's tokens."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from clozecortex._io.cache import content_key, load_cached, store_cached
from clozecortex._io.code import code_key
from clozecortex._io.errors import InputError
from clozecortex.language._contexts import context_starts
from clozecortex.language._forward import Advance, read_probes
from clozecortex.language._model import LanguageModel, as_it_stands, model_key
from clozecortex.language._probes import Probes, place_probes, sliding_for
from clozecortex.language._tokens import lay_out
from clozecortex.language._units import split_probes
from clozecortex.language._workers import run_model

_DEFAULT_STRIDE = 128


def word_vectors(
    words: pd.DataFrame,
    lm: LanguageModel,
    layers: Sequence[int],
    contexts: Sequence[str],
    stride: int | None,
    cache: bool,
    bos: bool | None = None,
) -> dict[int, np.ndarray]:
    """(n_contexts, n_words, n_features) for each layer, for one text's word table.

    All layers come from one pass, and contexts that start at the same word share theirs.
    """
    sliding = sliding_for(lm, bos, stride, _DEFAULT_STRIDE)
    for layer in layers:
        if not isinstance(layer, int | np.integer) or not 0 <= layer <= lm.n_layers:
            raise InputError(f"{lm.name} has no layer {layer!r}. Choose from 0 to {lm.n_layers}.")
    starts, opens = zip(*(context_starts(words, name) for name in contexts), strict=True)
    targets = np.tile(np.arange(len(words)), len(contexts))
    layout = lay_out(
        lm.tokenizer, words["word"].tolist(), np.concatenate(starts), np.concatenate(opens), targets
    )
    owner = np.arange(len(targets)).repeat(layout.span[:, 1] - layout.span[:, 0])
    position = np.concatenate([np.arange(first, stop) for first, stop in layout.span])
    probes = place_probes(layout.runs, layout.run[owner], position, sliding)

    states = _states(as_it_stands(lm), probes, [int(layer) for layer in layers], cache)
    firsts = np.flatnonzero(np.diff(owner, prepend=-1))
    return {
        layer: np.add.reduceat(array, firsts).reshape(len(contexts), len(words), -1)
        for layer, array in states.items()
    }


def _states(
    lm: LanguageModel, probes: Probes, layers: list[int], cache: bool
) -> dict[int, np.ndarray]:
    """(n_probes, n_features) for each layer. Each piece of the work is cached as it finishes."""
    model = model_key(lm) if cache else None
    cache, setting, units = model is not None, (code_key(__name__), model), []
    parts: dict[int, list[tuple[np.ndarray, np.ndarray]]] = {layer: [] for layer in layers}
    for piece, rows in split_probes(probes):
        shared, missing = content_key(*setting, *piece.content()), {}
        for layer in parts:
            key = content_key(shared, layer)
            if cache and (array := load_cached("activations", key)) is not None:
                parts[layer].append((rows, array))
            else:
                missing[layer] = key
        if missing:
            units.append(((rows, missing), (piece, list(missing))))
    n_tokens = sum(piece.n_tokens for _, (piece, _) in units)
    for (rows, keys), found in run_model(lm, _read_states, units, "Reading the story", n_tokens):
        for layer, key in keys.items():
            parts[layer].append((rows, found[layer]))
            if cache:
                store_cached("activations", key, found[layer])
    return {layer: _in_order(parts.pop(layer)) for layer in list(parts)}


def _in_order(parts: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    rows, arrays = zip(*parts, strict=True)
    return np.vstack(arrays)[np.argsort(np.concatenate(rows))]


def _read_states(
    lm: LanguageModel, probes: Probes, layers: list[int], advance: Advance | None = None
) -> dict[int, np.ndarray]:
    found: dict[int, np.ndarray] = {}

    def visit(states: dict[int, Any], chosen: np.ndarray, places: np.ndarray) -> None:
        for layer in layers:
            empty = np.empty((len(probes.window), states[layer].shape[1]), np.float32)
            found.setdefault(layer, empty)[chosen] = states[layer][places].cpu().numpy()

    read_probes(lm, probes, layers, visit, advance)
    return found
