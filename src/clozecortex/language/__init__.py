"""Language models: word scores, activations, and a trigram to compare them with."""

from clozecortex.language._contexts import parse_contexts, rising_contexts
from clozecortex.language._guesses import sample_guesses, top_guesses
from clozecortex.language._library import read_library, write_library
from clozecortex.language._model import LanguageModel, load_model, untrained
from clozecortex.language._scores import score_words
from clozecortex.language._trigram import score_trigram, train_trigram

__all__ = [
    "LanguageModel",
    "load_model",
    "parse_contexts",
    "read_library",
    "rising_contexts",
    "sample_guesses",
    "score_trigram",
    "score_words",
    "top_guesses",
    "train_trigram",
    "untrained",
    "write_library",
]
