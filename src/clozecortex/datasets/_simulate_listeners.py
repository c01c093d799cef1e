"""Simulated listeners, with a truth that the analysis should recover.

Each pair of a listener and a story has three independent traits, mostly stable within the person:

    engagement     sets the signal's gain in the linked regions
    alertness      sets it in the other responsive regions
    restlessness   sets the noise everywhere, and head motion

Comprehension is drawn afterwards, so one set of recordings serves an effect, a null and a confound.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import signal, stats

from clozecortex.brain import Story, clean_run, listener_in_memory, scan_features
from clozecortex.language import LanguageModel, with_usual_conventions
from clozecortex.readers import FSAVERAGE5, Regions, fsaverage5, surface_regions

PLANTED_R = 0.7
TR = 1.5

_N_COMPONENTS = 6
_AUTOCORRELATION = 0.4
_STABLE_SHARE = 0.7  # of a trait's variance, that between people
# The middle of the superior temporal cortex, in mm: right or left, forward, up.
_CENTRE, _REACH_MM = (55, -25, 5), 45


@dataclass(frozen=True)
class Simulation:
    """Simulated listeners and the truth about them, as `load_simulation` returns them.

    Attributes
    ----------
    stories : list of Story
        The stories and their listeners.
    traits : DataFrame
        What was drawn for each pair of a listener and a story, in the order of `stories`.
    truth : DataFrame
        By region: whether it is responsive, and whether it is linked to engagement.
    """

    stories: list[Story]
    traits: pd.DataFrame
    truth: pd.DataFrame

    def comprehension(
        self, n_draws: int, seed: int, effect: float = 0, confound: float = 0
    ) -> pd.DataFrame:
        """Draw new comprehension scores for the same recordings.

        What the two correlations leave is a person's own stable ability, and luck. Stories differ
        in difficulty.

        Parameters
        ----------
        n_draws : int
            The number of sets of scores.
        seed : int
            Seeds the random numbers, so that a run can be repeated.
        effect : float, default 0
            Their correlation with engagement, within stories.
        confound : float, default 0
            Their correlation with lying still.

        Returns
        -------
        DataFrame of shape (n_pairs, n_draws)
            The scores.
        """
        return pd.DataFrame(_comprehension(self.traits, n_draws, seed, effect, confound))


def simulate_timing(words: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Onsets and offsets at a storyteller's pace, with pauses at punctuation."""
    random = np.random.default_rng(seed)
    spoken = (0.1 + 0.04 * words["word"].str.len()) * random.lognormal(0, 0.2, len(words))
    pause = words["word"].str.contains(r"\W$") * random.exponential(0.6, len(words))
    onset = TR + (spoken + pause).cumsum().shift(fill_value=0)
    return words.assign(onset=onset, offset=onset + spoken)


def patches(n_patches: int = 30) -> Regions:
    """Each hemisphere cut into even patches, for a map that needs no atlas."""
    height = np.linspace(-1, 1, 2 * n_patches + 1)[1::2]
    angle, radius = np.arange(n_patches) * math.pi * (3 - math.sqrt(5)), np.sqrt(1 - height**2)
    centres = np.stack([radius * np.cos(angle), radius * np.sin(angle), height])
    names = [f"patch {number + 1}" for number in range(n_patches)]
    spheres = (fsaverage5(side, "sphere").coordinates for side in ("left", "right"))
    return surface_regions([((sphere @ centres).argmax(axis=1), names) for sphere in spheres])


