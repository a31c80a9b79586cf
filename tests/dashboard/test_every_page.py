"""Every page and tab, on awkward offers and after edits."""

from pathlib import Path

import pandas as pd
import pytest

from offermap import analyse, read_offers
from offermap.core import editing
from offermap.core.labels.decisions import decide
from offermap.core.settings import Filter
from offermap.dashboard.report.files import report_bytes

VIEWS = sorted(path.stem for path in (Path(__file__).parents[2] / "dashboard/views").glob("[a-z]*.py"))
SECOND_VIEWS = {"map": "Factor planes", "clusters": "How they relate"}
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
            app.session_state[f"{view}_tab"] = tab.label
            assert draws(app).main.tabs[place].children
        if view in SECOND_VIEWS:
            app.button_group(f"{view}_view").set_value(SECOND_VIEWS[view])
            assert draws(app).get("vega_lite_chart")


@pytest.mark.parametrize("case", AWKWARD)
def test_every_page_and_the_report_cope_with(case, small_table, open_app):
    analysis = AWKWARD[case](small_table)
    tour(open_app("share", analysis), VIEWS)
    assert report_bytes(analysis, ".html").count(b"<article") == len(analysis.names)


@pytest.mark.parametrize("change", [lambda old: editing.rename(old, 1, "Mine"), lambda old: decide(old, 0, "New")])
def test_a_renaming_or_a_decision_repeats_no_slow_work(change, small_table, open_app):
    app = open_app("share", analyse(read_offers(small_table)))
    workspace, views = app.session_state.workspace, ["map", "clusters", "clean_up", "words"]

    def slow_results():
        for view in views:
            draws(app.switch_page(f"views/{view}.py"))
        names = ["neighbourhood", "stabilities", "terms", "classification", "index", "thesaurus", "topics"]
        names += [] if decided else ["model"]  # it learns from the decisions
        return [workspace._derived[name][1] for name in names]

    changed = change(workspace.analysis)
    decided, workspace.new_offers = bool(changed.decisions), changed.offers
    before = slow_results()
    workspace.update(changed)
    assert all(old is new for old, new in zip(before, slow_results(), strict=True))
