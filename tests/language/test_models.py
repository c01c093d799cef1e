"""Models other than GPT-2 as it comes: other kinds, and ones that a researcher has changed."""

import itertools

import numpy as np
import pandas as pd
import pytest
import tokenizers
import torch
import transformers

import clozecortex as cc
from clozecortex import language
from clozecortex.datasets._registry import SAMPLES

TEXT = "the cat sat on the mat and then on it"
SIZES = {"hidden_size": 16, "num_hidden_layers": 3, "num_attention_heads": 2}


def save(folder, tokenizer, kind="llama", **settings):
    torch.manual_seed(0)
    settings = {"intermediate_size": 16, "vocab_size": len(tokenizer), **SIZES, **settings}
    config = transformers.AutoConfig.for_model(kind, initializer_range=0.3, **settings)
    transformers.AutoModelForCausalLM.from_config(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def sentencepiece(**special):
    """A tokenizer that, like Llama 2's, puts a space before a text's first word."""
    inner = tokenizers.SentencePieceBPETokenizer(unk_token="<unk>")
    lines = (SAMPLES / "story.txt").read_text("utf-8").splitlines()
    inner.train_from_iterator(
        lines, 600, special_tokens=["<unk>", "</s>", "<s>"][: 2 + len(special)]
    )
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=inner._tokenizer, unk_token="<unk>", eos_token="</s>", **special
    )


def next_token(lm, ids):
    with torch.no_grad():
        return lm.model(torch.tensor([ids])).logits[0, -1].double().softmax(0).numpy()


def plainly(lm, text, bos=True):
    """Each word's probability, by a pass of the whole model for each token; and the ids so far."""
    words, ids, found = text.split(), [lm.bos] * bos, []
    for stop in range(1, len(words) + 1):
        known, p = len(ids), 1
        ids = [lm.bos] * bos + lm.tokenizer.encode(" ".join(words[:stop]), add_special_tokens=False)
        for index in range(known, len(ids)):
            p *= next_token(lm, ids[:index])[ids[index]] if index else np.nan
        found.append((p, ids))
    return zip(*found, strict=True)


def assert_plain(lm, text=TEXT, **options):
    found = cc.score_words(text, lm, **options)["probability"]
    np.testing.assert_allclose(found, next(plainly(lm, text, **options)), rtol=1e-3)
    return found


@pytest.fixture
def small(gpt2, tmp_path, empty_cache):
    return cc.load_model(save(tmp_path / "small", gpt2.tokenizer, "gpt2"), "cpu")


def measures(lm):
    words = pd.DataFrame({"word": TEXT.split(), "onset": np.arange(10.0)})
    return [
        assert_plain(lm).to_numpy(),
        language.top_guesses(TEXT, lm)["probability"].to_numpy(),
        cc.scan_features(words, lm, 2, n_scans=8),
    ]


def without_third_place(_, inputs, output):
    return output * (torch.arange(output.shape[1]) != 2)[:, None]


def shifted(module):
    module.forward = lambda x: type(module).forward(module, x) + 1


def without_a_head(model):
    def attend(*given, **named):
        output, _ = transformers.AttentionInterface()["sdpa"](*given, **named)
        return output * torch.tensor([[0], [1]]), None

    transformers.AttentionInterface.register("without a head", attend)
    model.set_attn_implementation("without a head")


