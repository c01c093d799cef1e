"""Today's engines against those of the first release, on an idle machine and on a busy one."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

import clozecortex as cc
from benchmarks.inputs import black
from benchmarks.report import conditions, table

_RELEASE = "2f3a3df"
_ROOT = Path(__file__).parents[1]
_N_ROUNDS = 5
_ENGINES = {"sweep": "1 to 15 words", "full": "full context", "ridge": "ridge"}
# Does the work that each line of its input names, and prints the seconds that it took.
_WORKER = """
import sys, time
import clozecortex as cc
import numpy as np
from benchmarks.inputs import black, simulated_voxels
from clozecortex import datasets

lm = cc.load_model("gpt2", "cpu")
# Both sides get the same features: their rounding could tip a near tie between two penalties.
story, features = black(lm)[0], np.load(sys.argv[1])
provo, bold = datasets.load_cloze("provo", lm)[0].words, simulated_voxels(story, 500, 20_484)
engines = {
    "sweep": lambda: cc.score_words(provo[:300], lm, "1-15", cache=False)["surprisal_bits"],
    "full": lambda: cc.score_words(provo, lm, cache=False)["surprisal_bits"],
    "ridge": lambda: cc.brain_scores(features[:500], bold, device="cpu", cache=False),
}
print("ready", flush=True)
for line in sys.stdin:
    start = time.perf_counter()
    answers = engines[line.strip()]()
    print(time.perf_counter() - start, *np.asarray(answers), flush=True)
"""


@contextmanager
def _worker(source: Path, features: Path) -> Iterator[subprocess.Popen[str]]:
    # What importing today's package set here must not reach the release.
    settings = {k: v for k, v in os.environ.items() if k not in ("GOMP_SPINCOUNT", "KMP_BLOCKTIME")}
    settings["PYTHONPATH"] = os.pathsep.join([str(source), str(_ROOT)])
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    command = [sys.executable, "-c", _WORKER, features]
    with subprocess.Popen(command, env=settings, text=True, **pipes) as one:
        if not one.stdout.readline():
            raise SystemExit(f"The package in {source} did not start. It may lack a library.")
        yield one


def _ask(worker: subprocess.Popen[str], engine: str) -> np.ndarray:
    print(engine, file=worker.stdin, flush=True)
    return np.array(worker.stdout.readline().split(), float)


def _race(workers: list[subprocess.Popen[str]], engine: str, work: str) -> dict[str, str]:
    rounds = np.array([[_ask(worker, engine) for worker in workers] for _ in range(_N_ROUNDS)])
    ours, released = np.median(rounds[:, :, 0], axis=0)
    return {
        "work": work,
        "today (s)": f"{ours:.3g}",
        "first release (s)": f"{released:.3g}",
        "ratio": f"{released / ours:.2f}×",
        "answers differ by": f"{np.ptp(rounds[0, :, 1:], axis=0).max():.1g} at most",
    }


def measure() -> str:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", _RELEASE, "src"], cwd=_ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as source:
            source.extractall(folder, filter="data")
        np.save(features := Path(folder, "features.npy"), black(cc.load_model("gpt2", "cpu"))[1])
        with (
            _worker(_ROOT / "src", features) as ours,
            _worker(Path(folder, "src"), features) as released,
        ):
            rows = [_race([ours, released], *engine) for engine in _ENGINES.items()]
            with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as other:
                try:
                    rows += [
                        _race([ours, released], name, f"{_ENGINES[name]}, beside a busy process")
                        for name in ("full", "ridge")
                    ]
                finally:
                    other.kill()
    return f"{table(rows)}\n\n{conditions('numpy')}"
