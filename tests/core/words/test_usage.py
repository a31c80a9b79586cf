import pytest
from hypothesis import given
from hypothesis import strategies as st

from offermap.core.words.index import build_index
from offermap.core.words.search import search
from offermap.core.words.thesaurus import build_thesaurus
from offermap.core.words.usage import concordance, offers_using, other_forms, spread


@pytest.fixture(scope="module")
def small(analysis_of):
    texts = [
        "Hi. Plan, then run Project Management (daily).",
        "Project management",
        "Project management",
        "Project. Management",
    ]
    return build_thesaurus(build_index(analysis_of(description=texts, label=["A", "A", "B", "B"])))


def test_a_phrase_is_counted_in_every_offer_but_not_across_sentences(small):
    assert offers_using(small, "project management").tolist() == [0, 1, 2]
    assert spread(small, "project management", "label").to_numpy().tolist() == [["A", 2, 2, 1], ["B", 2, 1, 0.5]]


def test_the_concordance_shows_each_sentence_once_as_it_was_written(small):
    lines = concordance(small, "projects management")[["before", "word", "after"]]
    assert sorted(lines.to_numpy().tolist()) == [
        ["", "Project management", ""],
        ["Plan, then run", "Project Management", "(daily)"],
    ]


def test_every_line_of_a_concordance_is_centred_on_the_word(thesaurus):
    lines = concordance(thesaurus, "team", 200)
    assert len(lines) > 50
    assert set(lines.word.str.lower()) <= {"team", "teams"}


def test_the_spread_over_clusters_adds_up(thesaurus):
    table = spread(thesaurus, "payroll")
    assert table.using.sum() == len(offers_using(thesaurus, "payroll"))
    assert sorted(table.offers) == sorted(thesaurus.index.analysis.sizes.values())


@given(
    st.lists(st.sampled_from([*"ab É.,;(/)'\n\u0301\xa0•", "weld", "<p>", "&amp;", "C++", "n't", "x.com", "aaaaaBb"]))
)
def test_any_text_around_a_word_leaves_its_line_and_its_passage_in_place(thesaurus_of, pieces):
    noise = "".join(pieces)
    found = thesaurus_of([f"{noise} Zorbix {noise}", "Bake bread"])
    assert concordance(found, "zorbix").word.tolist() == ["Zorbix"]
    assert "Zorbix" in search(found.index, "zorbix").passage[0]


def test_a_word_is_counted_as_typed_and_its_other_forms_are_named(thesaurus_of):
    found = thesaurus_of(["Marketing plans", "Open markets", "The market, MARKETS", "GIS maps", "GI bill"])
    assert (offers_using(found, "marketing").tolist(), offers_using(found, "gis").tolist()) == ([0], [3])
    assert other_forms(found, "marketing") == {"markets": 2, "market": 1}


def test_a_word_outside_the_sample_brings_its_own_sentences(thesaurus_of, monkeypatch):
    monkeypatch.setattr("offermap.core.words.thesaurus.SAMPLE_TOKENS", 1)
    words = ["weld", "bake", "paint", "drive"]
    found = thesaurus_of([f"They {word} things." for word in words])
    assert [concordance(found, word).word.tolist() for word in words] == [[word] for word in words]
