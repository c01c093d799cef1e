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
# # Can you out-guess the model?
#
# Before any statistics, it helps to have done the task. Here you guess the next word as the people
# in a cloze study did, and then look at a passage through the model's eyes.

# %% tags=["parameters"]
data = "provo"  # provo, peelle, sample, or a file of cloze responses
model = "gpt2"  # a causal model's name on Hugging Face, or its folder
items = ""  # a table of prompts and their true next words, if the responses lack them
columns = ""  # headers that are not recognised,
#   such as response=Antwort
context = "1,2,3,5,8,13,full"  # the stops of the slider
n_passages = 3  # passages to explore, and as many others for the game; they appear in the book
seed = 0  # for choosing them, and for simulation
window = 0  # the most tokens that the model reads at once; 0 is its own limit, up to 2,048
precision = "float32"  # exact; bfloat16 and int8 are faster on recent processors, and less exact
out_dir = "results/cloze_explorer"  # where tables, figures and findings.json go

# %% tags=["hide-input"]
import clozecortex as cc
from clozecortex import cloze, datasets, language, plots, report, stats

report.check_parameters(globals())
chapter = report.Chapter(out_dir, "cloze_explorer")

# %%
lm = cc.load_model(model, window=window, precision=precision)
responses, dataset = datasets.load_cloze(data, lm, seed, items=items, columns=columns)
norms, answers = responses.norms(), responses.answers()
people = "Simulated people" if dataset.simulated else "People"
shuffled = norms["text_id"].drop_duplicates().sample(frac=1, random_state=seed)
chapter.describe(dataset, lm, responses.describe())

# %% [markdown]
# ## The game
#
# Type the word that you expect next, and press Enter. The model reads the same words as you do, and
# its guess is the whole word that it finds likeliest. A game has ten words.

# %%
to_play = norms[norms["text_id"].isin(shuffled[-n_passages:])]
guesses = language.top_guesses(to_play, lm, whole_words=True)
game = plots.view_cloze_game(cc.score_words(to_play, lm), guesses, lm.name, answers, people)
chapter.view(game, "game", "The cloze task. In brackets is the number of answers to that word.")

# %% [markdown]
# ## How did other people do?
#
# The people in the study played this game on every passage. A word's cloze probability is the
# chance that one of them, picked at random, guessed it. The model plays the same words. It has the
# advantage of always giving its best guess, so we also let the crowd vote on one.

# %%
asked = norms["n_responses"] > 0
best = language.top_guesses(norms, lm, n=1, whole_words=True, targets=asked)
votes = answers.drop_duplicates(["text_id", "position"])
played = norms[asked].merge(best[["text_id", "position", "guess"]]).merge(votes)
players = {"the model": "guess", "one person": "probability", "the crowd's vote": "answer"}
for column in "guess", "answer":
    played[column] = cloze.is_right(played[column], played["word"])
right = 100 * played[[*players.values()]].astype(float).set_axis([*players], axis=1)
right = right.assign(text_id=played["text_id"], lead=right["the model"] - right["one person"])
shares = {name: stats.mean_over(right, name, "text_id") for name in players}
table = stats.estimate_table(shares, "player", "right").drop(columns="p", errors="ignore")
figure = plots.plot_estimates(table, "player", "right", "Words guessed right (%)")
caption = (
    "How often each player guesses the next word, with 95% intervals over passages. The further "
    "right, the better."
)
chapter.figure(figure, "players", caption, headline=True)
lead = stats.mean_over(right, "lead", "text_id")
sentence = "The model guesses the next word more often than one person does"
chapter.claim("players", sentence, lead, unit="percentage points", primary=True)

# %% [markdown]
# ## A passage, as the model sees it
#
# The stronger a word's colour, the less the model expected it. Click a word, or tap it, to see
# what was guessed in its place; the words that the model had read are underlined. Then drag the
# slider to take context away. People always saw the whole passage so far.

# %%
to_explore = norms[norms["text_id"].isin(shuffled[:n_passages])]
contexts = language.rising_contexts(context)
scores = cc.score_words(to_explore, lm, contexts)
guesses = language.top_guesses(to_explore, lm, contexts, whole_words=True)
view = plots.view_passages(scores, guesses, lm.name, answers, people)
caption = (
    "Each word's surprisal, and the five likeliest guesses at it. A guess's bar leaves out "
    "longer words that begin alike, so it may lie a little under the word's probability. An "
    "answer that only one person gave is not shown."
)
chapter.view(view, "passages", caption)

# %% [markdown]
# Averaging the colours at each stop of the slider gives a curve.

# %%
curve = stats.summarise(scores.assign(by=lm.name), "surprisal_bits", ["by", "context"], "text_id")
figure = plots.plot_curves(curve, "context", "by", "Context", "Mean surprisal (bits)")
caption = (
    "Mean surprisal of the passages above, with standard errors over passages. If context helps, "
    "the curve falls."
)
chapter.figure(figure, "context", caption)
least, most = contexts[0], contexts[-1]
saving = stats.paired_difference(scores, "surprisal_bits", "context", least, most, "text_id")
sentence = "The longest context makes these words less surprising than the shortest does"
chapter.claim("context", sentence, saving, unit="bits a word")

# %% [markdown]
# ## What we learned

# %% tags=["hide-input"]
chapter.conclude()
chapter.save(curve, "context")
chapter.save(table, "players")
chapter.methods(
    "At each word that people had answered, the model's guess was its likeliest whole word, "
    "whatever its case. We compared its share of right guesses in each passage with the mean "
    "cloze probability.",
)
chapter.finish(context_saving_bits=saving, n_words=len(to_explore), model_lead=lead)

# %% [markdown]
# ## Limits
#
# The passages under the slider are few, and only illustrate. People's answers are counted as typed,
# slips and all. The model never sees the true word before it guesses, but may have met a published
# passage in its training.
#
# ## Try this
#
# Find a word that fades only at the slider's far end, and look for the earlier word that gave it
# away. To do the same with a text of your own, open `notebooks/playground.py` in JupyterLab.
