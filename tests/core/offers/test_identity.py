import numpy as np
import pandas as pd
import pytest

from offermap import analyse, read_offers
from offermap.core.labels.decisions import decide
from offermap.core.offers.identity import match_rows, offer_ids


@pytest.mark.parametrize("ids", [None, [f"R{row // 2}" for row in range(48)], ["", *map(str, range(47))]])
def test_an_offer_keeps_its_id_when_rows_are_shuffled_or_added(small_table, ids):
    table = small_table.assign(ref=ids or "", note=[f"n{row}" for row in range(48)])
    order = np.random.default_rng(0).permutation(48)
    stranger = pd.DataFrame({"title": ["Falconer"], "description": ["Fly hawks"], "ref": "new", "note": "x"})
    old, new = (read_offers(rows, id="ref") for rows in (table, pd.concat([stranger, table.iloc[order]])))
    assert match_rows(new, old).tolist() == [-1, *order]


def test_identical_rows_stay_distinct(small_table):
    assert len(set(offer_ids(read_offers(pd.concat([small_table] * 3))))) == 144


def test_an_offer_with_an_id_is_recognised_after_its_text_is_corrected(small_table):
    table = small_table.assign(ref=range(48))
    corrected = table.assign(description=table.description + " Télétravail.")
    assert match_rows(read_offers(table, id="ref"), read_offers(corrected, id="ref")).tolist() == list(range(48))


def test_a_decision_follows_its_offer_to_another_row(small_table):
    decided = decide(decide(analyse(small_table), 5, "Ours"), 0, "Gone")
    assert analyse(small_table[:0:-1], previous=decided).decisions == {42: "Ours"}
