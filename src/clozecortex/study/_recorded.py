"""The records of `open` and `full`, and how a page of prose shows them.

{{RUN.FINDING}}                 a number
{{RUN:CLAIM}}                   a claim's verdict and result
<!-- recorded: RUN PART... -->  each part is about, claims, or a figure's or a table's file
"""

import re
from pathlib import Path
from typing import Any

import pandas as pd

from clozecortex._io.cache import content_key
from clozecortex._io.writing import to_csv
from clozecortex.plots import label
from clozecortex.report import (
    Check,
    cell_text,
    claims_table,
    csv_link,
    html_table,
    plain,
    read_json,
)
from clozecortex.study._home import packaged_study
from clozecortex.study._notebooks import cells_of

Results = dict[str, dict[str, Any]]

# The editions that have a record, and its folder in the book.
RECORDS = {"open": "recorded", "full": "recorded/full"}
_PROVENANCE = ("date", "hardware", "versions")
_BLOCK = re.compile(r"(?m)^<!-- recorded: ([\w-]+) ([\w. ]+) -->$")


def recorded_runs(folder: Path) -> Results:
    """A record's runs, if there is one. Each says how it was made, as they may be made apart."""
    if not (folder / "record.json").exists():
        return {}
    record = read_json(folder / "record.json")
    return {
        name: {**run, **{key: run.get(key, record[key]) for key in _PROVENANCE}}
        for name, run in record["runs"].items()
    }


def all_recorded(study: Path) -> Results:
    return {
        name: {**run, "folder": folder}
        for folder in RECORDS.values()
        for name, run in recorded_runs(study / "book" / folder).items()
    }


def code_of(notebook: Path) -> str:
    """A key for its code cells."""
    return content_key([source for kind, source, _ in cells_of(notebook) if kind == "code"])[:16]


def recorded_code(folder: Path) -> dict[str, str]:
    """For each notebook that a record's edition executed, the key of its code at that time."""
    path = folder / "record.json"
    return dict(read_json(path).get("code", {})) if path.exists() else {}


def is_recorded(notebook: Path) -> bool:
    """Whether its code is as it was in a record that comes with the package."""
    records = (recorded_code(packaged_study() / "book" / folder) for folder in RECORDS.values())
    return code_of(notebook) in [record.get(notebook.stem) for record in records]


def parts_shown(study: Path) -> dict[str, list[str]]:
    """What the pages show of each run, which is therefore what its record must keep."""
    shown: dict[str, list[str]] = {}
    for page in sorted((study / "book").rglob("*.md")):
        for name, parts in _BLOCK.findall(page.read_text("utf-8")):
            shown.setdefault(name, []).extend(parts.split())
    return shown


def with_records(page: str, runs: Results) -> str:
    """The page with its numbers, claims and blocks filled in."""
    values = {}
    for name, run in runs.items():
        for key, value in run["findings"].items():
            number = f"{value:,.{0 if isinstance(value, int) else 2}f}"
            values[f"{name}.{key}"] = number.replace("-", "−")
        for claim in run.get("claims", []):
            values[f"{name}:{claim['name']}"] = f"**{claim['verdict']}**: {plain(claim['result'])}"
    page = re.sub(r"\{\{([\w.:, -]+)\}\}", lambda found: values.get(found[1], found[0]), page)
    return _BLOCK.sub(
        lambda found: "\n\n".join(_part(runs.get(found[1], {}), part) for part in found[2].split()),
        page,
    )


def _part(run: dict[str, Any], part: str) -> str:
    kept = run.get("shown", {}).get(part)
    if "shown" in run and part == "about":
        kind = "SIMULATED data" if run["simulated"] else "real data"
        size = run["size"].rstrip(".")
        facts = f"{run['data']}, {size}. Model: {run['model']}. Recorded on {run['date']}."
        lines = [
            facts,
            run.get("note"),
            *(f"Check failed: {Check(text, False)}." for text in run["failed"]),
        ]
        text = "\n\n".join(map(plain, filter(None, lines)))
        return f"```{{admonition}} A recorded run, on {kind}\n{text}\n```"
    if "shown" in run and part == "claims":
        return claims_table(run["claims"])
    if kept is None:
        return "*This has not been recorded.*"
    if part.endswith(".png"):
        return recorded_figure(run, kept["file"], kept["caption"])
    rows = [list(map(cell_text, kept["columns"], row)) for row in kept["data"]]
    header = kept.get("header") or list(map(label, kept["columns"]))
    table = pd.DataFrame(kept["data"], columns=header)
    link = csv_link(part, to_csv(table.assign(simulated=True) if run["simulated"] else table))
    return html_table(header, rows, kept.get("caption", ""), link)


def recorded_figure(run: dict[str, Any], file: str, caption: str) -> str:
    caption = plain(f"Recorded run. {caption}")
    return f"![{caption}](/{run['folder']}/{file})\n\n*{caption}*"
