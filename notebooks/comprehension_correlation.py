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
# test on the data named below, and then asks what else could explain it.

# %% tags=["parameters", "hide-input"]
data = "alice"  # alice, narratives or a copy, a simulation, or a study table with comprehension
model = "gpt2"  # a causal model's name on Hugging Face, or its folder
layer = 8  # the layer whose brain score is used
layers = "deep"  # other layers to check, such as 4,10; deep is the upper half, 6-12 in GPT-2
stride = 128  # tokens by which the model's window moves on; 1 is the paper's way, and slow
gap = 0  # scans left out of training on either side of each held-out fold
covariates = ""  # columns of the study table to control for, such as age,sex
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
from clozecortex import brain, datasets, language, plots, stats, study

data, model = study.as_text("data", data), study.as_text("model", model)
layer, seed = study.as_integer("layer", layer), study.as_integer("seed", seed)
layers = None if layers == "deep" else study.as_integers("layers", layers)
stride, gap = study.as_integer("stride", stride, minimum=1), study.as_integer("gap", gap)
covariates = study.as_names("covariates", covariates)
options = study.as_story_options(stories, subjects, confounds, keep_downloads, columns)
scheduler = study.as_text("scheduler", scheduler)
window = study.as_integer("window", window) or None
chapter = study.Chapter(study.as_text("out_dir", out_dir), "comprehension_correlation")

