"""Hidden files and folders for work in progress. They may hold speech, so none is left behind."""

import atexit
import os
import shutil
import signal
import time
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

# A cluster ends a job with the first, and a terminal that closes sends the second. Left to
# themselves, they skip both `finally` and atexit.
ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_PATTERN = f".*.{'[0-9a-f]' * 12}.part"
# Only a process that was killed outright leaves one untouched for so long.
_ABANDONED_SECONDS = 24 * 3600
# Each with the process that made it, since a forked child inherits this table.
_in_use: dict[Path, int] = {}


def scratch_beside(path: Path) -> Path:
    """A new name, on the file system of `path` so that a rename is atomic. `discard` it after."""
    for other in path.parent.glob(_PATTERN):
        with suppress(OSError):
            if other.is_file() and time.time() - other.stat().st_mtime > _ABANDONED_SECONDS:
                discard(other)
    return discard_at_exit(path.with_name(f".{path.name}.{uuid4().hex[:12]}.part"))


def discard_at_exit(path: Path) -> Path:
    for number in ENDING_SIGNALS:
        if signal.getsignal(number) == signal.SIG_DFL:
            with suppress(ValueError):  # only the main thread may set a handler
                signal.signal(number, _terminate)
    _in_use[path.absolute()] = os.getpid()
    return path.absolute()


def discard(path: Path) -> None:
    if _in_use.pop(path, os.getpid()) != os.getpid():
        return
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()


def discard_leftovers(folder: Path, *patterns: str) -> None:
    """Remove what other processes left. The caller must hold the folder."""
    for path in {path for pattern in patterns for path in folder.absolute().glob(pattern)}:
        if path not in _in_use:
            discard(path)


@atexit.register
def _discard_all() -> None:
    for path in list(_in_use):
        discard(path)


def _terminate(number: int, _: object) -> None:
    _discard_all()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
