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
# # Do the model's activations predict the brain?
#
# A person listens to a story in an fMRI scanner, and the model reads the same words. If a weighted
# sum of the model's activations can predict the BOLD signal in scans that were held out of the fit,
# the two carry some of the same information. The correlation between predicted and measured signal
# is the *brain score*. Caucheteux, Gramfort and King (2022) found it highest for GPT-2's middle
# layers, and in the temporal, parietal and frontal areas that serve language.

# %% tags=["parameters"]
data = "black"  # black, pieman(-shen), alice, narratives, a simulation, or a study table
model = "gpt2"  # a causal model's name on Hugging Face, or its folder
layer = 8  # the layer for the headline score and the maps
layers = "all"  # the layers of the curve, such as 0,4,8-12
delays = ""  # scans by which BOLD lags the features, such as 1-8; by default, enough for 7.5 s
gap = 0  # scans left out of training on either side of each held-out fold
stride = 128  # tokens by which the model's window moves on; 1 is the paper's way, and slow
bos = True  # put the beginning-of-text token before the story; the paper does not
n_shifts = 99  # wrong timings, which are the null; a claim needs 99
baselines = "word rate,phonological,layer 0"  # what the layer should add to, each in its own test
bands = "surprisal,untrained"  # other features that should add to word rate, such as layer 0
scramble = ""  # sentences, words or both: controls that the layer should add to as well
own_features = ""  # yours, by word or by scan, to name in baselines or bands,
#   such as loudness=loud_{story}.csv
details_for = ""  # subjects whose voxel maps, weights and held-out predictions are kept
stories = ""  # only these stories, such as bronx,black
subjects = ""  # only these subjects, such as sub-127,sub-265
confounds = "simple"  # for a study table's fMRIPrep output: simple, scrubbing, compcor or none
columns = ""  # headers of a study table that are not recognised,
#   such as subject=VP
keep_downloads = False  # keep each story's BOLD from Narratives once it is scored
seed = 0  # for the untrained model and for simulation
scheduler = ""  # send the work to Dask: local, or a scheduler's address or file
window = 0  # the most tokens that the model reads at once; 0 is its own limit, up to 2,048
precision = "float32"  # exact; bfloat16 and int8 are faster on recent processors, and less exact
out_dir = "results/brain_scores"  # where tables, figures and findings.json go

# %% tags=["hide-input"]
import numpy as np
import pandas as pd

import clozecortex as cc
from clozecortex import brain, datasets, language, plots, report, stats

report.check_parameters(globals())
chapter = report.Chapter(out_dir, "brain_scores")

# %%
lm = cc.load_model(model, window=window, precision=precision, scheduler=scheduler)
which = {"stories": stories, "subjects": subjects}
files = {"confounds": confounds, "columns": columns, "keep_downloads": keep_downloads}
heard, dataset = datasets.load_stories(data, lm, seed, **which, **files)
reading = {"stride": stride, "bos": bos}
fitting = {"delays": delays, "gap": gap}
chapter.describe(dataset, lm, brain.describe_stories(heard), **reading, **fitting)
caption = "The method (the paper's Fig. 1A). This chapter ends at the brain score."
chapter.figure(plots.plot_method(), "method", caption, diagram=True)

# %% [markdown]
# ## One listener, by hand
#
# `scan_features` gives each token to the scan during which its word began, and sums the activations
# within each scan. BOLD lags behind the sound, so `brain_scores` predicts each scan from the
# features of the scans before it: these are the *delays*. It cuts the recording into five
# consecutive parts, fits a ridge regression on four, and scores the fifth. Each voxel's penalty is
# chosen by leave-one-out, and its five scores are averaged.

# %%
story, recording = brain.first_recording(heard)
numbers = layers or range(lm.n_layers + 1)
wanted = sorted({0, layer, *numbers})  # one pass through the model gives them all
by_layer = cc.scan_features(story.words, lm, wanted, story.tr, n_scans=story.n_scans, **reading)
features = by_layer[layer]
kept = {"scans": recording.scans, "run_starts": story.run_starts}
r = pd.Series(cc.brain_scores(features, recording.bold, story.tr, **kept, **fitting))
shapes = {"Scans × features": features.shape, "Scans × voxels": recording.bold.shape}
caption = "One listener's data, and their brain scores."
chapter.table({**shapes, "Mean r over voxels": r.mean(), "Highest r": r.max()}, caption=caption)

