import numpy as np
import pytest

from offermap.core.errors import OffermapError
from offermap.core.words.topics import find_topics

KITCHEN, GARAGE = "oven sauce menu dessert", "engine brake tyre clutch"


@pytest.fixture(scope="module")
def topics(analysis_of):
    texts = [KITCHEN] * 12 + [GARAGE] * 8 + [f"{KITCHEN} {GARAGE}", ""]
    labels = ["Cook"] * 12 + ["Mechanic"] * 8 + ["", "Other"]
    return find_topics(analysis_of({"group_reposts": False}, description=texts, label=labels), 2)


def test_the_largest_topic_comes_first_with_its_own_words(topics):
    assert [set(topics.words(topic, 4).word) for topic in (1, 2)] == [set(KITCHEN.split()), set(GARAGE.split())]


def test_the_table_has_every_row_with_shares_or_none(topics):
    table = topics.table()
    assert list(table.columns) == ["description", "label", "topic_1", "topic_2", "themes"]
    assert table.topic_1[[0, 12]].tolist() == pytest.approx([1, 0], abs=0.01)
    assert 0.3 < table.topic_1[20] < 0.7
    assert table.iloc[21, 2:].isna().all()


def test_groups_show_the_mean_coverage_of_their_placed_offers(topics):
    by_label = topics.against("label")
    assert list(by_label.index) == ["Cook", "Mechanic"]
    assert by_label.to_numpy() == pytest.approx(np.eye(2), abs=0.01)
    assert topics.against("cluster").sum(axis=1).to_numpy() == pytest.approx(1)


def test_the_best_offers_are_the_purest(topics):
    assert set(topics.best_offers(2, 8).index) == set(range(12, 20))


def test_impossible_numbers_are_refused_with_the_limit(topics):
    with pytest.raises(OffermapError, match="from 1 to 8"):
        find_topics(topics.analysis, 9)
    with pytest.raises(OffermapError, match="from 1 to 2"):
        topics.words(0)


def test_two_offers_get_two_topics_by_default(analysis_of):
    assert find_topics(analysis_of(description=[KITCHEN, GARAGE])).coverage.shape == (2, 2)


def test_the_table_names_each_offers_main_topics(english_analysis):
    topics = find_topics(english_analysis, 4)
    for leading, named in zip(topics.coverage.argmax(axis=1) + 1, topics.table().themes, strict=True):
        assert f"topic_{leading}: {topics.names[leading]}" in named
