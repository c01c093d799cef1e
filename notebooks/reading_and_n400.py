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
# # Does the model predict what readers do?
#
# The reason to measure predictability is that it explains behaviour. Readers look longer at a word
# that they did not expect, and their EEG shows a larger *N400*: a negative wave about 400 ms after
# the word. If a model is to replace cloze norms, it must explain these as well as they do. This
# chapter sets the model, cloze and the trigram against each other, on sentences that the fit has
# not seen.

# %% tags=["parameters"]
data = "ucl"  # ucl, sample, or a table with a row for each word or trial
model = "gpt2"  # a causal model's name or folder; several, with commas, are set side by side
measures = ""  # the columns to explain, the primary one first; by default n400,first_pass
columns = ""  # headers that are not recognised,
#   such as participant=VP
keep_zeros = False  # count a reading time of 0, which is otherwise a word that was skipped
drop_faulty = False  # go on without the sentences whose rows do not fit together
spillover = 1  # how many earlier words may still affect a word's measure
cloze_answers = 40  # the answers behind each cloze probability, if there is no column n_responses
trigram_data = "auto"  # brown, sample, or your texts; auto is brown unless data is sample
bos = True  # start each context with the beginning-of-text token
punctuation = False  # count the punctuation attached to a word in its probability
stride = 0  # tokens by which a full window moves on; 0 is the default of 512, and 1 is exact
boundary_correction = False  # also require that each word ends where it does
seed = 0  # for the folds, the null and simulation
window = 0  # the most tokens that the model reads at once; 0 is its own limit, up to 2,048
precision = "float32"  # exact; bfloat16 and int8 are faster on recent processors, and less exact
out_dir = "results/reading_and_n400"  # where tables, figures and findings.json go

# %% tags=["hide-input"]
import math
from itertools import combinations, product

import pandas as pd

import clozecortex as cc
from clozecortex import datasets, language, plots, report, stats

report.check_parameters(globals(), model="names")
chapter = report.Chapter(out_dir, "reading_and_n400")

# %%
first, *others = model or ["gpt2"]
lm = cc.load_model(first, window=window, precision=precision)
how = {"measures": measures, "columns": columns, "cloze_answers": cloze_answers}
how |= {"keep_zeros": keep_zeros, "drop_faulty": drop_faulty}
words, measured, dataset = datasets.load_reading(data, lm, seed, **how)
scoring = {"bos": bos, "punctuation": punctuation, "stride": stride}
scoring["boundary_correction"] = boundary_correction
known = words[measured].notna().any(axis=1)
size = f"{known.sum():,} words in {words.loc[known, 'item'].nunique()} items"
chapter.describe(dataset, lm, size, spillover=spillover, **scoring)

# %% [markdown]
# ## One sentence, by hand
#
# Each word gets a surprisal, in bits, from the model and from a trigram. The sentence here is
# **made up** (model-written). The chapter does the same for every sentence that was read, each on
# its own.

# %%
corpus = ("sample" if data == "sample" else "brown") if trigram_data == "auto" else trigram_data
trigram = language.train_trigram(datasets.load_training_text(corpus)[0])
example = cc.score_words("She stirred her tea with a pencil.", lm, **scoring)
example["trigram"] = language.score_trigram(example, trigram)["surprisal_bits"]
labels = {"surprisal_bits": "model (bits)", "trigram": "trigram (bits)"}
caption = "Each word's surprisal in a made-up sentence."
chapter.table(example[["word", "surprisal_bits", "trigram"]], labels=labels, caption=caption)
plain = words[["text_id", "position", "word"]]
words["model"] = cc.score_words(plain, lm, **scoring)["surprisal_bits"]
words["trigram"] = language.score_trigram(plain, trigram)["surprisal_bits"]
rivals = [cc.load_model(name, window=window, precision=precision) for name in others]
for rival in rivals:
    words[rival.name] = cc.score_words(plain, rival, **scoring)["surprisal_bits"]
predictors = [name for name in ("model", "cloze", "trigram") if name in words]

# %% [markdown]
# ## One predictor at a time
#
# Rare words, long words and early words are slow for reasons of their own, and surprising too. So
# every regression holds a word's frequency, length and place, and their products. This is the
# analysis of de Varda, Marelli and Amenta (2024). On their data, the rows named *published* use
# their own scores, and so reproduce their regressions.
#
# Slopes are for each *nat* of surprisal, as theirs are; a nat is 1.44 bits. The *t* takes the words
# as independent, as theirs does, and decides nothing here. The interval is over items.

