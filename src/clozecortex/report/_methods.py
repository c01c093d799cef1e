"""methods.md: what a run did, as a paragraph for a paper, and its claims as a table in APA form."""

import math
import platform
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml
from scipy import stats

from clozecortex._io.errors import in_words
from clozecortex.datasets import Dataset
from clozecortex.report._claims import Check, Claim

_REFERENCES = yaml.safe_load(Path(__file__).with_name("references.yml").read_text("utf-8"))
# These may be folders. The paragraph gives the models' own names.
_MODELS = ("model", "generator")
_NOTE_MARKS = "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖ"
# The work that describes each family of models, by a pattern for its names.
_AUTHORS = {
    r"(openai-community/)?gpt2(-medium|-large|-xl)?": "Radford et al., 2019",
    r"(distilbert/)?distilgpt2": "Sanh et al., 2019",
    r"EleutherAI/pythia-.+": "Biderman et al., 2023",
    r"HuggingFaceTB/SmolLM2-.+": "Ben Allal et al., 2025",
}


def methods_text(
    about: Mapping[str, Any],
    dataset: Dataset | None,
    steps: Sequence[str],
    claims: Sequence[Claim],
    checks: Sequence[Check],
) -> tuple[str, str]:
    """The paragraph and its references. `about` is what run.json will hold."""
    versions = in_words([f"{name} {number}" for name, number in about["versions"].items()])
    failed = " and the check ".join(f"“{c.sentence}”" for c in checks if c.passed is False)
    open_ = " or the check ".join(f"“{c.sentence}”" for c in checks if c.passed is None)
    sentences = [
        _data(about, dataset),
        _model(about),
        *steps,
        *(f"{what} numbered {n:,}." for what, n in about.get("excluded", {}).items() if n),
        _tests(claims),
        failed and f"The check {failed} did not hold.",
        open_ and f"The data could not settle the check {open_}.",
        f"The analysis ran in Python {platform.python_version()}, with {versions}.",
    ]
    paragraph = " ".join(filter(None, sentences))
    cited = " ".join([paragraph, *(claim.method for claim in claims)])
    references = [full for mark, full in _REFERENCES.items() if re.search(mark, cited)]
    if dataset and dataset.citation:
        references.append(_escaped(f"The data: {dataset.citation}."))
    listed = "\n\n".join(["## References", *references]) if references else ""
    return f"# Methods\n\n{_escaped(paragraph)}", listed


def for_a_paper(about: Mapping[str, Any], claims: Sequence[Claim], doubts: Sequence[str]) -> str:
    """What methods.md has beside its paragraph: the doubts, the claims and the settings."""
    blocks = []
    if doubts:
        blocks += ["## Doubts about the data", "Settle these, or report them."]
        blocks.append("\n".join(f"- {_escaped(doubt)}" for doubt in doubts))
    if claims:
        blocks += ["## Results", *_table(sorted(claims, key=lambda claim: not claim.primary))]
    given = {name: about["parameters"][name] for name in about.get("shareable", [])}
    if chosen := [f"{name} = {x}" for name, x in given.items() if x != "" and name not in _MODELS]:
        blocks += ["## Settings", _escaped(f"To run this again, set {', '.join(chosen)}.")]
    return "\n\n".join(blocks)


def _data(about: Mapping[str, Any], dataset: Dataset | None) -> str:
    if not dataset:
        return ""
    source = "our own" if dataset.name == "own data" else dataset.title
    made_up = f"THESE DATA ARE NOT REAL: {dataset.simulated}. " if dataset.simulated else ""
    return f"{made_up}The data were {source}: {about['size'].rstrip('.')}. {dataset.note}".strip()


def _model(about: Mapping[str, Any]) -> str:
    if not about.get("model"):
        return ""
    said = [
        f"The language model was {_cited(about['model'], about['revision'])}, run with "
        f"transformers (Wolf et al., 2020) in {about['precision']}, with a window of "
        f"{about['window']:,} tokens."
    ]
    if others := [_cited(name, at) for name, at in about.get("other_models", {}).items()]:
        said.append(f"We also ran {in_words(others)}.")
    settings = about["settings"]
    opening = "started" if settings["bos"] else "did not start"
    said.append(f"Each context {opening} with the beginning-of-text token.")
    if settings["stride"]:
        said.append(f"A full window moved on with a stride of {settings['stride']} tokens.")
    if settings["punctuation"]:
        said.append("A word's probability included its punctuation.")
    if settings["boundary_correction"]:
        said.append("Word probabilities had the correction of Pimentel and Meister (2024).")
    return " ".join(said)


