"""Each route is forced, since a machine takes only the one that is faster on it."""

import time

import numpy as np
import pytest
import torch

import clozecortex as cc
from clozecortex._io import products
from clozecortex.language import _forward

needs_onednn = pytest.mark.skipif(not products._has_onednn(), reason="this torch has no oneDNN")


@pytest.fixture
def both_ways(monkeypatch):
    """The results of some work by torch's product and by its rival; and the rival's calls."""
    monkeypatch.setattr(_forward, "_CPU_TOKENS", 32)  # several batches, so that weights are packed
    monkeypatch.setattr(products, "_FEWEST_MULTIPLICATIONS", 0)

    def run(work, rival="_linear"):
        calls, found, product = [], [], getattr(products, rival)
        with monkeypatch.context() as patch:
            patch.setattr(products, rival, lambda *given: calls.append(given) or product(*given))
            for wins in False, True:
                patch.setattr(products, "_beats_torch", lambda _, wins=wins: wins)
                assert not calls
                found.append(work())
        return *found, calls

    return run


@needs_onednn
@pytest.mark.parametrize(("model", "bits"), [("gpt2", 1e-3), ("pythia", 2e-2)])
def test_onednn_gives_the_same_scores(model, bits, request, story_words, both_ways):
    lm, measures = request.getfixturevalue(model), ["surprisal_bits", "entropy_bits"]
    default, onednn, calls = both_ways(
        lambda: cc.score_words(story_words[:20], lm, "1-5", cache=False)
    )
    # Pythia's logits lie near 1,000, where float32 is coarse.
    np.testing.assert_allclose(onednn[measures], default[measures], atol=bits)
    assert {weight.is_mkldnn for _, weight, _ in calls} == {True, False}
    assert (512, lm.model.config.hidden_size) in {
        weight.shape for _, weight, _ in calls
    }  # the head


@needs_onednn
def test_a_packed_weight_never_hides_an_edit_or_a_hook(gpt2, story_words, both_ways):
    lm = cc.language.untrained(gpt2)
    layer = lm.model.transformer.h[0].mlp.c_proj

    def scores():
        found = both_ways(lambda: cc.score_words(story_words[:20], lm, "4", cache=False))
        default, onednn = (table["surprisal_bits"] for table in found[:2])
        np.testing.assert_allclose(onednn, default, atol=1e-3)
        return onednn

    intact = scores()
    layer.weight.data[:, :300] *= 9
    edited = scores()
    with layer.register_forward_hook(lambda *given: given[2] * 0):
        ablated = scores()
    assert (edited - intact).abs().max() > 0.05 < (ablated - edited).abs().max()


def test_numpy_gives_the_same_brain_scores(both_ways):
    random = np.random.default_rng(0)
    features = random.normal(size=(120, 30))
    bold = 500 + np.roll(features, 2, 0) @ random.normal(size=(30, 200)) * np.linspace(0, 1, 200)
    bold += random.normal(size=bold.shape)
    work = lambda: cc.brain_scores(features, bold, device="cpu", cache=False)  # noqa: E731
    default, by_numpy, calls = both_ways(work, "numpy_matmul")
    assert calls
    np.testing.assert_allclose(by_numpy, default, atol=1e-5)


def test_a_rival_is_taken_only_if_it_is_clearly_faster():
    assert products._beats_torch(lambda a, b: None)
    assert not products._beats_torch(lambda a, b: (a @ b, time.sleep(0.02)))


def test_torch_s_product_serves_where_onednn_is_gone_or_turned_off(gpt2, monkeypatch, both_ways):
    def score():
        return cc.score_words("It rained.", gpt2, cache=False)

    with monkeypatch.context() as patch:
        patch.setattr(torch.backends.mkldnn, "enabled", False)
        assert not both_ways(score)[2]
    monkeypatch.setattr(torch.ops, "mkldnn", object())
    monkeypatch.setattr(products, "_has_onednn", products._has_onednn.__wrapped__)
    assert not products._has_onednn()
    monkeypatch.setattr(products, "_has_onednn", lambda: False)
    assert not both_ways(score)[2]
