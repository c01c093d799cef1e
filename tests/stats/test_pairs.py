from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import stats as scipy_stats

from clozecortex import stats
from clozecortex.stats import _mixed, _resampling


def study(seed, effect=0.0, confound=0.0, n_stories=4):
    """30 people who hear every story and 20 who hear one of two others, with stable traits."""
    random = np.random.default_rng(seed)
    rows = [*product(range(30), range(n_stories)), *((n, 10 + n % 2) for n in range(30, 50))]
    pairs = pd.DataFrame(rows, columns=["subject", "story"])

    def trait():
        return 0.9 * random.normal(size=50)[pairs["subject"]] + 0.44 * random.normal(
            size=len(pairs)
        )

    def ease():
        return random.normal(size=12)[pairs["story"]]

    signal, motion = trait(), trait()
    return pairs.assign(
        motion=motion,
        other=trait() + ease(),
        score=signal - confound * motion + ease(),
        comprehension=effect * signal - confound * motion + trait() + ease(),
    )


def test_pooled_centred_and_partial_r_equal_their_definitions():
    pairs = study(0, effect=0.5, confound=0.5)
    pooled = stats.relate(pairs, "score", pooled=True)
    assert (pooled.value, pooled.p) == pytest.approx(
        tuple(scipy_stats.pearsonr(pairs.score, pairs.comprehension))
    )
    for terms, controls in ("C(story)", None), ("C(story) + motion", pairs[["motion"]]):
        x, y = (
            smf.ols(f"{name} ~ {terms}", pairs).fit().resid for name in ("score", "comprehension")
        )
        assert stats.relate(pairs, "score", controls=controls).value == pytest.approx(x.corr(y))
    one = pairs[pairs["story"] == 0]
    regression = smf.ols("comprehension ~ score + motion", one).fit()
    assert stats.relate(one, "score", controls=pairs[["motion"]]).p == pytest.approx(
        regression.pvalues["score"]
    )
    alone, expected = stats.relate(one, "score"), scipy_stats.pearsonr(one.score, one.comprehension)
    assert (alone.low, alone.high) == pytest.approx(tuple(expected.confidence_interval()))


def test_a_permutation_moves_whole_people_among_those_with_the_same_stories():
    pairs = study(0).sample(frac=1, random_state=0)
    subjects, stories = pairs["subject"].to_numpy(), pairs["story"].to_numpy()
    for order in _resampling.unit_permutations(subjects, stories, 0)[:20]:
        assert sorted(order) == list(range(len(pairs)))
        assert (stories[order] == stories).all() and (subjects[order] != subjects).any()
        assert (pd.Series(subjects[order]).groupby(subjects).nunique() == 1).all()


@pytest.mark.parametrize(
    ("truth", "controlled", "fewest", "most"),
    [
        ({}, False, 0.015, 0.09),
        ({"effect": 0.9}, False, 0.95, 1),
        ({"confound": 1.2}, False, 0.9, 1),
        ({"confound": 1.2}, True, 0.015, 0.09),
    ],
)
@pytest.mark.slow
def test_rates_of_positive_tests(truth, controlled, fewest, most):
    studies = [study(seed, **truth) for seed in range(150)]
    found = [
        stats.relate(s, "score", controls=s[["motion"]] if controlled else None) for s in studies
    ]
    assert fewest <= np.mean([each.p < 0.05 for each in found]) <= most
    assert fewest <= np.mean([each.low > 0 or each.high < 0 for each in found]) <= most + 0.02


@pytest.mark.parametrize(
    ("effect", "n", "fewest", "most"), [(0, 500, 0.025, 0.08), (1.5, 40, 0.9, 1)]
)
@pytest.mark.slow
def test_a_difference_in_r(effect, n, fewest, most):
    found = [stats.difference_in_r(study(seed, effect), "score", "other") for seed in range(n)]
    assert fewest <= np.mean([each.low > 0 or each.high < 0 for each in found]) <= most
    pairs = study(0, effect)
    assert found[0].value == pytest.approx(
        stats.relate(pairs, "score").value - stats.relate(pairs, "other").value
    )


