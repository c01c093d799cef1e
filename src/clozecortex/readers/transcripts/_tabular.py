"""Transcripts in a table, with a row a turn or a row a word, with a header or with none."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

import pandas as pd

from clozecortex._io.doubts import at_lines
from clozecortex._io.errors import InputError, listed
from clozecortex.readers._account import Account
from clozecortex.readers._columns import checked_mapping, find_column, fitting, header_words
from clozecortex.readers._source import HEADER_LINES, Source
from clozecortex.readers._tables import frame
from clozecortex.readers._workbooks import Rows
from clozecortex.readers.transcripts import _roles as columns
from clozecortex.readers.transcripts._headers import per_second, role_of
from clozecortex.readers.transcripts._labels import labels_in_speech
from clozecortex.readers.transcripts._options import Options
from clozecortex.readers.transcripts._tiers import spoken_tiers
from clozecortex.readers.transcripts._times import (
    SPAN,
    column_seconds,
    grouped_by_speaker,
    in_order,
    in_seconds,
    is_time,
    states_unit,
    steps_back,
)
from clozecortex.text import Segment

_MOST_UNNAMED = 100  # columns, where no header says what they are
_KINDS = {"word": "speech", "speaker": "speaker", "text_id": "text id"}
Found = tuple[
    list[str], Rows, int
]  # a header, the rows under it, and the number of rows above them


def find_tables(source: Source, options: Options, surely: bool) -> list[Found]:
    """The file's tables, of which only a workbook has several.

    Unless it `surely` is a table, the evidence must be good: prose has commas too.
    """
    given = checked_mapping(options.columns, columns.ROLES)
    for finder in _under_known_header, _by_content:
        found = [each for rows in source.readings() if (each := finder(rows, given, surely))]
        if found:
            return found if source.is_workbook else [max(found, key=_fit)]
    return []


def _fit(found: Found) -> tuple[int, float, int]:
    header, rows, _ = found
    alike = sum(len(row) == len(header) for _, row in rows) / max(len(rows), 1)
    return len(header) > 1, alike, len(header)


def _is_header(cells: list[str]) -> bool:
    """Whether most of the cells are short, and none is a time, a sentence or several cells."""
    wrong = (is_time(cell) or re.search(r"[\t;|]|\w\w [a-z]+[.!]$", cell) for cell in cells)
    unlike = sum(len(cell.split()) > 6 or cell.endswith("?") for cell in cells)
    return not any(wrong) and unlike <= len(cells) / 5


def _under_known_header(rows: Rows, given: Mapping[str, str], surely: bool) -> Found | None:
    width = Counter(len(row) for _, row in rows).most_common(1)[0][0] if rows else 0
    best: tuple[int, Found | None] = 0, None
    for index, (_, cells) in enumerate(rows[:HEADER_LINES]):
        named = {role for role, name in given.items() if fitting(cells, named=name)}
        roles = {role_of(cell)[0] for cell in cells if len(cell) < 60} - {""}
        roles |= named
        # Markdown rules off its header.
        body = [each for each in rows[index + 1 :] if not re.fullmatch("[-: ]*", "".join(each[1]))]
        regular = len(cells) == width > 1 and sum(len(r) == width for _, r in body) > len(body) / 2
        usable = (surely or (regular and len(roles) > 1)) and _is_header(cells)
        complete = named == set(given) or not surely
        # A title such as "Transcript" has fewer roles, or fewer cells, than the header under it.
        score = 2 * len(roles) + (sum(map(bool, cells)) > 1)
        if "word" in roles and usable and complete and score > best[0]:
            best = score, (cells, body, index + 1)
        if best[0] > 4 or (best[1] and index > 5 + best[1][2]):
            break
    return best[1]


def _by_content(rows: Rows, given: Mapping[str, str], surely: bool) -> Found | None:
    """Rows of one width, with a column of times, or under a header that has speakers."""
    widths = Counter(len(row) for _, row in rows)
    width = widths.most_common(1)[0][0] if rows else 0
    first = next((n for n, (_, row) in enumerate(rows) if sum(map(bool, row)) > 1), 0)
    body = rows[first:]
    if not 2 <= width <= _MOST_UNNAMED or sum(len(row) == width for _, row in body) < 0.9 * len(
        body
    ):
        return None
    if (width := max(len(row) for _, row in body)) > _MOST_UNNAMED:
        return None
    numbered = [f"{columns.NO_HEADER}{n}" for n in range(1, width + 1)]
    table = pd.DataFrame([[*row, *[""] * (width - len(row))] for _, row in body], columns=numbered)
    timed = any(columns.unnamed_time(table[name]) for name in table)
    cells = body[0][1]
    recurs = any(
        cell and (table[n] == cell).sum() > 1 for n, cell in zip(table, cells, strict=False)
    )
    headed = len(body) > 2 and _is_header(cells) and not recurs
    headed &= timed or all(len(cell.split()) <= 3 and cell[-1:] != "." for cell in cells)
    spoken = surely and (recurs or any(map(columns.takes_turns, map(table[1:].get, table))))
    complete = all(fitting(cells if headed else numbered, named=name) for name in given.values())
    if not (timed or spoken) or (surely and not complete):
        return None
    return (cells, body[1:], first + 1) if headed else (numbered, body, first)


def read_tables(source: Source, found: list[Found], options: Options) -> list[Segment]:
    account = source.account
    if not found:
        wanted = listed(checked_mapping(options.columns, columns.ROLES).values()) or "of speech"
        top = max((rows[0][1] for rows in source.readings() if rows), key=len, default=[])
        raise InputError(
            f"{source.path} has no column {wanted}. Its first row reads: {listed(top)[:300]}. Name "
            "the column with the parameter columns, as in word=YOUR_HEADER."
        )
    if source.is_workbook:
        n_unused = sum(map(bool, source.sheets.values())) - len(found)
        account.count("sheets", ["speech"] * len(found) + ["unused"] * n_unused)
        if n_unused:
            account.doubt("{n} sheet(s) have no column of speech, and are unused.", n=n_unused)
    segments = []
    for header, rows, n_above in found:
        said = _read(_frame(header, rows, source), options, account)
        account.count("rows", ["header"] * n_above)
        if len(found) > 1:
            sheet = next(k for k, own in source.sheets.items() if any(r is rows[0] for r in own))
            said = [replace(s, text_id=f"{sheet}_{s.text_id}".rstrip("_")) for s in said]
        segments += said
    return segments


def _frame(header: list[str], rows: Rows, source: Source) -> pd.DataFrame:
    known = [cell for cell in header if role_of(cell)[0] == "word"]
    names = [cell or f"unnamed {n}" for n, cell in enumerate(header, 1)]
    table = frame(names, rows, known, source.path)
    return table.loc[:, [bool(cell) for cell in header] | (table.to_numpy() != "").any(axis=0)]


def _read(table: pd.DataFrame, options: Options, account: Account) -> list[Segment]:
    given = checked_mapping(options.columns, columns.ROLES)
    given = {
        role: header for role, name in given.items() if (header := find_column(table, named=name))
    }
    found = columns.columns_of(table, given, options, account)
    speech = table[found["word"]]
    if "duration" in found:
        speech = speech.replace("n/a", "")  # how BIDS marks an event that is no word
    account.count("rows", speech.map(lambda cell: "speech" if cell else "unused"))
    onset, offset, stated = _times(table, found, account)
    restarts = pd.Series(False, table.index)
    restarts.iloc[steps_back(onset.tolist())] = True
    speakers = table[found["speaker"]] if "speaker" in found else pd.Series("", table.index)
    kinds = [name for name in table if name not in found.values() and _names_tiers(table[name])]
    tiered = kinds or not columns.takes_turns(speakers)
    naming = columns.texts_of(table.drop(columns=kinds), found, restarts & (not kinds))
    # In a spreadsheet, a name is often given only where it changes.
    names = columns.filled_down(table[naming])
    text_ids = pd.Series(["_".join(row) for row in names.to_numpy()], table.index)
    speakers = speakers.mask(speakers == "").groupby(text_ids).ffill().fillna("").str.rstrip(": ")
    text_ids = text_ids if text_ids.nunique() > 1 else pd.Series("", table.index)
    parts = dict.fromkeys(table, "unused") | dict.fromkeys(naming, "text id")
    parts |= dict.fromkeys(kinds, "tier") | {h: _KINDS.get(r, "time") for r, h in found.items()}
    account.assign("columns", parts)
    columns.object_to_unused(table[[n for n in table if parts[n] == "unused"]], found, account)
    levels = table[kinds[0]] if kinds else pd.Series("", table.index)
    rows = zip(speech, speakers, onset, offset, text_ids, table.index, strict=True)
    segments = [
        Segment(said, who, a, b, text_id=name, line=line) for said, who, a, b, name, line in rows
    ]
    segments = segments if stated else in_seconds(segments, account)
    texts: dict[str, list[tuple[str, Segment]]] = {}
    for level, segment in zip(levels, segments, strict=True):
        if segment.text:
            texts.setdefault(segment.text_id, []).append((level, segment))
    said = [s for own in texts.values() for s in _ordered(own, bool(tiered), options, account)]
    return said if "speaker" in found else labels_in_speech(said, options, account)


def _names_tiers(cells: pd.Series) -> bool:
    """As in an aligner's table, which lists the words and then their phones."""
    names = {word.rstrip("s") for cell in cells.unique()[:50] for word in header_words(cell)}
    return "word" in names and bool(names & {"phone", "phoneme", "syllable"}) and len(names) < 9


