"""What identifies a model as it now is in memory, which a researcher may have changed."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from types import FunctionType, MethodType
from typing import Any

import xxhash

from clozecortex._io.cache import content_key
from clozecortex._io.code import arithmetic, code_key, versions

# transformers takes some of its layers from kernels, where that is installed.
_LIBRARIES = ("torch.", "transformers.", "kernels.")
# The hooks that only note a layer's state.
_OBSERVERS = ("transformers.", "clozecortex.language._tree")


def is_altered(model: Any) -> bool:
    """Whether it runs code that neither torch nor transformers gave it, such as a hook; or is in
    training mode, with its dropout. What such a model computes cannot be known from its weights."""
    from torch.nn.modules import module as everywhere
    from transformers import AttentionInterface

    if everywhere._global_forward_hooks or everywhere._global_forward_pre_hooks:
        return True
    attention = AttentionInterface().get(model.config._attn_implementation)
    if attention and not _home(attention).startswith((*_LIBRARIES, *_OBSERVERS)):
        return True
    return any(
        part.training
        or "forward" in vars(part)
        or not all(_home(code).startswith(_LIBRARIES) for code in _code_of(part))
        or not all(_home(hook).startswith(_OBSERVERS) for hook in _hooks_of(part))
        for part in model.modules()
    )


def observe_last(model: Any) -> None:
    """Let transformers note each layer's state after the researcher's hooks have changed it."""
    for part in model.modules():
        for handle, hook in list(part._forward_hooks.items()):
            if _home(hook).startswith(_OBSERVERS):
                part._forward_hooks.move_to_end(handle)


def state_key(model: Any) -> str:
    """A hash of every weight and setting. It takes about as long as one short forward pass."""
    import torch

    digest, parts = xxhash.xxh3_128(), []
    for name, part in model.named_modules():
        plain = {k: v for k, v in vars(part).items() if isinstance(v, int | float | str | None)}
        parts.append((name, type(part).__name__, _public(plain), list(map(_name, _code_of(part)))))
    buffers = dict(model.named_buffers())
    for name, tensor in chain(model.named_parameters(), buffers.items()):
        # Some rotary embeddings set their frequencies anew in each pass, from the original ones.
        rotary = model.get_submodule(name.rpartition(".")[0]) if name.endswith("inv_freq") else None
        if getattr(rotary, "rope_type", "") in ("longrope", "dynamic") and "original" not in name:
            continue
        digest.update(f"{name}{tensor.dtype}{tensor.shape}".encode())
        digest.update(tensor.detach().cpu().reshape(-1).contiguous().view(torch.uint8).numpy())
    settings = _public(model.config.to_dict()), model.config._attn_implementation
    return content_key(digest.hexdigest(), parts, settings)


def arithmetic_key(model: Any) -> str:
    """The libraries' part in a result: their code, and the precision that torch is set to."""
    import torch

    device = model.device.type
    return content_key(
        code_key(type(model).__module__),
        versions("transformers"),
        arithmetic(),
        torch.is_autocast_enabled(device) and str(torch.get_autocast_dtype(device)),
    )


def _public(settings: dict[str, Any]) -> list[tuple[str, Any]]:
    return sorted(item for item in settings.items() if not item[0].startswith(("_", "name_or")))


def _code_of(part: Any) -> Iterator[Any]:
    yield type(part).forward
    yield from (
        v for v in vars(part).values() if isinstance(v, FunctionType | MethodType | partial)
    )


def _hooks_of(part: Any) -> Iterator[Any]:
    return chain(part._forward_hooks.values(), part._forward_pre_hooks.values())


def _name(code: Any) -> str:
    return f"{_home(code)}.{getattr(code, '__qualname__', '')}"


def _home(code: Any) -> str:
    """The module that a function was written in. Its `__module__` may be copied from another."""
    code = code.func if isinstance(code, partial) else code
    return str(getattr(code, "__globals__", {}).get("__name__") or getattr(code, "__module__", ""))
