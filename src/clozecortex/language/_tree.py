"""Reading many windows as one prefix tree.

In a causal model, windows that begin alike have equal states for as long as they agree. So each
distinct prefix is one node, and the model reads the nodes as a single row, with no padding. Only
attention looks across tokens: it lays the windows out again, then returns to the nodes.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

# Their attention is plainly causal. Others may slide a window, or mix tokens in other ways.
_ARCHITECTURES = ("gpt2", "gpt_neox", "llama")
_ATTENTION = "clozecortex_tree"
# Windows whose lengths are within this factor attend in one padded group.
_GROUP_RATIO = 1.3


@dataclass(frozen=True)
class _Pass:
    groups: list[Any]  # each (n_windows, width): the node at each place of its windows
    sources: Any  # for each node, a place that has it, in the groups laid end to end
    layers: Collection[int]
    states: dict[int, Any] = field(default_factory=dict)


class _DeepEnough(Exception):
    """Every layer that was asked for has been reached."""


def shared_lengths(windows: Sequence[np.ndarray]) -> np.ndarray:
    """How many first tokens each window has in common with the one before."""
    lengths = np.zeros(len(windows), int)
    for index in range(1, len(windows)):
        size = min(len(windows[index - 1]), len(windows[index]))
        differs = windows[index - 1][:size] != windows[index][:size]
        lengths[index] = differs.argmax() if differs.any() else size
    return lengths


def read_tree(
    model: Any, windows: Sequence[np.ndarray], layers: Collection[int]
) -> tuple[dict[int, Any], list[np.ndarray]]:
    """Each layer's (n_nodes, n_features) states, and each window's nodes. Sort windows first."""
    import torch

    paths, n_nodes = [np.empty(0, int)], 0
    for window, shared in zip(windows, shared_lengths(windows), strict=True):
        paths.append(
            np.concatenate([paths[-1][:shared], np.arange(len(window) - shared) + n_nodes])
        )
        n_nodes += len(window) - shared
    del paths[0]
    tokens, positions, sources = np.empty((3, n_nodes), np.int64)
    kinds = (np.log([len(path) for path in paths]) / np.log(_GROUP_RATIO)).astype(int)
    groups, place = [], 0
    for members in (np.flatnonzero(kinds == kind).tolist() for kind in np.unique(kinds)):
        groups.append(np.zeros((len(members), max(len(paths[m]) for m in members)), np.int64))
        for row, member in zip(groups[-1], members, strict=True):
            path, columns = paths[member], np.arange(len(paths[member]))
            row[columns] = path
            tokens[path], positions[path], sources[path] = windows[member], columns, place + columns
            place += len(row)

    tensor = partial(torch.as_tensor, device=model.device)
    tree = _Pass([tensor(group) for group in groups], tensor(sources), layers)
    if 0 in layers:
        tree.states[0] = model.get_input_embeddings()(tensor(tokens))
    with suppress(_DeepEnough):
        if max(layers) > 0:
            tree.states[max(layers)] = model.base_model(
                input_ids=tensor(tokens)[None],
                position_ids=tensor(positions)[None],
                # Never read: with four dimensions, it keeps transformers from building its own.
                attention_mask=tensor([[[[True]]]]),
                use_cache=False,
                prefix_tree=tree,
            )[0][0]
    return tree.states, paths


def enable_trees(model: Any) -> bool:
    """Teach a model to read trees, if its kind can. It reads plain batches as before."""
    import torch
    from transformers import AttentionInterface, AttentionMaskInterface

    if model.config.model_type not in _ARCHITECTURES:
        return False
    AttentionInterface.register(_ATTENTION, partial(_attend, AttentionInterface()["sdpa"]))
    AttentionMaskInterface.register(_ATTENTION, AttentionMaskInterface()["sdpa"])
    model.set_attn_implementation(_ATTENTION)
    blocks = next(m for m in model.base_model.children() if isinstance(m, torch.nn.ModuleList))
    for layer, block in list(enumerate(blocks))[1:]:
        block.register_forward_pre_hook(partial(_keep_state, layer), with_kwargs=True)
    return _reads_trees_rightly(model, len(blocks))


def attends_to_trees(model: Any) -> bool:
    """Not once a researcher has chosen another attention, as to see its weights."""
    return bool(model.config._attn_implementation == _ATTENTION)


def _attend(
    attend: Any, module: Any, *tensors: Any, prefix_tree: _Pass | None = None, **options: Any
) -> tuple[Any, None]:
    import torch

    if prefix_tree is None:
        return attend(module, *tensors, **options)
    by_node = [tensor[0].transpose(0, 1) for tensor in tensors[:3]]  # query, key and value
    outputs = []
    for group in prefix_tree.groups:
        by_window = (
            tensor.index_select(0, group.flatten()).unflatten(0, group.shape).transpose(1, 2)
            for tensor in by_node
        )
        outputs.append(attend(module, *by_window, None, **options)[0].flatten(0, 1))
    return torch.cat(outputs).index_select(0, prefix_tree.sources)[None], None


def _keep_state(layer: int, _: Any, inputs: tuple[Any, ...], options: dict[str, Any]) -> None:
    tree = options.get("prefix_tree")
    if tree and layer in tree.layers:
        tree.states[layer] = inputs[0][0]
        if layer == max(tree.layers):
            raise _DeepEnough


def _reads_trees_rightly(model: Any, n_layers: int) -> bool:
    """Trees lean on how transformers calls attention, which a later release might change."""
    import torch

    windows, layers = [np.array([7, 8, 9]), np.array([7, 10, 11, 12])], {1, n_layers}
    with torch.inference_mode():
        ids = torch.as_tensor(windows[1], device=model.device)[None]
        plain = model.base_model(ids, output_hidden_states=True, use_cache=False).hidden_states
        try:
            states, paths = read_tree(model, windows, layers)
            errors = [(states[n][paths[1]] - plain[n][0]).norm() / plain[n].norm() for n in layers]
        except (RuntimeError, TypeError, LookupError, ValueError):
            return False
    return bool(max(errors) < 1e-3)
