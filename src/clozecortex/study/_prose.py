"""Fitting a page of prose to an edition.

[text](../notebooks/NAME.py#RUN.FIGURE)   a link to a chapter; the run and the figure are optional
Table: CAPTION                            the caption of the table below
<!-- whole book --> ... <!-- end -->      left out of a book of a user's own data
"""

import posixpath
import re
from collections.abc import Collection
from pathlib import Path

from clozecortex.readers import read_text
from clozecortex.study._editions import Edition
from clozecortex.study._recorded import Results

_NOTEBOOK_LINK = re.compile(r"\[([^]]+)\]\((?:\.\./)+notebooks/(\w+)\.py#?([\w-]*)\.?(\w*)\)")
_PAGE_LINK = re.compile(r"(?<!!)\[([^]]*)\]\(([\w./-]+)\.md(#[\w-]*)?\)")
_CAPTIONED = re.compile(r"(?m)^Table: (.+)\n\n(?:<!--.*-->\n\n)?((?:\|.*\n)+)")
_WHOLE_BOOK = re.compile(r"(?s)<!-- whole book -->.*?<!-- end -->")


def with_chapter_links(text: str, page: str, edition: Edition, runs: Results) -> str:
    """To that run, or else the notebook's first; plain text if the edition has none."""

    def linked(link: re.Match[str]) -> str:
        words, notebook, wanted, figure = link.groups()
        ids = [run.id for run in edition.runs if run.notebook.stem == notebook]
        if not ids:
            return words
        name = wanted if wanted in ids else ids[0]
        if f"{figure}.png" in runs.get(name, {}).get("captions", {}):
            address = f"{'../' * page.count('/')}chapters/{name}.html#figure-{figure}"
            return f'<a href="{address}">{words}</a>'
        return f"[{words}](/chapters/{name}.ipynb)"

    return _NOTEBOOK_LINK.sub(linked, text)


def without_dead_links(text: str, page: str, pages: Collection[str], book: Path) -> str:
    """A link to a page of the study that this book leaves out becomes plain text."""

    def linked(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join("/", posixpath.dirname(page), link[2]))[1:]
        if target in pages or not (path := book / f"{target}.md").exists():
            return link[0]
        title = read_text(path).partition("\n")[0].removeprefix("# ")
        return link[1] or f"“{title}”, in the manual of Cloze to Cortex,"

    return _PAGE_LINK.sub(linked, text)


def with_captions(text: str) -> str:
    return _CAPTIONED.sub(r":::{table} \1\n\2:::\n", text)


def for_own_book(text: str) -> str:
    return _WHOLE_BOOK.sub("", text).replace("```{bibliography}\n:all:", "```{bibliography}")


def without_sections(text: str, titles: Collection[str]) -> str:
    sections = re.split(r"(?m)^(?=## )", text)
    return "".join(each for each in sections if each.partition("\n")[0][3:] not in titles)


def glossary_terms(prose: str, glossary: str) -> list[str]:
    """The glossary's terms that the prose uses. One in capitals must be written so."""
    terms = re.findall(r"(?m)^(\w.*)\n  \S", glossary)
    flags = {
        term: re.NOFLAG if term[1:] != term[1:].lower() or len(term) < 2 else re.I for term in terms
    }
    return sorted(
        (term for term in terms if re.search(rf"\b{re.escape(term)}s?\b", prose, flags[term])),
        key=str.lower,
    )
