import re
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import torch
from nltk.corpus.reader.bnc import BNCCorpusReader
from pyarrow import parquet

import clozecortex as cc
from clozecortex import datasets, language, stats
from clozecortex.datasets._registry import SAMPLES
from clozecortex.language._library import SCHEMA

SPOKEN = """<bncDoc xml:id="KB5"><teiHeader><profileDesc><particDesc>
<person xml:id="PS1" ageGroup="Ag1" sex="f" soc="C2" dialect="XLO" role="self"><age>17</age>
<occupation>student</occupation></person><person xml:id="PS2" sex="m"/></particDesc>
<settingDesc><setting><activity> eating </activity></setting></settingDesc>
<textClass><classCode>S conv</classCode></textClass></profileDesc></teiHeader>
<stext type="CONVRSN"><div><u who="PS1"><s n="1"><w c5="a">I </w><w c5="a">ca</w>
  <w c5="a">n't  </w><unclear/><mw><w c5="a">at </w><w c5="a">all</w></mw><c c5="a">.</c></s>
<s n="2"><trunc><w c5="a">Y </w></trunc><w c5="a">you</w><c c5="a">?</c></s></u><!-- a note -->
<u who="PS2"><vocal desc="laugh"/></u>
<u who="KB5PSUNK"><s n="3"><w c5="a">Not </w><pause/><w c5="a">me</w><c c5="a">.</c></s></u></div>
</stext></bncDoc>"""


@pytest.fixture
def corpus(write, tmp_path):
    write("bnc/Texts/K/KB/KB5.xml", SPOKEN)
    write("bnc/Texts/J/J3/J3M.xml", SPOKEN.replace("CONVRSN", "OTHERSP"))
    write(
        "bnc/Texts/A/A0/A00.xml", "<bncDoc><teiHeader/><wtext><s><w>Read</w></s></wtext></bncDoc>"
    )
    write("bnc/Etc/bncHdr.xml", "<teiHeader/>")
    return tmp_path / "bnc"


def test_words_and_sentences_equal_nltk_s(corpus, monkeypatch):
    for path in corpus / "Texts/K/KB/KB5.xml", *sorted((SAMPLES / "corpus").glob("*.xml")):
        monkeypatch.setattr("nltk.data.path", [str(path.parent)])
        reader = BNCCorpusReader(str(path.parent), path.name, lazy=False)
        theirs = ["".join(sentence).split() for sentence in reader.sents(strip_space=False)]
        ours = (
            cc.read_transcript(path).groupby("sentence")["word"].agg(" ".join).str.split().tolist()
        )
        assert ours == [sentence for sentence in theirs if sentence]


def test_the_library_has_every_word_at_every_level_from_a_folder_or_a_zip(corpus, gpt2, tmp_path):
    for name, data in ("folder", corpus), ("zip", shutil.make_archive(corpus, "zip", corpus)):
        language.write_library(tmp_path / name, datasets.load_corpus(str(data))[0], gpt2, "2,full")
    library = pd.read_parquet(tmp_path / "folder")
    pd.testing.assert_frame_equal(library, pd.read_parquet(tmp_path / "zip"))
    assert list(library) == list(SCHEMA)
    assert parquet.read_schema(tmp_path / "zip").metadata[b"clozecortex.format_version"] == b"2"
    formal, informal = language.read_library(tmp_path / "zip")
    assert (formal["genre"][0], informal["genre"][0]) == ("CG", "DEM")
    expected = cc.score_words(cc.read_transcript(corpus / "Texts/K"), gpt2, "2,full")
    np.testing.assert_allclose(informal["surprisal_bits"], expected["surprisal_bits"])
    details = informal[
        ["speaker", "speaker_sex", "speaker_age", "speaker_occupation", "setting", "n_speakers"]
    ]
    assert details.drop_duplicates().to_numpy().tolist() == [
        ["PS1", "f", "17", "student", "eating; S conv", 1],
        ["KB5PSUNK", "", "", "", "eating; S conv", 1],
    ]

    transcripts, boundaries = stats.summarise_library([informal])
    assert transcripts["n_words"].tolist() == [8, 8, 2, 2]
    bits = expected.query("context == 'full'")["surprisal_bits"].to_numpy()
    near = boundaries.query("context == 'full'").set_index(["boundary", "offset"])["surprisal_bits"]
    assert near["same speaker"].to_dict() == pytest.approx(
        dict(zip(range(-3, 2), bits[1:6], strict=True))
    )
    assert near["new speaker"].to_dict() == pytest.approx(
        dict(zip(range(-2, 2), bits[4:], strict=True))
    )


