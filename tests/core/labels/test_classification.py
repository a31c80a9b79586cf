from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from offermap.core.errors import OffermapError
from offermap.core.labels import examples
from offermap.core.labels.classification import classify
from offermap.core.settings import Filter


def test_the_sample_s_labels_are_learnt_with_honest_confidence(english_labels):
    result = english_labels.confusion
    assert result.kappa > 0.8
    assert english_labels.confidence[english_labels.scored].mean() == pytest.approx(result.accuracy, abs=0.03)


@pytest.mark.parametrize("group_reposts", [True, False])
def test_shuffled_labels_score_at_chance_even_with_every_offer_reposted(english_offers, group_reposts):
    table, label = english_offers.table.iloc[:500], english_offers.columns.label
    table = table.assign(**{label: np.random.default_rng(0).permutation(table[label])})
    offers = replace(english_offers, table=pd.concat([table, table], ignore_index=True))
    found = classify(offers, group_reposts=group_reposts)
    assert abs(found.confusion.kappa) < 0.06
    assert found.confidence[found.scored].mean() < 0.25
    assert np.array_equal(found.examples.folds[:500], found.examples.folds[500:])


@pytest.mark.parametrize("options", [{}, {"fit_offers": 40}, {"ngrams": 2}])
def test_the_order_of_the_rows_changes_nothing(trades, offers_of, options):
    extra = [trades.head(6).assign(label="Law"), trades.tail(4).assign(label=""), trades[28:32].assign(title="")]
    table = pd.concat([trades, *extra, trades[27:33].assign(title="the", description="and so on")], ignore_index=True)
    order = np.random.default_rng(1).permutation(len(table))
    straight = classify(offers_of(table), **options).results().iloc[order].reset_index(drop=True)
    pd.testing.assert_frame_equal(classify(offers_of(table.iloc[order]), **options).results(), straight, atol=1e-9)


def test_blank_labels_are_predicted_and_a_wrong_one_is_the_most_doubted(trades, offers_of):
    truth = trades.label.copy()
    trades.loc[[3, 40, 70], "label"], trades.loc[10, "label"] = "", "Law"
    found = classify(offers_of(trades))
    results = found.results()
    assert results.predicted_label.tolist() == truth.tolist()
    assert results.doubt.idxmax() == 10
    assert results.index[results.doubt.isna()].tolist() == sorted(found.unlabelled) == [3, 40, 70]
    assert found.cell("Law", "Kitchen").tolist() == [10]
    assert found.table().label.tolist() == trades.label.tolist()


def test_a_repost_under_another_label_adds_to_the_doubt(trades, offers_of):
    doubts = [
        classify(offers_of(pd.concat([trades, trades.head(1).assign(label=label)]))).doubt[0]
        for label in ("Kitchen", "Law")
    ]
    assert doubts[1] > 2 * doubts[0]


def test_bounded_training_still_checks_every_offer_and_keeps_rare_labels(trades, offers_of, monkeypatch):
    monkeypatch.setattr(examples, "MIN_EXAMPLES", 4)
    found = classify(offers_of(trades.head(64)), fit_offers=20)
    assert len(found.examples.training) == 20
    assert found.confusion.counts.diagonal().tolist() == [30, 30, 4]
    assert "learnt from 20 offers" in found.notices[-1]


def test_a_label_with_one_offer_is_named_and_left_out_of_the_scores(trades, offers_of):
    trades.loc[0, "label"] = "Kitchn"
    found = classify(offers_of(trades))
    assert found.confusion.offers == 89
    assert "Kitchn" not in found.confusion.by_label().label.tolist()
    assert "leave out “Kitchn”" in found.notices[0]
    assert found.results().predicted_label[0] == "Kitchen"


def test_labels_beyond_the_limit_are_counted(trades, offers_of, monkeypatch):
    monkeypatch.setattr(examples, "MAX_LABELS", 2)
    found = classify(offers_of(trades.head(65)))
    assert found.labels == ("Kitchen", "Law")
    assert "5 offers are not scored" in found.notices[0]


def test_offers_with_no_text_or_outside_the_filters_keep_their_rows(trades, offers_of):
    trades.loc[5, ["title", "description"]] = ""
    found = classify(offers_of(trades), filters=[Filter("label", ("Kitchen", "Law"))])
    assert np.flatnonzero(found.results().isna().all(axis=1)).tolist() == [5, *range(60, 90)]
    assert ["for 1 of" in found.notices[0], "leave out 30" in found.notices[1]] == [True, True]


def test_excluded_words_and_parts_are_not_read(trades, offers_of):
    trades["title"] = trades.label
    found = classify(offers_of(trades), parts=["description"], excluded_words=["ovens"])
    words = {word for name in found.classifier.features.names for word in name.split()}
    assert "sauce" in words
    assert not words & {"oven", "kitchen"}


def test_two_offers_a_label_are_enough_even_with_no_word_in_common(offers_of):
    table = pd.DataFrame({"title": ["cook", "baker", "judge", "lawyer"], "label": list("aabb")})
    assert classify(offers_of(table)).confusion.offers == 4


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda table: table.drop(columns="label"), "no labels to learn from"),
        (lambda table: table.assign(label=""), "holds no label"),
        (lambda table: table.assign(label="Law"), "only one label"),
        (lambda table: table.iloc[[0, 0, 40, 40]], "too few offers"),
    ],
)
def test_labels_that_cannot_be_learnt_are_explained(trades, offers_of, change, message):
    with pytest.raises(OffermapError, match=message):
        classify(offers_of(change(trades)))
