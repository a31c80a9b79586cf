from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from offermap import OffermapError, analyse, read_offers, rename
from offermap.core.settings import CLUSTERERS, DISSIMILARITIES, METHODS

FRENCH = Path(__file__).parents[2] / "sample_data/offers_fr.csv"


def analysis_of(table, **changes):
    return analyse(read_offers(table), **changes)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_finds_the_samples_families_but_not_perfectly(english_offers, method):
    agreement = analyse(english_offers, method=method).agreement
    assert agreement.chance.kappa + 0.1 < agreement.scores.kappa < 0.95


def test_shuffling_the_labels_leaves_the_clusters_unchanged(english_analysis):
    table = english_analysis.offers.table
    shuffled = analysis_of(table.assign(label=np.random.default_rng(0).permutation(table.label)))
    assert_array_equal(shuffled.clusters, english_analysis.clusters)
    assert shuffled.names == english_analysis.names


@pytest.mark.parametrize("changes", [{}, {"method": "ca"}, {"fit_offers": 300}, {"group_reposts": False}])
def test_shuffled_rows_give_the_same_clusters_numbers_and_axes(english_offers, changes):
    order = np.random.default_rng(0).permutation(len(english_offers))
    first, second = analyse(english_offers, **changes), analysis_of(english_offers.table.iloc[order], **changes)
    pd.testing.assert_frame_equal(second.results(), first.results().iloc[order].reset_index(drop=True))
    assert_allclose(second.points, first.points[order], atol=1e-5)


def test_stages_are_reused_while_their_inputs_stand(english_offers):
    first = analyse(english_offers, method="ca")
    euclidean = analyse(english_offers, first.settings, dissimilarity="euclidean", previous=first)
    assert euclidean.corpus is first.corpus and euclidean.points is first.points
    fewer = analyse(english_offers, first.settings, dimensions=20, previous=first)
    assert fewer.corpus is first.corpus
    assert_array_equal(fewer.clusters, analyse(english_offers, fewer.settings).clusters)
    other_text = analyse(english_offers.with_columns(description="profile"), first.settings, previous=first)
    assert other_text.corpus is not first.corpus


def test_edits_last_as_long_as_the_clusters_do(english_analysis):
    edited, offers = rename(english_analysis, 1, "Mine"), english_analysis.offers
    assert analyse(offers, clusters=8, previous=edited).names[1] == "Mine"
    assert "Mine" not in analyse(offers, clusters=2, previous=edited).names.values()


def test_offers_without_usable_text_stay_with_their_reason(small_table):
    extra = pd.DataFrame({"title": ["", "le 12", "Zythologue"], "description": "", "label": "Santé"})
    analysis = analysis_of(pd.concat([small_table, extra]))
    last = analysis.table().tail(3)
    assert last.cluster.isna().all()
    assert last.unplaced_reason.tolist() == ["no usable text"] * 2 + ["none of its words is used by the clusters"]
    assert analysis.agreement.offers == 51  # an unplaced offer is a miss
    assert "3 of the offers could not be placed" in analysis.notices[-1]


def test_scores_use_the_labelled_offers_or_say_why_there_are_none(small_table):
    partial = small_table.assign(label=small_table.label.mask(small_table.index < 10))
    partial.loc[0, "label"] = "Alone"
    assert analysis_of(partial).agreement.offers == 39
    for table, reason in ((small_table.drop(columns="label"), "no label"), (small_table.assign(label="A"), "fewer")):
        analysis = analysis_of(table)
        assert analysis.placed.all() and len(analysis.names) == analysis.suggestion.clusters > 1
        assert reason in analysis.why_no_scores


@pytest.mark.parametrize("count", [2, 3, 4])
@pytest.mark.parametrize("method", METHODS)
def test_defaults_shrink_to_a_handful_of_offers(small_table, count, method):
    analysis = analysis_of(small_table.head(count), method=method)
    assert analysis.placed.all()
    assert any("Few words recur" in notice for notice in analysis.notices)


def test_more_labels_than_distinct_offers_shrinks_the_default_and_refuses_a_demand(small_table):
    table = small_table.iloc[[0, 1, 3] * 4].assign(label=list("abcd") * 3)
    analysis = analysis_of(table)
    assert len(analysis.names) == 3
    assert any("too few or too alike for 4 clusters" in notice for notice in analysis.notices)
    with pytest.raises(OffermapError, match="largest usable number is 3"):
        analysis_of(table, clusters=4)
    with pytest.raises(OffermapError, match="largest usable minimum is 1"):
        analysis_of(table, min_offers=5)


