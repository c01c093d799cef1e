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
# # Which answers can be trusted?
#
# Answers from an online cloze task hold typing slips, nonsense, and people who did not try. This
# chapter applies the rules of Noriega (2020), and accounts for every person and every answer. It
# corrects nothing by itself: doubtful answers go to a review file, in which you decide.

# %% tags=["parameters", "hide-input"]
data = "peelle"  # peelle, sample, a long table, or an export from Mechanical Turk or Qualtrics
items = ""  # a table of prompts and their true next words, if the export lacks them
columns = ""  # headers that are not recognised,
#   such as response=Antwort
review = ""  # a review file with your decisions
design = "auto"  # word-by-word or sentence-final; auto tells from the prompts
min_complete = 0.5  # drop a data set with a smaller share of its prompts answered
min_accuracy = 0.1  # word-by-word only: drop a data set that is less accurate
max_accuracy = 0.5  # word-by-word only: drop a data set that is more accurate
drop_nonwords = True  # drop answers that cannot be words, such as sdfgh
first_trials = 1  # drop the response times of this many first trials
match_first_letter = True  # drop a time if the first key is not the answer's first letter
max_seconds = 10  # drop longer response times
max_sd = 2  # drop response times further than this many SDs from their item's mean
seed = 0  # for simulation
out_dir = "results/cloze_cleaning"  # where tables, figures and findings.json go

# %% tags=["hide-input"]
from dataclasses import asdict

import pandas as pd

from clozecortex import cloze, datasets, plots, study

data, items, review = map(study.as_text, ("data", "items", "review"), (data, items, review))
rules = cloze.Rules(
    min_complete=study.as_number("min_complete", min_complete),
    min_accuracy=study.as_number("min_accuracy", min_accuracy),
    max_accuracy=study.as_number("max_accuracy", max_accuracy),
    drop_nonwords=study.as_flag("drop_nonwords", drop_nonwords),
    first_trials=study.as_integer("first_trials", first_trials),
    match_first_letter=study.as_flag("match_first_letter", match_first_letter),
    max_seconds=study.as_number("max_seconds", max_seconds),
    max_sd=study.as_number("max_sd", max_sd),
)
seed, columns = study.as_integer("seed", seed), study.as_mapping("columns", columns)
chapter = study.Chapter(study.as_text("out_dir", out_dir), "cloze_cleaning")
review_name = cloze.next_review_name(study.as_text("out_dir", out_dir), review)

responses, dataset = datasets.load_cloze(data, None, seed, items=items, columns=columns)
responses = responses.with_design(study.as_text("design", design))
kind = "sentence-final" if responses.sentence_final else "word-by-word"
chapter.describe(dataset, None, responses.describe())
chapter.record(design=kind, **{name: str(value) for name, value in asdict(rules).items()})

# %% [markdown]
# ## Who and what is left out
#
# A *data set* is one person's answers to one list. It goes if it is incomplete. In a word-by-word
# task it also goes if it is so inaccurate that the person cannot have tried, or so accurate that
# they must have seen the text. Then single answers go.

# %%
decisions = cloze.read_review(review) if review else None
cleaned = cloze.clean_responses(responses, rules, decisions)
norms = cleaned.responses.norms()

# %% tags=["hide-input"]
chapter.table(cleaned.exclusions, "exclusions")
total = cleaned.exclusions[["data_sets", "responses"]].sum()
chapter.say(
    f"These add up to all {total['data_sets']:,} data sets and {total['responses']:,} responses.",
    *cleaned.notes,
)
if len(cleaned.people):
    limits = [] if responses.sentence_final else [rules.min_accuracy, rules.max_accuracy]
    target = "the most frequent answer" if "modal" in norms else "the true word"
    chapter.save(cleaned.people, "data_sets")
    chapter.figure(
        plots.plot_histogram(cleaned.people, "accuracy", "status", "Accuracy", "Data sets", limits),
        "accuracy",
        f"The share of each data set's answers that are {target}. "
        + ("Dashed lines are the limits." if limits else "No limits apply to this design."),
        headline=True,
    )

