# For each notebook: its guide, its primer, its sections of Methods, and its part of Findings.
# A headline names a recorded claim. Under a verdict stands the sentence to show if the claim has
# that verdict. `source` is what the source study reports, `agrees` is the verdict that would agree
# with it, and `readme` puts the claim in the README. `page` shows the recorded runs of `full`.
cloze_explorer:
  guide: guides/cloze
  primer: primers/words
  methods: [Words, Cloze and the trigram]
  question: Can you out-guess the model?
  headlines:
    - run: explorer
      claim: players
      supported: Probably not. GPT-2 guesses the next word more often than the average person does.
cloze_cleaning:
  guide: guides/cloze
  primer: primers/words
  methods: [Cloze and the trigram]
  question: Do raw answers clean up into the published norms?
  figure: published.png
  headlines:
    - run: cleaning
      claim: published
      supported: Yes. Cleaned by the thesis's rules, a raw batch of answers gives nearly the same norms
        as its authors published.
cloze_validation:
  guide: guides/cloze
  primer: primers/words
  methods: [Words, Cloze and the trigram]
  question: Does the model guess as people do?
  study: The source is Noriega (2020), with GPT-2 large on 179 vignettes.
  page: model_size.md
  headlines:
    - run: cloze
      claim: agreement
      supported: The words that GPT-2 finds likely are those that people guess.
      source: r = 0.80 (Table 1)
      agrees: supported
      readme: true
    - run: cloze-large
      claim: agreement
      supported: The same holds for GPT-2 large, which the thesis used.
      source: r = 0.80 (Table 1)
    - run: cloze
      claim: full_context
      supported: The model agrees better with people when it reads the whole passage than when it reads
        only the sentence.
      source: 0.07 in r (Table 1)
      agrees: supported
cloze_translation:
  guide: guides/cloze
  primer: primers/words
  methods: [Words, Cloze and the trigram]
  question: Can the model stand in for people?
  study: The source is Noriega (2020).
  figure: translation.png
  headlines:
    - run: translation
      claim: constant
      supported: Only roughly. Adding a constant to the model's probabilities lowers their squared error
        as cloze probabilities.
      source: a guess, not tested
    - run: translation
      claim: typical
      contradicted: But it makes the typical word's error larger.
      source: a guess, not tested
reading_and_n400:
  guide: guides/reading
  primer: primers/words
  methods: [Words, Cloze and the trigram, Reading]
  question: Does the model predict what readers do?
  study: The source is de Varda, Marelli and Amenta (2024), on the same data.
  page: model_size.md
  headlines:
    - run: reading
      claim: n400, model, alone
      supported: The model's surprisal explains a small part of readers' N400, beyond word frequency,
        length and place.
      source: t = −7.01, over words
      agrees: supported
    - run: reading
      claim: n400, model, beyond the others
      undecided: These data cannot tell whether it adds anything to cloze norms and a trigram.
stimulus_list:
  guide: guides/stimuli
  primer: primers/words
  methods: [Words, Stimulus lists]
bnc_context_sweep:
  guide: guides/paper
  primer: primers/context
  methods: [Words]
  question: How much context does speech need?
  study: The source is Noriega (2020), with GPT-2 large on the spoken British National Corpus.
  page: more_speech.md
  figure: perplexity.png
  headlines:
    - run: corpus-whole
      claim: every_step
      supported: Every step of context makes speech easier to predict, from two words up to the whole
        transcript.
      source: the same (Figs. 5 to 8)
      agrees: supported
      readme: true
    - run: corpus-whole
      claim: genre speech
      supported: Conversation is harder to predict than prepared speeches.
      source: harder than formal speech
      agrees: supported
    - run: corpus-whole
      claim: genre court
      supported: Conversation is also harder than court hearings, although the evidence for that is thin.
      source: harder than formal speech
      agrees: supported
    - run: corpus-whole
      claim: speaker_change
      supported: In GUM, a sentence's first word is harder to predict when the speaker has just changed.
    - run: cabnc
      claim: speaker_change
      undecided: In the BNC's own conversations, we could not show that.
interview_analysis:
  guide: guides/interviews
  primer: primers/context
  methods: [Words, Interviews]
  question: How does predictability grow, word by word?
  study: The source is Noriega (2020), with GPT-2 large on interviews with 32 controls and one patient.
  page: more_speech.md
  headlines:
    - run: interviews
      claim: rise
      supported: In interviews, words grow more predictable as the model hears more of the turn.
      source: it rises (Fig. 9)
      agrees: supported
    - run: interviews
      claim: shape
      supported: The growth of predictability with context fits a logarithm better than the straight line
        that the thesis saw.
      source: nearly linear (Fig. 9)
      agrees: contradicted
patients:
  question: Do patients make less use of distant context?
  study: The source is Noriega (2020), which had one patient.
  page: patients.md
  figure: groups.png
  headlines:
    - run: dais-c
      claim: distant
      undecided: We could not show such a difference, in a sample that could have missed a small one.
      source: hoped for, and not tested (Fig. 11)
      readme: true
brain_scores:
  guide: guides/fmri
  primer: primers/brain
  methods: [Words, Brain scores]
  question: Do the model's activations predict the brain?
  study: The source is Caucheteux, Gramfort and King (2022), with GPT-2 on seven stories of Narratives.
  page: more_listeners.md
  headlines:
    - run: black
      claim: shifts
      supported: GPT-2's brain score in a listener's cortex beats its time shifts.
      source: above zero (Fig. 1B)
      agrees: supported
    - run: alice
      claim: word_rate
      supported: In language regions, they add to what word rate predicts.
      source: not tested in this way
      readme: true
    - run: pieman-shen
      claim: word_rate
      undecided: In a noisier set of recordings, we could not show that.
      source: not tested in this way
brain_context:
  guide: guides/fmri
  primer: primers/brain
  methods: [Words, Brain scores]
  question: How much context does the brain use?
  page: more_listeners.md
  figure: context.png
  headlines:
    - run: black-long-context
      claim: context
      supported: In one listener's cortex, a long context adds to what one word of context predicts.
    - run: alice-long-context
      claim: context
      undecided: In the language regions of 26 others, we could not show that.
narratives_design:
  guide: guides/paper
  primer: primers/brain
  methods: [Brain scores]
  question: What did the brain paper have to work with?
  study: The source is Caucheteux, Gramfort and King (2022), on the same recordings.
  figure: quality.png
  headlines:
    - run: narratives
      claim: tsnr
      supported: In its sample, those who understood more also had cleaner scans, which is a rival
        explanation for a part of its result.
      source: not tested
comprehension_correlation:
  guide: guides/fmri
  primer: primers/brain
  methods: [Words, Brain scores]
  question: Is a brain that understands easier to predict?
  study: The source is Caucheteux, Gramfort and King (2022), with GPT-2 on seven stories of Narratives.
  headlines:
    - run: comprehension
      claim: comprehension
      undecided: A small sample that is not the paper's could not show whether listeners who understood
        more are easier to predict.
      source: R = 0.50, in 237 recordings (Fig. 1D)
      agrees: supported
      readme: true
word_validation: {guide: guides/reading, primer: primers/words, methods: [Words, Reading]}
interview_validation: {guide: guides/interviews, primer: primers/context, methods: [Words, Interviews]}
story_validation: {guide: guides/fmri, primer: primers/brain, methods: [Brain scores]}
brain_validation: {guide: guides/fmri, primer: primers/brain, methods: [Brain scores]}
