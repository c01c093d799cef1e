import io
import os
import subprocess
import sys

import openpyxl
import pandas as pd
import pytest

from clozecortex import InputError, report
from clozecortex.report import _parameters as kinds


def test_run_refuses_an_unknown_parameter_before_starting(cli, tmp_path):
    result = cli("run", "brain_scores", "-p", "layr", 4)
    assert result.exit_code == 1
    assert "Did you mean 'layer'?" in result.output
    assert not list(tmp_path.iterdir())
    assert "Did you mean 'brain_scores'?" in cli("run", "brainscore").output


@pytest.mark.parametrize(
    ("runs", "message"),
    [
        ("[{notebook: brain_scores, parameters: {sead: 1}}]", "Did you mean 'seed'?"),
        ("[{notebook: brain_scores, params: {}}]", "Did you mean 'parameters'?"),
        ("[{notebook: brain_scores}, {notebook: brain_scores}]", "used twice"),
        ("[{notebook: brain_scores, id: ../up}]", "names a page"),
        ("[{notebook: brain_scores, parameters: {data: lost.csv}}]", "needs 'lost.csv'"),
        ("[", "not valid YAML"),
    ],
)
def test_an_edition_is_checked_before_starting(cli, write, tmp_path, runs, message):
    result = cli("book", write("mine.yml", f"runs: {runs}"))
    assert result.exit_code == 1
    assert message in result.output
    assert not (tmp_path / "_build").exists()


