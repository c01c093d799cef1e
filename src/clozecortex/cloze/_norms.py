"""From responses to a probability, entropy and constraint for each word."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from clozecortex._io.errors import InputError, suggest
from clozecortex.text import KEY, bare, core_span, is_word


@dataclass(frozen=True)
class Responses:
    """The answers of a cloze task, as `read_responses` returns them.

    Attributes
    ----------
    words : DataFrame
        Every word of every text: text_id, position and word. Where a column modal is True, the file
        named no target, and the most frequent answer stands in.
    rows : DataFrame
        The responses: text_id, position, response and count. Raw data also has participant, and
        perhaps void (a preview or a rejected assignment), list, trial, rt (in seconds) and
        first_letter.
    sentence_final : bool
        Whether only the last word of each text was asked for.
    note : str
        What the reader had to leave out.
    """

    words: pd.DataFrame = field(repr=False)
    rows: pd.DataFrame = field(repr=False)
    sentence_final: bool = False
    note: str = ""

    def answers(self) -> pd.DataFrame:
        """The count of each distinct answer to each word, the most frequent first.

        Case and surrounding punctuation are ignored, and a response with no word in it is none.
        """
        rows = self.rows[~self.rows["void"]] if "void" in self.rows else self.rows
        given = rows[rows["response"].map(is_word).astype(bool) & (rows["count"] > 0)]
        counted = given.assign(answer=given["response"].map(answer_of)).groupby([*KEY, "answer"])
        return (
            counted["count"]
            .sum()
            .reset_index()
            .sort_values("count", ascending=False, kind="stable")
        )

    def describe(self) -> str:
        """Say in a sentence how many words, passages and answers there are."""
        counts = self.answers().groupby(KEY)["count"].sum()
        n_modal = self.words["modal"].sum() if "modal" in self.words else 0
        return (
            f"{len(counts):,} words in {self.words['text_id'].nunique()} passages, "
            f"{'sentence-final' if self.sentence_final else 'word by word'}, with "
            f"{counts.mean():.0f} answers a word before any cleaning here."
            + (
                f" For {n_modal}, no true word is given, and the most frequent answer stands in."
                if n_modal
                else ""
            )
            + self.note
        )

    def with_design(self, design: str) -> "Responses":
        """Set the design of the task.

        Parameters
        ----------
        design : {"auto", "word-by-word", "sentence-final"}
            With "auto", it stays as the prompts showed it.

        Returns
        -------
        Responses
            A changed copy.
        """
        designs = {"auto": self.sentence_final, "word-by-word": False, "sentence-final": True}
        if design not in designs:
            raise InputError(f"There is no design '{design}'. {suggest(design, designs)}")
        return replace(self, sentence_final=designs[design])

    def with_modal_words(self) -> "Responses":
        """The same, with the most frequent answer in the place of each word that has no target."""
        if "modal" not in self.words:
            return self
        best = self.answers().drop_duplicates(KEY).set_index(KEY)["answer"]
        words = self.words.copy()
        for row in words[words["modal"]].itertuples():
            answer = best.get((row.text_id, row.position), "nothing")
            words.loc[row.Index, "word"] = answer + row.word[core_span(row.word)[1] :]
        return replace(self, words=words)

    def norms(self) -> pd.DataFrame:
        """Norms for every word; NaN where nobody answered."""
        answers = self.answers().merge(self.words[[*KEY, "word"]], on=KEY)
        share = answers["count"] / answers.groupby(KEY)["count"].transform("sum")
        norms = (
            answers.assign(
                share=share,
                right=share * (answers["answer"] == answers["word"].map(answer_of)),
                bits=share * np.log2(1 / share),
            )
            .groupby(KEY, as_index=False)
            .agg(
                n_responses=("count", "sum"),
                probability=("right", "sum"),
                entropy_bits=("bits", "sum"),
                constraint=("share", "max"),
            )
        )
        table = self.words.merge(norms, on=KEY, how="left")
        return table.assign(n_responses=table["n_responses"].fillna(0).astype(int))

    def counted(self) -> pd.DataFrame:
        """A long table that `read_cloze` reads back, with a row for each unasked word too."""
        answers = self.answers().rename(columns={"answer": "response"})
        table = self.words.merge(answers, on=KEY, how="left")
        return table.assign(
            response=table["response"].fillna(""), count=table["count"].fillna(0).astype(int)
        )


def answer_of(response: str) -> str:
    return " ".join(bare(response).split()) if response else ""


def smoothed_surprisal(probability: pd.Series, n_responses: pd.Series) -> pd.Series:
    """Compute −log₂((right + ½) / (n + 1)), which is finite even if nobody guessed the word.

    Parameters
    ----------
    probability : Series
        Each word's cloze probability.
    n_responses : Series
        The number of answers to each word.

    Returns
    -------
    Series
        Surprisal, in bits.
    """
    return -np.log2((probability * n_responses + 0.5) / (n_responses + 1))


def is_right(answers: pd.Series, words: pd.Series) -> pd.Series:
    """Tell whether each answer is its word, whatever their case and surrounding punctuation.

    Parameters
    ----------
    answers, words : Series of str
        The guesses, and the true words.

    Returns
    -------
    Series of bool
        True for a right answer.
    """
    return answers.map(answer_of) == words.map(answer_of)
