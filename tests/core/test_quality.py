"""Floors under the default method's agreement with labels that it never sees, with and without the catalogue's help."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from offermap import read_offers
from offermap.core.clusters.agreement import UNPLACED, score_with_misses
from offermap.core.model import fit_model
from offermap.core.settings import Settings
from offermap.core.space import families
from offermap.core.text.corpus import build_corpus

SAMPLES = Path(__file__).parents[2] / "sample_data"
IN_ENGLISH = {"Commercial": "Sales", "Informatique": "IT", "Logistique": "Logistics", "Ressources humaines": "HR"}
LATIN = "abcdefghijklmnopqrstuvwxyz"


def sample(language):
    table = pd.read_csv(SAMPLES / f"offers_{language}.csv", usecols=["title", "description", "label"]).dropna()
    return table.replace({"label": IN_ENGLISH})


def enciphered(table):
    """The same offers in words that no catalogue holds."""
    cipher = str.maketrans(LATIN, LATIN[13:] + LATIN[:13])
    return table.assign(**{part: table[part].str.lower().str.translate(cipher) for part in ("title", "description")})


def fitted(table, with_catalogue=True):
    corpus = build_corpus(read_offers(table.drop(columns="label")), Settings().text)
    counts = corpus.counts if with_catalogue else replace(corpus.counts, words=None)
    return fit_model(counts[corpus.fitted], Settings(), table.label.nunique()), counts


def clusters(table, with_catalogue=True):
    model, counts = fitted(table, with_catalogue)
    return model.place(counts)


def kappa(table, with_catalogue=True):
    return score_with_misses(pd.factorize(table.label)[0], clusters(table, with_catalogue)).kappa


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_samples_families_are_found(language):
    assert kappa(sample(language)) > 0.84


@pytest.mark.parametrize("language", ["en", "fr"])
def test_they_are_found_in_small_files_too(language):
    """One file of 80 offers scores anywhere from 0.75 to 0.9, so this takes the mean of five."""
    offers = sample(language)
    assert np.mean([kappa(offers[start : start + 80]) for start in range(0, 400, 80)]) > 0.78


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_catalogue_groups_titles_that_share_no_word(language):
    titles = sample(language).head(200).drop(columns="description")
    assert kappa(titles) > kappa(titles, with_catalogue=False) + 0.2


def test_a_title_that_shares_no_word_with_the_others_is_placed_if_the_catalogue_knows_it():
    table = sample("en").head(200).drop(columns="description")
    rare = pd.DataFrame({"title": ["Bookkeeper", "Treasurer", "Zorblax"], "label": "Finance"})
    *found, bookkeeper, treasurer, unknown = clusters(pd.concat([table, rare], ignore_index=True))
    assert bookkeeper == treasurer == np.bincount(np.array(found)[table.label == "Finance"]).argmax()
    assert unknown == UNPLACED


@pytest.mark.parametrize("each", [450, 100])
def test_two_languages_cluster_by_job_about_as_well_as_each_alone(each):
    halves = [sample(language).head(each) for language in ("en", "fr")]
    assert kappa(pd.concat(halves, ignore_index=True)) > np.mean([kappa(half) for half in halves]) - 0.05


def test_a_few_offers_in_another_language_join_their_job():
    table = pd.concat([sample("en").head(500), sample("fr").head(80)], ignore_index=True)
    found = pd.Series(clusters(table))
    label_of_cluster = table.label[:500].groupby(found[:500]).agg(lambda labels: labels.mode()[0])
    assert np.mean(found[500:].map(label_of_cluster) == table.label[500:]) > 0.7


def test_nothing_is_lost_in_a_language_that_the_catalogue_lacks():
    table = enciphered(sample("en").head(400))
    assert kappa(table) >= kappa(table, with_catalogue=False) > 0.7


def test_a_kind_of_job_that_the_catalogue_lacks_gets_its_own_cluster():
    table, random = sample("en").head(500), np.random.default_rng(0)
    words = ["dragon", "wyvern", "griffin", "hoard", "lair", "wing", "scale", "flame", "egg", "cavern", "spell", "rune"]
    new = pd.DataFrame(
        {
            "title": random.choice(["Dragon tamer", "Senior wyvern tamer", "Griffin and dragon whisperer"], 30),
            "description": [
                f"{text.split('.')[0]}. You will manage the {' and the '.join(random.choice(words, 9))} with our team."
                for text in table.description.head(30)
            ],
            "label": "Dragons",
        }
    )
    found = clusters(pd.concat([table, new], ignore_index=True))
    in_its_cluster = found == np.bincount(found[-30:]).argmax()
    assert in_its_cluster[-30:].sum() >= 27 and in_its_cluster[:-30].sum() <= 3


def test_a_fitted_model_places_each_offer_alone_and_needs_no_catalogue(monkeypatch):
    model, counts = fitted(sample("fr").head(100))
    together = model.project(counts)
    monkeypatch.delattr(families, "_catalogue_model")
    assert model.space.families.weight == families.FULL_WEIGHT
    np.testing.assert_allclose(model.project(counts[17:18])[0], together[17], atol=1e-5)
