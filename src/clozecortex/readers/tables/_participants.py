"""Who is who in a set of interviews: the participants table, and each participant's label."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path, PureWindowsPath

import pandas as pd

from clozecortex._io.doubts import doubt
from clozecortex._io.errors import InputError, listed
from clozecortex.readers._account import accounted
from clozecortex.readers._columns import CONDITION, PARTICIPANT, fitting
from clozecortex.readers._numbers import is_missing, numbers
from clozecortex.readers._source import Source
from clozecortex.readers._tables import (
    account_for_columns,
    one_spelling,
    read_table,
    require_filled,
)
from clozecortex.readers.transcripts._options import keys_named
from clozecortex.text import speaker_key

_COLUMNS = {
    "person": (*PARTICIPANT, "id", "code"),
    "file": ("file name", "transcript", "transcript file"),
    "speaker": ("speaker label", "label"),
    "group": ("diagnosis", *CONDITION, "cohort"),
    "working_memory": ("wm", "(wm|working memory) score", "digit span"),
}
_EVERY = "*"
# Columns that say which of a person's occasions a row is.
_OCCASIONS = ("visit", "session", "timepoint", "wave", "task")


def occasion_columns(table: pd.DataFrame) -> list[str]:
    return [header for name in _OCCASIONS for header in fitting(table.columns, named=name)]


def read_participants(
    path: Path, text_ids: Sequence[str], columns: Mapping[str, str] | None = None
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row for each transcript that the table names, by text_id; and what did not match.

    A row names its transcript by `file`, or by an id that stands whole in the file's name. A
    person's rows that differ in any other cell are separate occasions, numbered from 1.
    """
    source = Source(path)
    with accounted(source.account):
        try:
            table = read_table(source, _COLUMNS, ["person"], columns)
        except InputError as error:
            try:
                table = read_table(source, _COLUMNS, ["file"], columns)
            except InputError:
                raise error from None
            table["person"] = table["file"]
        account_for_columns(source, _COLUMNS, "for covariates")
        for name in table.columns.intersection(["person", "group"]):
            table[name] = one_spelling(table[name], path.name)
    require_filled(table, ["person"], path)
    table = table.assign(**{name: "" for name in ("file", "speaker") if name not in table})
    folded = table[["person", "file"]].apply(lambda cells: cells.str.casefold())
    if (again := folded.duplicated(keep=False)).any():
        raise InputError(
            f"{path}, lines {listed(table.index[again])}: "
            f"{listed(table['person'][again].unique())} is listed more than once. Keep one row, or "
            "name each row's transcript in a column file."
        )
    if "group" in table:
        group = table["group"].mask(
            is_missing(table["group"]) & (table["group"].str.lower() != "none"), ""
        )
        table["group"] = group.groupby(group.map(speaker_key)).transform("first")
    fixed = ["group"] if occasion_columns(table) else ["group", "working_memory"]
    for name in table.columns.intersection(fixed):
        if (torn := table[name].replace("", None).groupby(table["person"]).nunique() > 1).any():
            raise InputError(
                f"{path}: {listed(torn.index[torn])} has two values of {name}. Correct it."
            )
    if "occasion" in table:
        table = table.rename(columns={"occasion": "other_occasion"})
    described = filled_in(table.drop(columns=["file", "speaker"]), table["person"])
    kinds = described.groupby(list(described), sort=False).ngroup()
    table["occasion"] = kinds.groupby(table["person"]).rank("dense").astype(int)
    if "working_memory" in table:
        table["working_memory"] = numbers(described["working_memory"], path)
    index = _indexed(text_ids)
    table["text_id"] = [
        _transcripts_of(person, file, index)
        for person, file in table[["person", "file"]].to_numpy()
    ]
    matched = table.explode("text_id").dropna(subset="text_id")
    if (shared := matched.duplicated("text_id", keep=False)).any():
        raise InputError(
            f"{path}: the ids {listed(matched['person'][shared].unique())} match the same "
            "transcript. Name each row's transcript in a column file."
        )
    if matched.empty:
        raise InputError(
            f"No id in {path} ({listed(table['person'], 3)}) matches a transcript "
            f"({listed(text_ids, 3)}). Name each row's transcript in a column file."
        )
    known = set(matched["text_id"])
    absent = table["person"][table["text_id"].map(len) == 0]
    unmatched = [("id with no transcript", person) for person in absent]
    unmatched += [("transcript with no id", name) for name in text_ids if name not in known]
    return matched.set_index("text_id"), pd.DataFrame(unmatched, columns=["problem", "name"])


