"""Giving the model's work to a cluster, whose workers load the model for themselves."""

import threading
from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

from clozecortex._io.cluster import Tag, run_units
from clozecortex._io.errors import InputError
from clozecortex._io.progress import progress_bar
from clozecortex.language._identity import arithmetic_key, is_altered, state_key
from clozecortex.language._model import LanguageModel, Recipe, load_model, untrained, weight_sample
from clozecortex.language._precision import check_precision

# A worker's threads share one copy of the weights.
_LOADING = threading.Lock()


def run_model(
    lm: LanguageModel,
    function: Callable[..., Any],
    units: Iterable[tuple[Tag, tuple[Any, ...]]],
    description: str,
    n_tokens: int,
) -> Iterator[tuple[Tag, Any]]:
    """Yield (tag, function(lm, probes, ...)) for each (tag, (probes, ...)), as they finish.

    `n_tokens` is that of all the units' probes, for the estimate of the time left.
    """
    with progress_bar(description, n_tokens, "token") as bar:
        if lm.scheduler:
            if is_altered(lm.model) or state_key(lm.model) != lm.recipe.state:
                raise _not_the_same(lm)
            settings = {"window": lm.window, "precision": lm.precision, "scheduler": lm.scheduler}
            work = partial(
                _with_model,
                lm.recipe,
                settings,
                weight_sample(lm),
                arithmetic_key(lm.model),
                function,
            )
        else:
            work = partial(function, lm, advance=bar.update)
        sized = (((tag, arguments[0].n_tokens), arguments) for tag, arguments in units)
        for (tag, size), result in run_units(
            work, sized, lm.scheduler, [__name__, function.__module__]
        ):
            bar.update(size if lm.scheduler else 0)
            yield tag, result


def _with_model(
    recipe: Recipe,
    settings: dict[str, Any],
    weights: np.ndarray,
    arithmetic: str,
    function: Callable[..., Any],
    *arguments: Any,
) -> Any:
    with _LOADING:
        lm = _loaded(recipe._replace(state=""))
        lm = replace(lm, model=_with_shared_weights(lm.model), **settings)
    check_precision(lm.precision, lm.model.device)
    # Not exactly equal: random weights differ in their last bits between processors.
    if lm.revision != recipe.revision or not np.allclose(weight_sample(lm), weights, atol=1e-6):
        raise _not_the_same(lm)
    if arithmetic_key(lm.model) != arithmetic:
        raise InputError(
            "Its arithmetic differs from this process's. Leave torch's autocast off, and make no "
            "edit to transformers, or leave scheduler empty."
        )
    return function(lm, *arguments)


def _with_shared_weights(model: Any) -> Any:
    """A copy for one thread. Some models, such as Phi-3, change their own state as they run."""
    return deepcopy(model, memo={id(weights): weights for weights in model.parameters()})


def _not_the_same(lm: LanguageModel) -> InputError:
    return InputError(
        f"A worker's copy of {lm.name} differs from this one. Save the model in a folder that the "
        "workers can read too, and load it from there. A model with hooks needs scheduler empty."
    )


@lru_cache(maxsize=2)  # a model and its untrained twin
def _loaded(recipe: Recipe) -> LanguageModel:
    if recipe.untrained_seed is None:
        return load_model(recipe.source, recipe.device)
    return untrained(_loaded(recipe._replace(untrained_seed=None)), recipe.untrained_seed)
