"""A first draft of a study table, from a BIDS or fMRIPrep folder."""

import math
import os
import re
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from clozecortex._io.errors import InputError, listed, suggest
from clozecortex.readers._numbers import numbers
from clozecortex.readers._tables import read_table
from clozecortex.readers.imaging._bids_names import applying, entities, sidecar_seconds
from clozecortex.readers.imaging._bold import bold_format, space_of
from clozecortex.readers.imaging._regions import ATLASES

_IMAGE = re.compile(r"_bold\.(?:nii|nii\.gz|func\.gii|dtseries\.nii)$")
_TRANSCRIPTS = (".textgrid", ".json", ".csv", ".tsv", ".eaf")  # the first is preferred
_SAME_RUN = ("sub", "ses", "task", "acq", "ce", "rec", "dir", "run")
_HEARD = r"(?i)\.(?:wav|mp3|m4a|ogg|flac|aiff?|aac|mp4|avi|mov|mkv)$"
_LISTENING = "story|audio|speech|narrat|listen"


def _space(path: Path) -> str:
    named = entities(path.name)
    return "_".join(
        [named.get("space", "native"), *(f"{k}-{named[k]}" for k in ("res", "den") if k in named)]
    )


def draft_table(folder: Path, home: Path, space: str, atlas: str) -> tuple[pd.DataFrame, list[str]]:
    """A row for each run, with paths from `home`; and what the user must check or fill in."""
    files = _files_under(folder)
    # fMRIPrep's folder often lies in the raw data's, which has the events and the stimuli.
    if folder.resolve().parent.name == "derivatives":
        raw = folder.resolve().parents[1]
        files += sorted(path for path in raw.glob("*") if path.is_file())
        for below in raw / "stimuli", *sorted(raw.glob("sub-*")):
            files += [path for path in _files_under(below) if not _IMAGE.search(path.name)]
    if atlas and atlas not in ATLASES and not Path(atlas).is_file():
        raise InputError(f"There is no atlas or file '{atlas}'. {suggest(atlas, ATLASES)}")
    runs, notes = _runs(files, folder, space, atlas)
    sidecars, masks, events = (
        [path for path in files if path.name.endswith(ending) and path.is_file()]
        for ending in ("bold.json", "desc-brain_mask.nii.gz", "events.tsv")
    )
    stimuli = [path for path in files if "stimuli" in path.parts]

    def near(path: Path | None) -> str:
        if not path:
            return ""
        try:
            return Path(os.path.relpath(path, home)).as_posix()
        except ValueError:  # On Windows, no relative path leads to another drive.
            return path.absolute().as_posix()

    rows = []
    for bold in runs:
        named = entities(bold.name)
        transcript, onset = _transcript(bold, events, stimuli)
        row = {"subject": f"sub-{named['sub']}", "story": named["task"], "bold": near(bold)}
        tr = sidecar_seconds(applying(bold, sidecars), "RepetitionTime")
        row |= {
            "transcript": near(transcript),
            "tr": "" if math.isnan(tr) else str(tr),
            "onset": onset,
        }
        own = applying(bold, masks, desc="brain") if bold_format(bold) == "NIfTI" else []
        row["mask"] = near(own[0]) if own else ""
        row["atlas"] = atlas if atlas in ("", *ATLASES) else near(Path(atlas))
        rows.append(row | {"comprehension": ""})
    table = pd.DataFrame(rows)
    # A listener's runs are joined voxel by voxel, so all get the first one's mask.
    table["mask"] = table.groupby(["subject", "story"])["mask"].transform("first")
    table.insert(2, "run", table.groupby(["subject", "story"]).cumcount() + 1)
    for people in [path for path in files if path.name == "participants.tsv"][:1]:
        known = read_table(people, {}, ["participant_id"]).drop_duplicates("participant_id")
        taken = {name: f"{name}_in_participants" for name in (*table, "task")}
        known = known.set_index("participant_id").rename(columns=taken)
        table = table.join(known, on="subject").fillna("")
    return table, notes + _to_check(table)


def _files_under(folder: Path) -> list[Path]:
    """Subjects' folders are often links. Each folder is entered once, so a loop of links ends."""
    files, entered = [], set()
    for here, folders, names in os.walk(folder, followlinks=True):
        entered.add(Path(here).resolve())
        folders[:] = [
            name
            for name in folders
            if name != "sourcedata" and name[0] != "." and Path(here, name).resolve() not in entered
        ]
        files += [Path(here, name) for name in names if name[0] != "."]
    return sorted(files)


def _fits(bold: Path, atlas: str) -> bool:
    """Whether the atlas can be laid over the recording."""
    kind = bold_format(bold)
    if atlas == "shen268":
        return kind == "NIfTI" and space_of(bold) == "MNI"
    if atlas.endswith(".dlabel.nii"):
        return kind == "CIFTI"
    if atlas.endswith((".nii", ".nii.gz")):
        return kind == "NIfTI" and space_of(Path(atlas)) in ("", space_of(bold))
    return not atlas or (kind == "GIFTI" and (atlas not in ATLASES or "fsaverage" in bold.name))


