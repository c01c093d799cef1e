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

# %% tags=["parameters", "hide-input"]
data = "black"  # black, pieman, alice, narratives or a copy, a simulation, or a study table
model = "gpt2"  # a causal model's name on Hugging Face, or its folder
layer = 8  # the layer for the headline score and the maps
layers = "all"  # the layers of the curve, such as 0,4,8-12
stride = 128  # tokens by which the model's window moves on; 1 is the paper's way, and slow
n_shifts = 9  # time-shifted copies of the layer, for the null
gap = 0  # scans left out of training on either side of each held-out fold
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
import clozecortex as cc
from clozecortex import brain, datasets, language, plots, stats, study

data, model = study.as_text("data", data), study.as_text("model", model)
layer, seed = study.as_integer("layer", layer), study.as_integer("seed", seed)
layers = None if layers == "all" else study.as_integers("layers", layers)
stride, gap = study.as_integer("stride", stride, minimum=1), study.as_integer("gap", gap)
n_shifts = study.as_integer("n_shifts", n_shifts, minimum=1)
options = study.as_story_options(stories, subjects, confounds, keep_downloads, columns)
scheduler = study.as_text("scheduler", scheduler)
window = study.as_integer("window", window) or None
chapter = study.Chapter(study.as_text("out_dir", out_dir), "brain_scores")

lm = cc.load_model(model, window=window, precision=precision, scheduler=scheduler)
layers = sorted({layer, *(layers or range(lm.n_layers + 1))})
heard, dataset = datasets.load_stories(data, lm, seed, **options)
chapter.describe(dataset, lm, brain.describe_stories(heard))

# %% tags=["hide-input"]
chapter.figure(
    plots.plot_method(),
    "method",
    "The method (the paper's Fig. 1A). This chapter ends at the brain score.",
    diagram=True,
)

# %% [markdown]
# ## From words to scans
#
# Each token belongs to the scan during which its word began, and the activations within a scan are
# summed. A score means little alone, so baselines go through the same fit:
#
# - *Word rate* knows only when words were spoken; *rate and position* adds how far into the story.
# - *Phonological* features count words, phonemes, each of 39 phonemes, and three levels of stress.
# - The *untrained* model has the same design and random weights: it tells words apart, and knows
#   nothing of language.
# - *Shifted* activations are the real ones at the wrong moment, and show what chance gives.

# %%
main, untrained = f"layer {layer}", language.untrained(lm, seed)


def feature_spaces(story: brain.Story) -> dict:
    by_layer = brain.layer_spaces(story, lm, layers, stride)
    baselines = brain.baseline_spaces(story, untrained, layer, stride)
    return by_layer | baselines | brain.shifted_spaces(by_layer[main], n_shifts)


# %% [markdown]
# BOLD lags behind the sound, so each scan is predicted from the features of the scans before it.
# The recording is cut into five consecutive parts. Ridge regression is fitted on four, with each
# voxel's penalty chosen by leave-one-out, and scored on the fifth. The five scores are averaged.

# %%
scores = brain.score_study(heard, feature_spaces, gap=gap, scheduler=scheduler)
pairs, fits = scores.pairs, scores.fits

# %% tags=["hide-input"]
chapter.left_out(scores.left_out)
chapter.say(
    brain.describe_phonemes(heard),
    "The paper's phonemes, stresses and tones have 117 dimensions. Ours have 42: the aligner gives",
    "no stress or tone, so stress comes from the CMU dictionary, apart from the phonemes, and "
    "there",
    "is no tone.",
    f"Training stops {gap} scans short of each held-out part." if gap else "",
)

# %% [markdown]
# ## Is the timing right?
#
# Speech drives auditory cortex hard, about five seconds later. So the correlation between word rate
# and BOLD should peak there. If it does not, suspect the TR or the story's onset.

# %%
response = stats.summarise(scores.lags, "response", ["story", "lag_seconds"], over="subject")
peaks = response.loc[response.groupby("story")["mean"].idxmax(), "lag_seconds"]

