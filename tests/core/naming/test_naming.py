from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from offermap import analyse
from offermap.core.naming.names import MAX_LENGTH, name_clusters
from offermap.core.naming.title_phrases import TitleReader
from offermap.core.offers import Columns, Offers
from offermap.core.settings import TextSettings
from offermap.core.text.corpus import build_corpus

COOKS = (["Cook", "Pastry Cook"], "Prepare meals in the kitchen.")


def names_of(*groups, excluded=()):
    """Each group is its titles, used in turn by twelve offers, and their description."""
    rows = [(titles[index % len(titles)], text) for titles, text in groups for index in range(12)]
    offers = Offers(pd.DataFrame(rows, columns=["title", "text"], dtype="str"), Columns("title", "text"), "offers")
    settings = TextSettings("en", excluded_words=excluded, min_offers=1, group_reposts=False, drop_boilerplate=False)
    clusters = np.repeat(np.arange(len(groups)) + 1, 12)
    return list(name_clusters(offers, build_corpus(offers, settings), clusters, excluded).values())


def test_the_head_of_a_title_wins_over_its_department():
    titles = ["Nurse, Bureau of Schools", "Senior Nurse, Bureau of Schools", "Physician, Bureau of Schools"]
    name = names_of((titles, "Care for patients."), COOKS)[0]
    assert name.startswith("Nurse, physician")
    assert "bureau" not in name.lower()


def test_a_phrase_is_completed_to_its_usual_form():
    titles = ["Human Resources Manager", "Director of Human Resources", "Human Resources Officer", "Human Capital"]
    assert names_of((titles, "Hire people."), COOKS)[0].startswith("Human resources")


def test_titles_that_are_only_ranks_give_way_to_terms():
    assert names_of((["Senior Manager", "Deputy Director"], "Audit the budget."), COOKS)[0] == "Audit, budget"


def test_terms_back_a_short_name():
    assert names_of((["Engineer"], "Sewers and water."), COOKS)[0] == "Engineer (sewers, water)"


def test_an_excluded_word_names_nothing():
    assert "acme" not in names_of((["Acme Driver"], "Drive for Acme."), COOKS, excluded=("Acme",))[0].lower()


def test_twin_clusters_get_distinct_names():
    assert len(set(names_of(COOKS, COOKS))) == 2


def test_names_are_short_and_ignore_the_order_of_the_rows(english_analysis):
    offers = english_analysis.offers
    assert analyse(replace(offers, table=offers.table[::-1])).names == english_analysis.names
    assert max(map(len, english_analysis.names.values())) <= MAX_LENGTH


@pytest.mark.parametrize(
    ("language", "title", "heads"),
    [
        ("en", "Senior Civil Engineer (Queens)", {"civil engineer", "engineer"}),
        ("fr", "DSI 92 - Ingénieur(e) réseau H/F - Nanterre", {"DSI", "ingénieur", "ingénieur réseau"}),
    ],
)
def test_the_main_noun_is_last_in_english_and_first_in_french(language, title, heads):
    phrases = TitleReader(language, ()).phrases(title).values()
    assert {phrase.spelling for phrase in phrases if phrase.in_head and phrase.has_noun} == heads
