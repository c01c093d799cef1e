"""Each kind of ordinary file: what it gives, what is said to be in doubt, and what is refused."""

import json
import random
import time
import warnings

import docx
import openpyxl
import pytest

import clozecortex as cc
from clozecortex.readers._account import collected
from clozecortex.readers.tables._participants import participant_words


def read(write, content, name="a.txt", **options):
    """The turns, with | for a gap and @ for a start; and the file's account."""
    with collected([]) as accounts, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        words = cc.read_transcript(write(name, content), **options)
    shown = words["word"].mask(words["after_gap"], "|" + words["word"])
    turns = []
    for _, own in words.groupby(["text_id", "utterance"], sort=False):
        opening = f"{own['speaker'].iloc[0]}@{own['onset'].iloc[0]:g}".removesuffix("@nan")
        turns.append(f"{opening}> {' '.join(shown[own.index])}")
    return turns, accounts[0]


def grid(**tiers):
    lines = ['File type = "ooTextFile"', '"TextGrid"', -2, 9, "<exists>", len(tiers)]
    for name, intervals in tiers.items():
        lines += ['"IntervalTier"', f'"{name}"', -2, 9, len(intervals)]
        lines += [item for a, b, label in intervals for item in (a, b, f'"{label}"')]
    return "\n".join(map(str, lines))


def cues(*texts):
    times = (f"00:00:{n:02}.000 --> 00:00:{n + 1:02}.000" for n in range(len(texts)))
    return "WEBVTT\n\n" + "".join(f"{t}\n{text}\n\n" for t, text in zip(times, texts, strict=True))


def elan(*tiers):
    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="t{n}" TIME_VALUE="{n}000"/>' for n in range(9))
    body = f"<TIME_ORDER>{slots}</TIME_ORDER>{''.join(tiers)}"
    return f"<ANNOTATION_DOCUMENT>{body}</ANNOTATION_DOCUMENT>"


def tier(about, kind, place, text):
    value = f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE>"
    return f"<TIER {about}><ANNOTATION><{kind} {place}>{value}</{kind}></ANNOTATION></TIER>"


def timed(name, start, end):
    return (
        "ALIGNABLE_ANNOTATION",
        f'ANNOTATION_ID="{name}" TIME_SLOT_REF1="t{start}" TIME_SLOT_REF2="t{end}"',
    )


