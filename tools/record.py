"""Keeping an edition's runs in book/recorded, and comparing new runs with them.

    python -m tools.record record|check|public [EDITION [RUN...]]

`make record` and `make check` build the edition, then call this module; runs that are named are
executed here, without the rest. The workflow that publishes the book calls it with "public".
"""

import datetime
import io
import json
import math
import os
import platform
import re
import sys
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd
from PIL import Image

from clozecortex._io.atomic import write_file
from clozecortex._io.errors import InputError, listed, suggest
from clozecortex.datasets._registry import OWN_DATA
from clozecortex.plots._theme import render
from clozecortex.report._results import FORMAT_VERSION, read_json, to_json
from clozecortex.study._book import execute_runs, results_folder, runnable
from clozecortex.study._editions import read_edition
from clozecortex.study._findings import edition_results
from clozecortex.study._home import find_study
from clozecortex.study._recorded import (
    RECORDS,
    Results,
    code_of,
    parts_shown,
    recorded_code,
    recorded_runs,
)
from clozecortex.study._resume import resumable
from tools.overview import plot_overview
from tools.readme import with_claims

# Room for float32 arithmetic on other hardware, and no more.
_TOLERANCE = {"rel_tol": 1e-3, "abs_tol": 1e-3}
_KEPT = ("notebook", "data", "simulated", "size", "model", "revision", "findings")
_THUMBNAIL_PIXELS, _FIGURE_PIXELS = 640, 900
_OVERVIEW = "overview.png"


def write_record(
    runs: Results,
    results: Path,
    recorded: Path,
    others: Results | None = None,
    parts: Mapping[str, list[str]] | None = None,
    code: Mapping[str, str] | None = None,
) -> None:
    """Record the runs on real data, with a small figure for each notebook.

    others: runs of the earlier record that stay as they are.
    parts: what the pages show of some runs, which is kept too, even if they are simulated.
    code: the key of each notebook that was executed, by which an edited one is told.
    """
    kept, figures, parts = dict(others or {}), dict[str, bytes](), parts or {}
    made = {
        "date": datetime.date.today().isoformat(),
        "hardware": hardware(),
        "versions": {"Python": platform.python_version(), **next(iter(runs.values()))["versions"]},
    }
    for name, run in runs.items():
        if run["simulated"] and name not in parts:
            continue
        kept[name] = {**{key: run[key] for key in _KEPT}, "claims": run.get("claims", [])}
        taken = {each.get("figure") for each in kept.values()}
        if name in parts:
            failed = [check["sentence"] for check in run["checks"] if check["passed"] is False]
            shown = _shown(name, run, results / name, parts[name], figures)
            kept[name] |= {"note": run["note"], "failed": failed, "shown": shown}
        elif "figure" in run and (figure := f"{run['notebook']}.png") not in taken:
            figures[figure] = _small(results / name / run["figure"], _THUMBNAIL_PIXELS)
            kept[name] |= {"figure": figure, "caption": run["caption"]}
    for figure, image in figures.items():
        write_file(recorded / figure, image)
    record = {"format_version": FORMAT_VERSION, **made, "runs": kept}
    record["code"] = dict(sorted({**recorded_code(recorded), **(code or {})}.items()))
    write_file(recorded / "record.json", to_json(record))
    used = {part.get("file") for run in kept.values() for part in run.get("shown", {}).values()}
    for old in recorded.glob("*.png"):
        if old.name not in {_OVERVIEW, *used, *(run.get("figure") for run in kept.values())}:
            old.unlink()


def _shown(
    name: str, run: dict[str, Any], folder: Path, parts: list[str], figures: dict[str, bytes]
) -> dict[str, Any]:
    """The tables and the captions. The images are added to `figures`."""
    shown = {}
    for part in parts:
        if part.endswith(".png"):
            figures[f"{name}.{part}"] = _small(folder / part, _FIGURE_PIXELS)
            shown[part] = {"file": f"{name}.{part}", "caption": run["captions"][part]}
        elif part.endswith(".csv"):
            table = pd.read_csv(folder / part).drop(columns="simulated", errors="ignore")
            shown[part] = json.loads(table.to_json(orient="split", index=False))
            shown[part] |= run.get("tables", {}).get(part, {})
    return shown


