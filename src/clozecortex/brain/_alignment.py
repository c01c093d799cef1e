"""Whether each listener's recording is in step with the story, and with the other listeners'.

Both are told from circular cross-correlations, whose distant lags are their own null.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import ndimage, stats

from clozecortex._io.cache import content_key
from clozecortex.brain._one_listener import Signals
from clozecortex.brain._recordings import Listener, Recording, Story

# Seconds after the words: where the response must peak, its usual place, and where it is sought.
_RESPONSE, _USUAL, _SOUGHT = (2, 8), 5, (-9, 15)
# The word rate is kept between these two smoothings. A story's start and end, which are slower,
# move the whole brain at all sorts of lags.
_SMOOTHING_SECONDS = (1, 5)
_BEST_SHARE = 0.05  # of the regions, as few follow the sound
# People's responses differ by a second or two, and one scan may be rounding.
_LEAST_SECONDS, _LEAST_SCANS = 2.5, 2
# In SDs of the other lags: for a match at one lag that was named in advance, and for any lag.
_AT_ONE_LAG, _AT_ANY_LAG = 1.645, 3.75
# The response is that of the best regions, so its chance peaks are higher than a match's.
_AT_ANY_LAG_OF_RESPONSE = 4.5
_N_ROUNDS = 3

OUT_OF_STEP = "out of step with the others"

# The lag in seconds; whether the recording is in step, or None if that cannot be told; and why.
Verdict = tuple[float, bool | None, str]


def check_alignment(listeners: Sequence[Signals], rate: np.ndarray, tr: float) -> list[Verdict]:
    """A verdict for each listener. `rate` has the words of each scan. Late means a positive lag."""
    n_scans, near = len(rate), max(_LEAST_SCANS, math.ceil(_LEAST_SECONDS / tr))
    lags = (np.arange(n_scans) + n_scans // 2) % n_scans - n_scans // 2  # of the correlations' rows
    fine, coarse = (ndimage.gaussian_filter1d(rate.ravel(), s / tr) for s in _SMOOTHING_SECONDS)
    speech = stats.zscore(fine - coarse)
    signals = [_on_all_scans(one, n_scans) for one in listeners]
    offsets, matches = _among_others(signals, lags, near)
    # Those who are out of step are put back here only to see the story's response more clearly.
    together = np.mean(
        [np.roll(x, -lag, 0) for x, lag in zip(signals, offsets, strict=True)], axis=0
    )
    response = _response(together, speech)
    # Of the large groups that agree, the largest whose response is on time sets the clock.
    groups = [lag for lag, n in Counter(offsets).most_common() if n >= len(offsets) / 5] or [0]
    on_time = [lag for lag in groups if _on_time(np.roll(response, lag), lags, tr)]
    clock = (on_time or groups)[0]
    late = math.nan if on_time else _clearly_late(np.roll(response, clock), lags, tr)
    verdicts: list[Verdict] = []
    for own, offset, match in zip(signals, offsets, matches, strict=True):
        apart = (offset - clock) * tr if abs(offset - clock) >= near else 0.0
        if math.isfinite(late):
            verdicts.append((apart + late, False, "the response to the words is mistimed"))
        elif apart:
            verdicts.append((apart, False, OUT_OF_STEP))
        elif not on_time:
            verdicts.append((math.nan, None, "the response to the words is too weak to tell"))
        elif match > _AT_ONE_LAG or _on_time(_response(own, speech), lags, tr):
            verdicts.append((0.0, True, ""))
        else:
            verdicts.append((math.nan, None, "this listener's signal is too weak to tell"))
    return verdicts


def _on_all_scans(one: Signals, n_scans: int) -> np.ndarray:
    """Standardised, with zeros for what is missing."""
    whole = np.zeros((n_scans, one.values.shape[1]))
    centred = np.nan_to_num(one.values - one.values.mean(axis=0))
    whole[one.scans] = centred / np.where(centred.any(axis=0), centred.std(axis=0), 1)
    return whole


def _correlations(later: np.ndarray, earlier: np.ndarray) -> np.ndarray:
    """Row k is the mean product where `later` lags by k scans."""
    spectrum = np.fft.rfft(later, axis=0) * np.fft.rfft(earlier, axis=0).conj()
    return np.fft.irfft(spectrum, len(later), axis=0) / len(later)


def _in_sds(curve: np.ndarray, lags: np.ndarray) -> np.ndarray:
    """Against the lags that lie far from the curve's peak."""
    far = curve[np.abs(np.roll(lags, curve.argmax())) > len(lags) / 20]
    return (curve - far.mean()) / (far.std() or math.inf)


