"""Telling which of our readers a file is for, where the user has not said."""

from collections.abc import Mapping
from pathlib import Path

from clozecortex.readers._source import HEADER_LINES, Source
from clozecortex.readers._tables import canonical
from clozecortex.readers.surveys._exports import export_header
from clozecortex.readers.surveys._trials import COLUMNS
from clozecortex.readers.transcripts._formats import format_of


def kind_of_table(source: Source, columns: Mapping[str, str], items: Path | None) -> str:
    """Either "cloze" or "study"; or nothing, for a transcript."""
    if items or source.is_ibex or "response" in columns:
        return "cloze"
    if (kind := format_of(source)) not in ("table", "plain text"):
        return ""
    for rows in source.readings():
        for _, cells in rows[:HEADER_LINES]:
            names = set(canonical(cells, COLUMNS | {"bold": ("bold file",)}, {}))
            if len(cells) > 3 and "bold" in names | set(columns):
                return "study"
            if "response" in names and names & {"text", "word"} and "speaker" not in names:
                return "cloze"
    return "cloze" if kind == "table" and export_header(source, None) else ""
