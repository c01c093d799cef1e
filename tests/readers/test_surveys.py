"""A known survey, exported in random ways, gives its own norms or is refused: nothing else."""

import csv
import io
import json
import random
import time

import pytest

import clozecortex as cc
from clozecortex.text._spelling import bare

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

# Model-written. Each has its target first, and then other answers.
ITEMS = {
    "The sailor tied the boat to the": ["dock", "post", "pier"],
    "It was late. Nina switched off the": ["lamp", "light", "radio"],
    "Before the exam, he sharpened his": ["pencil", "mind"],
    "They read the words carved above the": ["door", "gate", "null"],
    "In 1990 the mill lost its last": ["wheel", "worker"],
}
INSTRUCTIONS = [
    "",
    "Please complete the sentence with one word.\n\n",
    "Fill in the blank: ",
    "<p>What word comes next?</p>",
    "Read carefully.\nType your answer in the box below.\n",
    "Finish each sentence below. - ",
]


def as_csv(rows, **options):
    out = io.StringIO()
    csv.writer(out, lineterminator="\n", **options).writerows(rows)
    return out.getvalue()


def qualtrics(prompts, answers):
    names = [f"Q{n}" for n in range(len(prompts))]
    rows = [["StartDate", "ResponseId", "QA", *names], ["Start", "ID", "Age: ____", *prompts]]
    rows.append(['{"ImportId":"x"}'] * len(rows[0]))
    return as_csv(rows + [["1 May", f"R_{n}", 20 + n, *own] for n, own in enumerate(answers)])


def form(prompts, answers):
    rows = [[f"2024/05/01 9:0{n}", "Yes", *own] for n, own in enumerate(answers)]
    return as_csv([["Timestamp", "Do you consent?", *prompts], *rows], delimiter=";")


def turk(prompts, answers):
    header = ["WorkerId", *(f"Input.s{n}" for n in range(len(prompts))), "Answer.taskAnswers"]
    cells = [json.dumps([{f"w{n}": word for n, word in enumerate(own)}]) for own in answers]
    return as_csv([header, *([f"W{n}", *prompts, cell] for n, cell in enumerate(cells))])


def jspsych(prompts, answers):
    rows = [["run_id", "trial_type", "stimulus", "response"]]
    for n, own in enumerate(answers):
        rows += [[n, "html-button-response", "Welcome", 0], [n, "survey-text", "", '{"age":"3"}']]
        pairs = zip(prompts, own, strict=True)
        rows += [[n, "survey-text", prompt, json.dumps({"Q0": word})] for prompt, word in pairs]
    return as_csv(rows)


def pcibex(prompts, answers):
    names = ["Results reception time", "MD5 hash", "Parameter", "Value", "Sentence"]
    lines = ["# Columns below this comment are as follows:"]
    lines += [f"# {n}. {name}." for n, name in enumerate(names, 1)]
    for n, own in enumerate(answers):
        for prompt, word in zip(prompts, own, strict=True):
            shown = prompt.replace(",", "%2C").replace("\n", "%0A")
            lines += [f"17{n},h,First,{word[:1]},{shown}", f"17{n},h,Final,{word},{shown}"]
    return "\n".join(lines)


def tallied(prompts, answers):
    given = dict(zip(prompts, zip(*answers, strict=True), strict=True))
    rows = [[p, w, own.count(w), len(own)] for p, own in given.items() for w in sorted(set(own))]
    return as_csv([["Sentence", "Response", "Number of people", "N total"], *rows], delimiter="\t")


WRITERS = [qualtrics, form, turk, jspsych, pcibex, tallied]


def survey(writer, draw):
    frames = draw.sample(list(ITEMS), draw.randrange(3, 6))
    answers = [
        [draw.choice([*ITEMS[each], ""][: 3 + (n > 2)]) for each in frames] for n in range(7)
    ]
    top, blank = draw.choice(INSTRUCTIONS), draw.choice([" ___.", " ________", "...", " [blank]."])
    number = draw.choice(["", "{}. ", "Q{}) ", "Item {}: "])
    order = draw.choice(["{0}{1}", "{1}{0}"])
    prompts = [
        order.format(top, number.format(n)) + frame + blank for n, frame in enumerate(frames, 1)
    ]
    return frames, answers, writer(prompts, answers)


def asked(norms):
    return {
        " ".join(text["word"][:-1]): (bare(last.word), last.n_responses, round(last.probability, 9))
        for _, text in norms.groupby("text_id")
        for last in [text.iloc[-1]]
    }


