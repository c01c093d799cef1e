"""The results of Ibex and PCIbex, as the rows of one table."""

import re

from clozecortex.readers._workbooks import Rows

_COLUMN = re.compile(r"#\s*(\d+)\. (.*?)\.?\s*$")


def unescape_ibex(cell: str) -> str:
    """Ibex never quotes a cell, and tables that are made from its results keep its codes."""
    return cell.replace("%2C", ",").replace("%0A", "\n")


def ibex_rows(text: str) -> Rows:
    """Comments name the columns, anew for each kind of row. Here each name has one column."""
    names: list[str] = []
    records, people = {}, dict[tuple[str, ...], str]()
    for number, line in enumerate(text.split("\n"), 1):
        if named := _COLUMN.match(line):
            names = [*names[: int(named[1]) - 1], named[2]]
        elif line.strip() and not line.startswith("#"):
            cells = [unescape_ibex(cell).strip() for cell in line.split(",")]
            # The first two cells are the time of the submission and a hash of its address.
            person = people.setdefault(tuple(cells[:2]), f"submission {len(people) + 1}")
            logged = {n: c for n, c in zip(names, cells, strict=False) if c != "undefined"}
            records[number] = {"participant": person, **logged}
    header = list(dict.fromkeys(name for record in records.values() for name in record))
    rows = [(n, [record.get(name, "") for name in header]) for n, record in records.items()]
    return [(0, header), *rows]
