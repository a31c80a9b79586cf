"""Every page and tab, on awkward offers and after edits."""

from pathlib import Path

import pandas as pd
import pytest

from offermap import analyse, open_analysis, read_offers
from offermap.core import editing
from offermap.core.describe.neighbourhood import neighbourhood
from offermap.core.describe.occupations import coded
from offermap.core.describe.skills import offer_skills
from offermap.core.describe.stability import stabilities
from offermap.core.labels.decisions import decide
from offermap.core.project.calls import Call
from offermap.core.project.project import Project
from offermap.core.settings import Filter
from offermap.core.words.full_text import full_text
from offermap.dashboard.report.files import report_bytes

VIEWS = sorted(path.stem for path in (Path(__file__).parents[2] / "dashboard/views").glob("[a-z]*.py"))
SECOND_VIEWS = {"map": "Factor map", "clusters": "How they relate"}
TWO = pd.DataFrame({"title": ["Cook", "Driver"], "description": ["Prepare the meals", "Deliver the parcels"]})
ODD_LABELS = ["NA", "None", "01", "1", "", "$50k to $70k", "**x**", "<script>", "=1+1"]


def untidy(table):
    """Empty, foreign and identical offers, odd labels, and columns named like ours."""
    strangers = pd.DataFrame(
        {
            "title": ["", "the of 12", "Cook"],
            "description": ["", "!", "You will be the one who prepares all of the meals that we serve to our guests."],
            "label": ["", "alone", ""],
        }
    )
    table = table.assign(label=(ODD_LABELS * 6)[: len(table)])
    table = pd.concat([table, strangers, *[table[:1]] * 30], ignore_index=True)
    return analyse(read_offers(table.assign(**{"cluster": "x", "salary.max [k€]: gross": "1"}), label="label"))


def added_and_narrowed(table):
    table = table.assign(batch=["old"] * (len(table) - 1) + ["new"])
    return analyse(table[:-1]).add(table).scoped(where={"batch": "new"})


AWKWARD = {
    "two offers": lambda table: analyse(read_offers(TWO)),
    "one text": lambda table: analyse(read_offers(pd.concat([TWO[:1]] * 12)), group_reposts=False, method="ca"),
    "one axis, one label": lambda table: analyse(
        read_offers(table.assign(label="All"), label="label"), method="lsa-tf", dimensions=1, dissimilarity="euclidean"
    ),
    "no title or label": lambda table: analyse(read_offers(table, title="", label=""), drop_boilerplate=False),
    "titles alone, one cluster": lambda table: analyse(read_offers(table[["title", "label"]]), clusters=1),
    "filtered": lambda table: analyse(read_offers(table), filters=[Filter("label", (table["label"][0],))]),
    "one added offer in scope": added_and_narrowed,
    "untidy": untidy,
    "saved by the first release": lambda _: open_analysis(Path(__file__).parents[1] / "saved/version-1.offermap"),
    "edited": lambda table: decide(editing.split(editing.merge(analyse(read_offers(table)), [1, 2]), 1), 0, "New"),
}


def draws(app):
    app.run()
    assert not app.exception and not app.error
    return app


def tour(app, views):
    """Each page with something to look for, and then each of its tabs."""
    analysis = app.session_state.tab.workspace.project.analysis
    app.session_state.tab.workspace.new_offers = analysis.offers
    for view in views:
        app.switch_page(f"views/{view}.py")
        app.session_state["search_query"] = app.session_state["word"] = analysis.corpus.vocabulary.terms[0]
        assert draws(app).title
        for place, tab in list(enumerate(app.main.tabs))[1:]:
            app.session_state[f"{view}_tab"] = app.session_state["search_tab"] = tab.label
            assert draws(app).main.tabs[place].children
        if view in SECOND_VIEWS:
            app.button_group(f"{view}_view").set_value(SECOND_VIEWS[view])
            assert draws(app).get("vega_lite_chart")


@pytest.mark.parametrize("case", AWKWARD)
def test_every_page_and_the_report_cope_with(case, small_table, open_app):
    analysis = AWKWARD[case](small_table)
    tour(open_app("share", analysis), VIEWS)
    in_scope = [cluster for cluster, total in analysis.totals.items() if total]
    assert report_bytes(analysis, ".html").count(b"<article") == len(in_scope)


@pytest.mark.parametrize("call", [Call.of(editing.rename, 1, "Mine"), Call.of(decide, 0, "New")])
def test_a_renaming_or_a_decision_repeats_no_slow_work(call, small_table, tmp_path):
    project = Project(tmp_path, analyse(small_table))
    slow = (neighbourhood, stabilities, coded, offer_skills, full_text)
    before = [compute(project.analysis) for compute in slow]
    project.perform(call)
    assert all(compute(project.analysis) is result for compute, result in zip(slow, before, strict=True))
