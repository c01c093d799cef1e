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

# %% tags=["parameters"]
data = "primock57"  # primock57 or sample (either with -spliced), dais-c, or your transcripts
model = "gpt2"  # a causal model's name on Hugging Face, or its folder
speaker = ""  # the participants' labels, such as Participant,Patient
interviewer = ""  # or else everyone else's labels, such as Interviewer,INT
participants = ""  # a table of ids, with group, visit, working_memory, ratings and covariates
columns = ""  # its headers that are not recognised,
#   such as group=Gruppe
transcript_columns = ""  # the same for transcripts that are tables,
#   such as word=Rede
speakers = ""  # all the labels in your transcripts, if they cannot be told; or none
fold_case = False  # read transcripts that are all in capitals in lower case
covariates = ""  # to adjust for: that table's columns, or measures such as words_per_turn
ratings = ""  # that table's columns of symptom scores, to relate to the slopes
reference = ""  # the group that others are compared with; needed unless it is called control
context = "1-15"  # the lengths of context, in words
local_words = 4  # the length at which local context ends and distant context begins
min_utterance = "10,15,20"  # the thesis's curves: turns of at least each of these lengths
remove = ""  # what to take out of all speech: any of fillers,case,punctuation
within = "auto"  # utterance or text; with auto, windows cross turns only if one is over 15 words
keep_backchannels = False  # let the interviewer's "mm-hm" end a turn, as the thesis does
min_words = 10  # leave out a person with fewer eligible words
max_words = 0  # score at most this many words of each transcript, each way; 0 scores all
max_thesis_words = 0  # another limit for the thesis's curves alone; 0 takes max_words
bos = True  # start each context with the beginning-of-text token; the thesis does not
punctuation = False  # count the punctuation attached to a word in its probability
stride = 0  # tokens by which a full window moves on; 0 is the default of 512, and 1 is exact
boundary_correction = False  # also require that each word ends where it does
show_people = False  # put participants' ids in the book
seed = 0  # for choosing words, and for permutations
scheduler = ""  # send the work to Dask: local, or a scheduler's address or file
window = 0  # the most tokens that the model reads at once; 0 is its own limit, up to 2,048
precision = "float32"  # exact; bfloat16 and int8 are faster on recent processors, and less exact
out_dir = "results/interview_analysis"  # where tables, figures and findings.json go

# %% tags=["hide-input"]
import pandas as pd

import clozecortex as cc
from clozecortex import datasets, language, plots, report, stats, text

report.check_parameters(globals(), context="lengths")
chapter = report.Chapter(out_dir, "interview_analysis")

# %%
who = {"speaker": speaker, "interviewer": interviewer, "participants": participants}
reading = {"transcript_columns": transcript_columns, "speakers": speakers, "fold_case": fold_case}
interviews, dataset = datasets.load_interviews(data, seed, columns=columns, **who, **reading)
groups = interviews.people["group"]
controls = stats.reference_group(groups, reference)
lm = cc.load_model(model, window=window, precision=precision, scheduler=scheduler)
turns = {"remove": remove, "within": within, "keep_backchannels": keep_backchannels}
scoring = {"bos": bos, "punctuation": punctuation, "stride": stride}
scoring["boundary_correction"] = boundary_correction
size = f"{len(groups)} participants, who say {interviews.words['own'].sum():,} words"
design = {"max_words": max_words, "local_words": local_words, "covariates": covariates}
chapter.describe(dataset, lm, size, **design, **turns, **scoring)
if len(interviews.unmatched):
    listed = chapter.save(interviews.unmatched, "unmatched")
    chapter.check("Every id matches a transcript", False)
    chapter.say(f"Those with no match are left out, and listed in `{listed}`.")

# %% [markdown]
# ## One word, by hand
#
# In a **made-up** (model-written) interview, a baker says "Then I get the dough out that's been
# resting from the day before and I start shaping." We score the last word after more and more of
# the words before it. The chapter does this for every word that it can, and averages.

