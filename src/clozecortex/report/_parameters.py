"""Checking a notebook's parameters, which may arrive as text or as papermill's guess at a type."""

import ast
import math
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from pydantic import Field, FiniteFloat, TypeAdapter, ValidationError

from clozecortex._io.errors import InputError


def as_text(name: str, value: object) -> str:
    """Text, unless papermill has already changed it beyond repair."""
    if isinstance(value, bool | float | list | dict) or value is None:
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
    return list(dict.fromkeys(as_labels(name, value)))


def as_labels(name: str, value: object) -> list[str]:
    """Like names, but "Lee, Ann, Lee, Bo" keeps all its pieces, which the readers join again."""
    items = value if isinstance(value, list | tuple) else [value]
    pieces = ",".join(as_text(name, item) for item in items).split(",")
    return list(filter(None, (piece.strip(" []'\"") for piece in pieces)))


def as_mapping(name: str, value: object) -> dict[str, str]:
    """From a mapping, or from "a=b,c=d"."""
    if isinstance(value, dict):
        return {str(key): str(item) for key, item in value.items()}
    # A piece with no "=" goes on a header that has a comma.
    pieces = re.split(r",(?=[^,]*=)", ",".join(as_labels(name, value)))
    pairs = [piece.partition("=") for piece in filter(None, pieces)]
    if not all(key and item for key, _, item in pairs):
        raise InputError(f"The parameter {name} is {value!r}. Write it as ours=yours,ours=yours.")
    return {key.strip(): item.strip() for key, _, item in pairs}


_Kind = Callable[[str, Any], Any]


def _unless(kind: _Kind, *unset: object) -> _Kind:
    """None for a value that leaves the choice to the package."""
    empty = None, "", [], *unset
    return lambda name, value: None if value in empty else kind(name, value) or None


_count, _lengths = partial(as_integer, minimum=1), partial(as_integers, minimum=1)
_NAMED: dict[str, _Kind] = {"names": as_names, "numbers": as_integers, "lengths": _lengths}
# The parameters that several of the book's notebooks share, or whose default is too plain a guide.
KINDS: dict[str, _Kind] = {
    **dict.fromkeys(["stories", "subjects"], as_names),
    **dict.fromkeys(["speaker", "speakers", "interviewer"], as_labels),
    **dict.fromkeys(["covariates", "remove", "ratings", "measures"], as_names),
    **dict.fromkeys(["baselines", "bands", "scramble", "details_for"], as_names),
    **dict.fromkeys(["columns", "transcript_columns", "own_features"], as_mapping),
    **dict.fromkeys(["layer", "gap", "seed", "max_words", "first_trials"], as_integer),
    **dict.fromkeys(["max_thesis_words", "spillover"], as_integer),
    **dict.fromkeys(["local_words", "cloze_answers"], _count),
    **dict.fromkeys(["n_shifts", "n_passages", "min_words"], _count),
    **dict.fromkeys(["max_seconds", "max_sd", "unseen_count"], as_number),
    **dict.fromkeys(["window", "stride"], _unless(as_integer)),
    **dict.fromkeys(["layers", "delays"], _unless(as_integers, "all", "deep")),
    "n_studies": partial(as_integer, minimum=2),
    "n_draws": partial(as_integer, minimum=20),
    "n_splits": partial(as_integer, minimum=10),
    "min_utterance": _lengths,
    "keep_downloads": as_flag,
    "context": lambda _, value: value,  # which the functions that take it check
    # papermill's command line turns None into the value.
    "confounds": lambda name, value: "none" if value is None else as_text(name, value).lower(),
}
_BY_DEFAULT: dict[type, _Kind] = {
    bool: as_flag,
    int: partial(as_integer, minimum=-math.inf),
    float: partial(as_number, minimum=-math.inf),
    str: as_text,
}
# The names of columns, groups and features are among these, since results show them anyway.
_SETTINGS = {
    "model",
    "generator",
    "precision",
    "context",
    "layers",
    "delays",
    "design",
    "confounds",
}
_SETTINGS |= {"remove", "within", "min_utterance", "disorders", "baselines", "bands", "scramble"}
_SETTINGS |= {"measures", "covariates", "ratings", "reference", "sentence", "target", "item"}
_SETTINGS |= {"condition", "conditions"}
# The values of the latest check, which a Chapter keeps in run.json.
CHECKED: dict[str, object] = {}


