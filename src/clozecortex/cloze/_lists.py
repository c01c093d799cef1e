"""Which prompts each person was shown, in a study of several lists that may not be named."""

import numpy as np
import pandas as pd

from clozecortex.text import KEY

_N_NEAREST = 3


def own_lists(rows: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """Each person's share of their own list that they answered, and whether each row is on it.

    Empty rows cannot say what was shown: an export has one for every prompt of every list, and a
    person who stopped may have none for the rest. So a person's list is taken from their *peers*,
    who answered the most of the same prompts, within the column list if there is one.
    """
    person, names = pd.factorize(rows["participant"])
    prompt = rows.groupby(KEY).ngroup().to_numpy()
    answered = np.zeros((len(names), prompt.max() + 1), bool)
    answered[person[rows["given"]], prompt[rows["given"]]] = True
    n_answered = answered.sum(axis=1)
    labels = rows.get("list", pd.Series("", rows.index)).groupby(person).first().to_numpy()
    sizes, shown = np.empty(len(names)), np.empty_like(answered)
    for number, own in enumerate(answered):
        n_shared = np.where(labels == labels[number], answered[:, own].sum(axis=1), -1)
        nearest = np.sort(n_shared)[-1 - _N_NEAREST :]  # the person is among them
        peers = n_shared >= max(nearest[0], own.any())
        # Not the most that any peer answered, since somebody may have done two lists.
        sizes[number] = max(np.quantile(n_answered[peers], 0.75, method="higher"), own.sum(), 1)
        shown[number] = answered[peers].any(axis=0) | ~own.any()
    return pd.Series(n_answered / sizes, names), pd.Series(shown[person, prompt], rows.index)
