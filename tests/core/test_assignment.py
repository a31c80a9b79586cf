import numpy as np
import pandas as pd
import pytest

from offermap import analyse, merge, model_of, read_offers, split
from offermap.core.clusters.agreement import score_with_misses
from offermap.core.settings import CLUSTERERS, PAPER_METHODS


@pytest.fixture(scope="module")
def model(english_analysis):
    return model_of(english_analysis)


@pytest.mark.parametrize(
    "changes", [{}, *({"method": name} for name in PAPER_METHODS), *({"clusterer": name} for name in CLUSTERERS[1:])]
)
def test_the_model_gives_the_fitted_offers_their_clusters_back(english_offers, changes):
    analysis = analyse(english_offers.with_columns(label=None), clusters=8, **changes)
    analysis = split(merge(analysis, [2, 3]), 1)
    columns = ["cluster", "cluster_name", "cluster_edited"]
    pd.testing.assert_frame_equal(model_of(analysis).assign(english_offers)[columns], analysis.table()[columns])


def test_held_out_offers_are_placed_about_as_well_as_fitted_ones(english_offers):
    fitted, held_out = (read_offers(english_offers.table.iloc[start::2]) for start in (0, 1))
    analysis = analyse(fitted)
    assigned = model_of(analysis).assign(held_out)
    kappa = score_with_misses(held_out.labels.codes, assigned.cluster.to_numpy(int, na_value=0)).kappa
    assert kappa > analysis.agreement.scores.kappa - 0.08
    assert assigned.fits_none.mean() < 0.06
    assert np.mean(assigned.predicted_label.astype("str") == assigned.label) > 0.75


def test_offers_of_another_trade_or_with_no_text_fit_none(model):
    table = pd.DataFrame(
        {
            "title": ["Pastry chef", "Midwife", ""],
            "description": [
                "Bake bread, croissants and cakes every morning. Decorate desserts and keep the kitchen clean.",
                "Care for mothers during pregnancy and birth. Examine newborn babies with the team on the ward.",
                "",
            ],
        }
    )
    assert model.assign(table).fits_none.all()


def test_other_headers_and_a_frames_own_index_are_handled(model, english_offers):
    table = english_offers.table[["title", "description"]].iloc[[7, 3, 5]]
    renamed = model.assign(table.set_axis(["Job title", "Job description"], axis="columns"))
    pd.testing.assert_series_equal(renamed.cluster, model.assign(table).cluster)
    assert renamed.index.tolist() == [7, 3, 5]
    assert model.assign(table.head(0)).empty