# %%
example = cc.read_transcript(datasets.sample_path("interviews/interview1.txt"))
scored = cc.score_words(example, lm, [1, 2, 4, 8, 16], targets=example["word"] == "shaping.")
labels = {"context": "context (words)", "surprisal_bits": "surprisal (bits)"}
caption = "One word after more and more context."
chapter.table(
    scored[["word", "context", "probability", "surprisal_bits"]], labels=labels, caption=caption
)

# %% [markdown]
# ## Choosing the words
#
# Everyone's speech is prepared alike, and only the participant's words are scored. By default, a
# window of up to 15 words stays within their turn, which an interviewer's "mm-hm" does not end. Few
# turns are longer, so longer windows cross turns, with the interviewer's words as unscored context.
# DAIS-C has no interviewer, and stays within turns. Set `within` to choose for yourself. A word is
# *eligible* if it has the whole window before it, with nothing unintelligible or redacted there. If
# the groups lose unequal shares of their people, those who remain may not be typical.

# %%
words = text.mark_eligible(interviews.words, context, min_words, **turns)
people = text.describe_speech(words, interviews.words).reindex(groups.index, fill_value=0)
people = people.assign(group=groups, kept=groups.index.isin(words["person"][words["eligible"]]))
labels = "Eligible words", "People"
figure = plots.plot_histogram(people, "eligible_words", "group", *labels, [min_words])
chapter.figure(figure, "eligible", "Each person's eligible words. Those left of the line are lost.")
lost, uneven = stats.losses(people)
caption = (
    "The people who are lost for having too few eligible words, and how many such words people "
    "have."
)
chapter.table(lost, "losses", caption=caption)
if groups.nunique() > 1:
    chapter.check("The groups lose similar shares of their people", not uneven)

# %% [markdown]
# ## Two ways to draw the curve
#
# The thesis scored *all words* of long enough turns. A word early in its turn then gets only the
# few words that there are, however many the window asks for, which flattens the curve. The other
# way scores the *same words*, the eligible ones, with truly that many words before them at every
# length.

# %%
usable = words["own"] & ~words["spans_gap"] & (words["utterance_words"] >= min(min_utterance))
limit = max_thesis_words or max_words
every = language.score_speech(words, lm, context, limit, seed, among=usable, **scoring)
same = language.score_speech(words, lm, context, max_words, seed, **scoring)
every["way"], same["way"] = "all words", "same words"
scores = pd.concat([every, same.assign(adjusted=stats.adjust_for_frequency(same))])
longest = scores[scores["length"] == max(context)].eval("filled = n_context == length")
counts = longest.groupby("way")["filled"].agg(["size", "mean"])
caption = "The words behind each way, at the longest context."
chapter.table(
    counts, labels={"size": "words scored", "mean": "share with the whole window"}, caption=caption
)

# %% [markdown]
# We take the mean and the standard deviation (SD) of the probabilities for each participant, and
# then average over participants, so that a talkative person does not count for more. The left
# panels are the thesis's Figs. 9 and 10; it calls its means nearly linear, with r² from 0.950 to
# 0.965. Bars are standard errors over people. Dashed fits are straight lines, and dotted ones
# logarithms.

# %%
sets = {f"all words, turns of {n}+": every[every["utterance_words"] >= n] for n in min_utterance}
stacked = pd.concat({**sets, "same words": same}, names=["curve"]).reset_index("curve")
by_person = stats.summarise_words(stacked, ["way", "curve", "person", "length"])
fits = {}
for column, label in {"mean_probability": "mean", "sd_probability": "SD"}.items():
    summary = stats.summarise(by_person, column, ["way", "curve", "length"], "person")
    axes = "length", "curve", "Context (words)", f"Word probability ({label})"
    figure = plots.plot_curves(summary, *axes, panels="way", fits=["linear", "logarithmic"])
    caption = (
        f"The {label} of a participant's word probabilities, by the length of the context. See "
        "which fit follows the points better."
    )
    chapter.figure(figure, column, caption, headline=label == "mean")
    chapter.save(summary, column)
    fits[label] = stats.fit_curves(summary, "length", "mean", by="curve").assign(of=label)
