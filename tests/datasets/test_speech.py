"""DAIS-C and CABNC on model-written files in their layouts, and the planted disorders."""

import numpy as np
import pandas as pd
import pytest

import clozecortex as cc
from clozecortex import InputError, datasets, language, report, text

TURNS = (
    "<01AA01> erm I grew <Gr> them beans </Gr> <Lh> </Lh> all summer </01AA01>\r\n"
    "<01AA01> then <An> </An> came <Noi=a door? </Noi> round with jam\r\n"
    "<01AA01> <InAu> </InAu> we ate <Noi=a bell> </Noi> it </01AA01>\r\n"
)


@pytest.fixture
def dais(write, tmp_path):
    inside = "Interactional/Full tagged pass/Speaker_only_for_analysis"
    write(f"archive/upload/DAI-C-CL/{inside}/01AA01_speaker.txt", TURNS)
    write(f"archive/upload/DAI-C-CO/{inside}/02BB02_speaker.txt", TURNS.replace("01AA01", "02BB02"))
    write("archive/upload/DAI-C-CL/Timestamped/01AA01_speaker.txt", "another pass")
    return str(tmp_path / "archive")


def test_the_archive_s_folder_gives_groups_turns_and_gaps(dais):
    interviews, dataset = datasets.load_interviews(dais)
    assert interviews.people["group"].to_dict() == {"01AA01": "patient", "02BB02": "control"}
    assert dataset.name == "dais-c" and "provisional" not in dataset.note
    words = interviews.words.query("person == '01AA01'")
    assert words.groupby("utterance")["word"].agg(" ".join).tolist() == [
        "erm I grew them beans all summer",
        "then came round with jam",
        "we ate it",
    ]
    assert words.loc[words["after_gap"], "word"].tolist() == ["came", "we"]


def test_windows_stay_within_its_turns_at_any_length(dais):
    speech = datasets.load_interviews(dais)[0].words
    words = text.mark_eligible(speech, [1, 4], 1, remove=["fillers"])
    assert words.loc[words["eligible"], "word"].tolist() == ["all", "summer"] * 2
    longer = pd.concat([speech.query("person == '01AA01'")] * 3).assign(position=range(45))
    with pytest.raises(InputError, match="Nobody has"):
        text.mark_eligible(longer.assign(after_gap=False), [1, 16], 1)
    with pytest.raises(InputError, match="cannot cross turns"):
        text.mark_eligible(speech, [1, 4], 1, within="text")


def test_without_the_data_the_error_says_where_to_get_it():
    with pytest.raises(InputError, match="UK Data Service"):
        datasets.load_interviews("dais-c")


def test_the_real_copy_has_the_known_counts_and_is_marked_provisional(real_data):
    interviews, dataset = datasets.load_interviews("dais-c")
    words = text.mark_eligible(interviews.words, [1, 32], remove=["fillers"])
    counts = words.groupby("person")["eligible"].sum()
    assert interviews.people["group"].value_counts().to_dict() == {"patient": 15, "control": 13}
    assert 44_000 < counts.sum() < 46_000 and ((counts == 0).sum(), (counts < 300).sum()) == (1, 5)
    assert "provisional" in dataset.note


def test_cabnc_s_conversations_are_joined_into_texts(write, tmp_path):
    def chat(text_id, said):
        known = "@ID:\teng|CABNC|PS001|40;1.1|female|bus_driver||Unidentified||SES is AB|"
        unknown = f"@ID:\teng|CABNC|{text_id}PSUN|1;1.1|male|Unidentified||Unidentified||SES is UU|"
        return f"@Begin\n{known}\n{unknown}\n*{text_id}PSUN:\tOh .\n*PS001:\t{said} .\n@End\n"

    write("cabnc/KB1/KB1RE001.cha", chat("KB1", "It 's late"))
    write("cabnc/0missing/KB1RE000.cha", chat("KB1", "Tea"))
    write("cabnc/KB2/KB2RE000.cha", chat("KB2", "No"))
    write("cabnc/README.md", "Not speech.")
    first, second = datasets.load_corpus(str(tmp_path / "cabnc"))[0]
    assert " ".join(first["word"]) == "Oh. Tea. Oh. It's late." and set(second["text_id"]) == {
        "KB2"
    }
    assert first["utterance"].tolist() == first["sentence"].tolist() == [0, 1, 2, 3, 3]
    assert first["conversation"].tolist() == [0, 0, 1, 1, 1]
    details = ["speaker", "speaker_age", "speaker_sex", "speaker_class"]
    assert first[details][:2].to_numpy().tolist() == [
        ["KB1PSUNK", "", "", ""],
        ["PS001", "40", "f", "AB"],
    ]
    write("cabnc/KB2/KB2RE000.cha", chat("KB2", "No").replace("40;1.1", "1;1.1"))
    _, second = datasets.load_corpus(str(tmp_path / "cabnc"))[0]
    assert second[details].iloc[1].tolist() == ["PS001", "", "f", "AB"]


