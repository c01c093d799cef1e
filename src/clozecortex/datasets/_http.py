"""Requests that outlast an ordinary network: a busy server, a rate limit, a cut connection."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote, urlsplit

import requests
import tenacity
from requests.adapters import HTTPAdapter
from urllib3 import Retry

from clozecortex._io.atomic import replacing
from clozecortex._io.errors import DownloadError, WriteError
from clozecortex._io.progress import announce

Result = TypeVar("Result")
# To connect, and between pieces of a file. A machine with no network should find out quickly.
_TIMEOUT_SECONDS = (5, 30)
# Most files are tiny, so their time goes on waiting for the server.
_CONNECTIONS = 6
# Waits double from this: half a minute in all for a busy server, unless it names its own time.
_BACKOFF_SECONDS = 0.5
_N_BUSY, _N_BROKEN = 6, 3
_BUSY = (408, 429, 500, 502, 503, 504)
_NOTICEABLE_SECONDS = 10


class _BadTransfer(Exception):
    """The server began to send, and what arrived is not the file."""


class _Retry(Retry):
    def sleep(self, response: Any = None) -> None:
        if response and (seconds := self.get_retry_after(response) or 0) >= _NOTICEABLE_SECONDS:
            announce(f"The server asks for a pause of {seconds:.0f} s.")
        super().sleep(response)


def mirror() -> str:
    return os.environ.get("CLOZECORTEX_MIRROR", "").rstrip("/")


def url_of(path: str, source: str) -> str:
    """Where to get the data folder's `path`: from the mirror if there is one, or from `source`."""
    return f"{mirror()}/{quote(path)}" if mirror() else source


def in_parallel(work: Callable[[Any], Result], items: Iterable[Any]) -> Iterator[Result]:
    """In the order of finishing. An error or Ctrl-C does not wait for the other requests."""
    with ThreadPool(_CONNECTIONS) as pool:  # whose threads, unlike an executor's, may be abandoned
        yield from pool.imap_unordered(work, items)


def headers_of(url: str, name: str) -> Any:
    """What the server says of a file; None if it says that it has no such file."""
    with _explained(url, name), _request("HEAD", url) as answer:
        if answer.status_code in (404, 410):
            return None
        answer.raise_for_status()
        return answer.headers


def download(
    url: str, name: str, target: Path, is_right: Callable[[Path], bool], most: float = float("inf")
) -> Path:
    """Fetch to `target`, which appears only once it is whole and right. `most` is in bytes."""
    attempts = tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(_BadTransfer),
        stop=tenacity.stop_after_attempt(1 + _N_BROKEN),
        wait=tenacity.wait_exponential(_BACKOFF_SECONDS),
        reraise=True,
    )
    try:
        with replacing(target) as scratch, _explained(url, name):
            attempts(_transfer, url, scratch, is_right, most)
    except WriteError as error:
        raise DownloadError(f"Cannot download {name}. {error}") from error
    return target


def _transfer(url: str, path: Path, is_right: Callable[[Path], bool], most: float) -> None:
    """urllib3 tries again until an answer begins. A failure after that is tenacity's."""
    with _request("GET", url) as answer, path.open("wb") as file:
        answer.raise_for_status()
        try:
            for piece in answer.iter_content(1 << 16):
                file.write(piece)
                if file.tell() > most:
                    raise DownloadError(f"{url} is larger than expected.")
        except requests.RequestException as error:
            raise _BadTransfer("the download was cut off") from error
    if not is_right(path):
        raise _BadTransfer("what arrived is damaged (its size or hash is wrong)")


@contextmanager
def _request(method: str, url: str) -> Iterator[requests.Response]:
    retry = _Retry(
        total=None,
        connect=_N_BROKEN,
        read=_N_BROKEN,
        other=_N_BROKEN,
        status=_N_BUSY,
        status_forcelist=_BUSY,
        backoff_factor=_BACKOFF_SECONDS,
        raise_on_status=False,
    )
    with requests.Session() as session:
        if method == "HEAD":  # or the size might be that of the file compressed
            session.headers["Accept-Encoding"] = "identity"
        for scheme in "http://", "https://":
            session.mount(scheme, HTTPAdapter(max_retries=retry))
        with session.request(method, url, timeout=_TIMEOUT_SECONDS, stream=True) as answer:
            yield answer


@contextmanager
def _explained(url: str, name: str) -> Iterator[None]:
    try:
        yield
    except (requests.RequestException, _BadTransfer) as error:
        raise DownloadError(
            f"Cannot download {name} from {urlsplit(url).hostname or url}: {_cause(error)}. Run "
            "again to go on from here, or set CLOZECORTEX_DATA to a folder that holds the file."
        ) from error


def _cause(error: Exception) -> str:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"the server answered {error.response.status_code}"
    if isinstance(error, requests.ConnectionError | requests.Timeout):
        return "the server cannot be reached"
    return str(error)