labels = {"r2_linear": "r² of a line", "r2_logarithmic": "r² of a logarithm", "of": "measure"}
caption = "The share of each curve's variance (r²) that a line and a logarithm explain."
chapter.table(pd.concat(fits.values()), "fits", labels, caption)

# %% [markdown]
# The thesis reads more from these figures, and tests none of it. Here each statement is tested over
# people.

# %%
curves = stats.person_curves(same).join(groups, on="person")
for column in "surprisal_bits", "adjusted", "probability":
    people[f"slope_{column}"] = stats.person_slopes(curves, column)
people["slope_sd"] = stats.person_slopes(by_person.query("way == 'same words'"), "sd_probability")
benefit, rise, widening = (
    stats.mean_over(people, f"slope_{of}", "person")
    for of in ("surprisal_bits", "probability", "sd")
)
bits = "bits a doubling"
chapter.claim("benefit", "Surprisal falls as the context grows", benefit, expect="below", unit=bits)
chapter.claim("rise", "Mean probability rises as the context grows", rise, unit="a doubling")
chapter.claim("sd", "The SD of the probabilities rises too", widening, unit="a doubling")
shapes = stats.fit_curves(curves, "length", "probability", by="person")
lead = stats.mean_over(shapes.eval("lead = r2_logarithmic - r2_linear"), "lead", "person")
sentence = "A logarithm fits the growth of a person's word probabilities better than a line does"
chapter.claim("shape", sentence, lead, unit="in r²")

# %% [markdown]
# The thesis also sees an upward shift for longer turns. Its curves cannot be tested against each
# other, since the curve of all turns includes the words of the long ones. So we set the words of a
# person's long turns against those of their shorter ones. We take equally many of each, because the
# SD of a few words is too low on average. Only people who have both kinds of turn count. Words in
# long turns have more of the window filled, so we look at the shortest length too, where that can
# hardly matter.

# %%
is_long = every["utterance_words"] >= max(min_utterance)
labelled = every.assign(turns=is_long.map({True: "long", False: "short"}))
matched = stats.equal_sets(labelled, "turns", over="person", seed=seed)
by_turns = stats.summarise_words(matched, ["turns", "person", "length"])
long_minus_short = {"column": "turns", "first": "long", "second": "short", "over": "person"}
shift = stats.paired_difference(by_turns, "mean_probability", **long_minus_short)
chapter.claim("shift", "Mean probability is higher in the longer turns", shift)
shift = stats.paired_difference(by_turns, "sd_probability", **long_minus_short)
chapter.claim("shift_sd", "Its SD is higher in the longer turns", shift)
shortest = by_turns[by_turns["length"] == min(context)]
shift = stats.paired_difference(shortest, "mean_probability", **long_minus_short)
chapter.claim("shift_at_once", "The mean is higher in longer turns at the shortest context", shift)

# %% [markdown]
# ## Local and distant context
#
# A person's *slope* is the change in the mean surprisal of their eligible words for each doubling
# of the context. The more negative it is, the more context helps. People who use rarer words may
# have other slopes for that reason alone, so surprisal is first *adjusted* for word frequency.
#
# One slope over all lengths would mostly reflect the nearest words, and so grammar. The account is
# about what was said earlier. So we take a *local* slope up to `local_words`, and a *distant* one
# from there on.
#
# Even somebody else's speech helps the model a little, by showing it that this is speech. As a
# control, each word is scored again after its own near words and another person's far ones. The
# slope named *own far context* is the part of the gain that this does not give.

