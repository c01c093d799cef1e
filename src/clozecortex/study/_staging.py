"""Laying out an edition's pages for Jupyter Book."""

import glob
import os
import re
import shutil
from collections.abc import Collection
from pathlib import Path
from typing import Any

import nbformat
import yaml

from clozecortex.readers import read_text
from clozecortex.report import plain
from clozecortex.study import _findings as findings
from clozecortex.study import _prose as prose
from clozecortex.study import _reference as reference
from clozecortex.study._contents import own_contents, pages_of, whole_contents
from clozecortex.study._copies import copy_downloads, for_readers
from clozecortex.study._editions import Edition
from clozecortex.study._front import claims_page, front_page
from clozecortex.study._pages import Explained, chapter_page
from clozecortex.study._recorded import Results, all_recorded, with_records

# Beside the stage: files that join the pages as they are, once those are rendered.
EXTRAS = "extras"
# These are set here, and not in _config.yml, of which a user's study has its own copy.
_EXTENSIONS = ["sphinx.ext.autodoc", "sphinx.ext.napoleon", "clozecortex.study._titles"]
_AUTODOC = {"autodoc_typehints": "none", "napoleon_use_ivar": True, "default_role": "literal"}
# Unless this is given, the base theme adds a hidden header, and binds the page's menus to that.
_THEME: dict[str, Any] = {"navbar_persistent": []}


def stage_book(edition: Edition, study: Path, results: Path, stage: Path) -> None:
    """The prose, with its generated parts filled in, and a page for each executed run."""
    skipped = shutil.ignore_patterns("editions", ".*")
    shutil.copytree(study / "book", stage, ignore=skipped, copy_function=shutil.copyfile)
    for folder in [stage, *stage.rglob("*/")]:
        folder.chmod(0o755)  # the packaged study may be read-only
    toc, config = (yaml.safe_load(read_text(study / f"_{x}.yml")) for x in ("toc", "config"))
    sources, runs = findings.read_sources(study), findings.edition_results(edition, results)
    simulated = [name for name, run in runs.items() if run.get("simulated")]
    contents = (
        whole_contents(toc, edition, simulated)
        if edition.whole
        else own_contents(toc, edition, sources)
    )
    extras, pages = stage.with_name(EXTRAS), pages_of(contents)
    for run in (run for run in edition.runs if run.id in runs):
        runs[run.id]["offered"] = copy_downloads(run, runs[run.id], results, extras, edition.folder)
    config = _configured(config, edition) | _only_these(pages, stage, config)
    for name, content in {"toc": contents, "config": config}.items():
        (stage / f"_{name}.yml").write_text(yaml.safe_dump(content), encoding="utf-8")
    _stage_chapters(edition, study, results, stage, pages, runs)
    generated = _generated(edition, study, runs, config.get("repository", {}).get("url", ""))
    recorded = all_recorded(study)
    for page in (page for page in pages if (stage / f"{page}.md").exists()):
        text = read_text(study / "book" / f"{page}.md")
        if not edition.whole:
            text = _for_own_book(text, page, edition, sources)
        text = with_records(prose.with_captions(text), recorded)
        text = re.sub(r"<!-- generated: (\w+) -->", lambda m: generated.get(m[1], m[0]), text)
        text = prose.with_chapter_links(text, page, edition, runs)
        text = prose.without_dead_links(text, page, pages, study / "book")
        (stage / f"{page}.md").write_text(text, encoding="utf-8")
    if not edition.whole:
        (stage / f"{pages[0]}.md").write_text(front_page(edition, runs), encoding="utf-8")
        (stage / "findings.md").write_text(claims_page(runs), encoding="utf-8")


def _configured(config: dict[str, Any], edition: Edition) -> dict[str, Any]:
    sphinx = config.setdefault("sphinx", {}).setdefault("config", {})
    sphinx |= {**_AUTODOC, **sphinx, "extensions": [*sphinx.get("extensions", []), *_EXTENSIONS]}
    sphinx["html_theme_options"] = _THEME | sphinx.get("html_theme_options", {})
    if edition.whole:
        return config
    # The theme prints these as HTML.
    told = {"title": edition.heading, "author": edition.author}
    sphinx["html_show_copyright"] = False
    return config | {key: re.sub(r"[<>]", "", text) for key, text in told.items()}


