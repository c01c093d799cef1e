"""One listener's scanner runs: from their files to a recording, and the words that fall in them."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from clozecortex._io.cache import content_key, file_key
from clozecortex._io.code import code_key, versions
from clozecortex._io.errors import InputError, listed
from clozecortex.brain import MOST_OUTSIDE, Recording, clean_run, scan_at, word_onsets, word_scans
from clozecortex.readers import (
    Atlases,
    Regions,
    Run,
    both_hemispheres,
    check_orientation,
    read_bold,
)


def run_words(runs: Sequence[Run], transcripts: dict[Path, pd.DataFrame]) -> pd.DataFrame:
    """The words on the clock of the runs laid end to end. Refuses words that do not fit."""
    tr, start, parts = runs[0].tr, 0, []
    heard = {run.transcript: np.zeros(len(transcripts[run.transcript]), bool) for run in runs}
    for run in runs:
        words = transcripts[run.transcript]
        words = words.assign(onset=word_onsets(words))
        words[["onset", "offset"]] += run.onset
        scans = scan_at(words["onset"].to_numpy(), tr)
        if sum(other.transcript == run.transcript for other in runs) == 1:
            check_orientation(run.bold, scans.max() + 1)
            if word_scans(words, tr, run.n_scans).max() < run.n_scans / 2:
                raise InputError(
                    f"the story ends at scan {scans.max()} of {run.n_scans}. Check the TR and "
                    "that onsets are in seconds, or trim the BOLD to the story."
                )
        if len(runs) == 1:
            return words
        inside = (scans >= 0) & (scans < run.n_scans)
        if not inside.any():
            raise InputError(f"no word falls within {run.bold.name}. Check its onset and TR.")
        if (heard[run.transcript] & inside).mean() > MOST_OUTSIDE:
            raise InputError(
                f"{run.bold.name} repeats words of an earlier run, so held-out scans would be in "
                "the training too. Check its onset; if the story was heard twice, average the "
                "repeats or list them as two stories."
            )
        heard[run.transcript] |= inside
        words[["onset", "offset"]] += start * tr
        parts.append(words[inside])
        start += run.n_scans
    for transcript, inside in heard.items():
        if (~inside).mean() > MOST_OUTSIDE:
            raise InputError(
                f"{(~inside).sum()} of the {len(inside)} words of {transcript.name} fall in no "
                "run. Check the TR, each run's onset, and that the BOLD has a row a scan."
            )
    joined = pd.concat(parts, ignore_index=True)
    return joined.assign(text_id="story", position=joined.index)


def fingerprint(runs: Sequence[Run], starts: Sequence[int]) -> str:
    parts: list[object] = [code_key(__name__), versions("nilearn", "nibabel"), tuple(starts)]
    for run in runs:
        for path in run.bold, run.mask, run.atlas:
            parts.append(
                [*map(file_key, both_hemispheres(path))] if isinstance(path, Path) else path
            )
        confounds = run.confounds
        parts += [run.tr, run.clean, confounds.regressors, confounds.kept, confounds.head_motion]
    return content_key(*parts)


def load_runs(
    runs: Sequence[Run], starts: Sequence[int], regions: Regions, named: Atlases, expected: str
) -> Recording:
    """Clean each run on its own, and lay them end to end from the scans `starts`.

    `expected` is the fingerprint under which this recording's results will be cached.
    """
    cleaned, scans, tsnrs, voxels = list[np.ndarray](), [], [], set[str]()
    for run, start in zip(runs, starts, strict=True):
        bold = read_bold(run.bold, run.mask, run.atlas, named)
        if set(bold.regions.names) != set(regions.names):
            raise InputError(f"{run.bold} has other regions than the first file. Use the same.")
        # Named columns may come in any order.
        places = pd.Index(regions.names).get_indexer(bold.regions.names)[bold.columns]
        order = np.argsort(places, kind="stable")
        columns = places[order]
        voxels.add(content_key(columns, bold.voxels_key))
        if len(voxels) > 1:
            raise InputError(f"{run.bold} has other voxels than the first run. Use one mask.")
        values, tsnr = clean_run(bold.values[:, order], run.tr, run.confounds)
        if run.clean:
            values = bold.values[run.confounds.kept][:, order]
            # Runs differ in their baselines, and a step between them is no response.
            values = values - values.mean(axis=0) if len(runs) > 1 else values
        cleaned.append(values)
        scans.append(start + np.flatnonzero(run.confounds.kept))
        tsnrs.append(tsnr)
    if fingerprint(runs, starts) != expected:
        raise InputError(
            f"{listed(run.bold for run in runs)}, or its mask or atlas, has changed since the "
            "study was loaded. Load the study again."
        )
    weights = [len(kept) for kept in scans]
    motion = _known_mean([run.confounds.head_motion for run in runs], weights)
    tsnr = _known_mean(tsnrs, weights)
    layout = bold.layout and replace(
        bold.layout, places=np.r_[order.argsort(), -1][bold.layout.places]
    )
    return Recording(np.vstack(cleaned), np.concatenate(scans), columns, motion, tsnr, layout)


def _known_mean(values: Sequence[float], weights: Sequence[int]) -> float:
    if not (known := np.isfinite(values)).any():
        return math.nan
    return float(np.average(np.compress(known, values), weights=np.compress(known, weights)))
