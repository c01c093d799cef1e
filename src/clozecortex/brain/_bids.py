"""A first draft of a study table, from a BIDS or fMRIPrep folder."""

import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import pandas as pd

from clozecortex._io.errors import InputError, listed, suggest
from clozecortex._io.files import read_text
from clozecortex._io.tables import numbers, read_table
from clozecortex.brain._regions import ATLASES

_IMAGE = re.compile(r"_bold\.(?:nii|nii\.gz|func\.gii|dtseries\.nii)$")
_TRANSCRIPTS = (".textgrid", ".json", ".csv", ".tsv", ".eaf")  # the first is preferred
_SAME_RUN = ("sub", "ses", "task", "acq", "dir", "run")


def _entities(path: Path) -> dict[str, str]:
    return dict(re.findall(r"([a-zA-Z]+)-([a-zA-Z0-9]+)", path.name))


def _space(path: Path) -> str:
    named = _entities(path)
    return "_".join(
        [named.get("space", "native"), *(f"{k}-{named[k]}" for k in ("res", "den") if k in named)]
    )


def draft_table(folder: Path, home: Path, space: str, atlas: str) -> tuple[pd.DataFrame, list[str]]:
    """A row for each run, with paths from `home`; and what the user must check or fill in."""
    files = sorted(
        path
        for path in folder.rglob("[!.]*")
        if "sourcedata" not in path.parts[len(folder.parts) :]
    )
    # fMRIPrep's folder often lies in the raw data's, which has the events and the stimuli.
    if folder.resolve().parent.name == "derivatives":
        raw = folder.resolve().parents[1]
        files += [
            path
            for pattern in ("*", "stimuli/**/*", "sub-*/**/*_events.tsv")
            for path in sorted(raw.glob(pattern))
        ]
    runs, notes = _runs(files, folder, space)
    if atlas and atlas not in ATLASES and not Path(atlas).is_file():
        raise InputError(f"There is no atlas or file '{atlas}'. {suggest(atlas, ATLASES)}")

    def near(path: Path | None) -> str:
        if not path:
            return ""
        try:
            return Path(os.path.relpath(path, home)).as_posix()
        except ValueError:  # On Windows, no relative path leads to another drive.
            return path.absolute().as_posix()

    rows = []
    for bold in runs:
        named = _entities(bold)
        transcript, onset = _transcript(bold, files)
        row = {"subject": f"sub-{named['sub']}", "story": named["task"], "bold": near(bold)}
        row |= {"transcript": near(transcript), "tr": _tr(bold, files), "onset": onset}
        masks = _applying(bold, files, "desc-brain_mask.nii.gz", desc="brain")
        row["mask"] = near(masks[0]) if masks and bold.name.endswith((".nii", ".nii.gz")) else ""
        row["atlas"] = atlas if atlas in ("", *ATLASES) else near(Path(atlas))
        rows.append(row | {"comprehension": ""})
    table = pd.DataFrame(rows)
    table.insert(2, "run", table.groupby(["subject", "story"]).cumcount() + 1)
    for people in [path for path in files if path.name == "participants.tsv"][:1]:
        known = read_table(people, {}, ["participant_id"]).drop_duplicates("participant_id")
        taken = {name: f"{name}_in_participants" for name in (*table, "task")}
        known = known.set_index("participant_id").rename(columns=taken)
        table = table.join(known, on="subject").fillna("")
    return table, notes + _to_check(table)


def _runs(files: Sequence[Path], folder: Path, space: str) -> tuple[list[Path], list[str]]:
    """One file for each run, in one space."""
    images = [
        path
        for path in files
        if _IMAGE.search(path.name) and {"sub", "task"} <= _entities(path).keys()
        if _entities(path).get("hemi") != "R"
        and _entities(path).get("desc", "preproc") == "preproc"
    ]
    if not images:
        raise InputError(
            f"{folder} has no file such as sub-01_task-story_bold.nii.gz. Check the path."
        )
    prepared = [path for path in images if _entities(path).keys() & {"space", "desc"}]
    notes = (
        []
        if prepared
        else ["These are raw scans. Correct them for motion first, as fMRIPrep does."]
    )
    spaces = sorted({_space(path) for path in prepared or images})
    if space and space not in spaces:
        raise InputError(f"No BOLD in {folder} is in the space '{space}'. {suggest(space, spaces)}")
    # The surface has an atlas and maps of its own, and a standard space can take an atlas.
    space = space or min(
        spaces, key=lambda name: (not name.startswith("fsaverage"), not name.startswith("MNI"))
    )
    if len(spaces) > 1:
        notes.append(f"The space is {space}. With --space, you can choose from {listed(spaces)}.")
    runs: dict[object, Path] = {}
    for path in (path for path in prepared or images if _space(path) == space):
        key = tuple(_entities(path).get(name, "").zfill(9) for name in _SAME_RUN)
        if runs.setdefault(key, path) != path:
            raise InputError(f"{runs[key]} and {path} are the same run. Give the folder of one.")
    return [runs[key] for key in sorted(runs, key=str)], notes


def _applying(bold: Path, files: Sequence[Path], ending: str, **own: str) -> list[Path]:
    """The files that apply to a run by BIDS's rule of inheritance, the most particular first."""
    named = _entities(bold) | own
    found = [
        path
        for path in files
        if path.name.endswith(ending)
        and _entities(path).items() <= named.items()
        and path.is_file()
    ]
    return sorted(found, key=lambda path: -len(_entities(path)))


def _tr(bold: Path, files: Sequence[Path]) -> str:
    for path in _applying(bold, files, "bold.json"):
        with suppress(ValueError, KeyError, TypeError):
            return str(float(json.loads(read_text(path))["RepetitionTime"]))
    return ""


def _transcript(bold: Path, files: Sequence[Path]) -> tuple[Path | None, str]:
    """Events that list the words, or else a file among the stimuli; and when its clock starts."""
    onset = ""
    for path in _applying(bold, files, "events.tsv")[:1]:
        events = read_table(path, {}, ["onset"])
        if "word" in events:
            return path, "0"
        played = (
            events[events["stim_file"].str.contains(r"\.\w")] if "stim_file" in events else events
        )
        onset = f"{numbers(played['onset'], path).min():g}" if len(played) else ""
    task = _entities(bold)["task"].casefold()
    named = [
        path
        for path in files
        if "stimuli" in path.parts and path.suffix.lower() in _TRANSCRIPTS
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