def _only_these(pages: Collection[str], stage: Path, config: dict[str, Any]) -> dict[str, Any]:
    """In place of only_build_toc_files, which takes a folder such as "Study [2026]" for a glob."""
    sources = (path for path in stage.rglob("*") if path.suffix in (".md", ".rst", ".ipynb"))
    names = (path.relative_to(stage) for path in sources)
    others = [name.as_posix() for name in names if name.with_suffix("").as_posix() not in pages]
    excluded = [*config.get("exclude_patterns", []), *map(glob.escape, others)]
    return {"only_build_toc_files": False, "exclude_patterns": excluded}


def _generated(edition: Edition, study: Path, runs: Results, repository: str) -> dict[str, str]:
    notebooks = None if edition.whole else {run.notebook.stem for run in edition.runs}
    used = None if edition.whole else reference.datasets_used(runs)
    return {
        "edition": f"These pages are the **{plain(edition.name)}** edition.",
        "repository": reference.repository_markdown(
            os.environ.get("CLOZECORTEX_REPOSITORY") or repository
        ),
        "api": reference.api_markdown(),
        "datasets": reference.datasets_markdown(used),
        "library": reference.library_markdown(),
        "parameters": reference.parameters_markdown(study, notebooks),
        "turn": reference.turn_markdown(study),
        **(findings.findings_parts(study, runs) if edition.whole else {}),
    }


def _for_own_book(text: str, page: str, edition: Edition, sources: dict[str, Any]) -> str:
    needs = [sources.get(run.notebook.stem, {}).get("methods") for run in edition.runs]
    if page == "methods" and all(needs):
        titles = {title for source in sources.values() for title in source.get("methods", [])}
        text = prose.without_sections(text, titles.difference(*needs))
    return prose.for_own_book(text)


def _stage_chapters(
    edition: Edition,
    study: Path,
    results: Path,
    stage: Path,
    pages: list[str],
    runs: Results,
) -> None:
    copies, explained = stage.with_name(EXTRAS) / "_sources" / "chapters", dict[Path, Explained]()
    for folder in copies, stage / "chapters":
        folder.mkdir(parents=True, exist_ok=True)
    for run in sorted(edition.runs, key=lambda run: pages.index(f"chapters/{run.id}")):
        notebook, earlier = (
            for_readers(run, runs.get(run.id, {}), results, edition.folder),
            explained.get(run.notebook),
        )
        nbformat.write(notebook, copies / f"{run.id}.ipynb")
        links = _links(run.notebook.stem, notebook, study, pages)
        page, shown = chapter_page(notebook, run, runs.get(run.id, {}), earlier, links)
        explained.setdefault(run.notebook, Explained(run.id, set())).prose.update(shown - {""})
        nbformat.write(page, stage / "chapters" / f"{run.id}.ipynb")


def _links(name: str, notebook: Any, study: Path, pages: Collection[str]) -> str:
    """To a chapter's larger runs, guide and parameters, and the glossary's terms that it uses."""
    source, glossary = findings.read_sources(study).get(name, {}), study / "book/glossary.md"
    guide, larger = source.get("guide"), source.get("page", "").removesuffix(".md")
    lines = []
    if larger in pages:
        lines.append(f"This analysis also has [larger, recorded runs](/{larger}.md).")
    if guide in pages:
        lines.append(f"To run this on your own data, see [](/{guide}.md).")
    if "parameters" in pages and (study / "notebooks" / f"{name}.py").exists():
        lines.append(f"Its [parameters](#parameters-{name}) are listed in the reference.")
    if "glossary" in pages:
        text = " ".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
        terms = prose.glossary_terms(" ".join(text.split()), read_text(glossary))
        listed = ", ".join(f"{{term}}`{term}`" for term in terms)
        if terms:
            lines.append(f"The glossary explains {listed}.")
    return f"```{{div}} cc-links\n{' '.join(lines)}\n```" if lines else ""
