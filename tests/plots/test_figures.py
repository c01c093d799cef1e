import io

import nbclient
import nbformat
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from PIL import Image

from clozecortex import InputError, plots, report
from clozecortex.datasets._registry import sample
from clozecortex.plots._theme import mark_simulated
from clozecortex.study._kernel import OwnKernel

TABLE = pd.DataFrame({"x": [1, 2, 3], "mean": [2, 3, 5], "se": 0.1, "low": 1, "high": 6, "g": "a"})
ONE_PANEL = {
    plots.plot_agreement: ("x", "mean", "across", "up"),
    plots.plot_scatter: ("x", "mean", "across", "up"),
    plots.plot_estimates: ("g", "mean", "across"),
    plots.plot_histogram: ("x", "g", "across", "up"),
    plots.plot_curves: ("x", "g", "across", "up"),
}


def curves(name):
    table = pd.DataFrame({"x": [2, 1], "group": name, "mean": [0.2, 0.1], "se": np.nan})
    return plots.plot_curves(table, "x", "group", "x", "y")


def test_a_curve_is_drawn_in_order_and_its_label_is_not_mathematics():
    figure = curves(r"$\nonsense{$")
    figure.savefig(io.BytesIO())
    assert figure.axes[0].lines[0].get_xydata().tolist() == [[1, 0.1], [2, 0.2]]


def test_simulated_data_is_marked_in_figures_and_tables(gpt2, tmp_path):
    chapter, figure = report.Chapter(tmp_path), curves("a")
    chapter.describe(sample("toys", "Simulated toys"), gpt2, "few")
    chapter.figure(figure, "curve", "A curve.")
    chapter.save(pd.DataFrame({"a": [1]}), "table")
    chapter.finish(r=0.5, p=np.nan)
    assert figure.get_suptitle() == "SIMULATED TOYS"
    assert (tmp_path / "table.csv").read_text() == "a,simulated\n1,True\n"
    assert (tmp_path / "findings.json").read_text() == '{\n  "r": 0.5\n}\n'


@pytest.mark.parametrize("plot", ONE_PANEL)
def test_a_plot_draws_on_the_axes_given_in_the_colour_given(plot, tmp_path):
    untouched, ax = Figure().subplots(1, 2)
    assert plot(TABLE, *ONE_PANEL[plot], ax=ax, color="lime") is ax
    assert ax.get_xlabel() == "across" and not untouched.has_data()
    chapter = report.Chapter(tmp_path)
    chapter.figure(ax, "f", "A caption.")
    chapter.finish()
    pixels = np.asarray(Image.open(tmp_path / "f.png").convert("RGB")).reshape(-1, 3)
    assert (np.abs(pixels - [0, 255, 0]).max(axis=1) < 90).any()


def test_estimates_with_long_names_and_the_mark_of_simulation_lie_where_a_phone_shows_them():
    names = ["left inferior parietal lobule 1 (default network A)", "b", 3]
    figure = plots.plot_estimates(TABLE.assign(g=names), "g", "mean", "a long label " * 5)
    mark_simulated(figure, "Simulated toys")
    figure.savefig(io.BytesIO())
    shown = [" ".join(tick.get_text().split()) for tick in figure.axes[0].get_yticklabels()]
    assert shown == [*map(str, names)]
    assert figure.get_figwidth() <= 5.6 and figure.axes[0].get_position().width > 0.5
    assert figure.axes[0].xaxis.label.get_window_extent().x1 < figure.bbox.width
    assert figure.texts[0].get_window_extent().x1 < figure.bbox.width / 2


def test_labels_stay_as_typed_if_they_have_a_line_break_or_are_on_the_user_s_axes():
    long, broken = "a long label " * 5, "two\nlines"
    (axes,) = plots.plot_estimates(TABLE.assign(g=broken), "g", "mean", None).axes
    assert (axes.get_yticklabels()[0].get_text(), axes.get_xlabel()) == (broken, "Mean")
    axes = plots.plot_estimates(TABLE.assign(g=long), "g", "mean", long, ax=Figure().subplots())
    assert (axes.get_yticklabels()[0].get_text(), axes.get_xlabel()) == (long, long)


def test_several_panels_are_not_squeezed_into_one():
    with pytest.raises(InputError, match="one panel"):
        plots.plot_curves(TABLE, "x", "g", "", "", panels="x", ax=Figure().subplots())


def test_a_title_of_the_user_s_stays_beside_the_mark_of_simulation(tmp_path):
    chapter, figure = report.Chapter(tmp_path), curves("a")
    chapter.describe(sample("toys", "Simulated toys"), None, "few")
    figure.suptitle("Mine")
    for _ in range(2):
        chapter.figure(figure, "curve", "A curve.")
    assert figure.get_suptitle() == "Mine\nSIMULATED TOYS"


@pytest.mark.slow
def test_a_plot_shows_once_in_jupyter_however_it_is_called(tmp_path):
    start = f"from clozecortex import plots, report; chapter = report.Chapter({str(tmp_path)!r})"
    cells = [
        "plots.plot_method()",
        "figure = plots.plot_method()",
        "figure",
        "chapter.figure(plots.plot_method(), 'f', 'A caption.')",
        "import matplotlib.pyplot as plt; plots.plot_method(ax=plt.subplots()[1])",
        "chapter.figure(plots.plot_method(ax=plt.subplots()[1]), 'f', 'A caption.')",
        "plots.plot_method()",  # now that pyplot has set up its own way of showing figures
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, [start, *cells])))
    nbclient.execute(notebook, kernel_manager_class=OwnKernel)
    shown = [sum("image/png" in out.get("data", {}) for out in c.outputs) for c in notebook.cells]
    assert shown == [0, *[1] * len(cells)]
