"""Whether a few words are a transcriber's note, a redaction, or something that people say."""

import re

from clozecortex.readers.transcripts._times import TIME

NOISES = (
    r"laugh|chuckl|giggl|cough|sigh(?!t)|paus|silence|clears? (?:\w+ )?throat|cries|crying|sobs\b|"
    r"sobbing|sniff|sneez|yawn|breath|inhal|exhal|gasp|groan|nod(?:s|ding)?\b|shrug|smil|whisper|"
    r"applause|music\b|noise|background noise|(?:phone|bell) ring|door (?:open|clos)|interrupt|"
    r"points (?:at|to)|pointing|gestur|"
    r"end of (?:record|interview)|recording (?:end|stop|start|paus)|sic\b|blank_audio"
)
_UNHEARD = re.compile(
    r"inaudible|unintelligible|unclear|indistinct|indiscernible|cross-?talk|overlapping|redacted|"
    r"(?:name|place) (?:removed|omitted)|^\?+$|^x{2,}$|^unk$",
    re.I,
)
_NO_WORDS = re.compile(rf"[\W\d]*(?:s|secs?|seconds?)?\W*|{TIME}", re.I)
_NOISE = re.compile(rf"\W*(?:\w+ ){{0,2}}(?:{NOISES})", re.I)
# All that an author would not write: "(music was her life)" is no note.
_PLAIN = re.compile(
    rf"(?:(?:long|short|both|all|s?he|they|interviewer|participant|patient|\d+ ?s\w*) )?"
    rf"(?:{NOISES}|{_UNHEARD.pattern})\w*(?:,? \w+)?[\W\d]*(?:s|secs?|seconds?)?|{TIME}",
    re.I,
)
_REDACTION = re.compile(r"[A-Z][A-Z_ -]{2,30}\d*")
_PLACEHOLDER = re.compile(
    r"_|\d|\b(?:name|place|city|town|location|address|person|hospital|school|date|rd)\b", re.I
)
_PERSONAL = re.compile(r"\b(?:I|you|we|me|my|your|our|us|let's)\b", re.I)
_INTERJECTION = re.compile(
    r"\b(?:yes|yeah|yep|no|oh|okay|ok|right|well|m+|m*-?hm+|mhm|uh|huh|um|er|please|sure|sorry|"
    r"exactly|really|hello|hi|hey|thanks?|welcome|good|fine|ready|so|that|it|what|\w+n['’]t)\b",
    re.I,
)
_SMALL = re.compile(
    r"the|an?|some|two|three|few|many|his|her|their|those|these|of|in|on|at|for|with|and|or|but|as"
)


def is_unheard(body: str) -> bool:
    return bool(_UNHEARD.search(body))


def is_silent(body: str) -> bool:
    """Whether the note stands beside the speech, and not in the place of any."""
    return bool(_NOISE.match(body) or _NO_WORDS.fullmatch(body)) and not is_unheard(body)


def is_listed(body: str) -> bool:
    """Whether it is one of the notes that all transcribers use."""
    return (is_silent(body) or is_unheard(body)) and not _PERSONAL.search(body)


def is_plainly_a_note(body: str) -> bool:
    return bool(_PLAIN.fullmatch(body))


def is_redaction(body: str) -> bool:
    return bool(_REDACTION.fullmatch(body))


def is_placeholder(body: str) -> bool:
    return bool(_PLACEHOLDER.search(body)) and not _PERSONAL.search(body)


def is_personal(text: str) -> bool:
    return bool(_PERSONAL.search(text))


def sounds_spoken(text: str) -> bool:
    """Whether it asks, addresses someone or responds, as notes and the fields of a form do not."""
    return bool(re.search(r"[?!]", text) or _PERSONAL.search(text) or _INTERJECTION.search(text))


def describes(body: str) -> bool:
    """Whether it tells of an event in the present tense, as "dog barks" and "turning page" do."""
    words = body.lower().rstrip(".").split()
    if not 0 < len(words) <= 8 or "," in body or sounds_spoken(body):
        return False
    return any(
        re.fullmatch(r"[a-z]+(?:[^su]s|ing)", word) and not _SMALL.fullmatch(word)
        for before, word in zip(["", *words], words[:3], strict=False)
        if not _SMALL.fullmatch(before)
    )


def is_phrase(body: str) -> bool:
    """Whether it opens as a part of a sentence does."""
    return bool(_SMALL.fullmatch(body.lower().partition(" ")[0]))
