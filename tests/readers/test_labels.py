import json

import pytest

import clozecortex as cc


def turns(write, content, name="a.txt"):
    words = cc.read_transcript(write(name, content))
    shown = words["word"].mask(words["after_gap"], "|" + words["word"])
    return [
        f"{turn['speaker'].iloc[0]}> {' '.join(shown[turn.index])}"
        for _, turn in words.groupby("utterance")
    ]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            "INTERVIEWER 1: Hi\nP01: Hi\nInterviewer1: Go",
            ["INTERVIEWER 1> Hi", "P01> Hi", "INTERVIEWER 1> Go"],
        ),
        ("Interviewer:\nWhy?\nParticipant:\nWell.", ["Interviewer> Why?", "Participant> Well."]),
        ("Interviewer\nWhy?\n\nParticipant\nWell.", ["Interviewer> Why?", "Participant> Well."]),
        ("Ann Lee  0:03\nWhy?\n\nBo  1:02:09\nWell.", ["Ann Lee> Why?", "Bo> Well."]),
        (
            "Speaker 1 (00:03):\nWhy?\nSpeaker 2 (00:05): Well.",
            ["Speaker 1> Why?", "Speaker 2> Well."],
        ),
        ("**Ann:** Why?\n**Bo:** Well.", ["Ann> Why?", "Bo> Well."]),
        ("ann: why\nbo: well\nann: so\nbo: yes", ["ann> why", "bo> well", "ann> so", "bo> yes"]),
        ("Interview 3\nInterviewer: Hello\n\nP: Hi\n", ["Interviewer> Hello", "P> Hi"]),
        (
            "P: So.\nInterviewer [laughs]: No?\nP:20 years.\nInterviewer, laughing: Oh",
            ["P> So.", "Interviewer> No?", "P> 20 years.", "Interviewer> Oh"],
        ),
        (
            "Participant: Good (Interviewer: mm) yes. Interviewer: So?",
            ["Participant> Good", "Interviewer> mm", "Participant> yes.", "Interviewer> So?"],
        ),
        (
            "Participant: P07 (female, 34 years old, outpatient)\nDrug: none\nDate: 3 May\n\nI: "
            "So?\nP: No.",
            ["I> So?", "P> No."],
        ),
        (
            "Interviewer: Sarah\nParticipant: John\n\nSarah: So?\nJohn: No.\nEND OF INTERVIEW",
            ["Sarah> So?", "John> No."],
        ),
        (
            "I: how are you\nP: Tired\n\nI: why\nP: Work",
            ["I> how are you", "P> Tired", "I> why", "P> Work"],
        ),
        (
            "Lee, Ann  0:03\nSo?\nBo Ek  0:05\nWell.\nMum: she works.",
            ["Lee, Ann> So?", "Bo Ek> Well. Mum: she works."],
        ),
        ("1 I: So?\n2 P: We had\n3 4 cats (she laughs).", ["I> So?", "P> We had 4 cats."]),
        (
            "[Interviewer] So?\n[Participant] I saw\n[NAME] there.",
            ["Interviewer> So?", "Participant> I saw |there."],
        ),
        ("Q. So?\nA. No.\nQ. Why?\nA. Well.", ["Q> So?", "A> No.", "Q> Why?", "A> Well."]),
        ("I: When?\nP: 10:30 suits me.", ["I> When?", "P> 10:30 suits me."]),
        (
            "I: And?\nP: So.\nHe said: no.\nRemember: it rained on\nSundays: all day.\nWell - no.",
            ["I> And?", "P> So. He said: no. Remember: it rained on Sundays: all day. Well - no."],
        ),
        ("Warning: this is prose [with an aside].", ["> Warning: this is prose [with an aside]."]),
        ("I saw [NAME] there (laughs) once.", ["> I saw |there once."]),
        (
            "I: So [coughs] ((door slams))\nP: I met [NAME]'s xxx son (inaudible 00:12) in (.) "
            "Rome (a city) [place].\nI: Oh",
            ["I> So", "P> I met |son |in Rome (a city).", "I> |Oh"],
        ),
        (
            "I: <b>Hi</b> <|endoftext|> $x$\nP: =1+1 {ref}`a` ```{raw}",
            ["I> <b>Hi</b> <|endoftext|> $x$", "P> =1+1 {ref}`a` ```{raw}"],
        ),
    ],
)
def test_typed_transcripts(write, content, expected):
    assert turns(write, content) == expected


def test_chat_codes(write):
    said = "+< &-um (be)cause the &+fr 0is doggie@c [: dog] [* s] xxx ice+cream so:: +..."
    assert turns(write, f"*PAR:\t{said}\n*INV:\t0 .\n*PAR:\tyes .", "a.cha") == [
        "PAR> um because the doggie |ice cream so. yes."
    ]


def test_a_cue_without_a_name_is_nobody_s_in_zoom_and_runs_on_in_subtitles(write):
    def cues(*texts):
        return "".join(
            f"00:00:0{n}.000 --> 00:00:0{n + 1}.000\n{text}\n\n" for n, text in enumerate(texts)
        )

    zoom = cues("jo's iPad (she/her): Hi", "Al: Hi", "Al: So", "Who", "Al: Yes")
    assert turns(write, zoom, "a.vtt") == [
        "jo's iPad (she/her)> Hi",
        "Al> Hi So",
        "> Who",
        "Al> Yes",
    ]
    assert turns(write, cues("JO: Hi", "there.", "AL: Hi", "you"), "a.srt") == [
        "JO> Hi there.",
        "AL> Hi you",
    ]
    with pytest.raises(cc.InputError, match="cut short"):
        turns(write, zoom + "00:00:07.000 --> 00:", "a.vtt")


def test_whisper_s_pieces_are_joined_into_words_and_notes(write):
    pieces = [
        " At",
        " 3",
        ".5",
        " o",
        "'clock",
        " [BLANK",
        "_AUDIO]",
        " (clears",
        " throat)",
        " we",
    ]
    content = json.dumps({"segments": [{"words": [{"word": piece} for piece in pieces]}]})
    assert turns(write, content, "a.json") == ["> At 3.5 o'clock we"]


def test_a_column_of_numbers_is_not_taken_for_speech(write):
    assert turns(write, "utterance,speaker,sentence\n1,I,So?\n2,P,No.", "a.csv") == [
        "I> So?",
        "P> No.",
    ]
    with pytest.raises(cc.InputError, match="word=YOUR_HEADER"):
        turns(write, "utterance,speaker\n1,I\n2,P", "a.csv")
