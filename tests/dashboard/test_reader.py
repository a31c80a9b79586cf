import pandas as pd
import pytest
from lxml import html
from streamlit.testing.v1 import AppTest

from offermap import analyse, read_offers

TEXT = "Ventes *clients* <Python> $5 & ![x](y)"


@pytest.fixture
def show(small_table):
    small_table.loc[0, "description"] = TEXT
    small_table.loc[1, ["title", "description"]] = ""
    analysis = analyse(read_offers(small_table))

    def script(analysis, rows, extra):
        import streamlit as st

        from offermap.dashboard.components.reader import show_offers
        from offermap.dashboard.session.tab import Tab

        st.session_state["tab"] = Tab("browser", drawn=("project", 0))
        show_offers(analysis, rows, "list", extra)

    return lambda rows, extra=None: AppTest.from_function(
        script, args=(analysis, rows, extra), default_timeout=60
    ).run()


def test_a_lone_offer_opens_to_its_literal_text_and_its_nearest_offers(show):
    app = show([0])
    assert TEXT in html.fromstring(app.get("html")[0].proto.body).text_content()
    assert len(app.dataframe[0].value) == 5


def test_an_unplaced_offer_says_why(show):
    app = show([1])
    assert app.markdown[0].value == "It is in no cluster: no usable text."
    assert not app.dataframe


def test_a_long_list_is_capped_and_keeps_its_extra_columns_in_line(show, small_table):
    rows = [5, 3] * 600
    app = show(rows, pd.DataFrame({"Row": rows}, index=rows))
    table = app.dataframe[0].value
    assert "The first 1,000 of 1,200" in app.caption[0].value
    assert table["Offer"].tolist() == small_table["title"][table["Row"]].tolist()
