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

# %% tags=["parameters"]
data = "peelle"  # peelle, sample, a long table, or an export from Mechanical Turk or Qualtrics
items = ""  # a table of prompts and their true next words, if the responses lack them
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
import pandas as pd

from clozecortex import cloze, datasets, plots, report, stats

report.check_parameters(globals())
chapter = report.Chapter(out_dir, "cloze_cleaning")
review_name = cloze.next_review_name(out_dir, review)

# %%
responses, dataset = datasets.load_cloze(data, None, seed, items=items, columns=columns)
responses = responses.with_design(design)
chapter.describe(dataset, None, responses.describe())

# %% [markdown]
# ## Who and what is left out
#
# A *data set* is one person's answers to one list. It is dropped if too little of that list was
# answered. In a word-by-word task it is also dropped if it is so inaccurate that the person cannot
# have tried, or so accurate that they must have seen the text. Then single answers are dropped. The
# rows below add up to all the data sets and all the responses.

# %%
for_times = first_trials, match_first_letter, max_seconds, max_sd
rules = cloze.Rules(min_complete, min_accuracy, max_accuracy, drop_nonwords, *for_times)
cleaned = cloze.clean_responses(responses, rules, cloze.read_review(review) if review else None)
norms = cleaned.responses.norms()
fates = cleaned.exclusions.set_index("fate")
caption = "What became of every data set and every response."
chapter.table(fates, "exclusions", caption=caption)
chapter.say(*cleaned.notes)
if len(cleaned.people):  # a table of counts does not say who gave which answer
    limits = [] if responses.sentence_final else [min_accuracy, max_accuracy]
    axes = "accuracy", "status", "Accuracy", "Data sets"
    figure = plots.plot_histogram(cleaned.people, *axes, limits)
    caption = (
        "Each data set's share of right answers. Those outside the dashed limits, if any apply, "
        "are dropped."
    )
    chapter.figure(figure, "accuracy", caption, headline=True)
    chapter.save(cleaned.people, "data_sets")

# %% [markdown]
# Where a prompt has no true next word, its most frequent answer counts as the right one.
#
# ## Spelling
#
# An answer that the spell-checker does not know is flagged, and counted as it was typed. Only one
# that cannot be said, is not in use and was given by a single person is dropped. To change any of
# that, open the review file, fill in `correction` or `drop`, and run again with `review` set to it.

# %%
flagged = cleaned.review[cleaned.review["count"].notna() & (cleaned.review["flag"] != "")]
flags = flagged.groupby("flag")["count"].agg(distinct_answers="size", responses="sum")
caption = "The answers that were flagged for review, by the reason."
chapter.table(flags, "flags", caption=caption)
review_file = chapter.save(cleaned.review, review_name)
caption = "Where to make corrections, and how many this run applied."
chapter.table(
    {"Review file": review_file, "Responses that you corrected": cleaned.n_corrected},
    caption=caption,
)

# %% [markdown]
# ## Response times
#
# Where the data has response times, one is dropped for a first trial, for a person who began to
# type another word, and for being very long or far from its item's mean. The answer itself still
# counts. First trials are dropped only if the file shows the order of the trials.

# %%
if len(cleaned.time_exclusions):
    norms = norms.merge(cleaned.times, how="left")
    caption = "What became of every response time."
    chapter.table(cleaned.time_exclusions, "time_exclusions", caption=caption)
else:
    chapter.skip("These data have no response times.")

# %% [markdown]
# ## Against published norms
#
# Peelle et al. (2020) published norms from their own cleaning, so on their data ours should land
# close to them. *Constraint* is the share of the most frequent answer, and a *gap* is a mean
# absolute difference. The authors also merged plurals and tenses, counted an empty answer as an
# answer, and rounded.

# %%
agreement = {}
if dataset.name == "peelle":
    published, theirs = datasets.peelle_published(responses)
    corrected = cloze.clean_responses(responses, rules, theirs).responses.norms()
    for name, ours in {"this run": norms, "with their corrections": corrected}.items():
        both = ours.merge(published)
        same = both["word"].str.rstrip(".") == both["published_word"].str.lower()
        agreement[name] = {"same_top_answer": same.mean()}
        for measure, column in {"constraint": "constraint", "entropy": "entropy_bits"}.items():
            a, b = both[column], both[f"published_{column}"]
            agreement[name] |= {f"{measure}_r": a.corr(b), f"{measure}_gap": (a - b).abs().mean()}
    labels = {"same_top_answer": "same top answer (share)", "entropy_gap": "entropy gap (bits)"}
    caption = (
        "Our norms against the published ones, as we cleaned them and with the authors' "
        "corrections."
    )
    chapter.table(pd.DataFrame(agreement).T.rename_axis("cleaning"), "published", labels, caption)
    both = norms.merge(published)
    axes = "published_constraint", "constraint"
    figure = plots.plot_agreement(both, *axes, "Published constraint", "Our constraint")
    caption = (
        "Each sentence's constraint, ours against the published. Where the two cleanings agree, "
        "a point lies on the dashed line."
    )
    chapter.figure(figure, "published", caption)
    r = stats.correlate(both, *axes, "text_id")
    chapter.claim("published", "Our constraint follows the published one", r, primary=True)
else:
    chapter.skip("There are no published norms to compare these with.")

# %% [markdown]
# ## What we learned

# %% tags=["hide-input"]
total, kept = fates.sum(), fates.loc["kept"]
answers = chapter.save(cleaned.responses.counted(), "responses")
chapter.conclude(
    f"The rules keep {kept['responses']:,} of {total['responses']:,} responses.",
    f"The norms are in `{chapter.save(norms, 'norms')}`.",
    f"The cleaned answers, which the other cloze chapters take as `data`, are in `{answers}`.",
)
kind = "sentence-final" if responses.sentence_final else "word-by-word"
chapter.record(design=kind, **{name: str(value) for name, value in vars(rules).items()})
counts = {**total.add_prefix("n_"), **kept.add_prefix("n_").add_suffix("_kept")}
dropped = fates["responses"].drop("kept")
chapter.methods(
    f"Answers to the {kind} task were cleaned by the rules of Noriega (2020), whose limits are "
    "among the settings. Case and surrounding punctuation were ignored. A spell-checker flagged "
    f"answers for review, and {cleaned.n_corrected:,} were corrected.",
    f"We kept {kept['responses']:,} of {total['responses']:,} responses.",
    excluded={f"Responses left out ({fate})": n for fate, n in dropped.items()},
)
chapter.finish(**counts, n_flagged=len(flagged), **agreement.get("this run", {}))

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