@pytest.mark.slow
def test_progress_reaches_the_terminal_and_not_the_notebook(own_notebook, tmp_path):
    slow = "with progress_bar('Toiling', 2, 'step') as bar:\n"
    slow += "    bar.mininterval = 0\n    time.sleep(2.1)\n    bar.update()\n"
    own_notebook.write_text(own_notebook.read_text() + slow)
    command = [sys.executable, "-m", "clozecortex", "run", "mine.py", "--out", "out"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "Toiling:  50%" in done.stderr
    assert "50%" not in (tmp_path / "out/mine.ipynb").read_text()


@pytest.mark.slow
def test_score_writes_csv_and_spares_its_input(cli, write):
    path = write("talk.txt", "A: John mowed\nB: the lawn.")
    table = pd.read_csv(
        io.StringIO(cli("score", path, "--speaker", "B", "--context", "1,full").stdout)
    )
    assert table["word"].tolist() == ["the", "the", "lawn.", "lawn."]
    assert table["surprisal_bits"][[1, 3]].tolist() == pytest.approx([4.2159, 0.8227], abs=0.002)
    assert cli("score", path, "--out", path).exit_code == 1
    assert path.read_text().startswith("A: John")


@pytest.mark.filterwarnings("ignore:This processor has no fast")
@pytest.mark.slow
def test_score_takes_a_precision(cli, write):
    path = write("talk.txt", "John mowed the lawn before it rained.")
    exact, rough = (
        pd.read_csv(io.StringIO(cli("score", path, "--precision", name).stdout))["surprisal_bits"]
        for name in ("float32", "int8")
    )
    assert 0.001 < (exact - rough).abs().max() < 0.5
    assert "Give float32, bfloat16 or int8" in cli("score", path, "--precision", "half").output


def test_inspect_says_what_was_understood_and_loads_no_model(cli, write, tmp_path):
    path = write(
        "talks/a.txt", "Date: 3 May\n\nINT: Who? (laughs)\nP01: My friend [NAME] did.\x1b[2J\n"
    )
    code = "import sys; from clozecortex.study._cli import main;"
    code += "main(standalone_mode=False); print('torch' in sys.modules)"
    report = subprocess.check_output([sys.executable, "-c", code, "inspect", path], text=True)
    for part in (
        "plain text",
        "INT (1), P01 (3)",
        "Date: 3 May, (laughs), [NAME]",
        "friend [gap] did",
        "False",
    ):
        assert part in report
    assert "\x1b" not in report
    write("talks/b.docx", "not a document")
    folder = cli("inspect", tmp_path / "talks")
    assert (
        folder.exit_code == 1
        and "P01 (3)" in folder.output
        and "b.docx is cut short" in folder.output
    )


@pytest.mark.slow
def test_an_output_that_cannot_be_written_is_one_message(cli, write):
    result = cli("score", write("a.txt", "Hello there"), "--out", write("a file", "") / "out.csv")
    assert result.exit_code == 1 and "Cannot write" in result.output


def test_init_overwrites_nothing(cli, write):
    mine = write("here/book/index.md", "mine")
    assert "would be overwritten" in cli("init", "here").output
    assert mine.read_text() == "mine"


def test_parameters_are_converted_or_refused():
    assert kinds.as_integers("layers", "0-2,8") == kinds.as_integers("layers", [8, 0, 1, 2])
    assert kinds.as_integer("seed", "007") == 7
    for check, value in (kinds.as_integer, 1.5), (kinds.as_text, 1.10), (kinds.as_integers, "3-1"):
        with pytest.raises(InputError, match="The parameter x"):
            check("x", value)


def test_numbers_are_taken_as_python_writes_them():
    assert kinds.as_number("x", "1e-05") == kinds.as_number("x", 0.00001) == 1e-5
    assert kinds.as_number("x", "inf") > kinds.as_integer("x", "1e3") == 1000
    assert kinds.as_integer("seed", str(2**63 + 1)) == 2**63 + 1
    for check in kinds.as_number, kinds.as_integer:
        for wrong in "nan", "-1", "", "1,5", True:
            with pytest.raises(InputError, match="The parameter x"):
                check("x", wrong)


@pytest.mark.slow
def test_score_writes_what_the_suffix_promises(cli, write):
    path = write("talk.csv", "word\n=SUM(A1)\n007\n#N/A\nlawn")
    for name in "a.xlsx", "a.tsv", "a.parquet", "a.csv":
        assert cli("score", path, "--out", name, "--window", 8).exit_code == 0
    (sheet,) = openpyxl.load_workbook("a.xlsx").worksheets
    header, *rows = sheet.iter_rows()
    words = [row[[cell.value for cell in header].index("word")] for row in rows]
    assert [cell.value for cell in words] == pd.read_parquet("a.parquet")["word"].tolist()
    assert words[0].value.startswith("=") and {cell.data_type for cell in words} == {"s"}
    expected = pd.read_csv("a.csv")["surprisal_bits"].tolist()
    for table in (
        pd.read_excel("a.xlsx"),
        pd.read_csv("a.tsv", sep="\t"),
        pd.read_parquet("a.parquet"),
    ):
        assert table["surprisal_bits"].tolist() == pytest.approx(expected)
    assert "Cannot write .xls" in cli("score", path, "--out", "a.xls").output


def test_help_lists_a_notebook_s_parameters(cli):
    for words in ["brain_scores", "--help"], ["-h", "-p", "layer", 4, "brain_scores"]:
        shown = " ".join(cli("run", *words).output.split())
        assert (
            "layer = 8 the layer for the headline score" in shown and '{"subject": "VP"}' in shown
        )
    assert "layer" not in cli("run", "--help").output
    assert "Did you mean 'brain_scores'?" in cli("run", "brainscore", "--help").output


def test_new_overwrites_and_hides_no_notebook(cli, write, tmp_path):
    mine = write("mine.ipynb", "my work")
    for name, cause in [("mine", "already"), ("brain_scores", "already"), ("../up", "letters")]:
        result = cli("new", name)
        assert result.exit_code == 1 and cause in result.output
    assert list(tmp_path.iterdir()) == [mine] and mine.read_text() == "my work"


def test_inspect_shows_cloze_items_and_takes_the_labels(cli, write):
    survey = "Timestamp,Type one word: She fed the ___.\n1,cat\n2,dog\n3,\n"
    items = write("items.csv", "sentence,word\nShe fed the,dog\n")
    report = " ".join(cli("inspect", write("a.csv", survey), "--items", items).output.split())
    assert "Type one word: → instruction" in report and "She fed the dog. 2" in report
    talk = write("a.txt", "LEE, A SO FAR\nBO NOT YET\n" * 3)
    report = cli("inspect", talk, "--speakers", "Lee, A", "--speakers", "Bo").output
    assert "LEE, A (6), BO (6)" in report and "doubt:" in report and "fold_case" in report
    assert "BO: not yet" in cli("inspect", talk, "--speakers", "Lee, A,Bo", "--fold-case").output


def test_out_replaces_only_what_it_wrote_and_keeps_it_private(cli, write, tmp_path):
    report.Chapter("runs/a", "mine").finish(r=0.5)
    theirs = write("list.csv", "sentence\nAnother list.")
    assert "was not written by this command" in cli("gather", "runs", "--out", theirs).output
    assert (
        "was not written"
        in cli("items", write("a.csv", "sentence\nIt is."), "--out", theirs).output
    )
    assert theirs.read_text() == "sentence\nAnother list."
    ours = tmp_path / "sweep.csv"
    assert cli("gather", "runs", "--out", ours).exit_code == 0
    ours.chmod(0o600)
    assert cli("gather", "runs", "--out", ours).exit_code == 0
    assert ours.stat().st_mode & 0o777 == 0o600
    ours.write_text(ours.read_text() + "my note\n")
    assert "has been edited" in cli("gather", "runs", "--out", ours).output


@pytest.mark.slow
def test_inspect_can_be_sent_to_a_file_under_a_windows_code_page(write):
    command = [sys.executable, "-m", "clozecortex", "inspect", write("a.csv", "word\nŁódź\nis")]
    done = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert done.returncode == 0 and "Łódź" in done.stdout.decode()
