"""One vocabulary of labels and units, for tables, axes, downloads and claims."""

import re
from pathlib import Path

import yaml

_LABELS = yaml.safe_load(Path(__file__).with_name("labels.yml").read_text("utf-8"))


def label(column: object) -> str:
    """Give a column's name in words, with its unit.

    Parameters
    ----------
    column : str
        The name. One that the vocabulary lacks only loses its underscores.

    Returns
    -------
    str
        What tables and axes show for it.

    Examples
    --------
    >>> plots.label("surprisal_bits"), plots.label("n400"), plots.label("word_count")
    ('surprisal (bits)', 'N400', 'word count')
    """
    return str(_LABELS.get(column, str(column).replace("_", " ")))


def axis_label(given: str | None, column: str = "") -> str:
    """A column's label, with a capital. Text that is no column's name stays as it was typed."""
    if given is not None and given not in _LABELS:
        return given
    text = label(given or column)
    # A symbol such as r, or a name such as tSNR, keeps its case.
    return text[0].upper() + text[1:] if re.match("[a-z]{2}", text) else text
