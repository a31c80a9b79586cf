from playwright.sync_api import expect

from offermap.core.fitting import analyse
from offermap.core.offers import Upload, read_offers


def test_a_role_can_take_a_further_column(open_app, held, small_table):
    app = open_app("data", analyse(read_offers(small_table.assign(town="Lyon", area="South"), place="town")))
    app.multiselect("setting_more_place").set_value(["area"]).run()
    assert held(app).offers.columns.of("place") == ("town", "area")


def test_the_encoding_is_shown(open_app, small_table):
    upload = Upload("offers.csv", small_table.to_csv(index=False).encode("utf-16"))
    assert any("read as utf" in caption.value for caption in open_app("data", analyse(read_offers(upload))).caption)


def test_a_file_with_no_text_column_gets_a_place_to_choose_one(page, tmp_path):
    rows = [
        f"{n},{job}{n % 2}-{job}-{field}" for n in range(20) for job, field in [("nurse", "ward"), ("cook", "soup")]
    ]
    (tmp_path / "codes.csv").write_text("\n".join(["n,slug", *rows]))
    page.get_by_test_id("stSidebar").locator("input[type=file]").first.set_input_files(tmp_path / "codes.csv")
    page.locator(".st-key-unread_title input").click()
    page.get_by_role("option", name="slug").click()
    page.get_by_role("button", name="Open the file").click()
    expect(page.get_by_test_id("stSidebar").locator("strong", has_text="codes.csv")).to_be_visible()
