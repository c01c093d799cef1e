"""The one error that means "fix your input", as opposed to a bug."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches


class InputError(ValueError):
    """A file, name or value cannot be used. The message gives the cause and the remedy."""


class WriteError(InputError):
    """An output cannot be saved."""


class DownloadError(InputError):
    """A file is not on this machine and could not be fetched."""


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, and lists them all."""
    names = sorted(known)
    nearest = get_close_matches(name, names, n=1, cutoff=0.5)
    return (f"Did you mean '{nearest[0]}'? " if nearest else "") + f"Choose from: {listed(names)}."


def listed(names: Iterable[object], most: int = 20) -> str:
    """Names joined by commas, cut short if there are many."""
    items = [str(name) for name in names]
    rest = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest


@contextmanager
def errors_in(place: object) -> Iterator[None]:
    """Say where the input is that this block refuses."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error


def in_words(names: Sequence[str]) -> str:
    """As in "age, sex and visit"."""
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)
