import pandas as pd

from offermap.core.editing import rename
from offermap.core.project.calls import Call


def on_its_tab(app):
    app.session_state["data_tab"] = "New offers"
    return app.run()


def send(app, data):
    on_its_tab(app).main.file_uploader[0].set_value([("week.csv", data, "text/csv")])
    assert not on_its_tab(app).exception


def test_offers_that_fit_no_cluster_are_listed(open_app, english_analysis):
    stranger = {"title": ["Falconer"], "description": ["Fly hawks, kestrels and owls over the moors at dawn."]}
    table = pd.concat([english_analysis.offers.table.head(20), pd.DataFrame(stranger)])
    app = open_app("data", english_analysis)
    send(app, table.to_csv(index=False).encode())
    at_home, fitting_none = (table.value.Offer.tolist() for table in app.dataframe)
    assert "Falconer" in fitting_none and len(fitting_none) < 5 and len(at_home + fitting_none) == 21
    assert app.session_state.tab.workspace.project.analysis is english_analysis


def test_new_offers_follow_an_edit(open_app, english_analysis):
    app = open_app("data", english_analysis)
    send(app, english_analysis.offers.table.head(20).to_csv(index=False).encode())
    app.session_state.tab.workspace.project.perform(Call.of(rename, 1, "Mine"))
    assert "Mine" in on_its_tab(app).get("vega_lite_chart")[0].proto.spec


def test_a_bad_file_is_explained(open_app, english_analysis):
    app = open_app("data", english_analysis)
    send(app, b"")
    assert "week" in app.error[0].value


def test_offers_are_added_then_undone(open_app, english_analysis, held, press):
    table = english_analysis.offers.table
    later = table.head(12).assign(job_id=[f"N{number}" for number in range(12)], date="2026-07-01")
    app = open_app("data", english_analysis)
    send(app, pd.concat([table.tail(5), later]).to_csv(index=False).encode())
    on_its_tab(press(app, "add_offers"))
    assert len(held(app).offers) == 912
    assert any("5 more were already there" in text.value for text in app.markdown)
    assert len(held(press(app, "undo")).offers) == 900