lm = cc.load_model(model, window=window, precision=precision, scheduler=scheduler)
layers = sorted({0, layer, *(layers or range(lm.n_layers // 2, lm.n_layers + 1))})
everyone, dataset = datasets.load_stories(data, lm, seed, **options)
heard = brain.with_comprehension(everyone)
chapter.describe(dataset, lm, brain.describe_stories(heard))
untested = sum(len(s.listeners) for s in everyone) - sum(len(s.listeners) for s in heard)
chapter.say(
    f"Recordings left out for want of a comprehension score: {untested}." if untested else "",
    "This is not the paper's data, so it cannot reproduce R = 0.50."
    * (dataset.name != "narratives"),
)

# %% [markdown]
# ## A brain score for each listener
#
# Each pair of a listener and a story gets one brain score, the mean over voxels, for each feature
# space. The baselines are those of the chapter on brain scores.

# %%
main, untrained = f"layer {layer}", language.untrained(lm, seed)


def feature_spaces(story: brain.Story) -> dict:
    by_layer = brain.layer_spaces(story, lm, layers, stride)
    baselines = brain.baseline_spaces(story, untrained, layer, stride)
    return by_layer | baselines | brain.shifted_spaces(by_layer[main], 1)


scores = brain.score_study(heard, feature_spaces, gap=gap, scheduler=scheduler)
pairs = scores.pairs

# %% tags=["hide-input"]
chapter.left_out(scores.left_out)
n_people, n_stories = pairs["subject"].nunique(), pairs["story"].nunique()
chapter.figure(
    plots.plot_design(pairs),
    "design",
    "Listeners, comprehension scores and minutes scored, by story (the paper's Fig. 2).",
)
varied = pairs.groupby("story")["comprehension"].nunique() > 10
detectable = stats.smallest_detectable_r(n_people)
chapter.say(
    "A correlation needs listeners who differ. The paper asked for more than ten distinct scores "
    "in",
    f"a story; {varied.sum()} of {n_stories} here meet that rule.",
    f"With {n_people} people, the smallest R that would be found four times in five is "
    f"{detectable:.2f}."
    if n_people > 3
    else "These people are too few to detect any R.",
    f"If all {len(pairs)} pairs were independent, it would be "
    f"{stats.smallest_detectable_r(len(pairs)):.2f}."
    if len(pairs) > n_people > 3
    else "",
)

# %% [markdown]
# ## Against comprehension
#
# The paper's R pools all pairs. That can mislead in two ways: an easy story may also have been
# recorded well, and one person may stand for several pairs. So we also centre both measures within
# each story, resample whole people for the interval, and test by swapping whole people among those
# who heard the same stories. With one story, the two are the same.

# %%
pooled = stats.relate(pairs, main, pooled=True, seed=seed)
within = stats.relate(pairs, main, seed=seed)

# %% tags=["hide-input"]
chapter.figure(
    plots.plot_scatter(pairs, main, "comprehension", "Brain score (r)", "Comprehension", "subject"),
    "comprehension",
    f"Comprehension against the brain score of layer {layer} (the paper's Fig. 1D). Each point is "
    "one listener to one story. The line is the least-squares fit, with its 95% band over people.",
    headline=True,
)
chapter.say(
    f"Over {len(pairs)} pairs from {n_people} listeners, R = {pooled:.2f}, {pooled.p_text}"
    + (" by the paper's test." if n_stories > 1 else "."),
    f"Within stories, R = {within:.2f}, {within.p_text}." if n_stories > 1 else "",
    within.verdict(
        "**Listeners who understood more have higher brain scores.**",
        "**Listeners who understood more have lower brain scores, against the paper's result.**",
        "**This is a null result: these data show no link between the two.**",
    ),
)

# %% [markdown]
# ## Is it only data quality?
#
# A listener who moves or dozes gives both a noisier recording and a worse questionnaire. So we hold
# constant head motion and temporal signal-to-noise ratio (tSNR), where the data has them.

# %%
quality = pairs[["head_motion", "tsnr"]].dropna(axis=1, how="all")
controls = {name.replace("_", " ").replace("tsnr", "tSNR"): quality[[name]] for name in quality}
if len(controls) > 1:
    controls["motion and tSNR"] = quality
if covariates:
    controls["covariates"] = scores.covariates(covariates)
    controls["quality and covariates"] = pd.concat([quality, controls["covariates"]], axis=1)
partial = {name: stats.relate(pairs, main, controls=c, seed=seed) for name, c in controls.items()}

# %% tags=["hide-input"]
if partial:
    rows, known = {"nothing": within}, list(controls.values())[-1].notna().all(axis=1)
    if not known.all():
        rows["nothing, where all are known"] = stats.relate(pairs[known], main, seed=seed)
        chapter.say(
            f"**These are known for only {known.sum()} of {len(pairs)} pairs**: compare rows of "
            "equal n."
        )
    rows |= partial
    chapter.table(stats.estimate_table(rows, "held constant", "r"), "controls")
    chapter.say(
        list(partial.values())[-1].verdict(
            "With all of these held constant, there is a positive link.",
            "With all of these held constant, the link is negative.",
            "With all of these held constant, there is no clear link.",
        )
    )
if quality.empty:
    chapter.say("These recordings come with neither measure, so **data quality is not ruled out**.")

# %% [markdown]
# A separate question is whether the model adds anything to *inter-subject correlation* (ISC), the
# likeness of a listener's BOLD to the others' mean. ISC is itself a sign of following the story, so
# if R drops here, that shows no artefact. It shows only that the model was not needed.
# These tests are exploratory, and are not corrected for their number.

# %%
# ISC rises with the number of others that a listener is compared with.
company = pairs[["company"]].clip(1) ** -0.5
by_isc = stats.relate(pairs, "isc", controls=company, seed=seed)
given_isc = stats.relate(pairs, main, controls=company.join(pairs["isc"]), seed=seed)

# %% tags=["hide-input"]
chapter.say(
    f"ISC correlates with comprehension at R = {by_isc:.2f}, {by_isc.p_text}. With it held "
    f"constant, the brain score has R = {given_isc:.2f}, {given_isc.p_text}. "
    + given_isc.verdict(
        "The model adds to ISC.",
        "At equal ISC, a higher brain score goes with *less* comprehension.",
        "These data do not show that the model adds to ISC.",
    )
    if by_isc.n
    else "Too few listeners share a story, its timing and their voxels to ask that here."
)

# %% [markdown]
# ## Story by story
#
# The paper checks its result within each story, and in a mixed model that gives each story its own
# intercept and slope. That model takes a person's stories as independent.

# %%
by_story = {name: stats.relate(rows, main) for name, rows in pairs.groupby("story")}
slope, how = stats.slope_across_stories(pairs, main)

# %% tags=["hide-input"]
if n_stories > 1:
    chapter.figure(
        plots.plot_scatter(
            pairs, main, "comprehension", "Brain score (r)", "Comprehension", panels="story"
        ),
        "by_story",
        "Comprehension against brain score within each story (the paper's Fig. 3), with 95% bands.",
    )
    chapter.table(stats.estimate_table(by_story, "story", "r"), "stories")
chapter.say(f"One SD of brain score goes with {slope:.3f} in comprehension, {slope.p_text}.", how)

# %% tags=["hide-input"]
copied = stats.copied_scores(pairs)
suspect = {name for first, second, _ in copied for name in (first, second)}
if copied:
    chapter.say(
        "**Everyone has the same score twice in these stories:**",
        f"{study.plain(', '.join(sorted(suspect)))}.",
        "That is very likely a copying error, so here is the result without them too.",
    )
    subsets = {"all stories": pairs, "without them": pairs[~pairs["story"].isin(suspect)]}
    rows = {
        f"{name}, {'pooled' if pool else 'within stories'}": stats.relate(
            part, main, pooled=pool, seed=seed
        )
        for name, part in subsets.items()
        for pool in (True, False)
    }
    chapter.table(stats.estimate_table(rows, "pairs", "r"), "without_copies")

# %% [markdown]
# ## Sounds, words or context?
#
# If the link is about meaning, it should be stronger for a layer that knows the context than for
# the word embedding (layer 0), and weakest for sound alone. Each difference in R has an interval
# from the same resampled people. The other deep layers check that one layer was not a lucky pick.

# %%
simpler = ["word rate", "rate and position", "phonological", "untrained", "layer 0"]
spaces = ["shift 1", *simpler, *(f"layer {number}" for number in layers[1:])]
by_space = stats.relate_table(pairs, spaces, seed).replace({"shift 1": "time-shifted"})
steps = [*((main, name) for name in simpler if name != main), ("layer 0", "phonological")]
differences = {f"{a} less {b}": stats.difference_in_r(pairs, a, b, seed=seed) for a, b in steps}

# %% tags=["hide-input"]
chapter.figure(
    plots.plot_estimates(by_space, "features", "r", "R with comprehension, within stories"),
    "feature_spaces",
    "R between comprehension and the brain score of each feature space, with 95% intervals.",
)
table = stats.estimate_table(differences, "difference", "ΔR")
if n_stories > 1:
    rows = {
        f"{a} less {b}": stats.difference_in_r(pairs, a, b, pooled=True, seed=seed)
        for a, b in steps
    }
    also = stats.estimate_table(rows, "difference", "ΔR").iloc[:, 1:4]
    table = table.drop(columns="n").join(also.add_suffix(" pooled"))
chapter.table(table, "differences")
deep = by_space[by_space["features"].str.fullmatch(r"layer [1-9]\d*")]
chapter.say(
    f"The interval lies above zero for {(table['low'] > 0).sum()} of these {len(table)} "
    "differences."
    if table["low"].notna().any()
    else "These listeners are too few to give the differences an interval.",
    "The paper reports 0.32 for layer 8 less phonological features, and 0.12 less the embedding.",
    f"Of the {len(deep)} deeper layers checked, {((deep['p'] < 0.05) & (deep['r'] > 0)).sum()} "
    "show a positive link at p < 0.05."
    if deep["p"].notna().any()
    else "",
)

# %% [markdown]
# ## Where?
#
# The same correlation is made in each region, and corrected for the false discovery rate (FDR).
# Then the brain score is split into three shares: what sound gives, what words add to sound, and
# what context adds to words.

# %%
sound, word, full = (scores.by_region(name) for name in ("phonological", "layer 0", main))
measures = {
    main: full,
    "sound": sound,
    "words less sound": word - sound,
    "context less words": full - word,
}
maps = {name: stats.regional_correlations(m, pairs, seed) for name, m in measures.items()}

# %% tags=["hide-input"]
regions, on_cortex = maps[main], scores.regions.vertices is not None
passing = {name: found["r"].where(found["q"] < 0.05) for name, found in maps.items()}
if on_cortex:
    shown = {"Pooled, with the paper's test": regions["r_pooled"].where(regions["q_pooled"] < 0.05)}
    if n_stories > 1:
        shown["Within stories, swapping people"] = passing[main]
    figure = plots.plot_cortex(shown, scores.regions, "R with comprehension")
    detail = "Grey regions do not pass FDR at 5%."
else:
    top = regions.nlargest(12, "r").reset_index()
    figure = plots.plot_estimates(top, "region", "r", "R with comprehension, within stories")
    detail = f"The highest {len(top)} of {len(regions)}, with uncorrected 95% intervals."
chapter.figure(figure, "regions", f"R for layer {layer} by region (the paper's Fig. 1E). {detail}")

# %% tags=["hide-input"]
if on_cortex:
    shown = {name.capitalize(): values for name, values in passing.items() if name != main}
    chapter.figure(
        plots.plot_cortex(shown, scores.regions, "R with comprehension, within stories"),
        "shares",
        "R between comprehension and each share of the brain score (the paper's Fig. 1F). Grey "
        "regions do not pass FDR at 5%.",
    )
counts = [
    (name, maps[name]["q"].count(), (r > 0).sum(), (r < 0).sum()) for name, r in passing.items()
]
labels = ["measure", "regions tested", "positive at FDR 5%", "negative at FDR 5%"]
chapter.table(pd.DataFrame(counts, columns=labels), "regions_passing")

# %% tags=["hide-input"]
if on_cortex:
    chapter.view(
        plots.view_cortex({name: found["r"] for name, found in maps.items()}, scores.regions, "R"),
        "cortex",
        "R with comprehension within stories, by region. With no threshold, noise shows too.",
    )

# %% [markdown]
# Finally, are the best-predicted regions also those that track comprehension? Like the paper, we
# ask in the left hemisphere's whole, uncut regions, among those that pass both tests.

# %%
whole = scores.by_region(main, whole=True)
predicted = stats.regional_means(whole, pairs)
both = stats.regional_correlations(whole, pairs, seed).assign(brain_score=predicted["mean"])
both = both[both.index.isin(scores.regions.left) & (predicted["q"] < 0.05) & (both["q"] < 0.05)]

# %% tags=["hide-input"]
if len(both):
    chapter.save(both.reset_index(), "left_regions")
    chapter.figure(
        plots.plot_named_regions(
            both, "brain_score", "r", "Brain score (r)", "R with comprehension"
        ),
        "score_against_r",
        f"R within stories against brain score, in the {len(both)} left-hemisphere regions that "
        "pass both tests (the paper's Fig. 1G). Those that rank highest on both are named.",
    )
elif not on_cortex:
    chapter.say("That needs an atlas on the cortex.")
else:
    testable = predicted["q"].notna().any() and regions["q"].notna().any()
    chapter.say(
        "No such region passes both." if testable else "These listeners are too few to test."
    )

# %% [markdown]
# ## What we learned

# %% tags=["hide-input"]
chapter.conclude(
    within.verdict(
        "Those who understood more were easier to predict",
        "Those who understood more were *harder* to predict",
        "No link between comprehension and brain score was found",
    ).rstrip(".")
    + f": R = {within:.2f}.",
    f"These {n_people} people could reliably show only an R of {detectable:.2f} or more, so a "
    "smaller one may have been missed."
    if n_people > 3 and not within.p < 0.05
    else "",
    f"With the controls held constant, R = {list(partial.values())[-1]:.2f}." if partial else "",
    "Data quality could not be controlled for." * quality.empty,
)

# %% [markdown]
# ## Limits
#
# A correlation does not say which way the cause runs, and attention could drive both measures.
# Controls remove only what they measure, and only in a straight line. The paper averaged over the
# whole cortex and seven stories, so a test on other regions or stories is a related test, and no
# replication.
#
# ## Try this
#
# In `listeners.csv`, leave out each listener in turn and compute R again. Does it rest on one
# person? Then set `gap` to 5, and see whether the verdict stands.

# %% tags=["remove-input"]
chapter.save(pairs.rename(columns={"shift 1": "time-shifted"}), "listeners")
chapter.save(by_space, "feature_spaces")
chapter.save(pd.concat(maps, names=["measure"]).reset_index(), "regions")
chapter.finish(
    r=pooled.value,
    r_low=pooled.low,
    r_high=pooled.high,
    r_within_story=within.value,
    p=within.p,
    p_pooled=pooled.p,
    r_given_quality=stats.relate(pairs, main, controls=quality).value
    if quality.size
    else float("nan"),
    r_given_isc=given_isc.value,
    r_isc=by_isc.value,
    r_phonological=by_space.set_index("features").loc["phonological", "r_pooled"],
    slope=slope.value,
    smallest_detectable_r=detectable,
    n_pairs=len(pairs),
    n_listeners=n_people,
    n_left_out=len(scores.left_out),
)
