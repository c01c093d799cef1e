"""What a column's header, or a key of JSON, says that it holds."""

from clozecortex.readers._columns import Spellings, column_name, header_words, rank_of

# In order of preference, where a file has several.
_SPEECH: Spellings = (
    "word",
    "text",
    "transcript",
    "transcription",
    "utterance",
    "speech",
    "content",
    "token",
)
_SPEECH += ("words", "value", "trial type", "sentence", "dialogue", "dialog", "display", "message")
_SPEECH += ("caption", "subtitle", "annotation", "said", "statement", "response", "quote", "phrase")
_SPEECH += ("segment", "turn", "line", "label")
_SPEAKER: Spellings = (
    "speaker",
    "role",
    "who",
    "name",
    "spkr",
    "spk",
    "interlocutor",
    "talker",
    "voice",
)
_SPEAKER += ("character", "actor", "author", "person", "tier", "participant", "subject", "channel")
_TEXT: Spellings = (
    "text",
    "interview",
    "transcript",
    "conversation",
    "file",
    "filename",
    "dialogue",
)
_TEXT += ("dialog", "conv", "convo", "session", "recording", "call", "meeting", "episode")
_TEXT += ("document", "doc", "story", "video", "audio", "visit")
_NAMING = "id|no|nr|num|number|name|label|tag|code|index|idx"
# These make a column a fact about the speech, and not the speech.
_ABOUT = f"{_NAMING}|n|count|length|type|act|confidence|score|language|translation|gloss|pos|lemma"
_ABOUT += "|phones|path|file|url|title"
_CLOCK = "times?|timestamps?|stamp|timecode|tc|ts|offsets"
_UNITS = dict.fromkeys(["s", "sec", "secs", "second", "seconds", "ss"], 1.0)
_UNITS |= dict.fromkeys(["min", "mins", "minutes"], 1 / 60)
_UNITS |= dict.fromkeys(["ms", "msec", "msecs", "millis", "milliseconds"], 1000.0)
_UNITS |= {"ticks": 1e7}
_BESIDE_TIME = f"{_CLOCK}|{'|'.join(_UNITS)}|hh|mm|ff|code|at|in|pal|ntsc|offset"
_BESIDE_TIME += "|word|turn|utterance|segment|sentence|speech|audio|token"


def _among(marks: str, others: str) -> str:
    """The spelling of a header that has one of the marks, and otherwise only such other words."""
    return rf"(({others})\s)*({marks})(time|id|name|label)?(\s({others}|{marks}))*"


_ANY_SPEECH = rf"(?!.*\b({_ABOUT})\b).*\b({'|'.join(_SPEECH)})\b.*"
# A header has the first role that it fits, so "startOffset" is a start.
_ROLES = {
    "onset": (_among("starts?|st|begin|beginning|onset|from|xmin|tmin", _BESIDE_TIME),),
    "duration": (_among("duration|dur", _BESIDE_TIME),),
    "offset": (_among("ends?|en|stop|offset|to|out|finish|xmax|tmax", _BESIDE_TIME),),
    "clock": (_among(f"{_CLOCK}|in|seconds|ms", _BESIDE_TIME),),
    "word": (f"(?=.*punctuated){_ANY_SPEECH}", *_SPEECH, _ANY_SPEECH),
    "text_id": tuple(_among(name, _NAMING) for name in _TEXT),
    "speaker": tuple(_among(name, _NAMING) for name in _SPEAKER),
}


def role_of(header: str) -> tuple[str, int]:
    """One of our columns' names, or ""; and a rank among headers of that role, the best first."""
    for role, spellings in _ROLES.items():
        if (rank := rank_of(header, spellings)) is not None:
            return ("onset", 1) if role == "clock" else (role, rank)
    return "", 0


def may_name_texts(header: str) -> bool:
    """A header such as "Transcript" may stand over the speech, or over the names of files."""
    return role_of(header)[0] == "text_id" or column_name(header) in _TEXT[1:]


def per_second(header: str) -> float | None:
    """How many of the header's unit make a second. ELAN's "ss.msec" is seconds."""
    return next((_UNITS[word] for word in header_words(header) if word in _UNITS), None)
