"""From a story's words to a listener's scans.

_features.py gives the words a row a scan, and ridge predicts BOLD from such rows. _score_study.py
does that for every listener, with _one_listener.py, and returns the tables of _score_tables.py.
_time_shifts.py is the null that scores are tested against.
"""

from clozecortex._io.exports import exports

__getattr__, __dir__, __all__ = exports(__name__, __file__)
