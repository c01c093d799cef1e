import pandas as pd
import pytest

import clozecortex as cc
from clozecortex import cloze
from clozecortex._io.writing import to_csv

WORDS = [
    "Once",
    "the",
    "big",
    "surprise",
    "came",
    "we",
    "all",
    "went",
    "home",
    "to",
    "Zed",
    "again.",
]


@pytest.fixture
def responses(write):
    """Eight people who get 3 of 11 right, one who stops, one who mashes keys, one who cheats."""
    rows = []
    for person in [*"abcdefgh", "stops", "mashes", "cheats"]:
        for position, word in list(enumerate(WORDS))[1 : 5 if person == "stops" else None]:
            right = person == "cheats" or (position in (1, 9, 10) and person != "mashes")
            rows.append(
                [
                    person,
                    1,
                    position,
                    word,
                    word if right else "cat",
                    1000 + 10 * ord(person[0]),
                    "",
                ]
            )
    rows.append(["", 1, 0, "Once", "", "", ""])
    table = pd.DataFrame(
        rows, columns=["subject", "text_id", "position", "word", "response", "RT (ms)", "first_key"]
    )
    table = table.set_index(["subject", "position"])
    for person, response in zip("abcde", ["suprise", "sdfgh", "", "???", "Xylo"], strict=True):
        table.loc[(person, 3), "response"] = response
    table.loc[("a", 5), "first_key"] = "d"
    table.loc[("b", 6), "RT (ms)"] = 10_001
    table.loc[("c", 7), "RT (ms)"] = 9_000
    return cloze.read_responses(write("raw.csv", table.to_csv()))


def test_every_person_and_response_is_accounted_for(responses):
    cleaned = cloze.clean_responses(responses)
    assert cleaned.exclusions.set_index("fate").T.to_dict("list") == {
        "preview or rejected": [0, 0],
        "under 50% complete": [1, 4],
        "under 10% accurate": [1, 11],
        "over 50% accurate": [1, 11],
        "left empty": [0, 1],
        "dropped in review": [0, 0],
        "not a word": [0, 2],
        "kept": [8, 85],
    }
    assert cleaned.time_exclusions["times"].tolist() == [0, 8, 1, 1, 1, 74]
    assert cleaned.times.set_index("position").loc[7].tolist()[1:] == [
        7,
        pytest.approx(2.007, abs=0.001),
    ]
    assert not cleaned.notes


def test_accuracy_is_no_rule_for_sentence_completions_and_a_harsh_rule_warns(responses):
    assert (
        cloze.clean_responses(responses.with_design("sentence-final"))
        .exclusions["data_sets"]
        .iloc[-1]
        == 10
    )
    (warning,) = cloze.clean_responses(
        responses, cloze.Rules(max_accuracy=0.2, min_accuracy=0)
    ).notes
    with pytest.raises(cc.InputError, match="No response is left"):
        cloze.clean_responses(responses, cloze.Rules(min_accuracy=0.45))
    assert "'over 20% accurate' removes 82%" in warning


def test_only_the_review_changes_a_spelling(responses, write, tmp_path):
    first = cloze.clean_responses(responses)
    assert first.responses.norms()["probability"][3] == 0
    review = first.review.set_index("response")
    assert review["flag"].to_dict() == {
        "sdfgh": "not a word",
        "suprise": "misspelt?",
        "xylo": "misspelt?",
    }
    assert review.loc["suprise", ["suggestion", "context"]].tolist() == ["surprise", "Once the big"]
    assert cloze.read_review(write("review.csv", to_csv(first.review))).empty
    assert cloze.read_review(write("none.csv", to_csv(first.review[:0]))).empty

    review.loc["suprise", "correction"], review.loc[["xylo", "sdfgh"], "drop"] = (
        "Surprise",
        ["Yes", "no"],
    )
    path = write("review.csv", review.to_csv(sep=";"), "utf-16")
    second = cloze.clean_responses(responses, decisions=cloze.read_review(path))
    norms = second.responses.norms()
    assert (
        norms.loc[3, ["n_responses", "probability"]].tolist() == [5, 0.2]
        and second.n_corrected == 1
    )
    assert second.review["correction"].tolist() == ["", "Surprise", ""]
    pd.testing.assert_frame_equal(
        cc.read_cloze(write("clean.csv", to_csv(second.responses.counted()))), norms
    )

    assert cloze.next_review_name(tmp_path, path) == "review_again"
    with pytest.raises(cc.InputError, match="would overwrite"):
        cloze.next_review_name(tmp_path, "")


def test_a_correction_with_no_place_holds_everywhere(responses, write):
    decisions = cloze.read_review(write("mine.csv", "response,correction\nCat,dog\n"))
    answers = cloze.clean_responses(responses, decisions=decisions).responses.answers()
    assert "cat" not in set(answers["answer"]) and answers["answer"].eq("dog").sum() == 8
