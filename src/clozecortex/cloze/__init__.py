"""Human cloze responses, their cleaning, and the norms made from them."""

from clozecortex._io.exports import exports

__getattr__, __dir__, __all__ = exports(__name__, __file__)
