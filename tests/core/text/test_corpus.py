import numpy as np
import pandas as pd
import pytest
import spacy

from offermap import Filter, OffermapError, read_offers
from offermap.core.settings import TextSettings
from offermap.core.text.corpus import build_corpus
from offermap.core.text.stats import text_stats

PITCH = "Notre groupe familial rayonne depuis un siècle dans toute la région."


def corpus_of(table, **settings):
    return build_corpus(read_offers(table), TextSettings(**settings))


def stats_of(corpus):
    return text_stats(corpus, TextSettings())


def made_up_offers(count, words=60):
    random = np.random.default_rng(0)
    lexis = ["".join(random.choice(list("bdfgklmnptaiou"), 8)) for _ in range(3000)]
    return [list(random.choice(lexis, words)) for _ in range(count)]


def test_an_employers_pitch_is_dropped_and_shown(english_analysis):
    corpus = english_analysis.corpus
    descriptions = english_analysis.offers.table.description
    assert 0.1 < stats_of(corpus).boilerplate_words / stats_of(corpus).words < 0.5
    for sentence, count in list(stats_of(corpus).boilerplate.items())[:10]:
        assert descriptions.str.contains(sentence, regex=False).sum() >= count >= 4


def test_tasks_written_from_a_template_are_kept(small_table):
    kept, everything = corpus_of(small_table), corpus_of(small_table, drop_boilerplate=False)
    assert (kept.counts.body != everything.counts.body).nnz == 0


def test_a_pitch_goes_even_among_template_tasks(small_table):
    corpus = corpus_of(small_table.assign(description=PITCH + " " + small_table.description))
    assert stats_of(corpus).boilerplate == {PITCH: 48}
    assert stats_of(corpus).boilerplate_words == 48 * len(PITCH.split())


def test_tasks_that_recur_under_many_titles_stay_when_they_are_the_offer(small_table):
    table = small_table.assign(title=[words[0] for words in made_up_offers(48)])
    corpus = corpus_of(table.assign(description=table.description + " " + PITCH))
    assert stats_of(corpus).boilerplate == {PITCH: 48}


@pytest.mark.parametrize("columns", [["title", "description"], ["description"]])
def test_several_employers_long_paragraphs_go_from_short_templated_offers(small_table, columns):
    sentences = [" ".join(words).capitalize() + "." for words in made_up_offers(15, words=13)]
    paragraphs = [" ".join(sentences[employer::3]) for employer in range(3)]
    table = small_table.assign(description=small_table.description + "\n" + paragraphs * 16)
    assert stats_of(corpus_of(table[columns])).boilerplate == dict.fromkeys(sentences, 16)


def test_a_trades_own_paragraph_stays_in_templated_offers(small_table):
    duty = "Mission du service " + small_table.label + ", chaque jour de la semaine. "
    place = "Locaux du service " + small_table.label + ", proches de la gare centrale. "
    titles = [
        f"{label} {' '.join(words)}" for label, words in zip(small_table.label, made_up_offers(48, 1), strict=True)
    ]
    corpus = corpus_of(small_table.assign(title=titles, description=duty + place + small_table.description))
    assert stats_of(corpus).boilerplate == {}


def test_an_offer_made_of_boilerplate_alone_keeps_it():
    descriptions = [*(f"{' '.join(words)}. {PITCH}" for words in made_up_offers(9)), PITCH]
    corpus = corpus_of(pd.DataFrame({"description": descriptions}), min_offers=1)
    assert stats_of(corpus).boilerplate == {PITCH: 9}
    assert corpus.counts.sizes[-1] > 0


def test_reposts_are_grouped_and_fitted_once():
    originals = made_up_offers(400)
    reposts = [[*words[2:], "urgent", "reposted"] for words in originals[:100]]
    corpus = corpus_of(pd.DataFrame({"description": map(" ".join, originals + reposts)}))
    assert np.mean(corpus.originals[400:] == corpus.originals[:100]) >= 0.98
    assert len(set(corpus.originals[:400])) == 400
    assert sorted(corpus.fitted) == sorted(set(corpus.originals))


def test_a_chain_of_small_edits_does_not_join_different_offers():
    words = made_up_offers(1, 300)[0]
    corpus = corpus_of(pd.DataFrame({"description": [" ".join(words[i : i + 60]) for i in range(200)]}))
    assert np.abs(corpus.originals - np.arange(200)).max() <= 12


def test_a_term_is_shown_with_its_usual_accents():
    corpus = corpus_of(pd.DataFrame({"title": ["developpeur java", "DEVELOPPEUR web", "Développeur python"]}))
    assert corpus.vocabulary.terms == ("développeur", "java", "python", "web")


