"""Times as files write them, and the one check of their order and units."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from statistics import median

import pandas as pd

from clozecortex._io.doubts import at_lines
from clozecortex._io.errors import InputError
from clozecortex.readers._account import Account
from clozecortex.readers._numbers import is_missing, numbers
from clozecortex.text import Segment, seconds

TIME = r"\d{1,3}(?::\d\d?){1,2}(?:[.,]\d{1,9})?"
_FRAMES = r"\d\d?[:;]\d\d[:;]\d\d[:;]\d\d"
_NUMBER = r"[-−+]?(?:\d[\d., ]{0,24}|[.,]\d{1,20})(?:[eE][-+]?\d{1,2})?"
_PERIOD = re.compile(r"PT(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?")  # ISO 8601
_CELL = re.compile(rf"[\[(#]?({_FRAMES}|{TIME}|{_PERIOD.pattern}|{_NUMBER}) ?(m?s|secs?)?[\])#]?")
_END = rf"({_FRAMES}|{TIME}|\d{{1,5}}\.\d{{1,9}})"
SPAN = re.compile(rf"[\[(]?{_END}(?: ?(?:-{{1,2}}>?|–|to) ?| +){_END}[\])]?")
# Seconds a word. Speech takes about 0.3; the bounds leave room for pauses and for lists of words.
_FASTEST, _SLOWEST, _SLOWEST_IN_MS = 0.03, 20, 3
_OVERLAP = 2  # seconds by which a time may lie before the one above it


def is_time(cell: str) -> bool:
    return bool(_CELL.fullmatch(cell) or SPAN.fullmatch(cell))


def states_unit(cell: str) -> bool:
    return ":" in cell or cell[-1:].isalpha()


def clock_seconds(clock: str, frames_a_second: int = 25) -> float:
    """From "1:02:03.5", "62.5", "PT1M2.5S", or a time code that ends in frames."""
    if re.fullmatch(_FRAMES, clock):
        return seconds(clock[:-3].replace(";", ":")) + int(clock[-2:]) / frames_a_second
    if period := _PERIOD.fullmatch(clock):
        return seconds(":".join(part or "0" for part in period.groups()))
    return seconds(clock)


def column_seconds(cells: pd.Series, per_second: float, account: Account) -> pd.Series:
    """A column of times, whose plain numbers count `per_second`. A mistyped one is left out."""
    parts = cells.str.normalize("NFKC").str.extract(rf"^{_CELL.pattern}$")
    value, unit = parts[0].fillna("").rename(cells.name), parts.iloc[:, -1].fillna("")
    if (bad := (value == "") & ~is_missing(cells)).any():
        if bad.sum() > max(1, 0.1 * len(cells)):
            raise InputError(
                f"{account.name}{at_lines(cells.index[bad])}: {cells.name} is "
                f"'{cells[bad].iloc[0][:30]}', which is not a time. Give seconds or 00:01:02.5."
            )
        account.doubt(
            "{name} is not a time, so it is left empty.", cells.index[bad], name=cells.name
        )
    clock = value.str.contains("[:;P]")
    frames = value[value.str.fullmatch(_FRAMES)].str[-2:].astype(int)
    rate = min(n for n in (25, 30, 50, 60, 100) if n > max(frames, default=0))
    scale = unit.map(lambda unit: {"": per_second, "ms": 1000}.get(unit, 1))
    # If these were thousands, they would be milliseconds, which comes to the same.
    if per_second == 1 and value[value != ""].str.fullmatch(r"\d+,\d{3}").all():
        value = value.str.replace(",", ".")
    plain = numbers(value.mask(clock, ""), account.name) / scale
    return plain.fillna(value[clock].map(lambda each: clock_seconds(each, rate)).astype(float))


def _pace(segments: Sequence[Segment]) -> float:
    """The median seconds a word, or NaN."""
    paces = []
    for segment, following in zip(segments, [*segments[1:], Segment("")], strict=False):
        end = segment.offset if segment.offset > segment.onset else following.onset
        if end > segment.onset and (n_words := len(segment.text.split())):
            paces.append((end - segment.onset) / n_words)
    return median(paces) if paces else math.nan


def in_seconds(segments: list[Segment], account: Account) -> list[Segment]:
    """For times with no stated unit: only one unit gives a rate at which people speak."""
    pace = _pace(segments)
    if not (pace < _FASTEST or pace > _SLOWEST):
        return segments
    if not _FASTEST <= pace / 1000 <= _SLOWEST_IN_MS:
        raise InputError(
            f"{account.name}: a word lasts {pace:.3g} by its times, which fits neither seconds nor "
            "milliseconds. Convert them, or state the unit in the header, as in start_s."
        )
    account.format += ", with times in milliseconds"
    return [replace(s, onset=s.onset / 1000, offset=s.offset / 1000) for s in segments]


def steps_back(onsets: Sequence[float]) -> list[int]:
    """The places at which a time lies well before the last one that was given."""
    known = [(place, onset) for place, onset in enumerate(onsets) if not math.isnan(onset)]
    return [place for (_, a), (place, b) in pairwise(known) if b < a - _OVERLAP]


def checked_times(segments: list[Segment], account: Account) -> list[Segment]:
    """One text's segments, without the times that cannot be right."""
    if (pace := _pace(segments)) < _FASTEST or pace > _SLOWEST:
        account.doubt(
            "a word lasts {pace:.3g} s by its times. Check that they are in seconds.", pace=pace
        )
    segments = _without_strays(segments, account)
    if backwards := [s.line for s in segments if s.offset < s.onset]:
        if len(backwards) > max(1, 0.2 * len(segments)):
            raise InputError(
                f"{account.name}{at_lines(backwards)}: {len(backwards)} stretches end before they "
                "begin. If the ends are lengths, set columns to duration=YOUR_HEADER."
            )
        account.doubt("speech ends before it begins, so that end is left empty.", backwards)
        segments = [replace(s, offset=math.nan) if s.offset < s.onset else s for s in segments]
    if back := [s for own in _by_speaker(segments) for s in _late(own)]:
        account.doubt(
            "the times go back. If another recording starts here, give it a file of its own.",
            sorted(s.line for s in back),
        )
    return segments


