"""The interactive figures in a browser, against the tables that they were made from."""

import pandas as pd
import pytest

import clozecortex as cc
from clozecortex import language, plots
from clozecortex.datasets._listeners import simulate

MARKUP = "</script><img/src=x>"


@pytest.fixture(scope="module")
def passage(gpt2):
    words = pd.DataFrame({"word": ["John", "mowed", "the", "lawn.", MARKUP], "text_id": "1"})
    norms = words.assign(n_responses=[0, 0, 4, 4, 0], probability=[None, None, 0, 0.75, None])
    rows = [("1", 3, "lawn", 3), ("1", 3, MARKUP, 1), ("1", 2, "it", 4)]
    answers = pd.DataFrame(rows, columns=["text_id", "position", "answer", "count"])
    scores = cc.score_words(norms, gpt2, "1,full")
    return scores, language.top_guesses(norms, gpt2, "1,full"), "gpt2", answers


@pytest.fixture
def show(page, write):
    def show(view):
        page.goto(write("view.html", f"<meta charset=utf-8>{view.html()}").as_uri())
        return page.locator(".cc-readout")

    return show


def test_a_word_shows_its_own_scores_and_guesses_at_the_context_chosen(page, show, passage):
    said, lawn = show(plots.view_passages(*passage)), page.locator(".cc-word").nth(3)
    getattr(lawn, page.point)()
    assert "0.8 bits: a probability of 57%. People guessed it 75%" in said.inner_text()
    model, people = page.locator(".cc-list").all_inner_texts()
    assert model.split()[:4] == ["gpt2", "lawn", "✓", "57%"]
    assert people.split() == ["People", "(4)", "lawn", "✓", "75%", MARKUP, "25%"]
    assert page.locator(".cc-seen").count() == 3
    pale = lawn.get_attribute("style")

    page.get_by_role("slider").press("Home")
    bits = passage[0].query("position == 3 and context == '1'")["surprisal_bits"].item()
    assert f"{bits:.1f} bits" in said.inner_text()
    assert page.locator("output").inner_text() == "1 word"
    assert page.locator(".cc-seen").all_inner_texts() == ["the"]
    assert lawn.get_attribute("style") != pale
    assert page.locator(".cc-word").last.inner_text() == MARKUP


def test_the_game_hides_the_word_until_it_is_guessed_and_keeps_the_score(page, show, passage):
    said, entry = show(plots.view_cloze_game(*passage)), page.get_by_label("Next word")
    assert page.locator(".cc-text").inner_text() == "John mowed _____"
    for guess, verdict in ("a", "Not this time"), (" Lawn!", "You are right"):
        assert not said.inner_text() and not page.locator(".cc-list").count()
        entry.fill(guess)
        entry.press("Enter")
        assert said.inner_text().startswith(verdict)
        page.get_by_role("button").click()
    assert page.locator(".cc-tally").inner_text() == "Right so far: you 1, gpt2 1, of 2"


def test_the_cortex_turns_and_names_the_region_under_the_pointer(page, show):
    regions = simulate.patches(12)
    values = pd.Series(range(24), regions.names) / 100
    said = show(plots.view_cortex({"up": values, "down": -values[1:]}, regions, "r"))
    canvas, (maps, _, chosen) = page.locator("canvas"), page.locator("select").all()
    width, height = (canvas.bounding_box()[side] for side in ("width", "height"))

    def region_at(x, y):
        getattr(canvas, page.point)(position={"x": x * width, "y": y * height})
        return said.inner_text().split(": ")

    # The left hemisphere from the side: its front is on the left, and the lattice runs upwards.
    front, top, bottom = (region_at(*at)[0] for at in [(0.15, 0.5), (0.55, 0.2), (0.5, 0.76)])
    points = simulate.fsaverage5("left", "inflated").coordinates
    centres = pd.DataFrame(points).groupby([regions.names[i] for i in regions.vertices[0]]).mean()
    assert centres[1][front] > 30 and centres[2][top] > centres[2][bottom] + 50
    name, value = region_at(0.5, 0.5)
    assert name.startswith("LH") and float(value) == values[name]

    still = canvas.evaluate("c => c.toDataURL()")
    canvas.drag_to(canvas, source_position={"x": 20, "y": 50}, target_position={"x": 250, "y": 50})
    page.wait_for_function("old => document.querySelector('canvas').toDataURL() != old", arg=still)

    chosen.select_option(index=1)
    assert said.inner_text() == "RH patch 12: 0.230"
    maps.select_option(label="down")
    assert said.inner_text() == "RH patch 12: −0.230"
    assert chosen.locator("option").last.inner_text() == "LH patch 1: no value"
    assert region_at(0.5, 0.5)[0].startswith("RH")
