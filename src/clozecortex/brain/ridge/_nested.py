"""Nested cross-validation of a kernel ridge regression, from one inverse.

With each band's Gram matrix K_b scaled to a mean diagonal of 1, and a weight s_b for each, which is
its number of columns over its penalty, let A = I + Σ s_b K_b, and let G be the inverse of A without
the constant direction (which is how the intercept escapes the penalty). If scans H are held out,

    their residuals  =  R y  =  (G_HH)⁻¹ (G y)_H

So one inverse serves the five outer folds, and the four inner folds of each, which are the others.

A band of few columns U, such as word rate, needs no inverse of its own. With the weight s, it takes
R U β off those residuals, where β = (I / s + Uᵀ T U)⁻¹ Uᵀ T y, and T = G − G_·H R is the G of the
training scans.
"""

from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from clozecortex._io.errors import InputError
from clozecortex._io.products import matmul
from clozecortex.brain.ridge._folds import N_FOLDS

# The variance that a band is expected to explain, over that of the noise.
WEIGHTS = (0.02, 0.2, 2.0)
_BLOCK_VOXELS = 1024


class Fit(NamedTuple):
    """(N_FOLDS, n_voxels) each: an outer fold's loss over its inner folds, and its held-out r."""

    loss: np.ndarray
    r: np.ndarray


class _HeldOut(NamedTuple):
    folds: tuple[int, ...]
    rows: Any  # their scans, with the gaps
    to_residuals: Any  # (G_HH)⁻¹, with columns only for the folds' own scans
    narrow_residuals: Any  # (R U)ᵀ, with columns for all the rows
    corrections: list[Any]  # for each weight, the map from Uᵀ T y to R U β


def nested_fits(
    kernel: np.ndarray,
    signals: np.ndarray,
    gap: int,
    by_r: bool = False,
    narrow: np.ndarray | None = None,
) -> list[Fit]:
    """One fit; or with the columns of a `narrow` band, one for each of its WEIGHTS.

    The loss is the squared error or, with `by_r`, the negative of r.
    """
    import torch

    n_scans = len(kernel)
    if not isinstance(gap, int | np.integer) or not 0 <= gap <= n_scans // (2 * N_FOLDS):
        raise InputError(f"gap is {gap}. Give 0 to {n_scans // (2 * N_FOLDS)} scans, half a fold.")
    whole = _inverse(torch.as_tensor(kernel).float() + torch.eye(n_scans))
    sums = whole.sum(dim=0)
    whole -= torch.outer(sums, sums) / sums.sum()
    band = None if narrow is None else torch.as_tensor(narrow).float()
    scans = np.array_split(np.arange(n_scans), N_FOLDS)
    choices = [*combinations(range(N_FOLDS), 2), *combinations(range(N_FOLDS), 1)]
    held_out = [_hold_out(folds, scans, gap, whole, band) for folds in choices]

    loss, r = torch.zeros((2, 1 if band is None else len(WEIGHTS), N_FOLDS, len(signals)))
    for start in range(0, len(signals), _BLOCK_VOXELS):
        voxels = slice(start, start + _BLOCK_VOXELS)
        block = torch.as_tensor(signals[voxels])
        true = block.split([len(own) for own in scans], dim=1)
        centred = [part - part.mean(dim=1, keepdim=True) for part in true]
        solved = matmul(block, whole)
        along_band = None if band is None else solved @ band
        for held in held_out:
            picked = solved.index_select(1, held.rows)
            variants = [matmul(picked, held.to_residuals, recurs=True)]
            if along_band is not None:
                in_training = along_band - picked @ held.narrow_residuals.T
                variants = [variants[0].addmm(in_training, c, alpha=-1) for c in held.corrections]
            for number, residuals in enumerate(variants):
                parts = residuals.split([len(scans[fold]) for fold in held.folds], dim=1)
                if len(held.folds) == 1:
                    r[number, held.folds[0], voxels] = _held_out_r(centred[held.folds[0]], parts[0])
                    continue
                # Each of the two folds is an inner one for the other.
                for outer, inner, part in zip(held.folds[::-1], held.folds, parts, strict=True):
                    own = -_held_out_r(centred[inner], part) if by_r else _mean_square(part)
                    loss[number, outer, voxels] += own
    return list(map(Fit, loss.numpy(), r.numpy()))


def _hold_out(
    folds: tuple[int, ...], scans: list[np.ndarray], gap: int, whole: Any, band: Any
) -> _HeldOut:
    import torch

    is_out = np.zeros(len(whole), bool)
    for fold in folds:
        is_out[max(scans[fold][0] - gap, 0) : scans[fold][-1] + gap + 1] = True
    rows = torch.as_tensor(np.flatnonzero(is_out))
    wanted = np.searchsorted(np.flatnonzero(is_out), np.concatenate([scans[n] for n in folds]))
    inverse = _inverse(whole.index_select(0, rows).index_select(1, rows))
    to_residuals = inverse[:, wanted].contiguous() if gap else inverse
    if band is None:
        return _HeldOut(folds, rows, to_residuals, None, [])
    solved = band.T @ whole
    residuals = solved[:, rows] @ inverse
    in_training = solved @ band - residuals @ solved[:, rows].T
    penalties = [torch.eye(len(solved)) / weight for weight in WEIGHTS]
    corrections = [torch.linalg.solve(in_training + p, residuals[:, wanted]) for p in penalties]
    return _HeldOut(folds, rows, to_residuals, residuals, corrections)


def _mean_square(residuals: Any) -> Any:
    return residuals.norm(dim=1).square_() / residuals.shape[1]


def _held_out_r(centred: Any, residuals: Any) -> Any:
    predicted = centred - residuals
    predicted -= predicted.mean(dim=1, keepdim=True)
    lengths = centred.norm(dim=1) * predicted.norm(dim=1)
    return predicted.mul_(centred).sum(dim=1) / lengths


def _inverse(matrix: Any) -> Any:
    import torch

    # It is symmetric, and its transpose lies by rows, which are the quicker to pick.
    return torch.cholesky_inverse(torch.linalg.cholesky(matrix)).mT
