"""methods.md: what a run did, as a paragraph for a paper, and its claims as a table in APA form."""

import math
import platform
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml
from scipy import stats

from clozecortex.datasets import Dataset
from clozecortex.report._claims import Check, Claim

_REFERENCES = yaml.safe_load(Path(__file__).with_name("references.yml").read_text("utf-8"))
# These may be folders. The paragraph gives the models' own names.
_MODELS = ("model", "generator")
_NOTE_MARKS = "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖ"
_GPT2 = re.compile(r"(openai-community/)?gpt2(-medium|-large|-xl)?")


def methods_markdown(
    about: Mapping[str, Any],
    dataset: Dataset | None,
    steps: Sequence[str],
    settings: Mapping[str, object],
    claims: Sequence[Claim],
    checks: Sequence[Check],
    doubts: Sequence[str],
) -> str:
    """`about` is what run.json will hold, and `steps` are the notebook's own sentences."""
    claims = sorted(claims, key=lambda claim: not claim.primary)
    chosen = ", ".join(
        f"{name} = {value}" for name, value in settings.items() if name not in _MODELS
    )
    versions = ", ".join(f"{name} {number}" for name, number in about["versions"].items())
    failed = "; ".join(f"“{check.sentence}”" for check in checks if check.passed is False)
    open_ = "; ".join(f"“{check.sentence}”" for check in checks if check.passed is None)
    sentences = [
        _data(about, dataset),
        _model(about),
        *steps,
        *(f"{what}: {n:,}." for what, n in about.get("excluded", {}).items()),
        _tests(claims),
        failed and f"These checks did not hold: {failed}.",
        open_ and f"The data could not settle these checks: {open_}.",
        chosen and f"The settings were {chosen}.",
        f"The analysis ran in Python {platform.python_version()}, with {versions}.",
    ]
    paragraph = " ".join(filter(None, sentences))
    blocks = ["# Methods", _escaped(paragraph)]
    if doubts:
        blocks += ["## Doubts about the data", "Settle these, or report them."]
        blocks.append("\n".join(f"- {_escaped(doubt)}" for doubt in doubts))
    blocks += ["## Results", *_table(claims)] if claims else []
    cited = " ".join([paragraph, *(claim.method for claim in claims)])
    references = [full for mark, full in _REFERENCES.items() if re.search(mark, cited)]
    if dataset and dataset.citation:
        references.append(_escaped(f"The data: {dataset.citation}."))
    return "\n\n".join(blocks + ["## References", *references] * bool(references)) + "\n"


def _data(about: Mapping[str, Any], dataset: Dataset | None) -> str:
    if not dataset:
        return ""
    source = "our own" if dataset.name == "own data" else dataset.title
    made_up = f"THESE DATA ARE NOT REAL: {dataset.simulated}. " * bool(dataset.simulated)
    return f"{made_up}The data were {source}: {about['size'].rstrip('.')}. {dataset.note}".strip()


def _model(about: Mapping[str, Any]) -> str:
    if not about.get("model"):
        return ""
    source = "Radford et al., 2019; " * bool(_GPT2.fullmatch(about["model"]))
    others = about.get("other_models", {})
    rivals = ", ".join(f"{name} (revision {revision[:10]})" for name, revision in others.items())
    return (
        f"The language model was {about['model']} ({source}revision {about['revision'][:10]}), run "
        f"with transformers (Wolf et al., 2020) in {about['precision']}, with a window of "
        f"{about['window']:,} tokens." + f" We also ran {rivals}." * bool(rivals)
    )


def _tests(claims: Sequence[Claim]) -> str:
    if not claims:
        return ""
    said = ["Intervals are 95%, and tests are two-sided at α = .05."]
    if (first := claims[0]).primary and first.verdict == "not testable":
        said.append(f"The primary claim, “{first.sentence}”, could not be tested.")
    elif first.primary:
        how = f" (method: {_how(first)})" * bool(_how(first))
        said.append(
            f"The primary claim, “{first.sentence}”, was tested over {first.n:,} {first.over}{how}."
        )
    if others := [claim for claim in claims if not claim.primary]:
        said.append(
            f"Table 1 gives {len(others)} exploratory claim{'s' * (len(others) > 1)}, with no "
            "correction for their number unless a note says so."
        )
    return " ".join(said)


def _how(claim: Claim) -> str:
    parts = [claim.method]
    if claim.null:
        parts.append(f"tested against {claim.null['n']:,} {claim.null['name']}")
    if claim.correction:
        parts.append(f"with Holm's correction for {claim.correction['n']} tests")
    return ", ".join(filter(None, parts))


def _table(claims: Sequence[Claim]) -> list[str]:
    tested = [claim for claim in claims if claim.verdict != "not testable"]
    letters = dict(zip(dict.fromkeys(filter(None, map(_how, tested))), _NOTE_MARKS, strict=False))
    rows = [["Claim", "Estimate", "95% CI", "Test", "*p*", "*N*", "Verdict"], ["---"] * 7]
    for claim in claims:
        kind = " (primary)" * claim.primary
        letter = letters.get(_how(claim)) if claim in tested else None
        sentence = _escaped(claim.sentence) + kind + f" {letter}" * bool(letter)
        numbers = _numbers(claim) if claim in tested else ["—"] * 4
        rows.append([sentence, *numbers, _escaped(f"{claim.n:,} {claim.over}"), claim.verdict])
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
        against = f", against {claim.than:g}" * bool(claim.than)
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
