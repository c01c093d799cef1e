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

# %% tags=["parameters", "hide-input"]
data = "provo"  # provo, peelle, sample, or a file of cloze responses
model = "gpt2"  # a causal model's name on Hugging Face, or its folder
items = ""  # a table of prompts and their true next words, if the responses lack them
columns = ""  # headers that are not recognised,
#   such as response=Antwort
seed = 0  # for resampling and simulation
window = 0  # the most tokens that the model reads at once; 0 is its own limit, up to 2,048
precision = "float32"  # exact; bfloat16 and int8 are faster on recent processors, and less exact
out_dir = "results/cloze_translation"  # where tables, figures and findings.json go

# %% tags=["hide-input"]
import math

import pandas as pd

import clozecortex as cc
from clozecortex import datasets, language, plots, stats, study

data, model, items = map(study.as_text, ("data", "model", "items"), (data, model, items))
seed, columns = study.as_integer("seed", seed), study.as_mapping("columns", columns)
window = study.as_integer("window", window) or None
chapter = study.Chapter(study.as_text("out_dir", out_dir), "cloze_translation")

lm = cc.load_model(model, window=window, precision=precision)
responses, dataset = datasets.load_cloze(data, lm, seed, items=items, columns=columns)
norms = responses.norms()
chapter.describe(dataset, lm, responses.describe())

# %% [markdown]
# ## How good could any model be?
#
# Cloze probability is itself an estimate, from a few dozen people. Splitting each word's answers in
# two at random shows how well it agrees with itself. The root of that *reliability* is the
# correlation that a perfect model would reach.

# %%
scores = cc.score_words(norms, lm)
words = scores[scores["n_responses"] > 0]
reliability = stats.split_half_reliability(words, "text_id", seed)
agreement = stats.correlate(words, "cloze_probability", "probability", "text_id", seed)

# %% tags=["hide-input"]
ceiling = math.sqrt(reliability.value) if reliability.value > 0 else math.nan
chapter.say(
    f"The reliability is {reliability:.3f}, so the ceiling is r = {ceiling:.3f}. The model has",
    f"r = {agreement:.2f}.",
    "The gap is more than the norms' own noise." if agreement.high < ceiling else "",
)

# %% [markdown]
# ## Translating a probability
#
# We try adding a constant, multiplying by one, and a logistic curve. Each is fitted on four fifths
# of the passages and scored on the rest.

# %%
fits, predicted = stats.translations(words, "probability", "text_id")

# %% tags=["hide-input"]
if len(fits):
    chapter.table(fits, "translations")
    best = fits.loc[fits["rmse"].idxmin(), "translation"]
    words = words.assign(translated=predicted[best])
    errors = predicted.sub(words["cloze_probability"], axis=0) ** 2
    saving = stats.mean_over(words.assign(saved=errors["none"] - errors[best]), "saved", "text_id")
    chapter.figure(
        plots.plot_agreement(
            words, "translated", "cloze_probability", "Translated probability", "Cloze probability"
        ),
        "translation",
        f"Cloze probability against the best translation ({best}), in held-out passages.",
    )
    chapter.say(
        f"The best is *{best}*. It lowers the squared error by {saving:.4f}, and a typical word is",
        f"still off by {fits['rmse'].min():.2f}. The formulas hold for this model and these texts.",
    )
else:
    chapter.say("Under five passages are too few to hold any out.")

# %% [markdown]
# ## Entropy, compared fairly
#
# Forty answers cannot have more than 5.3 bits of entropy, and the model's distribution has no such
# cap. So we let the model give as many answers as the people did, and count its entropy in the same
# way.

# %%
words = words.merge(language.sample_guesses(norms, lm, seed), how="left")
kinds = {"whole distribution": "entropy_bits", "sampled": "sampled_entropy_bits"}
r = {
    name: stats.correlate(words, "cloze_entropy_bits", column, "text_id", seed)
    for name, column in kinds.items()
}
excess = {
    name: stats.mean_over(
        words.eval(f"excess = {column} - cloze_entropy_bits"), "excess", "text_id"
    )
    for name, column in kinds.items()
}

# %% tags=["hide-input"]
chapter.figure(
    plots.plot_agreement(
        words,
        "sampled_entropy_bits",
        "cloze_entropy_bits",
        "Sampled model entropy (bits)",
        "Cloze entropy (bits)",
    ),
    "entropy",
    "The entropy of people's answers against that of as many answers from the model.",
    headline=True,
)
chapter.say(
    *(
        f"The {name} entropy exceeds people's by {excess[name]:.2f} bits, and correlates with it "
        f"at r = {r[name]:.2f}."
        for name in kinds
    ),
    excess["sampled"].verdict(
        "Even on equal terms, the model's guesses are more varied than people's.",
        "On equal terms, the model's guesses are *less* varied than people's.",
        "On equal terms, neither's guesses are clearly the more varied.",
    ),
)

# %% [markdown]
# ## Where they disagree most

# %%
favourite = responses.answers().drop_duplicates(["text_id", "position"]).drop(columns="count")
words = words.merge(favourite).eval("lead = cloze_probability - probability")
extremes = pd.concat([words.nlargest(6, "lead"), words.nsmallest(6, "lead")]).drop_duplicates()

# %% tags=["hide-input"]
passages = norms.groupby("text_id")["word"].agg(list)
table = pd.DataFrame(
    {
        "after": [
            " ".join(passages[t][max(0, p - 4) : p])
            for t, p in extremes[["text_id", "position"]].to_numpy()
        ],
        "word": extremes["word"],
        "cloze": extremes["cloze_probability"],
        "model": extremes["probability"],
        "people_say": extremes["answer"],
        "model_says": extremes["guess"].fillna(""),
    }
)
chapter.table(table, "disagreements")
chapter.say("First come the words that people find much easier, then those that the model does.")

# %% [markdown]
# ## What we learned

# %% tags=["hide-input"]
chapter.conclude(
    f"The model has r = {agreement.value:.2f}, where a perfect one would reach {ceiling:.2f}."
    if ceiling > 0
    else "",
    f"A typical word's probability is off by {fits['rmse'].iloc[0]:.2f} as it comes, and by "
    f"{fits['rmse'].min():.2f} at best."
    if len(fits)
    else "",
    f"Counted alike, the model's entropy less people's is {excess['sampled']:.2f} bits.",
)

# %% [markdown]
# ## Limits
#
# The model's answers are single tokens, so a long word is known only by its first piece, and
# misspelt answers raise people's entropy a little. The halves are of answers and not of people.
#
# ## Try this
#
# Sort `words.csv` by `lead`, and read the fifty words at each end. What do people know that the
# model does not: grammar, stock phrases, or the world?

# %% tags=["remove-input"]
chapter.save(words, "words")
chapter.finish(
    reliability=reliability.value,
    ceiling=ceiling,
    rmse_untranslated=fits["rmse"].iloc[0] if len(fits) else math.nan,
    rmse_translated=fits["rmse"].min() if len(fits) else math.nan,
    r_sampled_entropy=r["sampled"].value,
    sampled_entropy_excess=excess["sampled"].value,
)
