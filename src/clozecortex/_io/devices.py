"""Where torch computes, and how that place says that it is out of memory."""

import os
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


def is_out_of_memory(error: Exception) -> bool:
    # Only CUDA has a class for it; MPS and the CPU say it in words.
    words = ("out of memory", "can't allocate memory", "not enough memory", "invalid buffer size")
    return isinstance(error, MemoryError) or any(text in str(error).lower() for text in words)
