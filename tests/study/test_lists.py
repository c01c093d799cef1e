"""The commands items and gather, and the warning that score gives for a list."""

import io
import json
import shutil
from pathlib import Path

import jupytext
import openpyxl
import pandas as pd
import papermill
import pytest

from clozecortex import report, stats
from clozecortex.datasets._registry import SAMPLES

LIST = """Item,List,Cond,,Sentence,Target
007,1,=1+1,-1,"Oh, he mowed the lawn.",lawn
8,2,+x,NA,It is true.,true
"""


@pytest.mark.slow
def test_items_keeps_text_as_text_in_every_format(cli, write):
    shown = cli("items", write("list.csv", LIST)).stdout
    assert shown.splitlines()[1].startswith(
        '007,1,\'=1+1,-1,"Oh, he mowed the lawn.",lawn,gpt2,lawn,5,'
    )
    assert cli("items", "list.csv", "--out", "out.xlsx").exit_code == 0
    header, first, second = openpyxl.load_workbook("out.xlsx").active.rows
    assert [cell.value for cell in header[:4]] == ["Item", "List", "Cond", "unnamed 4"]
    assert [cell.value for cell in first[:4] + second[3:6:2]] == [
        "007",
        1,
        "=1+1",
        "-1",
        "NA",
        "true",
    ]
    assert first[2].data_type == "s"
    again, before = (
        pd.read_csv(io.StringIO(text)) for text in (cli("items", "out.xlsx").stdout, shown)
    )
    pd.testing.assert_series_equal(again["surprisal_bits"], before["surprisal_bits"])
    assert "is an input" in cli("items", "list.csv", "--out", "list.csv").output
    assert "Did you mean 'Target'?" in cli("items", "list.csv", "--target", "targt").output


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "content", "warned"),
    [
        ("a.csv", LIST, True),
        ("a.csv", "sentence\nHe mowed the lawn.\nShe stirred her tea.\n", True),
        ("a.txt", "Mr. Lee mowed the lawn.\nShe stirred her tea.\nThe dog ran home.\n", True),
        ("a.txt", "1. He mowed the lawn.\n2. She stirred her tea.\n", True),
        ("a.txt", "He mowed the lawn. Then he\nwent in, and made some tea.\n", False),
        ("a.csv", "speaker,text\nAnn,He mowed the lawn.\nBo,She stirred her tea.\n", False),
        ("a.csv", "text_id,sentence\na,He mowed the lawn.\nb,She stirred her tea.\n", False),
    ],
)
def test_score_warns_of_a_list_and_scores_it_as_before(name, content, warned, cli, write):
    result = cli("score", write(name, content))
    assert ("clozecortex items" in result.stderr) == warned and ",lawn.," in result.stdout


def test_gather_makes_a_row_of_each_run_old_ones_too(cli, tmp_path, write):
    for layer, seed in (4, 0), (8, 1):
        report.check_parameters(
            {"layer": layer, "seed": seed, "delays": [1, 2, 3], "subjects": ["007"]}
        )
        chapter = report.Chapter(f"sweep/{layer}", "mine")
        chapter.claim("c", "It rises", stats.Estimate(0.3, 9, seed - 0.9, 0.5), primary=True)
        chapter.finish(layer=layer, seed=5, r=seed / 2)
    shutil.unpack_archive(Path(__file__).parents[1] / "released/2f3a3df/stored.zip", "sweep/old")
    write("sweep/12/mine.partial.ipynb", "")
    write("sweep/out.ipynb", '{"metadata": {"papermill": {"exception": true}}}')
    result = cli("gather", "sweep", "sweep/4", "nowhere")
    assert "nowhere, sweep/12/mine.partial.ipynb, sweep/out.ipynb" in result.stderr
    table = pd.read_csv(io.StringIO(result.stdout), dtype={"subjects": str}).set_index("folder")
    assert table.index.tolist() == ["sweep/4", "sweep/8", "sweep/old/run"]
    shown = ["layer", "seed", "found_seed", "delays", "subjects", "r", "verdict", "estimate_low"]
    assert table.loc["sweep/8", shown].tolist() == [8, 1, 5, "1,2,3", "007", 0.5, "supported", 0.1]
    assert table.loc["sweep/old/run", "n_responses_kept"] == 49_880 and "found_layer" not in table
    assert "No run has finished" in cli("gather", SAMPLES).output


SWEPT = """# %% tags=["parameters"]
cut = 0.5
names = ["a"]
out_dir = "results"

# %%
from clozecortex import report

report.check_parameters(globals())
report.Chapter(out_dir, "mine").finish(doubled=2 * cut, n_names=len(names))
"""


@pytest.mark.slow
def test_gather_reads_a_sweep_whose_runs_share_one_folder(cli, write):
    jupytext.write(jupytext.read(write("mine.py", SWEPT)), "mine.ipynb")
    Path("sweep").mkdir()
    for cut in 1, 2:
        papermill.execute_notebook(
            "mine.ipynb",
            f"sweep/{cut}.ipynb",
            {"cut": cut},
            kernel_name="python3",
            language="python",
        )
    table = pd.read_csv(io.StringIO(cli("gather", "sweep", "results").stdout))
    assert sorted(zip(table["cut"], table["doubled"], strict=True)) == [(1, 2), (2, 4)]


@pytest.mark.slow
def test_run_takes_a_file_of_parameters_where_a_blank_is_the_default(cli, write):
    values = write("values.yml", "cut:\nnames: [a, b, c]\nout_dir: '{found}'")
    assert cli("run", write("mine.py", SWEPT), "-f", values).exit_code == 0
    assert json.loads(Path("{found}/findings.json").read_text()) == {"doubled": 1, "n_names": 3}
