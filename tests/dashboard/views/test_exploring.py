"""The Search, Words and Topics pages."""

import pandas as pd
import pytest
from playwright.sync_api import expect

from offermap.core.analysis import analyse
from offermap.core.editing import merge, rename
from offermap.core.offers import Columns, Offers

TABS = {
    "search": ["Best offers", "On the map", "Table"],
    "words": ["Neighbours", "In context", "Its offers", "Strongest pairs in the file"],
    "topics": ["Topics", "Against clusters and labels", "Quality of the fit"],
}


def text_of(app):
    return " ".join(element.value for element in app.main.markdown)


@pytest.fixture(scope="module")
def analyses(english_analysis):
    pair = Offers(pd.DataFrame({"text": ["payroll", "Bake *bread*", ""]}), Columns(description="text"), "pair")
    return {"merged": merge(english_analysis, [1, 2]), "two offers": analyse(pair, language="en")}


@pytest.mark.parametrize("case", ["merged", "two offers"])
@pytest.mark.parametrize("view", TABS)
def test_every_tab_draws(open_app, analyses, case, view):
    app = open_app(view, analyses[case])
    for box in app.main.text_input:
        box.set_value("payroll")
    for place, tab in enumerate(TABS[view]):
        app.session_state[f"{view}_tab"] = tab
        app.run()
        assert not (app.exception or app.error)
        assert app.main.tabs[place].children


@pytest.mark.parametrize(("view", "answer"), [("search", "The best match"), ("words", "“payroll” is in")])
def test_a_suggested_spelling_is_one_click_away(open_app, english_analysis, view, answer):
    app = open_app(view, english_analysis)
    app.main.text_input[0].set_value("payrol").run()
    assert "No offer holds" in app.warning[0].value
    next(button for button in app.main.button if button.label == "payroll").click().run()
    assert answer in text_of(app)


@pytest.mark.parametrize(
    ("view", "builder"), [("words", "build_index"), ("words", "build_thesaurus"), ("topics", "find_topics")]
)
def test_renaming_a_cluster_rebuilds_nothing(open_app, english_analysis, monkeypatch, view, builder):
    app = open_app(view, english_analysis)
    monkeypatch.setattr(f"offermap.dashboard.indexes.{builder}", None)
    app.session_state.workspace.update(rename(english_analysis, 1, "Renamed"))
    assert not app.run().exception


def test_a_click_on_a_neighbour_explores_it(page, go_to):
    go_to(page, "Words")
    box = page.get_by_label("A word or a phrase")
    box.fill("payroll")
    box.press("Enter")
    neighbour = page.locator(".mark-text text").first
    word = neighbour.text_content()
    neighbour.click()
    expect(box).to_have_value(word)


def test_a_click_on_a_topic_or_a_cell_shows_its_offers(page, go_to, settle):
    go_to(page, "Topics")
    page.locator(".mark-rect.role-mark path").nth(2).click()
    expect(page.get_by_role("heading", name="Topic 3.")).to_be_visible()
    page.get_by_role("tab", name="Against clusters and labels").click()
    expect(page.get_by_text("divides between the topics")).to_be_visible()
    settle(page)
    page.locator(".mark-text.role-mark text").filter(visible=True).first.click()
    expect(page.get_by_text("with most of topic")).to_be_visible()
