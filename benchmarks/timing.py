"""Racing two ways to one answer."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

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
