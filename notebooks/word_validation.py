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
# # Can the tests on words be trusted?
#
# A 95% interval should hold the true value 95 times in 100, and a test should be positive in 5% of
# the studies where nothing is there. This chapter checks both for the chapters on cloze,
# reading and stimulus lists. It draws many small studies from one large set of norms, and plants
# effects in simulated readers of the same words.

# %% tags=["parameters"]
data = "provo"  # provo, sample, or a file of cloze responses to ten passages or more
model = "gpt2"  # a causal model's name on Hugging Face, or its folder
n_draws = 400  # simulated studies for each question
seed = 0  # for drawing and simulation
window = 0  # the most tokens that the model reads at once; 0 is its own limit, up to 2,048
precision = "float32"  # exact; bfloat16 and int8 are faster on recent processors, and less exact
out_dir = "results/word_validation"  # where tables, figures and findings.json go

# %% tags=["hide-input"]
from dataclasses import replace
from itertools import combinations_with_replacement

import numpy as np
import pandas as pd
from scipy.stats import pearsonr, zscore

import clozecortex as cc
from clozecortex import cloze, datasets, plots, report, stats, text

report.check_parameters(globals())
chapter = report.Chapter(out_dir, "word_validation")

# %%
lm = cc.load_model(model, window=window, precision=precision)
responses, dataset = datasets.load_cloze(data, lm, seed)
words = cc.score_words(responses.norms(), lm).query("n_responses > 0").reset_index(drop=True)
dataset = replace(dataset, simulated="Simulated studies and readers")
chapter.describe(dataset, lm, responses.describe(), n_draws=n_draws)

# %% [markdown]
# ## The interval of r, with one word an item
#
# Many studies have one target word in each sentence. We draw such studies at random from all the
# words, whose own r between model and cloze is then the truth. Fisher's usual interval assumes
# normal data, and probabilities are far from that. Ours takes its width from the data, by leaving
# out one item at a time.

# %%
random, pair = np.random.default_rng(seed), ["probability", "cloze_probability"]
truth, coverage = words[pair].corr().iloc[0, 1], {}
for n_items in 20, 40, 160:
    hits = {"ours": [], "Fisher's": []}
    for _ in range(n_draws):
        study = (
            words[pair].iloc[random.integers(len(words), size=n_items)].assign(item=range(n_items))
        )
        ours = stats.correlate(study, *pair, over="item")
        fisher = pearsonr(*study[pair].to_numpy().T).confidence_interval()
        hits["ours"].append(ours.low <= truth <= ours.high)
        hits["Fisher's"].append(fisher.low <= truth <= fisher.high)
    coverage |= {
        f"{name}, {n_items} items": stats.proportion(h, "studies") for name, h in hits.items()
    }
table = stats.estimate_table(coverage, "interval", "coverage")
figure = plots.plot_estimates(table, "interval", "coverage", "Share that hold the true r", 0.95)
caption = (
    "How often each 95% interval holds the truth. A sound one lies near the dashed line, at 95%."
)
chapter.figure(figure, "coverage", caption)
sentence = "With 40 items, our interval holds the true r in over 90% of the studies"
chapter.claim("coverage", sentence, coverage["ours, 40 items"], than=0.9)

# %% [markdown]
# ## Does the model add to the baseline?
#
# Simulated readers are slowed by rare and long words. Their noise has heavy tails, and each passage
# has a level of its own. To that we add one thing at a time, worth 2% of the variance:
#
# - *nothing*, or the model's *surprisal*, which the test should miss and find;
# - a *passage's own slope* on surprisal, which is zero on average, and fools tests over words;
# - a *step in frequency*, at the commonest words, which the baseline's smooth curve cannot follow;
# - the *true cloze* surprisal, where the test is of the model beyond cloze from new people's
#   answers.
#
# In the last three, a positive test is a wrong explanation.

# %%
words = words.assign(frequency=text.word_frequency(words["word"]), length=words["word"].str.len())
lexical = ["frequency", "length", "position"]
products = {f"{a} × {b}": words[a] * words[b] for a, b in combinations_with_replacement(lexical, 2)}
words, baseline = words.assign(**products), [*lexical, *products]
passage, n = pd.factorize(words["text_id"])[0], words["n_responses"]
bits, true_cloze = (
    zscore(words["surprisal_bits"]),
    cloze.smoothed_surprisal(words["cloze_probability"], n),
)
positive, detectable = {}, []
for _ in range(n_draws):
    level, slope = random.normal(size=(2, passage.max() + 1))[:, passage]
    noise = 2 * random.standard_t(5, len(words))
    rest = zscore(words["length"]) - zscore(words["frequency"]) + level + noise
    words["cloze"] = cloze.smoothed_surprisal(random.binomial(n, 2**-true_cloze) / n, n)
    causes = {"nothing": 0, "surprisal": bits, "a passage's own slope": slope * bits}
    causes |= {
        "a step in frequency": -zscore(words["frequency"] > 6),
        "true cloze": zscore(true_cloze),
    }
    for name, cause in causes.items():
        words["time"] = 0.98**0.5 * zscore(rest) + 0.02**0.5 * cause
        held = baseline + ["cloze"] * (name == "true cloze")
        gain = stats.added_variance(words, "time", ["surprisal_bits"], held, "text_id", seed, 199)
        positive.setdefault(name, []).append(
            gain.p < 0.05 and gain.value > max(np.median(gain.null), 0)
        )
        if name == "nothing":
            detectable.append(stats.smallest_detectable(gain))