def filled_in(table: pd.DataFrame, people: pd.Series | pd.Index) -> pd.DataFrame:
    """A person need be described only once: a blank takes the one value of their other rows."""
    cells = table.mask(table == "").groupby(people.to_numpy())
    return table.mask((table == "") & (cells.transform("nunique") == 1), cells.transform("first"))


def _parts(name: str) -> list[str]:
    """The runs of letters and digits, without case or leading zeros."""
    return [part.lstrip("0") for part in re.findall(r"[^\W_]+", name.casefold())]


def _indexed(text_ids: Sequence[str]) -> dict[str, list[str]]:
    """The transcripts whose names have each part, so that an id is tried on few of them."""
    index: dict[str, list[str]] = {_EVERY: list(text_ids)}
    for text_id in text_ids:
        for part in set(_parts(text_id)):
            index.setdefault(part, []).append(text_id)
    return index


def _candidates(name: str, index: Mapping[str, list[str]]) -> list[str]:
    return min((index.get(part, []) for part in _parts(name)), key=len, default=index[_EVERY])


def _transcripts_of(person: str, file: str, index: Mapping[str, list[str]]) -> list[str]:
    if file:
        path = PureWindowsPath(file)
        names = {path.name.casefold(), path.stem.casefold()}
        return [text_id for text_id in _candidates(path.stem, index) if text_id.casefold() in names]
    text_ids = _candidates(person, index)
    # A number is looked for only at the start, or "1" would match "P7_visit_1". A spreadsheet may
    # have dropped its zeros, so the looser pattern is tried if the exact one finds nothing.
    start = r"^\D*(?<![^\W_])" if person.isdecimal() else r"(?<![^\W_])"
    spellings = [re.escape(person), f"0*{person}"] if person.isdecimal() else [re.escape(person)]
    for spelling in spellings:
        pattern = re.compile(rf"{start}{spelling}(?![^\W_])", re.IGNORECASE)
        found = [match for match in map(pattern.search, text_ids) if match]
        if person.isdecimal() and len({match[0].casefold() for match in found}) > 1:
            raise InputError(
                f"The id {person} matches {listed(match.string for match in found)}, who may be "
                "different people. Name each row's transcript in a column file."
            )
        if found:
            return [match.string for match in found]
    return []


def participant_words(
    words: pd.DataFrame,
    speaker: Sequence[str] = (),
    interviewer: Sequence[str] = (),
    labels: Mapping[str, str] | None = None,
) -> pd.Series:
    """Whether each word is the participant's. Nothing is guessed.

    In each transcript that is the one named in `labels`, by text_id; or else the one speaker who
    has a label in `speaker`; or else the one who is left beside those in `interviewer`. Where only
    interviewers speak, the participant has no words.
    """
    keys, chosen, open_ = words["speaker"].map(speaker_key), {}, {}
    own, others = (keys_named(names, set(keys)) for names in (speaker, interviewer))
    interviewers = set(others)
    for text_id, found in keys.groupby(words["text_id"], sort=False):
        given, present = (labels or {}).get(text_id), set(found) - {""}
        if given or own:
            candidates = present & ({speaker_key(given)} if given else own) - others
        else:
            # With no interviewer in sight, a lone speaker may be an interviewer under a new label.
            candidates = present - others if present & others else set()
        if not present and own == {"all"}:
            candidates = {""}
        if len(candidates) == 1:
            chosen[text_id] = candidates.pop()
            interviewers |= present - {chosen[text_id]}
        else:
            open_[text_id] = found
    # A label that is the participant's in one transcript proves nothing in another.
    interviewers = others | interviewers - set(chosen.values()) - own
    silent = [text_id for text_id, found in open_.items() if set(found) <= interviewers]
    unclear = [
        f"{text_id} ({listed(filter(None, names)) or 'no labels'})"
        for text_id in open_.keys() - set(silent)
        for names in [words.loc[open_[text_id].index, "speaker"].unique()]
    ]
    if unclear:
        raise InputError(
            f"It is unclear who the participant is in {listed(sorted(unclear), 8)}. Set the "
            "parameter speaker to the participants' labels (all, for unlabelled monologues), or "
            "interviewer to everyone else's, or add a column speaker to the participants table."
        )
    if not chosen:
        raise InputError(
            f"Only the interviewer speaks in {listed(silent, 8)}. Check the parameter interviewer, "
            "and see what is read there with clozecortex inspect."
        )
    if silent:
        doubt(
            "Only the interviewer speaks in {n} transcript(s) ({names}), so the participant has no "
            "words there. If that is wrong, see what is read with clozecortex inspect.",
            n=len(silent),
            names=silent,
        )
    return keys == words["text_id"].map(chosen)
