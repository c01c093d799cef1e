"""Which column of a transcript is which: proposed by its header, and confirmed by what it holds."""

import re
from collections.abc import Mapping
from itertools import pairwise

import pandas as pd

from clozecortex._io.errors import InputError, listed
from clozecortex.readers._account import Account
from clozecortex.readers._checks import check_unused
from clozecortex.readers._columns import column_name, header_words
from clozecortex.readers._numbers import is_missing
from clozecortex.readers.transcripts._headers import may_name_texts, role_of
from clozecortex.readers.transcripts._lines import ROLE
from clozecortex.readers.transcripts._options import Options, keys_named
from clozecortex.readers.transcripts._times import is_time
from clozecortex.text import speaker_key

ROLES = ("word", "text_id", "speaker", "onset", "offset", "duration")
NO_HEADER = "column "  # and its number
_CODES = re.compile(r"note|comment|code|type|act|tag|pos|topic|label|condition|emotion|sentiment")


def columns_of(
    table: pd.DataFrame, given: Mapping[str, str], options: Options, account: Account
) -> dict[str, str]:
    """The header of each role that the table has. `given` are those that the user named."""
    found = dict(given)

    def free() -> pd.DataFrame:
        return table[[name for name in table if name not in found.values() and table[name].any()]]

    for role in "onset", "offset", "duration":
        timed = [name for name in _headed(free(), role) if _holds_times(table[name])]
        found = dict(zip([role], timed, strict=False)) | found
    if "onset" not in found and {"offset", "duration"} <= set(found) and "offset" not in given:
        found["onset"] = found.pop("offset")  # from the recording's start, as Microsoft has it
    if "word" not in found:
        found["word"] = _speech(free(), account)
    if "speaker" not in found and (name := _speakers(free(), table[found["word"]], options)):
        found["speaker"] = name
    if not found.keys() & {"onset", "offset"}:
        found |= _unnamed_times(free())
    guessed = [
        f"{role}={name}"
        for role, name in found.items()
        if role not in given and not name.startswith(NO_HEADER) and not role_of(name)[0]
    ]
    if guessed:
        account.doubt(
            "by what they hold, the columns were read as {guessed}. Confirm or correct that with "
            "the parameter columns.",
            guessed=guessed,
        )
    return found


def _headed(table: pd.DataFrame, role: str) -> list[str]:
    return sorted((name for name in table if role_of(name)[0] == role), key=role_of)


def _filled(cells: pd.Series) -> pd.Series:
    return cells[~is_missing(cells)]


def _holds_times(cells: pd.Series) -> bool:
    return bool(_filled(cells).head(500).map(is_time).astype(float).mean() >= 0.5)


def filled_down(cells: pd.Series | pd.DataFrame) -> pd.Series | pd.DataFrame:
    """An empty cell repeats the one above."""
    return cells.mask(cells == "").ffill().fillna("")


def changes(cells: pd.Series) -> pd.Series:
    """Whether each row has a new value."""
    cells = filled_down(cells)
    return cells != cells.shift()


def _n_words(cells: pd.Series) -> int:
    """A cell that repeats the one above counts once, as a sentence beside each of its words."""
    said = cells[changes(cells) & ~cells.str.fullmatch(r"\S*\d\S*|\W*")]
    return int(said.str.count(r"\S+").sum())


def _running_text(cells: pd.Series) -> bool:
    said = _filled(cells)
    return len(said) > 0 and _n_words(said) >= 2.5 * len(said)


def _speech(table: pd.DataFrame, account: Account) -> str:
    sizes = {name: _n_words(table[name]) for name in table}
    for name in table:
        if column_name(name) == "word" and not _holds_times(table[name]):
            return str(name)
    headed = [
        name
        for name in _headed(table, "word")
        if sizes[name] and (len(table) == 1 or table[name].nunique() > 1 or sizes[name] > 1)
    ]
    texts = [name for name in table if _running_text(table[name])]
    if headed:
        headed = [name for name in headed if sizes[name] >= max(map(sizes.__getitem__, headed)) / 2]
        # "Label" or "Turn" may head anything, and then the speech is under a header we do not know.
        if _few_labels(table[headed[0]]) and any(not _is_code(name) for name in texts):
            headed = []
    if not headed:
        headed = [name for name in texts if not _is_code(name)]
        if not texts and all(name.startswith(NO_HEADER) for name in table):
            headed = [name for name in table if sizes[name] and not _few_labels(table[name])]
            headed = headed or [name for name in table if sizes[name]][-1:]
        headed = [name for name in headed if sizes[name] >= max(map(sizes.__getitem__, headed)) / 2]
    rivals = [name for name in headed[1:] if role_of(name) == role_of(headed[0])]
    if not headed or any(not table[name].equals(table[headed[0]]) for name in rivals):
        raise InputError(
            f"{account.name}: it is unclear which column holds the speech, of "
            f"{listed(headed or table) or 'those left'}. Name it with the parameter columns, as in "
            "word=YOUR_HEADER."
        )
    unused = [n for n in texts if n != headed[0] and not table[n].equals(table[headed[0]])]
    if unused := [name for name in unused if sizes[name] >= sizes[headed[0]] / 2]:
        account.doubt(
            "the speech was read from the column {used}, and the text in {unused} is unused. To "
            "read that in its place, set columns to word={other}.",
            used=headed[0],
            unused=unused,
            other=unused[0],
        )
    return headed[0]


