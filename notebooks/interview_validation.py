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
# # Would the test find derailed speech?
#
# No interviews with patients are open to us, so we test the test. Into each speaker's words we
# splice stretches of other people's, which leaves short phrases whole and breaks the thread between
# them. The analysis should find that, and should find nothing between two halves of the same
# speakers. Nobody here is presented as a patient, and splicing is no model of any illness.

# %% tags=["parameters", "hide-input"]
data = "primock57"  # primock57, sample, or a folder of transcripts
model = "gpt2"  # a causal model's name on Hugging Face, or its folder
speaker = ""  # the participants' labels, for your own transcripts
interviewer = ""  # or else everyone else's labels
max_words = 0  # score at most this many words of each transcript; 0 scores all
n_splits = 200  # random splits for each question
seed = 0  # for choosing words, splicing and splitting
scheduler = ""  # send the work to Dask: local, or a scheduler's address or file
window = 0  # the most tokens that the model reads at once; 0 is its own limit, up to 2,048
precision = "float32"  # exact; bfloat16 and int8 are faster on recent processors, and less exact
out_dir = "results/interview_validation"  # where tables, figures and findings.json go

# %% tags=["hide-input"]
from dataclasses import replace

import numpy as np
import pandas as pd

import clozecortex as cc
from clozecortex import datasets, plots, stats, study, text

data, model = study.as_text("data", data), study.as_text("model", model)
labels = {
    "speaker": study.as_names("speaker", speaker),
    "interviewer": study.as_names("interviewer", interviewer),
}
max_words, seed = study.as_integer("max_words", max_words), study.as_integer("seed", seed)
n_splits = study.as_integer("n_splits", n_splits, minimum=10)
scheduler = study.as_text("scheduler", scheduler)
window = study.as_integer("window", window) or None
chapter = study.Chapter(study.as_text("out_dir", out_dir), "interview_validation")

lm = cc.load_model(model, window=window, precision=precision, scheduler=scheduler)
interviews, dataset = datasets.load_interviews(data, seed, **labels)
size = f"{len(interviews.people)} speakers, each scored as they spoke and after splicing"
if max_words:
    size += f"; a seeded stretch of up to {max_words} words from each"
chapter.describe(replace(dataset, simulated="Simulated groups and derailment"), lm, size)

# %% [markdown]
# ## Scoring everyone twice
#
# The steps are those of the interview chapter. Every second stretch of 4 to 12 words is replaced.
# Both versions of each speaker are scored once, and all that follows reuses those scores.


# %%
def score(speech: pd.DataFrame) -> pd.DataFrame:
    words = text.mark_targets(text.join_turns(speech), 15, "utterance")
    eligible = words["own"] & words["whole"] & ~words["spans_gap"]
    eligible &= eligible.groupby(words["person"]).transform("sum") >= 10
    chosen = text.choose_stretches(words, max_words, seed, among=eligible)
    found = cc.score_words(words, lm, "1-15", targets=chosen, within="utterance")
    return found.assign(
        length=found["context"].astype(int), frequency=text.word_frequency(found["word"])
    )


versions = {
    "intact": score(interviews.words),
    "spliced": score(datasets.splice(interviews.words, seed)),
}
scores = pd.concat(versions, names=["version"]).reset_index(level=0).reset_index(drop=True)
scores["adjusted"] = stats.adjust_for_frequency(scores)
curves = scores.groupby(["version", "person", "length"], as_index=False)[
    ["adjusted", "probability"]
].mean()
intact, spliced = (curves[curves["version"] == name] for name in versions)

# %% [markdown]
# ## A planted derailment
#
# A random half of the speakers is taken in their spliced version, and the rest as they spoke.

# %%
people = intact["person"].unique()
if len(people) < 6:
    raise cc.InputError(f"Only {len(people)} speakers have ten eligible words. Give six or more.")
half = np.random.default_rng(seed).permutation(len(people)) < len(people) // 2
groups = pd.Series(np.where(half, "spliced", "intact"), people)
mixed = curves[curves["version"] == curves["person"].map(groups)]
planted = stats.compare_groups(mixed, "adjusted", groups, "spliced", "intact", seed=seed)

# %% tags=["hide-input"]
summary = stats.summarise(mixed, "adjusted", ["version", "length"], "person")
chapter.save(summary, "planted")
chapter.figure(
    plots.plot_curves(
        summary,
        "length",
        "version",
        "Context (words)",
        "Adjusted surprisal (bits)",
        scale="tight",
        interval=True,
    ),
    "planted",
    "Surprisal of the intact and the spliced half, with 95% intervals over speakers.",
    headline=True,
)
chapter.say(
    f"The interaction is {planted.interaction:.2f} bits a doubling, {planted.conclusion.p_text}.",
    planted.conclusion.verdict(
        "**The derailment is found.**",
        "**It is found in the wrong direction.**",
        "**It is not found.**",
    ),
)

