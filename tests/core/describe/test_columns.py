import numpy as np
import pandas as pd
import pytest

from offermap import analyse
from offermap.core.describe.columns import group_by_column, shares_within, telling_columns


@pytest.fixture
def analysis(small_table):
    count, random = len(small_table), np.random.default_rng(0)
    extra = {
        "Job ID": np.arange(count) + 500_000,
        "Shift": random.choice(["Day", "Night"], count),
        "Team": "Team " + small_table["label"].str[::-1],
        "Bonus": [f"{amount:,}" for amount in random.integers(500, 90_000, count)],
        "Closes": pd.date_range("2024-11-20", periods=count, freq="D").strftime("%d/%m/%Y"),
    }
    return analyse(small_table[["title", "description", "label"]].assign(**extra), clusters=4).scoped("rows")


def test_the_first_column_offered_is_one_that_tells_the_clusters_apart(analysis):
    columns = telling_columns(analysis)
    assert columns[0] == "Team" and columns.index("Shift") < columns.index("Job ID")


def test_shares_match_pandas(analysis):
    table = shares_within(group_by_column(analysis, "Shift"), analysis.clusters == 2, analysis.weights).set_index(
        "name"
    )
    shifts = analysis.offers.table["Shift"]
    assert table["size"].to_dict() == shifts[analysis.clusters == 2].value_counts().to_dict()
    assert table["overall_share"].to_dict() == pytest.approx(shifts.value_counts(normalize=True).to_dict())


def test_numbers_go_in_ascending_bands(analysis):
    bands = group_by_column(analysis, "Bonus")
    amounts = analysis.offers.table["Bonus"].str.replace(",", "").astype(int)
    assert bands.ordered and bands.names[0].startswith("under") and len(bands.names) == 8
    assert (np.diff(bands.codes[np.argsort(amounts.to_numpy())]) >= 0).all() and bands.codes.min() == 0


def test_dates_go_by_month_in_order(analysis):
    months = group_by_column(analysis, "Closes")
    assert months.ordered and months.names[:3] == ("2024-11", "2024-12", "2025-01")
    assert len(months.rows("2024-12")) == 31
