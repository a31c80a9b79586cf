"""The search, and the Words and topics page."""

import re

import pytest
from playwright.sync_api import expect


def text_of(app):
    return " ".join(element.value for element in app.main.markdown)


@pytest.mark.parametrize(("view", "answer"), [("offers", "The best match"), ("words", "“payroll” is in")])
def test_a_suggested_spelling_is_one_click_away(open_app, english_analysis, view, answer):
    app = open_app(view, english_analysis)
    [*app.main.text_input, *app.main.text_area][0].set_value("payrol").run()
    assert "No offer holds" in app.warning[0].value
    next(button for button in app.main.button if button.label == "payroll").click().run()
    assert answer in text_of(app)


def test_a_click_on_a_neighbour_explores_it(page, go_to):
    go_to(page, "Words and topics")
    box = page.get_by_label("A word or a phrase")
    box.fill("payroll")
    box.press("Enter")
    neighbour = page.locator(".mark-text text").first
    word = neighbour.text_content()
    neighbour.click()
    expect(box).to_have_value(word)


def test_a_click_on_a_topic_or_a_cell_shows_its_offers(page, go_to, settle):
    go_to(page, "Words and topics")
    page.get_by_role("radio", name="Topics").click()
    expect(page.get_by_text("The largest theme")).to_be_visible()
    settle(page)
    page.locator(".mark-rect.role-mark path").nth(2).click()
    expect(page.get_by_role("heading", name="Topic 3.")).to_be_visible()
    page.get_by_role("tab", name="By group").click()
    expect(page.get_by_text("divides between the topics")).to_be_visible()
    settle(page)
    page.locator(".mark-text.role-mark text").filter(visible=True).first.click()
    expect(page.get_by_text("with most of topic")).to_be_visible()


def test_a_search_does_not_claim_words_that_no_offer_holds(open_app, english_analysis):
    app = open_app("offers", english_analysis)
    app.main.text_area[0].set_value("zorb quux blorft snarf payroll specialist").run()
    assert "No offer holds all your words" in text_of(app)
    assert "4 of these words are in no offer" in app.info[0].value


def test_an_opened_result_marks_the_query(open_app, english_analysis):
    app = open_app("offers", english_analysis)
    app.main.text_area[0].set_value("payroll").run()
    app.main.toggle[0].set_value(True).run()
    text = next(html.proto.body for html in app.get("html") if "offer-text" in html.proto.body)
    assert {word.lower() for word in re.findall("<mark>(.*?)</mark>", text)} == {"payroll"}
