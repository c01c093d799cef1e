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
# # Can the test be trusted?
#
# On real data nobody knows the right answer. So here we make listeners whose truth is known, and
# put them through the same analysis. It should find an effect that was planted, in the places where
# it was planted; stay quiet when there is none; and see through an effect that is only noise.

# %% tags=["parameters", "hide-input"]
data = "simulated-narratives"  # simulated-narratives, or sample
model = "gpt2"  # a causal model's name on Hugging Face, or its folder
layer = 8  # the layer whose brain score is used
n_draws = 2000  # simulated sets of comprehension scores for each question
seed = 0  # for simulation and resampling
window = 0  # the most tokens that the model reads at once; 0 is its own limit, up to 2,048
precision = "float32"  # exact; bfloat16 and int8 are faster on recent processors, and less exact
out_dir = "results/brain_validation"  # where tables, figures and findings.json go

# %% tags=["hide-input"]
import numpy as np
import pandas as pd

import clozecortex as cc
from clozecortex import brain, datasets, plots, stats, study

data, model = study.as_text("data", data), study.as_text("model", model)
layer, seed = study.as_integer("layer", layer), study.as_integer("seed", seed)
n_draws = study.as_integer("n_draws", n_draws, minimum=20)
window = study.as_integer("window", window) or None
chapter = study.Chapter(study.as_text("out_dir", out_dir), "brain_validation")

lm = cc.load_model(model, window=window, precision=precision)
simulation, dataset = datasets.load_simulation(data, lm, seed)
chapter.describe(dataset, lm, brain.describe_stories(simulation.stories))

# %% [markdown]
# ## The simulated listeners
#
# The signal is a projection of the model's activations, passed through a haemodynamic response, so
# the analysis's five delays only approximate it. The noise is autocorrelated. Listeners differ in
# *engagement*, which sets the signal's strength in some regions, and in *restlessness*, which sets
# the noise everywhere and shows as head motion. Both are mostly stable from story to story.

# %%
main = f"layer {layer}"
scores = brain.score_study(
    simulation.stories, lambda story: brain.layer_spaces(story, lm, [layer]), ceiling=False
)
pairs, truth = scores.pairs, simulation.truth

# %% [markdown]
# ## A planted effect
#
# Comprehension was drawn to correlate with engagement. The brain score is a noisy measure of
# engagement, so the R that it should show is the planted one times that measure's own correlation.

# %%
traits = pairs.assign(engagement=simulation.traits["engagement"])
planted = stats.relate(traits, "engagement", seed=seed)
fidelity = stats.relate(traits.assign(comprehension=traits["engagement"]), main, seed=seed)
found = stats.relate(pairs, main, seed=seed)
predicted = stats.regional_means(scores.by_region(main), pairs)
linked = stats.regional_correlations(scores.by_region(main), pairs, seed)

# %% tags=["hide-input"]
expected = planted.value * fidelity.value
chapter.say(
    f"In this sample, comprehension follows engagement at {planted.value:.2f}, and the brain score",
    f"does at {fidelity.value:.2f}, so R should be near {expected:.2f}. The analysis finds",
    f"R = {found:.2f}, {found.p_text}, which",
    "covers that." if found.low <= expected <= found.high else "**misses that**.",
)
maps = {
    "Planted: linked to comprehension (dark), or only responsive (pale)": (
        0.2 * truth["responsive"] + 0.4 * truth["linked"]
    ).replace(0, np.nan),
    "Found: R with comprehension, at an FDR of 5%": linked["r"].where(linked["q"] < 0.05),
}
chapter.figure(
    plots.plot_cortex(maps, scores.regions, "R within stories (lower row)"),
    "recovery",
    "The regions in which the effect was planted, and those in which it was found.",
    headline=True,
)
marks = {
    "responsive": (predicted["q"] < 0.05) & (predicted["mean"] > 0),
    "linked": linked["q"] < 0.05,
}
recovery = pd.DataFrame(
    [(k, truth[k].sum(), (m & truth[k]).sum(), (m & ~truth[k]).sum()) for k, m in marks.items()],
    columns=["regions", "planted", "found", "found in error"],
)
chapter.table(recovery, "recovery")

# %% [markdown]
# The regions that hear nothing show a bias in the paper's brain score. Noise is alike in
# neighbouring scans, so a little of it leaks from the training scans into the held-out ones beside
# them. A gap between the two should stop that.

# %%
apart = brain.score_study(
    simulation.stories, lambda story: brain.layer_spaces(story, lm, [layer]), gap=5, ceiling=False
)
silent = [
    each.by_region(main).loc[:, ~truth["responsive"]].mean(axis=1) for each in (scores, apart)
]
leak, sealed = (stats.mean_over(pairs.assign(r=r), "r", "subject") for r in silent)

