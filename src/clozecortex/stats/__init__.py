"""Estimates with intervals. The units are people, passages or transcripts, never words or scans."""

from clozecortex._io.exports import exports

__getattr__, __dir__, __all__ = exports(__name__, __file__)
