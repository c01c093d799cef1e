"""Stimulus lists, and the whole words that the model guesses."""

import re
from collections import Counter

import numpy as np
import pandas as pd
import pytest
import torch

import clozecortex as cc
from clozecortex import cloze, datasets, language, stats
from clozecortex.language._next_token import boundary_tokens

SOCKS = "He spread the warm bread with socks."


def plain(lm, text):
    """The distribution of the next token, by one pass of the model and nothing of ours."""
    with torch.no_grad():
        ids = torch.tensor([[lm.bos, *lm.tokenizer.encode(text)]])
        return lm.model(ids).logits[0, -1].double().softmax(0).numpy()


def bits(lm, before, *pieces):
    steps = (
        plain(lm, before + "".join(pieces[:n]))[lm.tokenizer.encode(piece)]
        for n, piece in enumerate(pieces)
    )
    return -np.log2(np.prod([step.item() for step in steps]))


@pytest.mark.slow
def test_each_row_is_scored_alone_by_each_model_and_keeps_its_columns(gpt2, pythia):
    table = pd.DataFrame(
        {"Item No.": ["007", "NA"], "Sentence": ["She buttered it with butter.", SOCKS]}, [5, 3]
    ).assign(length="long", probability=0.5)
    scores = cc.score_items(table, [gpt2, pythia])
    assert scores.iloc[:2, :3].to_numpy().tolist() == table.iloc[:, :3].to_numpy().tolist()
    assert scores.columns[:5].tolist() == [*table.columns[:3], "input_probability", "model"]
    assert scores["model"].tolist() == ["gpt2"] * 2 + [pythia.name] * 2
    socks, before = scores.iloc[1], SOCKS.removesuffix(" socks.")
    assert socks["surprisal_bits"] == pytest.approx(bits(gpt2, before, " socks"), abs=1e-3)
    assert socks["probability"] == pytest.approx(2 ** -socks["surprisal_bits"])
    p = plain(gpt2, before)
    assert socks["entropy_bits"] == pytest.approx(-(p * np.log2(p)).sum(), abs=1e-3)
    likelier = gpt2.tokenizer.batch_decode(np.argwhere(p > socks["probability"] * 1.001))
    assert socks["rank"] == pytest.approx(
        1 + sum(bool(re.match(r" \w", t)) for t in likelier), abs=2
    )
    assert socks[["scored_word", "word_position", "length_letters"]].tolist() == ["socks", 7, 5]
    assert 3.5 < socks["frequency_zipf"] < 4.5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("columns", "how"),
    [
        ({"sentence": "He mowed the lawn, and left.", "Critical Word": "Lawn"}, {}),
        (
            {"Satz": "He mowed the lawn, and left.", "W": "lawn"},
            {"sentence": "satz", "target": "W"},
        ),
        ({"sentence": "He mowed the lawn, and left.", "position": 4.0}, {}),
        ({"sentence": "He mowed the lawn, and left.", "target": "4"}, {}),
        ({"sentence": "He mowed the lawn, and left."}, {"target": 4}),
        ({"sentence": "He mowed the lawn, and left."}, {"target": "-3"}),
        ({"sentence": "He mowed the lawn .", "target": "He"}, {"target": "last"}),
        ({"sentence": "He mowed the ____, a big lawn.", "target": "lawn"}, {}),
        ({"sentence": "He mowed the lawn, a big lawn.", "target": "lawn", "position": "4"}, {}),
        ({"frame": "He mowed the...", "target": "lawn"}, {}),
        ({"context": "He mowed the lawn today.", "target": "lawn"}, {}),
        ({"sentence": "1", "text": "He mowed the lawn."}, {}),
        ({"a": "He mowed", "b": "the lawn.", "target": "lawn"}, {"sentence": "a,b"}),
    ],
)
def test_every_layout_gives_the_same_score(columns, how, gpt2, recwarn):
    (row,) = cc.score_items(pd.DataFrame([columns]), gpt2, **how).itertuples()
    assert row.surprisal_bits == pytest.approx(bits(gpt2, "He mowed the", " lawn"), abs=1e-3)
    assert (row.rank, row.guess_1, row.word_position) == (1, "lawn", 4) and not recwarn


