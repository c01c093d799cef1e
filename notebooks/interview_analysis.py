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
# # How does predictability grow, word by word?
#
# One account of disorganised speech in schizophrenia holds that the speaker loses track of what
# they said a moment ago. If so, a longer context should help a model less with their speech than
# with other people's. Noriega (2020) measured the baseline for that test: how the probability of a
# word in an interview grows as the model is given more of the words before it. This chapter does
# the same and, where there are groups, makes the test.
#
# This is a research measure, and no diagnosis. Nothing leaves this machine, unless you name a
# cluster as `scheduler`.

# %% tags=["parameters", "hide-input"]
data = "primock57"  # primock57 or sample, either with -spliced, or a folder of transcripts
model = "gpt2"  # a causal model's name on Hugging Face, or its folder
speaker = ""  # the participants' labels, such as Participant,Patient
interviewer = ""  # or else everyone else's labels, such as Interviewer,INT
participants = ""  # a table of ids, with group, working_memory and covariates
columns = ""  # its headers that are not recognised,
#   such as group=Gruppe
transcript_columns = ""  # the same for transcripts that are tables,
#   such as word=Rede
covariates = ""  # columns of the participants table to adjust for, such as age,education
reference = ""  # the group that others are compared with; needed unless it is called control
remove = ""  # what to take out of all speech: any of fillers,case,punctuation
context = "1-15"  # lengths in words; if any is over 15, windows cross turns
min_utterance = "10,15,20"  # the thesis's curves: turns of at least each of these lengths
min_words = 10  # leave out a person with fewer eligible words
max_words = 0  # score at most this many words of each transcript, each way; 0 scores all
show_people = False  # put participants' ids in the book
seed = 0  # for choosing words, and for permutations
scheduler = ""  # send the work to Dask: local, or a scheduler's address or file
window = 0  # the most tokens that the model reads at once; 0 is its own limit, up to 2,048
precision = "float32"  # exact; bfloat16 and int8 are faster on recent processors, and less exact
out_dir = "results/interview_analysis"  # where tables, figures and findings.json go

# %% tags=["hide-input"]
import math

import pandas as pd

import clozecortex as cc
from clozecortex import datasets, plots, stats, study, text

data, model, reference = map(
    study.as_text, ("data", "model", "reference"), (data, model, reference)
)
who = {
    "speaker": study.as_names("speaker", speaker),
    "interviewer": study.as_names("interviewer", interviewer),
    "participants": study.as_text("participants", participants),
    "columns": study.as_mapping("columns", columns),
    "transcript_columns": study.as_mapping("transcript_columns", transcript_columns),
}
covariates, remove = study.as_names("covariates", covariates), study.as_names("remove", remove)
lengths = study.as_integers("context", context, minimum=1)
if len(lengths) < 2:
    raise cc.InputError("Give context two lengths or more, such as 1-15.")
minimums = study.as_integers("min_utterance", min_utterance, minimum=1)
min_words, max_words = (
    study.as_integer("min_words", min_words, 1),
    study.as_integer("max_words", max_words),
)
seed, show_people = study.as_integer("seed", seed), study.as_flag("show_people", show_people)
scheduler = study.as_text("scheduler", scheduler)
window = study.as_integer("window", window) or None
chapter = study.Chapter(study.as_text("out_dir", out_dir), "interview_analysis")

interviews, dataset = datasets.load_interviews(data, seed, **who)
held, groups = interviews.covariates(covariates), interviews.people["group"]
reference, lm = (
    stats.reference_group(groups, reference),
    cc.load_model(model, window=window, precision=precision, scheduler=scheduler),
)
chapter.describe(
    dataset, lm, f"{len(groups)} participants, who say {interviews.words['own'].sum():,} words"
)
if len(interviews.unmatched):
    chapter.say(
        f"**{len(interviews.unmatched)} ids or transcripts have no match**, and are left out: see "
        f"`{chapter.save(interviews.unmatched, 'unmatched')}`."
    )

# %% [markdown]
# ## Choosing the words
#
# Everyone's speech is normalised alike, and only the participant's words are scored. A window of up
# to 15 words stays within their turn, which an interviewer's "mm-hm" does not end. Few turns are
# longer, so longer windows cross turns, with the interviewer's words as unscored context. A word is
# *eligible* if it has the whole window before it, with nothing unintelligible or redacted there.

