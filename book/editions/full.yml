# More of the public data, larger models, and the large calibrations: what is too slow for open.
# The ids differ from those of open, since every book shows both records.
at_once: 2
runs:
  - id: explorer-large
    notebook: cloze_explorer
    parameters: {data: provo, model: gpt2-large}
  - id: cloze-large
    notebook: cloze_validation
    parameters: {data: provo, model: "gpt2-large,gpt2,distilbert/distilgpt2", trigram_data: brown}
  - id: translation-large
    notebook: cloze_translation
    parameters: {data: provo, model: gpt2-large}
  - id: reading-large
    notebook: reading_and_n400
    parameters: {data: ucl, model: "gpt2-large,gpt2,distilbert/distilgpt2", trigram_data: brown}
  - id: corpus-whole
    notebook: bnc_context_sweep
    parameters: {data: gum}
  - id: cabnc
    notebook: bnc_context_sweep
    parameters: {data: cabnc, max_words: 500}
  - id: consultations
    notebook: interview_analysis
    parameters: {data: primock57, context: "1,2,4,8,16,32", max_words: 200, max_thesis_words: 40}
  # These settings were fixed before the groups were compared. Without the data, the record is shown.
  - id: dais-c
    notebook: interview_analysis
    title: Interviews with patients
    brief: These are real patients and comparison speakers, so here the groups are compared.
    parameters: {data: dais-c, context: "1,2,4,8,16,32", remove: fillers, min_words: 10,
      max_words: 700, max_thesis_words: 100}
  - id: pieman-shen
    notebook: brain_scores
    title: "Predicting the brain: a hard case"
    parameters: {data: pieman-shen, layers: "0,4,8,12", baselines: word rate, bands: ""}
  - id: black-scrambled
    notebook: brain_scores
    title: "Predicting the brain: stricter controls"
    brief: One listener with a whole cortex is tested against the same story with its sentences, or
      its words, in a random order. We also ask whether the layer adds to phonological features,
      and whether surprisal adds to word rate.
    parameters: {data: black, layers: 8, baselines: "word rate,phonological",
      scramble: "sentences,words"}
  - id: black-long-context
    notebook: brain_context
    title: "Long contexts in the brain: one whole cortex"
    parameters: {data: black}
  - id: alice-long-context
    notebook: brain_context
    title: "Long contexts in the brain: six language regions"
    brief: These 26 listeners give the curve an interval over people.
    parameters: {data: alice}
  - id: story-calibration
    notebook: story_validation
    parameters: {data: sample, n_studies: 70}
  - id: interview-calibration
    notebook: interview_validation
    parameters: {data: primock57, max_words: 40, n_splits: 1000, generator: EleutherAI/pythia-160m}
  - id: word-calibration
    notebook: word_validation
    parameters: {data: provo, n_draws: 1000}
