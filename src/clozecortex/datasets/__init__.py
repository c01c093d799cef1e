"""Public datasets, built-in samples, and users' own files, ready for the notebooks."""

from clozecortex._io.exports import exports

__getattr__, __dir__, __all__ = exports(__name__, __file__)
