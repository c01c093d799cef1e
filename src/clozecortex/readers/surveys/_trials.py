"""Long tables, with a row a trial or an answer: a lab's own, jsPsych's and PCIbex's."""

import json
import re
from collections.abc import Mapping
from functools import cache

import pandas as pd

from clozecortex._io.doubts import Shareable
from clozecortex._io.errors import InputError, listed
from clozecortex.readers._account import Account
from clozecortex.readers._checks import follows_answers
from clozecortex.readers._columns import (
    FRAME,
    ITEM,
    PARTICIPANT,
    SENTENCE,
    TARGET,
    column_name,
    header_words,
)
from clozecortex.readers._numbers import is_missing
from clozecortex.readers._source import Source
from clozecortex.readers._tables import account_for_columns, one_spelling, read_table
from clozecortex.readers.surveys._wording import key_of, without_tags

COLUMNS = {
    "text_id": ITEM,
    "position": ("word (no|nr|num|number|position|pos|index)",),
    "word": (*TARGET, "expected( word)?"),
    "response": (
        "answer",
        "guess",
        "completion",
        "responses",
        "resp",
        "continuation",
        "textbox text",
    ),
    "count": ("response count", "n", "freq"),
    "text": ("passage", "sentence", *FRAME, *SENTENCE),
    "participant": (*PARTICIPANT, "run id"),
    "list": ("list id",),
    "trial": ("trial (number|index)",),
    "rt": ("(response|reaction) time", "rt m?s"),
    "first_letter": ("first key",),
}
_LEAD_IN = ("context", "lead_in", "preamble", "discourse", "context_sentence", "passage")
_COUNTING = {"count", "counts", "n", "num", "number", "no", "nr", "tally", "votes", "times"}
_COUNTED = {"of", "response", "responses", "resp", "answer", "answers", "people", "participants"}
_COUNTED |= {"subjects", "respondents", "given", "produced", "freq", "frequency"}
_TYPED = re.compile(r"survey-text|survey-html-form|cloze|survey$|text-(?:input|entry|response)")
# The published norms of Provo have this in the place of an apostrophe, as in "doesnÕt".
_PROVO_APOSTROPHE = "(?<=[a-zI])Õ"
# How R, pandas, databases and spreadsheets write an empty cell.
_NO_ANSWER = ["NA", "<NA>", "NaN", "#N/A", "NULL"]


def read_trials(source: Source, columns: Mapping[str, str] | None) -> pd.DataFrame:
    """The table as text, under our names for its columns."""
    account = source.account
    rename = {"response": "Value", **(columns or {})} if source.is_ibex else columns
    table = read_table(source, COLUMNS, ["response"], rename)
    for name in table.columns.intersection(["text_id", "participant", "list"]):
        table[name] = one_spelling(table[name], account.name)
    for name in table.columns.intersection(["text", "word", "response"]):
        table[name] = table[name].str.replace(_PROVO_APOSTROPHE, "’", regex=True)
    n_rows = len(table)
    if "trial_type" in table and table["trial_type"].str.contains("-").any():
        table = _jspsych(table, account)
    table = _typed_answers(table, source)
    if "text" in table and "position" not in table:
        # Rows for the experiment's other screens.
        table = table[
            ~is_missing(table["text"]) | ((table["response"] != "") & (not source.is_ibex))
        ]
    account.count("rows", ["answers"] * len(table) + ["unused"] * (n_rows - len(table)))
    table = _without_cleaned_answers(table, account)
    used = set(COLUMNS) - ({"word"} - set(table))
    if "text" in table and "position" not in table and "text" not in (columns or {}):
        table, lead_in = _with_lead_in(table, account)
        used |= lead_in
    if "count" not in table and "participant" not in table and (name := _tally(table, account)):
        table, used = table.rename(columns={name: "count"}), used | {name}
    account_for_columns(source, used)
    blank = table["response"].isin(_NO_ANSWER) & (table["response"] != table.get("word"))
    if blank.any():
        marks = Shareable(
            listed(mark for mark in _NO_ANSWER if mark in set(table["response"][blank]))
        )
        account.doubt("{marks} is read as no answer.", table.index[blank], marks=marks)
    return table.assign(response=table["response"].mask(blank, ""))


def _typed_answers(table: pd.DataFrame, source: Source) -> pd.DataFrame:
    """PCIbex and Gorilla log every event, and only some are what was typed into a text box."""
    marks = {"zone_type": "text_(?:entry|area)", "component_name": "(?i)text (?:entry|area)"}
    if source.is_ibex:
        marks = {"parameter": "^Final$"}
    elif "participant_private_id" in map(column_name, source.account.parts):
        marks["response_type"] = "^response$"
    for name in table.columns.intersection(list(marks)):
        table = table[table[name].str.contains(marks[name])]
    if table.empty:
        raise InputError(
            f"{source.path} has no answer from a text box. In PCIbex, log it with "
            '.log("final"). In Gorilla, download the data of the task, in long form.'
        )
    return table


