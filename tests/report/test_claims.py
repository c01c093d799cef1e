import json
import math
import re

import numpy as np
import pandas as pd
import pytest

from clozecortex import InputError, report, stats
from clozecortex.report import _chapter
from clozecortex.report._results import read_results
from clozecortex.stats import Estimate

N_DRAWS = 400


@pytest.fixture
def chapter(tmp_path, monkeypatch):
    monkeypatch.setattr(_chapter, "display", lambda *_, **__: None)
    return report.Chapter(tmp_path, "mine")


@pytest.fixture
def judge(chapter):
    def judge(estimate, **how):
        chapter.claim("c", "It rises", estimate, **how)
        return chapter.claims["c"]

    return judge


def mean_of(values):
    return stats.mean_over(pd.DataFrame({"x": values}).rename_axis("person"), "x", "person")


def r_of(x, y):
    return stats.correlate(pd.DataFrame({"x": x, "y": y}).reset_index(), "x", "y", "index")


@pytest.mark.parametrize(
    ("low", "high", "how", "verdict"),
    [
        (0.1, 0.5, {}, "supported"),
        (0.1, 0.5, {"expect": "below"}, "contradicted"),
        (-0.5, -0.1, {}, "contradicted"),
        (-0.5, -0.1, {"expect": "below"}, "supported"),
        (0.0, 0.5, {}, "undecided"),
        (0.1, 0.5, {"than": 0.2}, "undecided"),
        (0.1, 0.5, {"than": 0.6, "expect": "below"}, "supported"),
        (math.nan, math.nan, {}, "not testable"),
        (0.1, 0.5, {"needs": [report.Check("The timing is right", False)]}, "not testable"),
        (0.1, 0.5, {"needs": [report.Check("The timing is right", True)]}, "supported"),
    ],
)
def test_the_interval_decides_whatever_p_says(judge, low, high, how, verdict):
    for p in 0.001, 0.9:
        claim = judge(Estimate((low + high) / 2, 20, low, high, p), **how)
        assert claim.verdict == verdict
        assert "nan" not in claim.evidence and "p =" not in claim.evidence
        assert ("timing" in claim.evidence) == bool(claim.failed)


def test_rounding_never_hides_the_side_that_a_bound_is_on(judge):
    assert "0.3000 (95% CI 0.0003 to 0.6000)" in judge(Estimate(0.3, 9, 0.0003, 0.6)).evidence
    assert "(95% CI −0.0003 to" in judge(Estimate(0.3, 9, -0.0003, 0.6)).evidence


@pytest.mark.parametrize("n", [40, 79, 80, 99, 999])
def test_a_null_decides_just_as_its_p_does(judge, n):
    null = np.arange(n) + 100.0  # far from zero, which the interval excludes
    for value in [*np.arange(98, 128, 0.5), *np.arange(n + 70, n + 102, 0.5)]:
        claim = judge(Estimate(value, 5, value - 1, value + 1), null=null, null_name="shifts")
        p = min(1, 2 * (min((null >= value).sum(), (null <= value).sum()) + 1) / (n + 1))
        clear = "supported" if value > null.mean() else "contradicted"
        assert claim.verdict == (clear if p < 0.05 else "undecided")
        assert claim.null["p"] == pytest.approx(p)
        assert ("interval alone" in claim.evidence) == (claim.verdict != "supported")


