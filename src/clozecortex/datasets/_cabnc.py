"""CABNC: the BNC's own conversations, in CHAT. A text is all that one volunteer recorded."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

import pandas as pd

from clozecortex._io.progress import progress_bar
from clozecortex.readers import Source, read_chat
from clozecortex.text import word_table

_NAME = re.compile(r"K[A-Z\d]{2}RE[A-Z\d]{3}")
_PERSON = re.compile(
    r"(?m)^@ID:\s*\w*\|CABNC\|(\w+)\|(\d*)[^|]*\|(\w?)[^|]*\|([^|]*)\|(?:.*\|SES is (\w+))?"
)
_DETAILS = ["speaker", "speaker_age", "speaker_sex", "speaker_occupation", "speaker_class"]
# The BNC's labels for speakers who could not be told apart, which CABNC has cut short.
_UNKNOWN = {r"PSUN$": "PSUNK", r"PSUG$": "PSUGP"}


def is_cabnc(file: Path | zipfile.Path) -> bool:
    return file.suffix == ".cha" and bool(_NAME.fullmatch(file.stem))


def read_cabnc(files: Iterable[Path]) -> Iterator[pd.DataFrame]:
    """A word table for each text, with its conversations in order."""
    ordered = sorted({file.name: file for file in files}.values(), key=lambda file: file.name)
    with progress_bar("Whole corpus", sum(file.stat().st_size for file in ordered), "B") as bar:
        for text_id, group in groupby(ordered, lambda file: file.name[:3]):
            parts = list(group)
            words = _text(text_id, parts)
            if len(words):
                yield words.assign(genre="DEM", register="informal")
            bar.update(sum(file.stat().st_size for file in parts))


def _text(text_id: str, files: list[Path]) -> pd.DataFrame:
    sources = list(map(Source, files))
    tables = [
        word_table(source.path.stem, read_chat(source)).assign(
            file=source.path.name, conversation=n
        )
        for n, source in enumerate(sources)
    ]
    words = pd.concat([table for table in tables if len(table)] or tables, ignore_index=True)
    words = words.assign(source_id=words["text_id"], source_position=words["position"])
    for unit in "utterance", "sentence":
        words[unit] = (words[unit].diff().ne(0) | words["position"].eq(0)).cumsum() - 1
    rows = [row for source in sources for row in _PERSON.findall(source.text)]
    people = pd.DataFrame(rows, columns=_DETAILS).drop_duplicates("speaker").set_index("speaker")
    # An unknown age is coded as one, and an unknown sex as male. So a boy of one says nothing.
    no_age = people["speaker_age"] == "1"
    people.loc[no_age & (people["speaker_sex"] == "m"), "speaker_sex"] = ""
    people.loc[no_age, "speaker_age"] = ""
    people = people.replace(["Unidentified", "UU"], "").replace("_", " ", regex=True)
    words = words.join(people, on="speaker").fillna(dict.fromkeys(people, ""))
    labels = words["speaker"].replace(_UNKNOWN, regex=True)
    return words.assign(text_id=text_id, position=range(len(words)), speaker=labels)
