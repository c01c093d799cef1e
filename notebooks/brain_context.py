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
# # How much context does the brain use?
#
# The first half of this book found that a word grows easier to predict as the model hears more of
# what came before. If a listener's brain draws on that context too, activations that had more of it
# should predict the brain better. Neither source asked this. Here the model reads each word after
# only a few others, or after all that its window holds, and the brain score is taken each time.

# %% tags=["parameters", "hide-input"]
data = "black"  # black, pieman, alice, narratives or a copy, a simulation, or a study table
model = "gpt2"  # a causal model's name on Hugging Face, or its folder
layer = 8  # the layer whose activations are used
context = "1,2,4,8,16,32,full"  # words before each word
stride = 128  # tokens by which the model's window moves on, at full context
gap = 0  # scans left out of training on either side of each held-out fold
stories = ""  # only these stories, such as bronx,black
subjects = ""  # only these subjects, such as sub-127,sub-265
confounds = "simple"  # for a study table's fMRIPrep output: simple, scrubbing, compcor or none
columns = ""  # headers of a study table that are not recognised,
#   such as subject=VP
keep_downloads = False  # keep each story's BOLD from Narratives once it is scored
seed = 0  # for resampling and simulation
scheduler = ""  # send the work to Dask: local, or a scheduler's address or file
window = 0  # the most tokens that the model reads at once; 0 is its own limit, up to 2,048
precision = "float32"  # exact; bfloat16 and int8 are faster on recent processors, and less exact
out_dir = "results/brain_context"  # where tables, figures and findings.json go

# %% tags=["hide-input"]
import clozecortex as cc
from clozecortex import brain, datasets, language, plots, stats, study

data, model = study.as_text("data", data), study.as_text("model", model)
layer, seed = study.as_integer("layer", layer), study.as_integer("seed", seed)
contexts = language.rising_contexts(context)
stride, gap = study.as_integer("stride", stride, minimum=1), study.as_integer("gap", gap)
options = study.as_story_options(stories, subjects, confounds, keep_downloads, columns)
scheduler = study.as_text("scheduler", scheduler)
window = study.as_integer("window", window) or None
chapter = study.Chapter(study.as_text("out_dir", out_dir), "brain_context")

lm = cc.load_model(model, window=window, precision=precision, scheduler=scheduler)
heard, dataset = datasets.load_stories(data, lm, seed, **options)
chapter.describe(dataset, lm, brain.describe_stories(heard))

# %% [markdown]
# ## The brain score at each length
#
# Only the context changes. The words, their timing and the fit stay the same.


# %%
def feature_spaces(story: brain.Story) -> dict:
    return brain.context_spaces(story, lm, layer, contexts, stride)


scores = brain.score_study(heard, feature_spaces, gap=gap, ceiling=False, scheduler=scheduler)
pairs = scores.pairs

# %%
long = pairs.melt(["story", "subject"], contexts, "context", "brain_score").assign(layer=layer)
curve = stats.summarise(long, "brain_score", ["layer", "context"], "subject")
least, most = contexts[0], contexts[-1]
gain = stats.paired_difference(long, "brain_score", "context", most, least, "subject")

# %% tags=["hide-input"]
chapter.left_out(scores.left_out)
on_cortex = scores.regions.vertices is not None
chapter.figure(
    plots.plot_curves(curve, "context", "layer", "Context", "Brain score (r)"),
    "context",
    f"Brain score of layer {layer} by the length of its context. "
    + ("Bars are standard errors over listeners." if gain.n > 1 else "One listener."),
    headline=not on_cortex,
)
chapter.say(
    f"From context `{least}` to `{most}`, the brain score changes by {gain:.3f}.",
    gain.verdict(
        "The longer context predicts the brain better.",
        "The longer context predicts the brain *worse*.",
        "**This is a null result:** these data do not show that the longer context helps.",
    ),
    f"The curve is highest at `{curve['context'][curve['mean'].idxmax()]}`.",
)

