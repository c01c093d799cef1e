"""Cloze to Cortex: word predictability and brain scores from causal language models."""

import os
import warnings
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from clozecortex._io.errors import InputError
    from clozecortex.brain import brain_scores, scan_features
    from clozecortex.cloze import read_cloze
    from clozecortex.language import load_model, score_words
    from clozecortex.text import read_transcript

__all__ = [
    "InputError",
    "brain_scores",
    "load_model",
    "read_cloze",
    "read_transcript",
    "scan_features",
    "score_words",
]

# In a notebook, importing transformers complains that tqdm cannot draw bars as widgets.
warnings.filterwarnings("ignore", "IProgress not found")

# Otherwise Hugging Face's library contacts its hub even to load a model that is on disk.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

# torch's threads spin as they wait for each other, for long enough to starve those that they wait
# for if another program is running. This is read as torch is imported.
if "OMP_WAIT_POLICY" not in os.environ:
    os.environ.setdefault("GOMP_SPINCOUNT", "2000")
    os.environ.setdefault("KMP_BLOCKTIME", "0")

# Imported on first use, so that `import clozecortex` and `clozecortex --help` are quick.
_HOMES = {
    "InputError": "_io.errors",
    "brain_scores": "brain",
    "load_model": "language",
    "read_cloze": "cloze",
    "read_transcript": "text",
    "scan_features": "brain",
    "score_words": "language",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'clozecortex' has no attribute {name!r}")
    return getattr(import_module(f"clozecortex.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
