from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import offermap
from offermap.core.adding import add_offers, cluster_again
from offermap.core.arrivals import arrivals
from offermap.core.editing import move_offers
from offermap.core.labels.decisions import decide_jobs
from offermap.core.offers.appending import append_offers
from offermap.core.project.calls import Call
from offermap.core.project.project import Project

CUT = "2026-04-01"


@pytest.fixture(scope="module")
def table(english_offers):
    return english_offers.table.astype(str)


@pytest.fixture(scope="module")
def spring(table):
    return offermap.analyse(table[table["date"] < CUT].reset_index(drop=True)).rename(1, "Mine").merge([2, 3])


@pytest.fixture(scope="module")
def summer(spring, table):
    return spring.add(table[table["date"] >= "2026-03-01"].iloc[::-1])


def appended(old, new):
    return append_offers(offermap.read_offers(old), offermap.read_offers(new))


def test_known_offers_are_recognised_and_the_others_placed_as_assign_places_them(spring, summer, table):
    old, later = len(spring.offers), table[table["date"] >= CUT].iloc[::-1]
    assert (len(summer.offers), summer.names) == (len(table), spring.names)
    assert summer.addition.recognised == table["date"].between("2026-03-01", CUT, inclusive="left").sum()
    assert np.array_equal(summer.subclusters[:old], spring.subclusters)
    assert summer.clusters[old:].tolist() == spring.assign(later)["cluster"].tolist()
    assert summer.add(table).offers is summer.offers


def test_reposts_across_the_two_files_are_one_job(spring, summer, english_analysis):
    assert summer.job_count == pytest.approx(english_analysis.job_count, abs=2)
    assert summer.what_changed().jobs == summer.job_count - spring.job_count < summer.what_changed().offers


def test_the_added_offers_have_characteristic_terms_of_their_own(summer):
    assert len(summer.scoped(period=(CUT, None)).terms(1)) > 0


def test_a_new_repost_follows_what_the_user_did_to_its_job(spring):
    edited = decide_jobs(move_offers(spring, [0], "Special"), [0], ["Finance"])
    repost = spring.offers.table.head(1).assign(job_id="new", date="2026-05-05")
    longer = add_offers(edited, replace(spring.offers, table=repost))
    assert (longer.names[longer.clusters[-1]], longer.labels[-1]) == ("Special", "Finance")


def test_it_is_saved_and_a_refit_then_learns_from_every_offer(spring, summer, tmp_path):
    summer.save(tmp_path / "summer.offermap")
    opened = offermap.open_analysis(tmp_path / "summer.offermap")
    assert np.array_equal(opened.clusters, summer.clusters)
    assert repr(opened.what_changed()) == repr(summer.what_changed())
    again = cluster_again(opened)
    assert again.addition is None and again.corpus.fitted.max() >= len(spring.offers)


def test_a_project_reopens_with_the_addition_and_can_still_undo_it(spring, summer, english_offers, tmp_path):
    project = Project(tmp_path / "project", spring)
    project.perform(Call.of(add_offers, english_offers))
    reopened = Project.open(tmp_path / "project")
    assert reopened.analysis.sizes == summer.sizes
    reopened.go(-1)
    assert (reopened.analysis.sizes, reopened.analysis.addition) == (spring.sizes, None)


def test_a_kind_of_job_that_has_no_cluster_is_reported(table, summer):
    is_new = (table.index % 3 == 0) | (table["label"] == "Logistics")
    longer = offermap.analyse(table[~is_new]).add(table[is_new])
    group = longer.what_changed().groups[0]
    assert "Logistics" in group.name and group.jobs > 30
    assert group.name not in repr(arrivals(move_offers(longer, group.rows, "Mine")))
    assert summer.what_changed().groups == ()


def test_alike_offers_in_unknown_words_are_a_group(spring):
    words = [f"{start}{end}" for start in ("zorb", "quen", "marv") for end in ("lat", "dle", "ex", "ock")]
    random = np.random.default_rng(0)
    texts = [" ".join(random.choice(words, 7, replace=False)) + f" odd{letter} rare{letter}" for letter in "abcdef"]
    (group,) = spring.add(pd.DataFrame({"title": "Zorblatter", "description": texts})).what_changed().groups
    assert (group.name, len(group.rows)) == ("Zorblatter", 6)


def test_other_headers_spacing_and_date_formats_hide_no_known_offer(table):
    old = table.head(60).drop(columns="job_id")
    new = table.iloc[40:80].assign(date=lambda rows: pd.to_datetime(rows["date"]).dt.strftime("%d %B %Y"))
    new = new.assign(description=new["description"].str.replace("\n", "\r\n")).rename(columns={"title": "Job title"})
    both, is_added = appended(old, new)
    assert is_added.tolist() == [False] * 20 + [True] * 20
    assert both.table["title"].tolist() == table["title"].head(80).tolist()


def test_decomposed_accents_and_a_blank_column_hide_no_known_offer(small_table):
    decomposed = small_table.assign(title=small_table["title"].str.normalize("NFD"), profile="")
    assert not appended(small_table.assign(profile="Vous aimez le travail en équipe."), decomposed)[1].any()


def test_ids_that_each_file_numbers_from_one_lose_no_offer_and_join_no_jobs(table):
    numbers = [f"J{number}" for number in range(50)]
    both, is_added = appended(table.head(50).assign(job_id=numbers), table.iloc[50:100].assign(job_id=numbers))
    assert is_added.all()
    assert both.part("id").to_pylist() == numbers + [""] * 50


def test_an_old_row_stands_for_one_new_row_and_an_edited_text_is_known_by_its_id(table):
    old = table.head(30)
    new = pd.concat([old.head(10).assign(description="Reworded " + old["description"]), old.iloc[[20, 20]]])
    assert appended(old, new)[1].tolist() == [False] * 11 + [True]
