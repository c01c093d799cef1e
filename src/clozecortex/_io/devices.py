"""Where torch computes, and what to do when that place runs out of memory."""

import os
from collections.abc import Callable
from typing import Any

from clozecortex._io.errors import InputError


def choose_device(name: str) -> Any:
    """The torch device of that name; "auto" is CLOZECORTEX_DEVICE, CUDA, MPS or the CPU."""
    import torch

    if name == "auto":
        name = os.environ.get("CLOZECORTEX_DEVICE") or name
    if name == "auto":
        mps = torch.backends.mps.is_available()
        name = "cuda" if torch.cuda.is_available() else "mps" if mps else "cpu"
    try:
        return torch.empty(1, device=name).device
    except (RuntimeError, AssertionError, ImportError) as error:
        cause = str(error).split(". ")[0]
        raise InputError(f"Cannot use the device '{name}' ({cause}). Try 'cpu'.") from error


def in_batches(work: Callable[[int, int], int], n_items: int, size: int) -> None:
    """Call `work(start, size)`, which returns where it stopped, until all items are done.

    A batch that runs out of memory is tried again at half the size, and so are all later ones.
    """
    start = 0
    while start < n_items:
        try:
            start = work(start, size)
        except (RuntimeError, MemoryError) as error:
            if not is_out_of_memory(error):
                raise
            if size == 1:
                raise InputError(
                    "Even the smallest batch does not fit in memory. Free some, choose a smaller "
                    "model, or leave the GPU with CLOZECORTEX_DEVICE=cpu."
                ) from error
            size //= 2


def is_out_of_memory(error: Exception) -> bool:
    # Only CUDA has a class for it; MPS and the CPU say it in words.
    words = ("out of memory", "can't allocate memory", "not enough memory", "invalid buffer size")
    return isinstance(error, MemoryError) or any(text in str(error).lower() for text in words)
