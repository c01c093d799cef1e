"""Values that may arrive as text, from a command line or a file, as the types that they mean."""

import math
import re
from contextlib import suppress
from typing import Annotated, Any

from pydantic import Field, FiniteFloat, TypeAdapter, ValidationError

from clozecortex._io.errors import InputError


def as_text(name: str, value: object) -> str:
    """Text, unless papermill has already changed it beyond repair."""
    if isinstance(value, list):
        return ",".join(as_text(name, item) for item in value)
    if isinstance(value, bool | float | dict) or value is None:
        raise InputError(
            f"The parameter {name} should be text, but arrived as {value!r}. With papermill, pass "
            f"it as -r {name} VALUE, which keeps it as typed."
        )
    return str(value)


def as_integer(name: str, value: object, minimum: float = 0) -> int:
    """A whole number, `minimum` or more."""
    whole = int | Annotated[FiniteFloat, Field(multiple_of=1)]  # as 1e3 is
    return int(_converted(name, value, whole, "a whole number", minimum))


def as_number(name: str, value: object, minimum: float = 0) -> float:
    """A number, `minimum` or more; inf for no limit."""
    return float(_converted(name, value, float, "a number", minimum))


def as_flag(name: str, value: object) -> bool:
    """From true, yes or 1; or false, no or 0."""
    return bool(_converted(name, value, bool, "true or false", -math.inf))


def _converted(name: str, value: object, kind: Any, wanted: str, minimum: float) -> Any:
    # As text, or pydantic would take True for the number 1.
    with suppress(ValidationError):
        if (converted := TypeAdapter(kind).validate_python(str(value).strip())) >= minimum:
            return converted
    least = f", {minimum} or more" if minimum > -math.inf else ""
    raise InputError(f"The parameter {name} is {value!r}. Give {wanted}{least}.")


def as_integers(name: str, value: object, minimum: float = 0) -> list[int]:
    """Distinct whole numbers, in rising order, from 8, [1, 2] or "0-4,8"."""
    items = value if isinstance(value, list | tuple | range) else [value]
    found: set[int] = set()
    for piece in filter(None, ",".join(map(str, items)).split(",")):
        bounds = re.fullmatch(r"(\d{1,4})(?: *- *(\d{1,4}))?", piece.strip(" []()"))
        if not bounds or not minimum <= int(bounds[1]) <= int(bounds[2] or bounds[1]):
            raise InputError(
                f"The parameter {name} is {value!r}. Give whole numbers from {max(minimum, 0)} up, "
                "or rising ranges of them, as in 1-5,10."
            )
        found.update(range(int(bounds[1]), int(bounds[2] or bounds[1]) + 1))
    return sorted(found)


def as_names(name: str, value: object) -> list[str]:
    """From a list or from "a,b". A name with a comma comes apart, and the readers join it again."""
    items = value if isinstance(value, list | tuple) else [value]
    pieces = ",".join(as_text(name, item) for item in items).split(",")
    return list(filter(None, (piece.strip(" []'\"") for piece in pieces)))


def as_mapping(name: str, value: object) -> dict[str, str]:
    """From a mapping, or from "a=b,c=d"."""
    if isinstance(value, dict):
        return {str(key): str(item) for key, item in value.items()}
    # A piece with no "=" goes on a header that has a comma.
    pieces = re.split(r",(?=[^,]*=)", ",".join(as_names(name, value)))
    pairs = [piece.partition("=") for piece in filter(None, pieces)]
    if not all(key and item for key, _, item in pairs):
        raise InputError(f"The parameter {name} is {value!r}. Write it as ours=yours,ours=yours.")
    return {key.strip(): item.strip() for key, _, item in pairs}
