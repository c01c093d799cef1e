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
# # How much context does speech need?
#
# GPT-2 learned from writing. If it is to measure speech, then hearing more of what came before
# should make each spoken word easier for it to predict. Noriega (2020) found this in the British
# National Corpus (BNC), and found everyday conversation harder to predict than formal speech at
# every level of context. This chapter asks both questions again, and then why.

# %% tags=["parameters"]
data = "gum"  # gum, cabnc, sample, the folder of the BNC or CABNC, or other transcripts
model = "gpt2"  # a causal model's name on Hugging Face, or its folder
context = "2,sentence,utterance,full"  # the levels to compare
columns = ""  # headers of transcripts in tables that are not recognised,
#   such as word=Rede
speakers = ""  # all the labels in your transcripts, if they cannot be told; or none
fold_case = False  # read transcripts that are all in capitals in lower case
max_words = 0  # score at most this many words of each transcript; 0 scores all
bos = True  # start each context with the beginning-of-text token; the thesis does not
punctuation = False  # count the punctuation attached to a word in its probability
stride = 0  # tokens by which a full window moves on; 0 is the default of 512, and 1 is exact
boundary_correction = False  # also require that each word ends where it does
seed = 0  # for choosing the words
scheduler = ""  # send the work to Dask: local, or a scheduler's address or file
window = 0  # the most tokens that the model reads at once; 0 is its own limit, up to 2,048
precision = "float32"  # exact; bfloat16 and int8 are faster on recent processors, and less exact
out_dir = "results/bnc_context_sweep"  # where tables, figures and findings.json go

# %% tags=["hide-input"]
import numpy as np
import pandas as pd

import clozecortex as cc
from clozecortex import datasets, language, plots, report, stats

report.check_parameters(globals())
chapter = report.Chapter(out_dir, "bnc_context_sweep")

# %% [markdown]
# The thesis used four levels: the two words before; the sentence so far; the utterance so far,
# which is everything since this speaker took the floor; and the full transcript, as far back as the
# model's window reaches. Where a transcript holds several conversations, as the BNC's do, no
# context reaches into an earlier one. The corpus is scored a transcript at a time, into a *library*
# with every word at every level. With `max_words`, only one stretch of each transcript is scored,
# placed at random, and the other words still serve as context.

# %%
contexts = language.rising_contexts(context)
library = chapter.path_for("library.parquet")
corpus, dataset = datasets.load_corpus(data, columns, speakers=speakers, fold_case=fold_case)
lm = cc.load_model(model, window=window, precision=precision, scheduler=scheduler)
scoring = {"bos": bos, "punctuation": punctuation, "stride": stride}
scoring["boundary_correction"] = boundary_correction
sampling = {"max_words": max_words, "seed": seed, "simulated": bool(dataset.simulated)}
language.write_library(library, corpus, lm, contexts, **sampling, **scoring)
transcripts, boundaries = stats.summarise_library(language.read_library(library))
least, most = contexts[0], contexts[-1]
whole = transcripts[transcripts["words"] == "all words"]
last = whole[whole["context"] == most].set_index("text_id")
n_scored, n_words = last["n_words"].sum(), last["transcript_words"].sum()
size = f"{n_words:,} words in {len(last)} transcripts, of which {n_scored:,} were scored"
chapter.describe(dataset, lm, size, **scoring)

# %% [markdown]
# ## One sentence, by hand
#
# This is what happened to every transcript. `read_transcript` makes a table with a row for each
# word, and `score_words` gives each word's surprisal, in bits, at each level. The example is from a
# **made-up** (model-written) interview. A baker is asked "Are you on your own?", says "Till five,
# aye.", and goes on with the sentence below.

