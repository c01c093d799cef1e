"""Units of work, done in this process or on a Dask cluster.

A unit is a pure function of its arguments. Only the caller reads files and writes the cache, so
workers need neither its data nor a shared disk.
"""

import atexit
import logging
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from clozecortex._io.code import arithmetic, code_key, versions
from clozecortex._io.errors import InputError
from clozecortex._io.progress import announce

Tag = TypeVar("Tag")
_CONNECT_SECONDS, _LOOK_SECONDS = 20, 5
_LIBRARIES = ("numpy", "torch", "transformers")
# torch, a model with its untrained twin, and a unit.
_WORKER_BYTES = 3e9
_clients: dict[str, Any] = {}


def run_units(
    function: Callable[..., Any],
    units: Iterable[tuple[Tag, tuple[Any, ...]]],
    scheduler: str,
    modules: Sequence[str] = (),
) -> Iterator[tuple[Tag, Any]]:
    """Yield (tag, function(*arguments)) for each (tag, arguments), in the order of finishing.

    Units are taken only as workers fall free, so that few are in memory at once. A worker's
    libraries, and its code for `modules`, must be the same as ours, since its results are cached
    as ours.
    """
    if not scheduler:
        yield from ((tag, function(*arguments)) for tag, arguments in units)
        return
    client, running = _client(scheduler), dict[Any, Tag]()
    ours = _setup(modules)
    try:
        for tag, arguments in units:
            future = _submit(client, _on_worker, modules, ours, function, *arguments)
            running[future] = tag
            yield from _finished(client, running, wait=len(running) > n_slots(scheduler))
        while running:
            yield from _finished(client, running, wait=True)
    finally:
        for future in running:
            future.release()


def share(value: Any, scheduler: str) -> Any:
    """An argument that several units have in common, so that it is sent only once."""
    # Unlike scattered data, a task's result is made again if the worker that held it dies.
    return _submit(_client(scheduler), _same, value) if scheduler else value


def n_slots(scheduler: str) -> int:
    """How many units can run at once."""
    if not scheduler:
        return 1
    client = _client(scheduler)
    with _explained(client):
        return max(1, sum(client.nthreads().values()))


def _submit(client: Any, function: Callable[..., Any], *arguments: Any) -> Any:
    with warnings.catch_warnings(), _explained(client):
        warnings.filterwarnings("ignore", "Sending large graph")
        return client.submit(function, *arguments, pure=False)


def _finished(client: Any, running: dict[Any, Tag], wait: bool) -> Iterator[tuple[Tag, Any]]:
    if wait:
        _wait_for_one(client, list(running))
    # Good results first, so that they are stored before another's error is raised.
    for future in sorted((f for f in running if f.done()), key=lambda f: f.status != "finished"):
        with _explained(client):
            result = future.result()
        yield running.pop(future), result


def _wait_for_one(client: Any, futures: list[Any]) -> None:
    import distributed

    had_workers = True
    with client.as_current(), _explained(client):
        while True:
            with suppress(TimeoutError):
                distributed.wait(futures, _LOOK_SECONDS, return_when="FIRST_COMPLETED")
                return
            has_workers = bool(client.nthreads())
            if had_workers and not has_workers:
                announce("The cluster has no workers. The work goes on when one arrives.")
            elif has_workers and not had_workers:
                announce("A worker has arrived, and the work goes on.")
            had_workers = has_workers


@contextmanager
def _explained(client: Any) -> Iterator[None]:
    from distributed import CancelledError, KilledWorker
    from distributed.client import ClosedClientError

    try:
        if client.status != "running":
            raise ConnectionError
        yield
    except (KilledWorker, CancelledError, ClosedClientError, OSError) as error:
        cause = type(error).__name__
        if isinstance(error, KilledWorker):
            cause = f"the worker {error.last_worker.address} died, as others did on the same unit"
        raise InputError(
            f"The cluster failed ({cause}). Check that it is running and that its "
            "workers have the memory, then run again: finished units are kept."
        ) from error


def _same(value: Any) -> Any:
    return value


def _setup(modules: Sequence[str]) -> dict[str, str]:
    """All that a cache's key holds about the process that computes."""
    *_, on_cpu, on_gpu = arithmetic()
    return {
        **dict(zip(_LIBRARIES, versions(*_LIBRARIES), strict=True)),
        "torch's fp32_precision": f"{on_cpu}, {on_gpu}",
        "the key of clozecortex's code": code_key(*modules)[:12],
    }


def _on_worker(
    modules: Sequence[str], wanted: dict[str, str], function: Callable[..., Any], *arguments: Any
) -> Any:
    import torch
    from distributed import get_worker
    from threadpoolctl import threadpool_limits

    where = f"On the worker {get_worker().address}"
    for name, own in _setup(modules).items():
        if own != wanted[name]:
            raise InputError(
                f"{where}, {name} is {own}, and here it is {wanted[name]}. Give the worker the "
                "same Python, libraries and clozecortex, with any edits of yours, and start it "
                "again."
            )
    # A worker runs a unit on each of its threads, so a unit must start no more of its own.
    torch.set_num_threads(1)
    threadpool_limits(1)
    try:
        return function(*arguments)
    except InputError as error:
        raise InputError(f"{where}: {error}") from error
    except Exception as error:
        raise RuntimeError(f"{where}: {type(error).__name__}: {error}") from error


def _client(scheduler: str) -> Any:
    if scheduler not in _clients or _clients[scheduler].status != "running":
        _clients[scheduler] = _connect(scheduler)
    return _clients[scheduler]


def _local_cluster() -> dict[str, Any]:
    from dask.system import CPU_COUNT
    from distributed.system import MEMORY_LIMIT

    return {
        "host": "127.0.0.1",
        "n_workers": max(1, min(CPU_COUNT, int(MEMORY_LIMIT // _WORKER_BYTES))),
        "threads_per_worker": 1,
        # Dask pauses a worker that nears its limit, and a model is never freed.
        "memory_limit": 0,
        "env": {"CLOZECORTEX_DEVICE": "cpu"},  # or all of them would crowd onto one GPU
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},  # its status pages take any port
        "silence_logs": logging.ERROR,
    }


def _connect(scheduler: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError(
            "scheduler needs Dask. Install this package with its extra, as in pip install "
            "'.[cluster]', or leave scheduler empty."
        ) from error
    file = Path(scheduler).expanduser()
    if scheduler == "local":
        where = _local_cluster()
    elif file.is_file():
        where = {"scheduler_file": str(file)}
    elif ":" in scheduler:
        where = {"address": scheduler}
    else:
        raise InputError(
            f"scheduler is '{scheduler}'. Give local, an address such as tcp://node:8786, or the "
            "file that a running scheduler wrote."
        )
    try:
        client = Client(timeout=_CONNECT_SECONDS, set_as_default=False, **where)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {scheduler}. Start it, or correct the address."
        ) from error
    except RuntimeError as error:
        raise InputError(
            "The workers could not start. In a script, put the work under "
            "`if __name__ == '__main__':`."
        ) from error
    atexit.register(client.close)
    return client
