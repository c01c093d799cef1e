import warnings

import pandas as pd
import pytest

from clozecortex import cloze

PROMPTS = ["He mowed the ___.", "She drank some ___.", "They rang the ___."]
ANSWERS = {"A": "lawn tea bell", "B": "grass tea bell", "C": "lawn milk police"}
LONG = [
    f"{who},{prompt},{answer}"
    for who, answers in ANSWERS.items()
    for prompt, answer in zip(PROMPTS, answers.split(), strict=True)
]
WIDE = [f"{who},{','.join(answers.split())}" for who, answers in ANSWERS.items()]
TURK = "WorkerId,Answer.a,Answer.b,Answer.c,Input.a,Input.b,Input.c"
FILES = {
    "long": lambda n: ["participant,prompt,response", *LONG, *LONG[:3] * n],
    "numbered": lambda n: [
        "row,participant,prompt,response",
        *(f"{number},{row}" for number, row in enumerate(LONG + LONG[:3] * n)),
    ],
    "Mechanical Turk": lambda n: [
        TURK,
        *(",".join([row, *PROMPTS]) for row in WIDE + WIDE[:1] * n),
    ],
    "Qualtrics": lambda n: [
        "Progress,ResponseId,Q1,Q2,Q3",
        ",".join(["Progress", "Response ID", *PROMPTS]),
        *(f"100,{row}" for row in WIDE + WIDE[:1] * n),
    ],
}


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize("n_copies", [1, 3])
def test_rows_pasted_again_count_once(write, kind, n_copies):
    clean = cloze.read_responses(write("clean.csv", "\n".join(FILES[kind](0))))
    with pytest.warns(UserWarning, match=f"{3 * n_copies} answers of 1 participant.* copies"):
        pasted = cloze.read_responses(write("pasted.csv", "\n".join(FILES[kind](n_copies))))
    pd.testing.assert_frame_equal(pasted.norms(), clean.norms())
    assert cloze.clean_responses(pasted).people["status"].tolist() == ["kept"] * 3
    assert "counted once" in pasted.describe() and "once" not in clean.describe()


def test_people_who_merely_agree_are_no_copies(write):
    rows = [TURK.replace("WorkerId", "Title"), *[",".join([WIDE[0], *PROMPTS])] * 2]
    assert cloze.read_cloze(write("a.csv", "\n".join(rows)))["n_responses"].max() == 2


def test_someone_who_answered_several_times_is_warned_of_and_excludes_nobody(write):
    again = [f"A,{prompt},{word}" for word in ("cat", "dog", "hen") for prompt in PROMPTS]
    path = write("a.csv", "\n".join([*FILES["long"](0), *again]))
    with pytest.warns(UserWarning, match="1 participant.* more than once"):
        people = cloze.clean_responses(cloze.read_responses(path)).people
    assert people["completeness"].tolist() == [1, 1, 1]


@pytest.mark.parametrize(
    ("kind", "rows"), [("long", [f"D,{p}," for p in PROMPTS]), ("Qualtrics", ["0,D,,,"])]
)
def test_someone_who_answered_nothing_is_excluded_as_incomplete(write, kind, rows):
    responses = cloze.read_responses(write("a.csv", "\n".join([*FILES[kind](0), *rows])))
    statuses = cloze.clean_responses(responses).people["status"].tolist()
    assert statuses == ["kept"] * 3 + ["under 50% complete"]


@pytest.mark.filterwarnings("ignore:.*more than once")
@pytest.mark.parametrize("label", ["NA", "anonymous"])
def test_people_under_one_label_are_no_copies_unless_all_their_rows_are(write, label):
    rows = [label + row[1:] for row in LONG]
    one = cloze.read_cloze(write("a.csv", "\n".join(["participant,prompt,response", *rows])))
    assert one["n_responses"].max() == 3
    with warnings.catch_warnings(action="ignore"):
        two = cloze.read_cloze(
            write("a.csv", "\n".join(["participant,prompt,response", *rows * 2]))
        )
    assert two["n_responses"].max() == (6 if label == "NA" else 3)


@pytest.mark.filterwarnings("ignore:.*more than once")
def test_ids_that_start_again_at_each_site_are_no_copies(write):
    rows = ["site,participant,prompt,response", *(f"{site},{row}" for site in "xy" for row in LONG)]
    assert cloze.read_cloze(write("a.csv", "\n".join(rows)))["n_responses"].max() == 6