def test_too_small_a_null_decides_nothing_and_one_listener_is_enough_for_a_large_one(judge):
    alone = Estimate(0.5, 1, over="subject")
    few = judge(alone, null=np.linspace(0, 0.1, 39), null_name="time shifts")
    assert few.verdict == "not testable" and "40 time shifts, and this run has 39" in few.evidence
    assert "over 1 listener." in few.evidence
    assert judge(alone, null=np.linspace(0, 0.1, 40)).verdict == "supported"
    assert judge(Estimate(math.nan, 1), null=range(99)).verdict == "not testable"


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["mean", "r"])
def test_a_null_passes_one_time_in_twenty_and_the_detectable_effect_four_in_five(judge, kind):
    random, n = np.random.default_rng(0), 25

    def claims(effect):
        for x, y in random.normal(size=(N_DRAWS, 2, n)):
            planted = effect * x + (1 - effect**2) ** 0.5 * y
            yield judge(mean_of(x + effect) if kind == "mean" else r_of(x, planted))

    null = list(claims(0))
    assert 0.025 < np.mean([claim.verdict != "undecided" for claim in null]) < 0.08
    detectable = np.mean([claim.detectable for claim in null])
    assert 0.74 < np.mean([claim.verdict == "supported" for claim in claims(detectable)]) < 0.87
    assert kind == "mean" or detectable == pytest.approx(stats.smallest_detectable_r(n), rel=0.1)


@pytest.mark.slow
def test_a_bias_that_every_listener_shares_fools_the_interval_and_not_the_null(judge):
    random, verdicts = np.random.default_rng(1), []
    for _ in range(N_DRAWS):
        shared = random.normal(0.02, 0.02, 100)  # a story's chance likeness, at each shift
        scores = shared[:, None] + random.normal(0, 0.02, (100, 20))
        real, null = mean_of(scores[0]), scores[1:].mean(axis=1)
        found = judge(real, null=null)
        strong = judge(mean_of(scores[0] + found.detectable), null=null)
        verdicts.append([judge(real).verdict, found.verdict, strong.verdict])
    by_interval, by_null, planted = (np.array(verdicts) == "supported").mean(axis=0)
    assert by_interval > 0.5 and by_null < 0.05 and 0.72 < planted < 0.88


def test_a_permutation_test_brings_its_own_null(judge):
    random = np.random.default_rng(2)
    pairs = pd.MultiIndex.from_product(
        [range(12), ["a", "b"]], names=["subject", "story"]
    ).to_frame(False)
    curves = pd.MultiIndex.from_product([range(12), [1, 2, 4]], names=["person", "length"])
    groups = pd.Series(list("ab" * 6))
    for _ in range(10):
        x, noise = random.normal(size=(2, 24))
        related = stats.relate(pairs.assign(x=x, comprehension=0.5 * x + noise), "x")
        table = curves.to_frame(False).assign(y=random.normal(size=36))
        compared = stats.compare_slopes(
            stats.person_slopes(table, "y").to_frame(), groups, "a", "b"
        )
        for estimate, p in (related, related.p), (compared.interaction, compared.p_permutation):
            claim = judge(estimate)
            assert claim.null["p"] == pytest.approx(p) and "4,999 permutations" in claim.evidence
            assert (claim.verdict != "undecided") == (p < 0.05)


def test_claims_are_stored_with_the_run_and_only_one_is_primary(chapter, tmp_path):
    (tmp_path / "claims.json").write_text("a file of the user's")
    check = chapter.check("There are groups", [])
    for _ in range(2):  # as when a cell is run again
        chapter.claim("a", "It rises.", Estimate(math.nan, 0), needs=[check], primary=True)
    with pytest.raises(InputError, match="one primary"):
        chapter.claim("b", "It falls", Estimate(1, 9, 0.5, 1.5), primary=True)
    with pytest.raises(InputError, match="needs an Estimate"):
        chapter.claim("b", "It falls", 0.5)
    chapter.finish(r=Estimate(0.5, 9))
    run = read_results(tmp_path)
    (claim,) = run["claims"]
    assert (claim["verdict"], claim["value"], run["findings"]) == ("not testable", None, {"r": 0.5})
    stored = json.loads((tmp_path / "claims-2.json").read_text())
    assert stored["format_version"] == 1 and not stored["checks"][0]["passed"]
    assert (tmp_path / "claims.json").read_text() == "a file of the user's"


