"""The design of the brain paper, from the metadata of Narratives."""

import json
import math
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from clozecortex._io.errors import InputError
from clozecortex.brain import word_onsets
from clozecortex.datasets._fetch import fetch_dataset, in_data_folder
from clozecortex.datasets._registry import DATASETS, Dataset, own_path, remote_files
from clozecortex.readers import numbers, read_table, read_text
from clozecortex.text import read_transcript

TR = 1.5
KEPT = "kept"
_FEWEST_DISTINCT_SCORES = 11


def metadata_files(copy: Path | None) -> dict[str, Path]:
    """The metadata and transcripts, by their paths within the collection."""
    if not copy:
        files = fetch_dataset("narratives")
        return {name.removeprefix("narratives/"): path for name, path in files.items()}
    needed = ["participants.tsv", "code/scan_exclude.json"]
    if missing := [name for name in needed if not (copy / name).is_file()]:
        raise InputError(
            f"{copy} is a folder, but no copy of Narratives: it lacks {missing[0]}. "
            f"For a study of your own, give its table, which `clozecortex table {copy}` drafts."
        )
    patterns = ["sub-*/*_scans.tsv", "sub-*/func/*_events.tsv", "stimuli/gentle/*/align.*"]
    paths = [path for pattern in needed + patterns for path in copy.glob(pattern) if path.is_file()]
    return {path.relative_to(copy).as_posix(): path for path in paths}


def read_design(files: dict[str, Path]) -> pd.DataFrame:
    """A row for each comprehension score: story, subject, comprehension, and its status."""
    path = files["participants.tsv"]
    people = read_table(path, {}, ["participant_id", "task", "comprehension"])
    lists = people[["task", "comprehension"]].apply(lambda cells: cells.str.split(","))
    if (uneven := lists["task"].str.len() != lists["comprehension"].str.len()).any():
        raise InputError(f"{path}, line {uneven.idxmax()}: tasks and scores differ in number.")
    pairs = lists.assign(subject=people["participant_id"]).explode(["task", "comprehension"])
    pairs["comprehension"] = numbers(pairs["comprehension"].astype(str), path).to_numpy()
    pairs = pairs.rename(columns={"task": "story"}).dropna().reset_index(drop=True)
    varied = pairs.groupby("story")["comprehension"].transform("nunique") >= _FEWEST_DISTINCT_SCORES
    excluded = json.loads(read_text(files["code/scan_exclude.json"]))

    def status(story: str, subject: str) -> str:
        stem = f"{subject}_task-{story}"
        if any(part in f"{stem}_bold" for part in excluded.get(story, {}).get(subject, [])):
            return "excluded by the dataset's authors"
        scans = files.get(f"{subject}/{subject}_scans.tsv")
        return "no scan" if scans and f"{stem}_" not in read_text(scans) else KEPT

    pairs["status"] = [
        status(story, subject) if enough else "story has ten distinct scores or fewer"
        for story, subject, enough in zip(pairs["story"], pairs["subject"], varied, strict=True)
    ]
    columns = ["story", "subject", "comprehension", "status"]
    return pairs[columns].sort_values(["story", "subject"], ignore_index=True)


def story_onsets(files: dict[str, Path], story: str, subject: str) -> tuple[float, float]:
    """When the audio began, and when the story in it did, in seconds from the first scan."""
    if not (path := files.get(f"{subject}/func/{subject}_task-{story}_events.tsv")):
        return math.nan, math.nan
    events = read_table(path, {}, ["onset"])
    onsets = numbers(events["onset"], path)
    told = onsets[events["trial_type"] == "story"] if "trial_type" in events else onsets[:0]
    return onsets.iloc[0], told.iloc[0] if len(told) else onsets.iloc[0]


def _quality(copy: Path | None) -> pd.DataFrame:
    """MRIQC's measures of each scan: a copy's own, or else those that OpenNeuro publishes."""
    if not copy:
        paths = list(fetch_dataset("narratives-mriqc").values())
    else:
        published = (in_data_folder(file.path) for file in remote_files("narratives-mriqc"))
        paths = sorted(copy.glob("derivatives/mriqc/sub-*/func/*_bold.json")) or [
            *filter(None, published)
        ]
    rows = [
        (*named.groups(), about.get("tsnr"), about.get("fd_mean"))
        for path in paths
        if path.is_file()
        and (named := re.fullmatch(r"(sub-\w+?)_task-([^\W_]+)_bold\.json", path.name))
        for about in [json.loads(read_text(path))]
    ]
    table = pd.DataFrame(rows, columns=["subject", "story", "tsnr", "head_motion"])
    return table.set_index(["subject", "story"]).astype(float)


def aligned_words(files: dict[str, Path], story: str) -> pd.DataFrame:
    """A story's words from align.csv, which every story has, on the transcript's own clock."""
    if (name := f"stimuli/gentle/{story}/align.csv") not in files:
        raise InputError(f"The copy of Narratives lacks {name} and align.json. Fetch one of them.")
    return read_transcript(files[name])


def load_narratives_design(data: str = "narratives") -> tuple[pd.DataFrame, Dataset]:
    """Load who heard which story in Narratives, and how well they understood it.

    Parameters
    ----------
    data : str, default "narratives"
        "narratives", or the folder of a copy. No BOLD is needed.

    Returns
    -------
    design : DataFrame
        A row for each comprehension score, with subject, story, the story's minutes, and status
        under the brain paper's rule ("kept", or why not). Where MRIQC has measured the scan, it has
        tsnr and head_motion (mean framewise displacement, in mm).
    dataset : Dataset
        What the data is and who made it, for `Chapter.describe`.
    """
    files = metadata_files(copy := own_path(data, ["narratives"]))
    design = read_design(files).join(_quality(copy), on=["subject", "story"])
    minutes = {
        story: np.ptp(word_onsets(aligned_words(files, story))) / 60
        for story in design.loc[design["status"] == KEPT, "story"].unique()
    }
    return design.assign(minutes=design["story"].map(minutes)), dataset_of(copy)


def dataset_of(copy: Path | None) -> Dataset:
    """Narratives as we fetch it, or a user's copy, for which no hash of ours vouches."""
    if copy is None:
        return DATASETS["narratives"]
    note = "It was read from a copy of your own, whose files were not checked against any hash."
    return replace(DATASETS["narratives"], note=note)
