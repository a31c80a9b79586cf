import csv
import io
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from offermap.core.offers import delimited

HEADER = "title,description,label\n"
GOOD = 'Cook,"Make soup,\nthen serve it",Food\n'


def cells(offers):
    return offers.table.to_numpy().tolist()


@given(
    rows=st.lists(st.lists(st.text('aé ,;|\t"\n\r\\0'), min_size=3, max_size=3), max_size=30),
    delimiter=st.sampled_from(",;|\t"),
    quoting=st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
    block=st.sampled_from([64, 1 << 20]),
)
def test_whatever_python_writes_is_read_back_as_typed(read, rows, delimiter, quoting, block):
    rows = [["Cook", "Make soup", "Food"], *rows]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows([HEADER.strip().split(","), *rows])
    with patch.object(delimited, "BLOCK_BYTES", block):
        assert cells(read(text.getvalue())) == [row for row in rows if "".join(row).strip()]


@pytest.mark.parametrize("length", [131_073, 5_000_000])
def test_a_very_long_description_is_whole(length, read):
    text = ("word\n" * length)[:length]
    assert read(f'{HEADER}Cook,"{text}",Food\n{GOOD}').table["description"].str.len().tolist() == [length, 24]


@pytest.mark.parametrize("above", [0, 3, 400])
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("Cook,Make soup, then serve,Food\n" + GOOD, "4 fields"),
        ('Cook,"Make soup,Food\n' + GOOD, "never closed"),
        ('Cook,Make soup,"Food\nNurse,Give care,Health\n', "never closed"),
        ('"Cook,Make soup,Food\n"Nurse",Give care,Health\n', "never closed"),
    ],
)
def test_a_broken_row_is_refused_with_its_line(above, fault, cause, refusal, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_BYTES", 1000)
    message = refusal("Export of March\n" + HEADER + GOOD * above + fault)
    assert cause in message
    assert f"line {3 + 2 * above} " in message.lower()


def test_a_quote_left_open_in_the_header_is_refused(refusal):
    assert "line 1 " in refusal('title,"description,label\n' + GOOD * 3)


def test_quotes_inside_unquoted_text_are_text(read):
    offers = read('title\tdescription\nFitter\tFit 5" pipes\n"Senior" cook\tCut 2" slices\n')
    assert cells(offers) == [["Fitter", 'Fit 5" pipes'], ['"Senior" cook', 'Cut 2" slices']]


def test_a_short_row_is_kept_and_pointed_out(read):
    offers = read(HEADER + GOOD + "Nurse,Give care\n")
    assert cells(offers)[1] == ["Nurse", "Give care", ""]
    assert "line 4" in offers.notices[0]


def test_only_wholly_empty_rows_are_dropped(read):
    offers = read(HEADER + GOOD + "\n,,\n   \n,,Food\nNurse,,,\n")
    assert cells(offers)[1:] == [["", "", "Food"], ["Nurse", "", ""]]
    assert offers.notices == ()


def test_a_space_after_each_delimiter_is_not_part_of_the_cell(read):
    assert cells(read('title, description\nCook, "Make soup, serve"\n')) == [["Cook", "Make soup, serve"]]


def test_commas_in_a_single_column_are_text(read):
    assert cells(read("title\nManager, Sales\nEngineer, Web\n")) == [["Manager, Sales"], ["Engineer, Web"]]


def test_semicolons_win_over_the_commas_of_unquoted_prose(read):
    assert cells(read("a;b\nCook;Wash, peel, cut\nNurse;Listen, care, heal\n"))[1] == ["Nurse", "Listen, care, heal"]
