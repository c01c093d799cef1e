"""A layout that no reader was written for is read rightly, doubted or refused."""

import pandas as pd
import pytest

import clozecortex as cc
from clozecortex.readers._account import Account
from clozecortex.readers._checks import check_labels
from clozecortex.readers.tables._targets import find_targets

SAID = ["we took the early train", "and was it on time", "it was not", "what a pity"]
SPOKEN = " ".join(SAID).split()


def turns(line):
    return "\n".join(line.format(who="AB"[n % 2], said=said, n=n) for n, said in enumerate(SAID))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("acts.utt", turns("{who}|{said}|sd")),
        ("acts.dat", turns("{who}\t{said}\tqy")),
        ("chat.txt", turns("[2:0{n}:30 PM] {who}: {said}")),
        ("notes.md", turns("**{who}:** \\[laughs\\] {said}")),
        ("words.tok", "word\tzone\n" + "".join(f"{w}\t{n}\n" for n, w in enumerate(SPOKEN))),
        ("words.dat", "id word pos\n" + "".join(f"{n} {w} X\n" for n, w in enumerate(SPOKEN))),
        ("marks.csv", "word\nsentence_start\n" + "\n".join(SPOKEN) + "\nredacted_name"),
        ("long.txt", turns("{who}: {said}").replace("time", "ti=me=").replace("not", "no=t")),
    ],
)
def test_a_new_layout_gives_the_words_that_were_spoken(write, name, content):
    assert cc.read_transcript(write(name, content))["word"].tolist() == SPOKEN


def test_latching_still_parts_two_words(write):
    content = "A: we ↑took=the train\nB: was=it late\nA: it was"
    assert len(cc.read_transcript(write("talk.txt", content))) == 9


@pytest.mark.parametrize(
    "content",
    [
        " ".join(f"{word}_NN" for word in SPOKEN),
        " ".join(f"{word}|{word}" for word in SPOKEN),
        " ".join(f"{word} {n} {2 * n}" for n, word in enumerate(SPOKEN)),
        "我们坐了早班火车去城里。\n火车没有准时到达车站。",
    ],
)
def test_words_that_do_not_look_like_words_are_refused(write, content):
    with pytest.raises(cc.InputError, match=r"talk\.txt.*(codes or numbers|no spaces)"):
        cc.read_transcript(write("talk.txt", content))


def test_a_few_codes_are_doubted_in_every_kind_of_file(write):
    odd = "We took the {name} train to the%20city today"
    readers = {
        f"A: {odd.replace('{name}', 'a_b')}": cc.read_transcript,
        f"sentence,response\n{odd} ___,x": cc.read_cloze,
        f"sentence\n{odd}": lambda path: cc.datasets.load_items(str(path)),
    }
    for number, (content, read) in enumerate(readers.items()):
        with pytest.warns(UserWarning, match="have marks or codes"):
            read(write(f"{number}.{'csv' if number else 'txt'}", content))


def test_speakers_must_look_like_speakers(recwarn):
    check_labels(["A", "B", "I", "A"] * 20, Account("talk"))
    assert not recwarn
    with pytest.raises(cc.InputError, match="common words were taken for speakers"):
        check_labels(SPOKEN, Account("talk"))
    with pytest.warns(UserWarning, match="30 speakers"):
        check_labels([f"u{n}" for n in range(30)], Account("talk"))


ANSWERS = ["bus", "bus", "train", "tram"]


def test_a_target_that_follows_the_answer_is_no_target(write):
    rows = "".join(f"+ We took the,{answer.upper()}!,{answer}\n" for answer in ANSWERS)
    longer = write("c.csv", "sentence,response,word\n" + rows.replace("!", " home"))
    with pytest.warns(UserWarning, match="4 answers have several words"):
        assert cc.read_cloze(longer)["n_responses"].tolist() == [0, 0, 0, 4]
    with pytest.warns(UserWarning, match="changes with each person's answer"):
        norms = cc.read_cloze(write("a.csv", f"sentence,response,target\n{rows}"))
    assert norms["word"].tolist() == ["We", "took", "the", "bus"]
    assert norms.iloc[-1][["n_responses", "probability"]].tolist() == [4, 0.5]
    rows = "".join(f"We took the {answer}.,{answer}\n" for answer in ANSWERS)
    with pytest.raises(cc.InputError, match="ends in the answer that was given"):
        cc.read_cloze(write("b.csv", f"sentence,response\n{rows}"))


def test_a_frame_with_two_true_targets_keeps_both(write):
    rows = "".join(f"We took the,bus,{target}\n" * 5 for target in ("bus", "cake"))
    norms = cc.read_cloze(write("a.csv", f"sentence,response,target\n{rows}")).dropna()
    assert norms[["word", "probability"]].to_numpy().tolist() == [["bus", 1], ["cake", 0]]


def test_gorilla_s_current_layout_gives_only_what_was_typed(write):
    rows = [
        "Participant Private ID,Response Type,Response,Context,Component Name,Spreadsheet: frame"
    ]
    for person, answer in enumerate(ANSWERS):
        rows += [
            f"{person},info,BEGIN,,,",
            f"{person},action,bu,,Text Entry,We took the",
            f"{person},response,{answer},,Text Entry,We took the",
            f"{person},continue,,,Continue Button,We took the",
        ]
    norms = cc.read_cloze(write("task.csv", "\n".join([*rows, "END OF FILE"]))).dropna()
    assert norms[["word", "n_responses", "probability"]].to_numpy().tolist() == [["bus", 4, 0.5]]


def targets(target=None, **columns):
    found = find_targets(pd.DataFrame(columns), None, target)
    return [(" ".join(each.words[: each.first]), each.text) for each in found]


def test_sentences_that_stop_short_get_their_targets_at_the_end():
    with pytest.warns(UserWarning, match="stop short"):
        assert targets(Sentence=["We took the"], CW=["bus"]) == [("We took the", "bus")]
    assert targets(Sentence=["we took a bus home"], CW=["bus"]) == [("we took a", "bus")]


def test_a_column_of_positions_is_never_passed_over():
    texts = ["We took the bus home.", "We took a tram there."]
    with pytest.raises(cc.InputError, match="CritWordPos seems to hold"):
        targets(sentence=texts, CritWordPos=["4", "4"])
    with pytest.warns(UserWarning, match="If the column k has the targets' positions"):
        targets(sentence=texts, k=["4", "3"])
    with pytest.warns(UserWarning, match="counts words from 0"):
        assert targets("at_0based", sentence=texts, at_0based=["3", "1"])[1] == ("We", "took")


def test_regions_are_scored_after_those_before_them_and_versions_are_not():
    with pytest.warns(UserWarning, match="counts off the regions"):
        found = targets(part=list("1212"), text=["We took", "the bus.", "It was", "late."])
    assert found == [("", "We took"), ("We took", "the bus."), ("", "It was"), ("It was", "late.")]
    for texts in ["It is.", "We are."], ["it is", "we are"]:
        assert [before.lower() for before, _ in targets(n=["1", "2"], text=texts)] == ["it", "we"]


def test_a_chronological_textgrid_is_the_same_textgrid(write):
    content = """"Praat chronological TextGrid text file"
0 2   ! Time domain.
3   ! Number of tiers.
"IntervalTier" "Ann" 0 2
"TextTier" "beeps" 0 2
"IntervalTier" "Bo" 0 2
1 0 1
"so we left"
2 0.5
"beep"
3 1 2
"you did"
"""
    words = cc.read_transcript(write("talk.TextGrid", content))
    assert words["speaker"].tolist() == ["Ann"] * 3 + ["Bo"] * 2 and words["onset"][3] == 1
