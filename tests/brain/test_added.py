"""Added scores, time shifts and the check of the timing."""

from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
import pytest
from himalaya.kernel_ridge import KernelRidge, MultipleKernelRidgeCV
from scipy.stats import pearsonr, ttest_1samp, zscore
from sklearn.linear_model import RidgeCV
from sklearn.model_selection import KFold
from sklearn.preprocessing import StandardScaler

import clozecortex as cc
from clozecortex import brain, datasets, stats
from clozecortex.brain._one_listener import Signals
from clozecortex.brain._recordings import Story, listener_in_memory
from clozecortex.brain._time_shifts import Timing, shifted_scores
from clozecortex.brain._timing import add_delays
from clozecortex.brain.ridge import _banded
from clozecortex.brain.ridge._nested import WEIGHTS
from clozecortex.readers.imaging._regions import Regions

pytestmark = pytest.mark.filterwarnings("ignore:::himalaya")

N_SCANS = 150
RANDOM = np.random.default_rng(0)
WORDS = pd.DataFrame({"word": "a", "onset": np.sort(RANDOM.uniform(0, N_SCANS * 1.5, 500))})
STORY = Story("tale", WORDS, 1.5, N_SCANS, (), Regions(()))
RATE = brain.word_rate(STORY)
# Like a layer: a few things that matter, the word rate, and much that does not.
MEANING = RANDOM.normal(size=(N_SCANS, 4))
LAYER = np.c_[MEANING, zscore(RATE)] @ RANDOM.normal(size=(5, 60)) + RANDOM.normal(
    size=(N_SCANS, 60)
)
FOLLOWS = np.roll(
    zscore(RATE) + MEANING @ RANDOM.normal(0, 0.5, (4, 30)) * (np.arange(30) < 20), 3, 0
)
BOLD = 9000 + FOLLOWS + RANDOM.normal(size=FOLLOWS.shape)
KERNELS = np.stack(
    [z @ z.T / z.shape[1] for z in (zscore(add_delays(x, range(1, 6))) for x in (LAYER, RATE))]
)


def scored(drivers, seed, **options):
    story = datasets.simulate_story(STORY, drivers, seed, **options)
    spaces = {
        "layer": LAYER,
        "rate": RATE,
        "noise": np.random.default_rng(seed).random((N_SCANS, 9)),
    }
    return brain.score_study([story], lambda _: spaces, ceiling=False)


@pytest.mark.parametrize("gap", [0, 3])
@pytest.mark.parametrize("scans_a_column", [1, N_SCANS], ids=["narrow baseline", "wide baseline"])
def test_added_scores_equal_their_definition(gap, scans_a_column, monkeypatch):
    monkeypatch.setattr(_banded, "_SCANS_A_NARROW_COLUMN", scans_a_column)
    folds, bold = np.array_split(np.arange(N_SCANS), 5), BOLD - 9000

    def predict(kernel, test, *others):
        held = np.concatenate([test, *others])
        train = [scan for scan in range(N_SCANS) if np.abs(scan - held).min() > gap]
        model = KernelRidge(kernel="precomputed", fit_intercept=True, solver="eigenvalues")
        return model.fit(kernel[np.ix_(train, train)], bold[train]).predict(
            kernel[np.ix_(test, train)]
        )

    def r_of(weights):
        kernels, found = np.tensordot(weights, KERNELS, 1), []
        for test in folds:
            inner = [fold for fold in folds if fold is not test]
            errors = [
                sum(((predict(k, f, test) - bold[f]) ** 2).sum(0) for f in inner) for k in kernels
            ]
            r = np.array([pearsonr(predict(k, test), bold[test]).statistic for k in kernels])
            found.append(r[np.argmin(errors, axis=0), range(30)])
        return np.mean(found, axis=0)

    expected = r_of([*product([0, *WEIGHTS], WEIGHTS)]) - r_of([*product([0], WEIGHTS)])
    found = brain.added_scores(LAYER, RATE, np.c_[BOLD, np.ones(N_SCANS)], gap=gap)
    np.testing.assert_allclose(found, np.r_[expected, np.nan], atol=2e-3)


def test_added_scores_agree_with_himalaya_s_wider_search():
    expected = np.zeros(30)
    for train, test in KFold(5).split(BOLD):
        for sign, shares in (1, np.r_[0, np.logspace(-3, 3, 13)]), (-1, np.zeros(1)):
            search = {"n_iter": np.c_[shares, np.ones(len(shares))] / (shares[:, None] + 1)}
            search |= {"alphas": np.logspace(-2, 3, 11), "progress_bar": False}
            model = MultipleKernelRidgeCV("precomputed", solver_params=search, cv=4)
            model.fit(KERNELS[:, train][:, :, train], BOLD[train] - BOLD[train].mean(axis=0))
            expected += (
                sign * pearsonr(model.predict(KERNELS[:, test][:, :, train]), BOLD[test])[0] / 5
            )
    found = brain.added_scores(LAYER, RATE, BOLD)
    assert abs(found.mean() - expected.mean()) < 0.01 and np.corrcoef(found, expected)[0, 1] > 0.97
    assert found[:20].mean() > 0.08 and found[20:].mean() < 0.005


def test_the_weights_and_predictions_are_scikit_learn_s():
    design, folds = add_delays(LAYER, range(1, 6)), []
    weights, predictions = brain.fit_weights(LAYER, BOLD)
    for train, test in KFold(5).split(design):
        scaled = StandardScaler().fit(design[train]).transform(design)
        model = RidgeCV(np.logspace(-1, 8, 10), alpha_per_target=True).fit(
            scaled[train], BOLD[train]
        )
        np.testing.assert_allclose(predictions[test], model.predict(scaled[test]), atol=2e-3)
        folds.append(model.coef_.T.reshape(5, 60, 30))
    np.testing.assert_allclose(weights, np.mean(folds, axis=0), atol=1e-5)


