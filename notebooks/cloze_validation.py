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

# %% tags=["parameters"]
data = "provo"  # provo, peelle, sample, or a file of cloze responses
model = "gpt2"  # a causal model's name or folder; several, with commas, are set side by side
items = ""  # a table of prompts and their true next words, if the responses lack them
columns = ""  # headers that are not recognised,
#   such as response=Antwort
bos = True  # start each context with the beginning-of-text token; the thesis does not
punctuation = False  # count the punctuation attached to a word in its probability
stride = 0  # tokens by which a full window moves on; 0 is the default of 512, and 1 is exact
trigram_data = "auto"  # brown, sample, or your texts; auto is brown unless data is sample
discount = 0.75  # what the trigram takes from every count
unseen_count = 0.75  # the trigram's count for a word that it never saw; the thesis has 0
seed = 0  # for resampling and simulation
window = 0  # the most tokens that the model reads at once; 0 is its own limit, up to 2,048
precision = "float32"  # exact; bfloat16 and int8 are faster on recent processors, and less exact
out_dir = "results/cloze_validation"  # where tables, figures and findings.json go

# %% tags=["hide-input"]
import pandas as pd

import clozecortex as cc
from clozecortex import cloze, datasets, language, plots, report, stats, text

report.check_parameters(globals(), model="names")
chapter = report.Chapter(out_dir, "cloze_validation")

# %%
first, *others = model or ["gpt2"]
lm = cc.load_model(first, window=window, precision=precision)
responses, dataset = datasets.load_cloze(data, lm, seed, items=items, columns=columns)
scoring = {"bos": bos, "punctuation": punctuation, "stride": stride}
chapter.describe(dataset, lm, responses.describe(), **scoring)

# %% [markdown]
# ## One sentence, by hand
#
# Two functions do the work. `read_cloze` counts people's answers into norms, and `score_words` adds
# the model's probability of each word. The sentence and the ten answers to each word are **made
# up** (model-written), to show the idea. Nobody is asked to guess a first word.

# %%
example = cc.score_words(cc.read_cloze(datasets.sample_path("answers.csv")), lm, **scoring)
shown = ["word", "n_responses", "cloze_probability", "probability", "surprisal_bits"]
labels = {
    "n_responses": "answers",
    "probability": "model probability",
    "surprisal_bits": "surprisal (bits)",
}
caption = "A made-up sentence, as ten made-up people and the model guess it."
chapter.table(example[shown], labels=labels, caption=caption)

# %% [markdown]
# ## Scoring all the words
#
# The model scores each word three times: after the whole passage so far, which is what people saw;
# after its own sentence only; and after just two words. By default, punctuation is context but no
# part of the word to be predicted, since people's answers have none.
#
# Besides probability there are three measures. *Entropy* says how widely the guesses are spread,
# and *constraint* is the share of the likeliest guess, whatever the right word is. *Surprisal* is
# −log₂ of the probability. A word that nobody guessed would have no finite cloze surprisal, so half
# an answer is added either way.

# %%
norms = responses.norms()
full, by_sentence, two = (cc.score_words(norms, lm, c, **scoring) for c in ("full", "sentence", 2))
words = full[["text_id", "position", "word", "n_responses", "sentence"]].assign(
    place=text.position_in(full, "sentence") + 1,
    cloze_probability=full["cloze_probability"],
    cloze_entropy=full["cloze_entropy_bits"],
    cloze_constraint=full["cloze_constraint"],
    cloze_surprisal=cloze.smoothed_surprisal(full["cloze_probability"], full["n_responses"]),
)
for column in "probability", "entropy_bits", "constraint", "surprisal_bits":
    measure = column.removesuffix("_bits")
    words[f"model_{measure}"], words[f"sentence_{measure}"] = full[column], by_sentence[column]
words = words.assign(two_word_probability=two["probability"]).query("n_responses > 0")
axes = "model_probability", "cloze_probability"
figure = plots.plot_agreement(words, *axes, "Model probability", "Cloze probability")
caption = (
    "Cloze probability against the model's. A point is a word. Words above the dashed line are "
    "easier for people than for the model."
)
chapter.figure(figure, "agreement", caption, headline=True)

# %% [markdown]
# ## Agreement with people
#
# Words of one passage are not independent, so every interval here comes from resampling whole
# passages. The *gain* is how much higher r is when the model reads the whole passage than when it
# reads only the sentence. The thesis found such a gain.