@pytest.mark.slow
@pytest.mark.parametrize("writer", WRITERS)
def test_a_survey_reads_back(writer, write):
    for seed in range(16):
        frames, answers, content = survey(writer, random.Random(seed))
        items = as_csv([["sentence", "target"], *([each, ITEMS[each][0]] for each in frames)])
        expected = {}
        for frame, own in zip(frames, zip(*answers, strict=True), strict=True):
            n, target = sum(map(bool, own)), ITEMS[frame][0]
            expected[frame] = target, n, round(own.count(target) / n, 9)
        path = write("survey.csv", content)
        if seed % 2:
            assert asked(cc.read_cloze(path, items=write("items.csv", items))) == expected, seed
        else:
            found = asked(cc.read_cloze(path))
            assert {k: v[1] for k, v in found.items()} == {k: v[1] for k, v in expected.items()}, (
                seed
            )


@pytest.mark.slow
def test_a_damaged_export_gives_norms_or_an_input_error_and_quickly(write):
    draw, slowest = random.Random(0), 0
    for writer in WRITERS * 25:
        content = survey(writer, draw)[2]
        for _ in range(draw.randrange(1, 4)):
            at, mark = draw.randrange(len(content) + 1), draw.choice('[]{}"\n,;_#<')
            content = (
                content[:at]
                + draw.choice([mark, mark * 2000, ""])
                + content[at + draw.randrange(40) :]
            )
        start = time.process_time()
        try:
            assert cc.read_cloze(write("a.csv", content))["n_responses"].min() >= 0
        except cc.InputError as error:
            assert "a.csv" in str(error)
        slowest = max(slowest, time.process_time() - start)
    assert slowest < 5


def test_the_words_after_a_blank_tell_items_apart(write):
    content = form(["He cut the ___ in half.", "He cut the ___ too short."], [["pie", "hair"]] * 2)
    items = "sentence,word\nHe cut the hair too short.,hair\nHe cut the ___ in half.,cake\n"
    with pytest.warns(UserWarning, match="go on after the blank"):
        norms = cc.read_cloze(write("a.csv", content), items=write("items.csv", items))
    assert norms.dropna()[["word", "probability"]].to_numpy().tolist() == [["cake", 0], ["hair", 1]]


def test_a_lead_in_is_context_and_a_bare_na_is_no_answer(write):
    rows = "".join(
        f"{n},It was very cold.,He lit the fire at once.,fire,{w}\n"
        for n, w in enumerate(["fire", "NA", "stove"])
    )
    norms = cc.read_cloze(write("a.csv", f"subject,context,sentence,target,response\n{rows}"))
    assert asked(norms) == {"It was very cold. He lit the": ("fire", 2, 0.5)}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            form([f"On a farm.\n{each} ___" for each in ITEMS], [["x"] * 5]),
            "instruction or context",
        ),
        ("sentence,target,response,k\nHe lit the,fire,fire,7\nHe lit the,fire,lamp,2", "count=k"),
        ("sentence,target,response\nThe dog saw a dog and ran.,dog,cat", "2 times"),
    ],
)
def test_two_readings_are_refused(content, message, write):
    with pytest.raises(cc.InputError, match=message):
        cc.read_cloze(write("a.csv", content))


@pytest.mark.parametrize(
    "content",
    [
        "Input.text,Input.target,Answer.word\nHe lit the ___,fire,fire\nHe lit the ___,fire,lamp",
        "subject,Zone Type,Response,sentence,target\n1,,,,\n1,fixation,,He lit the,fire\n"
        "1,response_text_entry,fire,He lit the,fire\n2,response_text_entry,lamp,He lit the,fire",
        "participant,textbox.text,sentence,target\n1,,,\n1,fire,He lit the,fire\n"
        "2,x,He lit the,fire",
        "He lit the ___.,He lit the ___. [Score]\nfire,1 / 1\nlamp,0 / 1",
    ],
)
def test_other_screens_and_columns_are_no_answers(content, write):
    assert asked(cc.read_cloze(write("a.csv", content))) == {"He lit the": ("fire", 2, 0.5)}


def test_an_accent_is_one_letter_however_it_was_stored(write):
    rows = "1,We met at the,caf\u00e9,bar\n2,We met at the,cafe\u0301,caf\u00e9"
    norms = cc.read_cloze(write("a.csv", f"subject,sentence,target,response\n{rows}"))
    assert norms.dropna()[["n_responses", "probability"]].to_numpy().tolist() == [[2, 0.5]]
