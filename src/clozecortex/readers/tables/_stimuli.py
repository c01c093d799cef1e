"""Stimulus lists: reading one with all its columns as typed, and telling one from a transcript."""

import re
from pathlib import Path

import pandas as pd

from clozecortex._io.errors import InputError, listed
from clozecortex.readers._account import accounted
from clozecortex.readers._columns import CONDITION, FRAME, SENTENCE, TARGET, fitting, numbered
from clozecortex.readers._source import HEADER_LINES, Source
from clozecortex.readers._tables import frame
from clozecortex.readers._workbooks import Rows
from clozecortex.readers.transcripts._read import Transcript

_OF_A_DESIGN = (*numbered("item"), *CONDITION, *TARGET, "stimulus")
_NUMBERED = re.compile(r"\(?(\d+[a-z]?)[.)]\s+(.+)")
_ONE_SENTENCE = re.compile(r"\W*[A-Z\d](?:[^.?!]|(?<=\b[A-Z][rs])\.|(?<=Mrs)\.){9,}[.?!]?\W*")


def read_list(path: str | Path, sentence: str = "") -> pd.DataFrame:
    """Every cell as text, under its own header. The index has the rows' numbers in the file."""
    source = Source(Path(path).expanduser())
    with accounted(source.account) as account:
        readings = list(source.readings())
        found = [each for rows in readings if (each := _from_header(rows, sentence))]
        # With one column, a comma is a comma.
        single = not source.is_workbook and all(len(rows[0][1]) == 1 for rows in found)
        if single and found and any(len(row) > 1 for _, row in found[0]):
            found = [_from_header(source.rows("\t"), sentence)]
        plain = (
            source.path.suffix.lower() == ".txt"
            and not source.is_workbook
            and "\t" not in source.text
        )
        if plain and not any(rows[0][0] == readings[0][0][0] for rows in found):
            found = [_lines(source)]
        if not found:
            top = max((rows[0][1] for rows in readings if rows), key=len, default=[])
            raise InputError(
                f"{source.path} has no column '{sentence or 'sentence'}'. Its first row reads: "
                f"{listed(top)[:300]}. Name the column of sentences with --sentence, or with the "
                "parameter sentence."
            )
        if source.is_workbook and len(found) > 1:
            account.doubt("{n} sheets have sentences, and only the first is read.", n=len(found))
        (_, header), *rows = found[0]
        names = [cell or f"unnamed {number}" for number, cell in enumerate(header, 1)]
        table = frame(names, rows, (), source.path)
        account.count("rows", ["item"] * len(table))
    return table.loc[:, [bool(cell) for cell in header] | (table != "").any().to_numpy()]


def _from_header(rows: Rows, sentence: str) -> Rows:
    """The header is the first row that names the sentences, unless that is a title over another."""
    named = [
        place
        for place, (_, cells) in enumerate(rows[:HEADER_LINES])
        if any(fitting(cells, SENTENCE + FRAME, name) for name in [sentence, *sentence.split(",")])
    ]
    for place in named:
        width, below = len(rows[place][1]), [len(cells) for _, cells in rows[place + 1 :]]
        if sum(map(bool, rows[place][1])) > 1 and below.count(width) > len(below) / 2:
            return rows[place:]
    return rows[named[0] :] if named else []


def _lines(source: Source) -> Rows:
    """A line an item, under a header. Where all are numbered, the numbers are no part of them."""
    lines = {n: line.strip() for n, line in enumerate(source.text.split("\n"), 1) if line.strip()}
    numbered = {n: _NUMBERED.fullmatch(line) for n, line in lines.items()}
    if all(numbered.values()):
        return [(0, ["item", "sentence"]), *((n, [*m.groups()]) for n, m in numbered.items() if m)]
    return [(0, ["sentence"]), *((n, [line]) for n, line in lines.items())]


def looks_like_list(transcript: Transcript) -> bool:
    """Whether it is separate sentences: under a design's columns, or by nobody and at no time."""
    file, account = transcript.files[0], transcript.accounts[0]
    rows = [segment for segment in transcript.segments if segment.text.strip()]
    texts = [segment.text for segment in rows]
    if account.format == "plain text" and isinstance(file, Path):
        texts = [cells[-1] for _, cells in _lines(Source(file))[1:]]
    elif account.format != "table":
        return False
    if len(texts) < 2 or any(segment.onset >= 0 for segment in rows):
        return False
    if fitting(account.parts, _OF_A_DESIGN):
        return sum(" " in text for text in texts) > len(texts) / 2
    single = sum(bool(_ONE_SENTENCE.fullmatch(text)) and " " in text for text in texts)
    return not any(segment.speaker for segment in rows) and single >= 0.8 * len(texts)
