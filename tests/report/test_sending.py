"""report.html and methods.md."""

import re

import lxml.html
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy.stats import ttest_ind

from clozecortex import report, stats
from clozecortex.datasets._registry import OWN_DATA, sample

MARKUP = "<script>*a*|[b](c)</script><sup>a</sup>"


@pytest.fixture
def chapter(tmp_path):
    values = {"data": "/home/lee/Lee.csv", "speaker": "Lee", "subjects": "12", "layer": 6}
    report.check_parameters(values)
    return report.Chapter(tmp_path, "mine")


def test_the_methods_say_what_was_done_with_the_numbers_in_apa_form(chapter, gpt2, tmp_path):
    values = np.random.default_rng(0).normal(np.repeat([1, 0], [9, 21]), np.repeat([2, 1], [9, 21]))
    rows = pd.DataFrame({"x": values, "group": np.repeat(["a", "b"], [9, 21]), "person": range(30)})
    chapter.describe(OWN_DATA, gpt2, "30 people")
    chapter.claim(
        "r",
        MARKUP,
        stats.Estimate(0.5, 9, 0.25, 0.75, is_correlation=True),
        null=np.linspace(-0.4, 0.4, 99),
        null_name="shifts",
    )
    chapter.claim(
        "a",
        "A is higher",
        stats.group_difference(rows, "x", "group", "a", "b", "person"),
        primary=True,
    )
    chapter.claim(
        "n",
        "Never tested",
        stats.Estimate(7.77, 3, 7, 8),
        needs=[chapter.check("All is well", False)],
    )
    chapter.methods("We followed Noriega (2020).", excluded={"People who left": 2})
    chapter.finish()
    text, welch = (
        (tmp_path / "methods.md").read_text(),
        ttest_ind(values[:9], values[9:], equal_var=False),
    )
    test, p = f"*t*({round(welch.df, 1):g}) = {welch.statistic:.2f}", f"{welch.pvalue:.3f}"[1:]
    assert f"| {test} | {p} | 30 people |" in text
    assert "| *r* = .50 | [.25, .75] | null [−.39, .39] | .020 |" in text
    for told in (
        gpt2.revision[:10],
        "layer = 6",
        "People who left numbered 2.",
        "Welch's t test",
        "99 shifts",
    ):
        assert told in text
    assert "“All is well” did not hold" in text and "7.77" not in text and "torch 2." in text
    assert re.findall(r"(?m)^(\w+), \w\.", text) == ["Noriega", "Radford", "Wolf"]
    page = (tmp_path / "report.html").read_text()
    assert not re.search("Lee|subjects", text + page)
    cells = [cell.text_content() for cell in lxml.html.fromstring(page).xpath("//td")]
    assert cells.count(MARKUP) == 1 and len(cells) == 9 and not re.search("<script>|<sup>", page)


def test_the_report_holds_what_was_shown_and_nothing_that_was_only_saved(chapter, tmp_path):
    chapter.describe(sample("a test"), None, "2 words")
    chapter.table(pd.DataFrame({"group": [MARKUP]}), caption="The groups.")
    chapter.save(pd.DataFrame({"word": ["private"]}), "words")
    chapter.figure(Figure(), "f", "A caption.")
    chapter.finish()
    page = (tmp_path / "report.html").read_text()
    root = lxml.html.fromstring(page)
    assert root.xpath("//td/text()") == [MARKUP] and "private" not in page
    assert [address[:9] for address in root.xpath("//@src | //@href")] == ["data:text", "data:imag"]
    assert "SIMULATED" in page and "NOT REAL" in (tmp_path / "methods.md").read_text()


def test_a_cell_that_is_run_again_replaces_what_it_showed(chapter, tmp_path):
    for number in 111, 333:
        chapter.section("First")
        chapter.say(f"It is {number}.")
        chapter.table({"count": number}, "counts")
        chapter.section("Empty", needs=False, otherwise="Nothing applies.")
    chapter.finish()
    page = lxml.html.parse(tmp_path / "report.html")
    assert page.xpath("//p/text()[starts-with(., 'It is')]") == ["It is 333."]
    assert page.xpath("//td/text()") == ["count", "333"]
    assert "First" in page.xpath("//h2/text()") and "Empty" not in page.xpath("//h2/text()")
