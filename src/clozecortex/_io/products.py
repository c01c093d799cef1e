"""The fastest float32 matrix product that this processor has, found by timing it.

On some processors, torch's default product runs at under half the rate of oneDNN's, which torch
also holds, or of NumPy's. NumPy's is open only where torch is on one thread, because the threads of
two libraries would fight over the cores.

Each product rounds in its own way. So the timings are kept in the cache, and every later process
makes the same choice and gives the same digits.
"""

import platform
import re
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from clozecortex._io.cache import cache_folder, content_key
from clozecortex._io.code import versions
from clozecortex._io.threads import one_thread

# A layer's shape. Smaller weights stay in the processor's cache, which hides the differences.
_TRIAL_SHAPE, _N_TRIALS = (256, 768, 3072), 25
# A smaller lead may be noise.
_CLEAR_LEAD = 1.05
# The trial flatters a rival: on Zen 3, NumPy's leads by up to 1.23 and gains nothing in real work.
_WORTH_CHANGING = 1.25
# oneDNN compiles a product for each new shape, which takes as long as so many multiplications.
_WORTH_COMPILING, _WORTH_CALLING = 4e7, 4e6

Product = Callable[[Any, Any], Any]


def matmul(a: Any, b: Any, recurs: bool = False) -> Any:
    """The product of two float32 matrices of torch's.

    recurs: these shapes come many times, so that even a small product is worth compiling.
    """
    product = faster_product(a.device)
    if not product or not a.numel() or not b.numel():
        return a @ b
    if product is onednn_matmul and recurs:
        return onednn_matmul(a, b, least=_WORTH_CALLING)
    return product(a, b)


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
    rivals = [("NumPy", numpy_matmul), ("oneDNN", onednn_matmul)]
    for name, rival in rivals[not alone :]:
        with suppress(AttributeError, RuntimeError):
            gain = kept_lead(name, rival, torch.matmul, torch.float32)
            if gain > max(_CLEAR_LEAD * best_lead, _WORTH_CHANGING):
                best, best_lead = rival, gain
    return best, best_lead


def numpy_matmul(a: Any, b: Any) -> Any:
    product = a.new_empty(len(a), b.shape[1])
    np.matmul(a.detach().numpy(), b.detach().numpy(), out=product.numpy())
    return product


def align_for_numpy(model: Any) -> None:
    """GPT-2's file has its weights at odd addresses, so NumPy would copy them for every product."""
    odd = [each for each in model.parameters() if each.data_ptr() % each.element_size()]
    if odd and fastest(alone=True)[0] is numpy_matmul:
        for weight in odd:
            weight.data = weight.data.clone()


def onednn_matmul(a: Any, b: Any, least: float = _WORTH_COMPILING) -> Any:
    if a.numel() * b.shape[1] < least:
        return a @ b
    # With any other strides, it would fall back on a loop that is hundreds of times slower.
    return onednn_linear(a, b.mT if b.is_contiguous() else b.mT.contiguous())


def packed(weight: Any) -> Any:
    """A copy of (n_outputs, n_inputs) weights, laid out as oneDNN would for every product."""
    import torch

    return torch.ops.mkldnn._reorder_linear_weight(weight, _TRIAL_SHAPE[0])


def onednn_linear(x: Any, weight: Any, bias: Any = None) -> Any:
    import torch

    return torch.ops.mkldnn._linear_pointwise(x, weight, bias, "none", [], "")


def packing_pays() -> bool:
    """Packed weights save oneDNN up to a tenth of its time, so it need only be near the best."""
    import torch

    (rival, own), best = fastest(alone=False), fastest(alone=True)[1]
    return bool(rival) and own * 1.1 > best and hasattr(torch.ops.mkldnn, "_reorder_linear_weight")


def kept_lead(name: str, rival: Product, usual: Product, dtype: Any) -> float:
    """`lead`, as it was first measured on this kind of processor with these libraries."""
    key = content_key(name, _TRIAL_SHAPE, _processor(), versions("torch", "numpy"))
    notes = cache_folder() / "computed" / "timings" / f"{key}.txt"
    with suppress(OSError, ValueError):
        return float(notes.read_text().partition("\n")[0])
    found = lead(rival, usual, dtype)
    with suppress(OSError, ValueError):
        notes.parent.mkdir(parents=True, exist_ok=True)
        # Processes that start together each add a line, and all go by the first.
        with notes.open("a") as file:
            file.write(f"{found}\n")
        return float(notes.read_text().partition("\n")[0])
    return found


def _processor() -> list[str]:
    """What tells apart the machines that share a cache, as a cluster's do."""
    cpuinfo = Path("/proc/cpuinfo")
    if not cpuinfo.exists():
        return [platform.node(), platform.processor()]
    kinds = r"(?m)^(?:cpu family|model|model name|flags|CPU part|Features)\s*:.*"
    return sorted(set(re.findall(kinds, cpuinfo.read_text())))


def lead(rival: Product, usual: Product, dtype: Any) -> float:
    """How many times as fast `rival` is in `dtype` as `usual` in float32; 1 if not clearly so."""
    import torch

    n_rows, width, n_columns = _TRIAL_SHAPE

    def seconds(product: Product, dtype: Any) -> float:
        a, b = torch.ones(n_rows, width, dtype=dtype), torch.ones(width * n_columns, dtype=dtype)
        # As the weights lie: GPT-2's and the ridge's by input, and rounded ones by output.
        b = b.view(width, -1) if dtype == torch.float32 else b.view(-1, width).mT
        start = time.perf_counter()
        product(a, b)
        return time.perf_counter() - start

    # Turn about, so that a slow spell of the machine falls on both.
    with one_thread():
        ratios = [seconds(usual, torch.float32) / seconds(rival, dtype) for _ in range(_N_TRIALS)]
    ratio = float(np.median(ratios))
    return ratio if ratio > _CLEAR_LEAD else 1
