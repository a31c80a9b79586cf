from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from offermap import analyse
from offermap.core.clusters.subrule import Evidence
from offermap.core.jobs.catalogue import DATA, LANGUAGES, catalogue
from offermap.core.naming.kinds import FIELD, kinds_in
from offermap.core.naming.names import name_groups
from offermap.core.naming.oddities import odd_clusters
from offermap.core.naming.sample import Sampler
from offermap.core.naming.subclusters import find_subclusters
from offermap.core.naming.title_phrases import TitleReader
from offermap.core.naming.wording import MAX_LENGTH
from offermap.core.offers import Columns, Offers
from offermap.core.settings import TextSettings
from offermap.core.text.corpus import build_corpus

COOKS = ["Cook", "Line Cook"]
SIZE = 24


def read(*groups, language="en", company="", **settings):
    """Each group is its titles, used in turn."""
    titles = [titles[index % len(titles)] for titles in groups for index in range(SIZE)]
    employers = [company] * SIZE + [f"Firm {row}" for row in range(SIZE, len(titles))]
    table = pd.DataFrame({"title": titles, "company": employers}, dtype="str")
    offers = Offers(table, Columns("title", company="company"), "offers")
    corpus = build_corpus(offers, TextSettings(language, min_offers=1, **{"group_reposts": False} | settings))
    return offers, corpus, np.repeat(np.arange(len(groups)) + 1, SIZE)


def names_of(*groups, **options):
    offers, corpus, clusters = read(*groups, **options)
    samples = Sampler(offers, corpus, options.get("excluded_words", ())).samples(clusters)
    return list(name_groups(samples).values())


@pytest.mark.parametrize(
    ("titles", "language", "name"),
    [
        (["Senior Nurse, Bureau of Schools", "Registered Nurse (Queens)"], "en", "Nurses"),
        (["Attorney", "Paralegal", "Investigator"], "en", "Legal and investigations"),
        (["Data Analyst", "Java Developer", "IT Support", "Network Engineer", "IT Manager"], "en", "IT and data"),
        (["Comptable H/F", "Aide-comptable", "Acheteur"], "fr", "Comptabilité et achats"),
        (["Urban Planner", "Town Planner", "Planning Officer", "Urban Designer"], "en", "Urban planners"),
        (["Enfermera", "Enfermero"], "es", "Enfermería"),
    ],
)
def test_a_name_is_the_narrowest_kind_that_is_true_of_most(titles, language, name):
    assert names_of(titles, COOKS, language=language)[0] == name


def test_a_mixture_is_called_one():
    titles = ["Nurse", "Welder", "Accountant", "Truck Driver", "Attorney", "Cleaner", "Teacher", "Cashier"]
    assert names_of(titles, COOKS)[0].endswith(" and more")


def test_clusters_of_one_family_are_told_apart_without_numbers():
    shared = ["Data Analyst", "Java Developer", "IT Support", "IT Manager", "Scrum Master", "Security Analyst"]
    first, second = names_of([*shared, *["Network Engineer"] * 2], [*shared, *["QA Tester"] * 2])
    assert "network" in first and "test" in second


def test_a_job_that_the_catalogue_lacks_is_named_by_its_cleaned_titles():
    titles = ["Senior Zeppelin Wrangler #hiring2024", "Acme Zeppelin Wrangler (Leeds)", "Zeppelin Wrangler II"]
    assert names_of(titles, COOKS, company="Acme")[0] == "Zeppelin wranglers"


def test_a_language_that_the_catalogue_lacks_is_named_in_its_own_words():
    assert names_of(["Verpleegkundige", "Verpleegkundige (Utrecht)"], ["Kok"], language="nl")[0] == "Verpleegkundige"


def test_an_excluded_word_names_nothing():
    assert "zorbo" not in names_of(["Zorbo Wrangler"], COOKS, excluded_words=("Zorbo",))[0].lower()


def test_twin_clusters_get_distinct_names():
    assert len(set(names_of(COOKS, COOKS, COOKS))) == 3


def test_subclusters_are_kinds_of_job_that_hold_their_own_titles():
    offers, corpus, clusters = read(["Attorney", "Staff Attorney", "Paralegal", "Investigator"], COOKS)
    evidence = Evidence(np.ones((len(offers), 2)), corpus.counts.title)
    subrule, subclusters = find_subclusters(Sampler(offers, corpus, ()).samples(clusters), evidence)
    placed = [subclusters[number].name for number in subrule.place(clusters, evidence)[:4]]
    assert placed == ["Attorneys", "Attorneys", "Paralegals", "Investigators"]


def test_one_employer_and_one_advert_are_pointed_out():
    others = [f"Cook of {dish}" for dish in ("fish", "soup", "bread", "rice")]
    assert list(odd_clusters(*read(COOKS, others, others, company="Acme"))) == [1]
    offers, corpus, clusters = read(COOKS, others)
    reposted = replace(corpus, originals=np.where(clusters == 2, SIZE, corpus.originals))
    assert "one advert" in str(odd_clusters(offers, reposted, clusters)[2])


def test_names_are_short_and_ignore_the_order_of_the_rows(english_analysis):
    offers, tree = english_analysis.offers, english_analysis.partition.tree
    reversed_tree = analyse(replace(offers, table=offers.table[::-1])).partition.tree
    assert (reversed_tree.names, reversed_tree.subclusters) == (tree.names, tree.subclusters)
    assert max(map(len, [*tree.names.values(), *(one.name for one in tree.subclusters.values())])) <= MAX_LENGTH


def test_the_fields_list_real_occupations_once_and_are_named_in_every_language():
    listed = pd.read_csv(DATA / "fields.csv").occupations.dropna().str.split().explode()
    assert listed.is_unique and set(listed) <= {job.id for job in catalogue().occupations}
    for language in LANGUAGES:
        kinds = kinds_in(language)
        fields = [name for name, level in zip(kinds.names, kinds.levels, strict=True) if level == FIELD]
        assert all(fields) and len(set(fields)) == len(fields)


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
