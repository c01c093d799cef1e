"""A known conversation, saved in random ways, reads back as itself or is refused: nothing else."""

import csv
import io
import json
import random

import pytest

import clozecortex as cc
from clozecortex.text._spelling import bare

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

# Model-written, with what a reader might mistake for a label, a time or a note.
QUESTIONS = [
    "What do you grow on the allotment?",
    "Could you walk me through an ordinary morning?",
    "Why was that?",
    "Tell me about the move.",
    "Okay.",
    "And who else was at the table that evening?",
]
ANSWERS = [
    "Yes.",
    "Mostly onions, and a few rows of late potatoes.",
    "I have one rule: never dig after rain.",
    "We left at 10:30, and the ferry cost 4.50 each.",
    "Dr. Okafor said it would take 3 weeks, but it took nearer 9.",
    "Well, my sister laughs about it now, so I suppose it was a part-time sort of disaster.",
    "No idea, honestly. It was on page 4 of the letter, and I lost the letter.",
]
CASTS = [
    ["Interviewer", "Participant"],
    ["I", "P"],
    ["INT", "P07", "P08"],
    ["Speaker 1", "Speaker 2", "Speaker 3"],
    ["SPEAKER_00", "SPEAKER_01"],
    ["First Person", "Second Person"],
    ["Study nurse", "Older sister"],
    ["Person, First", "Human, Second"],
    ["Host Name", "guest phone"],
    ["Enquêteur", "Témoin"],
]
NOTES = ["(laughs)", "[coughs]", "(kettle boils)", "((door slams))", "[inaudible 00:12]", "<laugh>"]
COVERS = [
    [],
    ["Allotment study, wave 2"],
    ["Date: 2 June 2024", "Room: B14", "Recorder: On the table"],
    ["Transcript", "", "Project: Gardens", "Checked by: T2", "Length: 00:41:10"],
]
FOOTERS = [[], ["END OF INTERVIEW"], ["[End of recording]", "", "Words: 5,120", "Typist: T9"]]
HEADINGS = ["Part 2: Daily life", "BACKGROUND", "Page 3 of 9", "3. Family and friends", "- 4 -"]
CLOCKS = [
    lambda t: f"{t // 60}:{t % 60:02}",
    lambda t: f"00:{t // 60:02}:{t % 60:02}",
    lambda t: f"00:{t // 60:02}:{t % 60:02}.000",
]
LINES = [
    "{who}: {said}",
    "{who}:\t{said}",
    "{who} : {said}",
    "{who}:\n{said}",
    "**{who}:** {said}",
    "{who} - {said}",
    "{who}\t{said}",
    "[{who}] {said}",
    "{who}\n{said}",
    "SPEAKER: {who}\n{said}",
    "[{time}] {who}: {said}",
    "{who} ({time}): {said}",
    "{who}: [{time}] {said}",
    "{time}\n{who}: {said}",
    "{who}  {time}\n{said}",
    "[{who}] {time}\n{said}",
    "{time} {who}\n{said}",
    "{who}\n{time}\n{said}",
    "{who}    {time}    {said}",
    "[{time} --> {end}] {who}: {said}",
]


def conversation(draw):
    """Turns of (speaker, words, start, end), in which everyone speaks at least twice."""
    first, *others = draw.choice(CASTS)
    turns, clock = [], draw.randrange(1, 50)
    for number in range(draw.randrange(4, 9)):
        for who, lines in (first, QUESTIONS), (others[number % len(others)], ANSWERS):
            said = " ".join(draw.sample(lines, draw.choice([1, 1, 2])))
            end = clock + 1 + len(said.split()) // 3
            turns.append((who, said, clock, end))
            clock = end + draw.randrange(3)
    return turns


def with_notes(said, draw, notes):
    words = said.split()
    if notes and draw.random() < 0.3:
        words.insert(draw.randrange(1, len(words) + 1), draw.choice(notes))
    return " ".join(words)


def typed(turns, draw, notes):
    line, clock, gap = draw.choice(LINES), draw.choice(CLOCKS), draw.choice(["\n", "\n\n"])
    wrapped, headings = draw.random() < 0.3, draw.random() < 0.3
    parts = []
    for number, (who, said, start, end) in enumerate(turns):
        if headings and number and draw.random() < 0.2:
            parts.append(draw.choice(HEADINGS))
        words = with_notes(said, draw, notes).split(" ")
        if wrapped and len(words) > 9:
            words[7] += "\n"
        said = " ".join(words).replace("\n ", "\n")
        parts.append(line.format(who=who, said=said, time=clock(start), end=clock(end)))
    blocks = ["\n".join(draw.choice(COVERS)), gap.join(parts), "\n".join(draw.choice(FOOTERS))]
    return ".txt", "\n\n".join(filter(None, blocks)) + "\n", "{time}" in line


