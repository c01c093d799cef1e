"""The word library: every word of a corpus with its scores at every level, as Parquet."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from clozecortex._io.atomic import replacing
from clozecortex._io.cluster import n_slots
from clozecortex._io.errors import InputError
from clozecortex._io.inputs import note_input
from clozecortex.language._contexts import Contexts
from clozecortex.language._model import LanguageModel
from clozecortex.language._scores import score_tables, table_and_targets
from clozecortex.readers import SPEAKER_DETAILS
from clozecortex.text import POOLED, choose_stretches, position_in, size_of

_Table = tuple[pd.DataFrame, np.ndarray]
_MOST_HELD_WORDS = 1_000_000

FORMAT_VERSION = 2
# name: Arrow type, meaning
SCHEMA = {
    "text_id": ("string", "the transcript"),
    "genre": ("string", "DEM or CG in the BNC; the genre in GUM; else unclassified"),
    "register": ("string", "informal, formal or unclassified"),
    "setting": ("string", "the BNC's class code and activities"),
    "n_words": ("int32", "words in the transcript, scored or not"),
    "n_utterances": ("int32", "utterances in the transcript"),
    "conversation": ("int32", "the recording in the transcript, from 0; no context crosses one"),
    "n_speakers": ("int32", "speakers in the conversation, without the BNC's pooled unknown ones"),
    "conversation_words": ("int32", "words in the conversation"),
    "place_in_conversation": ("int32", "words before it in the conversation"),
    "sentences_before": ("int32", "sentences before its own in the conversation"),
    "position": ("int32", "the word's place in the transcript, from 0"),
    "utterance": ("int32", "its utterance, from 0"),
    "sentence": ("int32", "its sentence, from 0"),
    "place_in_utterance": ("int32", "words before it in the utterance"),
    "utterance_words": ("int32", "words in the utterance"),
    "place_in_sentence": ("int32", "words before it in the sentence"),
    "sentence_words": ("int32", "words in the sentence"),
    "file": ("string", "the name of the file that it was read from"),
    "source_id": ("string", "its text_id where read_transcript reads that file"),
    "source_position": ("int32", "its position there"),
    "source_sentence": ("string", "the file's own number or id for the sentence, if it has one"),
    "onset": ("double", "when it begins, in seconds, if the file says"),
    "offset": ("double", "when it ends"),
    "speaker": ("string", "the speaker's label"),
    **{
        name: ("string", f"the BNC's {source}, where it is known")
        for name, source in SPEAKER_DETAILS.items()
    },
    "word": ("string", "as written, with its punctuation"),
    "after_gap": ("bool", "something unintelligible or redacted comes just before"),
    "context": ("string", "the level: a number of words, sentence, utterance or full"),
    "n_context": ("int32", "words of context that the model had"),
    "probability": ("double", "of the word, without its punctuation"),
    "surprisal_bits": ("double", "−log₂ of that"),
    "entropy_bits": ("double", "of the next token, before the word"),
    "constraint": ("double", "the largest probability of any next token"),
}


def write_library(
    path: str | Path,
    transcripts: Iterable[pd.DataFrame],
    lm: LanguageModel,
    context: Contexts,
    *,
    max_words: int = 0,
    seed: int = 0,
    simulated: bool = False,
    **scoring: Any,
) -> None:
    """Score a corpus, a transcript at a time, into a Parquet file.

    Parameters
    ----------
    path : str or Path
        The file to write. It gets a row for each scored word and context.
    transcripts : iterable of DataFrame
        Word tables, as `datasets.load_corpus` gives them.
    lm : LanguageModel
        The model, from `load_model`.
    context : int, str or list
        How much the model reads before each word: a number of words, "sentence", "utterance" or
        "full". Give several as a list, or as in "2,sentence,1-15".
    max_words : int, default 0
        Score at most this many words of each transcript, in one stretch that is placed at random. 0
        scores them all.
    seed : int, default 0
        Seeds the random numbers, so that a run can be repeated.
    simulated : bool, default False
        Note in the file's metadata that the speech is not real.
    **scoring : dict
        Passed on to `score_words`: ``bos``, ``punctuation``, ``stride`` and so on.
    """
    import pyarrow as pa
    from pyarrow import parquet

    about = {"format_version": FORMAT_VERSION, "model": lm.name, "revision": lm.revision}
    about |= {"precision": lm.precision, "window": lm.window, "max_words": max_words, "seed": seed}
    about |= {"simulated": simulated, **lm.conventions._asdict(), **scoring}
    fields = [(name, pa.type_for_alias(kind)) for name, (kind, _) in SCHEMA.items()]
    schema = pa.schema(fields, {f"clozecortex.{name}": str(value) for name, value in about.items()})
    tables = (
        table_and_targets(_described(words), None, choose_stretches(words, max_words, seed))
        for words in transcripts
    )
    with (
        replacing(Path(path).expanduser()) as scratch,
        parquet.ParquetWriter(scratch, schema) as writer,
    ):
        for several in _at_once(tables, lm.scheduler):
            for scores in score_tables(several, lm, context, **scoring):
                filled = scores.reindex(columns=list(SCHEMA), fill_value="")
                rows = pa.Table.from_pandas(filled, schema)
                writer.write_table(rows.replace_schema_metadata(schema.metadata), len(rows))


def _at_once(tables: Iterable[_Table], scheduler: str) -> Iterator[list[_Table]]:
    """One transcript; or several for each worker, so that few stand idle as the last finishes."""
    held: list[_Table] = []
    for table in tables:
        held.append(table)
        enough = 3 * n_slots(scheduler) if scheduler else 1
        if len(held) >= enough or sum(len(words) for words, _ in held) >= _MOST_HELD_WORDS:
            yield held
            held = []
    if held:
        yield held


def _described(words: pd.DataFrame) -> pd.DataFrame:
    words = _with_sources(words)
    is_known = (words["speaker"] != "") & ~words["speaker"].str.contains(POOLED)
    known = words["speaker"].where(is_known).groupby(words["conversation"])
    first_sentence = words.groupby("conversation")["sentence"].transform("first")
    return words.assign(
        n_words=len(words),
        n_utterances=words["utterance"].nunique(),
        n_speakers=known.transform("nunique").clip(lower=1),
        conversation_words=size_of(words, "conversation"),
        place_in_conversation=position_in(words, "conversation"),
        sentences_before=words["sentence"] - first_sentence,
        place_in_utterance=position_in(words, "utterance"),
        utterance_words=size_of(words, "utterance"),
        place_in_sentence=position_in(words, "sentence"),
        sentence_words=size_of(words, "sentence"),
    )


def _with_sources(words: pd.DataFrame) -> pd.DataFrame:
    """Unless it says otherwise, a transcript is one conversation, and its own source."""
    usual = {
        "conversation": 0,
        "file": "",
        "source_sentence": "",
        "onset": np.nan,
        "offset": np.nan,
    }
    usual |= {"source_id": words["text_id"], "source_position": words["position"]}
    return words.assign(**{name: value for name, value in usual.items() if name not in words})


def _from_version_1(rows: pd.DataFrame) -> pd.DataFrame:
    """It was scored with each transcript as one conversation, and is described as such."""
    rows = _with_sources(rows).assign(
        conversation_words=rows["n_words"],
        place_in_conversation=rows["position"],
        sentences_before=rows["sentence"],
    )
    return rows[list(SCHEMA)]


def read_library(path: str | Path) -> Iterator[pd.DataFrame]:
    """Read a word library a transcript at a time. `pandas.read_parquet` reads it all at once.

    Parameters
    ----------
    path : str or Path
        A file from `write_library`.

    Yields
    ------
    DataFrame
        One transcript's rows. The page on outputs lists the columns.
    """
    from pyarrow import ArrowInvalid, parquet

    note_input(path)
    try:
        file = parquet.ParquetFile(path)
        version = int((file.schema_arrow.metadata or {})[b"clozecortex.format_version"])
    except (OSError, ArrowInvalid, KeyError) as error:
        raise InputError(
            f"{path} is not a whole word library. Run bnc_context_sweep again."
        ) from error
    with file:
        if version > FORMAT_VERSION:
            raise InputError(f"{path} was written by a later clozecortex. Upgrade to read it.")
        for group in range(file.num_row_groups):
            rows = file.read_row_group(group).to_pandas()
            yield _from_version_1(rows) if version == 1 else rows