# %% [markdown]
# ## Every listener, and the baselines
#
# `score_study` does the same for everyone. A score means little alone, so baselines go through the
# same fit:
#
# - *Word rate* knows only when words were spoken; *rate and position* adds how far into the story.
# - *Phonological* features count words, phonemes, each of 39 phonemes, and three levels of stress.
#   The paper's have 117 dimensions, but our aligner gives no tone, and stress comes from a
#   dictionary.
# - The *untrained* model has the same design and random weights: it tells words apart, and knows
#   nothing of language.
# - *Surprisal* is summed over each scan's words: one number, where a layer has hundreds.
#
# The ten penalties run from 0.1 to 10⁸. A fit that takes the strongest has found no signal, which
# does no harm. If many took the weakest, the range would be too narrow. A voxel that is constant or
# incomplete is left out.

# %%
main = f"layer {layer}"


def feature_spaces(story: brain.Story) -> dict:
    untrained = language.untrained(lm, seed)  # made here, so that it leaves the memory again
    spaces = brain.layer_spaces(story, lm, wanted, **reading)
    spaces |= brain.baseline_spaces(story, untrained, layer, **reading)
    surprisal = cc.score_words(story.words, lm, bos=bos)["surprisal_bits"]
    spaces["surprisal"] = brain.word_rate(story, surprisal)
    spaces |= brain.scrambled_spaces(story, lm, layer, scramble, seed, **reading)
    return spaces | {name: brain.read_features(file, story) for name, file in own_features.items()}


scores = brain.score_study(heard, feature_spaces, scheduler=scheduler, **fitting)
pairs, fits = scores.pairs, scores.fits
chapter.left_out(scores.left_out, size=brain.describe_stories(scores.stories))
chapter.say(brain.describe_phonemes(heard))
ours = fits[fits["features"] == main]
shares = ours[["weakest_penalty", "strongest_penalty"]].mean()
shares.index = "Share of fits at the weakest penalty", "Share of fits at the strongest"
caption = "How the fits of the headline layer went."
chapter.table({**shares, "Voxels left out": ours["n_missing"].sum()}, caption=caption)

# %% [markdown]
# ## Is the timing right?
#
# Speech drives auditory cortex hard, about five seconds later. So the correlation between word rate
# and BOLD should peak there, and stand clear of what other lags give. Each listener should also
# match their *co-listeners*, who heard the same story, best at no lag. A recording that fails is
# *flagged*, and `alignment.csv` says why: suspect its TR or its onset. Where the signal is too
# weak, the check says that it cannot tell, and flags nobody. The claims use everyone, as they were
# recorded. Here and below, bars are standard errors over listeners, where there are several.

# %%
response = stats.summarise(scores.lags, "response", ["story", "lag_seconds"], over="subject")
figure = plots.plot_curves(response, "lag_seconds", "story", "Lag of BOLD (s)", "r with word rate")
caption = (
    "How BOLD follows word rate at each lag, in the best hundredth of the voxels. Look for a "
    "peak near five seconds."
)
chapter.figure(figure, "timing", caption)
alignment = scores.alignment()
flagged = ~alignment["aligned"].fillna(True)  # where the check cannot tell, nobody is flagged
reasons = alignment["reason"].replace("", "in step")
lags = alignment.groupby(reasons)["lag_seconds"].agg(["size", "min", "max"]).rename_axis("timing")
caption = "Recordings by the outcome of the check, with their lags."
chapter.table(
    lags,
    labels={"size": "recordings", "min": "least lag (s)", "max": "most lag (s)"},
    caption=caption,
)
all_in_step = stats.holds_for(alignment["aligned"])
chapter.check("Every recording is in step", all_in_step)
most_in_step = stats.holds_for(alignment["aligned"], share=0.5)
timing = chapter.check("At least half of the recordings are in step", most_in_step)

