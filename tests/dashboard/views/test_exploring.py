"""The Search, Words and Topics pages."""

import pytest
from playwright.sync_api import expect


def text_of(app):
    return " ".join(element.value for element in app.main.markdown)


@pytest.mark.parametrize(("view", "answer"), [("search", "The best match"), ("words", "“payroll” is in")])
def test_a_suggested_spelling_is_one_click_away(open_app, english_analysis, view, answer):
    app = open_app(view, english_analysis)
    app.main.text_input[0].set_value("payrol").run()
    assert "No offer holds" in app.warning[0].value
    next(button for button in app.main.button if button.label == "payroll").click().run()
    assert answer in text_of(app)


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
