from dataclasses import replace

import pandas as pd
import pytest

from offermap import Filter, OffermapError, analyse, read_offers
from offermap.core.describe.grouping import group_by
from offermap.core.scope import Scope


@pytest.fixture
def analysis(small_table):
    table = small_table.assign(town=["Lyon", " Lyon", "Paris", ""] * 12, cluster="theirs")
    return replace(analyse(read_offers(table)), scope=Scope("rows"))


def test_a_crosstab_equals_that_of_pandas(analysis):
    found = group_by(analysis, "label").crosstab(group_by(analysis, "cluster"), analysis.weights)
    expected = pd.crosstab(analysis.table().label, analysis.table().cluster_name.astype("str"))
    assert found.to_dict() == expected.to_dict()


def test_a_columns_values_come_commonest_first_and_blanks_are_in_no_group(analysis):
    assert list(group_by(analysis, "TOWN").sizes(analysis.weights).items()) == [("Lyon", 24), ("Paris", 12)]
    assert group_by(analysis, "column:cluster").names == ("theirs",)
    with pytest.raises(OffermapError, match="cannot be grouped by “nothing”"):
        group_by(analysis, "nothing")


def test_offers_outside_the_scope_are_in_no_group(analysis):
    paris = replace(analysis, scope=Scope("rows", (Filter("town", ("Paris",)),)))
    assert pd.notna(group_by(paris, "cluster").values).tolist() == [False, False, True, False] * 12
