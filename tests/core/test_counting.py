import numpy as np
import pandas as pd
import pytest

import offermap
from offermap.core.describe.grouping import group_by
from offermap.core.describe.periods import calendar
from offermap.core.describe.scoping import scope_sentence

NURSE = "Care for patients on the night ward, give medicines, dress wounds, keep records and brief the doctors."
COOK = "Prepare sauces, roast meat, bake bread, order produce, plan seasonal menus and clean the kitchen."
DRIVER = "Drive lorries, load pallets, check tyres, plan routes, deliver parcels and collect signed receipts."
ROWS = [
    ("a", "Nurse", NURSE, "Oak", "Leeds", "2026-03-10", "2", "external"),
    ("b", "Nurse", NURSE, "OAK ", "York", "2026-01-20", "3", "external"),
    ("c", "Nurse", NURSE, "", "York", "2026-03-11", "", "external"),
    ("d", "Cook", COOK, "Oak", "Leeds", "2026-01-05", "4", "external"),
    ("d", "Cook", COOK, "Oak", "Leeds", "2026-01-05", "4", "internal"),
    ("e", "Cook", COOK, "Elm", "Leeds", "2026-03-02", "1", "external"),
    ("f", "Driver", "", "Elm", "York", "2026-03-03", "1", "external"),
    ("g", "Driver", "", "Elm", "York", "2026-03-04", "1", "external"),
    ("h", "Porter", "See our website.", "Elm", "York", "2026-03-04", "1", "external"),
    ("i", "Porter", "See our website.", "Elm", "York", "2026-03-04", "1", "external"),
    ("j", "Driver", DRIVER, "Elm", "York", "", "1", "external"),
]
COLUMNS = ["id", "title", "description", "company", "place", "date", "positions", "audience"]
TABLE = pd.DataFrame(ROWS, columns=COLUMNS)


def analysed(table=TABLE, **settings):
    roles = {role: role if role in table else "" for role in (*COLUMNS[:-1], "label")}
    return offermap.analyse(offermap.read_offers(table, **roles), clusters=2, **settings)


@pytest.fixture(scope="module")
def analysis():
    return analysed()


def test_a_job_is_one_id_or_one_employers_reposts_with_a_real_description(analysis):
    assert pd.factorize(analysis.jobs)[0].tolist() == [0, 0, 0, 1, 1, 2, 3, 4, 5, 6, 7]
    assert analysis.job_count == sum(analysis.totals.values()) == 8
    assert sum(analysis.sizes.values()) == 11


@pytest.mark.parametrize("settings", [{"group_reposts": False}, {"parts": ["title"]}])
def test_the_settings_of_the_clusters_change_no_job(analysis, settings):
    assert np.array_equal(analysed(**settings).jobs, analysis.jobs)


def test_an_unnamed_employer_does_not_join_two_named_ones():
    table = TABLE.assign(company=["Oak", "Elm", *TABLE["company"][2:]])
    assert len(set(analysed(table).jobs[:3])) == 3


def test_a_job_has_the_date_and_place_of_its_earliest_row(analysis):
    assert group_by(analysis, "month").sizes(analysis.weights).to_dict() == {"2026-01": 2, "2026-02": 0, "2026-03": 5}
    assert group_by(analysis, "place").sizes(analysis.weights).to_dict() == {"York": 6, "Leeds": 2}
    assert analysis.scoped(period=("2026-03", "2026-03")).weights.sum() == 5
    assert analysis.scoped(where={"place": "leeds"}).weights.sum() == 2


def test_a_job_counts_under_a_filter_that_any_of_its_rows_passes(analysis):
    assert analysis.scoped(where={"audience": "internal"}).weights.sum() == 1
    assert analysis.scoped(where={"audience": "external"}).weights.sum() == 8


def test_positions_are_summed_over_ids_or_else_over_jobs(analysis):
    assert analysis.scoped("positions").weights.sum() == 2 + 3 + 1 + 4 + 6
    assert analysed(TABLE.drop(columns="id")).scoped("positions").weights.sum() == 3 + 4 + 6


def test_the_order_of_the_rows_does_not_choose_the_one_that_counts(analysis):
    assert np.array_equal(analysed(TABLE[::-1]).weights[::-1], analysis.weights)


def test_the_scope_keeps_the_clusters_and_is_named_and_saved(analysis, tmp_path):
    part = analysis.scoped("rows", ("2026-03", None), {"company": "Elm"})
    assert part.partition is analysis.partition
    assert scope_sentence(part) == "Counting 5 of the file's 11 rows (company is Elm; since 1 Mar 2026)."
    assert scope_sentence(analysis) == "Counting 8 jobs in the file's 11 rows."
    part.save(tmp_path / "part.offermap")
    assert offermap.open_analysis(tmp_path / "part.offermap").scope == part.scope


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"unit": "adverts"}, "cannot be counted"),
        ({"period": ("soon", None)}, "A period is"),
        ({"period": ("2026-05", "2026-01")}, "ends before"),
        ({"where": {"company": "Ash"}}, "No offer is left"),
        ({"where": {"colour": "red"}}, "no column"),
        ({"period": ("2026-03-10", None)}, "Count rows"),
    ],
)
def test_a_scope_that_cannot_be_met_is_refused(analysis, asked, message):
    with pytest.raises(offermap.OffermapError, match=message):
        analysis.scoped(**asked)


def test_the_calendar_is_continuous_and_marks_what_the_file_covers_in_part(analysis):
    assert calendar(analysis, "month").incomplete.tolist() == [True, False, True]
    assert calendar(analysis, "quarter").names == ("2026-Q1",)
    weeks = calendar(analysis, "week")
    assert (weeks.names[0], len(weeks.names), weeks.incomplete.sum()) == ("2026-01-05", 10, 1)
