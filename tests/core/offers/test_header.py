import pandas as pd
import pytest

from offermap.core.offers import workbook_bytes


@pytest.mark.parametrize("names", [["title", "description", "label"], ["a", "b", "c"]])
@pytest.mark.parametrize("above", ["Offers of March\n\n", "Offers,,\n,,\n", "Exported by,HR\nDate,2026-03-01\n\n"])
def test_lines_above_the_header_are_left_out_with_a_notice(names, above, clean, read):
    offers = read(above + clean.to_csv(index=False, header=names))
    assert list(offers.table.columns) == names
    assert len(offers) == 48
    assert "above the table" in offers.notices[0]


def test_a_row_of_group_names_is_not_the_header(clean, read):
    assert read("Offer,Offer,Filing\n" + clean.to_csv(index=False)).table.equals(clean)


@pytest.mark.parametrize("columns", [["title", "description", "label"], ["description"], ["title"]])
def test_a_table_with_no_header_keeps_its_first_offer(columns, clean, read):
    offers = read(clean[columns].to_csv(index=False, header=False))
    assert offers.table.to_numpy().tolist() == clean[columns].to_numpy().tolist()


def test_a_sparse_first_offer_is_not_taken_for_a_title(clean, read):
    assert len(read("a,b,c\nCook,,\n" + clean.to_csv(index=False, header=False))) == 49


def test_repeated_blank_and_odd_names_are_all_kept(read):
    offers = read("title,title,,title (2),cluster,salary.max [k€]: gross\nCook,Chef,x,y,1,30\n")
    assert list(offers.table) == ["title", "title (3)", "column 3", "title (2)", "cluster", "salary.max [k€]: gross"]
    assert offers.table.iloc[0].tolist() == ["Cook", "Chef", "x", "y", "1", "30"]


@pytest.mark.parametrize("total", ["Total,,48", "TOTAL : 48 offres,,", ",Grand Total,1 200 €", "Summe,,48 Stellen"])
def test_a_row_of_totals_is_no_offer(total, clean, read):
    offers = read(clean.to_csv(index=False) + total + "\n")
    assert offers.table.equals(clean)
    assert "totals" in offers.notices[0]


def test_an_offer_that_says_total_stays(read):
    assert len(read("company,title,pay\nTotal,Driller,40000\nAcme,Total Rewards Analyst,\nTotal,Cook,\n")) == 3


def test_each_sheets_totals_are_left_out(clean, read):
    sheet = pd.concat([clean, pd.DataFrame([["Total", "", "48"]], columns=clean.columns)])
    assert len(read(workbook_bytes({"March": sheet, "April": sheet}))) == 96
