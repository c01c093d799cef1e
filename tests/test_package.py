import ast
import dataclasses
import doctest
import inspect
import re
import subprocess
import sys
import zipfile
from importlib import import_module
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import clozecortex as cc

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src" / "clozecortex"
LEVELS = [
    ["_io"],
    ["text"],
    ["readers"],
    ["language", "cloze", "brain", "stats"],
    ["datasets", "plots"],
    ["report"],
    ["study"],
]


def imported_names(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        yield from (name.split(".")[1:] for name in names if name.startswith("clozecortex."))


def imports_between_parts():
    for path in PACKAGE.glob("*/**/*.py"):
        part = path.relative_to(PACKAGE).parts[0]
        yield from ((part, path, name) for name in imported_names(path) if name[0] != part)


def test_imports_go_only_leftwards():
    level = {part: number for number, parts in enumerate(LEVELS) for part in parts}
    upward = {
        (part, path.name if part == "text" else "", other)
        for part, path, (other, *_) in imports_between_parts()
        if level[other] >= level[part]
    }
    # That file of text only gives read_transcript the address that it has in the manual.
    assert upward == {("brain", "", "language"), ("text", "_transcripts.py", "readers")}


def test_a_part_uses_another_only_through_what_that_exports():
    used = [name for _, _, name in imports_between_parts() if name[0] != "_io"]
    assert ["readers", "read_table"] in used
    assert [name for name in used if any(step.startswith("_") for step in name)] == []


def test_no_analysis_opens_a_file_of_the_user_s():
    opening = re.compile(r"\b(?:read_(?:table|csv|excel)|Source|nibabel\.load|np\.load)\(")
    files = [path for part in LEVELS[3] for path in (PACKAGE / part).rglob("*.py")]
    assert len(files) > 40 and [path for path in files if opening.search(path.read_text())] == []


def test_import_and_help_load_nothing_heavy():
    code = (
        "import sys, clozecortex, clozecortex.study._cli;"
        "print(*{'torch', 'nilearn', 'pandas', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def test_every_public_name_resolves():
    assert all(callable(getattr(cc, name)) for name in cc.__all__)
    assert not hasattr(cc, "run_everything")


@pytest.mark.slow
def test_the_wheel_carries_the_study(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    code = "import sys; sys.path.insert(0, 'site'); from clozecortex.study._cli import main; main()"
    (tmp_path / "site/clozecortex/_study/book/from-the-wheel.md").write_text("# Mark")
    subprocess.run([sys.executable, "-c", code, "init", "copy"], cwd=tmp_path, check=True)

    expected = [*ROOT.glob("notebooks/*.py"), *ROOT.glob("book/**/*.*"), *ROOT.glob("_*.yml")]
    for path in expected:
        assert (tmp_path / "copy" / path.relative_to(ROOT)).read_bytes() == path.read_bytes()
    assert (tmp_path / "copy/book/from-the-wheel.md").exists()
    assert (tmp_path / "copy/notebooks/brain_scores.ipynb").exists()
    assert (tmp_path / "site/clozecortex/datasets/files.tsv").exists()
    assert (tmp_path / "site/clozecortex/datasets/samples/story.txt").exists()


PARTS = {part: import_module(f"clozecortex.{part}") for parts in LEVELS[1:-1] for part in parts}


def public():
    """Each public function and class, and the methods of each class."""
    for item in (getattr(module, name) for module in PARTS.values() for name in module.__all__):
        members = vars(item).items() if inspect.isclass(item) else []
        methods = [m for name, m in members if inspect.isfunction(m) and not name.startswith("_")]
        yield from (each for each in [item, *methods] if ":meta private:" not in each.__doc__)


@pytest.mark.parametrize("item", public(), ids=lambda item: item.__qualname__)
def test_a_public_name_describes_every_argument_and_what_it_returns(item):
    text, signature = inspect.getdoc(item), inspect.signature(item)
    headers = re.findall(r"(?m)^\**([\w, ]+) : ", text)
    described = {name for header in headers for name in header.split(", ")}
    arguments = {name for name in signature.parameters if name != "self" and name[0] != "_"}
    assert arguments <= described
    if arguments and inspect.isfunction(item) and signature.return_annotation is not None:
        assert re.search(r"(?m)^(Returns|Yields)\n-+$", text)


def test_every_type_that_a_public_function_returns_is_public():
    known = set(public())
    hints = [inspect.signature(item).return_annotation for item in known]
    hints += [
        f.type
        for item in known
        if dataclasses.is_dataclass(item)
        for f in dataclasses.fields(item)
        if f.repr
    ]
    named = set(re.findall(r"clozecortex\.[\w.]+\.(\w+)", " ".join(map(repr, hints))))
    assert "Estimate" in named and named <= {item.__name__ for item in known}


@pytest.mark.slow
def test_the_docstrings_examples_run(gpt2, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runner, names = doctest.DocTestRunner(), {"cc": cc, "np": np, "pd": pd, "lm": gpt2, **PARTS}
    for item in public():
        runner.run(
            doctest.DocTestParser().get_doctest(
                inspect.getdoc(item), {**names}, item.__name__, None, 0
            )
        )
    assert runner.tries > 30 and not runner.failures
    assert all(">>>" in getattr(cc, name).__doc__ for name in cc.__all__ if name != "InputError")
