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

# %% tags=["parameters", "hide-input"]
data = "gum"  # gum, sample, the BNC's folder or zip, or other transcripts
model = "gpt2"  # a causal model's name on Hugging Face, or its folder
context = "2,sentence,utterance,full"  # the levels to compare
columns = ""  # headers of transcripts in tables that are not recognised,
#   such as word=Rede
max_words = 0  # score at most this many words of each transcript; 0 scores all
seed = 0  # for choosing those words
scheduler = ""  # send the work to Dask: local, or a scheduler's address or file
window = 0  # the most tokens that the model reads at once; 0 is its own limit, up to 2,048
precision = "float32"  # exact; bfloat16 and int8 are faster on recent processors, and less exact
out_dir = "results/bnc_context_sweep"  # where tables, figures and findings.json go

# %% tags=["hide-input"]
import numpy as np
import pandas as pd

import clozecortex as cc
from clozecortex import datasets, language, plots, stats, study

data, model = study.as_text("data", data), study.as_text("model", model)
contexts = language.rising_contexts(context)
max_words, seed = study.as_integer("max_words", max_words), study.as_integer("seed", seed)
scheduler = study.as_text("scheduler", scheduler)
window = study.as_integer("window", window) or None
chapter = study.Chapter(study.as_text("out_dir", out_dir), "bnc_context_sweep")

# %% [markdown]
# The thesis used four levels: the two words before; the sentence so far; the utterance so far,
# which is everything since this speaker took the floor; and the full transcript, as far back as
# the model's window reaches. The corpus is scored a transcript at a time, into a *library* with
# every word at every level.

# %%
corpus, dataset = datasets.load_corpus(data, study.as_mapping("columns", columns))
lm, library = (
    cc.load_model(model, window=window, precision=precision, scheduler=scheduler),
    chapter.path_for("library.parquet"),
)
language.write_library(
    library, corpus, lm, contexts, max_words=max_words, seed=seed, simulated=bool(dataset.simulated)
)
transcripts, boundaries = stats.summarise_library(language.read_library(library))

# %% tags=["hide-input"]
least, most = contexts[0], contexts[-1]
whole = transcripts[transcripts["words"] == "all words"]
last = whole[whole["context"] == most]
n_scored, n_words = last["n_words"].sum(), last["transcript_words"].sum()
chapter.describe(dataset, lm, f"{n_words:,} words in {len(last)} transcripts")
chapter.say(
    "All words were scored."
    if n_scored == n_words
    else f"To save time, {n_scored:,} words were scored: a stretch of up to {max_words:,} from "
    f"each transcript, placed at random (seed {seed}). The other words still serve as context."
)

# %% [markdown]
# ## The same words at every level
#
# *Perplexity* is 2 to the power of the mean surprisal: a perplexity of 100 is like choosing each
# word from 100 equally likely ones. Rare words weigh heavily in it, whereas easy words dominate the
# *mean probability*. We take both for each transcript, and then average over transcripts.
#
# The levels are not strictly nested. A sentence's first two words have *less* context at the
# sentence level than at the two-word level, and conversation has short sentences. So we also look
# without those words.

# %%
by = ["words", "genre", "context"]
perplexity = stats.summarise(transcripts, "perplexity", by, "text_id")
probability = stats.summarise(transcripts, "mean_probability", by, "text_id")

# %% tags=["hide-input"]
chapter.figure(
    plots.plot_curves(
        perplexity,
        "context",
        "genre",
        "Context",
        "Perplexity per word",
        scale="log",
        panels="words",
    ),
    "perplexity",
    "Perplexity at each level of context (the thesis's Figs. 5 and 6), on a logarithmic axis, with "
    "standard errors over transcripts. Lower is easier to predict.",
    headline=True,
)

# %% tags=["hide-input"]
chapter.figure(
    plots.plot_curves(
        probability, "context", "genre", "Context", "Mean probability", panels="words"
    ),
    "probability",
    "Mean probability at each level of context (the thesis's Figs. 7 and 8), with standard errors "
    "over transcripts.",
)

# %% [markdown]
# ## Does each step help?
#
# Each transcript is compared with itself, from one level to the next. The test is on mean
# surprisal, the logarithm of perplexity, so that a few hard transcripts do not decide it.
# Conversation (the BNC's DEM part) counts as informal; hearings, talks and meetings (CG) as formal.

# %%
steps = stats.steps_between_levels(transcripts, contexts, ["words", "register"])
saving = stats.paired_difference(whole, "mean_surprisal_bits", "context", least, most, "text_id")

# %% tags=["hide-input"]
chapter.table(steps, "steps")
helps = (steps["p_holm"] < 0.05) & (steps["bits_saved"] > 0)
chapter.say(
    f"{helps.sum()} of these {len(steps)} steps clearly help. Going from context `{least}` to "
    f"`{most}`",
    f"lowers surprisal by {saving:.2f} bits a word.",
    saving.verdict(
        "The words become easier to predict.",
        "The words become *harder* to predict.",
        "These data show no clear change.",
    ),
)

# %% [markdown]
# ## Is conversation harder, and is that for its many speakers?
#
# The thesis left open whether conversation is harder only because more people take part. If so,
# transcripts with more speakers should be harder within a register too, and the gap between the
# registers should close at an equal number of speakers.

