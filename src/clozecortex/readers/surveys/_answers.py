"""Reading cloze responses: long tables here, and wide exports by way of their prompts."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from clozecortex._io.doubts import Shareable, doubt
from clozecortex._io.errors import InputError, listed
from clozecortex.readers._account import accounted
from clozecortex.readers._checks import check_words
from clozecortex.readers._numbers import numbers
from clozecortex.readers._source import Source
from clozecortex.readers._tables import require_filled
from clozecortex.readers.surveys._exports import read_export
from clozecortex.readers.surveys._prompts import Answers, read_items, responses_to_prompts
from clozecortex.readers.surveys._repeats import repeated_rows
from clozecortex.readers.surveys._trials import read_trials
from clozecortex.text import KEY, bare, split_words

# Nobody's usual response takes this many seconds, or this few milliseconds.
_SECONDS_OR_MS = 50
_MOST_MISFITS = 0.1
_MOST_PHRASES = 0.25


def read_answers(
    file: str | Path | Source,
    items: str | Path | None = None,
    columns: Mapping[str, str] | None = None,
    words_wanted: bool = True,
) -> Answers:
    """words_wanted: False if the caller knows which word followed each prompt."""
    source = file if isinstance(file, Source) else Source(Path(file).expanduser())
    targets = read_items(Path(items).expanduser()) if items else None
    with accounted(source.account) as account:
        export = None if source.is_ibex else read_export(source, targets)
        table = read_trials(source, columns) if export is None else export
        repeated, note = repeated_rows(table)
        if note:
            account.doubt("{counts}", counts=Shareable(note.strip()))
        if export is None:
            found = _from_long_table(table[~repeated], targets, source)
        else:
            rows = export[~repeated].drop(columns="submission").assign(count=1)
            found = responses_to_prompts(rows, targets, account)
        if words_wanted and "modal" in found.words and not found.sentence_final:
            account.doubt(
                "it does not say which word followed {n} of its prompts, so the most frequent "
                "answer stands in. To score the true words, give `items`.",
                n=found.words["modal"].sum(),
            )
        given = found.rows["response"][found.rows["response"] != ""]
        if (n_long := given.str.contains(" ").sum()) > _MOST_PHRASES * len(given):
            account.doubt(
                "{n} of its {n_all} answers have several words, and none of those can match a "
                "target. If a column has each answer's first word, name that with the parameter "
                "columns, as in response=YOUR_HEADER.",
                n=n_long,
                n_all=len(given),
            )
        check_words([(word, 0) for word in found.words["word"]], account)
    return found._replace(note=found.note + note)


def _from_long_table(table: pd.DataFrame, targets: pd.DataFrame | None, source: Source) -> Answers:
    path = source.path
    if (table["response"] == "").all():
        raise InputError(f"{path} has an empty response in every row. Check the export.")
    rows = _typed(table, path)
    if "position" not in table and "text" in table:
        require_filled(table, ["text"], path)
        item = table["text"] + "\n" + table.get("word", "")
        rows = rows.assign(item=item, prompt=table["text"], word=table.get("word", ""))
        return responses_to_prompts(rows, targets, source.account)
    if missing := [name for name in (*KEY, "word") if name not in table]:
        raise InputError(
            f"{path} has no column {listed(missing)}, nor one of sentences. Its header reads: "
            f"{listed(table)[:300]}. Rename the column, or map it with the parameter columns, as "
            f"in {missing[0]}=YOUR_HEADER or text=YOUR_HEADER."
        )
    table = table.copy()
    require_filled(table, [*KEY, "word"], path)
    table["position"] = _whole_numbers(table["position"], path)
    words, places = _placed(table, path)
    rows = rows.assign(text_id=table["text_id"], position=places).dropna(subset="position")
    asked = rows[rows["response"] != ""].groupby("text_id")["position"].min()
    final = (asked == words.groupby("text_id")["position"].max()[asked.index]).mean() >= 0.9
    lost = places.isna().sum()
    note = f" {lost} rows are left out, because their passage lacks their word." if lost else ""
    return Answers(words, rows.astype({"position": int}), bool(final), note)


def _typed(table: pd.DataFrame, path: Path) -> pd.DataFrame:
    rows = table.filter(["response", "participant", "first_letter", "list"]).assign(count=1)
    if {"count", "participant"} <= set(table) and numbers(table["count"], path).max() > 1:
        raise InputError(
            f"{path} has both participants and a column that reads as a count of responses. "
            "Rename that column, or remove the participants."
        )
    if "count" not in table and "participant" not in table and "frequency" in table:
        raise InputError(
            f"{path}: frequency may be that of the response or of the word. Set the parameter "
            "columns to count=frequency, or rename it."
        )
    if "count" in table:
        unanswered = (table["response"] == "") & (table["count"] == "")
        rows["count"] = _whole_numbers(table["count"].mask(unanswered, "0"), path)
    if "participant" in table:
        # A row with no person and no response only supplies a word of context.
        require_filled(table[table["response"] != ""], ["participant"], path)
        if "list" in table:  # someone who did two lists gave two data sets
            rows["participant"] += (", list " + table["list"]).where(rows["participant"] != "", "")
    for name in {"trial", "rt"} & set(table):
        rows[name] = numbers(table[name], path)
    if "rt" in rows and rows["rt"].median() > _SECONDS_OR_MS:
        rows["rt"] /= 1000
    return rows


def _whole_numbers(cells: pd.Series, path: Path) -> pd.Series:
    values = numbers(cells, path)
    # "1,200" and "1.200" may be a count with a thousands mark.
    if (bad := ~((values >= 0) & (values % 1 == 0)) | cells.str.fullmatch(r"\d+[.,]\d{3}")).any():
        raise InputError(
            f"{path}, line {bad.idxmax()}: {cells.name} is '{cells[bad.idxmax()]}'. "
            "Give a whole number, 0 or more, in plain digits."
        )
    return values.astype(int)


def _placed(table: pd.DataFrame, path: Path) -> tuple[pd.DataFrame, pd.Series]:
    """Every text's words, and each row's position among them: NaN if its word is not there."""
    table = table.assign(spelling=table["word"].map(bare))
    texts, places, n_asked, misfits = [], [], 0, []
    for text_id, rows in table.groupby("text_id", sort=False):
        asked = rows.drop_duplicates(["position", "spelling"]).sort_values(
            "position", kind="stable"
        )
        if passage := max(rows.get("text", []), key=len, default=""):
            words = split_words(passage)
            found = _aligned(asked, list(map(bare, words)))
        else:
            words, found = _listed(
                asked, min(table["position"].min(), 1), f"{path}, text '{text_id}'"
            )
        keys = list(zip(rows["position"], rows["spelling"], strict=True))
        places.append(pd.Series([found.get(key) for key in keys], rows.index, dtype=float))
        misfits += [
            f"'{word}' (text {text_id}, word {n})"
            for n, word in dict.fromkeys(keys)
            if (n, word) not in found
        ]
        n_asked += len(asked)
        texts.append(
            pd.DataFrame({"text_id": text_id, "position": range(len(words)), "word": words})
        )
    if len(misfits) > _MOST_MISFITS * n_asked:
        raise InputError(
            f"{path.name}: the passages do not have {listed(misfits, 5)} near those places. Give "
            "each whole passage, and number its words from 0 or 1."
        )
    if misfits:
        doubt(
            "the passages do not have {n} of the words near their places, so the responses to "
            "those are left out: {words}",
            file=path.name,
            n=len(misfits),
            words=listed(misfits, 5),
        )
    return pd.concat(texts, ignore_index=True), pd.concat(places)


def _aligned(asked: pd.DataFrame, words: list[str]) -> dict[tuple[int, str], int]:
    """Follow the words and not their numbers, which slip by one partway through some passages."""
    pairs = list(zip(asked["position"], asked["spelling"], strict=True))

    def fits(number: int, word: str, shift: int) -> bool:
        return 0 <= number - shift < len(words) and words[number - shift] == word

    shift = max((0, 1), key=lambda first: sum(fits(n, word, first) for n, word in pairs[:4]))
    found, last = {}, -1
    for number, word in pairs:
        near = (shift + step for step in (0, 1, -1))
        fitting = next((s for s in near if number - s > last and fits(number, word, s)), None)
        if fitting is not None:
            shift = fitting
            last = found[number, word] = number - shift
    return found


def _listed(
    asked: pd.DataFrame, first: int, where: str
) -> tuple[list[str], dict[tuple[int, str], int]]:
    """The words of a text that is known only from its rows."""
    if (clash := asked["position"].duplicated()).any():
        raise InputError(
            f"{where}, line {clash.idxmax()}: the word '{asked['word'][clash.idxmax()]}' differs "
            "from an earlier row's at the same position. Correct one of them."
        )
    for expected, number in enumerate(asked["position"], first):
        if number != expected:
            raise InputError(
                f"{where}: no row has word {expected}, which the model needs as context. Add a row "
                "for it with an empty response, or a 'text' column with the whole passage."
            )
    pairs = zip(asked["position"], asked["spelling"], strict=True)
    return asked["word"].tolist(), {pair: place for place, pair in enumerate(pairs)}