def test_shifts_are_scores_of_moved_data():
    story = replace(STORY, listeners=(listener_in_memory("1", BOLD),))
    story = replace(story, regions=Regions(tuple(map(str, range(30)))))
    scores = brain.score_study([story], lambda _: {"layer": LAYER, "rate": RATE})
    expected = [cc.brain_scores(LAYER, np.roll(BOLD, -step, 0)) for step in (0, 45, 75, 105)]
    np.testing.assert_allclose(scores.shifted("layer", n_shifts=3), expected, atol=2e-3)
    true_timing = scores.shifted("layer", "rate", 3).iloc[0]
    np.testing.assert_allclose(true_timing, brain.added_scores(LAYER, RATE, BOLD), atol=2e-3)
    assert scores.distinct_shifts(99) == 99 and scores.distinct_shifts(500) < 125


@pytest.mark.slow
def test_shifts_hold_their_level_where_a_test_over_listeners_does_not():
    by_listeners, by_shifts, best = [], [], []
    timing, scans = Timing(range(1, 6), (), 0), np.arange(N_SCANS)
    for seed in range(30):
        story = datasets.simulate_story(STORY, [], seed)
        heard = [Signals(scans, one.load().bold) for one in story.listeners]
        true, *null = shifted_scores([LAYER], None, heard, 20, timing).mean(axis=2)
        by_listeners.append(ttest_1samp(true, 0).statistic)
        null = np.mean(null, axis=1)
        by_shifts.append((true.mean() - null.mean()) / null.std(ddof=1))
        if seed < 15:
            best.append(shifted_scores([*MEANING.T[:, :, None]], None, heard, 0, timing).mean())
    # With no signal, a sound statistic has an SD of about 1.
    assert 0.7 < np.std(by_shifts) < 1.35 < np.std(by_listeners)
    assert abs(np.mean(best)) < 0.012  # the best of four, if chosen on held-out scans, is higher
    planted = scored([MEANING], 0)
    chosen = stats.against_shifts(planted.shifted(["noise", "layer"], n_shifts=40))
    assert chosen.p < 0.05 and chosen.value == pytest.approx(
        planted.pairs["layer"].mean(), abs=0.01
    )


@pytest.mark.slow
def test_a_layer_adds_to_word_rate_only_where_more_than_that_matters():
    for seed in range(3):
        alone, both = (
            stats.against_shifts(scored(drivers, seed).shifted("layer", "rate", 20))
            for drivers in ([RATE], [RATE, MEANING])
        )
        assert alone.value < 0.005 and both.value > max(*both.null, 0.02)


@pytest.mark.slow
def test_the_timing_check_flags_the_right_listeners():
    for n_late, seconds in (0, 30), (1, 6), (6, 30), (8, -30):
        found = scored([RATE], 1, n_late=n_late, late_seconds=seconds).alignment()
        assert found["aligned"].tolist() == [False] * n_late + [True] * (12 - n_late)
        is_late = np.arange(12) < n_late
        np.testing.assert_allclose(found["lag_seconds"], is_late * seconds, atol=1.5)
    everyone = scored([RATE], 1, n_late=12).alignment()
    assert not everyone["aligned"].any() and (everyone["lag_seconds"] - 30).abs().max() <= 3
    # Listeners who agree with each other, and not with the words.
    assert sum(scored([], seed).alignment()["aligned"].notna().any() for seed in range(20)) <= 3
    weak = scored([RATE], 1, n_late=4, strengths=[0]).alignment()["aligned"]
    assert weak[:4].tolist() == [False] * 4 and weak[4:].isna().all()


def test_realigning_moves_only_those_who_are_out_of_step():
    story = datasets.simulate_story(STORY, [RATE], 1, n_late=3, late_seconds=15)
    before = brain.score_study([story], lambda _: {"rate": RATE}, ceiling=False)
    moved = brain.realigned([story], before.alignment())
    after = brain.score_study(moved, lambda _: {"rate": RATE}, ceiling=False)
    assert after.alignment()["aligned"].all()
    assert after.pairs["n_scans"].tolist() == [N_SCANS - 10] * 3 + [N_SCANS] * 9
    assert (after.pairs["rate"] - before.pairs["rate"])[:3].min() > 0.1
    np.testing.assert_allclose(after.pairs["rate"][3:], before.pairs["rate"][3:])


def test_the_spaces_that_are_chosen_are_named_and_are_the_ones_scored():
    scores = scored([MEANING], 2)
    assert scores.chosen(["noise", "layer", "rate"])["features"].tolist() == ["layer"] * 5
    best, named = (
        scores.shifted(["noise", "layer"], n_shifts=1),
        scores.shifted("layer", n_shifts=1),
    )
    np.testing.assert_allclose(best.loc[0], named.loc[0], atol=1e-5)


def test_scrambling_keeps_each_word_at_its_time(gpt2, story_words):
    words = story_words[:90].assign(onset=np.arange(90) / 2)
    story = replace(STORY, words=words, n_scans=30)
    for layer, same in (0, True), (4, False):
        intact = brain.layer_spaces(story, gpt2, [layer])[f"layer {layer}"]
        # A text's first word has no space before it, and so is another token.
        for scrambled in brain.scrambled_spaces(story, gpt2, layer).values():
            assert (np.isclose(scrambled, intact, atol=1e-4).all(axis=1).sum() >= 28) == same
