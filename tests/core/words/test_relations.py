from itertools import product

import pytest

from offermap.core.words import MEASURES
from offermap.core.words.queries import UnknownWords
from offermap.core.words.relations import companions, relations, replacements, strongest_pairs

FRAMES = {
    ("attorney", "lawyer", "legal counsel"): [
        "The {} pleads in court",
        "A {} drafts contracts",
        "Our {} advises on appeals",
    ],
    ("cook", "chef"): ["The {} prepares sauces", "A {} plans menus", "Our {} bakes desserts"],
}
TEXTS = [
    f"{frame.format(job)} in {town}."
    for jobs, frames in FRAMES.items()
    for job, frame, town in product(jobs, frames, ["Leeds", "York", "Bath"])
]


@pytest.fixture(scope="module")
def jobs(thesaurus_of):
    return thesaurus_of(TEXTS)


@pytest.mark.parametrize("measure", ["bm25", "eowc"])
def test_words_used_in_the_same_frames_replace_each_other(jobs, measure):
    assert replacements(jobs, "Chefs", measure=measure).word[0] == "cook"
    assert set(replacements(jobs, "attorney", 2, measure).word) == {"lawyer", "legal counsel"}
    assert set(replacements(jobs, "legal counsel", 2, measure).word) == {"lawyer", "attorney"}


def test_latent_neighbours_come_from_the_same_kind_of_offer(jobs):
    neighbours = set(replacements(jobs, "sauces", 2, "latent").word)
    assert neighbours == {"cook", "chef"}


def test_companions_carry_the_counts_and_entropies_of_their_sentences(thesaurus_of):
    texts = ["weld pipe", "weld pipe steel", "pipe glue", "pipe clamp", "paint wall", "paint door", "roof", "floor"]
    best = companions(thesaurus_of(texts), "weld").set_index("word").loc["pipe"]
    expected = {"together": 2, "expected": 1, "sentences": 4, "entropy": 0.811278, "conditional_entropy": 0.5}
    assert best.to_dict() == pytest.approx(expected | {"score": 0.311278, "sign": 1}, abs=1e-6)


def test_words_that_avoid_each_other_are_listed_apart(jobs):
    assert "court" not in set(companions(jobs, "chef").word)
    assert companions(jobs, "chef", avoiding=True).set_index("word").sign["court"] == -1


def test_boilerplate_and_reposts_count_once(thesaurus_of):
    pitch = " Every chef enjoys our generous pension."
    once, often = thesaurus_of([TEXTS[0] + pitch, *TEXTS[1:]]), thesaurus_of([text + pitch for text in TEXTS] * 3)
    assert relations(often, "chef").equals(relations(once, "chef"))


def test_slight_variants_of_a_long_sentence_count_once(thesaurus_of):
    stock = (
        "Applicants need a valid degree, accredited college transcripts, clean record, residency proof, passport for {}"
    )
    found = thesaurus_of(TEXTS + [stock.format(town) for town in ("Leeds", "York", "Bath")])
    assert companions(found, "degree").together.max() == 1


def test_excluded_words_are_never_proposed(thesaurus_of):
    assert "cook" not in set(relations(thesaurus_of(TEXTS, excluded_words=["cooks"]), "chef").word)


def test_the_strongest_pairs_always_meet(jobs):
    pairs = strongest_pairs(jobs)
    assert pairs.score.is_monotonic_decreasing
    assert {frozenset(pair) for pair in zip(pairs.word[:4], pairs.other, strict=False)} == {
        frozenset(pair.split()) for pair in ("pleads court", "drafts contracts", "advises appeals", "legal counsel")
    }


def test_phrases_keep_their_links_and_endings_but_never_span_a_comma(thesaurus_of):
    phrases = ["chef de projet", "ressources humaines", "chargé d'affaires", "python, java"]
    texts = [f"{phrase} pour le site {number}00" for phrase in phrases for number in range(1, 6)]
    found = {entry for entry in thesaurus_of(texts, language="fr").entries.table.word if " " in entry}
    assert found == {"chef de projet", "ressources humaines", "chargé d’affaires"}


@pytest.mark.parametrize(
    ("typed", "meant"), [("atorney", ["attorney"]), ("chef court", ["chef", "court"]), ("xyz", [])]
)
def test_an_unknown_word_or_phrase_comes_with_suggestions(jobs, typed, meant):
    with pytest.raises(UnknownWords) as raised:
        relations(jobs, typed)
    assert raised.value.suggestions == meant


@pytest.mark.parametrize("measure", MEASURES)
def test_lone_words_have_no_relations_and_raise_nothing(thesaurus_of, measure):
    lone = thesaurus_of(["welder", "baker"])
    assert relations(lone, "welder", measure=measure).empty
    assert strongest_pairs(lone).empty
