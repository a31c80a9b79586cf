"""From the findings to the files that are sent, in a browser."""

import pptx
from playwright.sync_api import expect

from offermap import analyse


def test_a_finding_leads_to_its_evidence_and_into_the_deck(
    page, upload, settle, go_to, download, small_table, tmp_path
):
    small_table.assign(note="=1+1").to_csv(file := tmp_path / "ours.csv", index=False)
    analysis = analyse(file)
    upload(page, file)
    findings = page.locator(".st-key-findings")
    for finding in analysis.findings("en"):
        expect(findings).to_contain_text(finding.headline)
    findings.get_by_role("link", name="Occupations").click()
    expect(page.get_by_role("tab", name="Occupations")).to_have_attribute("aria-selected", "true")
    settle(page)

    go_to(page, "Share")
    deck = pptx.Presentation(download(page, "Download the deck"))
    assert deck.slides[2].shapes.title.text == analysis.findings("fr")[0].headline
    download(page, "CSV")
    expect(page.get_by_test_id("stToast")).to_contain_text("before 48 of the cells")