@pytest.mark.slow
def test_phrases_first_words_and_several_columns_of_targets(gpt2):
    table = pd.DataFrame({"frame": ["He mowed the"], "short": "lawn", "long": "front lawn"})
    scores = cc.score_items(table, gpt2, target="short,long").set_index("target_column")
    assert scores.loc["long", "surprisal_bits"] == pytest.approx(
        bits(gpt2, "He mowed the", " front", " lawn"), abs=1e-3
    )
    assert scores["entropy_bits"].round(3).nunique() == 1
    first = cc.score_items(pd.DataFrame({"sentence": ["He left."]}), gpt2, target=1).iloc[0]
    assert first["surprisal_bits"] == pytest.approx(bits(gpt2, "", "He"), abs=1e-3)
    assert first[["rank", "guess_1"]].isna().all()


def test_a_target_that_is_absent_or_there_twice_is_reported_by_its_row(gpt2, write):
    rows = [
        "My list",
        "sentence;target",
        "A cat saw a cat.;cat",
        "",
        "Cats sleep.;cat",
        "A cat.;cat",
        "Go.;",
    ]
    said = (
        "Row 3: the target occurs twice. Row 5: the target is not in the sentence. Row 7: no target"
    )
    with pytest.warns(UserWarning, match=said):
        scores = cc.score_items(write("list.csv", "\n".join(rows)), gpt2)
    assert (
        scores["surprisal_bits"].notna().tolist()
        == (scores["problem"] == "").tolist()
        == [0, 0, 1, 0]
    )
    with pytest.raises(cc.InputError, match=r"No item can be scored. Row 0: the target is not"):
        cc.score_items(pd.DataFrame({"sentence": ["He mowed it."], "target": "lawn"}), gpt2)
    with pytest.raises(cc.InputError, match="first word is 1"):
        cc.score_items(pd.DataFrame({"sentence": ["Go on.", "Go on."], "position": [0, 1]}), gpt2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("columns", "doubt"),
    [
        ({"sentence": "The cat left.", "noun": "cat"}, "If the column noun has the targets"),
        ({"sentence": "The *cat* left.", "target": "cat"}, "reads marks"),
        ({"context": "It was late at night.", "sentence": "The cat left."}, "context is not read"),
        ({"frame": "She saw the", "target": "LAWN"}, "targets in capitals"),
        ({"sentence": "THE CAT LEFT TOWN"}, "in capitals"),
    ],
)
def test_a_likely_misreading_is_warned_of(columns, doubt, gpt2):
    with pytest.warns(UserWarning, match=doubt):
        cc.score_items(pd.DataFrame([columns]), gpt2)


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["sentence\n{}\n{}", "{}\n{}\n", "1. {}\n\n2) {}"])
def test_a_single_column_keeps_its_commas(layout, gpt2, write):
    sentences = ["Well, he left.", "She sent a, text, though."]
    scores = cc.score_items(write("list.txt", layout.format(*sentences)), gpt2)
    assert scores["sentence"].tolist() == sentences


@pytest.mark.slow
@pytest.mark.parametrize(
    ("frame", "target"),
    [("It was late.", "Then"), ("A dog came in. He petted the", "dog"), ("Two and two make", "4")],
)
def test_a_target_follows_its_whole_frame(frame, target, gpt2):
    table = pd.DataFrame({"frame": [frame], "target": target})
    found = cc.score_items(table, gpt2)["surprisal_bits"].item()
    assert found == pytest.approx(bits(gpt2, frame, f" {target}"), abs=1e-3)
    with pytest.raises(cc.InputError, match="stop short of their targets"):
        cc.score_items(table.rename(columns={"target": "odd"}), gpt2)


def test_an_item_s_merged_cell_joins_its_versions(write):
    rows = ["item,condition,sentence", "3,a,Go on.", ",b,Go in.", ",b,Go up.", "4,a,Be off."]
    design = datasets.load_items(str(write("list.csv", "\n".join(rows))))[1]
    assert design["item"].tolist() == ["3", "3", "row 4", "4"]