# %%
example = cc.read_transcript(datasets.sample_path("interviews/interview1.txt"))
scored = cc.score_words(example[example["utterance"] < 6], lm, contexts, **scoring)
final = scored[scored["sentence"] == scored["sentence"].max()]
wide = final.pivot(index=["position", "word"], columns="context", values="surprisal_bits")
caption = "Each word's surprisal, in bits, at each level of context."
chapter.table(wide[contexts].add_prefix("context "), caption=caption)

# %% [markdown]
# ## The same words at every level
#
# *Perplexity* is 2 to the power of the mean surprisal: a perplexity of 100 is like choosing each
# word from 100 equally likely ones. Rare words weigh heavily in it, whereas easy words dominate the
# *mean probability*. We take both for each transcript, and then average over transcripts. The
# figures are the thesis's Figs. 5 to 8, and their bars are standard errors over transcripts.
#
# The levels are not strictly nested. A sentence's first two words have *less* context at the
# sentence level than at the two-word level, and conversation has short sentences. So we also look
# without those words.

# %%
by = ["words", "genre", "context"]
axes = "context", "genre", "Context"
perplexity = stats.summarise(transcripts, "perplexity", by, "text_id")
figure = plots.plot_curves(perplexity, *axes, "Perplexity per word", scale="log", panels="words")
caption = (
    "Perplexity at each level of context, on a logarithmic axis. Lower is easier to predict, so "
    "the curves fall if context helps."
)
chapter.figure(figure, "perplexity", caption, headline=True)
probability = stats.summarise(transcripts, "mean_probability", by, "text_id")
figure = plots.plot_curves(probability, *axes, "Mean probability", panels="words")
caption = "Mean probability at each level of context. Here the curves rise if context helps."
chapter.figure(figure, "probability", caption)
same = whole.groupby("context")["n_words"].sum().nunique() == 1  # not so without bos
check = chapter.check("The same words have a score at every level", same)

# %% [markdown]
# ## Does each step help?
#
# Each transcript is compared with itself, from one level to the next. The test is on mean
# surprisal, the logarithm of perplexity, so that a few hard transcripts do not decide it.
# Conversation (the BNC's DEM part) counts as informal; hearings, talks and meetings (CG) as formal.

# %%
steps = stats.steps_between_levels(transcripts, contexts, ["words", "register"])
labels = {"p_holm": "p, with Holm's correction", "n": "transcripts"}
caption = "The surprisal that each step saves a word, with 95% intervals."
chapter.table(steps, "steps", labels, caption)
saving = stats.paired_difference(whole, "mean_surprisal_bits", "context", least, most, "text_id")
sentence = "Spoken words are less surprising after the longest context than after the shortest"
chapter.claim("context", sentence, saving, unit="bits a word", primary=True)
step = steps[steps["words"] == "all words"].sort_values("low", na_position="first").iloc[0]
weakest = stats.Estimate(step["bits_saved"], step["n"], step["low"], step["high"], over="texts")
sentence = f"Every step helps in every register (weakest: {step['step']}, {step['register']})"
chapter.claim("every_step", sentence, weakest, unit="bits a word")

# %% [markdown]
# ## Is conversation harder?
#
# The thesis found conversation harder at every level of context, in perplexity and in probability.
# A claim about every level is as strong as its weakest, so that is the level at which it is tested.
# Formal speech may be of several genres, which need not be alike, so each is also compared alone,
# at the longest context.

# %%
registers = {"informal", "formal"} <= set(last["register"])
both = chapter.check("There is both informal and formal speech", registers)
if not registers:
    chapter.skip("These transcripts do not have both informal and formal speech to compare.")
contrast = "mean_surprisal_bits", "register", "informal", "formal"
gap = stats.group_difference(last, *contrast, "text_id")
sentence = "At the longest context, informal speech is harder than all the formal speech together"
chapter.claim("register", sentence, gap, unit="bits a word", needs=[both])
last["log_speakers"] = np.log2(last["n_speakers"])
formal = last.loc[last["register"] == "formal", "genre"].unique() if registers else []
pairs = {name: last[(last["register"] == "informal") | (last["genre"] == name)] for name in formal}
for genre, rows in pairs.items():
    sentence = f"Informal speech is harder to predict than the formal genre '{genre}'"
    difference = stats.group_difference(rows, *contrast, "text_id")
    chapter.claim(f"genre {genre}", sentence, difference, unit="bits a word")