# %%
far = same[same["length"] >= local_words]
control = language.score_after_unrelated(words, far, lm, seed, **scoring)
parts = {"local": same[same["length"] <= local_words], "distant": far}
parts["own far context"] = control.eval("surprisal_bits = surprisal_bits - unrelated_bits")
slopes = {name: stats.measure_slopes(part, by=["occasion"]) for name, part in parts.items()}
mean_slopes = {name: stats.mean_over(table, "slope", "person") for name, table in slopes.items()}
labels = {"slope": "slope (bits a doubling)", "n": "people"}
caption = (
    "The mean slope of each kind, with 95% intervals. The more negative, the more context helps."
)
chapter.table(stats.estimate_table(mean_slopes, "context", "slope"), "slopes", labels, caption)
reaches = chapter.check("There are two lengths or more of distant context", len(slopes["distant"]))
sentence = "A person's own far context helps more than somebody else's"
chapter.claim("own", sentence, mean_slopes["own far context"], expect="below", unit=bits)

# %% [markdown]
# A slope from few words is mostly noise. Its *reliability* is the share of the differences between
# people, given their group and covariates, that is more than that. Noise makes no false finding,
# since every interval takes it in. But it weakens a correlation with people's slopes, by a factor
# of the square root of the reliability.

# %%
adjust_for = interviews.covariates(covariates, people, by_occasion=True)
reliability = {
    name: stats.slope_reliability(table, groups, adjust_for, seed) for name, table in slopes.items()
}
labels = {"n": "people"}
caption = "The reliability of a person's slope, from 0 to 1, with 95% intervals."
chapter.table(
    stats.estimate_table(reliability, "context", "reliability"), "reliability", labels, caption
)
for name in "local", "distant":
    both = stats.measure_slopes(parts[name])
    people[f"slope_{name}"], people[f"slope_{name}_se"] = both["slope"], both["se"]
if show_people:
    caption = "Each person's slopes, in bits a doubling."
    chapter.table(
        people[["group", "eligible_words", "slope_local", "slope_distant"]],
        "shown",
        caption=caption,
    )

# %% [markdown]
# ## Do the groups differ?
#
# The account predicts an *interaction*: curves that part as the context grows. The thesis sketched
# it in probability, in its Fig. 11, which the first figure draws from this data. The test is in
# surprisal, where words that are simply harder leave the curves parallel.

# %%
others = stats.other_groups(groups[people["kept"]], controls)
figures = {"groups_probability": ("probability", "Mean probability")}
figures["groups"] = "surprisal_bits", "Mean surprisal (bits)"
for name, (column, label) in figures.items():
    summary = stats.summarise(curves, column, ["group", "length"], "person")
    axes = "length", "group", "Context (words)", label
    figure = plots.plot_curves(summary, *axes, scale="tight", interval=True)
    caption = f"{label} of the same words, with 95% intervals over people. " + (
        "An interaction shows as curves that part." if others else "See where the curve levels off."
    )
    chapter.figure(figure, name, caption, headline=groups.nunique() > 1)
if not others:
    chapter.skip("There is only one group, so no groups are compared.")

# %% [markdown]
# An interaction is a group's slope minus that of the reference group, and the distant one is the
# primary claim. A mixed model estimates it, and permuting people tests it. Groups of unequal size
# get Welch's test, which is safer for them. A group of one, such as the thesis's single patient,
# gets Crawford and Howell's single-case test, which here allows for how much each person said.
# Where people have several visits or tasks, each has its own slope and covariates. With several
# groups, the first comparison is the primary one, and the others are not corrected for their
# number.

