"""A researcher's own fMRI study: from the rows of its table to stories and their listeners."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np
import pandas as pd

from clozecortex._io.cache import file_key
from clozecortex._io.errors import InputError, errors_in
from clozecortex.brain import FEWEST_SCANS, HIGH_PASS_SECONDS, Listener, Story, check_tr
from clozecortex.datasets._atlases import named_atlas
from clozecortex.datasets._runs import fingerprint, load_runs, run_words
from clozecortex.readers import (
    Atlases,
    Run,
    Source,
    bold_format,
    read_bold,
    read_study_table,
    read_transcript,
)


def own_study(source: Source, strategy: str, columns: Mapping[str, str] | None) -> list[Story]:
    """`strategy` names the confounds to remove from fMRIPrep's output."""
    table = read_study_table(source, strategy, columns)
    transcripts: dict[Path, pd.DataFrame] = {}
    copies: dict[str, Path] = {}
    alike: dict[object, list[tuple[pd.DataFrame, list[Run]]]] = {}
    for (story, _), rows in table.groupby(["story", "subject"], sort=False):
        runs = []
        for line, run, fold_case in rows.sort_values("number")[["run", "fold_case"]].itertuples():
            with errors_in(f"{source.path}, line {line}"):
                _check_run(run)
                # Copies of one transcript are one transcript.
                path = copies.setdefault(file_key(run.transcript), run.transcript)
                runs.append(replace(run, transcript=path))
                if path not in transcripts:
                    transcripts[path] = read_transcript(path, fold_case=fold_case)
        with errors_in(f"{source.path}, line {rows.index[0]}"):
            if len({run.tr for run in runs}) > 1 or rows["comprehension"].nunique() > 1:
                raise InputError("these runs differ in TR or comprehension. Make them agree.")
            run_words(runs, transcripts)
        # Listeners can be compared scan by scan only if all of this is the same.
        layout = [
            (r.transcript, r.onset, r.tr, r.atlas or r.mask, bold_format(r.bold)) for r in runs
        ]
        alike.setdefault((story, *layout), []).append((rows, runs))
    notes = _notes([run for group in alike.values() for _, runs in group for run in runs], strategy)
    named = cache(named_atlas)
    return [_story(group, transcripts, notes, named) for group in alike.values()]


def _check_run(run: Run) -> None:
    check_tr(run.tr)
    confounds, n_scans = run.confounds, run.n_scans
    if confounds.kept.sum() < min(n_scans, FEWEST_SCANS):
        raise InputError(
            f"only {confounds.kept.sum()} of this run's {n_scans} scans are left once the unsteady "
            "and scrubbed ones are dropped. Remove its row, or choose lighter confounds."
        )


def _notes(runs: list[Run], strategy: str) -> tuple[str, ...]:
    n_clean = sum(run.clean for run in runs)
    done = {
        "Declared clean, and used as it came": n_clean,
        f"Drift slower than {HIGH_PASS_SECONDS} s was removed": len(runs) - n_clean,
        f"The confounds of nilearn's strategy '{strategy}' were removed": sum(
            run.confounds.regressors.shape[1] > 0 for run in runs
        ),
        f"{sum((~run.confounds.kept).sum() for run in runs)} unsteady or scrubbed scans were "
        "dropped, with the words kept in place": sum(not run.confounds.kept.all() for run in runs),
        "The words were moved earlier by the sidecar's StartTime, to allow for slice timing": sum(
            run.start_time != 0 for run in runs
        ),
    }
    return tuple(f"{what} ({n} of {len(runs)} runs)." for what, n in done.items() if n)


def _story(
    group: list[tuple[pd.DataFrame, list[Run]]],
    transcripts: dict[Path, pd.DataFrame],
    notes: tuple[str, ...],
    named: Atlases,
) -> Story:
    # Each run gets the room of its longest recording.
    by_number = zip(*(runs for _, runs in group), strict=True)
    longest = [max(runs, key=lambda run: run.n_scans) for runs in by_number]
    *starts, n_scans = np.cumsum([0, *(run.n_scans for run in longest)]).tolist()
    first = group[0][1][0]
    regions = read_bold(first.bold, first.mask, first.atlas, named).regions
    keys = [fingerprint(runs, starts) for _, runs in group]
    listeners = tuple(
        Listener(
            rows["subject"].iloc[0],
            partial(load_runs, runs, starts, regions, named, key),
            key,
            float(rows["comprehension"].max()),
            {
                name: max(cells, key=bool)
                for name, cells in pd.DataFrame([*rows["covariates"]]).items()
            },
        )
        for (rows, runs), key in zip(group, keys, strict=True)
    )
    name, words = group[0][0]["story"].iloc[0], run_words(longest, transcripts)
    return Story(name, words, first.tr, n_scans, listeners, regions, notes, tuple(starts[1:]))
