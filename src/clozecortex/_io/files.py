"""Finding users' files and decoding them, however they were saved."""

import codecs
import glob
import re
import zipfile
from collections.abc import Collection
from pathlib import Path

from charset_normalizer import from_bytes

from clozecortex._io.errors import InputError
from clozecortex._io.inputs import note_input
from clozecortex._io.limits import MOST_ARCHIVE_BYTES, check_size, open_archive

# UTF-32's mark begins with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_COLOUR_CODES = re.compile(r"\x1b\[[\d;]*m")  # in text copied from a terminal
# No text has many of these; CHAT's own mark, \x15, is not among them.
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x14\x16-\x19\x1c-\x1f]")


def read_text(path: Path) -> str:
    """The file's text, with `\\n` line ends."""
    try:
        check_size(path.stat().st_size, path)
        raw = path.read_bytes()
        note_input(path)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    text = _decode(raw)
    text = text and _COLOUR_CODES.sub("", text)
    if text is None or "\0" in text or len(_CONTROL.findall(text[:5000])) > len(text[:5000]) / 20:
        raise InputError(f"{path} is not a text file, or is damaged. Save it as UTF-8 text.")
    if not text.strip():
        raise InputError(f"{path} is empty. Check that it was saved, or leave it out.")
    return re.sub(r"\r\n?", "\n", text).removesuffix("\x1a")


def _decode(raw: bytes) -> str | None:
    marked = next((name for mark, name in _MARKS.items() if raw.startswith(mark)), None)
    if not marked and b"\0" in raw:
        guess = from_bytes(raw, cp_isolation=["utf_16_le", "utf_16_be"]).best()
        return str(guess) if guess else None
    try:
        return raw.decode(marked or "utf-8")
    except UnicodeDecodeError:
        if marked:
            return None
    return min(
        (raw.decode(name, errors="replace") for name in ("cp1252", "mac_roman")), key=_strangeness
    )


def _strangeness(text: str) -> int:
    """Windows and Mac encodings misread each other's quotes and accents as stray capitals."""
    stray = r"[a-z][À-ÞŒŠŽŸ]|[À-ÞŒŠŽŸ][A-Z][a-z]|[a-z][ˆ‡†ƒ‰˜¸˚¯^\x80-\x9f]|\ufffd"
    return len(re.findall(stray, text))


def find_files(source: str | Path, suffixes: Collection[str]) -> list[Path]:
    """The file itself, or those with a known suffix in a folder or glob, sorted."""
    path = Path(source).expanduser()
    if path.is_file():
        return [path]
    if path.is_dir():
        found = [
            file
            for file in path.rglob("*")
            if not any(part.startswith((".", "__MACOSX")) for part in file.relative_to(path).parts)
        ]
    elif re.search(r"[*?\[]", str(path)):
        found = [Path(name) for name in glob.glob(str(path), recursive=True)]  # noqa: PTH207
    else:
        raise InputError(f"There is no file or folder {path}. Check the path.")
    files = sorted(
        file
        for file in found
        if file.is_file()
        and file.suffix.lower() in suffixes
        and not file.name.startswith("~")
        and file.stem.upper() not in ("README", "LICENSE", "LICENCE")
    )
    if not files:
        raise InputError(f"{path} holds no file ending in {', '.join(suffixes)}. Check the path.")
    return files


def zip_members(path: Path, suffix: str) -> list[zipfile.Path]:
    """The files of an archive that have this suffix, to be read without unpacking it."""
    root = zipfile.Path(open_archive(path, MOST_ARCHIVE_BYTES))
    # macOS adds a hidden twin of every file to an archive.
    names = [n for n in root.root.namelist() if n.lower().endswith(suffix) and "/." not in f"/{n}"]
    if not names:
        raise InputError(f"{path} holds no {suffix} file. Unpack it, and give the folder.")
    return [root / name for name in sorted(names)]
