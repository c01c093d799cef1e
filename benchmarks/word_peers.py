"""Word scores against minicons, and the trigram against NLTK."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

import numpy as np
import pandas as pd
from minicons.scorer import IncrementalLMScorer
from nltk.lm import KneserNeyInterpolated
from nltk.lm.preprocessing import padded_everygram_pipeline

import clozecortex as cc
from benchmarks.report import Comparison, compare
from benchmarks.timing import fastest, race
from clozecortex import datasets, language
from clozecortex.language._precision import PRECISIONS, _is_fast
from clozecortex.text._spelling import bare, straighten

_BATCH_TOKENS = (1024, 128, 256, 512, 2048)
_BITS = 0.002
_ROUGH_BITS = 0.1  # the most that a lower precision may be off, on average
_LONGEST = 15


def comparisons() -> Iterator[Comparison]:
    lm, peer = cc.load_model("gpt2", "cpu"), _tuned_minicons()
    yield _provo(lm, peer)
    yield _two_words(lm, peer)
    yield from _sweep(lm, peer)
    yield _trigram()


def _tuned_minicons() -> IncrementalLMScorer:
    """With the fused GELU and no key-value cache, as we have. Neither is its default."""
    from transformers import AutoModelForCausalLM

    fused = {"activation_function": "gelu_pytorch_tanh", "use_cache": False}
    model = AutoModelForCausalLM.from_pretrained("gpt2", **fused).eval()
    return IncrementalLMScorer(model, "cpu", tokenizer="gpt2")


def _token_bits(peer: IncrementalLMScorer, texts: Sequence[str], n_tokens: int) -> list[np.ndarray]:
    """Each text's surprisal by token. Equal texts are scored once, and like lengths together."""
    distinct = list(dict.fromkeys(texts))
    sizes = dict(zip(distinct, map(len, peer.tokenizer(distinct)["input_ids"]), strict=True))
    waiting, found = sorted(distinct, key=sizes.__getitem__), {}
    while waiting:
        count = max(1, n_tokens // (sizes[waiting[-1]] + 1))
        batch, waiting = waiting[-count:], waiting[:-count]
        prepared = peer.prepare_text(batch, bos_token=True)
        scores = peer.compute_stats(prepared, base_two=True, return_tensors=True)
        found |= {text: -bits.numpy() for text, bits in zip(batch, scores, strict=True)}
    return [found[text] for text in texts]


def _spelt(peer: IncrementalLMScorer, words: pd.DataFrame) -> tuple[list[str], np.ndarray]:
    """A text's words, each but the first behind a space, and where their tokens start."""
    spaced = [" " * bool(i) + straighten(word) for i, word in enumerate(words["word"])]
    return spaced, np.cumsum([0, *map(len, peer.tokenizer(spaced)["input_ids"])])


def _by_window(
    peer: IncrementalLMScorer, lengths: Sequence[int], n_tokens: int, words: pd.DataFrame
) -> np.ndarray:
    """The usual way: a string for each word and length."""
    texts, sizes = [], []
    for _, text in words.groupby("text_id", sort=False):
        spaced, edges = _spelt(peer, text)
        for word in np.flatnonzero(text["wanted"]):
            texts += ["".join(spaced[max(0, word - k) : word + 1]) for k in lengths]
            sizes += [edges[word + 1] - edges[word]] * len(lengths)
    scored = zip(_token_bits(peer, texts, n_tokens), sizes, strict=True)
    return np.array([bits[-size:].sum() for bits, size in scored])


def _by_start(peer: IncrementalLMScorer, n_tokens: int, words: pd.DataFrame) -> np.ndarray:
    """Our own trick, done with minicons: one string from each start word serves every length."""
    spaced, edges = _spelt(peer, words)
    texts = ["".join(spaced[start : start + _LONGEST + 1]) for start in range(len(spaced))]
    bits = _token_bits(peer, texts, n_tokens)
    return np.array(
        [
            bits[start][edges[word] - edges[start] : edges[word + 1] - edges[start]].sum()
            for word in np.flatnonzero(words["wanted"])
            for start in range(word - 1, word - _LONGEST - 1, -1)
        ]
    )


def _whole(peer: IncrementalLMScorer, n_tokens: int, words: pd.DataFrame) -> np.ndarray:
    spelt = [_spelt(peer, text) for _, text in words.groupby("text_id", sort=False)]
    scored = _token_bits(peer, ["".join(spaced) for spaced, _ in spelt], n_tokens)
    pairs = zip(scored, spelt, strict=True)
    return np.concatenate([np.add.reduceat(bits, edges[:-1]) for bits, (_, edges) in pairs])


def _ours(lm: language.LanguageModel, context: str, words: pd.DataFrame) -> np.ndarray:
    options = {"targets": words["wanted"], "punctuation": True, "cache": False}
    return cc.score_words(words, lm, context, **options)["surprisal_bits"].to_numpy()


def _provo(lm: language.LanguageModel, peer: IncrementalLMScorer) -> Comparison:
    words = datasets.load_cloze("provo", lm)[0].words.assign(wanted=True)
    size = fastest(_BATCH_TOKENS, lambda size: _whole(peer, size, words))
    ours = partial(_ours, lm, "full")
    laps = race([ours, partial(_whole, peer, size)], [words] * 5)
    work = "full context over Provo, with entropy"
    return compare(work, "minicons, surprisal alone", laps, _BITS, np.median)


def _two_words(lm: language.LanguageModel, peer: IncrementalLMScorer) -> Comparison:
    words = pd.concat(datasets.load_corpus("gum")[0], ignore_index=True)[:10_000].assign(
        wanted=True
    )
    size = fastest(_BATCH_TOKENS, lambda size: _by_window(peer, [2], size, words[:400]))
    ours = partial(_ours, lm, "2")
    laps = race([ours, partial(_by_window, peer, [2], size)], [words] * 2)
    return compare("two words, over 10,000 of GUM", "minicons", laps, _BITS, np.median)


def _sweep(lm: language.LanguageModel, peer: IncrementalLMScorer) -> Iterator[Comparison]:
    everyone = datasets.load_interviews("primock57", 0)[0].words.groupby("text_id")
    parts = [
        text[: 500 + _LONGEST].assign(wanted=np.arange(500 + _LONGEST) >= _LONGEST)
        for _, text in islice(everyone, 2)
    ]
    lengths = range(1, _LONGEST + 1)
    size = fastest(_BATCH_TOKENS, lambda size: _by_window(peer, lengths, size, parts[0][:30]))
    native = [name for name in PRECISIONS[1:] if _is_fast(name)]
    models = [lm, *(cc.load_model("gpt2", "cpu", precision=name) for name in native)]
    ours = [partial(_ours, model, f"1-{_LONGEST}") for model in models]
    theirs = [partial(_by_window, peer, lengths, size), partial(_by_start, peer, size)]
    first, *rough, usual, shared = race([*ours, *theirs], parts)
    work = "1 to 15 words, over 1,000 of PriMock57"
    yield compare(work, "minicons", [first, usual], _BITS, np.sum)
    yield compare("the same", "minicons, a pass a start word", [first, shared], _BITS, np.sum)
    for name, lap in zip(native, rough, strict=True):
        work = f"the same, ours in {name}"
        yield compare(work, "minicons, in float32", [lap, usual], _ROUGH_BITS, np.sum, typical=True)


def _trigram() -> Comparison:
    sentences = datasets.load_training_text("brown")[0]
    sample = [sentence for sentence in sentences[::97] if len(sentence) == 20][:10]
    table = pd.DataFrame({"word": np.ravel(sample), "sentence": np.arange(10).repeat(20)})

    def ours(_: None) -> np.ndarray:
        model = language.train_trigram(sentences, unseen_count=0)
        return language.score_trigram(table, model)["surprisal_bits"].to_numpy()

    forms = {word: bare(word) for word in {word for sentence in sentences for word in sentence}}
    lowered = [[forms[word] for word in sentence] for sentence in sentences]

    def nltk(_: None) -> np.ndarray:
        model = KneserNeyInterpolated(3, discount=0.75)
        model.fit(*padded_everygram_pipeline(3, lowered))
        padded = [["<s>", "<s>", *map(bare, sentence)] for sentence in sample]
        return np.array(
            [-model.logscore(s[i + 2], s[i : i + 2]) for s in padded for i in range(20)]
        )

    work = "trigram: train on Brown, score 200 words"
    return compare(work, "NLTK", race([ours, nltk], [None]), _BITS, np.sum)
