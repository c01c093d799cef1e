"""A researcher's own study: a table with a row for each listener, story and run."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from clozecortex._io.errors import InputError, errors_in
from clozecortex.readers._account import accounted
from clozecortex.readers._checks import check_unused
from clozecortex.readers._columns import PARTICIPANT, fitting
from clozecortex.readers._numbers import is_missing, numbers, yes_or_no
from clozecortex.readers._source import Source
from clozecortex.readers._tables import (
    account_for_columns,
    one_spelling,
    read_table,
    require_filled,
)
from clozecortex.readers.imaging._bids_names import sidecar_seconds
from clozecortex.readers.imaging._bold import (
    Atlas,
    both_hemispheres,
    check_space,
    count_scans,
)
from clozecortex.readers.imaging._confounds import Confounds, find_confounds, read_confounds
from clozecortex.readers.imaging._regions import ATLASES

_COLUMNS = {
    "subject": PARTICIPANT,
    "story": ("task", "narrative"),
    "bold": ("bold file",),
    "transcript": ("transcript file",),
    "run": (),
    "tr": ("repetition time", "tr s"),
    "onset": ("story onset", "onset s"),
    "comprehension": ("(comprehension|quiz) score",),
    "mask": ("mask file",),
    "atlas": ("atlas file",),
    "confounds": ("confounds file",),
    "clean": (),
    "fold_case": (),
    "drop_scans": ("dummy scans",),
    "head_motion": ("mean fd",),
}
# Words in a header by which an unknown column may be one that changes the timing or the result.
_ALIKE = {
    "onset": "onset|start|begin|delay|offset",
    "tr": "tr",
    "drop_scans": "dummy|dummies|drop|discard|skip",
    "comprehension": "comprehension|quiz",
}
_REQUIRED = ["subject", "story", "bold", "transcript"]
_NUMBERS = ["run", "tr", "onset", "comprehension", "drop_scans", "head_motion"]


@dataclass(frozen=True)
class Run:
    bold: Path
    mask: Path | None
    atlas: Atlas
    transcript: Path
    onset: float  # when the transcript's clock starts, in seconds from the file's first scan
    tr: float
    n_scans: int
    clean: bool
    confounds: Confounds
    start_time: float  # by which slice timing moved each scan, which `onset` allows for


def read_study_table(
    source: Source, strategy: str, columns: Mapping[str, str] | None
) -> pd.DataFrame:
    """A row for each run, by line: subject, story, comprehension, fold_case, covariates and run.

    The column number orders a listener's runs. File names are relative to the table.
    `strategy` names the confounds to take from fMRIPrep.
    """
    table, runs = _checked_table(source, columns), []
    for line, row in table.iterrows():
        with errors_in(f"{source.path}, line {line}"):
            runs.append(_run(row, source.path.parent, strategy))
    covariates = [row.drop(list(_COLUMNS)).to_dict() for _, row in table.iterrows()]
    kept = table[["subject", "story", "comprehension", "fold_case"]]
    return kept.assign(covariates=covariates, number=table["run"], run=runs)


def _checked_table(source: Source, columns: Mapping[str, str] | None) -> pd.DataFrame:
    path = source.path
    with accounted(source.account) as account:
        account.format = "study table"
        table = read_table(source, _COLUMNS, _REQUIRED, columns)
        account_for_columns(source, _COLUMNS, "for covariates")
        for name in "subject", "story":
            table[name] = one_spelling(table[name], path.name)
        others = table.columns.difference(list(_COLUMNS))
        for ours in (ours for ours in _ALIKE if ours not in table):
            check_unused(fitting(others, (rf".*\b({_ALIKE[ours]})\b.*",)), ours, account)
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
    stems = bold.name.partition(".")[0], bold.stem, bold.with_suffix("").stem
    sidecars = [bold.with_name(f"{stem}.json") for stem in stems]
    stated, n_scans = sidecar_seconds(sidecars, "RepetitionTime"), count_scans(bold)
    tr = stated if math.isnan(row["tr"]) else float(row["tr"])
    if math.isnan(tr):
        raise InputError("no TR is known. Give it in a column named tr, or in a JSON sidecar.")
    if abs(tr - stated) > 1e-3:
        raise InputError(f"tr is {tr}, but the sidecar says {stated}. Correct one of them.")

    confounds = Confounds(np.empty((n_scans, 0)), np.ones(n_scans, bool))
    if source := file("confounds") if row["confounds"] else find_confounds(bold):
        confounds = read_confounds(source, "none" if row["clean"] else strategy)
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
    mask, name = file("mask") if row["mask"] else None, row["atlas"].lower()
    atlas = name if name in ATLASES else file("atlas") if name else None
    check_space(bold, mask, atlas)
    # After slice timing, each scan stands for a later moment. It is rounded, or a millisecond
    # would keep two listeners from being compared.
    start_time = round(float(np.nan_to_num(sidecar_seconds(sidecars, "StartTime"))), 1)
    return Run(
        bold=bold,
        mask=mask,
        atlas=atlas,
        transcript=file("transcript"),
        onset=float(row["onset"]) - start_time,
        tr=tr,
        n_scans=n_scans,
        clean=row["clean"],
        confounds=confounds,
        start_time=start_time,
    )
