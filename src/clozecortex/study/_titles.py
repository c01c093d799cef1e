"""A Sphinx extension that keeps a page's title as text, where the theme would print it as HTML."""

import html
from typing import Any


def _escape_title(app: Any, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    if page in app.env.titles:
        context["pagetitle"] = html.escape(app.env.titles[page].astext())


def setup(app: Any) -> dict[str, bool]:
    app.connect("html-page-context", _escape_title, priority=900)  # after the theme's own
    return {"parallel_read_safe": True}
