import numpy as np
import pandas as pd
import pytest

from offermap import OffermapError, analyse, model_of, open_analysis, read_offers, write_table
from offermap.core.labels.cleaning import adopt_clusters, label_mapping, rename_labels
from offermap.core.labels.decisions import decide, decide_jobs, take_back_jobs


@pytest.fixture
def messy(trades, offers_of):
    """Half of the lawyers are filed under "Legal"."""
    trades.loc[30:59:2, "label"] = "Legal"
    return analyse(offers_of(trades), clusters=3)


def sizes(analysis):
    return pd.Series(analysis.labels).value_counts().to_dict()


def test_one_table_renames_merges_and_retires(messy, trades):
    cleaned = rename_labels(messy, {"Legal": " law ", "Kitchen": "Food", "Software": None})
    assert sizes(cleaned) == {"Food": 30, "Law": 30}
    table = cleaned.table()
    assert table.label.tolist() == trades.label.tolist()
    assert table.cleaned_label.isna().tolist() == (trades.label == "Software").tolist()
    assert label_mapping(cleaned).to_numpy().tolist() == [
        ["Kitchen", "Food", 30],
        ["Law", "Law", 15],
        ["Legal", "Law", 15],
        ["Software", "", 30],
    ]
    assert "cleaned_label" not in messy.table()


def test_scores_and_new_offers_follow_the_categories(messy, trades):
    cleaned = rename_labels(messy, {"Legal": "Justice", "Law": "Justice"})
    assert messy.agreement.scores.kappa < cleaned.agreement.scores.kappa == 1
    assert set(model_of(cleaned).assign(trades).predicted_label) == {"Justice", "Kitchen", "Software"}


def test_renamings_swap_chain_and_reach_the_decisions(messy):
    swapped = rename_labels(decide(messy, 0, "Software"), {"Kitchen": "Software", "Software": "Kitchen"})
    assert [swapped.labels[row] for row in (0, 1, 60)] == ["Kitchen", "Software", "Kitchen"]
    retired = rename_labels(swapped, {"Kitchen": ""})
    assert np.flatnonzero(retired.labels.isna()).tolist() == [0, *range(60, 90)]
    assert rename_labels(messy, {"Law": "Law"}) is messy
    with pytest.raises(OffermapError, match="No offer is labelled “Kitchen”"):
        rename_labels(retired, {"Kitchen": "Food"})


def test_an_adopted_cluster_outlives_a_refit_and_spares_decisions(messy):
    cluster = messy.clusters[30]
    adopted = adopt_clusters(decide(messy.rename(cluster, "Justice"), 31, "Kitchen"), numbers=[cluster])
    assert sizes(adopted) == {"Justice": 29, "Kitchen": 31, "Software": 30}
    assert sizes(analyse(adopted.offers, clusters=5, previous=adopted)) == sizes(adopted)


def test_the_clusters_can_label_a_file_that_has_no_labels(trades, offers_of):
    adopted = adopt_clusters(analyse(offers_of(trades.drop(columns="label")), clusters=3))
    assert adopted.agreement.scores.kappa == 1
    assert set(model_of(adopted).assign(trades).predicted_label) == set(adopted.names.values())


def test_added_offers_never_bring_an_old_label_back(messy, trades, offers_of):
    cluster = messy.clusters[30]
    cleaned = rename_labels(adopt_clusters(messy.rename(cluster, "Justice"), numbers=[cluster]), {"Kitchen": "Food"})
    added = trades.iloc[[0, 30]].assign(title=["pastry cook wanted", "judge wanted"])
    later = analyse(offers_of(pd.concat([added, trades])), clusters=3, previous=cleaned)
    assert sizes(later) == {"Food": 31, "Justice": 30, "Software": 30}
    assert np.flatnonzero(later.labels.isna()).tolist() == [1]


def test_one_decision_covers_a_job_and_its_reposts(english_analysis):
    groups = english_analysis.results().repost_group
    rows = np.flatnonzero((groups == groups.mode()[0]).fillna(False))
    alone = int(np.flatnonzero(groups.isna())[0])
    decided = decide_jobs(english_analysis, [rows[-1], alone], ["Other", "Rare"])
    assert decided.decisions == dict.fromkeys(rows, "Other") | {alone: "Rare"}
    assert take_back_jobs(decided, [rows[0]]).decisions == {alone: "Rare"}


@pytest.mark.parametrize("name", ["work.csv", "work.xlsx", "work.offermap"])
def test_the_work_carries_on_from_an_export_or_a_saved_file(messy, tmp_path, name):
    cleaned = adopt_clusters(rename_labels(messy, {"Legal": "Law", "Software": None}), numbers=[messy.clusters[0]])
    cleaned = decide(decide(cleaned, 31, "Software"), 2, "Bakery")
    if name.endswith(".offermap"):
        cleaned.save(tmp_path / name)
        opened = open_analysis(tmp_path / name)
    else:
        write_table(cleaned.table(), tmp_path / name)
        opened = analyse(read_offers(tmp_path / name))
    assert opened.offers.columns.label == "label"
    assert opened.labels.equals(cleaned.labels)
    assert opened.decisions == cleaned.decisions
