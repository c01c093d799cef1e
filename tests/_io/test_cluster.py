"""On a real cluster of two worker processes, on loopback."""

import json
import os
import subprocess
import sys
import time
from dataclasses import replace

import distributed
import numpy as np
import pandas as pd
import psutil
import pytest
import torch
import transformers

import clozecortex as cc
from clozecortex import brain, datasets, language
from clozecortex._io import cluster as units
from clozecortex._io.code import versions
from clozecortex.datasets._registry import SAMPLES

pytestmark = pytest.mark.slow

# Scores a text in many small units, and says how many it had to compute.
DRIVER = """
import sys, clozecortex as cc
from clozecortex.language import _measuring
from clozecortex.language import _units
model, story, scheduler, out = sys.argv[1:]
_units.UNIT_TOKENS = 600
stored, store = [], _measuring.store_cached
_measuring.store_cached = lambda *entry: stored.append(store(*entry))
lm = cc.load_model(model, scheduler=scheduler)
cc.score_words(cc.read_transcript(story), lm, "1-10").to_csv(out)
print(len(stored))
"""


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 2}
    with (
        distributed.LocalCluster(n_workers=2, **options) as running,
        distributed.Client(running, set_as_default=False) as client,
    ):
        yield client
        units._client(running.scheduler_address).close()


@pytest.fixture(scope="module")
def model(gpt2, tmp_path_factory):
    torch.manual_seed(0)
    folder, config = tmp_path_factory.mktemp("small"), {"n_embd": 32, "n_layer": 2, "n_head": 2}
    transformers.GPT2LMHeadModel(transformers.GPT2Config(**config)).save_pretrained(folder)
    gpt2.tokenizer.save_pretrained(folder)
    return folder


@pytest.fixture
def driver(model, tmp_path):
    started = []

    def start(scheduler, cache, out):
        command = [sys.executable, "-c", DRIVER, model, SAMPLES / "story.txt", scheduler, out]
        settings = {**os.environ, "CLOZECORTEX_CACHE": str(tmp_path / cache)}
        started.append(
            subprocess.Popen(command, cwd=tmp_path, env=settings, stdout=subprocess.PIPE)
        )
        return started[-1]

    yield start
    for process in started:
        process.kill()


def n_stored(cache):
    return len(list(cache.glob("computed/scores/*/*.npz")))


