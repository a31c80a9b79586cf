"""A recruiter's seven questions, in Chromium."""

import re
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

from offermap import analyse, read_offers

SAMPLES = Path(__file__).parents[2] / "sample_data"


@pytest.mark.parametrize(("sample", "labelled"), [("offers_fr", True), ("offers_en", False)])
def test_the_seven_questions(page, upload, go_to, settle, download, tmp_path, sample, labelled):
    offers = read_offers(SAMPLES / f"{sample}.csv")
    table = offers.table if labelled else offers.table.drop(columns=offers.columns.label)
    table[:-20].to_csv(ours := tmp_path / "ours.csv", index=False)
    table[-20:].to_csv(week := tmp_path / "week.csv", index=False)
    expected, main = analyse(read_offers(ours)), page.get_by_test_id("stMain")

    def click_first_offer(table):
        settle(page)
        table.scroll_into_view_if_needed()
        expect(table.get_by_test_id("glide-cell-0-0")).to_be_attached()  # the grid is a canvas, drawn late
        table.hover(position={"x": 90, "y": 50})
        table.click(position={"x": 100, "y": 50}, delay=100)

    # What kinds of job do we post?
    upload(page, ours)
    expect(main).to_contain_text(expected.findings("en")[0].headline)
    main.get_by_test_id("stVegaLiteChart").nth(1).locator(".mark-rect.role-mark path").first.click()
    expect(main).to_contain_text("Its characteristic terms")
    settle(page)
    page.get_by_role("button", name="Rename").click()
    page.get_by_label("New name").fill("Our own name")
    page.get_by_role("button", name="Rename the cluster").click()
    expect(main).to_contain_text("The largest is “Our own name”")

    # Which offers are like this one?
    click_first_offer(main.get_by_test_id("stDataFrame").nth(1))
    expect(main).to_contain_text("Offers like this one")
    go_to(page, "Offers")
    main.get_by_role("textbox").fill(title := table[offers.columns.title].iloc[0])
    main.get_by_role("button", name="Search").and_(main.get_by_test_id("stBaseButton-primary")).click()
    expect(main).to_contain_text("The best match is")
    expect(main.locator("b", has_text=title).first).to_be_visible()

    # Do our categories fit them? Which offers are misfiled?
    go_to(page, "Agreement")
    expect(main).to_contain_text(f"{expected.agreement.scores.kappa:.2f}" if labelled else "Choose the column")
    go_to(page, "Clean up")
    page.get_by_role("tab", name="Doubtful labels").click()
    if labelled:
        page.get_by_role("button", name="Accept the suggestion").click()
    expect(page.get_by_test_id("stApp")).to_contain_text("Saved: Labelled" if labelled else "Choose the column")

    # Which are reposts?
    go_to(page, "Offers")
    page.get_by_role("button", name="Back to all the offers").click()
    page.get_by_role("tab", name="Reposts").click()
    expect(main).to_contain_text("The offers of group")
    reposts = pd.read_csv(download(page, "CSV"))
    assert reposts.repost_group.tolist() == sorted(expected.results().repost_group.dropna())

    # Where do this week's offers go?
    go_to(page, "Data")
    page.get_by_role("tab", name="New offers").click()
    expect(main.get_by_role("button", name="Upload", exact=True)).to_be_enabled()
    settle(page)
    main.locator("input[type=file]").set_input_files(week)
    expect(main).to_contain_text(re.compile(r"holds 20 offers: (1\d|20) at home"))
    click_first_offer(main.get_by_test_id("stDataFrame").first)
    expect(main.locator(".offer-text")).to_be_visible()

    # What do I send my manager? A refresh loses nothing on the way.
    go_to(page, "Share")
    page.reload()
    settle(page)
    assert "Our own name" in download(page, "Download the report").read_text(encoding="utf-8")
    results = pd.read_csv(download(page, "CSV"))
    assert results.cluster.tolist() == expected.clusters.tolist()
    is_reviewed = results.filter(["reviewed_label"]).notna().any(axis=1).to_numpy()
    assert len(set(expected.jobs[is_reviewed])) == labelled  # one job, with any reposts
