import pandas as pd
import pytest

from offermap import analyse
from offermap.core.labels.contingency import contingency
from offermap.core.labels.decisions import decide_jobs
from offermap.core.labels.doubts import conflicting_jobs, doubt_groups, doubtful_jobs, missing_jobs
from offermap.core.labels.proposals import proposals


def test_sound_categories_get_no_proposal(trades, offers_of):
    assert proposals(analyse(offers_of(trades))) == ()
    assert proposals(analyse(offers_of(trades.drop(columns="label")))) == ()


def test_the_proposals_undo_a_random_split_and_a_merger(trades, offers_of):
    truth = trades.label.copy()
    trades.loc[30:59:2, "label"] = "Legal"
    trades.loc[truth != "Law", "label"] = "Others"
    analysis = analyse(offers_of(trades), clusters=3)
    merger, split = proposals(analysis)
    assert (merger.kind, set(merger.labels), split.kind, split.labels) == (
        "merge",
        {"Law", "Legal"},
        "split",
        ("Others",),
    )
    for proposal in (merger, split):
        assert proposal.before == contingency(analysis).share
        assert proposal.after == contingency(proposal.apply(analysis)).share > proposal.before
    cleaned = split.apply(merger.apply(analysis))
    assert pd.crosstab(cleaned.labels, truth).max().tolist() == [30, 30, 30]
    assert proposals(cleaned) == ()


def test_a_cluster_with_no_label_is_proposed_as_one(trades, offers_of):
    trades.loc[60:, "label"] = ""
    analysis = analyse(offers_of(trades), clusters=3)
    (creation,) = proposals(analysis)
    assert (creation.kind, creation.size) == ("create", 30)
    assert set(creation.apply(analysis).labels[60:]) == {analysis.names[analysis.clusters[60]]}


@pytest.fixture
def reposted(trades, offers_of):
    """Two jobs are misfiled and one has no label. Each of them has two rows, and a fourth job has two labels."""
    trades.loc[[4, 5], "label"], trades.loc[70, "label"] = "Law", ""
    trades["id"] = trades.index.astype(str)
    copies = trades.loc[[4, 5, 70, 40]].assign(label=["Law", "Law", "", "Software"])
    return analyse(offers_of(pd.concat([trades, copies])).with_columns(id="id"))


def test_a_job_waits_once_and_doubts_of_one_kind_come_together(reposted):
    groups = doubt_groups(doubtful_jobs(reposted)).set_index(["given", "suggested"])
    assert groups.jobs["Law", "Kitchen"] == 2
    assert missing_jobs(reposted)[["suggested", "rows"]].to_numpy().tolist() == [["Software", 2]]
    assert conflicting_jobs(reposted).labels.tolist() == [("Law", "Software")]

    settled = decide_jobs(reposted, [4, 5, 70, 40], ["Kitchen", "Law", "Software", "Law"])
    assert doubtful_jobs(settled).empty and missing_jobs(settled).empty and conflicting_jobs(settled).empty


def test_a_split_is_proposed_without_an_offer_whose_label_was_since_confirmed(trades, offers_of):
    trades.loc[trades.label != "Law", "label"] = "Others"
    analysis = analyse(offers_of(trades), clusters=3)
    assert 0 in proposals(analysis)[0].rows
    assert 0 not in proposals(decide_jobs(analysis, [0], "Others"))[0].rows