def wait_until(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def n_computed(process):
    output = process.communicate(timeout=300)[0]
    assert process.returncode == 0
    return int(output)


def test_a_cluster_gives_the_same_library_features_and_brain_scores(
    cluster, model, tmp_path, monkeypatch
):
    found, address = [], cluster.scheduler.address
    for scheduler in "", address:
        monkeypatch.setenv("CLOZECORTEX_CACHE", str(tmp_path / f"cache{len(found)}"))
        lm = cc.load_model(model, scheduler=scheduler)
        corpus = datasets.load_corpus("sample")[0]
        language.write_library(tmp_path / "library", corpus, lm, "2,full", max_words=50)
        stories = datasets.load_stories("sample", lm, subjects=["simulated 1", "simulated 2"])[0]

        def spaces(story, lm=lm):
            return brain.baseline_spaces(story, language.untrained(lm, 3), 1)

        scores = brain.score_study(stories, spaces, scheduler=scheduler)
        found.append([pd.read_parquet(tmp_path / "library"), scores.pairs, scores.fits])
    for here, there in zip(*found, strict=True):
        pd.testing.assert_frame_equal(here, there, rtol=1e-5, atol=1e-6)

    def loads():
        from clozecortex.language._workers import _loaded

        return _loaded.cache_info().misses

    assert 1 <= max(cluster.run(loads).values()) <= 2  # the model, and its untrained twin


def test_a_unit_starts_no_threads_of_its_own(cluster):
    def widen():
        from threadpoolctl import threadpool_limits

        threadpool_limits(2)
        torch.set_num_threads(2)

    def threads():
        from threadpoolctl import threadpool_info

        return max(torch.get_num_threads(), *(pool["num_threads"] for pool in threadpool_info()))

    cluster.run(widen)
    done = units.run_units(threads, [(n, ()) for n in range(8)], cluster.scheduler.address)
    assert dict(done) == dict.fromkeys(range(8), 1)


def test_a_model_that_was_changed_in_memory_is_not_swapped_for_the_saved_one(cluster, model):
    lm = cc.load_model(model, scheduler=cluster.scheduler.address)
    with torch.no_grad():
        lm.model.transformer.wte.weight[5, 7] += 1e-4
    with pytest.raises(cc.InputError, match="differs from this one"):
        cc.score_words("It rained.", lm)
    assert np.isfinite(cc.score_words("It rained.", replace(lm, scheduler=""))["probability"]).all()


def test_a_hook_or_edited_code_is_not_swapped_for_a_worker_s_own(cluster, model, monkeypatch):
    lm = cc.load_model(model, scheduler=cluster.scheduler.address)
    hook = lm.model.lm_head.register_forward_hook(lambda *given: given[2] * 2)
    with hook, pytest.raises(cc.InputError, match="differs from this one"):
        cc.score_words("It rained.", lm)
    monkeypatch.setattr("clozecortex.language._next_token._LEAST_LOGIT", -1)
    with pytest.raises(
        cc.InputError, match=r"On the worker tcp://\S+ the key of clozecortex's code"
    ):
        cc.score_words("It rained.", lm)


def test_killing_a_worker_and_the_driver_costs_only_the_units_in_flight(cluster, driver, tmp_path):
    address, cache = cluster.scheduler.address, tmp_path / "cache"
    # Meanwhile, two runs without a cluster share another cache.
    rivals = [driver("", "shared", f"{name}.csv") for name in "ab"]
    first, victim = driver(address, "cache", "first.csv"), min(cluster.run(os.getpid).values())
    wait_until(lambda: n_stored(cache) >= 2)
    psutil.Process(victim).kill()
    after_worker = n_stored(cache)
    wait_until(lambda: n_stored(cache) >= after_worker + 6)
    first.kill()
    first.wait()
    kept = n_stored(cache)

    second, victim = driver(address, "cache", "second.csv"), max(cluster.run(os.getpid).values())
    wait_until(lambda: n_stored(cache) > kept)
    psutil.Process(victim).kill()
    assert n_computed(second) == n_stored(cache) - kept > 5
    assert sum(map(n_computed, rivals)) >= n_stored(tmp_path / "shared") == n_stored(cache)
    assert not (tmp_path / "first.csv").exists()
    assert (tmp_path / "a.csv").read_text() == (tmp_path / "b.csv").read_text()
    resumed, alone = (pd.read_csv(tmp_path / name) for name in ("second.csv", "a.csv"))
    pd.testing.assert_frame_equal(resumed, alone, rtol=1e-5)


def test_a_scheduler_is_found_by_its_file_and_a_wrong_one_is_explained(cluster, write, monkeypatch):
    file = write("scheduler.json", json.dumps({"address": cluster.scheduler.address}))
    assert list(units.run_units(abs, [("x", (-1,))], str(file))) == [("x", 1)]
    units._client(str(file)).close()
    with pytest.raises(cc.InputError, match="Give local"):
        units.n_slots("slurm")
    monkeypatch.setattr(units, "_CONNECT_SECONDS", 1)
    with pytest.raises(cc.InputError, match="No Dask scheduler answers"):
        units.n_slots(os.environ["CLOZECORTEX_MIRROR"].replace("http", "tcp"))


def test_the_default_needs_no_dask(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert list(units.run_units(abs, [("x", (-1,))], "")) == [("x", 1)]
    with pytest.raises(cc.InputError, match="needs Dask"):
        units.n_slots("local")


def test_a_local_cluster_starts_and_its_end_is_explained():
    ((_, worker),) = units.run_units(os.getpid, [(0, ())], "local")
    assert worker != os.getpid()
    work = units.run_units(time.sleep, [(0, (0,)), (1, (5,))], "local")
    next(work)
    units._client("local").close()
    with pytest.raises(cc.InputError, match="finished units are kept"):
        next(work)


def test_a_worker_with_another_library_or_precision_is_refused(
    cluster, model, monkeypatch, request
):
    lm = cc.load_model(model, scheduler=cluster.scheduler.address)
    with monkeypatch.context() as patch:
        patch.setattr(units, "versions", lambda *names: (*versions(*names)[:2], "5.99.0"))
        with pytest.raises(cc.InputError, match=r"transformers is 5\.\d+.*here it is 5\.99"):
            cc.score_words("It snowed.", lm)
    request.addfinalizer(lambda: setattr(torch.backends.mkldnn.matmul, "fp32_precision", "none"))
    torch.backends.mkldnn.matmul.fp32_precision = "bf16"
    with pytest.raises(cc.InputError, match="fp32_precision is none"):
        cc.score_words("It snowed.", lm)


def test_an_error_names_its_worker(cluster):
    with pytest.raises(RuntimeError, match=r"On the worker tcp://\S+ ZeroDivisionError"):
        list(units.run_units(divmod, [(0, (1, 0))], cluster.scheduler.address))


def test_threads_do_not_share_a_model_that_changes_as_it_runs(
    gpt2, story_words, tmp_path, monkeypatch
):
    torch.manual_seed(0)
    short = {"original_max_position_embeddings": 7}
    factors = {"short_factor": [1.0] * 4, "long_factor": [9.0] * 4, "factor": 8.0}
    sizes = {
        "hidden_size": 16,
        "intermediate_size": 16,
        "num_hidden_layers": 2,
        "num_attention_heads": 2,
    }
    config = transformers.Phi3Config(
        vocab_size=len(gpt2.tokenizer),
        max_position_embeddings=56,
        rope_parameters={"rope_type": "longrope", "rope_theta": 1e4, **factors, **short},
        initializer_range=0.5,
        pad_token_id=0,
        **short,
        **sizes,
    )
    transformers.Phi3ForCausalLM(config).save_pretrained(tmp_path)
    gpt2.tokenizer.save_pretrained(tmp_path)
    monkeypatch.setattr("clozecortex.language._units.UNIT_TOKENS", 60)
    options = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "processes": False,
        "protocol": "tcp",
    }
    with distributed.LocalCluster(n_workers=1, threads_per_worker=4, **options) as threaded:
        here, there = (
            cc.score_words(
                story_words[:150],
                cc.load_model(tmp_path, scheduler=scheduler),
                "3,12",
                cache=False,
                batch_size=1,
            )
            for scheduler in ("", threaded.scheduler_address)
        )
        units._client(threaded.scheduler_address).close()
    np.testing.assert_allclose(there["surprisal_bits"], here["surprisal_bits"], atol=1e-3)


def test_a_cluster_with_no_worker_says_so_and_goes_on_when_one_comes(monkeypatch):
    said = []
    options = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "processes": False,
        "protocol": "tcp",
    }
    with distributed.LocalCluster(n_workers=0, threads_per_worker=2, **options) as empty:
        monkeypatch.setattr(units, "_LOOK_SECONDS", 0.05)
        monkeypatch.setattr(units, "announce", lambda text: said.append(text) or empty.scale(1))
        assert dict(units.run_units(abs, [("a", (-1,))], empty.scheduler_address)) == {"a": 1}
        units._client(empty.scheduler_address).close()
    assert said[0].startswith("The cluster has no workers")
