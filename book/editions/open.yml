# Real public data, and simulations that check the methods. To keep the build short, many runs have
# fewer words, contexts, layers or baselines than their notebooks have by default.
# The book takes its order from _toc.yml. Here the short runs come last, which keeps both cores busy.
at_once: 2
runs:
  - id: explorer
    notebook: cloze_explorer
    parameters: {data: provo, context: "1,3,8,full"}
  - id: stimuli
    notebook: stimulus_list
    title: Checking a stimulus list
    parameters: {data: sample}
  - id: interviews
    notebook: interview_analysis
    parameters: {data: primock57, max_words: 15, max_thesis_words: 10}
  - id: spliced-groups
    notebook: interview_analysis
    title: The group test, on spliced speech
    brief: The consultations have no groups. Here half of the speakers have other people's words cut
      into their speech, so that the test of groups has something to find.
    parameters: {data: primock57-spliced, max_words: 15, max_thesis_words: 10}
  - id: interview-validation
    notebook: interview_validation
    parameters: {data: primock57, max_words: 15, disorders: spliced}
  - id: black
    notebook: brain_scores
    title: "Predicting the brain: one whole cortex"
    parameters: {data: black, baselines: "word rate,layer 0", bands: ""}
  - id: pieman
    notebook: brain_scores
    title: "Predicting the brain: many listeners"
    brief: With 36 listeners to one story, scores have intervals over people, and the listeners can
      be checked against each other. The nodes have no known place, so there is no map.
    parameters: {data: pieman, baselines: word rate, bands: ""}
  - id: alice
    notebook: brain_scores
    title: "Predicting the brain: six language regions"
    brief: These 26 listeners were measured only in six regions that serve language, which follow
      word rate closely. That makes word rate a hard baseline to add to.
    parameters: {data: alice, bands: "surprisal,layer 0,untrained"}
  - id: simulated-cortex
    notebook: brain_scores
    title: "Predicting the brain: a simulated Narratives"
    brief: Simulated listeners hear one of the brain paper's own stories. This shows how the analysis
      would look on its design, with a whole cortex for each of many people.
      To save time, its claims are not tested against time shifts.
    parameters: {data: simulated-narratives, stories: piemanpni, layers: "0,4,8,12",
      n_shifts: 1, baselines: word rate, bands: ""}
  - id: narratives
    notebook: narratives_design
    parameters: {data: narratives}
  - id: comprehension
    notebook: comprehension_correlation
    parameters: {data: alice}
  - id: planted-effect
    notebook: comprehension_correlation
    title: The same test on a simulated Narratives
    brief: Alice has one story and six regions. Simulated listeners to the paper's seven stories,
      with a link planted, let us draw its other figures.
    parameters: {data: simulated-narratives, layers: 8}
  - id: validation
    notebook: brain_validation
    parameters: {data: simulated-narratives, n_draws: 1000}
  - id: corpus
    notebook: bnc_context_sweep
    parameters: {data: gum, max_words: 50}
  - id: cloze
    notebook: cloze_validation
    parameters: {data: provo, trigram_data: brown}
  - id: black-context
    notebook: brain_context
    title: "Context in the brain: one whole cortex"
    parameters: {data: black, context: "1,4,full"}
  - id: alice-context
    notebook: brain_context
    title: "Context in the brain: six language regions"
    brief: These 26 listeners also took a quiz, so we can ask whether a link with comprehension
      needs context.
    parameters: {data: alice, context: "1,4,full"}
  - id: reading
    notebook: reading_and_n400
    parameters: {data: ucl, trigram_data: brown}
  - id: translation
    notebook: cloze_translation
    parameters: {data: provo}
  - id: cleaning
    notebook: cloze_cleaning
    parameters: {data: peelle}
