import csv
import io
import stat
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from offermap.core.errors import OffermapError
from offermap.core.offers import (
    TABLE_SUFFIXES,
    atomic,
    check_output,
    export_notices,
    read_offers,
    table_bytes,
    with_results,
    workbook_bytes,
    write_batches,
    write_table,
    xlsx_sheet,
)

FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "- a task\n- another"]
HARMLESS = ["-5", "-3.2", "$50k to $70k", "**x**", "<script>", "{=1}", "01", "https://example.com", "<r>a & b</r>"]
RESULTS = pd.DataFrame(
    {
        "cluster": pd.array([1, None], "Int64"),
        "doubt": [-0.5, float("nan")],
        "placed": [True, False],
        "name": pd.Categorical(["=x", None]),
    }
)


def csv_rows(frame):
    content = table_bytes(frame, ".csv")
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def sheet(frame):
    return openpyxl.load_workbook(io.BytesIO(table_bytes(frame, ".xlsx"))).active


@pytest.mark.parametrize("suffix", TABLE_SUFFIXES)
def test_batches_are_written_as_one_table(suffix, clean, tmp_path):
    frames = [clean[start : start + 3].astype({"label": "category"}) for start in range(0, 48, 3)]
    write_batches(frames, tmp_path / f"out{suffix}")
    assert read_offers(tmp_path / f"out{suffix}").table.to_dict() == clean.to_dict()


def test_a_csv_defuses_formulas_and_nothing_else():
    cells = [row[0] for row in csv_rows(pd.DataFrame({"=é": FORMULAS + HARMLESS}))]
    assert cells == [f"'{text}" for text in ["=é", *FORMULAS]] + HARMLESS


def test_a_workbook_holds_text_in_string_cells():
    cells = sheet(pd.DataFrame({"=é": FORMULAS + HARMLESS}))["A"]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in ["=é", *FORMULAS, *HARMLESS]]


def test_results_keep_their_types_and_gaps():
    assert csv_rows(RESULTS)[1:] == [["1", "-0.5", "true", "'=x"], ["", "", "false", ""]]
    assert list(sheet(RESULTS).values)[1:] == [(1, -0.5, True, "=x"), (None, None, False, None)]
    parquet = pd.read_parquet(io.BytesIO(table_bytes(RESULTS, ".parquet")))
    assert parquet.iloc[0].tolist() == [1, -0.5, True, "=x"]
    assert parquet.iloc[1].isna().tolist() == [True, True, False, True]


def test_nothing_is_cut_short_to_fit_excel(monkeypatch, read):
    frame = pd.DataFrame({"title": ["x" * 32_766 + "😀" * 20_000, "Cook"], "town": "Lyon"})
    header, long, short = sheet(frame).values
    assert header == ("title", "title (continued 2)", "title (continued 3)", "town")
    assert ("".join(long[:3]), short) == (frame["title"][0], ("Cook", None, None, "Lyon"))
    assert max(len(cell.encode("utf-16-le")) for cell in long) <= 2 * 32_767
    assert read(table_bytes(frame, ".xlsx")).table.equals(frame)
    monkeypatch.setattr(xlsx_sheet, "EXCEL_ROWS", 2)
    with pytest.raises(OffermapError, match="2 rows"):
        sheet(RESULTS)


def test_an_input_column_with_one_of_our_names_is_kept():
    table = pd.DataFrame({"cluster": ["a", "b"], "cluster_input": ["c", "d"]})
    joined = with_results(table, RESULTS[["cluster"]])
    assert joined.iloc[0].to_dict() == {"cluster_input (2)": "a", "cluster_input": "c", "cluster": 1}


def test_a_bad_output_is_refused_early(tmp_path):
    source = tmp_path / "in.csv"
    source.write_text("title\nCook\n")
    (tmp_path / "link.csv").symlink_to(source)
    for name, cause in {"in.csv": "input", "link.csv": "input", "no/out.csv": "not exist", "out.pdf": "xlsx"}.items():
        with pytest.raises(OffermapError, match=cause):
            check_output(tmp_path / name, source)


@pytest.mark.parametrize("suffix", TABLE_SUFFIXES)
def test_an_interrupted_write_leaves_the_earlier_output_whole(suffix, clean, tmp_path):
    def frames():
        yield clean
        raise KeyboardInterrupt

    path = tmp_path / f"out{suffix}"
    path.write_text("earlier")
    with pytest.raises(KeyboardInterrupt):
        write_batches(frames(), path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


def test_an_output_has_normal_permissions_or_those_of_the_file_it_replaces(clean, tmp_path):
    path, normal = tmp_path / "out.csv", tmp_path / "normal"
    normal.touch()
    write_table(clean, path)
    assert path.stat().st_mode == normal.stat().st_mode
    path.chmod(0o600)
    write_table(clean, path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_failure_of_the_disk_is_our_error(tmp_path):
    with pytest.raises(OffermapError, match="No space"), atomic(tmp_path / "out.csv"):
        raise OSError(28, "No space left on device")


def test_a_long_text_in_a_later_batch_continues_in_a_last_column(tmp_path):
    frames = [pd.DataFrame({"title": [title], "town": ["Lyon"]}) for title in ("Cook", "x" * 40_000)]
    write_batches(frames, tmp_path / "out.xlsx")
    assert read_offers(tmp_path / "out.xlsx").table["title"].tolist() == ["Cook", "x" * 40_000]


def test_the_cells_that_a_csv_guards_are_counted():
    frame = pd.DataFrame({"text": FORMULAS + HARMLESS, "number": -1.5})
    assert f"before {len(FORMULAS)} of the cells" in export_notices(frame, ".csv")[0]
    assert export_notices(frame, ".xlsx") == []


def test_a_workbook_takes_several_sheets_under_names_that_excel_accepts():
    book = openpyxl.load_workbook(io.BytesIO(workbook_bytes({"R&D / IT": RESULTS, "r&d : it": RESULTS[:0]})))
    assert book.sheetnames == ["R&D   IT", "r&d   it (2)"]
    assert [len(list(sheet.values)) for sheet in book] == [3, 1]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_a_sentence_for_a_workbook_too(clean, tmp_path, monkeypatch):
    real = Path.open
    monkeypatch.setattr(Path, "open", lambda _, *arguments: real(Path("/dev/full"), *arguments))
    with pytest.raises(OffermapError, match="No space"):
        write_table(clean, tmp_path / "out.xlsx")
