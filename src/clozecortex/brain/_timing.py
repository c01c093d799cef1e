"""Putting words on the scanner's clock."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from clozecortex._io.doubts import Shareable, doubt
from clozecortex._io.errors import InputError

# The haemodynamic response is mostly over by then.
_RESPONSE_SECONDS = 7.5
MOST_OUTSIDE = 0.05
_LONGEST_TR = 30


def check_tr(tr: float) -> None:
    if not 0 < tr <= _LONGEST_TR:
        raise InputError(f"tr is {tr}. Give the time between scans in seconds, such as 1.5.")


def word_onsets(words: pd.DataFrame) -> np.ndarray:
    """Each word's onset; those that an aligner missed are interpolated between their neighbours."""
    onsets = words["onset"].to_numpy(float) if "onset" in words else np.full(len(words), np.nan)
    timed = np.isfinite(onsets)
    if timed.mean() < 0.5:
        raise InputError(
            f"Only {timed.sum()} of {len(words)} words have an onset. Use a transcript that is "
            "aligned word by word, such as Gentle's align.csv or a TextGrid with a word tier."
        )
    return np.interp(np.arange(len(words)), np.flatnonzero(timed), onsets[timed])


def scan_at(seconds: np.ndarray, tr: float) -> np.ndarray:
    # Rounded first, or 2.4 / 0.8 would fall just short of scan 3.
    return np.floor(np.round(seconds / tr, 9)).astype(int)


def word_scans(words: pd.DataFrame, tr: float, n_scans: int) -> np.ndarray:
    """floor(onset / tr) for each word. Refuses a transcript that does not fit the recording."""
    check_tr(tr)
    onsets = word_onsets(words)
    scans = scan_at(onsets, tr)
    outside = (scans < 0) | (scans >= n_scans)
    problem = (
        f"{outside.sum()} of {len(words)} words fall outside the recording: they run from "
        f"{onsets.min():.1f} to {onsets.max():.1f} s, and {n_scans} scans of {tr} s "
        f"last {n_scans * tr:.1f} s."
    )
    if outside.mean() > MOST_OUTSIDE:
        raise InputError(
            f"{problem} Check the TR, that onsets are in seconds from the first scan, and that the "
            "BOLD has a row a scan. If only part of the story was recorded, cut the words to match."
        )
    if outside.any():
        doubt("{counts} They serve as context only.", counts=Shareable(problem))
    return scans


def choose_delays(tr: float, delays: Iterable[int] | None) -> list[int]:
    check_tr(tr)
    if delays is None or (isinstance(delays, list) and not delays):
        return list(range(1, max(5, math.ceil(round(_RESPONSE_SECONDS / tr, 9))) + 1))
    chosen = list(delays) if isinstance(delays, Iterable) else []
    if not chosen or not all(isinstance(delay, int | np.integer) for delay in chosen):
        raise InputError(f"delays is {delays!r}. Give a list of whole scans, such as [1, 2, 3].")
    return [int(delay) for delay in chosen]


def add_delays(
    features: np.ndarray, delays: Sequence[int], run_starts: Sequence[int] = ()
) -> np.ndarray:
    """(n_scans, n_delays · n_features): a copy for each delay, padded with zeros in every run."""
    reach, runs = max(map(abs, delays)), []
    for run in np.split(features, run_starts):
        padded = np.pad(run, ((reach, reach), (0, 0)))
        runs.append(np.hstack([padded[reach - delay :][: len(run)] for delay in delays]))
    return np.vstack(runs)
