"""ELAN's own files."""

import math

from lxml import etree

from clozecortex._io.errors import InputError
from clozecortex.readers._source import Source
from clozecortex.readers._xml import parse_xml
from clozecortex.readers.transcripts._options import Options
from clozecortex.readers.transcripts._tiers import spoken_tiers
from clozecortex.text import Segment


def read_elan(source: Source, options: Options) -> list[Segment]:
    try:
        root = parse_xml(source.path.read_bytes())
        slots = {
            slot.get("TIME_SLOT_ID"): float(slot.get("TIME_VALUE", "nan")) / 1000
            for slot in root.iter("TIME_SLOT")
        }
        spans = {
            each.get("ANNOTATION_ID"): [slots[each.get(f"TIME_SLOT_REF{n}")] for n in (1, 2)]
            for each in root.iter("ALIGNABLE_ANNOTATION")
        }
    except (ValueError, KeyError, etree.XMLSyntaxError) as error:
        raise InputError(
            f"{source.path} is not a whole ELAN file ({error}). Save it again from ELAN."
        ) from error
    tiers = {}
    # Parents first: of two tiers with the same times, the earlier is taken for the speech.
    for tier in sorted(root.iter("TIER"), key=lambda tier: "PARENT_REF" in tier.attrib):
        found = []
        for each in tier.iter("ALIGNABLE_ANNOTATION", "REF_ANNOTATION"):
            name = each.get("ANNOTATION_REF") or each.get("ANNOTATION_ID")
            onset, offset = spans.get(name, (math.nan, math.nan))
            text = each.findtext("ANNOTATION_VALUE") or ""
            found.append(Segment(text, tier.get("PARTICIPANT", ""), onset, offset))
        # A tier that only cuts up its parent's text has no times of its own.
        untimed = any(math.isnan(s.onset + s.offset) for s in found)
        divides = untimed or tier.find(".//*[@PREVIOUS_ANNOTATION]") is not None
        tiers[tier.get("TIER_ID", "")] = [] if divides and "PARENT_REF" in tier.attrib else found
    return spoken_tiers(tiers, options, source.account)
