"""The table that a command writes, which never replaces a file that we did not write."""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import pandas as pd

from clozecortex._io.atomic import write_file
from clozecortex._io.cache import cache_folder, content_key, file_key
from clozecortex._io.errors import InputError
from clozecortex._io.writing import to_csv, writer_for


def table_writer(out: Path | None, inputs: Iterable[object]) -> Callable[[pd.DataFrame], None]:
    """What writes a table to `out`, or shows it. A bad name is refused now, before the work."""
    if not out:
        return _show
    path, taken = out.expanduser(), (Path(str(file)).expanduser() for file in inputs)
    if path.exists() and (path.is_dir() or any(map(path.samefile, filter(Path.exists, taken)))):
        raise InputError(f"{path} is an input or a folder. Give --out another file name.")
    content = writer_for(path)
    _check_replaceable(path)

    def write(table: pd.DataFrame) -> None:
        _check_replaceable(path)  # again, since the work may have taken hours
        write_file(path, content(table))
        with suppress(InputError):  # without its receipt, the file is only harder to replace
            write_file(_receipt(path), "")

    return write


def _show(table: pd.DataFrame) -> None:
    sys.stdout.buffer.write(to_csv(table).encode())
    sys.stdout.buffer.flush()  # now, while a full disk can still be reported


def _receipt(path: Path) -> Path:
    """An empty file in the cache, whose name says that we wrote this content to this place."""
    return cache_folder() / "written" / content_key(str(path.resolve()), file_key(path))


def _check_replaceable(path: Path) -> None:
    if not os.path.lexists(path):
        return
    if not path.is_file() or (path.stat().st_size and not _receipt(path).exists()):
        raise InputError(
            f"{path} exists, and has been edited or was not written by this command. Give --out "
            "another name, or remove the file."
        )