# %%
lexical = ["frequency", "length", "place"]
products = {f"{a} × {b}": words[a] * words[b] for a, b in combinations(lexical, 2)}
words = words.assign(**products)
listed = [*predictors, *words.filter(regex="^published_")]
nats = words.assign(**words[listed] * math.log(2))
fits = {
    y: pd.concat(stats.regress(nats, y, [x], [*lexical, *products], "item") for x in listed)
    for y in measured
}
regressions = pd.concat(fits, names=["measure"])
labels = {"n_rows": "words"}
caption = (
    "The change in each measure, in its own unit, for each nat of surprisal, with 95% intervals."
)
chapter.table(regressions.drop(columns="se"), "regressions", labels, caption)

# %% [markdown]
# ## What does each add, in new sentences?
#
# The *baseline* also holds the squares of those three, and whether the word ends in punctuation. A
# hard word slows the next one too, which is called *spill-over*. So the baseline has the frequency
# and length of the word before, and each predictor comes with its value for that word. Where one of
# these is unknown for the word before, all are left out alike.
#
# Each regression is fitted on nine tenths of the items and scored on the rest. A predictor's *gain*
# is the percentage of the measure's variance that it explains there, beyond the baseline. Its null
# comes from turning the predictor upside down in a random half of the items, 1,999 times. A gain
# has no direction, so read its sign from the slopes above.

# %%
sources = [*predictors, *(rival.name for rival in rivals)]
words = words.assign(**{f"{x}²": words[x] ** 2 for x in lexical})
words = words.assign(**{f"{x} as probability": 2 ** -words[x] for x in predictors})
baseline = [*lexical, *products, *(f"{x}²" for x in lexical), "punctuated"]
bands = {x: [x] for x in ["frequency", "length", *sources, *words.filter(like=" as probability")]}
for back in range(1, spillover + 1):
    before = words.groupby("text_id")[[*bands]].shift(back)
    unknown = words[f"unknown, {back} back"] = before.isna().any(axis=1)
    for x in bands:
        words[f"{x}, {back} back"] = before[x].mask(unknown, 0)
        bands[x].append(f"{x}, {back} back")
    baseline += [f"{x}, {back} back" for x in ("frequency", "length", "unknown")]
rows = words[known].dropna(subset=[*lexical, *sources])
caption = "The size of these tests."
chapter.table(
    {"Words that have every predictor, and so are in these tests": len(rows)}, caption=caption
)


def gain(y: str, x: str, beyond: list[str]) -> stats.Estimate:
    held = [*baseline, *(column for other in beyond for column in bands[other])]
    return stats.added_variance(rows, y, bands[x], held, "item", seed)


gains = {}
for y, x in product(measured, predictors):
    gains[y, x, "alone"] = gain(y, x, [])
    gains[y, x, "beyond the others"] = gain(y, x, [other for other in predictors if other != x])
named = {", ".join(key): estimate for key, estimate in gains.items()}
table = stats.estimate_table(named, "test", "gain", chance=True)
figure = plots.plot_estimates(table, "test", "gain", "Gain in held-out variance explained (%)")
caption = (
    "What each predictor adds to the baseline, alone and beyond the others. The grey band is "
    "chance: it holds 95% of the flips. A gain to the right of it, and above zero, is supported."
)
chapter.figure(figure, "gains", caption, headline=True)
names = {"model": "The model's surprisal", "cloze": "Cloze surprisal", "trigram": "The trigram"}
tested = {"unit": "% of the variance", "over": "items", "null_name": "flips"}
for (y, x, way), estimate in gains.items():
    beyond = "frequency, length and place" if way == "alone" else "the other predictors too"
    primary = (y, x, way) == (measured[0], "model", "alone")
    sentence = (
        f"{names[x]}{', with its spill-over,' * bool(spillover)} explains {y} beyond {beyond}"
    )
    chapter.claim(f"{y}, {x}, {way}", sentence, estimate, primary=primary, **tested)

# %% [markdown]
# ## Linear in probability, or in surprisal?
#
# If the effect is linear in probability, all unlikely words cost about the same, and the curves
# below flatten after a few bits. If it is linear in surprisal, they go on as straight lines. The
# test asks whether each scale still adds something once the other is there. If both do, neither is
# the whole shape.

