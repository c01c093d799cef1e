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
# # Would the test find derailed speech?
#
# In real patients we do not know the true answer, so we test the test where we do. It should find a
# weakened use of distant context, however that came about. It should not be fooled by speech that
# is only locally disordered, by harder words, by a person who says little, or by chance. Nobody
# here is presented as a patient, and none of these changes is a model of any illness.

# %% tags=["parameters"]
data = "primock57"  # primock57, sample, or a folder of transcripts
model = "gpt2"  # a causal model's name on Hugging Face, or its folder
disorders = "forgetful,swapped"  # which to plant besides splicing
generator = ""  # the model that speaks for simulated people; by default, the same one
speaker = ""  # the participants' labels, for your own transcripts
interviewer = ""  # or else everyone else's labels
context = "1-15"  # the lengths of context, in words
local_words = 4  # the length at which local context ends and distant context begins
remove = ""  # what to take out of all speech: any of fillers,case,punctuation
within = "auto"  # utterance or text; with auto, windows cross turns only if one is over 15 words
keep_backchannels = False  # let the interviewer's "mm-hm" end a turn, as the thesis does
min_words = 10  # leave out a person with fewer eligible words
max_words = 0  # score at most this many words of each transcript; 0 scores all
bos = True  # start each context with the beginning-of-text token; the thesis does not
punctuation = False  # count the punctuation attached to a word in its probability
stride = 0  # tokens by which a full window moves on; 0 is the default of 512, and 1 is exact
boundary_correction = False  # also require that each word ends where it does
n_splits = 200  # random splits for each question
seed = 0  # for choosing words, splicing and splitting
scheduler = ""  # send the work to Dask: local, or a scheduler's address or file
window = 0  # the most tokens that the model reads at once; 0 is its own limit, up to 2,048
precision = "float32"  # exact; bfloat16 and int8 are faster on recent processors, and less exact
out_dir = "results/interview_validation"  # where tables, figures and findings.json go

# %% tags=["hide-input"]
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd

import clozecortex as cc
from clozecortex import datasets, language, plots, report, stats, text

report.check_parameters(globals(), context="lengths", disorders="names")
chapter = report.Chapter(out_dir, "interview_validation")

# %% [markdown]
# ## Planted disorders
#
# Each is given to the same random half of the speakers. In *spliced* speech, every second stretch
# of 4 to 12 words gives way to another person's. This cuts the very thread that the test follows,
# so finding it shows only that the machinery works.

# %%
lm = cc.load_model(model, window=window, precision=precision, scheduler=scheduler)
interviews, dataset = datasets.load_interviews(data, seed, speaker=speaker, interviewer=interviewer)
turns = {"remove": remove, "within": within, "keep_backchannels": keep_backchannels}
scoring = {"bos": bos, "punctuation": punctuation, "stride": stride}
scoring["boundary_correction"] = boundary_correction
spoken = interviews.words
people = np.unique(
    text.mark_eligible(spoken, context, min_words, **turns).query("eligible")["person"]
)
if len(people) < 6:
    raise cc.InputError(f"Only {len(people)} speakers have eligible words. Give six or more.")
if set(disorders) - {"spliced", "forgetful", "swapped"}:
    raise cc.InputError("Give disorders as forgetful, swapped, both with a comma, or nothing.")