def _by_speaker(segments: Sequence[Segment]) -> list[list[Segment]]:
    ordered = sorted(segments, key=lambda segment: segment.speaker)
    return [list(own) for _, own in groupby(ordered, lambda segment: segment.speaker)]


def _late(segments: Sequence[Segment]) -> list[Segment]:
    return [segments[place] for place in steps_back([s.onset for s in segments])]


def _without_strays(segments: list[Segment], account: Account) -> list[Segment]:
    """A start that is out of order, both with its neighbours and with its own end, is mistyped."""
    timed = [place for place, s in enumerate(segments) if not math.isnan(s.onset)]
    onsets = [-math.inf, *(segments[place].onset for place in timed), math.inf, math.inf]
    strays = set()
    for at, place in enumerate(timed):
        before, this, after, later = onsets[at : at + 4]
        # Of two that are in the wrong order, the stray is the one that the rest do not follow.
        late = before <= after < this - _OVERLAP and later < this and later >= after
        late |= before <= after < this - _OVERLAP and segments[place].offset < this
        early = this < before - _OVERLAP and before <= after < math.inf
        if late or (early and timed[at - 1] not in strays and not segments[place].offset > before):
            strays.add(place)
    if not strays or len(strays) > max(1, 0.05 * len(timed)):
        return segments
    lines = sorted(segments[place].line for place in strays)
    account.doubt("a time is out of order with those around it, so it is left empty.", lines)
    return [replace(s, onset=math.nan) if n in strays else s for n, s in enumerate(segments)]


def in_order(segments: list[Segment]) -> list[Segment]:
    """Sorted by time. A segment with no time stays after the one above it."""
    onsets = pd.Series([segment.onset for segment in segments], dtype=float).ffill().bfill()
    return [segments[place] for place in onsets.sort_values(kind="stable").index]


def grouped_by_speaker(segments: Sequence[Segment]) -> bool:
    """Whether each speaker's rows stand together, as in a table exported tier by tier."""
    runs = [speaker for speaker, _ in groupby(segment.speaker for segment in segments)]
    return len(runs) == len(set(runs)) > 1