def test_regional_maps_find_the_planted_regions_and_bear_gaps():
    pairs, random = study(0, effect=1.5), np.random.default_rng(0)
    regions = pd.DataFrame(random.normal(size=(50, 40))[pairs["subject"]])
    regions.iloc[:, :8] = regions.iloc[:, :8] * 0.3 + pairs[["score"]].to_numpy() + 5
    regions.iloc[:6, 3], regions[38], regions[39] = np.nan, np.nan, 0.25
    linked, means = (
        stats.regional_correlations(regions, pairs),
        stats.regional_means(regions, pairs),
    )
    for table in linked, means:
        assert (table["q"][:8] < 0.05).all() and (table["q"][8:38] < 0.05).sum() <= 1
        tested = table.dropna(subset="p")
        np.testing.assert_allclose(tested["q"], scipy_stats.false_discovery_control(tested["p"]))
    assert linked["r"][38:].isna().all()
    assert linked["r"][3] == pytest.approx(stats.relate(pairs.assign(x=regions[3])[6:], "x").value)
    people = regions[20].groupby(pairs["subject"]).mean()
    assert means["p"][20] == pytest.approx(scipy_stats.wilcoxon(people).pvalue)


@pytest.mark.slow
def test_the_mixed_model_recovers_a_slope_and_not_a_null():
    pairs = study(0, effect=0.8)
    slope, how = stats.slope_across_stories(pairs.eval("score = score / 1000"), "score")
    assert slope.low < 0.8 * pairs["score"].std() < slope.high and slope.p < 0.01
    assert "mixed model converged" in how
    # With one story a person, the model's assumptions hold.
    nulls = (study(seed).groupby("subject").sample(random_state=seed) for seed in range(12))
    assert sum(stats.slope_across_stories(null, "score")[0].p < 0.05 for null in nulls) <= 2


def test_few_stories_get_a_fixed_effect_and_a_failed_fit_no_p(monkeypatch):
    pairs = study(0, effect=0.8, n_stories=2)
    slope, how = stats.slope_across_stories(pairs, "score")
    expected = smf.ols("comprehension ~ score + C(story)", pairs).fit().params["score"]
    assert slope.value == pytest.approx(expected * pairs["score"].std(ddof=0))
    assert "fixed effect" in how and "clustered" in how
    monkeypatch.setattr(_mixed, "fit_mixed", lambda *_: None)
    slope, how = stats.slope_across_stories(study(0), "score")
    assert np.isnan(slope.p) and "did not converge" in how


def test_the_smallest_detectable_r_is_found_four_times_in_five():
    r = stats.smallest_detectable_r(60)
    x, noise = np.random.default_rng(0).normal(size=(2, 4000, 60))
    p = scipy_stats.pearsonr(x, r * x + np.sqrt(1 - r**2) * noise, axis=1).pvalue
    assert (p < 0.05).mean() == pytest.approx(0.8, abs=0.025)


def test_a_test_that_could_never_reject_gives_no_p_and_no_null_result():
    rows = [(n, story) for n, heard in enumerate(combinations(range(6), 3)) for story in heard]
    pairs = pd.DataFrame(rows, columns=["subject", "story"])
    pairs["score"] = np.random.default_rng(0).normal(size=len(pairs))
    found = stats.relate(pairs.eval("comprehension = score + subject / 100"), "score")
    assert np.isnan(found.p) and found.low > 0
    few = stats.relate(study(0, effect=3).query("subject < 4"), "score")
    assert np.isnan([few.low, few.p]).all()


def test_only_copied_scores_are_reported():
    pairs = study(0)
    assert stats.copied_scores(pairs) == []
    pairs.loc[pairs["story"] == 2, "comprehension"] = pairs.query("story == 1")[
        "comprehension"
    ].to_numpy()
    assert stats.copied_scores(pairs) == [(1, 2, 30)]