# %%
measures = ["probability", "entropy", "constraint", "surprisal"]
r, gain = {}, {}
for measure in measures:
    people, passage, alone = (f"{who}_{measure}" for who in ("cloze", "model", "sentence"))
    r[measure] = stats.correlate(words, people, passage, "text_id", seed)
    gain[measure] = stats.compare_correlations(words, people, passage, alone, "text_id", seed)
r_sentence = stats.correlate(words, "cloze_probability", "sentence_probability", "text_id", seed)
r_table = stats.estimate_table(r, "measure", "r")
gain_table = stats.estimate_table(gain, "measure", "gain")
labels = {"n": "passages"}
caption = (
    "The correlation (r) of people with the model in each measure, with 95% intervals over "
    "passages."
)
chapter.table(r_table, labels=labels, caption=caption)
sentence = "Words that the model finds likely are guessed more often by people"
chapter.claim("agreement", sentence, r["probability"], primary=True)
labels = {"gain": "gain in r", "n": "passages"}
caption = (
    "How much higher r is after the whole passage than after the sentence, with 95% intervals."
)
chapter.table(gain_table, labels=labels, caption=caption)
sentence = "The model agrees better with people after the whole passage than after the sentence"
chapter.claim("full_context", sentence, gain["probability"], unit="in r")

# %% [markdown]
# The thesis's Table 1 correlates six measures. Its values, in the last column, are for GPT-2 large
# on its own 179 vignettes, so compare the pattern and not the decimals. `correlations.csv` has
# constraint and surprisal too.

# %%
halves, sources = (measures[:2], measures[2:]), ("cloze", "model", "sentence")
names = [f"{who}_{measure}" for half in halves for who in sources for measure in half]
correlations = stats.correlation_table(words, names, "text_id", seed)
correlations = correlations.merge(datasets.thesis_correlations(), how="left")
table_1 = correlations.dropna(subset="r_thesis").replace("_", " ", regex=True)
labels = {"first": "measure", "second": "with", "r_thesis": "r in the thesis"}
caption = (
    "Correlations (r) of each pair of measures, with 95% intervals, beside those of the thesis."
)
chapter.table(table_1, "table_1", labels, caption)

# %% [markdown]
# ## Entropy over words alone
#
# The model also bets on newlines and punctuation, which no cloze answer can be. A large bet on one
# such token shrinks its entropy, and bets on many swell it. To compare like with like, we take the
# entropy of only those tokens that begin a word, ignoring case. The table shows how much that
# changes, at a sentence's first word and elsewhere.

# %%
guesses = language.sample_guesses(norms, lm, seed, bos=bos, stride=stride)
over_words = guesses.set_index(["text_id", "position"])[["word_entropy_bits", "not_a_word"]]
words = words.join(
    over_words.set_axis(["words_entropy", "not_a_word"], axis=1), over_words.index.names
)
words["change"] = words["words_entropy"] - words["model_entropy"]
where = words["place"].eq(1).map({True: "a sentence's first", False: "later"}).rename("word")
shown = ["not_a_word", "model_entropy", "words_entropy", "cloze_entropy"]
labels = {"not_a_word": "probability of a non-word", "words_entropy": "model entropy over words"}
means = words.groupby(where)[shown].mean()
means["mean absolute change"] = words["change"].abs().groupby(where).mean()
caption = "Mean entropy in bits, at a sentence's first word and at later ones."
chapter.table(means, "entropy_over_words", labels, caption)
change = stats.mean_over(words[words["place"] == 1], "change", "text_id")
sentence = "At a sentence's first word, the model's entropy is higher over words alone"
chapter.claim("first_word", sentence, change, unit="bits")
r_words = stats.correlate(words, "cloze_entropy", "words_entropy", "text_id", seed)
chapter.claim("entropy", "Where the model is unsure of the word, people are too", r_words)
inverse = stats.correlate(words, "model_probability", "words_entropy", "text_id", seed)
sentence = "Where the model is unsure, it gives the real word a lower probability"
chapter.claim("inverse", sentence, inverse, expect="below")

# %% [markdown]
# ## Against the trigram
#
# A trigram predicts a word from how often it followed the same two words in a training corpus.
# Kneser-Ney smoothing keeps some probability for what it never saw. For a fair contest, the model
# gets two words of context too. The thesis reports r = 0.81 between the two, without saying whether
# that is over words or over the means at each place in the sentence.

