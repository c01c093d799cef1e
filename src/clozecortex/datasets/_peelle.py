"""The published norms and spelling corrections that go with Peelle and colleagues' raw batch."""

import pandas as pd

from clozecortex.cloze import DECISIONS, Responses, answer_of
from clozecortex.datasets._fetch import fetch_dataset
from clozecortex.readers import key_of, numbers, read_table


def peelle_published(responses: Responses) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Load the norms and corrections that Peelle et al. (2020) published.

    Parameters
    ----------
    responses : Responses
        From ``load_cloze("peelle", ...)``. Only their sentences are returned.

    Returns
    -------
    norms : DataFrame
        text_id, position, published_word, published_constraint and published_entropy_bits.
    decisions : DataFrame
        The authors' corrections, in the form that `cloze.clean_responses` takes.
    """
    files = fetch_dataset("peelle")
    path = files["peelle/output.tsv"]
    table = read_table(path, {}, ["question"])
    ours = {
        key_of(" ".join(text["word"].iloc[:-1])): (text_id, len(text) - 1)
        for text_id, text in responses.words.groupby("text_id")
    }
    norms = pd.DataFrame(
        {
            "questionnumber": [f"Question {number + 1}" for number in range(len(table))],
            "place": [ours.get(key_of(question)) for question in table["question"]],
            "published_word": table["answer_1"],
            "published_constraint": numbers(table["highest_response_percent"], path),
            "published_entropy_bits": numbers(table["response_entropy"], path),
        }
    ).dropna(subset="place")
    norms[["text_id", "position"]] = pd.DataFrame(norms.pop("place").tolist(), norms.index)
    changes = read_table(files["peelle/replacements.csv"], {}, ["toreplace"]).merge(norms)
    decisions = changes.assign(
        position=changes["position"].astype(str),
        response=changes["toreplace"].map(answer_of),
        correction=changes["replacewith"],
        drop="",
    )
    # One of their corrections is for an answer that this batch does not have.
    given = responses.answers().astype({"position": str}).rename(columns={"answer": "response"})
    decisions = decisions.merge(given[DECISIONS[:3]])[DECISIONS]
    return norms.drop(columns="questionnumber"), decisions.drop_duplicates(
        DECISIONS[:3], keep="last"
    )