# %% [markdown]
# ## Better than chance?
#
# Chance is not zero. Slow signals resemble each other by luck, filtering can push scores below
# zero, and since all listeners heard one story, they share the luck. A test over listeners would
# take it for an effect. So we slide the features against the BOLD, by the same amounts for
# everyone, and ask whether the true timing beats the wrong ones. A score of almost nothing can do
# that, so read its size too. With several listeners, their mean is tested as well, since it has far
# less noise. With 99 shifts the smallest two-sided p is 0.02, so every clear result has that p.
#
# To be quick, these tests predict each region's mean signal. Where the data come as regions, that
# is the brain score itself. Where a region has many voxels, its mean is much less noisy than they
# are, so its r is much higher. We then call it the *region-signal score*, and never compare the
# two.

# %%
enough = chapter.check("There are 99 time shifts or more", scores.distinct_shifts(n_shifts) >= 99)
rules = {"null_name": "time shifts", "needs": [timing, enough]}
tested_score = scores.tested_score
tests = {main: scores.shifted(main, n_shifts=n_shifts)}
timed = {main: stats.against_shifts(tests[main])}
sentence = f"Layer {layer}'s {tested_score} beats its time shifts"
chapter.claim("shifts", sentence, timed[main], **rules)
of_mean = scores.shifted(main, n_shifts=n_shifts, average=True)
averaged = stats.against_shifts(of_mean)
if pairs["co_listeners"].any():
    sentence = f"In the listeners' mean, layer {layer}'s {tested_score} beats its time shifts"
    chapter.claim("mean_listener", sentence, averaged, over="mean listeners", **rules)

# %% [markdown]
# The highest of many layers' scores is flattered by chance. So for a fair test, each held-out part
# takes the layer that best predicts the listeners' mean in the other four. That choice is noisy,
# and need not fall on the layer that turns out to be highest.

# %%
candidates = [f"layer {number}" for number in numbers]
chosen = scores.chosen(candidates)["features"].value_counts().rename_axis("chosen")
chapter.table(
    chosen.rename("held-out parts"), "chosen_layers", caption="The layers that were chosen."
)
tests["the chosen layers"] = scores.shifted(candidates, n_shifts=n_shifts)
timed["the chosen layers"] = stats.against_shifts(tests["the chosen layers"])
sentence = (
    f"The {tested_score} of the chosen layers ({', '.join(chosen.index)}) beats its time shifts"
)
chapter.claim("best_layer", sentence, timed["the chosen layers"], **rules)

# %% [markdown]
# ## Layers and baselines
#
# The figure is the paper's Fig. 1C, and the table has its subtractions: the headline layer's brain
# score minus each baseline's. They do not say whether the layer holds anything more, because
# thousands of features pay a price in noise that a single one does not.

# %%
curve = stats.summarise(fits[fits["features"] != "ceiling"], "brain_score", "features", "subject")
null = timed[main].null if tested_score == "brain score" else []  # or the scales would differ
band = pd.DataFrame({"features": [f"shift {n + 1}" for n in range(len(null))], "mean": null})
caption = (
    "Mean brain score by layer, with the baselines on the left. Any grey band is the range of "
    "the time shifts, which a score must clear."
)
chapter.figure(plots.plot_layers(pd.concat([curve, band])), "layers", caption, headline=True)
score = stats.mean_over(pairs, main, "subject")
level, gains = curve.set_index("features")["mean"], {}
for name in "word rate", "rate and position", "phonological", "untrained":
    gains[name] = stats.paired_difference(fits, "brain_score", "features", main, name, "subject")
subtractions = stats.estimate_table(gains, "baseline", "gain")
labels = {"gain": f"{main} minus it", "n": "listeners"}
caption = "How much higher the layer's brain score (r) is than each baseline's, with 95% intervals."
chapter.table(subtractions.drop(columns="p", errors="ignore"), labels=labels, caption=caption)

# %% [markdown]
# The paper reads from its figure that the middle layers are best. We test that as the headline
# layer's score minus the mean of the lowest and the highest layer's, against the same difference
# under the time shifts.

