import json
import subprocess
import sys
from pathlib import Path

import jupytext
import nbclient
import nbformat
import pytest

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.py"))
(PLAYGROUND,) = (path for path in NOTEBOOKS if path.stem == "playground")
NOTEBOOKS.remove(PLAYGROUND)
# What each must find in the tiny data, where an effect is planted or a count is known.
EXPECTED = {
    "cloze_validation": {
        "r_probability": (0.6, 1),
        "r_sentence_probability": (0.4, 1),
        "r_entropy": (0.4, 1),
        "r_trigram": (0.1, 1),
    },
    "bnc_context_sweep": {"n_words": (80, 80), "context_saving_bits": (0.5, 6)},
    "cloze_cleaning": {"n_data_sets": (40, 40), "n_data_sets_kept": (38, 40)},
    "cloze_explorer": {"context_saving_bits": (1, 6), "n_words": (60, 130)},
    "cloze_translation": {"reliability": (0.9, 1), "r_sampled_entropy": (0.4, 1)},
    "interview_analysis": {
        "n_speakers": (6, 6),
        "surprisal_per_doubling": (-2, -0.1),
        "p_interaction": (0, 1),
    },
    "interview_validation": {"interaction": (0.1, 1.5), "shift_moves_interaction": (-1e-6, 1e-6)},
    "brain_scores": {"brain_score": (0.05, 0.5), "shifted_score": (-0.06, 0.06)},
    "comprehension_correlation": {
        "r_within_story": (0.2, 1),
        "p": (0, 0.05),
        "n_pairs": (160, 160),
    },
    "brain_context": {"longest_score": (0.05, 0.5), "context_gain": (0, 0.3)},
    "brain_validation": {
        "false_positive_rate": (0.02, 0.08),
        "share_of_regions_found": (0.7, 1),
        "confound_rate": (0.3, 1),
        "confound_rate_controlled": (0, 0.1),
    },
    "narratives_design": {"n_pairs": (25, 25), "n_copied_scores": (12, 12), "minutes": (2, 2)},
}


@pytest.mark.parametrize("source", NOTEBOOKS, ids=lambda path: path.stem)
def test_plain_papermill_runs_it(source, tiny, tmp_path):
    jupytext.write(jupytext.read(source), tmp_path / "in.ipynb")
    parameters = {**tiny[source.stem], "out_dir": "found"}
    options = [str(word) for pair in parameters.items() for word in ("-p", *pair)]
    papermill = Path(sys.executable).with_name("papermill")
    done = subprocess.run(
        [papermill, "in.ipynb", "out.ipynb", *options], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert "unknown parameter" not in done.stderr

    findings = json.loads((tmp_path / "found/findings.json").read_text())
    for name, (low, high) in EXPECTED[source.stem].items():
        assert low <= findings[name] <= high, name
    about = json.loads((tmp_path / "found/run.json").read_text())
    assert about["format_version"] == 1
    assert about["figure"] in about["files"]
    assert all((tmp_path / "found" / name).stat().st_size for name in about["files"])
    cells = nbformat.read(tmp_path / "out.ipynb", 4).cells
    assert not [out.text for cell in cells for out in cell.get("outputs", []) if "text" in out]


@pytest.mark.parametrize("source", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_chapter_opens_with_a_question_and_ends_with_lessons_limits_and_a_task(source):
    prose = "\n".join(c.source for c in jupytext.read(source).cells if c.cell_type == "markdown")
    headings = [line for line in prose.splitlines() if line.startswith("#")]
    assert headings[0].endswith("?")
    assert headings[-3:] == ["## What we learned", "## Limits", "## Try this"]


def test_the_playground_scores_what_is_typed_and_explains_an_empty_box():
    notebook = jupytext.read(PLAYGROUND)
    typing = "box.value = 'John mowed the lawn.'; button.click(); box.value = ''; button.click()"
    last = "print(scores.query('context == \"full\"')['surprisal_bits'].iloc[-1])"
    notebook.cells.append(nbformat.v4.new_code_cell(f"{typing}; {last}"))
    nbclient.execute(notebook)
    assert float(notebook.cells[-1].outputs[-1].text) == pytest.approx(0.8227, abs=0.002)
    widgets = notebook.metadata.widgets["application/vnd.jupyter.widget-state+json"]["state"]
    (shown,) = (w["state"]["outputs"] for w in widgets.values() if "outputs" in w["state"])
    assert [output["output_type"] for output in shown] == ["stream"]
