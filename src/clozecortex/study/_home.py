"""Where the study's own files are: at or above the current folder, or else in the package."""

import shutil
from pathlib import Path

from clozecortex._io.errors import InputError

_PARTS = ["_config.yml", "_toc.yml", "book", "notebooks"]


def find_study() -> Path:
    upwards = [Path.cwd(), *Path.cwd().parents]
    studies = (folder for folder in upwards if all((folder / part).exists() for part in _PARTS))
    return next(studies, packaged_study())


def packaged_study() -> Path:
    package = Path(__file__).resolve().parents[1]
    # An editable install has no copy: the checkout is the study.
    return package / "_study" if (package / "_study").is_dir() else package.parents[1]


def copy_study(target: Path) -> None:
    """An editable copy of the packaged study, with each notebook in both of its forms."""
    import jupytext

    if taken := [part for part in _PARTS if (target / part).exists()]:
        raise InputError(f"{target / taken[0]} exists and would be overwritten. Name a new folder.")
    source = packaged_study()
    target.mkdir(parents=True, exist_ok=True)
    for part in _PARTS:
        if (source / part).is_dir():
            generated = shutil.ignore_patterns("*.ipynb", "*.bak", "__pycache__", ".*", "results")
            shutil.copytree(
                source / part, target / part, ignore=generated, copy_function=shutil.copyfile
            )
        else:
            shutil.copyfile(source / part, target / part)
    for script in (target / "notebooks").glob("*.py"):
        jupytext.write(jupytext.read(script), script.with_suffix(".ipynb"))
        script.touch()  # jupytext refuses a pair whose script is the older
