"""Each guide is followed as it is written, on files of the shape that it shows."""

import json
import re
import shlex
from pathlib import Path

import lxml.html
import numpy as np
import pandas as pd
import papermill
import pytest

import clozecortex as cc
from clozecortex.datasets._registry import SAMPLES
from clozecortex.study._kernel import OwnKernel

BOOK = Path(__file__).parents[2] / "book"


def follow(guide, cli):
    """Blocks of text are lists of files that must exist by then, or the first rows of a table."""
    blocks = re.findall(r"(?ms)^```(\w+)\n(.*?)^```", (BOOK / "guides" / guide).read_text("utf-8"))
    headers = [path.read_text().splitlines()[0] for path in Path().glob("*.csv")]
    for kind, block in blocks:
        lines = block.splitlines()
        if kind == "yaml":
            Path(lines[0].removeprefix("# ")).write_text(block)
        elif kind == "sh":
            for program, *words in map(shlex.split, lines):
                result = cli(*words)
                assert program == "clozecortex" and result.exit_code == 0, result.output
        elif "," in lines[0]:
            assert lines[0] in headers
        else:
            assert [line for line in lines if not Path(line).is_file()] == []
    if any(kind == "yaml" for kind, _ in blocks):
        assert "own data" in Path("_build/html/index.html").read_text("utf-8")
    return {
        p.parent.name: json.loads(p.read_text())
        for p in Path().glob("_build/runs/*/*/findings.json")
    }


@pytest.mark.slow
def test_stimuli_and_publishing(cli, write):
    rows = pd.read_csv(SAMPLES / "items.csv", dtype=str)[:24]
    rows.to_csv("stimuli.csv", index=False)
    follow("stimuli.md", cli)
    scored, checked = pd.read_excel("scored.xlsx"), pd.read_csv("checked/items.csv")
    np.testing.assert_allclose(scored["surprisal_bits"], checked["surprisal_bits"], atol=1e-4)
    gap = follow("publishing.md", cli)["stimulus_list"]["surprisal_difference"]
    assert gap == pytest.approx(scored["surprisal_bits"].diff()[1::2].mean())
    sweep = pd.read_csv("sweep.csv").set_index("model")
    assert sweep["estimate"]["gpt2"] == pytest.approx(gap) != sweep["estimate"].iloc[1]

    html = Path("_build/html")
    front = lxml.html.parse(html / "index.html").xpath("string(//article)")
    assert front.split()[:4] == ["Stimuli", "for", "Experiment", "1#"] and "Our lab" in front
    assert "Targets are more surprising in 'odd'" in front and "Provo" not in front
    pages = {
        path.relative_to(html).with_suffix("").as_posix() for path in html.glob("[!_d]*/*.html")
    }
    assert (
        pages == {"chapters/stimulus_list", "primers/words"}
        and not (html / "sources.html").exists()
    )
    methods = (html / "methods.html").read_text("utf-8")
    assert "Stimulus lists" in methods and "Brain scores" not in methods
    assert not [*html.rglob("*.csv")]


def test_cloze(cli, tiny, real_data):
    table = pd.read_csv(tiny["cloze_cleaning"]["data"], keep_default_na=False)
    table[["text_id", "position", "word", "response", "participant"]].to_csv(
        "responses.csv", index=False
    )
    assert follow("cloze.md", cli)["cloze_validation"]["r_probability"] > 0.6


@pytest.mark.slow
def test_interviews(cli, write):
    rows = ["id,group,working_memory,age,thought_disorder"]
    for number in range(1, 9):
        turns = (SAMPLES / f"interviews/interview{number}.txt").read_text("utf-8").splitlines()
        turns = [turns[0], " ".join(max(turns, key=len).split()[:32])]
        write(f"transcripts/P0{number}.txt", "\n".join(turns))
        group, rating = ("patient", number % 3) if number % 2 else ("control", "")
        rows.append(f"P0{number},{group},{number % 5},{20 + number},{rating}")
    write("people.csv", "\n".join(rows))
    found = follow("interviews.md", cli)["interview_analysis"]
    assert found["n_speakers"] == 8 and found["surprisal_per_doubling"] < 0
    assert found["distant_p"] > 0.05  # the groups are arbitrary
    (said,) = Path().glob("_build/runs/*/*/claims.json")
    verdicts = {claim["name"]: claim["verdict"] for claim in json.loads(said.read_text())["claims"]}
    assert verdicts["rating thought_disorder"] == "not testable"  # only four are rated


