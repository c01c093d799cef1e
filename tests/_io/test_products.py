"""Each route is forced, since a machine takes only the one that is faster on it."""

import time

import numpy as np
import pytest
import torch

import clozecortex as cc
from clozecortex._io import batches, products
from clozecortex._io.threads import one_thread
from clozecortex.language import _forward


@pytest.fixture
def both_ways(monkeypatch):
    """The results of some work by torch's product and by NumPy's; and the calls to NumPy's."""
    monkeypatch.setattr(_forward, "_CPU_TOKENS", 32)

    def run(work):
        calls, found, product = [], [], products.numpy_matmul
        with monkeypatch.context() as patch, one_thread():
            patch.setattr(products, "numpy_matmul", lambda *ab: calls.append(ab) or product(*ab))
            for lead in 1, 2:
                for module in products, batches:
                    patch.setattr(module, "numpy_lead", lambda lead=lead: lead)
                assert not calls
                found.append(work())
        return *found, calls

    return run


# Pythia's logits lie near 1,000, where float32 is coarse.
@pytest.mark.parametrize(("model", "bits"), [("gpt2", 1e-3), ("pythia", 2e-2)])
def test_numpy_gives_the_same_scores(model, bits, request, story_words, both_ways):
    lm, measures = request.getfixturevalue(model), ["surprisal_bits", "entropy_bits"]
    default, by_numpy, calls = both_ways(
        lambda: cc.score_words(story_words[:12], lm, "1-4", cache=False)
    )
    np.testing.assert_allclose(by_numpy[measures], default[measures], atol=bits)
    multiplied = {weight.untyped_storage().data_ptr() for _, weight in calls}
    layers = [m for m in lm.model.modules() if type(m).__name__ in ("Linear", "Conv1D")]
    assert multiplied == {layer.weight.untyped_storage().data_ptr() for layer in layers}


def test_numpy_s_product_never_hides_an_edit_or_a_hook(gpt2, story_words, both_ways):
    lm = cc.language.untrained(gpt2)
    layer = lm.model.transformer.h[0].mlp.c_proj

    def scores():
        found = both_ways(lambda: cc.score_words(story_words[:8], lm, "4", cache=False))
        default, by_numpy = (table["surprisal_bits"] for table in found[:2])
        np.testing.assert_allclose(by_numpy, default, atol=1e-3)
        assert found[2]
        return by_numpy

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
    default, by_numpy, calls = both_ways(work)
    assert calls
    np.testing.assert_allclose(by_numpy, default, atol=1e-5)


def test_a_rival_is_taken_only_if_it_is_clearly_faster():
    def slow(a, b):
        time.sleep(0.02)

    assert products.lead(lambda a, b: None, slow, torch.float32) > 2
    assert products.lead(slow, lambda a, b: None, torch.float32) == 1
    assert products.lead(slow, slow, torch.float32) == 1
