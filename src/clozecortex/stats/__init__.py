"""Estimates with intervals. The units are people, passages or transcripts, never words or scans."""

from clozecortex.stats._balance import imbalances, losses
from clozecortex.stats._cloze import split_half_reliability, translations
from clozecortex.stats._corpus import steps_between_levels, summarise_library
from clozecortex.stats._correlation import (
    compare_correlations,
    correlate,
    correlate_means,
    correlation_table,
    partial_correlation,
)
from clozecortex.stats._curves import fit_curves
from clozecortex.stats._estimate import estimate_table
from clozecortex.stats._groups import (
    adjust_for_frequency,
    compare_groups,
    other_groups,
    person_slopes,
    reference_group,
)
from clozecortex.stats._means import (
    adjusted_difference,
    group_difference,
    mean_over,
    paired_difference,
    summarise,
)
from clozecortex.stats._mixed import slope_across_stories
from clozecortex.stats._pairs import (
    copied_scores,
    difference_in_r,
    relate,
    relate_table,
    smallest_detectable_r,
)
from clozecortex.stats._power import describe_power, power_by_listeners, replicate_tests
from clozecortex.stats._regions import regional_correlations, regional_means
from clozecortex.stats._splits import null_splits, power_by_group_size
from clozecortex.stats._words import summarise_words

__all__ = [
    "adjust_for_frequency",
    "adjusted_difference",
    "compare_correlations",
    "compare_groups",
    "copied_scores",
    "correlate",
    "correlate_means",
    "correlation_table",
    "describe_power",
    "difference_in_r",
    "estimate_table",
    "fit_curves",
    "group_difference",
    "imbalances",
    "losses",
    "mean_over",
    "null_splits",
    "other_groups",
    "paired_difference",
    "partial_correlation",
    "person_slopes",
    "power_by_group_size",
    "power_by_listeners",
    "reference_group",
    "regional_correlations",
    "regional_means",
    "relate",
    "relate_table",
    "replicate_tests",
    "slope_across_stories",
    "smallest_detectable_r",
    "split_half_reliability",
    "steps_between_levels",
    "summarise",
    "summarise_library",
    "summarise_words",
    "translations",
]
