import re
from itertools import combinations

from playwright.sync_api import expect

from offermap import analyse, read_offers
from offermap.core.editing import merge


def test_lsa_opens_on_its_second_and_third_axes(small_table, open_app):
    app = open_app("map", analyse(read_offers(small_table), method="lsa-tfidf"))
    app.button_group("map_view").set_value("Factor map").run()
    assert [box.value for box in app.main.selectbox] == [1, 2]


def test_the_map_says_when_the_clusters_were_edited(small_table, open_app):
    app = open_app("map", merge(analyse(read_offers(small_table)), [1, 2]))
    assert any("edited by hand" in caption.value for caption in app.main.caption)


def test_a_box_lists_its_offers_and_a_click_opens_one(page, settle):
    chart = page.get_by_test_id("stVegaLiteChart").first
    expect(chart.locator(".mark-symbol path").first).to_be_visible()
    frame = chart.bounding_box()
    page.mouse.move(frame["x"] + 10, frame["y"] + 10)
    page.mouse.down()
    page.mouse.move(frame["x"] + frame["width"] / 2, frame["y"] + frame["height"] - 20, steps=3)
    page.mouse.up()
    expect(page.get_by_role("heading", name=re.compile(r"\d\d offers in the box"))).to_be_visible()
    settle(page)
    page.get_by_test_id("stDataFrame").click(position={"x": 80, "y": 50})
    expect(page.locator(".offer-text mark").first).to_be_attached()
    expect(page.get_by_text("Offers like this one")).to_be_visible()


def test_a_dot_inside_a_box_can_be_clicked(page, settle):
    chart = page.get_by_test_id("stVegaLiteChart").first
    dot = chart.locator(".mark-symbol").first.locator("path").last
    dot.scroll_into_view_if_needed()
    at = dot.bounding_box()
    page.mouse.move(at["x"] - 25, at["y"] - 25)
    page.mouse.down()
    page.mouse.move(at["x"] + 30, at["y"] + 30, steps=3)
    page.mouse.up()
    expect(page.get_by_role("heading", name=re.compile("offers in the box"))).to_be_visible()
    settle(page)
    dot.click(force=True)
    expect(page.get_by_text("Offers like this one")).to_be_visible()


def test_forty_names_do_not_overlap_and_each_opens_its_cluster(page, settle):
    page.get_by_role("spinbutton", name="Number of clusters").fill("40")
    page.keyboard.press("Enter")
    marks = page.get_by_test_id("stVegaLiteChart").first.locator(".mark-text")
    expect(marks.last.locator("text")).to_have_count(40)
    settle(page)
    boxes = marks.nth(-2).locator("text").evaluate_all("all => all.map(text => text.getBoundingClientRect().toJSON())")
    boxes = [box for box in boxes if box["width"]]
    assert len(boxes) >= 30
    for one, other in combinations(boxes, 2):
        across = min(one["right"], other["right"]) - max(one["x"], other["x"])
        down = min(one["bottom"], other["bottom"]) - max(one["y"], other["y"])
        assert min(across, down) < 0
    marks.last.locator("text").first.click()
    expect(page.get_by_text("Those of one sub-cluster are drawn together")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="All clusters").click()
    expect(marks.last.locator("text")).to_have_count(40)


def test_the_first_screen_leads_to_the_scores_and_the_report(english_analysis, open_app):
    links = [link.proto for link in open_app("map", english_analysis).get("page_link")]
    assert [(link.label, link.page) for link in links[:2]] == [
        ("Agreement with labels", "agreement"),
        ("Send a report", "share"),
    ]
