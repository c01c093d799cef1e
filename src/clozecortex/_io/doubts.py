"""Doubts: warnings about a user's data, each with a form that is safe to publish.

Any cell, header or label of a file may be somebody's name or speech. So a doubt is written as a
sentence of ours with fields, and its shared form fills in only the numbers.
"""

import warnings
from collections.abc import Iterable
from numbers import Integral, Real

from clozecortex._io.errors import listed

_WITHHELD = "…"


class Doubt(str):
    """The whole message, for the user's own eyes."""

    file: str  # its name, if the doubt is about one file
    lines: str  # as in ", lines 3, 7"
    shared: str  # the message without the file's name or anything from inside it


class Shareable(str):
    """A word of ours, or a parameter that a report shows anyway. Never text from a file."""


# Every doubt of this process, in order. A chapter reports those that arose while it was open.
RAISED: list[Doubt] = []


def doubt(message: str, lines: Iterable[int] = (), file: str = "", **fields: object) -> None:
    """Warn of something in the data.

    message: a literal, never an f-string, which a test checks. What varies goes in `fields`.
    fields: text, a number, or a list of either.
    """
    whole = {name: listed(x, 50) if isinstance(x, list) else x for name, x in fields.items()}
    safe = {name: whole[name] if _is_safe(x) else _WITHHELD for name, x in fields.items()}
    where = at_lines(lines)
    found = Doubt(f"{file}{where}: {message.format(**whole)}" if file else message.format(**whole))
    found.file, found.lines, found.shared = file, where, message.format(**safe)
    RAISED.append(found)
    warnings.warn(str(found), stacklevel=3)


def _is_safe(value: object) -> bool:
    if isinstance(value, list):
        return all(isinstance(item, Integral) for item in value)
    return isinstance(value, Real | Shareable)


def at_lines(lines: Iterable[int]) -> str:
    known = list(dict.fromkeys(filter(None, lines)))
    if not known:
        return ""
    return f", {'line' if len(known) == 1 else 'lines'} {listed(known, 5)}"
