import tracemalloc

import numpy as np
import pytest
from scipy.stats import pearsonr
from sklearn.linear_model import RidgeCV
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import clozecortex as cc
from clozecortex._io.threads import one_thread
from clozecortex.brain.ridge import _folds, _voxels


def delayed(features):
    return np.hstack([np.r_[np.zeros((d, features.shape[1])), features[:-d]] for d in range(1, 6)])


def fit(design, bold):
    ridge = RidgeCV(np.logspace(-1, 8, 10), alpha_per_target=True)
    return make_pipeline(StandardScaler(), ridge).fit(design, bold)


def by_sklearn(features, bold):
    design = delayed(features)
    scores = [
        pearsonr(fit(design[train], bold[train]).predict(design[test]), bold[test]).statistic
        for train, test in KFold(5).split(design)
    ]
    return np.mean(scores, axis=0)


def planted(n_features, n_voxels=60, n_scans=153, seed=0):
    """Whole-number features far from zero, and raw-looking BOLD from no signal to a strong one."""
    random = np.random.default_rng(seed)
    features = random.poisson(20, (n_scans, n_features))
    signal = delayed(features - 20)[:, n_features : 2 * n_features][:, :3].sum(axis=1)
    noise = random.normal(size=(n_scans, n_voxels))
    return features, 10_000 + np.outer(signal, np.linspace(0, 0.5, n_voxels)) + noise


@pytest.mark.parametrize("n_features", [1, 10, 25, 200])
def test_equals_scikit_learn(n_features):
    features, bold = planted(n_features)
    untouched = bold.copy()
    np.testing.assert_allclose(
        cc.brain_scores(features, bold), by_sklearn(features, bold), atol=1e-3
    )
    np.testing.assert_array_equal(bold, untouched)


def test_finds_a_planted_signal_and_nothing_in_noise():
    features, bold = planted(4, n_scans=400)
    features = features - 20
    assert cc.brain_scores(features, bold)[-10:].min() > 0.9
    noise = np.random.default_rng(1).normal(size=(400, 500))
    assert abs(cc.brain_scores(features, noise).mean()) < 0.01


def test_listeners_share_one_decomposition_and_blocks_change_nothing(monkeypatch):
    features = planted(10)[0]
    listeners = [planted(10, seed=seed)[1] for seed in range(3)]
    alone = [cc.brain_scores(features, bold, cache=False) for bold in listeners]
    calls, eigh = [], np.linalg.eigh
    monkeypatch.setattr(np.linalg, "eigh", lambda matrix: calls.append(1) or eigh(matrix))
    monkeypatch.setattr(_voxels, "_CPU_VOXELS", 7)
    together = cc.brain_scores(features, iter(listeners), cache=False)
    np.testing.assert_allclose(together, alone, atol=1e-5)
    assert len(calls) == 5


@pytest.mark.slow
def test_memory_does_not_grow_with_the_voxels():
    def peak(n_voxels):
        features, bold = planted(2, n_voxels, n_scans=60)
        tracemalloc.start()
        cc.brain_scores(features, bold, cache=False)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    cc.brain_scores(*planted(2, 5_000, n_scans=60), cache=False)  # imports, and times the products
    # Only the results grow: three numbers a voxel, where its BOLD has sixty.
    with one_thread():  # or the peak would turn on how many blocks happen to overlap
        assert peak(50_000) - peak(5_000) < 45_000 * 8 * 6


def test_a_voxel_that_is_constant_or_missing_in_a_fold_has_no_score():
    features, bold = planted(3, n_voxels=4)
    clean = cc.brain_scores(features, bold)
    bold[:, 0], bold[:31, 1], bold[77, 2] = 5, 0, np.nan
    np.testing.assert_allclose(
        cc.brain_scores(features, bold), [*[np.nan] * 3, clean[3]], atol=1e-6
    )


def test_mistakes_are_explained():
    features, bold = planted(3)
    with pytest.raises(cc.InputError, match="transposed"):
        cc.brain_scores(features, bold.T)
    with pytest.raises(cc.InputError, match="in seconds"):
        cc.brain_scores(features, bold, tr=1500)
    with pytest.raises(cc.InputError, match="Trim the recording"):
        cc.brain_scores(features * (np.arange(153) < 100)[:, None], bold)


@pytest.mark.parametrize("n_features", [1, 30, 300])
def test_the_bounds_never_rule_out_the_best_penalty(n_features):
    """With silent scans, whose equal rows make the errors' forms nearly singular."""
    features, bold = planted(n_features, n_voxels=400)
    features[:9] = features[60:70] = 0
    random = np.random.default_rng(2)
    bold[:, :100] = np.cumsum(random.normal(size=(153, 100)), axis=0)
    bold[:, 100:150] = delayed(features) @ random.normal(size=(5 * n_features, 50))
    design = delayed(features)
    r, weakest, strongest = _voxels.fit_voxels(_folds.decompose(design), bold)
    penalties = np.array([fit(design[t], bold[t])[-1].alpha_ for t, _ in KFold(5).split(design)])
    np.testing.assert_allclose(r, by_sklearn(features, bold), atol=1e-3)
    np.testing.assert_allclose(weakest, (penalties == 0.1).mean(axis=0))
    np.testing.assert_allclose(strongest, (penalties == 1e8).mean(axis=0))


def test_a_block_that_runs_out_of_memory_is_halved(monkeypatch):
    features, bold = planted(3)
    expected, fit_block = cc.brain_scores(features, bold, cache=False), _voxels._fit

    def cramped(fold, exact, *rest):
        if exact.shape[1] > 20:
            raise RuntimeError("MPS backend out of memory")
        return fit_block(fold, exact, *rest)

    monkeypatch.setattr(_voxels, "_fit", cramped)
    np.testing.assert_allclose(cc.brain_scores(features, bold, cache=False), expected, atol=1e-5)


@pytest.mark.parametrize("gap", [0, 3])
def test_a_narrow_design_gets_what_the_general_way_gives(gap):
    random = np.random.default_rng(5)
    design = random.poisson(4, (200, 5)).astype(float)[:, [0, 1, 2, 3, 4, 4]]
    bold = 9000 + design[:, :1] * np.linspace(0, 1, 60) ** 3 * 20 + random.normal(size=(200, 60))
    narrow, general = (_folds.decompose(design, gap, may) for may in (True, False))
    assert isinstance(narrow[0], _folds.NarrowFold)
    found = _voxels.fit_voxels(narrow, bold)
    np.testing.assert_allclose(found, _voxels.fit_voxels(general, bold), atol=1e-4)
    assert found[1].any() and found[2].any()
