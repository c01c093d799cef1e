"""Which lines open a turn. A file keeps to one form, and real labels recur and alternate."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from clozecortex._io.errors import InputError, listed
from clozecortex.readers._account import Account
from clozecortex.readers.transcripts import _notes as notes
from clozecortex.readers.transcripts._lines import LEADING_STAMP, ROLE, Line, Opening, parse_line
from clozecortex.readers.transcripts._options import Options, keys_named
from clozecortex.text import Segment, speaker_key

Openings = list[Opening | None]

_FORMS = ("cell", "colon", "timed", "loose", "bracket", "alone")  # the first wins a tie
FIELD = re.compile(
    r"(?:\w+ ){0,2}(?:date|time|title|location|place|site|venue|duration|length|study|project|file|"
    r"filename|id|number|no\.?|code|name|age|sex|gender|session|visit|notes?|comments?|setting|"
    r"language|present|transcriber|typist|transcript|transcribed|interview|recording|audio|"
    r"speakers|participants|attendees|keywords|by|dob|diagnosis|medication|consent|topic|task|nb)"
    r"(?: of \w+(?: \w+)?)?",
    re.IGNORECASE,
)
# Words that open a sentence before a colon or a dash, and are nobody's name.
OPENER = re.compile(
    r"remember|example|warning|well|so|okay|ok|yes|yeah|no|right|look|listen|and|but|first|"
    r"second|third|finally|also|anyway|like|um|uh|oh|now|then|basically|honestly|one|two|ps|"
    r"hello|hi|thanks|sure|m+|mhm|(?:mon|tues|wednes|thurs|fri|satur|sun)day|"
    r"(?:chapter|part|step|section|page) \w+",
    re.IGNORECASE,
)
_CLAUSE = re.compile(
    r"\b(?:i|you|s?he|we|they|it|that|this|there|is|was|were|are|had|said|says?|goes|asked|like|"
    r"for|at|so|but|then)\b",
    re.IGNORECASE,
)
_ENDED = re.compile(r"[.?!…\])>}\"”’»—–-]$|^$")
_NUMBERED = re.compile(r"(Q|A|Question|Answer)\.? ?\d+", re.IGNORECASE)


def is_name(label: str) -> bool:
    return all(not part[0].islower() or part in ("van", "von", "de") for part in label.split())


def is_ended(line: Line) -> bool:
    return bool(_ENDED.search(line.whole[-1:]) or LEADING_STAMP.fullmatch(line.whole))


def pair_of(line: Line) -> Opening | None:
    return line.openings.get("cell") or line.openings.get("colon")


def label_counts(found: Openings) -> Counter[str]:
    return Counter(speaker_key(each.label) for each in found if each)


def is_field(line: Line) -> bool:
    """Whether it is a line of a form, such as "Date: 3 May"."""
    opening = pair_of(line)
    return bool(opening and FIELD.fullmatch(opening.label) and not ROLE.fullmatch(opening.label))


def _may_be_label(opening: Opening, form: str) -> bool:
    label = opening.label
    if form == "cell" or ROLE.fullmatch(label):
        return True
    if OPENER.fullmatch(label) or not label[0].isalnum() or re.search(r"[a-z]{5}\.", label + " "):
        return bool(re.fullmatch(r"[\w.+-]+[@.][\w.]+\w", label))  # an account's name
    if form != "colon" and (label.endswith(".") or not re.search(r"[^\W\d]", label)):
        return False
    if form in ("bracket", "alone", "timed") and notes.is_plainly_a_note(label):
        return False
    return is_name(label) or not _CLAUSE.search(label)


def _fields(found: Openings, form: str) -> set[str]:
    """The labels that name a field. One that does so only by chance, as "Host Name", talks on."""
    said: dict[str, list[str]] = {}
    for each in filter(None, found):
        if FIELD.fullmatch(each.label) and not ROLE.fullmatch(each.label):
            said.setdefault(each.label, []).append(each.text.strip())
    return {
        label
        for label, texts in said.items()
        if len(texts) == 1
        or re.search(r"(?i)\b(?:notes?|comments?|nb|topic|task)$", label)
        or (form in ("colon", "cell") and all(texts) and not any(map(notes.sounds_spoken, texts)))
    }


def _candidates(lines: Sequence[Line], form: str) -> Openings:
    found = [line.openings.get(form) for line in lines]
    found = [each if each and _may_be_label(each, form) else None for each in found]
    fields = _fields(found, form)
    return [None if each and each.label in fields else each for each in found]


def _weights(lines: Sequence[Line], found: Openings, form: str) -> dict[str, float]:
    """For each label: 1 if it surely is one, 0.5 if it only looks like one, and otherwise 0."""
    counts = label_counts(found)
    said = [line for line in lines if line.whole and not is_field(line)]
    if form == "timed":
        said = [
            x for x, each in zip(lines, found, strict=True) if each or LEADING_STAMP.match(x.whole)
        ]
    share, punctuated = counts.total() / max(len(said), 1), any(map(is_ended, said))
    names = sum(is_name(e.label) or counts[speaker_key(e.label)] > 1 for e in found if e)
    weights = dict.fromkeys(counts, 0.0)
    for place, opening in enumerate(found):
        if not opening:
            continue
        label, key = opening.label, speaker_key(opening.label)
        after_stop, short = place == 0 or is_ended(lines[place - 1]), len(label.split()) <= 3
        role, recurs = bool(ROLE.fullmatch(label)), counts[key] > 1
        if form in ("cell", "colon"):
            sure = role or recurs or form == "cell"
            alike = label[0].isupper() and (is_name(label) or short)
            opens = after_stop or opening.text.strip()[:1].isupper()
            # Where no line runs on, any short label is one.
            regular = share >= 0.9 and short
            likely = (alike and opens) or (regular and (alike or opens or not punctuated))
        elif form == "timed":
            # "0:05 come back" may recur too, but most lines with a time are not like it.
            sure = role or (recurs and names >= 0.6 * len(said))
            likely = (is_name(label) or not opening.text) and names >= 0.6 * len(said)
        elif form == "alone":
            # "P10" may be the end of a sentence that ran on.
            sure = (after_stop and role) or (recurs and (label[0].isupper() or after_stop))
            heads = place + 1 < len(lines) and lines[place + 1].whole and not found[place + 1]
            likely = after_stop and is_name(label) and short and bool(heads)
        else:
            hidden = notes.is_placeholder(label) and (label.isupper() or " " not in label)
            named = label[0].isupper() and not (form == "bracket" and hidden)  # as [NAME] is
            sure = role or (recurs and (named or share >= 0.6))
            likely = is_name(label) and share >= 0.9 and form == "loose"
        weights[key] = max(weights[key], 1 if sure else 0.5 * likely)
    return weights


def _in_form(lines: Sequence[Line], form: str) -> tuple[float, Openings]:
    """How good the evidence for this form is, and the turns that it gives."""
    found = _candidates(lines, form)
    weights = _weights(lines, found, form)
    found = [each if each and weights[speaker_key(each.label)] else None for each in found]
    keys = [speaker_key(each.label) for each in found if each]
    # Headings, refrains and dashes recur too, but they do not take turns.
    alternate = 1 in weights.values() and len(list(groupby(keys))) > 2
    roles = any(ROLE.fullmatch(each.label) for each in found if each)
    if form in ("loose", "bracket", "alone") and not (roles or alternate):
        return 0, [None] * len(lines)
    return sum(weights[key] for key in keys), found


def find_labels(lines: Sequence[Line], options: Options, account: Account) -> tuple[str, Openings]:
    """The file's form of label, and for each line the turn that it opens, if it opens one."""
    if options.unlabelled:
        return "", [None] * len(lines)
    if options.speakers:
        return _as_named(lines, options, account)
    tried = {form: _in_form(lines, form) for form in _FORMS}
    form = max(tried, key=lambda form: tried[form][0])
    if not tried[form][0]:
        return "", [None] * len(lines)
    known = {speaker_key(each.label) for each in tried[form][1] if each}
    found = [
        own or cell or _slip(line, known, place == 0 or is_ended(lines[place - 1]))
        for place, (line, own, cell) in enumerate(
            zip(lines, tried[form][1], tried["cell"][1], strict=True)
        )
    ]
    return form, _without_question_numbers(found)


