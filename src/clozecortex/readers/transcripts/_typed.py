"""From the lines of a typed transcript to its turns, with an account of every line."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from clozecortex._io.doubts import Shareable, at_lines
from clozecortex._io.errors import InputError
from clozecortex.readers._account import Account
from clozecortex.readers.transcripts._headings import (
    cover_length,
    footer_start,
    headings,
    without_furniture,
)
from clozecortex.readers.transcripts._labels import (
    Openings,
    find_labels,
    is_dialogue,
    label_counts,
    label_like,
    with_speaker_fields,
)
from clozecortex.readers.transcripts._lines import (
    ASIDE,
    LEADING_STAMP,
    ROLE,
    ROLE_WORDS,
    Line,
    stamp_times,
)
from clozecortex.readers.transcripts._markup import only_notes
from clozecortex.readers.transcripts._options import Options
from clozecortex.text import Segment, speaker_key

_SETTLE = Shareable(
    "Name the labels with the parameter speakers, or give it as none if there are none."
)


def turns_of(lines: Sequence[Line], options: Options, account: Account) -> list[Segment]:
    """A segment a turn, or a time stamp. Prose is one segment."""
    lines, unsaid = without_furniture(lines)
    lines = with_speaker_fields(lines)
    form, found = find_labels(lines, options, account)
    start = cover_length(lines, form, found)
    stop = start + footer_start(lines[start:], found[start:], unsaid)
    unsaid += [*lines[:start], *lines[stop:]]
    lines, found = lines[start:stop], found[start:stop]
    if any(found) and (options.speakers or is_dialogue(lines, found)):
        first = _first_turn(lines, found, options, account)
        unsaid += lines[:first]
        lines, found = lines[first:], found[first:]
        between = headings(lines, found, account)
        unsaid += [lines[place] for place in sorted(between)]
        lines = [Line("") if place in between else line for place, line in enumerate(lines)]
        _doubt_labels(lines, found, options, account)
    else:
        found = [None] * len(lines)
        first = _first_stamp(lines)
        unsaid += lines[:first]
        lines, found = lines[first:], found[first:]
        _check_unlabelled(lines, options, account)
    removed = tuple(line.whole for line in sorted(unsaid, key=lambda x: x.number) if line.whole)
    account.count("lines", ["header"] * len(removed))
    segments = list(_segments(lines, found, account))
    turns = [next(own) for _, own in groupby(segments, lambda segment: segment.speaker)]
    if 0 < len(untimed := [t.line for t in turns if math.isnan(t.onset)]) <= len(turns) / 5:
        account.doubt("a turn here or just below has no time, or one that is mistyped.", untimed)
    speaker = segments[0].speaker if segments else ""
    return [Segment("", speaker, removed=removed), *segments]


def _first_turn(lines: Sequence[Line], found: Openings, options: Options, account: Account) -> int:
    first = next(place for place, opening in enumerate(found) if opening)
    said = [place for place in range(first) if lines[place].whole]
    if said and LEADING_STAMP.fullmatch(lines[said[-1]].whole):
        first = said.pop()  # the turn's time stands above its label
    sentences = [lines[n] for n in said if re.search(r"(?:\w+\W+){6}", lines[n].whole[:200])]
    n_words, n_all = (sum(len(x.whole.split()) for x in part) for part in (sentences, lines))
    if n_words > max(60, n_all / 3) and not options.speakers:
        raise InputError(
            f"{account.name}: {n_words} words stand above the first label, at line "
            f"{lines[first].number}, so this may be prose or a transcript. {_SETTLE}"
        )
    if any(re.search(r"[.?!]\W*$", line.whole) for line in sentences):
        account.doubt(
            "sentences above the first label are not scored. If they were spoken, label them.",
            (line.number for line in sentences),
        )
    return first


def _first_stamp(lines: Sequence[Line]) -> int:
    """Where most lines have a time, a few words above the first time are a title."""
    stamped = [place for place, line in enumerate(lines) if LEADING_STAMP.match(line.whole)]
    if len(stamped) < max(2, 0.3 * sum(bool(line.whole) for line in lines)):
        return 0
    # Unless each time stands under its words.
    trailing = LEADING_STAMP.fullmatch(next(x.whole for x in reversed(lines) if x.whole))
    n_words = sum(len(line.whole.split()) for line in lines[: stamped[0]])
    return stamped[0] if n_words <= 12 and not trailing else 0


def _doubt_labels(
    lines: Sequence[Line], found: Openings, options: Options, account: Account
) -> None:
    counts = label_counts(found)
    inside = [x.number for x, each in zip(lines, found, strict=True) if not each and label_like(x)]
    if inside:
        account.doubt(
            "a line inside a turn opens like a label, and was read as speech. If it is one, name "
            "all the labels with the parameter speakers.",
            inside,
        )
    once = [
        line.number
        for line, each in zip(lines, found, strict=True)
        if each and counts[speaker_key(each.label)] == 1 and not ROLE.fullmatch(each.label)
    ]
    if once and not options.speakers and (len(counts) == 1 or max(counts.values()) > 2):
        account.doubt(
            "a label that occurs only once was taken for a speaker. {how}", once, how=_SETTLE
        )


def _check_unlabelled(lines: Sequence[Line], options: Options, account: Account) -> None:
    """Prose needs evidence too: its lines do not keep opening with the same few names."""
    said = [line for line in lines if line.whole]
    firsts = Counter(line.whole.split()[0] for line in said)
    marked = re.compile(rf"[A-Z]{{2,}}\d*\W?|[A-Z][a-z]*[).>/=]|\W?(?:{ROLE.pattern})\W?")
    opening = {first for first, n in firsts.items() if n > 1 and marked.fullmatch(first)}
    opening -= {"Mr.", "Mrs.", "Dr.", "Yes.", "No.", "Okay.", "Yeah.", "Right.", "Well."}
    capitals = sum(line.whole.isupper() for line in said) > len(said) / 2
    alike = [
        x.number for x in said if label_like(x) or (x.whole.split()[0] in opening and not capitals)
    ]
    if options.unlabelled or not alike:
        return
    if len(alike) > max(2, len(said) / 3):
        raise InputError(
            f"{account.name}{at_lines(alike)}: many lines open with what may be a speaker's label. "
            + _SETTLE
        )
    account.doubt(
        "a line opens like a label, but the file was read as one voice. {how}", alike, how=_SETTLE
    )


def _segments(lines: Sequence[Line], found: Openings, account: Account) -> Iterator[Segment]:
    texts = [each.text if each else line.whole for line, each in zip(lines, found, strict=True)]
    stamps = [LEADING_STAMP.match(text) for text in texts]
    # "10:30 suits me" is speech, unless many lines open with a time.
    many = sum(map(bool, stamps)) > max(1, (sum(map(bool, found)) or sum(map(bool, texts))) / 2)
    inner = _inner_labels([each.label for each in found if each])
    turn, parts = Segment(""), list[str]()
    for line, opening, text, stamp in zip(lines, found, texts, stamps, strict=True):
        times = (opening.onset, opening.offset) if opening else (math.nan, math.nan)
        may_be_said = (
            stamp
            and re.fullmatch(r"\d+[:.]\d\d(?: ?[AP]M)?", stamp[0].strip())
            and text[stamp.end() :]
        )
        if stamp and (many or not may_be_said):
            text, times = text[stamp.end() :], stamp_times(stamp["stamp"])
        if line.whole:
            kind = "label" if opening else "time" if stamp else "markup"
            kind = "speech" if not only_notes(text) else "markup" if text.strip() else kind
            account.count("lines", [kind])
        if opening or not math.isnan(times[0]):
            if "".join(parts).strip():
                yield from _split(replace(turn, text=" ".join(parts)), inner)
            elif math.isnan(times[0]):
                times = turn.onset, turn.offset  # the time stood on a line of its own
            speaker = opening.label if opening else turn.speaker
            turn, parts = (
                Segment("", speaker, onset=times[0], offset=times[1], line=line.number),
                [],
            )
        parts.append(text)
    yield from _split(replace(turn, text=" ".join(parts)), inner)


def _inner_labels(labels: Sequence[str]) -> re.Pattern[str]:
    """A known label inside a line: after a sentence's end, or as "(Interviewer: mm-hm)"."""
    known = [*map(re.escape, dict.fromkeys(labels)), f"(?=[A-Z])(?i:{ROLE_WORDS})"]
    names = "|".join(known) if labels else "(?!)"
    return re.compile(
        rf"[(\[](?P<guest>{names}) ?: ?(?P<aside>[^()\[\]]{{0,300}})[)\]]|"
        rf"(?:(?<=[.?!…])|(?<=\d[\])])|(?<=[:;]\w\w))\s+(?P<next>{names}){ASIDE}:"
    )


def _split(turn: Segment, inner: re.Pattern[str]) -> Iterator[Segment]:
    start, speaker, pieces = 0, turn.speaker, []
    for match in inner.finditer(turn.text):
        pieces.append((speaker, turn.text[start : match.start()]))
        if match["guest"]:
            pieces.append((match["guest"], match["aside"]))
        speaker, start = match["next"] or speaker, match.end()
    pieces.append((speaker, turn.text[start:]))
    for number, (who, said) in enumerate(pieces):
        onset = turn.onset if number == 0 else math.nan
        offset = turn.offset if number == len(pieces) - 1 else math.nan
        yield Segment(said, who, onset, offset, line=turn.line)
