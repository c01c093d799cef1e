"""Racing two ways to one answer."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import torch
from torch.utils.flop_counter import FlopCounterMode

from clozecortex._io.progress import announce

Way = Callable[[Any], np.ndarray]


@dataclass(frozen=True)
class Lap:
    seconds: np.ndarray  # for each input
    answers: np.ndarray  # of all inputs, end to end


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def race(ways: Sequence[Way], inputs: Sequence[Any]) -> list[Lap]:
    """Take turns on each input, so that a slow spell of the machine falls on all alike."""
    laps: list[list[tuple[float, np.ndarray]]] = [[] for _ in ways]
    for item in inputs:
        for way, lap in zip(ways, laps, strict=True):
            lap.append(timed(way, item))
        announce("  " + ", ".join(f"{lap[-1][0]:.2f} s" for lap in laps))
    return [Lap(np.array([t for t, _ in lap]), np.concatenate([a for _, a in lap])) for lap in laps]


def fastest(settings: Sequence[Any], work: Callable[[Any], Any]) -> Any:
    work(settings[0])  # the first call pays for warming up
    return min(settings, key=lambda setting: timed(work, setting)[0])


def share_of_peak(way: Way, item: Any, seconds: float) -> float:
    """torch's count of the operations in matrix products, over time, against `peak_rate`."""
    with FlopCounterMode(display=False) as counter:
        way(item)
    return counter.get_total_flops() / seconds / peak_rate()


@cache
def peak_rate() -> float:
    """Operations a second in a large float32 product: the best of torch and NumPy, in ten tries."""
    size = 2048
    square = torch.randn(size, size)
    tries = [timed(lambda m: m @ m, m)[0] for m in (square, square.numpy()) for _ in range(10)]
    return 2 * size**3 / min(tries)
