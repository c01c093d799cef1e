"""Tests that were once fooled, each on a null, a planted effect and what fooled it."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy.stats import ttest_ind, ttest_rel

from clozecortex import stats

pytestmark = pytest.mark.slow


def test_regions_are_not_found_in_noise_with_heavy_tails_that_they_share():
    random, index = (
        np.random.default_rng(0),
        pd.MultiIndex.from_product([range(100), ["a"]], names=["shift", "subject"]),
    )
    in_noise, planted = [], []
    for _ in range(100):
        z = 0.6 * random.normal(size=(100, 3)) @ random.normal(0, 3**-0.5, (3, 100))
        gains = (z + 0.8 * random.normal(size=(100, 100))) ** 2 * random.uniform(0.5, 1.5, 100)
        in_noise.append(
            (stats.regions_against_shifts(pd.DataFrame(gains, index))["q"] < 0.05).any()
        )
        gains[0, :20] += 15
        planted.append(stats.regions_against_shifts(pd.DataFrame(gains, index))["q"] < 0.05)
    assert np.mean(in_noise) < 0.12
    assert np.mean(planted, axis=0)[:20].mean() > 0.9 > 0.02 > np.mean(planted, axis=0)[20:].mean()


def test_equal_sets_do_not_take_a_small_sample_s_low_sd_for_a_finding():
    random, found = np.random.default_rng(1), []
    words = pd.DataFrame(
        {"person": np.repeat(range(41), 30), "position": range(1230), "text_id": "a"}
    )
    words["turns"] = np.where((words["position"] % 30 < 3) & (words["person"] > 0), "long", "short")
    for _ in range(150):
        words["probability"] = random.beta(0.2, 2, len(words))
        larger = words.assign(
            probability=words["probability"] * np.where(words["turns"] == "long", 3, 1)
        )
        tables = (
            stats.equal_sets(words, "turns", "person"),
            words,
            stats.equal_sets(larger, "turns", "person"),
        )
        sds = (t.groupby(["turns", "person"], as_index=False)["probability"].std() for t in tables)
        gaps = [
            stats.paired_difference(t, "probability", "turns", "long", "short", "person")
            for t in sds
        ]
        found.append([gap.p < 0.05 for gap in gaps])
    ours, unequal, planted = np.mean(found, axis=0)
    assert ours < 0.1 and unequal > 0.4 and planted > 0.8 and gaps[0].n == 40
    assert set(tables[0].groupby(["person", "turns"]).size()) == {3}


@pytest.mark.parametrize(
    ("reliability", "effect", "least", "most"),
    [(0.5, 0, 0, 0.08), (1, 0, 0, 0.08), (0.7, 1, 0.65, 1)],
)
def test_a_link_must_hold_at_every_reliability_of_the_controls(reliability, effect, least, most):
    random, verdicts = np.random.default_rng(2), []
    for _ in range(100):
        confound, link, a, b, error = random.normal(size=(5, 100))
        pairs = pd.DataFrame({"subject": range(100), "story": "a"})
        pairs["score"], pairs["comprehension"] = 0.8 * confound + effect * link + np.array([a, b])
        seen = pd.DataFrame(reliability**0.5 * confound + (1 - reliability) ** 0.5 * error)
        found = stats.relate_despite_quality(pairs, "score", seen)
        verdicts.append(found.low > 0 or found.high < 0)
    assert least <= np.mean(verdicts) <= most


def test_partial_out_gives_the_points_whose_r_is_the_partial_r():
    table = pd.DataFrame(np.random.default_rng(3).normal(size=(30, 3)), columns=["x", "y", "z"])
    table = table.eval("x = x + z").eval("y = y + 1e3 + z").assign(group=["a", "b", "c"] * 10)
    rest = stats.partial_out(table[["x", "y"]], table[["z", "group"]])
    np.testing.assert_allclose(rest["y"], smf.ols("y ~ z + group", table).fit().resid, atol=1e-9)
    link = stats.relate_ratings(
        table["y"].rename_axis("person"), table[["x"]], table[["z"]], table["group"]
    )["x"]
    assert link.value == pytest.approx(rest["x"].corr(rest["y"]))


def test_ratings_keep_their_level_where_the_noise_rises_with_them():
    random, index, hits = np.random.default_rng(4), pd.RangeIndex(30, name="person"), []
    for _ in range(800):
        rated = pd.DataFrame({"rating": random.exponential(size=30)}, index)
        slopes = random.normal(size=30) * (0.3 + rated["rating"])
        link = stats.relate_ratings(slopes, rated, rated[[]], pd.Series(["a", "b"] * 15, index))[
            "rating"
        ]
        assert (link.p < 0.05) == (link.low > 0 or link.high < 0)
        hits.append(link.p < 0.05)
    assert 0.02 < np.mean(hits) < 0.07


def stimuli(bits, targets, items):
    table = {"bits": bits, "scored_word": targets, "item": items}
    return (
        pd.DataFrame(table).astype({"scored_word": str}).assign(condition=np.repeat(["a", "b"], 40))
    )


def test_with_no_target_reused_conditions_get_the_usual_tests():
    bits = np.random.default_rng(5).normal(size=80)
    for items, usual in (
        (np.tile(range(40), 2), ttest_rel(*np.split(bits, 2))),
        (range(80), ttest_ind(*np.split(bits, 2), equal_var=False)),
    ):
        found = stats.compare_conditions(stimuli(bits, range(80), items), "bits", "a", "b")
        assert found.p == pytest.approx(usual.pvalue)


@pytest.mark.parametrize("controls", [[], ["frequency"]])
def test_targets_that_are_reused_count_once(controls):
    random, targets, hits = np.random.default_rng(6), np.repeat(range(16), 5), []
    for _ in range(200):
        bits = 2 * random.normal(size=16)[targets] + random.normal(size=80)
        rows = stimuli(bits, targets, np.tile(range(40), 2)).assign(
            frequency=random.normal(size=80)
        )
        planted = rows.assign(bits=bits + 4 * (rows["condition"] == "a"))
        tests = [stats.compare_conditions(t, "bits", "a", "b", controls) for t in (rows, planted)]
        tests.append(stats.paired_difference(rows, "bits", "condition", "a", "b", "item"))
        hits.append([test.p < 0.05 for test in tests])
    ours, power, items_only = np.mean(hits, axis=0)
    assert ours < 0.09 and power > 0.8 and items_only > 0.25


def test_equal_frequency_allows_for_a_curve():
    random, hits = np.random.default_rng(7), []
    for _ in range(200):
        frequency = random.normal(0, np.repeat([1.4, 0.7], 40))
        bits = 0.7 * frequency**2 - 2 * frequency + random.normal(0, 2, 80)
        rows = stimuli(bits, range(80), range(80)).assign(frequency=frequency)
        ours = stats.compare_conditions(rows, "bits", "a", "b", ["frequency"])
        line = stats.adjusted_difference(rows, "bits", "condition", "a", "b", "frequency")
        hits.append([ours.p < 0.05, line.p < 0.05])
    assert np.mean(hits, axis=0)[0] < 0.09 < 0.25 < np.mean(hits, axis=0)[1]


def test_a_detectable_gain_is_found_about_four_times_in_five():
    random, rows = np.random.default_rng(8), pd.DataFrame({"item": np.arange(1000) // 10})

    def gain(share):
        rows[["base", "added", "noise"]] = random.normal(size=(1000, 3))
        rows["y"] = share**0.5 * rows["added"] + (1 - share) ** 0.5 * rows["noise"]
        return stats.added_variance(rows, "y", ["added"], ["base"], "item", n_flips=199)

    size = np.median([stats.smallest_detectable(gain(0)) for _ in range(30)]) / 100
    hits = [found.p < 0.05 and found.value > 0 for found in map(gain, [size] * 200)]
    assert 0.72 < np.mean(hits) < 0.88
