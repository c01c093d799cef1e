"""Finding a table's columns by their headers, however those are spelt."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from clozecortex._io.errors import InputError, listed, suggest

# These tell PANSS+ from PANSS-, and a count from a share. A hyphen between words does not.
_SIGN = re.compile(r"[+#%<>±]|(?<![^\W_])-|-(?![^\W_])")


def header_words(header: str) -> list[str]:
    """The words of "StTime", "start_ms" or "Begin Time (s)", in lower case."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=\d)", " ", header)
    return re.findall(r"[^\W_]+", spaced.lower())


def column_name(header: str) -> str:
    """One spelling for "Word Number", "word.number" and "WORD_NUMBER"."""
    return re.sub(r"[\W_]+", "_", header.lower()).strip("_")


def _letters(header: str) -> str:
    return column_name(header).replace("_", "")


def _signs(header: str) -> list[str]:
    return _SIGN.findall(re.sub("[−–]", "-", header))


def headers_like(headers: Iterable[str], name: str) -> list[str]:
    """The headers that fit a name best: the very same, or else the same in their letters.

    A name with a sign fits only headers with that sign. One without prefers headers without.
    """
    alike = [header for header in headers if _letters(str(header)) == _letters(name)]
    if name in alike:
        return [name]
    same_signs = [header for header in alike if _signs(str(header)) == _signs(name)]
    return same_signs if same_signs or _signs(name) else alike


def header_among(headers: Iterable[str], names: Iterable[str]) -> str | None:
    """The header for the first of these names that has one. A name that fits two is refused."""
    headers = list(headers)
    for name in names:
        if len(found := headers_like(headers, name)) > 1:
            raise InputError(
                f"The columns {listed(found)} could each be '{name}'. Name one exactly as it is "
                "headed, or rename the others."
            )
        if found:
            return found[0]
    return None


def required_header(headers: Collection[str], name: str, source: object) -> str:
    if (found := header_among(headers, [name])) is None:
        raise InputError(f"There is no column '{name}' in {source}. {suggest(name, headers)}")
    return found


def checked_mapping(rename: Mapping[str, str] | None, known: Collection[str]) -> dict[str, str]:
    """The user's header for each of our names."""
    if isinstance(rename, str) and rename:
        raise InputError(
            f"columns is {rename!r}. In Python, give a dict, as in {{'word': 'Rede'}}."
        )
    rename = {column_name(ours): theirs.strip() for ours, theirs in (rename or {}).items()}
    for name in rename.keys() - set(known):
        raise InputError(f"columns maps '{name}', which is not used. {suggest(name, known)}")
    return rename


def canonical(
    cells: Sequence[str], columns: Mapping[str, Sequence[str]], rename: Mapping[str, str]
) -> list[str]:
    """The header row under our names. A name that fits two columns is given to both.

    Any other column gets its `column_name`, unless that would lose what tells it from another.
    """
    ours = {cell: name for name, theirs in rename.items() for cell in headers_like(cells, theirs)}
    for name in (name for name in columns if name not in rename):
        free = [cell for cell in cells if cell not in ours]
        free = [c for c in free if column_name(c) == name or column_name(c) not in columns]
        fitting = (headers_like(free, spelling) for spelling in (name, *columns[name]))
        ours |= dict.fromkeys(next(filter(None, fitting), []), name)
    n_alike = Counter(_letters(cell) for cell in set(cells))
    header = []
    for cell in cells:
        is_distinct = n_alike[_letters(cell)] == 1 and not _signs(cell)
        other = column_name(cell) if is_distinct else cell
        # A column that the user's choice displaces must not be taken for ours.
        header.append(ours.get(cell, f"other_{other}" if other in columns else other))
    return header
