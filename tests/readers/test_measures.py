import numpy as np
import pytest

from clozecortex import InputError, datasets
from clozecortex.readers.tables._reading import read_measures

LAYOUTS = {
    "every word": "item,position,word,rt\n1,1,The,\n1,2,cat,250\n1,3,saw,.\n1,4,the,\n1,5,dog.,300",
    "from zero": "Sent ID;Word Number;Word;RT\n1;4;dog.;300\n"
    "1;0;The;\n1;1;cat;250,0\n1;2;saw;\n1;3;the;NA",
    "sentence": "sentence,word,rt\nThe cat saw the dog.,cat,250\nThe cat saw the dog.,DOG,300",
    "context, and no item": "context,target,rt\nThe,cat,250\nThe cat saw the,dog.,300",
    "a condition called context": "item,context,position,word,rt\n1,a b,1,The,\n1,a b,2,cat,250\n"
    "1,a b,3,saw,\n1,a b,4,the,\n1,a b,5,dog.,300",
    "loose punctuation": "item,position,word,rt\n1,1,The,\n1,2,cat,250\n1,3,saw,\n1,4,the,\n"
    "1,5,dog,300\n1,6,.,999",
    "the same, with the sentence": "sentence,word,rt\nThe cat saw the dog .,cat,250\n"
    "The cat saw the dog .,dog,300",
    "zeros for skipped words": "item,zone,word,rt\n1,1,The,0\n1,2,cat,250\n1,3,saw,0\n"
    "1,4,the,0\n1,5,dog.,300",
    "parted by spaces": "ItemNr  WordNr word rt\n1 1 The NA\n1 2 cat 250\n1 3 saw NA\n"
    "1 4 the NA\n1 5 dog. 300\n",
    "from R, with row names": '"item" "context" "word" "rt"\n"1" 1 "The" "cat" 250\n'
    '"2" 1 "The cat saw the" "dog." 300',
    "the first Ibex": "# Columns below this comment are as follows:\n# 1. Time.\n# 2. Hash.\n"
    "# 3. Item number.\n# 4. Word number.\n# 5. Word.\n# 6. RT.\n"
    "# 7. Sentence (or sentence MD5).\n1,a,7,2,cat,250,The cat saw the dog.\n"
    "1,a,7,5,dog.,300,The cat saw the dog.",
    "context": "item,context,target,rt\na,The,cat,250\na,The cat saw the,dog.,300",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_words_and_measures(layout, write):
    words = read_measures(write("trials.csv", LAYOUTS[layout]), ["rt"])
    assert " ".join(words["word"]) == "The cat saw the dog."
    np.testing.assert_array_equal(words["rt"], [np.nan, 250, np.nan, np.nan, 300])


def test_a_word_is_not_slow_because_only_a_slow_reader_read_it(write):
    rows = ["subject,sentence,word,rt,cloze", "slow,a b c,a,400,5%", "slow,a b c,b,400,50%"]
    rows += ["slow,a b c,c,400,0%", "fast,a b c,a,200,5%", "fast,a b c,b,200,50%"]
    words = read_measures(write("trials.csv", "\n".join(rows)), ["rt"])
    assert words["rt"].nunique() == 1 and words["cloze"].tolist() == [0.05, 0.5, 0]


def test_the_versions_of_an_item_are_separate_texts_and_one_unit(write):
    rows = "item,condition,position,word,rt\n7,a,1,Hot,\n7,a,2,tea,1\n7,b,1,Hot,\n7,b,2,dog,2"
    words = read_measures(write("trials.csv", rows), ["rt"])
    assert (words["text_id"].nunique(), words["item"].nunique()) == (2, 1)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("item,position,word,rt\n1,1,The,1\n1,3,saw,2", "no row for some position"),
        ("item,position,word,rt\n1,5,dog,1", "no row for some position"),
        ("sentence,word,rt\nThe cat saw the dog,the,1", "line 2: 'the' is not exactly once"),
        ("sentence,position,word,rt\nA b c,1,A,1\nA b c,2,b,1\nA b c,2,c,1", "line 4: 'c' is not"),
        ("vp,sentence,word,rt\n1,A b,b,1\n2,A b,b,2", "participant=YOUR_HEADER"),
        ("sentence,word,gaze\nA b,b,1", "Set measures"),
        ("sentence,word,rt,frequency\nA b,b,1,5200", "holds counts"),
        ("item,position,word,rt\n1,1,A,1\n1,1,The,2", "a different word at this position"),
        ("subject,sentence,word,rt\n1,A b,b,1\n1,A b,b,9", "line 3: this reader has a row"),
        ("word,rt\nb,1", "no text in a column sentence"),
    ],
)
def test_a_table_that_would_be_misread_is_refused(rows, cause, write):
    with pytest.raises(InputError, match=cause):
        read_measures(write("trials.csv", rows), ["rt"])


