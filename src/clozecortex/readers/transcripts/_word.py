"""Word documents: the body's paragraphs and tables, with tracked changes accepted."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from lxml import etree

from clozecortex._io.errors import InputError
from clozecortex.readers._limits import open_archive
from clozecortex.readers._xml import parse_xml
from clozecortex.readers.transcripts._headers import role_of
from clozecortex.readers.transcripts._lines import ROLE, Line, cell_line, parse_line
from clozecortex.readers.transcripts._times import TIME

_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted or moved text, text boxes and formatting. Comments and headers are in other files.
_UNREAD = {"del", "moveFrom", "drawing", "pict", "AlternateContent", "pPr", "rPr"}


def word_lines(path: Path) -> list[Line]:
    # python-docx leaves tracked insertions out of a paragraph's text, so the XML is read directly.
    try:
        with open_archive(path) as archive:
            parts = [
                name for name in archive.namelist() if re.fullmatch(r"word/document\d*\.xml", name)
            ]
            lines = list(_lines(parse_xml(archive.read(parts[0]))))
    except InputError:
        raise
    except (IndexError, ValueError, etree.XMLSyntaxError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"{path} is not a whole Word document. Save it again as .docx.") from error
    return [replace(line, number=number) for number, line in enumerate(lines, 1)]


def _name(element: etree._Element) -> str:
    return etree.QName(element).localname if isinstance(element.tag, str) else ""


def _lines(element: etree._Element) -> Iterator[Line]:
    for child in element:
        if _name(child) == "p":
            lines = list(map(parse_line, _text(child).split("\n")))
            style = child.xpath("string(*[local-name()='pPr']/*[local-name()='pStyle']/@*)")
            # Nobody says a heading, but a label may be styled as one.
            found = lines[0].openings
            labelled = {"colon", "timed"} & set(found) or any(
                ROLE.fullmatch(opening.label) for opening in found.values()
            )
            heading = style.startswith(("Heading", "Title")) and not labelled
            yield from (replace(line, heading=heading and bool(line.whole)) for line in lines)
        elif _name(child) == "tbl":
            rows = [
                [_text(cell).strip() for cell in row.iterfind("{*}tc")]
                for row in child.iterfind("{*}tr")
            ]
            yield from _table_lines([row for row in rows if any(row)])
        elif _name(child) not in _UNREAD:
            yield from _lines(child)


def _text(element: etree._Element) -> str:
    name = _name(element)
    if name in _UNREAD or name in _CHARACTERS or name == "t":
        return element.text or "" if name == "t" else _CHARACTERS.get(name, "")
    return ("\n" if name == "tc" else "").join(map(_text, element))


def _headed(cells: list[str], role: str) -> int | None:
    found = [
        i for i, cell in enumerate(cells) if role_of(cell)[0] == role and len(cell.split()) <= 3
    ]
    short = not any(re.search(r"[?!]|\w\.$", cell) for cell in cells if len(cell) > 3)
    return min(found, key=lambda i: role_of(cells[i]), default=None) if short else None


def _table_lines(rows: list[list[str]]) -> Iterator[Line]:
    """Rows as turns. Columns are known by their headers, or else by what they hold."""
    width = max(map(len, rows), default=0)
    speaker = speech = None
    if rows:
        speaker, speech = (_headed(rows[0], role) for role in ("speaker", "word"))
        # "Name" may be a cover's field, and "Participant" the first turn's label.
        if speech is None and (
            speaker is None or rows[0][speaker].lower() not in ("speaker", "who")
        ):
            speaker = None
        else:
            yield Line(" ".join(rows.pop(0)), heading=True)
    columns = [[row[i] for row in rows if len(row) == width and row[i]] for i in range(width)]
    timed = [
        i
        for i, cells in enumerate(columns)
        if cells and all(re.match(rf"\W?{TIME}", c) for c in cells)
    ]
    worded = [
        i
        for i, cells in enumerate(columns)
        if i not in timed and not all(c.strip(".").isdigit() for c in cells)
    ]
    if speaker is None and len(worded) > 1:
        speaker = worded[0]
    if speech is None:
        speech = max(
            (i for i in worded if i != speaker), key=lambda i: sum(map(len, columns[i])), default=0
        )
    for row in rows:
        if speaker is None or len(row) < width:
            yield from map(
                parse_line, (row[speech] if len(row) == width else " ".join(row)).split("\n")
            )
        else:
            yield cell_line(row[speaker], row[speech], row[timed[0]] if timed else "")
