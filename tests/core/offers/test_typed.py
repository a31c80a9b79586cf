"""Typed cells come back as they went in. Inputs are written, and outputs read, by other libraries than ours."""

import csv
import io
import json
from datetime import date, datetime, timedelta
from decimal import Decimal

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from offermap.core.offers import TABLE_SUFFIXES, Upload, read_offers, table_bytes, with_results
from offermap.core.offers.frames import to_arrow, to_frame
from offermap.core.offers.number_formats import shown

DAYS = st.dates(date(1950, 1, 1), date(2100, 1, 1))
KINDS = {
    "text": st.text("aé中😀 &<>\"',;\n", max_size=8).map("x{}x".format) | st.sampled_from(["01000", "NA", "1"]),
    "integer": st.integers(-(10**14), 10**14),
    "float": st.integers(-(10**9), 10**9).map(lambda number: number / 1000),
    "boolean": st.booleans(),
    "day": DAYS,
    "moment": st.builds(
        lambda d, s: datetime(d.year, d.month, d.day) + timedelta(seconds=s), DAYS, st.integers(1, 86_399)
    ),
}
ROWS = st.lists(
    st.fixed_dictionaries({"title": st.just("Cook")} | {k: st.none() | v for k, v in KINDS.items()}),
    min_size=1,
    max_size=4,
)


def text_of(value):
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(int(value) if isinstance(value, float) and value.is_integer() else value)


def encoded(rows, kind):
    """A file of the rows, and the cells that it holds: each format types only some of them."""
    typed = {"csv": (), "xml": (), "json": (int, float)}.get(kind, object)
    rows = [{name: row[name] for name in ("title", *KINDS)} for row in rows]
    rows = [{k: v if isinstance(v, typed) or v is None else text_of(v) for k, v in row.items()} for row in rows]
    content = io.BytesIO()
    if kind == "csv":
        pd.DataFrame(rows).to_csv(content, index=False)
    elif kind == "xml":
        pd.DataFrame(rows).to_xml(content, index=False)
    elif kind == "json":
        content.write(json.dumps(rows).encode())
    elif kind == "parquet":
        pq.write_table(pa.Table.from_pylist(rows), content)
    else:
        book = openpyxl.Workbook()
        for row in [list(rows[0]), *(list(row.values()) for row in rows)]:
            book.active.append(row)
        book.save(content)
    return content.getvalue(), [list(row.values()) for row in rows]


def decoded(content, suffix):
    if suffix == ".csv":
        return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))[1:]
    if suffix == ".parquet":
        return [list(row.values()) for row in pq.read_table(io.BytesIO(content)).to_pylist()]
    return list(openpyxl.load_workbook(io.BytesIO(content)).active.values)[1:]


def comparable(value, suffix):
    if isinstance(value, datetime) and value.time() == datetime.min.time():
        value = value.date()  # a spreadsheet's day is its midnight
    if suffix == ".csv":
        return text_of(value).lower().removesuffix(".0")
    return (isinstance(value, bool), None if value == "" else value)


@pytest.mark.parametrize("suffix", TABLE_SUFFIXES)
@pytest.mark.parametrize("kind", ["csv", "xlsx", "parquet", "json", "xml"])
@settings(max_examples=15, derandomize=True, deadline=None)
@given(rows=ROWS)
def test_typed_tables_come_back_through_every_pair_of_formats(kind, suffix, rows):
    content, cells = encoded(rows, kind)
    back = decoded(table_bytes(read_offers(Upload("offers", content), encoding="utf-8").table, suffix), suffix)
    assert [[comparable(v, suffix) for v in row] for row in back] == [
        [comparable(v, suffix) for v in row] for row in cells
    ]


