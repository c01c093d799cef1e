"""One conversation, written in every format, reads back as the same words and speakers."""

import html
import json
import zipfile

import docx
import numpy as np
import openpyxl
import pandas as pd
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

import clozecortex as cc
from clozecortex.readers import _limits as limits

WORDS = [
    "the",
    "null",
    "NA",
    "None",
    "true",
    "café",
    "don't",
    "3.5",
    "Dr.",
    "Lee",
    "x-ray",
    "$5",
    "R&D",
    "007",
    "went",
    "home",
    "and",
    "then",
    "we",
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


def conversation(seed):
    """Turns of (speaker, words, start): a word lasts a second."""
    random, turns, clock = np.random.default_rng(seed), [], 0
    for number in range(random.integers(4, 9)):
        words = [
            "So",
            *random.choice(WORDS, random.integers(2, 12)),
            f"now{random.choice(list('.?'))}",
        ]
        turns.append((["INT", "P01"][number % 2], list(map(str, words)), clock))
        clock += len(words)
    return turns


def stamp(seconds, mark="."):
    return f"00:{seconds // 60:02}:{seconds % 60:02}{mark}000"


def typed(line, title=""):
    return lambda turns: (
        title
        + "".join(
            line.format(
                who=who,
                low=who.lower(),
                a=" ".join(w[:3]),
                b=" ".join(w[3:]),
                t=stamp(t),
                m=stamp(t)[3:],
            )
            for who, w, t in turns
        )
    )


def halves(turns):
    return [
        (who, " ".join(part), t + at, t + at + len(part))
        for who, w, t in turns
        for at, part in ((0, w[:2]), (2, w[2:]))
    ]


def cues(line, mark=".", top="WEBVTT\n\nNOTE made by a test\n\n"):
    return lambda turns: (
        top
        + "".join(
            f"{n}\n{stamp(a, mark)} --> "
            f"{stamp(b, mark)}\n{line.format(who, html.escape(said, False))}\n\n"
            for n, (who, said, a, b) in enumerate(halves(turns), 1)
        )
    )


def each_word(turns):
    return [(who, word, t + n) for who, words, t in turns for n, word in enumerate(words)]


def whisperx(turns):
    def word(text, start):
        return (
            {"word": f" {text}"}
            if text[0].isdigit()
            else {"word": f" {text}", "start": start, "end": start + 1}
        )

    parts = [
        {"speaker": who, "text": "", "words": list(map(word, w, range(t, 999)))}
        for who, w, t in turns
    ]
    return json.dumps({"segments": parts})


def chat(turns):
    lines = [
        f"*{who}:\t&=coughs <{' '.join(w[:2])}> [/] (.)\n\t{' '.join(w[2:-1])} now {w[-1][-1]} "
        f"\x15{t}000_{t + 1}000\x15\n%mor:\tn|x"
        for who, w, t in turns
    ]
    return "\n".join(["@UTF8", "@Begin", "@Participants:\tINT, P01", *lines, "@End"])


def textgrid(turns):
    lines = [
        'File type = "ooTextFile"',
        'Object class = "TextGrid"',
        "",
        "xmin = 0",
        "xmax = 999",
        "tiers? <exists>",
        "size = 2",
        "item []:",
    ]
    for number, name in enumerate(["P01", "INT"], 1):
        own = [(word, t) for who, word, t in each_word(turns) if who == name]
        lines += [
            f"item [{number}]:",
            'class = "IntervalTier"',
            f'name = "{name} - words"',
            "xmin = 0",
            "xmax = 999",
            f"intervals: size = {len(own)}",
        ]
        for n, (word, t) in enumerate(own, 1):
            lines += [f"intervals [{n}]:", f"xmin = {t}", f"xmax = {t + 1}", f'text = "{word}"']
    return "\n".join(lines)


def bnc(turns):
    body = "".join(
        f'<u who="{who}"><s>{"".join(f"<w>{html.escape(word)} </w>" for word in w)}</s></u>'
        for who, w, _ in turns
    )
    return f'<bncDoc><teiHeader/><stext type="CONVRSN">{body}</stext></bncDoc>'.encode()


def by_turn(turns):
    return pd.DataFrame(
        [(stamp(t), who, " ".join(w)) for who, w, t in turns], columns=["Time", "Speaker", "Text"]
    )


def word_paragraphs(turns, path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Confidential"
    document.add_heading("Interview 7")
    for who, words, _ in turns:
        paragraph = document.add_paragraph()
        paragraph.add_run(f"{who}:").bold = True
        paragraph.add_run(f"\t{words[0]} ")
        changes = [
            ("del", "delText", "struck "),
            ("ins", "t", words[1]),
            ("moveFrom", "t", " moved"),
        ]
        for change, tag, text in changes:
            run = f'<w:r><w:{tag} xml:space="preserve">{html.escape(text)}</w:{tag}></w:r>'
            paragraph._p.append(parse_xml(f"<w:{change} {nsdecls('w')}>{run}</w:{change}>"))
        document.add_comment(paragraph.add_run(" " + " ".join(words[2:])), "A coder's remark")
    document.save(path)


def word_table(turns, path):
    document = docx.Document()
    for rows in (
        [["Date", "3 May"], ["Participant", "P01"]],
        [list(by_turn(turns)), *by_turn(turns).to_numpy()],
    ):
        table = document.add_table(0, len(rows[0]))
        for row in rows:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text
    document.save(path)


def workbook(turns, path):
    book = openpyxl.Workbook()
    for row in ["Transcript of visit 1"], list(by_turn(turns)), *by_turn(turns).to_numpy().tolist():
        book.active.append(row)
    book.save(path)


TITLE = "Memory study, wave 2\nDate: 3 May 2021\nInterviewer: Dr. A. Name\nParticipant: P01\n\n"
WRITERS = {
    "colon.txt": typed("{who}: {a}\n{b}\n\n", TITLE),
    "case.txt": typed("{who} : {a}\n{low}: (laughs) {b}\n"),
    "dash.txt": typed("{who} - {a} {b}\n"),
    "tab.txt": typed("{who}\t{a} {b}\n"),
    "time after.txt": typed("{who}: {m} {a} [00:01:02] {b}\n"),
    "time before.txt": typed("[{t}] {who}: {a} {b}\n"),
    "own line.txt": typed("{who}  {m}\n{a}\n{b}\n\n", "Transcript\n"),
    "zoom.vtt": cues("{}: {}"),
    "teams.vtt": cues("<v {}>{}</v>"),
    "captions.srt": cues("[{}]: <i>{}</i>", ",", ""),
    "whisper.json": lambda turns: json.dumps(
        {
            "text": "",
            "segments": [
                dict(zip(("speaker", "text", "start", "end"), h, strict=True))
                for h in halves(turns)
            ],
        }
    ),
    "whisperx.json": whisperx,
    "talk.cha": chat,
    "talk.TextGrid": textgrid,
    "talk.xml": bnc,
    "talk.conllu": typed("# speaker = {who}\n# text = {a} {b}\n1\tx" + "\t_" * 8 + "\n\n"),
    "turns.csv": lambda turns: by_turn(turns).to_csv(sep=";", index=False),
    "events.tsv": lambda turns: (
        "onset\tduration\tspeaker\tword\n0\t9\tn/a\tn/a\n"
        + "".join(f"{t}\t1\t{who}\t{word}\n" for who, word, t in each_word(turns))
    ),
    "paragraphs.docx": word_paragraphs,
    "table.docx": word_table,
    "turns.xlsx": workbook,
}
UNTIMED = (
    "colon.txt",
    "case.txt",
    "dash.txt",
    "tab.txt",
    "talk.xml",
    "talk.conllu",
    "paragraphs.docx",
)


def saved(name, seed, folder):
    path, turns = folder / name, conversation(seed)
    if name.endswith("x"):
        WRITERS[name](turns, path)
    elif isinstance(content := WRITERS[name](turns), bytes):
        path.write_bytes(content)
    else:
        path.write_bytes(
            content.replace("\n", "\r\n" if seed % 2 else "\n").encode(ENCODINGS[seed % 4])
        )
    return path


@pytest.mark.parametrize("name", WRITERS)
def test_a_conversation_reads_back(name, tmp_path):
    for seed in range(8):
        path, turns = saved(name, seed, tmp_path), conversation(seed)
        before = path.read_bytes()
        words = cc.read_transcript(path)
        assert words[["speaker", "word"]].to_numpy().tolist() == [
            [who, word] for who, word, _ in each_word(turns)
        ]
        assert words["utterance"].max() == len(turns) - 1 and not words["after_gap"].any()
        if name not in UNTIMED:
            assert words.drop_duplicates("utterance")["onset"].tolist() == [t for *_, t in turns]
        assert path.read_bytes() == before


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("content", [b"", bytes(range(256)) * 9, bytes(range(1, 256)) * 9])
def test_an_empty_or_binary_file_is_refused_by_name(name, content, write):
    with pytest.raises(cc.InputError, match=name):
        cc.read_transcript(write(name, content))


@pytest.mark.parametrize(
    "name", [name for name in WRITERS if name.endswith(("x", "json", "cha", "Grid", "xml", "llu"))]
)
def test_a_file_that_is_cut_short_is_refused(name, tmp_path):
    path = saved(name, 0, tmp_path)
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) * 3 // 5].rstrip(b"_\t\n"))
    with pytest.raises(cc.InputError, match=name):
        cc.read_transcript(path)


def test_a_folder_s_lock_files_hidden_files_and_sidecars_are_passed_over(tmp_path, write):
    saved("table.docx", 0, tmp_path)
    for name in "~$table.docx", "._table.docx", ".DS_Store", "__MACOSX/a.txt", "audio.wav":
        write(name, b"\0\1")
    write("table.json", '{"RepetitionTime": 2}')
    assert (
        set(cc.read_transcript(tmp_path)["text_id"])
        == set(cc.read_transcript(tmp_path / "*.docx")["text_id"])
        == {"table"}
    )
    write("older.doc", b"\0")
    with pytest.raises(cc.InputError, match=r"older\.doc"):
        cc.read_transcript(tmp_path)


def test_a_table_may_hold_several_interviews_under_its_own_headers(write):
    path = write("all.csv", "Nr,Wer,Rede\n01,I,Why?\n,P,Well.\n,,Yes.\n1,I,How?\n")
    words = cc.read_transcript(path, columns={"text_id": "Nr", "speaker": "Wer", "word": "Rede"})
    assert words[["text_id", "speaker"]].to_numpy().tolist() == [
        ["01", "I"],
        ["01", "P"],
        ["01", "P"],
        ["1", "I"],
    ]


def test_whisper_s_table_is_in_milliseconds(write):
    assert (
        cc.read_transcript(write("a.tsv", "start\tend\ttext\n1500\t4000\tHello\n"))["onset"][0]
        == 1.5
    )


def test_entities_are_not_expanded(write):
    secret = write("secret.txt", "hidden")
    for entity in '"ha"', f'SYSTEM "{secret.as_uri()}"':
        content = f"<!DOCTYPE bncDoc [<!ENTITY e {entity}>]>"
        content += "<bncDoc><stext><u><s><w>a&e;</w></s></u></stext></bncDoc>"
        with pytest.raises(cc.InputError, match="not expanded"):
            cc.read_transcript(write("a.xml", content))


def test_limits(write, tmp_path):
    with pytest.raises(cc.InputError, match="limit is 1,000"):
        cc.read_transcript(write("a.txt", "a " + "b" * 100_000))
    with (tmp_path / "big.txt").open("wb") as file:
        file.truncate(limits.MOST_FILE_BYTES + 1)
    with zipfile.ZipFile(tmp_path / "big.docx", "w") as archive:
        archive.writestr("word/document.xml", "a")
        archive.infolist()[0].file_size = limits.MOST_FILE_BYTES + 1
    for name in "big.txt", "big.docx":
        with pytest.raises(cc.InputError, match="over the limit of 500 MB"):
            cc.read_transcript(tmp_path / name)


def test_real_zoom_and_chat_files(real_data):
    zoom = cc.read_transcript(real_data / "formats/zoom/*.vtt")
    assert zoom["speaker"].nunique() == 6 and not zoom["word"].str.contains("-->|McCartney:").any()
    chats = cc.read_transcript(real_data / "formats/chat")
    assert (
        chats["text_id"].nunique() == 10 and not chats["word"].str.contains(r"^0\W*$|_|^n't").any()
    )
