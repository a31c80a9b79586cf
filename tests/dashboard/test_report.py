from lxml import html
from playwright.sync_api import expect

from offermap import analyse, read_offers
from offermap.core import editing
from offermap.dashboard.report.html import report_html

MARKUP = "</script></svg><img src=x> {{ 7 * 7 }} & $5"


def test_the_report_draws_in_chromium_with_no_request(english_analysis, browser, tmp_path):
    path = tmp_path / "report.html"
    path.write_text(report_html(editing.merge(english_analysis, [1, 2])), encoding="utf-8")
    with browser.new_context(offline=True) as context:
        page, requests = context.new_page(), []
        context.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        expect(page.locator("figure > svg")).to_have_count(3)
        dots = page.locator(".map .mark-symbol").first.locator("path")
        expect(dots).to_have_count(sum(english_analysis.sizes.values()))
        expect(dots.first).to_be_visible()
        expect(page.locator("article")).to_have_count(len(english_analysis.names) - 1)
        expect(page.get_by_text("edited by hand (offers were regrouped)")).to_be_visible()
    assert requests == [path.as_uri()]


def test_the_report_gives_the_scores_and_the_settings(english_analysis):
    report = html.fromstring(report_html(english_analysis))
    assert report.xpath("//tr[th='Kappa']/td/text()")[0] == f"{english_analysis.agreement.scores.kappa:.2f}"
    assert report.xpath("//div[dt='dimensions']/dd/text()") == [str(english_analysis.space.dimensions)]
    assert "edited by hand" not in report.text_content()


def test_users_text_stays_text(small_table):
    small_table["label"] = small_table["label"].replace(small_table["label"][0], "<img src=x>")
    analysis = editing.rename(analyse(read_offers(small_table)), 1, MARKUP)
    report = html.fromstring(report_html(analysis))
    assert not report.xpath("//script | //img")
    assert report.xpath("//h3/text()")[0] == f"1. {MARKUP}"
    assert {MARKUP, "<img src=x>"} <= set(report.xpath("//svg//text//text()"))


def test_a_control_character_in_a_label_or_a_name_gives_a_report(small_table):
    small_table["label"] = ["Sales\x02team", "Care\uffff"] * 24
    analysis = analyse(read_offers(small_table, label="label")).rename(1, "Ours\x02")
    assert "Ours\ufffd" in report_html(analysis)