TWO = ["A@1> Any luck?", "B@3> None at all."]
WORDS = [(0, 0.3, "red"), (0.3, 0.8, "kite")]
SURE = {
    "ELAN's export, which names each speaker twice": (
        "a.txt",
        "B\tB\t3.0\t5.0\tNone at all.\nB\tB\t9.0\t9.5\tOh.\n"
        "A\tA\t1.0\t2.0\tAny luck?\nA\tA\t6.0\t7.0\tPity.",
        [*TWO, "A@6> Pity.", "B@9> Oh."],
    ),
    "bold labels after times": ("a.md", "[0:01] **A:** Any luck?\n[0:03] **B:** None at all.", TWO),
    "one overlap": (
        "a.txt",
        "A: then [came rain]\nB: [did they]",
        ["A> then came rain", "B> did they"],
    ),
    "placeholders for words": ("a.csv", "word,onset\nw1,1\nw1,2", ["@1> w1 w1"]),
    "an ellipsis": ("a.txt", "So…we ran...home.", ["> So… we ran... home."]),
    "results in a row": (
        "a.json",
        '{"text": "hm", "startOffset": "1s"}\n{\n"text": "oh", "startOffset": "2s"}',
        ["@1> hm oh"],
    ),
    "a corpus's table as text": (
        "a.txt",
        "Line\tSpkr\tStTime\tContent\tEnTime\n1\tA\t1.0\tAny [luck?]\t2.2\n"
        "2\tB\t2.0\t[Oh] /RD-NAME-2/ had <ts> /plenty/.\t4.0\n3\tB\t4.0\t(pause 0.41)\t4.4\n",
        ["A@1> Any luck?", "B@2> Oh |had plenty."],
    ),
    "Markdown's table": (
        "a.md",
        "| Time | Who | Text |\n|-|-|-|\n| 0:01 | A | Any luck? |\n| 0:03 | B | None at all. |",
        TWO,
    ),
    "spans in a cell": (
        "a.csv",
        "Time,Who,Text\n0:01 - 0:02,A,Any luck?\n0:03 - 0:05,B,None at all.",
        TWO,
    ),
    "milliseconds, unstated": (
        "a.csv",
        "who,start,end,text\nA,1000,2000,Any luck?\nB,3000,4000,None at all.",
        TWO,
    ),
    "labels in a cell": ("a.csv", "start,text\n1,A: Any luck?\n3,B: None at all.", TWO),
    "a file's name is not the speech": (
        "a.csv",
        "transcript,speaker,start,utterance\nint_1,A,1,Any luck?\nint_1,B,3,None at all.",
        TWO,
    ),
    "seconds in brackets": (
        "a.log",
        "[1.00s -> 2.00s] any luck\n[3.00s -> 4.00s] none",
        ["@1> any luck none"],
    ),
    "YouTube's sbv": (
        "a.sbv",
        "0:00:01.000,0:00:02.000\nany luck\n\n0:00:03.000,0:00:04.000\nnone\n",
        ["@1> any luck none"],
    ),
    "captions under another suffix": ("a.csv", cues("A: Hm", "B: Oh"), ["A@0> Hm", "B@1> Oh"]),
    "growing captions": (
        "a.vtt",
        cues("we", "we sat", "we sat down", "and", "and ate"),
        ["@0> we sat down and ate"],
    ),
    "rolling captions, with a line said twice": (
        "a.vtt",
        cues("row on", "row on\nrow on", "row on\nshe said", "she said\nto us"),
        ["@0> row on row on she said to us"],
    ),
    "an echo is no roll": (
        "a.vtt",
        cues("no", "no", "no thanks", "so"),
        ["@0> no no no thanks so"],
    ),
    "highlights": (
        "a.srt",
        cues("<u>go</u> on", "go on", "go <u>on</u>", "<u>go</u> on", "go <u>on</u>"),
        ["@0> go on go on"],
    ),
    "tiers that nest": (
        "a.TextGrid",
        grid(
            t1=[(0, 0.1, "r"), (0.1, 0.3, "E"), (0.3, 0.8, "k")], t2=WORDS, t3=[(0, 1, "Red kite.")]
        ),
        ["t2@0> red kite"],
    ),
    "a listener inside a turn": (
        "a.TextGrid",
        grid(
            A=[(0, 5, "we saw a red kite")],
            B=[(1, 1.4, "mm"), (3, 3.4, "oh")],
            notes=[(6, 7, "wind")],
        ),
        ["A@0> we saw a red kite", "B@1> mm oh"],
    ),
    "everyone's words in one tier": (
        "a.TextGrid",
        grid(
            words=[*WORDS, (2, 2.4, "where"), (2.4, 2.8, "now")],
            A=[(0, 1, "Red kite.")],
            B=[(2, 3, "Where now?")],
        ),
        ["A@0> red kite", "B@2> where now"],
    ),
    "negative times": ("a.txt", grid(words=[(-1.5, -1, "red"), (-1, 0, "{NS}")]), ["@-1.5> red"]),
    "ELAN with a translation": (
        "a.eaf",
        elan(
            tier('TIER_ID="en" PARENT_REF="x"', "REF_ANNOTATION", 'ANNOTATION_REF="a"', "Du neuf?"),
            tier('TIER_ID="y" PARTICIPANT="B"', *timed("b", 3, 5), "None at all."),
            tier('TIER_ID="x" PARTICIPANT="A"', *timed("a", 1, 2), "Any luck?"),
        ),
        TWO,
    ),
    "JSON with its speakers apart": (
        "a.json",
        json.dumps(
            {
                "results": [
                    {
                        "alternatives": [
                            {"transcript": "hm oh", "timestamps": [["hm", 1, 1.5], ["oh", 2, 2.5]]}
                        ]
                    }
                ],
                "speaker_labels": [
                    {"from": 1, "to": 1.5, "speaker": 0},
                    {"from": 2, "to": 2.5, "speaker": 1},
                ],
            }
        ),
        ["0@1> hm", "1@2> oh"],
    ),
    "JSON with loose punctuation": (
        "a.json",
        json.dumps(
            {
                "monologues": [
                    {
                        "speaker": 1,
                        "elements": [
                            {"value": "Red", "ts": 1, "end_ts": 1.4},
                            {"value": " "},
                            {"value": "kite", "ts": 1.4, "end_ts": 2},
                            {"value": "."},
                        ],
                    }
                ]
            }
        ),
        ["1@1> Red kite."],
    ),
    "a phrase said twice in CHAT": (
        "a.cha",
        "*PAR:\t<go on> [x 2] then .",
        ["PAR> go on go on then."],
    ),
    "Jefferson": (
        "a.txt",
        "A: .hh so: it's <all go↓ne>=\nB: =(I kno::w)",
        ["A> so it's all gone", "B> I know"],
    ),
    "an author's brackets": (
        "a.txt",
        "The band (music was all he had) played on. It stopped [at last] by ten.",
        ["> The band (music was all he had) played on. It stopped [at last] by ten."],
    ),
    "dashes": (
        "a.txt",
        "We ran--all of us—a one-mile race.",
        ["> We ran -- all of us — a one-mile race."],
    ),
    "a running head": (
        "a.txt",
        "Garden study\nPage 1\nI: Any luck?\nP: None\nGarden study\nPage 2\nat all.",
        ["I> Any luck?", "P> None at all."],
    ),
    "a chorus is no field": (
        "a.txt",
        "Coach: knees up\nGroup: yes\nCoach: and down",
        ["Coach> knees up", "Group> yes", "Coach> and down"],
    ),
    "numbered questions": (
        "a.txt",
        "Q1: Who?\nA1: Me.\nQ2: Why?\nA2: Luck.",
        ["Q> Who?", "A> Me.", "Q> Why?", "A> Luck."],
    ),
}


