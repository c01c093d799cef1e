"""One simulated story, for calibrating what is claimed of a story."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import stats

from clozecortex.brain import Story, listener_in_memory, word_rate
from clozecortex.datasets._simulate_listeners import haemodynamic_signal, noise
from clozecortex.readers import Regions

# In standard deviations of a listener's own noise.
_SHARED, _RESPONSE = 0.6, 0.5


def simulate_story(
    story: Story,
    drivers: list[np.ndarray],
    seed: int,
    n_listeners: int = 12,
    n_late: int = 0,
    late_seconds: float = 30,
    n_regions: int = 6,
    strengths: Sequence[float] | None = None,
    diffuse: bool = False,
) -> Story:
    """Give a story new listeners, in regions that follow what you choose.

    All listeners also share a signal that has nothing to do with the words, as real ones share
    whatever a story evokes and no model captures. Each has autocorrelated noise of their own.

    Parameters
    ----------
    story : Story
        Only its words and its timing are used.
    drivers : list of ndarray of shape (n_scans, n_features)
        What the regions follow, through a haemodynamic response. A single column, such as
        `brain.word_rate`, raises the signal. Of several, each region follows a random mixture, from
        which whatever follows the word rate is first removed.
    seed : int
        Seeds the random numbers, so that a run can be repeated.
    n_listeners : int, default 12
        How many listeners to make.
    n_late : int, default 0
        How many of them have a recording that is out of step.
    late_seconds : float, default 30
        By how much.
    n_regions : int, default 6
        How many regions to make.
    strengths : sequence of float, optional
        Each driver's response, in SDs of a listener's own noise. By default each has 0.5.
    diffuse : bool, default False
        Mix all of a driver's components alike, which is far harder to learn than its leading six.

    Returns
    -------
    Story
        With simulated listeners.
    """
    random, shape = np.random.default_rng([seed, 11]), (story.n_scans, n_regions)
    rate = np.c_[np.ones(story.n_scans), word_rate(story)]
    # As slow as a response, and so as likely to resemble the features by chance.
    unrelated = random.normal(size=(story.n_scans, 20))
    shared = _SHARED * haemodynamic_signal(unrelated, story.tr, n_regions, random)
    for features, strength in zip(drivers, strengths or [_RESPONSE] * len(drivers), strict=True):
        if features.shape[1] > 1:
            features = features - rate @ np.linalg.lstsq(rate, features)[0]
        mixed = {"n_components": features.shape[1]} if diffuse else {}
        response = haemodynamic_signal(features, story.tr, n_regions, random, **mixed)
        if features.shape[1] == 1:
            later = np.roll(stats.zscore(features), round(5 / story.tr), axis=0)
            response *= np.sign((response * later).sum(axis=0))
        shared += strength * response
    steps = round(late_seconds / story.tr) * (np.arange(n_listeners) < n_late)
    listeners = tuple(
        listener_in_memory(f"simulated {n + 1}", np.roll(shared, step, 0) + noise(shape, random))
        for n, step in enumerate(steps)
    )
    names = tuple(f"region {number + 1}" for number in range(n_regions))
    return replace(story, listeners=listeners, regions=Regions(names))
