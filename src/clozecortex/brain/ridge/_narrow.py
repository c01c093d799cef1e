"""The same ridge as in _folds.py for a design of a few columns, such as word rate.

Only those few directions of Q matter. With the constant among them as U, the share of each that the
fit keeps as d (1 for the constant, and else λ / (λ + α)), z = Uᵀ y, and W = diag(1 - U² d)⁻²:

    sum of squared leave-one-out residuals  =  yᵀ W y  -  2 (d z)ᵀ Uᵀ W y  +  (d z)ᵀ Uᵀ W U (d z)
"""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class NarrowFold:
    test: np.ndarray
    basis: np.ndarray  # U: (n_scans, n_directions), with zeros outside the training scans
    kept: np.ndarray  # d: (n_penalties, n_directions)
    weights: np.ndarray  # the diagonal of W: (n_penalties, n_scans), with zeros likewise
    predictor: np.ndarray  # from d z to the centred prediction: (n_test, n_directions)


def narrow_fold(
    train: np.ndarray,
    test: np.ndarray,
    n_scans: int,
    values: np.ndarray,
    vectors: np.ndarray,
    predictor: np.ndarray,
    penalties: np.ndarray,
) -> NarrowFold:
    """From λ, Q and Z_test Zᵀ Q."""
    real = values > 1e-10 * values.max()
    basis, weights = np.zeros((n_scans, 1 + real.sum())), np.zeros((len(penalties), n_scans))
    basis[train] = np.c_[np.full(len(train), len(train) ** -0.5), vectors[:, real]]
    kept = np.c_[np.ones(len(penalties)), values[real] / (values[real] + penalties[:, None])]
    weights[:, train] = (1 - kept @ basis[train].T ** 2) ** -2
    predictor = np.c_[np.zeros(len(test)), predictor[:, real] / values[real]]
    return NarrowFold(test, basis, kept, weights, predictor)


def fit_narrow(fold: NarrowFold, bold: np.ndarray, squares: np.ndarray) -> np.ndarray:
    """(3, n_voxels): r, and whether the weakest and the strongest penalty was chosen."""
    weighted = fold.weights[:, None] * fold.basis.T  # Uᵀ W, for each penalty
    fitted = fold.kept[:, :, None] * (fold.basis.T @ bold)
    crossed = (weighted.reshape(-1, len(bold)) @ bold).reshape(fitted.shape)
    errors = fold.weights @ squares + (fitted * (weighted @ fold.basis @ fitted - 2 * crossed)).sum(
        1
    )
    penalty = errors.argmin(axis=0)
    predicted = fold.predictor @ fitted[penalty, :, np.arange(len(penalty))].T
    true = bold[fold.test] - bold[fold.test].mean(axis=0)
    r = (predicted * true).sum(axis=0) / np.sqrt((predicted**2).sum(axis=0) * (true**2).sum(axis=0))
    return np.stack([r, penalty == 0, penalty == len(fold.kept) - 1])
