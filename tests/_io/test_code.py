"""The cache never answers for other code."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import clozecortex as cc
from clozecortex._io.code import code_key
from clozecortex.brain.ridge import _brain_scores as _ridge
from clozecortex.brain.ridge import _folds

PACKAGE = Path(cc.__file__).parent
# Prints a brain score by way of the cache, and without it. Its argument runs after the import.
SCORE = """
import sys, numpy as np, clozecortex as cc
x, y = np.random.default_rng(0).normal(size=(2, 60, 3))
cc.brain_scores
exec(sys.argv[1])
print(*(cc.brain_scores(x, y, cache=cache).mean() for cache in (True, False)))
"""


@pytest.mark.slow
def test_an_edit_to_the_source_counts_from_when_it_is_loaded(tmp_path, empty_cache):
    shutil.copytree(PACKAGE, tmp_path / "clozecortex", ignore=shutil.ignore_patterns("*.pyc"))

    def score(meanwhile=""):
        command = [sys.executable, "-B", "-c", SCORE, meanwhile]
        cached, fresh = subprocess.check_output(command, cwd=tmp_path, text=True).split()
        assert cached == fresh
        return cached

    edit = "import pathlib; p = pathlib.Path('clozecortex/brain/ridge/_folds.py');"
    edit += "p.write_text(p.read_text('utf-8').replace('N_FOLDS = 5', 'N_FOLDS = 3'), 'utf-8')"
    # The first process edits the file, but goes on with the five folds that it has loaded.
    assert score(edit) != score()


def test_a_constant_set_in_a_notebook_counts(empty_cache, monkeypatch):
    x, y = np.random.default_rng(0).normal(size=(2, 60, 3))
    five = cc.brain_scores(x, y)
    monkeypatch.setattr(_folds, "N_FOLDS", 3)
    three = cc.brain_scores(x, y)
    assert np.array_equal(three, cc.brain_scores(x, y, cache=False)) and (three != five).all()


@pytest.mark.parametrize(
    ("before", "after", "counts"),
    [
        ("def f(x): return x + 1", "def f(x): return x - 1", True),
        ("def f(x=1): return x", "def f(x=2): return x", True),
        ("def f(x): return [y + 1 for y in x]", "def f(x): return [y + 2 for y in x]", True),
        ("@functools.cache\ndef f(): return 1", "@functools.cache\ndef f(): return 2", True),
        ("class A:\n  def f(self): return 1", "class A:\n  def f(self): return 2", True),
        ("class A:\n  f = property(lambda _: 1)", "class A:\n  f = property(lambda _: 2)", True),
        (
            "f = functools.partial(round, ndigits=1)",
            "f = functools.partial(round, ndigits=2)",
            True,
        ),
        ("LIMITS = {'a': 1}", "LIMITS = {'a': 2}", True),
        ("limit = 1", "limit = 2", True),
        ("weights = [1, 1]", "weights = [1, 0]", True),
        ("PART = slice(1)", "PART = slice(2)", True),
        ("import torch; KIND = torch.float32", "import torch; KIND = torch.float64", True),
        ("LONG = np.eye(99)[50]", "LONG = np.eye(99)[51]", True),
        ("def f(x): return x", "# A comment.\ndef f(x):\n    return x", False),
    ],
)
def test_what_counts_as_other_code(before, after, counts):
    keys, untouched = [], dict(vars(_folds))
    for source in before, after:
        exec(f"import functools\n{source}", vars(_folds))
        keys.append(code_key(_ridge.__name__))
        for name in vars(_folds).keys() - untouched.keys():
            delattr(_folds, name)
    assert (keys[0] != keys[1]) == counts


@pytest.mark.slow
def test_keys_are_the_same_in_every_process_and_after_any_work(gpt2, empty_cache):
    code = """
import clozecortex as cc
from clozecortex._io.code import code_key
from clozecortex.language._model import model_key
lm = cc.load_model('gpt2', 'cpu')
names = 'language._measuring language._guesses brain._score_study datasets._narratives_bold'
names += ' datasets._runs'
keys = lambda: (model_key(lm), *(code_key(f'clozecortex.{name}') for name in names.split()))
first = keys()
cc.score_words('It rained.', lm)
cc.scan_features(cc.score_words('It rained.', lm).assign(onset=[0, 1]), lm, n_scans=2)
print(first == keys(), first)
"""
    printed = [
        subprocess.check_output(
            [sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": n}
        )
        for n in "12"
    ]
    assert printed[0] == printed[1] and printed[0].startswith(b"True")


def test_a_lock_that_is_held_changes_no_key():
    from clozecortex.language import _workers

    free = code_key(_workers.__name__)
    with _workers._LOADING:
        assert code_key(_workers.__name__) == free
