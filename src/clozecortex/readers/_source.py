"""A user's file, decoded once and split into rows once, whichever readers look at it."""

import csv
import io
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from ftfy.fixes import unescape_html

from clozecortex._io.errors import InputError
from clozecortex.readers._account import Account
from clozecortex.readers._files import read_text
from clozecortex.readers._ibex import ibex_rows, unescape_ibex
from clozecortex.readers._limits import MOST_FILE_BYTES
from clozecortex.readers._workbooks import Rows, is_workbook, read_sheets

HEADER_LINES = 40  # a header may lie under titles, or under a platform's comments
# The apostrophe that `to_csv` puts before text that looks like a formula.
_GUARD = re.compile(r"^'(?=[-=+@])")
_FROM_R = re.compile(r'"[^"\n]*"(?:[ \t,;]"[^"\n]*")+\n"')
_SPACED_HEADER = re.compile(r'"?[A-Za-z][\w.]*"?(?: +"?[A-Za-z][\w.]*"?){2,}\n')


class Source:
    def __init__(self, path: Path) -> None:
        self.path, self.account = path, Account(path.name)
        self.is_workbook = is_workbook(path)
        self._split: dict[str, Rows] = {}

    @cached_property
    def text(self) -> str:
        # Files that were joined keep their byte-order marks.
        return read_text(self.path).replace("\ufeff", "")

    @cached_property
    def sheets(self) -> dict[str, Rows]:
        return dict(read_sheets(self.path))

    def readings(self) -> Iterator[Rows]:
        """Each way that the file may be a table: its sheets, or its text under each separator."""
        if self.is_workbook:
            yield from self.sheets.values()
            return
        if self.is_ibex:
            yield ibex_rows(self.text)
            return
        for separator in ",;\t|":
            if separator == "," or separator in self.text:
                yield self.rows(separator)
        if _SPACED_HEADER.match(self.text):
            rows = self.rows(" ")
            if len({len(cells) for _, cells in rows}) == 1:
                yield rows

    @property
    def is_ibex(self) -> bool:
        return not self.is_workbook and "# Columns below this comment" in self.text[:5000]

    @property
    def is_regular(self) -> bool:
        """Whether every line has equally many cells, as only a table has, whatever its suffix."""
        if self.is_workbook:
            return True
        lines = list(filter(None, self.text.split("\n")))
        bars, tabs = ({line.count(separator) for line in lines} for separator in "|\t")
        return len(lines) > 2 and any(len(each) == 1 and min(each) > 1 for each in (bars, tabs))

    def rows(self, separator: str) -> Rows:
        if separator not in self._split:
            # Excel reads, and some programs write, a first line that names the separator.
            text = re.sub(r"\Asep=.\n", "\n", self.text)
            rows = _rows(text, separator, self.path)
            # R opens each row with its name, for which the header has no cell.
            widths = {len(cells) for _, cells in rows[1:]}
            if rows and _FROM_R.match(text) and widths == {len(rows[0][1]) + 1}:
                rows[0][1].insert(0, "")
            self._split[separator] = rows
        return self._split[separator]


def _as_meant(cell: str) -> str:
    return _GUARD.sub("", unescape_html(unescape_ibex(cell)).strip())


def _rows(text: str, separator: str, path: Path) -> Rows:
    def split(quoting: int) -> Rows:
        reader = csv.reader(
            io.StringIO(text),
            delimiter=separator,
            quoting=quoting,  # type: ignore[arg-type]
            escapechar="\\" if separator == " " else None,
            skipinitialspace=True,
            strict=separator == "\t",
        )
        rows, first = [], 1
        for row in reader:
            rows.append((first, [_as_meant(cell) for cell in row]))
            first = reader.line_num + 1
        return rows

    csv.field_size_limit(max(csv.field_size_limit(), MOST_FILE_BYTES))
    try:
        rows = split(csv.QUOTE_MINIMAL)
    except csv.Error:
        rows = []
    # Tab-separated files are often written unquoted, so a word's own quote would swallow rows.
    if not rows or (separator == "\t" and any("\t" in cell for _, row in rows for cell in row)):
        try:
            rows = split(csv.QUOTE_NONE)
        except csv.Error as error:
            raise InputError(f"{path} is not a table ({error}). Save it as CSV.") from error
    return [(line, row) for line, row in rows if any(row)]
