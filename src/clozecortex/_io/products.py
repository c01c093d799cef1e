"""The fastest float32 matrix products that this processor has, found by timing them.

On some processors, torch's default runs at under half the rate of oneDNN, which torch also holds,
and of NumPy. oneDNN suits a model, whose shapes recur. NumPy suits the ridge, whose shapes do not.
"""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any

_TRIAL_ROWS, _TRIAL_WIDTH, _N_TRIALS = 512, 768, 5
# A smaller lead may be noise, and would not pay for the detour.
_CLEAR_LEAD = 1.2
# oneDNN prepares a kernel for each new shape, which a small product does not repay.
_FEWEST_MULTIPLICATIONS = 5e6


def fastest_matmul(device: Any) -> Callable[[Any, Any], Any]:
    """A function that multiplies two matrices of torch's."""
    import torch

    return numpy_matmul if device.type == "cpu" and _beats_torch(numpy_matmul) else torch.matmul


def fastest_layers(device: Any, steady: bool) -> AbstractContextManager[Any]:
    """Within this block, and in this thread, a model's linear layers take the fastest route.

    steady: no weight changes within the block, so each may be copied in a faster layout. No copy
        outlives the block, so an edit to the model always counts.
    """
    import torch

    usable = device.type == "cpu" and torch.backends.mkldnn.enabled and _has_onednn()
    if not usable or torch.is_autocast_enabled("cpu") or not _beats_torch(onednn_matmul):
        return nullcontext()
    return _through_onednn()(steady)


def numpy_matmul(a: Any, b: Any) -> Any:
    import torch

    return torch.from_numpy(a.numpy() @ b.numpy())


def onednn_matmul(a: Any, b: Any) -> Any:
    return _linear(a, b.mT)


@cache
def _beats_torch(rival: Callable[[Any, Any], Any]) -> bool:
    import torch

    a, b = torch.ones(_TRIAL_ROWS, _TRIAL_WIDTH), torch.ones(_TRIAL_WIDTH, _TRIAL_WIDTH).mT

    def seconds(matmul: Callable[[Any, Any], Any]) -> float:
        start = time.perf_counter()
        matmul(a, b)
        return time.perf_counter() - start

    # The best of several, since other work on the machine only ever adds time.
    ours, theirs = (min(seconds(way) for _ in range(_N_TRIALS)) for way in (torch.matmul, rival))
    return ours > _CLEAR_LEAD * theirs


def _linear(x: Any, weight: Any, bias: Any = None) -> Any:
    import torch

    # The public way, by to_mkldnn, copies both ways and is slower.
    return torch.ops.mkldnn._linear_pointwise(x, weight, bias, "none", [], "")


def _packed(weight: Any) -> Any:
    """A copy in oneDNN's own layout, which is a tenth faster; for GPT-2's layers, a third."""
    import torch

    return torch.ops.mkldnn._reorder_linear_weight(weight.contiguous(), _TRIAL_ROWS)


@cache
def _has_onednn() -> bool:
    """Its operators are private to torch, and may go or change."""
    import torch

    x = torch.arange(12.0).reshape(3, 4)
    try:
        found = [_linear(x, weight, x[:, 0].clone()) for weight in (x, _packed(x))]
    except (AttributeError, RuntimeError, TypeError):
        return False
    return all(torch.equal(each, x @ x.T + x[:, 0]) for each in found)


@cache
def _through_onednn() -> type:
    import torch

    def as_linear(call: Any, given: Any) -> tuple[Any, ...]:
        """The arguments of `_linear`. GPT-2's layers call addmm, and all others linear."""
        return (given[1], given[2].mT, given[0]) if call is torch.addmm else (*given, None)[:3]

    def suits(x: Any, weight: Any, bias: Any) -> bool:
        return (
            weight.ndim == 2
            and x.numel() * len(weight) >= _FEWEST_MULTIPLICATIONS
            and x.dtype == weight.dtype == torch.float32
            and (bias is None or (bias.shape == weight.shape[:1] and bias.is_contiguous()))
            and (weight.is_contiguous() or weight.mT.is_contiguous())
        )

    class Layers(torch.overrides.TorchFunctionMode):
        def __init__(self, steady: bool) -> None:
            super().__init__()
            self.steady, self.known = steady, dict[Any, list[Any]]()

        def __torch_function__(self, call: Any, _: Any, given: Any = (), named: Any = None) -> Any:
            is_layer = call in (torch.nn.functional.linear, torch.addmm) and not named
            if not is_layer or not suits(*(operands := as_linear(call, given))):
                return call(*given, **(named or {}))
            x, weight, bias = operands
            return _linear(x, self.best_form(weight) if self.steady else weight, bias)

        def best_form(self, weight: Any) -> Any:
            """Packed from its second use on, since that does not pay for a single batch."""
            place = weight.data_ptr(), weight.shape, weight.stride()
            if place not in self.known:
                self.known[place] = [weight]  # held, so that nothing else can come to lie there
            elif len(self.known[place]) == 1:
                self.known[place].append(_packed(weight))
            return self.known[place][-1]

    return Layers
