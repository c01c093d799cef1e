"""Fitting voxels to decomposed folds (see _folds.py), a block at a time, on any torch device."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

from clozecortex._io.devices import choose_device, in_batches
from clozecortex.brain._folds import N_FOLDS, PENALTIES, Fold

_CPU_VOXELS, _GPU_VOXELS = 2048, 32_768
# torch has no triangular product, so R is applied in bands of rows that skip most of its zeros.
_BAND_ROWS = 48
# Two penalties' errors this close could swap places in float32.
_NEAR_TIE = 3e-6


def usable_voxels(bold: np.ndarray) -> np.ndarray:
    """Whether each voxel is complete, and varies in every fold."""
    varying = [(fold != fold[0]).any(axis=0) for fold in np.array_split(bold, N_FOLDS)]
    return np.isfinite(bold).all(axis=0) & np.all(varying, axis=0)


def fit_voxels(
    folds: list[Fold],
    bold: np.ndarray,
    device: str = "auto",
    advance: Callable[[float], object] | None = None,
) -> np.ndarray:
    """(3, n_voxels): r, and the shares of folds that chose the weakest and strongest penalty."""
    import torch

    place = choose_device(device)

    def send(array: np.ndarray) -> Any:
        return torch.as_tensor(np.ascontiguousarray(array, np.float32), device=place)

    bands = [_bands(fold, send) for fold in folds]
    found = np.full((3, bold.shape[1]), np.nan)

    def batch(start: int, n_voxels: int) -> int:
        block = bold[:, start : start + n_voxels]
        usable = np.flatnonzero(usable_voxels(block))
        if len(usable):
            # Raw BOLD lies far from zero, which float32 could not bear.
            exact = np.take(block, usable, axis=1).astype(float, copy=False)
            exact -= exact.mean(axis=0)
            exact /= np.abs(exact).max(axis=0)
            quick = send(exact)
            by_fold = [_fit(*pair, exact, quick, send) for pair in zip(folds, bands, strict=True)]
            found[:, start + usable] = np.mean(by_fold, axis=0)
        if advance:
            advance(block.shape[1])
        return start + block.shape[1]

    in_batches(batch, bold.shape[1], _CPU_VOXELS if place.type == "cpu" else _GPU_VOXELS)
    return found


def _bands(fold: Fold, send: Callable[..., Any]) -> list[Any]:
    """Each (n_penalties, n_rows, n_columns), from the band's first column that is not zero."""
    size = fold.roots.shape[1]
    edges = [*range(0, size, _BAND_ROWS), size]
    return [send(fold.roots[:, a:b, a:]) for a, b in pairwise(edges)]


def _fit(
    fold: Fold, bands: list[Any], exact: np.ndarray, quick: Any, send: Callable[..., Any]
) -> np.ndarray:
    train, test = quick[fold.train], quick[fold.test]
    train -= train.mean(dim=0)
    test -= test.mean(dim=0)
    rotated = send(fold.basis.T) @ train
    penalty = _best_penalty(fold, bands, rotated, exact)
    predicted = send(fold.predictor) @ rotated.mul_(send(fold.shrinkage)[:, penalty])
    norms = predicted.square().sum(dim=0).sqrt() * test.square().sum(dim=0).sqrt()
    r = ((predicted * test).sum(dim=0) / norms).cpu().numpy()
    return np.stack([r, penalty == 0, penalty == len(PENALTIES) - 1])


def _best_penalty(fold: Fold, bands: list[Any], rotated: Any, exact: np.ndarray) -> np.ndarray:
    """Each voxel's penalty by leave-one-out: in float32, and near ties again in float64."""
    import torch

    squares = rotated.new_zeros(len(PENALTIES), rotated.shape[1])
    for band in bands:
        product = band.flatten(0, 1) @ rotated[-band.shape[2] :]
        squares += product.square_().unflatten(0, band.shape[:2]).sum(dim=1)
    above = squares.cpu().numpy().astype(float)
    errors = fold.floor[:, None] * rotated.square().sum(dim=0).cpu().numpy() + above
    contends = errors - _NEAR_TIE * above <= (errors + _NEAR_TIE * above).min(axis=0)
    close = np.flatnonzero(contends.sum(axis=0) > 1)

    # In torch too: the threads of two libraries would fight over the cores.
    basis, shrinkage, diagonal = map(torch.as_tensor, (fold.basis, fold.shrinkage, fold.diagonal))
    again = basis.T @ torch.as_tensor(exact[np.ix_(fold.train, close)])
    for index in np.flatnonzero(contends[:, close].any(axis=1)):
        among = contends[index, close]
        residuals = basis @ (shrinkage[:, index, None] * again[:, among]) / diagonal[:, index, None]
        errors[index, close[among]] = residuals.square().sum(dim=0).numpy()
    return np.where(contends, errors, np.inf).argmin(axis=0)