# %%
last = last.assign(doublings=np.log2(last["n_speakers"]))
contrast = ("mean_surprisal_bits", "register", "informal", "formal")
gap = stats.group_difference(last, *contrast, "text_id")
adjusted = stats.adjusted_difference(last, *contrast, control="doublings")
overall = stats.correlate(last, "doublings", "mean_surprisal_bits", "text_id")
within = stats.partial_correlation(
    last, "doublings", "mean_surprisal_bits", pd.get_dummies(last["register"])
)

# %% tags=["hide-input"]
chapter.figure(
    plots.plot_scatter(
        last, "n_speakers", "perplexity", "Speakers", "Perplexity per word", panels="register"
    ),
    "speakers",
    f"Perplexity at context {most} against the number of speakers. Each point is a transcript; the "
    "line has its 95% band.",
)
chapter.say(
    f"Surprisal correlates with the log of the number of speakers at r = {overall:.2f}, and within",
    f"registers at r = {within:.2f}.",
    within.verdict(
        "More speakers go with harder speech.",
        "More speakers go with *easier* speech.",
        "Within a register, these data show no clear effect of that number.",
    ),
)
if {"informal", "formal"} <= set(last["register"]):
    chapter.say(
        f"Informal speech less formal speech is {gap:.2f} bits a word (Welch's test, "
        f"{gap.p_text}).",
        gap.verdict(
            "Informal speech is the harder to predict, as in the thesis.",
            "Informal speech is the *easier* to predict, unlike in the thesis.",
            "These data do not show that either is the harder to predict.",
        ),
        f"At an equal number of speakers, the gap is {adjusted:.2f}.",
        adjusted.verdict(
            "So the number of speakers does not account for it.",
            "There, informal speech is the easier.",
            "That is no clear gap, so the number of speakers cannot be ruled out.",
        ),
    )
else:
    chapter.say("These transcripts do not include both kinds of speech, so they were not compared.")

# %% [markdown]
# A change of speaker may also cost something on the spot. Any new sentence is hard to predict, so
# we compare a new speaker's first words with those of a new sentence by the same speaker.

# %%
near = boundaries[boundaries["context"] == most]
around = stats.summarise(near, "surprisal_bits", ["boundary", "offset"], "text_id")
first = near[near["offset"] == 0]
cost = stats.paired_difference(
    first, "surprisal_bits", "boundary", "new speaker", "same speaker", "text_id"
)

# %% tags=["hide-input"]
if len(around):
    chapter.figure(
        plots.plot_curves(
            around, "offset", "boundary", "Words from the sentence's first", "Surprisal (bits)"
        ),
        "speaker_change",
        f"Surprisal at context {most} around the start of a sentence, with standard errors over "
        "transcripts.",
    )
chapter.say(
    f"In the {cost.n} transcripts that have both, a new speaker's first word costs {cost:.2f} bits "
    "more.",
    cost.verdict(
        "A change of speaker makes the next word harder.",
        "A change of speaker makes the next word *easier*.",
        "These data show no clear cost of a change of speaker.",
    ),
)

# %% [markdown]
# ## Using the library
#
# `library.parquet` has a row for each scored word and level, with its sentence, utterance, speaker
# and transcript; the reference lists its columns. Filters are applied as it is read, so a query
# need not fit the whole corpus in memory. How hard is a sentence's first word in each genre?

# %%
openers = pd.read_parquet(
    library,
    columns=["genre", "surprisal_bits"],
    filters=[("context", "==", most), ("place_in_sentence", "==", 0)],
)
chapter.table(
    openers.groupby("genre", as_index=False)["surprisal_bits"].agg(["size", "mean"]), "openers"
)

# %% [markdown]
# ## What we learned

# %% tags=["hide-input"]
chapter.conclude(
    f"From context `{least}` to `{most}`, surprisal falls by {saving:.1f} bits a word.",
    gap.verdict(
        f"Informal speech is harder than formal speech, by {gap.value:.1f} bits a word.",
        "Informal speech is *easier* than formal speech.",
        "Informal and formal speech do not clearly differ.",
    )
    if np.isfinite(gap.p)
    else "",
    cost.verdict(
        "A sentence's first word is harder when the speaker has just changed.",
        "A sentence's first word is *easier* when the speaker has just changed.",
        "A change of speaker had no clear cost.",
    )
    if cost.n > 1
    else "",
)

# %% [markdown]
# ## Limits
#
# The model reads the words alone, and is not told when the speaker changes. Transcribers choose
# the punctuation and which hesitations to write down, so a difference between genres is partly one
# between ways of transcribing. Well-known speeches may have been among the model's training texts.
#
# ## Try this
#
# Set `context` to `2,8,32,128,full`, which are nested, unlike sentences and utterances. At what
# length does each genre stop gaining?

# %% tags=["remove-input"]
chapter.save(transcripts, "transcripts")
chapter.save(
    pd.concat(
        {"perplexity": perplexity, "probability": probability}, names=["measure"]
    ).reset_index(0),
    "levels",
)
chapter.save(boundaries, "boundaries")
chapter.finish(
    n_words=n_scored,
    n_transcripts=len(last),
    context_saving_bits=saving.value,
    informal_minus_formal_bits=gap.value,
    gap_at_equal_speakers_bits=adjusted.value,
    r_speakers_within_register=within.value,
    speaker_change_bits=cost.value,
)
