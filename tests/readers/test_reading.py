import numpy as np
import pytest

import clozecortex as cc
from clozecortex import text

BNC = """<bncDoc xml:id="X"><teiHeader/><stext type="CONVRSN"><div>
<u who="Ann"><s n="1"><w>I </w><w>did</w>
  <w>n't  </w><pause/><mw><w>at </w><w>all</w></mw><c>.</c></s><s n="2"><w>You</w><c>?</c></s></u>
<u who="Cy"><vocal desc="laugh"/></u><!-- note -->
<u who="Bo"><s n="3"><w>Dr. </w><w>Lee </w><w>did</w><c>.</c></s></u></div></stext></bncDoc>"""
CONLLU = "".join(
    f"# speaker = {who}\n# text = {said}\n1\tx\t_\t_\t_\t_\t_\t_\t_\t_\n\n"
    for who, said in [("Ann", "I didn't at all."), ("Ann", "You?"), ("Bo", "Dr. Lee did.")]
)


def textgrid(**tiers):
    lines = [
        'File type = "ooTextFile"',
        'Object class = "TextGrid"',
        "",
        0,
        9,
        "<exists>",
        len(tiers),
    ]
    for name, intervals in tiers.items():
        lines += ['"IntervalTier"', f'"{name}"', 0, 9, len(intervals)]
        lines += [item for start, end, label in intervals for item in (start, end, f'"{label}"')]
    return "\n".join(map(str, lines)) + "\n"


ANN, BO = [(0, 2, "I did n't <UNIN/> at all ."), (2, 3, "You?")], [(4, 5, "Dr. Lee did.")]


@pytest.mark.parametrize(
    "files",
    [
        {"talk.txt": "Ann: I didn't at\nall. [coughs]\nANN: You?\nBo: Dr. Lee did.\n"},
        {"talk.xml": BNC, "book.xml": "<bncDoc><teiHeader/><wtext><w>Read</w></wtext></bncDoc>"},
        {"talk.conllu": CONLLU},
        {"talk.TextGrid": textgrid(Bo=BO, Ann=ANN)},
        {"talk_Bo.TextGrid": textgrid(Bo=BO), "talk_Ann.TextGrid": textgrid(Ann=ANN)},
        {
            "talk.csv": "Speaker,Text\nAnn,I didn't at all. You?\nBo,Dr. Lee did.\n",
            ".hidden.txt": "No",
        },
    ],
    ids=lambda files: "+".join(files),
)
def test_clitics_sentences_and_sides_are_rejoined(write, tmp_path, files):
    for name, content in files.items():
        write(name, content)
    assert cc.read_transcript(tmp_path).drop(
        columns=["onset", "offset", "after_gap", "source_sentence"], errors="ignore"
    ).to_dict("list") == {
        "text_id": ["talk"] * 8,
        "position": list(range(8)),
        "speaker": ["Ann"] * 5 + ["Bo"] * 3,
        "utterance": [0] * 5 + [1] * 3,
        "sentence": [0, 0, 0, 0, 1, 2, 2, 2],
        "word": ["I", "didn't", "at", "all.", "You?", "Dr.", "Lee", "did."],
    }


def test_gentle_keeps_the_words_that_it_could_not_time(write):
    words = cc.read_transcript(write("align.csv", "So,so,0.5,0.7\nnull,,,\nNA,<unk>,1.5,1.9\n"))
    assert words["word"].tolist() == ["So", "null", "NA"]
    np.testing.assert_array_equal(words["onset"], [0.5, np.nan, 1.5])


def test_a_colon_in_prose_is_no_speaker(write):
    words = cc.read_transcript(write("a.txt", "She had one rule: never run. It cost 3.5 hours."))
    assert set(words["speaker"]) == {""}
    assert words["sentence"].tolist() == [0] * 6 + [1] * 4


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xml", BNC[:200], "not a whole BNC"),
        ("a.TextGrid", "Hello", "not a whole TextGrid"),
        ("a.pdf", "Hello", "formats known"),
        ("a.txt", "... !", "No spoken words"),
    ],
)
def test_bad_files_are_named(write, name, content, message):
    with pytest.raises(cc.InputError, match=message) as raised:
        cc.read_transcript(write(name, content))
    assert name in str(raised.value)


def test_stretches_are_seeded_and_give_every_word_the_same_chance(story_words):
    words = story_words[:40]
    draws = np.array([text.choose_stretches(words, 10, seed) for seed in range(600)])
    assert set(draws.sum(axis=1)) == {10}
    np.testing.assert_allclose(draws.mean(axis=0), 0.25, atol=0.06)
    np.testing.assert_array_equal(draws[3], text.choose_stretches(words, 10, 3))
    assert text.choose_stretches(words, 0, 3).all()
