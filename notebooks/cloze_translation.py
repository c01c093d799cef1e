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
# # Can the model stand in for people?
#
# A correlation says that two measures move together. To use one in place of the other, we need
# more: how good any stand-in could be, how to turn the model's number into a cloze probability, and
# where it will still be wrong. Noriega (2020) guessed that a constant would do for the translation.

# %% tags=["parameters"]
data = "provo"  # provo, peelle, sample, or a file of cloze responses
model = "gpt2"  # a causal model's name on Hugging Face, or its folder
items = ""  # a table of prompts and their true next words, if the responses lack them
columns = ""  # headers that are not recognised,
#   such as response=Antwort
bos = True  # start each context with the beginning-of-text token; the thesis does not
punctuation = False  # count the punctuation attached to a word in its probability
stride = 0  # tokens by which a full window moves on; 0 is the default of 512, and 1 is exact
seed = 0  # for resampling and simulation
window = 0  # the most tokens that the model reads at once; 0 is its own limit, up to 2,048
precision = "float32"  # exact; bfloat16 and int8 are faster on recent processors, and less exact
out_dir = "results/cloze_translation"  # where tables, figures and findings.json go

# %% tags=["hide-input"]
import math

import pandas as pd

import clozecortex as cc
from clozecortex import datasets, language, plots, report, stats

report.check_parameters(globals())
chapter = report.Chapter(out_dir, "cloze_translation")

# %%
lm = cc.load_model(model, window=window, precision=precision)
responses, dataset = datasets.load_cloze(data, lm, seed, items=items, columns=columns)
scoring = {"bos": bos, "punctuation": punctuation, "stride": stride}
chapter.describe(dataset, lm, responses.describe(), **scoring)

# %% [markdown]
# ## How good could any model be?
#
# Cloze probability is itself an estimate, from a few dozen people. Splitting each word's answers in
# two at random shows how well it agrees with itself. The square root of that *reliability* is the
# *ceiling*: the correlation that a perfect model would reach.

# %%
norms = responses.norms()
words = cc.score_words(norms, lm, **scoring).query("n_responses > 0").dropna(subset="probability")
reliability = stats.split_half_reliability(words, "text_id", seed)
ceiling = math.sqrt(reliability.value) if reliability.value > 0 else math.nan
agreement = stats.correlate(words, "cloze_probability", "probability", "text_id", seed)
caption = "How well people agree with each other, and the model with them."
chapter.table(
    {"Reliability": reliability, "Ceiling": ceiling, "The model's r": agreement}, caption=caption
)

# %% [markdown]
# ## Translating a probability
#
# We try adding a constant, multiplying by one, and a logistic curve. Each is fitted on four fifths
# of the passages and scored on the rest. The root mean squared error (rmse) is ruled by the few
# words that are far off, and the *median error* is how far off a typical word is. A translation can
# lower the one and raise the other. The formulas hold only for this model and these texts. The
# claims are about the thesis's guess, and not about whichever way turns out best.

# %%
fits, predicted = stats.translations(words, "probability", "text_id")
rmse, median = (fits.set_index("translation")[error] for error in ("rmse", "median_error"))
if chapter.check("There are five passages or more, so that some can be held out", len(fits)).passed:
    labels = {"rmse": "root mean squared error", "r2": "variance explained"}
    caption = (
        "Each translation's error in held-out passages, in cloze probability. In a formula, p is "
        "the model's probability."
    )
    chapter.table(fits, "translations", labels, caption)
    words["translated"] = predicted[rmse.idxmin()]
    axes = "translated", "cloze_probability"
    figure = plots.plot_agreement(words, *axes, "Translated probability", "Cloze probability")
    caption = (
        f"The translation with the least squared error ({rmse.idxmin()}), in held-out passages. "
        "A perfect one would put every word on the dashed line."
    )
    chapter.figure(figure, "translation", caption)
    errors = predicted.sub(words["cloze_probability"], axis=0) ** 2
    saved = words.assign(saved=errors["none"] - errors["add a constant"])
    sentence = "Adding a constant lowers the squared error in held-out passages"
    chapter.claim("constant", sentence, stats.mean_over(saved, "saved", "text_id"), primary=True)
    typical = (errors**0.5).groupby(words["text_id"]).median()
    typical["saved"] = typical["none"] - typical["add a constant"]
    sentence = "Adding a constant lowers the error of a passage's typical word"
    chapter.claim("typical", sentence, stats.mean_over(typical, "saved", "text_id"))

