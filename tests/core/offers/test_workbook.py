import io
from datetime import date

import openpyxl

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
