from types import SimpleNamespace

import pytest
import torch

from clozecortex import InputError
from clozecortex._io.devices import choose_device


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