# %%
corpus = ("sample" if data == "sample" else "brown") if trigram_data == "auto" else trigram_data
sentences, training = datasets.load_training_text(corpus)
trigram = language.train_trigram(sentences, discount, unseen_count)
by_trigram = language.score_trigram(norms, trigram).loc[words.index]
words["trigram_probability"] = by_trigram["probability"]
early = words[words["place"] <= max(15, words["place"].median())]
pair = "two_word_probability", "trigram_probability"
r_trigram = stats.correlate(words, *pair, "text_id", seed)
r_by_place = stats.correlate_means(early, *pair, "place", "text_id", seed)
r_two, r_cloze = (stats.correlate(words, x, "cloze_probability", "text_id", seed) for x in pair)
figure = plots.plot_agreement(words, *pair, "Model (log₁₀ p)", "Trigram (log₁₀ p)", log=True)
caption = (
    "The trigram against the two-word model. A point is a word, and the two agree on the dashed "
    "line."
)
chapter.figure(figure, "trigram", caption)
facts = {"Training text": f"{training.title} ({training.licence})", "Its words": trigram.n_words}
facts["Share of our words that it has"] = by_trigram["in_vocabulary"].mean()
facts["r of the trigram with the two-word model, by place"] = r_by_place
caption = "The trigram's training text, and how it correlates with the model and with people."
chapter.table(
    {**facts, "r of the trigram with cloze": r_cloze, "r of that model with cloze": r_two},
    caption=caption,
)
chapter.claim("trigram", "The trigram and the two-word model find the same words likely", r_trigram)
contest = stats.compare_correlations(words, "cloze_probability", *pair, "text_id", seed)
sentence = "Given two words each, the model agrees better with people than the trigram does"
chapter.claim("contest", sentence, contest, unit="in r")

# %% [markdown]
# ## Along the sentence
#
# A high correlation does not make two measures equal. Averaging by a word's place in its sentence,
# as far as the fifteenth or the median place, shows both their shared shape and the distance
# between them. Bars are standard errors over passages. The first two figures are the thesis's Figs.
# 1 and 3.

# %%
long = early.melt(["text_id", "sentence", "place"], [*names, "words_entropy", *pair[::-1]], "name")
long[["source", "measure"]] = long["name"].str.rsplit("_", n=1, expand=True)
contexts = {"model": "full context", "sentence": "sentence only", "two_word": "two words"}
contexts["words"] = "full context, words alone"
long["source"] = long["source"].replace({key: f"model, {name}" for key, name in contexts.items()})
by_place = stats.summarise(long, "value", ["measure", "source", "place"], "text_id")
short = by_place["source"].isin(["trigram", "model, two words"])
place = "Place in the sentence"
labels = "Mean probability", "Entropy (bits)", "Constraint", "Surprisal (bits)"
for measure, label in zip(measures, labels, strict=True):
    curves = by_place[~short & (by_place["measure"] == measure)]
    fits = ["linear"] if measure == "entropy" else []
    figure = plots.plot_curves(curves, "place", "source", place, label, fits=fits)
    caption = (
        f"{label} by the word's place in its sentence. Look for curves that rise and fall "
        "together, whatever the distance between them."
    )
    chapter.figure(figure, f"{measure}_by_place", caption)
differences = words.eval("excess = cloze_probability - model_probability")
excess = stats.mean_over(differences, "excess", "text_id")
chapter.claim("level", "Cloze probabilities are higher than the model's, on average", excess)

# %% [markdown]
# The thesis reads more from these figures, and tests none of it. Here each statement is tested over
# passages. Means of the same words would go together even if place made no difference, so the
# model's curve is taken from half of the passages, and people's from the rest. A passage's *trend*
# is the change in its entropy from one place in a sentence to the next.

# %%
lower = words.eval("excess = model_probability - sentence_probability")
sentence = "The model's probabilities are higher after the whole passage than after the sentence"
chapter.claim("sentence_level", sentence, stats.mean_over(lower, "excess", "text_id"))
odd = pd.factorize(early["text_id"])[0] % 2 == 1
apart = early.assign(
    model_probability=early["model_probability"].where(odd),
    cloze_probability=early["cloze_probability"].mask(odd),
)
mirrored = stats.correlate_means(
    apart, "model_probability", "cloze_probability", "place", "text_id", seed
)
chapter.claim("by_place", "Model and cloze rise and fall together along the sentence", mirrored)
centred = early["place"] - early.groupby("text_id")["place"].transform("mean")
weights = centred / (centred**2).groupby(early["text_id"]).transform("mean")
for who, column in {"People's": "cloze_entropy", "The model's": "words_entropy"}.items():
    trend = stats.mean_over(early.assign(trend=weights * early[column]), "trend", "text_id")
    sentence = f"{who} entropy falls along the sentence"
    chapter.claim(f"{column}_trend", sentence, trend, expect="below", unit="bits a word")