@pytest.fixture(scope="module")
def formatted():
    book = openpyxl.Workbook()
    book.active.append(["title", "bonus", "postcode", "cluster", "link"])
    for n in range(3):
        book.active.append([f"Cook {n}", 0.15, 1000, date(2026, 3, 1), "open"])
        cells = book.active[n + 2]
        cells[1].number_format, cells[2].number_format, cells[3].number_format = "0%", "00000", "dd/mm/yyyy"
        cells[4].hyperlink = f"https://example.com/?a&{n}"
    book.active["E4"] = '=HYPERLINK("https://example.com/?a&2")'
    book.active["E4"].hyperlink = None
    book.save(content := io.BytesIO())
    return read_offers(Upload("offers", content.getvalue()))


def exported(frame):
    rows = list(openpyxl.load_workbook(io.BytesIO(table_bytes(frame, ".xlsx"))).active.rows)[1:]
    return [
        [(cell.value, cell.hyperlink.target if cell.hyperlink else cell.number_format) for cell in row] for row in rows
    ]


def test_formats_and_links_survive_saving_and_results(formatted):
    pq.write_table(to_arrow(formatted.table), saved := io.BytesIO())
    frame = with_results(to_frame(pq.read_table(saved)), pd.DataFrame({"cluster": [1, 2, 3]}))
    assert frame.iloc[0].tolist() == ["Cook 0", "15%", "01000", "2026-03-01", "open", 1]
    assert exported(frame)[0][1:] == [
        (0.15, "0%"),
        (1000, "00000"),
        (datetime(2026, 3, 1), "dd/mm/yyyy"),
        ("open", "https://example.com/?a&0"),
        (1, "General"),
    ]
    frame.to_parquet(io.BytesIO())  # pandas' own writers still take the frame


def test_a_link_follows_its_offer_or_is_dropped_but_never_lands_on_another(formatted):
    def links(frame):
        return [row[4][1][-1] if row[4][1] != "General" else None for row in exported(frame)]

    assert links(formatted.table.iloc[::-1]) == ["2", "1", "0"]
    assert links(formatted.take(np.array([2, 0])).table) == ["2", "0"]
    assert links(formatted.table.iloc[::-1].reset_index(drop=True)) == [None, "1", None]


@pytest.mark.parametrize(
    ("number", "code", "text"),
    [
        (0.151, "0%", "15.1%"),
        (0.07, "0.0%", "7.0%"),
        (30000, '"$"#,##0.00_);("$"#,##0.00)', "$30,000.00"),
        (-1500.5, "#,##0\\ [$€-40C]", "-1,500.5 €"),
        (612345678, '00" "00" "00" "00" "00', "06 12 34 56 78"),
        (0.1 + 0.2, None, "0.3"),
        (1200, "0.00E+00", "1200"),
    ],
)
def test_a_number_reads_as_its_format_shows_it_with_no_digit_lost(number, code, text):
    assert shown(number, code) == text


def test_parquet_values_read_as_a_person_writes_them(read):
    columns = {
        "title": ["Cook", "Aide"],
        "week": pa.array([timedelta(hours=35), None]),
        "bonus": pa.array([Decimal(0), Decimal("12.50")], pa.decimal128(38, 18)),
        "mark": pa.array([4.2, float("nan")], pa.float32()),
        "id": [1234567890123.0, None],
        "tags": pa.array([["a", "b"], ["c"]], pa.list_(pa.dictionary(pa.int32(), pa.string()))),
    }
    pq.write_table(pa.table(columns), content := io.BytesIO(), row_group_size=1)
    table = read(content.getvalue()).table
    assert decoded(table_bytes(table, ".csv"), ".csv") == [
        ["Cook", "35:00:00", "0", "4.2", "1234567890123", "a\nb"],
        ["Aide", "", "12.5", "", "", "c"],
    ]
    assert decoded(table_bytes(table, ".xlsx"), ".xlsx")[0] == (
        "Cook",
        timedelta(hours=35),
        0,
        4.2,
        1234567890123,
        "a\nb",
    )


@given(st.text(min_size=1) | st.sampled_from(["_x0041_", "a\r\nb", "_x005F_x0041_"]))
def test_any_text_comes_back_from_a_workbook(read, text):
    frame = pd.DataFrame({"title": ["Cook"], "description": [text]})
    assert read(table_bytes(frame, ".xlsx")).table["description"][0] == text
