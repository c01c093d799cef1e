import hashlib
import io
import re
import signal
import socket
import subprocess
import sys
import tarfile
import time

import pytest

from clozecortex import InputError
from clozecortex.datasets import _fetch
from clozecortex.datasets._registry import BROUGHT, DATASETS, RemoteFile, remote_files

CONTENT = b"0123456789" * 50_000


@pytest.fixture
def served(mirror, monkeypatch):
    sha256 = hashlib.sha256(CONTENT).hexdigest()
    file = RemoteFile("toy/a.bin", len(CONTENT), sha256, url="")
    monkeypatch.setattr(_fetch, "remote_files", lambda name: [file])
    (mirror.folder / "toy").mkdir()
    (mirror.folder / file.path).write_bytes(CONTENT)
    return mirror.folder / file.path


def test_a_file_is_downloaded_once_and_again_if_damaged(served, mirror):
    path = _fetch.fetch_dataset("toy")["toy/a.bin"]
    assert _fetch.fetch_dataset("toy")["toy/a.bin"].read_bytes() == CONTENT
    assert len(mirror.requests) == 1
    path.write_bytes(b"damaged")
    assert _fetch.fetch_dataset("toy")["toy/a.bin"].read_bytes() == CONTENT


@pytest.mark.parametrize("cause", ["cut off", "hash is wrong", "answered 404"])
def test_a_failed_download_leaves_nothing_and_can_be_repeated(served, mirror, empty_cache, cause):
    if cause == "cut off":
        mirror.cut_off.add("a.bin")
    elif cause == "hash is wrong":
        served.write_bytes(CONTENT[::-1])
    else:
        served.unlink()
    with pytest.raises(_fetch.DownloadError, match=cause):
        _fetch.fetch_dataset("toy")
    assert not [path for path in empty_cache.rglob("*") if path.is_file()]
    mirror.cut_off.clear()
    served.write_bytes(CONTENT)
    assert _fetch.fetch_dataset("toy")["toy/a.bin"].read_bytes() == CONTENT


def test_the_data_folder_comes_first_and_is_checked(served, mirror, monkeypatch):
    monkeypatch.setenv("CLOZECORTEX_DATA", str(mirror.folder))
    assert _fetch.fetch_dataset("toy") == {"toy/a.bin": served}
    assert not mirror.requests
    served.write_bytes(b"edited")
    with pytest.raises(InputError, match="hash differs"):
        _fetch.fetch_dataset("toy")


def test_a_closed_port_is_explained():
    with pytest.raises(_fetch.DownloadError, match=r"cannot be reached.*CLOZECORTEX_DATA"):
        _fetch.fetch_dataset("provo")


@pytest.mark.parametrize("name", DATASETS)
def test_every_dataset_is_pinned_and_credited(name):
    assert DATASETS[name].licence and DATASETS[name].citation
    assert bool(remote_files(name)) != (name in BROUGHT)
    for file in remote_files(name):
        assert re.fullmatch(r"[0-9a-f]{64}", file.sha256)
        assert re.fullmatch(r"https://.+/[0-9a-f]{40}/.+", file.url)


@pytest.mark.parametrize(
    "troubles", [[429], [503] * 5, ["drop"] * 2, ["cut"] * 2, ["cut", 502, "drop"]]
)
def test_a_passing_trouble_is_outlasted(served, mirror, troubles):
    mirror.troubles["a.bin"] = list(troubles)
    assert _fetch.fetch_dataset("toy")["toy/a.bin"].read_bytes() == CONTENT
    assert mirror.troubles["a.bin"] == []


@pytest.mark.slow
def test_the_server_s_own_pause_is_kept_and_a_lasting_trouble_is_named(served, mirror):
    mirror.troubles["a.bin"] = [503] * 7
    with pytest.raises(_fetch.DownloadError, match="answered 503"):
        _fetch.fetch_dataset("toy")
    mirror.troubles["a.bin"], mirror.retry_after, start = [429], "1", time.monotonic()
    _fetch.fetch_dataset("toy")
    assert time.monotonic() - start >= 1


@pytest.fixture
def repository(mirror, monkeypatch):
    """Twelve files, on a host that has them alone and as an archive; there, one is altered."""
    commit, files = "0" * 40, []
    (raw := mirror.folder / f"some/one/{commit}").mkdir(parents=True)
    (mirror.folder / "toy").symlink_to(raw)
    with tarfile.open(mirror.folder / f"some/one/{commit}.tar.gz", "w:gz") as archive:
        for number in range(12):
            name, content = f"file {number}", b"content %02d" % number
            (raw / name).write_bytes(content)
            url = f"{mirror.url}/some/one/{commit}/file%20{number}"
            files.append(RemoteFile(f"toy/{name}", 10, hashlib.sha256(content).hexdigest(), url))
            member = tarfile.TarInfo(f"one-{commit}/{name}")
            member.size = 10
            archive.addfile(member, io.BytesIO(content.upper() if number == 3 else content))
    monkeypatch.setattr(_fetch, "remote_files", lambda name: files)
    monkeypatch.setattr(_fetch, "_SMALL_REPOSITORIES", ["some/one"])
    monkeypatch.setattr(_fetch, "_ARCHIVE", mirror.url + "/{}/{}.tar.gz")
    monkeypatch.setattr(_fetch, "_RAW_FILE", re.compile(rf"{mirror.url}/(\w+/\w+)/(\w+)/(.+)"))
    return f"{commit}.tar.gz"


@pytest.mark.parametrize(("way", "n_alone"), [("archive", 1), ("refused", 12), ("mirror", 12)])
def test_a_small_repository_comes_as_one_archive(
    repository, mirror, empty_cache, monkeypatch, way, n_alone
):
    if way != "mirror":
        monkeypatch.delenv("CLOZECORTEX_MIRROR")
    mirror.troubles[repository] = [404] * (way == "refused")
    paths = _fetch.fetch_dataset("toy").values()
    assert [path.read_bytes() for path in paths] == [b"content %02d" % n for n in range(12)]
    assert mirror.requests.count(repository) == (way == "archive")
    assert len([name for name in mirror.requests if name.startswith("file")]) == n_alone
    assert {path for path in empty_cache.rglob("*") if path.is_file()} == set(paths)


def test_most_files_of_a_first_build_lie_in_small_repositories():
    names = DATASETS.keys() - {"cabnc", "pieman-shen"}  # which only the full edition takes
    urls = [file.url for name in names for file in remote_files(name)]
    small = [
        url for url in urls if _fetch._RAW_FILE.fullmatch(url)[1] in _fetch._SMALL_REPOSITORIES
    ]
    assert len(small) > 0.75 * len(urls)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.slow
def test_a_fetch_that_is_stopped_ends_at_once_and_leaves_nothing(stop, empty_cache, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("CLOZECORTEX_MIRROR", f"http://127.0.0.1:{silent.getsockname()[1]}")
        command = [sys.executable, "-m", "clozecortex", "fetch", "brown"]
        process = subprocess.Popen(
            command,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        with silent.accept()[0] as connection:
            connection.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 9999\r\n\r\nabc")
            while not list(empty_cache.rglob("*.part")):
                time.sleep(0.02)
            process.send_signal(stop)
            said = process.communicate(timeout=15)[1]
    assert process.returncode == 128 + stop and "Stopped" in said and "Traceback" not in said
    assert not [path for path in empty_cache.rglob("*") if path.is_file()]
