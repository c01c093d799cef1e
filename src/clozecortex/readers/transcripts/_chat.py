"""CHAT, the format of TalkBank: the words of the main tiers, as they were spoken."""

import math
import re

from clozecortex._io.errors import InputError
from clozecortex.readers._source import Source
from clozecortex.text import GAP, POOLED, Segment

_BULLET = re.compile(r"[\x15•](?:[^\x15•]*?_)?(\d+)_(\d+)-?[\x15•]")
# Bracketed codes, events, fragments, another's word thrown in, omitted words and pauses.
_CODE = re.compile(r"\[[^\]]*\]|&[=+*{}]\S*|(?<![^\s<])0(?:[^\W\d][^\s>]*|(?![^\s>]))|\([\d:.]+\)")
_UNHEARD = re.compile(r"\b(?:xxx|yyy|www|xx|yy)\b(?:@\w+)?")
_KINDS = {"*": "speech", "@": "header", "%": "markup"}
_TIMES_OVER = re.compile(r"(<[^<>]{1,200}>|(?<!\S)[^\s<>\[\]]{1,50}) ?\[x ?(\d\d?)\]")
_SPELLINGS = [
    (re.compile(r"(?<!\S)\+\S*?([.?!])(?!\S)"), r"\1"),  # "+..." and the other terminators
    (re.compile(r"(?<!\S)\+\S*"), " "),  # linkers
    (re.compile(r"(?<!\w)&[-~]?(?=\w)|(?<=[\w)])[@$][\w:$+&]+|[<>()^]|(?<=[^\W\d]):+|↫[^↫]*↫"), ""),
    (re.compile(r"[⌈⌉⌊⌋↑↓≈≋∆∇°◉▁▔☺♋⁇∬∮§∾↻⁎∙⇗↗→↘⇘∞≡≠ˈˌ]"), ""),  # conversation analysis
    (re.compile(r"[„‡]"), ","),
    (re.compile(r"(?<=\w)[+_](?=\w)"), " "),
    (re.compile(r"\b([Gg]on|[Ww]an) (?=na\b)|\b([Gg]ot) (?=ta\b)"), r"\1\2"),
    # "dunno" and "innit", as the BNC splits them
    (re.compile(r"\b([Dd]u|[Ii]n) n (no|it)\b"), r"\1n\2"),
]


def read_chat(source: Source) -> list[Segment]:
    path, text = source.path, source.text
    if re.search(r"(?m)^@Begin", text) and not re.search(r"(?m)^@End\s*$", text):
        raise InputError(
            f"{path} has no @End line, so it may be cut short. Get it again, or add one."
        )
    # A tier runs on over lines that open with white space.
    tiers = re.findall(r"(?m)^\*([^\s:]+):(.*(?:\n[ \t].*)*)", text)
    if not tiers:
        raise InputError(
            f"{path} has no CHAT line such as *PAR:. If it is plain text, name it .txt."
        )
    kind, stray = "header", []
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            kind = kind if line[0] in " \t" else _KINDS.get(line[0], "unused")
            source.account.count("lines", [kind])
            stray += [number] if kind == "unused" else []
    if stray:
        source.account.doubt(
            "a line is in no tier, and is unused. To continue a tier, open it with a tab.", stray
        )
    return [_utterance(speaker, said, number) for number, (speaker, said) in enumerate(tiers, 1)]


def _utterance(speaker: str, said: str, number: int) -> Segment:
    times = [int(ms) / 1000 for pair in _BULLET.findall(said) for ms in pair] or [math.nan]
    said = _BULLET.sub(" ", said)
    said = _TIMES_OVER.sub(lambda match: " ".join([match[1]] * int(match[2])), said)
    removed = _CODE.findall(said)
    said = _CODE.sub(" ", said)
    removed += _UNHEARD.findall(said)
    said = _UNHEARD.sub(f" {GAP} ", said)
    for pattern, spelling in _SPELLINGS:
        said = pattern.sub(spelling, said)
    if not re.search(r"\w", said):
        said = GAP if GAP in said else ""  # or its full stop would be added to the utterance before
    return Segment(
        said,
        speaker,
        times[0],
        times[-1],
        is_sentence=True,
        removed=tuple(removed),
        opens_turn=bool(POOLED.search(speaker)),
        source_sentence=str(number),
    )
