import csv
import io
import stat

import openpyxl
import pandas as pd
import pytest

from offermap.core.errors import OffermapError
from offermap.core.offers import (
    TABLE_SUFFIXES,
    atomic,
    check_output,
    read_offers,
    table_bytes,
    with_results,
    write,
    write_batches,
    write_table,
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


def test_nothing_is_cut_short_to_fit_excel(monkeypatch):
    with pytest.raises(OffermapError, match=r"“text” in row 2.*\.csv or \.parquet"):
        sheet(pd.DataFrame({"text": ["x" * 32_768]}))
    monkeypatch.setattr(write, "EXCEL_ROWS", 2)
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
