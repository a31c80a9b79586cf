import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from offermap import Filter, OffermapError, analyse, merge, read_offers
from offermap.core.settings import CLUSTERERS, METHODS, PAPER_METHODS
from offermap.core.study import trials
from offermap.core.study.comparison import SCORES, compare
from offermap.core.study.verdict import verdict

FEW = (5, 10, 20)


@pytest.fixture(scope="module")
def study(english_analysis):
    return compare(english_analysis, dimensions=FEW)


def assert_rows_match_analyse(study, offers, rows):
    for row in rows:
        scores = analyse(offers, study.trials[row].settings).agreement.scores
        assert study.table.loc[row, SCORES].tolist() == pytest.approx([getattr(scores, name) for name in SCORES])


def test_a_row_scores_what_analyse_scores_with_its_settings(study, english_offers):
    assert_rows_match_analyse(study, english_offers, range(0, len(study.table), 4))


def test_rows_still_match_analyse_with_filters_blank_labels_and_unplaced_offers(small_table):
    small_table.loc[0, ["title", "description"]] = "", "le la"
    small_table.loc[1, "label"] = ""
    small_table["batch"] = ["old"] * 40 + ["new"] * 8
    offers = read_offers(small_table)
    study = compare(analyse(offers, filters=[Filter("batch", ("old",))]), dimensions=[6])
    assert study.offers == 40
    assert "39 compared offers that have a label" in study.notices[0]
    assert_rows_match_analyse(study, offers, study.table.index)


def test_one_decomposition_serves_all_of_a_methods_dimensions(english_analysis, monkeypatch):
    fitted, fit_space = [], trials.fit_space
    monkeypatch.setattr(trials, "fit_space", lambda *given: fitted.append(given[1].method) or fit_space(*given))
    table = compare(english_analysis, dimensions=FEW).table
    assert sorted(fitted) == sorted(PAPER_METHODS)
    assert len(table.drop_duplicates(["method", "dissimilarity", "dimensions"])) == 1 + 4 * 2 * len(FEW)


def test_the_current_method_and_edits_do_not_sway_the_comparison(study, english_analysis):
    other = analyse(english_analysis.offers, previous=english_analysis, method="lsa-tf", global_weight="entropy")
    pd.testing.assert_frame_equal(compare(merge(other, [1, 2]), dimensions=FEW).table, study.table)


def test_stability_and_consensus_are_mean_adjusted_rand_indices(study):
    table = study.table
    row = {(*key,): row for row, *key in table[["method", "dissimilarity", "dimensions"]].itertuples()}
    middle = row["ca", "euclidean", 10]

    def mean_likeness(others):
        return np.mean([adjusted_rand_score(study.trials[middle].clusters, study.trials[o].clusters) for o in others])

    assert table.stability[middle] == pytest.approx(mean_likeness([middle - 1, middle + 1]))
    peers = [row[method, "cosine", 10] for method in PAPER_METHODS if method != "ca"]
    assert table.consensus[middle] == pytest.approx(mean_likeness(peers))
    square = study.agreement.adjusted_rand.to_numpy().reshape(9, 9)
    assert np.allclose(square, square.T) and np.allclose(square.diagonal(), 1)


def test_correlations_are_pearsons(study, english_analysis):
    ca, lsa = (analyse(english_analysis.offers, method=method).points for method in ("ca", "lsa-tf"))
    found = study.correlations.query("method == 'ca' and other_method == 'lsa-tf'").correlation
    assert np.allclose(found, np.corrcoef(ca[:, :10].T, lsa[:, :10].T)[:10, 10:].ravel(), atol=1e-3)


def test_dimensions_past_the_offers_rank_are_tried_once(small_table):
    table = compare(analyse(read_offers(small_table))).table
    assert table.dimensions.max() <= len(small_table)
    assert not table.duplicated(["method", "dissimilarity", "dimensions"]).any()


def test_a_large_file_is_compared_on_the_same_sample_whatever_its_order(english_analysis, monkeypatch):
    monkeypatch.setattr(trials, "SAMPLE_OFFERS", 150)
    backwards = analyse(read_offers(english_analysis.offers.table[::-1]))
    one, other = (compare(analysis, dimensions=[10]) for analysis in (english_analysis, backwards))
    assert one.sampled and one.offers == 150 and "a random 150 of" in one.notices[0]
    pd.testing.assert_frame_equal(one.table, other.table)


def test_every_clusterer_is_tried_with_every_method(small_table):
    offers = read_offers(small_table)
    study = compare(analyse(offers), "clusterers")
    assert set(zip(study.table.method, study.table.clusterer, strict=True)) == {
        (method, clusterer) for method in METHODS for clusterer in CLUSTERERS
    }
    assert_rows_match_analyse(study, offers, range(0, len(study.table), 6))


def test_a_part_gets_a_miss_for_each_offer_that_lacks_it(small_table):
    first_of_each = small_table.groupby("label").cumcount() < 6
    small_table["profile"] = ("profil " + small_table.label).where(first_of_each, "")
    small_table["about"] = "le la les"
    offers = read_offers(small_table, profile="profile", company_description="about")
    study = compare(analyse(offers, group_reposts=False, min_offers=2), "parts")
    alone = study.table.query("parts == 'profile' and method == 'ca'").iloc[0]
    assert alone.unplaced == 24
    assert alone.f == pytest.approx(2 / 3)  # every precision is 1, and every recall a half
    assert "company_description" not in set(study.table.parts)
    assert "company description hold only stop words" in study.notices[0]


def test_progress_only_rises(small_table):
    shares = []
    compare(analyse(read_offers(small_table)), "parts", progress=lambda step, done: shares.append(done))
    assert shares == sorted(shares) and shares[0] == 0 and 0.5 < shares[-1] < 1


@pytest.mark.parametrize("vary", ["methods", "clusterers", "parts"])
@pytest.mark.parametrize("labels", [["a", "b"], ["", ""]])
@pytest.mark.parametrize("second", ["nurse cares for patients", "driver delivers parcels"])
def test_two_offers_are_enough(vary, labels, second):
    table = pd.DataFrame({"description": ["nurse cares for patients", second], "label": labels})
    study = compare(analyse(read_offers(table, description="description", label="label")), vary)
    assert study.table.kappa.notna().all() == any(labels)
    assert study.correlations.correlation.between(-1, 1).all()
    assert "nan" not in " ".join(verdict(study).sentences)


def test_an_unknown_question_is_refused(english_analysis):
    with pytest.raises(OffermapError, match="methods, clusterers, parts"):
        compare(english_analysis, "weights")