rates = {name: stats.proportion(hits, "studies") for name, hits in positive.items()}
found = stats.estimate_table(rates, "cause", "rate")
figure = plots.plot_estimates(found, "cause", "rate", "Share of studies that find a gain", 0.025)
caption = (
    "How often the model seems to add something, by what was planted. Only surprisal should lie "
    "far from the dashed line, which is chance."
)
chapter.figure(figure, "positives", caption, headline=True)
sentence = "A planted effect of surprisal is found in most studies"
chapter.claim("planted", sentence, rates["surprisal"], than=0.5, primary=True)
for name in [name for name in rates if name != "surprisal"]:
    sentence = f"Under 7.5% of the studies find a gain when the cause is {name}"
    chapter.claim(name, sentence, rates[name], expect="below", than=0.075)

# %% [markdown]
# ## Is a detectable gain detected?
#
# An undecided claim names the gain that its sample would find four times in five. We take that
# number's median in the studies above with nothing to find, and plant a gain of just that size. The
# claim asks for over 70%, since the whole interval of the rate must lie above the mark.

# %%
share = np.median(detectable) / 100  # The gains are in per cent of the variance.
new_part = zscore(stats.partial_out(words[["surprisal_bits"]], words[baseline])["surprisal_bits"])
hits = []
for _ in range(n_draws):
    level = random.normal(size=passage.max() + 1)[passage]
    noise = 2 * random.standard_t(5, len(words))
    rest = zscore(words["length"]) - zscore(words["frequency"]) + level + noise
    words["time"] = (1 - share) ** 0.5 * zscore(rest) + share**0.5 * new_part
    gain = stats.added_variance(words, "time", ["surprisal_bits"], baseline, "text_id", seed, 199)
    hits.append(gain.p < 0.05 and gain.value > max(np.median(gain.null), 0))
detected = stats.proportion(hits, "studies")
sentence = "A gain of the detectable size is found in over 70% of the studies"
chapter.claim("detectable", sentence, detected, than=0.7)

# %% [markdown]
# ## Stimulus lists
#
# Lists of two conditions, with 40 items each, are drawn from the same real words, and should not
# differ. In one kind, each condition uses only eight targets, and each target in five of its real
# contexts. In another, the conditions have the same mean frequency, and one has twice the spread.
# Lastly, some bits are added to one condition's targets.
#
# Our tests are set beside two simpler ones. The first takes the items as independent, where ours
# allows for a shared target. The second takes surprisal to fall in a straight line with frequency,
# where ours lets that line bend. The claims ask for under 10%, to leave room for the interval.

# %%
pool = words.assign(scored_word=words["word"].str.strip(".,").str.lower())
recurring = pool.groupby("scored_word").filter(lambda rows: len(rows) >= 5)
design = {"condition": np.repeat(["a", "b"], 40), "item": range(80)}
test = {"value": "surprisal_bits", "first": "a", "second": "b"}


def with_spread(sd: float) -> pd.DataFrame:
    wanted = random.normal(4.8, sd, (40, 1))
    jittered = pool["frequency"].to_numpy() + random.normal(0, 0.05, len(pool))
    return pool.iloc[np.abs(jittered - wanted).argmin(axis=1)]


differs = {}
for _ in range(n_draws):
    targets = random.choice(recurring["scored_word"].unique(), 16, replace=False)
    own = (recurring[recurring["scored_word"] == word] for word in targets)
    reused = pd.concat(rows.sample(5, random_state=random) for rows in own).assign(**design)
    uneven = pd.concat([with_spread(1.4), with_spread(0.7)]).assign(**design)
    plain = pool.drop_duplicates("scored_word").sample(80, random_state=random).assign(**design)
    tests = {
        "reused targets: items only": stats.group_difference(
            reused, column="condition", over="item", **test
        ),
        "reused targets: ours": stats.compare_conditions(reused, **test),
        "unequal spread: a line": stats.adjusted_difference(
            uneven, column="condition", control="frequency", **test
        ),
        "unequal spread: ours": stats.compare_conditions(uneven, controls=["frequency"], **test),
    }
    for added in 0, 2, 4:
        harder = plain["surprisal_bits"] + added * (plain["condition"] == "a")
        tests[f"{added} bits added: ours"] = stats.compare_conditions(
            plain.assign(surprisal_bits=harder), **test
        )
    for name, estimate in tests.items():
        differs.setdefault(name, []).append(estimate.p < 0.05)
of_lists = {name: stats.proportion(hits, "lists") for name, hits in differs.items()}
lists = stats.estimate_table(of_lists, "list and test", "rate")
figure = plots.plot_estimates(lists, "list and test", "rate", "Share of lists that differ", 0.05)
caption = "How often the conditions seem to differ. Unless bits were added, that should be 5%."
chapter.figure(figure, "lists", caption)
for kind in "reused targets", "unequal spread":
    sentence = f"With {kind}, under 10% of the lists differ by our test"
    chapter.claim(kind, sentence, of_lists[f"{kind}: ours"], expect="below", than=0.1)

# %% [markdown]
# ## What we learned

# %% tags=["hide-input"]
chapter.conclude()
chapter.save(table, "coverage")
chapter.save(found, "positives")
chapter.save(lists, "lists")
chapter.methods(
    f"We drew {n_draws:,} small studies from the norms to measure the coverage of the interval of "
    "r, and planted effects in as many sets of simulated readers to measure the test of a gain.",
)
chapter.finish(
    coverage=coverage["ours, 40 items"],
    coverage_fisher=coverage["Fisher's, 40 items"],
    false_positive_rate=rates["nothing"],
    power=rates["surprisal"],
    power_at_detectable=detected,
)

# %% [markdown]
# ## Limits
#
# The rates hold for these words, and for effects of this size. A stronger wrong cause fools the
# test more often.
#
# ## Try this
#
# In `pair`, put `entropy_bits` and `cloze_entropy_bits`, which are closer to normal. Does Fisher's
# interval do better there?