def test_each_visit_keeps_its_own_covariates_and_ratings(write, tmp_path):
    for name in "a1", "a2", "b1", "b2":
        write(
            f"talks/{name}.txt",
            "Interviewer: And then?\nP: We went home.\nInterviewer: Why?\nP: Rain.",
        )
    rows = "id,file,visit,group,age,dose,panss\nA,a1,one,x,30,1,9\nA,a2,two,,,5,\n"
    rows += "B,b1,one,y,50,2,4\nB,b2,,,,,"
    table = str(write("people.csv", rows))
    found = datasets.load_interviews(str(tmp_path / "talks"), speaker=["P"], participants=table)[0]
    assert found.words.groupby("text_id")["occasion"].first().tolist() == [1, 2, 1, 1]
    by_occasion = found.covariates(["age", "dose"], by_occasion=True)
    assert by_occasion.to_numpy().tolist() == [[30, 1, 0], [30, 5, 1], [50, 2, 0]]
    assert found.covariates(["dose"])["dose"].to_dict() == {"A": 3, "B": 2}
    np.testing.assert_array_equal(found.ratings(["PANSS"])["PANSS"], [9, np.nan, 4])
    assert found.people["group"].tolist() == ["x", "y"]


@pytest.mark.slow
def test_the_control_keeps_the_near_words_and_takes_the_far_ones_from_another(gpt2):
    said = {
        "a": "My sister keeps bees behind the old mill",
        "b": "Every winter we drove north to see snow",
    }
    speech = pd.concat(
        cc.score_words(line, gpt2, 1)[["position", "word"]].assign(text_id=name, person=name)
        for name, line in said.items()
    ).assign(speaker="", utterance=0, own=True, after_gap=False)
    words = text.mark_eligible(speech.reset_index(drop=True), [2, 7], 1)
    found = language.score_after_unrelated(words, language.score_speech(words, gpt2, [2, 7]), gpt2)
    mixed = "Every winter we drove north the old mill", "My sister keeps bees behind to see snow"
    expected = [cc.score_words(line, gpt2)["surprisal_bits"].iloc[-1] for line in mixed]
    assert found["unrelated_bits"][2:].tolist() == pytest.approx(expected, abs=1e-3)
    assert found["unrelated_bits"][:2].tolist() == found["surprisal_bits"][:2].tolist()


@pytest.mark.slow
def test_swapping_keeps_every_turn_s_words_and_forgetting_changes_only_the_forgetful(pythia):
    speech = datasets.load_interviews("sample")[0].words
    swapped = datasets.swap_neighbours(speech, 0)
    moved, turns = swapped["word"] != speech["word"], ["text_id", "utterance"]
    assert 0.2 < moved[speech["own"]].mean() < 0.35 and not moved[~speech["own"]].any()
    assert (
        swapped.groupby(turns)["word"].agg(sorted).equals(speech.groupby(turns)["word"].agg(sorted))
    )

    first, second = (
        datasets.simulate_speakers(
            speech, pythia, pd.Series(flags, ["interview1", "interview2"]), 30, 0
        )
        .groupby("person")["word"]
        .agg(" ".join)
        for flags in ([False, False], [False, True])
    )
    assert (first == second).tolist() == [True, False]


def test_a_chapter_on_own_files_opens_with_their_totals_and_doubts(write, tmp_path, monkeypatch):
    write("talks/Ann Lee.txt", "Date: 1 May\nI: So?\nP: Rome (a city) (laughs).\nI: Oh.")
    with pytest.warns(UserWarning, match="kept as speech"):
        _, dataset = datasets.load_interviews(str(tmp_path / "talks"), speaker=["P"])
    shown = []
    monkeypatch.setattr(
        "clozecortex.report._chapter.display", lambda text, **_: shown.append(text.data)
    )
    report.Chapter(tmp_path / "out", "talks").describe(dataset, None, "one interview")
    said = " ".join(shown).replace("\\", "")
    assert "lines: 4 (3 speech, 1 header)" in said and "File 1, line 3" in said
    assert "Rome" not in said and "Ann" not in said
