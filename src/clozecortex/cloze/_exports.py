"""Wide exports, with a row a person: Mechanical Turk's batch results, and Qualtrics."""

import re
from collections import Counter
from pathlib import Path

import pandas as pd

from clozecortex._io.errors import InputError
from clozecortex._io.tables import readings
from clozecortex._io.workbooks import Rows
from clozecortex.cloze._prompts import BLANK, key_of

_COLUMNS = ["participant", "submission", "void", "item", "prompt", "response"]
_LOOPED = re.compile(r"\d+_(.+)")
_TIMER = re.compile(r"(First|Last) Click|Page Submit|Click Count")
# A status by name or by number; 0, 4 and 16 are true responses.
_VOID = r"Preview|Test|Spam|^(?:1|2|8|9|12|17)$"
_IDENTIFYING = re.compile(r"(response|assignment|worker)id|startdate", re.IGNORECASE)
_HEADER_LINES = 10


def read_export(path: Path, items: pd.DataFrame | None) -> pd.DataFrame | None:
    """A row for each person and prompt; None if the file is neither kind of export.

    People are named by their row, so that no worker's id is carried into the results.
    """
    for rows in readings(path):
        for index, (_, header) in enumerate(rows[:_HEADER_LINES]):
            names = {cell.casefold() for cell in header}
            if any(name.startswith("answer.") for name in names) and len(header) > 1:
                found = _mechanical_turk(header, rows[index + 1 :])
            elif len(names & {"startdate", "responseid", "progress", "recordeddate"}) > 1:
                found = _qualtrics(header, rows[index + 1 :], items)
            else:
                continue
            if not found:
                raise InputError(
                    f"No cloze question with answers was found in {path}. Mechanical Turk needs "
                    "Input.NAME beside Answer.NAME. In Qualtrics, each question needs a blank "
                    "(___) or a loop, or its prompt among `items`."
                )
            return pd.DataFrame(found, columns=_COLUMNS)
    return None


def _who(number: int, header: list[str], cells: list[str]) -> tuple[str, object]:
    """The row's name, and what it shares with a copy of it and with no other row."""
    named = zip(header, cells, strict=False)
    identified = any(cell and _IDENTIFYING.fullmatch(name) for name, cell in named)
    return f"row {number}", hash(tuple(cells)) if identified else number


def _mechanical_turk(header: list[str], rows: Rows) -> list[tuple[object, ...]]:
    header = [name.casefold() for name in header]
    asked = [
        name[7:] for name in header if name.startswith("answer.") and f"input.{name[7:]}" in header
    ]
    found: list[tuple[object, ...]] = []
    for number, (_, cells) in enumerate(rows, 1):
        row = dict(zip(header, cells, strict=False))
        rejected = row.get("assignmentstatus", "").casefold() == "rejected"
        for name in asked:
            prompt, response = row.get(f"input.{name}", ""), row.get(f"answer.{name}", "")
            if prompt:
                answer = response.replace("{}", "")  # which is how an empty field is written
                found.append((*_who(number, header, cells), rejected, prompt, prompt, answer))
    return found


def _qualtrics(
    header: list[str], rows: Rows, items: pd.DataFrame | None
) -> list[tuple[object, ...]]:
    texts = dict(enumerate(rows[0][1][: len(header)])) if rows else {}
    # A looped question is headed "its own field - the text that all share".
    prompts = {
        column: text.partition(" - ")[0] if _LOOPED.fullmatch(header[column]) else text
        for column, text in texts.items()
        if not _TIMER.search(header[column])
    }
    loops = {c: match[1] for c in prompts if (match := _LOOPED.fullmatch(header[c]))}
    longest = Counter(loops.values()).most_common(1)
    asked = [c for c, prompt in prompts.items() if BLANK.search(prompt) and c not in loops]
    asked += [c for c, name in loops.items() if name == longest[0][0] or BLANK.search(prompts[c])]
    if items is not None and not asked:
        asked = [c for c, prompt in prompts.items() if key_of(prompt) in set(items["key"])]
    people = [
        # -99 is a question that was seen and not answered.
        [cell * (cell != "-99") for cell in cells] + [""] * len(header)
        for _, cells in rows[1:]
        if not cells[0].startswith('{"ImportId"')
    ]
    status = header.index("Status") if "Status" in header else None
    answered = pd.Series([sum(bool(cells[c]) for c in asked) for cells in people])
    # Where each person was shown only some of the questions, an empty cell was not skipped.
    all_shown = answered.median() >= len(asked) / 2
    return [
        (*who, void, column, prompts[column], cells[column])
        for number, cells in enumerate(people, 1)
        for who in [_who(number, header, cells)]
        for void in [status is not None and bool(re.search(_VOID, cells[status]))]
        for column in sorted(asked)
        if cells[column] or all_shown or not answered[number - 1]
    ]
