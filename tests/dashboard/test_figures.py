import numpy as np
import pytest

from offermap.dashboard.charts import figures, picks
from offermap.dashboard.charts.map import density


def test_a_large_file_draws_a_sample_and_a_box_still_selects_every_offer(english_analysis, monkeypatch):
    monkeypatch.setattr(figures, "DRAWN", 50)
    positions = english_analysis.points[:, :2]
    _, shading, dots, *_ = figures.offers_map(english_analysis).layer
    assert len(dots.data) == 50 < len(shading.data)
    rows = picks.brushed_rows(english_analysis, positions, {"x": [0, 99], "y": [99, -99]})
    assert sorted(rows) == np.flatnonzero(positions[:, 0] >= 0).tolist()


def test_a_cell_takes_its_commonest_colour_and_a_fuller_one_is_darker():
    positions = np.array([[0, 0], [0, 0], [0, 0], [1, 1]])
    cells = density(positions, np.array([1, 0, 1, 0]), np.array(["red", "blue"]))
    assert cells["colour"].tolist() == ["blue", "red"]
    assert cells["shade"][0] > cells["shade"][1]


@pytest.mark.parametrize(("by", "column"), [("cluster", "cluster_name"), ("label", "label"), ("company", "company")])
def test_a_name_leads_to_its_offers(english_analysis, by, column):
    note = figures.offers_map(english_analysis, by).layer[-1].data.iloc[2]
    named = english_analysis.table()[column] == note["name"]
    assert sorted(picks.picked_rows(english_analysis, note.pick)[0]) == np.flatnonzero(named).tolist()


def test_an_opened_cluster_shows_its_own_offers_under_its_subclusters(english_analysis):
    _, dots, *_, names = figures.cluster_map(english_analysis, 2).layer
    assert len(dots.data) == english_analysis.sizes[2]
    assert set(names.data["name"]) == set(english_analysis.partition.tree.under(2).values())


def test_a_term_leads_to_offers_that_use_it(english_analysis):
    rows, _ = picks.picked_rows(english_analysis, f"term {english_analysis.corpus.vocabulary.terms.index('payroll')}")
    table = english_analysis.offers.table.iloc[rows]
    assert len(rows) > 5
    assert (table["title"] + table["description"]).str.contains("payroll", case=False).all()
