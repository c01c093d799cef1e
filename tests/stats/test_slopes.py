import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from clozecortex import stats

LENGTHS = np.array([1, 2, 4, 8, 16, 32])


def speech(random, n_words, slopes, run=1):
    """Scored words, whose own slopes are skewed as real ones are, and equal in runs of `run`."""
    person = np.repeat(np.arange(len(n_words)), n_words)
    noise = (0.8 - random.gamma(0.8, 1, len(person))).repeat(run)[: len(person)]
    words = pd.DataFrame({"person": person, "text_id": person, "position": range(len(person))})
    words = words.assign(slope=np.asarray(slopes)[person] + noise, frequency=5.0)
    scores = words.merge(pd.DataFrame({"length": LENGTHS}), how="cross")
    return scores.assign(
        surprisal_bits=12 + scores["slope"] * np.log2(scores["length"]), probability=0.1
    )


def test_a_slope_and_its_error_are_the_mean_and_standard_error_of_the_words_slopes():
    scores = speech(np.random.default_rng(0), [4000, 3000], [-0.5, -0.8])
    found, plain = stats.measure_slopes(scores), scores.query("length == 1").groupby("person")
    assert found["slope"].tolist() == pytest.approx(plain["slope"].mean().tolist())
    assert found["se"].tolist() == pytest.approx(plain["slope"].sem().tolist(), rel=0.05)
    assert stats.measure_slopes(scores.query("length == 4")).empty


@pytest.mark.slow
@pytest.mark.parametrize(("spread", "run"), [(0, 1), (0.1, 1), (0.3, 1), (0, 3), (0.1, 3)])
def test_reliability_is_the_correlation_of_two_samples_from_the_same_people(spread, run):
    random = np.random.default_rng(1)
    true = random.normal(-0.6, spread, 500)
    first, second = (stats.measure_slopes(speech(random, [120] * 500, true, run)) for _ in "ab")
    found = stats.slope_reliability(first).value
    assert found == pytest.approx(first["slope"].corr(second["slope"]), abs=0.12)


def test_a_difference_between_groups_is_no_reliability_within_them():
    groups = pd.Series(["a", "b"] * 50)
    slopes = stats.measure_slopes(speech(np.random.default_rng(2), [50] * 100, [0, -1] * 50))
    assert (
        stats.slope_reliability(slopes, groups).value
        < 0.3
        < 0.9
        < stats.slope_reliability(slopes).value
    )


def test_a_purely_local_deficit_moves_one_slope_over_all_lengths_and_not_the_distant_one():
    random, groups = np.random.default_rng(3), pd.Series(["a", "control"] * 20)
    scores = speech(random, [300] * 40, random.normal(-0.8, 0.03, 40))
    scores["surprisal_bits"] += 0.4 * ((scores["person"] % 2 == 0) & (scores["length"] >= 4))
    overall, distant = (
        stats.compare_slopes(stats.measure_slopes(rows), groups, "a", "control")
        for rows in (scores, scores[scores["length"] >= 4])
    )
    assert overall.p_permutation < 0.01 < 0.05 < distant.p_permutation


@pytest.mark.slow
def test_a_single_case_who_says_little_is_not_picked_out_for_that():
    random = np.random.default_rng(4)
    scores = speech(random, [300] * 60, random.normal(-0.6, 0.06, 60)).query("length in (4, 32)")
    allowed, ignored, group = stats.null_single_cases(scores, 30, 300)["rate"]
    assert 0.015 < allowed < 0.085 and group < 0.09 and ignored > 0.25

    scores, groups = speech(random, [30] + [300] * 12, [0.3] + [-0.6] * 12), ["a"] + ["b"] * 12
    found = stats.compare_slopes(stats.measure_slopes(scores), pd.Series(groups), "a", "b")
    assert found.interaction.low > 0


def visits(random, effect=0.0, sizes=(10, 20)):
    """Patients more often do a second, harder task, and their dose changes with it."""
    groups = pd.Series(np.repeat(["a", "control"], sizes)).rename_axis("person")
    second = random.random(len(groups)) < np.where(groups == "a", 0.9, 0.4)
    rows = pd.DataFrame({"person": np.r_[groups.index, groups.index[second]]})
    rows["occasion"], member = rows.groupby("person").cumcount() + 1, rows["person"] < sizes[0]
    rows = rows.assign(task=rows["occasion"] - 1.0, dose=random.normal(size=len(rows)))
    own = random.normal(0, 0.1, len(groups))[rows["person"]] * (1 + member)
    rows["slope"] = effect * member + 0.8 * rows["task"] + 0.1 * rows["dose"] + own
    rows["slope"] += random.normal(0, 0.05, len(rows))
    return groups, rows.assign(member=member).set_index(["person", "occasion"]).sort_index()


