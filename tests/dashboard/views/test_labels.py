from dataclasses import replace

import pytest
from playwright.sync_api import expect

from offermap.core.analysis import analyse

TABS = {
    "Mix-ups": "Given labels run across",
    "Label by label": "Precision is how often",
    "Telling words": "most pull an offer",
    "Offers with no label": "a confidence of 0.8",
    "What predicts best": "Bars show kappa",
}


def test_every_tab_opens(open_app, english_offers):
    app = open_app("labels", analyse(replace(english_offers, table=english_offers.table.head(300))))
    for tab, words in TABS.items():
        app.session_state["labels_tab"] = tab
        app.run()
        assert not app.exception
        assert any(words in caption.value for caption in app.caption)
    assert len(app.main.dataframe[0].value) == 6


@pytest.mark.parametrize("view", ["labels", "review"])
def test_missing_or_scarce_labels_are_explained(open_app, english_offers, view):
    two = replace(english_offers, table=english_offers.table.head(2))
    assert "no labels to learn from" in open_app(view, analyse(two.with_columns(label=None))).main.info[0].value
    assert "two" in open_app(view, analyse(two)).main.info[0].value


def test_a_cell_of_the_matrix_leads_to_its_offers(page, go_to):
    go_to(page, "Predict labels")
    page.locator(".mark-rect.role-mark path").first.click(force=True)
    expect(page.get_by_text("labelled “Sales” and predicted as “Sales”")).to_be_visible()
