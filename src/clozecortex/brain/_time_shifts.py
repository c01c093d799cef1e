"""Scores at the true timing and under time shifts, which are the null for a claim about a story.

Listeners share a story, so a chance likeness between it and the features is shared by all of them,
and a test over listeners takes it for an effect. Each shift is therefore the same for everyone.
"""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

import numpy as np

from clozecortex._io.cache import content_key, load_cached, store_cached
from clozecortex._io.code import arithmetic, code_key
from clozecortex._io.progress import progress_bar
from clozecortex._io.threads import side_by_side
from clozecortex.brain._one_listener import Signals, mean_signals
from clozecortex.brain._timing import add_delays
from clozecortex.brain.ridge._banded import added_r, gram, standardised
from clozecortex.brain.ridge._folds import N_FOLDS, decompose
from clozecortex.brain.ridge._nested import WEIGHTS, nested_fits
from clozecortex.brain.ridge._voxels import fit_voxels, usable_voxels

_BLOCK_COLUMNS = 16_384
# A baseline with more components than this would explain any features, whatever they held.
_SCANS_A_COMPONENT = 8


class Timing(NamedTuple):
    delays: Sequence[int]
    run_starts: Sequence[int]
    gap: int

    def design(self, features: np.ndarray) -> np.ndarray:
        return add_delays(features.astype(float), self.delays, self.run_starts)


def shares_of(n_shifts: int) -> np.ndarray:
    """No shift, and then evenly spaced ones, as shares of the story. Each is a tenth at least."""
    return np.r_[0, np.linspace(0.1, 0.9, n_shifts + 2)[1:-1]]


def shifted_scores(
    spaces: Sequence[np.ndarray],
    baseline: np.ndarray | None,
    listeners: Sequence[Signals],
    n_shifts: int,
    timing: Timing,
) -> np.ndarray:
    """(1 + n_shifts, n_listeners, n_signals). Of several spaces, each fold takes the best."""
    code = code_key(__name__), arithmetic()
    key = content_key(code, spaces, baseline, listeners, n_shifts, timing)
    if (found := load_cached("shifts", key)) is not None:
        return found
    shares, width = shares_of(n_shifts), listeners[0].values.shape[1]
    found = np.empty((len(shares), len(listeners), width), np.float32)
    designs = [timing.design(features) for features in spaces]
    choice = best_designs(designs, mean_signals(listeners), shares, timing.gap)
    order = sorted(range(len(listeners)), key=lambda n: listeners[n].scans.tobytes())
    with progress_bar("Shifting in time", len(shares) * len(listeners), "fit") as bar:
        for _, group in groupby(order, lambda n: listeners[n].scans.tobytes()):
            alike = list(group)
            scans, bold = listeners[alike[0]].scans, np.hstack([listeners[n].values for n in alike])
            if baseline is None:
                steps = np.round(shares * len(scans)).astype(int)
                r = _rolled([each[scans] for each in designs], choice, bold, steps, timing.gap)
            else:
                r = _added(spaces[0], baseline, Signals(scans, bold), shares, timing)
            found[:, alike] = r.reshape(len(shares), len(alike), width)
            bar.update(len(shares) * len(alike))
    store_cached("shifts", key, found)
    return found


def _added(
    features: np.ndarray, baseline: np.ndarray, heard: Signals, shares: np.ndarray, timing: Timing
) -> np.ndarray:
    """Only the added band moves, and of that only what the baseline does not hold too.

    A band that merely repeats the baseline costs the fit less than one of noise does. So if all of
    it moved, it would beat its shifts while adding nothing.
    """
    values, vectors = np.linalg.eigh(gram(baseline.astype(float)))
    leading = vectors[:, values > 1e-9 * values[-1]][:, -(len(values) // _SCANS_A_COMPONENT) :]
    centred = features - features.mean(axis=0, dtype=float)
    own = centred - leading @ (leading.T @ centred)
    shared = features - own

    def moved(share: float) -> np.ndarray:
        # The fit is in float32, so a Gram matrix in float64 would only take twice as long.
        band = (shared + np.roll(own, round(share * len(own)), axis=0)).astype(np.float32)
        return gram(add_delays(band, timing.delays, timing.run_starts)[heard.scans])

    base = gram(timing.design(baseline)[heard.scans])
    return added_r([partial(moved, share) for share in shares], base, heard.values, timing.gap)


def _rolled(
    designs: Sequence[np.ndarray], choice: np.ndarray, bold: np.ndarray, steps: np.ndarray, gap: int
) -> np.ndarray:
    """The BOLD moves back in the features' place, so that one decomposition serves every shift."""
    found, size = np.zeros((len(steps), bold.shape[1])), max(_BLOCK_COLUMNS // bold.shape[1], 1)
    for number in np.unique(choice):
        folds = decompose(designs[number], gap)
        # Where every fold takes this design, they are fitted together.
        parts = [folds] if (choice == number).all() else [[fold] for fold in folds]
        for place, part in enumerate(parts):
            chosen = np.flatnonzero(choice[:, place] == number)
            for batch in (chosen[start : start + size] for start in range(0, len(chosen), size)):
                moved = np.hstack([np.roll(bold, -step, axis=0) for step in steps[batch]])
                r = fit_voxels(part, moved)[0].reshape(len(batch), -1)
                found[batch] += r * len(part) / N_FOLDS
    return found


def best_designs(
    designs: Sequence[np.ndarray], mean: Signals, shares: np.ndarray, gap: int
) -> np.ndarray:
    """(n_shares, N_FOLDS): the design whose r with the mean listener is highest in training."""
    if len(designs) == 1:
        return np.zeros((len(shares), N_FOLDS), int)
    signals = standardised(mean.values, usable_voxels(mean.values))
    steps = np.round(shares * len(mean.scans)).astype(int)
    moved = np.vstack([np.roll(signals, -step, axis=1) for step in steps])

    def error(design: np.ndarray) -> np.ndarray:
        errors = nested_fits(WEIGHTS[1] * gram(design[mean.scans]), moved, gap, by_r=True)[0].loss
        return np.nanmean(errors.reshape(N_FOLDS, len(shares), -1), axis=2).T

    return np.argmin(list(side_by_side(error, designs)), axis=0)
