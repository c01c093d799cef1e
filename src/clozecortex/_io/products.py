"""The fastest float32 matrix product that this processor has, found by timing it.

On some processors, torch's product runs at under half the rate of NumPy's. NumPy's is taken only
where torch is on one thread, because the threads of two libraries would fight over the cores.
"""

import time
from collections.abc import Callable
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
    return numpy_matmul(a, b) if takes_numpy(a.device) else a @ b


def takes_numpy(device: Any) -> bool:
    import torch

    alone = device.type == "cpu" and torch.get_num_threads() == 1
    return alone and not torch.is_autocast_enabled("cpu") and numpy_lead() > 1


def numpy_matmul(a: Any, b: Any) -> Any:
    product = a.new_empty(len(a), b.shape[1])
    np.matmul(a.detach().numpy(), b.detach().numpy(), out=product.numpy())
    return product


@cache
def numpy_lead() -> float:
    import torch

    return lead(numpy_matmul, torch.matmul, torch.float32)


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
