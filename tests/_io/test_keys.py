"""No cache answers for other input. An array's repr has only its corners, so the middles change."""

import numpy as np
import pandas as pd
import pytest
import torch

import clozecortex as cc
from clozecortex import brain, language
from clozecortex._io.cache import content_key
from clozecortex.brain._recordings import Story, listener_in_memory
from clozecortex.readers.imaging._regions import Regions

RANDOM = np.random.default_rng(0)
N_SCANS, N_COLUMNS = 100, 12
ARRAYS = {name: RANDOM.normal(size=(N_SCANS, N_COLUMNS)) for name in ("x", "base", "a", "b")}
WORDS = pd.DataFrame({"word": "a", "onset": np.sort(RANDOM.uniform(0, N_SCANS, 300))})


def other_middle(array):
    changed = array.copy()
    changed[10:-10] = changed[10:-10][::-1]
    return changed


def study(x, base, a, b):
    listeners = listener_in_memory("a", a), listener_in_memory("b", b)
    story = Story("tale", WORDS, 1, N_SCANS, listeners, Regions(tuple("abcdefghijkl")))
    return brain.score_study([story], lambda _: {"x": x, "base": base})


@pytest.mark.parametrize("wrap", [lambda x: x, lambda x: [x], lambda x: (1, [x]), lambda x: {1: x}])
def test_a_key_sees_the_middle_of_an_array_in_any_container(wrap):
    array = np.arange(5000.0)
    assert repr(array) == repr(other_middle(array))
    assert content_key(wrap(array)) == content_key(wrap(array.copy()))
    assert content_key(wrap(array)) != content_key(wrap(other_middle(array)))


@pytest.mark.parametrize(
    "value", [pd.Series([1]), torch.ones(1), {1}, np.array([None]), np.ma.ones(1), object()]
)
def test_a_key_refuses_what_it_cannot_see_into(value):
    with pytest.raises(TypeError, match="cache key"):
        content_key([value])


@pytest.mark.parametrize(
    ("measure", "inputs"),
    [
        (lambda x, a, **_: cc.brain_scores(x, a, 1), ["x", "a"]),
        (lambda **given: study(**given).pairs[["x", "ceiling"]].iloc[0], ["x", "a", "b"]),
        (lambda **given: study(**given).shifted("x", n_shifts=2), ["x", "a", "b"]),
        (lambda **given: study(**given).shifted("x", "base", 2), ["x", "base", "a", "b"]),
    ],
    ids=["ridge", "listeners", "shifts", "added"],
)
def test_brain_scores_follow_the_middle_of_each_input(measure, inputs, empty_cache):
    first = np.asarray(measure(**ARRAYS))
    for name in inputs:
        changed = measure(**ARRAYS | {name: other_middle(ARRAYS[name])})
        assert not np.allclose(changed, first), name


def test_a_model_s_measures_follow_the_middle_of_a_text(pythia, empty_cache):
    words = pd.DataFrame({"word": ["so", "it", "goes"] * 10, "onset": np.arange(30.0)})
    changed = words.assign(word=words["word"].mask(words.index == 15, "cats"))
    for measure in (
        lambda text: cc.score_words(text, pythia)["surprisal_bits"],
        lambda text: language.top_guesses(text, pythia)["probability"],
        lambda text: cc.scan_features(text, pythia, 2, 1.0, n_scans=30),
    ):
        assert not np.allclose(measure(words), measure(changed))


def test_a_recording_that_is_changed_in_place_does_not_change_its_listener():
    listener = listener_in_memory("a", ARRAYS["a"].copy())
    listener.load().bold[:] = 0
    assert listener.load().bold.tolist() == ARRAYS["a"].tolist()


def test_torch_s_newer_switch_of_precision_works_and_is_in_the_key(pythia, empty_cache, request):
    cc.score_words("It rained.", pythia)
    n_entries = len(list(empty_cache.rglob("*.npz")))
    request.addfinalizer(lambda: setattr(torch.backends.mkldnn.matmul, "fp32_precision", "none"))
    torch.backends.mkldnn.matmul.fp32_precision = "bf16"
    assert cc.score_words("It rained.", pythia)["surprisal_bits"].notna().all()
    assert len(list(empty_cache.rglob("*.npz"))) > n_entries
