import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
import torch

from clozecortex import InputError
from clozecortex._io.devices import choose_device, in_batches


@pytest.mark.parametrize(
    ("cuda", "mps", "setting", "expected"),
    [(1, 1, "", "cuda"), (0, 1, "", "mps"), (0, 0, "", "cpu"), (1, 1, "cpu", "cpu")],
)
def test_auto_takes_the_best_device_there_is(monkeypatch, cuda, mps, setting, expected):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: cuda)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: mps)
    monkeypatch.setattr(torch, "empty", lambda _, device: SimpleNamespace(device=device))
    monkeypatch.setenv("CLOZECORTEX_DEVICE", setting)
    assert choose_device("auto") == expected


def test_an_unknown_device_is_explained():
    with pytest.raises(InputError, match="Try 'cpu'"):
        choose_device("abacus")


def test_another_error_is_not_taken_for_a_lack_of_memory():
    def broken(start, size):
        raise RuntimeError(f"shapes differ at {size}")

    with pytest.raises(RuntimeError, match="at 8"):
        in_batches(broken, 10, 8)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"SLURM_CPUS_PER_TASK": "1"}, 1),
        ({"LOKY_MAX_CPU_COUNT": "1"}, 1),  # by which joblib also reports a container's quota
        ({"SLURM_CPUS_PER_TASK": "1", "OMP_NUM_THREADS": "2"}, 2),
    ],
)
def test_threads_keep_to_a_job_s_allowance_unless_the_user_set_them(settings, expected):
    code = """
import torch, threadpoolctl
from clozecortex._io.devices import choose_device
torch.set_num_threads(2), threadpoolctl.threadpool_limits(2)
choose_device("cpu")
print(torch.get_num_threads(), max(pool["num_threads"] for pool in threadpoolctl.threadpool_info()))
"""
    others = {name: value for name, value in os.environ.items() if "_NUM_THREADS" not in name}
    printed = subprocess.check_output([sys.executable, "-c", code], env=others | settings)
    assert list(map(int, printed.split())) == [expected] * 2
