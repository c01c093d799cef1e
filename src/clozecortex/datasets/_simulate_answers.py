"""Simulated cloze answers, whose agreement with the model is planted."""

import numpy as np
import pandas as pd
from scipy import special

from clozecortex.text import bare

_N_ANSWERS = 40


def simulate_answers(scores: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Forty people's answers to every word but a text's first, given the model's scores for them.

    The odds of the right answer are the model's, made bolder and noisy. Wrong answers are other
    words of the texts, and more varied where the model's entropy is higher.
    """
    random = np.random.default_rng(seed)
    vocabulary = np.unique(scores["word"].map(bare))
    rows = []
    for word in scores[scores["position"] > 0].itertuples():
        odds = special.logit(word.probability) + 0.7 + random.normal(0, 1.2)
        n_right = random.binomial(_N_ANSWERS, special.expit(odds))
        others = random.permutation(vocabulary[vocabulary != bare(word.word)])[:60]
        popularity = np.arange(1, len(others) + 1) ** -(7 / (1 + word.entropy_bits))
        wrong = random.multinomial(_N_ANSWERS - n_right, popularity / popularity.sum())
        answers = [(word.word, n_right), *zip(others, wrong, strict=True)]
        given = random.permutation([answer for answer, n in answers for _ in range(n)])
        rows += [
            (word.text_id, word.position, f"simulated {person}", str(answer), 1)
            for person, answer in enumerate(given, 1)
        ]
    return pd.DataFrame(rows, columns=["text_id", "position", "participant", "response", "count"])