shifts = {
    "surprisal": contrast,
    "probability": ("mean_probability", "register", "formal", "informal"),
}
for measure, how in shifts.items() if registers else []:
    gaps = {
        c: stats.group_difference(rows, *how, "text_id") for c, rows in whole.groupby("context")
    }
    weakest = min(gaps, key=lambda level: gaps[level].low)
    sentence = f"Mean {measure} is higher in {how[2]} speech at every level (weakest: {weakest})"
    unit = "bits a word" * (measure == "surprisal")
    chapter.claim(f"{measure}_shift", sentence, gaps[weakest], unit=unit)

# %% [markdown]
# ## Is that for its many speakers?
#
# The thesis left open whether conversation is harder only because more people take part. If so,
# transcripts with more speakers should be harder within a genre too, and the gap between the
# registers should close at an equal number of speakers. That can be seen only at numbers that occur
# in both, so each formal genre is compared alone, at the numbers that it shares with informal
# speech. A gap that remains may still be partly due to the speakers, and an undecided result rules
# nothing out. Speakers are counted in each conversation, and a transcript has their mean.

# %%
axes = "n_speakers", "perplexity", "Speakers", "Perplexity per word"
figure = plots.plot_scatter(last, *axes, panels="genre")
caption = (
    "Each transcript's perplexity, with the line's 95% band. The line rises if more speakers "
    "make speech harder."
)
chapter.figure(figure, "speakers", caption)
axes = "log_speakers", "mean_surprisal_bits"
within = {
    by: stats.partial_correlation(last, *axes, pd.get_dummies(last[by]))
    for by in ("register", "genre")
}
chapter.claim("speakers", "Within a genre, speech with more speakers is harder", within["genre"])
for genre, rows in pairs.items():
    shared = rows[rows.groupby(rows["n_speakers"].round())["register"].transform("nunique") == 2]
    sentence = f"At an equal number of speakers, informal speech is harder than '{genre}'"
    equal = stats.adjusted_difference(shared, *contrast, control="log_speakers")
    chapter.claim(f"equal {genre}", sentence, equal, unit="bits a word", over="texts")
adjusted = stats.adjusted_difference(last, *contrast, control="log_speakers")

# %% [markdown]
# A change of speaker may also cost something on the spot. Any new sentence is hard to predict, so
# we compare a new speaker's first words with those of a new sentence by the same speaker.

# %%
near = boundaries[boundaries["context"] == most]
around = stats.summarise(near, "surprisal_bits", ["boundary", "offset"], "text_id")
axes = "offset", "boundary", "Words from the sentence's first", "Surprisal (bits)"
caption = (
    "Surprisal around the start of a sentence, with standard errors over transcripts. The gap at "
    "0 is what a change of speaker costs."
)
chapter.figure(plots.plot_curves(around, *axes), "speaker_change", caption)
contrast = "surprisal_bits", "boundary", "new speaker", "same speaker"
cost = stats.paired_difference(near[near["offset"] == 0], *contrast, "text_id")
sentence = "A sentence's first word is harder when the speaker has just changed"
chapter.claim("speaker_change", sentence, cost, unit="bits")

# %% [markdown]
# ## Using the library
#
# `library.parquet` has a row for each scored word and level, with its sentence, utterance, speaker
# and transcript; the reference lists its columns. Filters are applied as it is read, so a query
# need not fit the whole corpus in memory. How hard is a sentence's first word in each genre?

