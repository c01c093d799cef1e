"""A researcher's own study: a table with a row for each listener, story and run."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from clozecortex._io.account import accounted
from clozecortex._io.cache import file_key
from clozecortex._io.doubts import Shareable
from clozecortex._io.errors import InputError
from clozecortex._io.headers import header_words
from clozecortex._io.source import Source
from clozecortex._io.tables import (
    account_for_columns,
    is_missing,
    numbers,
    one_spelling,
    read_table,
    require_filled,
    yes_or_no,
)
from clozecortex.brain import _cleaning as cleaning
from clozecortex.brain._bold import (
    Atlases,
    both_hemispheres,
    check_space,
    count_scans,
    format_of,
    read_bold,
)
from clozecortex.brain._recordings import Listener, Story
from clozecortex.brain._regions import ATLASES
from clozecortex.brain._ridge import FEWEST_SCANS
from clozecortex.brain._runs import Run, fingerprint, load_runs, run_words, sidecar_tr
from clozecortex.brain._timing import check_tr
from clozecortex.text import read_transcript

_COLUMNS = {
    "subject": ("participant", "participant_id", "subject_id", "listener"),
    "story": ("task", "narrative"),
    "bold": ("bold_file",),
    "transcript": ("transcript_file",),
    "run": (),
    "tr": ("repetition_time", "repetitiontime", "tr_s"),
    "onset": ("story_onset", "onset_s"),
    "comprehension": ("comprehension_score", "quiz_score"),
    "mask": ("mask_file",),
    "atlas": ("atlas_file",),
    "confounds": ("confounds_file",),
    "clean": (),
    "fold_case": (),
    "drop_scans": ("dummy_scans",),
    "head_motion": ("mean_fd",),
}
# Words in a header by which an unknown column may be one that changes the timing or the result.
_ALIKE = {
    "onset": {"onset", "start", "begin", "delay", "offset"},
    "tr": {"tr"},
    "drop_scans": {"dummy", "dummies", "drop", "discard", "skip"},
    "comprehension": {"comprehension", "quiz"},
}
_REQUIRED = ["subject", "story", "bold", "transcript"]
_NUMBERS = ["run", "tr", "onset", "comprehension", "drop_scans", "head_motion"]


def read_study(
    source: Source,
    strategy: str,
    named: Atlases,
    columns: Mapping[str, str] | None,
) -> list[Story]:
    """The stories of a study table, whose file names are relative to the table.

    `strategy` names the confounds to remove from fMRIPrep's output.
    """
    path, table = source.path, _checked_table(source, columns)
    transcripts: dict[Path, pd.DataFrame] = {}
    copies: dict[str, Path] = {}
    alike: dict[object, list[tuple[pd.DataFrame, list[Run]]]] = {}
    for (story, _), rows in table.groupby(["story", "subject"], sort=False):
        runs = []
        for line, row in rows.sort_values("run").iterrows():
            with _at(path, line):
                run = _run(row, path.parent, strategy)
                # Copies of one transcript are one transcript.
                run = replace(
                    run, transcript=copies.setdefault(file_key(run.transcript), run.transcript)
                )
                runs.append(run)
                if run.transcript not in transcripts:
                    transcripts[run.transcript] = read_transcript(
                        run.transcript, fold_case=row["fold_case"]
                    )
        with _at(path, rows.index[0]):
            if len({run.tr for run in runs}) > 1 or rows["comprehension"].nunique() > 1:
                raise InputError("these runs differ in TR or comprehension. Make them agree.")
            run_words(runs, transcripts)
        # Listeners can be compared scan by scan only if all of this is the same.
        layout = [(r.transcript, r.onset, r.tr, r.atlas or r.mask, format_of(r.bold)) for r in runs]
        alike.setdefault((story, *layout), []).append((rows, runs))
    notes = _notes([run for group in alike.values() for _, runs in group for run in runs], strategy)
    return [_story(group, transcripts, notes, named) for group in alike.values()]


@contextmanager
def _at(path: Path, line: object) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}, line {line}: {error}") from error


def _checked_table(source: Source, columns: Mapping[str, str] | None) -> pd.DataFrame:
    path = source.path
    with accounted(source.account) as account:
        account.format = "study table"
        table = read_table(source, _COLUMNS, _REQUIRED, columns)
        account_for_columns(source, _COLUMNS, "for covariates")
        for name in "subject", "story":
            table[name] = one_spelling(table[name], path.name)
        for name in table.columns.difference(list(_COLUMNS)):
            for ours, marks in _ALIKE.items():
                if ours not in table and marks & set(header_words(name)):
                    account.doubt(
                        "the column {name} is kept only as a covariate. If it is {ours}, set the "
                        "parameter columns to {ours}={name}.",
                        name=name,
                        ours=Shareable(ours),
                    )
    require_filled(table, [*_REQUIRED, *(name for name in ("onset", "run") if name in table)], path)
    absent = {name: "" for name in _COLUMNS if name not in table}
    table = table.assign(**absent | ({"onset": "0"} if "onset" in absent else {}))
    for name in _NUMBERS:
        table[name] = numbers(table[name], path)
    for name in "mask", "atlas", "confounds":
        table[name] = table[name].mask(is_missing(table[name]), "")
    dropped = table["drop_scans"].fillna(0)
    problems = {
        "this subject, story and run are listed twice. Keep one row, or number the runs in a "
        "column named run.": table.duplicated(["subject", "story", "run"]),
        "this BOLD file is listed twice. Give each row its own.": table.duplicated("bold"),
        "give the onset in seconds.": table["onset"].isna(),
        "give drop_scans as a whole number, 0 or more.": (dropped < 0) | (dropped % 1 != 0),
    }
    for problem, rows in problems.items():
        if rows.any():
            raise InputError(f"{path}, line {rows.idxmax()}: {problem}")
    clean, fold = (yes_or_no(table[name], path) for name in ("clean", "fold_case"))
    fold = fold.groupby(table["transcript"]).transform("any")
    return table.assign(clean=clean, fold_case=fold, drop_scans=dropped)


def _run(row: pd.Series, folder: Path, strategy: str) -> Run:
    def file(column: str) -> Path:
        path = folder / Path(row[column].replace("\\", "/")).expanduser()
        for side in both_hemispheres(path):
            if not side.is_file():
                raise InputError(f"there is no file {side}. Correct the column {column}.")
        return path

    bold = file("bold")
    stated, n_scans = sidecar_tr(bold), count_scans(bold)
    tr = stated if math.isnan(row["tr"]) else float(row["tr"])
    if math.isnan(tr):
        raise InputError("no TR is known. Give it in a column named tr, or in a JSON sidecar.")
    if abs(tr - stated) > 1e-3:
        raise InputError(f"tr is {tr}, but the sidecar says {stated}. Correct one of them.")
    check_tr(tr)

    confounds = cleaning.Confounds(np.empty((n_scans, 0)), np.ones(n_scans, bool))
    if source := file("confounds") if row["confounds"] else cleaning.find_confounds(bold):
        confounds = cleaning.read_confounds(source, "none" if row["clean"] else strategy)
        if len(confounds.kept) != n_scans:
            raise InputError(
                f"{source.name} has {len(confounds.kept)} rows and {bold.name} {n_scans} scans. "
                "Give the BOLD whole, with a row a scan: scans are dropped here."
            )
    confounds = replace(
        confounds,
        kept=confounds.kept & (np.arange(n_scans) >= row["drop_scans"]),
        head_motion=confounds.head_motion if math.isnan(row["head_motion"]) else row["head_motion"],
    )
    if confounds.kept.sum() < min(n_scans, FEWEST_SCANS):
        raise InputError(
            f"only {confounds.kept.sum()} of this run's {n_scans} scans are left once the unsteady "
            "and scrubbed ones are dropped. Remove its row, or choose lighter confounds."
        )
    mask, name = file("mask") if row["mask"] else None, row["atlas"].lower()
    atlas = name if name in ATLASES else file("atlas") if name else None
    check_space(bold, mask, atlas)
    transcript, onset = file("transcript"), float(row["onset"])
    return Run(bold, mask, atlas, transcript, onset, tr, n_scans, row["clean"], confounds)


def _notes(runs: list[Run], strategy: str) -> tuple[str, ...]:
    n_clean = sum(run.clean for run in runs)
    done = {
        "Declared clean, and used as it came": n_clean,
        f"Drift slower than {cleaning.HIGH_PASS_SECONDS} s was removed": len(runs) - n_clean,
        f"The confounds of nilearn's strategy '{strategy}' were removed": sum(
            run.confounds.regressors.shape[1] > 0 for run in runs
        ),
        f"{sum((~run.confounds.kept).sum() for run in runs)} unsteady or scrubbed scans were "
        "dropped, with the words kept in place": sum(not run.confounds.kept.all() for run in runs),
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
            {name: max(rows[name], key=bool) for name in rows if name not in _COLUMNS},
        )
        for (rows, runs), key in zip(group, keys, strict=True)
    )
    name, words = group[0][0]["story"].iloc[0], run_words(longest, transcripts)
    return Story(name, words, first.tr, n_scans, listeners, regions, notes, tuple(starts[1:]))