# %% [markdown]
# ## Where long context helps
#
# The mean can hide regions that gain and others that lose. So we take the same difference by
# region.

# %%
regions = stats.regional_means(scores.by_region(most) - scores.by_region(least), pairs)
tested = regions["q"].notna().any()

# %% tags=["hide-input"]
label = f"Brain score at context {most}, less at {least}"
if on_cortex:
    shown = regions["mean"].where(regions["q"] < 0.05) if tested else regions["mean"]
    figure = plots.plot_cortex({"": shown}, scores.regions, label)
    detail = "Grey regions do not pass FDR at 5%." if tested else "No threshold, and no test."
else:
    figure = plots.plot_estimates(
        regions.nlargest(12, "mean").reset_index(), "region", "mean", label
    )
    detail = (
        "The regions that gain most, with uncorrected 95% intervals where there are several people."
    )
chapter.figure(figure, "regions", f"What the longer context adds. {detail}", headline=on_cortex)
clear = regions.loc[regions["q"] < 0.05, "mean"]
chapter.say(
    f"{(regions['mean'] > 0).sum()} of {len(regions)} regions score higher with the longer "
    "context.",
    f"At an FDR of 5%, {(clear > 0).sum()} gain and {(clear < 0).sum()} lose." if tested else "",
)

# %% tags=["hide-input"]
if on_cortex:
    maps = {
        f"context {name}, less {least}": (scores.by_region(name) - scores.by_region(least))
        .groupby(pairs["subject"])
        .mean()
        .mean()
        for name in contexts[:0:-1]
    }
    chapter.view(
        plots.view_cortex(maps, scores.regions, "Gain in brain score (r)"),
        "cortex",
        "What each length of context adds to the shortest, by region, with no threshold.",
    )

# %% [markdown]
# ## Does the link with comprehension need context?

# %%
by_context = stats.relate_table(pairs, contexts, seed)
r_gain = stats.difference_in_r(pairs, most, least, seed=seed)

# %% tags=["hide-input"]
if by_context["r"].notna().any():
    chapter.save(by_context, "comprehension")
    chapter.figure(
        plots.plot_estimates(
            by_context.replace(r"^(\d+)$", r"\1-word", regex=True),
            "features",
            "r",
            "R with comprehension, within stories",
        ),
        "comprehension",
        "R between comprehension and the brain score at each context, with 95% intervals.",
    )
    chapter.say(
        f"From context `{least}` to `{most}`, R changes by {r_gain:.2f}.",
        r_gain.verdict(
            "The link is stronger with the longer context.",
            "The link is *weaker* with the longer context.",
            "These data show no clear difference.",
        ),
    )
else:
    chapter.say(
        "That needs several listeners whose comprehension scores differ, which these data lack."
    )

# %% [markdown]
# ## What we learned

# %% tags=["hide-input"]
chapter.conclude(
    f"The brain score is {curve['mean'].iloc[0]:.3f} at context `{least}`, and "
    f"{curve['mean'].iloc[-1]:.3f} at `{most}`.",
    gain.verdict(
        "The second is clearly the higher.",
        "The second is clearly the *lower*.",
        "That is no clear difference.",
    )
    if gain.n > 1
    else "One listener can show a pattern, and cannot test it.",
)

# %% [markdown]
# ## Limits
#
# The fit already sees several seconds of words through its delays, so even the shortest context is
# not free of history. Long contexts also make the features change more slowly, which may suit a
# slow signal whatever it means. A model cut to a few words is working outside what it was trained
# for.
#
# ## Try this
#
# Set `layer` to 2, and then to 12. Does the length of the context matter more in a deep layer? At
# layer 0, which knows no context, the curve should be all but flat.

# %% tags=["remove-input"]
chapter.save(long, "listeners")
chapter.save(curve, "context")
chapter.save(regions.reset_index(), "regions")
chapter.finish(
    shortest_score=curve["mean"].iloc[0],
    longest_score=curve["mean"].iloc[-1],
    context_gain=gain.value,
    r_gain=r_gain.value,
)
