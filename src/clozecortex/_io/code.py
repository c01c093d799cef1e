"""A key for the code that computes a result, so that the cache never answers for other code.

It is made from the code as Python has loaded it, and not from the files: a kernel may be running
what a file held an hour ago, and a notebook may have set a constant. Comments do not count.
"""

import re
import sys
from functools import cache, partial
from importlib import import_module
from importlib.metadata import version
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from clozecortex._io.cache import content_key

_OURS = "clozecortex."
# What changes as the package runs, and has no bearing on any result.
_STATE = ("_clients", "_in_use", "_read", "RAISED")
# Locks, loggers and their like: their repr follows their state, which is no part of a result.
_MACHINERY = ("_thread", "threading", "logging")


def code_key(*modules: str) -> str:
    """The functions, classes and constants of these modules, and of ours that they import."""
    waiting, described = set(modules), dict[str, object]()
    while waiting:
        name = waiting.pop()
        module = sys.modules.get(name) or import_module(name)
        described[name] = _members(module, name, waiting)
        waiting -= described.keys()
    return content_key(sorted(described.items()))


@cache
def versions(*libraries: str) -> tuple[str, ...]:
    """Without a build's tag, such as +cpu, which changes no more than another processor does."""
    return tuple(version(library).partition("+")[0] for library in libraries)


def arithmetic() -> tuple[str, ...]:
    """What decides a product's digits: the libraries, and the precision that torch is set to."""
    import torch

    # Each of torch's older switches sets these too. Asking an older one fails once these are set.
    backends = torch.backends.mkldnn, torch.backends.cuda
    return *versions("numpy", "torch"), *(each.matmul.fp32_precision for each in backends)


def _members(owner: object, home: str, imported: set[str]) -> list[tuple[str, object]]:
    return sorted(
        (name, _described(value, home, imported))
        for name, value in list(vars(owner).items())
        if isinstance(value, FunctionType) or not name.startswith("__")
        if name not in _STATE
    )


def _described(value: Any, home: str, imported: set[str]) -> object:
    """The same in every process. Adds to `imported` those of our modules that it refers to."""

    def each(*items: object) -> list[object]:
        return [_described(item, home, imported) for item in items]

    if value is None or isinstance(value, str | bytes | int | float | range | np.generic):
        return repr(value)
    if isinstance(value, tuple | list):
        return each(*value)
    if isinstance(value, set | frozenset):
        return sorted(map(repr, each(*value)))
    if isinstance(value, dict):
        return each(*value.items())
    if hasattr(type(value), "__array__"):  # whose repr would leave out the middle
        return repr(np.asarray(value).tolist())
    if isinstance(value, re.Pattern):
        return value.pattern, value.flags
    if isinstance(value, CodeType):
        imported.update(name for name in value.co_names if name.startswith(_OURS))
        return value.co_code, value.co_exceptiontable, value.co_names, each(*value.co_consts)
    if isinstance(value, property):
        return each(value.fget)
    if isinstance(value, partial):
        return each(value.func, value.args, value.keywords)
    if isinstance(value, ModuleType):
        imported.update([value.__name__] if value.__name__.startswith(_OURS) else [])
        return value.__name__
    if type(value).__module__ in _MACHINERY:
        return type(value).__name__
    origin = str(getattr(value, "__module__", ""))
    name = origin, getattr(value, "__qualname__", None) or re.sub(r" at 0x\w+", "", repr(value))
    if origin not in (home, "__main__"):
        imported.update([origin] if origin.startswith(_OURS) else [])
        return name
    if isinstance(value, type):
        return name, _members(value, home, imported)
    parts = "__code__", "__defaults__", "__kwdefaults__", "__wrapped__", "__dict__"
    return name, each(*(getattr(value, part, None) for part in parts))
