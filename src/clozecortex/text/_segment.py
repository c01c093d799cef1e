"""What every reader yields."""

import math
import re
from dataclasses import dataclass

# From Unicode's private area. In a segment's text: something was said here, but is not written.
GAP = "\ue000"

# The BNC's labels for speakers who could not be told apart, whole or as CABNC cuts them short.
POOLED = re.compile(r"PSU(?:NK?|GP?)$")


@dataclass(frozen=True)
class Segment:
    """A stretch of one speaker's text, from a word to a whole turn."""

    text: str
    speaker: str = ""
    onset: float = math.nan
    offset: float = math.nan
    is_sentence: bool = False  # the file marks its sentences, so punctuation need not
    phones: str = ""  # of a single word, as an aligner heard them: "w:0.06 eh:0.05"
    removed: tuple[str, ...] = ()  # notes, codes and titles that the reader took out
    text_id: str = ""  # in a file that holds several texts
    line: int = 0  # where the file has it, for messages; 0 if that is not known
    conversation: int = 0  # in a text that holds several recordings
    opens_turn: bool = False  # even after the same label, which may pool unknown people
    source_sentence: str = ""  # the file's own number or id for the sentence


def seconds(clock: str) -> float:
    """From "1:02:03.5" or "02:03,5"."""
    parts = reversed(clock.replace(",", ".").split(":"))
    return sum(float(part) * 60**power for power, part in enumerate(parts))
