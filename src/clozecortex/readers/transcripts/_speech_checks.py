"""What is checked of a transcript, whichever format it came in."""

import re
from collections.abc import Sequence
from dataclasses import replace

from clozecortex._io.doubts import at_lines
from clozecortex._io.errors import InputError
from clozecortex.readers._account import Account
from clozecortex.readers._checks import check_labels, check_words, in_capitals
from clozecortex.readers.transcripts._options import Options, keys_named
from clozecortex.text import Segment, speaker_key

_STAMP = re.compile(r"(?<![\d:])\d+:\d\d(?:[:.,]\d+)*|\b\d+\.\d{2,}\b|-->")


def check_speech(segments: Sequence[Segment], account: Account) -> None:
    words = [word for segment in segments for word in segment.text.split()]
    stamped = [s for s in segments for _ in _STAMP.finditer(s.text)]
    n_lines = sum(account.totals.get("lines", {}).values()) or len(segments)
    if len(stamped) > max(2, 0.03 * len(words)) and len(stamped) > 0.3 * n_lines:
        problem = f"{len(stamped)} times or measurements stand among the words."
        # Prices and hours are spoken too, but not with seconds or milliseconds.
        exact = sum(len(found) > 5 for s in segments for found in _STAMP.findall(s.text))
        if exact > len(stamped) / 2 or len(stamped) >= 0.8 * n_lines > 3:
            raise InputError(
                f"{account.name}{at_lines(s.line for s in stamped)}: {problem} The layout is not "
                "understood. Save it as a table with the columns speaker, onset and text."
            )
        account.doubt(
            "{n} times or measurements stand among the words. Check that they were spoken.",
            (s.line for s in stamped),
            n=len(stamped),
        )
    check_words([(segment.text, segment.line) for segment in segments], account)
    if in_capitals(words):
        account.doubt(
            "the words are in capitals, which a language model finds much harder. Set fold_case to "
            "read them in lower case."
        )


def check_speakers(segments: Sequence[Segment], options: Options, account: Account) -> None:
    if not options.speakers:
        check_labels([segment.speaker for segment in segments], account)
    if not options.speakers or options.unlabelled:
        return
    present = {speaker_key(segment.speaker) for segment in segments if segment.speaker}
    named = keys_named(options.speakers, present)
    # In a folder, each file may have only some of the names. One alone is likely misspelt.
    if len(absent := named - present) == 1 and not account.totals.get("tiers"):
        account.doubt(
            "nobody is labelled {name}. Check the spelling in speakers.", name=absent.pop()
        )
    if present - named and not account.totals.get("tiers"):
        account.doubt("it has speakers beside those that were named, and their words are read too.")


def folded(segments: list[Segment]) -> list[Segment]:
    """In lower case but for "I", if the words are in capitals. Names cannot be told."""
    if not in_capitals([word for segment in segments for word in segment.text.split()]):
        return segments
    return [replace(s, text=re.sub(r"\bi\b(?!\.\w)", "I", s.text.lower())) for s in segments]
