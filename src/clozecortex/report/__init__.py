"""What a run says and keeps: its parameters, its claims, and the chapter that holds them."""

from clozecortex._io.exports import exports

__getattr__, __dir__, __all__ = exports(__name__, __file__)
