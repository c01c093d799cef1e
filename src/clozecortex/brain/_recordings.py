"""Stories and their listeners."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pandas as pd

from clozecortex._io.cache import content_key
from clozecortex._io.errors import InputError
from clozecortex.brain._regions import Regions


@dataclass(frozen=True)
class Recording:
    """One listener's cleaned BOLD."""

    bold: np.ndarray  # (n_kept_scans, n_voxels)
    scans: np.ndarray  # for each row, its scan of the story; some may be dropped or missing
    regions: np.ndarray  # for each column, its place in the story's regions
    head_motion: float = math.nan  # mean framewise displacement, in mm
    tsnr: float = math.nan

    def __sizeof__(self) -> int:  # by which Dask decides what to move
        return self.bold.nbytes


@dataclass(frozen=True)
class Listener:
    subject: str
    # Called only when a result is not in the cache, so few recordings are in memory at once.
    load: Callable[[], Recording] = field(repr=False)
    fingerprint: str = field(repr=False)  # changes whenever `load` would give something else
    comprehension: float = math.nan
    covariates: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Story:
    """Listeners who heard the same words at the same scans.

    Onsets count from the first scan, and several runs lie end to end.
    """

    name: str
    words: pd.DataFrame = field(repr=False)
    tr: float
    n_scans: int
    listeners: tuple[Listener, ...] = field(repr=False)
    regions: Regions = field(repr=False)
    notes: tuple[str, ...] = ()  # what was done to the data
    run_starts: tuple[int, ...] = ()  # the first scan of each run but the first
    # For an archive too large to check ahead: list an unreadable recording, and go on without it.
    skip_unreadable: bool = False
    scratch: Path | None = None  # a folder of downloads, to delete once the story is scored


def held_listener(
    subject: str,
    bold: np.ndarray,
    comprehension: float = math.nan,
    head_motion: float = math.nan,
    tsnr: float = math.nan,
) -> Listener:
    """A listener whose BOLD is in memory, with a row for every scan and a column a region."""
    recording = Recording(bold, np.arange(len(bold)), np.arange(bold.shape[1]), head_motion, tsnr)
    return Listener(subject, lambda: recording, content_key(bold, head_motion, tsnr), comprehension)


def describe_stories(stories: Sequence[Story]) -> str:
    """The size of a study and what was done to it, in words that name nobody."""

    def span(values: Iterable[float]) -> str:
        low, *_, high = sorted(list(values) * 2)
        return f"{low:,g}" if low == high else f"{low:,g} to {high:,g}"

    n_people = len({listener.subject for story in stories for listener in story.listeners})
    n_stories = len({story.name for story in stories})
    size = (
        f"{n_people} listener{'s' * (n_people != 1)}; "
        f"{n_stories} {'story' if n_stories == 1 else 'stories'} "
        f"of {span(len(story.words) for story in stories)} words; "
        f"{span(story.n_scans for story in stories)} scans "
        f"of {span(story.tr for story in stories)} s; "
        f"{span(len(story.regions.names) for story in stories)} regions."
    )
    return " ".join([size, *dict.fromkeys(note for story in stories for note in story.notes)])


def keep_listeners(stories: Sequence[Story], keep: Callable[[Listener], bool]) -> list[Story]:
    kept = [replace(story, listeners=tuple(filter(keep, story.listeners))) for story in stories]
    return [story for story in kept if story.listeners]


def with_comprehension(stories: Sequence[Story]) -> list[Story]:
    """The stories with only those listeners who have a comprehension score."""
    kept = keep_listeners(stories, lambda listener: math.isfinite(listener.comprehension))
    if len({listener.comprehension for story in kept for listener in story.listeners}) < 2:
        raise InputError(
            "A correlation needs listeners whose comprehension scores differ, and there are none. "
            "Use alice, narratives, sample, or a study table with a comprehension column."
        )
    return kept
