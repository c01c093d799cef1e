"""Wide exports, with a row a person: Mechanical Turk, Qualtrics, and forms such as Google's."""

import json
import re
from collections import Counter
from collections.abc import Collection, Sequence

import pandas as pd

from clozecortex._io.errors import InputError
from clozecortex.readers._account import Account
from clozecortex.readers._source import Source
from clozecortex.readers._workbooks import Rows
from clozecortex.readers.surveys._wording import BLANK, Key, item_key, key_of

_COLUMNS = ["participant", "submission", "void", "item", "prompt", "response", "word"]
_LOOPED = re.compile(r"\d+_(.+)")
_TIMER = re.compile(r"(First|Last) Click|Page Submit|Click Count")
_GRADING = re.compile(r"\[(?:Score|Feedback)\]$|^(?:Points|Feedback) - ")  # of a quiz
# A status by name or by number; 0, 4 and 16 are true responses.
_VOID = r"Preview|Test|Spam|^(?:1|2|8|9|12|17)$"
_IDENTIFYING = re.compile(r"(response|assignment|worker) ?id|startdate|timestamp", re.IGNORECASE)
_QUALTRICS = {"startdate", "responseid", "progress", "recordeddate"}
_HEADER_LINES = 10
_Found = list[tuple[object, ...]]


def export_header(source: Source, items: pd.DataFrame | None) -> tuple[str, Rows] | None:
    """The platform, and the rows from the header on; None if the file is no wide export."""
    known = set() if items is None else set(items["key"])
    found = (_header_in(rows, known) for rows in source.readings())
    # Under the wrong separator, a whole header is one cell.
    return max(filter(None, found), key=lambda each: len(each[1][0][1]), default=None)


def _header_in(rows: Rows, known: Collection[Key]) -> tuple[str, Rows] | None:
    def is_prompt(cell: str) -> bool:
        return bool(BLANK.search(cell)) or bool(known and key_of(cell) in known)

    width = max((len(cells) for _, cells in rows[: _HEADER_LINES * 2]), default=0)
    for index, (_, header) in enumerate(rows[:_HEADER_LINES]):
        names = {cell.casefold() for cell in header}
        if any(name.startswith("answer.") for name in names) and len(header) > 1:
            return "Mechanical Turk", rows[index:]
        asked = [n for n, cell in enumerate(header) if is_prompt(cell)]
        if len(names & _QUALTRICS) > 1 and not asked:
            return "Qualtrics", rows[index:]
        if asked and len(header) == width:
            # In a long table, a prompt has other prompts under it. Here it has answers.
            below = [cells for _, cells in rows[index + 1 : index + 30] if len(cells) == width]
            answers = [cells[n] for cells in below for n in asked if cells[n]]
            short = [cell for cell in answers if len(cell.split()) < 4 and not is_prompt(cell)]
            return ("form", rows[index:]) if len(short) > 0.8 * len(answers) > 0 else None
    return None


def read_export(source: Source, items: pd.DataFrame | None) -> pd.DataFrame | None:
    """A row for each person and prompt; None if the file is no wide export.

    People are named by their row, so that no worker's id is carried into the results.
    """
    if not (export := export_header(source, items)):
        return None
    platform, ((_, header), *rows) = export
    account = source.account
    account.format = f"{platform} export"
    if platform == "Mechanical Turk":
        found = _mechanical_turk(header, rows, account)
    else:
        texts = header if platform == "form" else rows.pop(0)[1] if rows else []
        found = _survey(header, texts, rows, items, account)
    if not found:
        raise InputError(
            f"No cloze question with answers was found in {source.path}. Mechanical Turk needs "
            "Input.NAME beside Answer.NAME. In a survey, each question needs a blank (___) or a "
            "loop, or its prompt among `items`."
        )
    return pd.DataFrame(found, columns=_COLUMNS)


def _who(number: int, header: Sequence[str], cells: Sequence[str]) -> tuple[str, object]:
    """The row's name, and what it shares with a copy of it and with no other row."""
    named = zip(header, cells, strict=False)
    identified = any(cell and _IDENTIFYING.fullmatch(name) for name, cell in named)
    return f"row {number}", hash(tuple(cells)) if identified else number


def _task_answers(cell: str, line: int, account: Account) -> dict[str, str]:
    """Mechanical Turk's newer forms keep all of a worker's answers in one cell of JSON."""
    try:
        parts = json.loads(cell or "[]")
        return {
            f"answer.{name.casefold()}": str(answer).strip()
            for part in (parts if isinstance(parts, list) else [parts])
            for name, answer in part.items()
            if isinstance(answer, str | int | float)
        }
    except (ValueError, AttributeError, RecursionError) as error:
        raise InputError(
            f"{account.name}, line {line}: Answer.taskAnswers is not whole JSON. Export it again."
        ) from error


def _partner(name: str, others: Sequence[str]) -> str:
    """Input.sentence2 goes with Answer.word2, if no other has that number."""
    alike = [other for other in others if re.findall(r"\d+", other) == re.findall(r"\d+", name)]
    return alike[0] if len(alike) == 1 else ""