def test_a_corpus_is_read_only_as_it_is_needed(corpus, write):
    write("bnc/Texts/Z.xml", SPOKEN[:-30])
    stream, _ = datasets.load_corpus(str(corpus))
    assert next(stream)["text_id"][0] == "J3M"
    with pytest.raises(cc.InputError, match=r"Z\.xml"):
        list(stream)


@pytest.mark.slow
def test_sampled_entropy_equals_that_of_answers_drawn_one_by_one(gpt2):
    norms = pd.DataFrame({"word": ["John", "mowed", "the", "lawn."], "n_responses": [9, 1, 0, 40]})
    found = language.sample_guesses(norms, gpt2).set_index("position")
    assert found.index.tolist() == [1, 3] and found.loc[1, "sampled_entropy_bits"] == 0
    with torch.no_grad():
        p = (
            gpt2.model(torch.tensor([[gpt2.bos, *gpt2.tokenizer.encode("John mowed the")]]))
            .logits[0, -1]
            .softmax(0)
        )
    torch.manual_seed(0)
    drawn = pd.Series(
        gpt2.tokenizer.batch_decode(torch.multinomial(p, 9000, True)[:, None].tolist())
    )
    answers = drawn[drawn.str.match(r" \w")].str.lower().to_numpy()[:8000].reshape(-1, 40)
    shares = [pd.Series(row).value_counts(normalize=True) for row in answers]
    expected = np.mean([-(share * np.log2(share)).sum() for share in shares])
    assert found.loc[3].tolist()[1:3] == ["lawn", pytest.approx(expected, abs=0.3)]


def test_no_context_or_utterance_crosses_a_conversation(pythia, write, tmp_path):
    def turn(who, n, said):
        return f'<u who="{who}"><s n="{n}">{"".join(f"<w>{w} </w>" for w in said.split())}</s></u>'

    first = turn("A", 7, "see you") + turn("B", 8, "see you monday")
    second = turn("B", 9, "two pints please") + turn("KPSUNK", 10, "yes") + turn("KPSUNK", 11, "no")
    body = f'<stext type="CONVRSN"><div>{first}</div><div>{second}</div></stext>'
    path = write("bnc/KB9.xml", f"<bncDoc><teiHeader/>{body}</bncDoc>")
    write("bnc/notes.txt", "Remember to ask about these.")
    with pytest.warns(UserWarning, match="no part of it"):
        corpus = datasets.load_corpus(str(tmp_path / "bnc"))[0]
    language.write_library(tmp_path / "library", corpus, pythia, "4,utterance,full")
    library = pd.read_parquet(tmp_path / "library")
    assert library.loc[library["word"] == "two", "n_context"].tolist() == [0, 0, 0]
    full = library[library["context"] == "full"]
    alone = cc.score_words("two pints please yes no", pythia)["surprisal_bits"]
    np.testing.assert_allclose(full["surprisal_bits"][5:], alone, atol=1e-3)
    assert full["utterance"].tolist() == [0, 0, 1, 1, 1, 2, 2, 2, 3, 4]
    assert full["n_speakers"].tolist() == [2] * 5 + [1] * 5
    assert full["source_sentence"].unique().tolist() == ["7", "8", "9", "10", "11"]
    assert set(library["file"]) == {path.name}
    assert parquet.read_schema(tmp_path / "library").metadata[b"clozecortex.window"] == b"2048"


def test_the_manual_s_join_finds_every_word_of_cabnc(real_data, pythia, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("CABNC").mkdir()
    for file in sorted(real_data.glob("cabnc/*/KB1RE00[0-3].cha")):
        shutil.copy(file, "CABNC")
    language.write_library(
        "library.parquet", datasets.load_corpus("CABNC")[0], pythia, "full", max_words=40
    )
    manual = (Path(__file__).parents[2] / "book/outputs.md").read_text("utf-8")
    (code,) = (
        block for block in re.findall(r"(?s)```python\n(.*?)```", manual) if "merge" in block
    )
    exec(code, found := {"pd": pd})
    joined = found["joined"]
    assert len(joined) == 40 and (joined["word"] == joined["word_in_source"]).all()
    assert joined["speaker_class"].any() and joined["conversation"].max() < 4


def test_a_few_of_gum_s_files_keep_their_genres(write, tmp_path):
    for genre in "conversation", "court":
        write(f"gum/GUM_{genre}_a.conllu", "# sent_id = a-1\n# text = So\n1\tSo" + "\t_" * 8)
    words = pd.concat(datasets.load_corpus(str(tmp_path / "gum"))[0])
    assert words[["genre", "register", "source_sentence"]].to_numpy().tolist() == [
        ["conversation", "informal", "a-1"],
        ["court", "formal", "a-1"],
    ]
