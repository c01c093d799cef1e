"""Users' files in, plain tables out. Nothing outside this part knows how a user's file is laid out.

The modules here serve every reader. Those of each kind of file are in tables, transcripts, surveys
and imaging.
"""

from clozecortex._io.exports import exports

__getattr__, __dir__, __all__ = exports(__name__, __file__)
