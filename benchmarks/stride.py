"""What a coarser stride costs in brain score, on one real listener."""

import numpy as np

import clozecortex as cc
from benchmarks.inputs import black
from benchmarks.report import conditions, table
from benchmarks.timing import timed


def measure() -> str:
    lm, rows, exact = cc.load_model("gpt2", "cpu"), [], None
    for stride in 1, 32, 128, 512:
        seconds, (story, features) = timed(black, lm, stride)
        scores = cc.brain_scores(features, story.listeners[0].load().bold)
        exact = scores if exact is None else exact
        rows.append(
            {
                "stride": str(stride),
                "seconds": f"{seconds:.0f}",
                "brain score": f"{scores.mean():.4f}",
                "mean change in a parcel": f"{np.abs(scores - exact).mean():.4f}",
                "largest change": f"{np.abs(scores - exact).max():.4f}",
            }
        )
    return f"{table(rows)}\n\n{conditions('transformers')}"
