"""One line of a typed transcript, and each way in which it may open a turn."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from clozecortex.readers.transcripts._times import TIME, clock_seconds

ROLE_WORDS = (
    "interviewe[re]|participant|respondent|speaker|subject|patient|doctor|clinician|therapist|"
    "experimenter|researcher|moderator|facilitator|client|examiner"
)
ROLE = re.compile(
    rf"(?i:{ROLE_WORDS}|int|par|inv)[ _#-]*(?:\d*|[A-Z])|[A-Za-z]{{1,3}}[ _-]?\d{{1,4}}"
)
ASIDE = r"(?: ?[(\[][^()\[\]:]{1,30}[)\]]|, [a-z]+ing)?"

_CLOCK = rf"(?:\d\d[:;]\d\d[:;]\d\d[:;]\d\d|{TIME})"
_SECONDS = r"\d{1,5}\.\d{1,9}"
_TO = r" ?(?:-{1,2}>?|–|,) ?"
# Seconds count only as a pair, or in square brackets: "3.5" alone is a word.
_STAMP = (
    rf"(?P<stamp>[\[(<#]?{_CLOCK}(?:-\d#| ?[AP]M\b)?(?:{_TO}{_CLOCK})?[\])>]?|"
    rf"[\[(]?{_SECONDS}s?(?:{_TO}|\s+){_SECONDS}s?[\])]?|\[{_SECONDS}s?\])"
)
# Not the end of "[inaudible 00:12]", where a line broke inside it.
LEADING_STAMP = re.compile(rf"\s*(?!{_CLOCK}[\])]){_STAMP}(?:\s*[-–:|](?=\s))?(?=\s|$|(?<=[\])]))")
_TOKEN = r"[^\s:;,()\[\]<>?!\"“”*|=]{1,40}"
_ANY_LABEL = rf"{_TOKEN}(?:,? {_TOKEN}){{0,4}}?"
# Not the colon of 10:30, or of an address.
_COLON = r"\s*(?:(?<!\d)[:：]|[:：](?!\d\d|\d[;:\]]))(?!//)"
# Markdown puts a backslash before punctuation that is to be shown as it is.
_ESCAPE = re.compile(r"\\(?=[-\[\]()*_.!#<>'\"])")
_LONGEST_OPENING = 200
_SPACES = str.maketrans("\xa0\u2009\u202f\u2007\u3000", "     ", "\u200b\u200e\u200f\u2060")


class Opening(NamedTuple):
    label: str
    text: str
    onset: float = math.nan
    offset: float = math.nan


@dataclass(frozen=True)
class Line:
    whole: str
    number: int = 0
    # By form: "colon", "timed", "loose", "bracket" or "alone"; or "cell", in a table.
    openings: dict[str, Opening] = field(default_factory=dict)
    heading: bool = False  # by its style


@lru_cache(8)
def _forms(names: tuple[str, ...]) -> list[tuple[str, re.Pattern[str]]]:
    # Pieces of a name with a comma come apart in a parameter.
    given = "|".join(
        r"\s*".join(map(re.escape, ", ".join(names[at : at + size]).split()))
        for size in (3, 2, 1)
        for at in range(len(names) - size + 1)
    )
    label = rf"(?P<label>(?i:{given}))" if names else rf"(?P<label>{_ANY_LABEL})"
    name = rf"[\[<]?{label}[\]>]?{ASIDE}"
    before = rf"(?:{_STAMP}[\s:|-]*)?"
    patterns = [
        ("colon", rf"{name}\s*(?:[-–|]\s*)?{_STAMP} *:(?!\d)"),
        ("colon", rf"{before}{name}{_COLON}"),
        ("timed", rf"{name}(?:\s*[-–|,•]\s*|\s+|(?=[\[(])){_STAMP}(?:\s+|$)"),
        ("timed", rf"{_STAMP}[\s|-]+{name}(?:$|\t| {{2,}})"),
        ("loose", r"(?P<label>[QA])\.\s"),
        ("loose", rf"{before}{name}(?:\s+[-–—|](?:\s|$)|\s*—|\t| {{2,}}|[>;]\s)"),
        ("loose", rf"{label}\.?\s" if names else "(?!)"),
        ("bracket", rf"{before}[\[(<]{label}[\])>]\s"),
        ("alone", rf"{name}$"),
    ]
    return [(form, re.compile(pattern)) for form, pattern in patterns]


def parse_line(whole: str, number: int = 0, names: Sequence[str] = ()) -> Line:
    """With `names`, only those can be labels."""
    whole = _ESCAPE.sub("", whole.translate(_SPACES)).strip()
    # Bold labels in Markdown, and the chevrons and dashes of captions.
    plain = re.sub(r"(\*\*|__)([^*]{1,60}?)\1", r"\2", re.sub(r"^(?:>>|- )\s*", "", whole), count=2)
    openings: dict[str, Opening] = {}
    for form, pattern in _forms(tuple(names)):
        if form not in openings and (match := pattern.match(plain[:_LONGEST_OPENING])):
            onset, offset = stamp_times(match.groupdict().get("stamp") or "")
            openings[form] = Opening(
                " ".join(match["label"].split()), plain[match.end() :], onset, offset
            )
    return Line(whole, number, openings)


def stamp_times(stamp: str) -> tuple[float, float]:
    if "M" in stamp:  # a time of day, with AM or PM, is no place in the recording
        return math.nan, math.nan
    # In "0:00:01.000,0:00:04.500" the comma parts two times.
    found = re.findall(rf"{_CLOCK}(?!:)|{_SECONDS}", re.sub(r",(?=\d+:)", " ", stamp))
    onset, offset, *_ = *map(clock_seconds, found), math.nan, math.nan
    return onset, offset


def cell_line(label: str, text: str, time: str = "") -> Line:
    """A table's row as a line. With no label, it runs on from the row above."""
    if not label:
        return Line(f"{time} {text}".strip())
    onset, offset = stamp_times(time)
    opening = Opening(label.rstrip(": "), text, onset, offset)
    return Line(f"{label}: {text}", openings={"cell": opening})
