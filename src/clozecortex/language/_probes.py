"""From runs of tokens to the model's inputs, sliding the window where a run is too long."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from clozecortex._io.errors import InputError
from clozecortex.language._model import LanguageModel, conventions_of


@dataclass(frozen=True)
class Probes:
    """Model inputs, and the places in them whose state is wanted (a row a probe)."""

    windows: list[np.ndarray]
    window: np.ndarray
    column: np.ndarray

    @property
    def n_tokens(self) -> int:
        return sum(map(len, self.windows))

    def content(self) -> tuple[np.ndarray, ...]:
        """Everything that the states depend on, apart from the model."""
        sizes = np.array([len(window) for window in self.windows])
        return np.concatenate([sizes, *self.windows]), self.window, self.column


@dataclass(frozen=True)
class Sliding:
    """How a run is cut: `capacity` tokens behind `prefix`, moving on by `stride`."""

    prefix: tuple[int, ...]
    capacity: int
    stride: int

    def dropped(self, position: np.ndarray) -> np.ndarray:
        """How many of a run's first tokens are out of the window when `position` is read."""
        excess = np.maximum(position + 1 - self.capacity, 0)
        return -(-excess // self.stride) * self.stride


def sliding_for(lm: LanguageModel, bos: bool | None, stride: int | None, default: int) -> Sliding:
    bos, _, _, stride = conventions_of(lm, bos=bos, stride=stride)
    if bos and lm.bos is None:
        raise InputError(
            f"{lm.name} has no beginning-of-text token. Set bos=False; or name one as bos_token "
            "in the model's tokenizer_config.json, such as its eos_token, which is GPT-2's way."
        )
    prefix = (lm.bos,) if bos and lm.bos is not None else ()
    capacity = lm.window - len(prefix)
    if not stride:
        stride = min(default, lm.window // 2)
    if not isinstance(stride, int | np.integer) or not 1 <= stride <= capacity:
        raise InputError(f"stride is {stride}. Give a whole number of tokens from 1 to {capacity}.")
    return Sliding(prefix, capacity, int(stride))


def place_probes(
    runs: Sequence[np.ndarray], run: np.ndarray, position: np.ndarray, sliding: Sliding
) -> Probes:
    """Cut the windows that give the state after `runs[run[i]][position[i]]`; -1 is after BOS."""
    dropped = sliding.dropped(position)
    cuts, window = np.unique(np.c_[run, dropped], axis=0, return_inverse=True)
    window = window.reshape(-1)
    stops = np.zeros(len(cuts), int)
    np.maximum.at(stops, window, position + 1)
    prefix = np.array(sliding.prefix, dtype=np.int64)
    windows = [
        np.r_[prefix, runs[index][start:stop]]
        for (index, start), stop in zip(cuts, stops, strict=True)
    ]
    return Probes(windows, window, position - dropped + len(prefix))