def test_a_table_keeps_an_index_that_means_something(tmp_path, monkeypatch):
    shown, chapter = [], report.Chapter(tmp_path)
    monkeypatch.setattr(_chapter, "display", lambda html, **_: shown.append(html.data))
    rows = pd.DataFrame({"g": list("aab"), "low": [1, 2, 0.0004]})
    tables = {
        "named": (rows.groupby("g").min(), "g,low"),
        "series": (rows.groupby("g")["low"].min(), "g,low"),
        "unnamed": (rows[["low"]].describe(), "index,low"),
        "nested": (rows.groupby("g").agg(["min", "max"]), "g,low min,low max"),
        "filtered": (rows[1:], "g,low"),
        "repeated": (rows.set_index("g", drop=False), "g,low"),
    }
    for name, (table, _) in tables.items():
        chapter.table(table, name, {"g": "group"})
    chapter.finish()
    for name, (_, header) in tables.items():
        assert (tmp_path / f"{name}.csv").read_text().splitlines()[0] == header
    cells = re.findall(r"<t[hd]>(.*?)<", shown[0])
    assert cells == ["group", "lower bound", "a", "1.00", "b", "0.0004"]


def test_one_of_a_family_needs_its_corrected_p_too(judge):
    alone, clear, unclear = (
        judge(Estimate(0.3, 40, 0.05, 0.55, p, n_tests=n))
        for p, n in ((0.02, 1), (0.04, 2), (0.1, 5))
    )
    assert [alone.verdict, clear.verdict, unclear.verdict] == [
        "supported",
        "supported",
        "undecided",
    ]
    assert "Corrected for 5 tests, p = 0.1" in unclear.evidence
    assert unclear.detectable > alone.detectable


def test_a_gain_must_pass_zero_as_well_as_its_null(tmp_path):
    chapter, null = report.Chapter(tmp_path / "out", "gain"), np.linspace(-0.04, -0.02, 99)
    for value, verdict in (-0.01, "undecided"), (0.01, "supported"), (-0.05, "undecided"):
        chapter.claim("gain", "It adds", stats.Estimate(value, 1), null=null, beyond=0)
        assert chapter.claims["gain"].verdict == verdict
    chapter.claim("gain", "It adds", stats.Estimate(-0.01, 1, is_gain=True), null=null)
    assert chapter.claims["gain"].verdict == "undecided"
    chapter.claim("score", "It is higher", stats.Estimate(-0.05, 1), null=null)
    assert chapter.claims["score"].verdict == "contradicted"
    assert "(chance −0.040 to −0.020)" in chapter.claims["score"].result


def test_a_p_decides_where_there_is_nothing_else(chapter, tmp_path):
    for value, p, verdict in (
        (2, 0.19, "undecided"),
        (2, 0.01, "supported"),
        (-2, 0.01, "contradicted"),
    ):
        chapter.claim("own", "It is higher", Estimate(value, n=9, p=p))
        assert chapter.claims["own"].verdict == verdict
        assert (
            f"p = {p}" in chapter.claims["own"].evidence
            and "nan" not in chapter.claims["own"].evidence
        )
    # The p is against zero, and so says nothing of another value.
    chapter.claim("other", "It is over 1", Estimate(2, n=9, p=0.01), than=1)
    assert chapter.claims["other"].verdict == "not testable"
    chapter.finish()
    assert "| .010 |" in (tmp_path / "methods.md").read_text("utf-8")


def test_only_a_check_that_fails_stops_a_claim(chapter, tmp_path):
    outcomes = pd.Series([True, None, False, None], dtype="boolean")
    for share, verdict in (0.25, "supported"), (0.5, "supported"), (1, "not testable"):
        check = chapter.check(f"{share} are sound", stats.holds_for(outcomes, share))
        chapter.claim("a", "It rises", Estimate(1, 9, 0.5, 1.5), needs=[check])
        assert chapter.claims["a"].verdict == verdict
    chapter.finish()
    assert [check["passed"] for check in read_results(tmp_path)["checks"]] == [True, None, False]