# %%
lowest, highest = wanted[0], wanted[-1]
if lowest < layer < highest:
    at_bottom = scores.shifted(f"layer {lowest}", n_shifts=n_shifts)
    at_top = scores.shifted(f"layer {highest}", n_shifts=n_shifts)
    name = f"{main} minus the outer layers"
    tests[name] = tests[main] - (at_bottom + at_top) / 2
    timed[name] = stats.against_shifts(tests[name])
    sentence = (
        f"Layer {layer} has a higher {tested_score} than layers {lowest} and {highest} on average"
    )
    chapter.claim("middle_layer", sentence, timed[name], unit="in r", beyond=0, **rules)
else:
    chapter.skip("The headline layer does not lie between two other layers that were scored.")

# %% [markdown]
# ## What does the model add?
#
# The fair question is whether a baseline predicts better with the layer than without it.
# `added_scores` fits the two together, with a penalty for each *band* of features, and subtracts
# the baseline's own score. Only the added band is shifted for the null, and the gain must be above
# zero too. Word rate is always tested. The parameter `baselines` can add others, such as layer 0,
# which knows each word alone: a gain over that would suggest that context matters. The parameter
# `bands` can put the untrained model in the layer's place. If that adds to word rate too, then such
# a gain need not come from knowing language.

# %%
against = [(main, name) for name in dict.fromkeys(["word rate", *baselines]) if name != main]
against += [(main, f"scrambled {unit}") for unit in scramble]
against += [(name, "word rate") for name in bands if name != main]
for added, base in against:
    name = f"{added} added to {base}"
    tests[name] = scores.shifted(added, base, n_shifts)
    timed[name] = stats.against_shifts(tests[name])
    planned = added == main and base == "word rate"
    subject = "The untrained model" if added == "untrained" else added.capitalize()
    sentence = f"{subject} adds to the baseline '{base}'"
    if tested_score != "brain score":
        sentence += f", in the {tested_score}"
    key = "word_rate" if planned else name
    chapter.claim(key, sentence, timed[name], unit="in r", beyond=0, primary=planned, **rules)

# %% [markdown]
# The *scrambled* baselines test that more strictly, since they pass through the same layers. For
# them, the model reads the same sentences or words in a random order.

# %%
if scramble:
    caption = "The brain scores (r) of the scrambled baselines."
    chapter.table(
        {f"Scrambled {unit}": level[f"scrambled {unit}"] for unit in scramble}, caption=caption
    )
else:
    chapter.skip("No scrambled controls were asked for.")

# %% [markdown]
# Here is each test again, with and without any flagged listeners. The check sees best where the
# signal is strong, so those who remain need not be typical.

# %%
rows = {(name, "all"): found for name, found in timed.items()}
if 0 < flagged.sum() < len(pairs):
    for name, table in tests.items():
        rows[name, "not flagged"] = stats.against_shifts(table, among=alignment[~flagged])
summary = [(*key, e.n, e.value, e.null.mean(), e.p) for key, e in sorted(rows.items())]
headers = ["test", "listeners", "n", "score", "chance", "p"]
labels = {"n": "number", "score": f"{tested_score} (r)", "chance": "chance (r)"}
caption = "Each test's score, beside the mean of its time shifts, which is chance."
chapter.table(pd.DataFrame(summary, columns=headers), "tests", labels, caption)

# %% [markdown]
# If any recordings seem out of step with the others, we move each of them by its lag and make the
# two main tests again, as an exploration. The lags come from the listeners' likeness to each other,
# and not from the model. If they are true, the scores should rise. If the scores fall, some of the
# lags were noise, and the recordings are better left as they are.

# %%
if (alignment["reason"] == "out of step with the others").any():
    moved = brain.score_study(
        brain.realigned(heard, alignment),
        lambda story: (
            brain.layer_spaces(story, lm, [layer], **reading)
            | {"word rate": brain.word_rate(story)}
        ),
        ceiling=False,
        scheduler=scheduler,
        **fitting,
    )
    again = stats.against_shifts(moved.shifted(main, n_shifts=n_shifts))
    sentence = f"After realigning, layer {layer}'s {tested_score} beats its time shifts"
    chapter.claim("realigned", sentence, again, **rules)
    again = stats.against_shifts(moved.shifted(main, "word rate", n_shifts))
    sentence = f"After realigning, layer {layer} adds to the {tested_score} of word rate"
    chapter.claim("realigned_word_rate", sentence, again, unit="in r", beyond=0, **rules)
