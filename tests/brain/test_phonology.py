import json

import numpy as np
import pytest

import clozecortex as cc
from clozecortex import brain
from clozecortex.brain._phonology import _COLUMNS, phonological_features
from clozecortex.brain._recordings import Story
from clozecortex.readers.imaging._regions import Regions

TRANSCRIPT = "“Hello—a half-cat?” Zzxq\nsat."
ALIGNED = [
    ("Hello", 1.2, {"hh_B": 0.1, "eh_I": 0.3, "l_I": 0.1, "ow_E": 0.1}),
    ("a", 1.9, {"ah_S": 0.1}),
    ("half", 2.0, {"hh_B": 0.1, "ae_I": 0.1, "f_E": 0.1}),
    ("cat", 2.3, {"k_B": 0.1, "ae_I": 0.1, "t_E": 0.1}),
    ("Zzxq", 3.0, {"oov_S": 0.4}),
    ("sat", None, {}),
]


@pytest.fixture
def words(write):
    entries, end = [{"case": "not-found-in-transcript", "start": 0.1, "end": 0.2}], 0
    for word, onset, phones in ALIGNED:
        start = TRANSCRIPT.index(word, end)
        entry = {"word": word, "startOffset": start, "endOffset": (end := start + len(word))}
        if onset:
            timed = [{"phone": name, "duration": seconds} for name, seconds in phones.items()]
            entry |= {"start": onset, "end": onset + sum(phones.values()), "phones": timed}
        entries.append(entry)
    content = json.dumps({"transcript": TRANSCRIPT, "words": entries})
    return cc.read_transcript(write("align.json", content))


def counts(words):
    story = Story("a", words, 1.5, 3, (), Regions(()))
    rows = phonological_features(story)
    assert rows.shape == (3, 44)
    found = [{_COLUMNS[i]: row[i] for i in np.flatnonzero(row)} for row in rows]
    return found, brain.describe_phonemes([story])


def test_punctuation_is_restored_from_the_transcript(words):
    assert words["word"].tolist() == ["“Hello—", "a", "half-cat?”", "Zzxq", "sat."]
    np.testing.assert_array_equal(words["onset"], [1.2, 1.9, 2.0, 3.0, np.nan])


def test_aligned_phonemes_fall_in_their_own_scans(words):
    (first, second, third), description = counts(words)
    assert first == {"word": 1, "phoneme": 2, "hh": 1, "eh": 1, "0": 1}
    assert (second["word"], second["phoneme"], second["ae"], second["1"]) == (2, 9, 2, 3)
    assert third == {"word": 2, "phoneme": 3, "s": 1, "ae": 1, "t": 1, "1": 1}
    assert (
        "alignment for 3 words and from the dictionary for 1; 1 words are in neither" in description
    )


def test_the_dictionary_stands_in_for_an_aligner(words):
    (first, *_), _ = counts(words.drop(columns="phones").assign(offset=words["onset"] + 0.2))
    assert first == {"word": 1, "phoneme": 4, "hh": 1, "ah": 1, "l": 1, "ow": 1, "0": 1, "1": 1}


def test_the_real_json_has_the_words_and_times_of_the_csv(real_data):
    folder = real_data / "narratives/stimuli/gentle/bronx"
    rich, bare = (cc.read_transcript(folder / name) for name in ("align.json", "align.csv"))
    written = json.loads((folder / "align.json").read_text("utf-8"))["transcript"]
    assert "".join(rich["word"]).replace(" ", "") == "".join(written.split())
    assert 0.97 * len(bare) < len(rich) <= len(bare)
    assert rich["onset"].dropna().round(2).isin(bare["onset"].round(2)).mean() > 0.95