def test_reading(cli, gpt2, real_data):
    lines = (SAMPLES / "vignettes.txt").read_text("utf-8").splitlines()[:12]
    words = pd.concat(cc.score_words(line, gpt2).assign(item=n) for n, line in enumerate(lines))
    trials = words.merge(pd.DataFrame({"participant": range(4)}), how="cross")
    noise = np.random.default_rng(0).normal(0, 40, len(trials))
    trials["gaze"] = 200 + 30 * trials["participant"] + 5 * trials["surprisal_bits"] + noise
    trials = trials.assign(cloze=trials["probability"].round(1), position=trials["position"] + 1)
    columns = ["participant", "item", "position", "word", "gaze", "cloze"]
    trials[columns].to_csv("trials.csv", index=False)
    found = follow("reading.md", cli)["reading_and_n400"]
    assert found["n_words"] == len(words) and found["gaze_gpt2_t"] > 8


def test_fmri(cli, tiny):
    source = Path(tiny["brain_scores"]["data"])
    Path("tale.csv").write_bytes(source.with_name("story.csv").read_bytes())
    Path("bold").mkdir()
    study = pd.read_csv(source)[:8].assign(transcript="tale.csv", onset=0)
    study["subject"] = [f"0{number}" for number in range(1, 9)]
    for subject, name in zip(study["subject"], study["bold"], strict=True):
        np.save(f"bold/sub-{subject}.npy", np.load(source.with_name(name)))
    study["bold"] = "bold/sub-" + study["subject"] + ".npy"
    columns = ["subject", "story", "bold", "transcript", "tr", "onset", "comprehension"]
    study[columns].to_csv("study.csv", index=False)
    found = follow("fmri.md", cli)
    assert found["brain_scores"]["brain_score"] > 0.05
    assert found["comprehension_correlation"]["n_listeners"] == 8


def test_the_primer_s_table_is_what_the_model_gives(gpt2):
    page = (BOOK / "primers/words.md").read_text("utf-8")
    rows = np.array(re.findall(r"\| \w+ \| ([\d.]+) \| ([\d.]+) \| ([\d.]+) \|", page), float)
    scores = cc.score_words("John mowed the lawn.", gpt2)
    assert rows[:, 0] == pytest.approx(scores["probability"].tolist(), rel=0.1)
    np.testing.assert_allclose(rows[:, 1:], scores[["surprisal_bits", "entropy_bits"]], atol=0.05)


@pytest.mark.slow
def test_a_new_notebook_runs_and_joins_a_book(cli, write):
    guide = (BOOK / "guides/editing.md").read_text("utf-8")
    for line in re.search(r"(?s)```sh\n(.*?)```", guide)[1].splitlines():
        assert cli(*shlex.split(line)[1:]).exit_code == 0
    found = json.loads(Path("results/word_length/findings.json").read_text())
    values = {"long_from": "7", "out_dir": "by_papermill"}  # as text, which is converted
    papermill.execute_notebook(
        "word_length.ipynb", "out.ipynb", values, kernel_manager_class=OwnKernel
    )
    assert json.loads(Path("by_papermill/findings.json").read_text()) == pytest.approx(found)
    assert "long_from is 'many'" in cli("run", "word_length", "-p", "long_from", "many").output

    assert cli("book", write("mine.yml", "runs:\n  - notebook: word_length")).exit_code == 0
    page = Path("_build/html/index.html").read_text("utf-8")
    assert "<td>Long words are harder to predict</td><td>supported</td>" in page


def test_the_primer_s_turn_is_what_the_model_gives(gpt2):
    view = json.loads((BOOK / "sketches/turn.json").read_text("utf-8"))
    for words in view["passages"]:
        scores = cc.score_words(" ".join(word["text"] for word in words), gpt2, [1, "full"])
        shown = [bits for word in words for bits in (word["bits"][0], word["bits"][-1])]
        np.testing.assert_allclose(shown, scores["surprisal_bits"], atol=0.01)