# %%
within = "utterance" if lengths[-1] <= 15 else "text"
words = text.normalise(interviews.words, remove)
words = text.mark_targets(
    text.join_turns(words) if within == "utterance" else words, lengths[-1], within
)
people = text.describe_speech(words).reindex(groups.index, fill_value=0).assign(group=groups)
people["kept"] = people["eligible_words"] >= min_words
lost, uneven = stats.losses(people)

# %% tags=["hide-input"]
if not people["kept"].any():
    raise cc.InputError(
        f"Nobody has {min_words} eligible words. Shorten context, or lower min_words."
    )
chapter.record(removed=remove, windows_within=within, lengths=lengths, covariates=covariates)
chapter.say(
    "Removed from all speech: "
    f"{', '.join(remove) or 'nothing (fillers, case and punctuation are kept)'}.",
    f"Windows of up to {lengths[-1]} words "
    f"{'stay within the turn' if within == 'utterance' else 'cross turns'}.",
    f"A person with under {min_words} eligible words is lost.",
)
blank = people["kept"] & held.isna().any(axis=1)
chapter.say(
    f"**{blank.sum()} of those who are kept have a blank covariate**, and are left out of every "
    "test that adjusts for covariates." * bool(blank.any())
)
chapter.figure(
    plots.plot_histogram(
        people, "eligible_words", "group", "Eligible words", "People", [min_words]
    ),
    "eligible",
    "Eligible words for each person. Those left of the dashed line are lost.",
)
chapter.table(lost, "losses")
chapter.say(
    "**Warning: the groups lose unequal shares of their people**, so those who remain may not be "
    "typical." * uneven
)

# %% [markdown]
# ## Two ways to draw the curve
#
# The thesis scored *all words* of long enough turns. A word early in its turn then gets only the
# few words that there are, however many the window asks for. The other way scores the *same words*
# with truly that many words before them, at every length.

# %%
usable = words["own"] & ~words["spans_gap"]
ways = {
    "all words": usable & (words["utterance_words"] >= minimums[0]),
    "same words": usable & words["whole"] & words["person"].isin(people.index[people["kept"]]),
}
if not ways["all words"].any():
    raise cc.InputError(f"No turn has {minimums[0]} words or more. Lower min_utterance.")
scored = {}
for way, eligible in ways.items():
    chosen = text.choose_stretches(words, max_words, seed, among=eligible)
    found = cc.score_words(words, lm, lengths, targets=chosen, within=within)
    scored[way] = found.assign(way=way, length=found["context"].astype(int))

# %% [markdown]
# We take the mean and the standard deviation (SD) of the probabilities for each participant, and
# then average over participants, so that a talkative person does not count for more.

# %%
everything = scored["all words"]
subsets = [
    everything[everything["utterance_words"] >= n].assign(curve=f"all words, turns of {n}+")
    for n in minimums
]
by_person = stats.summarise_words(
    pd.concat([*subsets, scored["same words"].assign(curve="same words")]),
    ["way", "curve", "person", "length"],
)
means = stats.summarise(by_person, "mean_probability", ["way", "curve", "length"], "person")
spreads = stats.summarise(by_person, "sd_probability", ["way", "curve", "length"], "person")

