"""Data for the brain chapters: stories and their listeners."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.io import loadmat

from clozecortex._io.errors import InputError, suggest
from clozecortex.brain import (
    HIGH_PASS_SECONDS,
    Story,
    chosen,
    clean_run,
    framewise_displacement,
    keep_listeners,
    listener_in_memory,
)
from clozecortex.datasets import _narratives as narratives
from clozecortex.datasets import _simulate_listeners as simulate
from clozecortex.datasets._atlases import destrieux, named_atlas
from clozecortex.datasets._fetch import fetch_dataset
from clozecortex.datasets._narratives_bold import narratives_stories
from clozecortex.datasets._own_study import own_study
from clozecortex.datasets._registry import DATASETS, SAMPLES, Dataset, own_data, own_path, sample
from clozecortex.language import LanguageModel
from clozecortex.readers import (
    Regions,
    Source,
    check_strategy,
    collected,
    numbers,
    read_matrix,
    read_table,
    read_text,
)
from clozecortex.text import read_transcript

_SIMULATIONS = ("simulated-narratives", "sample")
# Those whose every file is pinned by its hash.
SMALL_STUDIES = ("black", "pieman", "pieman-shen", "alice", *_SIMULATIONS)
# The first ten scans of `alice` were discarded, but its transcript and motion files include them.
_ALICE_DISCARDED_SCANS = 10
_ALICE_REGIONS = {
    "LATL": "left anterior temporal lobe",
    "RATL": "right anterior temporal lobe",
    "LPTL": "left posterior temporal lobe",
    "LIPL": "left inferior parietal lobule",
    "LPreM": "left premotor cortex",
    "LIFG": "left inferior frontal gyrus",
}
# Whole stories would take ten times as long to simulate and score.
_SIMULATED_SECONDS = 300
_NOBODY_SCANNED = (
    "Nobody was scanned. Regions around the temporal lobes follow the model's own activations, two "
    "thirds of the way up, through a haemodynamic response. In the rear ones, how strongly they do "
    f"so correlates with comprehension at a planted {simulate.PLANTED_R}."
)


def load_stories(
    data: str,
    lm: LanguageModel,
    seed: int = 0,
    *,
    stories: Sequence[str] = (),
    subjects: Sequence[str] = (),
    confounds: str = "simple",
    keep_downloads: bool = False,
    columns: Mapping[str, str] | None = None,
) -> tuple[list[Story], Dataset]:
    """Load an fMRI study of people listening to stories.

    Parameters
    ----------
    data : str
        "black", "pieman", "pieman-shen", "alice", "narratives", "simulated-narratives" or "sample";
        or the path of a study table, or of a copy of Narratives.
    lm : LanguageModel
        Used only to simulate listeners.
    seed : int, default 0
        Seeds the random numbers, so that a run can be repeated.
    stories, subjects : sequence of str, optional
        Keep only these.
    confounds : {"simple", "scrubbing", "compcor", "none"}, default "simple"
        nilearn's strategy for a study table's fMRIPrep output.
    keep_downloads : bool, default False
        Do not delete a story's BOLD from Narratives once it is scored.
    columns : dict, optional
        A study table's headers that are not recognised, as in ``{"subject": "VP"}``.

    Returns
    -------
    stories : list of Story
        The stories with their listeners. A recording is read only when it is needed.
    dataset : Dataset
        What the data is and who made it, for `Chapter.describe`.
    """
    check_strategy(confounds)
    loaders = {"black": _black, "pieman": _pieman, "pieman-shen": _pieman_shen, "alice": _alice}
    path = own_path(data, (*SMALL_STUDIES, "narratives"))
    if path.is_dir() if path else data == "narratives":
        files = narratives.metadata_files(path)
        pairs = narratives.read_design(files).query("status == 'kept'")
        pairs = pairs[pairs["story"].isin(chosen(pairs["story"], stories, "story"))]
        pairs = pairs[pairs["subject"].isin(chosen(pairs["subject"], subjects, "subject"))]
        return narratives_stories(pairs, files, path, keep_downloads), narratives.dataset_of(path)
    if path:
        with collected([]) as accounts:
            found = own_study(Source(path), confounds, columns)
        dataset = own_data(accounts)
    elif data in loaders:
        files = {Path(name).name: file for name, file in fetch_dataset(data).items()}
        found, dataset = [loaders[data](files)], DATASETS[data]
    else:
        simulation, dataset = load_simulation(data, lm, seed)
        found = simulation.stories
    names = chosen([story.name for story in found], stories, "story")
    found = [story for story in found if story.name in names]
    people = chosen([one.subject for s in found for one in s.listeners], subjects, "subject")
    return keep_listeners(found, lambda listener: listener.subject in people), dataset


def load_simulation(
    data: str, lm: LanguageModel, seed: int = 0
) -> tuple[simulate.Simulation, Dataset]:
    """Simulate listeners whose truth is known.

    Parameters
    ----------
    data : {"simulated-narratives", "sample"}
        The design of Narratives, or a model-written story.
    lm : LanguageModel
        The model whose activations drive the simulated signal.
    seed : int, default 0
        Seeds the random numbers, so that a run can be repeated.

    Returns
    -------
    simulation : Simulation
        The listeners and the truth.
    dataset : Dataset
        What the data is and who made it, for `Chapter.describe`.
    """
    if data not in _SIMULATIONS:
        raise InputError(f"There is no simulation '{data}'. {suggest(data, _SIMULATIONS)}")
    if data == "sample":
        words = read_transcript(SAMPLES / "story.txt")
        second = words["sentence"] >= words["sentence"].median()
        transcripts = {
            name: simulate.simulate_timing(part, seed)
            for name, part in [("first half", words[~second]), ("second half", words[second])]
        }
        # With half as many, the planted effect would often be missed.
        people = [f"simulated {number}" for number in range(1, 81)]
        pairs = pd.MultiIndex.from_product([transcripts, people], names=["story", "subject"])
        dataset = sample("a story in two halves", "Simulated listeners", _NOBODY_SCANNED)
        design, regions = pairs.to_frame(False), simulate.patches()
        return simulate.simulate_study(design, transcripts, regions, lm, seed), dataset
    files = narratives.metadata_files(None)
    pairs = narratives.read_design(files).query("status == 'kept'")
    pairs["subject"] = [f"simulated {number + 1}" for number in pd.factorize(pairs["subject"])[0]]
    transcripts = {}
    for story in pairs["story"].unique():
        words = narratives.aligned_words(files, story)
        words[["onset", "offset"]] -= words["onset"].min()
        transcripts[story] = words[words["onset"].ffill().fillna(0) < _SIMULATED_SECONDS]
    real = DATASETS["narratives"]
    return simulate.simulate_study(pairs, transcripts, destrieux(), lm, seed), Dataset(
        data,
        "simulated listeners, in the design of Narratives",
        real.licence,
        f"design and transcripts from {real.citation}; atlas of {DATASETS['destrieux'].citation}",
        f"Only the first {_SIMULATED_SECONDS // 60} minutes of each story are used, and the "
        f"comprehension scores are made up. {_NOBODY_SCANNED}",
        "Simulated listeners",
    )


def _black(files: dict[str, Path]) -> Story:
    bold = read_matrix(files["story_parcels.npy"])[0]
    words, listeners = read_transcript(files["align.csv"]), (listener_in_memory("1", bold),)
    return Story("black", words, 1.5, len(bold), listeners, named_atlas("schaefer400"))


def _pieman_shen(files: dict[str, Path]) -> Story:
    regions = named_atlas("shen268")
    excluded = json.loads(read_text(files["scan_exclude.json"]))["pieman"]
    # The columns after the atlas's are other nuclei. Those with only a second run excluded stay.
    listeners = tuple(
        listener_in_memory(path.stem, np.array(read_matrix(path)[0][:, : len(regions.names)]))
        for path in sorted(files.values())
        if path.suffix == ".npy" and f"{path.stem}_task-pieman" not in excluded.get(path.stem, [])
    )
    notes = ("Its source has already standardised and band-passed it, from 0.01 to 0.12 Hz.",)
    n_scans, words = len(listeners[0].load().bold), read_transcript(files["align.csv"])
    return Story("pieman", words, 1.5, n_scans, listeners, regions, notes)


def _pieman(files: dict[str, Path]) -> Story:
    recordings = loadmat(files["weights.mat"])["weights"].ravel()
    n_scans, n_nodes = recordings[0].shape
    listeners = tuple(
        listener_in_memory(str(number), bold) for number, bold in enumerate(recordings, 1)
    )
    regions = Regions(tuple(f"node {number}" for number in range(1, n_nodes + 1)))
    return Story("pieman", read_transcript(files["align.csv"]), 1.5, n_scans, listeners, regions)


def _alice(files: dict[str, Path]) -> Story:
    tr, listeners = 2.0, []
    words = read_transcript(files["DownTheRabbitHoleFinal_exp120_pad_1.TextGrid"])
    words[["onset", "offset"]] -= _ALICE_DISCARDED_SCANS * tr
    people = read_table(files["participants.tsv"], {}, ["participant_id", "quiz_score"])
    shares = numbers(people["quiz_score"], files["participants.tsv"]) / 12
    for subject, share in zip("s" + people["participant_id"], shares, strict=True):
        bold, tsnr = clean_run(read_matrix(files[f"{subject}-timecourses.txt"])[0], tr)
        (movements,) = (path for name, path in files.items() if name.startswith(f"{subject}-rp_"))
        motion = framewise_displacement(np.loadtxt(movements)[_ALICE_DISCARDED_SCANS:])
        listeners.append(listener_in_memory(subject, bold, share, motion, tsnr))
    regions = Regions(tuple(_ALICE_REGIONS), descriptions=tuple(_ALICE_REGIONS.values()))
    notes = (f"Drift slower than {HIGH_PASS_SECONDS} s was removed.",)
    return Story("alice", words, tr, len(bold), tuple(listeners), regions, notes)
