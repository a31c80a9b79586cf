import pandas as pd
from playwright.sync_api import expect

from offermap.core.labels.classification import classify
from offermap.core.labels.review import review_queue
from offermap.dashboard.components import labelling


def test_decisions_move_the_queue_on_without_a_new_cross_validation(open_app, english_analysis, monkeypatch, press):
    queue = review_queue(classify(english_analysis.offers, corpus=english_analysis.corpus))
    first, second, third = queue.index[:3]
    app = open_app("review", english_analysis)
    monkeypatch.setattr(labelling, "classify", lambda *_, **__: 1 / 0)
    press(app, "accept")
    press(app, "keep")
    app.selectbox(f"other_{third}").select("HR").run()
    expected = {first: queue.suggested[first], second: queue.given[second], third: "HR"}
    assert app.session_state.tab.workspace.project.analysis.decisions == expected

    press(app, "undo")
    assert app.selectbox(f"other_{third}").value is None
    app.session_state["review_tab"] = "Your decisions"
    app.run()
    app.session_state["review_tab"] = "Your decisions"
    press(app, "take_back")
    assert app.session_state.tab.workspace.project.analysis.decisions == {first: queue.suggested[first]}
    assert not app.exception


def test_reposts_and_merges_have_their_tabs(open_app):
    app = open_app("review")
    for tab, words in (("Reposts that disagree", "Labels differ within"), ("Labels too alike", "merge")):
        app.session_state["review_tab"] = tab
        app.run()
        assert not app.exception
        assert any(words in text.value for text in [*app.markdown, *app.success])


def test_reviewed_labels_are_in_the_export(page, go_to, settle, english_analysis):
    queue = review_queue(classify(english_analysis.offers, corpus=english_analysis.corpus))
    go_to(page, "Doubtful labels")
    page.get_by_role("button", name="Accept the suggestion").click()
    expect(page.get_by_text("1 decision so far")).to_be_visible()
    settle(page)
    page.get_by_role("combobox", name="Another label").fill("Facilities")
    page.get_by_role("option").filter(has_text="Facilities").click()
    expect(page.get_by_text("2 decisions so far")).to_be_visible()
    settle(page)

    for title in (None, "Save and share"):
        if title:
            go_to(page, title)
        with page.expect_download() as download:
            page.get_by_role("button", name="CSV", exact=True).click()
        export = pd.read_csv(download.value.path())
        assert export.reviewed_label.dropna().to_dict() == {
            queue.index[0]: queue.suggested.iloc[0],
            queue.index[1]: "Facilities",
        }
        assert export[english_analysis.offers.columns.label][queue.index].tolist() == queue.given.tolist()
