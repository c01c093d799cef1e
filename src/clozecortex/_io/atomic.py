"""Outputs appear whole or not at all."""

import shutil
import stat
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from clozecortex._io.errors import WriteError
from clozecortex._io.scratch import discard, scratch_beside


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path, and move it to `path` if the block succeeds."""
    scratch = scratch_beside(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_file():
            scratch.touch(0o600)  # so that it is private while it is written, as `path` may be
        yield scratch
        keep_access(path, scratch)
        scratch.replace(path)
    except OSError as error:
        raise WriteError(
            f"Cannot write {path}: {error.strerror or error}. Free some space, or choose a folder "
            "that you may write to."
        ) from error
    finally:
        discard(scratch)


def keep_access(old: Path, new: Path) -> None:
    """Give `new` the group and the permissions of `old`, if there is one."""
    if not old.exists():
        return
    mode = stat.S_IMODE(old.stat().st_mode)
    if old.stat().st_gid != new.stat().st_gid:
        try:
            shutil.chown(new, group=old.stat().st_gid)
        except OSError:
            mode &= ~stat.S_IRWXG  # those rights were another group's
    with suppress(OSError):  # some drives have no permissions
        new.chmod(mode)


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
    keep_access(target, new)
    old = scratch_beside(target)
    try:
        if target.exists():
            target.rename(old)
        new.rename(target)
    finally:
        if old.exists() and not target.exists():
            old.rename(target)
        discard(old)
