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
# A word grows easier to predict as the model hears more of
# what came before. If a listener's brain draws on that context too, activations that had more of it
# should predict the brain better. Neither source asked this. Here the model reads each word after
# only a few others, or after all that its window holds, and the brain score is taken each time.

# %% tags=["parameters"]
data = "black"  # black, pieman, alice, narratives or a copy, a simulation, or a study table
model = "gpt2"  # a causal model's name on Hugging Face, or its folder
layer = 8  # the layer whose activations are used
context = "1,2,4,8,16,32,full"  # words before each word
delays = ""  # scans by which BOLD lags the features, such as 1-8; by default, enough for 7.5 s
gap = 0  # scans left out of training on either side of each held-out fold
stride = 128  # tokens by which the model's window moves on; 1 is the paper's way, and slow
bos = True  # put the beginning-of-text token before the story; the paper does not
n_shifts = 99  # wrong timings, which are the null; a claim needs 99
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
from clozecortex import brain, datasets, language, plots, report, stats

report.check_parameters(globals())
chapter = report.Chapter(out_dir, "brain_context")

# %%
contexts = language.rising_contexts(context)
lm = cc.load_model(model, window=window, precision=precision, scheduler=scheduler)
which = {"stories": stories, "subjects": subjects}
files = {"confounds": confounds, "columns": columns, "keep_downloads": keep_downloads}
heard, dataset = datasets.load_stories(data, lm, seed, **which, **files)
reading = {"stride": stride, "bos": bos}
fitting = {"delays": delays, "gap": gap}
chapter.describe(dataset, lm, brain.describe_stories(heard), **reading, **fitting)

# %% [markdown]
# ## The brain score at each length
#
# Only the context changes. The words, their timing and the fit stay the same. Bars are standard
# errors over listeners, where there are several.


# %%
def feature_spaces(story: brain.Story) -> dict:
    return brain.context_spaces(story, lm, layer, contexts, **reading)


scores = brain.score_study(heard, feature_spaces, ceiling=False, scheduler=scheduler, **fitting)
chapter.left_out(scores.left_out, size=brain.describe_stories(scores.stories))
pairs = scores.pairs
least, most = contexts[0], contexts[-1]
long = pairs.melt(["story", "subject"], contexts, "context", "brain_score").assign(layer=layer)
curve = stats.summarise(long, "brain_score", ["layer", "context"], "subject")
figure = plots.plot_curves(curve, "context", "layer", "Context", "Brain score (r)")
caption = (
    f"Brain score of layer {layer} by its context. The curve rises if context helps to predict "
    "the brain."
)
chapter.figure(figure, "context", caption, headline=True)
gain = stats.paired_difference(long, "brain_score", "context", most, least, "subject")
caption = "The difference in brain score (r)."
chapter.table({"The longest context minus the shortest": gain}, caption=caption)

# %% [markdown]
# ## Does long context add anything?
#
# A difference between two scores may be luck that all listeners share, since they heard one story.
# So we fit the two contexts together, and ask what the longest adds to the shortest, against time
# shifts. The chapter on brain scores explains this test, and the check of the timing.

# %%
alignment = scores.alignment()
flagged = ~alignment["aligned"].fillna(True)  # where the check cannot tell, nobody is flagged
all_in_step = stats.holds_for(alignment["aligned"])
chapter.check("Every recording is in step", all_in_step)
most_in_step = stats.holds_for(alignment["aligned"], share=0.5)
timing = chapter.check("At least half of the recordings are in step", most_in_step)
enough = chapter.check("There are 99 time shifts or more", scores.distinct_shifts(n_shifts) >= 99)
shifted = scores.shifted(most, least, n_shifts)
added, rules = stats.against_shifts(shifted), {"null_name": "time shifts", "beyond": 0}
sentence = "The longest context adds to what the shortest predicts"
if scores.tested_score != "brain score":
    sentence += f", in the {scores.tested_score}"
