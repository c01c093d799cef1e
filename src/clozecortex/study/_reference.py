"""Reference tables that are generated, so that they cannot drift from the code."""

import inspect
import re
from importlib import import_module
from pathlib import Path
from typing import Any

from clozecortex.datasets._registry import DATASETS, remote_files
from clozecortex.language._library import SCHEMA
from clozecortex.study._markdown import html_table, plain
from clozecortex.study._notebooks import edited_form, notebook_parameters

_MODULES = ["", ".text", ".language", ".cloze", ".brain", ".stats", ".datasets", ".plots", ".study"]


def datasets_markdown() -> str:
    return "\n\n".join(
        f"`{name}` ({sum(file.size for file in remote_files(name)) / 1e6:.1f} MB)\n: "
        + plain(
            f"{dataset.title[0].upper()}{dataset.title[1:]}. {dataset.note} "
            f"Source: {dataset.citation}. Licence: {dataset.licence}."
        )
        for name, dataset in DATASETS.items()
    )


def library_markdown() -> str:
    return html_table(
        ["column", "type", "meaning"], [(name, *about) for name, about in SCHEMA.items()]
    )


def parameters_markdown(study: Path) -> str:
    sections = []
    for notebook in sorted((study / "notebooks").glob("*.py")):
        rows = [
            (name, *about) for name, about in notebook_parameters(edited_form(notebook)).items()
        ]
        sections += [
            f"## {plain(notebook.stem)}",
            html_table(["parameter", "default", "meaning"], rows),
        ]
    return "\n\n".join(sections)


def api_markdown() -> str:
    """Every public name with its docstring, under the first module that exports it."""
    blocks, seen = [], set()
    for module in (import_module(f"clozecortex{name}") for name in _MODULES):
        blocks += [f"## {module.__name__}", _prose(module.__doc__ or "")]
        for name in module.__all__:
            if (item := getattr(module, name)) not in seen:
                seen.add(item)
                blocks.append(_entry(f"{module.__name__}.{name}", item))
    return "\n\n".join(blocks)


def _entry(name: str, item: Any, kind: str = "function") -> str:
    parts, fence = [_prose(inspect.getdoc(item) or "")], ":::"
    if inspect.isclass(item):
        public = {key: value for key, value in vars(item).items() if not key.startswith("_")}
        parts += [_entry(*pair, "method") for pair in public.items() if inspect.isfunction(pair[1])]
        kind, fence = "class", "::::"
    return "\n\n".join([f"{fence}{{py:{kind}}} {name}{_signature(item)}", *parts, fence])


def _signature(item: Any) -> str:
    if inspect.isclass(item) and issubclass(item, Exception):
        return ""
    parameters = inspect.signature(item).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in parameters if each.name != "self"]
    return str(inspect.Signature(bare))


def _prose(docstring: str) -> str:
    """As Markdown: `code` stays code, and a line "name: meaning" becomes an item of a list."""

    def marked(text: str) -> str:
        pieces = re.split(r"(`[^`]+`|\s+)", " ".join(text.split()))
        return "".join(piece if index % 2 else plain(piece) for index, piece in enumerate(pieces))

    blocks = []
    for paragraph in docstring.split("\n\n"):
        prose, *options = re.split(r"(?m)^([a-z_]+(?:, [a-z_]+)*): ", paragraph)
        items = zip(options[::2], options[1::2], strict=True)
        blocks += [marked(prose), "\n".join(f"- `{name}`: {marked(text)}" for name, text in items)]
    return "\n\n".join(filter(None, blocks))
