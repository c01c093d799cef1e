"""What a column's header, or a key of JSON, says that it holds."""

import re
from functools import lru_cache

from clozecortex._io.headers import header_words

# In order of preference, where a file has several.
_SPEECH = ["word", "text", "transcript", "transcription", "utterance", "speech", "content", "token"]
_SPEECH += ["words", "value", "trial_type", "sentence", "dialogue", "dialog", "display", "message"]
_SPEECH += ["caption", "subtitle", "annotation", "said", "statement", "response", "quote", "phrase"]
_SPEECH += ["segment", "turn", "line", "label"]
_SPEAKER = ["speaker", "role", "who", "name", "spkr", "spk", "interlocutor", "talker", "voice"]
_SPEAKER += ["character", "actor", "author", "person", "tier", "participant", "subject", "channel"]
_TEXT = ["text", "interview", "transcript", "conversation", "file", "filename", "dialogue"]
_TEXT += ["dialog", "conv", "convo", "session", "recording", "call", "meeting", "episode"]
_TEXT += ["document", "doc", "story", "video", "audio", "visit"]
_NAMING = {"id", "no", "nr", "num", "number", "name", "label", "tag", "code", "index", "idx"}
# These make a column a fact about the speech, and not the speech.
_ABOUT = _NAMING | {"n", "count", "length", "type", "act", "confidence", "score", "language"}
_ABOUT |= {"translation", "gloss", "pos", "lemma", "phones", "path", "file", "url", "title"}
_START = {"start", "starts", "st", "begin", "beginning", "onset", "from", "xmin", "tmin"}
_END = {"end", "ends", "en", "stop", "offset", "to", "out", "finish", "xmax", "tmax"}
_LENGTH = {"duration", "dur"}
_CLOCK = {"time", "times", "timestamp", "timestamps", "stamp", "timecode", "tc", "ts", "offsets"}
_UNITS = dict.fromkeys(["s", "sec", "secs", "second", "seconds", "ss"], 1.0)
_UNITS |= dict.fromkeys(["min", "mins", "minutes"], 1 / 60)
_UNITS |= dict.fromkeys(["ms", "msec", "msecs", "millis", "milliseconds"], 1000.0)
_UNITS |= {"ticks": 1e7}
_BESIDE_TIME = {*_CLOCK, *_UNITS, "hh", "mm", "ff", "code", "at", "in", "pal", "ntsc"}
_BESIDE_TIME |= {"word", "turn", "utterance", "segment", "sentence", "speech", "audio", "token"}
_RUN_TOGETHER = re.compile(
    r"(start|begin|end|stop|st|en|speaker|participant|text|interview|transcript|conversation)"
    r"(time|id|name|label)"
)


def _words(header: str) -> list[str]:
    split = (_RUN_TOGETHER.fullmatch(word) or word for word in header_words(header))
    return [part for word in split for part in ([word] if isinstance(word, str) else word.groups())]


@lru_cache(4096)
def role_of(header: str) -> tuple[str, int]:
    """One of our columns' names, or ""; and a rank among headers of that role, the best first."""
    words = _words(header)
    rest = set(words) - _BESIDE_TIME
    rest = (rest - {"offset"}) or rest  # "startOffset" is a start
    for role, marks in ("onset", _START), ("offset", _END), ("duration", _LENGTH):
        if rest and rest <= marks:
            return role, 0
    if not rest and set(words) & {*_CLOCK, "in", "seconds", "ms"}:
        return "onset", 1
    name = "_".join(words)
    if name in _SPEECH:
        return "word", _SPEECH.index(name)
    core = [word for word in words if word not in _NAMING] or words
    if len(core) == 1 and core[0] in _TEXT:
        return "text_id", _TEXT.index(core[0])
    if len(core) == 1 and core[0] in _SPEAKER:
        return "speaker", _SPEAKER.index(core[0])
    if set(words) & set(_SPEECH) and not set(words) & _ABOUT:
        return "word", -1 if "punctuated" in words else len(_SPEECH)
    return "", 0


def may_name_texts(header: str) -> bool:
    """A header such as "Transcript" may stand over the speech, or over the names of files."""
    return role_of(header)[0] == "text_id" or "_".join(_words(header)) in _TEXT[1:]


def per_second(header: str) -> float | None:
    """How many of the header's unit make a second. ELAN's "ss.msec" is seconds."""
    return next((_UNITS[word] for word in _words(header) if word in _UNITS), None)
