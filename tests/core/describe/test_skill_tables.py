from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import offermap
from offermap.core.describe import own_skills, skills
from offermap.core.scope import Scope

TRADES = {
    "Developer": "Write Python, Zorbtool and Docker code for the platform",
    "Bookkeeper": "Run the payroll and keep the ledgers for the firm",
}


@pytest.fixture(scope="module")
def table():
    random = np.random.default_rng(0)
    words = ["".join(random.choice(list("bcdfgkmpz"), 7)) for _ in range(2000)]
    rows = []
    for number in range(60):
        title = list(TRADES)[number % 2]
        own = " ".join(random.choice(words, 40))
        text = f"{TRADES[title]}. {own}." + " You speak Spanish." * (number % 3 == 0)
        rows.append({"title": title, "description": text, "team": title, "site": "AB"[number // 30]})
    return pd.DataFrame(rows + rows[:1] * 10).set_axis(range(100, 170))


@pytest.fixture(scope="module")
def analysis(table):
    return offermap.analyse(table, clusters=2)


@pytest.mark.parametrize(("unit", "rows"), [("jobs", 60), ("rows", 70)])
def test_counts_equal_those_of_pandas_in_either_unit(analysis, table, unit, rows):
    found = replace(analysis, scope=Scope(unit)).skills("column:team").query("skill == 'Spanish'").set_index("group")
    expected = table[:rows]["description"].str.contains("Spanish").groupby(table["team"])
    assert found[unit].to_dict() == expected.sum().to_dict()
    assert found["share"].to_dict() == pytest.approx(expected.mean().to_dict())


def test_the_scope_is_followed(analysis):
    part = replace(analysis, scope=Scope("jobs", (offermap.Filter("site", ("B",)),)))
    assert part.top_skills().set_index("skill").loc["Python", ["jobs", "share"]].tolist() == [15, 0.5]
    assert set(part.skills().index) == set(range(130, 160))


@pytest.mark.parametrize("unit", ["jobs", "rows"])
def test_only_real_differences_set_a_group_apart(analysis, unit):
    apart = skills.distinctive_skills(replace(analysis, scope=Scope(unit)).skills("column:team"))
    assert apart.groupby("group")["skill"].agg(set).to_dict() == {
        "Developer": {"Python", "Docker"},
        "Bookkeeper": {"Payroll"},
    }
    assert not analysis.skills("site")["distinctive"].any()


def test_the_sentences_behind_a_figure(analysis):
    rows = skills.rows_asking(analysis, "spanish")
    assert len(rows) == 20
    assert set(skills.skill_sentences(analysis, "Spanish", rows)["sentence"]) == {"You speak Spanish."}
    with pytest.raises(offermap.OffermapError, match="No offer asks for"):
        skills.rows_asking(analysis, "Welding")


def test_a_proposal_once_added_is_counted_saved_and_kept(analysis, tmp_path):
    assert skills.proposed_skills(analysis)[["term", "kind"]].to_numpy().tolist() == [["Zorbtool", "tool"]]
    added = own_skills.add_skills(analysis, ["Zorbtool"], ["tool"])
    assert skills.proposed_skills(added).empty
    added.save(tmp_path / "a.offermap")
    refitted = offermap.analyse(added.offers, previous=added, clusters=3)
    for kept in (added, refitted, offermap.open_analysis(tmp_path / "a.offermap")):
        assert kept.top_skills().set_index("skill").loc["Zorbtool", "jobs"] == 30