def _mechanical_turk(header: list[str], rows: Rows, account: Account) -> _Found:
    names = [name.casefold() for name in header]
    records = [dict(zip(names, cells, strict=False)) for _, cells in rows]
    for (line, _), record in zip(rows, records, strict=True):
        record |= _task_answers(record.pop("answer.taskanswers", ""), line, account)
    keys = list(dict.fromkeys(key for record in records for key in record))
    answers = [key for key in keys if key.startswith("answer.")]
    pairs = {key: f"input.{key[7:]}" for key in answers if f"input.{key[7:]}" in keys}
    if not pairs:
        prompts = [k for k in keys if k.startswith("input.") and " " in records[0].get(k, "")]
        pairs = {
            answer: prompt
            for prompt in prompts
            if _partner(prompt, prompts) and (answer := _partner(prompt, answers))
        }
    named = [key for key in keys if re.match(r"input\.(?:target|critical)", key)]
    targets = {prompt: _partner(prompt, named) for prompt in pairs.values()}
    kinds = dict.fromkeys([*pairs, "answer.taskanswers"], "answers")
    kinds |= dict.fromkeys(pairs.values(), "prompts") | {"assignmentstatus": "status"}
    kinds |= dict.fromkeys(targets.values(), "targets")
    account.assign("columns", {name: kinds.get(name.casefold(), "unused") for name in header})
    account.count("rows", ["header", *["answers"] * len(rows)])
    return [
        (*who, rejected, f"{row[prompt]}\n{word}", row[prompt], response, word)
        for number, (row, (_, cells)) in enumerate(zip(records, rows, strict=True), 1)
        for who in [_who(number, names, cells)]
        for rejected in [row.get("assignmentstatus", "").casefold() == "rejected"]
        for answer, prompt in pairs.items()
        if row.get(prompt)
        # An empty field is written as {}.
        for response, word in [
            (row.get(answer, "").replace("{}", ""), row.get(targets[prompt], ""))
        ]
    ]


def _questions(header: list[str], texts: list[str], items: pd.DataFrame | None) -> dict[int, str]:
    # A looped question is headed "its own field - the text that all share".
    prompts = {
        column: text.partition(" - ")[0] if _LOOPED.fullmatch(header[column]) else text
        for column, text in enumerate(texts[: len(header)])
        if not _TIMER.search(header[column]) and not _GRADING.search(text)
    }
    loops = {c: match[1] for c in prompts if (match := _LOOPED.fullmatch(header[c]))}
    longest = Counter(loops.values()).most_common(1)
    asked = [c for c, prompt in prompts.items() if BLANK.search(prompt) and c not in loops]
    asked += [c for c, name in loops.items() if name == longest[0][0] or BLANK.search(prompts[c])]
    if items is not None:
        known = set(items["key"])
        listed = {c: item_key(key_of(prompt), known) for c, prompt in prompts.items()}
        # Beside questions with blanks, a short one may match an item by chance.
        asked += [c for c, key in listed.items() if key in known and (not asked or len(key) > 2)]
    return {column: prompts[column] for column in sorted(set(asked))}


def _survey(
    header: list[str], texts: list[str], rows: Rows, items: pd.DataFrame | None, account: Account
) -> _Found:
    asked = _questions(header, texts, items)
    people = [
        # -99 is a question that was seen and not answered.
        [cell if cell != "-99" else "" for cell in cells] + [""] * len(header)
        for _, cells in rows
        if not re.match(r"""\{\s*["']ImportId""", cells[0])
    ]
    # A question about the person may have a blank too.
    others = [
        column
        for column, prompt in asked.items()
        for given in [[cells[column] for cells in people if cells[column]]]
        if re.search(r"[:?]\s*$", BLANK.split(prompt)[0])
        or sum(bool(re.fullmatch(r"[\d.,]+", cell)) for cell in given) > 0.8 * len(given) > 0
    ]
    known = set() if items is None else set(items["key"])
    others = [column for column in others if key_of(asked[column]) not in known]
    if others and len(others) <= len(asked) / 2 and not _word_by_word(list(asked.values())):
        names = ", ".join(header[column][:40] for column in others)
        account.doubt(
            "the question {names} seems to ask about the person, and is not read as a cloze item.",
            names=names,
        )
        asked = {column: prompt for column, prompt in asked.items() if column not in others}
    status = header.index("Status") if "Status" in header else None
    kinds = dict.fromkeys(asked, "answers") | {status: "status"}
    account.count("columns", (kinds.get(column, "unused") for column in range(len(header))))
    n_headers = 1 + (texts is not header) + len(rows) - len(people)
    account.count("rows", ["header"] * n_headers + ["answers"] * len(people))
    answered = pd.Series([sum(bool(cells[c]) for c in asked) for cells in people])
    # Where each person was shown only some of the questions, an empty cell was not skipped.
    all_shown = answered.median() >= len(asked) / 2
    return [
        (*who, void, column, prompt, cells[column], "")
        for number, cells in enumerate(people, 1)
        for who in [_who(number, header, cells)]
        for void in [status is not None and bool(re.search(_VOID, cells[status]))]
        for column, prompt in asked.items()
        if cells[column] or all_shown or not answered[number - 1]
    ]


def _word_by_word(prompts: Sequence[str]) -> bool:
    """Then a prompt may well end in a question mark, and the next word be a number."""
    keys = set(map(key_of, prompts))
    return sum(key[:-1] in keys for key in keys) > len(keys) / 2