half = pd.Series(np.random.default_rng(seed).permutation(len(people)) < len(people) // 2, people)
groups, in_half = half.map({True: "changed", False: "intact"}), spoken["person"].isin(people[half])
all_spliced = datasets.splice(spoken, seed)
studies = {"spliced": spoken.assign(word=spoken["word"].mask(in_half, all_spliced["word"]))}
dataset = replace(dataset, simulated="Simulated groups and derailment")
design = {"max_words": max_words, "local_words": local_words, "generator": generator or None}
chapter.describe(dataset, lm, f"{len(people)} speakers", **design, **turns, **scoring)

# %% [markdown]
# In *forgetful* speech, a language model speaks for everyone, and in the changed half its memory of
# older words fades. Nothing is cut, and nothing makes sure that the test will notice.

# %%
if "forgetful" in disorders:
    voice, n_words = cc.load_model(generator or model), max(max_words or 200, min_words)
    studies["forgetful"] = datasets.simulate_speakers(
        spoken, voice, half, max(context) + n_words, seed
    )
    chapter.say(f"The model speaks {max(context) + n_words} words for each person.")
else:
    chapter.skip("Forgetful speakers were not asked for.")

# %% [markdown]
# In *swapped* speech, three pairs of neighbouring words in ten change places. The topic is
# untouched, so a test that finds a distant deficit here has been fooled.

# %%
if "swapped" in disorders:
    swapped = datasets.swap_neighbours(spoken, seed)["word"]
    studies["swapped"] = spoken.assign(word=spoken["word"].mask(in_half, swapped))
    chapter.say(f"This changes {(swapped != spoken['word'])[in_half].sum():,} words of that half.")
else:
    chapter.skip("Swapped words were not asked for.")

# %% [markdown]
# ## Which slope moves?
#
# The functions and their settings are those of the interview chapter. An interaction is the changed
# half's slope minus the intact half's. Above zero, context helps the changed half less.


# %%
def scored(speech: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    words = text.mark_eligible(speech, context, min_words, **turns)
    return words, language.score_speech(words, lm, context, max_words, seed, **scoring)


edge = min(local_words, context[-2])
distant, tests = f"length >= {edge}", {}
for name, speech in studies.items():
    words, scores = scored(speech)
    control = language.score_after_unrelated(words, scores.query(distant), lm, seed, **scoring)
    parts = {"local": scores[scores["length"] <= local_words], "distant": scores.query(distant)}
    parts["own far"] = control.eval("surprisal_bits = surprisal_bits - unrelated_bits")
    for span, part in {**parts, "all": scores}.items():
        how = stats.person_curves(part), "adjusted", groups, "changed", "intact"
        tests[name, span] = stats.compare_groups(*how, seed=seed)
named = {f"{name}: {span} context": test.conclusion for (name, span), test in tests.items()}
found, bits = stats.estimate_table(named, "test", "interaction"), "bits a doubling"
figure = plots.plot_estimates(found, "test", "interaction", f"Interaction ({bits})")
caption = (
    "What each disorder does to each of the slopes, with 95% intervals over speakers. Right of "
    "the dashed line, context helps the changed half less."
)
chapter.figure(figure, "disorders", caption, headline=True)
reaches = chapter.check("There are two lengths or more of distant context", edge == local_words)
for name, span in product(studies, ["distant", "own far"]):
    sentence = f"The {name} half gains less from {span} context"
    sentence += " (if so, a false alarm)" * (name == "swapped")
    primary = (name, span) == ("spliced", "distant")
    chapter.claim(
        f"{name}, {span}",
        sentence,
        tests[name, span].interaction,
        unit=bits,
        primary=primary,
        needs=[reaches],
    )

# %%
as_spoken = scored(spoken)[1]
both = pd.concat({"intact": as_spoken, "spliced": scored(all_spliced)[1]}, names=["version"])
curves = stats.person_curves(both.reset_index("version"), by=["version"])
intact, spliced = (curves[curves["version"] == version] for version in ("intact", "spliced"))
mixed = curves[(curves["version"] == "spliced") == curves["person"].map(half)]
summary = stats.summarise(mixed, "adjusted", ["version", "length"], "person")
axes = "length", "version", "Context (words)", "Adjusted surprisal (bits)"
figure = plots.plot_curves(summary, *axes, scale="tight", interval=True)
caption = (
    "Surprisal of the intact and the spliced half, with 95% intervals over speakers. The curves "
    "should part as the context grows."
)
chapter.figure(figure, "planted", caption)

# %% [markdown]
# ## False positives
#
# Two random halves of the intact speakers differ by chance alone, so a sound test is positive in 5%
# of the splits. We call a rate acceptable if it is clearly under 7.5%, which can take a thousand
# splits to show. The same goes for one speaker who is cut to ten words, and for a small group of
# four such, against the rest.
#
# Two unsound tests are shown for comparison. A mixed model with *random intercepts only* takes each
# person's quirks for the group's. A single-case test that *ignores the error* of each slope takes
# the noise of a short sample for a difference.

# %%
null = stats.null_splits(intact.query(distant), "adjusted", n_splits, seed)
cases = stats.null_single_cases(as_spoken.query(distant), 10, n_splits, seed)
null = pd.concat([null, cases]).set_index("test")
figure = plots.plot_estimates(null, "test", "rate", "Share of splits with p < 0.05", reference=0.05)
caption = "False positives, with 95% intervals. A sound test lies near the dashed line, at 5%."
chapter.figure(figure, "false_positives", caption)
for test, row in null.loc[
    ["permutation test", "mixed model", "single case", "small group"]
].iterrows():
    estimate = stats.Estimate(row["rate"], n_splits, row["low"], row["high"], over="splits")
    sentence = f"Under 7.5% of the splits are positive ({test})"
    chapter.claim(test, sentence, estimate, expect="below", than=0.075)

# %% [markdown]
# ## A purely local deficit
#
# Here the gain from the second word of context to the last local one is halved in one half of the
# speakers, and all later gains stay as they are. The table says how often each slope then
# "confirms" a smaller benefit from context. By chance alone, that is 2.5% of the splits.

# %%
wide = intact.pivot(index="person", columns="length", values="adjusted")
gains = wide.diff(axis=1).fillna(0) * ((wide.columns > 2) & (wide.columns <= edge))
halved = (wide - gains.cumsum(axis=1) / 2).stack().reset_index(name="adjusted")
fooled = {}
for span, lengths in {"all": "length > 0", "distant": distant}.items():
    both = (stats.person_slopes(t.query(lengths), "adjusted") for t in (intact, halved))
    fooled[span] = stats.power_by_group_size(*both, [len(people) // 2], n_splits, seed)["mean"][0]
caption = "The share of splits in which a local deficit passes for a smaller benefit from context."
chapter.table(
    {"One slope over all lengths": fooled["all"], "The distant slope": fooled["distant"]},
    caption=caption,
)

# %% [markdown]
# ## A difference that is no interaction
#
# Suppose that one group's words are all two bits harder, at every length. That has nothing to do
# with context. In surprisal the curves stay parallel, so the interaction does not move. In
# probability one curve is a quarter of the other, and so rises less, which is why surprisal is the
# primary outcome.

# %%
shift = 2 * intact["person"].map(half)
harder = intact.assign(adjusted=intact["adjusted"] + shift)
harder["probability"] /= 2**shift
shifted = {}
for measure, column in {"surprisal": "adjusted", "probability": "probability"}.items():
    for state, table in {"as spoken": intact, "one half harder": harder}.items():
        test = stats.compare_groups(table, column, groups, "changed", "intact", seed=seed)
        shifted[f"{measure}, {state}"] = test.conclusion
labels = {"n": "speakers"}
caption = (
    "The interaction for each doubling of the context, with 95% intervals. Surprisal is in bits."
)
chapter.table(stats.estimate_table(shifted, "measure", "interaction"), "shift", labels, caption)
moved = shifted["surprisal, one half harder"].value - shifted["surprisal, as spoken"].value
sentence = "In probability, harder words alone look like a smaller benefit from context"
chapter.claim("shift", sentence, shifted["probability, one half harder"], expect="below")

# %% [markdown]
# ## How many people does it take?
#
# Real derailment is surely milder than splicing. So we also try speakers whose distant slope lies a
# half or a quarter of the way from their intact one to their spliced one. *Power* is the share of
# splits in which the permutation test finds the effect; 80% is the usual aim. Only some sizes are
# tried, so the table gives the two between which that aim is reached.

# %%
before, after = (stats.person_slopes(t.query(distant), "adjusted") for t in (intact, spliced))
sizes = np.unique(np.geomspace(min(4, len(people) // 2), len(people) // 2, 10).round().astype(int))
tables = []
for change in (dose * (after - before) for dose in (1, 0.5, 0.25)):
    table = stats.power_by_group_size(before, before + change, sizes, n_splits, seed)
    tables.append(table.assign(effect=f"{change.mean():.2f} {bits}"))
power = pd.concat(tables, ignore_index=True)
figure = plots.plot_curves(power, "size", "effect", "People in each group", "Power")
caption = (
    "Power for three sizes of the effect, with standard errors. See where each curve reaches 0.8."
)
chapter.figure(figure, "power", caption)
enough = power["mean"][::-1].groupby(power["effect"]).cummin()[::-1] >= 0.8
around = pd.concat(
    [power[~enough].groupby("effect").tail(1), power[enough].groupby("effect").head(1)]
)
labels = {"size": "people in each group", "mean": "power"}
caption = "For each effect, the sizes just below and above a power of 0.8."
chapter.table(around.sort_index()[["effect", "size", "mean"]], labels=labels, caption=caption)

# %% [markdown]
# ## Longer turns
#
# Here each word is put in a long or a short turn at random, so the two differ by chance alone. One
# test compares equal, separate sets of words, as the interview chapter does. The other sets the
# long turns' words against all words, which takes a small sample's low SD for a finding. Then the
# probabilities in the long turns are made larger, which raises their SD too.

# %%
random, rows = np.random.default_rng(seed), []
one_length = as_spoken[as_spoken["length"] == max(context)]
for factor, _ in product([1, 1.5, 2], range(min(n_splits, 400))):
    is_long = random.random(len(one_length)) < 0.25
    drawn = one_length.assign(turns=np.where(is_long, "long", "other"))
    drawn["probability"] *= np.where(is_long, factor, 1)
    ways = {"equal sets": stats.equal_sets(drawn, "turns", "person", seed)}
    ways["a part against the whole"] = pd.concat([drawn[is_long], drawn.assign(turns="other")])
    for way, table in ways.items():
        sds = stats.summarise_words(table, ["turns", "person"])
        gap = stats.paired_difference(sds, "sd_probability", "turns", "long", "other", "person")
        rows.append((way, factor, gap.low > 0, gap.high < 0))
verdicts = pd.DataFrame(
    rows, columns=["test", "true ratio of the SDs", "supported", "contradicted"]
)
shares = verdicts.groupby(["test", "true ratio of the SDs"]).mean()
chapter.table(shares, "turns", caption="How often a higher SD in the long turns gets each verdict.")
by_chance = verdicts[(verdicts["test"] == "equal sets") & (verdicts["true ratio of the SDs"] == 1)]
wrong = stats.proportion(by_chance["supported"] | by_chance["contradicted"], "splits")
sentence = "By chance alone, equal sets differ in their SD in under 10% of the splits"
chapter.claim("turns", sentence, wrong, expect="below", than=0.1)

# %% [markdown]
# ## Ratings
#
# Thirty simulated people in two groups have skewed ratings, as symptom scores are. The nearest
# wrong explanations of a link with their slopes are that one group has both higher ratings and
# other slopes, and that people with higher ratings have noisier slopes. Real links are planted in
# slopes that have a reliability of only 0.5.

# %%
index = pd.Index(range(30), name="person")
in_group, found_links = pd.Series(np.tile(["a", "b"], 15), index), {}
for _ in range(n_splits):
    rating, own, error = random.exponential(size=30), *random.normal(size=(2, 30))
    causes = {
        "nothing": (rating, own),
        "a difference between groups": (
            rating + 2 * (in_group == "b"),
            own + 2 * (in_group == "b"),
        ),
        "noise that rises with the rating": (rating, own * (0.3 + rating)),
    }
    for r in 0.5, 0.8:
        causes[f"a true r of {r}"] = rating, r * (rating - 1) + (1 - r**2) ** 0.5 * own + error
    for cause, (given, slope) in causes.items():
        rated = pd.DataFrame({"rating": given}, index)
        link = stats.relate_ratings(pd.Series(slope, index), rated, rated[[]], in_group)["rating"]
        found_links.setdefault(cause, []).append(link.p < 0.05)
links = {cause: stats.proportion(hits, "studies") for cause, hits in found_links.items()}
caption = "The share of studies that find a link with the rating, with 95% intervals."
chapter.table(stats.estimate_table(links, "cause", "share"), "ratings", caption=caption)
sentence = "Where the noise rises with the rating, under 7.5% of the studies find a link"
chapter.claim(
    "ratings", sentence, links["noise that rises with the rating"], expect="below", than=0.075
)

# %% [markdown]
# ## What we learned

# %% tags=["hide-input"]
chapter.conclude()
chapter.save(summary, "planted")
chapter.save(null, "false_positives")
chapter.save(power, "power")
chapter.save(found, "disorders")
chapter.methods(
    f"A random half of the speakers was given each planted disorder ({', '.join(studies)}), and "
    "the halves were compared as in the analysis of interviews. False positives and power came "
    f"from {n_splits:,} random splits.",
)
chapter.finish(
    distant_interaction=tests["spliced", "distant"].interaction,
    local_deficit_rate_overall=fooled["all"],
    local_deficit_rate_distant=fooled["distant"],
    false_positive_rate_single_case=null.loc["single case", "rate"],
    false_positive_rate_single_case_plain=null.loc["single case, ignoring the error", "rate"],
    false_positive_rate=null.loc["permutation test", "rate"],
    false_positive_rate_mixed=null.loc["mixed model", "rate"],
    false_positive_rate_intercepts=null.loc["random intercepts only", "rate"],
    shift_moves_interaction=moved,
    n_speakers=len(people),
)

# %% [markdown]
# ## Limits
#
# The splits share one set of speakers, so the rates hold for them. Slopes from more words are less
# noisy, so whole interviews give more power than short stretches do.
#
# ## Try this
#
# Run this chapter on your own pilot interviews, and then with half the `max_words`. Would your
# study gain more from longer interviews or from more people?
