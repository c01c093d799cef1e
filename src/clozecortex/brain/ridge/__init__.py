"""Ridge regression from features to voxels, on plain arrays.

_brain_scores.py is the way in. It decomposes the features once (_folds.py, or _narrow.py for a few
columns), and then fits the voxels (_voxels.py). _banded.py asks what one set of features adds to
another (through _nested.py), and _weights.py gives the fitted model itself.
"""
