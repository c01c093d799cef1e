"""Timed captions: WebVTT, as Zoom, Teams and YouTube write it, and SRT."""

import html
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from clozecortex._io.errors import InputError
from clozecortex.readers._account import Account
from clozecortex.readers.transcripts._labels import labels_in_speech
from clozecortex.readers.transcripts._lines import parse_line
from clozecortex.readers.transcripts._options import Options
from clozecortex.readers.transcripts._times import TIME
from clozecortex.text import Segment, seconds

TIMING = re.compile(rf"\s*({TIME})\s*-->\s*({TIME})(?:\s+\w+:\S+)*\s*$")
_VOICE = re.compile(r"<v(?:\.[^\s<>]+)?\s+([^<>]*)>")
_STYLE = re.compile(
    rf"</?(?:[cibu]|lang|ruby|rt|font)(?:[.\s][^<>]*)?>|</v>|<{TIME}>|\{{\\[^{{}}]*\}}"
)
_PREFIX = re.compile(r"\[?([^:\[\]]{1,50})\]?:(?:\s+|$)(.*)")
_NO_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)\b")


def cues_of(lines: Sequence[str], options: Options, account: Account) -> list[Segment]:
    """While they are compared, a cue's lines are parted by line ends."""
    cues = _cues(lines, account)
    n_lines = _n_lines(cues)
    cues = _unrolled(_without_highlights(cues))
    account.count("lines", ["speech"] * _n_lines(cues) + ["repeat"] * (n_lines - _n_lines(cues)))
    if any(_VOICE.search(cue.text) for cue in cues):
        said = [
            replace(cue, speaker=speaker, text=words)
            for cue in cues
            for parts in [["", *_VOICE.split(cue.text)]]
            for speaker, words in zip(parts[::2], parts[1::2], strict=True)
        ]
    else:
        said = _by_label(cues, options, account)
    return [
        replace(s, text=html.unescape(s.text), speaker=html.unescape(s.speaker).strip())
        for s in said
    ]


def _n_lines(cues: Sequence[Segment]) -> int:
    return sum(len(cue.text.splitlines()) for cue in cues)


def _cues(lines: Sequence[str], account: Account) -> list[Segment]:
    cues: list[tuple[Segment, list[str]]] = []
    state = "between"  # or in a "cue", or in a "comment"
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        line, kind = line.strip(), "header"
        if timing := TIMING.match(line):
            cues.append((Segment("", "", seconds(timing[1]), seconds(timing[2]), line=number), []))
            state, kind = "cue", "time"
        elif not line:
            # YouTube opens a cue with a line that has only a space.
            state = state if state == "cue" and lines[number - 1] and not cues[-1][1] else "between"
            continue
        elif state == "comment" or (state == "between" and _NO_CUE.match(line)):
            state = "comment"
        elif TIMING.match(following) and (line.isdigit() or (state == "between")):
            pass  # the cue's number or name
        elif "-->" in line or (state == "between" and re.match(rf"\d+$|{TIME}(?:\s*-|$)", line)):
            bad = number + (line.isdigit() and bool(following.strip()))
            raise InputError(
                f"{account.name}, line {bad}: this cue is cut short, or its times are mistyped. "
                "Correct it, or export the file again."
            )
        elif cues:
            cues[-1][1].append(line)
            continue
        account.count("lines", [kind])
    if not cues or not (cues[-1][1] or (lines[-1] == "" and lines[-2].strip() == "")):
        raise InputError(f"{account.name} has no captions, or ends within one. Export it again.")
    return [replace(cue, text="\n".join(text)) for cue, text in cues if text]


def _plain(text: str) -> str:
    lines = (" ".join(line.split()) for line in _STYLE.sub("", text).split("\n"))
    return "\n".join(filter(None, lines))


def _without_highlights(cues: Sequence[Segment]) -> list[Segment]:
    """A line that is shown again as the highlight moves from word to word was said once."""
    found: list[Segment] = []
    for text, group in groupby(cues, lambda cue: _plain(cue.text)):
        same = list(group)
        marks = [re.search(r"<(?:[ub]|font|c\.)[^<>]*>", cue.text) for cue in same]
        moving = len({mark.start() for mark in marks if mark}) > 1
        reached = -1
        for number, (cue, mark) in enumerate(zip(same, marks, strict=True)):
            if not moving or number == 0 or (mark and mark.start() <= reached):
                found.append(replace(cue, text=text))
            else:
                found[-1] = replace(found[-1], offset=cue.offset)
            reached = mark.start() if mark else reached
    return found


def _carried_over(before: str, text: str) -> int:
    """How many first words are the last lines of the cue before, or all of it."""
    old, new = before.split("\n"), text.split()
    # A cue of several lines that comes again has rolled by one, if its lines are all alike.
    starts = range(before == text and len(set(old)) == 1 < len(old), len(old))
    tails = (" ".join(old[start:]).split() for start in starts)
    return next((len(tail) for tail in tails if new[: len(tail)] == tail), 0)


def _unrolled(cues: list[Segment]) -> list[Segment]:
    """Rolling captions carry words over and add to them, cue after cue. Speech seldom does."""
    kept = [_carried_over(a.text, b.text) for a, b in pairwise(cues)]
    n_added = sum(0 < n < len(cue.text.split()) for n, cue in zip(kept, cues[1:], strict=True))
    rolled = any(n and "\n" in cue.text for n, cue in zip(kept, cues[1:], strict=True))
    if n_added < 2 - rolled or sum(map(bool, kept)) <= len(kept) / 2:
        return cues
    rest = [
        replace(cue, text=(cue.text.split(maxsplit=n)[n:] or [""])[0])
        for cue, n in zip(cues, [0, *kept], strict=True)
    ]
    return [cue for cue in rest if cue.text]


def _by_label(cues: list[Segment], options: Options, account: Account) -> list[Segment]:
    prefixes = [_PREFIX.fullmatch(cue.text.replace("\n", " ")) for cue in cues]
    named = len(cues) > 1 and sum(map(bool, prefixes)) >= 0.8 * len(cues)
    labels = {match[1] for match in prefixes if match}
    second = any(_second_voice(cue, labels) for cue in cues)
    if named and not second and not options.speakers:
        # Zoom names every speaker, in any style. A cue with no name is by someone it did not know.
        return [
            replace(cue, speaker=match[1], text=match[2]) if match else cue
            for match, cue in zip(prefixes, cues, strict=True)
        ]
    split = [cue.text.partition("\n") for cue in cues]
    names = {name for name, *_ in split}
    if all(rest and "alone" in parse_line(name).openings for name, _, rest in split) and (
        len(names) <= len(cues) / 2 or all(name.istitle() for name in names)
    ):
        # Teams in Word puts the name on a line of its own.
        pairs = zip(cues, split, strict=True)
        return [replace(cue, speaker=name, text=rest) for cue, (name, _, rest) in pairs]
    lines = [replace(cue, text=line) for cue in cues for line in cue.text.split("\n")]
    labelled = labels_in_speech(lines, options, account)
    return [
        replace(parts[0], text=" ".join(part.text for part in parts))
        for _, group in groupby(labelled, lambda line: (line.line, line.speaker))
        for parts in [list(group)]
    ]


def _second_voice(cue: Segment, labels: set[str]) -> bool:
    later = map(_PREFIX.fullmatch, cue.text.split("\n")[1:])
    return any(match and match[1] in labels for match in later)
