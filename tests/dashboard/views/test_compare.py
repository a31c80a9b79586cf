import pandas as pd
import pytest
from playwright.sync_api import expect

from offermap import analyse, read_offers
from offermap.core.study import trials
from offermap.core.study.comparison import compare


def compared(open_app, analysis, vary="methods"):
    app = open_app("compare", analysis)
    app.session_state["compare_vary"] = vary
    app.run().button(key="run_comparison").click().run()
    assert not app.exception and not app.error
    return app


def adopt(app, row):
    next(box for box in app.selectbox if box.label == "Any setting").set_value(row).run()
    app.button(key="adopt_other").click().run()
    assert not app.exception
    return app.session_state.tab.workspace.project.analysis


@pytest.mark.parametrize("vary", ["methods", "clusterers", "parts"])
def test_adopting_a_setting_gives_its_score_marks_it_and_keeps_the_comparison(open_app, small_table, vary):
    analysis = analyse(read_offers(small_table))
    app, study = compared(open_app, analysis, vary), compare(analysis, vary)
    adopted = adopt(app, 7)
    assert adopted.settings == study.trials[7].settings and adopted.tuned_on_labels
    assert adopted.agreement.scores.kappa == pytest.approx(study.table.kappa[7])
    assert app.button(key="adopt_other").disabled


def test_another_number_of_clusters_drops_the_result(open_app, small_table):
    analysis = analyse(read_offers(small_table))
    app = compared(open_app, analysis)
    assert "run_comparison" not in [button.key for button in app.button]
    app.number_input("setting_clusters").set_value(3)
    assert "run_comparison" in [button.key for button in app.run().button]


def test_without_labels_nothing_is_scored_or_marked(open_app, small_table):
    app = compared(open_app, analyse(read_offers(small_table, label="")))
    assert "kappa" not in app.main.dataframe[0].value and "consensus" in app.main.dataframe[0].value
    assert not adopt(app, 3).tuned_on_labels


def test_the_page_says_when_it_takes_a_sample(open_app, small_table, monkeypatch):
    monkeypatch.setattr(trials, "SAMPLE_OFFERS", 30)
    app = compared(open_app, analyse(read_offers(small_table)))
    assert any("a random 30 of the 48" in note.value for note in app.main.info)


@pytest.mark.parametrize("vary", ["methods", "clusterers", "parts"])
def test_two_offers_without_a_title_are_compared(open_app, vary):
    table = pd.DataFrame({"description": ["nurse cares for patients", "driver delivers parcels"]})
    app = compared(open_app, analyse(read_offers(table, description="description")), vary)
    assert app.button(key="adopt_best").disabled


def test_a_click_on_a_point_offers_its_setting(page, go_to, settle):
    page.set_viewport_size({"width": 1280, "height": 1400})
    go_to(page, "Compare methods")
    page.get_by_role("button", name="Run the comparison").click()
    expect(page.get_by_text("Do they find the same dimensions?")).to_be_visible()
    settle(page)
    # The last mark drawn, so that no other can cover it.
    page.locator("[aria-roledescription='point'][aria-label*='LSA log-entropy']").last.click()
    setting = "LSA log-entropy with Euclidean and 200 dimensions"
    page.get_by_role("button", name=f"Use {setting}").click()
    expect(page.get_by_role("button", name=f"In use: {setting}")).to_be_visible()
