"""Fitting voxels to decomposed folds (see _folds.py), a block at a time, on any torch device."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from clozecortex._io.batches import in_batches
from clozecortex._io.devices import choose_device
from clozecortex._io.products import matmul
from clozecortex.brain.ridge._folds import ANCHOR, N_FOLDS, PENALTIES, SHARE, SLACK, Fold
from clozecortex.brain.ridge._narrow import NarrowFold, fit_narrow

_CPU_VOXELS, _GPU_VOXELS, _ROUND_VOXELS = 2048, 32_768, 64
# The likeliest penalties first, so that they rule others out; the anchor before its neighbours.
_ORDER = (5, 6, 4, 7, 8, 9, 3, ANCHOR, 1, 0)
# A bound must miss by this factor, which is far more than float32 could move it.
_MARGIN = 1.0001
# Two penalties' errors this close could swap places in float32.
_NEAR_TIE = 3e-6


def usable_voxels(bold: np.ndarray) -> np.ndarray:
    """Whether each voxel is complete, and varies in every fold."""
    varying = [(fold != fold[0]).any(axis=0) for fold in np.array_split(bold, N_FOLDS)]
    return np.isfinite(bold).all(axis=0) & np.all(varying, axis=0)


def fit_voxels(
    folds: list[Any],
    bold: np.ndarray,
    device: str = "auto",
    advance: Callable[[float], object] | None = None,
) -> np.ndarray:
    """(3, n_voxels): r, and the shares of folds that chose the weakest and strongest penalty."""
    import torch

    place = choose_device(device)

    def send(array: np.ndarray) -> Any:
        return torch.as_tensor(np.ascontiguousarray(array, np.float32), device=place)

    found = np.full((3, bold.shape[1]), np.nan)

    def batch(start: int, stop: int) -> None:
        block = bold[:, start:stop]
        usable = np.flatnonzero(usable_voxels(block))
        if len(usable):
            # Raw BOLD lies far from zero, which float32 could not bear.
            exact = np.take(block, usable, axis=1).astype(float, copy=False)
            exact -= exact.mean(axis=0)
            exact /= np.abs(exact).max(axis=0)
            if isinstance(folds[0], NarrowFold):
                squares = exact**2
                by_fold = [fit_narrow(fold, exact, squares) for fold in folds]
            else:
                quick = send(exact).T.contiguous()
                by_fold = [_fit(fold, exact, quick, send) for fold in folds]
            found[:, start + usable] = np.mean(by_fold, axis=0)

    def finished(start: int, stop: int) -> None:
        if advance:
            advance(stop - start)

    on_cpu = place.type == "cpu"
    size = _CPU_VOXELS if on_cpu else _GPU_VOXELS
    in_batches(batch, np.ones(bold.shape[1]), size, operator.add, on_cpu, finished)
    return found


def _fit(fold: Fold, exact: np.ndarray, quick: Any, send: Callable[..., Any]) -> np.ndarray:
    """`quick` has a row a voxel, so that picking voxels is cheap."""
    import torch

    before, after = np.split(fold.train, [np.searchsorted(fold.train, fold.test[0])])
    train = torch.hstack([quick[:, : len(before)], quick[:, quick.shape[1] - len(after) :]])
    test = quick[:, fold.test[0] : fold.test[-1] + 1]
    test = test - test.mean(dim=1, keepdim=True)
    rotated = matmul(train.sub_(train.mean(dim=1, keepdim=True)), send(fold.basis))
    errors, doubts = _errors(fold, rotated, send)
    penalty = _best_penalty(fold, errors, doubts, exact)
    rotated *= send(fold.shrinkage.T).index_select(0, torch.as_tensor(penalty, device=quick.device))
    predicted = matmul(rotated, send(fold.predictor.T))
    r = (predicted * test).sum(dim=1) / (predicted.norm(dim=1) * test.norm(dim=1))
    return np.stack([r.cpu().numpy(), penalty == 0, penalty == len(PENALTIES) - 1])


def _errors(fold: Fold, rotated: Any, send: Callable[..., Any]) -> tuple[np.ndarray, np.ndarray]:
    """(n_penalties, n_voxels) leave-one-out errors, and how far float32 may have moved each.

    The error is infinite where a bound shows that the penalty cannot be the best.
    """
    import torch

    weights = np.c_[(fold.shrinkage / fold.diagonal.max(axis=0)) ** 2, np.ones(len(fold.shrinkage))]
    *least, total = matmul(rotated.square(), send(weights)).cpu().numpy().astype(float).T
    errors, doubts = np.full((len(least), len(total)), np.inf), np.zeros((len(least), len(total)))
    for index in _ORDER:
        if fold.anchored[index]:
            known = np.where(np.isfinite(errors[ANCHOR]), errors[ANCHOR], least[ANCHOR])
            least[index] = np.maximum(least[index], SHARE * known - SLACK * total)
        open_ = np.flatnonzero(least[index] <= errors.min(axis=0) * _MARGIN)
        if len(open_):
            # oneDNN compiles a product for each new shape, so the count is rounded up with repeats.
            count = len(open_) + -len(open_) % _ROUND_VOXELS
            open_ = np.resize(open_, count) if count < len(total) else np.arange(len(total))
            rows = torch.as_tensor(open_, device=rotated.device)
            some = rotated if len(open_) == len(total) else rotated.index_select(0, rows)
            bands = map(send, fold.roots[index])
            squares = sum(matmul(some[:, -len(band) :], band).square_().sum(1) for band in bands)
            above = torch.as_tensor(squares).cpu().numpy().astype(float)
            errors[index, open_] = fold.floor[index] * total[open_] + above
            doubts[index, open_] = _NEAR_TIE * above
    return errors, doubts


def _best_penalty(
    fold: Fold, errors: np.ndarray, doubts: np.ndarray, exact: np.ndarray
) -> np.ndarray:
    """Each voxel's penalty. Near ties are worked out again in float64."""
    import torch

    contends = errors - doubts <= (errors + doubts).min(axis=0)
    close = np.flatnonzero(contends.sum(axis=0) > 1)
    # In torch too: the threads of two libraries would fight over the cores.
    basis, shrinkage, diagonal = map(torch.as_tensor, (fold.basis, fold.shrinkage, fold.diagonal))
    again = basis.T @ torch.as_tensor(exact[np.ix_(fold.train, close)])
    for index in np.flatnonzero(contends[:, close].any(axis=1)):
        among = contends[index, close]
        residuals = basis @ (shrinkage[:, index, None] * again[:, among]) / diagonal[:, index, None]
        errors[index, close[among]] = residuals.square().sum(dim=0).numpy()
    return np.where(contends, errors, np.inf).argmin(axis=0)