def _cited(name: str, revision: str) -> str:
    authors = [work for pattern, work in _AUTHORS.items() if re.fullmatch(pattern, name)]
    source = authors or ([f"huggingface.co/{name}"] if "/" in name else [])
    return f"{name} ({'; '.join([*source, f'revision {revision[:10]}'])})"


def _tests(claims: Sequence[Claim]) -> str:
    if not claims:
        return ""
    said = ["Intervals are 95%, and tests are two-sided at α = .05."]
    for claim in (claim for claim in claims if claim.primary):
        how = f"by {_how(claim)}" if claim.method else _how(claim)
        tested = f"was tested over {claim.units} {how}".strip()
        outcome = "could not be tested" if claim.verdict == "not testable" else tested
        said.append(f"The primary claim, “{claim.sentence}”, {outcome}.")
    if not all(claim.primary for claim in claims):
        said.append("Exploratory claims are not corrected for their number, unless we say so.")
    return " ".join(said)


def _how(claim: Claim) -> str:
    parts = [claim.method]
    if claim.null:
        parts.append(f"with a null of {claim.null['n']:,} {claim.null['name']}")
    if claim.correction:
        parts.append(f"with Holm's correction for {claim.correction['n']} tests")
    return ", ".join(filter(None, parts))


def _table(claims: Sequence[Claim]) -> list[str]:
    tested = [claim for claim in claims if claim.verdict != "not testable"]
    letters = dict(zip(dict.fromkeys(filter(None, map(_how, tested))), _NOTE_MARKS, strict=False))
    rows = [["Claim", "Estimate", "95% CI", "Test", "*p*", "*N*", "Verdict"], ["---"] * 7]
    for claim in claims:
        kind = " (primary)" if claim.primary else ""
        letter = letters.get(_how(claim)) if claim in tested else None
        sentence = _escaped(claim.sentence) + kind + (f" {letter}" if letter else "")
        numbers = _numbers(claim) if claim in tested else ["—"] * 4
        rows.append([sentence, *numbers, _escaped(claim.units), claim.verdict])
    notes = [
        "*Note.* CI = confidence interval. Where no *p* is given, the interval decides. An "
        "undecided claim is a null result, and does not show that there is no effect.",
        *(f"{letter} {_escaped(how[0].upper() + how[1:])}." for how, letter in letters.items()),
    ]
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return ["**Table 1**", "*Claims and Their Tests*", table, " ".join(notes)]


def _numbers(claim: Claim) -> list[str]:
    """The estimate, its interval, its test and p."""

    def text(value: float) -> str:
        return _bounded(claim.text(value)) if claim.unit == "r" else claim.text(value)

    value = f"{text(claim.value)} {_escaped(claim.unit)}".strip().replace(" %", "%")
    value = f"*r* = {text(claim.value)}" if claim.unit == "r" else value
    interval = "—" if math.isnan(claim.low) else f"[{text(claim.low)}, {text(claim.high)}]"
    test, p = f"against {claim.than:g}" if claim.than else "—", claim.p
    if claim.null:
        test, p = f"null [{text(claim.null['low'])}, {text(claim.null['high'])}]", claim.null["p"]
    elif claim.df and not math.isnan(claim.df):
        error = (claim.high - claim.low) / 2 / stats.t.ppf(0.975, claim.df)
        t = (claim.value - claim.than) / error
        against = f", against {claim.than:g}" if claim.than else ""
        test = f"*t*({round(claim.df, 1):g}) = {t:.2f}{against}".replace("-", "−")
        p = 2 * stats.t.sf(abs(t), claim.df)
    return [value, interval, test, _p_text(claim.correction["p"] if claim.correction else p)]


def _p_text(p: float) -> str:
    if math.isnan(p):
        return "—"
    # Rounding must not carry it across 0.05.
    return "< .001" if p < 0.001 else "< .05" if 0.0495 <= p < 0.05 else _bounded(f"{p:.3f}")


def _bounded(number: str) -> str:
    """APA leaves the zero off a number that cannot exceed 1."""
    return re.sub(r"^(−?)0\.", r"\1.", number)


def _escaped(text: str) -> str:
    """As little as keeps it text, since this file is also read as it is."""
    return re.sub(r"[\\`*\[\]<|$~]|\b_|_\b|&(?=\w+;)", r"\\\g<0>", " ".join(text.split()))
