import numpy as np
import pandas as pd
import pytest
from scipy import stats as scipy_stats

from clozecortex import stats


def clustered(random, r, n_units=30, n_rows=8):
    """Rows that share most of their variance with their unit's other rows."""
    cover = [[1, r], [r, 1]]
    values = random.multivariate_normal([0, 0], cover, n_units).repeat(n_rows, axis=0)
    values += 0.5 * random.multivariate_normal([0, 0], cover, n_units * n_rows)
    table = pd.DataFrame(values, columns=["x", "y"])
    return table.assign(unit=table.index // n_rows, level=table.index % n_rows)


def test_independent_rows_get_pearson_s_test_and_the_jackknife_s_interval():
    table = clustered(np.random.default_rng(0), 0.5, n_rows=1)
    found, expected = (
        stats.correlate(table, "x", "y", "unit"),
        scipy_stats.pearsonr(table.x, table.y),
    )
    assert (found.value, found.p) == pytest.approx(tuple(expected))
    z = np.arctanh([table.drop(row).x.corr(table.y) for row in table.index])
    margin = scipy_stats.t.ppf(0.975, len(z) - 1) * np.sqrt((len(z) - 1) * z.var())
    ends = np.tanh(np.arctanh(found.value) + np.array([-margin, margin]))
    assert (found.low, found.high) == pytest.approx(tuple(ends))


@pytest.mark.parametrize("r", [0, 0.6])
@pytest.mark.slow
def test_the_interval_over_clusters_covers_the_truth(r):
    random = np.random.default_rng(1)
    found = [stats.correlate(clustered(random, r), "x", "y", "unit") for _ in range(200)]
    assert 0.9 <= np.mean([each.low <= r <= each.high for each in found]) <= 0.99
    assert np.mean([each.value for each in found]) == pytest.approx(r, abs=0.03)


@pytest.mark.parametrize(("effect", "fewest", "most"), [(0, 0.015, 0.09), (1.5, 0.9, 1)])
@pytest.mark.slow
def test_differences_and_slopes_find_an_effect_and_not_a_null(effect, fewest, most):
    random, p = np.random.default_rng(3), []
    for _ in range(200):
        table = clustered(random, 0, n_rows=2).eval("length = 1 + level").eval("group = unit % 2")
        table["y"] += effect * (table["level"] + table["group"])
        found = [
            stats.paired_difference(table, "y", "level", 1, 0, "unit"),
            stats.group_difference(table, "y", "group", 1, 0, "unit"),
        ]
        slopes = stats.person_slopes(table.rename(columns={"unit": "person"}), "y")
        assert found[0].value == pytest.approx(slopes.mean())
        p.append([each.p if each.value > 0 or not effect else 1 for each in found])
    rates = (np.array(p) < 0.05).mean(axis=0)
    assert ((fewest <= rates) & (rates <= most)).all(), rates


def test_a_unit_counts_once_however_many_rows_it_has():
    table = pd.DataFrame({"unit": list("aaab"), "value": [1, 1, 1, 3], "group": "g"})
    assert stats.summarise(table, "value", "group", "unit").iloc[0].tolist() == ["g", 2, 1, 2]


def test_one_unit_gets_no_test():
    alone = stats.mean_over(pd.DataFrame({"unit": "a", "value": [1, 2]}), "value", "unit")
    assert np.isnan([alone.low, alone.p]).all()
    assert f"{alone:.1f}" == "1.5 (no interval, with n = 1)"


def test_curves_tell_a_line_from_a_logarithm():
    x = np.arange(1, 16)
    curves = pd.DataFrame({"x": [*x, *x], "y": [*x, *np.log(x)], "shape": np.repeat([0, 1], 15)})
    fits = stats.fit_curves(curves, "x", "y", "shape").set_index("shape").to_numpy()
    np.testing.assert_allclose(np.diag(fits), 1)
    assert fits[0, 1] == pytest.approx(np.corrcoef(x, np.log(x))[0, 1] ** 2)


def test_perplexity_is_per_word():
    scores = pd.DataFrame({"text_id": "a", "probability": [0.5, 0.125], "surprisal_bits": [1, 3]})
    assert stats.summarise_words(scores, ["text_id"])["perplexity"][0] == 4
