"""Cloze to Cortex: word predictability and brain scores from causal language models."""

import os
import warnings

from clozecortex._io.exports import exports

# In a notebook, importing transformers complains that tqdm cannot draw bars as widgets.
warnings.filterwarnings("ignore", "IProgress not found")

# Otherwise Hugging Face's library contacts its hub even to load a model that is on disk.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

# torch's threads spin as they wait for each other, for long enough to starve those that they wait
# for if another program is running. This is read as torch is imported.
if "OMP_WAIT_POLICY" not in os.environ:
    os.environ.setdefault("GOMP_SPINCOUNT", "2000")
    os.environ.setdefault("KMP_BLOCKTIME", "0")

__getattr__, __dir__, __all__ = exports(__name__, __file__)
