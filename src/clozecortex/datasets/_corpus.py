"""A spoken corpus, read a transcript at a time."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

import pandas as pd

from clozecortex._io.doubts import doubt
from clozecortex._io.progress import progress_bar
from clozecortex.datasets._cabnc import is_cabnc, read_cabnc
from clozecortex.datasets._fetch import fetch_dataset
from clozecortex.datasets._registry import DATASETS, SAMPLES, Dataset, own_data, own_path, sample
from clozecortex.readers import (
    SPEAKER_DETAILS,
    Account,
    Options,
    XmlFile,
    find_transcripts,
    joined,
    options_of,
    read_file,
    read_header,
)

_REGISTERS = {
    **dict.fromkeys(["conversation", "DEM"], "informal"),
    **dict.fromkeys(["court", "speech", "CG"], "formal"),
}


def load_corpus(
    data: str,
    columns: Mapping[str, str] | None = None,
    *,
    speakers: Sequence[str] = (),
    fold_case: bool = False,
) -> tuple[Iterator[pd.DataFrame], Dataset]:
    """Load a corpus of speech, a transcript at a time.

    Parameters
    ----------
    data : str
        "gum", "cabnc", "sample", or the path of the BNC, of CABNC or of other transcripts.
    columns : dict, optional
        Headers that are not recognised, as in ``{"word": "Rede"}``.
    speakers : sequence of str, optional
        Everyone's labels, where `read_transcript` cannot tell them.
    fold_case : bool, default False
        Read transcripts that are all in capitals in lower case.

    Returns
    -------
    transcripts : iterator of DataFrame
        Word tables with genre, register and the speakers' details. BNC texts are DEM (informal) or
        CG (formal), and your own are "unclassified".
    dataset : Dataset
        What the data is and who made it, for `Chapter.describe`.
    """
    if path := own_path(data, ("gum", "cabnc", "sample")):
        files = _without_strays(find_transcripts(path))
        if all(map(is_cabnc, files)) and path.is_dir():
            note = f"This run reads the {len(files):,} conversations in the folder that was given."
            return read_cabnc(cast(list[Path], files)), replace(DATASETS["cabnc"], note=note)
        dataset = own_data([])
        options = options_of(columns, speakers, fold_case)
        return _stream(files, options, dataset.accounts), dataset
    if data == "cabnc":
        return read_cabnc(fetch_dataset(data).values()), DATASETS[data]
    if data == "gum":
        return _stream(list(fetch_dataset(data).values()), Options(), []), DATASETS[data]
    return _stream(find_transcripts(SAMPLES / "corpus"), Options(), []), sample(
        "conversations and talks"
    )


def _without_strays(files: list[XmlFile]) -> list[XmlFile]:
    """Where most files are those of a corpus that we know, any others are somebody's notes."""
    for belongs in is_cabnc, _gum_genre, lambda file: file.suffix.lower() == ".xml":
        own = [file for file in files if belongs(file)]
        if len(files) / 2 <= len(own) < len(files):
            doubt(
                "{n} file(s) in the corpus's folder are no part of it, and are left out: {names}",
                n=len(files) - len(own),
                names=[file.name for file in files if not belongs(file)],
            )
            return own
    return files


def _gum_genre(file: XmlFile) -> str:
    named = re.fullmatch(r"GUM_([a-z]+)_\w+\.conllu", file.name)
    return named[1] if named else ""


def _stream(
    files: list[XmlFile], options: Options, accounts: list[Account]
) -> Iterator[pd.DataFrame]:
    """The account of each file is added to `accounts` as it is read."""
    for transcript in joined(
        (each for file in _with_progress(files) for each in read_file(file, options)), files
    ):
        # A file may hold several texts.
        accounts += [own for own in transcript.accounts if not accounts or own is not accounts[-1]]
        words, header = transcript.words(), transcript.header
        genre = _gum_genre(transcript.files[0]) or "unclassified"
        if header:
            genre = header.kind
            details = pd.DataFrame.from_dict(header.speakers, "index", columns=[*SPEAKER_DETAILS])
            known = details.reindex(words["speaker"]).astype(object).fillna("")
            words = words.join(known.set_index(words.index)).assign(setting=header.setting)
        yield words.assign(
            genre=genre,
            register=_REGISTERS.get(genre, "unclassified"),
            file=", ".join(file.name for file in transcript.files),
        )


def _with_progress(files: list[XmlFile]) -> Iterator[XmlFile]:
    """Estimate the time left by the files' sizes. Nine tenths of the BNC are written texts."""
    spoken = [file for file in files if file.suffix.lower() != ".xml" or read_header(file)]
    with progress_bar("Whole corpus", sum(map(_size, spoken)), "B") as bar:
        for file in spoken:
            yield file
            bar.update(_size(file))


def _size(file: XmlFile) -> int:
    return file.stat().st_size if isinstance(file, Path) else file.root.getinfo(file.at).file_size