# %%
filters = [("context", "==", most), ("place_in_sentence", "==", 0)]
openers = pd.read_parquet(library, columns=["genre", "surprisal_bits"], filters=filters)
by_genre = openers.groupby("genre")["surprisal_bits"].agg(["size", "mean"])
caption = "The first words of sentences, after the longest context."
chapter.table(by_genre, "openers", {"size": "words", "mean": "mean surprisal (bits)"}, caption)

# %% [markdown]
# ## Do later sentences say more?
#
# The thesis proposes the library for testing theories of production. One holds that speakers convey
# information at a constant rate (Genzel and Charniak, 2002). Later sentences have more context to
# lean on, so they could afford to be harder. Read *alone*, a sentence should then be the more
# surprising, the later it comes in its conversation.

# %%
wanted = ["text_id", "sentence", "sentences_before", "sentence_words", "surprisal_bits"]
alone = pd.read_parquet(library, columns=wanted, filters=[("context", "==", "sentence")])
sentences = alone.groupby(["text_id", "sentence"], as_index=False).agg(
    bits=("surprisal_bits", "mean"),
    n_scored=("surprisal_bits", "size"),
    length=("sentence_words", "first"),
    place=("sentences_before", "first"),
)
sentences = sentences[sentences["n_scored"] == sentences["length"]]
sentences = sentences[sentences.duplicated("text_id", keep=False)]  # one alone shows no trend
chapter.table({"Whole sentences that were scored alone": len(sentences)}, caption="The sample.")

# %% [markdown]
# Short sentences are harder word for word, since every sentence starts without context. So the
# regression allows for length. We first subtract each transcript's means, so that only sentences of
# the same transcript are compared, and we take the interval over transcripts.

# %%
measures = pd.DataFrame({"bits": sentences["bits"], "doublings": np.log2(sentences["place"] + 1)})
measures["log_length"] = np.log2(sentences["length"])
measures["inverse_length"] = 1 / sentences["length"]
centred = measures - measures.groupby(sentences["text_id"]).transform("mean")
centred["text_id"] = sentences["text_id"]
fit = stats.regress(centred, "bits", ["doublings"], ["log_length", "inverse_length"], "text_id")
slope, low, high = fit.loc["doublings", ["slope", "low", "high"]]
method = "least squares within transcripts, given length, with a jackknife over transcripts"
rise = stats.Estimate(slope, centred["text_id"].nunique(), low, high, over="texts", method=method)
sentence = "Read alone, a sentence is more surprising the later it comes in its conversation"
chapter.claim("constant_rate", sentence, rise, unit="bits a word for each doubling of its place")

# %% [markdown]
# ## What we learned

# %% tags=["hide-input"]
chapter.conclude()
chapter.save(transcripts, "transcripts")
levels = pd.concat({"perplexity": perplexity, "probability": probability}, names=["measure"])
chapter.save(levels, "levels")
chapter.save(boundaries, "boundaries")
chapter.methods(
    "Following Noriega (2020), the same words were scored at each level of context. A word's "
    "probability was the product over its tokens. Surprisal was averaged within each transcript, "
    "and levels and genres were compared over transcripts.",
    excluded={"Words that served only as context": n_words - n_scored},
)
chapter.finish(
    n_words=n_scored,
    n_transcripts=len(last),
    context_saving_bits=saving,
    informal_minus_formal_bits=gap,
    gap_at_equal_speakers_bits=adjusted,
    r_speakers_within_register=within["register"],
    r_speakers_within_genre=within["genre"],
    speaker_change_bits=cost,
    rise_with_place_bits=rise,
)

# %% [markdown]
# ## Limits
#
# The model reads the words alone, and is not told when the speaker changes. Transcribers choose the
# punctuation and which hesitations to write down, so a difference between genres is partly one
# between ways of transcribing. Well-known speeches may have been among the model's training texts.
#
# ## Try this
#
# Set `context` to `2,8,32,128,full`, which are nested, unlike sentences and utterances. At what
# length does each genre stop gaining?
