"""Finding users' files and decoding them, however they were saved."""

import glob
import re
import zipfile
from collections.abc import Collection
from pathlib import Path

import ftfy

from clozecortex._io.doubts import Shareable, doubt
from clozecortex._io.errors import InputError
from clozecortex._io.inputs import note_input
from clozecortex.readers._limits import MOST_ARCHIVE_BYTES, check_size, open_archive

_LEGACY = {"sloppy-windows-1252": "Windows", "macroman": "Mac"}
# Only what is garbled is repaired. HTML's references are undone once a file has been split, since
# one may stand for a quotation mark or a separator.
_REPAIRS = ftfy.TextFixerConfig(
    unescape_html=False,
    fix_latin_ligatures=False,
    fix_character_width=False,
    uncurl_quotes=False,
    fix_line_breaks=False,
    remove_control_chars=False,
    normalization=None,
    explain=False,
)
# No text has many of these; CHAT's own mark, \x15, is not among them.
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x14\x16-\x19\x1c-\x1f]")


def read_text(path: Path) -> str:
    """The file's text, with `\\n` line ends."""
    try:
        check_size(path.stat().st_size, path)
        text, encoding = ftfy.guess_bytes(path.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is cut short or damaged. Save it as UTF-8 text.") from error
    note_input(path)
    if "\0" in text or len(_CONTROL.findall(text[:5000])) > len(text[:5000]) / 20:
        raise InputError(f"{path} is not a text file, or is damaged. Save it as UTF-8 text.")
    text = re.sub(r"\r\n?", "\n", text)
    repaired = ftfy.fix_text(text, _REPAIRS)
    if encoding in _LEGACY:
        doubt(
            "it is not Unicode, and was read in the {system} encoding. If its accents or "
            "apostrophes come out wrong, save it as UTF-8.",
            file=path.name,
            system=Shareable(_LEGACY[encoding]),
        )
    elif repaired != text:
        doubt("garbled characters were repaired. Check its accents.", file=path.name)
    text = repaired.removeprefix("\ufeff").removesuffix("\x1a")
    if not text.strip():
        raise InputError(f"{path} is empty. Check that it was saved, or leave it out.")
    return text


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
        # A folder that exists is no part of the pattern, though it be named "Study [2026]".
        folder = next(parent for parent in path.parents if parent.is_dir())
        pattern = Path(glob.escape(str(folder)), path.relative_to(folder))
        found = [Path(name) for name in glob.glob(str(pattern), recursive=True)]  # noqa: PTH207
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