def _slip(line: Line, known: set[str], after_stop: bool) -> Opening | None:
    """A typist may slip into another form, but then the label is a role, or one that we know."""
    for form, opening in line.openings.items():
        role, is_known = bool(ROLE.fullmatch(opening.label)), speaker_key(opening.label) in known
        # "I - I think" opens no turn of the interviewer's.
        usual = role or (is_known and len(opening.label) > 1)
        trusted = {"colon": role or is_known, "timed": usual, "loose": usual}
        if trusted.get(form, role and is_known and after_stop):
            return opening
    return None


def _as_named(lines: Sequence[Line], options: Options, account: Account) -> tuple[str, Openings]:
    parsed = [
        line if "cell" in line.openings else parse_line(line.whole, line.number, options.speakers)
        for line in lines
    ]
    present = {speaker_key(o.label) for line in parsed for o in line.openings.values()}
    keys = keys_named(options.speakers, present)
    own = [
        {form: o for form, o in line.openings.items() if speaker_key(o.label) in keys}
        for line in parsed
    ]
    # A bare space marks a label only where nothing else does: "Ann said so" may open a line.
    forms = Counter(next(iter(each)) for each in own if each)
    if not forms:
        raise InputError(
            f"{account.name}: no line opens with {listed(options.speakers)}. Give the labels as "
            "the file spells them, or give speakers as none."
        )
    form = max(_FORMS, key=lambda form: forms[form] * (1 if form == "loose" else 3))
    allowed = [name for name in _FORMS if name == form or name not in ("loose", "alone")]
    return form, [next((each[name] for name in allowed if name in each), None) for each in own]