def check_parameters(variables: dict[str, Any], **kinds: str) -> None:
    """Check a notebook's parameters, and convert each in place to the type that it should have.

    A value from the command line may arrive as text. It is converted to the type of its default in
    the parameters cell: true or false, a whole number, a decimal number, or text. So a new
    parameter needs only its line in that cell. The names that the book's notebooks share keep
    their meaning: ``subjects`` becomes a list of names, ``delays`` a list of whole numbers,
    ``columns`` a dict, and a ``window`` of 0 becomes None.

    Parameters
    ----------
    variables : dict
        The notebook's ``globals()``.
    **kinds : {"names", "numbers", "lengths"}
        Parameters to read as lists: of names ("a,b"), of whole numbers ("0,4-8"), or of whole
        numbers from 1 up.

    Raises
    ------
    InputError
        If a value is not of its kind. The message names the parameter.

    Examples
    --------
    >>> variables = {"subjects": "007,12", "delays": "1-3", "conditions": "a,b"}
    >>> report.check_parameters(variables, conditions="names")
    >>> variables
    {'subjects': ['007', '12'], 'delays': [1, 2, 3], 'conditions': ['a', 'b']}
    """
    if wrong := [name for name in kinds if kinds[name] not in _NAMED or name not in variables]:
        raise InputError(f"Give {wrong[0]} a default, and the kind names, numbers or lengths.")
    CHECKED.clear()
    for name, default in (_defaults(variables) | dict.fromkeys(kinds)).items():
        known = _NAMED[kinds[name]] if name in kinds else KINDS.get(name)
        if kind := known or _BY_DEFAULT.get(type(default)):
            variables[name] = kind(name, variables[name])
        if isinstance(default, str | int | float) or name in kinds:
            CHECKED[name] = _storable(variables[name])


def _storable(value: object) -> object:
    """As JSON can hold it, and as it could be given again."""
    if isinstance(value, dict):
        return ",".join(f"{key}={item}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return ",".join(map(str, value))
    simple = value is None or (isinstance(value, int | float) and math.isfinite(value))
    return value if simple else str(value)


def is_setting(name: str, value: object) -> bool:
    """Whether a parameter may be shown. Other text may be a path, or somebody's name."""
    if isinstance(value, int | float) and name not in ("subjects", "details_for", "speaker"):
        return True
    return name in _SETTINGS and not looks_like_path(value)


def looks_like_path(value: object) -> bool:
    return bool(re.search(r"(^|[ ,'=])[/~.]|[:\\]", str(value)))


def _defaults(variables: dict[str, Any]) -> dict[str, Any]:
    """papermill has overwritten them, so they are read from the cells that the kernel has run."""
    if "In" not in variables:  # a script, which nothing has overwritten
        return {name: value for name, value in variables.items() if not name.startswith("_")}
    cells = []
    for source in (cell for cell in variables["In"] if not cell.startswith("# Parameters\n")):
        with suppress(SyntaxError):
            cells.append(dict(filter(None, map(assignment, ast.parse(source).body))))
    # A notebook that writes no results has no out_dir, and its parameters come first.
    chosen = [cell for cell in cells if "out_dir" in cell] or [*filter(None, cells)][:1]
    return {name: value for cell in chosen for name, value in cell.items()}


def assignment(node: ast.stmt) -> tuple[str, Any] | None:
    """The name and the value, if the statement gives a variable a plain value."""
    if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
        target = node.targets[0] if isinstance(node, ast.Assign) else node.target
        with suppress(ValueError):
            if isinstance(target, ast.Name):
                return target.id, ast.literal_eval(node.value)
    return None
