"""The processor's own arithmetic is forced, and so is its imitation: any machine can do both."""

from dataclasses import replace

import numpy as np
import pytest
import torch

import clozecortex as cc
from clozecortex.language import _precision

ROUGH = ["bfloat16", "int8"]


@pytest.fixture
def hardware(monkeypatch):
    return lambda is_fast: monkeypatch.setattr(_precision, "_is_fast", lambda _: is_fast)


def bits(words, lm, precision, cache=False):
    table = cc.score_words(words, replace(lm, precision=precision), cache=cache)
    return table["surprisal_bits"].to_numpy()


@pytest.mark.parametrize(("precision", "mean"), [("bfloat16", 0.03), ("int8", 0.1)])
@pytest.mark.slow
def test_the_error_is_small_and_not_nothing(precision, mean, gpt2, story_words, hardware):
    hardware(False)
    errors = bits(story_words[:150], gpt2, precision) - bits(story_words[:150], gpt2, "float32")
    assert 0.002 < np.abs(errors).mean() < mean
    assert np.abs(errors).max() < 10 * mean


@pytest.mark.parametrize("precision", ROUGH)
@pytest.mark.parametrize("n_rows", [1, 37])
def test_the_imitation_gives_the_hardware_s_product(precision, n_rows, hardware):
    to_form, product = _precision._WAYS[precision]
    random = torch.Generator().manual_seed(0)
    x, weight = (torch.randn(size, generator=random) for size in [(n_rows, 96), (96, 50)])
    found = []
    for is_fast in False, True:
        hardware(is_fast)
        found.append(product(to_form(x), to_form(weight.mT)).float())
    torch.testing.assert_close(*found, rtol=2**-7 if precision == "bfloat16" else 0, atol=1e-5)
    assert (found[1] - x @ weight).std() < 0.02 * (x @ weight).std()


@pytest.mark.slow
@pytest.mark.parametrize("precision", ROUGH)
def test_the_hardware_s_arithmetic_scores_words_and_sees_an_edit(precision, gpt2, hardware):
    hardware(True)
    text, weight = "John mowed the lawn.", gpt2.model.transformer.h[5].mlp.c_fc.weight
    before, kept = bits(text, gpt2, precision), weight.data.clone()
    np.testing.assert_allclose(before, bits(text, gpt2, "float32"), atol=0.3)
    try:
        weight.data.zero_()
        assert np.abs(bits(text, gpt2, precision) - before).max() > 0.3
    finally:
        weight.data.copy_(kept)


@pytest.mark.slow
def test_the_cache_never_answers_for_another_precision(gpt2, hardware, empty_cache):
    hardware(False)
    found = [bits("It rained all day.", gpt2, name, cache=True) for name in _precision.PRECISIONS]
    assert len({tuple(scores) for scores in found}) == 3


def test_missing_hardware_is_reported_and_a_wrong_name_refused(hardware):
    hardware(False)
    with pytest.warns(UserWarning, match="no fast int8 arithmetic"):
        assert cc.load_model("EleutherAI/pythia-70m", "cpu", precision="int8").precision == "int8"
    with pytest.raises(cc.InputError, match="Give float32, bfloat16 or int8"):
        cc.load_model(precision="half")
    with pytest.raises(cc.InputError, match="int8 is for the CPU"):
        _precision.check_precision("int8", torch.device("cuda"))
