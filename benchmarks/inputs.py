"""What the brain benchmarks run on."""

import numpy as np
from scipy.stats import zscore

import clozecortex as cc
from clozecortex import brain, datasets, language


def black(lm: language.LanguageModel, stride: int | None = None) -> tuple[brain.Story, np.ndarray]:
    """The story with its one real listener, and layer 8's features."""
    (story,), _ = datasets.load_stories("black", lm)
    features = cc.scan_features(story.words, lm, n_scans=story.n_scans, stride=stride)
    return story, np.asarray(features)


def simulated_voxels(story: brain.Story, n_scans: int, n_voxels: int, seed: int = 0) -> np.ndarray:
    """The real listener's parcels, repeated, each copy under noise of its own."""
    parcels = zscore(story.listeners[0].load().bold[:n_scans]).astype(np.float32)
    voxels = np.random.default_rng(seed).standard_normal((n_scans, n_voxels), np.float32)
    for start in range(0, n_voxels, parcels.shape[1]):
        voxels[:, start : start + parcels.shape[1]] += parcels[:, : n_voxels - start]
    return voxels
