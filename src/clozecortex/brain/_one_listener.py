"""What is measured in one recording, reduced to the small arrays that the cache keeps."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from clozecortex.brain._recordings import Recording, Story
from clozecortex.brain._timing import add_delays
from clozecortex.brain.ridge._brain_scores import FEWEST_SCANS
from clozecortex.brain.ridge._folds import decompose
from clozecortex.brain.ridge._voxels import fit_voxels, usable_voxels

# Rows of a summary, which has a column a region. The first three are sums over scored voxels.
SCORE, WEAKEST, STRONGEST, N_SCORED, N_VOXELS = range(5)

_LAG_SECONDS = (-9, 15)
_BLOCK_VOXELS = 8192
# The mean of a region as large as a hemisphere would keep little of its signal.
_FEWEST_REGIONS, _SOME_VOXELS = 30, 400


def score_recordings(
    recordings: Sequence[Recording],
    wanted: Sequence[int],
    features: np.ndarray,
    delays: Sequence[int],
    run_starts: Sequence[int],
    n_regions: int,
    gap: int,
) -> list[np.ndarray]:
    """A summary for each of the wanted recordings, which have the same scans."""
    folds = decompose(add_delays(features, delays, run_starts)[recordings[wanted[0]].scans], gap)
    chosen = [recordings[index] for index in wanted]
    # Listeners with few regions are fitted together, since a narrow product is mostly overhead.
    size = max(_BLOCK_VOXELS // max(one.bold.shape[1] for one in chosen), 1)
    fitted = []
    for start in range(0, len(chosen), size):
        bolds = [one.bold for one in chosen[start : start + size]]
        joined = fit_voxels(folds, np.hstack(bolds) if size > 1 else bolds[0])
        fitted += np.hsplit(joined, np.cumsum([bold.shape[1] for bold in bolds])[:-1])
    return [_summary(each, one, n_regions) for each, one in zip(fitted, chosen, strict=True)]


def _summary(fitted: np.ndarray, recording: Recording, n_regions: int) -> np.ndarray:
    """From `fit_voxels`'s (3, n_voxels) to a (5, n_regions) summary."""
    scored = np.isfinite(fitted[SCORE])
    rows = [*np.where(scored, fitted, 0), scored, np.ones(fitted.shape[1])]
    return np.array([np.bincount(recording.regions, row, n_regions) for row in rows])


class Signals(NamedTuple):
    """A few time courses that stand for a recording, in the tests that fit it many times."""

    scans: np.ndarray
    values: np.ndarray  # (n_kept_scans, n_signals)


def signals_of(recording: Recording, n_regions: int) -> np.ndarray:
    """A column of the scans, then each region's mean; or, with few large regions, some voxels."""
    n_voxels = recording.bold.shape[1]
    if n_regions < _FEWEST_REGIONS and n_voxels > _SOME_VOXELS:
        values = recording.bold[:, np.linspace(0, n_voxels - 1, _SOME_VOXELS).astype(int)]
    else:
        usable = usable_voxels(recording.bold)
        members = sparse.csr_array(
            (usable.astype(np.float32), (range(n_voxels), recording.regions)), (n_voxels, n_regions)
        )
        with np.errstate(invalid="ignore"):
            values = _centred(recording.bold) @ members / members.sum(axis=0)
    return np.c_[recording.scans, values - values.mean(axis=0, dtype=float)].astype(np.float32)


def mean_signals(listeners: Sequence[Signals]) -> Signals:
    """The mean listener, at the scans that anyone has. Each counts alike, whatever their units."""
    scans = np.unique(np.concatenate([one.scans for one in listeners]))
    total, counts = np.zeros((2, len(scans), listeners[0].values.shape[1]))
    for one in listeners:
        unit, rows = (
            _unit(one.values) * math.sqrt(len(one.scans)),
            np.searchsorted(scans, one.scans),
        )
        total[rows] += np.nan_to_num(unit)
        counts[rows] += np.isfinite(unit)
    return Signals(scans, total / np.maximum(counts, 1))


def lags_of(story: Story) -> range:
    earliest, latest = (math.ceil(abs(seconds) / story.tr) for seconds in _LAG_SECONDS)
    return range(-earliest, latest + 1)


def check_recording(recording: Recording, story: Story, word_rate: np.ndarray) -> np.ndarray:
    """Scans kept, head motion, tSNR, then the response to word rate at each of `lags_of`.

    The response is the 99th percentile of r over voxels. Each lag has its own best voxels, so
    choosing them favours none.
    """
    lagged = _unit(add_delays(word_rate, lags_of(story), story.run_starts)[recording.scans])
    r = np.hstack([lagged.T @ _unit(block) for block in _blocks(recording.bold)])
    response = np.percentile(r[:, usable_voxels(recording.bold)], 99, axis=1)
    return np.r_[len(recording.scans), recording.head_motion, recording.tsnr, response]


@dataclass(frozen=True)
class Total:
    """The sum of a story's recordings, and how many of them have each scan."""

    bold: np.ndarray
    counts: np.ndarray

    def __sizeof__(self) -> int:
        return self.bold.nbytes


def add_recording(totals: dict[int, Total], recording: Recording, story: Story) -> None:
    """Add to the total of the recordings that have as many voxels."""
    width = recording.bold.shape[1]
    if width not in totals:
        totals[width] = Total(np.zeros((story.n_scans, width), np.float32), np.zeros(story.n_scans))
    totals[width].bold[recording.scans] += _centred(recording.bold)
    totals[width].counts[recording.scans] += 1


def compare_with_others(
    recording: Recording, totals: dict[int, Total], n_regions: int, gap: int
) -> np.ndarray:
    """Two summaries: the noise ceiling, and the inter-subject correlation.

    Both set the listener against the mean of the others, which is the total minus the listener. The
    ceiling predicts each voxel from all of that mean's voxels, with no delays.
    """
    total = totals[recording.bold.shape[1]]
    ceiling, isc = np.full((2, 3, recording.bold.shape[1]), np.nan)
    n_others = total.counts[recording.scans] - 1
    if (shared := n_others > 0).sum() >= FEWEST_SCANS:
        others = (total.bold[recording.scans] - _centred(recording.bold))[shared]
        others /= n_others[shared, None]
        own = recording.bold[shared]
        ceiling = fit_voxels(decompose(others, gap), own)
        pairs = zip(_blocks(own), _blocks(others), strict=True)
        isc[SCORE] = np.concatenate([(_unit(a) * _unit(b)).sum(axis=0) for a, b in pairs])
        isc[SCORE, np.isnan(ceiling[SCORE])] = np.nan
    return np.stack([_summary(fitted, recording, n_regions) for fitted in (ceiling, isc)])


def _blocks(bold: np.ndarray) -> list[np.ndarray]:
    return np.array_split(bold, math.ceil(bold.shape[1] / _BLOCK_VOXELS), axis=1)


def _centred(bold: np.ndarray) -> np.ndarray:
    """Minus each voxel's mean, in float32. A voxel that has no score adds nothing."""
    centred = [(b - b.mean(axis=0, dtype=float)).astype(np.float32) for b in _blocks(bold)]
    return np.where(usable_voxels(bold), np.hstack(centred), np.float32(0))


def _unit(columns: np.ndarray) -> np.ndarray:
    centred = columns - columns.mean(axis=0, dtype=float)
    with np.errstate(invalid="ignore"):
        return centred / np.linalg.norm(centred, axis=0)
