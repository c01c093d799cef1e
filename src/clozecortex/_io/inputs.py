"""Which files this process has taken as input, so that it never writes over one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_read: set[str] = set()


def note_input(path: str | Path) -> None:
    _read.add(os.path.realpath(path))


@contextmanager
def only_looking() -> Iterator[None]:
    """What is read in this block is no input."""
    before = set(_read)
    try:
        yield
    finally:
        _read.intersection_update(before)


def is_input(path: Path) -> bool:
    """Whether one of our readers opened the file, or one of the notebook's parameters names it."""
    for other in _read:
        with suppress(OSError, ValueError):  # most parameters are no path at all
            if path.samefile(other):
                return True
    return False
