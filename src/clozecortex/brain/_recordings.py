"""Stories and their listeners."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pandas as pd

from clozecortex._io.cache import content_key
from clozecortex._io.errors import InputError, suggest
from clozecortex.readers import Layout, Regions


@dataclass(frozen=True)
class Recording:
    """One listener's cleaned BOLD.

    Attributes
    ----------
    bold : ndarray of shape (n_kept_scans, n_voxels)
        The signal.
    scans : ndarray of shape (n_kept_scans,)
        Each row's scan of the story. Some scans may have been dropped.
    regions : ndarray of shape (n_voxels,)
        Each column's place among the story's regions.
    head_motion : float
        Mean framewise displacement in mm, or NaN.
    tsnr : float
        Temporal signal-to-noise ratio, or NaN.
    layout : object or None
        Where its voxels lie, for `map_images`, if each is a vertex or a voxel of a mask.
    """

    bold: np.ndarray
    scans: np.ndarray
    regions: np.ndarray
    head_motion: float = math.nan
    tsnr: float = math.nan
    layout: Layout | None = field(default=None, repr=False)

    def __sizeof__(self) -> int:  # by which Dask decides what to move
        return self.bold.nbytes


@dataclass(frozen=True)
class Listener:
    """One person who heard a story.

    Attributes
    ----------
    subject : str
        Their id.
    load : callable
        Reads their `Recording`. It is called only when a result is not in the cache, so few
        recordings are in memory at once.
    fingerprint : str
        Changes whenever `load` would give something else.
    comprehension : float
        Their score on the questionnaire, or NaN.
    covariates : dict
        Their other cells of the study table.
    """

    subject: str
    load: Callable[[], Recording] = field(repr=False)
    fingerprint: str = field(repr=False)
    comprehension: float = math.nan
    covariates: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Story:
    """Listeners who heard the same words at the same scans.

    Attributes
    ----------
    name : str
        The story's name.
    words : DataFrame
        Its word table. Onsets count from the first scan, and several runs lie end to end.
    tr : float
        The time between scans, in seconds.
    n_scans : int
        The length of the recordings.
    listeners : tuple of Listener
        Those who heard it.
    regions : Regions
        The regions that their voxels belong to.
    notes : tuple of str
        What was done to the data.
    run_starts : tuple of int
        The first scan of each run but the first.
    skip_unreadable : bool
        List an unreadable recording and go on, as for an archive too large to check ahead.
    scratch : Path or None
        A folder of downloads, to delete once the story is scored.
    """

    name: str
    words: pd.DataFrame = field(repr=False)
    tr: float
    n_scans: int
    listeners: tuple[Listener, ...] = field(repr=False)
    regions: Regions = field(repr=False)
    notes: tuple[str, ...] = ()
    run_starts: tuple[int, ...] = ()
    skip_unreadable: bool = False
    scratch: Path | None = None


def listener_in_memory(
    subject: str,
    bold: np.ndarray,
    comprehension: float = math.nan,
    head_motion: float = math.nan,
    tsnr: float = math.nan,
) -> Listener:
    """A listener whose BOLD is in memory, with a row for every scan and a column a region."""

    def load() -> Recording:
        # A copy, or whoever changed it would change what the fingerprint stands for.
        scans, regions = np.arange(len(bold)), np.arange(bold.shape[1])
        return Recording(bold.copy(), scans, regions, head_motion, tsnr)

    return Listener(subject, load, content_key(bold, head_motion, tsnr), comprehension)


def describe_stories(stories: Sequence[Story]) -> str:
    """Say how large a study is and what was done to it, in words that name nobody.

    Parameters
    ----------
    stories : sequence of Story
        From `datasets.load_stories`.

    Returns
    -------
    str
        A few sentences, for `Chapter.describe`.
    """

    def span(values: Iterable[float]) -> str:
        low, *_, high = sorted(list(values) * 2)
        return f"{low:,g}" if low == high else f"{low:,g} to {high:,g}"

    n_people = len({listener.subject for story in stories for listener in story.listeners})
    n_stories = len({story.name for story in stories})
    size = (
        f"{n_people} listener{'s' if n_people != 1 else ''}; "
        f"{n_stories} {'story' if n_stories == 1 else 'stories'} "
        f"of {span(len(story.words) for story in stories)} words; "
        f"{span(story.n_scans for story in stories)} scans "
        f"of {span(story.tr for story in stories)} s; "
        f"{span(len(story.regions.names) for story in stories)} regions."
    )
    return " ".join([size, *dict.fromkeys(note for story in stories for note in story.notes)])


def find_listeners(
    stories: Sequence[Story], subjects: Sequence[str]
) -> list[tuple[Story, Listener]]:
    """Pick out some listeners, in each story that they heard.

    Parameters
    ----------
    stories : sequence of Story
        From `datasets.load_stories`.
    subjects : sequence of str
        Their ids.

    Returns
    -------
    list of (Story, Listener)
        One for each of their recordings.
    """
    pairs = [(story, one) for story in stories for one in story.listeners]
    wanted = subjects and chosen([one.subject for _, one in pairs], subjects, "subject")
    return [(story, one) for story, one in pairs if one.subject in wanted]


def chosen(known: Sequence[str], wanted: Sequence[str], what: str) -> set[str]:
    chosen = set() if wanted else set(known)
    for name in wanted:
        # papermill's command line turns 016 into 16.
        pattern = rf"(sub-)?0*{int(name)}" if name.isdecimal() else re.escape(name)
        found = {name} & set(known) or {other for other in known if re.fullmatch(pattern, other)}
        if len(found) != 1:
            raise InputError(f"There is no {what} '{name}' here. {suggest(name, set(known))}")
        chosen |= found
    return chosen


def keep_listeners(stories: Sequence[Story], keep: Callable[[Listener], bool]) -> list[Story]:
    kept = [replace(story, listeners=tuple(filter(keep, story.listeners))) for story in stories]
    return [story for story in kept if story.listeners]


def with_comprehension(stories: Sequence[Story]) -> list[Story]:
    """Keep only the listeners who have a comprehension score.

    Parameters
    ----------
    stories : sequence of Story
        From `datasets.load_stories`.

    Returns
    -------
    list of Story
        The stories that have any.

    Raises
    ------
    InputError
        If the scores do not differ.
    """
    kept = keep_listeners(stories, lambda listener: math.isfinite(listener.comprehension))
    if len({listener.comprehension for story in kept for listener in story.listeners}) < 2:
        raise InputError(
            "A correlation needs listeners whose comprehension scores differ, and there are none. "
            "Use alice, narratives, sample, or a study table with a comprehension column."
        )
    return kept
