"""What is checked of the words, whichever reader they came from."""

import re
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from clozecortex._io.account import Account
from clozecortex._io.doubts import at_lines
from clozecortex._io.errors import InputError
from clozecortex.text._options import Options, keys_named
from clozecortex.text._segment import Segment
from clozecortex.text._select import speaker_key
from clozecortex.text._spelling import bare

_STAMP = re.compile(r"(?<![\d:])\d+:\d\d(?:[:.,]\d+)*|\b\d+\.\d{2,}\b|-->")
# UTF-8 that some program read as Windows or Mac text, or could not read.
_GARBLED = re.compile(r"[ÂÃ][\x80-\xbf€‰œ]|â€|‚Ä|√[©®º∂§†ß]|\ufffd|(?<=[a-z])Õ(?=[a-z])")
_COMMON = {"the", "and", "to", "of", "it", "that", "you", "is", "was", "we", "my", "have", "with"}
_COMMON |= {"i", "for", "this", "what", "yes", "not", "but", "she", "they", "do", "at"}
_LANGUAGES = ["de", "es", "fr", "it", "nl", "pt", "sv", "da", "pl", "tr"]
_ENOUGH_WORDS = 8


def check_words(segments: Sequence[Segment], account: Account) -> None:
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
    check_language(words, account, [s.line for s in segments if _GARBLED.search(s.text)])
    if in_capitals(words):
        account.doubt(
            "the words are in capitals, which a language model finds much harder. Set fold_case to "
            "read them in lower case."
        )


def check_speakers(segments: Sequence[Segment], options: Options, account: Account) -> None:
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


def check_language(words: Sequence[str], account: Account, lines: Sequence[int] = ()) -> None:
    if lines or any(map(_GARBLED.search, words)):
        account.doubt(
            "some characters are garbled, as when a file is opened in the wrong encoding and saved "
            "again. Go back to the original, or correct them.",
            lines,
        )
    sample = [bare(word) for word in words[:: len(words) // 500 + 1] if word[:1].isalpha()]
    if len(sample) < _ENOUGH_WORDS or sum(word in _COMMON for word in sample) > 0.08 * len(sample):
        return
    # A list of English nouns has none of the small words either.
    from wordfreq import zipf_frequency

    english, *others = (
        fmean(zipf_frequency(word, language, "small") for word in sample)
        for language in ["en", *_LANGUAGES]
    )
    if english < max(*others, 1.5):
        account.doubt(
            "this does not look like English. Sentence splitting, fillers, word frequency and "
            "spelling all assume English, and so does GPT-2."
        )


def in_capitals(words: Sequence[str]) -> bool:
    cased = [word for word in words if len(word) > 1 and word.upper() != word.lower()]
    return len(cased) >= 3 and sum(map(str.isupper, cased)) > 0.9 * len(cased)


def folded(segments: list[Segment]) -> list[Segment]:
    """In lower case but for "I", if the words are in capitals. Names cannot be told."""
    if not in_capitals([word for segment in segments for word in segment.text.split()]):
        return segments
    return [replace(s, text=re.sub(r"\bi\b(?!\.\w)", "I", s.text.lower())) for s in segments]
