import io
import zipfile
from datetime import date

import openpyxl
import pytest
import xlsxwriter

from offermap.core.offers import limits

HEADER = ["title", "description", "label"]


def workbook(edit=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    edit(book)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def test_numbers_and_dates_read_as_they_are_shown(read):
    offers = read(
        workbook(Jobs=[["title", "label", "date", "pay"], ["Cook", 1, date(2026, 3, 1), 2.5], ["Aide", "01"]])
    )
    assert offers.table.to_numpy().tolist() == [["Cook", "1", "2026-03-01", "2.5"], ["Aide", "01", "", ""]]


def test_sheets_with_one_header_are_stacked_and_the_others_named(read):
    offers = read(
        workbook(
            Notes=[["Read me"], ["Exported from the tracking system on Monday."]],
            March=[HEADER, ["Cook", "Make soup", "Food"]],
            April=[HEADER, ["Nurse", "Give care", "Health"]],
        )
    )
    assert offers.table[["title", "sheet"]].to_numpy().tolist() == [["Cook", "March"], ["Nurse", "April"]]
    assert "Left out: Notes" in offers.notices[0]


def test_a_label_merged_over_rows_holds_for_each(read):
    rows = [[], [None, *HEADER], [None, "Cook", "Make soup", "Food"], [None, "Baker", "Bake bread"]]
    assert list(read(workbook(lambda book: book["Jobs"].merge_cells("D3:D4"), Jobs=rows)).labels) == ["Food", "Food"]


def test_a_workbook_that_unpacks_past_the_limit_is_refused(files, refusal, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 10_000)
    assert "unpacks to" in refusal((files / "workbook.xlsx").read_bytes())


def test_a_stray_cell_in_the_far_corner_is_refused_before_loading(refusal):
    content = workbook(lambda book: book["Jobs"].cell(1_048_576, 16_384, "x"), Jobs=[HEADER])
    assert "XFD1048576" in refusal(content)


def test_an_empty_workbook_is_refused(refusal):
    assert "empty" in refusal(workbook())


OFFERS = [HEADER, *([f"Cook {n}", "Make soup and bread for the whole school", "Food"] for n in range(9))]


@pytest.mark.parametrize(
    ("visible", "hidden", "rows"),
    [([["Job title", "Count"], ["Cook", 9]], OFFERS, 9), ([], OFFERS, 9), (OFFERS[:3], OFFERS, 2)],
)
def test_a_hidden_sheet_is_read_only_when_no_visible_one_holds_offers(visible, hidden, rows, read):
    assert len(read(workbook(lambda book: setattr(book["B"], "sheet_state", "hidden"), A=visible, B=hidden))) == rows


def test_sheets_that_differ_a_little_are_stacked_and_a_summary_is_not(read):
    offers = read(
        workbook(
            March=[[*HEADER, "Pay"], ["Cook", "Make soup", "Food", 30]],
            April=[["Intitulé", "Missions", "PAY"], ["Aide", "Donner des soins", "selon profil"]],
            Totals=[["title", "label"], ["Cook", "Food"]],
        )
    )
    assert offers.table[["title", "Pay", "sheet"]].to_numpy().tolist() == [
        ["Cook", "30", "March"],
        ["Aide", "selon profil", "April"],
    ]


def test_a_blank_formatted_cell_far_away_is_ignored(read):
    assert len(read(workbook(lambda book: setattr(book["Jobs"]["GS1048576"], "style", "Good"), Jobs=OFFERS))) == 9


def test_a_text_shared_by_many_cells_is_counted_for_each(refusal, monkeypatch):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        book.add_worksheet().write_column(0, 0, ["title", *["x" * 30_000] * 200])
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1_000_000)
    assert "unpacks to" in refusal(content.getvalue())


def ods(*rows):
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="Jobs">'
            f"{table}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return content.getvalue()


def cell(text, attributes='office:value-type="string"'):
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


def test_merged_cells_and_percentages_of_an_ods_file_are_read(read):
    bonus = cell("15%", 'office:value-type="percentage" office:value="0.15"')
    merged = cell("Food", 'office:value-type="string" table:number-rows-spanned="2"')
    header = cell("label") + cell("title") + cell("bonus")
    offers = read(ods(header, merged + cell("Cook") + bonus, "<table:covered-table-cell/>" + cell("Baker")))
    assert offers.table.to_numpy().tolist() == [["Food", "Cook", "15%"], ["Food", "Baker", ""]]


def test_a_cell_repeated_past_the_limit_is_refused_in_an_ods_file(refusal):
    repeated = cell("x" * 1000, 'office:value-type="string" table:number-columns-repeated="1000000"')
    assert "unpacks to" in refusal(ods(cell("title"), repeated))


def test_an_error_cell_reads_as_it_is_shown_and_is_no_label(read):
    offers = read(workbook(Jobs=[HEADER, ["Cook", "Make soup", "#N/A"], ["Aide", "Give care", "Health"]]))
    assert (offers.table["label"][0], list(offers.labels.codes)) == ("#N/A", [-1, 0])
