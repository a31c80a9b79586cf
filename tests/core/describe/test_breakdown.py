import pandas as pd
import pytest

from offermap.core.describe.breakdown import break_down, months


@pytest.mark.parametrize("column", ["company", "label"])
def test_counts_match_pandas(english_analysis, column):
    table = break_down(english_analysis, column).table(english_analysis, 2).set_index("value")
    values = english_analysis.offers.table[column].replace("", "(blank)")
    assert table["offers"].to_dict() == values[english_analysis.clusters == 2].value_counts().to_dict()
    assert table["offers"].is_monotonic_decreasing
    assert table["overall_share"].tolist() == pytest.approx(values.value_counts(normalize=True)[table.index].tolist())


def test_dates_go_by_month_in_order(english_analysis):
    table = break_down(english_analysis, "date").table(english_analysis, 1)
    assert table["value"].tolist() == sorted(set(english_analysis.offers.table["date"].str[:7]))
    assert table["offers"].sum() == english_analysis.sizes[1]


@pytest.mark.parametrize(
    ("dates", "day_first", "expected"),
    [
        (["2024-03-04T10:00:00Z", "2024/3/4", "", "soon"], True, ["2024-03", "2024-03", "", "soon"]),
        (["04/03/2024", "25/12/23"], False, ["2024-03", "2023-12"]),
        (["04/03/2024", "12/25/2023"], True, ["2024-04", "2023-12"]),
        (["04.03.2024"], True, ["2024-03"]),
        (["04.03.2024"], False, ["2024-04"]),
        (["March 4, 2024", "4-Jun-24", "Mon, 01 Jul 2024 10:00"], False, ["2024-03", "2024-06", "2024-07"]),
        (["mardi 13 février 2024", "2 août 2023", "3 juillet 2023"], True, ["2024-02", "2023-08", "2023-07"]),
    ],
)
def test_months_are_read_in_the_usual_forms(dates, day_first, expected):
    assert months(pd.Series(dates, dtype="str"), day_first).tolist() == expected
