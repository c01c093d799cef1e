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
# # Does the model guess as people do?
#
# In a cloze task, people read the start of a text and guess the next word. The share who get it
# right is the word's *cloze probability*. It is the standard measure of predictability, and a slow
# one to collect: every word needs dozens of people. Noriega (2020) asked whether GPT-2's
# probabilities can take its place. This chapter repeats that comparison, then sets the model
# against an older stand-in, the trigram.

# %% tags=["parameters", "hide-input"]
data = "provo"  # provo, peelle, sample, or a file of cloze responses
model = "gpt2"  # a causal model's name or folder; several, with commas, are set side by side
items = ""  # a table of prompts and their true next words, if the responses lack them
columns = ""  # headers that are not recognised,
#   such as response=Antwort
trigram_data = "auto"  # brown, sample, or your texts; auto is brown unless data is sample
seed = 0  # for resampling and simulation
window = 0  # the most tokens that the model reads at once; 0 is its own limit, up to 2,048
precision = "float32"  # exact; bfloat16 and int8 are faster on recent processors, and less exact
out_dir = "results/cloze_validation"  # where tables, figures and findings.json go

# %% tags=["hide-input"]
import pandas as pd

import clozecortex as cc
from clozecortex import cloze, datasets, language, plots, stats, study, text

data, items = study.as_text("data", data), study.as_text("items", items)
models = study.as_names("model", model) or ["gpt2"]
trigram_data = study.as_text("trigram_data", trigram_data)
if trigram_data == "auto":
    trigram_data = "sample" if data == "sample" else "brown"
seed, columns = study.as_integer("seed", seed), study.as_mapping("columns", columns)
window = study.as_integer("window", window) or None
chapter = study.Chapter(study.as_text("out_dir", out_dir), "cloze_validation")

lm = cc.load_model(models[0], window=window, precision=precision)
responses, dataset = datasets.load_cloze(data, lm, seed, items=items, columns=columns)
norms = responses.norms()
chapter.describe(dataset, lm, responses.describe())

# %% [markdown]
# ## Scoring the words
#
# The model scores each word three times: after the whole passage so far, which is what people saw;
# after its own sentence only; and after just two words. Punctuation is context, but is no part of
# the word to be predicted, since people's answers have none.

# %%
scores = cc.score_words(norms, lm, context=["full", "sentence", 2])
full, sentence, two = (
    scores[scores["context"] == name].reset_index() for name in ("full", "sentence", "2")
)

# %% [markdown]
# *Entropy* measures how widely the guesses are spread, and *constraint* is the share of the
# likeliest guess, whatever the right word is. *Surprisal* is −log₂ of the probability. A word that
# nobody guessed would have no finite cloze surprisal, so half an answer is added either way.

# %%
words = full[["text_id", "position", "word", "n_responses", "sentence"]].assign(
    place=text.position_in(full, "sentence") + 1,
    cloze_probability=full["cloze_probability"],
    cloze_entropy=full["cloze_entropy_bits"],
    cloze_constraint=full["cloze_constraint"],
    cloze_surprisal=cloze.smoothed_surprisal(full["cloze_probability"], full["n_responses"]),
)
for measure in "probability", "entropy_bits", "constraint", "surprisal_bits":
    name = measure.removesuffix("_bits")
    words[f"model_{name}"], words[f"sentence_{name}"] = full[measure], sentence[measure]
words["two_word_probability"] = two["probability"]
words = words[words["n_responses"] > 0]

# %% [markdown]
# ## Agreement with people
#
# Words of one passage are not independent, so every interval here comes from resampling whole
# passages. So does the test of the thesis's claim that the full context beats the sentence.

# %%
measures = ["probability", "entropy", "constraint", "surprisal"]
r = {m: stats.correlate(words, f"cloze_{m}", f"model_{m}", "text_id", seed) for m in measures}
r_sentence = stats.correlate(words, "cloze_probability", "sentence_probability", "text_id", seed)
advantage = {
    m: stats.compare_correlations(
        words, f"cloze_{m}", f"model_{m}", f"sentence_{m}", "text_id", seed
    )
    for m in measures
}

# %% tags=["hide-input"]
chapter.figure(
    plots.plot_agreement(
        words, "model_probability", "cloze_probability", "Model probability", "Cloze probability"
    ),
    "agreement",
    "Cloze probability against the model's probability with full context. Each point is a word; "
    "on the dashed line the two are equal.",
    headline=True,
)
chapter.say(
    f"Cloze probability and the model's correlate at r = {r['probability']:.2f}.",
    r["probability"].verdict(
        "Words that the model finds likely are those that are guessed more often.",
        "Words that the model finds likely are guessed *less* often.",
        "These data do not show that the two agree.",
    ),
    f"With only the sentence as context, r = {r_sentence:.2f}. The difference is",
    f"{advantage['probability']:.3f}.",
    advantage["probability"].verdict(
        "The full context agrees better with people, as the thesis claims.",
        "The sentence alone agrees better, against the thesis's claim.",
        "These data do not support the claim that the full context agrees better.",
    ),
)
gains = stats.estimate_table(advantage, "measure", "over_sentence").iloc[:, 1:4]
chapter.table(
    stats.estimate_table(r, "measure", "r")
    .iloc[:, :4]
    .join(gains.rename(columns={"low": "its_low", "high": "its_high"})),
    "measures",
)

