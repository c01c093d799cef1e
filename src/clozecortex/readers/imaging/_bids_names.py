"""What the names and sidecars of BIDS say of a file."""

import json
import math
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from clozecortex._io.errors import InputError
from clozecortex.readers._files import read_text


@cache
def entities(name: str) -> dict[str, str]:
    """The name's pairs, such as sub-01. An index has no leading zeros, so run-01 is run-1."""
    from nilearn.interfaces.bids import parse_bids_filename

    pairs = parse_bids_filename(f"{name}.")["entities"]
    return {
        key: label.lstrip("0") if key in ("run", "echo") else label
        for key, label in pairs.items()
        if label
    }


def applying(bold: Path, files: Iterable[Path], **own: str) -> list[Path]:
    """The files that apply to a run by BIDS's rule of inheritance, the most particular first."""
    named = entities(bold.name) | own
    found = [path for path in files if entities(path.name).items() <= named.items()]
    return sorted(found, key=lambda path: -len(entities(path.name)))


def sidecar_seconds(sidecars: Iterable[Path], key: str) -> float:
    """A time from the first of these JSON files that has it; NaN if none does."""
    for path in filter(Path.is_file, sidecars):
        try:
            if key in (content := json.loads(read_text(path))):
                return float(content[key])
        except (ValueError, TypeError) as error:
            raise InputError(f"Cannot read {key} from {path}. Correct it.") from error
    return math.nan