def differences(runs: Results, recorded: Path, only: Collection[str] = ()) -> list[str]:
    """A line for each finding or verdict, of all runs or `only` some, that is not as recorded."""
    before = _real(read_json(recorded / "record.json")["runs"])
    old, new = dict[str, Any](), dict[str, Any]()
    for values, each in (old, before), (new, _real(runs)):
        for name in (name for name in each if name in only or not only):
            values |= {f"{name}: {key}": value for key, value in each[name]["findings"].items()}
            if "claims" in before.get(name, {}):  # a record of version 1 may have none
                claims = each[name].get("claims", [])
                values |= {f"{name}: the claim {one['name']}": one["verdict"] for one in claims}
    return [
        f"{key} was {old.get(key, 'absent')} and is {new.get(key, 'absent')}"
        for key in {**old, **new}
        if not _same(old.get(key), new.get(key))
    ]


def _same(old: Any, new: Any) -> bool:
    if isinstance(old, float) and new is not None:
        return math.isclose(old, new, **_TOLERANCE)
    return bool(old == new)


def refusal_to_publish(runs: Results, ids: list[str]) -> str | None:
    unsure = [name for name in ids if runs.get(name, {}).get("data") in (None, OWN_DATA.name)]
    return (
        f"Not published: these runs may hold your own data: {listed(unsure)}." if unsure else None
    )


def _real(runs: Results) -> Results:
    return {name: run for name, run in runs.items() if not run["simulated"]}


def _small(path: Path, pixels: int) -> bytes:
    with Image.open(path) as original:
        image = original.convert("RGB")
    image.thumbnail((pixels, pixels), Image.Resampling.LANCZOS)
    buffer = io.BytesIO()
    image.save(buffer, "png", optimize=True)
    return buffer.getvalue()


def hardware() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", cpuinfo.read_text()) if cpuinfo.exists() else None
    processor = re.sub(r"\((R|TM)\)", "", named[1]) if named else platform.machine()
    n_cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return f"{n_cores} core{'s' * (n_cores != 1)} of {processor} ({platform.system()})"


def main(action: str, name: str = "open", *only: str) -> str | None:
    """Returns what went wrong, if anything."""
    study, build = find_study(), Path("_build").resolve()
    if name not in RECORDS:
        raise InputError(f"The edition '{name}' has no record. {suggest(name, RECORDS)}")
    edition, recorded = read_edition(name, study), study / "book" / RECORDS[name]
    ids, results = [run.id for run in edition.runs], results_folder(build, edition)
    for unknown in set(only) - set(ids):
        raise InputError(f"{name} has no run '{unknown}'. {suggest(unknown, ids)}")
    if only:
        edition = replace(edition, runs=tuple(run for run in edition.runs if run.id in only))
        with resumable(results):
            execute_runs(edition, build)
    elif len((edition := runnable(edition)).runs) < len(ids):
        only = tuple(run.id for run in edition.runs)
    runs = edition_results(edition, results)
    if action == "record":
        if study != Path.cwd() or len(runs) < len(edition.runs):
            raise InputError(
                f"Record from the study's own folder, after `clozecortex book {name}`."
            )
        earlier = recorded_runs(recorded) if only else {}
        others = {key: run for key, run in earlier.items() if key in ids and key not in only}
        if name == "open" and not only:
            write_file(recorded / _OVERVIEW, render(plot_overview(results), "png"))
        code = {run.notebook.stem: code_of(run.notebook) for run in edition.runs}
        write_record(runs, results, recorded, others, parts_shown(study), code)
        if (readme := study / "README.md").exists():
            write_file(readme, with_claims(readme.read_text("utf-8"), study))
        print(f"Recorded in {recorded}. The next build will show it.")
    elif action == "public":
        return refusal_to_publish(runs, ids)
    elif lines := differences(runs, recorded, only):
        return "\n".join(["This run does not reproduce the record:", *lines])
    else:
        print(f"This run reproduces the record, in all {len(_real(runs))} runs on real data.")
    return None


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except InputError as error:
        sys.exit(str(error))