def _times(
    table: pd.DataFrame, found: Mapping[str, str], account: Account
) -> tuple[pd.Series, pd.Series, bool]:
    """The starts and the ends, and whether the file states their unit."""
    cells = {role: table[found[role]] for role in columns.ROLES[3:] if role in found}
    if "onset" in cells:
        spans = cells["onset"].str.extract(rf"^{SPAN.pattern}$")
        if spans[0].notna().any():
            cells.setdefault("offset", spans[1].fillna("").rename(found["onset"]))
            cells["onset"] = spans[0].fillna(cells["onset"]).rename(found["onset"])
    units = {role: per_second(str(column.name)) for role, column in cells.items()}
    # A unit that is given once holds for the other columns too.
    usual = next(filter(None, units.values()), None)
    onset, offset, duration = (
        column_seconds(cells[role], units[role] or usual or 1, account)
        if role in cells
        else pd.Series(float("nan"), table.index)
        for role in columns.ROLES[3:]
    )
    clocks = any(column.map(states_unit).mean() > 0.5 for column in cells.values())
    return onset, offset.fillna(onset + duration), bool(usual) or clocks


def _in_turn(segments: list[Segment], account: Account) -> list[Segment]:
    """Speakers who were recorded apart, each from time 0, would seem to talk all at once."""
    at_once = sum(
        max(min(a.offset, b.offset) - b.onset, 0)
        for a, b in pairwise(segments)
        if a.speaker != b.speaker
    )
    if at_once > 0.25 * sum(segment.offset - segment.onset for segment in segments):
        raise InputError(
            f"{account.name}: by the times, its speakers talk all at once. If each was recorded "
            "alone, set columns to text_id=YOUR_HEADER. If some are not speech, name the rest with "
            "the parameter speakers."
        )
    return segments


