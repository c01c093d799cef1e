"""Pages that work alone: report.html, which holds all that a chapter showed, and its views."""

import base64
import html
import re
from collections.abc import Iterable

from markdown_it import MarkdownIt

_STYLE = """
body { font: 16px/1.5 sans-serif; max-width: 50em; margin: auto; padding: 0 1em }
p, li, h1 { overflow-wrap: break-word }
img { max-width: 100%; margin-top: 1.5em }
.results { overflow-x: auto; font-size: 0.9em; margin: 1.5em 0 }
table { border-collapse: collapse }
caption { text-align: left; font-style: italic }
th, td { border-bottom: 1px solid #ccc; padding: 0.3em 0.6em; text-align: left }
blockquote { border-left: 3px solid #0072b2; margin: 1em 0; padding: 0 1em }
"""


class Shown:
    """What a notebook has shown, as HTML. An output that is shown again takes its old place."""

    def __init__(self) -> None:
        self._parts: dict[tuple[str, str], str] = {}

    def add(self, kind: str, name: str, markup: str) -> None:
        self._parts[kind, name] = markup

    def __str__(self) -> str:
        # A heading with nothing under it is left out.
        kinds = [kind for kind, _ in self._parts]
        followed = zip(self._parts.values(), kinds, [*kinds[1:], "section"], strict=False)
        return "\n".join(part for part, kind, after in followed if {kind, after} != {"section"})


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
    body = [
        f"<h1>{html.escape(title)}</h1>",
        opening,
        str(shown),
        rendered,
    ]
    return page(title, body)