# %% tags=["hide-input"]
chapter.say(
    f"Where there is only noise, the brain score is {leak:.4f}. With a gap of five scans, it is",
    f"{sealed:.4f}.",
)

# %% [markdown]
# ## No effect
#
# Now we keep the recordings and draw comprehension afresh, many times, with no tie to the brain.
# People still have a stable ability, and stories still differ in difficulty. A sound test is
# positive in 5% of the draws.

# %%
null = stats.replicate_tests(pairs, main, simulation.comprehension(n_draws, seed), seed=seed)

# %% tags=["hide-input"]
chapter.figure(
    plots.plot_estimates(null, "test", "rate", "Share of draws with p < 0.05", reference=0.05),
    "false_positives",
    f"False positives in {n_draws:,} draws with no effect, with 95% intervals. The dashed line is "
    "5%.",
)
chapter.save(null, "false_positives")
paper, naive, ours = (row for _, row in null.iterrows())
chapter.say(
    f"Swapping whole people is positive in {ours['rate']:.1%} of the draws,",
    "**which is too often**." if ours["low"] > 0.05 else "which is not above the nominal rate.",
    f"Shuffling single pairs within stories gives {naive['rate']:.1%}, and the paper's pooled test",
    f"{paper['rate']:.1%}.",
)

# %% [markdown]
# ## An effect that is only noise
#
# This time restless people understand less, and engagement plays no part. Their recordings are
# noisier, so their brain scores are lower too.

# %%
draws = simulation.comprehension(n_draws, seed, confound=0.7)
quality = pairs[["head_motion", "tsnr"]]
fooled = stats.replicate_tests(pairs, main, draws, quality, seed)
real = stats.relate(pairs, main, controls=quality, seed=seed)

# %% tags=["hide-input"]
chapter.table(fooled, "confound")
plain, controlled = fooled.iloc[-2], fooled.iloc[-1]
chapter.say(
    f"Plain R averages {plain['mean_r']:.2f}, and is significant in {plain['rate']:.0%} of the "
    "draws.",
    f"With head motion and tSNR held constant, it averages {controlled['mean_r']:.2f}, and is",
    f"significant in {controlled['rate']:.0%}. The planted effect, under the same controls, has",
    f"R = {real:.2f}.",
)

# %% [markdown]
# ## How many listeners does it take?

# %%
sizes = np.unique(np.linspace(10, pairs["subject"].nunique(), 7).round().astype(int))
power = pd.concat(
    stats.power_by_listeners(
        pairs, main, simulation.comprehension(n_draws, seed, effect), sizes, seed
    ).assign(effect=f"R near {effect * fidelity.value:.2f}")
    for effect in (0.7, 0.45, 0.25)
)

# %% tags=["hide-input"]
chapter.save(power, "power")
chapter.figure(
    plots.plot_curves(power, "listeners", "effect", "Listeners", "Power"),
    "power",
    "The share of draws in which the test finds the effect, for three sizes of it, with standard "
    "errors over random samples of people. Each person keeps all of their stories.",
)
chapter.say(stats.describe_power(power, "listeners", "listeners"))

# %% [markdown]
# ## What we learned

# %% tags=["hide-input"]
chapter.conclude(
    f"A planted R near {expected:.2f} is estimated at {found.value:.2f}.",
    f"With nothing to find, our test is positive in {ours['rate']:.1%} of the draws, and the "
    f"paper's pooled test in {paper['rate']:.1%}.",
    f"Noise alone fakes an effect in {plain['rate']:.0%} of the draws, and in "
    f"{controlled['rate']:.0%} once it is controlled for.",
)

# %% [markdown]
# ## Limits
#
# The simulated confound is measured almost perfectly, and real head motion is not: a control that
# sees only part of the noise removes only part of its effect. The draws share one set of
# recordings, so the rates hold for those. Real BOLD has noise that is shared between regions.
#
# ## Try this
#
# In the cell that makes `quality`, add noise to both columns, as a poor measure of motion would
# have. How much does it take before the controls stop protecting you?

# %% tags=["remove-input"]
chapter.finish(
    r=found.value,
    r_expected=expected,
    share_of_regions_found=recovery["found"][1] / recovery["planted"][1],
    regions_in_error=recovery["found in error"][1],
    noise_score=leak.value,
    noise_score_with_gap=sealed.value,
    false_positive_rate=ours["rate"],
    false_positive_rate_pooled=paper["rate"],
    confound_rate=plain["rate"],
    confound_rate_controlled=controlled["rate"],
)
