"""A finding is true of the table, and is left out where the table cannot support it."""

import numpy as np
import pandas as pd
import pytest

from offermap import analyse
from offermap.core.findings.findings import findings
from offermap.core.labels.cleaning import adopt_clusters

JOBS = {
    "Nurse": "patients ward medication care hospital shifts wounds charts triage clinic",
    "Accountant": "ledger invoices audit tax balance payroll reconciliation closing budget accruals",
    "Welder": "steel torch seams workshop metal fabrication grinding pipes jigs alloys",
}


def table_of(sizes=(60, 40, 20)):
    random = np.random.default_rng(0)
    titles = np.repeat(list(JOBS), sizes)
    # Texts this short are never taken for reposts, so each row is a job.
    texts = [" ".join(random.choice(JOBS[title].split(), 4, replace=False)) for title in titles]
    return pd.DataFrame({"title": titles, "description": texts})


def analysed(table):
    analysis = analyse(table, clusters=3, group_reposts=False)
    for title in JOBS:
        analysis = analysis.rename(int(analysis.clusters[table["title"] == title][0]), title)
    return analysis


def found(analysis):
    analysis = analysed(analysis) if isinstance(analysis, pd.DataFrame) else analysis
    return {finding.topic: finding for finding in findings(analysis)}


def with_pay(table, **salaries):
    """Each title's amount, and how many of its offers state it."""
    table = table.assign(salary="")
    for title, (amount, count) in salaries.items():
        table.loc[table.index[table["title"] == title][:count], "salary"] = f"${amount:,} a year"
    return table


def test_the_largest_cluster_is_named_with_its_share():
    facts = found(table_of())["clusters"].facts
    assert (facts["names"], facts["sizes"], facts["share"], facts["clusters"]) == (["Nurse"], [60], 0.5, 3)


def test_no_cluster_leads_a_tie():
    assert found(table_of((40, 40, 40)))["clusters"].kind == "even"


def test_a_bare_table_has_no_finding_on_pay_dates_or_labels():
    assert not {"pay", "trend", "labels", "changes", "employer", "place", "reposts"} & set(found(table_of()))


def test_the_best_paid_cluster_is_named():
    pay = found(with_pay(table_of(), Nurse=(40_000, 60), Accountant=(55_000, 30), Welder=(35_000, 20)))["pay"]
    assert pay.kind == "best"
    assert [pay.facts[key] for key in ("name", "median", "last", "overall")] == ["Accountant", 55_000, "Welder", 40_000]


def test_a_median_of_few_jobs_is_not_the_best_paid():
    pay = found(with_pay(table_of(), Nurse=(40_000, 60), Accountant=(55_000, 30), Welder=(90_000, 6)))["pay"]
    assert (pay.kind, pay.facts["name"]) == ("best_known", "Accountant")


def test_many_openings_of_a_few_jobs_are_still_few_jobs():
    table = with_pay(table_of(), Nurse=(40_000, 60), Accountant=(55_000, 30), Welder=(90_000, 3))
    table["positions"] = np.where(table["salary"].str.contains("90"), 8, 1)
    assert found(analysed(table).scoped("positions"))["pay"].facts["name"] == "Accountant"


def test_pay_that_a_sliver_of_the_file_states_is_left_out():
    assert "pay" not in found(with_pay(table_of(), Nurse=(40_000, 15)))


@pytest.mark.parametrize("is_rising", [True, False])
def test_a_trend_must_be_more_than_chance(is_rising):
    table = table_of()
    days = np.random.default_rng(1).integers(0, 300, len(table))
    if is_rising:
        days[table["title"] == "Welder"] = np.arange(280, 300)
    trend = found(table.assign(date=pd.Timestamp("2025-01-01") + pd.to_timedelta(days, "D"))).get("trend")
    assert (trend and (trend.kind, trend.facts["name"])) == (("rising", "Welder") if is_rising else None)


def test_findings_keep_to_the_scope():
    table = table_of().assign(site=["North"] * 50 + ["South"] * 70)
    facts = found(analysed(table).scoped(where={"site": ["South"]}))["clusters"].facts
    assert (facts["names"], facts["sizes"], facts["total"]) == (["Accountant"], [40], 70)


def test_two_labels_for_one_kind_of_job_are_to_be_merged():
    table = table_of()
    table["label"] = ["Care", "Health"] * 30 + ["Finance"] * 40 + ["Workshop"] * 20
    topics = found(table)
    assert topics["labels"].facts["matched"] == 90
    assert (topics["changes"].kind, sorted(topics["changes"].facts["labels"])) == ("merge", ["Care", "Health"])


def test_labels_taken_from_the_clusters_are_not_praised():
    assert "labels" not in found(adopt_clusters(analysed(table_of()), "cluster"))


def test_a_cluster_of_one_employer_is_pointed_out():
    table = table_of()
    table["company"] = np.where(table["title"] == "Welder", "Forge Ltd", [f"Firm {row % 25}" for row in table.index])
    topics = found(table)
    assert (topics["oddity"].facts["name"], topics["oddity"].facts["employer"]) == ("Welder", "Forge Ltd")
    assert topics["employer"].facts["sizes"] == [20]


def test_a_withheld_name_is_not_the_top_employer():
    table = table_of().assign(company=(["Confidential"] * 3 + ["Forge Ltd"] * 2 + ["Ward & Co", "Acme", "Zeta"]) * 15)
    assert found(table)["employer"].facts["names"] == ["Forge Ltd"]
