import pandas as pd
import pytest
from scipy.stats import entropy

import clozecortex as cc
from clozecortex import cloze, datasets


def asked(norms):
    return norms.query("n_responses > 0").set_index("word")["probability"].to_dict()


def test_mechanical_turk_sentence_completions(write):
    rows = [
        ("Approved", "Hive.", "30"),
        ("Approved", "hive", "41"),
        ("Approved", "nest", "{}"),
        ("Approved", "{}", ""),
        ("Rejected", "x", ""),
    ]
    content = "AssignmentStatus,Answer.s1,Answer.age,Input.s1\n" + "".join(
        f"{','.join(row)},He feared a _____.\n" for row in rows
    )
    responses = cloze.read_responses(write("batch.csv", content))
    norms = responses.norms()
    assert responses.sentence_final and norms["word"].tolist() == ["He", "feared", "a", "hive."]
    assert asked(norms) == pytest.approx({"hive.": 2 / 3}) and norms["modal"].tolist() == [
        False
    ] * 3 + [True]
    items = write("items.csv", "Sentence,Target\nHe feared a,nest\n")
    assert asked(cc.read_cloze(write("batch.csv", content), items=items)) == pytest.approx(
        {"nest.": 1 / 3}
    )


def test_a_word_by_word_qualtrics_export_gives_its_own_targets_away(write):
    content = (
        "StartDate,Status,ResponseId,Q0,Q1,Q1_Page Submit,Q2,Q3\n"
        "Start Date,Type,ID,Your age?,The ___,Timing ___,The boy ___,The boy ran ___\n"
        '"{""ImportId"":""startDate""}",a,a,a,a,a,a,a\n'
        "1,IP Address,R_1,30,boy,2.5,ran,home\n1,IP Address,R_2,31,dog,3.5,ran,home\n"
        "1,Survey Preview,R_3,,test,1,test,test\n1,1,R_4,,a,1,a,a\n1,0,R_5,,-99,1,ran,home\n"
    )
    with pytest.warns(UserWarning, match="followed 1 of its prompts"):
        norms = cc.read_cloze(write("survey.csv", content))
    assert norms["text_id"].nunique() == 1 and asked(norms) == {"boy": 0.5, "ran": 1, "home": 1}


@pytest.mark.parametrize(
    "sentence", ["She ate the", "She ate the ___.", "She ate the cake.", "She ate the cake"]
)
def test_a_long_table_of_sentences(write, sentence):
    content = f"subject,sentence,target,response\n1,{sentence},cake,cake\n2,{sentence},cake,None\n"
    responses = cloze.read_responses(write("a.csv", content))
    assert responses.sentence_final and len(responses.words) == 4
    assert responses.norms()["probability"].dropna().tolist() == [0.5]


def test_provo_s_table_is_aligned_by_words_where_its_numbers_slip(write):
    passage = "It’s said that cats had had enough of dogs and of rain, and so they left."
    words = passage.split()
    rows = [
        (3, passage, number + 1 + (number > 6), word.strip(",."), word, number, 40, 0.5)
        for number, word in enumerate(words)
        if number
    ]
    rows.append((3, passage, 3, "evolution", "stray", 1, 1, 1))
    columns = "Text_ID Text Word_Number Word Response Response_Count"
    columns += " Total_Response_Count Response_Proportion"
    content = pd.DataFrame(rows, columns=columns.split()).to_csv(index=False)
    with pytest.warns(UserWarning, match="'evolution'"):
        responses = cloze.read_responses(write("Provo.csv", content, "mac_roman"))
    norms = responses.norms()
    assert norms["word"].tolist() == words and norms["n_responses"].tolist() == list(
        range(len(words))
    )
    assert (norms["probability"][1:] == 1).all() and "1 rows are left out" in responses.describe()


def test_the_real_qualtrics_export(real_data):
    responses = cloze.read_responses(
        real_data / "ucl/list1.xls", items=real_data / "ucl/item-set.csv"
    )
    norms = responses.norms()
    assert not responses.sentence_final and "modal" not in norms
    items = pd.read_csv(real_data / "ucl/item-set.csv").query("list == 1")
    before = norms.groupby("text_id")["word"].shift()
    found = (before + " " + norms["word"])[norms["n_responses"] > 0]
    expected = items["sentence"].str.split().str[-1] + " " + items["word"]
    assert set(found.str.rstrip(".,")) == set(expected.str.rstrip(".,"))
    cleaned = cloze.clean_responses(responses)
    assert cleaned.exclusions[["data_sets", "responses"]].sum().tolist() == [81, 81 * 216]
    assert 0.1 < cleaned.people["accuracy"].mean() < 0.3


def test_the_real_batch_lands_close_to_its_published_norms(real_data):
    responses, _ = datasets.load_cloze("peelle", None)
    published, theirs = datasets.peelle_published(responses)
    cleaned = cloze.clean_responses(responses, decisions=theirs)
    both = cleaned.responses.norms().merge(published)
    assert len(both) == 35 and (both["word"] == both["published_word"] + ".").all()
    assert (both["constraint"] - both["published_constraint"]).abs().max() < 0.03
    # Theirs counts the two people who left nearly everything empty as one more answer.
    with_empty = both["entropy_bits"] * 103 / 105 + entropy([103, 2], base=2)
    gap = (with_empty - both["published_entropy_bits"]).abs()
    assert gap.mean() < 0.06 and gap.max() < 0.25
    assert cleaned.exclusions["data_sets"].sum() == 105


def test_a_doubtful_count_is_refused(write):
    for header in "sentence,target,response,frequency", "sentence,target,response,n,subject":
        with pytest.raises(cc.InputError, match="count"):
            cc.read_cloze(
                write("a.csv", f"{header}\nShe ate the,cake,pie,120{',1' * header.endswith('t')}\n")
            )
