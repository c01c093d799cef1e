"""The XML Edition of the British National Corpus, unpacked or in its zip."""

import re
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from clozecortex._io.errors import InputError
from clozecortex.readers._limits import check_size
from clozecortex.readers._xml import SAFELY, parse_xml
from clozecortex.text import GAP, POOLED, Segment

XmlFile = Path | zipfile.Path

# The library's columns, and where a <person> has each: an attribute, or else a child.
SPEAKER_DETAILS = {
    "speaker_age_group": "ageGroup",
    "speaker_age": "age",
    "speaker_sex": "sex",
    "speaker_class": "soc",
    "speaker_dialect": "dialect",
    "speaker_role": "role",
    "speaker_occupation": "occupation",
}
_KINDS = {"CONVRSN": "DEM", "OTHERSP": "CG"}
_DAMAGE = (ValueError, etree.XMLSyntaxError, zipfile.BadZipFile, zlib.error)
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"


@dataclass(frozen=True)
class Header:
    kind: str  # "DEM" for conversation, "CG" for other speech
    speakers: dict[str, dict[str, str]]
    setting: str  # its class code and activities


def _not_bnc(path: XmlFile, reason: object) -> InputError:
    return InputError(f"{path} is not a whole BNC XML file ({reason}). Unpack the corpus again.")


def read_header(path: XmlFile) -> Header | None:
    """None for a written text, and for the corpus's other XML files. Stops at the body."""
    if isinstance(path, Path):
        check_size(path.stat().st_size, path)
    try:
        with path.open("rb") as file:
            elements = (element for _, element in etree.iterparse(file, ("start",), **SAFELY))
            root = next(elements)
            if root.tag != "bncDoc":
                return None
            body = next((each for each in elements if each.tag in ("stext", "wtext")), None)
    except _DAMAGE as error:
        raise _not_bnc(path, error) from error
    if body is None:
        raise _not_bnc(path, "it has no <stext> or <wtext>")
    if body.tag == "wtext":
        return None
    speakers = {
        person.get(_XML_ID): {
            column: (person.findtext(name) or person.get(name) or "").strip()
            for column, name in SPEAKER_DETAILS.items()
        }
        for person in root.iterfind("teiHeader//person")
    }
    about = root.xpath("teiHeader//classCode/text() | teiHeader//activity/text()")
    setting = "; ".join(dict.fromkeys(filter(None, map(str.strip, about))))
    return Header(_KINDS.get(body.get("type"), "CG"), speakers, setting)


def read_bnc(path: XmlFile) -> list[Segment]:
    try:
        root = parse_xml(path.read_bytes())
    except _DAMAGE as error:
        raise _not_bnc(path, error) from error
    segments, conversations = [], dict[object, int]()
    for turn in root.iter("u"):
        speaker = turn.get("who", "")
        # Each <div> is a recording of its own.
        conversation = conversations.setdefault(
            next(turn.iterancestors("div"), None), len(conversations)
        )
        parts = turn.xpath(".//s | .//unclear[not(ancestor::s)] | .//gap[not(ancestor::s)]")
        segments += [
            Segment(
                _text(part),
                speaker,
                is_sentence=True,
                removed=_events(part),
                conversation=conversation,
                opens_turn=number == 0 and bool(POOLED.search(speaker)),
                source_sentence=part.get("n", ""),
            )
            for number, part in enumerate(parts)
        ]
    return segments


def _events(part: etree._Element) -> tuple[str, ...]:
    return tuple(f"<{each.tag}>" for each in part.iter("unclear", "gap", "pause", "vocal", "event"))


def _text(part: etree._Element) -> str:
    # Spaces lie inside <w> and <c>; those between elements are only indentation.
    pieces = part.iter("w", "c", "unclear", "gap")
    text = "".join(piece.text or "" if piece.tag in ("w", "c") else f" {GAP} " for piece in pieces)
    return re.sub(r"\s+", " ", text)
