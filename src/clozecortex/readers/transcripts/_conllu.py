"""CoNLL-U, with the `# text` and `# speaker` comments that spoken treebanks carry."""

import re

import conllu

from clozecortex._io.errors import InputError
from clozecortex.readers._source import Source
from clozecortex.text import Segment

_N_FIELDS = 10


def read_conllu(source: Source) -> list[Segment]:
    path, text = source.path, source.text
    lines = text.rstrip().split("\n")
    for number, line in enumerate(lines, 1):
        comment = line.startswith("#") and number < len(lines)
        if line.strip() and not comment and len(re.split(r"\t| {2,}", line)) < _N_FIELDS:
            raise InputError(
                f"{path}, line {number}: a CoNLL-U word has {_N_FIELDS} fields, so the file is cut "
                "short or of another kind. Export it again."
            )
    try:
        sentences = conllu.parse(text, fields=["id", "form"])
    except conllu.exceptions.ParseException as error:
        raise InputError(f"{path} is not valid CoNLL-U ({error}). Export it again.") from error
    segments = []
    for sentence in sentences:
        about = sentence.metadata
        speaker = about.get("speaker") or about.get("speaker_id") or ""
        said = about.get("text") or _from_tokens(sentence)
        segments.append(
            Segment(said, speaker, is_sentence=True, source_sentence=about.get("sent_id") or "")
        )
    kinds = ("header" if line.startswith("#") else "speech" for line in lines if line.strip())
    source.account.count("lines", kinds)
    return segments


def _from_tokens(sentence: conllu.TokenList) -> str:
    return " ".join(token["form"] for token in sentence if isinstance(token["id"], int))