@pytest.mark.parametrize("kind", SURE)
def test_an_ordinary_file_is_read_with_no_doubt(kind, write):
    name, content, expected = SURE[kind]
    turns, account = read(write, content, name)
    assert turns == expected and account.doubts == []


@pytest.mark.parametrize(
    ("name", "content", "expected", "doubt"),
    [
        (
            "a.csv",
            "who,start,text\nA,1,Hm\nB,2.o,Oh\nA,3,So",
            ["A@1> Hm", "B> Oh", "A@3> So"],
            "line 3",
        ),
        (
            "a.csv",
            "start,end,word\n1,1.5,a\n20,2.5,b\n3,3.5,c\n4,4.5,d",
            ["@1> a b c d"],
            "line 3: a time is out of order",
        ),
        ("a.csv", "start,end,word\n1,1.5,a\n2,0.5,b", ["@1> a b"], "line 3: speech ends before"),
        (
            "a.csv",
            "Wer;Rede\nAnn;Is it far to go?\nBo;Not very far now.\nAnn;That is good news.",
            ["Ann> Is it far to go?", "Bo> Not very far now.", "Ann> That is good news."],
            "word=Rede, speaker=Wer",
        ),
        ("a.csv", "side,word\nl,a\nr,b\nl,c\nr,d", ["> a b c d"], "speaker=side"),
        ("a.csv", "text,gloss\nwe went home,I went away", ["> we went home"], "gloss is unused"),
        ("a.txt", "I: So?\nP: In\nour town: rain.", ["I> So?", "P> In our town: rain."], "line 3"),
        ("a.txt", "I: So?\nP: Rome (a city).", ["I> So?", "P> Rome (a city)."], "kept as speech"),
        ("a.txt", "I: So?\nEarly years\nP: No.", ["I> So?", "P> No."], "line 2: a short line"),
        ("a.txt", "A cafÃ© opened.", ["> A café opened."], "garbled"),
        (
            "a.txt",
            "[0:01] A: So.\n[0:0;2] B: No.\n[0:03] A: Oh.\n[0:04] B: Hm.\n[0:05] A: Ah.",
            ["A@1> So.", "B> No.", "A@3> Oh.", "B@4> Hm.", "A@5> Ah."],
            "has no time",
        ),
        ("a.txt", "THE KITE ROSE", ["> THE KITE ROSE"], "fold_case"),
        ("a.cha", "*PAR:\twe went\nhome .", ["PAR> we went"], "line 2: a line is in no tier"),
    ],
)
def test_a_likely_reading_comes_with_its_doubt(name, content, expected, doubt, write):
    turns, account = read(write, content, name)
    assert turns == expected and doubt in " ".join(account.doubts)
    with pytest.warns(UserWarning, match=doubt):
        cc.read_transcript(write(name, content))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "".join(f"w{n} x {n}.250 y {n}.750 z\n" for n in range(9)), "not understood"),
        (
            "a.csv",
            "who,start,end,text\nA,0,4,a b c\nA,4,9,d e\nB,0,3,f g\nB,3,8,h i",
            "all at once",
        ),
        ("a.txt", "ANN so far\nBO not yet\n" * 3, "parameter speakers"),
        ("a.csv", "raw_text,clean_text\num we went,we went", "which column holds the speech"),
        ("a.csv", "start,end,word\n16000,24000,a\n24000,32000,b", "neither seconds nor"),
        ("a.csv", "start,end,word\n1,0.2,a\n2,0.3,b\n3,0.2,c", "duration=YOUR_HEADER"),
        (
            "a.csv",
            "start,text\n" + "0,we went\n5,far off\n10,and back\n" * 2,
            "line 5: the times start",
        ),
        ("a.csv", 'who,text\nA,"so\nB,no\nA,yes\nB,"oh"', "line 2: a quotation mark"),
        ("a.srt", cues("so", "no").replace("00:00:01.000 -->", "00:0o:01.000 -->"), "line 6"),
    ],
)
def test_two_readings_or_none_are_refused(name, content, message, write):
    with pytest.raises(cc.InputError, match=message):
        cc.read_transcript(write(name, content))


