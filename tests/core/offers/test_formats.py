import gzip
import io

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from offermap.core.offers import formats, limits, table_bytes


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n\r\n", "empty"),
        (b"title,description,label\n", "no offers"),
        (b"title,description,label", "no offers"),
        (b"[]", "no offers"),
        (b'{"count": 0, "jobs": []}', "no offers"),
        (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n1 0 obj", "a PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "an image"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0", "an image"),
        (gzip.compress(b"title\nCook", mtime=0)[:-9], "cut-off"),
        (b"<!DOCTYPE html><html><body>Sign in</body></html>", "web page"),
        (b"1,2\n3,4\n", "No column"),
        (b"```csv\ntitle\nCook\n```", "code fence"),
    ],
)
def test_what_holds_no_offers_is_refused_with_its_cause(content, cause, refusal):
    assert cause in refusal(content)


@pytest.mark.parametrize("name", ["workbook.xlsx", "api.json", "lines.json", "feed.xml"])
def test_a_cut_off_file_is_refused(name, files, refusal):
    assert "cut" in refusal((files / name).read_bytes()[:5000])


def test_a_cut_off_parquet_file_is_refused(clean, refusal):
    assert "cut-off Parquet" in refusal(table_bytes(clean, ".parquet")[:-20])


@pytest.mark.parametrize("first", ["[ref]", "{ref}", "<ref>"])
def test_a_header_that_opens_with_a_bracket_is_still_delimited_text(first, read):
    assert list(read(f"{first},title\n1,Cook\n").table.columns) == [first, "title"]


def test_a_header_repeated_among_the_offers_is_left_out_with_a_notice(clean, read):
    offers = read(clean.to_csv(index=False) * 2)
    assert "header comes again" in offers.notices[0]
    assert (len(offers), len(offers.labels.categories)) == (96, 4)


def test_parquet_string_views_are_read(read):
    content = io.BytesIO()
    pq.write_table(pa.table({"title": pa.array(["Cook", None], pa.string_view())}), content)
    assert list(read(content.getvalue()).table["title"]) == ["Cook"]


def test_a_tick_box_that_repeats_its_column_s_name_is_no_header(read):
    assert len(read("title,Remote,Urgent\nCook,Remote,Urgent\nNurse,,\n")) == 2


def parquet(**columns):
    content = io.BytesIO()
    pq.write_table(pa.table(columns), content, compression="zstd", row_group_size=1000, store_schema=False)
    return content.getvalue()


@pytest.mark.parametrize("in_list", [False, True])
def test_a_parquet_text_shared_by_many_rows_is_counted_for_each(in_list, refusal, monkeypatch):
    cells = pa.DictionaryArray.from_arrays([0] * 1000, ["x" * 100_000])
    monkeypatch.setattr(limits, "FREE_BYTES", 10**7)
    monkeypatch.setattr(formats, "without_empty_rows", lambda table: pytest.fail("rows were read"))
    assert "times its size" in refusal(parquet(title=pa.ListArray.from_arrays([0, 1000], cells) if in_list else cells))


def test_a_parquet_file_with_too_many_columns_is_refused(refusal, monkeypatch):
    monkeypatch.setattr(limits, "MAX_COLUMNS", 2)
    assert "more than 2 columns" in refusal(parquet(title=["Cook"], a=[1], b=[2]))
