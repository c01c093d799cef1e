"""Pages that work alone: report.html, which holds all that a chapter showed, and its views."""

import base64
import html
import re
from collections.abc import Iterable

from IPython.core.getipython import get_ipython
from markdown_it import MarkdownIt

_STYLE = """
body { font: 16px/1.5 sans-serif; max-width: 50em; margin: auto; padding: 0 1em }
p, li, h1 { overflow-wrap: break-word }
img { max-width: 100%; margin-top: 1.5em }
.results, .apa { overflow-x: auto; font-size: 0.9em; margin: 1.5em 0 }
table { border-collapse: collapse }
caption { text-align: left; font-style: italic }
th, td { border-bottom: 1px solid #ccc; padding: 0.3em 0.6em; text-align: left }
blockquote { border-left: 3px solid #0072b2; margin: 1em 0; padding: 0 1em }
"""


class Shown:
    """What a notebook has shown, as HTML. A cell that is run again replaces what it showed."""

    def __init__(self) -> None:
        self._cells: dict[object, tuple[object, list[str]]] = {}

    def add(self, markup: str) -> None:
        request = getattr(get_ipython(), "parent_header", {})
        run = request.get("header", {}).get("msg_id")
        cell = request.get("metadata", {}).get("cellId", run)
        if cell not in self._cells or self._cells[cell][0] != run:
            self._cells[cell] = run, []
        self._cells[cell][1].append(markup)

    def __str__(self) -> str:
        return "\n".join(markup for _, parts in self._cells.values() for markup in parts)


def from_markdown(text: str) -> str:
    return str(MarkdownIt("commonmark", {"html": False}).enable("table").render(text))


def image(png: bytes, caption: str, width: int) -> str:
    source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    return f'<img src="{source}" alt="{html.escape(caption)}" width="{width}">'


def page(title: str, parts: Iterable[str]) -> str:
    return (
        f'<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>{html.escape(title)}</title>'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<style>{_STYLE}</style><body>{''.join(parts)}</body></html>\n"
    )


def report_page(notebook: str | None, opening: str, shown: Shown, methods: str) -> str:
    title = f"Results of {notebook or 'a notebook'}"
    rendered = from_markdown(re.sub(r"(?m)^#", "##", methods))
    rendered = rendered.replace("<table>", '<div class="apa"><table>').replace(
        "</table>", "</table></div>"
    )
    body = [
        f"<h1>{html.escape(title)}</h1>",
        opening,
        "<h2>Step by step</h2>",
        str(shown),
        rendered,
    ]
    return page(title, body)
