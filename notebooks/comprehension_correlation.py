# ---
# jupyter:
#   jupytext:
#     formats: ipynb,py:percent
#     notebook_metadata_filter: -jupytext.text_representation.jupytext_version
#     text_representation:
#       extension: .py
#       format_name: percent
#       format_version: '1.3'
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Is a brain that understands easier to predict?
#
# Some listeners follow a story closely, and others drift. If the model's activations capture
# something of the story's meaning, they should predict the first kind of brain better. Caucheteux,
# Gramfort and King (2022) found that: over 237 recordings from the Narratives dataset, brain score
# correlated with the score on a questionnaire about the story at R = 0.50. This chapter runs their
# test on the data named below, and then asks what else could explain it. Only Narratives itself
# could reproduce their number.

# %% tags=["parameters"]
data = "alice"  # alice, narratives or a copy, a simulation, or a study table with comprehension
model = "gpt2"  # a causal model's name on Hugging Face, or its folder
layer = 8  # the layer whose brain score is used
layers = "deep"  # other layers to check, such as 4,10; deep is the upper half, 6-12 in GPT-2
delays = ""  # scans by which BOLD lags the features, such as 1-8; by default, enough for 7.5 s
gap = 0  # scans left out of training on either side of each held-out fold
stride = 128  # tokens by which the model's window moves on; 1 is the paper's way, and slow
bos = True  # put the beginning-of-text token before the story; the paper does not
covariates = ""  # columns of the study table to control for, such as age,sex
least_reliability = 0.5  # how poorly motion and tSNR may measure a recording's quality
stories = ""  # only these stories, such as bronx,black
subjects = ""  # only these subjects, such as sub-127,sub-265
confounds = "simple"  # for a study table's fMRIPrep output: simple, scrubbing, compcor or none
columns = ""  # headers of a study table that are not recognised,
#   such as subject=VP
keep_downloads = False  # keep each story's BOLD from Narratives once it is scored
seed = 0  # for resampling, the untrained model and simulation
scheduler = ""  # send the work to Dask: local, or a scheduler's address or file
window = 0  # the most tokens that the model reads at once; 0 is its own limit, up to 2,048
precision = "float32"  # exact; bfloat16 and int8 are faster on recent processors, and less exact
out_dir = "results/comprehension_correlation"  # where tables, figures and findings.json go

# %% tags=["hide-input"]
import pandas as pd

import clozecortex as cc
from clozecortex import brain, datasets, language, plots, report, stats

report.check_parameters(globals())
chapter = report.Chapter(out_dir, "comprehension_correlation")

# %%
lm = cc.load_model(model, window=window, precision=precision, scheduler=scheduler)
which = {"stories": stories, "subjects": subjects}
files = {"confounds": confounds, "columns": columns, "keep_downloads": keep_downloads}
everyone, dataset = datasets.load_stories(data, lm, seed, **which, **files)
heard = brain.with_comprehension(everyone)
reading = {"stride": stride, "bos": bos}
fitting = {"delays": delays, "gap": gap}
chapter.describe(dataset, lm, brain.describe_stories(heard), **reading, **fitting)
n_found, n_heard = (sum(len(story.listeners) for story in some) for some in (everyone, heard))
caption = "The recordings that this chapter can use."
chapter.table(
    {"Recordings": n_found, "With a comprehension score, and used": n_heard}, caption=caption
)

# %% [markdown]
# ## One listener, by hand
#
# Each *pair* of a listener and a story gets one number: the brain score, averaged over voxels. The
# chapter on brain scores explains these two steps.

