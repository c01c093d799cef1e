"""The JSON of speech-to-text services and aligners.

They differ in nesting and in names, but each has a list of records with words and times somewhere.
"""

import json
import math
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from clozecortex._io.errors import InputError
from clozecortex.readers._source import Source
from clozecortex.readers.transcripts._gentle import restored_words
from clozecortex.readers.transcripts._headers import per_second, role_of
from clozecortex.readers.transcripts._labels import labels_in_speech
from clozecortex.readers.transcripts._options import Options
from clozecortex.readers.transcripts._times import (
    clock_seconds,
    grouped_by_speaker,
    in_order,
    in_seconds,
)
from clozecortex.text import Segment, is_word

_ALTERNATIVES = ("alternatives", "nBest", "NBest")  # of which the first is the transcript
_IN_PIECES = ("tokens", "chars", "phones", "phonemes", "syllables")
_NEXT = re.compile(r"\S")
_WHOLE = {"text", "transcript", "transcription"}


class NoTranscriptError(InputError):
    """The file is sound, but holds something else, such as a BIDS sidecar."""


class _Record(NamedTuple):
    segment: Segment
    stated: bool  # the unit of its times


def read_json(source: Source, options: Options) -> list[Segment]:
    path, account = source.path, source.account
    try:
        content = _parsed(source.text)
        if isinstance(content, dict) and _is_gentle(content):
            account.format = "Gentle"
            account.count("records", ["speech"] * len(content["words"]))
            return restored_words(content["transcript"], content["words"])
        records = _spoken(content, "")
        turns = list(_turns(content)) if not any(r.segment.speaker for r in records) else []
    except (
        ValueError,
        KeyError,
        TypeError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        raise InputError(
            f"{path} is not whole JSON, or not laid out as a transcript ({error}). Export it again."
        ) from error
    segments = [record.segment for record in records]
    known = isinstance(content, list) or {"segments", "words", *_WHOLE} & set(content)
    timed = any(s.speaker or not math.isnan(s.onset) for s in segments)
    if not segments or not (known or timed):
        raise NoTranscriptError(f"{path} holds no transcript. Leave it out.")
    account.count("records", ["speech"] * len(segments))
    segments = _once(_with_speakers(segments, turns))
    if not any(record.stated for record in records):
        segments = in_seconds(segments, account)
    if grouped_by_speaker(segments):
        segments = in_order(segments)
    return (
        segments
        if any(s.speaker for s in segments)
        else labels_in_speech(segments, options, account)
    )


def _parsed(text: str) -> list[Any] | dict[str, Any]:
    """Several documents in a row, as a recogniser prints them, are one list."""
    parts, end, decoder = [], 0, json.JSONDecoder()
    while start := _NEXT.search(text, end):
        part, end = decoder.raw_decode(text, start.start())
        parts.append(part)
    content = parts if len(parts) > 1 else parts[0]
    return content if isinstance(content, list | dict) else {}


def _is_gentle(content: dict[str, Any]) -> bool:
    return "transcript" in content and any("startOffset" in w for w in content.get("words", ()))


def _fields(node: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """A record's plain values, with those of "timestamp": [1, 2] and of "offsets": {"from": 1}."""
    for key, value in node.items():
        timed = role_of(key)[0] in ("onset", "offset")
        if key in _ALTERNATIVES and value and isinstance(value[0], dict):
            yield from _fields(value[0])
        elif timed and isinstance(value, list) and len(value) == 2:
            yield from zip(("start", "end"), value, strict=True)
        elif timed and isinstance(value, dict) and value.keys() <= {"seconds", "nanos"}:
            yield f"{key}_s", float(value.get("seconds", 0)) + value.get("nanos", 0) / 1e9
        elif timed and isinstance(value, dict):
            yield from _fields(value)
        elif role_of(key)[0] == "speaker" and isinstance(value, dict):
            yield key, value.get("name", value.get("id"))
        else:
            yield key, value


def _record(node: dict[str, Any], speaker: str) -> _Record:
    found: dict[str, tuple[int, str, Any]] = {}
    for key, value in _fields(node):
        role, rank = role_of(key)
        wrong = not isinstance(value, str if role == "word" else str | int | float)
        # A bare "name" is as often the file's, or the model's.
        if role and not wrong and key != "name" and (role not in found or rank < found[role][0]):
            found[role] = rank, key, value
    if "onset" not in found and {"offset", "duration"} <= found.keys():
        found["onset"] = found.pop("offset")  # from the recording's start, as Microsoft has it
    times = [found.get(role, (0, "", math.nan))[1:] for role in ("onset", "offset", "duration")]
    onset, offset, duration = (_seconds(key, value) for key, value in times)
    key, value = times[0]
    stated = bool(per_second(key)) or (isinstance(value, str) and bool(re.search("[:sS]", value)))
    text = found["word"][2] if "word" in found else ""
    speaker = str(found["speaker"][2]) if "speaker" in found else speaker
    end = onset + duration if math.isnan(offset) else offset
    return _Record(Segment(text, speaker, onset, end), stated)


def _seconds(key: str, value: str | float) -> float:
    if isinstance(value, str) and not re.fullmatch(r"-?[\d.]+", value):
        # A date is no place in the recording.
        clock = re.fullmatch(r"(\d[\d:.,]*)s?|(PT[\dHMS.]+)", value)
        return clock_seconds(clock[1] or clock[2]) if clock else math.nan
    return float(value) / (per_second(key) or 1)


def _n_words(records: list[_Record]) -> int:
    return sum(len(record.segment.text.split()) for record in records)


def _spoken(node: object, speaker: str, listed: bool = False) -> list[_Record]:
    """The finest records under this node that have all of its words."""
    if isinstance(node, list):
        if [type(item) for item in node][:1] == [str] and len(node) == 3:  # IBM's timed words
            text, onset, offset = node
            timed = isinstance(onset, float | int) and isinstance(offset, float | int)
            return [_Record(Segment(text, speaker, onset, offset), False)] if timed else []
        return _whole_words([r for item in node for r in _spoken(item, speaker, True)])
    if not isinstance(node, dict):
        return []
    own = _record(node, speaker)
    has_text = bool(own.segment.text) and (listed or bool(_WHOLE & node.keys()))
    best: object = next((node[key][0] for key in _ALTERNATIVES if node.get(key)), {})
    options = [
        _spoken(value, own.segment.speaker)
        for key, value in {**node, **(best if isinstance(best, dict) else {})}.items()
        if key not in _ALTERNATIVES and not (key in _IN_PIECES and has_text)
    ]
    options.append([own] if has_text else [])
    most = max(map(_n_words, options))
    # A summary, or a list of keywords, has far fewer words than the transcript.
    return max((each for each in options if _n_words(each) >= 0.6 * most), key=_detail)


def _detail(records: list[_Record]) -> tuple[bool, int, int, int]:
    segments = [record.segment for record in records]
    n_timed = sum(not math.isnan(segment.onset) for segment in segments)
    n_named = sum(len(segment.text.split()) for segment in segments if segment.speaker)
    return n_named > 0, n_timed, n_named, len(records)


def _whole_words(records: list[_Record]) -> list[_Record]:
    """Whisper times " 3" and ".5" apart, and the words of a note. Others list punctuation alone."""
    texts = [record.segment.text for record in records]
    pieces = all(len(text.split()) <= 1 for text in texts)
    spaced = pieces and sum(t.startswith(" ") and bool(t.strip()) for t in texts) >= len(texts) / 2
    words: list[_Record] = []
    for record, text in zip(records, texts, strict=True):
        last = words[-1].segment if words else Segment("")
        in_note = re.search(r"[(\[][^)\]]{0,40}$", last.text[-50:])
        closes = re.fullmatch(r"[.,;:?!…]+\s*", text)
        if pieces and last.text and ((spaced and text[:1] != " ") or in_note or closes):
            space = " " if in_note and not spaced else ""
            end = record.segment.offset if is_word(text) else last.offset
            whole = replace(last, text=last.text + space + text, offset=end)
            words[-1] = words[-1]._replace(segment=whole)
        elif text.strip():
            words.append(record)
    return words


def _turns(node: object) -> Iterator[Segment]:
    """Who spoke when, which some services list apart from the words."""
    if isinstance(node, dict):
        if (turn := _record(node, "").segment).speaker and turn.offset >= turn.onset:
            yield turn
            return
        node = list(node.values())
    for item in node if isinstance(node, list) else ():
        yield from _turns(item)


def _with_speakers(segments: list[Segment], turns: list[Segment]) -> list[Segment]:
    if not turns:
        return segments
    turns, found, place = in_order(turns), [], 0
    for segment in segments:
        while place + 1 < len(turns) and turns[place + 1].onset <= segment.onset:
            place += 1
        found.append(replace(segment, speaker=turns[place].speaker))
    return found


def _once(segments: list[Segment]) -> list[Segment]:
    """Google gives all the words again at the end, this time with their speakers."""
    named = {(s.text, s.onset) for s in segments if s.speaker}
    return [
        s for s in segments if s.speaker or (s.text, s.onset) not in named or math.isnan(s.onset)
    ]