@pytest.mark.slow
@pytest.mark.parametrize("text", ["Easter Island is also called Rapa", "It rained. Then"])
def test_whole_words_are_those_of_a_wide_plain_search(text, gpt2):
    ends, found = boundary_tokens(gpt2).any(axis=1), Counter()

    def follow(spelt, p):
        after = plain(gpt2, text + spelt)
        found[spelt.strip().lower()] += p * after[ends].sum()
        for token in np.flatnonzero(p * after > 0.004):
            piece = gpt2.tokenizer.decode(token)
            if not ends[token] if spelt else re.match(r" \w", piece):
                follow(spelt + piece, p * after[token])

    follow("", 1)
    del found[""]
    guesses = language.top_guesses(f"{text} x", gpt2, n=2, whole_words=True).tail(2)
    words, expected = zip(*found.most_common(2), strict=True)
    assert guesses["guess"].str.lower().tolist() == list(words)
    assert guesses["probability"].tolist() == pytest.approx(expected, rel=0.05, abs=0.004)
    assert (guesses["guess"].iloc[0] == "Nui") == text.endswith("Rapa")


@pytest.mark.slow
def test_guesses_keep_within_a_small_window():
    lm = cc.load_model("gpt2", "cpu", window=4)
    assert (
        language.top_guesses("He went out and mowed the lawn", lm, whole_words=True)[
            "guess"
        ].count()
        == 30
    )


def test_norms_are_joined_by_the_words_before_the_target(write):
    table = pd.DataFrame({"sentence": ["He mowed the lawn.", "He mowed the soup.", "Go on."]})
    answers = "text,response\n" + "he mowed the ___,Lawn\n" * 3 + "he mowed the ___,grass\n"
    given = "frame,target,cloze\nHe mowed the,soup,0%\nHe mowed the,lawn,75%\n"
    listed = "sentence,response,cloze\nHe mowed the,lawn,0.75\nHe mowed the,grass,0.25\n"
    for norms in (write(f"{n}.csv", text) for n, text in enumerate([answers, listed, given])):
        np.testing.assert_array_equal(cloze.item_norms(table, norms), [0.75, 0, np.nan])
    assert cloze.item_norms(table.assign(Cloze=["0,5", "0", "1"])).tolist() == [0.5, 0, 1]
    assert cloze.item_norms(table.assign(cloze="high")).isna().all()
    for mixed in ["0.9", "0.05", "8.5"], ["90%", "0.05", "0"]:
        with pytest.raises(cc.InputError, match="both shares"):
            cloze.item_norms(table.assign(cloze=mixed))
    with pytest.raises(cc.InputError, match="norms of this list"):
        cloze.item_norms(table[2:], norms)


@pytest.mark.slow
def test_planted_oddities_are_flagged_and_little_else(gpt2, write):
    rows = pd.read_csv(datasets.sample_path("items.csv"), dtype=str)
    rows.loc[[8, 9], "condition"] = "Odd", "expected"
    rows.loc[3] = "02", "odd", "The farmer got up early to milk the mapps.", "mapps"
    rows.loc[5, ["sentence", "target"]] = rows.loc[7, ["sentence", "target"]]
    path = str(write("list.csv", rows.to_csv(index=False)))
    table, design, _ = datasets.load_items(path, conditions=["expected", "odd"])
    items = design.join(cc.score_items(table, gpt2).iloc[:, 4:]).astype({"condition": str})
    flags = stats.flag_items(items, design["condition"].cat.categories)
    assert "easier than its version" in flags[8] and "unusually hard" in flags[9]
    assert "misspelt" in flags[3] and "earlier row" in flags[7]
    assert (flags[10:] != "").sum() <= 4


def test_a_doubt_about_the_list_reaches_the_chapter(write):
    with pytest.warns(UserWarning, match="reads marks"):
        dataset = datasets.load_items(str(write("list.csv", "sentence\nThe *cat* left.")))[2]
    assert "rows 2" in dataset.accounts[0].doubts[0]


def test_cloze_in_scientific_notation_is_read():
    table = pd.DataFrame({"sentence": ["It is red.", "It is wet."], "cloze": ["8.5e-01", "1E-2"]})
    assert cloze.item_norms(table).tolist() == [0.85, 0.01]


def test_a_phrase_has_no_frequency(pythia):
    table = pd.DataFrame({"sentence": ["I want a gold watch.", "I want a watch."]})
    scores = cc.score_items(table.assign(target=["gold watch", "watch"]), pythia)
    assert scores["frequency_zipf"].isna().tolist() == [True, False]
