import ast
import subprocess
import sys
import zipfile
from importlib import import_module
from pathlib import Path

import clozecortex as cc

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src" / "clozecortex"
LEVELS = [
    ["_io"],
    ["text"],
    ["language", "cloze", "brain", "stats"],
    ["datasets", "plots"],
    ["study"],
]


def imported_parts(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        yield from (name.split(".")[1] for name in names if name.startswith("clozecortex."))


def test_imports_go_only_leftwards():
    level = {part: number for number, parts in enumerate(LEVELS) for part in parts}
    edges = {
        (path.parent.name, other)
        for path in PACKAGE.glob("*/*.py")
        for other in imported_parts(path)
        if other != path.parent.name
    }
    assert ("study", "datasets") in edges
    assert {(a, b) for a, b in edges if level[b] >= level[a]} == {("brain", "language")}


def test_import_and_help_load_nothing_heavy():
    code = (
        "import sys, clozecortex, clozecortex.study._cli;"
        "print(*{'torch', 'nilearn', 'pandas', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def test_every_public_name_resolves():
    assert all(callable(getattr(cc, name)) for name in cc.__all__)
    assert not hasattr(cc, "run_everything")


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


def test_every_public_name_says_what_it_does():
    modules = [import_module(f"clozecortex.{part}") for parts in LEVELS[1:] for part in parts]
    items = [getattr(module, name) for module in modules for name in module.__all__]
    # A dataclass with no docstring is given its signature as one.
    assert not [
        item for item in items if not item.__doc__ or item.__doc__.startswith(f"{item.__name__}(")
    ]
