"""A review file, once somebody has filled it in."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from clozecortex._io.errors import InputError
from clozecortex.readers._numbers import numbers, yes_or_no
from clozecortex.readers._tables import read_table


def read_decisions(path: Path, columns: Sequence[str], latest_version: int) -> pd.DataFrame:
    """These columns, as text. drop is yes, no or empty."""
    if path.is_file() and path.read_bytes().strip().endswith(b",format_version"):
        return pd.DataFrame(columns=columns, dtype=str)  # nothing was flagged
    columns = [*columns, "format_version"]
    table = read_table(path, dict.fromkeys(columns, ()), ["response", "correction"])
    table = table.reindex(columns=columns, fill_value="")
    if numbers(table.pop("format_version"), path).max() > latest_version:
        raise InputError(f"{path} was written by a later clozecortex. Upgrade to read it.")
    dropped = yes_or_no(table["drop"], path).map({True: "yes", False: "no"})
    return table.assign(drop=dropped.mask(table["drop"] == "", ""))