# %% [markdown]
# ## No difference
#
# Two random halves of the intact speakers differ by chance alone, so a sound test is positive in 5%
# of the splits. A mixed model that gave people their own intercept and not their own slope would
# take each person's quirks for the group's.

# %%
null = stats.null_splits(intact, "adjusted", n_splits, seed)

# %% tags=["hide-input"]
chapter.save(null, "false_positives")
chapter.figure(
    plots.plot_estimates(null, "test", "rate", "Share of splits with p < 0.05", reference=0.05),
    "false_positives",
    f"False positives in {n_splits} random splits, with 95% intervals. The dashed line is 5%.",
)
chapter.say(
    *(
        f"The {row.test} gives {row.rate:.1%}{', **which is too many**' * bool(row.low > 0.05)}."
        for row in null.replace(
            "random intercepts only", "model with random intercepts only"
        ).itertuples()
    ),
)

# %% [markdown]
# ## A difference that is no interaction
#
# Suppose that one group's words are all two bits harder, at every length. That has nothing to do
# with context. In surprisal the curves stay parallel; in probability one is a quarter of the other,
# and so rises less.

# %%
shift = 2 * (intact["person"].map(groups) == "spliced")
harder = intact.assign(
    adjusted=intact["adjusted"] + shift, probability=intact["probability"] / 2**shift
)
shifted = {
    f"{name}, {state}": stats.compare_groups(
        table, y, groups, "spliced", "intact", seed=seed
    ).conclusion
    for name, y in (("surprisal", "adjusted"), ("probability", "probability"))
    for state, table in (("as spoken", intact), ("one half harder", harder))
}

# %% tags=["hide-input"]
chapter.table(stats.estimate_table(shifted, "measure", "interaction"), "shift")
moved = shifted["surprisal, one half harder"].value - shifted["surprisal, as spoken"].value
chapter.say(
    f"The shift moves the interaction in surprisal by {moved:z.3f}.",
    shifted["probability, one half harder"].verdict(
        *["In probability it makes a false one, which is why surprisal is the primary outcome."]
        * 2,
        "In probability, it makes no clear one in a sample of this size.",
    ),
)

# %% [markdown]
# ## How many people does it take?
#
# Real derailment is surely milder than splicing. So we also try speakers whose slope lies only part
# of the way from their intact one to their spliced one.

# %%
before, after = (stats.person_slopes(table, "adjusted") for table in (intact, spliced))
sizes = np.unique(
    np.linspace(min(4, len(people) // 2), len(people) // 2, 6).round().astype(int)
).tolist()
power = pd.concat(
    stats.power_by_group_size(
        before, before + dose * (after - before), sizes, n_splits, seed
    ).assign(effect=f"{dose * (after - before).mean():.2f} bits a doubling")
    for dose in (1, 0.5, 0.25)
)

# %% tags=["hide-input"]
chapter.save(power, "power")
chapter.figure(
    plots.plot_curves(power, "size", "effect", "People in each group", "Power"),
    "power",
    "The share of splits in which the permutation test finds the full effect, half of it and a "
    "quarter of it, with standard errors.",
)
chapter.say(stats.describe_power(power, "size", "people a group"))

# %% [markdown]
# ## What we learned

# %% tags=["hide-input"]
rates = null.set_index("test")["rate"]
chapter.conclude(
    planted.conclusion.verdict(
        "The test finds spliced speech.",
        "The test finds spliced speech, but in the wrong direction.",
        "The test missed the spliced speech.",
    ),
    f"With no difference to find, the permutation test is positive in "
    f"{rates['permutation test']:.1%} of splits, and a model without random slopes in "
    f"{rates['random intercepts only']:.1%}.",
)

# %% [markdown]
# ## Limits
#
# The splits share one set of speakers, so the rates hold for them. Slopes from more words are less
# noisy, so whole interviews give more power than short stretches do.
#
# ## Try this
#
# Run this chapter on your own pilot interviews, and then with half the `max_words`. Would your
# study gain more from longer interviews or from more people?

# %% tags=["remove-input"]
chapter.finish(
    interaction=planted.interaction.value,
    p_permutation=planted.p_permutation,
    false_positive_rate=rates["permutation test"],
    false_positive_rate_mixed=rates["mixed model"],
    false_positive_rate_intercepts=rates["random intercepts only"],
    shift_moves_interaction=moved,
    n_speakers=len(people),
)
