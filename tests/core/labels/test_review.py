import pandas as pd
import pytest

from offermap import read_offers
from offermap.core.errors import OffermapError
from offermap.core.fitting import analyse
from offermap.core.labels.classification import classify
from offermap.core.labels.decisions import decide, take_back
from offermap.core.labels.review import (
    conflicting_reposts,
    merge_candidates,
    review_queue,
    strongly_doubted,
)


def test_the_queue_holds_the_wrong_labels_most_doubted_first(trades, offers_of):
    trades.loc[[4, 50], "label"] = "Software"
    queue = review_queue(classify(offers_of(trades)))
    assert queue.suggested.to_dict() == {4: "Kitchen", 50: "Law"}
    assert set(queue.given) == {"Software"}
    assert queue.doubt.is_monotonic_decreasing
    assert strongly_doubted(queue) == 2


def test_only_reposts_with_different_labels_are_listed(trades, offers_of):
    copies = trades.iloc[[0, 1, 2]].assign(label=["Law", "Kitchen", ""])
    conflicts = conflicting_reposts(classify(offers_of(pd.concat([trades, copies]))))
    assert conflicts.given.to_dict() == {0: "Kitchen", 90: "Law"}
    assert conflicts.group.tolist() == [1, 1]


def test_two_names_for_one_trade_are_candidates_to_merge(trades, offers_of):
    assert merge_candidates(classify(offers_of(trades))).empty
    trades.loc[30:59:2, "label"] = "Legal"
    assert merge_candidates(classify(offers_of(trades)))[["label", "other"]].to_numpy().tolist() == [["Law", "Legal"]]


def test_decisions_sit_beside_the_labels_and_can_be_taken_back(trades, offers_of):
    analysis = analyse(offers_of(trades))
    decided = decide(decide(decide(analysis, 0, "Software"), 1, " Bakery "), 0, "law")
    table = classify(analysis.offers).table(decided.decisions)
    assert table.reviewed_label.dropna().to_dict() == {0: "Law", 1: "Bakery"}
    assert table.label.tolist() == trades.label.tolist()
    assert take_back(decided, 0).decisions == {1: "Bakery"}
    assert analysis.decisions == {}


@pytest.mark.parametrize(
    ("row", "label", "message"), [(0, " ", "blank"), (-1, "IT", "no row"), (10**6, "IT", "no row")]
)
def test_an_impossible_decision_is_refused(english_analysis, row, label, message):
    with pytest.raises(OffermapError, match=message):
        decide(english_analysis, row, label)


def test_a_typed_label_takes_the_files_spelling_whatever_its_accents_encoding(small_table):
    assert decide(analyse(read_offers(small_table)), 0, "SANTE\u0301.").decisions == {0: "Santé"}


def test_an_export_s_reviewed_labels_leave_the_queue(trades, offers_of):
    trades.loc[[4, 50, 51], "label"] = "Software"
    decided = decide(decide(analyse(offers_of(trades)), 4, "Kitchen"), 50, "Software")
    for found in (classify(offers_of(decided.table())), classify(decided)):
        assert review_queue(found).index.tolist() == [51]
        assert found.table().cleaned_label[4] == "Kitchen"
