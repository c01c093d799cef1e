"""Cloze norms for the targets of a stimulus list."""

import math
from collections import Counter
from pathlib import Path
from statistics import fmean

import pandas as pd

from clozecortex._io.doubts import doubt
from clozecortex._io.errors import InputError
from clozecortex._io.headers import header_among
from clozecortex._io.source import Source
from clozecortex._io.tables import looks_numeric, numbers
from clozecortex.cloze._read import responses_in
from clozecortex.text._lists import SENTENCES, read_list
from clozecortex.text._spelling import bare
from clozecortex.text._targets import Target, find_targets

_CLOZE = ("cloze", "cloze_probability", "cloze_prob", "cloze_p", "cp")


def item_norms(
    table: pd.DataFrame, norms: str | Path = "", sentence: str = "", target: str = ""
) -> pd.Series:
    """Find the cloze probability of each target of a stimulus list.

    Norms are matched by the words before the target, whatever their case and punctuation.

    Parameters
    ----------
    table : DataFrame
        The list, as for `score_items`.
    norms : str or Path, optional
        A file of people's answers, as for `read_cloze`; or a list of its own, with a column cloze.
        By default, the table's own column cloze is used, if it has one.
    sentence, target : str, optional
        As for `score_items`.

    Returns
    -------
    Series of float
        A share for each row that `score_items` gives one model. It is 0 if nobody gave the target,
        and NaN if there are no norms for it.
    """
    targets = find_targets(table, sentence, target)
    if not norms:
        shares = _shares(table, "the list")
        if shares and len(targets) > len(table):
            raise InputError(
                "One column of cloze cannot serve several targets. Give a file as norms."
            )
        return pd.Series([shares[each.row] if shares else math.nan for each in targets])
    try:
        theirs = read_list(norms)
    except InputError:  # an export, which has no column of sentences
        theirs = pd.DataFrame()
    if shares := _shares(theirs, str(norms)):
        found = _from_shares(targets, theirs, shares)
    else:
        found = _from_answers(targets, norms)
    if all(map(math.isnan, found)):
        raise InputError(
            f"No sentence of {norms} has the same words before its target as an item does. Check "
            "that these are the norms of this list."
        )
    return pd.Series(found)


def _shares(table: pd.DataFrame, source: str) -> list[float]:
    """Empty, if there is no such column or it only names conditions, such as high and low."""
    name = header_among(table, _CLOZE)
    cells = table[name].astype(str).fillna("") if name else pd.Series([""])
    if not looks_numeric(cells.str.rstrip("% ")).any():
        return []
    values, signed = numbers(cells.str.rstrip("% "), source), cells.str.endswith("%")
    if signed.any() or values.max() > 1:
        if (small := ~signed & values.between(0, 1, "neither")).sum() >= max(
            (values >= 1).sum(), 1
        ):
            raise InputError(
                f"In {source}, {name} has both shares (row {small.idxmax()}) and percentages (row "
                f"{values.idxmax()}). Write them all in one way."
            )
        if not signed.any():
            doubt("The cloze in the column {name} was read as percentages.", name=name)
        values /= 100
    if ((values < 0) | (values > 1)).any():
        raise InputError(f"In {source}, {name} must be a share or a percentage.")
    return values.tolist()


def _from_shares(targets: list[Target], norms: pd.DataFrame, shares: list[float]) -> list[float]:
    """Norms that list every response give 0 to any other."""
    response = header_among(norms, ["response"])
    frames = norms.rename(columns={header_among(norms, SENTENCES): "frame"}) if response else norms
    known: dict[tuple[tuple[str, ...], str], list[float]] = {}
    for each in (each for each in find_targets(frames, None, response) if not each.problem):
        known.setdefault(each.key, []).append(shares[each.row])
    asked = {before for before, _ in known if response}
    found = (known.get(each.key, [0 if each.key[0] in asked else math.nan]) for each in targets)
    return [
        math.nan if each.problem else fmean(own) for each, own in zip(targets, found, strict=True)
    ]


def _from_answers(targets: list[Target], path: str | Path) -> list[float]:
    responses = responses_in(Source(Path(path).expanduser()), None, None, words_wanted=False)
    given: dict[tuple[str, ...], Counter[str]] = {}
    texts = responses.words.groupby("text_id")["word"].agg(list)
    for text_id, position, answer, count in responses.answers().to_numpy():
        given.setdefault(tuple(map(bare, texts[text_id][:position])), Counter())[answer] += count
    return [
        answers[word] / answers.total() if (answers := given.get(before)) and word else math.nan
        for before, word in (((), "") if each.problem else each.key for each in targets)
    ]