# %%
people["blank_covariate"] = adjust_for.isna().any(axis=1).groupby("person").all()
n_blank = (people["kept"] & people["blank_covariate"]).sum()
caption = "Who is compared."
chapter.table(
    {"Reference group": controls, "People left out for a blank covariate": n_blank}, caption=caption
)
two_groups = chapter.check("There are groups to compare", others)
outcomes = {(name, "adjusted"): part for name, part in parts.items()}
outcomes |= {("all", "adjusted"): same, ("all", "probability"): same}
compared, tests = others or ["another group"], {}
for group in compared:
    for (name, y), part in outcomes.items():
        how = groups, group, controls, adjust_for, seed
        errors = stats.measure_slopes(part, y, by=["occasion"])["se"]
        by_occasion = stats.person_curves(part, by=["occasion"])
        tests[group, name, y] = stats.compare_groups(by_occasion, y, *how, errors=errors)
    for name in ["distant", "local", "own far context"] if others else ["distant"]:
        which = "its own far" if name == "own far context" else name
        who = f"The group '{group}'" if others else "A second group"
        sentence = f"{who} gains less from {which} context than the reference group"
        key = name + f" in {group}" * (group != compared[0])
        needs = [two_groups] if name == "local" else [two_groups, reaches]
        how = {"needs": needs, "unit": bits, "primary": key == "distant"}
        chapter.claim(key, sentence, tests[group, name, "adjusted"].interaction, **how)

# %%
rows = [{"group": g, "context": c, "measure": y, **t.summary()} for (g, c, y), t in tests.items()]
interactions = pd.DataFrame(rows).replace({"measure": {"adjusted": "surprisal"}})
labels = {"p": "p of the method", "p_permutation": "p by permutation", "n": "people"}
caption = (
    "Each group's slope minus the reference group's, for each doubling of the context, with 95% "
    "intervals. Surprisal is in bits."
)
chapter.table(interactions[: len(rows) if others else 0], "comparisons", labels, caption)
if not others:
    chapter.skip("There is only one group, so no groups are compared.")

# %% [markdown]
# Groups may also differ in how much they say or hesitate, or in how they were transcribed, and any
# of these could pass for a difference in their use of context.

# %%
balance = stats.imbalances(people[people["kept"] & groups.isin([controls, *others])], controls)
caption = "How each group's speech and transcripts compare with the reference group's."
chapter.table(balance, "balance", {"difference_in_sd": "difference (SD)"}, caption)
if others:
    chapter.check("The groups speak and are transcribed alike", (balance["warning"] == "no").all())
else:
    chapter.skip("There is only one group, so no groups are compared.")

# %% [markdown]
# Where they do differ, we make the test of distant context again, adjusted for each measure that
# has a warning. That is an exploration: if saying little is a part of the illness, adjusting for it
# removes a part of the effect.

# %%
uneven_measures = balance.query("warning == 'yes'")["measure"].str.replace(" ", "_").unique()
if len(uneven_measures):
    names = list(dict.fromkeys([*covariates, *uneven_measures]))
    balanced = stats.compare_groups(
        stats.person_curves(far, by=["occasion"]),
        "adjusted",
        groups,
        compared[0],
        controls,
        covariates=interviews.covariates(names, people, by_occasion=True),
        seed=seed,
        errors=slopes["distant"]["se"],
    )
    held = " and ".join(uneven_measures).replace("_", " ")
    sentence = f"At equal {held}, the group '{compared[0]}' gains less from distant context"
    chapter.claim("distant_balanced", sentence, balanced.interaction, unit=bits, needs=[reaches])
else:
    chapter.skip("No groups differ in how they speak or are transcribed, so nothing is adjusted.")

# %% [markdown]
# ## Working memory and symptoms
#
# If working memory is the cause, people with more of it should have more negative distant slopes.
# People with worse symptoms should have less negative ones. This needs a column `working_memory` in
# the participants table, or the columns named in `ratings`, whose tests are corrected for their
# number. Each correlation is within groups, and adjusted for the covariates.

# %%
distant = slopes["distant"]
memory = ["working_memory"] if "working_memory" in interviews.people else []
rated, related = interviews.ratings([*memory, *ratings]).reindex(distant.index), {}
for family in memory, ratings:
    related |= stats.relate_ratings(distant["slope"], rated[family], adjust_for, groups)
