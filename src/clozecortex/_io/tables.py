"""Tables of text: their cells, labels and numbers."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from clozecortex._io.doubts import Shareable, doubt
from clozecortex._io.errors import InputError, listed
from clozecortex._io.headers import canonical, checked_mapping, required_header
from clozecortex._io.source import HEADER_LINES, Source
from clozecortex._io.workbooks import Rows

_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none"}


def read_table(
    file: Path | Source,
    columns: Mapping[str, Sequence[str]],
    required: Collection[str],
    rename: Mapping[str, str] | None = None,
) -> pd.DataFrame:
    """Read a delimited file or a spreadsheet as text, so that "NA" stays a word and "007" an id.

    `columns` maps each column of interest to its synonyms, and `rename` to the header that the user
    says it has. The header is the first row that has all the `required` ones. The index holds line
    numbers, for error messages.
    """
    source = file if isinstance(file, Source) else Source(file)
    path, rename = source.path, checked_mapping(rename, columns)
    needed = [*required, *rename]
    best: tuple[tuple[int, int], list[str], list[str]] = ((-1, 0), [], [])
    for rows in source.readings():
        for index, (_, cells) in enumerate(rows[:HEADER_LINES]):
            header = canonical(cells, columns, rename)
            if set(needed) <= set(header):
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
    return with_distinct_headers(table.loc[:, table.columns != ""], path)


def with_distinct_headers(table: pd.DataFrame, path: Path) -> pd.DataFrame:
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


def is_missing(cells: pd.Series) -> pd.Series:
    return cells.str.lower().isin(_MISSING)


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


def looks_numeric(cells: pd.Series) -> pd.Series:
    return cells.str.fullmatch(r"[-+−]?[.,]?\d[\d., ]*(?:[eE][-+−]?\d+)?")


def numbers(cells: pd.Series, path: Path | str) -> pd.Series:
    """A column as floats. Decimal commas are read, and the usual marks for "missing" are NaN."""
    present = ~is_missing(cells)
    plain = cells.where(present, "").str.normalize("NFKC").str.replace("−", "-")
    # "1,200" is a decimal only if the column's other cells show that it has decimal commas.
    grouped = {mark: plain.str.fullmatch(rf"-?[1-9]\d{{0,2}}\{mark}\d{{3}}") for mark in ",."}
    commas = (plain.str.fullmatch(r"-?[\d. ]*,\d+") & ~grouped[","]).any()
    unclear = grouped["." if commas else ","] | _thousands_among_whole(plain, grouped["."])
    if unclear.any():
        raise InputError(
            f"{path}, line {unclear.idxmax()}: {cells.name} is '{cells[unclear.idxmax()]}', which "
            "may be thousands or a decimal. Write numbers with a decimal point and no thousands "
            "mark."
        )
    plain = plain.mask(plain.str.fullmatch(r"-?\d{1,3}(,\d{3})+\.\d+"), plain.str.replace(",", ""))
    plain = plain.mask(plain.str.fullmatch(r"-?\d{1,3}(\.\d{3})+,\d+"), plain.str.replace(".", ""))
    plain = plain.mask(
        plain.str.fullmatch(r"-?\d{1,3}( \d{3})+([.,]\d+)?"), plain.str.replace(" ", "")
    )
    values = pd.to_numeric(plain.str.replace(",", "."), errors="coerce")
    if (bad := present & ~np.isfinite(values.astype(float))).any():
        line = bad.idxmax()
        raise InputError(
            f"{path}, line {line}: {cells.name} is '{cells[line]}', which is not a number. "
            "Correct it, or leave the cell empty."
        )
    return values.astype(float)


def _thousands_among_whole(plain: pd.Series, grouped: pd.Series) -> pd.Series:
    """Marks 1.250 where the other cells are whole numbers, and nearer to 1250 than to 1.25."""
    whole = plain.str.fullmatch(r"-?\d+")
    if not whole.any() or not grouped.any() or not (whole | grouped | (plain == "")).all():
        return pd.Series(False, plain.index)
    sizes = pd.to_numeric(plain.where(plain != "")).abs()
    return grouped & (sizes[whole & (sizes > 0)].median() > sizes[grouped].min() * 1000**0.5)


def yes_or_no(cells: pd.Series, path: Path) -> pd.Series:
    """A column as booleans. An empty cell is no."""
    yes = cells.str.lower().isin(["yes", "y", "true", "1", "x"])
    if (bad := ~yes & ~cells.str.lower().isin(["no", "n", "false", "0", ""])).any():
        raise InputError(f"{path}, line {bad.idxmax()}: {cells.name} must be yes or no.")
    return yes


def numeric_columns(table: pd.DataFrame, names: Sequence[str], source: str) -> pd.DataFrame:
    """The named columns as numbers, for a regression. One that holds words becomes indicators.

    A column that is blank throughout is refused, and one with some blanks is warned of.
    """
    columns = [pd.DataFrame(index=table.index)]
    for wanted in names:
        name = required_header(table.columns, wanted, source)
        cells = table[name].mask(is_missing(table[name]))
        is_numeric = looks_numeric(cells).sum() > cells.count() / 2
        if is_numeric:
            cells = numbers(cells.fillna(""), source)
        else:
            # Among words, as for medication, "none" is an answer.
            cells = one_spelling(cells.mask(table[name].str.lower() == "none", table[name]))
        _check_covariate(cells, Shareable(f"In {source}, the covariate '{wanted}'"))
        if is_numeric:
            columns.append(cells.to_frame())
        else:
            levels = pd.get_dummies(cells.str.casefold(), prefix=name, drop_first=True, dtype=float)
            levels.loc[cells.isna().to_numpy()] = np.nan
            columns.append(levels)
    return pd.concat(columns, axis=1)


def _check_covariate(cells: pd.Series, what: Shareable) -> None:
    n_blank = cells.isna().sum()
    if n_blank == len(cells):
        raise InputError(f"{what} is blank for everyone. Fill it in, or remove it from covariates.")
    if cells.nunique() == 1 and n_blank:
        raise InputError(
            f"{what} is '{cells.dropna().iloc[0]}' or blank, so it can adjust for nothing. Fill in "
            "the blanks, or remove it from covariates."
        )
    if cells.nunique() == 1:
        doubt("{what} is the same for everyone, so it adjusts for nothing.", what=what)
    if n_blank:
        doubt(
            "{what} is blank in {n_blank} of {n} rows, which the tests that adjust for it leave "
            "out.",
            what=what,
            n_blank=n_blank,
            n=len(cells),
        )


def require_filled(table: pd.DataFrame, names: Collection[str], path: Path) -> None:
    for name in names:
        if (empty := table[name] == "").any():
            raise InputError(f"{path}, line {empty.idxmax()}: {name} is empty. Fill it in.")