# %% [markdown]
# ## Spelling
#
# An answer that the spell-checker does not know is flagged, and counted as it was typed. To change
# that, open the review file, fill in `correction` or `drop`, and run again with `review` set to it.

# %% tags=["hide-input"]
flags = cleaned.review[cleaned.review["flag"] != ""].groupby("flag", as_index=False)["count"]
chapter.table(flags.agg(distinct_answers="size", responses="sum"), "flags")
chapter.say(
    f"They are in `{chapter.save(cleaned.review, review_name)}`.",
    f"Your decisions corrected {cleaned.n_corrected:,} responses.",
)

# %% [markdown]
# ## Response times
#
# A time is dropped for a first trial, for a person who began to type another word, and for being
# very long or far from its item's mean. The answer itself still counts.

# %% tags=["hide-input"]
if len(cleaned.time_exclusions):
    chapter.table(cleaned.time_exclusions, "time_exclusions")
    norms = norms.merge(cleaned.times, how="left")
    chapter.say(f"The words' mean time is {norms['mean_seconds'].mean():.2f} s.")
else:
    chapter.say("These data have no response times.")

# %% [markdown]
# ## Against published norms
#
# Where the makers of the data published their own norms, ours should land close to them.

# %%
comparisons, agreement = {}, {}
if dataset.name == "peelle":
    published, theirs = datasets.peelle_published(responses)
    corrected = cloze.clean_responses(responses, rules, theirs).responses.norms()
    comparisons = {
        "this run": norms.merge(published),
        "with their corrections": corrected.merge(published),
    }

# %% tags=["hide-input"]
for name, both in comparisons.items():
    agreement[name] = {
        "same_top_answer": (
            both["word"].str.rstrip(".") == both["published_word"].str.lower()
        ).mean(),
        "constraint_r": both["constraint"].corr(both["published_constraint"]),
        "constraint_gap": (both["constraint"] - both["published_constraint"]).abs().mean(),
        "entropy_r": both["entropy_bits"].corr(both["published_entropy_bits"]),
        "entropy_gap": (both["entropy_bits"] - both["published_entropy_bits"]).abs().mean(),
    }
if comparisons:
    both = comparisons["this run"]
    chapter.figure(
        plots.plot_agreement(
            both, "published_constraint", "constraint", "Published constraint", "Our constraint"
        ),
        "published",
        "The share of the most frequent answer to each sentence, ours against the published one.",
    )
    chapter.table(pd.DataFrame(agreement).T.reset_index(names="cleaning"), "published")
    chapter.say(
        f"Over {len(both)} sentences; a gap is a mean absolute difference. The authors also merged",
        "plurals and tenses, counted an empty answer as an answer, and rounded.",
    )
else:
    chapter.say("No norms have been published for these data.")

# %% [markdown]
# ## What we learned

# %% tags=["hide-input"]
kept = cleaned.exclusions.iloc[-1]
chapter.conclude(
    f"The rules keep {kept['responses']:,} of {total['responses']:,} responses.",
    f"Our constraint and the published one have r = {agreement['this run']['constraint_r']:.3f}."
    if agreement
    else "",
    f"The norms are in `{chapter.save(norms, 'norms')}`. The cleaned answers are in "
    f"`{chapter.save(cleaned.responses.counted(), 'responses')}`, which the other cloze chapters "
    "take as `data`.",
)

# %% [markdown]
# ## Limits
#
# The spell-checker knows American English, and cannot see a slip that is a real word. The limits on
# accuracy are the thesis's, set for its own texts: look at the histogram before you keep them.
#
# ## Try this
#
# Correct the ten most frequent slips in the review file, and run again with `review` set to it.
# Which moves more: constraint or entropy?

# %% tags=["remove-input"]
chapter.finish(
    n_data_sets=total["data_sets"],
    n_data_sets_kept=kept["data_sets"],
    n_responses=total["responses"],
    n_responses_kept=kept["responses"],
    n_flagged=(cleaned.review["flag"] != "").sum(),
    **agreement.get("this run", {}),
)