def test_every_line_is_counted_once(write):
    content = "Date: 1 May\n\n0:01\nAnn Lee\nAny luck\ntoday?\n(coughs)\n0:03\nBo Ek\nNo.\n"
    _, account = read(write, content + "Page 1 of 1\n0:05\nAnn Lee\nOh.")
    assert account.totals == {
        "lines": {"header": 2, "time": 3, "label": 3, "speech": 4, "markup": 1}
    }
    _, account = read(write, "n,who,start_ms,text\n1,A,1000,Hm\n2,B,2000,", "a.csv")
    assert account.parts == {"n": "unused", "who": "speaker", "start_ms": "time", "text": "speech"}
    assert account.totals["rows"] == {"header": 1, "speech": 1, "unused": 1}


def test_speakers_settle_the_labels(write):
    assert read(write, "ANN so far\nBO not yet\n" * 3, speakers=["Ann", "Bo"])[0][:2] == [
        "ANN> so far",
        "BO> not yet",
    ]
    content = "Lee, Ann: Who?\nMum: she did.\nLee, Bo: Me.\nMum: again."
    for names in ["Lee, Ann", "Lee, Bo"], "Lee, Ann, Lee, Bo":
        expected = ["Lee, Ann> Who? Mum: she did.", "Lee, Bo> Me. Mum: again."]
        assert read(write, content, speakers=names)[0] == expected
    assert read(write, "A: one\nB: two", speakers=["none"])[0] == ["> A: one B: two"]
    tiers = grid(A=[(0, 1, "we saw")], mine=[(2, 3, "check this")])
    assert read(write, tiers, "a.TextGrid", speakers=["A"])[0] == ["A@0> we saw"]
    with pytest.raises(cc.InputError, match="no line opens with Cy"):
        read(write, content, speakers=["Cy"])
    words = cc.read_transcript(write("a.txt", "Lee, Ann: Who?\nLee, Bo: Me.\nLee, Ann: Oh."))
    assert participant_words(words, ["Lee", "Bo"]).tolist() == [False, True, False]