def test_occasions_are_a_weighted_regression_with_a_jackknife_over_people():
    groups, rows = visits(np.random.default_rng(5), effect=0.4)
    found = stats.compare_slopes(rows, groups, "a", "control", rows[["task", "dose"]])
    rows["weight"] = 1 / rows.groupby("person")["slope"].transform("size")

    def fit(part):
        return (
            smf.wls("slope ~ member + task + dose", part, weights=part["weight"])
            .fit()
            .params.iloc[1]
        )

    changes = np.array([fit(rows.drop(person)) - fit(rows) for person in groups.index])
    se = np.sqrt((changes**2).sum() * 29 / 30)
    assert found.interaction.value == pytest.approx(fit(rows)) and found.interaction.n == 30
    assert 2.04 < (found.interaction.high - found.interaction.value) / se < 2.27
    assert found.interaction.low > 0


@pytest.mark.slow
def test_another_mix_of_tasks_is_no_difference_between_groups():
    random, p = np.random.default_rng(6), []
    for _ in range(120):
        groups, rows = visits(random)
        tests = (
            stats.compare_slopes(rows, groups, "a", "control", covariates)
            for covariates in (rows[["task", "dose"]], None)
        )
        p.append([test.interaction.p for test in tests])
    modelled, ignored = (np.array(p) < 0.05).mean(axis=0)
    assert modelled < 0.1 and ignored > 0.3


@pytest.mark.slow
@pytest.mark.parametrize("n_occasions", [1, 3])
def test_ratings_find_a_planted_link_and_not_one_through_group_or_number(n_occasions, monkeypatch):
    monkeypatch.setattr("gc.collect", lambda: 0)  # statsmodels calls it in every Holm correction
    random, false, found = np.random.default_rng(7), [], []
    index = pd.MultiIndex.from_product(
        [range(40), range(n_occasions)], names=["person", "occasion"]
    )
    groups = pd.Series(["a", "b"] * 20)
    for _ in range(200):
        traits = random.normal(size=(40, 7)) + 2 * (groups == "a").to_numpy()[:, None]
        table = pd.DataFrame(traits.repeat(n_occasions, axis=0), index).add_prefix("rating ")
        table += random.normal(0, 0.2, table.shape)
        slopes = table.pop("rating 6")
        related = stats.relate_ratings(slopes, table, table[[]], groups)
        false.append(any(r.p < 0.05 for r in related.values()))
        planted = slopes + table["rating 0"]
        found.append(stats.relate_ratings(planted, table[["rating 0"]], table[[]], groups))
    assert np.mean(false) < 0.11
    assert np.mean([each["rating 0"].p < 0.05 for each in found]) > 0.85
    assert (related["rating 0"].n, related["rating 0"].n_tests) == (40, 6)


@pytest.mark.slow
def test_the_interval_of_r_holds_for_skewed_items():
    random = np.random.default_rng(8)
    odds = random.multivariate_normal([-2.5, -2.5], [[5, 4], [4, 5]], 200_000)
    words = pd.DataFrame(1 / (1 + np.exp(-odds)), columns=["x", "y"]).rename_axis("item")
    truth, studies = words.corr().iloc[0, 1], np.arange(24_000).reshape(600, 40)
    found = [stats.correlate(words.iloc[rows].reset_index(), "x", "y", "item") for rows in studies]
    fisher = [abs(np.arctanh(r.value) - np.arctanh(truth)) < 1.96 / 37**0.5 for r in found]
    assert np.mean(fisher) < 0.86 < 0.9 < np.mean([r.low < truth < r.high for r in found]) < 0.98


@pytest.mark.slow
def test_a_task_makes_no_reliability_and_a_short_visit_no_single_case():
    random, groups, p = np.random.default_rng(9), pd.Series(["a"] + ["b"] * 19), []
    for _ in range(25):
        first = speech(random, [300] * 20, [-0.5] * 20).assign(occasion=1)
        second = speech(random, [10] + [300] * 19, [-0.9] * 20).assign(occasion=2, text_id=-1)
        scores = pd.concat([first, second], ignore_index=True).query("length in (4, 8)")
        slopes = stats.measure_slopes(scores, by=["occasion"])
        test = stats.compare_slopes(slopes, groups, "a", "b")
        p.append(test.interaction.p)
    assert np.mean(np.array(p) < 0.05) < 0.17
    task = slopes.index.to_frame()[["occasion"]]
    given_task, plain = (stats.slope_reliability(slopes[2:], None, held) for held in (task, None))
    assert given_task.value < 0.45 < 0.8 < plain.value


def test_curves_from_different_passages_do_not_agree_for_sharing_their_words():
    random, found = np.random.default_rng(10), []
    for effect in [0] * 20 + [1]:
        table = pd.MultiIndex.from_product([range(50), range(15)]).to_frame(
            False, ["text", "place"]
        )
        shared = random.normal(size=len(table)) + effect * np.sin(table["place"])
        table["x"], table["y"] = shared.where(table["text"] < 25), shared.mask(table["text"] < 25)
        found.append(stats.correlate_means(table, "x", "y", "place", "text").low > 0)
    assert sum(found[:-1]) <= 2 and found[-1]