def test_readers_who_share_no_word_keep_their_difference_and_are_warned_of(write):
    rows = "subject,sentence,word,n400,cloze\n1,Hot tea,tea,0,\n2,Hot dog,dog,-5,"
    with pytest.warns(UserWarning, match="2 sets of readers"):
        words = read_measures(write("trials.csv", rows), ["n400"])
    assert words["n400"].dropna().tolist() == [0, -5] and "cloze" not in words


def test_small_percentages_are_not_taken_for_shares(write):
    path = write("trials.csv", "sentence,word,rt,cloze\na b,a,400,0.5%\na b,b,400,1%")
    assert read_measures(path, ["rt"])["cloze"].tolist() == [0.005, 0.01]


def test_a_word_that_one_reader_s_row_spells_otherwise_is_the_same_word(write):
    spellings = "café", "café", "cafe\u0301", "Café"
    rows = [f"{n},1,1,A,300\n{n},1,2,{word},400" for n, word in enumerate(spellings)]
    words = read_measures(
        write("a.csv", "\n".join(["subject,item,position,word,rt", *rows])), ["rt"]
    )
    assert words[["word", "rt"]].to_numpy().tolist() == [["A", 300], ["café", 400]]


def test_the_parts_of_a_word_are_closed_up_and_give_it_no_time(write):
    rows = "item,position,word,rt\n1,1,It,200\n1,2,does,210\n1,3,n't,220\n1,4,rain,230"
    with pytest.warns(UserWarning, match="only a part of a word"):
        words = read_measures(write("a.csv", rows), ["rt"])
    assert words["word"].tolist() == ["It", "doesn't", "rain"]
    np.testing.assert_array_equal(words["rt"], [200, np.nan, 230])


def test_a_zero_is_a_skip_only_among_first_reading_times(write):
    path = write("a.csv", "sentence,word,gaze,rereading,fixations\nA b,A,0,0,0\nA b,b,250,300,2")
    with pytest.warns(UserWarning, match="1 of the 2 values of gaze are 0"):
        words = read_measures(path, ["gaze", "rereading", "fixations"])
    assert words.iloc[0, -3:].isna().tolist() == [True, False, False]
    assert read_measures(path, ["gaze"], keep_zeros=True)["gaze"].tolist() == [0, 250]


def test_a_faulty_sentence_is_named_and_left_out_on_request(write):
    path = write("a.csv", "item,sentence,word,rt\n7,A b,b,1\n8,C d,C,2\n8,C d,x,3")
    with pytest.raises(InputError, match=r"line 4: 'x' is not .* items '8'.* set drop_faulty"):
        read_measures(path, ["rt"])
    with pytest.warns(UserWarning, match="left out with their 2 rows"):
        assert read_measures(path, ["rt"], drop_faulty=True)["word"].tolist() == ["A", "b"]


@pytest.mark.parametrize("header", ["ItemNumber", "item_no", "ITEMID", "Item Nr.", "item name"])
def test_every_reader_knows_the_same_headers_for_an_item(header, write):
    path = write("a.csv", f"{header},sentence,word,rt\n1,Hot tea,tea,1\n1,Hot dog,dog,2")
    assert read_measures(path, ["rt"])["item"].unique().tolist() == ["1"]
    assert datasets.load_items(str(path))[1]["item"].tolist() == ["1", "1"]


def test_an_unused_column_that_may_join_the_versions_is_doubted(write):
    with pytest.warns(UserWarning, match="exp_item is unused, but looks like item"):
        read_measures(write("a.csv", "exp_item,sentence,word,rt\n1,Hot tea,tea,1"), ["rt"])
