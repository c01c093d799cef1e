"""Does a GPU give the CPU's answers? The model and the data are made up, so nothing is fetched."""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from clozecortex.brain import brain_scores, scan_features
from clozecortex.language import LanguageModel, load_model, score_words

# A long text outgrows the model's window, so that sliding it is checked too.
N_WORDS, N_SWEPT, N_SCANS, N_VOXELS = 1500, 100, 400, 10_000
SHAPE = {"vocab_size": 50_257, "n_embd": 768, "n_layer": 12, "n_head": 12, "n_positions": 1024}
_END = "<|endoftext|>"


class _Job(NamedTuple):
    work: Callable[[LanguageModel], np.ndarray]
    size: int
    unit: str
    tolerance: float


def compare_with_cpu(device: str) -> pd.DataFrame:
    """A row for each kind of work, with its largest difference and its rate in both places."""
    with tempfile.TemporaryDirectory() as folder:
        _save_random_model(folder)
        models = {"CPU": load_model(folder, "cpu"), "device": load_model(folder, device)}
        rows = []
        for name, job in _jobs().items():
            job.work(models["device"])  # which pays for starting the device
            answers, rates = {}, {}
            for place, lm in models.items():
                start = time.perf_counter()
                answers[place] = job.work(lm)
                rates[place] = f"{job.size / (time.perf_counter() - start):,.0f} {job.unit}/s"
            difference = np.abs(answers["device"] - answers["CPU"]).max()
            found = {"work": name, "difference": difference, "allowed": job.tolerance}
            rows.append(found | {"agrees": bool(difference <= job.tolerance)} | rates)
        del models  # Windows cannot remove weights that are open
    return pd.DataFrame(rows)


def _save_random_model(folder: str) -> None:
    import torch
    from tokenizers import Tokenizer, models, pre_tokenizers
    from transformers import GPT2Config, GPT2LMHeadModel, PreTrainedTokenizerFast
    from transformers.utils import logging

    logging.disable_progress_bar()
    names = [_END, *(f"w{number}" for number in range(1, SHAPE["vocab_size"]))]
    tokenizer = Tokenizer(models.WordLevel({name: n for n, name in enumerate(names)}, _END))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    marks = {"bos_token": _END, "eos_token": _END}
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, **marks).save_pretrained(folder)
    torch.manual_seed(0)
    config = GPT2Config.from_dict({**SHAPE, "bos_token_id": 0, "eos_token_id": 0})
    GPT2LMHeadModel(config).save_pretrained(folder)


def _jobs() -> dict[str, _Job]:
    random = np.random.default_rng(0)
    numbers = random.integers(1, SHAPE["vocab_size"], N_WORDS)
    onsets = np.linspace(0, 1.5 * (N_SCANS - 1), N_WORDS)
    words = pd.DataFrame({"word": [f"w{number}" for number in numbers], "onset": onsets})
    features = random.normal(size=(N_SCANS, 100))
    signal = np.roll(features, 3, axis=0) @ random.normal(0, 0.1, (100, N_VOXELS))
    bold = signal + random.normal(size=signal.shape)

    def bits(table: pd.DataFrame, context: str, lm: LanguageModel) -> np.ndarray:
        scores = score_words(table, lm, context, cache=False)
        return scores[["surprisal_bits", "entropy_bits"]].to_numpy()

    def activations(lm: LanguageModel) -> np.ndarray:
        layer = lm.n_layers * 2 // 3
        found = scan_features(words, lm, layer, n_scans=N_SCANS, stride=lm.window // 2, cache=False)
        return np.asarray(found) / np.std(np.asarray(found))

    def mean_r(lm: LanguageModel) -> np.ndarray:
        # Rounding may tip one voxel's near tie between two penalties, so hundreds are averaged.
        r = brain_scores(features, bold, device=str(lm.model.device), cache=False)
        return np.array([part.mean() for part in np.array_split(r, 50)])

    sweep = partial(bits, words[:N_SWEPT], "1-15")
    return {
        "full context (bits)": _Job(partial(bits, words, "full"), N_WORDS, "words", 0.001),
        "1 to 15 words (bits)": _Job(sweep, N_SWEPT, "words", 0.001),
        "activations (SD)": _Job(activations, N_WORDS, "words", 0.001),
        "brain scores (r)": _Job(mean_r, N_VOXELS, "voxels", 0.001),
    }
