import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from clozecortex import stats


def reading(seed, effect=0.0, own_slopes=0.0):
    """Surprisal goes with length, which is what slows the readers."""
    random = np.random.default_rng(seed)
    item = np.repeat(np.arange(40), random.integers(5, 15, 40))
    length, rest, noise = random.normal(size=(3, len(item)))
    slope = effect + random.normal(0, own_slopes, 40)[item]
    time = 300 + 20 * (length + slope * rest + noise + random.normal(size=40)[item])
    return pd.DataFrame({"item": item, "length": length, "surprisal": length + rest, "time": time})


def test_a_regression_equals_statsmodels_and_a_jackknife_by_hand():
    table = reading(0, effect=0.3)
    found = stats.regress(table, "time", ["surprisal"], ["length"], "item").loc["surprisal"]
    fit = smf.ols("time ~ surprisal + length", table).fit()
    without = [
        smf.ols("time ~ surprisal + length", table[table["item"] != item]).fit().params.iloc[1]
        for item in range(40)
    ]
    se = np.sqrt(((np.array(without) - fit.params.iloc[1]) ** 2).sum() * 39 / 40)
    expected = fit.params.iloc[1], se, fit.tvalues.iloc[1]
    assert tuple(found[["slope", "se", "t"]]) == pytest.approx(expected)
    twice = stats.regress(table.eval("same = 2 * length"), "time", ["same"], ["length"], "item")
    assert np.isnan(twice.loc["same", "slope"])


def test_the_gain_and_its_null_equal_plain_cross_validation():
    table, random = reading(1, effect=0.3), np.random.default_rng(0)
    found = stats.added_variance(table, "time", ["surprisal"], ["length"], "item")
    fold = (random.permutation(40) % 10)[table["item"]]
    signs = random.choice([-1.0, 1.0], (1999, 40))[0][table["item"]]
    table["flipped"] = smf.ols("surprisal ~ length", table).fit().resid * signs

    def error(formula):
        fits = (smf.ols(formula, table[fold != k]).fit() for k in range(10))
        predicted = pd.concat(fit.predict(table[fold == k]) for k, fit in enumerate(fits))
        return 100 * ((predicted - table["time"]) ** 2).mean() / table["time"].var(ddof=0)

    plain = error("time ~ length")
    assert found.value == pytest.approx(plain - error("time ~ length + surprisal"))
    assert found.null[0] == pytest.approx(plain - error("time ~ length + flipped"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("planted", "low", "high"),
    [({}, 0, 0.06), ({"own_slopes": 1}, 0, 0.06), ({"effect": 0.4}, 0.85, 1)],
)
def test_a_gain_is_found_where_it_is_planted_and_not_for_a_correlate(planted, low, high):
    tests = [
        stats.added_variance(
            reading(seed, **planted), "time", ["surprisal"], ["length"], "item", 0, 199
        )
        for seed in range(200)
    ]
    assert low <= np.mean([t.p < 0.05 and t.value > np.median(t.null) for t in tests]) <= high


def test_few_items_or_a_predictor_that_is_in_the_baseline_give_no_estimate():
    table = reading(2)
    assert np.isnan(stats.added_variance(table, "time", ["length"], ["length"], "item").value)
    few = table[table["item"] < 9]
    assert np.isnan(stats.added_variance(few, "time", ["surprisal"], ["length"], "item").value)


@pytest.mark.slow
def test_an_imperfect_control_lets_a_confound_through_unless_corrected():
    random, found = np.random.default_rng(0), []
    for effect in [0] * 150 + [0.5] * 30:
        confound, own, a, b, error = random.normal(size=(5, 200))
        pairs = pd.DataFrame({"subject": range(200), "story": "a", "x": confound + 0.5 * (own + a)})
        pairs["comprehension"] = confound + effect * own + 0.8 * b
        seen = pd.DataFrame({"motion": 0.8**0.5 * confound + 0.2**0.5 * error})
        found.append(
            [stats.corrected_for_reliability(pairs, "x", seen, r).low > 0 for r in (1, 0.8)]
        )
    as_measured, corrected = np.mean(found[:150], axis=0)
    assert as_measured > 0.5 and corrected < 0.06 and np.mean(found[150:], axis=0)[1] > 0.8
    plain = stats.relate(pairs, "x", controls=seen).value
    assert stats.corrected_for_reliability(pairs, "x", seen, 1).value == pytest.approx(plain)


def test_the_room_for_a_confound_is_the_worst_case():
    other = np.linspace(-0.9, 0.9, 2001)
    partial = (0.5 - 0.2 * other) / np.sqrt((1 - 0.2**2) * (1 - other**2))
    room = stats.room_for_confound(0.5, 0.2)
    assert room["least partial R"] == pytest.approx(partial.min(), abs=1e-5)
    assert room["largest share"] == pytest.approx(0.4)
