"""Parts of pages that are generated, so that they cannot drift from the code."""

import json
from collections.abc import Collection, Sequence
from pathlib import Path

import clozecortex
from clozecortex.datasets import BROUGHT, DATASETS, NEEDS, remote_files
from clozecortex.language import SCHEMA
from clozecortex.plots import View
from clozecortex.report import plain
from clozecortex.study._copies import is_private_default
from clozecortex.study._notebooks import edited_form, notebook_parameters
from clozecortex.study._recorded import Results

_PARTS = ("text", "language", "cloze", "brain", "stats", "datasets", "plots", "report")


def datasets_used(runs: Results) -> set[str]:
    names = {str(value) for run in runs.values() for value in run.get("parameters", {}).values()}
    if any(run.get("parameters", {}).get("trigram_data") == "auto" for run in runs.values()):
        names.add("brown")
    return {each for name in names for each in NEEDS.get(name, [name])}


def datasets_markdown(only: Collection[str] | None = None) -> str:
    return "\n\n".join(
        f"`{name}` ({_download(name)})\n: "
        + plain(
            f"{dataset.title[0].upper()}{dataset.title[1:]}. {dataset.note} "
            f"Source: {dataset.citation}. Licence: {dataset.licence}."
        )
        for name, dataset in DATASETS.items()
        if only is None or name in only
    )


def _download(name: str) -> str:
    size = sum(file.size for file in remote_files(name))
    return f"get it from {BROUGHT[name]}" if name in BROUGHT else f"{size / 1e6:.1f} MB"


def _table(caption: str, header: list[str], rows: Sequence[tuple[str, ...]]) -> str:
    """In Markdown, since the book's search does not see HTML."""
    lines = [
        header,
        ["---"] * len(header),
        *([f"`{row[0]}`", *map(plain, row[1:])] for row in rows),
    ]
    return "\n".join(
        [f":::{{table}} {caption}", *(f"| {' | '.join(line)} |" for line in lines), ":::"]
    )


def library_markdown() -> str:
    rows = [(name, *map(str, about)) for name, about in SCHEMA.items()]
    return _table("The columns of the word library.", ["column", "type", "meaning"], rows)


def parameters_markdown(study: Path, only: Collection[str] | None = None) -> str:
    sections = []
    for notebook in sorted((study / "notebooks").glob("*.py")):
        if only is None or notebook.stem in only:
            rows = [
                (
                    name,
                    "..." if is_private_default(name, default.strip("'"), Path.cwd()) else default,
                    meaning,
                )
                for name, (default, meaning) in notebook_parameters(edited_form(notebook)).items()
            ]
            name, header = plain(notebook.stem), ["parameter", "default", "meaning"]
            sections.append(f"(parameters-{notebook.stem})=\n## {name}")
            sections.append(_table(f"The parameters of {name}.", header, rows))
    return "\n\n".join(sections)


def repository_markdown(address: str) -> str:
    if not address:
        return "This copy of the book does not say where its code is kept, so ask whoever built it."
    return f"The software and the notebooks are at [{plain(address)}](<{address}>)."


def turn_markdown(study: Path) -> str:
    """The primer's passages, which `tools.sketches` has scored."""
    if not (path := study / "book/sketches/turn.json").exists():
        return ""
    view = View("passage", json.loads(path.read_text("utf-8")))
    return f"````{{raw}} html\n{view.html('Model-written speech')}\n````"


def api_markdown() -> str:
    """For Sphinx's autodoc: every public name, under the first module that exports it."""
    again = f"\n   :exclude-members: {', '.join(dir(clozecortex))}"
    return "\n\n".join(
        f"## clozecortex{name}\n\n```{{eval-rst}}\n.. automodule:: clozecortex{name}\n   :members:"
        f"\n   :imported-members:{again if name else ''}\n```"
        for name in ["", *(f".{part}" for part in _PARTS)]
    )
