"""A chapter's page, from its executed notebook.

A step is a cell of prose and the code under it. A section that does not apply is left out. In a run
that is shown briefly, so are the prose, the code and the tables of a step that an earlier page has.
"""

import copy
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from clozecortex.report import MARK, plain
from clozecortex.study._copies import FOLDER, figure_html, kind_of, tags_of
from clozecortex.study._editions import Run

_IN_BRIEF = ("about", "figure", "view", "warning", "conclusion")


@dataclass(frozen=True)
class Explained:
    """What the earlier pages of a notebook have explained, and the first of those pages."""

    page: str
    prose: set[str]


def chapter_page(
    notebook: Any, run: Run, about: dict[str, Any], earlier: Explained | None, links: str
) -> tuple[Any, set[str]]:
    """The page, and the prose that it has.

    about: the run's results, with the files that are `offered`.
    links: a line to put under the opening.
    """
    page = copy.deepcopy(notebook)
    known = earlier.prose if earlier and run.brief else set()
    cells, prose, skipped, heading = [], set(), dict[str, None](), ""
    is_skipped = False
    for number, (text, code) in enumerate(_steps(page.cells)):
        code = list(_folded(code))
        reasons = [out.data["text/markdown"] for out in _outputs(code) if kind_of(out) == "skip"]
        heading = (re.match(r"## .*", text) or [heading])[0]
        is_skipped = bool(reasons) or (is_skipped and not text.startswith("## "))
        if is_skipped and number:
            skipped |= dict.fromkeys(filter(None, reasons))
            continue
        if text in known:
            code, text = list(_results_alone(code)), ""
        prose.add(text)
        if not number:
            text = _opening(text, run, earlier if known else None, links)
        elif heading and (text or code):
            text, heading = text if text.startswith(heading) else f"{heading}\n\n{text}", ""
        cells += [new_markdown_cell(text), *code] if text else code
    for cell in cells:
        if "outputs" in cell:
            cell.outputs = list(_with_downloads(cell.outputs, run, about))
    page.cells = [*cells, new_markdown_cell(_closing(run, about.get("offered", []), skipped))]
    page.nbformat_minor = 5
    for number, cell in enumerate(page.cells):
        cell["id"] = f"cell-{number}"
    return page, prose


def _steps(cells: list[Any]) -> list[tuple[str, list[Any]]]:
    opens = cells and cells[0].cell_type == "markdown" and cells[0].source.startswith("# ")
    steps: list[tuple[str, list[Any]]] = [] if opens else [("", [])]
    for cell in cells:
        if cell.cell_type == "markdown":
            steps.append((cell.source, []))
        else:
            steps[-1][1].append(cell)
    return steps


def _outputs(code: list[Any]) -> list[Any]:
    return [output for cell in code for output in cell.get("outputs", [])]


def _folded(code: list[Any]) -> Iterator[Any]:
    """The parameters and the set-up go behind one bar, and no other bar stands over nothing."""
    parameters = None
    for cell in code:
        if "parameters" in tags_of(cell):
            prompts = {
                f"code_prompt_{how}": f"{how.title()} this run's parameters"
                for how in ("show", "hide")
            }
            cell.metadata = {"tags": ["hide-input"], "mystnb": prompts}
            parameters = cell
        elif "hide-input" in tags_of(cell) and not cell.get("outputs"):
            if parameters:
                parameters.source += f"\n\n{cell.source}"
                parameters = None
            continue
        yield cell


def _results_alone(code: list[Any]) -> Iterator[Any]:
    kept, before = [], ""
    for output in _outputs(code):
        if kind_of(output) in _IN_BRIEF or (kind_of(output) == "caption" and before in _IN_BRIEF):
            kept.append(output)
        before = kind_of(output)
    yield from (cell for cell in code if "mystnb" in cell.metadata)  # the parameters
    if kept:
        # MyST-NB drops a cell that has no source, with all of its outputs.
        yield new_code_cell("# results", outputs=kept, metadata={"tags": ["remove-input"]})


def _opening(text: str, run: Run, earlier: Explained | None, links: str) -> str:
    question, _, rest = text.removeprefix("# ").partition("\n")
    parts = [f"# {plain(run.title or run.id)}" if run.title or not text else f"# {question}"]
    if run.title and text:
        parts.append(f"**{question.strip()}**")
    parts += [
        rest.strip(),
        plain(run.brief),
    ]
    if earlier:
        parts.append(
            f"[]({earlier.page}.ipynb) explains the method and its limits. This page has the "
            "figures, the claims, and any step that is new. Its report, at the end, has the tables."
        )
    return "\n\n".join(filter(None, [*parts, links]))


def _link(run: Run, name: str, text: str = "") -> str:
    saves = " download" if not name.endswith(".html") else ""
    address = f"../{FOLDER}/{run.id}/{quote(name)}"
    return f'<a class="cc-download" href="{address}"{saves}>{plain(text or name)}</a>'


def _with_downloads(outputs: list[Any], run: Run, about: dict[str, Any]) -> Iterator[Any]:
    pdf = ""
    for output in outputs:
        name = output.get("metadata", {}).get(MARK, {}).get("name")
        if f"{name}.png" in about.get("captions", {}):
            markup, pdf = (
                figure_html(run.id, about, f"{name}.png", "../"),
                _link(run, f"{name}.pdf", "PDF"),
            )
            output = new_output("display_data", {"text/html": markup})
        elif kind_of(output) == "caption" and pdf:
            output.data["text/markdown"], pdf = f"{output.data['text/markdown']} {pdf}", ""
        yield output


def _closing(run: Run, offered: Collection[str], skipped: Collection[str]) -> str:
    notebook = (
        f'<a class="cc-download" href="../_sources/chapters/{run.id}.ipynb" download>notebook</a>'
    )
    lines = ["## To take away", f"The {notebook} that made this page has the run's own parameters."]
    if skipped:
        lines[-1] += f" It also has the steps that do not apply here. {' '.join(skipped)}"
    if "report.html" in offered:
        lines.append(
            f"The {_link(run, 'report.html', 'report')} is one file to send, and "
            f"{_link(run, 'methods.md')} has a paragraph and a table for a paper."
        )
    tables = [name for name in offered if not name.endswith((".png", ".pdf", ".html", ".md"))]
    if tables:
        lines.append(f"The run's files are {', '.join(_link(run, name) for name in tables)}.")
    elif offered:
        lines.append(
            "Each table above can be saved from its caption. The run's other tables stay in its "
            "folder, since they may be private, or under a licence that keeps them there."
        )
    return "\n\n".join(lines)
