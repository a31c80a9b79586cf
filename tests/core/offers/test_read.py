import html
import re
import unicodedata

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from offermap.core.errors import OffermapError
from offermap.core.offers import Upload, delimited, limits, read_batches, read_offers, write_table
from offermap.core.offers import read as reading

SHAPES = """api.json ats_export.csv excel_fr.csv feed.xml html.csv jobposting.jsonld lines.json pipes.csv sep_hint.csv
unicode_text.txt workbook.xlsx"""


def words(text):
    return html.unescape(re.sub(r"<style>.*?</style>|<.*?>|\\n", " ", unicodedata.normalize("NFC", text))).split()


@pytest.mark.parametrize("name", SHAPES.split())
def test_every_shape_holds_the_offers_of_the_clean_file(name, files, clean):
    for source in files / name, Upload(name, (files / name).read_bytes()):
        offers = read_offers(source)
        for role in "title", "description":
            texts = offers.text(getattr(offers.columns, role)).to_pylist()
            assert list(map(words, texts)) == list(map(words, clean[role]))
        assert list(offers.labels) == list(clean["label"])


def test_parquet_keeps_its_types_through_an_export(clean, tmp_path):
    extra = {"pay": pa.array([None, 2**60] * 24), "tags": pa.array([["a", "b"]] * 48)}
    table = pa.table({**clean.to_dict("list"), **extra})
    pq.write_table(table, tmp_path / "in.parquet")
    offers = read_offers(tmp_path / "in.parquet")
    write_table(offers.table, tmp_path / "out.parquet")
    assert offers.columns.label == "label"
    assert pq.read_table(tmp_path / "out.parquet").equals(pq.read_table(tmp_path / "in.parquet"))


def test_a_data_frame_keeps_every_row_whatever_its_cells_and_index():
    frame = pd.DataFrame({"title": ["Cook", None, "Nurse"], 7: [1, None, "x"]}, index=pd.Index([9, 3, 5], name="ref"))
    offers = read_offers(frame)
    assert list(offers.table.columns) == ["ref", "title", "7"]
    assert list(offers.table.index) == [9, 3, 5]
    assert offers.text("7").to_pylist() == ["1", "", "x"]


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    for path in tmp_path / "absent.csv", tmp_path:
        with pytest.raises(OffermapError, match=path.name):
            read_offers(path)


@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
def test_batches_add_up_to_the_whole_file_and_have_no_size_limit(suffix, clean, tmp_path, monkeypatch):
    path, whole = tmp_path / f"offers{suffix}", pd.concat([clean] * 120, ignore_index=True)
    write_table(whole, path)
    monkeypatch.setattr(delimited, "BLOCK_BYTES", 300_000)
    monkeypatch.setattr(reading, "BATCH_BYTES", 1)
    monkeypatch.setattr(limits, "MAX_TABLE_BYTES", 100)
    batches = list(read_batches(path, label=""))
    assert len(batches) > 1
    assert {(batch.columns.title, batch.columns.label) for batch in batches} == {("title", None)}
    pd.testing.assert_frame_equal(pd.concat([batch.table for batch in batches], ignore_index=True), whole)
    with pytest.raises(OffermapError, match="the limit is"):
        read_offers(path)


def test_other_formats_come_as_one_batch(files):
    assert [len(batch) for batch in read_batches(files / "feed.xml")] == [48]


@given(st.lists(st.tuples(st.text(), st.text(), st.text()), min_size=1))
def test_any_table_of_texts_gives_every_row_or_our_error(rows):
    try:
        offers = read_offers(pd.DataFrame(rows, columns=["a", "description", "label"]))
    except OffermapError as error:
        assert "No column" in str(error)
    else:
        assert len(offers) == len(offers.labels) == len(rows)


@pytest.mark.parametrize("name", SHAPES.split())
@given(data=st.data())
def test_a_damaged_file_gives_offers_or_our_error(name, files, read, data):
    content = (files / name).read_bytes()
    start = data.draw(st.integers(0, len(content)))
    end = start + data.draw(st.integers(0, len(content)))
    try:
        offers = read(content[:start] + data.draw(st.binary(max_size=4)) + content[end:])
    except OffermapError as error:
        assert str(error).endswith(".")
    else:
        assert len(offers) == len(offers.labels) > 0
