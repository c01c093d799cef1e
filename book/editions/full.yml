# What is too slow for open. So far: the cloze chapters on GPT-2 large, the thesis's own model.
# The ids differ from those of open, since the Findings page shows both records.
runs:
  - id: explorer-large
    notebook: cloze_explorer
    parameters: {data: provo, model: gpt2-large}
  - id: cloze-large
    notebook: cloze_validation
    parameters: {data: provo, model: gpt2-large, trigram_data: brown}
  - id: translation-large
    notebook: cloze_translation
    parameters: {data: provo, model: gpt2-large}