def test_only_stop_words_numbers_and_punctuation_is_said():
    with pytest.raises(OffermapError, match="only stop words, numbers or punctuation"):
        analysis_of(pd.DataFrame({"title": ["the", "12", "?!"], "description": ["and of", "3.5", "..."]}))


def test_dimensions_stop_at_the_tables_rank():
    table = pd.DataFrame({"title": ["welder", "welder baker", "baker", "baker baker welder"]})
    analysis = analysis_of(table, method="ca", dimensions=50, clusters=2, dissimilarity="euclidean")
    assert analysis.points.shape == (4, 1)
    assert any("number of dimensions is 1" in notice for notice in analysis.notices)


@pytest.mark.parametrize("changes", [{}, {"method": "ca", "group_reposts": False}])
def test_identical_offers_share_a_cluster(small_table, changes):
    analysis = analysis_of(pd.concat([small_table, small_table.iloc[[0] * 1500]]), **changes)
    assert set(analysis.clusters[48:]) == {analysis.clusters[0]}
    assert len(analysis.names) == 4


@pytest.mark.parametrize("method", ["recommended", "ca"])
def test_a_few_offers_in_another_language_are_pointed_out_and_shape_nothing(english_offers, method):
    french = pd.read_csv(FRENCH).head(30)
    analysis = analysis_of(pd.concat([english_offers.table, french]), method=method, clusters=8)
    foreign = (analysis.results().other_language == "fr").to_numpy()
    assert foreign[-30:].sum() >= 28
    assert "in French" in analysis.notices[0]
    assert not foreign[analysis.corpus.fitted].any()
    assert all(foreign[analysis.clusters == number].mean() < 0.5 for number in analysis.names)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"clusters": 10**6}, "at most 200"),
        ({"dimensions": 0}, "at least 1"),
        ({"method": "pca"}, "no method called “pca”"),
        ({"method": "ca", "local_weight": "binary"}, "apply to the LSA methods"),
        ({"colour": "red"}, "no setting called “colour”"),
    ],
)
def test_impossible_settings_are_refused(small_table, changes, message):
    with pytest.raises(OffermapError, match=message):
        analysis_of(small_table, **changes)


WORDS = ["nurse", "welder", "java", "sell", "stock", "the", "le", "12", ".", "<p>", "équipe", "C++", "\n"]
texts = st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join) | st.text(max_size=20) | st.none()
choices = {
    "method": st.sampled_from(METHODS),
    "dissimilarity": st.sampled_from(DISSIMILARITIES),
    "clusterer": st.sampled_from(CLUSTERERS),
    "clusters": st.integers(1, 6),
    "dimensions": st.integers(1, 20),
    "group_reposts": st.booleans(),
}


@settings(max_examples=300)
@given(
    st.lists(st.tuples(texts, texts, st.sampled_from(["a", "b", "c", ""])), min_size=1, max_size=25),
    st.fixed_dictionaries({}, optional=choices),
)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_any_table_of_texts_gives_every_row_or_our_error(rows, changes):
    try:
        analysis = analysis_of(pd.DataFrame(rows, columns=["title", "description", "label"]), **changes)
    except OffermapError as error:
        assert str(error).endswith(".")
        return
    table = analysis.table()
    assert len(table) == len(rows)
    assert (table.cluster.isna() == table.unplaced_reason.notna()).all()
    assert set(table.cluster.dropna()) == set(analysis.names)
    assert np.isfinite(analysis.points).all()
    assert analysis.agreement is None or -1 <= analysis.agreement.chance.kappa <= 1


@pytest.mark.parametrize("excluded", ["stock", ["stock"], {"stock"}])
def test_one_word_or_any_collection_may_stand_for_a_tuple(small_table, excluded):
    analysis = analyse(read_offers(small_table), excluded_words=excluded, parts="description")
    assert analysis.settings.text.excluded_words == ("stock",)
    assert "stock" not in analysis.corpus.vocabulary.terms


def test_choosing_the_employers_column_takes_their_names_out_of_the_clusters():
    employers = ["Marmalade Orchard", "Thunderous Meadow"] * 10
    trades = ["snorkelwright", "quillomancer"] * 10
    titles = [f"{employer} {trade}" for employer, trade in zip(employers, trades, strict=True)]
    table = pd.DataFrame({"title": titles, "who": employers})
    before = analyse(read_offers(table, description="", label="", company=""), clusters=2, group_reposts=False)
    offers = before.offers.with_columns(company="who")
    assert analyse(offers, before.settings, previous=before).names == analyse(offers, before.settings).names
    assert "Marmalade" in str(before.names) and "Marmalade" not in str(analyse(offers, before.settings).names)
