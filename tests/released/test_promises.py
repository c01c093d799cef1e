"""What was written against a release, or stored with one, still works.

The notebooks' findings and tables are guarded in study/test_notebooks.py, which runs them.
"""

import json
import zipfile
from pathlib import Path

import pandas as pd
import pytest

from clozecortex import cloze, language, study
from clozecortex.report._results import read_results
from clozecortex.study._recorded import all_recorded, with_records
from tools import record as _record

ROOT = Path(__file__).parents[2]


@pytest.fixture
def stored(release, tmp_path):
    """From `sample`: a run of cloze_cleaning, its review file with two decisions, and a library.
    And the release's record."""
    with zipfile.ZipFile(release.folder / "stored.zip") as archive:
        archive.extractall(tmp_path / "book")
    return tmp_path / "book"


def test_every_function_class_and_argument_is_still_there(release, interface):
    assert interface.broken_calls(release.promised["signatures"], interface.signatures()) == []


def test_every_command_flag_and_parameter_is_still_there(release, interface):
    promised, commands = release.promised, interface.commands()
    assert interface.missing(promised["commands"], commands) == []
    assert interface.missing(promised["parameters"], interface.parameters()) == []
    new = interface.missing(
        {name: commands[name] for name in promised["commands"]}, promised["commands"]
    )
    assert not [flag for flag in new if flag.endswith("!")]  # which marks one that must be given


@pytest.mark.slow
def test_every_column_is_still_there(release, interface, gpt2):
    assert interface.missing(release.promised["tables"], interface.tables(gpt2)) == []


def test_the_guard_can_fail(interface):
    a, b = ["a", "POSITIONAL_OR_KEYWORD", None], ["b", "POSITIONAL_OR_KEYWORD", "1"]
    changed = {
        "lost": [a],
        "swapped": [b, a],
        "other default": [a, [*b[:2], "2"]],
        "now required": [a, [*b[:2], None]],
        "by name only": [a, ["b", "KEYWORD_ONLY", "1"]],
        "new and required": [a, b, ["c", "KEYWORD_ONLY", None]],
    }
    today = {**changed, "new and optional": [a, b, ["c", "KEYWORD_ONLY", "0"]]}
    released = {name: [a, b] for name in [*today, "gone"]}
    assert interface.broken_calls(released, today) == [*changed, "gone"]
    assert interface.missing({"t": ["x", "y"], "u": []}, {"t": ["y", "z"]}) == ["u", "t: x"]


def test_a_run_folder_opens_whole(stored):
    run = read_results(stored / "run")
    assert (run["data"], run["findings"]["n_responses_kept"]) == ("sample", 49_880)
    assert all((stored / "run" / name).is_file() for name in run["files"])
    again, norms = (
        cloze.read_cloze(stored / "run/responses.csv"),
        pd.read_csv(stored / "run/norms.csv"),
    )
    measures = ["n_responses", "probability", "entropy_bits", "constraint"]
    pd.testing.assert_frame_equal(again[measures], norms[measures], atol=1e-6)


def test_a_new_run_in_such_a_folder_deletes_nothing_and_spares_inputs_and_reviews(stored):
    folder = stored / "run"
    before = {path.name: path.read_bytes() for path in folder.iterdir()}
    chapter = study.Chapter(folder, "cloze_cleaning")
    cloze.read_cloze(folder / "responses.csv")
    for name in "norms", "responses", "review":
        chapter.save(pd.DataFrame({"new": [1]}), name)
    chapter.finish(n=1)
    changed = {name for name, content in before.items() if (folder / name).read_bytes() != content}
    assert changed == {"norms.csv", "run.json", "findings.json"}
    assert read_results(folder)["files"] == [
        "methods.md",
        "norms.csv",
        "report.html",
        "responses-2.csv",
        "review-2.csv",
    ]


def test_a_word_library_opens_whole(stored):
    transcripts = list(language.read_library(stored / "library.parquet"))
    assert len(transcripts) == 8
    library = pd.concat(transcripts, ignore_index=True)
    as_stored = pd.read_parquet(stored / "library.parquet")
    pd.testing.assert_frame_equal(library[as_stored.columns], as_stored)
    assert library["surprisal_bits"].sum() == pytest.approx(693.7653)


def test_a_review_file_opens_with_its_decisions(stored):
    assert cloze.read_review(stored / "run/review.csv").empty
    assert cloze.read_review(stored / "decided.csv").to_numpy().tolist() == [
        ["1", "1", "tomasz", "teapot", ""],
        ["1", "10", "neighbour's", "", "yes"],
    ]


def test_a_record_opens_and_none_of_its_findings_has_gone(stored, interface):
    assert with_records("{{cloze.r_probability}}", all_recorded(stored.parent)) == "0.79"
    then, now = (
        json.loads((folder / "recorded/record.json").read_text("utf-8"))["runs"]
        for folder in (stored, ROOT / "book")
    )
    assert _record.differences(then, stored / "recorded") == []
    findings = ({name: run["findings"] for name, run in runs.items()} for runs in (then, now))
    assert interface.missing(*findings) == []