else:
    chapter.skip("No recording is out of step with the others, so none is realigned.")

# %% [markdown]
# ## Where the prediction works
#
# Each region is tested against the time shifts, with a correction for the false discovery rate
# (FDR). On the map (the paper's Fig. 1B), regions that fail are grey; under 40 shifts there is no
# test and no threshold. The best of many regions were picked for being high, so their scores are
# somewhat flattered.

# %%
regions = stats.regional_means(scores.by_region(main), pairs).drop(columns=["p", "q"])
regions = regions.join(
    stats.regions_against_shifts(tests[main]).rename(columns={"score": "tested"})
)
regions["mean_listener"] = stats.regions_against_shifts(of_mean)["score"]
regions["description"] = scores.regions.spelt_out
top = regions.dropna(subset="mean").nlargest(12, "mean")
figure = plots.plot_estimates(top, "description", "mean", "Brain score (r)")
caption = (
    "The best-predicted regions, with any 95% intervals. See whether they are those of hearing "
    "and language."
)
chapter.figure(figure, "regions", caption)
passing = regions.query("q < 0.05 and tested > chance")
caption = f"How many regions have a {tested_score} that beats the time shifts."
chapter.table(
    {"Regions tested": regions["q"].count(), "Above chance at FDR 5%": len(passing)},
    caption=caption,
)
if scores.regions.mappable:
    is_shown = regions.index.isin(passing.index) | regions["q"].isna()
    shown = {"Each listener": regions["mean"].where(is_shown)}
    if pairs["co_listeners"].any() and tested_score == "brain score":
        shown["The listeners' mean, with no threshold"] = regions["mean_listener"]
    figure = plots.plot_cortex(shown, scores.regions, "Brain score (r)")
    caption = (
        f"Brain score of layer {layer} by region. The redder a region, the better it is predicted."
    )
    chapter.figure(figure, "cortex", caption, headline=True)
if scores.regions.vertices is not None:
    names = [main, *level.index.drop(main)]
    maps = {name: scores.by_region(name).groupby(pairs["subject"]).mean().mean() for name in names}
    if tested_score == "brain score":
        nested = stats.regions_against_shifts(tests[f"{main} added to word rate"])
        maps[f"{main} added to word rate"] = nested["score"]
    view = plots.view_cortex(maps, scores.regions, "Brain score (r)")
    caption = (
        "Each layer and baseline, on one scale and with no threshold. Switch between a layer and "
        "word rate to see where they differ."
    )
    chapter.view(view, "cortex", caption)

# %% [markdown]
# ## How much could be predicted?
#
# Only the part of the BOLD that the story drives can be predicted from it. The paper's *noise
# ceiling* (its Fig. 4) estimates that part: the same ridge, without delays, predicts each listener
# from the mean of their co-listeners, who share the story, its timing and the voxels. It is an
# estimate and no bound, since with few co-listeners that mean is noisy too.

# %%
regions["ceiling"] = stats.regional_means(scores.by_region("ceiling"), pairs)["mean"]
compared = pairs.dropna(subset="ceiling")
ceiling, reached = (stats.mean_over(compared, name, "subject") for name in ("ceiling", main))
caption = "The noise ceiling and the brain score (r), in the same recordings."
chapter.table(
    {"Recordings with co-listeners": len(compared), "Ceiling": ceiling, main: reached},
    caption=caption,
)
if ceiling.n:
    label = "Noise ceiling (r)"
    if scores.regions.mappable:
        figure = plots.plot_cortex({"": regions["ceiling"]}, scores.regions, label)
        caption = (
            "The noise ceiling of each region, with no threshold. It is high where listeners "
            "respond alike."
        )
    else:
        figure = plots.plot_agreement(regions, "ceiling", "mean", label, "Brain score (r)")
        caption = "A point is a region. On the dashed line, its brain score equals its ceiling."
    chapter.figure(figure, "ceiling", caption)
