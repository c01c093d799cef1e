import errno
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from clozecortex import InputError
from clozecortex._io.atomic import replacing, swap_folder, write_files
from clozecortex._io.cache import content_key, load_cached, store_cached


def test_a_failed_write_leaves_the_old_file_and_no_scratch(write):
    path = write("result.csv", "old")
    with pytest.raises(RuntimeError), replacing(path) as scratch:
        scratch.write_text("half")
        raise RuntimeError
    assert path.read_text() == "old"
    assert list(path.parent.iterdir()) == [path]


def test_a_full_disk_replaces_none_of_a_set_of_files(write, monkeypatch):
    first, second = write("a", "old"), write("b", "old")
    write_bytes = Path.write_bytes

    def fill_up(path, content):
        if path.name.startswith(".b"):
            raise OSError(errno.ENOSPC, "No space left on device")
        write_bytes(path, content)

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(InputError, match=r"Cannot write .*b: No space left.*Free some space"):
        write_files({first: "new", second: "new"})
    assert [path.read_text() for path in first.parent.iterdir()] == ["old", "old"]


def test_a_failed_swap_leaves_the_old_folder(write, tmp_path):
    page = write("html/index.html", "old")
    with pytest.raises(OSError):
        swap_folder(tmp_path / "missing", page.parent)
    assert page.read_text() == "old"


def test_keys_tell_content_shape_type_and_settings_apart():
    array = np.zeros(6000)
    changed = array.copy()
    changed[3000] = 1  # where an array's repr has an ellipsis
    others = [(changed,), (array.reshape(2, -1),), (array.astype(int),), (array, 1), (array, "1")]
    assert len({content_key(array), *(content_key(*parts) for parts in others)}) == 6
    assert content_key(array.reshape(2, -1).T) == content_key(np.zeros((3000, 2)))


@pytest.mark.parametrize(
    "damage", [lambda raw: raw[:-200], lambda raw: raw[:400] + b"x" + raw[401:], lambda raw: b""]
)
def test_a_damaged_entry_counts_as_missing(empty_cache, damage):
    store_cached("kind", "abc", np.arange(100.0))
    np.testing.assert_array_equal(load_cached("kind", "abc"), np.arange(100.0))
    (entry,) = empty_cache.rglob("*.npz")
    entry.write_bytes(damage(entry.read_bytes()))
    assert load_cached("kind", "abc") is None


def test_an_unwritable_cache_only_warns(write, monkeypatch):
    monkeypatch.setenv("CLOZECORTEX_CACHE", str(write("a file", "")))
    with pytest.warns(UserWarning, match="CLOZECORTEX_CACHE"):
        store_cached("kind", "abc", np.arange(3))


def test_sigterm_leaves_no_scratch_and_an_abandoned_one_is_removed_later(write, tmp_path):
    code = "import os, pathlib; from clozecortex._io.atomic import replacing\n"
    code += (
        "with replacing(pathlib.Path('a')) as part: part.write_text('x'); os.kill(os.getpid(), {})"
    )
    done = subprocess.run([sys.executable, "-c", code.format(15)], cwd=tmp_path)
    assert done.returncode == -15 and not list(tmp_path.iterdir())

    subprocess.run([sys.executable, "-c", code.format(9)], cwd=tmp_path)
    (left,), mine = list(tmp_path.iterdir()), write(".notes.part", "mine")
    write_files({tmp_path / "b": ""})
    assert left.exists()  # it may be another process's, and in use
    for path in left, mine:
        os.utime(path, (0, 0))
    write_files({tmp_path / "b": ""})
    assert not left.exists() and mine.exists()
