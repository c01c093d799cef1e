"""Progress bars that reach the terminal under papermill and stay out of the saved notebook."""

import os
import sys
from typing import TextIO

from tqdm import tqdm


def _stream() -> TextIO:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    kernel = getattr(shell, "kernel", None)
    # Someone is watching the notebook itself if its front end can answer input().
    if kernel is None or kernel.get_parent().get("content", {}).get("allow_stdin"):
        return sys.stderr
    # ipykernel redirects descriptor 2 into the notebook, and keeps a copy of the real one.
    terminal = getattr(sys.stderr, "_original_stdstream_copy", None) or 2
    return os.fdopen(terminal, "w", encoding="utf-8", closefd=False)


def announce(message: str) -> None:
    """Tell whoever waits at the terminal, and keep it out of the book."""
    # In one write, since two runs may speak at once.
    print(f"{message}\n", end="", file=_stream(), flush=True)


def progress_bar(description: str, total: int | None, unit: str) -> tqdm:
    """A bar, for use as a context manager, that appears once the work has lasted two seconds."""
    stream = _stream()
    return tqdm(
        desc=description,
        total=total,
        unit=unit,
        unit_scale=(total or 0) >= 1000,
        file=stream,
        leave=False,
        delay=2,
        smoothing=0.05,
        # A log file keeps every redraw.
        mininterval=0.5 if stream.isatty() else 15,
    )
