"""Telling a file's format from its content. The suffix decides only where that shows none."""

import re
import zipfile
from collections.abc import Sequence

from clozecortex._io.errors import InputError
from clozecortex.readers._source import Source
from clozecortex.readers.transcripts._captions import TIMING, cues_of
from clozecortex.readers.transcripts._chat import read_chat
from clozecortex.readers.transcripts._conllu import read_conllu
from clozecortex.readers.transcripts._elan import read_elan
from clozecortex.readers.transcripts._gentle import gentle_rows
from clozecortex.readers.transcripts._json import read_json
from clozecortex.readers.transcripts._lines import Line, parse_line
from clozecortex.readers.transcripts._markup import cleaned
from clozecortex.readers.transcripts._options import Options
from clozecortex.readers.transcripts._tabular import find_tables, read_tables
from clozecortex.readers.transcripts._textgrid import read_textgrid
from clozecortex.readers.transcripts._typed import turns_of
from clozecortex.readers.transcripts._word import word_lines
from clozecortex.text import Segment

_SUFFIXES = {
    "plain text": [".txt", ".md"],
    "Word": [".docx"],
    "CHAT": [".cha"],
    "TextGrid": [".textgrid"],
    "captions": [".vtt", ".srt"],
    "JSON": [".json"],
    "CoNLL-U": [".conllu"],
    "BNC XML": [".xml"],
    "table": [".csv", ".tsv", ".xlsx", ".xls"],
    "ELAN": [".eaf"],
}
FORMATS = {suffix: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes}
# In a folder, these may well be transcripts, so they are refused and not passed over.
UNREADABLE = (".doc", ".rtf", ".odt", ".pages")
_SIGNATURES = {
    "TextGrid": r'File type = "ooTextFile|"Praat chronological',
    "CHAT": r"@(?:UTF8|Begin)",
    "captions": r"WEBVTT",
    "ELAN": r"<(?s:.*)ANNOTATION_DOCUMENT",
    "BNC XML": r"(?:<[?!][^>]*>\s*)*<bncDoc",
    "JSON": r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:',
    "CoNLL-U": r"(?:#.*\n)*1(?:-\d)?(?:\t[^\t\n]+){9}\n",
    "Rich Text": r"\{\\rtf",
    "a PDF": r"%PDF",
    "a web page or XML": r"<\?xml|(?i:<!doctype|<html)",
}


def format_of(source: Source) -> str:
    path = source.path
    named = FORMATS.get(path.suffix.lower(), "")
    if path.suffix.lower() in (*UNREADABLE, ".pdf"):
        return f"a {path.suffix} file"
    if source.is_workbook:  # or Word, which has the same wrapping
        if not zipfile.is_zipfile(path):
            return named if named == "Word" else "table"
        with zipfile.ZipFile(path) as archive:
            return "Word" if any(n.startswith("word/") for n in archive.namelist()) else "table"
    opening = source.text[:3000].lstrip()
    signed = (name for name, pattern in _SIGNATURES.items() if re.match(pattern, opening))
    found = next(signed, "captions" if _has_cues(opening.split("\n")) else named or "plain text")
    return named if named in ("BNC XML", "ELAN") and found == "a web page or XML" else found


def _has_cues(lines: Sequence[str]) -> bool:
    return any(map(TIMING.match, lines[:20]))


def read_segments(source: Source, kind: str, options: Options) -> list[Segment]:
    """The file's speech, without its markup."""
    account = source.account
    account.format = kind
    if kind not in _SUFFIXES:
        raise InputError(
            f"Cannot read {source.path}, which is {kind}: the formats known are "
            f"{', '.join(FORMATS)}. Save it as one of them, such as plain text or .docx."
        )
    if kind == "CHAT":
        return read_chat(source)  # whose markup the format defines
    if kind == "CoNLL-U":
        return cleaned(read_conllu(source), account, prose=True)
    if kind == "captions":
        return cleaned(cues_of(source.text.split("\n"), options, account), account)
    if kind == "Word":
        return _from_lines(word_lines(source.path), source, options)
    if readers := {"TextGrid": read_textgrid, "ELAN": read_elan, "JSON": read_json}.get(kind):
        segments = readers(source, options)
        return segments if account.format == "Gentle" else cleaned(segments, account)
    if not source.is_workbook and (segments := gentle_rows(source.rows(",")) or []):
        account.format = "Gentle"
        account.count("rows", ["speech"] * len(segments))
        return segments
    tables = find_tables(source, options, surely=kind == "table" or source.is_regular)
    if tables or kind == "table":
        account.format = "table"
        return cleaned(read_tables(source, tables, options), account)
    lines = [parse_line(line, n) for n, line in enumerate(source.text.split("\n"), 1)]
    return _from_lines(lines, source, options)


def _from_lines(lines: Sequence[Line], source: Source, options: Options) -> list[Segment]:
    plain = [line.whole for line in lines]
    if _has_cues(plain):
        return cleaned(cues_of(plain, options, source.account), source.account)
    segments = turns_of(lines, options, source.account)
    prose = not any(segment.speaker or segment.onset >= 0 for segment in segments)
    return cleaned(segments, source.account, prose)