# %% tags=["hide-input"]
n_people = pairs["subject"].nunique()
errors = "Bars are standard errors over listeners." if n_people > 1 else "One listener."
chapter.figure(
    plots.plot_curves(response, "lag_seconds", "story", "Lag of BOLD (s)", "r with word rate"),
    "timing",
    f"How well word rate follows the BOLD at each lag: the 99th percentile over voxels. {errors}",
)
chapter.say(
    f"The response peaks at {' or '.join(f'{lag:g}' for lag in sorted(set(peaks)))} s,",
    "as it should."
    if peaks.between(2, 8).all()
    else "**not always within 2 to 8 s: check the timing.**",
)

# %% [markdown]
# ## Layers and baselines

# %%
curve = stats.summarise(fits[fits["features"] != "ceiling"], "brain_score", "features", "subject")
level = curve.set_index("features")["mean"]
headline = stats.mean_over(pairs, main, "subject")
gains = {
    name: stats.paired_difference(fits, "brain_score", "features", main, name, "subject")
    for name in ["word rate", "rate and position", "phonological", "untrained"]
}

# %% tags=["hide-input"]
chapter.figure(
    plots.plot_layers(curve),
    "layers",
    "Brain score, averaged over voxels, for the baselines and each layer (the paper's Fig. 1C). "
    f"The grey band is the range of the {n_shifts} time shifts. {errors}",
    headline=scores.regions.vertices is None,
)
best, null = level.filter(like="layer").idxmax(), level.filter(like="shift")
chapter.say(
    f"Layer {layer} has a brain score of {headline:.3f}. That is above "
    f"{(level[main] > null).sum()}",
    f"of the {n_shifts} time shifts, which run from {null.min():.3f} to {null.max():.3f}.",
    f"The curve is highest at {best}, with {level[best]:.3f}.",
)
chapter.table(stats.estimate_table(gains, "baseline", f"{main} less it"), "baselines")
beaten = [name for name, gain in gains.items() if gain.low > 0]
chapter.say(
    f"Layer {layer} clearly beats {len(beaten)} of the 4 baselines"
    + (f": {', '.join(beaten)}." if beaten else ". **That is a null result.**")
    if n_people > 1
    else "With one listener, these are descriptions and not tests."
)

# %% [markdown]
# The ten penalties run from 0.1 to 10⁸. A fit that takes the strongest has found no signal, which
# does no harm. If many took the weakest, the range would be too narrow.

# %% tags=["hide-input"]
ours = fits[fits["features"] == main]
chapter.say(
    f"For layer {layer}, {ours['weakest_penalty'].mean():.1%} of the fits took the weakest penalty",
    f"and {ours['strongest_penalty'].mean():.1%} the strongest.",
    f"Of {ours['n_voxels'].sum():,} time courses, {ours['n_missing'].sum():,} were constant or",
    "incomplete, and were left out.",
)

# %% [markdown]
# ## Where the prediction works
#
# Each region gets a Wilcoxon test over people, corrected for the false discovery rate (FDR). The
# best of many regions were picked for being high, so their scores are somewhat flattered. Noise
# alone scores slightly above zero, since it carries over from one part to the next; `gap` stops
# that.

# %%
regions = stats.regional_means(scores.by_region(main), pairs)
tested, on_cortex = regions["q"].notna().any(), scores.regions.vertices is not None

# %% tags=["hide-input"]
if on_cortex:
    shown = regions["mean"].where(regions["q"] < 0.05) if tested else regions["mean"]
    chapter.figure(
        plots.plot_cortex({"": shown}, scores.regions, "Brain score (r)"),
        "cortex",
        f"Brain score of layer {layer} by region (the paper's Fig. 1B). "
        + (
            "Grey regions do not pass FDR at 5%."
            if tested
            else "No threshold; the medial wall is grey."
        ),
        headline=True,
    )

# %% tags=["hide-input"]
if on_cortex:
    names = [main, *gains, *(f"layer {number}" for number in layers), "shift 1"]
    maps = {n: scores.by_region(n).groupby(pairs["subject"]).mean().mean() for n in names}
    maps[f"{main} less word rate"] = maps[main] - maps["word rate"]
    chapter.view(
        plots.view_cortex(maps, scores.regions, "Brain score (r)"),
        "cortex",
        "The brain score of each layer and baseline by region, on one scale and with no threshold.",
    )

