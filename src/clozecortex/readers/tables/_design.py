"""The design of a stimulus list: which item and which condition each row belongs to."""

from collections.abc import Sequence

import pandas as pd

from clozecortex._io.errors import InputError, suggest
from clozecortex.readers._columns import CONDITION, ITEM, Spellings, find_column, named_columns
from clozecortex.readers._tables import one_spelling
from clozecortex.readers.tables._targets import Target

_ITEM = (*ITEM, "set")


def design_of(
    table: pd.DataFrame, targets: list[Target], condition: str, item: str, conditions: Sequence[str]
) -> pd.DataFrame:
    """A row for each target, as `datasets.load_items` describes it."""
    rows = table.iloc[[each.row for each in targets]].rename_axis("row")
    levels = {
        "condition": _labels(rows, condition, CONDITION),
        "item": _labels(rows, item, _ITEM),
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
    return design


def _categories(cells: pd.Series, kept: Sequence[str]) -> pd.Categorical:
    cells = one_spelling(cells)
    spelt = cells.groupby(cells.str.casefold(), sort=False).first()
    for name in (name for name in kept if name.casefold() not in spelt):
        raise InputError(f"The list has no condition '{name}'. {suggest(name, spelt)}")
    levels = spelt[[name.casefold() for name in kept]] if kept else spelt
    return pd.Categorical(cells.str.casefold().map(levels.drop_duplicates()), levels.unique())


def _labels(rows: pd.DataFrame, named: str, spellings: Spellings) -> list[list[str]]:
    headers = named_columns(rows, named, "the list") if named else [find_column(rows, spellings)]
    return [rows[header].tolist() for header in headers if header]