else:
    chapter.skip("There is no noise ceiling, since nobody has co-listeners.")

# %% [markdown]
# ## Maps, weights and predictions to take away
#
# Where the regions have a place, their maps are written as NIfTI or GIFTI. Each subject named in
# `details_for` also gets a map of their own voxels, and a file with the weights and the held-out
# predictions.

# %%
images = {name: brain.map_images(regions[name], scores.regions) for name in ("mean", "ceiling")}
images = {"brain_score": images["mean"], "ceiling": images["ceiling"] if ceiling.n else {}}
mark = "simulated_" * bool(dataset.simulated)
for story, one in brain.find_listeners(heard, details_for):
    recording, name = one.load(), f"{one.subject}_{story.name}".replace("/", "_")
    features = brain.layer_spaces(story, lm, [layer], **reading)[main]
    fit = {"scans": recording.scans, "run_starts": story.run_starts, **fitting}
    r = cc.brain_scores(features, recording.bold, story.tr, **fit)
    images[name] = brain.map_images(r, scores.regions, recording)
    weights, predictions = brain.fit_weights(features, recording.bold, story.tr, **fit)
    arrays = {"r": r, "weights": weights, "predictions": predictions, "scans": recording.scans}
    np.savez(chapter.path_for(f"{mark}{name}.npz"), **arrays)
for name, parts in images.items():
    for ending, image in parts.items():
        image.to_filename(chapter.path_for(mark + name + ending))
caption = "The maps in the run's folder."
chapter.table({"Image files written": sum(map(len, images.values()))}, caption=caption)
if not (details_for or scores.regions.mappable):
    chapter.skip("These regions have no known place, so there are no maps.")
best_layer = level[[f"layer {n}" for n in {layer, *numbers}]].idxmax().removeprefix("layer ")

# %% [markdown]
# ## What we learned

# %% tags=["hide-input"]
chapter.conclude()
chapter.save(subtractions, "baselines")
chapter.save(alignment, "alignment")
chapter.save(fits, "listeners")
chapter.save(curve, "layers")
chapter.save(response, "timing")
chapter.save(regions, "regions")
chapter.methods(
    f"Following Caucheteux et al. (2022), the activations of layer {layer} were summed within "
    "each scan, and predicted BOLD by a ridge regression with delays, in five consecutive folds. "
    "Each voxel's penalty was chosen by leave-one-out. The brain score was Pearson's r in the "
    "held-out folds, averaged over voxels. An added score was that of a joint ridge, with a "
    "penalty for each band, minus that of the baseline alone. Claims were tested on the "
    f"{tested_score}, against circular time shifts that all listeners of a story shared. Each "
    "region was tested against the shifts of all regions, and corrected for the false discovery "
    "rate (Benjamini & Hochberg, 1995).",
    "A region-signal score was the r of a region's mean signal."
    if "region" in tested_score
    else "",
    f"The check of the timing flagged {flagged.sum()} of {len(pairs)} recordings, which were kept.",
)
chapter.finish(
    brain_score=score,
    layer=layer,
    best_layer=int(best_layer),
    word_rate_score=level["word rate"],
    phonological_score=level["phonological"],
    untrained_score=level["untrained"],
    shifted_score=float(sum(timed[main].null) / n_shifts),
    added_to_word_rate=timed[f"{main} added to word rate"],
    mean_listener_score=averaged,
    n_flagged=flagged.sum(),
    ceiling=ceiling,
    n_listeners=pairs["subject"].nunique(),
    n_left_out=len(scores.left_out),
)

# %% [markdown]
# ## Limits
#
# A brain score shows that two signals share information, and not that the model understands, or
# works as the brain does. Scores depend on the noise, so they cannot be compared between datasets:
# a region that averages many voxels scores far above a single voxel. Intervals are over listeners,
# and the time shifts are of these stories. Neither says anything of other stories.
#
# ## Try this
#
# Set `scramble` to `sentences,words`. Does the layer need the words in their true order? Then set
# `gap` to 5, so that no training scan lies next to a held-out one: how much of the score was
# carried over by noise? With `delays` at `1-2`, how much is lost?
