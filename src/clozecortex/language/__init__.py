"""Language models: word scores, activations, and a trigram to compare them with."""

from clozecortex._io.exports import exports

__getattr__, __dir__, __all__ = exports(__name__, __file__)
