"""The confounds files of fMRIPrep."""

import math
import re
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from clozecortex._io.errors import InputError, suggest
from clozecortex.readers._numbers import numbers
from clozecortex.readers._tables import read_table
from clozecortex.readers.imaging._bids_names import applying

STRATEGIES = ("simple", "scrubbing", "compcor", "none")
_CONFOUNDS_NAME = re.compile(r"(.+)_desc-confounds_(?:timeseries|regressors)\.tsv")


@dataclass(frozen=True)
class Confounds:
    regressors: np.ndarray  # (n_scans, n_regressors)
    kept: np.ndarray  # whether each scan is steady, and was not scrubbed
    head_motion: float = math.nan


def find_confounds(bold: Path) -> Path | None:
    """fMRIPrep's confounds file for a run: the one beside it whose name says the most of it."""
    beside = filter(lambda path: _CONFOUNDS_NAME.fullmatch(path.name), bold.parent.glob("*.tsv"))
    return next(iter(applying(bold, beside, desc="confounds")), None)


def check_strategy(strategy: str) -> None:
    if strategy not in STRATEGIES:
        raise InputError(f"No confounds are called '{strategy}'. {suggest(strategy, STRATEGIES)}")


def read_confounds(path: Path, strategy: str) -> Confounds:
    """An fMRIPrep confounds file, with the regressors of one of nilearn's strategies."""
    table = read_table(path, {}, ["framewise_displacement"])
    kept = np.ones(len(table), bool)
    for name in table.filter(like="non_steady_state_outlier"):
        kept &= numbers(table[name], path).to_numpy() == 0
    motion = float(numbers(table["framewise_displacement"], path)[kept].mean())
    if strategy == "none":
        return Confounds(np.empty((len(table), 0)), kept, motion)
    from nilearn.interfaces.fmriprep import load_confounds_strategy

    # nilearn finds the file from an image's name, and never opens the image.
    image = path.with_name(_CONFOUNDS_NAME.sub(r"\1_desc-preproc_bold.nii.gz", path.name))
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            regressors, unscrubbed = load_confounds_strategy(str(image), strategy)
    except IndexError:  # which is how nilearn fails when no scan is left
        return Confounds(np.empty((len(table), 0)), np.zeros(len(table), bool), motion)
    except (ValueError, OSError, KeyError) as error:
        raise InputError(
            f"nilearn cannot take the strategy '{strategy}' from {path}: {error} Keep fMRIPrep's "
            "file whole and under its own name, or set confounds to none."
        ) from error
    if unscrubbed is not None:
        kept &= np.isin(np.arange(len(kept)), unscrubbed)
    # fMRIPrep's cosines have the same cut-off as ours and another basis. Both together would also
    # remove most of a signal that either alone leaves.
    regressors = regressors.loc[:, ~regressors.columns.str.startswith("cosine")]
    return Confounds(np.nan_to_num(regressors.to_numpy(float)), kept, motion)
