"""Figures in one theme. A plot_ function returns a matplotlib Figure; a view_ is interactive."""

from clozecortex.plots._brain import plot_design, plot_layers, plot_named_regions
from clozecortex.plots._charts import plot_agreement, plot_estimates, plot_histogram, plot_scatter
from clozecortex.plots._cortex import plot_cortex
from clozecortex.plots._curves import plot_curves
from clozecortex.plots._diagram import plot_method
from clozecortex.plots._views import view_cloze_game, view_cortex, view_passages

__all__ = [
    "plot_agreement",
    "plot_cortex",
    "plot_curves",
    "plot_design",
    "plot_estimates",
    "plot_histogram",
    "plot_layers",
    "plot_method",
    "plot_named_regions",
    "plot_scatter",
    "view_cloze_game",
    "view_cortex",
    "view_passages",
]
