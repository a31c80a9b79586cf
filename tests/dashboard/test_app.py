"""The whole dashboard, in Chromium."""

import tomllib
from pathlib import Path

import pandas as pd
import psutil
import pytest
from playwright.sync_api import expect

from offermap.core.editing import rename
from offermap.core.fitting import analyse
from offermap.core.offers import read_offers
from offermap.core.project.storage import open_analysis, save_analysis

ROOT = Path(__file__).parents[2]
CLEAN = ROOT / "tests/files/clean.csv"
HOSTILE = "*a* $5 to $7 ![b](http://b.invalid/b) <i>c</i> :red[d] :smile: www.e.invalid f@g.invalid -> `h`"


@pytest.fixture
def edited_file(tmp_path):
    save_analysis(rename(analyse(read_offers(CLEAN)), 1, "Our own name"), tmp_path / "edited.offermap")
    return tmp_path / "edited.offermap"


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).click()


def main(page):
    return page.get_by_test_id("stMain")


def test_upload_change_the_method_brush_the_map_and_download(page, upload, settle, go_to, download):
    upload(page, CLEAN)
    choose(page, "Method", "Correspondence analysis")
    expect(page.get_by_role("button", name="Reset the settings")).to_be_visible()
    settle(page)

    chart = main(page).get_by_test_id("stVegaLiteChart").first
    expect(chart.locator("svg.marks, canvas.marks")).to_be_visible()
    box = chart.bounding_box()
    page.mouse.move(box["x"] + 0.1 * box["width"], box["y"] + 0.03 * box["height"])
    page.mouse.down()
    page.mouse.move(box["x"] + 0.95 * box["width"], box["y"] + 0.85 * box["height"], steps=4)
    page.mouse.up()
    expect(main(page).get_by_text("Click an offer to read it")).to_be_visible()

    go_to(page, "Share")
    results = pd.read_csv(download(page, "CSV"))
    assert results.cluster.tolist() == analyse(read_offers(CLEAN), method="ca").clusters.tolist()


def test_edits_survive_a_refresh_and_are_saved(page, upload, settle, go_to, edited_file, download):
    upload(page, edited_file, shown="clean.csv")
    go_to(page, "Share")
    page.reload()
    settle(page)
    assert open_analysis(download(page, "Save the analysis")).names[1] == "Our own name"
    assert "Our own name" in download(page, "Download the report").read_text(encoding="utf-8")


def test_a_file_swapped_in_midway_is_the_one_shown(visit, server, settle, upload, english_offers, tmp_path):
    pd.concat([english_offers.table] * 20).to_csv(tmp_path / "long.csv", index=False)
    page = visit(f"{server}/share")
    settle(page)
    page.locator("input[type=file]").set_input_files(tmp_path / "long.csv")
    expect(page.locator(".st-key-files_1")).to_be_visible()  # the emptied uploader: the first file is under way
    upload(page, CLEAN)
    expect(main(page)).to_contain_text("the file's 48 rows")


def test_three_visitors_see_only_their_own_offers(visit, server, settle, download, small_table, tmp_path):
    pages = {size: visit(f"{server}/share") for size in range(41, 44)}
    for size, page in pages.items():  # no visitor waits for another's analysis
        small_table[:size].to_csv(file := tmp_path / f"first{size}.csv", index=False)
        expect(main(page)).to_contain_text("the file's 900 rows")
        page.locator("input[type=file]").set_input_files(file)
    for size, page in pages.items():
        expect(page.get_by_test_id("stSidebar")).to_contain_text(f"first{size}.csv")
        page.reload()
        settle(page)
        assert len(pd.read_csv(download(page, "CSV"))) == size


def test_a_text_too_long_for_excel_is_explained_at_once(visit, server, upload, download, small_table, tmp_path):
    page = visit(f"{server}/share")
    small_table.loc[0, "description"] *= 400
    small_table.to_csv(file := tmp_path / "long.csv", index=False)
    upload(page, file)
    assert len(read_offers(download(page, "Excel"))) == 48
    expect(page.get_by_test_id("stToast")).to_contain_text("continue in a next column")


def test_a_cell_leads_to_its_offers_and_their_text_stays_text(visit, server, settle, upload, small_table, tmp_path):
    columns = read_offers(small_table).columns
    small_table[columns.label] += " " + HOSTILE
    small_table[columns.title] += " " + HOSTILE
    small_table.to_csv(file := tmp_path / "_odd_ *name* $1$.csv", index=False)
    page = visit(f"{server}/agreement")
    upload(page, file)
    expect(main(page)).to_contain_text("the file's 48 rows")

    main(page).locator(".mark-rect path").first.click(position={"x": 6, "y": 6})
    heading = main(page).locator("strong", has_text=" labelled “")
    assert HOSTILE in heading.inner_text().replace("\u2060", "")
    assert heading.locator("*").count() == 0
    settle(page)
    main(page).get_by_test_id("stDataFrame").first.click(position={"x": 60, "y": 50})
    title = main(page).locator("h3 [data-heading-text]", has_text="smile")
    assert HOSTILE.replace("<i>c</i>", "c") in title.inner_text().replace("\u2060", "")  # an offer's tags are removed
    assert title.locator("*").count() == 0
    expect(page.get_by_role("button", name="Download as CSV")).to_have_count(0)  # it would write formulas


def test_the_command_opens_on_a_saved_analysis(serving, visit, edited_file):
    with serving("-c", "from offermap.cli.main import main; main()", edited_file, "--port") as server:
        expect(main(visit(f"{server.address}/agreement"))).to_contain_text("Our own name")


def test_streamlit_runs_the_checkout_from_any_folder(serving, visit):
    with serving("-m", "streamlit", "run", ROOT / "dashboard/app.py", "--server.port") as server:
        expect(main(visit(f"{server.address}/agreement"))).to_contain_text("Kappa")
        assert listening(server) == {"127.0.0.1"}


def test_the_command_listens_on_this_machine_only(shared_server):
    assert listening(shared_server) == {"127.0.0.1"}


def test_the_settings_beside_the_script_repeat_those_that_keep_offers_private():
    whole, beside = (
        tomllib.loads((folder / ".streamlit/config.toml").read_text()) for folder in (ROOT, ROOT / "dashboard")
    )
    assert beside == {table: whole[table] for table in ("server", "browser", "client", "runner")}
    assert beside["browser"]["gatherUsageStats"] is False


def listening(server):
    links = psutil.Process(server.process.pid).net_connections()
    return {link.laddr.ip for link in links if link.status == psutil.CONN_LISTEN}
