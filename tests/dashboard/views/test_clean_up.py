import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from offermap.core.fitting import analyse
from offermap.core.labels import classification
from offermap.core.labels.decisions import decide
from offermap.core.labels.doubts import doubt_groups, doubtful_jobs
from offermap.core.offers import read_offers
from offermap.dashboard.components.categories import new_names

VIEWS = {
    "Mix-ups": "Each row is a given label",
    "Label by label": "Precision is how often",
    "Telling words": "most pull an offer",
    "What predicts best": "Bars show kappa",
}


def in_tab(app, tab):
    """AppTest forgets the open tab at each run."""
    app.session_state["clean_up_tab"] = tab
    return app


def test_decisions_move_the_queue_on_with_no_new_training(open_app, english_analysis, monkeypatch, press, held):
    doubts = doubtful_jobs(english_analysis)
    given, suggested, _, strong = doubt_groups(doubts).iloc[0]
    ticked = doubts.index[(doubts.given == given) & (doubts.suggested == suggested)][:strong]
    monkeypatch.setattr(classification, "training_set", lambda *_, **__: 1 / 0)
    app = in_tab(open_app("clean_up", english_analysis), "Doubtful labels").run()

    press(in_tab(app, "Doubtful labels"), "accept_ticked")
    covered = np.flatnonzero(np.isin(english_analysis.jobs, english_analysis.jobs[ticked]))
    assert strong and held(app).decisions == dict.fromkeys(covered, suggested)
    press(in_tab(app, "Doubtful labels"), "keep")
    row, label = list(held(app).decisions.items())[-1]
    assert row not in covered and label == english_analysis.labels[row]
    assert len(in_tab(app, "Your decisions").run().main.dataframe[0].value) == strong + 1


def test_every_view_of_the_classifier_opens(open_app, english_offers):
    app = open_app("compare", analyse(replace(english_offers, table=english_offers.table.head(300))))
    for view, words in VIEWS.items():
        app.session_state["classifier_view"] = view
        assert not app.button_group("compare_vary").set_value("classifier").run().exception
        assert any(words in caption.value for caption in app.caption)


@pytest.mark.parametrize(
    "labels",
    [["a"], ["a", ""], ["constructor", "__proto__", "*$x$*", ""], ["a"] * 46 + ["b", "c"], list(map(str, range(48)))],
)
def test_every_tab_opens_whatever_the_labels(open_app, small_table, labels):
    table = small_table.assign(ours=np.resize(labels, len(small_table)))
    app = open_app("clean_up", decide(analyse(read_offers(table, label="ours")), 1, "Mine"))
    for tab in ("Doubtful labels", "Missing labels", "Your decisions"):
        assert not in_tab(app, tab).run().exception
    assert not app.switch_page("views/agreement.py").run().exception
    app.session_state["compare_vary"] = "classifier"
    assert not app.switch_page("views/compare.py").run().exception


def test_a_file_with_no_labels_takes_them_from_its_clusters(open_app, small_table, press, held):
    app = open_app("clean_up", analyse(read_offers(small_table, label="")))
    assert "no labels to learn from" in in_tab(app, "Doubtful labels").run().main.info[0].value
    press(in_tab(app, "Categories").run(), "adopt_cluster")
    assert set(held(app).labels.categories) == set(held(app).names.values())
    assert "by construction" in app.switch_page("views/agreement.py").run().main.info[0].value


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ({"a": {"into": "b"}, "b": {"name": "B"}}, {"a": "B", "b": "B"}),
        ({"a": {"into": "b"}, "b": {"into": "c"}}, {"a": "c", "b": "c"}),
        ({"a": {"into": "b"}, "b": {"into": "a"}}, {"b": "a"}),
        ({"a": {"into": "a", "name": " "}, "c": {"retire": True, "name": "C"}}, {"c": None}),
    ],
)
def test_a_merged_label_follows_the_one_that_it_joins(edits, expected):
    lines = [{"label": label, "name": None, "into": None, "retire": False} | edits.get(label, {}) for label in "abc"]
    assert new_names(pd.DataFrame(lines)) == expected


def test_a_messy_file_is_cleaned_and_new_offers_get_only_its_cleaned_labels(
    page, go_to, settle, upload, download, english_offers, tmp_path
):
    table = english_offers.table[["title", "description", "label"]]
    messy, later = table[:450].copy(), table[450:600].drop(columns="label")
    largest, second = messy.label.value_counts().index[:2]
    messy.loc[messy.index[messy.label == second][::2], "label"] = "Building trades"
    messy.loc[::15, "label"] = ""
    messy.to_csv(tmp_path / "messy.csv", index=False)
    later.to_csv(tmp_path / "later.csv", index=False)
    main, sidebar = page.get_by_test_id("stMain"), page.get_by_test_id("stSidebar")

    def act(button, saved):
        page.get_by_role("button", name=re.compile(button)).first.click()
        expect(sidebar).to_contain_text(re.compile(f"Saved: {saved}"))
        settle(page)

    upload(page, tmp_path / "messy.csv")
    go_to(page, "Clean up")
    expect(main.get_by_text(re.compile("^Merge “")).first).to_contain_text("Building trades")
    act("^Merge$", "Merged the labels")

    grid = page.get_by_test_id("stDataFrame").last
    grid.click(position={"x": 40, "y": 52})  # the first label, then across to its new name
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "Enter"):
        page.wait_for_timeout(150)
        page.keyboard.press(key)
    page.locator("#portal textarea").fill("Building services")
    page.keyboard.press("Enter")
    expect(grid).to_contain_text("Building services")
    expect(main).to_contain_text("Not applied yet: 1 line")
    page.get_by_role("tab", name="Your decisions").click()  # the edit waits
    settle(page)
    page.get_by_role("tab", name="Categories").click()
    expect(main).to_contain_text("Not applied yet: 1 line")
    act("Apply the changes", "Renamed .* to “Building services”")

    page.get_by_role("tab", name="Missing labels").click()
    act("Accept the [1-9][0-9]* ticked", "Settled the labels of")
    page.get_by_role("tab", name="Doubtful labels").click()
    expect(main).to_contain_text("Probably misfiled")
    settle(page)
    page.get_by_role("button", name="Another label").click()
    page.get_by_role("combobox", name="One of your labels").fill("Building s")
    expect(page.get_by_role("option").first).to_have_text("Building services")
    page.keyboard.press("Enter")
    settle(page)
    act("Give it to the", "Labelled .* as “Building services”")

    workbook = download(page, "Excel")
    export, mapping = pd.read_excel(workbook, sheet_name=None, engine="openpyxl", keep_default_na=False).values()
    cleaned = set(export.cleaned_label) - {""}
    assert export.label.tolist() == messy.label.tolist()
    assert (
        len(cleaned) == len(english_offers.labels.categories)
        and "Building services" in cleaned
        and largest not in cleaned
    )
    assert (export.cleaned_label == "").sum() < (messy.label == "").sum() / 2
    assert mapping.rows.sum() == len(messy) and set(mapping.cleaned_label) - {""} == cleaned
    assert (
        analyse(read_offers(workbook)).labels.astype(object).tolist()
        == export.cleaned_label.replace("", np.nan).tolist()
    )

    go_to(page, "Data")
    page.get_by_role("tab", name="New offers").click()
    expect(main).to_contain_text("A file of new offers")
    main.locator("input[type=file]").set_input_files(tmp_path / "later.csv")
    expect(main).to_contain_text("later.csv holds")
    settle(page)
    assert set(pd.read_csv(download(page, "CSV")).predicted_label) == cleaned
