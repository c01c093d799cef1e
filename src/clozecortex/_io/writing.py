"""Tables as files, in which text stays text."""

import io
import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import pandas as pd

from clozecortex._io.errors import InputError

# A file with one of these names would not open if it held CSV.
_UNWRITTEN = (".xls", ".xlsm", ".xlsb", ".ods", ".json", ".feather", ".sav", ".dta", ".rds", ".mat")
_PACKED = (".gz", ".bz2", ".xz", ".zip", ".zst")
_MOST_SHEET_ROWS = 1_048_575  # below the header
_NEGATIVE = re.compile(r"-\d+([.,]\d+)?")
# What a spreadsheet would show again just as it was typed, unlike 007 or 1.50.
_PLAIN_NUMBER = r"0|-?([1-9]\d{0,9}|(0|[1-9]\d{0,9})\.\d*[1-9])|"


def writer_for(path: Path) -> Callable[[pd.DataFrame], str | bytes]:
    """What turns a table into the content that the file's suffix promises; CSV by default."""
    suffix = path.suffix.lower()
    if suffix in (*_UNWRITTEN, *_PACKED):
        raise InputError(f"Cannot write {suffix}. Name a .csv, .tsv, .xlsx or .parquet file.")
    writers: dict[str, Callable[[pd.DataFrame], str | bytes]] = {
        ".tsv": partial(to_csv, separator="\t"),
        ".xlsx": _to_xlsx,
        ".parquet": lambda table: table.to_parquet(index=False),
    }
    return writers.get(suffix, to_csv)


def with_numbers(table: pd.DataFrame, columns: Iterable[str]) -> pd.DataFrame:
    """With those of these columns of text that hold only plain numbers as numbers."""
    plain = [name for name in columns if table[name].str.fullmatch(_PLAIN_NUMBER).all()]
    return table.assign(**{name: pd.to_numeric(table[name]) for name in plain})


def to_csv(table: pd.DataFrame, separator: str = ",") -> str:
    """CSV in which text that a spreadsheet would run as a formula is preceded by an apostrophe."""

    def inert(cell: object) -> object:
        risky = isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r"))
        return f"'{cell}" if risky and not _NEGATIVE.fullmatch(str(cell)) else cell

    guarded = table.copy()
    for place, dtype in enumerate(table.dtypes):
        if not pd.api.types.is_numeric_dtype(dtype):
            guarded.isetitem(place, table.iloc[:, place].astype(object).map(inert))
    return guarded.rename(columns=inert).to_csv(
        sep=separator, index=False, lineterminator="\n", float_format="%.8g"
    )


def _to_xlsx(table: pd.DataFrame) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell

    if len(table) > _MOST_SHEET_ROWS:
        raise InputError(f"A sheet cannot hold {len(table):,} rows. Name a .csv or .parquet file.")
    book, buffer = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return None if pd.isna(value) else value
        text = Cell(sheet, 1, 1, ILLEGAL_CHARACTERS_RE.sub("\N{REPLACEMENT CHARACTER}", value))
        text.data_type = "s"  # or "=x" would be a formula, and "#N/A" an error
        return text

    for row in [table.columns, *table.astype(object).to_numpy()]:
        sheet.append(list(map(cell, row)))
    book.save(buffer)
    return buffer.getvalue()
