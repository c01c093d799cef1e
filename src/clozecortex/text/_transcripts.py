"""The manual has `read_transcript` in this part too, beside the functions for its table."""

from clozecortex.readers import read_transcript

__all__ = ["read_transcript"]
