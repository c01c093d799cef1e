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
# # Do the stimuli differ as they should?
#
# An experiment on prediction sets words that are expected against words that are not. Its result
# means something only if the conditions do differ in predictability, and in nothing else that
# matters. This chapter scores the target of each sentence on its own, compares the conditions,
# checks that they are matched, and lists the items that deserve a second look.

# %% tags=["parameters"]
data = "sample"  # sample, or a table with a row for each item
model = "gpt2"  # a causal model's name or folder; several, with commas, are set side by side
sentence = ""  # the column of sentences, if it is not headed sentence
target = ""  # a column of words, phrases or positions; a position; or last
condition = ""  # the column of conditions, if it is not headed condition; several are crossed
item = ""  # the column that joins the versions of one item, if it is not headed item
conditions = ""  # those to compare, the easiest first; by default all, as they come in the list
norms = ""  # a file of cloze answers or norms; by default the list's column cloze, if it has one
tolerance = 0.25  # conditions are matched if they differ by less than this many SDs
max_sd = 3  # flag an item whose surprisal is further than this many SDs from its condition's
bos = True  # start each item with the beginning-of-text token
punctuation = False  # count the punctuation attached to a word in its probability
boundary_correction = False  # also require that each word ends where it does
seed = 0  # for resampling
window = 0  # the most tokens that the model reads at once; 0 is its own limit, up to 2,048
precision = "float32"  # exact; bfloat16 and int8 are faster on recent processors, and less exact
out_dir = "results/stimulus_list"  # where tables, figures and findings.json go

# %% tags=["hide-input"]
import pandas as pd

import clozecortex as cc
from clozecortex import cloze, datasets, plots, report, stats

report.check_parameters(globals(), model="names", conditions="names")
chapter = report.Chapter(out_dir, "stimulus_list")

# %%
which = {"sentence": sentence, "target": target}
typed, design, dataset = datasets.load_items(
    data, **which, condition=condition, item=item, conditions=conditions
)
lm, *rivals = (cc.load_model(x, window=window, precision=precision) for x in model or ["gpt2"])
scoring = {"bos": bos, "punctuation": punctuation, "boundary_correction": boundary_correction}
reference, *others = levels = list(design["condition"].cat.categories)
size = f"{len(design)} targets in {design['item'].nunique()} items"
chapter.describe(dataset, lm, size, **scoring)

# %% [markdown]
# ## Each sentence, alone
#
# The model reads a sentence up to its target, and no other row. *Surprisal* says how unexpected the
# target is: one bit more is half as likely. *Entropy* says how open the sentence was at that point,
# whatever came next. `items.csv` has these for every row, beside the list's own columns.