# %% tags=["hide-input"]
top = regions.dropna(subset="mean").nlargest(12, "mean").reset_index()
chapter.figure(
    plots.plot_estimates(top, "region", "mean", "Brain score (r)"),
    "regions",
    f"The regions that layer {layer} predicts best"
    + (", with 95% intervals over listeners." if n_people > 1 else ", in one listener."),
)
chapter.say(
    f"Scores run from {regions['mean'].min():.2f} to {regions['mean'].max():.2f}.",
    f"{((regions['q'] < 0.05) & (regions['mean'] > 0)).sum()} of {len(regions)} regions are above "
    "zero at an FDR of 5%."
    if tested
    else "Under six listeners, no region can be tested.",
)

# %% [markdown]
# ## How much could be predicted?
#
# Only the part of the BOLD that the story drives can be predicted from it. The paper's *noise
# ceiling* estimates that part: the same ridge, without delays, predicts each listener from the mean
# of the other listeners' scans. It is an estimate and no bound, since with few listeners that mean
# is noisy too.

# %%
ceiling = stats.mean_over(pairs, "ceiling", "subject")
regions["ceiling"] = stats.regional_means(scores.by_region("ceiling"), pairs)["mean"]

# %% tags=["hide-input"]
if ceiling.n:
    chapter.figure(
        plots.plot_cortex({"": regions["ceiling"]}, scores.regions, "Noise ceiling (r)")
        if on_cortex
        else plots.plot_agreement(
            regions, "ceiling", "mean", "Noise ceiling (r)", "Brain score (r)"
        ),
        "ceiling",
        "The noise ceiling by region (the paper's Fig. 4). "
        + ("No threshold." if on_cortex else "On the dashed line, the model would reach it."),
    )
    alone = pairs["ceiling"].isna()
    chapter.say(
        f"The ceiling is {ceiling:.3f}, and layer {layer} has",
        f"{stats.mean_over(pairs[~alone], main, 'subject').value:.3f} in the same recordings.",
        f"{alone.sum()} recordings share their timing with no other, and have none."
        * bool(alone.any()),
    )
else:
    chapter.say(
        "No two listeners here share a story, its timing and their voxels, so there is no ceiling."
    )

# %% [markdown]
# ## What we learned

# %% tags=["hide-input"]
chapter.conclude(
    f"Layer {layer} predicts held-out scans at r = {level[main]:.3f}. Word rate alone gives "
    f"{level['word rate']:.3f}, and the time shifts average {null.mean():z.3f}.",
    gains["word rate"].verdict(
        "The model beats word rate"
        + (", and every time shift." if level[main] > null.max() else ", **but not every shift**."),
        "The model does *worse* than word rate.",
        "**The model does not clearly beat word rate** in these recordings.",
    )
    if n_people > 1
    else "One listener can show a pattern, and cannot test it.",
    f"The best region is {study.plain(top['region'][0])}, at r = {top['mean'][0]:.2f}.",
)

# %% [markdown]
# ## Limits
#
# A brain score shows that two signals share information, and not that the model understands, or
# works as the brain does. Scores depend on the noise, so they cannot be compared between datasets:
# a region that averages many voxels scores far above a single voxel. Intervals are over listeners,
# who all heard the same words. They say nothing of other stories, and a chance likeness between
# features and story is shared by everyone, which is why the time shifts matter.
#
# ## Try this
#
# Set `gap` to 5, so that no training scan lies next to a held-out one. How much of the score was
# carried over by noise? Then try a smaller model: `model` `distilbert/distilgpt2`, with `layer` 4.

# %% tags=["remove-input"]
chapter.save(fits, "listeners")
chapter.save(curve, "layers")
chapter.save(response, "timing")
chapter.save(regions.reset_index(), "regions")
chapter.finish(
    brain_score=headline.value,
    layer=layer,
    best_layer=int(best.removeprefix("layer ")),
    word_rate_score=level["word rate"],
    phonological_score=level["phonological"],
    untrained_score=level["untrained"],
    shifted_score=null.mean(),
    ceiling=ceiling.value,
    n_listeners=n_people,
    n_left_out=len(scores.left_out),
)
