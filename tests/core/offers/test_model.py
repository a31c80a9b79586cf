import numpy as np
import pandas as pd
import pytest

from offermap.core.errors import OffermapError
from offermap.core.offers import limits, read_offers, with_results


def labelled(labels):
    return read_offers(pd.DataFrame({"title": "Cook", "label": labels}), label="label")


def test_labels_that_look_missing_or_numeric_stay_as_typed(read):
    offers = read("title,label\nCook,NA\nCook,None\nCook,01\nCook,1\n")
    assert list(offers.labels) == ["NA", "None", "01", "1"]
    assert list(offers.labels.categories) == ["01", "1", "NA", "None"]


def test_spellings_of_a_label_give_way_to_the_commonest_in_any_order():
    typed = ["SANTÉ", "Santé", " Sante\u0301 ", "it", "IT", "Sante"]
    assert list(labelled(typed).labels) == ["Santé", "Santé", "Santé", "IT", "IT", "Sante"]
    assert list(labelled(typed[::-1]).labels) == list(labelled(typed).labels)[::-1]


def test_blank_labels_and_no_label_column_are_missing_labels():
    offers = labelled(["Food", " ", None])
    assert list(offers.labels.codes) == [0, -1, -1]
    assert list(offers.with_columns(label=None).labels.codes) == [-1, -1, -1]


def test_ratings_are_labels_even_when_a_gap_made_them_floats():
    assert list(labelled([5, None, 1]).labels.categories) == ["1", "5"]


def test_too_many_labels_are_refused():
    with pytest.raises(OffermapError, match="2,001 different labels"):
        _ = labelled(range(limits.MAX_LABELS + 1)).labels


def test_text_has_no_nulls_and_shares_the_table_s_memory(clean):
    offers = read_offers(clean)
    assert offers.text(None).to_pylist() == [""] * 48
    assert len({read_offers(clean).text("title").chunk(0).buffers()[2].address for _ in range(2)}) == 1


def test_a_column_is_chosen_despite_case_and_spaces_and_an_unknown_one_lists_the_real_ones(files):
    offers = read_offers(files / "sep_hint.csv")
    assert offers.with_columns(profile="job description").columns.profile == " JOB DESCRIPTION"
    with pytest.raises(OffermapError, match="“JOB TITLE”, “JOB DESCRIPTION”, “CATEGORY”"):
        offers.with_columns(label="family")
    with pytest.raises(OffermapError, match="No column"):
        offers.with_columns(title=None, description=None)


def test_a_final_full_stop_makes_no_new_label():
    assert list(labelled(["Food", "Food.", ".NET", "NET"]).labels) == ["Food", "Food", ".NET", "NET"]


@pytest.mark.parametrize("rows", [[], [7], [30, 2, 30, 899]])
def test_taking_rows_keeps_their_order_and_repeats(english_offers, rows):
    expected = english_offers.table.iloc[rows].reset_index(drop=True)
    pd.testing.assert_frame_equal(english_offers.take(np.array(rows, int)).table, expected)


def test_results_line_up_with_a_shuffled_frame(clean):
    frame = clean.sample(frac=1, random_state=0)
    offers = read_offers(frame)
    results = with_results(offers.table, pd.DataFrame({"echo": offers.text("title").to_pylist()}))
    assert offers.index.equals(frame.index)
    assert frame.assign(echo=results["echo"]).eval("echo == title").all()


def test_a_role_takes_several_columns_and_the_profile_stands_in_for_a_blank_description():
    frame = pd.DataFrame({"title": "Cook", "a": ["Peel", ""], "b": ["Cut", ""], "c": ["Calm", "Quick"]})
    offers = read_offers(frame, description=["a", "B"], profile="c")
    assert (offers.columns.description, offers.columns.of("description")) == ("a", ("a", "b"))
    assert offers.part("description").to_pylist() == ["Peel\nCut", ""]
    assert offers.body(["title", "description"]).to_pylist() == ["Peel\nCut", "Quick"]
    assert offers.with_columns(profile="b").columns.of("description") == ("a",)
    with pytest.raises(OffermapError, match="Only one column"):
        offers.with_columns(label=["a", "b"])


def test_positions_are_numbers():
    offers = read_offers(pd.DataFrame({"title": "Cook", "Openings": ["2", "3.0", "10 posts", ""]}))
    np.testing.assert_array_equal(offers.positions, [2, 3, 10, np.nan])