CHANGES = {
    "another attention": without_a_head,
    "ablation": lambda m: m.transformer.h[0].mlp.register_forward_hook(lambda *io: io[2] * 0),
    "hook on the layer read": lambda m: m.transformer.h[1].register_forward_hook(
        without_third_place
    ),
    "hook before": lambda m: m.transformer.h[0].mlp.register_forward_pre_hook(lambda _, x: -x[0]),
    "one weight": lambda m: m.transformer.h[0].mlp.c_proj.weight.data[3, 5].add_(1),
    "one embedding": lambda m: m.transformer.wte.weight.data[3797, 1].add_(1),  # " cat"
    "a setting": lambda m: setattr(m.transformer.h[0].ln_1, "eps", 1.0),
    "another module": lambda m: setattr(m.transformer.h[0].mlp, "act", torch.nn.ReLU()),
    "another forward": lambda m: shifted(m.transformer.h[0].ln_2),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.slow
def test_a_changed_model_never_gets_the_intact_one_s_answers(small, change):
    intact = measures(small)
    CHANGES[change](small.model)
    small.model.eval()
    for before, after in zip(intact, measures(small), strict=True):
        assert not np.allclose(before, after, rtol=1e-4, atol=0)


def test_the_plain_attention_may_be_chosen_after_loading(small):
    small.model.set_attn_implementation("eager")
    assert_plain(small)


@pytest.mark.slow
def test_a_hook_s_answers_are_not_kept_and_it_may_be_on_the_output_layer(small, empty_cache):
    for scale in 2, 3:
        with small.model.lm_head.register_forward_hook(lambda *io, by=scale: io[2] * by):
            measures(small)
    assert not list(empty_cache.rglob("*.npz"))
    measures(small)
    assert len(list(empty_cache.glob("computed/[!c]*/*/*.npz"))) == 3


@pytest.mark.parametrize("punctuation", [True, False])
def test_the_boundary_correction_with_sentencepiece(tmp_path, punctuation):
    lm = cc.load_model(save(tmp_path, sentencepiece(bos_token="<s>")), "cpu")
    pieces = lm.tokenizer.convert_ids_to_tokens(range(len(lm.tokenizer)))
    spaced = np.array([piece[0] == "▁" or piece == "</s>" for piece in pieces])
    marks = np.array([not any(map(str.isalnum, p)) and p not in "-'" for p in pieces])
    ends = spaced if punctuation else spaced | marks
    plain, ids = plainly(lm, TEXT)
    expected = [
        p * next_token(lm, after)[ends].sum() / next_token(lm, before)[spaced].sum()
        for p, (before, after) in zip(plain, itertools.pairwise([[lm.bos], *ids]), strict=True)
    ]
    found = cc.score_words(TEXT, lm, boundary_correction=True, punctuation=punctuation)
    np.testing.assert_allclose(found["probability"], expected, rtol=1e-3)


def test_a_model_with_no_bos_does_not_borrow_an_ordinary_token(tmp_path):
    lm = cc.load_model(save(tmp_path, sentencepiece(), bos_token_id=40), "cpu")
    assert lm.bos is None
    with pytest.raises(cc.InputError, match="no beginning-of-text token"):
        cc.score_words(TEXT, lm)
    assert assert_plain(lm, bos=False).isna().tolist() == [True] + [False] * 9
    for text, context in ("the", "full"), (TEXT, 0):
        alone = cc.score_words(text, lm, context, bos=False, boundary_correction=True)
        assert alone["probability"].isna().all()
    # As Qwen does, which names its end-of-text token in its configuration alone.
    assert cc.load_model(save(tmp_path, sentencepiece(), bos_token_id=1), "cpu").bos == 1


@pytest.mark.parametrize("kind", ["phi3", "llama"])
def test_rotary_scaling_that_turns_on_with_length_is_that_of_each_word_s_own_context(
    kind, gpt2, tmp_path, empty_cache
):
    short = {"original_max_position_embeddings": 7}
    factors = {"short_factor": [1.0] * 4, "long_factor": [9.0] * 4, "factor": 8.0}
    rotary = {"rope_type": "longrope", "rope_theta": 1e4, **factors, **short}
    settings = {
        "max_position_embeddings": 56,
        "rope_parameters": rotary,
        "pad_token_id": 0,
        **short,
    }
    lm = cc.load_model(save(tmp_path / "model", gpt2.tokenizer, kind, **settings), "cpu")
    expected = assert_plain(lm)
    # Texts of 7 and 8 tokens would share a padded batch.
    texts = [pd.DataFrame({"word": TEXT.split()[:n], "text_id": str(n)}) for n in (7, 8)]
    together = cc.score_words(pd.concat(texts), lm)["probability"]
    np.testing.assert_allclose(together, np.r_[expected[:7], expected[:8]], rtol=1e-3)
    n_entries = len(list(empty_cache.rglob("*.npz")))
    assert_plain(lm)
    assert len(list(empty_cache.rglob("*.npz"))) == n_entries > 0


def test_a_wide_window_must_be_asked_for_and_a_path_may_start_at_home(gpt2, tmp_path, monkeypatch):
    save(tmp_path / "wide", gpt2.tokenizer, max_position_embeddings=32_768)
    monkeypatch.setenv("HOME", str(tmp_path))
    assert cc.load_model("~/wide", "cpu").window == 2048
    assert cc.load_model("~/wide", "cpu", window=32_768).window == 32_768
    assert gpt2.window == 1024


def test_scoring_again_keeps_every_earlier_column_under_a_name_of_its_own(gpt2, write):
    norms = cc.read_cloze(write("a.csv", "text_id,position,word,response\n1,0,It,\n1,1,was,was"))
    once = cc.score_words(norms, gpt2)
    thrice = cc.score_words(cc.score_words(once, gpt2, 0), gpt2, 1)
    last = language.score_trigram(thrice, language.train_trigram([["it", "was"]]))
    assert thrice.columns.is_unique and last.columns.is_unique
    assert last["cloze_probability"][1] == 1
    assert last["input_probability"].equals(once["probability"])
