import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import stats as scipy_stats

from clozecortex import InputError, stats
from clozecortex.stats._splits import _intercepts_only

LENGTHS = np.array([1, 2, 4, 8, 15])


def interviews(seed, sizes=(14, 18), effect=0.0, shift=0.0, by_age=0.0, spread=1.0):
    """Curves with a bend, and an intercept and a slope for each person. Group a is the older."""
    random = np.random.default_rng(seed)
    member = np.repeat([1, 0], sizes)
    people = pd.DataFrame(
        {"group": np.where(member, "a", "control"), "age": random.normal(40 + 10 * member, 8)}
    )
    slopes = (
        -0.6
        + effect * member
        + by_age * people["age"].to_numpy()
        + random.normal(0, 0.2 * spread**member)
    )
    y = (
        random.normal(9 + shift * member)[:, None]
        + np.outer(slopes, np.log2(LENGTHS))
        + 2 / LENGTHS
    )
    wide = pd.DataFrame(
        y + random.normal(0, 0.1, y.shape), columns=pd.Index(LENGTHS, name="length")
    )
    return wide.rename_axis("person").stack().reset_index(name="y"), people


def compare(curves, people, covariates=()):
    slopes = stats.person_slopes(curves, "y").to_frame()
    return stats.compare_slopes(slopes, people["group"], "a", "control", people[list(covariates)])


def test_the_interaction_equals_that_of_a_formula_and_of_people_s_slopes():
    curves, people = interviews(0, effect=0.3, by_age=0.01)
    found = compare(curves, people, ["age"])
    table = curves.join(people, on="person").assign(
        x=np.log2(curves["length"]), a=lambda t: 1 * (t["group"] == "a")
    )
    formula = "y ~ C(length) + a + age + a:x + age:x"
    fit = smf.mixedlm(formula, table, groups="person", re_formula="~x").fit(method="powell")
    margin = scipy_stats.t.ppf(0.975, 29) * fit.bse["a:x"]
    assert (found.interaction.value, found.interaction.high) == pytest.approx(
        (fit.params["a:x"], fit.params["a:x"] + margin), abs=2e-3
    )
    by_slopes = smf.ols(
        "slope ~ group + age", people.assign(slope=stats.person_slopes(curves, "y"))
    ).fit()
    assert found.interaction.p == pytest.approx(by_slopes.pvalues.iloc[1], rel=0.1)
    assert found.p_permutation < 0.01


def test_a_constant_shift_is_no_interaction_and_a_covariate_explains_its_own():
    plain, shifted = (compare(*interviews(1, shift=shift)) for shift in (0, 3))
    assert (
        shifted.interaction.value == pytest.approx(plain.interaction.value)
        and shifted.p_permutation > 0.05
    )
    curves, people = interviews(2, by_age=0.08)
    assert (
        compare(curves, people).p_permutation
        < 0.01
        < 0.05
        < compare(curves, people, ["age"]).p_permutation
    )


def test_random_splits_are_positive_at_the_nominal_rate_unless_slopes_are_left_out():
    rates = stats.null_splits(interviews(3)[0], "y", 60).set_index("test")
    assert (rates["low"][:2] < 0.05).all() and rates.loc["random intercepts only", "low"] > 0.1


@pytest.mark.slow
def test_a_small_varied_group_does_not_fool_the_permutation_test():
    found = [compare(*interviews(seed, (8, 30), spread=2.5)) for seed in range(200)]
    assert 0.015 < np.mean([each.p_permutation < 0.05 for each in found]) < 0.1


def spread_out(seed, levels, slopes, noise):
    random, people = np.random.default_rng(seed), interviews(seed, (15, 15))[1]
    y = random.normal(9, levels, (30, 1)) + random.normal(-0.6, slopes, (30, 1)) * np.log2(LENGTHS)
    wide = pd.DataFrame(random.normal(y, noise), columns=pd.Index(LENGTHS, name="length"))
    return wide.rename_axis("person").stack().reset_index(name="y"), people


@pytest.mark.slow
@pytest.mark.parametrize("levels", [0.04, 2, 200])
def test_the_interval_is_that_of_people_s_slopes_however_much_their_levels_vary(levels):
    for seed in range(30):
        curves, people = spread_out(seed, levels, slopes=0.04, noise=0.01)
        slopes, found = stats.person_slopes(curves, "y"), compare(curves, people).interaction
        welch = scipy_stats.ttest_ind(slopes[:15], slopes[15:], equal_var=False)
        assert (found.low, found.high) == pytest.approx(welch.confidence_interval(), abs=5e-4)


def test_the_unsound_test_is_that_of_an_intercept_for_each_person():
    curves, people = spread_out(1, levels=1, slopes=0.1, noise=0.3)
    member = 1.0 * (people["group"] == "a")
    table = curves.assign(ax=curves["person"].map(member) * np.log2(curves["length"]))
    expected = smf.ols("y ~ C(person) + C(length) + ax", table).fit().pvalues["ax"]
    wide = curves.pivot(index="person", columns="length", values="y")
    assert _intercepts_only(wide, member.to_numpy()) == pytest.approx(expected)


