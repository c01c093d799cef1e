"""Figures in one theme. A `plot_` function uses matplotlib, and a `view_` is interactive."""

from clozecortex._io.exports import exports

__getattr__, __dir__, __all__ = exports(__name__, __file__)
