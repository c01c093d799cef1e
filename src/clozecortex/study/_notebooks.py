"""Finding the file of a notebook that the user edited, and reading its cells and parameters."""

import ast
from collections.abc import Collection
from copy import deepcopy
from functools import lru_cache
from io import StringIO
from pathlib import Path
from typing import Any

from clozecortex._io.errors import InputError, suggest

_FORMS = (".py", ".ipynb")


def find_notebook(name: str, study: Path, relative_to: Path) -> Path:
    """A notebook given by its path; or by its name, in the folder `relative_to` or in the study."""
    path = relative_to / Path(name).expanduser()
    if path.suffix in _FORMS and path.is_file():
        return edited_form(path.resolve())
    stem = name.removesuffix(".py").removesuffix(".ipynb")
    for folder in relative_to, relative_to / "notebooks", study / "notebooks":
        for path in (folder / f"{stem}{form}" for form in _FORMS):
            if path.is_file() and (folder == study / "notebooks" or _is_source(path)):
                return edited_form(path.resolve())
    known = {path.stem for form in _FORMS for path in (study / "notebooks").glob(f"*{form}")}
    raise InputError(f"There is no notebook '{name}'. {suggest(stem, known)}")


def edited_form(path: Path) -> Path:
    """Of a paired script and .ipynb, the newer if they differ, and else the script."""
    if not outdated_twin(path):
        return path.with_suffix(".py") if _is_paired(path) else path
    script, notebook = map(path.with_suffix, _FORMS)
    if script.stat().st_mtime_ns == notebook.stat().st_mtime_ns:
        raise InputError(
            f"{script} and {notebook.name} differ, and neither is the newer. Save the one that you "
            "edited again, or remove the other."
        )
    return max(script, notebook, key=lambda form: form.stat().st_mtime_ns)


def outdated_twin(path: Path) -> Path | None:
    """The other file of the pair, if its cells are not the same."""
    (twin,) = {path.with_suffix(form) for form in _FORMS} - {path}
    return twin if _is_paired(path) and cells_of(path) != cells_of(twin) else None


def _is_paired(path: Path) -> bool:
    forms = [path.with_suffix(form) for form in _FORMS]
    if not all(form.is_file() for form in forms):
        return False
    script, notebook = (read_notebook(form).metadata for form in forms)
    declared = any("formats" in each.get("jupytext", {}) for each in (script, notebook))
    return declared and not _is_output(notebook)


def _is_source(path: Path) -> bool:
    """As opposed to a script of the same name, or to the copy that a run left."""
    notebook = read_notebook(path)
    tags = [tag for cell in notebook.cells for tag in cell.metadata.get("tags", [])]
    return "parameters" in tags and not _is_output(notebook.metadata)


def _is_output(metadata: Any) -> bool:
    """Whether papermill made this notebook from another."""
    paths = metadata.get("papermill", {})
    return bool(paths.get("input_path") != paths.get("output_path"))


def read_notebook(path: Path) -> Any:
    try:
        return deepcopy(_parsed(path.read_text("utf-8-sig"), path.suffix))
    except ValueError as error:
        raise InputError(f"{path} is no notebook, or is damaged ({error}). Restore it.") from error


@lru_cache(maxsize=64)
def _parsed(text: str, suffix: str) -> Any:
    """Parsing a script is slow, and a build asks for each one many times."""
    import jupytext

    return jupytext.read(StringIO(text), fmt={"extension": suffix})


def cells_of(notebook: Path | Any) -> list[tuple[str, str, list[str]]]:
    """What someone wrote: each cell's kind, text and tags, without what papermill adds."""
    cells = (read_notebook(notebook) if isinstance(notebook, Path) else notebook).cells
    return [
        (cell.cell_type, cell.source.strip(), tags)
        for cell in cells
        for tags in [sorted(cell.metadata.get("tags", []))]
        if cell.source.strip() and not {"injected-parameters", "papermill-error-cell-tag"} & {*tags}
    ]


def notebook_parameters(notebook: Path) -> dict[str, tuple[str, str]]:
    """Each parameter's default, as written, and its comment.

    A comment may go on in lines that start with "#  ". Only those can hold an equals sign, since
    papermill skips a line that has two.
    """
    parameters = {}
    for _, source, tags in cells_of(notebook):
        if "parameters" not in tags:
            continue
        try:
            statements = ast.parse(source).body
        except SyntaxError as error:
            raise InputError(f"{notebook}: correct the parameters cell ({error}).") from error
        for node in statements:
            if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
                target = node.targets[0] if isinstance(node, ast.Assign) else node.target
                comment = source.splitlines()[node.lineno - 1].partition("  # ")[2]
                parameters[ast.unparse(target)] = ast.unparse(node.value), comment
    return parameters


def check_parameters(notebook: Path, names: Collection[str]) -> None:
    """papermill only warns of a misspelt parameter, then runs with the default."""
    known = notebook_parameters(notebook)
    for name in names:
        if name not in known:
            raise InputError(f"{notebook.stem} has no parameter '{name}'. {suggest(name, known)}")


def question_of(notebook: Path) -> str:
    """Its title, if it opens with one."""
    kind, source, _ = next(iter(cells_of(notebook)), ("", "", []))
    return source.partition("\n")[0][2:] if kind == "markdown" and source.startswith("# ") else ""
