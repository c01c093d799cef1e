"""Using the cores: a piece of work on each, rather than all of them on every operation.

Threads that share an operation wait for each other at its end. That wastes time whenever one core
is slower or busy, and the threads of torch and of NumPy get in each other's way.
"""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import Any

_TORCH_SETTINGS = ("OMP_NUM_THREADS", "MKL_NUM_THREADS")
_SETTINGS = (*_TORCH_SETTINGS, "OPENBLAS_NUM_THREADS")


def n_threads() -> int:
    """As many as torch is set to, which is how users say what a program may take."""
    import torch

    _keep_to_allowance()
    return torch.get_num_threads()


def may_add_process() -> bool:
    """Not on one core, nor where each process would take all that the user or a job allows."""
    import joblib

    limits = *_SETTINGS, "SLURM_CPUS_PER_TASK"
    return joblib.cpu_count() > 1 and not any(os.environ.get(name) for name in limits)


def side_by_side(work: Callable[[Any], Any], items: Sequence[Any]) -> Iterator[Any]:
    """`work(item)` for each item, in order. Each is done on a single thread, several at once."""
    import torch

    n_workers = min(n_threads(), len(items))
    with one_thread():
        if n_workers <= 1:
            yield from map(work, items)
            return
        pool = ThreadPoolExecutor(n_workers, initializer=torch.set_num_threads, initargs=(1,))
        try:
            yield from pool.map(work, items)
        except Exception:
            pool.shutdown(cancel_futures=True)  # so that the work can be tried again
            raise
        finally:
            pool.shutdown(wait=False, cancel_futures=True)  # Ctrl-C is not kept waiting


@contextmanager
def one_thread() -> Iterator[None]:
    import torch

    # What is at one already is left alone: on a Dask worker, other units are running.
    before = torch.get_num_threads()
    pools = [(pool, pool.num_threads) for pool in _blas() if pool.num_threads > 1]
    setters = [(pool.set_num_threads, number) for pool, number in pools]
    setters += [(torch.set_num_threads, before)] if before > 1 else []
    for set_threads, _ in setters:
        set_threads(1)
    try:
        yield
    finally:
        for set_threads, number in setters:
            set_threads(number)


@cache
def _blas() -> list[Any]:
    import scipy.linalg  # noqa: F401 (only libraries that are loaded are found)
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas").lib_controllers


@cache
def _keep_to_allowance() -> None:
    """Use no more threads than a container's quota or a SLURM job allows, which the libraries do
    not look at. A lower number stays, as does any that the user has set in the environment."""
    import joblib
    import torch

    if any(os.environ.get(name) for name in _TORCH_SETTINGS):
        return
    job = os.environ.get("SLURM_CPUS_PER_TASK", "")
    allowed = min(joblib.cpu_count(), int(job) if job.isdecimal() and int(job) else sys.maxsize)
    if torch.get_num_threads() > allowed:
        torch.set_num_threads(allowed)
    if not os.environ.get("OPENBLAS_NUM_THREADS"):
        for pool in _blas():
            pool.set_num_threads(min(pool.num_threads, allowed))
