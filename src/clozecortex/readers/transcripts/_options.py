"""What a user may say to settle a transcript that cannot be read unaided."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from clozecortex.text import speaker_key


@dataclass(frozen=True)
class Options:
    columns: Mapping[str, str] | None = None
    speakers: Sequence[str] = ()
    fold_case: bool = False

    @property
    def unlabelled(self) -> bool:
        return [name.casefold() for name in self.speakers] == ["none"]


def options_of(
    columns: Mapping[str, str] | None, speakers: Sequence[str] | None, fold_case: bool
) -> Options:
    names = speakers.split(",") if isinstance(speakers, str) else map(str, speakers or ())
    return Options(columns, tuple(filter(None, map(str.strip, names))), fold_case)


def keys_named(names: Sequence[str], present: Collection[str]) -> set[str]:
    """The keys of the speakers that are named, given those that are present.

    A parameter is split at its commas, so two pieces that spell "Surname, Given" are one name.
    """
    keys, waiting = set(), list(names)
    while waiting:
        sizes = (n for n in (3, 2) if speaker_key(",".join(waiting[:n])) in present)
        size = next(sizes, 1)
        keys.add(speaker_key(",".join(waiting[:size])))
        del waiting[:size]
    return keys
