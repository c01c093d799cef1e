"""The stories and recordings of Narratives, ready to be scored."""

import math
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from clozecortex._io.cache import cache_folder, content_key
from clozecortex._io.code import code_key
from clozecortex._io.errors import InputError
from clozecortex._io.progress import announce
from clozecortex.brain._bold import on_surface, read_gifti
from clozecortex.brain._cleaning import read_confounds
from clozecortex.brain._recordings import Listener, Recording, Story
from clozecortex.brain._regions import Regions, read_labels, surface_regions
from clozecortex.brain._timing import scan_at, word_onsets
from clozecortex.datasets._archive import ArchiveFile, look_up
from clozecortex.datasets._fetch import fetch_dataset
from clozecortex.datasets._narratives import TR, aligned_words, story_onset
from clozecortex.text import read_transcript

# A scan may stop a moment before the last words; one that is shorter still is broken.
_MOST_MISSING = 0.02
_BOLD = (
    "derivatives/afni-nosmooth/{subject}/func/"
    "{subject}_task-{story}_space-fsaverage6_hemi-{side}_desc-clean.func.gii"
)


def destrieux(copy: Path | None = None) -> Regions:
    """The subdivided atlas: from a copy's fsaverage6 labels, else from those of fsaverage."""
    folder = "derivatives/freesurfer/fsaverage6/label"
    paths = [copy / folder / f"{side}.aparc.a2009s.annot" for side in ("lh", "rh")] if copy else []
    if not paths or not all(path.is_file() for path in paths):
        paths = sorted(fetch_dataset("destrieux").values())
    return surface_regions([read_labels(path) for path in paths], subdivide=True)


def narratives_stories(
    pairs: pd.DataFrame, metadata: dict[str, Path], copy: Path | None, keep_downloads: bool
) -> list[Story]:
    """The stories of these pairs. No BOLD is read or downloaded until it is scored."""
    names = [
        [_BOLD.format(subject=pair.subject, story=pair.story, side=side) for side in "LR"]
        for pair in pairs.itertuples()
    ]
    files = look_up([name for both in names for name in both], copy)
    pairs = pairs.assign(
        files=[[files[name] for name in both] for both in names],
        onset=[story_onset(metadata, *pair) for pair in pairs[["story", "subject"]].to_numpy()],
    )
    if all(file.problem for file in files.values()):
        raise InputError(f"No BOLD of Narratives can be had. {files[names[0][0]].problem}")
    notes, regions, stories = _download_note(pairs, keep_downloads), destrieux(copy), []
    for name, of_story in pairs.groupby("story"):
        words, source = _transcript(name, metadata, copy)
        folder = cache_folder() / "downloads" / "narratives-bold" / name
        # A pair with no events file stays with the others, to be listed as left out.
        onsets = of_story["onset"].astype(float)
        for onset, rows in of_story.groupby(onsets.fillna(onsets.max()).fillna(0)):
            timed = words.assign(onset=word_onsets(words) + onset, offset=words["offset"] + onset)
            scans = scan_at(timed["onset"].to_numpy(), TR)
            kept = range(scans.min(), scans.max() + 1)
            listeners = tuple(_listener(p, kept, regions, folder, copy) for p in rows.itertuples())
            story = Story(name, timed, TR, kept.stop, listeners, regions, (*notes, source))
            scratch = None if keep_downloads else folder
            stories.append(replace(story, skip_unreadable=True, scratch=scratch))
    return stories


def _download_note(pairs: pd.DataFrame, keep_downloads: bool) -> list[str]:
    notes = ["The dataset's cleaned, unsmoothed BOLD is used, from the first word to the last."]
    sizes = pairs["files"].map(lambda both: sum(file.size for file in both) / 1e9)
    if sizes.any():
        on_disk = sizes.sum() if keep_downloads else sizes.groupby(pairs["story"]).sum().max()
        notes.append(
            f"Scoring downloads up to {sizes.sum():.3g} GB, of which at most {on_disk:.3g} GB is "
            "on disk at once."
        )
        announce(notes[-1])
    return notes


def _transcript(
    story: str, metadata: dict[str, Path], copy: Path | None
) -> tuple[pd.DataFrame, str]:
    name = f"stimuli/gentle/{story}/align.json"
    if name in metadata:
        path = metadata[name]
    elif (file := look_up([name], copy)[name]).problem:
        note = f"'{story}' has no punctuation or aligned phonemes: its align.json is missing."
        announce(note)
        return aligned_words(metadata, story), note
    else:
        path = file.get(cache_folder() / "downloads" / "narratives-transcripts")
    return read_transcript(path), "Punctuation is restored wherever a story has its align.json."


def _listener(
    pair: pd.Series, kept: range, regions: Regions, folder: Path, copy: Path | None
) -> Listener:
    stem, files = f"{pair.subject}_task-{pair.story}", pair.files
    if pd.isna(pair.onset):
        files = [ArchiveFile(stem, "", problem=f"{stem}_events.tsv is missing.")]
    pattern = f"derivatives/fmriprep/{pair.subject}/func/{stem}_desc-confounds_*.tsv"
    confounds = next(filter(Path.is_file, copy.glob(pattern)), None) if copy else None
    motion = read_confounds(confounds, "none").head_motion if confounds else math.nan
    marks = [file.fingerprint for file in files]
    return Listener(
        pair.subject,
        partial(_load, files, kept, regions, folder, motion),
        content_key(code_key(__name__), marks, kept, regions.vertices, motion),
        pair.comprehension,
    )


def _load(
    files: list[ArchiveFile], kept: range, regions: Regions, folder: Path, motion: float
) -> Recording:
    # No use in downloading one half of a pair.
    if problems := [file.problem for file in files if file.problem]:
        raise InputError(problems[0])
    hemispheres = []
    for file in files:
        path = file.get(folder)
        try:
            hemispheres.append(read_gifti(path, file.name))
        except InputError:
            if not file.local:
                path.unlink()  # so that the next run fetches it again
            raise
        if (n_scans := len(hemispheres[-1])) < kept.stop * (1 - _MOST_MISSING):
            raise InputError(f"{file.name} has {n_scans} scans, and the story needs {kept.stop}.")
    scans = np.arange(kept.start, min(kept.stop, *map(len, hemispheres)))
    bold = on_surface(
        [side[scans[0] : scans[-1] + 1] for side in hemispheres], regions, files[0].name
    )
    return Recording(bold.values, scans, bold.columns, motion)
