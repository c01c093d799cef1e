"""A user's file, decoded once and split into rows once, whichever readers look at it."""

import csv
import io
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from ftfy.fixes import unescape_html

from clozecortex._io.account import Account
from clozecortex._io.errors import InputError
from clozecortex._io.files import read_text
from clozecortex._io.limits import MOST_FILE_BYTES
from clozecortex._io.workbooks import Rows, is_workbook, read_sheets

HEADER_LINES = 40  # a header may lie under titles, or under a platform's comments
# The apostrophe that `to_csv` puts before text that looks like a formula.
_GUARD = re.compile(r"^'(?=[-=+@])")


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
        for separator in ",;\t|":
            if separator == "," or separator in self.text:
                yield self.rows(separator)

    def rows(self, separator: str) -> Rows:
        if separator not in self._split:
            # Excel reads, and some programs write, a first line that names the separator.
            text = re.sub(r"\Asep=.\n", "\n", self.text)
            self._split[separator] = _rows(text, separator, self.path)
        return self._split[separator]


def _as_meant(cell: str) -> str:
    return _GUARD.sub("", unescape_html(cell).strip())


def _rows(text: str, separator: str, path: Path) -> Rows:
    def split(quoting: int) -> Rows:
        reader = csv.reader(
            io.StringIO(text),
            delimiter=separator,
            quoting=quoting,  # type: ignore[arg-type]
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
