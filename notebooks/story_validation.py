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
# # Can a claim about a story be trusted?
#
# The chapter on brain scores says that features predict a story's listeners, that they add to word
# rate, and that the timing is right. Here each of those tests meets many simulated studies whose
# truth is known. All listeners of a study share a signal that no feature explains, as real ones do.

# %% tags=["parameters"]
data = "sample"  # the study whose first story lends its words: sample, or any other
model = "gpt2"  # a causal model's name on Hugging Face, or its folder
layer = 8  # the layer whose activations are tested
n_studies = 100  # simulated studies for each question
n_shifts = 99  # wrong timings in each test
seed = 0  # for the simulations
window = 0  # the most tokens that the model reads at once; 0 is its own limit, up to 2,048
precision = "float32"  # exact; bfloat16 and int8 are faster on recent processors, and less exact
out_dir = "results/story_validation"  # where tables, figures and findings.json go

# %% tags=["hide-input"]
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd

import clozecortex as cc
from clozecortex import brain, datasets, plots, report, stats

report.check_parameters(globals())
chapter = report.Chapter(out_dir, "story_validation")

# %%
lm = cc.load_model(model, window=window, precision=precision)
(story, *_), source = datasets.load_stories(data, lm, seed)
by_layer = brain.layer_spaces(story, lm, sorted({0, layer // 2, layer, lm.n_layers}))
features, rate = by_layer[f"layer {layer}"], brain.word_rate(story)
note = "Nobody was scanned. Only the story's words and their timing are taken from this data."
dataset = replace(source, simulated="Simulated listeners", note=note)
size = f"{n_studies} studies a question, each of 12 listeners and {story.n_scans} scans"
chapter.describe(dataset, lm, size, n_shifts=n_shifts)
spaces = {"layer": features, "rate": rate, "bottom": by_layer["layer 0"]}
spaces |= {"half": by_layer[f"layer {layer // 2}"], "top": by_layer[f"layer {lm.n_layers}"]}

# %% [markdown]
# The studies differ only in their listeners. So all of them are fitted at once, as one large study,
# and then taken apart again.


# %%
def simulate(drivers: list, names: list[str], **options: object) -> brain.Scores:
    listeners = []
    for study in range(n_studies):
        made = datasets.simulate_story(story, drivers, seed + study, **options)
        listeners += [replace(one, subject=f"{study}/{one.subject}") for one in made.listeners]
    whole = replace(story, listeners=tuple(listeners), regions=made.regions)
    return brain.score_study([whole], lambda _: {n: spaces[n] for n in names}, ceiling=False)


def apart(table: pd.DataFrame) -> list[pd.DataFrame]:
    study = table.reset_index()["subject"].str.partition("/")[0]
    return [rows for _, rows in table.groupby(study.to_numpy())]


def is_gain(estimate: stats.Estimate) -> bool:
    return estimate.p < 0.05 and estimate.value > max(estimate.null.mean(), 0)


chapter.say(f"Each question has {n_studies} studies, and each study {n_shifts} time shifts.")

# %% [markdown]
# ## Listeners share a story
#
# First the BOLD has nothing to do with the words. A sound test is positive in 5% of the studies. We
# set the usual t test over listeners beside the test against time shifts. The claims ask for under
# 15%, because the rate's whole interval must lie below the mark, and with 100 studies that interval
# is about ten points wide. The figure below shows the rates themselves.

# %%
unrelated, rates = simulate([], ["layer", "bottom", "top"]), {}
hits = (stats.mean_over(pairs, "layer", "subject").p < 0.05 for pairs in apart(unrelated.pairs))
rates["no signal: t test over listeners"] = stats.proportion(hits, "studies")
shifted = unrelated.shifted("layer", n_shifts=n_shifts)
hits = (stats.against_shifts(table).p < 0.05 for table in apart(shifted))
by_shifts = rates["no signal: time shifts"] = stats.proportion(hits, "studies")
sentence = "With no signal, the test against time shifts is positive in under 15% of studies"
chapter.claim("shifts", sentence, by_shifts, expect="below", than=0.15, primary=True)

# %% [markdown]
# The test of the middle layer against the outer ones should be quiet there too. It should be
# positive where the regions follow that layer, and not where they follow the word embedding.

# %%
truths = {"no signal": unrelated}
for truth, driver in ("the embedding", "bottom"), ("the layer", "layer"):
    truths[truth] = simulate([spaces[driver]], ["layer", "bottom", "top"])
for truth, scores in truths.items():
    at = {name: scores.shifted(name, n_shifts=n_shifts) for name in ("layer", "bottom", "top")}
    leads = map(stats.against_shifts, apart(at["layer"] - (at["bottom"] + at["top"]) / 2))
    rates[f"{truth}: the middle is best"] = stats.proportion(map(is_gain, leads), "studies")
sentence = "With no signal, the middle layer seems best in under 15% of studies"
chapter.claim("middle", sentence, rates["no signal: the middle is best"], expect="below", than=0.15)

# %% [markdown]
# ## Adding to word rate
#
# The nearest wrong explanation of a layer's score is word rate, which its activations also carry.
# So the regions now follow word rate alone, and the layer should add nothing.

# %%
rate_alone = simulate([rate], ["layer", "rate"])
added = apart(rate_alone.shifted("layer", "rate", n_shifts))
hits = map(is_gain, map(stats.against_shifts, added))
rates["rate alone: the layer adds"] = stats.proportion(hits, "studies")
sentence = "Where only word rate matters, the layer seems to add in under 15% of studies"
chapter.claim("rate", sentence, rates["rate alone: the layer adds"], expect="below", than=0.15)
table = stats.estimate_table(rates, "truth and test", "share")
figure = plots.plot_estimates(table, "truth and test", "share", "Share of studies positive", 0.05)
caption = (
    "Positives, with 95% intervals. With nothing to find, a sound test lies near the dashed "
    "line, at 5%. With something, it lies far to the right."
)
chapter.figure(figure, "positives", caption, headline=True)

# %% [markdown]
# Now the regions follow the layer's other content too, with a response that is from a half to
# twice as strong as that to word rate. How often that is found depends on where in the layer the
# signal lies. Its six *leading* components are easy to learn from a short story. A *diffuse*
# mixture of all of them is hard. The paper's subtraction of two scores is counted beside our test.

# %%
rows = []
for kind, strength in product(["leading", "diffuse"], [0.5, 0.75, 1, 2]):
    planted = {"strengths": [0.5, 0.5 * strength], "diffuse": kind == "diffuse"}
    scores = simulate([rate, features], ["layer", "rate"], **planted)
    added = map(stats.against_shifts, apart(scores.shifted("layer", "rate", n_shifts)))
    for study, (gain, pairs) in enumerate(zip(added, apart(scores.pairs), strict=True)):
        is_higher = stats.mean_over(pairs.eval("lead = layer - rate"), "lead", "subject").low > 0
        sizes = (
            gain.value - gain.null.mean(),
            stats.smallest_detectable(replace(gain, is_gain=True)),
        )
        rows.append((kind, strength, study, is_gain(gain), is_higher, *sizes))
found = pd.DataFrame(
    rows, columns=["signal", "strength", "study", "adds", "is_higher", "gain", "detectable"]
)
power = stats.summarise(found, "adds", ["signal", "strength"], over="study")
figure = plots.plot_curves(power, "strength", "signal", "Strength (word rate's is 1)", "Power")
caption = "The share of studies in which the layer is found to add, with standard errors."
chapter.figure(figure, "power", caption)
means = found.groupby(["signal", "strength"])[["gain", "detectable", "adds", "is_higher"]].mean()
labels = {
    "gain": "gain over chance (r)",
    "adds": "found to add",
    "is_higher": "found to score higher",
}
chapter.table(
    means, "power", labels, "The same, with the mean gain and the one that is called detectable."
)

# %% [markdown]
# ## Counting regions
#
# Here a study is one listener with 100 regions, which share a part of their noise. With a false
# discovery rate of 5%, at most one study in twenty should find any region in that noise. Then a
# fifth of the regions follow the layer, weakly or strongly, and one found region in twenty may be
# false. We test the layer's score, and what it adds to word rate and to a layer half as deep.

# %%
names = ["layer", "rate", "half"]
silent = simulate([], names, n_listeners=1, n_regions=100)
driven = {
    size: simulate([features], names, n_listeners=1, n_regions=20, strengths=[strength])
    for size, strength in {"weak": 1, "strong": 3}.items()
}


def regions_found(shifted: pd.DataFrame) -> np.ndarray:
    tested = map(stats.regions_against_shifts, apart(shifted))
    return np.array([table.eval("q < 0.05 and score > chance") for table in tested])


counts, baselines = {}, {"score": None, "added to word rate": "rate", "added to a layer": "half"}
for test, baseline in baselines.items():
    noise = silent.shifted("layer", baseline, n_shifts)
    any_found = stats.proportion(regions_found(noise).any(axis=1), "studies")
    sentence = f"In noise, under 15% of studies find any region ({test})"
    chapter.claim(f"regions, {test}", sentence, any_found, expect="below", than=0.15)
    counts[test] = {"studies that find any in noise": any_found.value}
    for size, scores in driven.items():
        # The first 20 regions are the planted ones, and the other 80 are taken from the noise.
        marks = regions_found(scores.shifted("layer", baseline, n_shifts).join(noise.iloc[:, 20:]))
        false_shares = marks[:, 20:].sum(axis=1) / marks.sum(axis=1).clip(1)
        counts[test] |= {
            f"{size}: found": marks[:, :20].mean(),
            f"{size}: false": false_shares.mean(),
        }
counts = pd.DataFrame(counts).T.rename_axis("test")
caption = (
    "The share of the planted regions that are found, and the share of the finds that are false."
)
chapter.table(counts, "regions", caption=caption)

# %% [markdown]
# ## The check of the timing
#
# It should flag those who are 30 s late, and nobody else. Where the response is weak or absent, or
# the words' times are shuffled so that no lag fits, it should say that it cannot tell.

# %%
kinds = {
    "sound": {},
    "four are late": {"n_late": 4},
    "all are late": {"n_late": 12},
    "weak response": {"strengths": [0.1]},
    "weak, and four are late": {"strengths": [0.1], "n_late": 4},
    "no response": {"strengths": [0]},
    "shuffled timings": {},
}
random, checks = np.random.default_rng(seed), []
for (kind, options), study in product(kinds.items(), range(n_studies)):
    made = datasets.simulate_story(story, [rate], seed + study, **options)
    if kind == "shuffled timings":
        gaps = random.permutation(np.diff(story.words["onset"].interpolate().bfill(), prepend=0))
        made = replace(made, words=story.words.assign(onset=np.cumsum(gaps)))
    aligned = brain.score_study([made], lambda _: {"rate": rate}, ceiling=False).alignment()[
        "aligned"
    ]
    is_late = aligned.index < options.get("n_late", 0)
    outcome = aligned.map({True: "in step", False: "flagged"}).fillna("cannot tell")
    checks.append(pd.DataFrame({"data": kind, "late": is_late, "outcome": outcome}))
checks = pd.concat(checks, ignore_index=True)
listeners = checks["late"].map({True: "late", False: "on time"}).rename("listeners")
timing = pd.crosstab([checks["data"], listeners], checks["outcome"], normalize="index")
timing = timing.reindex(columns=["in step", "cannot tell", "flagged"], fill_value=0).loc[[*kinds]]
chapter.table(timing, "timing", caption="The share of listeners with each outcome of the check.")

# %% [markdown]
# ## What we learned

# %% tags=["hide-input"]
chapter.conclude()
chapter.save(table, "positives")
chapter.methods(
    f"The tests of brain scores, of added scores and of the timing were applied to {n_studies} "
    "simulated studies for each question, whose listeners shared a signal that no feature "
    "explained.",
)
chapter.finish(
    false_positive_rate=by_shifts,
    false_positive_rate_over_listeners=rates["no signal: t test over listeners"],
    false_additions=rates["rate alone: the layer adds"],
    power=means.loc[("leading", 1), "adds"],
    power_diffuse=means.loc[("diffuse", 1), "adds"],
    power_of_subtraction=means.loc[("leading", 1), "is_higher"],
    false_regions=counts.loc["added to a layer", "studies that find any in noise"],
    shuffled_timings_passed=timing.loc[("shuffled timings", "on time"), "in step"],
    late_listeners_flagged=timing.loc[("four are late", "late"), "flagged"],
    weak_listeners_flagged=timing.loc[("weak, and four are late", "on time"), "flagged"],
)

# %% [markdown]
# ## Limits
#
# Every study has the same words, so the rates hold for this story. The simulated response is the
# same in everyone, and listeners share more of their signal than real ones do. In noisier
# recordings, the check of the timing misses some late listeners, and flags a few sound ones.
#
# ## Try this
#
# Pass `n_listeners=40` to the first `simulate`. More listeners make the t test worse, and not
# better. Why?
