"""One process at a time writes to a folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from clozecortex._io.errors import InputError, WriteError
from clozecortex._io.scratch import discard, discard_at_exit


@contextmanager
def holding(folder: Path) -> Iterator[None]:
    """Make the folder, and keep other processes out. The system frees it if this one is killed."""
    path = folder.resolve() / ".clozecortex.lock"
    lock = FileLock(path, timeout=0, thread_local=False, is_singleton=True)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout as error:
        raise InputError(
            f"Another run is writing to {folder}. Wait for it, or choose another folder. A "
            "notebook in Jupyter holds its folder until it finishes or its kernel is shut down."
        ) from error
    except OSError as error:
        raise WriteError(
            f"Cannot write to the folder {folder}: {error.strerror}. Choose another."
        ) from error
    discard_at_exit(path)
    try:
        yield
    finally:
        if lock.lock_counter == 1:
            discard(path)
        lock.release()
