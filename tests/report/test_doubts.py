"""Every doubt reaches what is shared, and brings nothing from a file with it."""

import ast
from pathlib import Path

import pytest

import clozecortex as cc
from clozecortex import cloze, datasets, language, plots, report

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
PACKAGE = Path(cc.__file__).parent
TALK = "I,So how was the week for you then?\nP,It was long and it was very wet.\n" * 3


@pytest.fixture
def shared(tmp_path, monkeypatch):
    """Do some work in a chapter, and return what its page, report.html and methods.md say."""
    shown = []
    monkeypatch.setattr("clozecortex.report._chapter.display", lambda x, **_: shown.append(x.data))

    def after(load, then=lambda _: None):
        chapter = report.Chapter(tmp_path / "out", "mine")
        *loaded, dataset = load()
        chapter.describe(dataset, None, "some data")
        then(*loaded[:1])
        chapter.finish()
        files = [(tmp_path / "out" / name).read_text() for name in ("report.html", "methods.md")]
        return [text.replace("\\", "") for text in (" ".join(shown), *files)]

    return after


def test_a_doubt_s_sentence_is_always_our_own():
    """An f-string, or a variable, could hold a cell of somebody's file."""
    calls = [
        (path, node)
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call)
    ]
    doubts = [(p, n.args[0]) for p, n in calls if ast.unparse(n.func).split(".")[-1] == "doubt"]
    assert len(doubts) > 40
    computed = {(p.name, ast.unparse(x)) for p, x in doubts if not isinstance(x, ast.Constant)}
    assert computed == {("_account.py", "message"), ("_markup.py", "_DOUBTS[verdict]")}
    # Any other warning would reach the console alone. These are not about the data of a run.
    warning = {path.name for path, node in calls if ast.unparse(node.func) == "warnings.warn"}
    assert warning == {"doubts.py", "cache.py", "_cli.py", "_gather.py"}


@pytest.mark.parametrize("first_row", ["Quillfeather,May 2026", "Quillfeather,Hello Zanzibar"])
def test_a_row_that_is_taken_for_a_header_is_not_quoted(first_row, shared, write, tmp_path):
    path = write("Quillfeather.csv", f"{first_row}\n{TALK}")
    for text in shared(lambda: datasets.load_interviews(str(path), speaker=["P"])):
        assert "File 1: by what they hold" in text
        assert not [word for word in ("Quillfeather", "May 2026", "Zanzibar") if word in text]
    assert "Quillfeather" in (tmp_path / "out/doubts.csv").read_text()


def test_doubts_from_outside_a_file_s_reading_are_shared_too(shared, write, tmp_path):
    write("talks/a.txt", "I: Und wie war die Woche?\nP: Sie war sehr lang und ziemlich nass.\n" * 3)
    write("talks/b.txt", TALK.replace(",", ": "))
    write("talks/Quillfeather.txt", "I: Are you there?\nI: No answer.\nI: Still none.")
    table = write("people.csv", "id,dose\na,1\nb,2\nQuillfeather,")

    def load():
        return datasets.load_interviews(
            str(tmp_path / "talks"), interviewer=["I"], participants=str(table)
        )

    for text in shared(load, then=lambda interviews: interviews.covariates(["dose"])):
        for said in "Only the interviewer speaks in 1", "not look like English", "blank in 1 of 3":
            assert said in text
        assert "Quillfeather" not in text and "nothing was in doubt" not in text


def test_sets_of_readers_are_reported_and_a_clean_file_is_called_so(shared, write):
    rows = "participant,sentence,word,rt\nA,It rained.,rained,1\n{},It snowed.,snowed,2"
    for other, said in ("B", "2 sets of readers"), ("A", "nothing was in doubt"):
        path = write("reading.csv", rows.format(other))
        texts = shared(lambda path=path: datasets.load_reading(str(path), None, measures=["rt"]))
        assert said in texts[1]


def test_an_answer_that_one_person_gave_is_in_no_view(write, gpt2):
    answers = {"I live in ___.": ["Zanzibar", "town", "town"], "My name is ___.": ["Quillfeather"]}
    rows = [f"{prompt},{answer}" for prompt, given in answers.items() for answer in given]
    responses = cloze.read_responses(write("a.csv", "\n".join(["prompt,response", *rows])))
    scores = cc.score_words(responses.norms(), gpt2)
    guesses = language.top_guesses(responses.norms(), gpt2)
    for view in plots.view_passages, plots.view_cloze_game:
        page = view(scores, guesses, "gpt2", responses.answers()).html().lower()
        assert '["town",' in page and "zanzibar" not in page and "quillfeather" not in page
