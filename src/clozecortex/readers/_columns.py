"""Finding a table's columns by their headers, with one vocabulary for every kind of file.

A *spelling* is a pattern for a header's words in lower case. Its spaces may be left out, so
"item number" fits ItemNumber, item_number and ITEMNUMBER. Earlier spellings are preferred.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import cache, lru_cache

from clozecortex._io.errors import InputError, listed, suggest

Spellings = tuple[str, ...]


def numbered(*names: str) -> Spellings:
    """Each of these, alone or with a word such as id or number."""
    endings = " id", "", " (no|nr|num|number|code|index|idx)"
    return tuple(name + ending for name in names for ending in endings)


PARTICIPANT = numbered("participant", "subject", "subj", "respondent", "reader", "listener")
PARTICIPANT += ("participant private id", "worker id", "pid", "prolific p?id")
ITEM: Spellings = (*numbered("item"), "item (name|label)", "sent(ence)? id", "(text|passage) id")
ITEM += ("sent(ence)? (no|nr|num|number)",)
CONDITION = (*numbered("condition", "cond"), "cond(ition)? (name|label)")
POSITION = ("position", "(word|target) (position|pos)", "word (no|nr|num|number|index|idx)")
TARGET = ("target", "(target|critical) word", "cw", "final word", "ending")
SENTENCE = ("sentences?", "sentence text", "stimul(us|i)", "text")
# A frame stops before its target.
FRAME = ("frame", "sentence (frame|stem)", "stem", "prefix", "fragment", "prompt", "context")
CLOZE = ("cloze", "cloze (probability|prob|p)", "cp")

# These tell PANSS+ from PANSS-, and a count from a share. A hyphen between words does not.
_SIGN = re.compile(r"[+#%<>±]|(?<![^\W_])-|-(?![^\W_])")
_LONGEST_HEADER = 80


def header_words(header: str) -> list[str]:
    """The words of "StTime", "start_ms" or "Begin Time (s)", in lower case."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=\d)", " ", header)
    return re.findall(r"[^\W_]+", spaced.lower())


def column_name(header: str) -> str:
    """One spelling for "Word Number", "word.number" and "WORD_NUMBER"."""
    return re.sub(r"[\W_]+", "_", header.lower()).strip("_")


def letters(header: str) -> str:
    return column_name(header).replace("_", "")


def signs(header: str) -> list[str]:
    return _SIGN.findall(re.sub("[−–]", "-", header))


@cache
def _pattern(spellings: Spellings) -> re.Pattern[str]:
    choices = (f"(?P<rank{n}>{each.replace(' ', ' ?')})" for n, each in enumerate(spellings))
    # Gorilla puts a word before the headers of the researcher's own spreadsheet.
    return re.compile(f"(?:spreadsheet )?(?:{'|'.join(choices) or '(?!)'})")


@lru_cache(65_536)
def rank_of(header: str, spellings: Spellings) -> int | None:
    """The place of the first spelling that fits the header, if one does."""
    if len(header) > _LONGEST_HEADER:
        return None
    match = _pattern(spellings).fullmatch(" ".join(header_words(header)))
    return int(str(match.lastgroup).removeprefix("rank")) if match else None


def fitting(headers: Iterable[str], spellings: Spellings = (), named: str = "") -> list[str]:
    """The headers that best fit the name that the user gave, or else one of our spellings.

    A name with a sign fits only headers with that sign. Otherwise those without are preferred.
    """
    headers = list(headers)
    if named in headers and named:
        return [named]
    if named:
        alike = [header for header in headers if letters(str(header)) == letters(named)]
    else:
        ranks = [rank_of(str(header), spellings) for header in headers]
        best = min((rank for rank in ranks if rank is not None), default=-1)
        alike = [header for header, rank in zip(headers, ranks, strict=True) if rank == best]
    same_signs = [header for header in alike if signs(str(header)) == signs(named)]
    return same_signs if same_signs or signs(named) else alike


def find_column(headers: Iterable[str], spellings: Spellings = (), named: str = "") -> str | None:
    """The one header that is `fitting`, if there is any."""
    found = fitting(headers, spellings, named)
    if len(found) > 1:
        raise InputError(
            f"The columns {listed(found)} could each be '{named or column_name(found[0])}'. Name "
            "one exactly as it is headed, or rename the others."
        )
    return found[0] if found else None


def named_columns(headers: Collection[str], names: str, source: object) -> list[str]:
    """The column of this name, or else those of the names between its commas. All must exist."""
    if whole := find_column(headers, named=names):
        return [whole]
    return [required_column(headers, name, source) for name in names.split(",") if name]


def required_column(headers: Collection[str], name: str, source: object) -> str:
    if (found := find_column(headers, named=name)) is None:
        known = suggest(name, map(str, headers))
        raise InputError(f"There is no column '{name}' in {source}. {known}")
    return found


def checked_mapping(rename: Mapping[str, str] | None, known: Collection[str]) -> dict[str, str]:
    """The user's header for each of our names."""
    if isinstance(rename, str) and rename:
        raise InputError(
            f"columns is {rename!r}. In Python, give a dict, as in {{'word': 'Rede'}}."
        )
    rename = {column_name(ours): theirs.strip() for ours, theirs in (rename or {}).items()}
    for name in rename.keys() - set(known):
        raise InputError(f"columns maps '{name}', which is not used. {suggest(name, known)}")
    return rename
