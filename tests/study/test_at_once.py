"""An edition whose runs are executed side by side."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import joblib
import psutil
import pytest

from clozecortex._io import threads
from clozecortex.study import _book
from clozecortex.study._editions import Run
from clozecortex.study._queue import runs_side_by_side

# Leaves its process's number, and waits until it is stopped or another run leaves a file.
MEETING = """
import os, pathlib

pathlib.Path(f"{divisor}.part").write_text(str(os.getpid()))
os.rename(f"{divisor}.part", f"{divisor}.pid")
while not (pathlib.Path("go").exists() and len([*pathlib.Path().glob("*.pid")]) == 2):
    time.sleep(0.05)
assert divisor != 3
while pathlib.Path("3.pid").exists():
    time.sleep(0.05)
"""
LIMITS = *threads._SETTINGS, "SLURM_CPUS_PER_TASK"


@pytest.fixture
def building(own_notebook, write, tmp_path):
    """Start a book of two runs in another process, and return it with their kernels."""
    write("study/mine.py", own_notebook.read_text() + MEETING)
    processes = []

    def start(*divisors):
        runs = [f"{{id: r{n}, notebook: mine.py, parameters: {{divisor: {n}}}}}" for n in divisors]
        edition = write("study/mine.yml", f"at_once: 2\nruns: [{', '.join(runs)}]")
        process = subprocess.Popen(
            [sys.executable, "-m", "clozecortex", "book", edition],
            cwd=tmp_path,
            stderr=subprocess.PIPE,
            text=True,
            env={name: value for name, value in os.environ.items() if name not in LIMITS},
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        processes.append(process)
        while len(left := [*tmp_path.glob("study/*.pid")]) < 2:
            assert process.poll() is None
            time.sleep(0.05)
        return process, [psutil.Process(int(path.read_text())) for path in left]

    if joblib.cpu_count() < 2:
        pytest.skip("needs two cores")
    yield start
    for process in processes:
        process.terminate()


@pytest.mark.slow
def test_ctrl_c_ends_both_runs(building, tmp_path):
    process, kernels = building(1, 2)
    process.send_signal(signal.SIGINT)
    said = process.communicate(timeout=30)[1]
    assert process.returncode == 130 and "Stopped." in said and "Traceback" not in said
    assert not any(kernel.is_running() for kernel in kernels)
    assert {path.name for path in tmp_path.glob("_build/runs/mine/*/*")} == {"mine.partial.ipynb"}


@pytest.mark.slow
def test_a_run_that_fails_is_named_and_ends_the_other(building, write):
    process, kernels = building(1, 3)
    assert [kernel.environ()["OPENBLAS_NUM_THREADS"] for kernel in kernels] == ["1", "1"]
    write("study/go", "")
    said = process.communicate(timeout=30)[1]
    assert process.returncode == 1 and "r3/mine.partial.ipynb" in said and "Stopped" not in said
    assert not any(kernel.is_running() for kernel in kernels)


def test_runs_on_the_same_data_keep_their_order_and_never_overlap():
    names = "primock57", "primock57-spliced", "provo", "primock57", "sample", "sample"
    runs = [Run(str(n), Path(), "", {"data": name}) for n, name in enumerate(names)]
    events, samples = [], threading.Barrier(2, timeout=10)

    def execute(run, _):
        events.append((run.id, 1))
        samples.wait() if run.parameters["data"] == "sample" else time.sleep(0.05)
        events.append((run.id, -1))

    runs_side_by_side(execute, runs, 2)
    assert sorted(events) == [(run.id, step) for run in runs for step in (-1, 1)]
    assert [name for name, _ in events if name in "013"] == list("001133")
    assert max(sum(step for _, step in events[:stop]) for stop in range(12)) == 2


@pytest.mark.parametrize("limit", LIMITS)
def test_a_limit_on_the_cores_keeps_to_one_run(limit, cli, own_notebook, write, monkeypatch):
    def run(*_):
        raise SystemExit(7 if threading.current_thread() is threading.main_thread() else 8)

    for name in LIMITS:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(joblib, "cpu_count", lambda: 8)
    monkeypatch.setattr(_book, "run_notebook", run)
    runs = "runs: [{notebook: mine.py}, {id: again, notebook: mine.py}]"
    assert cli("book", write("mine.yml", runs)).exit_code == 7
    assert cli("book", write("mine.yml", f"at_once: 2\n{runs}")).exit_code == 8
    monkeypatch.setenv(limit, "2")
    assert cli("book", "mine.yml").exit_code == 7
    assert "at_once is 0. Give" in cli("book", write("mine.yml", f"at_once: 0\n{runs}")).output
