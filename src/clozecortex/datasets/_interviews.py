"""Interviews, the people who gave them, and a planted derailment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pandas as pd

from clozecortex._io.errors import InputError, listed
from clozecortex._io.progress import announce
from clozecortex._io.tables import numeric_columns
from clozecortex.datasets._fetch import fetch_dataset
from clozecortex.datasets._registry import (
    DATASETS,
    NOBODY_SPOKE,
    OWN_DATA,
    SAMPLES,
    Dataset,
    own_path,
    sample,
)
from clozecortex.stats._groups import NO_GROUP
from clozecortex.text._participants import participant_words, read_participants
from clozecortex.text._read import find_transcripts, read_transcript

_NAMES = ("primock57", "primock57-spliced", "sample", "sample-spliced")
_STRETCH_WORDS = (4, 12)


@dataclass(frozen=True)
class Interviews:
    # The word table, with `person` (whose interview it is) and `own` (whether they said the word).
    words: pd.DataFrame = field(repr=False)
    # By person: the participants table, whose group is "all" if it has none.
    people: pd.DataFrame = field(repr=False)
    unmatched: pd.DataFrame = field(repr=False)  # ids with no transcript, and the reverse

    def covariates(self, names: Sequence[str]) -> pd.DataFrame:
        """By person, columns of the participants table as numbers or indicators."""
        return numeric_columns(self.people.astype(str).fillna(""), names, "the participants table")


def load_interviews(
    data: str,
    seed: int = 0,
    *,
    speaker: Sequence[str] = (),
    interviewer: Sequence[str] = (),
    participants: str = "",
    columns: Mapping[str, str] | None = None,
    transcript_columns: Mapping[str, str] | None = None,
) -> tuple[Interviews, Dataset]:
    """Interviews from "primock57", "sample" or a path. With "-spliced" after either name, a random
    half of the speakers has other people's speech spliced in.

    speaker, interviewer: the labels of the participants, or of everyone else.
    participants: the path of a table of ids, with group, working_memory and covariates.
    columns, transcript_columns: headers that are not recognised, there and in the transcripts.
    """
    table = Path(participants).expanduser() if participants else None
    if path := own_path(data, _NAMES):
        files = (
            [str(file) for file in find_transcripts(path)]
            if table and path.suffix != ".zip"
            else [str(path)]
        )
        # The table may well lie among the transcripts.
        files = [file for file in files if not table or Path(file).resolve() != table.resolve()]
        words, dataset = read_transcript(files, columns=transcript_columns), OWN_DATA
    elif data.startswith("primock57"):
        words, dataset = read_transcript(fetch_dataset("primock57").values()), DATASETS["primock57"]
        speaker = speaker or ["patient"] * (not interviewer)
    else:
        words = read_transcript(SAMPLES / "interviews")
        dataset = sample("interviews about everyday life", NOBODY_SPOKE)
        speaker = speaker or ["Participant"] * (not interviewer)
    text_ids = words["text_id"].unique().tolist()
    rows, unmatched = (
        pd.DataFrame({"person": text_ids, "speaker": ""}, index=text_ids),
        pd.DataFrame(),
    )
    if table:
        rows, unmatched = read_participants(table, text_ids, columns)
        for problem, names in unmatched.groupby("problem")["name"]:
            announce(f"Left out, as {problem}: {listed(names, 100)}")
    words = words[words["text_id"].isin(rows.index)].reset_index(drop=True)
    own = participant_words(words, speaker, interviewer, rows["speaker"].to_dict())
    words = words.assign(person=words["text_id"].map(rows["person"]), own=own)
    people = rows.drop_duplicates("person").set_index("person")
    people["group"] = people["group"].replace("", NO_GROUP) if "group" in people else "all"
    found = Interviews(words, people, unmatched)
    return (
        _half_spliced(found, dataset, seed) if not path and "spliced" in data else (found, dataset)
    )


def splice(words: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Derail every participant: each second stretch of 4 to 12 words gives way to as many
    consecutive words of another participant's. Nobody's number of words or turns changes."""
    spoken, places = words["own"].to_numpy(), words.groupby("text_id").indices
    rows = {name: places[name][spoken[places[name]]] for name in words["text_id"].unique()}
    rows = {text_id: own for text_id, own in rows.items() if len(own) > _STRETCH_WORDS[1]}
    if len(rows) < 2:
        raise InputError("Splicing needs at least two participants who say more than a few words.")
    random, source = np.random.default_rng([seed, 2]), np.arange(len(words))
    for text_id, own in rows.items():
        cuts = np.cumsum(random.integers(_STRETCH_WORDS[0], _STRETCH_WORDS[1] + 1, len(own)))
        donors = [other for name, other in rows.items() if name != text_id]
        for stretch in np.split(own, cuts[cuts < len(own)])[1::2]:
            donor = donors[random.integers(len(donors))]
            source[stretch] = donor[random.integers(len(donor) - len(stretch)) :][: len(stretch)]
    return words.assign(word=words["word"].to_numpy()[source])


def _half_spliced(found: Interviews, dataset: Dataset, seed: int) -> tuple[Interviews, Dataset]:
    random, people = np.random.default_rng([seed, 3]), found.people
    chosen = random.permutation(len(people)) < len(people) // 2
    people = people.assign(
        group=np.where(chosen, "spliced", "intact"),
        working_memory=random.normal(10 - 2.5 * chosen, 2).round(),
    )
    derailed = found.words["person"].isin(people.index[chosen])
    words = found.words.assign(
        word=found.words["word"].mask(derailed, splice(found.words, seed)["word"])
    )
    note = (
        "Half of the speakers, chosen at random, had other speakers' words spliced into theirs, "
        "and were given lower made-up working-memory scores. Neither group is a clinical one."
    )
    label = "Simulated derailment" + " (model-written)" * bool(dataset.simulated)
    return replace(found, words=words, people=people), replace(
        dataset, name=f"{dataset.name}-spliced", note=f"{dataset.note} {note}", simulated=label
    )
