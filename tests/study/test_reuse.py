"""When a book executes a run again."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from clozecortex.study import _book, _reuse
from clozecortex.study._editions import Run

ROOT = Path(__file__).parents[2]


@pytest.fixture
def executes(cli, write, monkeypatch):
    """Build an edition of one run, without the pages, and tell whether it was executed."""
    monkeypatch.setattr(_book, "stage_book", lambda *given: given[3].with_name("extras").mkdir())
    monkeypatch.setattr(_book, "_render", lambda stage: None)

    def build(run):
        result = cli("book", write("mine.yml", f"runs: [{run}]"))
        assert result.exit_code == 0, result.output
        return "unchanged" not in result.output

    return build


def test_the_list_of_shipped_notebooks_is_current():
    remedy = "run python -m clozecortex.study._reuse"
    assert json.loads(_reuse.SHIPPED.read_text()) == _reuse.shipped_code(), remedy


def test_a_run_is_reused_until_its_data_or_its_output_changes(executes, tiny):
    data = Path(shutil.copy(tiny["cloze_cleaning"]["data"], "a.csv"))
    run = "{notebook: cloze_cleaning, parameters: {data: a.csv}}"
    assert executes(run) and not executes(run)
    data.write_text(data.read_text().replace(",the,", ",teh,", 1))
    assert executes(run) and not executes(run)
    Path("_build/runs/mine/cloze_cleaning/norms.csv").unlink()
    assert executes(run)


@pytest.mark.slow
def test_a_notebook_of_one_s_own_is_always_executed(executes, own_notebook, write):
    stale = write("_build/stage-abcd1234/book/index.md", "from a build that was killed")
    assert executes("{notebook: mine.py}") and executes("{notebook: mine.py}")
    assert not stale.exists()


@pytest.mark.slow
def test_an_id_that_passes_to_another_notebook_loses_nothing(executes, own_notebook, write):
    about = {"format_version": 1, "notebook": "other", "files": ["review.csv"]}
    write("_build/runs/mine/mine/run.json", json.dumps(about))
    write("_build/runs/mine/mine/review.csv", "decisions")
    assert executes("{notebook: mine.py}")
    assert [p.read_text() for p in Path().glob("_build/runs/mine/*/review.csv")] == ["decisions"]


def test_all_that_a_run_depends_on_is_in_its_key(tmp_path, write, monkeypatch):
    notebook = Path(shutil.copy(ROOT / "notebooks/interview_analysis.py", tmp_path))
    package = shutil.copytree(_reuse._PACKAGE, tmp_path / "package")
    monkeypatch.setattr(_reuse, "_PACKAGE", package)
    values = {"data": "talks", "participants": "*.csv", "model": "./model"}
    run, keys = Run("id", notebook, "", values), []

    def is_new(run=run):
        keys.append(_reuse.inputs_key(run, tmp_path))
        return keys[-1] and keys[-1] not in keys[:-1]

    assert is_new() and not is_new()
    write("package/_io/__pycache__/tables.pyc", "")
    write("unrelated.txt", "")
    assert not is_new()
    edited = "package/_io/tables.py", "package/study/_markdown.py", "package/plots/web/game.js"
    for name in *edited, "talks/wave 2/a.txt", "people.csv", "model/config.json":
        write(name, "edited")
        assert is_new(), name
    assert is_new(replace(run, parameters={**values, "seed": 1}))
    monkeypatch.setenv("CLOZECORTEX_DEVICE", "cpu")
    assert is_new()
    notebook.write_text(notebook.read_text("utf-8") + "\n# %% [markdown]\n# Prose.\n", "utf-8")
    assert is_new()
    notebook.write_text(notebook.read_text("utf-8") + "\n# %%\nopen('mine')\n", "utf-8")
    assert _reuse.inputs_key(run, tmp_path) is None


@pytest.mark.parametrize("data", ["alice", "study.csv", "narratives"])
def test_data_that_leads_on_to_other_files_is_never_reused(data, tmp_path):
    run = Run("id", ROOT / "notebooks/brain_scores.py", "", {"data": data})
    assert (_reuse.inputs_key(run, tmp_path) is None) == (data != "alice")