labels = {"n": "people"}
caption = "Partial correlations (r) with the distant slope, with 95% intervals."
columns = ["rating", "r", "low", "high", "p", "n"]
table = stats.estimate_table(related, "rating", "r").reindex(columns=columns)
chapter.table(table, "ratings", labels, caption)
if not related:
    chapter.skip("There are no scores of working memory or of symptoms.")
for number, (name, r) in enumerate(related.items(), 1):
    among = stats.slope_reliability(distant[rated[name].notna()], groups, adjust_for, seed).value
    if among < 1:
        chapter.say(
            f"These people's slopes have a reliability of {among:.2f}, so a true correlation would "
            f"show at about {among**0.5:.0%} of its size."
        )
    if among**0.5 < stats.smallest_detectable(r):
        chapter.say("So even a perfect link could be missed here, and a null result says nothing.")
    points = pd.DataFrame({"rating": rated[name], "slope": distant["slope"]})
    points = stats.partial_out(points, adjust_for.join(groups, on="person")).reset_index()
    xlabel, ylabel = f"{name}, adjusted", f"Slope, adjusted ({bits})"
    figure = plots.plot_scatter(points, "rating", "slope", xlabel, ylabel, over="person")
    caption = (
        "Distant slopes against a score, once group and covariates are removed from both, as in "
        "the test. The line has its 95% band, and a flat one means no link."
    )
    chapter.figure(figure, name if name in memory else f"rating_{number}", caption)
    gain, side = ("more", "below") if name in memory else ("less", "above")
    sentence = f"People with a higher {name} score gain {gain} from distant context"
    chapter.claim(f"rating {name}", sentence, r, expect=side)
people["working_memory"] = interviews.people.get("working_memory", float("nan"))

# %% [markdown]
# ## What we learned

# %% tags=["hide-input"]
chapter.conclude()
chapter.record(removed=remove, windows_within=words["within"].iloc[0], lengths=context)
chapter.save(curves, "curves")
chapter.save(people, "people")
chapter.save(scores, "words")
chapter.save(pd.concat(slopes, names=["context"]), "occasions")
primary = tests[compared[0], "distant", "adjusted"]
chapter.methods(
    "Extending Noriega (2020), each participant's eligible words were scored after each length "
    "of context. A word was eligible if it had the longest window before it, with nothing "
    "unintelligible or redacted there. Surprisal was adjusted for word frequency (Speer, 2022). "
    f"A person's local slope was its change for each doubling of the context up to {local_words} "
    "words, and their distant slope the same from there on.",
    "Groups were compared in these slopes." * bool(others),
    excluded={
        "Ids or transcripts left out for having no match": len(interviews.unmatched),
        f"People left out for having under {min_words} eligible words": lost["lost"].sum(),
        "People left out of adjusted tests for a blank covariate": n_blank,
    },
)
chapter.finish(
    n_speakers=scores["person"].nunique(),
    n_lost=lost["lost"].sum(),
    n_words=counts.loc["same words", "size"],
    surprisal_per_doubling=benefit,
    probability_per_doubling=rise,
    **fits["mean"].filter(like="r2_").iloc[0],  # of the thesis's curve with the most words
    local_slope=mean_slopes["local"],
    distant_slope=mean_slopes["distant"],
    own_far_slope=mean_slopes["own far context"],
    distant_reliability=reliability["distant"],
    distant_interaction=primary.interaction,
    distant_p=primary.conclusion.p,
    distant_detectable=chapter.claims["distant"].detectable,
)

# %% [markdown]
# ## Limits
#
# A slope says how well this model uses a person's context, and not why. Topic, dialect, medication
# and the interviewer can all move it. So can disordered word order, which lowers the distant slope
# as well as the local one: read the three interactions together. The curves of the first figures
# share most of their words, so they are not replications of each other. Reliability is that within
# one interview; from one day to the next it can only be lower.
#
# ## Try this
#
# Set `remove` to `fillers,punctuation`. If a result changes, it depended on how the speech was
# written down. Then set `context` to `1,2,4,8,16,32,50`: does the gain go on?
