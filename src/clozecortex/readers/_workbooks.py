"""Spreadsheets, as rows of text."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from clozecortex._io.errors import InputError
from clozecortex._io.inputs import note_input
from clozecortex.readers._limits import check_size, open_archive

Rows = list[tuple[int, list[str]]]  # a row's number in its file, and its cells

# A zip (xlsx, ods) and Microsoft's older container (xls). A file's suffix is often wrong.
_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')
_ROOMY_CELLS = 1_000_000


def is_workbook(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(4) in _SIGNATURES
    except OSError:
        return False  # reading it as text will say why


def read_sheets(path: Path) -> Iterator[tuple[str, Rows]]:
    from python_calamine import CalamineError, CalamineWorkbook

    check_size(path.stat().st_size, path)
    note_input(path)
    try:
        if zipfile.is_zipfile(path) and _is_sparse(path):
            yield from _sparse_sheets(path)
            return
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        for sheet in map(book.get_sheet_by_name, book.sheet_names):
            margin = [""] * (sheet.start or (0, 0))[1]
            rows = [
                (line, [*margin, *map(_text, row)])
                for line, row in enumerate(sheet.iter_rows() if sheet.start else [], 1)
                if row.count("") < len(row)
            ]
            yield sheet.name, [(line, row) for line, row in rows if any(row)]
    except (CalamineError, zipfile.BadZipFile, zlib.error, SyntaxError, KeyError) as error:
        raise InputError(
            f"{path} is no spreadsheet, or is damaged or locked ({error}). Save it as .xlsx or CSV."
        ) from error


def _is_sparse(path: Path) -> bool:
    """Whether a stray cell lies so far out that the rectangle up to it would fill the memory.

    calamine holds that whole rectangle, at 32 bytes a cell.
    """
    from openpyxl.utils import column_index_from_string

    with open_archive(path) as archive:
        for name in filter(_SHEET.fullmatch, archive.namelist()):
            cells = _FILLED_CELL.findall(archive.read(name))
            columns = {column.decode() for column, _ in cells}
            width = max(map(column_index_from_string, columns), default=0)
            if cells and width * int(cells[-1][1]) > max(_ROOMY_CELLS, 20 * len(cells)):
                return True
    return False


def _sparse_sheets(path: Path) -> Iterator[tuple[str, Rows]]:
    """By openpyxl, which is slower but takes a row at a time. Empty columns are left out."""
    from openpyxl import load_workbook

    with path.open("rb") as file:
        for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()
            rows = {
                line: {i: text for i, v in enumerate(row) if v is not None and (text := _text(v))}
                for line, row in enumerate(sheet.iter_rows(values_only=True), 1)
                if row
            }
            used = sorted({place for row in rows.values() for place in row})
            kept = [(line, [row.get(i, "") for i in used]) for line, row in rows.items() if row]
            yield sheet.title, kept


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).lower()  # someone answered "true", and the spreadsheet converted it
    whole = isinstance(cell, float) and cell.is_integer()
    return f"{cell:.0f}" if whole else str(cell).strip()