def _among_others(
    signals: Sequence[np.ndarray], lags: np.ndarray, near: int
) -> tuple[list[int], list[float]]:
    """Each listener's offset from the others, in scans, and the strength of the match there."""
    offsets, matches = [0] * len(signals), [0.0] * len(signals)
    total = np.sum(signals, axis=0)
    for _ in range(_N_ROUNDS if len(signals) > 1 else 0):
        for number, own in enumerate(signals):
            total -= np.roll(own, -offsets[number], axis=0)
            # The others' sum is not rescaled, so the regions that they share count for more.
            z = _in_sds(_correlations(own, total).mean(axis=1), lags)
            best = int(lags[z.argmax()])
            offsets[number] = best if z.max() > _AT_ANY_LAG and abs(best) >= near else 0
            matches[number] = z[offsets[number]]
            total += np.roll(own, -offsets[number], axis=0)
    return offsets, matches


def _response(signals: np.ndarray, speech: np.ndarray) -> np.ndarray:
    """At each lag, the mean r of that lag's best regions. Choosing them favours no lag."""
    r = np.sort(_correlations(signals, speech[:, None]), axis=1)
    return r[:, -math.ceil(_BEST_SHARE * r.shape[1]) :].mean(axis=1)


def _on_time(response: np.ndarray, lags: np.ndarray, tr: float) -> bool:
    """Whether it peaks when it should, and higher than in 97.5% of equal spans at other lags."""
    seconds = lags * tr
    sought = (seconds >= _SOUGHT[0]) & (seconds <= _SOUGHT[1])
    due = (seconds >= _RESPONSE[0]) & (seconds <= _RESPONSE[1])
    peaks = ndimage.maximum_filter1d(response, max(due.sum(), 1), mode="wrap")
    elsewhere = peaks[np.abs(seconds - _USUAL) > _SOUGHT[1]]
    if not due.any() or not len(elsewhere):
        return False
    best = response[due].max()
    # A clearly higher peak elsewhere is the true one, and this an echo of it.
    return bool(
        best == response[sought].max()
        and best > np.quantile(elsewhere, 0.975)
        and 1.5 * best > elsewhere.max()
    )


def _clearly_late(response: np.ndarray, lags: np.ndarray, tr: float) -> float:
    """By how many seconds, if it has a clear peak and nothing at the due time; and else NaN."""
    seconds, z = lags * tr, _in_sds(response, lags)
    due = (seconds >= _RESPONSE[0]) & (seconds <= _RESPONSE[1])
    is_clear = z.max() > _AT_ANY_LAG_OF_RESPONSE and (z[due] < _AT_ONE_LAG).all()
    return seconds[z.argmax()] - _USUAL if is_clear else math.nan


def realigned(stories: Sequence[Story], alignment: pd.DataFrame) -> list[Story]:
    """Move each recording that is out of step with the others by its lag.

    The lags come from the listeners' likeness to each other, so no feature space is favoured.
    Scans that are moved out of the story are dropped.

    Parameters
    ----------
    stories : sequence of Story
        From `datasets.load_stories`.
    alignment : DataFrame
        From `Scores.alignment`.

    Returns
    -------
    list of Story
        With all other listeners as they were.
    """
    lags = alignment[alignment["reason"] == OUT_OF_STEP].set_index(["story", "subject"])

    def moved(listener: Listener, story: Story) -> Listener:
        if (story.name, listener.subject) not in lags.index:
            return listener
        n_late = round(lags["lag_seconds"][story.name, listener.subject] / story.tr)

        def load() -> Recording:
            recording = listener.load()
            scans = recording.scans - n_late
            inside = (scans >= 0) & (scans < story.n_scans)
            return replace(recording, bold=recording.bold[inside], scans=scans[inside])

        return replace(listener, load=load, fingerprint=content_key(listener.fingerprint, n_late))

    return [
        replace(story, listeners=tuple(moved(listener, story) for listener in story.listeners))
        for story in stories
    ]
