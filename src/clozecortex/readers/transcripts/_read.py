"""From files of any known format to one word table."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from clozecortex._io.errors import InputError, listed
from clozecortex.readers._account import Account, accounted
from clozecortex.readers._files import find_files, zip_members
from clozecortex.readers._source import Source
from clozecortex.readers._tables import one_spelling
from clozecortex.readers.transcripts._bnc import Header, XmlFile, read_bnc, read_header
from clozecortex.readers.transcripts._formats import FORMATS, UNREADABLE, format_of, read_segments
from clozecortex.readers.transcripts._json import NoTranscriptError
from clozecortex.readers.transcripts._options import Options, options_of
from clozecortex.readers.transcripts._speech_checks import check_speakers, check_speech, folded
from clozecortex.readers.transcripts._times import checked_times
from clozecortex.text import Segment, speaker_key, stacked, word_table

Sources = str | Path | Iterable[str | Path]

_UNNAMED_TIERS = {"", "speaker", "speech", "text", "transcript", "utterances"}
_ROLES = {"doctor", "clinician", "therapist", "interviewer", "experimenter"}
_ROLES |= {"patient", "participant"}


@dataclass(frozen=True)
class Transcript:
    text_id: str
    files: list[XmlFile]
    segments: list[Segment]
    accounts: list[Account]
    header: Header | None = None  # of a BNC text

    def outline(self) -> "Transcript":
        """The same, with its speakers but none of its speech."""
        speakers = {segment.speaker for segment in self.segments}
        return replace(self, segments=[Segment("", speaker) for speaker in speakers])

    def words(self) -> pd.DataFrame:
        # Labels that differ only in case or spacing are one speaker, as first spelt.
        labels = dict.fromkeys(segment.speaker for segment in self.segments)
        first = {speaker_key(label): " ".join(label.split()) for label in reversed(labels)}
        segments = [replace(s, speaker=first[speaker_key(s.speaker)]) for s in self.segments]
        table = word_table(self.text_id, segments)
        if table.empty:
            raise InputError(
                f"No spoken words were found in {listed(self.files)}. Check it, or leave it out."
            )
        return table


def read_transcript(
    path: Sources,
    *,
    columns: Mapping[str, str] | None = None,
    speakers: Sequence[str] | None = None,
    fold_case: bool = False,
) -> pd.DataFrame:
    """Read transcripts into a word table, which has a row for each word.

    The format is told from the content. What is in doubt gives a warning, and a file that can be
    read in two ways is refused. ``clozecortex inspect`` shows what became of its lines and columns.
    TextGrids named ``NAME_SPEAKER``, one for each speaker, are merged by onset into the text NAME.

    Parameters
    ----------
    path : str, Path or list of them
        A file, a folder or a pattern such as ``"talks/*.docx"``.
    columns : dict, optional
        A table's headers that are not recognised, as in ``{"word": "Rede"}``.
    speakers : list of str, optional
        All the speakers' labels, or their tiers, where those cannot be told. ``["none"]`` says that
        the file has no labels.
    fold_case : bool, default False
        Read a file that is all in capitals, as an aligner writes it, in lower case but for "I".

    Returns
    -------
    DataFrame
        The columns are text_id (the file's name without its suffix), position (from 0), speaker,
        utterance, sentence, word, onset and offset (in seconds; NaN where the file gives none), and
        after_gap (whether something unintelligible or redacted comes just before). Gentle's JSON
        adds phones. The BNC, CHAT and CoNLL-U add source_sentence, the file's own number for the
        sentence. A BNC text of several recordings adds conversation, which no context crosses.

    Examples
    --------
    >>> words = cc.read_transcript(datasets.sample_path("interviews/interview1.txt"))
    >>> words.query("utterance == 1")["word"].tolist()
    ["I'm", 'a', 'baker.', 'Nights,', 'mostly.']
    """
    found = each_transcript(path, options_of(columns, speakers, fold_case))
    return stacked([each.words() for each in found])


def find_transcripts(path: Sources) -> list[XmlFile]:
    """The files to read, with those of the BNC's zip in its place."""
    sources = [path] if isinstance(path, str | Path) else list(path)
    files = dict.fromkeys(
        file for source in sources for file in find_files(source, [*FORMATS, *UNREADABLE])
    )
    # ELAN's own file may lie beside its export.
    exports = {file.with_suffix("") for file in files if file.suffix.lower() != ".eaf"}
    return [
        member
        for file in files
        if file.suffix.lower() != ".eaf" or file.with_suffix("") not in exports
        for member in (zip_members(file, ".xml") if file.suffix.lower() == ".zip" else [file])
    ]


def each_transcript(path: Sources, options: Options) -> Iterator[Transcript]:
    files = find_transcripts(path)
    return joined((each for file in files for each in read_file(file, options)), files)


def joined(texts: Iterable[Transcript], files: list[XmlFile]) -> Iterator[Transcript]:
    """With the sides of a recording merged. Two files for one text are refused."""
    origins: dict[str, dict[str, str]] = {}
    merged: dict[str, Transcript] = {}
    for found in texts:
        file = found.files[0]
        text_id, side = _one_side(file, found.segments) or (found.text_id, "")
        for other, other_side in origins.setdefault(text_id, {}).items():
            if not side or not other_side or speaker_key(side) == speaker_key(other_side):
                raise InputError(
                    f"{other} and {file} are both the text '{text_id}'. Rename one, or choose one "
                    f"format with a glob such as *{file.suffix}."
                )
        origins[text_id][str(file)] = side
        if not side:
            yield found
            continue
        whole = merged.setdefault(text_id, Transcript(text_id, [], [], []))
        whole.accounts.extend(found.accounts)
        whole.files.append(file)
        whole.segments.extend(replace(segment, speaker=side) for segment in found.segments)
        whole.segments.sort(key=lambda segment: segment.onset)
    yield from merged.values()
    if not origins:
        raise InputError(
            f"No spoken words were found in {listed(files, 3)}. XML must be a spoken text of the "
            "BNC, and JSON must list words or stretches of speech."
        )


def opened(file: XmlFile | Source) -> XmlFile | Source:
    """The BNC's XML is left closed, since a written text is told from its header alone."""
    return Source(file) if isinstance(file, Path) and file.suffix.lower() != ".xml" else file


def read_file(file: XmlFile | Source, options: Options) -> list[Transcript]:
    """The texts of one file. A written BNC text, or XML or JSON of another kind, has none."""
    source = opened(file)
    path = source.path if isinstance(source, Source) else source
    account = source.account if isinstance(source, Source) else Account(path.name)
    texts: dict[str, list[Segment]] = {}
    with accounted(account):
        header = None
        if isinstance(source, Source) and (kind := format_of(source)) != "BNC XML":
            try:
                segments = read_segments(source, kind, options)
            except NoTranscriptError:
                return []
        elif header := read_header(path):
            account.format, segments = "BNC XML", read_bnc(path)
            account.count("sentences", ["speech"] * len(segments))
        else:
            return []
        segments = folded(segments) if options.fold_case else segments
        check_speech(segments, account)
        labels = pd.Series(list(dict.fromkeys(segment.speaker for segment in segments)), dtype=str)
        one_spelling(labels, account.name)  # for its doubt; `Transcript.words` joins them
        check_speakers(segments, options, account)
        for segment in segments:
            texts.setdefault(segment.text_id or path.stem, []).append(segment)
        texts = {name: checked_times(part, account) for name, part in texts.items()}
        account.removed = sum(len(segment.removed) for segment in segments)
    texts = texts or {path.stem: []}
    return [Transcript(name, [path], part, [account], header) for name, part in texts.items()]


def _one_side(file: XmlFile, segments: list[Segment]) -> tuple[str, str] | None:
    """(NAME, SPEAKER), if this is one side of a recording, saved as NAME_SPEAKER.TextGrid."""
    parts = re.fullmatch(r"(.+)[_.-]([^_.-]+)", file.stem)
    if file.suffix.lower() != ".textgrid" or not parts:
        return None
    tiers, ending = {speaker_key(segment.speaker) for segment in segments}, speaker_key(parts[2])
    # Only a role is taken on trust: story_1 and story_2 are two recordings.
    unnamed = len(tiers) == 1 and tiers <= _UNNAMED_TIERS
    return (parts[1], parts[2]) if tiers == {ending} or (unnamed and ending in _ROLES) else None
