"""The typed lines that nobody said: a cover, headings, page numbers and a footer."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from clozecortex.readers._account import Account
from clozecortex.readers.transcripts._labels import (
    OPENER,
    Openings,
    is_ended,
    is_field,
    is_name,
    label_counts,
    pair_of,
)
from clozecortex.readers.transcripts._lines import LEADING_STAMP, ROLE, Line, parse_line
from clozecortex.readers.transcripts._notes import sounds_spoken
from clozecortex.text import speaker_key

_NUMBER = re.compile(r"(\d{1,9})[.)]?(?:\s+|$)")
_PAGE = re.compile(
    r"(?:[^:]{1,80}(?:\s{2,}|\t| [-–|] ))?"
    r"\W*(?:(?:page|p\.) ?\d+(?: ?(?:of|/) ?\d+)?|\d+ of \d+)\W*|"
    r"[-–—] ?\d+ ?[-–—]|\d+ ?\| ?p ?a ?g ?e",
    re.IGNORECASE,
)
_END = re.compile(
    r"\W*(?:end of (?:the )?(?:interview|recording|transcript\w*|audio|file|tape|session)|"
    r"(?:interview|recording|transcript|meeting) (?:ends|ended)(?: after| at)?|(?-i:ENDS?))[\W\d]*",
    re.IGNORECASE,
)
_ADDED = re.compile(
    rf"{_END.pattern}|\W*(?:transcribed|transcription|captions|subtitles) by \S+(?: \S+){{0,3}}|"
    r".{1,40} (?:started|stopped) transcription|[-_=*~]{3,}|#{1,6} [^:]*",
    re.IGNORECASE,
)
_SECTION = re.compile(
    r"\W*(?i:section|part|topic|theme|task|chapter|block|phase|module|appendix) "
    r"(?:\d+|[A-Z]|[IVX]+|(?i:one|two|three|four|five))(?:\W*|\s*[:.–—-].{0,80})"
)
_MOST_COVER_LINES = 60


def without_furniture(lines: Sequence[Line]) -> tuple[list[Line], list[Line]]:
    """The lines without their line numbers; and, apart, what a page or a program added."""
    pages = {n for n, line in enumerate(lines) if _PAGE.fullmatch(line.whole[:200])}
    added = {
        n for n, line in enumerate(lines) if line.heading or _ADDED.fullmatch(line.whole[:200])
    }
    lines = _without_numbers(lines, pages)
    bare = [
        (n, int(line.whole)) for n, line in enumerate(lines) if re.fullmatch(r"\d{1,4}", line.whole)
    ]
    for (at, a), (to, b) in pairwise(bare):
        pages |= {at, to} if b == a + 1 and to - at > 2 else set()
    # A running head stands beside the number of page after page.
    said = [n for n, line in enumerate(lines) if line.whole]
    beside = {m for at, n in enumerate(said) if n in pages for m in said[max(at - 2, 0) : at + 3]}
    heads = Counter(lines[n].whole for n in beside - pages)
    running = {
        whole
        for whole, n in heads.items()
        if n > 1 and n >= len(pages) - 1 and not sounds_spoken(whole) and whole[-1] != "."
        if not any(ROLE.fullmatch(o.label) for o in parse_line(whole).openings.values())
    }
    totals = Counter(line.whole for line in lines)
    added |= {
        n for n, x in enumerate(lines) if x.whole in running and totals[x.whole] <= len(pages) + 1
    }
    added |= pages
    kept = [Line("", line.number) if n in added else line for n, line in enumerate(lines)]
    return kept, [lines[n] for n in sorted(added)]


def _without_numbers(lines: Sequence[Line], pages: set[int]) -> Sequence[Line]:
    """The lines without their line numbers, if most of them are counted off."""
    matches = [n not in pages and _NUMBER.match(line.whole) for n, line in enumerate(lines)]
    numbers = [int(match[1]) for match in matches if match]
    n_in_order = sum(b in (a + 1, 1) and b != a for a, b in pairwise(numbers))
    if (
        len(numbers) < 3
        or n_in_order < 0.8 * (len(numbers) - 1)
        or len(numbers) < sum(bool(line.whole) for line in lines) / 5
    ):
        return lines
    return [
        parse_line(line.whole[match.end() :], line.number) if match else line
        for line, match in zip(lines, matches, strict=True)
    ]


def _is_sentence(value: str) -> bool:
    return bool(re.search(r"[?!…]|[a-z]{2}\.\W*$", value))


def _is_cast(value: str) -> bool:
    """Whether it is a name or an id, as after "Interviewer:" on a cover."""
    name = re.split(r"[(,]", value)[0].strip()
    short = 0 < len(name.split()) <= 4 and not OPENER.fullmatch(name.split()[0])
    return short and is_name(name) and not _is_sentence(value) and not sounds_spoken(name)


def cover_length(lines: Sequence[Line], form: str, found: Openings) -> int:
    """How many first lines are fields, such as "Date: 3 May" or "Interviewer: A. Name"."""
    counts = label_counts(found)
    turns = [each.text.strip() for each in found if each]
    punctuated = sum(map(_is_sentence, turns)) > len(turns) / 3
    taking_turns = any(n > 1 for n in counts.values()) or any(map(ROLE.fullmatch, counts))
    length, seen, waiting = 0, set(), list[bool]()  # whether each line that may be speech is a name
    for place, (line, opening) in enumerate(zip(lines[:_MOST_COVER_LINES], found, strict=False)):
        if not line.whole:
            # A block that has a field, or only names, belongs to the cover to its end.
            with_field = length and length == place - len(waiting)
            if waiting and (with_field or (len(waiting) > 1 and all(waiting))):
                length, waiting = place, []
            continue
        if not (pair := pair_of(line)) or (
            opening and form not in ("colon", "cell") and opening != pair
        ):
            is_long = len(line.whole.split()) > 12 or _is_sentence(line.whole)
            above_talk = sum(map(bool, found[place:])) > 1 and not waiting
            if opening or LEADING_STAMP.match(line.whole) or (is_long and not above_talk):
                break
            continue
        key, value = speaker_key(pair.label), pair.text.strip()
        speaks = bool(opening and (counts[key] > 1 or ROLE.fullmatch(pair.label)))
        spoken = sounds_spoken(value) and not _is_cast(value)
        if key in seen or pair.onset >= 0:
            break
        seen.add(key)
        if is_field(line) and not opening and (form or len(value.split()) <= 12):
            if waiting and spoken:
                break
            length, waiting = place + 1, []
        elif speaks:
            identifies = re.search(r"[A-Za-z]-?\d|^\d{3}|[A-Z][\w.]* [A-Z]", value)
            if not value or spoken:
                break
            later = speaker_key(value) in counts
            if (
                _is_cast(value)
                and all(waiting)
                and (later or (identifies and ROLE.fullmatch(pair.label)))
            ):
                length, waiting = place + 1, []
            else:
                waiting.append(_is_cast(value))
        # A label that occurs once, before anyone has spoken.
        elif (spoken and (_is_sentence(value) or not length or waiting)) or (
            waiting and not all(waiting)
        ):
            break
        elif (
            length
            or (re.search(r"\d", value) and not _is_sentence(value))
            or (taking_turns and punctuated and not _is_sentence(value))
        ):
            length, waiting = place + 1, []
        elif taking_turns or _is_cast(value):
            waiting.append(True)
        else:
            break
    return length if any(line.whole for line in lines[length:]) else 0


def footer_start(lines: Sequence[Line], found: Openings, unsaid: Sequence[Line]) -> int:
    """Where the fields under the last turn begin, or whatever follows "End of interview"."""
    counts = label_counts(found)
    speaks = [
        place
        for place, each in enumerate(found)
        if each and (counts[speaker_key(each.label)] > 1 or ROLE.fullmatch(each.label))
    ]
    ends = {line.number for line in unsaid if _END.fullmatch(line.whole[:200])}
    first = max(max(speaks, default=0) + 1, len(lines) - _MOST_COVER_LINES)
    for place in range(first, len(lines)):
        line, pair = lines[place], pair_of(lines[place])
        if speaks and line.number in ends:
            return place
        rest = [other for other in lines[place:] if other.whole]
        if not pair or not (is_ended(lines[place - 1]) or is_field(line)):
            continue
        if speaks:
            # Unlike a last turn, a field is no sentence; and no speech follows it.
            apart = not lines[place - 1].whole and is_ended(lines[speaks[-1]])
            alike = not _is_sentence(pair.text) and (apart or re.search(r"\d", pair.text))
            spoken = any(not is_field(x) and sounds_spoken(x.whole) for x in rest)
            if (is_field(line) or alike) and not spoken:
                return place
        elif any(map(is_field, rest)) and all(
            pair_of(x) and len(x.whole.split()) <= 12 for x in rest
        ):
            return place
    return len(lines)


def headings(lines: Sequence[Line], found: Openings, account: Account) -> set[int]:
    """The places of headings and notes between turns. `lines` start with the first turn."""
    said = [place for place, line in enumerate(lines) if line.whole]
    # A turn's last line stands above the next label.
    opens = {place for place in said if found[place]}
    opens |= {a for a, b in pairwise(said) if found[b] and LEADING_STAMP.fullmatch(lines[a].whole)}
    lasts = [a for a, b in pairwise(said) if b in opens and (found[a] or a not in opens)] + said[
        -1:
    ]
    lasts = [a for a in lasts if found[a] or not _looks_like_heading(lines[a].whole)]
    punctuated = sum(is_ended(lines[a]) for a in lasts) >= 0.8 * len(lasts)
    turns = [each.text.strip() for each in found if each and each.text.strip()]
    n_lower = sum(turn[:1].islower() for turn in turns)
    n_upper = sum(turn.isupper() for turn in turns)
    sure, likely = set(), set()
    for before, place, after in zip(said, said[1:], [*said[2:], None], strict=False):
        line, above = lines[place], found[before]
        apart = not lines[place - 1].whole
        if found[place] or (above and not above.text.strip()) or LEADING_STAMP.match(line.whole):
            continue
        if not (apart or is_ended(lines[before]) or n_lower > len(turns) / 2 or before in sure):
            continue
        if LEADING_STAMP.fullmatch(lines[before].whole):
            continue
        if _SECTION.fullmatch(line.whole) or (is_field(line) and line.whole[0].isupper()):
            sure.add(place)
        elif after in opens and _looks_like_heading(line.whole):
            capitals = line.whole.isupper() and n_upper < len(turns) / 2
            if (
                (punctuated and is_ended(lines[before]))
                or capitals
                or (apart and n_lower > len(turns) / 2)
            ):
                likely.add(place)
    if likely:
        account.doubt(
            "a short line between turns was taken for a heading, and removed. If it was spoken, "
            "end it with a full stop.",
            (lines[place].number for place in sorted(likely)),
        )
    return sure | likely


def _looks_like_heading(whole: str) -> bool:
    title = re.sub(r"^(?:\d+(?:\.\d+)*[.)]?|[A-Z][.)]) ", "", whole).strip("*_=- ")
    short = 0 < len(title.split()) <= 8 and title[0].isupper() and title[-1] not in '.?!…,"”’)]'
    styled = title != whole or (is_name(title) and " " in title)
    return short and (styled or not sounds_spoken(title)) and not OPENER.fullmatch(title)
