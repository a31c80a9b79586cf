from datetime import date

import pytest

from offermap.core.settings import Filter


def texts(app):
    assert not app.exception and not app.error
    return " ".join(element.value for element in (*app.main.markdown, *app.main.caption)).replace("\\", "")


def test_the_page_opens_on_what_rises_and_falls(open_app, english_analysis):
    app = open_app("trends", english_analysis)
    assert "Kinds of job rising" in texts(app) and "Power BI" in texts(app)
    assert set(app.dataframe[0].value["trend"][:2]) == {"▲ rising", "▼ falling"}


@pytest.mark.parametrize(("tab", "expected"), [("Who hires for what", "largest of"), ("Side by side", "surest gaps")])
def test_groups_are_compared(open_app, english_analysis, tab, expected):
    app = open_app("trends", english_analysis)
    app.session_state["trends_tab"] = tab
    assert expected in texts(app.run())


def test_the_sidebar_narrows_the_figures_without_clustering_again(open_app, english_analysis, held, press):
    app, employer = open_app("trends", english_analysis), english_analysis.offers.employers.categories[0]
    app.button_group("setting_unit").set_value("positions").run()
    app.date_input("setting_period_From").set_value(date(2026, 1, 1)).run()
    app.multiselect("setting_scope_on_company").set_value([employer]).run()
    assert held(app).partition is english_analysis.partition
    assert f"{held(app).weights.sum()} positions in" in texts(app)
    assert f"(company is {employer}; since 1 Jan 2026)" in texts(app)

    assert held(press(app, "show_all")).scope.is_whole
    press(app, "undo")
    clustered = held(press(app, "cluster_part"))
    assert clustered.settings.text.filters == (Filter("company", (employer,)),)
    assert (clustered.scope.filters, clustered.scope.period) == ((), ("2026-01-01", None))
