"""Files of the Narratives collection, from a user's copy or over the network."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from clozecortex._io.cache import cache_folder, content_key, file_key
from clozecortex._io.errors import InputError
from clozecortex._io.progress import progress_bar
from clozecortex.datasets import _http as http
from clozecortex.datasets._fetch import in_data_folder

_SOURCE = "https://s3.amazonaws.com/fcp-indi/data/Projects/"


class Downloads:
    """Where one loaded study puts what it fetches.

    Files that are to be kept lie in a folder that all runs read, and none removes. Any others go to
    a folder that this study alone holds, for as long as it is in memory. A later run may take that
    folder over, and so goes on from the downloads of one that failed.
    """

    def __init__(self, keep: bool) -> None:
        self.kept = cache_folder() / "downloads" / "narratives-bold"
        self.keep = keep

    @cached_property
    def own(self) -> Path:
        if self.keep:
            return self.kept
        for number in count():
            folder = self.kept.with_name(f"narratives-unkept-{number}")
            with suppress(Timeout):
                self._lock = FileLock(f"{folder}.lock", timeout=0, thread_local=False)
                self._lock.acquire()
                break
        return folder


@dataclass(frozen=True)
class ArchiveFile:
    name: str  # within the collection
    fingerprint: str
    local: Path | None = None
    size: int = 0  # bytes to download
    problem: str = ""  # why the collection lacks it. A failed download is an error instead.

    def get(self, folder: Path, kept: Path | None = None) -> Path:
        """Where the file lies, after downloading it to `folder` unless `kept` has it."""
        if self.problem:
            raise InputError(self.problem)
        path = f"narratives/{self.name}"
        # Named by the fingerprint too, so that a kept copy of an older version is not used.
        target = folder / f"{self.fingerprint[:12]}-{Path(path).name}"
        if self.local:
            return self.local
        for found in (kept or folder) / target.name, target:
            if found.is_file():
                return found
        url = http.url_of(path, _SOURCE + path)
        return http.download(url, path, target, lambda got: self.size in (0, got.stat().st_size))

    def check_unchanged(self) -> None:
        """Call this after reading it, since the results are cached under its fingerprint."""
        if self.local and file_key(self.local) != self.fingerprint:
            raise InputError(f"{self.name} has changed since the study was loaded. Load it again.")


def look_up(names: Iterable[str], copy: Path | None) -> dict[str, ArchiveFile]:
    """Identify files without downloading them: by their content, or by what the server says."""
    names, found = list(names), {}
    with progress_bar("Finding files", len(names), "file") as bar:
        for file in http.in_parallel(partial(_in_copy, copy) if copy else _elsewhere, names):
            found[file.name] = file
            bar.update()
    return found


def _in_copy(copy: Path, name: str) -> ArchiveFile:
    path = copy / name
    if path.is_file():
        return ArchiveFile(name, file_key(path), path)
    remedy = "is not fetched yet. Run datalad get on it." if path.is_symlink() else "is missing."
    return ArchiveFile(name, "", problem=f"{name} {remedy}")


def _elsewhere(name: str) -> ArchiveFile:
    path = f"narratives/{name}"
    if local := in_data_folder(path):
        return ArchiveFile(name, file_key(local), local)
    if (headers := http.headers_of(http.url_of(path, _SOURCE + path), path)) is None:
        return ArchiveFile(name, "", problem=f"{name} is missing: the server has no such file.")
    marks = [headers.get(key) for key in ("Content-Length", "ETag", "Last-Modified")]
    return ArchiveFile(name, content_key(name, *marks), size=int(marks[0] or 0))