def test_a_covariate_that_one_person_alone_has_leaves_the_robust_error_whole():
    curves, people = interviews(0, (5, 15))
    found = compare(curves, people.assign(odd=1.0 * (people.index == 19)), ["odd"]).interaction
    without = compare(curves[curves["person"] < 19], people[:19]).interaction
    assert (found.low, found.high) == pytest.approx((without.low, without.high), abs=1e-3)


def test_two_lengths_are_enough():
    curves, people = interviews(0, effect=0.3)
    curves = curves[curves["length"].isin([1, 15])]
    slopes = stats.person_slopes(curves, "y")
    expected = scipy_stats.ttest_ind(slopes[:14], slopes[14:]).pvalue
    assert compare(curves, people).interaction.p == pytest.approx(expected)


def test_a_blank_covariate_is_refused_or_its_people_are_counted():
    curves, people = interviews(0)
    with pytest.raises(InputError, match="age is blank for everyone"):
        compare(curves, people.assign(age=np.nan), ["age"])
    found = compare(curves, people.assign(age=people["age"][3:]), ["age"])
    assert found.interaction.n == 29 and "3 left out for a blank covariate" in found.method


@pytest.mark.slow
def test_one_patient_gets_crawford_and_howell_s_test():
    curves, people = interviews(4, (1, 12), effect=1)
    slopes, found = stats.person_slopes(curves, "y"), compare(curves, people)
    assert found.interaction.p == pytest.approx(
        scipy_stats.ttest_ind(slopes[:1], slopes[1:]).pvalue
    )
    assert found.conclusion.p < 0.01 and "Crawford" in found.method
    p = [compare(*interviews(seed, (1, 6))).interaction.p for seed in range(300)]
    assert 0.02 < np.mean(np.array(p) < 0.05) < 0.085


def test_groups_too_small_to_permute_get_no_null_result():
    found = compare(*interviews(0, (3, 3), effect=2))
    assert np.isnan(found.p_permutation) and found.conclusion.p < 0.01


def test_the_reference_group_is_never_guessed_from_its_size():
    assert stats.reference_group(pd.Series(["patient", "patient", "CTRL"])) == "CTRL"
    with pytest.raises(InputError, match="reference"):
        stats.reference_group(pd.Series(["a", "a", "b"]))


def test_power_grows_with_the_groups():
    slopes = stats.person_slopes(interviews(5)[0], "y")
    power = stats.power_by_group_size(slopes, slopes + 0.3, [4, 16], 40)["mean"]
    assert power[0] < 0.6 and power[1] > 0.9
    assert stats.power_by_group_size(slopes, slopes, [16], 40)["mean"][0] < 0.12


def test_rarer_words_alone_make_no_slope_once_adjusted():
    words = pd.DataFrame(
        {"person": np.repeat([0, 1], 50), "frequency": np.r_[np.linspace(2, 5), np.linspace(4, 7)]}
    )
    scores = words.merge(pd.DataFrame({"length": LENGTHS}), how="cross")
    scores["surprisal_bits"] = (8 - scores["frequency"]) * (3 - 0.2 * np.log2(scores["length"]))
    scores["adjusted"] = stats.adjust_for_frequency(scores)
    curves = scores.groupby(["person", "length"], as_index=False).mean()
    assert stats.person_slopes(curves, "surprisal_bits").tolist() == pytest.approx([-0.9, -0.5])
    assert stats.person_slopes(curves, "adjusted").tolist() == pytest.approx([-0.7, -0.7])


def test_uneven_loss_and_unlike_groups_are_warned_of():
    base = pd.DataFrame(
        {"words": range(100, 200, 10), "eligible_words": 9, "lost_to_gaps": 1, "kept": True}
    )
    base = base.assign(share_punctuated=base["words"] / 1000, words_per_turn=base["words"] / 10)
    alike = pd.concat([base.assign(group="a"), base.assign(group="control")])
    assert not stats.losses(alike)[1] and set(stats.imbalances(alike, "control")["warning"]) == {
        "no"
    }
    unlike = pd.concat(
        [
            base.assign(group="a", words=base["words"] - 30, kept=base.index > 3),
            base.assign(group="control"),
        ]
    )
    assert stats.losses(unlike)[1] and stats.losses(unlike)[0]["lost"].tolist() == [4, 0]
    assert stats.imbalances(unlike, "control")["warning"].tolist() == ["yes", "no", "no"]


def test_groups_of_unequal_size_get_welch_s_test_which_a_varied_few_do_not_fool():
    curves, people = interviews(0, (4, 15), spread=4)
    slopes, found = stats.person_slopes(curves, "y"), compare(curves, people)
    expected = scipy_stats.ttest_ind(slopes[:4], slopes[4:], equal_var=False)
    assert (found.interaction.low, found.interaction.high, found.conclusion.p) == pytest.approx(
        (*expected.confidence_interval(), expected.pvalue)
    )
    assert found.interaction.null is None
