"""Computed arrays on disk, found by a hash of everything that they depend on.

Entries hold numbers only: no words, names or pickles.
"""

import hashlib
import os
import warnings
import zipfile
from pathlib import Path

import numpy as np
import platformdirs

from clozecortex._io.atomic import replacing
from clozecortex._io.errors import WriteError


def cache_folder() -> Path:
    named = os.environ.get("CLOZECORTEX_CACHE")
    return Path(named).expanduser() if named else platformdirs.user_cache_path("clozecortex")


def content_key(*parts: object) -> str:
    """Hash arrays and plain values, and containers of them, by all that they hold.

    Any other type is refused, since its repr may leave out what tells two of them apart.
    """
    spelt_out = "".join(f"{_plain(part)!r}\0" for part in parts)
    return hashlib.sha256(spelt_out.encode()).hexdigest()


def _plain(value: object) -> object:
    """The value in a form whose repr is whole. An array's own repr shows only its corners."""
    if isinstance(value, np.ndarray | np.generic):
        if value.dtype.hasobject or np.ma.isMaskedArray(value):
            raise TypeError("A cache key cannot hold a masked array, or one of objects.")
        content = np.ascontiguousarray(value).reshape(-1).view(np.uint8).data
        return {"array": (str(value.dtype), value.shape, hashlib.sha256(content).hexdigest())}
    if value is None or isinstance(value, str | bytes | int | float | range):
        return value
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, tuple):
        return tuple(_plain(item) for item in value)
    if isinstance(value, dict):
        return {"dict": _plain(list(value.items()))}
    raise TypeError(f"A cache key cannot hold a {type(value).__name__}. Give its arrays or values.")


def file_key(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _entry(kind: str, key: str) -> Path:
    return cache_folder() / "computed" / kind / key[:2] / f"{key}.npz"


def load_cached(kind: str, key: str) -> np.ndarray | None:
    """The stored array, or None if it is missing or damaged (the zip's checksum tells)."""
    try:
        with zipfile.ZipFile(_entry(kind, key)) as archive, archive.open("array.npy") as stored:
            array = np.lib.format.read_array(stored, allow_pickle=False)
            # The checksum is verified on reaching the end.
            return None if stored.read() else array
    except Exception:  # Damage shows as many kinds of error, and all mean "compute it again".
        return None


def store_cached(kind: str, key: str, array: np.ndarray) -> None:
    try:
        with replacing(_entry(kind, key)) as scratch, scratch.open("wb") as file:
            np.savez(file, array=array)
    except WriteError as error:
        # The result is still good; losing it for want of a cache would be worse.
        warnings.warn(
            f"Cannot write to the cache ({getattr(error.__cause__, 'strerror', '')}), so this "
            "result will be computed again next time. Set CLOZECORTEX_CACHE to a writable folder "
            "with free space.",
            stacklevel=2,
        )