# %% [markdown]
# (`low` and `high` bound a 95% interval.) The thesis's Table 1 correlates six measures. Its values,
# in the last column, are for GPT-2 large on its own 179 vignettes, so compare the pattern and not
# the decimals. `correlations.csv` has constraint and surprisal too.

# %%
everything = [
    f"{who}_{m}"
    for ms in (measures[:2], measures[2:])
    for who in ("cloze", "model", "sentence")
    for m in ms
]
correlations = stats.correlation_table(words, everything, "text_id", seed)
correlations = correlations.merge(datasets.thesis_correlations(), how="left")

# %% tags=["hide-input"]
chapter.save(correlations, "correlations")
table = correlations.dropna(subset="r_thesis")
chapter.table(table.replace("_", " ", regex=True), "table_1")
gap = (table["r"] - table["r_thesis"]).abs()
chapter.say(
    f"Of these {len(table)} correlations, {(table['r'] * table['r_thesis'] > 0).sum()} have the "
    "thesis's sign.",
    f"They differ from the thesis's by {gap.mean():.2f} on average, and by {gap.max():.2f} at "
    "most.",
)

# %% [markdown]
# ## Against the trigram
#
# A trigram predicts a word from how often it followed the same two words in a training corpus.
# Kneser-Ney smoothing keeps some probability for what it never saw. For a fair contest, the model
# gets two words of context too.

# %%
sentences, training = datasets.load_training_text(trigram_data)
trigram = language.train_trigram(sentences)
by_trigram = language.score_trigram(norms, trigram).loc[words.index]
words["trigram_probability"] = by_trigram["probability"]
pair = ["trigram_probability", "two_word_probability"]
r_trigram = stats.correlate(words, *pair, "text_id", seed)
r_trigram_cloze = stats.correlate(
    words, "trigram_probability", "cloze_probability", "text_id", seed
)
early = words[words["place"] <= max(15, words["place"].median())]
r_by_place = stats.correlate_means(early, *pair, "place", "text_id", seed)

# %% tags=["hide-input"]
chapter.figure(
    plots.plot_agreement(
        words,
        *pair[::-1],
        "Model probability after two words (log₁₀)",
        "Trigram probability (log₁₀)",
        log=True,
    ),
    "trigram",
    "The trigram's probability against the model's after two words, on logarithmic axes. Each "
    "point is a word; on the dashed line the two are equal.",
)
chapter.say(
    f"The trigram was trained on {trigram.n_words:,} words of {training.title} (licence:",
    f"{training.licence}), and had never seen {1 - by_trigram['in_vocabulary'].mean():.1%} of the "
    "words here.",
    f"Word by word, its probabilities and the model's correlate at r = {r_trigram:.2f}. Their "
    "means",
    f"by place in the sentence correlate at r = {r_by_place:.2f}. The thesis reports 0.81, without",
    "saying which it is. Against cloze probability, the trigram reaches r = "
    f"{r_trigram_cloze:.2f}.",
)

# %% [markdown]
# ## Along the sentence
#
# A high correlation does not make two measures equal. Averaging by a word's place in its sentence,
# as far as the fifteenth or the median place, shows both their shared shape and the distance
# between them.

# %%
long = early.melt(["text_id", "sentence", "place"], [*everything, *pair], "name")
long[["source", "measure"]] = long["name"].str.rsplit("_", n=1, expand=True)
long["source"] = long["source"].replace(
    {
        "model": "model, full context",
        "sentence": "model, sentence only",
        "two_word": "model, two words",
    }
)
by_place = stats.summarise(long, "value", ["measure", "source", "place"], "text_id")
first_four = early["sentence"].min() + 4
by_sentence = stats.summarise(
    long.query("name in ['cloze_entropy', 'model_entropy'] and sentence < @first_four").sort_values(
        ["source", "sentence"]
    ),
    "value",
    ["source", "sentence", "place"],
    "text_id",
)
excess = stats.mean_over(
    words.eval("excess = cloze_probability - model_probability"), "excess", "text_id"
)

# %% tags=["hide-input"]
chapter.save(by_place, "by_place")
chapter.save(by_sentence, "entropy_by_sentence")
short = by_place["source"].isin(["trigram", "model, two words"])
curves, errors = (
    dict(list(by_place[~short].groupby("measure"))),
    "Bars are standard errors over passages.",
)
chapter.figure(
    plots.plot_curves(
        curves["probability"], "place", "source", "Place in the sentence", "Mean probability"
    ),
    "probability_by_place",
    f"Mean probability by the word's place (the thesis's Fig. 1). {errors}",
)
chapter.say(
    f"Cloze probability less the model's is {excess:.3f} on average.",
    excess.verdict(
        "The model's probabilities run lower than cloze, as they did in the thesis.",
        "The model's probabilities run higher than cloze, unlike in the thesis.",
        "Neither is clearly the higher.",
    ),
)

