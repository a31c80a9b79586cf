from itertools import product

import pandas as pd
import pytest

from offermap.core.labels.classification import classify
from offermap.core.labels.opinions import study_opinions
from offermap.core.labels.polarity import tones
from offermap.core.settings import TextSettings
from offermap.core.text.corpus import build_corpus

VERDICTS = {"good": "positive", "not bad": "positive", "bad": "negative", "not good": "negative"}


@pytest.fixture
def reviews():
    """No single word tells the side: each is as frequent in praise as in blame."""
    subjects = product(["first", "second", "last", "phone", "video"], ["interview", "test", "call", "meeting"])
    rows = [(f"The {a} {b} was {verdict}.", side) for a, b in subjects for verdict, side in VERDICTS.items()]
    return pd.DataFrame(rows, columns=["description", "label"])


def study(offers):
    return study_opinions(offers, build_corpus(offers, TextSettings()), TextSettings())


def test_pairs_get_not_good_right_where_single_words_fail(reviews, offers_of):
    singles, pairs = (classify(offers_of(reviews), ngrams=length) for length in (1, 2))
    assert singles.confusion.accuracy < 0.65
    assert pairs.confusion.accuracy == 1
    new = offers_of(pd.DataFrame({"description": ["The visit wasn't good.", "The visit was good.", "Not bad!"]}))
    assert pairs.classifier.predict(new).predicted_label.tolist() == ["negative", "positive", "positive"]


def test_opinions_are_read_in_pairs_without_being_asked_but_offers_are_not(reviews, trades, offers_of):
    assert classify(offers_of(reviews)).confusion.accuracy == 1
    numbered = trades.assign(label=pd.factorize(trades.label)[0])
    assert classify(offers_of(numbered)).lesson.reading.ngrams == 0


def test_the_study_shows_which_length_holds_on_unseen_texts(reviews, offers_of):
    found = study(offers_of(reviews))
    assert found.best == 2
    assert found.scores.training[0] > found.scores.held_out[0]
    assert found.scores.phrases.is_monotonic_increasing


@pytest.mark.parametrize("labels", [{}, {"positive": "10", "negative": "2"}])
def test_phrases_fall_on_their_side(reviews, offers_of, labels):
    phrases = study(offers_of(reviews.replace({"label": labels}))).phrases(2, 2).groupby("side").term.agg(set)
    assert phrases.to_dict() == {"favourable": {"was good", "not bad"}, "unfavourable": {"was bad", "not good"}}


def test_other_labels_are_each_a_side(trades, offers_of):
    assert set(study(offers_of(trades)).phrases(1).side) == set(trades.label)


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["Très négatif", "neutre", "Positive"], [-2, 0, 1]),
        (["1 star", "4,5/5", "10"], [1, 4.5, 10]),
        (["positive", "Sales"], None),
        (["1203", "1805"], None),
        (["good"], None),
    ],
)
def test_tones_are_read_from_words_and_ratings(labels, expected):
    assert tones(labels) == expected
