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
# # What did the brain paper have to work with?
#
# Caucheteux, Gramfort and King (2022) drew their recordings from Narratives, a public collection of
# fMRI. Its BOLD is large, but its metadata is small, and is enough to rebuild the paper's design:
# who heard which story, and how well they understood it.

# %% tags=["parameters", "hide-input"]
data = "narratives"  # narratives, or the folder of a copy
out_dir = "results/narratives_design"  # where tables, figures and findings.json go

# %% tags=["hide-input"]
from clozecortex import datasets, plots, stats, study

chapter = study.Chapter(study.as_text("out_dir", out_dir), "narratives_design")
design, dataset = datasets.load_narratives_design(study.as_text("data", data))
chapter.describe(dataset, None, f"{len(design)} comprehension scores; no BOLD is used here")

# %% [markdown]
# ## The paper's rule
#
# A story is used if its listeners have more than ten distinct scores. A pair of a listener and a
# story is then dropped if the dataset's authors excluded the scan, or if there is none.

# %%
selection = design.groupby("status", as_index=False).agg(
    pairs=("subject", "count"), people=("subject", "nunique"), stories=("story", "nunique")
)
pairs = design[design["status"] == "kept"]

# %% tags=["hide-input"]
chapter.table(selection, "selection")
chapter.figure(
    plots.plot_design(pairs),
    "design",
    "Listeners, comprehension scores and length, by story (the paper's Fig. 2).",
    headline=True,
)
n_people, minutes = pairs["subject"].nunique(), pairs.groupby("story")["minutes"].first()
chapter.say(
    f"That leaves {len(pairs)} pairs from {n_people} people, and {len(minutes)} stories that last",
    f"{minutes.sum():.0f} minutes. The paper has 237 pairs, 101 people (their number before the",
    "exclusions) and 70 minutes (which matches the scans, counted as seconds).",
    "The smallest R that would be found four times in five is "
    f"{stats.smallest_detectable_r(n_people):.2f}",
    f"counting people, and {stats.smallest_detectable_r(len(pairs)):.2f} counting pairs.",
)

# %% [markdown]
# ## Are the scores what they seem?
#
# Two questionnaires about different stories should not give a person exactly the same score.

# %%
copied = stats.copied_scores(pairs)
wide = pairs.pivot(index="subject", columns="story", values="comprehension")

# %% tags=["hide-input"]
for first, second, n_shared in copied:
    chapter.figure(
        plots.plot_agreement(wide, first, second, f"Score for {first}", f"Score for {second}"),
        f"copied_{first}_{second}",
        f"Comprehension of {second} against that of {first}. Each point is one or more people.",
    )
    chapter.say(
        f"**All {n_shared} people who heard both {study.plain(first)} and {study.plain(second)} "
        "have",
        "the same score for the two.** That is very likely a copying error in the dataset, and the",
        "metadata cannot say which story the scores belong to. The comprehension chapter therefore",
        "gives its result with and without both.",
    )
if not copied:
    chapter.say("No two stories have the same scores.")

# %% [markdown]
# ## What we learned

# %% tags=["hide-input"]
chapter.conclude(
    f"The paper's rule gives {len(pairs)} pairs, but only {n_people} people, so its pairs are not "
    "independent." * (len(pairs) > n_people),
    *(
        f"The scores of {study.plain(first)} and {study.plain(second)} are very likely copies."
        for first, second, _ in copied
    ),
)

# %% [markdown]
# ## Limits
#
# **This project has not reproduced R = 0.50**, because it has never run on the real BOLD. The
# metadata shows the design, and nothing of the result.
#
# ## Try this
#
# Put that result to the test. This command downloads about 56 GB, a story at a time:
#
# ```sh
# clozecortex run comprehension_correlation -p data narratives -p stride 1
# ```
#
# `clozecortex book narratives` builds every brain chapter on that data.

# %% tags=["remove-input"]
chapter.finish(
    n_pairs=len(pairs),
    n_listeners=n_people,
    n_stories=len(minutes),
    minutes=minutes.sum(),
    n_copied_scores=sum(n_shared for *_, n_shared in copied),
)
