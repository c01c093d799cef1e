"""Praat's TextGrids, long, short or chronological."""

import re
from collections.abc import Iterator

from clozecortex._io.errors import InputError
from clozecortex.readers._source import Source
from clozecortex.readers.transcripts._options import Options
from clozecortex.readers.transcripts._tiers import spoken_tiers
from clozecortex.text import Segment

# Praat itself reads only the strings and the free-standing numbers, so both forms are one.
# praatio, the usual library, drops the sign of a negative time.
_VALUE = re.compile(r'"((?:[^"]|"")*+)"|!.*|(?<![^\s=])([-+]?[\d.]++(?:[eE][-+]?\d+)?)(?!\S)')


def read_textgrid(source: Source, options: Options) -> list[Segment]:
    values = (match[match.lastindex] for match in _VALUE.finditer(source.text) if match.lastindex)
    try:
        is_chronological = "chronological" in _take(values, 1)[0]
        tiers = _chronological(values) if is_chronological else _tier_by_tier(values)
        if next(values, None) is not None:
            raise ValueError("more than it declares")
    except (ValueError, IndexError) as error:
        raise InputError(
            f"{source.path} is not a whole TextGrid: it is cut short, or has not the intervals "
            "that it declares. Save it again from Praat, as a text file."
        ) from error
    named: dict[str, list[Segment]] = {}
    for number, (name, intervals) in enumerate(tiers, 1):
        named[f"{name} {number}" if name in named else name] = intervals
    return spoken_tiers(named, options, source.account)


def _tier_by_tier(values: Iterator[str]) -> list[tuple[str, list[Segment]]]:
    kind, _, _, n_tiers = _take(values, 4)
    if kind != "TextGrid":
        raise ValueError(kind)
    tiers = []
    for _ in range(int(n_tiers)):
        kind, name, _, _, size = _take(values, 5)
        tiers.append((name, [s for _ in range(int(size)) for s in _entry(kind, values)]))
    return tiers


def _chronological(values: Iterator[str]) -> list[tuple[str, list[Segment]]]:
    """The tiers are declared first, and each entry then opens with the number of its tier."""
    _, _, n_tiers = _take(values, 3)
    declared = [_take(values, 4) for _ in range(int(n_tiers))]
    tiers = [(name, list[Segment]()) for _, name, _, _ in declared]
    for number in map(int, values):
        tiers[number - 1][1].extend(_entry(declared[number - 1][0], values))
    return tiers


def _entry(kind: str, values: Iterator[str]) -> list[Segment]:
    """The next interval. A point has no speech."""
    if kind != "IntervalTier":
        _take(values, 2)
        return []
    onset, offset, label = _take(values, 3)
    return [Segment(label.replace('""', '"'), "", float(onset), float(offset))]


def _take(values: Iterator[str], n: int) -> list[str]:
    taken = [value for _, value in zip(range(n), values, strict=False)]
    if len(taken) < n:
        raise ValueError("cut short")
    return taken
