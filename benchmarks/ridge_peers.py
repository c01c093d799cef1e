"""The ridge against scikit-learn and himalaya."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from himalaya.backend import set_backend
from himalaya.kernel_ridge import KernelRidgeCV
from scipy.stats import pearsonr
from sklearn.linear_model import RidgeCV
from sklearn.model_selection import KFold
from sklearn.preprocessing import StandardScaler

import clozecortex as cc
from benchmarks.inputs import black, simulated_voxels
from benchmarks.report import Comparison, compare
from benchmarks.timing import fastest, race
from clozecortex.brain._timing import add_delays
from clozecortex.brain.ridge._folds import PENALTIES


def comparisons() -> Iterator[Comparison]:
    story, features = black(cc.load_model("gpt2", "cpu"))
    features, bold = features[:500], simulated_voxels(story, 500, 20_484)
    design = add_delays(features, range(1, 6)).astype(np.float32)
    set_backend("torch")
    warnings.filterwarnings("ignore", module="himalaya")

    def ours(voxels: np.ndarray) -> np.ndarray:
        return cc.brain_scores(features, voxels, device="cpu", cache=False)

    def himalaya(setting: tuple[int, int]) -> KernelRidgeCV:
        batches = dict(zip(("n_targets_batch", "n_alphas_batch"), setting, strict=True))
        return KernelRidgeCV(PENALTIES, cv=5, fit_intercept=True, solver_params=batches)

    settings = [(voxels, alphas) for voxels in (512, 2048, 8192, len(bold.T)) for alphas in (2, 10)]
    best = fastest(settings, lambda setting: himalaya(setting).fit(design[:400], bold[:400]))
    laps = race([ours, partial(_five_folds, partial(himalaya, best), design)], [bold] * 5)
    work = "ridge: 500 scans, 3,840 features, 20,484 voxels"
    # himalaya has no leave-one-out. Its five inner folds choose other penalties for some voxels.
    yield compare(work, "himalaya", laps, 0.02, np.median, typical=True)
    sklearn = partial(RidgeCV, PENALTIES, alpha_per_target=True)
    laps = race([ours, partial(_five_folds, sklearn, design)], [bold])
    yield compare("the same", "scikit-learn", laps, 1e-3, np.median)


def _five_folds(make: Callable[[], Any], design: np.ndarray, bold: np.ndarray) -> np.ndarray:
    scores = []
    for train, test in KFold(5).split(design):
        scaled = StandardScaler().fit(design[train]).transform(design)
        predicted = np.asarray(make().fit(scaled[train], bold[train]).predict(scaled[test]))
        scores.append(pearsonr(predicted, bold[test]).statistic)
    return np.mean(scores, axis=0)
