"""Scoring a whole study, a story at a time, with every finished result in the cache."""

import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

import numpy as np

from clozecortex._io.cache import content_key, load_cached, store_cached
from clozecortex._io.cluster import run_units, share
from clozecortex._io.code import arithmetic, code_key
from clozecortex._io.errors import DownloadError, InputError, listed
from clozecortex._io.progress import announce, progress_bar
from clozecortex.brain import _one_listener as measures
from clozecortex.brain._features import word_rate
from clozecortex.brain._recordings import Listener, Recording, Story
from clozecortex.brain._score_tables import CHECKS, SIGNALS, Measured, Scores, tabulate
from clozecortex.brain._time_shifts import Timing
from clozecortex.brain._timing import choose_delays
from clozecortex.brain.ridge import _brain_scores as ridge
from clozecortex.brain.ridge._voxels import usable_voxels

# Recordings up to this size are held together, and share each feature space's decomposition.
_BATCH_BYTES = 300e6
_OTHERS = ("ceiling", "isc")
_FITTING = (measures.__name__,)

Loaded = tuple[Listener, Recording]


def score_study(
    stories: Sequence[Story],
    feature_spaces: Callable[[Story], Mapping[str, np.ndarray]],
    *,
    delays: Iterable[int] | None = None,
    gap: int = 0,
    ceiling: bool = True,
    scheduler: str = "",
) -> Scores:
    """Compute the brain scores of every listener in several feature spaces.

    Parameters
    ----------
    stories : sequence of Story
        From `datasets.load_stories`.
    feature_spaces : callable
        Takes a story, and returns a dict of named arrays of shape (n_scans, n_features).
    delays : iterable of int, optional
        How many scans earlier the features are taken. The default is 1 to max(5, ceil(7.5 / tr)).
    gap : int, default 0
        The number of scans on either side of each held-out fold that are left out of training.
    ceiling : bool, default True
        Also measure the noise ceiling and inter-subject correlation, where a story has several
        listeners.
    scheduler : str, optional
        Send the fits to Dask, as in `load_model`. Recordings are still read here.

    Returns
    -------
    Scores
        The scores by listener and by region.

    Examples
    --------
    >>> stories, _ = datasets.load_stories("sample", lm, subjects=["simulated 1"])
    >>> scores = brain.score_study(stories, lambda story: {"rate": brain.word_rate(story)})
    >>> scores.pairs[["story", "subject", "rate"]].shape
    (2, 3)
    """
    if len({frozenset(story.regions.names) for story in stories}) > 1:
        raise InputError("The recordings have different regions. Use one parcellation for all.")
    delays = list(delays) if isinstance(delays, Iterable) else delays  # it is used for each story
    measured: list[Measured] = []
    left_out: list[tuple[str, str, str]] = []
    for story in _with_progress(stories):
        spaces = {name: ridge.checked_features(x) for name, x in feature_spaces(story).items()}
        if wrong := [n for n, x in spaces.items() if len(x) != story.n_scans or n in _OTHERS]:
            raise InputError(
                f"Cannot use the feature space '{wrong[0]}'. Give it a row for each of the "
                f"{story.n_scans} scans, and a name other than {listed(_OTHERS)}."
            )
        work = _StoryWork(story, gap, scheduler)
        timing = Timing(choose_delays(story.tr, delays), story.run_starts, gap)
        work.score(spaces, list(timing.delays))
        kept = {name: features.astype(np.float32) for name, features in spaces.items()}
        if ceiling and len(work.found) > 1:
            work.compare()
        for listener in work.listeners():
            found = work.found[listener.subject]
            # In the order asked for, whichever came from the cache.
            results = {name: found[name] for name in [CHECKS, *spaces, *_OTHERS] if name in found}
            signals = measures.Signals(found[SIGNALS][:, 0].astype(int), found[SIGNALS][:, 1:])
            measured.append(Measured(story, listener, results, signals, kept, timing))
        left_out += [(story.name, subject, reason) for subject, reason in work.failures.items()]
        if story.scratch:
            shutil.rmtree(story.scratch, ignore_errors=True)
    if not measured:
        raise InputError(f"No recording could be read. The first: {left_out[0][2]}")
    return tabulate(measured, left_out)


def first_recording(stories: Sequence[Story]) -> tuple[Story, Recording]:
    """Load the first recording of a study that can be read, to look at one listener.

    Parameters
    ----------
    stories : sequence of Story
        From `datasets.load_stories`.

    Returns
    -------
    story : Story
        The story that was heard.
    recording : Recording
        The listener's cleaned BOLD.
    """
    for story in stories:
        for _, recording in _StoryWork(story, 0, "").read(story.listeners):
            return story, recording
    raise InputError("No recording could be read. Check the messages above.")


def _with_progress(stories: Sequence[Story]) -> Iterator[Story]:
    sizes = [story.n_scans * len(story.listeners) for story in stories]
    with progress_bar("All stories", sum(sizes), "scan") as bar:
        for story, size in zip(stories, sizes, strict=True):
            yield story
            bar.update(size)


