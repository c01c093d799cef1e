import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit

from clozecortex import cloze, stats


def norms(seed, n=20, n_words=1500):
    random = np.random.default_rng(seed)
    model = expit(random.normal(-2, 2, n_words))
    truth = expit(0.4 + 0.6 * logit(model))
    table = pd.DataFrame(
        {"text_id": np.arange(n_words) % 30, "model": model, "truth": truth, "n_responses": n}
    )
    noisy = {name: truth + random.normal(0, 0.1, n_words) for name in ("a", "b")}
    return table.assign(cloze_probability=random.binomial(n, truth) / n, **noisy)


def test_the_ceiling_is_the_correlation_of_the_truth():
    table = norms(0, n=8)
    reliability = stats.split_half_reliability(table, "text_id")
    assert reliability.value**0.5 == pytest.approx(
        table["truth"].corr(table["cloze_probability"]), abs=0.015
    )
    guesses = table.assign(
        cloze_probability=np.random.default_rng(0).binomial(8, 0.3, len(table)) / 8
    )
    null = stats.split_half_reliability(guesses, "text_id")
    assert null.low < 0 < null.high


def test_the_planted_translation_wins_and_held_out_passages_are_unseen():
    table = norms(1)
    fits, predicted = stats.translations(table, "model", "text_id")
    assert fits.loc[fits["rmse"].idxmin(), "translation"] == "logistic"
    np.testing.assert_allclose(predicted["logistic"], table["truth"], atol=0.02)
    held = table["text_id"] == 0
    changed = table.assign(cloze_probability=table["cloze_probability"].mask(held, 1))
    pd.testing.assert_frame_equal(
        stats.translations(changed, "model", "text_id")[1][held], predicted[held]
    )


@pytest.mark.slow
def test_two_correlations_are_told_apart_only_if_they_differ():
    tables = [norms(seed, n_words=300) for seed in range(150)]
    null = [stats.compare_correlations(t, "cloze_probability", "a", "b", "text_id") for t in tables]
    assert 0.01 < np.mean([each.low > 0 or each.high < 0 for each in null]) < 0.1
    assert (
        stats.compare_correlations(tables[0], "cloze_probability", "truth", "a", "text_id").low > 0
    )


def test_means_by_place_are_those_that_are_plotted():
    table = norms(2).assign(place=lambda t: t.index % 7)[40:]
    a, b = (stats.summarise(table, name, "place", "text_id")["mean"] for name in ("a", "b"))
    assert stats.correlate_means(table, "a", "b", "place", "text_id").value == pytest.approx(
        a.corr(b)
    )


def test_smoothed_surprisal_is_finite():
    assert cloze.smoothed_surprisal(pd.Series([0, 0.5]), pd.Series([15, 40])).tolist() == [5, 1]


def test_a_gap_that_a_control_explains_closes():
    random = np.random.default_rng(0)
    table = pd.DataFrame({"kind": np.repeat([1, 0], 60)}).eval("unit = index")
    table["speakers"] = random.normal(2 * table["kind"])
    for own, expected in (0, False), (1.5, True):
        table["y"] = random.normal(table["speakers"] + own * table["kind"])
        assert stats.group_difference(table, "y", "kind", 1, 0, "unit").low > 0
        assert (stats.adjusted_difference(table, "y", "kind", 1, 0, "speakers").low > 0) == expected
