"""The Findings page: each question of book/sources.yml, answered by the claims that it names."""

from pathlib import Path
from typing import Any

import yaml

from clozecortex.readers import read_text
from clozecortex.report import claims_table, html_table, plain, read_results
from clozecortex.study._copies import figure_html
from clozecortex.study._editions import Edition
from clozecortex.study._notebooks import question_of
from clozecortex.study._recorded import Results, all_recorded, recorded_figure

Entry = dict[str, Any]


def read_sources(study: Path) -> dict[str, Entry]:
    return dict(yaml.safe_load(read_text(study / "book" / "sources.yml")))


def edition_results(edition: Edition, results: Path) -> Results:
    """What each run found, by its id. A user's notebook need not report anything."""
    return {
        run.id: {
            **read_results(results / run.id),
            "notebook": run.notebook.stem,
            "title": run.title or question_of(run.notebook) or run.id,
        }
        for run in edition.runs
        if (results / run.id / "run.json").exists()
    }


def headlines(source: Entry, runs: Results) -> list[tuple[Entry, Entry, Entry]]:
    """Each headline that has been run, with that run and its claim."""
    return [
        (line, runs[line["run"]], claim)
        for line in source.get("headlines", [])
        for claim in runs.get(line["run"], {}).get("claims", [])
        if claim["name"] == line["claim"]
    ]


def findings_parts(study: Path, current: Results) -> dict[str, str]:
    """The page's generated parts. A run that this edition has made stands in for its record."""
    sources, recorded = read_sources(study), all_recorded(study)
    runs = recorded | {
        name: run
        for name, run in current.items()
        if all(
            run.get(key) == recorded.get(name, {}).get(key) for key in ("notebook", "data", "model")
        )
    }
    lists: dict[bool, list[str]] = {True: [], False: []}
    blocks, answered = [], set()
    for key, source in sources.items():
        if lines := headlines(source, runs):
            answered.add(key)
            blocks += _section(key, source, lines, runs, current)
        for line, _, claim in (each for each in lines if "agrees" in each[0]):
            item = f"- {_answer(line, claim)} [The evidence](#question-{key})."
            lists[claim["verdict"] == line["agrees"]].append(item)
    for name, run in current.items():
        if (
            run["claims"]
            and run["notebook"] not in answered
            and not (run["notebook"] in sources and run.get("simulated"))
        ):
            link = f"[This chapter](chapters/{name}.ipynb) ran on {plain(basis(run))}."
            blocks += [f"## {plain(run['title'])}", link, claims_table(run["claims"])]
    made: dict[str, list[str]] = {}
    for name, run in recorded.items():
        versions = ", ".join(f"{package} {version}" for package, version in run["versions"].items())
        made.setdefault(f"on {run['date']}, on {run['hardware']}, with {versions}", []).append(name)
    blocks.append("## How the recorded runs were made")
    blocks += [plain(f"These were made {how}: {', '.join(names)}.") for how, names in made.items()]
    found, missed = ("\n".join(lists[agrees]) for agrees in (True, False))
    return {"findings": "\n\n".join(blocks), "found": found, "missed": missed}


def _answer(line: Entry, claim: Entry) -> str:
    """A sentence is written for one verdict, and is never shown with another."""
    return plain(line.get(claim["verdict"]) or f"“{claim['sentence']}” is {claim['verdict']}.")


def _section(
    key: str,
    source: Entry,
    lines: list[tuple[Entry, Entry, Entry]],
    runs: Results,
    current: Results,
) -> list[str]:
    rows = [
        [
            f"{claim['sentence']}\n({basis(run)})",
            claim["verdict"] + ("\n(exploratory)" if not claim["primary"] else ""),
            claim["evidence"],
            line.get("source", "not asked"),
        ]
        for line, run, claim in lines
    ]
    caption = "The claims behind that answer. CI is the confidence interval. " + source.get(
        "study", ""
    )
    name = lines[0][0]["run"]
    ours = [each for each, run in current.items() if run["notebook"] == key]
    links = [
        f"[](chapters/{each}.ipynb)" + (" (simulated)" if current[each]["simulated"] else "")
        for each in ours
    ]
    if "page" in source:  # where the first claim was made comes first
        links.insert(len(links) if name in ours else 0, f"[]({source['page']})")
    return [
        f"(question-{key})=\n## {plain(source['question'])}",
        " ".join(_answer(line, claim) for line, _, claim in lines),
        *{plain(run["note"]): None for _, run, _ in lines if "provisional" in run.get("note", "")},
        html_table(["claim", "verdict", "evidence", "source study"], rows, caption),
        figure_markdown(name, runs[name], source.get("figure")),
        f"The evidence is in {'; '.join(links)}"
        if links
        else "This edition does not run that chapter.",
    ]


def basis(run: Entry) -> str:
    data = "simulated data" if run.get("simulated") else run.get("data", "undescribed data")
    return " with ".join(filter(None, [data, run.get("model")]))


def figure_markdown(name: str, run: Entry, wanted: str | None = None) -> str:
    """One of a run's figures, by default its headline, for a page at the top of the book."""
    if "folder" in run:  # a record
        shown = run.get("shown", {}).get(wanted or "") or {"file": run.get("figure"), **run}
        return recorded_figure(run, shown["file"], shown["caption"]) if shown["file"] else ""
    written = {name: first for first, name in run.get("renamed", {}).items()}
    file = str(wanted or written.get(headline := run.get("figure"), headline))
    if not (caption := run.get("captions", {}).get(file)):
        return ""
    return f"{figure_html(name, run, file, '')}\n\n*{plain(caption)}*"
