import pandas as pd
import pytest

from offermap.core.errors import OffermapError
from offermap.core.offers import Columns, Upload, read_offers, table_bytes


def uploads(*texts):
    return [Upload(f"{number}.csv", text.encode()) for number, text in enumerate(texts)]


def test_files_with_different_headers_line_up_by_role(files, clean):
    names = ["clean.csv", "ats_export.csv", "api.json", "workbook.xlsx"]
    offers = read_offers([files / name for name in names])
    assert offers.columns == Columns(
        "title", "description", "label", date="Vacancy_Created", id="Vacancy_ID", place="Site_Town_"
    )
    assert offers.table[list(clean)].equals(pd.concat([clean] * 4, ignore_index=True))
    assert list(offers.table["file"]) == [name for name in names for _ in range(48)]
    assert offers.table["Site_Town_"].ne("").sum() == 96


def test_a_file_without_labels_adds_unlabelled_offers():
    offers = read_offers(uploads("title,file\nCook,x\n", "Intitulé,Catégorie\nAide,Santé\n"))
    assert list(offers.labels.codes) == [-1, 0]
    assert offers.table[["file", "file (2)"]].to_numpy().tolist() == [["x", "0.csv"], ["", "1.csv"]]


def test_one_name_may_play_different_roles_in_two_files(clean):
    first = clean.set_axis(["title", "text", "label"], axis=1).to_csv(index=False)
    second = clean.set_axis(["text", "description", "label"], axis=1).to_csv(index=False)
    offers = read_offers(uploads(first, second))
    assert offers.text(offers.columns.title).to_pylist() == list(clean["title"]) * 2
    assert offers.text(offers.columns.description).to_pylist() == list(clean["description"]) * 2


def test_a_column_of_two_types_becomes_text():
    parquet = Upload("a.parquet", table_bytes(pd.DataFrame({"title": ["Cook"], "pay": [30]}), ".parquet"))
    assert list(read_offers([parquet, *uploads("title,pay\nAide,high\n")]).table["pay"]) == ["30", "high"]


def test_a_chosen_column_must_be_in_one_file_at_least():
    both = uploads("title,town\nCook,Lyon\n", "title,pay\nAide,30\n")
    assert list(read_offers(both, label="Town").labels.codes) == [0, -1]
    with pytest.raises(OffermapError, match="no column “family”"):
        read_offers(both, label="family")
