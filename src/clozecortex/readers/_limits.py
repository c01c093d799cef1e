"""Sizes far above any real use, past which a file is refused before it is read."""

import zipfile
from pathlib import Path

from clozecortex._io.errors import InputError

MOST_FILE_BYTES = 500_000_000  # a transcript or table; a Word or Excel file once unpacked
MOST_ARCHIVE_BYTES = 20_000_000_000  # a corpus once unpacked; the BNC is a quarter of this

_ENCRYPTED = 0x1
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)


def check_size(n_bytes: int, what: object, most: int = MOST_FILE_BYTES) -> None:
    if n_bytes > most:
        raise InputError(
            f"{what} holds {n_bytes / 1e6:,.0f} MB, over the limit of {most / 1e6:,.0f} MB. "
            "Check that it is the right file, or split it."
        )


def open_archive(path: Path, most: int = MOST_FILE_BYTES) -> zipfile.ZipFile:
    """A zip whose stated sizes are within the limits. Reading never goes past a stated size."""
    check_size(path.stat().st_size, path, most)
    try:
        archive = zipfile.ZipFile(path)
    except zipfile.BadZipFile as error:
        raise InputError(
            f"{path} is cut short, locked with a password, or not a {path.suffix} file. "
            "Save or download it again."
        ) from error
    for member in archive.infolist():
        if member.flag_bits & _ENCRYPTED:
            raise InputError(f"{path} is locked with a password. Unpack it, or save it with none.")
        if member.compress_type not in _METHODS:
            raise InputError(
                f"{path} is compressed in a way that Python cannot read, such as the Deflate64 of "
                "Windows. Unpack it and give the folder, or save it again."
            )
    sizes = [member.file_size for member in archive.infolist()]
    check_size(max(sizes, default=0), f"A file inside {path}")
    check_size(sum(sizes), f"Unpacked, {path}", most)
    return archive
