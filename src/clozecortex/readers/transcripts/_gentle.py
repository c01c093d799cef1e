"""The output of Gentle, the forced aligner: align.csv, and the fuller align.json."""

import math
import re
from dataclasses import replace
from typing import Any

from clozecortex.readers._workbooks import Rows
from clozecortex.text import Segment

# Gentle splits "hundred-yard" and "3.5" at these, which the written text has as one word.
_JOINERS = set("-.,:/&'’")


def gentle_rows(rows: Rows) -> list[Segment] | None:
    """Rows of word, aligned word, onset, offset with no header; None for any other table."""
    try:
        segments = [
            Segment(word, "", float(onset or "nan"), float(offset or "nan"), line=line)
            for line, (word, _, onset, offset) in rows
        ]
    except ValueError:
        return None
    aligned = sum(row[1] in ("<unk>", "", row[0].lower().replace("’", "'")) for _, row in rows)
    timed = any(not math.isnan(segment.onset) for segment in segments)
    return segments if timed and aligned >= len(rows) / 2 else None


def restored_words(transcript: str, entries: list[dict[str, Any]]) -> list[Segment]:
    """align.json's words, with their phones, and with punctuation restored from its transcript."""
    segments: list[Segment] = []
    end = 0
    # Gentle also lists what it heard but the transcript lacks; that has no place in the text.
    for entry in (entry for entry in entries if "startOffset" in entry):
        between, end = transcript[end : entry["startOffset"]], entry["endOffset"]
        if transcript[entry["startOffset"] : end] != entry["word"]:
            raise ValueError(f"word {len(segments) + 1} is not at its place in the transcript")
        phones = " ".join(
            f"{phone['phone'].partition('_')[0]}:{phone['duration']}"
            for phone in entry.get("phones", [])
        )
        onset, offset = (float(entry.get(name, math.nan)) for name in ("start", "end"))
        if segments and between in _JOINERS:
            last = segments.pop()
            both = f"{last.phones} {phones}" if last.phones and phones else ""
            onset = onset if math.isnan(last.onset) else last.onset
            segments.append(
                Segment(last.text + between + entry["word"], "", onset, offset, phones=both)
            )
            continue
        # What follows the last space opens this word; the rest closes the one before.
        opening = re.search(r"(?<=\s)\S*$", between if segments else f" {between}")
        cut = len(between) - len(opening[0]) if opening else len(between)
        if segments:
            segments[-1] = _closed(segments[-1], between[:cut])
        segments.append(Segment(between[cut:] + entry["word"], "", onset, offset, phones=phones))
    return [*segments[:-1], _closed(segments[-1], transcript[end:])] if segments else []


def _closed(segment: Segment, ending: str) -> Segment:
    return replace(segment, text=(segment.text + ending).rstrip())