# %% tags=["hide-input"]
named = by_sentence.assign(
    sentence=[f"sentence {number + 1}" for number in by_sentence["sentence"]]
)
chapter.figure(
    plots.plot_curves(
        named, "place", "sentence", "Place in the sentence", "Entropy (bits)", panels="source"
    ),
    "entropy_by_sentence",
    "Entropy by place, for each of a passage's first four sentences (the thesis's Fig. 2). "
    f"{errors}",
)

# %% tags=["hide-input"]
chapter.figure(
    plots.plot_curves(
        curves["entropy"],
        "place",
        "source",
        "Place in the sentence",
        "Entropy (bits)",
        fits=["linear"],
    ),
    "entropy_by_place",
    f"Entropy by place, with straight lines fitted (the thesis's Fig. 3). {errors}",
)

# %% tags=["hide-input"]
chapter.figure(
    plots.plot_curves(
        by_place[short], "place", "source", "Place in the sentence", "Mean probability"
    ),
    "trigram_by_place",
    f"The trigram and the two-word model by place (the thesis's Fig. 4). {errors}",
)

# %% tags=["hide-input"]
chapter.figure(
    plots.plot_curves(
        curves["constraint"], "place", "source", "Place in the sentence", "Constraint"
    ),
    "constraint_by_place",
    f"Constraint by place. {errors}",
)

# %% tags=["hide-input"]
chapter.figure(
    plots.plot_curves(
        curves["surprisal"], "place", "source", "Place in the sentence", "Surprisal (bits)"
    ),
    "surprisal_by_place",
    f"Surprisal by place; that of cloze is smoothed. {errors}",
)

# %% [markdown]
# ## Other models, and where a word ends
#
# The product of a word's tokens also counts longer words that begin alike: "the" in "theory". The
# *boundary correction* asks that the word end there too. Each model named in `model` is scored both
# ways.

# %%
rivals = {}
for name in models:
    rival = lm if name == models[0] else cc.load_model(name, window=window, precision=precision)
    for label, corrected in (rival.name, False), (f"{rival.name}, corrected", True):
        found = cc.score_words(norms, rival, boundary_correction=corrected)
        rivals[label] = words.assign(rival=found["probability"], bits=found["surprisal_bits"])

# %% tags=["hide-input"]
rows = []
for label, table in rivals.items():
    agreement = stats.correlate(table, "cloze_probability", "rival", "text_id", seed)
    lead = stats.compare_correlations(
        table, "cloze_probability", "rival", "model_probability", "text_id", seed
    )
    rows.append(
        (label, agreement.value, lead.value, lead.low, lead.high, 2 ** table["bits"].mean())
    )
labels = ["model", "r_with_cloze", "less_the_first", "low", "high", "perplexity"]
chapter.table(pd.DataFrame(rows, columns=labels), "models")

# %% [markdown]
# ## What we learned

# %% tags=["hide-input"]
chapter.conclude(
    r["probability"]
    .verdict(
        "The model finds the same words easy as people do",
        "The model and people find *opposite* words easy",
        "No agreement between the model and people was shown",
    )
    .rstrip(".")
    + f": r = {r['probability']:.2f}.",
    f"The trigram reaches r = {r_trigram_cloze.value:.2f} with the same answers.",
    advantage["probability"].verdict(
        "Reading beyond the sentence brings the model closer to people.",
        "Reading beyond the sentence takes the model further from people.",
        "Reading beyond the sentence made no clear difference.",
    )
    if advantage["probability"].high > advantage["probability"].low
    else "",
    excess.verdict(
        "The model's probabilities are the lower, so the two cannot simply be swapped.",
        "The model's probabilities are the higher, so the two cannot simply be swapped.",
        "Neither's probabilities are clearly the higher.",
    )
    if excess.n > 1
    else "",
)

# %% [markdown]
# ## Limits
#
# Cloze cannot tell rare words apart: below one right answer among all those asked, it reads 0. Its
# entropy is likewise capped by the number of answers, while the model's runs over a whole
# vocabulary of tokens. And a published passage may have been among the model's training texts.
#
# ## Try this
#
# Set `model` to `gpt2,distilbert/distilgpt2,EleutherAI/pythia-70m`. Is the model with the lowest
# perplexity also the one that agrees best with people?

# %% tags=["remove-input"]
chapter.save(words, "words")
chapter.finish(
    r_probability=r["probability"].value,
    r_sentence_probability=r_sentence.value,
    r_entropy=r["entropy"].value,
    r_constraint=r["constraint"].value,
    r_surprisal=r["surprisal"].value,
    r_trigram=r_trigram.value,
    r_trigram_by_place=r_by_place.value,
    r_corrected=rows[1][1],
    full_over_sentence=advantage["probability"].value,
    n_words=len(words),
)