def _without_cleaned_answers(table: pd.DataFrame, account: Account) -> pd.DataFrame:
    """A target that follows the answer would make an item of each answer, with a cloze of 1."""
    if "text" not in table or "position" in table:
        return table
    keys = {
        name: table[name].map(cache(key_of)) for name in table.filter(["text", "word", "response"])
    }
    answers = keys["response"]
    if "word" in keys and follows_answers(keys["text"], keys["word"].str[-1], answers):
        account.doubt(
            "the column of targets changes with each person's answer, so it is taken for their "
            "cleaned answer, and is unused. To count the cleaned answers, name that column with "
            "the parameter columns, as in response=word."
        )
        return table.drop(columns="word")
    if follows_answers(keys["text"].str[:-1], keys["text"].str[-1], answers):
        raise InputError(
            f"{account.name}: each sentence ends in the answer that was given to it. Name the "
            "column of prompts with the parameter columns, as in text=YOUR_HEADER."
        )
    return table


def _jspsych(table: pd.DataFrame, account: Account) -> pd.DataFrame:
    account.format = "jsPsych data"
    table = table[table["trial_type"].map(_TYPED.search).notna()]
    if "text" in table:
        table = table[~is_missing(table["text"])]  # questions about the person
    if table.empty:
        raise InputError(
            f"{account.name} has no trial with a text box and a sentence. Save each trial's "
            "sentence in its data, and name that column with the parameter columns, as in "
            "text=YOUR_HEADER."
        )
    answers = []
    for line, cell in table["response"].items():
        try:
            given = json.loads(cell) if cell[:1] in ("{", "[") or cell == "null" else [cell]
            (answer,) = (given.values() if isinstance(given, dict) else given) if given else [""]
        except (ValueError, RecursionError) as error:
            raise InputError(
                f"{account.name}, line {line}: the response is not one answer in JSON. Give each "
                "text box a row of its own."
            ) from error
        answers.append(str(answer or "").strip())
    return table.assign(response=pd.Series(answers, table.index, dtype=str))


def _with_lead_in(table: pd.DataFrame, account: Account) -> tuple[pd.DataFrame, set[str]]:
    """People read a lead-in and then the sentence, so the model must read both."""
    if account.parts.get("Passage", account.parts.get("passage")) == "text" and "sentence" in table:
        table = table.rename(columns={"text": "passage", "sentence": "text"})
    for name in table.columns.intersection(_LEAD_IN):
        lead = table[name].mask(is_missing(table[name]), "").map(without_tags)
        # One word is the name of a condition.
        if not (lead[lead != ""].str.count(r"\S+") >= 3).mean() > 0.5:
            continue
        pairs = pd.DataFrame({"lead": lead, "text": table["text"]}).drop_duplicates()
        inside = [" ".join(key_of(a)) in " ".join(key_of(b)) for a, b in pairs.to_numpy() if a]
        around = [" ".join(key_of(b)) in " ".join(key_of(a)) for a, b in pairs.to_numpy() if a]
        if all(inside) or all(around):
            # The context is the sentence up to its target, or has the sentence at its end.
            if all(around) or "word" not in table:
                table = table.assign(text=lead.where(lead != "", table["text"]))
            return table, {name}
        account.doubt(
            "the column {name} was put before each sentence, as its context. If people did not "
            "see it, name the sentence's column with the parameter columns, as in text=sentence.",
            name=name,
        )
        return table.assign(text=(lead + " " + table["text"]).str.strip()), {name}
    return table, set()


def _tally(table: pd.DataFrame, account: Account) -> str:
    """The column that counts each answer, in a table that lists each answer once."""
    question = [name for name in ("text_id", "position", "text", "word") if name in table]
    given = table[table["response"] != ""]
    if not question or given.duplicated([*question, "response"]).any():
        return ""
    items = given.groupby(question, sort=False)
    varying = [
        name
        for name in table
        if name not in COLUMNS and name != "frequency" and (items[name].nunique() > 1).any()
        if given[name].str.fullmatch(r"[\d.,]+ ?%?").all()
    ]
    for name in table.columns.difference(list(COLUMNS)):
        words = set(header_words(name))
        counts = words & _COUNTING or ({"freq", "frequency"} & words and len(words) > 1)
        # Beside each answer may also stand the number of all answers, which does not vary.
        fits = name in varying or (not varying and given[name].nunique() == 1)
        if counts and words <= _COUNTING | _COUNTED and fits:
            return str(name)
    if varying and "frequency" not in table and len(given) >= 2 * len(items):
        raise InputError(
            f"{account.name} lists each answer once, and its column {listed(varying)} is unused. "
            f"If that counts people, set the parameter columns to count={varying[0]}. If it names "
            f"them, set it to participant={varying[0]}. Shares must be turned into counts."
        )
    return ""