def _runs(
    files: Sequence[Path], folder: Path, space: str, atlas: str
) -> tuple[list[Path], list[str]]:
    """One file for each run, in one space."""
    images = [
        path
        for path in files
        if _IMAGE.search(path.name) and {"sub", "task"} <= entities(path.name).keys()
        if entities(path.name).get("hemi") != "R"
        if entities(path.name).get("desc", "preproc") == "preproc"
        if entities(path.name).get("part", "mag") == "mag"
    ]
    if not images:
        raise InputError(
            f"{folder} has no file such as sub-01_task-story_bold.nii.gz. Check the path."
        )
    prepared = [path for path in images if entities(path.name).keys() & {"space", "desc"}]
    notes = (
        []
        if prepared
        else ["These are raw scans. Correct them for motion first, as fMRIPrep does."]
    )
    # Beside the single echoes, fMRIPrep writes their combination.
    images = [path for path in prepared or images if "echo" not in entities(path.name)]
    if not images:
        raise InputError(
            f"{folder} has only the single echoes of its scans. Combine them first, as fMRIPrep "
            "and tedana do."
        )
    spaces = sorted({_space(path) for path in images})
    if space and space not in spaces:
        raise InputError(f"No BOLD in {folder} is in the space '{space}'. {suggest(space, spaces)}")
    suited = [name for name in spaces if any(_space(x) == name and _fits(x, atlas) for x in images)]
    if not suited or (space and space not in suited):
        raise InputError(
            f"The atlas {atlas} does not fit BOLD in the space {space or listed(spaces)}. shen268 "
            "is for MNI space, and destrieux and schaefer400 are for fsaverage."
        )
    # The surface has an atlas and maps of its own, and a standard space can take an atlas.
    space = space or min(
        suited, key=lambda name: (not name.startswith("fsaverage"), not name.startswith("MNI"))
    )
    if len(spaces) > 1:
        notes.append(f"The space is {space}. With --space, you can choose from {listed(spaces)}.")
    runs: dict[object, Path] = {}
    for path in (path for path in images if _space(path) == space):
        key = tuple(entities(path.name).get(name, "").zfill(9) for name in _SAME_RUN)
        if runs.setdefault(key, path) != path:
            raise InputError(f"{runs[key]} and {path} are the same run. Give the folder of one.")
    return [runs[key] for key in sorted(runs, key=str)], notes


def _onset(events: pd.DataFrame, task: str, path: Path) -> str:
    """When the story was first heard; empty if the events do not show which of them that is."""
    played = (
        events[events["stim_file"].str.contains(_HEARD)] if "stim_file" in events else events[:0]
    )
    if played.empty and "trial_type" in events:
        played = events[events["trial_type"].str.contains(f"{_LISTENING}|{task}", case=False)]
    if played.empty and len(events) == 1 and "stim_file" not in events:
        played = events
    # Instructions or music may have been played first.
    if "stim_file" in played and (own := played["stim_file"].str.contains(task, case=False)).any():
        played = played[own]
    return f"{numbers(played['onset'], path).min():g}" if len(played) else ""


def _transcript(
    bold: Path, events: Sequence[Path], stimuli: Sequence[Path]
) -> tuple[Path | None, str]:
    """Events that list the words, or else a file among the stimuli; and when its clock starts."""
    onset, task = "", entities(bold.name)["task"].casefold()
    for path in applying(bold, events)[:1]:
        table = read_table(path, {}, ["onset"])
        if "word" in table:
            return path, "0"
        onset = _onset(table, re.escape(task), path)
    named = [
        path
        for path in stimuli
        if path.suffix.lower() in _TRANSCRIPTS
        if task in re.findall(r"[^\W_]+", f"{path.parent.name} {path.stem}".casefold())
    ]
    best = [p for suffix in _TRANSCRIPTS for p in named if p.suffix.lower() == suffix]
    # Of two files of one kind, such as one for each run, neither is taken on a guess.
    single = best and sum(path.suffix == best[0].suffix for path in best) == 1
    return best[0] if single else None, onset


def _to_check(table: pd.DataFrame) -> list[str]:
    wanted = {
        "transcript": "a file that times each word",
        "tr": "the seconds between scans",
        "onset": "when the transcript's clock starts, in seconds from the first scan",
    }
    notes = [
        f"Fill in {name} for {listed(table['story'][table[name] == ''].unique())}: {what}."
        for name, what in wanted.items()
        if (table[name] == "").any()
    ]
    volumes = table["bold"].str.contains(r"_bold\.nii")
    if (volumes & (table["mask"] == "") & (table["atlas"] == "")).any():
        notes.append("Fill in mask or atlas, one of which a volume needs.")
    elif (volumes & (table["atlas"] == "")).any():
        notes.append(
            "With a mask each and no atlas, listeners cannot be compared, so there is no noise "
            "ceiling and no group map. Give --atlas, or put one mask in every row."
        )
    if (table["run"] > 1).any():
        notes.append("Some stories have several runs. Check the onset of each, and their order.")
    return [*notes, "Check each onset, and remove the rows of any task that is no story."]