# %%
story, recording = brain.first_recording(heard)
wanted = sorted({0, layer, *(layers or range(lm.n_layers // 2, lm.n_layers + 1))})
by_layer = cc.scan_features(story.words, lm, wanted, story.tr, n_scans=story.n_scans, **reading)
features = by_layer[layer]  # one pass through the model has given the other layers too
kept = {"scans": recording.scans, "run_starts": story.run_starts}
r = pd.Series(cc.brain_scores(features, recording.bold, story.tr, **kept, **fitting))
caption = "One listener's brain score (r)."
chapter.table({"Voxels": r.count(), "Their mean brain score": r.mean()}, caption=caption)

# %% [markdown]
# ## A brain score for each listener
#
# Now we do that for every pair, and for the baselines of that chapter too. A correlation needs
# listeners who differ: the paper asked for more than ten distinct comprehension scores in a story.
# The *detectable* R is the smallest that so many people would show four times in five. A
# recording that is out of step with the story has a low score, whatever its listener understood.

# %%
main = f"layer {layer}"


def feature_spaces(story: brain.Story) -> dict:
    untrained = language.untrained(lm, seed)  # made here, so that it leaves the memory again
    by_layer = brain.layer_spaces(story, lm, wanted, **reading)
    baselines = brain.baseline_spaces(story, untrained, layer, **reading)
    shifted = brain.shifted_spaces(by_layer[main], 1)
    return by_layer | baselines | {"time-shifted": shifted["shift 1"]}


scores = brain.score_study(heard, feature_spaces, scheduler=scheduler, **fitting)
pairs, n_people = scores.pairs, scores.pairs["subject"].nunique()
chapter.left_out(scores.left_out, size=brain.describe_stories(scores.stories))
caption = (
    "The design, by story (the paper's Fig. 2). A wide spread of scores gives a correlation room "
    "to show."
)
chapter.figure(plots.plot_design(pairs), "design", caption)
detectable = stats.smallest_detectable_r(n_people)
fewest = pairs.groupby("story")["comprehension"].nunique().min()
caption = "Whether the design leaves room for a correlation."
chapter.table(
    {"Fewest distinct scores in a story": fewest, "Detectable R": detectable}, caption=caption
)
alignment = scores.alignment()
flagged = ~alignment["aligned"].fillna(True)  # where the check cannot tell, nobody is flagged
all_in_step = stats.holds_for(alignment["aligned"])
chapter.check("Every recording is in step", all_in_step)
most_in_step = stats.holds_for(alignment["aligned"], share=0.5)
timing = chapter.check("At least half of the recordings are in step", most_in_step)

# %% [markdown]
# ## Against comprehension
#
# The paper's R (its Fig. 1D) pools all pairs. That can mislead in two ways: an easy story may also
# have been recorded well, and one person may stand for several pairs. So we also centre both
# measures within each story, resample whole people for the interval, and test by swapping whole
# people among those who heard the same stories. With one story, the two are the same.

# %%
axes = main, "comprehension", "Brain score (r)", "Comprehension"
caption = (
    "Comprehension against brain score. A point is a pair; the line has its 95% band. It rises "
    "if those who understood more are easier to predict."
)
chapter.figure(plots.plot_scatter(pairs, *axes, "subject"), "comprehension", caption, headline=True)
if pairs["story"].nunique() > 1:
    centred = stats.partial_out(pairs[[main, "comprehension"]], pairs[["story"]])
    figure = plots.plot_scatter(
        centred.join(pairs["subject"]),
        x=main,
        y="comprehension",
        xlabel="Brain score minus its story's mean",
        ylabel="Comprehension minus its story's mean",
        over="subject",
    )
    caption = "The same pairs once each story's mean is removed. This is the link that is tested."
    chapter.figure(figure, "within_stories", caption, headline=True)
pooled, within = (stats.relate(pairs, main, pooled=pool, seed=seed) for pool in (True, False))
rows = {"pooled": pooled, "within stories": within}
if 0 < flagged.sum() < len(pairs):
    rows["the same, without the flagged"] = stats.relate(pairs[~flagged], main, seed=seed)
labels = {"n": "listeners"}
caption = "The correlation (R) of brain score with comprehension, with 95% intervals."
chapter.table(stats.estimate_table(rows, "pairs", "R"), labels=labels, caption=caption)
sentence = "Listeners who understood more have higher brain scores"
chapter.claim("comprehension", sentence, within, needs=[timing], primary=True)

# %% [markdown]
# An interval that includes zero may still exclude the paper's 0.50. That would show that the link
# is weaker *in this dataset*. It would not show that the paper is wrong, nor that there is no link:
# a quiz on which most people do well, one short story, and a few regions in place of a whole cortex
# each make R smaller, however real the link.

# %%
sentence = "In this dataset, the pooled R is smaller than the paper's 0.50"
chapter.claim("paper", sentence, pooled, expect="below", than=0.5, needs=[timing])

# %% [markdown]
# ## Is it only data quality?
#
# A listener who moves or dozes gives both a noisier recording and a worse questionnaire. So we
# control for head motion and temporal signal-to-noise ratio (tSNR), where the data has them, and
# for any `covariates`. Where some values are missing, compare only rows of equal n.

# %%
quality = pairs[["head_motion", "tsnr"]].dropna(axis=1, how="all")
controls = {name.replace("_", " ").replace("tsnr", "tSNR"): quality[[name]] for name in quality}
controls |= {"motion and tSNR": quality} if len(controls) > 1 else {}
own_covariates = scores.covariates(covariates)
everything = pd.concat([quality, own_covariates], axis=1)
if covariates:
    controls |= {"covariates": own_covariates, "quality and covariates": everything}
partial = {"nothing": within}
if not (known := everything.notna().all(axis=1)).all():
    partial["nothing, where all are known"] = stats.relate(pairs[known], main, seed=seed)
partial |= {name: stats.relate(pairs, main, controls=c, seed=seed) for name, c in controls.items()}
table = stats.estimate_table(partial, "held constant", "r")
labels = {"held constant": "controlled for", "r": "R", "n": "listeners"}
caption = "R with each control, with 95% intervals."
chapter.table(table, "controls", labels, caption)
measured = chapter.check("The recordings have a measure of their quality", quality.size)
given_quality = stats.relate(pairs, main, controls=quality, seed=seed)

# %% [markdown]
# A link that *survives* the controls is not explained by what they measured, and that is all.
# Motion and tSNR see only part of what spoils a recording, and the part that they miss can still
# make a link by itself. The next table joins them into one measure of quality, and so differs a
# little from the one above. It gives the R that would be left if that measure's *reliability* were
# lower than 1. A blank means that the data rule that reliability out: so noisy a measure could not
# predict the scores as well as this one does.
#
# Near that limit, R is divided by almost no variance, and its interval says little. So the claim
# tests the top of that fraction, the partial covariance, which has the same sign as R. Nobody knows
# the true reliability, so it must be positive at every possible one from 1 down to
# `least_reliability`. The last two columns show how the claim's interval widens on the way down.

# %%
corrected, down_to = {}, {}
for share in sorted({1, 0.9, 0.7, 0.5, least_reliability}, reverse=True):
    assumed = pairs, main, quality, share, own_covariates
    corrected[f"{share:g}"] = stats.corrected_for_reliability(*assumed)
    down_to[share] = stats.relate_despite_quality(*assumed)
table = stats.estimate_table(corrected, "reliability", "r")
table["claim_low"] = [found.low for found in down_to.values()]
table["claim_high"] = [found.high for found in down_to.values()]
labels = {"r": "R", "n": "listeners", "claim_low": "claim: from", "claim_high": "claim: to"}
caption = "The R that is left at each assumed reliability of the controls, with 95% intervals."
chapter.table(table, "reliability", labels, caption)
despite = down_to[least_reliability]
sentence = (
    "At equal quality, listeners who understood more have higher brain scores, even if the "
    f"controls' reliability is only {least_reliability:g}"
)
chapter.claim("quality", sentence, despite, needs=[measured, timing])
if not measured.passed:
    chapter.skip("The recordings have no measure of their quality.")

# %% [markdown]
# A separate question is whether the model adds anything to *inter-subject correlation* (ISC): the
# likeness of a listener's BOLD to the mean of their co-listeners. ISC is itself a sign of following
# the story, so if R drops here, that shows no artefact. It shows only that the model was not
# needed. The noise in that mean falls with the square root of the number of co-listeners, so that
# is controlled for.

# %%
co_listeners = pairs[["co_listeners"]].clip(1) ** -0.5
by_isc = stats.relate(pairs, "isc", controls=co_listeners, seed=seed)
chapter.claim("isc", "Listeners who understood more have a higher ISC", by_isc)
given_isc = stats.relate(pairs, main, controls=co_listeners.join(pairs["isc"]), seed=seed)
sentence = "At equal ISC, listeners who understood more have higher brain scores"
chapter.claim("beyond_isc", sentence, given_isc, needs=[timing])

# %% [markdown]
# ## Story by story
#
# The paper checks its result within each story (its Fig. 3), and in a mixed model that gives each
# story its own intercept and slope. That model takes a person's stories as independent. If two
# stories have the very same scores, which is very likely a copying error, the result is also given
# without them.

# %%
slope, how = stats.slope_across_stories(pairs, main)
caption = "The slope across stories."
chapter.table(
    {"Comprehension gained with one SD of brain score": slope, "Method": how}, caption=caption
)
if pairs["story"].nunique() == 1:
    chapter.skip("There is only one story.")
else:
    figure = plots.plot_scatter(pairs, *axes, panels="story")
    caption = (
        "The same within each story, with 95% bands. See whether the lines all slope the same way."
    )
    chapter.figure(figure, "by_story", caption)
    by_story = {name: stats.relate(rows, main) for name, rows in pairs.groupby("story")}
    labels = {"r": "R", "n": "listeners"}
    caption = "R in each story, with 95% intervals."
    chapter.table(stats.estimate_table(by_story, "story", "r"), "stories", labels, caption)
if copies := sorted({name for *names, _ in stats.copied_scores(pairs) for name in names}):
    chapter.check(f"The stories {', '.join(copies)} have scores of their own", False)
    rest, rows = pairs[~pairs["story"].isin(copies)], {}
    for name, part in {"all stories": pairs, "without them": rest}.items():
        rows[f"{name}, pooled"] = stats.relate(part, main, pooled=True, seed=seed)
        rows[f"{name}, within stories"] = stats.relate(part, main, seed=seed)
    labels = {"r": "R", "n": "listeners"}
    caption = "R with and without the stories whose scores are the same, with 95% intervals."
    chapter.table(stats.estimate_table(rows, "pairs", "r"), "without_copies", labels, caption)

# %% [markdown]
# ## Sounds, words or context?
#
# If the link is about meaning, it should be stronger for a layer that knows the context than for
# the word embedding (layer 0), and weakest for sound alone. The paper's R for layer 8 is 0.32
# higher than that of phonological features, and 0.12 higher than the embedding's. Each difference
# (ΔR) has an interval from the same resampled people. Any further `layers` check that one layer
# was not a lucky pick.

# %%
simpler = ["word rate", "rate and position", "phonological", "untrained", "layer 0"]
spaces = ["time-shifted", *simpler, *(f"layer {number}" for number in wanted[1:])]
by_space = stats.relate_table(pairs, spaces, seed).set_index("features")
figure = plots.plot_estimates(by_space, "features", "r", "R with comprehension, within stories")
caption = (
    "R for each feature space, with 95% intervals. If the link is about meaning, R grows towards "
    "the deep layers."
)
chapter.figure(figure, "feature_spaces", caption)
in_stories, in_pool = {}, {}
for a, b in [*((main, name) for name in simpler if name != main), ("layer 0", "phonological")]:
    in_stories[f"{a} minus {b}"] = stats.difference_in_r(pairs, a, b, seed=seed)
    in_pool[f"{a} minus {b}"] = stats.difference_in_r(pairs, a, b, pooled=True, seed=seed)
differences = stats.estimate_table(in_stories, "difference", "ΔR").set_index("difference")
if pairs["story"].nunique() > 1:
    also = stats.estimate_table(in_pool, "difference", "ΔR").set_index("difference")
    differences = differences.drop(columns="n").join(also.drop(columns="n").add_suffix(" pooled"))
labels = {"low pooled": "lower bound", "high pooled": "upper bound", "n": "listeners"}
caption = "How much higher R is for one feature space than for another, with 95% intervals."
chapter.table(differences, labels=labels, caption=caption)

# %% [markdown]
# ## Where?
#
# The same correlation is made in each region, and corrected for the false discovery rate (FDR).
# Then the brain score is split into three shares: what sound gives, what words add to sound, and
# what context adds to words.

# %%
sound, word, full = (scores.by_region(name) for name in ("phonological", "layer 0", main))
shares = {"sound": sound, "words minus sound": word - sound, "context minus words": full - word}
maps = {n: stats.regional_correlations(m, pairs, seed) for n, m in {main: full, **shares}.items()}
rs, qs = (pd.DataFrame({name: table[column] for name, table in maps.items()}) for column in "rq")
passing = rs.where(qs < 0.05)
counts = qs.count().to_frame("regions tested").rename_axis("measure")
counts["positive at FDR 5%"] = (passing > 0).sum()
counts["negative at FDR 5%"] = (passing < 0).sum()
caption = "How many regions have an R that is clear of zero."
chapter.table(counts, caption=caption)
label = "R with comprehension"
if not scores.regions.mappable:
    top = maps[main].join(scores.regions.spelt_out).nlargest(12, "r")
    figure = plots.plot_estimates(top, "description", "r", label)
    caption = (
        "The regions of highest R, with uncorrected 95% intervals. One that crosses the dashed "
        "line may be chance."
    )
    chapter.figure(figure, "regions", caption)
else:
    as_paper = maps[main].query("q_pooled < 0.05")["r_pooled"]
    shown = {"Pooled, with the paper's test": as_paper, "Within stories": passing[main]}
    figure = plots.plot_cortex(shown, scores.regions, label)
    caption = (
        f"R for layer {layer}, by region (the paper's Fig. 1E). Red regions track comprehension, "
        "and grey ones do not pass FDR at 5%."
    )
    chapter.figure(figure, "regions", caption)
    figure = plots.plot_cortex({name: passing[name] for name in shares}, scores.regions, label)
    caption = (
        "R within stories, for each share of the brain score (the paper's Fig. 1F). See which "
        "row has the red regions."
    )
    chapter.figure(figure, "shares", caption)
if scores.regions.vertices is not None:
    view = plots.view_cortex(dict(rs.items()), scores.regions, "R")
    chapter.view(view, "cortex", "R within stories, by region. With no threshold, noise shows too.")

# %% [markdown]
# Finally, are the best-predicted regions also those that track comprehension? Like the paper (its
# Fig. 1G), we ask in the left hemisphere's whole, uncut regions, among those that pass both of its
# tests. Its test of a brain score against zero is lenient, and only picks the regions to draw. That
# needs an atlas on the cortex.

# %%
whole = scores.by_region(main, whole=True)
predicted = stats.regional_means(whole, pairs)
both = stats.regional_correlations(whole, pairs, seed).assign(brain_score=predicted["mean"])
left = both[both.index.isin(scores.regions.left)]
both = left[(left["q"] < 0.05) & (predicted.loc[left.index, "q"] < 0.05)]
caption = "How many regions are drawn."
chapter.table(
    {"Left regions tested": left["q"].count(), "Passing both tests": len(both)}, caption=caption
)
if len(both):
    names = scores.regions.spelt_out.str.replace(r" \d+/\d+$", "", regex=True)
    named = both.rename(dict(zip(scores.regions.wholes, names, strict=False)))
    figure = plots.plot_named_regions(named, "brain_score", "r", "Brain score (r)", label)
    caption = (
        "Those regions. The highest on both axes are named. A rising cloud means that "
        "well-predicted regions track comprehension."
    )
    chapter.figure(figure, "score_against_r", caption)
    chapter.save(both, "left_regions")
if left.empty:
    chapter.skip("These regions have no atlas on the cortex, so the paper's maps are not drawn.")

# %% [markdown]
# ## What we learned

# %% tags=["hide-input"]
chapter.conclude()
chapter.save(pairs, "listeners")
chapter.save(alignment, "alignment")
chapter.save(by_space, "feature_spaces")
chapter.save(differences, "differences")
chapter.save(counts, "regions_passing")
chapter.save(pd.concat(maps, names=["measure"]), "regions")
chapter.methods(
    f"Following Caucheteux et al. (2022), the activations of layer {layer} were summed within "
    "each scan, and predicted BOLD by a ridge regression with delays, in five consecutive folds. "
    "A recording's brain score was Pearson's r in the held-out folds, averaged over voxels. We "
    "correlated it with comprehension, both pooled and within stories. Maps were corrected for "
    "the false discovery rate (Benjamini & Hochberg, 1995).",
    f"A partial correlation controlled for {', '.join([*quality, *covariates])}."
    if everything.size
    else "",
    f"The check of the timing flagged {flagged.sum()} recordings, which were kept.",
    "The link counted as robust to quality only if it held at every assumed reliability of the "
    f"controls from 1 to {least_reliability:g}."
    if measured.passed
    else "",
    excluded={"Recordings left out for having no comprehension score": n_found - n_heard},
)
chapter.finish(
    r=pooled,
    r_low=pooled.low,
    r_high=pooled.high,
    r_within_story=within,
    p=within.p,
    p_pooled=pooled.p,
    r_given_quality=given_quality if measured.passed else float("nan"),
    r_given_isc=given_isc,
    r_isc=by_isc,
    r_phonological=by_space.loc["phonological", "r_pooled"],
    slope=slope,
    smallest_detectable_r=detectable,
    n_pairs=len(pairs),
    n_listeners=n_people,
    n_left_out=len(scores.left_out),
)

# %% [markdown]
# ## Limits
#
# A correlation does not say which way the cause runs, and attention could drive both measures.
# Controls remove only what they measure, and only in a straight line. The exploratory claims are
# not corrected for their number. The paper averaged over the whole cortex and seven stories, so a
# test on other regions or stories is a related test, and no replication.
#
# ## Try this
#
# In `listeners.csv`, leave out each listener in turn and compute R again. Does it rest on one
# person? Then set `gap` to 5, and see whether the verdict stands.
