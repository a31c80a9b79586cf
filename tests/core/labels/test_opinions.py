from itertools import product

import pandas as pd
import pytest

from offermap import analyse
from offermap.core.labels.classification import classify
from offermap.core.labels.opinions import opinion_phrases, opinion_study
from offermap.core.labels.polarity import tones

VERDICTS = {"good": "positive", "not bad": "positive", "bad": "negative", "not good": "negative"}


@pytest.fixture
def reviews():
    """No single word tells the side: each is as frequent in praise as in blame."""
    subjects = product(["first", "second", "last", "phone", "video"], ["interview", "test", "call", "meeting"])
    rows = [(f"The {a} {b} was {verdict}.", side) for a, b in subjects for verdict, side in VERDICTS.items()]
    return pd.DataFrame(rows, columns=["description", "label"])


def test_pairs_get_not_good_right_where_single_words_fail(reviews, offers_of):
    singles, pairs = (classify(offers_of(reviews), ngrams=length) for length in (1, 2))
    assert singles.confusion.accuracy < 0.65
    assert pairs.confusion.accuracy == 1
    new = offers_of(pd.DataFrame({"description": ["The visit wasn't good.", "The visit was good.", "Not bad!"]}))
    assert pairs.classifier.predict(new).predicted_label.tolist() == ["negative", "positive", "positive"]


def test_opinions_are_read_in_pairs_without_being_asked_but_offers_are_not(reviews, trades, offers_of):
    assert classify(offers_of(reviews)).confusion.accuracy == 1
    numbered = trades.assign(label=pd.factorize(trades.label)[0])
    assert classify(offers_of(numbered)).training.config.ngrams == 0


def test_the_study_shows_which_length_holds_on_unseen_texts(reviews, offers_of):
    found = opinion_study(analyse(offers_of(reviews)))
    assert found.best == 2
    assert found.scores.training[0] > found.scores.held_out[0]
    assert found.scores.phrases.is_monotonic_increasing


@pytest.mark.parametrize("labels", [{}, {"positive": "10", "negative": "2"}])
def test_phrases_say_something_as_written_and_fall_on_their_side(reviews, offers_of, labels):
    things = ("site", "form", "link", "app", "desk", "badge", "lift", "portal", "login", "chat")
    blames = [(f"And the {thing} doesn't work.", "negative") for thing in things]
    praises = [(f"And the {thing} does work.", "positive") for thing in things]
    table = pd.DataFrame([*blames, *praises, *reviews.to_numpy()], columns=reviews.columns).replace({"label": labels})
    phrases = opinion_phrases(analyse(offers_of(table)), 2).groupby("side").term.agg(set)
    assert "not bad" in phrases["favourable"] and {"not good", "doesn't work"} <= phrases["unfavourable"]
    assert not {"and the", "does not", "doesn't"} & (phrases["favourable"] | phrases["unfavourable"])


def test_a_label_that_is_no_opinion_is_left_out(reviews, offers_of):
    reviews.loc[0, "label"] = "unsure"
    analysis = analyse(offers_of(reviews))
    assert opinion_study(analysis).left_out == 1
    assert set(opinion_phrases(analysis, 2).side) == {"favourable", "unfavourable"}
    assert classify(analysis).training.config.ngrams == 2


def test_other_labels_are_each_a_side(trades, offers_of):
    assert set(opinion_phrases(analyse(offers_of(trades)), 1).side) == set(trades.label)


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
