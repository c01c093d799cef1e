import numpy as np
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


def answers_to(write, rows, header="participant,prompt,word,response"):
    lines = [header, *(",".join(map(str, row)) for row in rows)]
    return cloze.read_responses(write("raw.csv", "\n".join(lines)))


def test_an_answer_in_use_or_from_several_people_is_a_word(write):
    given = [*["GPS"] * 7, *["phone"] * 3, "cnn", "brbq", "brbq", "ZXT", "sdfgh"]
    rows = [(n, "He typed it into his ___.", "phone", answer) for n, answer in enumerate(given)]
    cleaned = cloze.clean_responses(answers_to(write, rows))
    assert cleaned.responses.norms()["probability"].iloc[-1] == pytest.approx(3 / 14)
    flags = cleaned.review.set_index("response")["flag"].to_dict()
    assert flags == {"brbq": "a word?", "zxt": "a word?", "sdfgh": "not a word"}


@pytest.mark.parametrize("version", [1, 2])
def test_a_decision_follows_its_prompt_when_the_items_are_numbered_anew(version, write):
    prompts = {"She ate an ___.": "apple", "He read a ___.": "book"}
    rows = [
        ("pilot", "He read a ___.", "book", "boook"),
        ("pilot", "She ate an ___.", "apple", "egg"),
    ]
    rows += [("A", prompt, word, word) for prompt, word in prompts.items()]
    rows += [("B", prompt, word, "aple") for prompt, word in prompts.items()]
    review = cloze.clean_responses(answers_to(write, rows)).review
    review.loc[review["context"] == "She ate an", "correction"] = "apple"
    review.loc[review["response"] == "boook", "correction"] = "book"
    if version == 1:
        review = review.drop(columns="prompt_id").assign(format_version=1)
    decisions = cloze.read_review(write("review.csv", to_csv(review)))
    with pytest.warns(UserWarning, match="1 of the review's 2 decision"):
        cleaned = cloze.clean_responses(answers_to(write, rows[2:]), decisions=decisions)
    norms = cleaned.responses.norms().dropna().set_index("word")["probability"]
    assert norms.to_dict() == {"apple.": 1, "book.": 0.5}
    assert len(cloze.read_review(write("again.csv", to_csv(cleaned.review)))) == 2


def test_the_first_trial_is_dropped_only_where_the_order_is_known(write):
    rows = [
        (person, text, position, word, word * position, [6000, 1000][turn] if position else "")
        for person in range(6)
        for turn, text in enumerate("ab" if person % 2 else "ba")
        for position, word in enumerate(["The", text])
    ]
    header = "participant,text_id,position,word,response,rt"
    cleaned = cloze.clean_responses(answers_to(write, rows, header))
    assert cleaned.times[["n_times", "mean_seconds"]].to_numpy().tolist() == [[3, 1]] * 2
    for key in (lambda row: row[1]), (lambda row: row[:2]):  # by item, or by person and item
        with pytest.warns(UserWarning, match="does not show in which order"):
            cleaned = cloze.clean_responses(answers_to(write, sorted(rows, key=key), header))
        assert cleaned.times["n_times"].tolist() == [6, 6]


def test_an_exclusion_that_takes_a_list_an_item_or_its_commonest_answer_is_a_doubt(write):
    rows = [(n, "It was a ___.", "cat", "cat" if n < 2 else "???", "x") for n in range(5)]
    rows += [(n, "It was no ___.", "dog", "!!", "y") for n in range(5, 8)]
    with pytest.warns(UserWarning) as caught:
        cloze.clean_responses(answers_to(write, rows, "participant,prompt,word,response,list"))
    said = " ".join(str(each.message) for each in caught)
    for taken in "everyone who did 1 list", "every answer to 1 item", "commonest answer to 1 item":
        assert taken in said


def random_study(random):
    """Lists of unequal size that may share fillers, with good people who skip and bad ones."""
    n_shared, rows, n_items = random.choice([0, 3]), [], 3
    for number in range(random.integers(1, 4)):
        size = random.choice([9, 14, 20])
        items = [*range(n_shared), *range(n_items, n_items := n_items + size)]
        for person in range(random.integers(6, 10)):
            own = random.permutation(items)
            n_done = len(own) // 3 if person == 0 else len(own) - random.choice([0, 0, 1, 2])
            answers = random.choice(["cat", "dog", "GPS"], n_done)
            who = f"{'good' if person else 'bad'} {number} {person}"
            rows += [(who, number, *pair) for pair in zip(own, answers, strict=False)]
    table = pd.DataFrame(rows, columns=["participant", "list", "item", "response"])
    table["prompt"] = "In room " + table.pop("item").astype(str) + " was a ___."
    return table.iloc[random.permutation(len(table))]


def as_qualtrics(table):
    wide = table.pivot(index="participant", columns="prompt", values="response").fillna("")
    header = ["ResponseId", "Progress", *(f"Q{n}" for n in range(wide.shape[1]))]
    rows = [["Response ID", "Progress", *wide], *([who, 100, *row] for who, row in wide.iterrows())]
    return pd.DataFrame(rows, columns=header)


LAYOUTS = {
    "named lists": lambda table: table,
    "unnamed lists": lambda table: table.drop(columns="list"),
    "with empty rows": lambda table: (
        table.pivot(index="participant", columns="prompt", values="response")
        .fillna("")
        .stack()
        .reset_index(name="response")
    ),
    "Qualtrics": as_qualtrics,
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_in_any_design_only_the_planted_bad_data_sets_go(layout, write):
    for seed in range(8):
        table = random_study(np.random.default_rng(seed))
        responses = cloze.read_responses(
            write("raw.csv", LAYOUTS[layout](table).to_csv(index=False))
        )
        cleaned, good = cloze.clean_responses(responses), table[table["participant"] > "good"]
        fates = cleaned.exclusions.set_index("fate")["data_sets"]
        assert fates["kept"] == good["participant"].nunique(), seed
        assert fates["under 50% complete"] == table["list"].nunique(), seed
        room = cleaned.responses.words.query("position == 2").set_index("text_id")["word"]
        found = cleaned.responses.answers().assign(
            room=lambda rows, room=room: rows["text_id"].map(room)
        )
        planted = good.groupby(
            [good["prompt"].str.split().str[2], good["response"].str.lower()]
        ).size()
        assert found.set_index(["room", "answer"])["count"].to_dict() == planted.to_dict(), seed