# %%
sextile = pd.qcut(rows["model"], 6, labels=False, duplicates="drop")
steps = pd.get_dummies(sextile, prefix="step", drop_first=True)
middles = rows["model"].groupby(sextile).mean().to_numpy()
for number, y in enumerate(measured, 1):
    curve = stats.regress(rows.join(steps), y, [*steps], [*baseline, *bands["model"][1:]], "item")
    curve = pd.DataFrame({"bits": middles, "mean": [0, *curve["slope"]], "se": [0, *curve["se"]]})
    axes = "bits", "of", "The model's surprisal (bits)", f"Change in {y}"
    figure = plots.plot_curves(curve.assign(of=y), *axes, scale="tight")
    caption = (
        "Each sixth of the words against the easiest, given the baseline. Bars are standard "
        "errors. Look at whether the curve flattens."
    )
    chapter.figure(figure, f"shape_{number}", caption)
    for x in (name for name in predictors if name != "trigram"):
        scales = {"surprisal": x, "probability": f"{x} as probability"}
        for one, other in ("surprisal", "probability"), ("probability", "surprisal"):
            sentence = f"For {y}, {x} {one} adds to {x} {other}"
            chapter.claim(
                f"{y}, {x} {one}", sentence, gain(y, scales[one], [scales[other]]), **tested
            )

# %% [markdown]
# ## Other models
#
# The table has a row for each model named in `model`. A model that predicts the words better, with
# a lower perplexity, need not predict the readers better. To be the better one, a model should add
# to its rival while its rival adds nothing to it.

# %%
compared = []
for y, (x, name) in product(
    measured, {"model": lm.name, **{r.name: r.name for r in rivals}}.items()
):
    alone = gains.get((y, x, "alone")) or gain(y, x, [])
    compared.append((y, name, 2 ** rows[x].mean(), alone.value, alone.low, alone.high))
    if x != "model":
        chapter.claim(
            f"{y}, {name}", f"For {y}, {name} adds to {lm.name}", gain(y, x, ["model"]), **tested
        )
        chapter.claim(
            f"{y}, over {name}",
            f"For {y}, {lm.name} adds to {name}",
            gain(y, "model", [x]),
            **tested,
        )
if not rivals:
    chapter.skip("Only one model was run, so there is none to compare it with.")
headers = ["measure", "model", "perplexity", "gain", "low", "high"]
labels = {"gain": "gain (% of the variance)"}
caption = "What each model adds to the baseline, with 95% intervals."
chapter.table(pd.DataFrame(compared, columns=headers), "models", labels, caption)

# %% [markdown]
# ## What we learned

# %% tags=["hide-input"]
chapter.conclude()
chapter.save(table, "gains")
chapter.save(words[["text_id", "item", "position", "word", *lexical, *sources, *measured]], "words")
keys = {"model": "gpt2", "cloze": "cloze", "trigram": "trigram"}  # gpt2 stands for the first model
stems = {(y, x): f"{y.lower()}_{keys[x]}" for y, x in product(measured, predictors)}
chapter.methods(
    "Each measure was averaged by word, and regressed on surprisal with frequency, length and "
    "place in the sentence, following de Varda et al. (2024). Frequencies that the data lacked "
    "came from wordfreq (Speer, 2022). A predictor's gain was the variance that it explained in "
    f"held-out items beyond that baseline, with spill-over from {spillover} word(s). Its null "
    "came from flipping the predictor's sign in random halves of the items.",
    excluded={"Words left out of the gains for want of a predictor": known.sum() - len(rows)},
    models=rivals,
)
chapter.finish(
    n_words=regressions["n_rows"].iloc[0],
    **{f"{stem}_t": regressions.loc[pair, "t"] for pair, stem in stems.items()},
    **{f"{stem}_gain": gains[(*pair, "alone")] for pair, stem in stems.items()},
)

# %% [markdown]
# ## Limits
#
# The tests are over items, so they speak of new sentences read by these same readers. Cloze is
# measured with error and cannot tell rare words apart, so a model can add to it even if readers
# follow only the true cloze probability. The claims that are not primary are many, and are not
# corrected for their number. And sentences that are public may have been among a model's training
# texts.
#
# ## Try this
#
# Set `measures` to `self_paced,go_past`, and then `spillover` to 2. In which measure does the
# effect of a word arrive late?