# %%
scores = cc.score_items(typed, [lm, *rivals], **which, **scoring)
measures = scores[scores.columns[typed.shape[1] :]].drop(columns="model")
rows = pd.concat([design] * (1 + len(rivals)), ignore_index=True).join(measures)
rows = rows.assign(model=scores.index // len(design)).dropna(subset="condition")
items = rows[rows["model"] == 0].astype({"condition": str})
shown = ["row", "condition", "scored_word", "surprisal_bits", "entropy_bits", "rank", "guess_1"]
labels = {"scored_word": "target", "surprisal_bits": "surprisal (bits)"}
labels |= {"entropy_bits": "entropy (bits)", "guess_1": "best guess"}
caption = "The first rows. A target of rank 1 is the model's best guess."
chapter.table(items[shown].head(6), labels=labels, caption=caption)
check = chapter.check("Every target was found in its sentence", (items["problem"] == "").all())

# %% [markdown]
# ## Do the conditions differ?
#
# Each condition is compared with the first. Where most items have a version in both, the test is
# paired. Otherwise it is Welch's. If targets recur in several items, the test allows for that too.
# Rare, long and early words are surprising for reasons of their own, so each difference is tested
# again with those held equal. A phrase has no frequency that we know, so frequency is used only if
# nine targets in ten are single words.

# %%
axes = "surprisal_bits", "condition", "Surprisal of the target (bits)", "Targets"
figure = plots.plot_histogram(items, *axes)
caption = "The targets' surprisal by condition. The less they overlap, the stronger the contrast."
chapter.figure(figure, "conditions", caption, headline=True)
means = items.groupby("condition")[["surprisal_bits", "probability", "entropy_bits"]].mean()
chapter.table(means.loc[levels], "conditions", labels, "The mean of each condition.")
compared = chapter.check("There are conditions to compare", others)
has_frequency = items.dropna(subset="surprisal_bits")["frequency_zipf"].notna().mean() >= 0.9
lexical, held, gaps = ["length_letters", "word_position"], "length and place", {}
if has_frequency:
    lexical, held = ["frequency_zipf", *lexical], f"frequency, {held}"
bits = {"unit": "bits", "over": "items", "needs": [compared]}
for other in others or ["another condition"]:
    gaps[other] = stats.compare_conditions(items, "surprisal_bits", other, reference)
    said = f"Targets are more surprising in '{other}' than in '{reference}'"
    chapter.claim(other, said, gaps[other], primary=len(gaps) == 1, **bits)
for other in others:
    equal = stats.compare_conditions(items, "surprisal_bits", other, reference, controls=lexical)
    said = f"At equal {held}, '{other}' is more surprising than '{reference}'"
    chapter.claim(f"{other}, adjusted", said, equal, **bits)

# %% [markdown]
# ## Are they matched?
#
# A test that finds no difference does not show that two lists are alike, least of all short ones.
# So we ask how large each difference is, in standard deviations (SDs) of the targets within a
# condition. Two lists with one mean can still differ in their spread, so neither's SD may be over
# 1.5 times the other's. Frequency is on the Zipf scale, on which one more is ten times as common.

# %%
names = {"frequency_zipf": "frequency (Zipf)", "length_letters": "length (letters)"}
names |= {"word_position": "place (words)", "sentence_words": "sentence length (words)"}
matching = []
for other in others:
    for measure, name in names.items():
        sentence = f"'{other}' and '{reference}' are matched in {name}"
        if measure == "frequency_zipf" and not has_frequency:
            chapter.check(sentence, None)
            continue
        gap = stats.compare_conditions(items, measure, other, reference)
        sds = items.groupby("condition")[measure].std()[[reference, other]].astype(float)
        sds = sds.clip(lower=1e-9)  # a measure may be the same in every item
        in_sd, ratio = gap.value / (sds**2).mean() ** 0.5, sds.max() / sds.min()
        matching.append((other, name, gap.value, gap.low, gap.high, in_sd, *sds.round(6)))
        chapter.check(sentence, abs(in_sd) < tolerance and ratio <= 1.5)
headers = [
    "condition",
    "measure",
    "difference",
    "low",
    "high",
    "in SDs",
    "reference's SD",
    "its SD",
]
caption = f"Each condition minus '{reference}', with 95% intervals, and the SD of each."
chapter.table(pd.DataFrame(matching, columns=headers), "matching", caption=caption)
if not others:
    chapter.skip("There is only one condition, so there is nothing to match.")

# %% [markdown]
# ## Which items are odd?
#
# An item is flagged if its surprisal is far from the rest of its condition, if its versions are in
# the wrong order, if its target is very rare or misspelt, or if it repeats another row. Nothing is
# left out for you: read each one, and decide.

# %%
items["flag"] = stats.flag_items(items, levels, max_sd)
odd = items.loc[items["flag"] != "", ["row", "condition", "scored_word", "surprisal_bits", "flag"]]
chapter.table(odd, "flagged", labels, "The flagged items, by their row in the list.")

# %% [markdown]
# ## Do people agree?
#
# Cloze norms say how many people finish each sentence with its target. The two measures will
# correlate just because the conditions differ, so we also ask within conditions.

# %%
pair, shares = ["probability", "cloze_probability"], cloze.item_norms(typed, norms, **which)
normed = items.assign(cloze_probability=shares).dropna(subset=pair)
r = stats.correlate(normed, *pair, "item", seed)
if len(normed):
    figure = plots.plot_agreement(normed, *pair, "Model probability", "Cloze probability")
    caption = "A point is a target. Those above the dashed line are easier for people."
    chapter.figure(figure, "cloze", caption)
    by_condition = normed.groupby("condition")["cloze_probability"].agg(["size", "mean"])
    headers = {"size": "targets with norms", "mean": "mean cloze probability"}
    chapter.table(by_condition, "cloze", headers, "The norms of each condition.")
    said = "Targets that the model finds likely are guessed more often by people"
    chapter.claim("cloze", said, r, over="items")
    centred = normed.assign(**normed[pair] - normed.groupby("condition")[pair].transform("mean"))
    within = stats.correlate(centred, *pair, "item", seed)
    chapter.claim("cloze_within", f"{said}, within conditions too", within, over="items")
else:
    chapter.skip("There are no cloze norms.")

# %% [markdown]
# ## Do other models agree?
#
# A contrast that only one model sees may be that model's quirk.

# %%
for number, rival in enumerate(rivals, 1):
    for other in others:
        theirs = rows[rows["model"] == number]
        gap = stats.compare_conditions(theirs, "surprisal_bits", other, reference)
        said = f"For {rival.name}, targets are more surprising in '{other}' than in '{reference}'"
        chapter.claim(f"{other}, {rival.name}", said, gap, **bits)
if not (rivals and others):
    chapter.skip("No other model was compared.")

# %% [markdown]
# ## What we learned

# %% tags=["hide-input"]
chapter.conclude(f"{len(odd)} of {len(items)} targets are flagged for a second look.")
chapter.save(scores.assign(cloze_norm=[*shares] * (1 + len(rivals))) if norms else scores, "items")
n_unscored = (items["problem"] != "").sum()
chapter.methods(
    "Each sentence was scored alone. A target's surprisal was the negative base-2 logarithm of "
    "the product of its tokens' probabilities, given the words before it. Word frequencies came "
    "from wordfreq (Speer, 2022).",
    "Conditions were compared over items. A paired test used only those with both versions. "
    f"Conditions counted as matched in a measure if their means were under {tolerance} SD apart, "
    "and neither's SD was over 1.5 times the other's. "
    f"We flagged {len(odd)} target(s) for inspection, and removed none for that.",
    f"There were cloze norms for {len(normed)} targets." * bool(len(normed)),
    "We applied the boundary correction of Pimentel and Meister (2024)." * boundary_correction,
    excluded={
        "Targets that could not be scored": n_unscored,
        "Targets left out for being in other conditions": len(design) - len(items),
    },
    models=rivals,
)
chapter.finish(
    n_items=len(items),
    n_flagged=len(odd),
    n_unscored=n_unscored,
    surprisal_difference=next(iter(gaps.values())),
    r_cloze=r,
)

# %% [markdown]
# ## Limits
#
# A model's surprisal mixes how predictable a word is with how plausible it is, and is no rating of
# either. It knows the English of web pages. The comparisons after the first are not corrected for
# their number, and matching the means does not match each item. In a crossed design, each cell is
# compared with the first, and no interaction is tested.
#
# ## Try this
#
# Replace the flagged targets with the model's second or third guess, and run again. Are the
# conditions still matched?
