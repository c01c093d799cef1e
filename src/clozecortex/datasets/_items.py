"""Data for the chapter on stimulus lists."""

from collections.abc import Sequence

import pandas as pd

from clozecortex._io.account import accounted, collected
from clozecortex._io.errors import InputError, suggest
from clozecortex._io.headers import header_among
from clozecortex._io.tables import one_spelling
from clozecortex.datasets._registry import SAMPLES, Dataset, own_data, own_path, sample
from clozecortex.text._lists import read_list
from clozecortex.text._targets import find_targets

_USUAL = {
    "condition": ("condition", "cond"),
    "item": ("item", "item_id", "item_no", "item_number", "set"),
}


def load_items(
    data: str,
    *,
    sentence: str = "",
    target: str = "",
    condition: str = "",
    item: str = "",
    conditions: Sequence[str] = (),
) -> tuple[pd.DataFrame, pd.DataFrame, Dataset]:
    """Load a stimulus list, and its design.

    Parameters
    ----------
    data : str
        "sample", or the path of a table with a row for each item.
    sentence, target : str, optional
        As for `score_items`.
    condition : str, optional
        The column of conditions, if it is not headed condition. Those of several columns, as in
        "constraint,ending", are crossed. Several columns of targets are conditions too.
    item : str, optional
        The column that says which rows are versions of one item, if it is not headed item. Without
        one, each row is an item.
    conditions : sequence of str, optional
        The conditions to keep, in their order. By default all, as they come in the list.

    Returns
    -------
    table : DataFrame
        The list as typed.
    design : DataFrame
        For each row that `score_items` gives one model: its row in the file, item, condition
        (a category, which is missing if it is not kept), sentence_words (their number), and
        repeated (whether an earlier row has the same words and target).
    dataset : Dataset
        What the data is and who made it, for `Chapter.describe`.
    """
    path = own_path(data, ("sample",))
    with collected([]) as accounts:
        table = read_list(path or SAMPLES / "items.csv", sentence)
    dataset = own_data(accounts) if path else sample("a stimulus list", "Model-written sentences")
    with accounted(accounts[0]):  # so that its doubts reach the chapter
        targets = find_targets(table, sentence, target)
    rows = table.iloc[[each.row for each in targets]].rename_axis("row")
    levels = {
        "condition": _columns(rows, condition, "condition"),
        "item": _columns(rows, item, "item"),
    }
    if len(targets) > len(table):
        levels["condition"].append([each.column for each in targets])
    design = pd.DataFrame({"row": rows.index})
    for name, columns in levels.items():
        design[name] = [" ".join(filter(None, cells)) for cells in zip(*columns, strict=True)] or ""
    design["item"] = one_spelling(design["item"])
    blank = "blank" if levels["condition"] else "all"
    design["condition"] = design["condition"].replace("", blank)
    # An item's cell is often merged over its versions, each of which has its own condition.
    above = design["item"].mask(design["item"] == "").ffill()
    version = above.notna() & ~design.assign(item=above).duplicated(["item", "condition"])
    alone = "row " + design["row"].astype(str)
    design["item"] = design["item"].mask(design["item"] == "", above.where(version, alone))
    design["condition"] = _categories(design["condition"], conditions)
    design["sentence_words"] = [len(each.words) for each in targets]
    design["repeated"] = pd.Series([(*each.words, each.first) for each in targets]).duplicated()
    return table, design, dataset


def _categories(cells: pd.Series, kept: Sequence[str]) -> pd.Categorical:
    cells = one_spelling(cells)
    spelt = cells.groupby(cells.str.casefold(), sort=False).first()
    for name in (name for name in kept if name.casefold() not in spelt):
        raise InputError(f"The list has no condition '{name}'. {suggest(name, spelt)}")
    levels = spelt[[name.casefold() for name in kept]] if kept else spelt
    return pd.Categorical(cells.str.casefold().map(levels.drop_duplicates()), levels.unique())


def _columns(rows: pd.DataFrame, given: str, what: str) -> list[list[str]]:
    if whole := header_among(rows, [given] if given else _USUAL[what]):
        return [rows[whole].tolist()]
    headers = {name: header_among(rows, [name]) for name in filter(None, given.split(","))}
    for name in (name for name, header in headers.items() if not header):
        raise InputError(
            f"The list has no column '{name}' for {what}. {suggest(name, rows.columns)}"
        )
    return [rows[header].tolist() for header in headers.values()]
