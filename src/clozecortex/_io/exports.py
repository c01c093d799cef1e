"""What a part of the package exports, as its __init__.pyi lists it.

Each name is imported on first use, so that `import clozecortex` and `clozecortex --help` are quick.
"""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import lazy_loader


def exports(
    part: str, file: str
) -> tuple[Callable[[str], Any], Callable[[], list[str]], list[str]]:
    """The part's __getattr__, __dir__ and __all__. Names under the stub's comment stay private."""
    public, _, _ = Path(f"{file}i").read_text("utf-8").partition("#")
    names = sorted(re.findall(r" as (\w+)", public))
    return lazy_loader.attach_stub(part, file)[0], names.copy, names
