"""Checking a notebook's parameters, which may arrive as text or as papermill's guess at a type."""

import math
import re
from typing import Any

from clozecortex._io.errors import InputError


def as_text(name: str, value: object) -> str:
    """Text, unless papermill has already changed it beyond repair."""
    if isinstance(value, bool | float | list | dict) or value is None:
        raise InputError(
            f"The parameter {name} should be text, but arrived as {value!r}. With papermill, pass "
            f"it as -r {name} VALUE, which keeps it as typed."
        )
    return str(value)


def as_integer(name: str, value: object, minimum: int = 0) -> int:
    """A whole number, `minimum` or more."""
    text = str(value).strip()
    number = int(text) if text.isdecimal() else _number(text)
    if not number >= minimum or number % 1 != 0:
        raise InputError(
            f"The parameter {name} is {value!r}. Give a whole number, {minimum} or more."
        )
    return int(number)


def _number(value: object) -> float:
    """As Python writes numbers, such as 1e-05; NaN for anything else."""
    try:
        return float(str(value))
    except ValueError:
        return math.nan


def as_integers(name: str, value: object, minimum: int = 0) -> list[int]:
    """Distinct whole numbers, in rising order, from 8, [1, 2] or "0-4,8"."""
    items = value if isinstance(value, list | tuple | range) else [value]
    found: set[int] = set()
    for piece in ",".join(map(str, items)).split(","):
        bounds = re.fullmatch(r"(\d{1,4})(?: *- *(\d{1,4}))?", piece.strip(" []()"))
        if not bounds or not minimum <= int(bounds[1]) <= int(bounds[2] or bounds[1]):
            raise InputError(
                f"The parameter {name} is {value!r}. Give whole numbers from {minimum} up, or "
                "rising ranges of them, as in 1-5,10."
            )
        found.update(range(int(bounds[1]), int(bounds[2] or bounds[1]) + 1))
    return sorted(found)


def as_names(name: str, value: object) -> list[str]:
    """Distinct names from a list or from "a,b". An empty text gives none."""
    items = value if isinstance(value, list | tuple) else [value]
    pieces = ",".join(as_text(name, item) for item in items).split(",")
    return list(dict.fromkeys(filter(None, (piece.strip(" []'\"") for piece in pieces))))


def as_mapping(name: str, value: object) -> dict[str, str]:
    """From a mapping, or from "a=b,c=d"."""
    if isinstance(value, dict):
        return {str(key): str(item) for key, item in value.items()}
    pairs = [piece.partition("=") for piece in as_names(name, value)]
    if not all(key and item for key, _, item in pairs):
        raise InputError(f"The parameter {name} is {value!r}. Write it as ours=yours,ours=yours.")
    return {key.strip(): item.strip() for key, _, item in pairs}


def as_number(name: str, value: object) -> float:
    """A number, 0 or more; inf for no limit."""
    if not _number(value) >= 0:
        raise InputError(f"The parameter {name} is {value!r}. Give a number, 0 or more.")
    return _number(value)


def as_flag(name: str, value: object) -> bool:
    """From true, yes or 1; or false, no or 0."""
    text = str(value).strip().lower()
    if text not in ("true", "yes", "1", "false", "no", "0"):
        raise InputError(f"The parameter {name} is {value!r}. Give true or false.")
    return text in ("true", "yes", "1")


def as_story_options(
    stories: object, subjects: object, confounds: object, keep_downloads: object, columns: object
) -> dict[str, Any]:
    """The parameters that every brain chapter hands on to `load_stories`."""
    return {
        "stories": as_names("stories", stories),
        "subjects": as_names("subjects", subjects),
        # papermill's command line turns None into the value.
        "confounds": "none" if confounds is None else as_text("confounds", confounds).lower(),
        "keep_downloads": as_flag("keep_downloads", keep_downloads),
        "columns": as_mapping("columns", columns),
    }