class _StoryWork:
    """Two passes over a story's listeners. A recording is read only if a result is missing."""

    def __init__(self, story: Story, gap: int, scheduler: str) -> None:
        self.story, self.gap, self.scheduler = story, gap, scheduler
        self.n_regions = len(story.regions.names)
        code = code_key(__name__), arithmetic()
        layout = story.tr, story.run_starts, story.regions.names, story.regions.vertices
        self.setting = content_key(code, gap, layout)
        self.found: dict[str, dict[str, np.ndarray]] = {one.subject: {} for one in story.listeners}
        self.failures: dict[str, str] = {}
        self.totals: dict[int, measures.Total] = {}
        self.summed: set[str] = set()

    def listeners(self) -> list[Listener]:
        return [one for one in self.story.listeners if one.subject in self.found]

    def score(self, spaces: Mapping[str, np.ndarray], delays: list[int]) -> None:
        story, rate = self.story, word_rate(self.story)
        keys = {name: content_key(delays, x) for name, x in spaces.items()}
        keys |= {CHECKS: content_key(CHECKS, rate), SIGNALS: content_key(SIGNALS)}
        pending = self._recall(keys)
        how = delays, story.run_starts, self.n_regions, self.gap

        def units() -> Iterator[tuple[tuple[str, list[Listener]], tuple[Any, ...]]]:
            for batch in _batches(self.read(pending)):
                for listener, recording in batch:
                    checks = measures.check_recording(recording, story, rate)
                    self._keep(listener, CHECKS, keys[CHECKS], checks)
                    signals = measures.signals_of(recording, self.n_regions)
                    self._keep(listener, SIGNALS, keys[SIGNALS], signals)
                for _, group in groupby(sorted(batch, key=_kept_scans), _kept_scans):
                    listeners, recordings = zip(*group, strict=True)
                    shared = share(recordings, self.scheduler)
                    for name, features in spaces.items():
                        todo = [i for i, one in enumerate(listeners) if self._lacks(one, name)]
                        if todo:
                            arguments = shared, todo, features, *how
                            yield (name, [listeners[index] for index in todo]), arguments

        n_fits = sum(self._lacks(one, name) for one in pending for name in spaces)
        with progress_bar("Scoring listeners", n_fits, "fit") as bar:
            fits = run_units(measures.score_recordings, units(), self.scheduler, _FITTING)
            for (name, listeners), summaries in fits:
                for listener, summary in zip(listeners, summaries, strict=True):
                    self._keep(listener, name, keys[name], summary)
                bar.update(len(listeners))

    def compare(self) -> None:
        if self._recall(self._keys_among_others()):
            # Those whose scores came from the cache are not yet in the total, and may now fail.
            for _ in self.read([one for one in self.listeners() if one.subject not in self.summed]):
                pass
        keys = self._keys_among_others()
        pending = self._recall(keys)
        totals = share(self.totals, self.scheduler)
        units = ((one, (one.load(), totals, self.n_regions, self.gap)) for one in pending)
        with progress_bar("Estimating ceilings", len(pending), "listener") as bar:
            for listener, summaries in run_units(
                measures.compare_with_others, units, self.scheduler, _FITTING
            ):
                for name, summary in zip(_OTHERS, summaries, strict=True):
                    self._keep(listener, name, keys[name], summary)
                bar.update()

    def _lacks(self, listener: Listener, name: str) -> bool:
        return name not in self.found[listener.subject]

    def _keys_among_others(self) -> dict[str, str]:
        everyone = sorted(one.fingerprint for one in self.listeners())
        return {name: content_key(name, everyone) for name in _OTHERS}

    def _key(self, listener: Listener, key: str) -> str:
        return content_key(self.setting, listener.fingerprint, key)

    def _recall(self, keys: Mapping[str, str]) -> list[Listener]:
        """Take what the cache has, and return the listeners for whom something is missing."""
        for listener in self.listeners():
            for name, key in keys.items():
                self.found[listener.subject].pop(name, None)
                if (array := load_cached("listeners", self._key(listener, key))) is not None:
                    self.found[listener.subject][name] = array
        return [one for one in self.listeners() if set(keys) - set(self.found[one.subject])]

    def _keep(self, listener: Listener, name: str, key: str, array: np.ndarray) -> None:
        self.found[listener.subject][name] = array
        store_cached("listeners", self._key(listener, key), array)

    def read(self, listeners: Iterable[Listener]) -> Iterator[Loaded]:
        """Load each recording, and add it to the total."""
        for listener in listeners:
            try:
                recording = _checked(listener, self.story)
            except InputError as error:
                # A failed download says nothing of the recording, and may work next time.
                if isinstance(error, DownloadError) or not self.story.skip_unreadable:
                    raise
                announce(f"Left out: {error}")
                self.failures[listener.subject] = str(error)
                del self.found[listener.subject]
                continue
            measures.add_recording(self.totals, recording, self.story)
            self.summed.add(listener.subject)
            yield listener, recording


def _checked(listener: Listener, story: Story) -> Recording:
    recording = listener.load()
    if len(recording.scans) < ridge.FEWEST_SCANS or not usable_voxels(recording.bold).any():
        raise InputError(
            f"In {story.name}, subject {listener.subject} has too few scans, or no voxel that is "
            "complete and varies. Fill in missing scans, or leave this listener out."
        )
    return recording


def _kept_scans(loaded: Loaded) -> bytes:
    return loaded[1].scans.tobytes()


def _batches(loaded: Iterable[Loaded]) -> Iterator[list[Loaded]]:
    batch: list[Loaded] = []
    for pair in loaded:
        batch.append(pair)
        if sum(recording.bold.nbytes for _, recording in batch) >= _BATCH_BYTES:
            yield batch
            batch.clear()
    yield batch