# %% [markdown]
# The thesis also follows entropy through a passage's first four sentences (its Fig. 2), and sets
# the trigram beside the two-word model (its Fig. 4).

# %%
opening = long[long["sentence"] < long["sentence"].min() + 4].sort_values(["source", "sentence"])
opening = opening[opening["name"].isin(["cloze_entropy", "model_entropy", "words_entropy"])]
entropy = stats.summarise(opening, "value", ["source", "sentence", "place"], "text_id")
named = entropy.assign(sentence="sentence " + (entropy["sentence"] + 1).astype(str))
named = named[named["source"] != "model, full context"]
figure = plots.plot_curves(named, "place", "sentence", place, "Entropy (bits)", panels="source")
caption = (
    "Entropy by place, in each of the first sentences. A falling curve means that guesses narrow "
    "as the sentence goes on."
)
chapter.figure(figure, "entropy_by_sentence", caption)
figure = plots.plot_curves(by_place[short], "place", "source", place, "Mean probability")
caption = (
    "The trigram and the two-word model, by place. The higher curve gives the real words more "
    "probability."
)
chapter.figure(figure, "trigram_by_place", caption)

# %% [markdown]
# ## Other models, and where a word ends
#
# The product of a word's tokens also counts longer words that begin alike: "the" in "theory". The
# *boundary correction* asks that the word end there too. Each model named in `model` is scored both
# ways. The *gain* is its r with cloze probability minus that of the first row.
#
# A model that had memorised a passage would be sure of word after word. So the last column is the
# *longest run* of words, in any passage, that each get a probability over one half.

# %%
models, rivals = {}, [cc.load_model(name, window=window, precision=precision) for name in others]
for rival in lm, *rivals:
    for label, corrected in (rival.name, False), (f"{rival.name}, corrected", True):
        found = cc.score_words(norms, rival, boundary_correction=corrected, **scoring)
        both = words.assign(rival=found["probability"], bits=found["surprisal_bits"])
        compared = "cloze_probability", "rival", "model_probability"
        lead = stats.compare_correlations(both, *compared, "text_id", seed)
        agreement = both["cloze_probability"].corr(both["rival"])
        sure = found["probability"] > 0.5
        run = sure.groupby([found["text_id"], (~sure).cumsum()]).sum().max()
        models[label] = agreement, lead.value, lead.low, lead.high, 2 ** both["bits"].mean(), run
        if rival is not lm and not corrected:
            sentence = f"{rival.name} agrees less well with people than {lm.name} does"
            chapter.claim(f"model {rival.name}", sentence, lead, expect="below", unit="in r")
headers = ["r_with_cloze", "gain", "low", "high", "perplexity", "longest_run"]
models = pd.DataFrame.from_dict(models, "index", columns=headers).rename_axis("model")
labels = {"gain": "gain in r", "longest_run": "longest run (words)"}
caption = (
    "Each model's agreement with people, with and without the correction. The bounds are those "
    "of the gain's 95% interval."
)
chapter.table(models, "model_comparison", labels, caption)

# %% [markdown]
# ## What we learned

# %% tags=["hide-input"]
chapter.conclude()
chapter.record(discount=discount, unseen_count=unseen_count)
chapter.save(r_table, "measures")
chapter.save(gain_table, "over_sentence")
chapter.save(correlations, "correlations")
chapter.save(by_place, "by_place")
chapter.save(entropy, "entropy_by_sentence")
chapter.save(words, "words")
chapter.methods(
    "Following Noriega (2020), each word's probability was the product over its tokens, after "
    "the whole passage, after its sentence, and after two words. We correlated the model's "
    "probability, entropy, constraint and surprisal with those of people's answers. The trigram "
    f"was an interpolated Kneser-Ney model trained on {training.title}. As a check, words were "
    "also scored with the boundary correction of Pimentel and Meister (2024).",
    excluded={"Words left out because nobody answered them": len(norms) - len(words)},
    models=rivals,
)
chapter.finish(
    **{f"r_{measure}": r[measure] for measure in measures},
    r_sentence_probability=r_sentence,
    r_word_entropy=r_words,
    r_trigram_cloze=r_cloze,
    r_two_word_cloze=r_two,
    r_trigram=r_trigram,
    r_trigram_by_place=r_by_place,
    r_corrected=models.loc[f"{lm.name}, corrected", "r_with_cloze"],
    full_over_sentence=gain["probability"],
    n_words=len(words),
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
