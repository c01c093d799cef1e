"""DAIS-C: interviews with people with schizophrenia, and with comparison speakers.

A line is one of the participant's turns, in a tag that is their id. The interviewer is left out.
"""

import re
from dataclasses import replace
from pathlib import Path

import pandas as pd

from clozecortex._io.cache import content_key
from clozecortex._io.errors import InputError
from clozecortex.datasets._registry import DATASETS, Dataset
from clozecortex.readers import read_text
from clozecortex.text import GAP, Segment, word_table

_GROUPS = {"DAI-C-CL": "patient", "DAI-C-CO": "control"}
_IN_THE_ARCHIVE = "Interactional/Full tagged pass/Speaker_only_for_analysis"
# Anonymised, inaudible, or in another language.
_GAP = re.compile(r"<(An|InAu|FL)>(?:[^<>]*</\1>)?")
# A noise's description may lack its bracket. Other tags are sounds, or wrap words that stay.
_TAG = re.compile(r"<Noi=[^<>]*>?|</?\w+>")
# Of the one copy that is known not to be the archive's own files.
_RETYPED = "f2cc048d38038a11"
_PROVISIONAL = (
    "This result is provisional. It comes from a copy that a language model re-typed from a mirror "
    "of the archive, and that no checksum vouches for. It stands only once it has been run again "
    "on the archive's own files."
)


def is_dais(path: Path) -> bool:
    return path.is_dir() and len(_folders(path)) == len(_GROUPS)


def _folders(root: Path) -> dict[str, Path]:
    """Each group's folder. Unpacking the archive may have put them a level or two down."""
    return {
        group: folder
        for name, group in _GROUPS.items()
        for pattern in (f"*/*/{name}", f"*/{name}", name)
        for folder in sorted(root.glob(pattern))
        if "__MACOSX" not in folder.parts
    }


def read_dais(root: Path) -> tuple[pd.DataFrame, pd.Series, Dataset]:
    """The word table, each person's group, and the dataset with this copy's provenance."""
    texts, groups, folders = {}, {}, _folders(root)
    for name, group in _GROUPS.items():
        folder = folders.get(group, root / name)
        folder = folder / _IN_THE_ARCHIVE if (folder / _IN_THE_ARCHIVE).is_dir() else folder
        if not (files := sorted(folder.glob("[!.]*_speaker.txt"))):
            raise InputError(
                f"{folder} has no file such as ID_speaker.txt, there or in {_IN_THE_ARCHIVE}. "
                "Unpack the whole of DAIS-C, and give its folder."
            )
        for file in files:
            person = file.name.removesuffix("_speaker.txt")
            texts[person], groups[person] = read_text(file), group
    words = pd.concat([_turns(person, text) for person, text in texts.items()], ignore_index=True)
    dataset = DATASETS["dais-c"]
    if content_key([*texts.items()])[:16] == _RETYPED:
        dataset = replace(dataset, note=f"{_PROVISIONAL} {dataset.note}")
    return words, pd.Series(groups), dataset


def _turns(person: str, text: str) -> pd.DataFrame:
    lines = [_TAG.sub(" ", _GAP.sub(f" {GAP} ", line)) for line in text.split("\n")]
    for number, line in enumerate(lines, 1):
        if "<" in line or ">" in line:
            raise InputError(f"Line {number} of {person}_speaker.txt has a broken tag. Mend it.")
    # Under one label, the turns would be joined into one.
    segments = [Segment(line, str(number)) for number, line in enumerate(lines)]
    return word_table(person, segments).assign(speaker="participant")