def test_capitals_are_folded_only_where_all_is_in_capitals(write):
    assert read(write, "I'M AT HOME NOW", fold_case=True)[0] == ["> I'm at home now"]
    assert read(write, "The BBC told Ann.", fold_case=True)[0] == ["> The BBC told Ann."]


@pytest.mark.parametrize(
    ("said", "foreign"),
    [
        ("Gestern sind wir mit dem Zug nach Hause gefahren, weil es regnete.", True),
        ("Ayer fuimos al mercado y compramos fruta para toda la semana.", True),
        ("Вчера мы долго гуляли по парку и говорили о книгах.", True),
        ("cat dog horse otter zebra goat sheep badger llama eagle", False),
        ("Yesterday we took the train home, since the rain would not stop.", False),
    ],
)
def test_another_language_is_noticed(said, foreign, write):
    assert ("like English" in " ".join(read(write, said)[1].doubts)) == foreign


@pytest.mark.parametrize(
    ("header", "ids"),
    [("participant", ["P1", "P2"]), ("Session No", ["1", "2"]), ("batch", ["x", "y"])],
)
def test_a_table_s_texts_are_told_apart(header, ids, write):
    rows = [
        f"{n},{who},{t},so it goes"
        for n in ids
        for who, t in zip("IPIP", (1, 3, 5, 7), strict=True)
    ]
    words = cc.read_transcript(write("a.csv", "\n".join([f"{header},speaker,start,text", *rows])))
    assert words["text_id"].unique().tolist() == ids and set(words["speaker"]) == {"I", "P"}


def test_every_sheet_is_a_text_and_a_long_cell_is_read(tmp_path, write):
    book = openpyxl.Workbook()
    for name in "P1", "P2":
        sheet = book.create_sheet(name)
        sheet.append(["Speaker", "Text"])
        sheet.append([name, "We went home."])
    book.save(tmp_path / "a.xlsx")
    assert cc.read_transcript(tmp_path / "a.xlsx")["text_id"].unique().tolist() == ["P1", "P2"]
    long = write("a.csv", f'who,text\nA,"{"and so, " * 20_000}\n\nthe end, at last, came"\nB,oh')
    assert len(cc.read_transcript(long)) == 40_006


def test_word_s_own_transcript(tmp_path):
    document = docx.Document()
    for line in "Audio file", "x.wav", "00:00:01 A1", "Any luck?", "00:00:03 B1", "None.":
        document.add_paragraph(line)
    document.save(tmp_path / "a.docx")
    words = cc.read_transcript(tmp_path / "a.docx").fillna(0)
    assert words[["speaker", "word", "onset"]].to_numpy().tolist() == [
        ["A1", "Any", 1],
        ["A1", "luck?", 0],
        ["B1", "None.", 3],
    ]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_damaged_file_gives_words_or_an_input_error_and_quickly(write):
    draw, marks = random.Random(0), [*'[](){}<>"/*:,;\t\n.-=0', "-->", "1e999", "null", "00:", "²"]
    slowest = 0
    for name, content, _ in [*SURE.values()] * 20:
        for _ in range(draw.randrange(1, 4)):
            at, mark = draw.randrange(len(content) + 1), draw.choice(marks)
            change = draw.choice([mark, mark * 3000, "", content[at // 2 : at]])
            content = content[:at] + change + content[at + draw.randrange(12) :]
        path, start = write(name, content), time.process_time()
        try:
            assert cc.read_transcript(path)["word"].str.strip().all()
        except cc.InputError as error:
            assert path.stem in str(error)
        slowest = max(slowest, time.process_time() - start)
    assert slowest < 5