def _is_code(header: str) -> bool:
    return any(_CODES.match(word) for word in header_words(header))


def _few_labels(cells: pd.Series) -> bool:
    """A few short values, which recur."""
    labels = _filled(cells)
    short = (labels.str.count(r"\S+") <= 5).all() and not labels.str.contains(r"[?!]").any()
    return bool(short and 0 < labels.nunique() <= min(0.75 * len(labels), 40))


def takes_turns(cells: pd.Series) -> bool:
    return bool(changes(cells).sum() > _filled(cells).nunique() + cells.head(1).eq("").sum())


def _speakers(table: pd.DataFrame, speech: pd.Series, options: Options) -> str:
    if options.unlabelled:
        return ""
    for name in table if options.speakers else ():
        present = set(map(speaker_key, table[name].unique()))
        if present & keys_named(options.speakers, present):
            return str(name)
    if headed := _headed(table, "speaker"):
        # Beside a column that takes turns, one that does not says whose interview it is.
        return min(headed, key=lambda name: not takes_turns(table[name]))
    by_turn = _running_text(speech)
    for name in table:
        labels = pd.Series(_filled(table[name]).unique(), dtype=str)
        if _holds_times(table[name]) or may_name_texts(name) or _is_code(name) or labels.empty:
            continue
        roles = labels.map(ROLE.fullmatch).notna().any() and _few_labels(table[name])
        names = by_turn and labels.str[0].str.isupper().all() and _few_labels(table[name])
        unheaded = name.startswith(NO_HEADER) and (labels.str.count(r"\S+") <= 5).all()
        if ((roles or names) and takes_turns(table[name])) or (
            unheaded and (by_turn or _few_labels(table[name]))
        ):
            return str(name)
    return ""


def _counts_rows(cells: pd.Series) -> bool:
    steps = pd.to_numeric(cells, errors="coerce").diff()
    return bool(cells.str.fullmatch(r"\d+").all() and (steps == 1).sum() >= len(cells) / 2)


def unnamed_time(cells: pd.Series) -> bool:
    """Whether a column is of times by its content alone: they mostly rise, and are no count."""
    said = _filled(cells)
    if not _holds_times(cells) or _counts_rows(cells):
        return False
    parts = [[int(part) for part in re.findall(r"\d{1,12}", cell)[:3]] for cell in said]
    rising = sum(a <= b for a, b in pairwise(parts))
    return rising >= 0.6 * (len(parts) - 1) and said.nunique() > len(said) / 2


def _unnamed_times(table: pd.DataFrame) -> dict[str, str]:
    """The start and the end. Under an unknown header, a whole number may be anything."""
    timed = [
        name
        for name in table
        if unnamed_time(table[name])
        and (name.startswith(NO_HEADER) or not role_of(name)[0])
        and (name.startswith(NO_HEADER) or table[name].str.contains(r"\d[:.,]\d").any())
    ]
    # ELAN writes each time twice, as a clock and in seconds.
    clocks = [name for name in timed if table[name].str.contains(":").any()]
    return dict(zip(("onset", "offset"), clocks or timed, strict=False))


def texts_of(table: pd.DataFrame, found: Mapping[str, str], restarts: pd.Series) -> list[str]:
    """The columns that together say which text a row belongs to.

    `restarts` marks the rows at which the times begin again.
    """
    if "text_id" in found:
        return [found["text_id"]]
    free = [name for name in table if name not in found.values() and table[name].any()]
    for name in filter(lambda name: _counts_rows(table[name]), free):
        restarts = restarts | table[name].eq(table[name].iloc[0]) & (table.index > table.index[0])
    speakers = table[found["speaker"]] if "speaker" in found else pd.Series("", table.index)
    chosen, texts = list[str](), pd.Series(0, table.index)
    for name in sorted(free, key=lambda name: (role_of(name)[0] != "text_id", role_of(name))):
        cells = filled_down(table[name])
        starts = changes(cells).iloc[1:]
        several = speakers.groupby(cells).nunique().max() > 1
        whose = role_of(name)[0] == "speaker" and several and not takes_turns(cells)
        restart = restarts.any() and starts.equals(restarts.iloc[1:]) and not chosen
        restart &= several or "speaker" not in found  # or it only names the speakers again
        finer = cells.groupby([texts, cells]).ngroup()
        if (may_name_texts(name) or whose or restart) and finer.max() > texts.max():
            chosen, texts = [*chosen, name], finer
    return chosen


def object_to_unused(table: pd.DataFrame, found: Mapping[str, str], account: Account) -> None:
    """`table` has the columns that nothing used."""
    filled = [name for name in table if table[name].any()]
    if "onset" not in found:
        check_unused([name for name in filled if _like_times(table[name])], "onset", account)
    if "speaker" not in found:
        labels = [name for name in filled if _few_labels(table[name]) and not _is_code(name)]
        check_unused([name for name in labels if takes_turns(table[name])], "speaker", account)


def _like_times(cells: pd.Series) -> bool:
    header = str(cells.name)
    counts = {"count", "n", "id", "number", "no", "index", "line"} & set(header_words(header))
    return role_of(header)[0] == "onset" or (unnamed_time(cells) and not counts)
