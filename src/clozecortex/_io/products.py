"""The fastest float32 matrix product that this processor has, found by timing it.

On some processors, torch's default product runs at under half the rate of oneDNN's, which torch
also holds, or of NumPy's. NumPy's is open only where torch is on one thread, because the threads of
two libraries would fight over the cores.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np

from clozecortex._io.threads import one_thread

_TRIAL_ROWS, _TRIAL_WIDTH, _N_TRIALS = 256, 768, 9
# A smaller lead may be noise.
_CLEAR_LEAD = 1.2

Product = Callable[[Any, Any], Any]


def matmul(a: Any, b: Any) -> Any:
    """The product of two float32 matrices of torch's."""
    product = faster_product(a.device)
    return product(a, b) if product and a.numel() and b.numel() else a @ b


def faster_product(device: Any) -> Product | None:
    """What this thread should take in place of torch's default, if anything."""
    import torch

    if device.type != "cpu" or torch.is_autocast_enabled("cpu"):
        return None
    return fastest(torch.get_num_threads() == 1)[0]


@cache
def fastest(alone: bool) -> tuple[Product | None, float]:
    """The product to take on one thread, or on several, and its lead over the default."""
    import torch

    best, best_lead = None, 1.0
    # NumPy's goes first, and so wins a tie: oneDNN's is private to torch, and may change or go.
    for rival in (numpy_matmul, onednn_matmul)[not alone :]:
        with suppress(AttributeError, RuntimeError):
            if (gain := lead(rival, best or torch.matmul, torch.float32)) > 1:
                best, best_lead = rival, best_lead * gain
    return best, best_lead


def numpy_matmul(a: Any, b: Any) -> Any:
    product = a.new_empty(len(a), b.shape[1])
    np.matmul(a.detach().numpy(), b.detach().numpy(), out=product.numpy())
    return product


def onednn_matmul(a: Any, b: Any) -> Any:
    import torch

    # With any other strides, it would fall back on a loop that is hundreds of times slower.
    weight = b.mT if b.is_contiguous() else b.mT.contiguous()
    return torch.ops.mkldnn._linear_pointwise(a, weight, None, "none", [], "")


def lead(rival: Product, usual: Product, dtype: Any) -> float:
    """How many times as fast `rival` is in `dtype` as `usual` in float32; 1 if not clearly so."""
    import torch

    def seconds(product: Product, dtype: Any) -> float:
        a, b = (torch.ones(rows, _TRIAL_WIDTH, dtype=dtype) for rows in (_TRIAL_ROWS, _TRIAL_WIDTH))
        start = time.perf_counter()
        product(a, b.mT)
        return time.perf_counter() - start

    # Turn about, so that a slow spell of the machine falls on both.
    with one_thread():
        ratios = [seconds(usual, torch.float32) / seconds(rival, dtype) for _ in range(_N_TRIALS)]
    ratio = float(np.median(ratios))
    return ratio if ratio > _CLEAR_LEAD else 1