def table(turns, draw, notes):
    unit = draw.choice(["s", "ms", "clock"])
    time = {"s": lambda t: f"{t}.0", "ms": lambda t: 1000 * t, "clock": CLOCKS[2]}[unit]
    start, end = draw.choice([("start", "end"), ("StTime", "EnTime"), ("Begin Time", "End Time")])
    header = {
        draw.choice(["speaker", "Spkr", "Participant", "Speaker Name", "interlocutor"]): 0,
        draw.choice(["text", "Content", "utterance_text", "Sentence", "Transcript"]): 1,
        start: 2,
        end: 3,
    }
    rows = [(who, with_notes(said, draw, notes), time(a), time(b)) for who, said, a, b in turns]
    if draw.random() < 0.3:
        rows.sort(key=lambda row: row[0])  # tier by tier
    names = list(header)
    headed = draw.random() < 0.7
    if headed:
        draw.shuffle(names)
    numbered = draw.random() < 0.3
    out, separator = io.StringIO(), draw.choice(",;\t")
    writer = csv.writer(out, delimiter=separator, lineterminator="\n")
    writer.writerows([["Line"] * numbered + names] * headed)
    writer.writerows([n] * numbered + [row[header[k]] for k in names] for n, row in enumerate(rows))
    return draw.choice([".csv", ".tsv", ".txt"]), out.getvalue(), True


def captions(turns, draw, notes):
    line = draw.choice(["{}: {}", "<v {}>{}</v>", "[{}]: {}", "{}\n{}"])
    cues = [
        f"{n}\n{CLOCKS[2](a)} --> {CLOCKS[2](b)}\n{line.format(who, with_notes(said, draw, notes))}"
        for n, (who, said, a, b) in enumerate(turns, 1)
    ]
    return draw.choice([".vtt", ".srt", ".txt"]), "\n\n".join(cues) + "\n", True


def recognised(turns, draw, _):
    text, speaker = draw.choice(["text", "word", "content"]), draw.choice(["speaker", "speakerId"])
    start, end = draw.choice([("start", "end"), ("start_time", "end_time"), ("from", "to")])
    time = draw.choice([float, str, lambda t: round(1000 * t), lambda t: f"{t}s"])
    found = []
    for who, said, a, b in turns:
        step = (b - a) / len(said.split())
        words = [
            {text: word, start: time(a + n * step), end: time(a + (n + 1) * step)}
            for n, word in enumerate(said.split())
        ]
        found.append({speaker: who, start: time(a), end: time(b), "text": said, "words": words})
    if draw.random() < 0.5:
        found = [word | {speaker: turn[speaker]} for turn in found for word in turn["words"]]
    content = draw.choice([found, {"segments": found}, {"id": "x", "result": {"items": found}}])
    return draw.choice([".json", ".txt"]), json.dumps(content), True


@pytest.mark.slow
@pytest.mark.parametrize(
    ("writer", "n_files"), [(typed, 500), (table, 80), (captions, 60), (recognised, 40)]
)
def test_a_conversation_reads_back_or_is_refused(writer, n_files, write):
    refused, wrong = [], []
    for seed in range(n_files):
        draw = random.Random(seed)
        turns = conversation(draw)
        suffix, content, timed = writer(turns, draw, draw.sample(NOTES, draw.randrange(3)))
        content = content.replace("\n", draw.choice(["\n", "\r\n"]))
        path = write(f"talk{suffix}", content, draw.choice(["utf-8", "utf-8-sig", "utf-16"]))
        try:
            words = cc.read_transcript(path)
        except cc.InputError as error:
            assert path.name in str(error)
            refused.append(seed)
            continue
        expected = [(who, bare(word)) for who, said, *_ in turns for word in said.split()]
        onsets = words.drop_duplicates("utterance")["onset"].tolist()
        right = list(zip(words["speaker"], words["word"].map(bare), strict=True)) == expected
        if not right or (timed and onsets != [start for *_, start, _ in turns]):
            wrong.append(seed)
    # A reader that refused everything would never be wrong.
    assert wrong == [] and len(refused) <= 0.02 * n_files, refused
