"""The answers to a cloze task. _answers.py is the way in."""
