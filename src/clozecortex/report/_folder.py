"""A run's folder: whose it is, and which of its files a new run may replace.

run.json names the notebook, and has the hash of each file that it wrote. A run replaces or removes
only such a file, and only if it is unchanged and was no input. In a folder that names no notebook,
nothing is removed.
"""

import json
import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext, suppress
from itertools import chain, count
from pathlib import Path
from typing import Any

from clozecortex._io.cache import file_key
from clozecortex._io.errors import InputError
from clozecortex._io.inputs import is_input
from clozecortex._io.locks import holding
from clozecortex._io.scratch import discard_leftovers
from clozecortex.report._results import read_json

# How the runner tells its kernel which notebook it runs, and that it holds the folder for it.
_RUNNER = "CLOZECORTEX_RUNNING"
STAGING = "unfinished"


def kernel_settings(folder: Path, notebook: str) -> dict[str, str]:
    return {_RUNNER: json.dumps({str(folder.resolve()): notebook})}


def runner_s_notebook(folder: Path) -> str | None:
    return json.loads(os.environ.get(_RUNNER, "{}")).get(str(folder.resolve()))


def owner_of(folder: Path) -> str | None:
    with suppress(InputError):
        return earlier_run(folder).get("notebook")
    return None


@contextmanager
def claimed(folder: Path, notebook: str | None) -> Iterator[None]:
    """Hold the folder, unless another run does, or it has another notebook's results."""
    with nullcontext() if runner_s_notebook(folder) else holding(folder):
        if (owner := owner_of(folder)) not in (None, notebook):
            unnamed = f' If this is that notebook, write Chapter(out_dir, "{owner}").'
            raise InputError(
                f"{folder} holds the results of the notebook {owner}, which would be lost. Choose "
                "another folder (--out, or the parameter out_dir), or move them."
                + (unnamed if notebook is None else "")
            )
        discard_unfinished(folder)
        yield


def discard_unfinished(folder: Path) -> None:
    discard_leftovers(folder, f".{STAGING}.*.part")


def earlier_run(folder: Path) -> dict[str, Any]:
    """The folder's run.json; empty if no run has finished there."""
    taken = [name for name in ("run.json", "findings.json") if os.path.lexists(folder / name)]
    if not taken:
        return {}
    try:
        about = json.loads((folder / "run.json").read_bytes())
        ours = isinstance(about["files"], list) and isinstance(about["format_version"], int)
    except (OSError, ValueError, KeyError, TypeError):
        ours = False
    if not ours:
        raise InputError(
            f"{folder / taken[0]} is damaged, or no run wrote it, and it would be overwritten. "
            "Move it, or choose another folder (--out, or the parameter out_dir)."
        )
    return read_json(folder / "run.json")  # which refuses a later format


def free_name(folder: Path, name: str, others: Collection[str]) -> str:
    """`name` if it may be written; or else the first of NAME-2, NAME-3... that may."""
    earlier, path = earlier_run(folder), Path(name)
    numbered = (str(path.with_stem(f"{path.stem}-{number}")) for number in count(2))
    return next(
        choice
        for choice in chain([name], (each for each in numbered if each not in others))
        if not os.path.lexists(folder / choice) or _replaceable(folder, choice, earlier)
    )


def outdated(folder: Path, written: Collection[str]) -> list[Path]:
    """What the last run of this notebook wrote, and the new one does not."""
    earlier = earlier_run(folder)
    return [
        folder / name
        for name in (earlier["files"] if earlier.get("notebook") else [])
        if name not in written and not _is_review(name) and _replaceable(folder, name, earlier)
    ]


def spared(folder: Path, written: Collection[str]) -> dict[str, str]:
    """The hashes of earlier files that stay, as an input does. A later run may replace those."""
    hashes = earlier_run(folder).get("sha256", {})
    return {name: hashes[name] for name in hashes.keys() - {*written} if (folder / name).is_file()}


def _replaceable(folder: Path, name: str, earlier: dict[str, Any]) -> bool:
    path = folder / name
    if not path.is_file() or is_input(path):
        return False
    if "sha256" not in earlier:  # an older folder, where edits cannot be told
        return name in earlier.get("files", []) and not _is_review(name)
    return name in earlier["sha256"] and earlier["sha256"][name] == file_key(path)


def _is_review(name: str) -> bool:
    return name.startswith("review")
