# Model-written texts and simulated people. Needs no download but the model.
at_once: 2
runs:
  - id: explorer
    notebook: cloze_explorer
    parameters: {data: sample}
  - id: cleaning
    notebook: cloze_cleaning
    parameters: {data: sample}
  - id: cloze
    notebook: cloze_validation
    parameters: {data: sample}
  - id: translation
    notebook: cloze_translation
    parameters: {data: sample}
  - id: reading
    notebook: reading_and_n400
    parameters: {data: sample}
  - id: stimuli
    notebook: stimulus_list
    parameters: {data: sample}
  - id: corpus
    notebook: bnc_context_sweep
    parameters: {data: sample, max_words: 200}
  - id: interviews
    notebook: interview_analysis
    parameters: {data: sample-spliced, max_words: 50}
  - id: brain
    notebook: brain_scores
    parameters: {data: sample, n_shifts: 3, baselines: word rate, bands: ""}
  - id: comprehension
    notebook: comprehension_correlation
    parameters: {data: sample}
  - id: brain-context
    notebook: brain_context
    parameters: {data: sample, context: "1,2,4,8,full", n_shifts: 3}
  - id: validation
    notebook: brain_validation
    parameters: {data: sample}
