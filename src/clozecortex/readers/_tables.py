"""Tables of text: their header, cells and labels."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import pandas as pd

from clozecortex._io.doubts import doubt
from clozecortex._io.errors import InputError, listed
from clozecortex.readers._columns import (
    Spellings,
    checked_mapping,
    column_name,
    fitting,
    letters,
    signs,
)
from clozecortex.readers._source import HEADER_LINES, Source
from clozecortex.readers._workbooks import Rows


def read_table(
    file: Path | Source,
    columns: Mapping[str, Spellings],
    required: Collection[str],
    rename: Mapping[str, str] | None = None,
) -> pd.DataFrame:
    """Read a delimited file or a spreadsheet as text, so that "NA" stays a word and "007" an id.

    `columns` maps each column of interest to its spellings, and `rename` to the header that the
    user says it has. The header is the first row that has all the `required` ones. The index holds
    line numbers, for error messages.
    """
    source = file if isinstance(file, Source) else Source(file)
    path, rename = source.path, checked_mapping(rename, columns)
    needed = [*required, *rename]
    best: tuple[tuple[int, int], list[str], list[str]] = ((-1, 0), [], [])
    for rows in source.readings():
        for index, (_, cells) in enumerate(rows[:HEADER_LINES]):
            header = canonical(cells, columns, rename)
            if set(needed) <= set(header):
                # A platform may add an empty column under a header that fits better.
                filled = {at for _, row in rows[index + 1 :] for at, cell in enumerate(row) if cell}
                empty = {cell for at, cell in enumerate(cells) if at not in filled}
                header = canonical(cells, columns, rename, empty)
                named = zip(cells, header, strict=True)
                source.account.parts = {cell: name for cell, name in named if name}
                return frame(header, rows[index + 1 :], columns, path)
            fit = len(set(needed) & set(header)), len(header)
            best = max(best, (fit, header, cells), key=lambda each: each[0])
    missing = [name for name in needed if name not in best[1]]
    wanted = [rename.get(name, name) for name in missing]
    raise InputError(
        f"{path} has no column {listed(wanted)}. Its header reads: {listed(best[2])[:300]}. "
        f"Rename the column, or map it with the parameter columns, as in {missing[0]}=YOUR_HEADER."
    )


def canonical(
    cells: Sequence[str],
    columns: Mapping[str, Spellings],
    rename: Mapping[str, str],
    empty: Collection[str] = (),
) -> list[str]:
    """The header row under our names. A name that fits two columns is given to both.

    Any other column gets its `column_name`, unless that would lose what tells it from another.
    """
    ours = {cell: name for name, theirs in rename.items() for cell in fitting(cells, named=theirs)}
    for name in (name for name in columns if name not in rename):
        free = [cell for cell in cells if cell not in ours]
        free = [c for c in free if column_name(c) == name or column_name(c) not in columns]
        spellings = name.replace("_", " "), *columns[name]
        found = fitting((cell for cell in free if cell not in empty), spellings)
        ours |= dict.fromkeys(found or fitting(free, spellings), name)
    n_alike = Counter(letters(cell) for cell in set(cells))
    header = []
    for cell in cells:
        is_distinct = n_alike[letters(cell)] == 1 and not signs(cell)
        other = column_name(cell) if is_distinct else cell
        # A column that the user's choice displaces must not be taken for ours.
        header.append(ours.get(cell, f"other_{other}" if other in columns else other))
    return header


def frame(header: list[str], rows: Rows, columns: Collection[str], path: Path) -> pd.DataFrame:
    if not rows:
        raise InputError(f"{path} has a header but no rows. Check that it was saved whole.")
    if twice := [name for name in columns if header.count(name) > 1]:
        raise InputError(f"{path} has the column {listed(twice)} twice. Rename or remove one.")
    shapes = {_shape(row[0]) for _, row in rows}
    for line, row in rows:
        if any(row[len(header) :]):
            raise InputError(
                f"{path}, line {line}: {len(row)} cells under a header of {len(header)}. "
                "Put quotes around a cell that contains the separator."
            )
        if any("\n" in cell and _holds_rows(cell, len(header), shapes) for cell in row):
            raise InputError(
                f"{path}, line {line}: a quotation mark has swallowed several rows. "
                'Write a quotation mark inside a cell as "", within quotes.'
            )
    cells = [(row + [""] * len(header))[: len(header)] for _, row in rows]
    table = pd.DataFrame(cells, [line for line, _ in rows], header, dtype=str)
    return _with_distinct_headers(table.loc[:, table.columns != ""], path)


def _with_distinct_headers(table: pd.DataFrame, path: Path) -> pd.DataFrame:
    """A header that stands a second time becomes "NAME (2)"."""
    names, seen = [], Counter[str]()
    for place, name in enumerate(table.columns):
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
        if seen[name] > 1 and not table.iloc[:, place].equals(table.iloc[:, names.index(name)]):
            doubt(
                "two columns that differ are both headed {name}. That name means the first, and "
                "the other is read as {other}.",
                file=path.name,
                name=name,
                other=names[-1],
            )
    return table.set_axis(names, axis=1)


def _shape(cell: str) -> str:
    return re.sub(r"\d+", "0", cell)


def _holds_rows(cell: str, width: int, shapes: Collection[str]) -> bool:
    """Whether a cell's further lines are rows of the table, and not a second paragraph."""
    for separator in ",;":
        lines = [line.split(separator) for line in cell.split("\n")[1:] if line.strip()]
        # In writing, a space follows a comma.
        tight = sum(len(line) >= width > 1 and line[1][:1] != " " for line in lines)
        known = sum(len(line) >= width > 1 and _shape(line[0]) in shapes for line in lines)
        if max(tight, known) > len(lines) / 2:
            return True
    return False


def account_for_columns(source: Source, used: Collection[str], others: str = "unused") -> None:
    """After `read_table`: note which of its columns were used, and under which of our names."""
    parts = source.account.parts
    source.account.count("columns", ("used" if name in used else others for name in parts.values()))
    parts |= {header: others for header, name in parts.items() if name not in used}


def one_spelling(labels: pd.Series, file: str = "") -> pd.Series:
    """Labels that differ only in case are one label, as it was first spelt."""
    first = labels.groupby(labels.str.casefold(), sort=False).transform("first")
    if (changed := labels.notna() & (labels != first)).any():
        pairs = dict.fromkeys(zip(first[changed], labels[changed], strict=True))
        doubt(
            "{n} label(s) differ from another only in case, and are read as the same ({pairs}). "
            "If they are not the same, rename one.",
            file=file,
            n=len(pairs),
            pairs=[f"{kept} and {other}" for kept, other in pairs],
        )
    return first


def require_filled(table: pd.DataFrame, names: Collection[str], path: Path | str) -> None:
    for name in names:
        if (empty := table[name] == "").any():
            raise InputError(f"{path}, line {empty.idxmax()}: {name} is empty. Fill it in.")
