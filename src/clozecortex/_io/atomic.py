"""Outputs appear whole or not at all."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from clozecortex._io.errors import WriteError
from clozecortex._io.scratch import discard, scratch_beside


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path, and move it to `path` if the block succeeds."""
    scratch = scratch_beside(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield scratch
        scratch.replace(path)
    except OSError as error:
        raise WriteError(
            f"Cannot write {path}: {error.strerror or error}. Free some space, or choose a folder "
            "that you may write to."
        ) from error
    finally:
        discard(scratch)


def write_file(path: Path, content: str | bytes) -> None:
    write_files({path: content})


def write_files(contents: Mapping[Path, str | bytes | Path]) -> None:
    """Nothing is replaced until all are written. The first takes its place last.

    A content that is a path is copied.
    """
    with ExitStack() as stack:
        for path, content in contents.items():
            scratch = stack.enter_context(replacing(path))
            if isinstance(content, Path):
                shutil.copyfile(content, scratch)
            else:
                scratch.write_bytes(content.encode() if isinstance(content, str) else content)


def swap_folder(new: Path, target: Path) -> None:
    """Put the folder `new` in the place of `target`, which survives if that fails."""
    target.parent.mkdir(parents=True, exist_ok=True)
    old = scratch_beside(target)
    try:
        if target.exists():
            target.rename(old)
        new.rename(target)
    finally:
        if old.exists() and not target.exists():
            old.rename(target)
        discard(old)
