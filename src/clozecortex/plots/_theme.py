"""The look of every figure."""

import io
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

import matplotlib as mpl
import seaborn as sns
from matplotlib.figure import Figure

# Okabe and Ito's colours, which colour-blind readers can tell apart. Markers differ as well.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"]
MARKERS = "os^Dv<>"
GREY = "#555555"


def theme() -> AbstractContextManager[None]:
    settings = {
        **sns.axes_style("ticks"),
        **sns.plotting_context("paper", font_scale=1.15),
        "font.sans-serif": ["DejaVu Sans"],  # comes with matplotlib, so the same everywhere
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
        "pdf.fonttype": 42,  # journals ask for text that can be edited
        "text.parse_math": False,  # a label such as "$5 or $6" is text
    }
    return mpl.rc_context(settings)


@contextmanager
def new_figure(width: float = 6.6, height: float = 3.9) -> Iterator[Figure]:
    """A figure to draw on. It leaves pyplot and the user's own settings alone."""
    with theme():
        yield Figure(figsize=(width, height), layout="constrained")


def render(figure: Figure, form: str) -> bytes:
    """As "png" or "pdf"; the same figure always gives the same bytes."""
    image = io.BytesIO()
    options: dict[str, Any] = (
        {"dpi": 300, "metadata": {"CreationDate": None}} if form == "pdf" else {"dpi": 150}
    )
    with theme():  # some labels are made only now
        figure.savefig(image, format=form, **options)
    return image.getvalue()


def mark_simulated(figure: Figure, label: str) -> None:
    """Say inside the image that its data is not real."""
    figure.suptitle(
        label.upper(), color=COLOURS[1], fontsize=10, fontweight="bold", x=0.99, ha="right"
    )
