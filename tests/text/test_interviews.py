import gc
import time

import numpy as np
import pytest

import clozecortex as cc
from clozecortex import datasets, text
from clozecortex.readers.tables._participants import read_participants


@pytest.fixture
def load(write, tmp_path):
    write("talks/P1_visit.txt", "Interviewer: Why?\nP1: Because.")
    write("talks/P10.txt", "INT: Why?\nBo: Well.\nMum: He did.")
    write("talks/007.txt", "interviewer: Why?\nP: So.")

    def load(table="", **options):
        path = str(write("people.csv", table)) if table else ""
        return datasets.load_interviews(str(tmp_path / "talks"), participants=path, **options)[0]

    return load


def own(interviews):
    return interviews.words.query("own").set_index("person")["word"].to_dict()


def test_the_participant_is_named_in_any_of_three_ways(load):
    expected = {"007": "So.", "P10": "Well.", "P1_visit": "Because."}
    assert own(load(speaker=["p", "P1", "Bo"])) == expected
    assert own(load(interviewer=["Interviewer", "INT", "Mum"])) == expected
    table = "file,speaker\nP10.txt,Bo\nC:\\data\\007.txt,\n"
    assert list(own(load(table, interviewer=["interviewer"])).values()) == ["So.", "Well."]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"speaker": ["P1", "P"]},
        {"interviewer": ["Interviewer", "INT"]},
        {"interviewer": ["Interviewer"]},
    ],
)
def test_the_participant_is_never_guessed(load, options):
    with pytest.raises(cc.InputError, match=r"P10 \(INT, Bo, Mum\).*parameter speaker"):
        load(**options)


def test_ids_match_whole_and_the_rest_are_listed(load):
    found = load(
        "Subject;Diagnosis;WM\nP1;Control;5,5\n7;control;NA\nP2;other;3\n",
        interviewer=["Interviewer"],
    )
    assert own(found) == {"7": "So.", "P1": "Because."}
    assert found.people["group"].tolist() == ["Control", "Control"]
    np.testing.assert_array_equal(found.people["working_memory"], [5.5, np.nan])
    assert found.unmatched.to_numpy().tolist() == [
        ["id with no transcript", "P2"],
        ["transcript with no id", "P10"],
    ]
    with pytest.raises(cc.InputError, match=r"lines 2, 4: P1.*more than once"):
        load("id\nP1\n007\nP1\n")


def test_one_number_never_pools_two_people(load, write):
    for name in "control_1", "patient_1":
        write(f"talks/{name}.txt", "Interviewer: Why?\nP: So.")
    with pytest.raises(cc.InputError, match="may be different people"):
        load("id\n1\n", speaker=["P"])
    pooled = load("id,file,wm\nA,control_1,\nA,patient_1,7\n", speaker=["P"])
    assert pooled.people["working_memory"].to_dict() == {"A": 7}


@pytest.fixture
def words(write):
    said = "I: Go on.\nP: Um, one Two\nI: [inaudible] Mm-hm, okay.\n"
    said += "P: three four five.\nI: Then what?\nP: Six seven"
    words = cc.read_transcript(write("a.txt", said))
    return words.assign(own=words["speaker"] == "P", person="a")


def test_a_backchannel_ends_no_turn_and_its_gap_is_kept(words):
    marked = (
        text.mark_targets(text.join_turns(words), 2, "utterance").query("own").set_index("word")
    )
    assert marked["utterance_words"].tolist() == [6] * 6 + [2] * 2
    assert marked.index[marked["whole"]].tolist() == ["Two", "three", "four", "five."]
    assert marked.index[marked["spans_gap"]].tolist() == ["three", "four"]
    described = text.describe_speech(text.mark_targets(text.join_turns(words), 2, "utterance"))
    assert described.loc["a"].tolist() == [8, 0.25, 4, 2, 2]
    assert text.mark_targets(words, 2, "text").query("own")["whole"].all()


def test_normalising_treats_every_speaker_alike(words):
    plain = text.normalise(words, ["fillers", "case", "punctuation"])
    assert " ".join(plain["word"]) == "go on one two mm-hm okay three four five then what six seven"
    assert text.normalise(words, []).equals(words)


def test_splicing_changes_half_of_the_participants_words_and_nothing_else():
    words = datasets.load_interviews("sample")[0].words
    spliced = datasets.splice(words, seed=0)
    changed = spliced["word"] != words["word"]
    assert 0.4 < changed[words["own"]].mean() < 0.55 and not changed[~words["own"]].any()
    assert spliced.drop(columns="word").equals(words.drop(columns="word"))


@pytest.mark.parametrize("who", [{"speaker": ["P"]}, {"interviewer": ["INT"]}])
def test_a_silent_participant_is_named_and_has_no_words(write, tmp_path, who):
    write("a.txt", "INT: How are you?\nP: Quite well.\nINT: Good.\nP: Yes.")
    silent = write("b.txt", "INT: How are you?\nP: (silence)\nINT: Take your time.\nP: (sighs)")
    with pytest.warns(UserWarning, match=r"Only the interviewer speaks in 1 transcript\(s\) \(b\)"):
        found, _ = datasets.load_interviews(str(tmp_path), **who)
    assert found.words.groupby("person")["own"].sum().to_dict() == {"a": 3, "b": 0}
    with pytest.raises(cc.InputError, match="Only the interviewer speaks in b"):
        datasets.load_interviews(str(silent), interviewer=["INT"])
    # Someone under another label is not silent.
    write("b.txt", "INT: How are you?\nP2: Fine.\nINT: Good.\nP2: Yes.")
    with pytest.raises(cc.InputError, match="unclear who the participant is in b"):
        datasets.load_interviews(str(tmp_path), speaker=["P"])


@pytest.mark.slow
@pytest.mark.parametrize("row", ["P{0:05},", "{0},", "x{0},P{0:05}_visit_1.txt"])
def test_matching_participants_to_files_is_not_quadratic(write, row):
    def seconds(n):
        names = [f"{'P' * ('P' in row)}{number:05}_visit_1" for number in range(2, n)]
        path = write("people.csv", "\n".join(["id,file", *map(row.format, range(2, n))]))
        gc.collect()  # or a search of the whole session's objects may fall within the timing
        start = time.process_time()
        matched, unmatched = read_participants(path, names)
        assert matched.index.tolist() == names and unmatched.empty
        return time.process_time() - start

    assert seconds(6000) < 25 * seconds(600)