def _ordered(
    rows: list[tuple[str, Segment]], tiered: bool, options: Options, account: Account
) -> list[Segment]:
    """One text's rows, in the order in which they were spoken."""
    segments = [segment for _, segment in rows]
    back = steps_back([segment.onset for segment in segments])
    tiers: dict[str, list[Segment]] = {}
    for level, segment in rows:
        name = f"{segment.speaker} - {level}".strip(" -") if level else segment.speaker
        tiers.setdefault(name, []).append(replace(segment, speaker=""))
    spans = all(segment.offset >= segment.onset for segment in segments)
    named = any(header_words(name)[-1:] in (["words"], ["phones"]) for name in tiers)
    restarted = back or any(a.onset > b.onset for a, b in pairwise(segments))
    if spans and len(tiers) > 1 and (named or (tiered and restarted)):
        return _in_turn(spoken_tiers(tiers, options, account), account)
    if grouped_by_speaker(segments) or len(back) > max(2, 0.3 * len(segments)):
        return in_order(segments)
    # After a mistyped time the rest go on as before. After a new start they do not.
    restarts = [
        segments[place].line
        for place in back
        if 1 < place < len(segments) - 1
        and segments[place + 1].onset < segments[place - 1].onset
        and segments[place].onset < segments[place - 2].onset
    ]
    if restarts:
        raise InputError(
            f"{account.name}{at_lines(restarts)}: the times start again. If that is another "
            "recording, add a column text_id, or name one with the parameter columns. If not, sort "
            "the rows by time."
        )
    return segments