chapter.claim(
    "context", sentence, added, unit="in r", needs=[timing, enough], primary=True, **rules
)
if 0 < flagged.sum() < len(pairs):
    without = stats.against_shifts(shifted, alignment[~flagged])
    caption = f"What the longest context adds to the {scores.tested_score} (r)."
    chapter.table({"Without the flagged listeners": without, "Its p": without.p}, caption=caption)

# %% [markdown]
# ## Where long context helps
#
# The mean can hide regions that differ. The figure shows the longest context's score minus the
# shortest's, with no threshold. The table counts the regions in which the longest adds to the
# shortest, against the time shifts and corrected for the false discovery rate (FDR).

# %%
base = scores.by_region(least)
gains = {f"context {name} minus {least}": scores.by_region(name) - base for name in contexts}
regions = stats.regional_means(gains[f"context {most} minus {least}"], pairs)
tested = stats.regions_against_shifts(shifted).rename(columns={"score": "added"})
regions = regions.drop(columns=["p", "q"]).join(tested).join(scores.regions.spelt_out)
adding = regions.query("q < 0.05 and added > chance and added > 0")
caption = f"How many regions gain from long context, in the {scores.tested_score}."
chapter.table(
    {"Regions tested": regions["q"].count(), "Adding at FDR 5%": len(adding)}, caption=caption
)
label = "Gain in brain score (r)"
if scores.regions.mappable:
    figure = plots.plot_cortex({"": regions["mean"]}, scores.regions, label)
    caption = (
        "The longest context minus the shortest. Red regions gain from context, and blue ones lose."
    )
    chapter.figure(figure, "regions", caption, headline=True)
else:
    figure = plots.plot_estimates(regions.nlargest(12, "mean"), "description", "mean", label)
    caption = (
        "The regions that gain most, with uncorrected 95% intervals. Those right of the dashed "
        "line gain."
    )
    chapter.figure(figure, "regions", caption)
if scores.regions.vertices is not None:
    maps = {name: gains[name].groupby(pairs["subject"]).mean().mean() for name in [*gains][:0:-1]}
    view = plots.view_cortex(maps, scores.regions, label)
    caption = (
        "Each length minus the shortest, with no threshold. Step through the lengths to see "
        "where red appears."
    )
    chapter.view(view, "cortex", caption)

# %% [markdown]
# ## Does the link with comprehension need context?
#
# Where listeners have comprehension scores that differ, we correlate those with the brain score at
# each context.

# %%
by_context = stats.relate_table(pairs, contexts, seed)
if by_context["r"].notna().any():
    named = by_context.replace(r"^(\d+)$", r"\1-word", regex=True)
    figure = plots.plot_estimates(named, "features", "r", "R with comprehension, within stories")
    caption = "R at each length of context, with 95% intervals. See whether it grows down the list."
    chapter.figure(figure, "comprehension", caption)
    chapter.save(by_context, "comprehension")
else:
    chapter.skip("There are no comprehension scores that differ.")
r_gain = stats.difference_in_r(pairs, most, least, seed=seed)
sentence = "The link with comprehension is stronger at the longest context than at the shortest"
chapter.claim("comprehension", sentence, r_gain, unit="in R", needs=[timing])

# %% [markdown]
# ## What we learned

# %% tags=["hide-input"]
chapter.conclude()
chapter.save(alignment, "alignment")
chapter.save(long, "listeners")
chapter.save(curve, "context")
chapter.save(regions, "regions")
shortest, longest = curve.set_index("context").loc[[least, most], "mean"]
found = {"context_gain": gain, "context_added": added, "r_gain": r_gain}
chapter.methods(
    f"The activations of layer {layer} were taken with each length of context, and predicted BOLD "
    "by a ridge regression with delays in five consecutive folds, as in Caucheteux et al. "
    "(2022). What the longest context added to the shortest was the gain in r from a joint ridge "
    f"with a penalty for each, in the {scores.tested_score}. "
    "It was tested against circular time shifts that all listeners of a "
    "story shared, and regions were corrected for the false discovery rate (Benjamini & "
    "Hochberg, 1995).",
    f"The check of the timing flagged {flagged.sum()} recordings, which were kept.",
)
chapter.finish(shortest_score=shortest, longest_score=longest, **found)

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