def simulate_study(
    pairs: pd.DataFrame,
    transcripts: Mapping[str, pd.DataFrame],
    regions: Regions,
    lm: LanguageModel,
    seed: int,
) -> Simulation:
    """Recordings for the `subject` and `story` of each pair, with a time course a region."""
    random = np.random.default_rng(seed)
    traits = pairs[["story", "subject"]].sort_values("story", kind="stable", ignore_index=True)
    for name in "engagement", "alertness", "restlessness":
        traits[name] = _stable_trait(traits, 1, random)[:, 0]
    traits["comprehension"] = _comprehension(traits, 1, seed, PLANTED_R, 0)[:, 0]
    truth, stories = _planted_regions(regions), []
    for name, rows in traits.groupby("story"):
        words = transcripts[name]
        n_scans = math.ceil(words["onset"].max() / TR) + 5
        features = scan_features(
            words, with_usual_conventions(lm), max(1, lm.n_layers * 2 // 3), TR, n_scans=n_scans
        )
        response = haemodynamic_signal(np.asarray(features), TR, len(truth), random)
        response *= truth["responsive"].to_numpy() * random.lognormal(0, 0.15)
        listeners = []
        for pair in rows.itertuples():
            gain = np.where(truth["linked"], 0.3 * pair.engagement, 0.15 * pair.alertness)
            level = math.exp(0.2 * pair.restlessness)
            bold = 100 + np.exp(gain) * response + level * noise(response.shape, random)
            motion = 0.15 * level * random.lognormal(0, 0.02)
            tsnr = clean_run(bold, TR)[1]
            listeners.append(
                listener_in_memory(pair.subject, bold, pair.comprehension, motion, tsnr)
            )
        stories.append(Story(name, words, TR, n_scans, tuple(listeners), regions))
    return Simulation(stories, traits, truth)


def haemodynamic_signal(
    features: np.ndarray,
    tr: float,
    n_regions: int,
    random: np.random.Generator,
    n_components: int = _N_COMPONENTS,
) -> np.ndarray:
    """Projections of the features through SPM's response, and not the analysis's own delays."""
    from nilearn.glm.first_level import spm_hrf

    # A random projection of the leading components, written so that their signs do not matter.
    left, _, right = np.linalg.svd(np.nan_to_num(stats.zscore(features)), full_matrices=False)
    mixture = random.normal(size=(features.shape[1], n_regions))
    drive = left[:, :n_components] @ (right[:n_components] @ mixture)
    return stats.zscore(signal.lfilter(spm_hrf(tr, oversampling=1), [1], drive, axis=0))


def noise(shape: tuple[int, ...], random: np.random.Generator) -> np.ndarray:
    return signal.lfilter([1], [1, -_AUTOCORRELATION], random.normal(size=shape), axis=0)


def _planted_regions(regions: Regions) -> pd.DataFrame:
    """Responsive: around the temporal lobe, on both sides. Linked: the rear part of those."""
    assert regions.vertices is not None
    places = np.vstack([fsaverage5(side).coordinates for side in ("left", "right")])
    places[:, 0] = np.abs(places[:, 0])
    centres = pd.DataFrame(places).groupby(regions.vertices[:, :FSAVERAGE5].ravel()).mean()
    offsets = centres.reindex(range(len(regions.names))).to_numpy() - _CENTRE
    responsive = np.linalg.norm(offsets, axis=1) < _REACH_MM
    linked = responsive & (offsets[:, 1] < 0)
    return pd.DataFrame({"responsive": responsive, "linked": linked}, index=list(regions.names))


def _stable_trait(pairs: pd.DataFrame, n_draws: int, random: np.random.Generator) -> np.ndarray:
    person, people = pd.factorize(pairs["subject"])
    stable, passing = (random.normal(size=(n, n_draws)) for n in (len(people), len(pairs)))
    return math.sqrt(_STABLE_SHARE) * stable[person] + math.sqrt(1 - _STABLE_SHARE) * passing


def _comprehension(
    traits: pd.DataFrame, n_draws: int, seed: int, effect: float, confound: float
) -> np.ndarray:
    # A stream of its own, or a person's ability would repeat their engagement.
    random = np.random.default_rng([seed, 1, n_draws])
    story, stories = pd.factorize(traits["story"])
    linked = (effect * traits["engagement"] - confound * traits["restlessness"]).to_numpy()
    own = math.sqrt(1 - effect**2 - confound**2) * _stable_trait(traits, n_draws, random)
    ease = random.normal(0, 0.6, (len(stories), n_draws))[story]
    return np.clip(0.55 + 0.13 * (linked[:, None] + own + ease), 0, 1)
