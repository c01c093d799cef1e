"""The CPU stands in for the device here, so these test the check, and no GPU."""

import pytest
import torch

from clozecortex.study import _device_check


@pytest.fixture(autouse=True)
def small(monkeypatch):
    shape = {"vocab_size": 300, "n_embd": 64, "n_layer": 3, "n_head": 2, "n_positions": 64}
    monkeypatch.setattr(_device_check, "SHAPE", shape)
    monkeypatch.setattr(_device_check, "N_VOXELS", 100)
    monkeypatch.setattr(_device_check, "N_WORDS", 500)


def test_a_device_that_agrees_passes(cli):
    result = cli("check-device", "cpu")
    assert result.exit_code == 0 and result.output.count("True") == 4


def test_a_device_that_rounds_its_weights_fails(cli, monkeypatch):
    load = _device_check.load_model

    def rounding(folder, device):
        lm = load(folder, device)
        if device == "cpu:0":
            for weights in lm.model.parameters():
                weights.data = weights.data.bfloat16().float()
        return lm

    monkeypatch.setattr(_device_check, "load_model", rounding)
    result = cli("check-device", "cpu:0")
    assert result.exit_code == 1 and "CLOZECORTEX_DEVICE=cpu" in result.output


@pytest.mark.skipif(
    torch.cuda.is_available() or torch.backends.mps.is_available(), reason="there is a GPU"
)
def test_without_a_gpu_it_does_not_pass_the_cpu_for_one(cli):
    result = cli("check-device")
    assert result.exit_code == 1 and "no GPU" in result.output