def with_speaker_fields(lines: Sequence[Line]) -> Sequence[Line]:
    """Some services write "SPEAKER: S1" above each turn, where the label is the field's value."""
    values = {
        place: parse_line(opening.text).openings
        for place, line in enumerate(lines[:-1])
        if (opening := line.openings.get("colon")) and opening.label.lower() == "speaker"
    }
    if len(values) < 2 or not all(
        {"alone", "timed"} & set(value) and not label_like(lines[place + 1])
        for place, value in values.items()
    ):
        return lines
    changed = list(lines)
    for place, value in values.items():
        opening = value.get("timed") or value["alone"]
        if not _may_be_label(opening, "alone"):
            return lines
        changed[place] = replace(lines[place], openings={"cell": opening})
    return changed


def _without_question_numbers(found: Openings) -> Openings:
    """Q1, Q2 and Q3, once each, are one speaker."""
    numbered = [each.label for each in found if each and _NUMBERED.fullmatch(each.label)]
    asked = [label for label in numbered if label[0] in "Qq"]
    if len(asked) < 2 or len(set(numbered)) < len(numbered):
        return found
    return [
        each._replace(label=m[1]) if each and (m := _NUMBERED.fullmatch(each.label)) else each
        for each in found
    ]


def is_dialogue(lines: Sequence[Line], found: Openings) -> bool:
    """A story may have a "Name:" here and there, which makes it no transcript."""
    turns = [each for each in found if each]
    said = [each for each, line in zip(found, lines, strict=True) if line.whole]
    opens = bool(said and said[0])
    if any(ROLE.fullmatch(t.label) and (opens or not t.label[-1].isdigit()) for t in turns):
        return True
    if len(turns) == 1:
        return opens and is_name(turns[0].label) and not turns[0].text.strip()[:1].islower()
    recurring = len(turns) > len({speaker_key(turn.label) for turn in turns}) + 1
    return len(turns) > 1 and (opens or recurring or len(turns) >= len(said) / 10)


def labels_in_speech(segments: list[Segment], options: Options, account: Account) -> list[Segment]:
    """For cues or cells that have no speaker, but whose text may open with a label."""
    if sum(len(segment.text.split()) > 1 for segment in segments) < len(segments) / 4:
        return segments
    parsed = [parse_line(segment.text.replace("\n", " "), segment.line) for segment in segments]
    forms = ("colon", "bracket", "loose")
    lines = [
        replace(x, openings={k: o for k, o in x.openings.items() if k in forms}) for x in parsed
    ]
    _, found = find_labels(lines, options, account)
    if not (options.speakers or is_dialogue(lines, found)):
        return segments
    labelled, speaker, text_id = [], "", ""
    for segment, opening in zip(segments, found, strict=True):
        speaker = opening.label if opening else (speaker if segment.text_id == text_id else "")
        text, text_id = opening.text if opening else segment.text, segment.text_id
        labelled.append(replace(segment, speaker=speaker, text=text))
    return labelled


def label_like(line: Line) -> bool:
    opening = line.openings.get("colon")
    short = opening and len(opening.label.split()) <= 3 and not is_field(line)
    return bool(short and opening and _may_be_label(opening, "colon"))