# %% [markdown]
# ## Entropy, compared fairly
#
# Forty answers cannot have more than 5.3 bits of entropy, and the model's distribution has no such
# cap. So we let the model give as many answers as the people did, and count its *sampled* entropy
# in the same way.

# %%
words = words.merge(language.sample_guesses(norms, lm, seed, bos=bos, stride=stride), how="left")
axes = "sampled_entropy_bits", "cloze_entropy_bits"
figure = plots.plot_agreement(words, *axes, "Sampled model entropy (bits)", "Cloze entropy (bits)")
caption = (
    "The entropy of people's answers against that of as many answers from the model. Below the "
    "dashed line, the model's are the more varied."
)
chapter.figure(figure, "entropy", caption, headline=True)
r_whole = stats.correlate(words, "entropy_bits", "cloze_entropy_bits", "text_id", seed)
r_sampled = stats.correlate(words, *axes, "text_id", seed)
caption = "How the model's entropy correlates with people's, counted in two ways."
chapter.table(
    {"r, with the whole distribution": r_whole, "r, with sampled entropy": r_sampled},
    caption=caption,
)
excess = stats.mean_over(words.assign(excess=words[axes[0]] - words[axes[1]]), "excess", "text_id")
sentence = "Counted in the same way, the model's guesses are more varied than people's"
chapter.claim("entropy", sentence, excess, unit="bits")

# %% [markdown]
# ## Where they disagree most
#
# First come the words that people find much easier than the model does, and then the reverse.

# %%
favourite = responses.answers().drop_duplicates(["text_id", "position"]).drop(columns="count")
words = words.merge(favourite).eval("lead = cloze_probability - probability")
# An answer that only one person gave may say who they are.
agreed = words[(words["cloze_constraint"] * words["n_responses"]).round() > 1]
extremes = pd.concat([agreed.nlargest(6, "lead"), agreed.nsmallest(6, "lead")]).drop_duplicates()
chosen = norms.merge(extremes[["text_id", "position"]], how="left", indicator=True)["_merge"]
whole = language.top_guesses(norms, lm, n=1, bos=bos, whole_words=True, targets=chosen == "both")
extremes = extremes.drop(columns="guess").merge(whole[["text_id", "position", "guess"]], how="left")
passages = norms.groupby("text_id")["word"].agg(list)
places = extremes[["text_id", "position"]].to_numpy()
extremes["after"] = [" ".join(passages[name][max(0, at - 4) : at]) for name, at in places]
names = {"after": "after", "word": "word", "cloze_probability": "cloze", "probability": "model"}
names |= {"answer": "people_say", "guess": "model_says"}
labels = {"cloze": "cloze probability", "model": "model probability"}
caption = "The words on which people and the model differ most, with the favourite guess of each."
chapter.table(extremes[[*names]].rename(columns=names), "disagreements", labels, caption)

# %% [markdown]
# ## What we learned

# %% tags=["hide-input"]
chapter.conclude()
chapter.save(words, "words")
chapter.methods(
    "The reliability of cloze probability came from random halves of each word's answers. "
    "Translations of the model's probability into cloze probability were fitted on four fifths "
    "of the passages and scored on the rest. For entropy, the model gave as many answers as the "
    "people did.",
    excluded={"Words left out for want of answers or a score": len(norms) - len(words)},
)
chapter.finish(
    reliability=reliability,
    ceiling=ceiling,
    rmse_untranslated=rmse.get("none", math.nan),
    rmse_translated=rmse.min(),
    median_error_untranslated=median.get("none", math.nan),
    median_error_translated=median[rmse.idxmin()] if len(fits) else math.nan,
    r_sampled_entropy=r_sampled,
    sampled_entropy_excess=excess,
)

# %% [markdown]
# ## Limits
#
# The model's sampled answers are single tokens, so a long word is known only by its first piece,
# and misspelt answers raise people's entropy a little. The halves are of answers and not of people.
#
# ## Try this
#
# Sort `words.csv` by `lead`, and read the fifty words at each end. What do people know that the
# model does not: grammar, stock phrases, or the world?