# %% tags=["hide-input"]
shape = {"panels": "way", "fits": ["linear", "logarithmic"]}
detail = "Bars are standard errors over people; dashed fits are linear, dotted ones logarithmic."
chapter.figure(
    plots.plot_curves(means, "length", "curve", "Context (words)", "Mean probability", **shape),
    "mean_probability",
    "Mean probability against the length of the context (the thesis's Fig. 9, on the left). "
    f"{detail}",
    headline=groups.nunique() == 1,
)
n_words = {way: len(found) // len(lengths) for way, found in scored.items()}
filled = everything[everything["length"] == lengths[-1]].eval("n_context == length").mean()
chapter.say(
    f"{n_words['all words']:,} words were scored the first way and {n_words['same words']:,} the "
    "second",
    f"(to save time, a seeded stretch of up to {max_words} from each transcript)."
    if max_words
    else "(all).",
    f"At a window of {lengths[-1]}, {filled:.0%} of the first set have that many words before "
    "them.",
    "The rest gain nothing from a longer window, which flattens the thesis's curves."
    * bool(filled < 1),
)

# %% tags=["hide-input"]
chapter.figure(
    plots.plot_curves(spreads, "length", "curve", "Context (words)", "SD of probability", **shape),
    "sd_probability",
    f"The SD of a participant's word probabilities (the thesis's Fig. 10, on the left). {detail}",
)
fits = pd.concat(
    stats.fit_curves(table, "length", "mean", by="curve").assign(of=name)
    for name, table in (("mean", means), ("SD", spreads))
)
chapter.table(fits, "fits")
chapter.say(
    "A logarithm fits better than a straight line in "
    f"{(fits['r2_logarithmic'] > fits['r2_linear']).sum()}",
    f"of {len(fits.dropna())} curves. The thesis calls its means nearly linear, with r² from 0.950 "
    "to 0.965.",
)

# %% [markdown]
# ## Each person's benefit from context
#
# The primary outcome is a person's *slope*: the change in the mean surprisal of their eligible
# words for each doubling of the context. The more negative it is, the more context helps. People
# who use rarer words may have other slopes for that reason alone, so the tests use surprisal
# adjusted for word frequency.

# %%
same = scored["same words"].assign(frequency=lambda table: text.word_frequency(table["word"]))
same["adjusted"] = stats.adjust_for_frequency(same)
curves = same.groupby(["person", "length"], as_index=False)[
    ["surprisal_bits", "adjusted", "probability"]
].mean()
for name in "surprisal_bits", "adjusted", "probability":
    people[f"slope_{name}"] = stats.person_slopes(curves, name)
benefit = stats.mean_over(people.reset_index(), "slope_surprisal_bits", "person")
rise = stats.mean_over(people.reset_index(), "slope_probability", "person")

# %% tags=["hide-input"]
chapter.say(
    f"Each doubling changes surprisal by {benefit:.2f} bits, and probability by {rise:.3f}.",
    benefit.verdict(
        "Context makes the words *harder* to predict.",
        "Context helps.",
        "These data show no clear trend.",
    ),
)
if show_people:
    chapter.table(
        people[["group", "eligible_words", "slope_surprisal_bits"]].reset_index(), "shown"
    )

# %% [markdown]
# ## Do the groups differ?
#
# The account predicts an *interaction*: curves that part as the context grows. It is estimated in a
# mixed model with an intercept and a slope for each person, and tested again by permuting people. A
# group of one, such as the thesis's single patient, gets Crawford and Howell's single-case test.

# %%
varying = held.loc[people["kept"]].dropna().nunique() > 1
adjusted_for = held.columns[varying].tolist()
others = stats.other_groups(groups[people["kept"]], reference)
tests = {
    (group, y): stats.compare_groups(curves, y, groups, group, reference, held, seed)
    for group in others
    for y in ("adjusted", "probability")
}

# %% tags=["hide-input"]
curves["group"] = curves["person"].map(groups)
by_group = {
    y: stats.summarise(curves, y, ["group", "length"], "person")
    for y in ("surprisal_bits", "probability")
}
chapter.figure(
    plots.plot_curves(
        by_group["surprisal_bits"],
        "length",
        "group",
        "Context (words)",
        "Mean surprisal (bits)",
        scale="tight",
        interval=True,
    ),
    "groups",
    "Mean surprisal of the same words by group, with 95% intervals over people.",
    headline=groups.nunique() > 1,
)

# %% tags=["hide-input"]
if tests:
    chapter.figure(
        plots.plot_curves(
            by_group["probability"],
            "length",
            "group",
            "Context (words)",
            "Mean probability",
            interval=True,
        ),
        "groups_probability",
        "The same as probability, which the thesis sketched in its Fig. 11, with 95% intervals.",
    )
    rows = [
        (
            group,
            y.replace("adjusted", "surprisal"),
            *(getattr(t.interaction, a) for a in ("value", "low", "high", "p")),
            t.p_permutation,
            t.interaction.n,
            t.method,
        )
        for (group, y), t in tests.items()
    ]
    labels = ["group", "measure", "interaction", "low", "high", "p", "p_permutation", "n", "method"]
    chapter.table(pd.DataFrame(rows, columns=labels), "interactions")
    chapter.say(
        f"An interaction is the group's slope less that of {study.plain(reference)}.",
        f"A mixed model is adjusted for {study.plain(', '.join(adjusted_for) or 'no covariate')}.",
        "Probability is shown for comparison only.",
        f"With {len(others)} comparisons, the p-values are not corrected." * (len(others) > 1),
    )
    for group in others:
        chapter.say(
            f"**{study.plain(group)}:**",
            tests[group, "adjusted"].conclusion.verdict(
                "context helps this group less, as the account predicts.",
                "context helps this group *more*, against the account.",
                "a null result: these data show no difference in the benefit from context.",
            ),
        )
else:
    chapter.say(
        "There are no two groups to compare, so this is a baseline, and **no test was made**."
    )

# %% [markdown]
# Groups may also differ in how much they say, or in how they were transcribed, and either could
# pass for a difference in their language.

# %% tags=["hide-input"]
balance = stats.imbalances(people[people["kept"] & groups.isin([reference, *others])], reference)
if len(balance):
    chapter.table(balance, "balance")
    worrying = balance.loc[balance["warning"] == "yes", "measure"].unique()
    chapter.say(
        f"**Warning: the groups differ in {', '.join(worrying)}** enough to confound the result. "
        "Add that to the participants table as a covariate (`people.csv` has it), or set `remove`."
        if len(worrying)
        else "No difference here is large enough to warn of."
    )
else:
    chapter.say("Without two groups, there is nothing to check.")

# %% [markdown]
# ## Working memory
#
# If working memory is the cause, people with more of it should have more negative slopes, and
# within their own group too.

# %%
people["working_memory"] = interviews.people.get("working_memory", math.nan)
memory = stats.partial_correlation(people, "working_memory", "slope_adjusted", held)
in_groups = stats.partial_correlation(
    people, "working_memory", "slope_adjusted", held.join(pd.get_dummies(groups, prefix="is"))
)

# %% tags=["hide-input"]
if memory.n:
    chapter.figure(
        plots.plot_scatter(
            people, "working_memory", "slope_adjusted", "Working memory", "Slope (bits a doubling)"
        ),
        "working_memory",
        "Each person's adjusted slope against their working memory, with the line's 95% band.",
    )
    chapter.say(
        f"They correlate at r = {memory:.2f}, {memory.p_text}, and within groups at r = "
        f"{in_groups:.2f}, {in_groups.p_text}.",
        in_groups.verdict(
            "More working memory goes with *less* benefit from context.",
            "More working memory goes with more benefit from context.",
            "Within groups, these data show no clear link.",
        ),
    )
else:
    chapter.say("These data have no working-memory scores, or too few.")

# %% [markdown]
# ## What we learned

# %% tags=["hide-input"]
chapter.conclude(
    "Context: "
    + benefit.verdict(
        "more of it made these people's words *harder* to predict.",
        f"each doubling saves {-benefit.value:.2f} bits a word.",
        "more of it made no clear difference.",
    ),
    *(
        f"{study.plain(group)} against {study.plain(reference)}: "
        + tests[group, "adjusted"].conclusion.verdict(
            "context helps less.", "context helps *more*.", "no clear difference in its benefit."
        )
        for group in others
    ),
    "There were no groups to compare." * (not others),
    f"Within groups, working memory and slope correlate at r = {in_groups:.2f}."
    if memory.n
    else "",
)

# %% [markdown]
# ## Limits
#
# A slope says how well this model uses a person's context, and not why. Topic, dialect, medication
# and the interviewer can all move it. The curves of the first figures share most of their words, so
# they are not replications of each other.
#
# ## Try this
#
# Set `remove` to `fillers,punctuation`. If a result changes, it depended on how the speech was
# written down. Then set `context` to `1,2,5,10,25,50`: does the gain go on?

# %% tags=["remove-input"]
chapter.save(means, "mean_probability")
chapter.save(spreads, "sd_probability")
chapter.save(curves, "curves")
chapter.save(people.assign(blank_covariate=held.isna().any(axis=1)).reset_index(), "people")
chapter.save(pd.concat([everything, same]).drop(columns=["own", "whole", "spans_gap"]), "words")
primary = tests.get((others[0], "adjusted")) if others else None
chapter.finish(
    n_speakers=pd.concat(scored.values())["person"].nunique(),
    n_lost=lost["lost"].sum(),
    n_words=n_words["same words"],
    surprisal_per_doubling=benefit.value,
    probability_per_doubling=rise.value,
    r2_linear=fits["r2_linear"].iloc[0],
    r2_logarithmic=fits["r2_logarithmic"].iloc[0],
    interaction=primary.interaction.value if primary else math.nan,
    p_interaction=primary.interaction.p if primary else math.nan,
    p_permutation=primary.p_permutation if primary else math.nan,
    r_working_memory=memory.value,
)
