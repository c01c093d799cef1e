"""Executing several of an edition's runs at once."""

from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from threading import Event

from clozecortex.datasets import NEEDS
from clozecortex.study._editions import Run


def runs_side_by_side(
    execute: Callable[[Run, Event], object], runs: Sequence[Run], at_once: int
) -> None:
    """Call `execute` for each run, with an event that is set once any fails or Ctrl-C is pressed.

    Runs that name the same data keep their order and never overlap, since the later one finds much
    of its work in the cache.
    """
    waiting, running, halt = list(runs), dict[Future[object], Run](), Event()
    with ThreadPoolExecutor(at_once) as pool:
        try:
            while waiting or running:
                busy = set(map(_data, running.values()))
                free = [run for run in waiting if _data(run) is None or _data(run) not in busy]
                if free and len(running) < at_once:
                    waiting.remove(free[0])
                    running[pool.submit(execute, free[0], halt)] = free[0]
                    continue
                # On Windows, an endless wait is deaf to Ctrl-C.
                for finished in wait(running, 0.2, FIRST_COMPLETED).done:
                    del running[finished]
                    finished.result()
        finally:
            halt.set()


def _data(run: Run) -> str | None:
    """The dataset that the run's own data comes from. The samples are too small to count."""
    name = str(run.parameters.get("data", run.id))
    return next(iter(NEEDS.get(name, [name])), None)