def test_the_language_is_found_or_given(small_table, english_analysis):
    assert (corpus_of(small_table).vocabulary.language, english_analysis.corpus.vocabulary.language) == ("fr", "en")
    swedish = pd.DataFrame({"description": ["Vi söker en lärare och en kock", "Du har bilar och är lärare"]})
    assert "och" not in corpus_of(swedish, language="sv").vocabulary.terms
    with pytest.raises(OffermapError, match="“xx-yy” is not supported"):
        corpus_of(swedish, language="xx-yy")


def test_excluded_words_go_in_all_their_forms(small_table):
    assert "camions" in corpus_of(small_table).vocabulary.terms
    assert "camions" not in corpus_of(small_table, excluded_words=("CAMION",)).vocabulary.terms


def test_filtered_offers_leave_no_trace(small_table):
    wanted = small_table.label.isin(["Informatique", "Logistique"])
    corpus = corpus_of(small_table, filters=(Filter("label", ("Informatique", "Logistique")),))
    assert corpus.included.tolist() == wanted.tolist()
    assert corpus.vocabulary.terms == corpus_of(small_table[wanted]).vocabulary.terms


def test_other_parts_of_an_offer_can_be_read(small_table):
    table = small_table.assign(profile="Permis poids lourd exigé")
    assert "permis" not in corpus_of(table).vocabulary.terms
    assert set(corpus_of(table, parts=("profile",)).vocabulary.terms) == {"permis", "poids", "lourd", "exigé"}


@pytest.mark.skipif(not spacy.util.is_package("en_core_web_sm"), reason="needs spaCy's en_core_web_sm")
def test_the_tagger_keeps_nouns_verbs_and_adjectives():
    table = pd.DataFrame({"description": ["She quickly repaired the old engines.", "We rarely sell houses."]})
    assert corpus_of(table, tagger=True).vocabulary.terms == ("engine", "house", "old", "repair", "sell")


def test_a_missing_tagger_says_how_to_install_it(small_table):
    with pytest.raises(OffermapError, match="python -m spacy download mk_core_news_sm"):
        corpus_of(small_table, tagger=True, language="mk")


def test_a_filter_keeps_every_spelling_of_its_value(small_table):
    health = small_table.label == "Santé"
    small_table.loc[health, "label"] = ["Santé", "SANTÉ ", "Sante\u0301"] * 4
    assert corpus_of(small_table, filters=(Filter("Label", "santé"),)).included.tolist() == health.tolist()


def test_a_filter_value_that_matches_nothing_is_pointed_out(small_table):
    notices = corpus_of(small_table, filters=(Filter("label", ("Santé", "Logistiqe")),)).notices
    assert "No offer has “Logistiqe”" in notices[0]


def test_a_part_that_no_column_holds_is_pointed_out_unless_it_is_a_default(small_table):
    assert "profile, so it is not read" in corpus_of(small_table, parts=("description", "profile")).notices[0]
    assert corpus_of(small_table.drop(columns="title")).notices == ()
    with pytest.raises(OffermapError, match="No column holds the offers' profile"):
        corpus_of(small_table, parts=("profile",))


def test_offers_with_the_same_sentences_in_another_order_are_ordered_by_their_text(small_table):
    reordered = small_table.description.map(lambda text: "\n".join(text.split("\n")[::-1]))
    table = pd.concat([small_table, small_table.assign(description=reordered)])
    forwards, backwards = (rows.description.iloc[corpus_of(rows).order].tolist() for rows in (table, table[::-1]))
    assert forwards == backwards


def test_a_phrase_to_ignore_goes_only_where_it_is_whole():
    texts = ["Dept. of Health and Mental Hygiene: health inspector", "Mental health nurse", "Hygiene dept"]
    corpus = corpus_of(
        pd.DataFrame({"description": texts}), excluded_words=("dept of health and mental hygiene",), min_offers=1
    )
    counts = pd.DataFrame(corpus.counts.total.toarray(), columns=corpus.vocabulary.terms)
    assert counts.sum().to_dict() == {"dept": 1, "health": 2, "hygiene": 1, "inspector": 1, "mental": 1, "nurse": 1}


def test_titles_that_differ_by_a_job_word_are_no_reposts():
    titles = [f"{kind} developer" for kind in ("Front end", "Back end", "Go", "C", "R")]
    assert len(set(corpus_of(pd.DataFrame({"title": titles})).originals)) == len(titles)
