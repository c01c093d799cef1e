import operator
import os
import subprocess
import sys
import threading

import numpy as np
import pytest
import torch
from threadpoolctl import threadpool_info, threadpool_limits

import clozecortex as cc
from clozecortex._io import batches
from clozecortex._io.threads import n_threads, one_thread, side_by_side
from clozecortex.brain.ridge import _voxels
from clozecortex.language import _forward


@pytest.fixture
def two_threads():
    before = n_threads()
    torch.set_num_threads(2)
    with threadpool_limits(2, "blas"):
        yield
    torch.set_num_threads(before)


@pytest.fixture
def apart(monkeypatch, two_threads):
    """The number of batches in each piece of work that was done side by side."""
    counts = []
    monkeypatch.setattr(_forward, "_CPU_TOKENS", 32)
    monkeypatch.setattr(_voxels, "_CPU_VOXELS", 32)
    monkeypatch.setattr(
        batches,
        "side_by_side",
        lambda work, items: counts.append(len(items)) or side_by_side(work, items),
    )
    return counts


def settings():
    blas = {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}
    return {torch.get_num_threads(), *blas}


def test_work_runs_at_once_on_a_thread_each_and_the_settings_come_back(two_threads):
    both = threading.Barrier(2, timeout=30)

    def work(item):
        both.wait()
        return item, settings()

    assert list(side_by_side(work, "ab")) == [("a", {1}), ("b", {1})]
    assert settings() == {2}
    with pytest.raises(ZeroDivisionError):
        list(side_by_side(lambda item: 1 / item, [1, 0, 2]))
    assert settings() == {2}


@pytest.mark.slow
def test_batches_side_by_side_give_what_one_thread_gives(gpt2, story_words, apart):
    random = np.random.default_rng(0)
    features, bold = random.normal(size=(80, 9)), random.normal(size=(80, 200))
    measures = ["surprisal_bits", "entropy_bits"]
    for work, tolerance in [
        (lambda: cc.score_words(story_words[:20], gpt2, "1-4", cache=False)[measures], 1e-3),
        (lambda: cc.brain_scores(features, bold, device="cpu", cache=False), 1e-5),
    ]:
        apart.clear()
        together = work()
        assert max(apart) > 2
        with one_thread():
            np.testing.assert_allclose(together, work(), atol=tolerance)


def test_a_hook_is_called_from_the_user_s_own_thread(gpt2, story_words, apart):
    callers = set()
    with gpt2.model.transformer.h[0].register_forward_hook(
        lambda *_: callers.add(threading.current_thread())
    ):
        cc.score_words(story_words[:20], gpt2, "2", cache=False)
    assert callers == {threading.current_thread()}


def test_after_a_lack_of_memory_every_item_is_done_and_counted_once(two_threads):
    done, counted = set(), []

    def work(start, stop):
        if stop - start > 2 and start > 0:
            raise MemoryError
        done.update(range(start, stop))

    def advance(start, stop):
        counted.extend(range(start, stop))

    batches.in_batches(work, np.ones(64), 8, operator.add, True, advance)
    assert sorted(done) == counted == list(range(64))


def test_another_error_is_not_taken_for_a_lack_of_memory():
    def broken(start, stop):
        raise RuntimeError(f"shapes differ at {stop}")

    with pytest.raises(RuntimeError, match="at 8"):
        batches.in_batches(broken, np.ones(10), 8, operator.add, False, print)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"SLURM_CPUS_PER_TASK": "1"}, [1, 1]),
        ({"LOKY_MAX_CPU_COUNT": "1"}, [1, 1]),  # by which joblib also reports a container's quota
        ({"SLURM_CPUS_PER_TASK": "1", "OMP_NUM_THREADS": "2"}, [2, 2]),
        ({"SLURM_CPUS_PER_TASK": "1", "OPENBLAS_NUM_THREADS": "2"}, [1, 2]),  # not torch's setting
    ],
)
def test_threads_keep_to_a_job_s_allowance_unless_the_user_set_them(variables, expected):
    code = """
import scipy.linalg, threadpoolctl, torch
from clozecortex._io.threads import n_threads
torch.set_num_threads(2), threadpoolctl.threadpool_limits(2)
print(n_threads(), max(pool["num_threads"] for pool in threadpoolctl.threadpool_info()))
"""
    others = {name: value for name, value in os.environ.items() if "_NUM_THREADS" not in name}
    printed = subprocess.check_output([sys.executable, "-c", code], env=others | variables)
    assert list(map(int, printed.split())) == expected
